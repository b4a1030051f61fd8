"""Accounts for the ink of a formula that the network found no symbol for.

A missed point or bar changes a formula's meaning, and no symbol's chance tells of it. Lengths
are in font sizes.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from docparse.layout.geometry import (
    BoxIndex,
    around,
    centre_x,
    centre_y,
    clusters,
    grown,
    height,
    holds_centre,
    width,
)
from docparse.ocr.crops import Floats
from docparse.ocr.maths import network
from docparse.ocr.maths.items import ABOVE, BELOW, Bar, Item, Symbol, side_of
from docparse.ocr.maths.network import Role
from docparse.page import Box

_INK = 0.45  # of full ink, from which a pixel is part of a mark
_FAINT_INK = 0.22  # the same for a mark that is blurred or faded
_MISMEASURED = 0.08  # by which a symbol's box may fall short of its ink
_EXPLAINED = 0.5  # of a mark's ink: with more of it in symbols' boxes, it is theirs
_SPECK = 0.007  # square font sizes of ink; a mark with less is dirt
_LARGEST_POINT = 0.22  # the side of a decimal point
_POINT_HEIGHT = 0.4  # above the baseline, at most, to the centre of one
_POINT_GAP = 0.3  # between it and the figure on each side
_FLAT = 3  # width over height, from which a mark is a bar
_BAR_GAP = 0.45  # between a missed bar and the symbol over or under it
_CLUSTER_GAP = 1.2  # between two marks of one formula that could not be read
_TALLEST_DISPLAY = 4  # a taller cluster is a drawing
_LOWEST_LETTER = 0.35  # the height of a mark that may be one
_FEWEST_UNREAD = 3  # such marks, in a cluster that is warned of
_HUGE = 3  # the height from which the network may miss a bracket
_LEAST_BOW = 0.15  # the width of one; what is narrower is a rule
_WIDEST_BRACKET = 1.2  # and what is wider is a drawing
_LEVELS = (0, 0.06, 0.35, 0.5, 1)  # of its height, at which its ink tells its shape
_SAME_PLACE = 0.1  # of its width, between the centres of the ink at two levels
_RECOVERED = 0.8  # the chance given to a symbol that is found here


def with_leftovers(
    ink: Floats, symbols: list[Symbol], bars: list[Bar], size: float
) -> tuple[list[Symbol], list[Bar], list[Box]]:
    """Adds the missed points, bars and huge brackets; returns all, and the marks that remain."""
    found, bars, rest = [], list(bars), []
    index = BoxIndex(symbols)
    for mark in _leftovers(ink > _INK, [*symbols, *bars], size):
        near = sorted(index.within(grown(mark, size, size)), key=lambda symbol: symbol.left)
        if point := _as_point(mark, near, size):
            found.append(point)
        elif bracket := _as_bracket(mark, ink, size):
            found.append(bracket)
            symbols = [symbol for symbol in symbols if not holds_centre(mark, symbol)]
        elif bar := _as_bar(mark, near, size):
            bars.append(bar)
        else:
            rest.append(mark)
    return sorted(symbols + found, key=lambda symbol: symbol.left), bars, rest


def unread_marks(ink: Floats, symbols: list[Symbol], size: float) -> list[list[Box]]:
    """Returns each cluster of marks that have the size of symbols, but were not found as any."""
    marks = _leftovers(ink > _FAINT_INK, symbols, size)
    return [
        some
        for box, some in clusters(marks, _CLUSTER_GAP * size)
        if height(box) < _TALLEST_DISPLAY * size
        and sum(_LOWEST_LETTER < height(mark) / size < 1 for mark in some) >= _FEWEST_UNREAD
    ]


def _leftovers(is_ink: np.ndarray, items: Sequence[Item], size: float) -> list[Box]:
    """Returns the boxes of the marks that lie in no symbol's box and on no bar."""
    is_known, slack = np.zeros(is_ink.shape, bool), _MISMEASURED * size
    for item in items:
        left, top, right, bottom = (max(round(side), 0) for side in grown(item, slack, slack))
        is_known[top:bottom, left:right] = True
    count, marks, stats, _ = cv2.connectedComponentsWithStats(is_ink.view(np.uint8))
    areas = stats[:, cv2.CC_STAT_AREA]
    known = np.bincount(marks[is_ink & is_known], minlength=count)
    is_left = (known < _EXPLAINED * areas) & (areas > _SPECK * size**2)
    return [Box(x, y, x + w, y + h) for x, y, w, h, _ in stats[1:][is_left[1:]].tolist()]


