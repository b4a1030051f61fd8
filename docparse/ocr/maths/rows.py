"""Gives the symbols of each row of a formula one baseline and one size.

Lengths are in font sizes.
"""

from statistics import median

from docparse.layout.geometry import centre_x, centre_y, height, overlap_across, overlap_down, width
from docparse.layout.maths.nodes import AXIS
from docparse.ocr.maths import network
from docparse.ocr.maths.items import (
    ABOVE,
    BELOW,
    OFF_AXIS,
    PAIRS,
    SAME_BASELINE,
    Bar,
    Item,
    Symbol,
    is_tall,
)
from docparse.ocr.maths.network import Role
from docparse.ocr.maths.terms import Terms

SMALL = 0.84  # of the formula's size: a row in smaller type is set as a script is
_FULL_SIZE = 0.88  # of the page's size: a letter that measures more is no script
_SCRIPT = 0.7  # the size of a script
_INNER_SCRIPT = 0.5  # and of a script's script
_RECENT = 5  # symbols at the end of a row, which give its baseline there
_BASE_SLACK = 0.45  # between the measured baselines of two symbols that are no scripts
_SCRIPT_SLACK = 0.22  # of two that follow one another in a script
_INNER_SLACK = 0.12  # or in a script's script
_APART_SLACK = 0.085  # of two in scripts that do not
_OTHER_ROLE_SLACK = 0.03  # and of two that the network gives different roles
_SAME_TYPE = 0.82  # the least ratio of the measured sizes of two such symbols
_LEAST_SHIFT = 0.12  # between the baselines of a script and of its own script
_SCRIPT_GAP = 0.3  # the widest gap between two symbols that follow one another in a script
_PILED = 0.7  # of the narrower one's width: two that overlap more are in different rows
_SAME_BRACKET = 0.7  # of the taller one's height, that the brackets of a pair share
_ACCENT_GAP = 0.45  # between an accent and its letter, at most
_PRIME_FOOT = 0.05  # above its baseline, where the ink of TeX's prime ends

_SIZES = {
    Role.BASE: 1.0,
    Role.INNER_SUBSCRIPT: _INNER_SCRIPT,
    Role.INNER_SUPERSCRIPT: _INNER_SCRIPT,
}
_SHIFTS = {Role.INNER_SUBSCRIPT: BELOW, Role.INNER_SUPERSCRIPT: ABOVE}


def settle_roles(symbols: list[Symbol], size: float) -> None:
    """Takes a symbol of full size for no script, whatever role the network gives it."""
    for symbol in symbols:
        if symbol.size > _FULL_SIZE * size and symbol.text.isalnum():
            symbol.role = Role.BASE


def level(terms: Terms, size: float) -> None:
    """Moves symbols onto the baselines of their rows, and fractions onto their axes."""
    for term in terms.values():
        symbols = [item for item in term if isinstance(item, Symbol)]
        _free_last_commas(symbols, size)
        _match_brackets(symbols)
        _level_rows(symbols, size)
        _seat_accents(symbols, size)
        for bar in (item for item in term if isinstance(item, Bar) and item.divides):
            _centre_on_axis(bar, _within(bar, terms), symbols)


def _free_last_commas(symbols: list[Symbol], size: float) -> None:
    """Gives a comma back to the line, if it would end a script."""
    for index, comma in enumerate(symbols):
        after = symbols[index + 1 : index + 2]
        if comma.text == "," and comma.role is not Role.BASE:
            host = next((s for s in reversed(symbols[:index]) if s.role is Role.BASE), None)
            is_last = all(symbol.role is Role.BASE for symbol in after)
            if host and is_last and abs(host.baseline - comma.baseline) < _BASE_SLACK * size:
                comma.role, comma.baseline, comma.size = Role.BASE, host.baseline, host.size


def _match_brackets(symbols: list[Symbol]) -> None:
    """Gives the two brackets of a pair one height, since each is measured by itself."""
    unclosed: list[Symbol] = []
    for symbol in symbols:
        if symbol.text in PAIRS:
            unclosed.append(symbol)
        elif opening := next((s for s in reversed(unclosed) if _is_pair(s, symbol)), None):
            unclosed.remove(opening)
            opening.top = symbol.top = (opening.top + symbol.top) / 2
            opening.bottom = symbol.bottom = (opening.bottom + symbol.bottom) / 2


def _is_pair(opening: Symbol, closing: Symbol) -> bool:
    is_level = overlap_down(opening, closing) > _SAME_BRACKET * max(map(height, (opening, closing)))
    return PAIRS[opening.text] == closing.text and is_level


def _seat_accents(symbols: list[Symbol], size: float) -> None:
    """Lowers each accent onto what is under it, so that no taller neighbour takes it."""
    accents = (symbol for symbol in symbols if symbol.text in network.ACCENTS)
    for accent in sorted(accents, key=centre_y, reverse=True):
        gaps = (
            symbol.top - accent.bottom
            for symbol in symbols
            if symbol.left < centre_x(accent) < symbol.right and symbol.top > centre_y(accent)
        )
        if 0 < (gap := min(gaps, default=0)) < _ACCENT_GAP * size:
            accent.top, accent.bottom = accent.top + gap, accent.bottom + gap


