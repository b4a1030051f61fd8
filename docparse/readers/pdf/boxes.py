"""Geometry on arrays of boxes. A box is a row of its least x and y, then its greatest."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_MOST_PAIRS = 200_000  # that are compared at once
_BATCH = 64  # boxes that are compared at once, where there are more pairs


def centres(boxes: NDArray[Any]) -> NDArray[Any]:
    """Returns a row of x and y for each box."""
    return np.asarray((boxes[:, :2] + boxes[:, 2:]) / 2)


def centre_boxes(boxes: NDArray[Any]) -> NDArray[Any]:
    """Returns each box's centre as a box without area."""
    return np.tile(centres(boxes), 2)


def overlapping(first: NDArray[Any], second: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Returns the indexes of each pair of boxes, one from each array, that meet."""
    if len(first) <= _BATCH or len(first) * len(second) <= _MOST_PAIRS:
        (x0, y0, x1, y1), others = first.T[:, :, None], second.T
        a, b = np.nonzero((y0 <= others[3]) & (others[1] <= y1))
        meet = (x0[a, 0] <= others[2, b]) & (others[0, b] <= x1[a, 0])
        return a[meet], b[meet]
    order, pairs = np.argsort(first[:, 1]), []
    for band in np.split(order, range(_BATCH, len(order), _BATCH)):
        low, high = first[band, 1].min(), first[band, 3].max()
        near = np.flatnonzero((second[:, 1] <= high) & (low <= second[:, 3]))
        a, b = overlapping(first[band], second[near])
        pairs.append((band[a], near[b]))
    firsts, seconds = zip(*pairs, strict=True)
    return np.concatenate(firsts), np.concatenate(seconds)
