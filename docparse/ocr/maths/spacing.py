"""Widens the boxes of a formula's symbols from their ink to what TeX would give them.

Lengths are in font sizes.
"""

from docparse.layout.geometry import around, centre_x, centre_y, height
from docparse.ocr.maths import network
from docparse.ocr.maths.items import BELOW, INFIX, Bar, Item, Symbol, side_of
from docparse.ocr.maths.network import Role

_BEARINGS = 0.1  # the room between the ink of two symbols whose boxes touch
_INFIX_SPACE = 0.24  # beside an operator or a relation
_LIST_SPACE = 0.23  # after a comma, and beside an upright bar
_THIN_SPACE = 0.17  # beside a name
_WIDEST_CLOSED = 0.75  # a wider gap between two operands is meant
_WIDEST_IN_A_LIMIT = 0.2  # a wider gap parts the limits of two operators
_SCRIPT_REACH = 0.55  # beyond a symbol's ink, to the centre of a script that stands beside it
_NEIGHBOURS = 8  # items before a symbol, among which is the one to its left
_TERM_MARGIN = 0.04  # between the ends of a bar and those of its terms


def close_gaps(term: list[Item], size: float) -> None:
    """Widens the boxes of neighbours until the usual space is left between them."""
    items = [
        item
        for item in term
        if (item.divides if isinstance(item, Bar) else item.text not in network.ACCENTS)
    ]
    for index, b in enumerate(items):
        before = items[max(index - _NEIGHBOURS, 0) : index]
        beside = (a for a in before if _are_side_by_side(a, b, size))
        a = max(beside, key=lambda item: item.right, default=None)
        if not a or (gap := (b.left - a.right) / size) <= 0:
            continue
        usual = _usual_space(a, b)
        is_limit = isinstance(b, Symbol) and b.role is Role.LIMIT
        is_meant = (
            gap > (_WIDEST_IN_A_LIMIT if is_limit else _WIDEST_CLOSED) and usual < _INFIX_SPACE
        )
        spare = size * (_BEARINGS if is_meant else max(gap - usual, min(gap, _BEARINGS)))
        # Bars, roots and large operators keep their width, or their parts would be off centre.
        grows = [isinstance(i, Symbol) and i.text not in "√" + network.LARGE for i in (a, b)]
        a.right += spare * grows[0] / max(sum(grows), 1)
        b.left -= spare * grows[1] / max(sum(grows), 1)


def fill_bar(term: list[Item], bar: Bar, size: float) -> None:
    """Makes a term as wide as its bar, since metal type does not centre it exactly."""
    margin, box = _TERM_MARGIN * size, around(term)
    bar.left, bar.right = min(bar.left, box.left), max(bar.right, box.right)
    min(term, key=lambda item: item.left).left = min(box.left, bar.left + margin)
    max(term, key=lambda item: item.right).right = max(box.right, bar.right - margin)


def covered_by_overlines(term: list[Item], size: float) -> dict[Bar, list[Item]]:
    """Returns what stands under each overline and each root's bar, before boxes are widened."""
    overlines = (item for item in term if isinstance(item, Bar) and not item.divides)
    return {
        bar: under
        for bar in overlines
        if (under := [i for i in term if side_of(bar, centre_x(i), centre_y(i), size) == BELOW])
    }


def fit_overline(bar: Bar, under: list[Item]) -> None:
    """Makes a bar reach over what it covered, however that was widened."""
    bar.left, _, bar.right, _ = around([bar, *under])


def _are_side_by_side(a: Item, b: Item, size: float) -> bool:
    roles = {item.role for item in (a, b) if isinstance(item, Symbol)}
    apart, tallest = abs(centre_y(a) - centre_y(b)), max(height(a), height(b))
    if Role.LIMIT in roles or {Role.SUPERSCRIPT, Role.SUBSCRIPT} <= roles:
        return len(roles) == 1 and apart < tallest
    return apart < tallest / 2 + _SCRIPT_REACH * size


def _usual_space(a: Item, b: Item) -> float:
    first, second = (item.text if isinstance(item, Symbol) else "" for item in (a, b))
    if isinstance(b, Symbol) and b.role is not Role.BASE:
        return 0
    if first in INFIX or second in INFIX:
        return _INFIX_SPACE
    if "|" in (first, second) or first in (",", ";"):
        return _LIST_SPACE
    return _THIN_SPACE if max(len(first), len(second)) > 1 else 0