def _within(bar: Bar, terms: Terms) -> list[Item]:
    """Returns all the items of a fraction's terms, however deep."""
    items = terms.get((bar, ABOVE), []) + terms.get((bar, BELOW), [])
    return items + [i for item in items if isinstance(item, Bar) for i in _within(item, terms)]


def _centre_on_axis(bar: Bar, within: list[Item], beside: list[Symbol]) -> None:
    """Moves a fraction onto the axis of the nearest row of its role, as a warped page needs."""
    role = min((item.role for item in within if isinstance(item, Symbol)), default=None)
    moves = [
        move
        for symbol in beside
        if symbol.role is role
        and abs(move := symbol.baseline - AXIS * symbol.size - centre_y(bar))
        < OFF_AXIS * symbol.size
    ]
    move = min(moves, key=abs, default=0)
    for item in (bar, *within):
        item.top, item.bottom = item.top + move, item.bottom + move
        if isinstance(item, Symbol):
            item.baseline += move


def _level_rows(symbols: list[Symbol], size: float) -> None:
    for row in _rows(symbols, size):
        sure = [symbol for symbol in row if not is_tall(symbol, size)] or row
        role = sorted(symbol.role for symbol in sure)[len(sure) // 2]
        share = _SIZES.get(role, _SCRIPT)
        if role is Role.BASE and median(symbol.size for symbol in sure) < SMALL * size:
            share = _SCRIPT
        baseline = median(symbol.baseline for symbol in sure)
        if role in _SHIFTS:
            baseline = _clear_of_host(row[0], baseline, _SHIFTS[role], symbols, size)
        for symbol in row:
            _place(symbol, baseline, share * size)


def _clear_of_host(
    first: Symbol, baseline: float, side: int, symbols: list[Symbol], size: float
) -> float:
    """Moves the baseline of a script's script off that of the script, as it shifts so little."""
    for host in reversed(symbols[: symbols.index(first)]):
        if first.left - host.right > _SCRIPT_GAP * size:
            break
        is_script = host.role is not Role.BASE and host.role not in _SHIFTS
        if is_script and abs(baseline - host.baseline) < _LEAST_SHIFT * size:
            return host.baseline + side * _LEAST_SHIFT * size
    return baseline


def main_baseline(line: list[Item], size: float) -> float:
    """Returns the baseline of a formula's own line, once its rows are level."""
    bases = [s for s in line if isinstance(s, Symbol) and s.size == size and not is_tall(s, size)]
    if bases:
        return median(symbol.baseline for symbol in bases)
    widest = max(line, key=lambda item: (isinstance(item, Bar) and item.divides, width(item)))
    return centre_y(widest) + AXIS * size if isinstance(widest, Bar) else widest.baseline


def _rows(symbols: list[Symbol], size: float) -> list[list[Symbol]]:
    rows: list[list[Symbol]] = []
    for symbol in symbols:
        fits = [
            (off, row)
            for row in rows
            if (off := abs(median(s.baseline for s in row[-_RECENT:]) - symbol.baseline) / size)
            < _baseline_slack(row, symbol, size)
        ]
        if fits:
            min(fits, key=lambda fit: fit[0])[1].append(symbol)
        else:
            rows.append([symbol])
    return rows


def _baseline_slack(row: list[Symbol], symbol: Symbol, size: float) -> float:
    """Returns how far from a row's baseline a symbol may be measured, and still belong to it."""
    if symbol.text in network.ACCENTS or row[0].text in network.ACCENTS:
        return 0
    if symbol.role is not row[0].role:
        small, large = sorted((symbol.size, row[-1].size))
        return _OTHER_ROLE_SLACK * (small > _SAME_TYPE * large)
    if overlap_across(symbol, row[-1]) > min(width(symbol), width(row[-1])) * _PILED:
        return SAME_BASELINE
    if symbol.role is Role.BASE:
        return _BASE_SLACK
    if symbol.left - row[-1].right >= _SCRIPT_GAP * size:
        return _APART_SLACK
    return _INNER_SLACK if symbol.role in _SHIFTS else _SCRIPT_SLACK


def _place(symbol: Symbol, baseline: float, size: float) -> None:
    """Sets a symbol on a baseline. Brackets and large operators are centred on its axis."""
    is_large, axis = symbol.text in network.LARGE, baseline - AXIS * size
    if is_large or symbol.text in network.BRACKETS + "/\\":
        tallness = height(symbol) if is_large or is_tall(symbol, size) else size
        if abs(centre_y(symbol) - axis) < OFF_AXIS * size:
            symbol.top, symbol.bottom = axis - tallness / 2, axis + tallness / 2
    elif symbol.text == "′":
        symbol.bottom = max(symbol.bottom, baseline - _PRIME_FOOT * size)
    symbol.baseline, symbol.size = baseline, size
