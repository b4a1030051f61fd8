"""What tall brackets hold together: the cells of a matrix, and the rows of cases.

Lengths are in font sizes.
"""

from collections.abc import Iterator

from docparse.layout.geometry import centre_y, height
from docparse.ocr.maths.items import Symbol

_TWO_ROWS = 1.9  # the height from which a bracket may hold more than one row
_SAME_ENDS = 0.35  # between the tops of two brackets of a pair, and between their bottoms
_WIDEST_COLUMN_GAP = 3.2  # between two columns

_OPENING = "([{|‖"
_CLOSING = ")]}|‖"


def fenced(symbols: list[Symbol], size: float) -> Iterator[tuple[Symbol, list[Symbol]]]:
    """Yields each tall opening bracket with what it holds, its partner included."""
    partners = set()
    for index, opening in enumerate(symbols):
        if (
            opening.text in _OPENING
            and height(opening) > _TWO_ROWS * size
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