def _as_bar(mark: Box, symbols: list[Symbol], size: float) -> Bar | None:
    """Returns the bar that a mark is, if it is flat and close over a symbol."""
    if width(mark) < _FLAT * height(mark):
        return None
    bar = Bar(mark.left, centre_y(mark) - 0.5, mark.right, centre_y(mark) + 0.5, divides=False)
    reach = grown(mark, 0, _BAR_GAP * size)
    near = [s for s in symbols if s.bottom > reach.top and s.top < reach.bottom]
    over, under = (
        [s for s in near if side_of(bar, centre_x(s), centre_y(s), size) == side]
        for side in (ABOVE, BELOW)
    )
    if not under or width(mark) > width(around(over + under)) + size:
        return None
    # The line above may come as near, but not as near as the symbol below does.
    bar.divides = (
        bool(over) and mark.top - around(over).bottom < 2 * (around(under).top - mark.bottom) + 2
    )
    return bar


def _as_bracket(mark: Box, ink: Floats, size: float) -> Symbol | None:
    """Returns the bracket that a mark is, if it is taller than any that the network knows."""
    if height(mark) < _HUGE * size or not _LEAST_BOW * size < width(mark) < _WIDEST_BRACKET * size:
        return None
    left, top, right, bottom = map(int, mark)
    is_ink = ink[top:bottom, left:right] > _INK
    across = np.linspace(0, 1, is_ink.shape[1])
    rows = is_ink[np.multiply(_LEVELS, len(is_ink) - 1).astype(int)]
    start, shoulder, waist, middle, end = (rows @ across / rows.sum(axis=1).clip(1)).tolist()
    if abs(start - end) > 2 * _SAME_PLACE or abs(start - middle) < _SAME_PLACE:
        return None
    is_wavy = abs(waist - middle) > 2 * _SAME_PLACE
    pair = "{}" if is_wavy else "[]" if abs(shoulder - middle) < _SAME_PLACE else "()"
    return _symbol(pair[middle > end], mark, centre_y(mark), size, Role.BASE, _RECOVERED)


def _symbol(
    text: str, mark: Box, baseline: float, size: float, role: Role, in_formula: float
) -> Symbol:
    chances = np.zeros(len(network.SYMBOLS), np.float32)
    chances[network.SYMBOLS.index(text)] = _RECOVERED
    return Symbol(text, _RECOVERED, chances, "", role, in_formula, *mark, baseline, size)


def _as_point(mark: Box, symbols: list[Symbol], size: float) -> Symbol | None:
    """Returns the decimal point that a mark is, if it is small and between two figures."""
    if max(width(mark), height(mark)) > _LARGEST_POINT * size:
        return None
    x, y = centre_x(mark), centre_y(mark)
    figures = [
        s
        for s in symbols
        if s.left - _POINT_GAP * size < x < s.right + _POINT_GAP * size
        if s.text.isdigit() and -_MISMEASURED < (s.baseline - y) / size < _POINT_HEIGHT
    ]
    if len(figures) != 2 or not centre_x(figures[0]) < x < centre_x(figures[1]):
        return None
    like = figures[0]
    return _symbol(".", mark, like.baseline, like.size, like.role, like.in_formula)
