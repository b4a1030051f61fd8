"""Which symbols and bars make up each formula. Lengths are in font sizes."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import accumulate
from statistics import fmean

from docparse.layout.geometry import centre_x, centre_y, height, overlap_across, overlap_down, width
from docparse.layout.maths.nodes import AXIS
from docparse.layout.maths.symbols import FUNCTIONS
from docparse.ocr.maths import network
from docparse.ocr.maths.fences import fenced
from docparse.ocr.maths.items import (
    ABOVE,
    BELOW,
    INFIX,
    OFF_AXIS,
    SAME_BASELINE,
    Bar,
    Item,
    Symbol,
    connected,
    is_tall,
    near_pairs,
    side_of,
    unpaired,
    words_of,
)
from docparse.ocr.maths.network import Role
from docparse.ocr.maths.terms import TERM_DEPTH, TERM_GAP, TERM_HEIGHT

_WIDEST_GAP = 0.7  # between two symbols of a formula
_WIDEST_INFIX_GAP = 1.25  # beside an operator or a relation
_TIGHT_GAP = 0.3  # so near, a doubtful symbol goes with its neighbour
_NUMBER_GAP = 0.4  # before an equation's number, at least
_STACKED_GAP = 0.55  # between an accent or a limit and its base
_SCRIPT_REACH = 0.3  # beyond a tall bracket or sign, to the centre of its script
_HIGHEST_SCRIPT = 0.8  # between the baselines of a superscript and its base
_LOWEST_SCRIPT = 0.55  # and of a subscript
_X_HEIGHT = 0.5  # the height of a small letter
_BAR_REACH = 0.15  # above and below a bar, within which a symbol stands beside it
_SHORTEST_RULE = 2  # under a sum
_GUTTER = 2.5  # between two columns of a table
_SURELY_IN = 0.5  # the chance from which a symbol is in a formula
_MAYBE_IN = 0.12  # and from which it is, if it stands tight against one that is
_LIKELY_IN = 0.75  # the least such chance of a function's name, and of a lone italic letter

_RAISED = (Role.SUPERSCRIPT, Role.INNER_SUPERSCRIPT)
_DEPTHS = {Role.BASE: 0, Role.INNER_SUPERSCRIPT: 2, Role.INNER_SUBSCRIPT: 2}  # others have 1
_BRACKETS = "()[]{}⟨⟩"
_IN_NUMBERS = frozenset("0123456789.")  # a number is in a formula whole, or not at all
_EQUATION_NUMBER = re.compile(r"(?<=.)\(\d[\d.]*[a-z]?\)$")
_STOPS = ".,;:?⋅’“”"
_LABEL = re.compile(r"(?:(?:Ex\.?)?\d{0,3}[.,]|\(\d{1,3}\.\))(?=.)")


@dataclass(eq=False)
class Group:
    """The items of one formula, with the symbols from left to right."""

    symbols: list[Symbol]
    bars: list[Bar]


def find_groups(symbols: list[Symbol], bars: list[Bar], size: float) -> list[Group]:
    """Finds the formulas among the symbols of a page whose font has this size."""
    members = _members(symbols, size)
    groups = _groups(symbols, members, bars, size)
    rules = {bar for group in groups for bar in group.bars if _is_rule(bar, group, size)}
    if rules := rules | {bar for bar in bars if bar.divides and _parts_rows(bar, symbols, size)}:
        groups = _groups(symbols, members, [bar for bar in bars if bar not in rules], size)
    return groups


def _groups(
    symbols: list[Symbol], members: set[Symbol], bars: list[Bar], size: float
) -> list[Group]:
    links: list[tuple[Item, Item]] = []
    for opening, held in fenced(symbols, size):
        if opening in members:
            members.update(held)
            links += [(opening, symbol) for symbol in held]
    for bar in bars:
        above, below = (_nearest_term(bar, symbols, side, size) for side in (ABOVE, BELOW))
        terms = above + below if bar.divides else below
        if below and (above or not bar.divides) and not members.isdisjoint(terms):
            members.update(terms)
            links += [(bar, symbol) for symbol in terms]
    items: list[Item] = [symbol for symbol in symbols if symbol in members]
    items += dict.fromkeys(bar for bar, _ in links if isinstance(bar, Bar))
    near = near_pairs(items, _WIDEST_INFIX_GAP * size)
    links += [pair for pair in near if _are_linked(*pair, size)]
    others = [symbol for symbol in symbols if symbol not in members and symbol.text in _BRACKETS]
    groups = [_trimmed(_closed(some, others, size), size) for some in connected(items, links)]
    return [group for group in groups if group.symbols]


def _is_rule(bar: Bar, group: Group, size: float) -> bool:
    """Whether a bar is the rule under a sum: a row runs past its end, with none on its axis."""
    level = [other for other in group.bars if abs(other.top - bar.top) < SAME_BASELINE * size]
    beyond = [s for s in group.symbols if not bar.left < centre_x(s) < bar.right]
    offsets = [abs(s.baseline - AXIS * size - bar.top) for s in beyond if s.role is Role.BASE]
    is_long = width(bar) > _SHORTEST_RULE * size
    return is_long and bar.divides and len(level) == 1 and min(offsets, default=0) > OFF_AXIS * size


def _parts_rows(bar: Bar, symbols: list[Symbol], size: float) -> bool:
    """Whether a bar is a table's rule: what stands against it is in columns."""
    near = [s for s in symbols if abs(centre_y(s) - bar.top) < TERM_HEIGHT * size]
    near.sort(key=lambda symbol: symbol.left)
    for side in (ABOVE, BELOW):
        row = [s for s in near if side_of(bar, centre_x(s), centre_y(s), size) == side]
        ends = accumulate((symbol.right for symbol in row), max)
        if any(b.left - end > _GUTTER * size for end, b in zip(ends, row[1:], strict=False)):
            return True
    return False


