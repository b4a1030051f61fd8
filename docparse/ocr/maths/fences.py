"""Tall brackets, and what they hold together: the cells of a matrix, and the rows of cases.

Lengths are in font sizes.
"""

from collections.abc import Iterator

import numpy as np

from docparse.layout.geometry import centre_y, grown, height, holds_centre
from docparse.ocr.maths.items import Symbol, symbol_from_ink
from docparse.ocr.maths.marks import Marks
from docparse.ocr.maths.network import BRACKETS, Role
from docparse.page import Box

TWO_ROWS = 1.9  # the height from which a bracket may hold more than one row
_SAME_ENDS = 0.35  # between the tops of two brackets of a pair, and between their bottoms
_WIDEST_COLUMN_GAP = 3.2  # between two columns
_HUGE = 3  # the height from which the network may see a bracket in pieces
_LEAST_BOW = 0.15  # the width of one; what is narrower is a rule
_WIDEST_BRACKET = 1.2  # and what is wider is a drawing
_LEVELS = (0, 0.06, 0.35, 0.5, 1)  # of its height, at which its ink tells its shape
_SAME_PLACE = 0.1  # of its width, between the centres of the ink at two levels
_WHOLE = 0.85  # of its height, that a symbol has if the network saw it whole

_OPENING = "([{|‖"
_CLOSING = ")]}|‖"


def with_huge_brackets(marks: Marks, symbols: list[Symbol], size: float) -> list[Symbol]:
    """Puts each bracket that is taller than the network knows in the place of its pieces."""
    is_bowed = (marks.widths > _LEAST_BOW * size) & (marks.widths < _WIDEST_BRACKET * size)
    for mark in marks.where(is_bowed & (marks.heights > _HUGE * size)):
        reach = grown(mark, _LEAST_BOW * size, 0)
        pieces = [s for s in symbols if holds_centre(reach, s) and not s.text.isalnum()]
        is_seen = any(
            height(piece) > _WHOLE * height(mark) and piece.text in BRACKETS for piece in pieces
        )
        if not is_seen and (text := _bracket_of(mark, marks.is_ink)):
            whole = symbol_from_ink(text, mark, centre_y(mark), size, Role.BASE, in_formula=1)
            symbols = [*(symbol for symbol in symbols if symbol not in pieces), whole]
    return sorted(symbols, key=lambda symbol: symbol.left)


def _bracket_of(mark: Box, is_ink: np.ndarray) -> str:
    """Names the bracket whose shape a mark has, if any."""
    left, top, right, bottom = map(int, mark)
    rows = is_ink[top + np.multiply(_LEVELS, bottom - top - 1).astype(int), left:right]
    places = rows @ np.linspace(0, 1, right - left) / rows.sum(axis=1).clip(1)
    start, shoulder, waist, middle, end = places.tolist()
    if abs(start - end) > 2 * _SAME_PLACE or abs(start - middle) < _SAME_PLACE:
        return ""
    is_wavy = abs(waist - middle) > 2 * _SAME_PLACE
    pair = "{}" if is_wavy else "[]" if abs(shoulder - middle) < _SAME_PLACE else "()"
    return pair[middle > end]


def fenced(symbols: list[Symbol], size: float) -> Iterator[tuple[Symbol, list[Symbol]]]:
    """Yields each tall opening bracket with what it holds, its partner included."""
    partners = set()
    for index, opening in enumerate(symbols):
        if (
            opening.text in _OPENING
            and height(opening) > TWO_ROWS * size
            and opening not in partners
        ):
            held, partner = _held_by(opening, symbols[index + 1 :], size)
            if partner:
                partners.add(partner)
            if partner or opening.text == "{":
                yield opening, held


def _held_by(
    opening: Symbol, after: list[Symbol], size: float
) -> tuple[list[Symbol], Symbol | None]:
    held, end = [], opening.right
    for symbol in (s for s in after if opening.top < centre_y(s) < opening.bottom):
        if symbol.left - end > _WIDEST_COLUMN_GAP * size:
            break
        held.append(symbol)
        end = max(end, symbol.right)
        off = max(abs(symbol.top - opening.top), abs(symbol.bottom - opening.bottom))
        if symbol.text in _CLOSING and off < _SAME_ENDS * size:
            return held, symbol
    return held, None
