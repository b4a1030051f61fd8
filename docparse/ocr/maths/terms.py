"""Divides a formula into its line, numerators and denominators. Lengths are in font sizes."""

from docparse.layout.geometry import around, centre_x, centre_y, height, width
from docparse.ocr.maths.items import ABOVE, BELOW, Bar, Item, Symbol, side_of
from docparse.page import Box

TERM_GAP = 0.8  # between a bar and the nearest ink of a term
TERM_DEPTH = 0.35  # the rest of a term starts no further behind its nearest ink
TERM_HEIGHT = 1.3  # of a numerator or denominator with its scripts
_CLEAR_GAP = 0.12  # between a term and whatever lies beyond it
_OVERHANG = 0.5  # by which a part of a term may be wider than its bar

Place = tuple[Bar, int] | None  # a fraction's bar and its side; None is the formula's own line
Terms = dict[Place, list[Item]]


def terms_of(symbols: list[Symbol], bars: list[Bar], size: float) -> Terms:
    """Returns the items of the line and of each term from left to right, the outermost first."""
    loose: list[Item] = [*symbols, *(bar for bar in bars if not bar.divides)]
    extents = {item: around([item]) for item in loose}
    terms: Terms = {}
    for bar in sorted((bar for bar in bars if bar.divides), key=width):
        whole = [around([bar])]
        for side in (ABOVE, BELOW):
            beside = {
                item: box
                for item, box in ((item, extents[item]) for item in loose)
                if side_of(bar, centre_x(box), centre_y(box), size) == side
                if width(box) < width(bar) + _OVERHANG * size
            }
            term = _against(bar, beside, side, size)
            terms[bar, side] = sorted(term, key=lambda item: item.left)
            loose = [item for item in loose if item not in term]
            whole += [extents[item] for item in term]
        extents[bar] = around(whole)
        loose.append(bar)  # only now, so that no two fractions hold each other
    terms[None] = sorted(loose, key=lambda item: item.left)
    return {place: term for place, term in reversed(terms.items()) if term}


def _against(bar: Bar, boxes: dict[Item, Box], side: int, size: float) -> list[Item]:
    """Returns the items on one side of a bar, up to the first clear gap."""
    gaps = {i: b.top - bar.top if side == BELOW else bar.top - b.bottom for i, b in boxes.items()}
    term: list[Item] = []
    reach = TERM_GAP * size
    for item in sorted(gaps, key=gaps.__getitem__):
        if gaps[item] > reach:
            break
        far = gaps[item] + height(boxes[item]) + _CLEAR_GAP * size
        reach = max(far, reach if term else gaps[item] + TERM_DEPTH * size)
        term.append(item)
    return term


def spelled(terms: Terms, place: Place = None) -> str:
    """Returns the characters of a term from left to right, with a slash for a fraction's bar."""
    return "".join(
        item.text
        if isinstance(item, Symbol)
        else f"({spelled(terms, (item, ABOVE))})/({spelled(terms, (item, BELOW))})"
        for item in terms.get(place, [])
        if isinstance(item, Symbol) or item.divides
    )