def _closed(items: list[Item], others: list[Symbol], size: float) -> list[Item]:
    """Adds the bracket beside a formula that is the partner of one within it."""
    symbols = [item for item in items if isinstance(item, Symbol)]
    texts = [symbol.text for symbol in symbols]
    if faults := unpaired(texts):
        for other in (other for other in others if unpaired([*texts, other.text]) < faults):
            end = symbols[0 if other.left < symbols[0].left else -1]
            is_tight = -overlap_across(other, end) < _TIGHT_GAP * size
            if is_tight and other.top < centre_y(end) < other.bottom:
                return sorted([*items, other], key=lambda item: item.left)
    return items


def _trimmed(items: list[Item], size: float) -> Group:
    """Makes a group without the sentence's punctuation, and without its own number."""
    symbols = [item for item in items if isinstance(item, Symbol)]
    bars = [item for item in items if isinstance(item, Bar)]
    text = "".join(symbol.text for symbol in symbols)
    if label := _LABEL.match(text):
        end, after = symbols[label.end() - 1].right, symbols[label.end()].left
        if after - end > _TIGHT_GAP * size and all(bar.left > end for bar in bars):
            del symbols[: label.end()]
    if number := _EQUATION_NUMBER.search(text):
        *rest, opening = symbols[: 1 - len(number[0])]
        if (
            rest
            and rest[-1].text not in INFIX
            and opening.left - max(s.right for s in rest) > _NUMBER_GAP * size
        ):
            symbols = rest
    while symbols and symbols[0].text in _STOPS:
        del symbols[0]
    while symbols and symbols[-1].text in _STOPS and not text.endswith(("..", "⋅⋅")):
        del symbols[-1]
    return Group(symbols, bars)


def _nearest_term(bar: Bar, symbols: list[Symbol], side: int, size: float) -> list[Symbol]:
    """Returns the symbols that lie against one side of a bar."""
    gaps = {
        symbol: symbol.top - bar.bottom if side == BELOW else bar.top - symbol.bottom
        for symbol in symbols
        if symbol.right > bar.left and symbol.left < bar.right
        if side_of(bar, centre_x(symbol), centre_y(symbol), size) == side
    }
    reach = min(min(gaps.values(), default=0) + TERM_DEPTH * size, TERM_GAP * size)
    return [symbol for symbol, gap in gaps.items() if gap < reach]


