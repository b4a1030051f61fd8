"""Accounts for the ink of a formula that the network found no symbol for.

A missed point or bar changes a formula's meaning, and no symbol's chance tells of it. Lengths
are in font sizes.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from docparse.layout.geometry import (
    BoxIndex,
    around,
    centre_x,
    centre_y,
    clusters,
    grown,
    height,
    width,
)
from docparse.ocr.crops import Floats
from docparse.ocr.maths.items import ABOVE, BELOW, Bar, Item, Symbol, side_of, symbol_from_ink
from docparse.ocr.maths.marks import FLAT, Marks
from docparse.ocr.maths.terms import TERM_HEIGHT
from docparse.page import Box

_FAINT_INK = 0.22  # of full ink, from which a pixel is part of a blurred or faded mark
_FAINTEST_SYMBOL = 0.3  # of full ink, that the darkest pixel of a symbol has
_MISMEASURED = 0.08  # by which a symbol's box may fall short of its ink
_EXPLAINED = 0.5  # of a mark's ink: with more of it in symbols' boxes, it is theirs
_INKED = 0.1  # of its length, that even a worn bar has
_SPECK = 0.007  # square font sizes of ink; a mark with less is dirt
_LARGEST_POINT = 0.22  # the side of a decimal point
_POINT_HEIGHT = 0.4  # above the baseline, at most, to the centre of one
_POINT_GAP = 0.3  # between it and the figure on each side
_BAR_GAP = 0.45  # between a missed bar and the symbol over or under it
_CENTRED = 0.15  # between the centres of a bar and of its numerator or denominator
_CLUSTER_GAP = 1.2  # between two marks of one formula that could not be read
_TALLEST_DISPLAY = 4  # a taller cluster is a drawing
_LOWEST_LETTER = 0.35  # the height of a mark that may be one
_FEWEST_UNREAD = 3  # such marks, in a cluster that is warned of


def with_leftovers(
    marks: Marks, symbols: list[Symbol], bars: list[Bar], size: float
) -> tuple[list[Symbol], list[Bar], list[Box]]:
    """Adds the points and bars that were missed; returns them all, and the marks that remain."""
    found, bars, rest = [], [bar for bar in bars if _has_ink(bar, marks, size)], []
    for bar in (bar for bar in bars if not bar.divides):
        _follow(bar, marks, size)
    index = BoxIndex(symbols)
    bars = [part for bar in bars for part in _fractions_of(bar, marks, index, size)]
    for mark in _leftovers(marks, [*symbols, *bars], size):
        near = sorted(index.within(grown(mark, size, size)), key=lambda symbol: symbol.left)
        if point := _as_point(mark, near, size):
            found.append(point)
        elif missed := _as_bar(mark, near, size):
            bars.append(missed)
        else:
            rest.append(mark)
    return sorted(symbols + found, key=lambda symbol: symbol.left), bars, rest


def is_inked(symbol: Symbol, ink: Floats) -> bool:
    """Whether a symbol is printed, and not a shadow or print that shows through."""
    return bool(_part(ink, grown(symbol, 1, 1)).max(initial=0) > _FAINTEST_SYMBOL)


def _part(image: np.ndarray, box: Box) -> np.ndarray:
    left, top, right, bottom = (max(round(side), 0) for side in box)
    return image[top:bottom, left:right]


def _has_ink(bar: Bar, marks: Marks, size: float) -> bool:
    """Whether a bar is there, and not the network's guess from two lines that are set close."""
    band = _part(marks.is_ink, grown(bar, 0, _MISMEASURED * size))
    return bool(band.any(axis=0).sum() > _INKED * width(bar))


def _follow(bar: Bar, marks: Marks, size: float) -> None:
    """Lengthens an overline to the end of its ink, as the network may lose a long one."""
    beyond = Box(bar.right, bar.top, marks.is_ink.shape[1], bar.bottom)
    is_inked = _part(marks.is_ink, grown(beyond, 0, _MISMEASURED * size)).any(axis=0)
    bar.right += int(np.append(is_inked, False).argmin())


def _fractions_of(bar: Bar, marks: Marks, symbols: BoxIndex[Symbol], size: float) -> list[Bar]:
    """Parts a bar at the gaps in its ink, if symbols are centred over and under each stretch."""
    if not bar.divides:
        return [bar]
    band = _part(marks.is_ink, grown(bar, 0, _MISMEASURED * size)).any(axis=0)
    edges = np.flatnonzero(np.diff(band, prepend=False, append=False)) + max(round(bar.left), 0)
    parts = [replace(bar, left=a, right=b) for a, b in edges.reshape(-1, 2).tolist()]

    def is_centred(part: Bar, top: float, bottom: float) -> bool:
        near = symbols.within(Box(part.left, top, part.right, bottom))
        if not near or width(term := around(near)) > width(part) + _CENTRED * size:
            return False
        return abs(centre_x(term) - centre_x(part)) < _CENTRED * size

    are_whole = all(
        is_centred(part, bar.top - TERM_HEIGHT * size, bar.top)
        and is_centred(part, bar.bottom, bar.bottom + TERM_HEIGHT * size)
        for part in parts
    )
    return parts if len(parts) > 1 and are_whole else [bar]


def unread_marks(ink: Floats, symbols: list[Symbol], size: float) -> list[list[Box]]:
    """Returns each cluster of marks that have the size of symbols, but were not found as any."""
    marks = _leftovers(Marks(ink > _FAINT_INK), symbols, size)
    return [
        some
        for box, some in clusters(marks, _CLUSTER_GAP * size)
        if height(box) < _TALLEST_DISPLAY * size
        and sum(_LOWEST_LETTER < height(mark) / size < 1 for mark in some) >= _FEWEST_UNREAD
    ]


def _leftovers(marks: Marks, items: Sequence[Item], size: float) -> list[Box]:
    """Returns the boxes of the marks that lie in no symbol's box and on no bar."""
    is_known, slack = np.zeros(marks.is_ink.shape, bool), _MISMEASURED * size
    for item in items:
        _part(is_known, grown(item, slack, slack))[:] = True
    known = np.bincount(marks.labels[marks.is_ink & is_known], minlength=len(marks.areas) + 1)[1:]
    return marks.where((known < _EXPLAINED * marks.areas) & (marks.areas > _SPECK * size**2))


def _as_bar(mark: Box, symbols: list[Symbol], size: float) -> Bar | None:
    """Returns the bar that a mark is, if it is flat and close over a symbol."""
    if width(mark) < FLAT * height(mark):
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
    return symbol_from_ink(".", mark, like.baseline, like.size, like.role, like.in_formula)
