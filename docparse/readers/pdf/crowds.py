"""Blurs the crowded parts of a map or a dense plot, whose single paths would tell nothing."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from docparse.page import Shape, records
from docparse.readers.pdf.boxes import centres
from docparse.readers.pdf.frame import Frame
from docparse.readers.pdf.outlines import POINTS_OF_A_BOX

_MOST_PATHS = 20_000  # on a page that is not dense
_MOST_POINTS = 300_000  # the same, in paths whose points would be read
_TILES = 48  # across a page, and down it
_CROWDED = 200  # points of paths in a tile; a table in type of 3 points has half as many
_LONG = 2  # tiles: a path that spans more may be a rule or a frame on the map


def is_dense(paths: int, points: int) -> bool:
    """Returns whether a page with so many paths, and points to read, is a map or a dense plot."""
    return paths > _MOST_PATHS or points > _MOST_POINTS


def blur_crowds(
    boxes: NDArray[Any],
    counts: NDArray[Any],
    frame: Frame,
    start_square: Callable[[NDArray[Any]], NDArray[Any]],
) -> tuple[NDArray[Any], list[Shape]]:
    """Returns which paths are in a crowd, and a shape for each tile of the page that those fill.

    `counts` has each path's number of points. `start_square` tells of the paths at some indexes
    whether each starts with a level or an upright side.
    """
    side = np.maximum(frame.size, 1) / _TILES
    cells = (centres(boxes) // side).clip(0, _TILES - 1).astype(np.int32)
    tiles = cells[:, 0] + _TILES * cells[:, 1]
    is_crowded = np.bincount(tiles, np.maximum(counts, POINTS_OF_A_BOX))[tiles] > _CROWDED
    long = np.flatnonzero(is_crowded & (boxes[:, 2:] - boxes[:, :2] > _LONG * side).any(axis=1))
    is_crowded[long[start_square(long)]] = False
    if not len(crowd := np.flatnonzero(is_crowded)):
        return is_crowded, []
    crowd = crowd[np.argsort(tiles[crowd], kind="stable")]
    starts = np.flatnonzero(np.diff(tiles[crowd], prepend=-1))
    corner = cells[crowd[starts]] * side
    low = np.maximum(np.minimum.reduceat(boxes[crowd, :2], starts), corner - _LONG * side)
    high = np.minimum(np.maximum.reduceat(boxes[crowd, 2:], starts), corner + (_LONG + 1) * side)
    rows = ((*box, False, None) for box in np.hstack([low, high]).tolist())
    return is_crowded, records(Shape, rows)
