"""Runs the two stages of the symbol network over an image."""

from typing import NamedTuple

import numpy as np

from docparse.ocr import graphs
from docparse.ocr.crops import Floats
from docparse.ocr.maths import network
from docparse.ocr.maths.network import BAR_CELL, CELL
from docparse.ocr.networks import DETECTOR_MULTIPLE
from docparse.ocr.runtime import session
from docparse.ocr.tiling import Window, sigmoid, tiles, unpacked
from docparse.ocr.weights import State

_LEAST_CENTRE = -1.0  # the log of the odds from which a cell is asked for its symbol


class SymbolOutput(NamedTuple):
    """What the symbol network sees in an image."""

    bars: Floats  # the odds of a fraction's bar and of an overline, in logs; (2, rows, columns)
    cells: network.Indices  # the row and column of each cell near the centre of a symbol
    scores: Floats  # for each of those, the chances that it is such a cell, and in a formula
    answers: Floats  # and what the second stage says of it


class SymbolNetwork:
    """Finds and names the symbols of formulas. `network` describes its input and output."""

    def __init__(self, state: State) -> None:
        self._marker, self._namer = map(session, graphs.symbol_stages(state))

    def __call__(self, ink: Floats) -> SymbolOutput:
        ink = np.pad(ink, [(0, -side % DETECTOR_MULTIPLE) for side in ink.shape])
        bars = np.empty((2, *(side // BAR_CELL for side in ink.shape)), np.float32)
        found = []
        for tile in tiles(ink.shape, CELL):
            output = self._run(ink[tile.fed], tile.kept)
            bars[:, *_in_bar_cells(tile.placed)] = output.bars[:, *_in_bar_cells(tile.kept)]
            corner = [span.start // CELL for span in tile.fed]
            found.append((output.cells + corner, output.scores, output.answers))
        return SymbolOutput(bars, *map(np.concatenate, zip(*found, strict=True)))

    def _run(self, ink: Floats, kept: Window) -> SymbolOutput:
        rows, columns = (side // CELL for side in ink.shape)
        maps, fine, coarse = self._marker.run(None, {"page": ink[None, None].copy()})
        maps = maps.reshape(-1, rows, columns)
        cells = np.argwhere(maps[network.CENTRE][kept] > _LEAST_CENTRE)
        cells += [span.start for span in kept]
        answers = np.empty((0, network.MEASURES.stop), np.float32)
        if len(cells):
            near, above = network.surroundings(cells, rows, columns)
            seen = {"fine": fine[near].reshape(len(cells), -1), "coarse": coarse[above]}
            [answers] = self._namer.run(None, {k: v[None, None] for k, v in seen.items()})
        scores, bars = np.split(maps, [network.FRACTION_BARS.start])
        return SymbolOutput(
            unpacked(bars, 2 * rows), cells, sigmoid(scores[:, *cells.T].T), answers
        )


def _in_bar_cells(window: Window) -> Window:
    factor = CELL // BAR_CELL
    return tuple(slice(span.start * factor, span.stop * factor) for span in window)