def _members(symbols: list[Symbol], size: float) -> set[Symbol]:
    """Returns the symbols that belong to some formula. The letters of a word go together."""
    for word in words_of(symbols):
        chance = fmean(letter.in_formula for letter in word)
        is_function = not word[0].alphabet and "".join(s.text for s in word) in FUNCTIONS
        for letter in word:
            letter.in_formula = max(chance, _LIKELY_IN * is_function)
    for letter in _lone_italics(symbols, size):
        letter.in_formula = max(letter.in_formula, _LIKELY_IN)
    members = {symbol for symbol in symbols if symbol.in_formula > _SURELY_IN}
    maybe = [s for s in symbols if s.in_formula > _MAYBE_IN or s.text in _IN_NUMBERS]
    pairs = [
        (a, b)
        for a, b in near_pairs(maybe, _WIDEST_GAP * size)
        if not {a, b} <= members and _are_linked(a, b, size)
        if b.left - a.right < _TIGHT_GAP * size or a.text in INFIX or b.text in INFIX
        if min(a.in_formula, b.in_formula) > _MAYBE_IN or {a.text, b.text} <= _IN_NUMBERS
    ]
    while joining := {s for pair in pairs if not members.isdisjoint(pair) for s in pair} - members:
        members |= joining
    return members


def _lone_italics(symbols: list[Symbol], size: float) -> set[Symbol]:
    """Returns the italic letters that stand alone between upright words, as variables do."""
    runs = words_of(symbols, mixed=True)
    lone = {run[0] for run in runs if len(run) == 1 and "ITALIC" in run[0].alphabet}
    ends = [end for run in runs for end in {run[0], run[-1]}]
    beside = defaultdict(list)
    for pair in near_pairs(ends, _WIDEST_GAP * size):
        if abs(pair[0].baseline - pair[1].baseline) < SAME_BASELINE * size:
            for letter, other in (pair, pair[::-1]):
                beside[letter].append(not other.alphabet and other.text.isalpha())
    return {letter for letter in lone if len(beside[letter]) > 1 and all(beside[letter])}


def _are_linked(a: Item, b: Item, size: float) -> bool:
    """Whether two items belong to one formula; `a` starts further left."""
    gap = (b.left - a.right) / size
    is_infix = any(isinstance(item, Symbol) and item.text in INFIX for item in (a, b))
    if gap > (_WIDEST_INFIX_GAP if is_infix else _WIDEST_GAP):
        return False
    if isinstance(a, Bar) or isinstance(b, Bar):
        return _share_height(a, b, size)
    if abs(a.baseline - b.baseline) < SAME_BASELINE * size:
        return True
    if gap < 0 and any(s.role is Role.LIMIT or s.text in network.ACCENTS for s in (a, b)):
        return -overlap_down(a, b) < _STACKED_GAP * size
    small, large = sorted((a, b), key=height)
    if is_tall(large, size):
        reach = _SCRIPT_REACH * size * (small.role is not large.role)
        return large.top - reach < centre_y(small) < large.bottom + reach
    host, script = sorted((a, b), key=_depth)
    if _depth(host) == _depth(script):
        return gap < _TIGHT_GAP and overlap_down(a, b) > height(small) / 2
    rise = (host.baseline - script.baseline) / size
    return 0 < rise < _HIGHEST_SCRIPT if script.role in _RAISED else -_LOWEST_SCRIPT < rise < 0


def _depth(symbol: Symbol) -> int:
    return _DEPTHS.get(symbol.role, 1)


def _share_height(a: Item, b: Item, size: float) -> bool:
    """Whether they are side by side. A flat symbol, such as a minus, is as high as a letter."""
    spans = [
        (min(i.top, i.baseline - _X_HEIGHT * i.size), max(i.bottom, i.baseline))
        if isinstance(i, Symbol)
        else (i.top - _BAR_REACH * size, i.bottom + _BAR_REACH * size)
        for i in (a, b)
    ]
    return min(spans[0][1], spans[1][1]) > max(spans[0][0], spans[1][0])
