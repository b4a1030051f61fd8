"""Cuts a network's input into overlapping pieces, which bounds the memory, and joins its output."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from docparse.ocr.crops import Floats

_TILE = 1536  # pixels: the longest side of a piece of a page
_OVERLAP = 96  # pixels between two pieces: as far as any of the networks sees

Window = tuple[slice, ...]


class Tile(NamedTuple):
    """A piece of a page. The last two are in cells of the network's output."""

    fed: Window  # the pixels that the network is given
    kept: Window  # the part of its output that is not overlap
    placed: Window  # where that part belongs in the whole output


def _pieces(length: int, stride: int) -> Iterator[tuple[slice, slice, slice]]:
    """Cuts one axis into pieces, each with the three spans of a `Tile`."""
    done = 0
    while done < length:
        start = max(done - _OVERLAP, 0)
        end = length if start + _TILE >= length else start + _TILE - _OVERLAP
        yield (
            slice(start, start + _TILE),
            slice((done - start) // stride, (end - start) // stride),
            slice(done // stride, end // stride),
        )
        done = end


def tiles(shape: tuple[int, ...], stride: int) -> Iterator[Tile]:
    """Cuts a page into tiles, for a network that gives one cell for each `stride` pixels."""
    for spans in product(*(list(_pieces(side, stride)) for side in shape)):
        yield Tile(*zip(*spans, strict=True))


def unpacked(cells: Floats, height: int) -> Floats:
    """Returns maps of this height, from cells that each hold 2 × 2 places of each map."""
    cells = cells.reshape(len(cells) // 4, 2, 2, height // 2, -1)
    maps = np.empty((len(cells), height, 2 * cells.shape[-1]), np.float32)
    for down, across in np.ndindex(2, 2):
        maps[:, down::2, across::2] = cells[:, down, across]
    return maps


def sigmoid(odds: Floats) -> Floats:
    """Turns the logs of odds into chances, in a form that cannot overflow."""
    return np.asarray(0.5 + 0.5 * np.tanh(odds / 2), np.float32)
