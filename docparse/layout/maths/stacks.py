"""What stands directly over or under a symbol: accents, limits, and the labels of braces."""

import unicodedata
from dataclasses import replace
from itertools import accumulate

from docparse.layout.geometry import BoxIndex, around, centre_x, centre_y, grown, width
from docparse.layout.maths import symbols
from docparse.layout.maths.forest import Forest, outermost
from docparse.layout.maths.measures import NEAR_IN_ORDER, OFF_CENTRE
from docparse.layout.maths.nodes import (
    INFIX,
    LOWERED,
    MATHS,
    RAISED,
    STRUCTURE,
    Kind,
    Node,
    combined,
    drawn_apart,
)
from docparse.layout.maths.rows import (
    find_rows,
    is_displayed,
    lines_of,
    row_of,
    script_latex,
    script_text,
)
from docparse.layout.measures import TOUCHING
from docparse.layout.typography import CAP_HEIGHT, SCRIPT
from docparse.page import Box

_NAMES_WITH_LIMITS = frozenset(
    "lim max min sup inf det gcd Pr argmin argmax liminf limsup colim esssup minimize maximize "
    "× ⊕ ⊗ ∪ ∩ ∧ ∨".split()
)
_KINDS_WITH_LIMITS = (Kind.LARGE, Kind.RELATION)
_INTEGRALS = ("∫", "∬", "∭", "∮")
_COMBINING = {
    command: mark for mark, command in symbols.ACCENTS.items() if unicodedata.combining(mark)
}
_COMBINING[r"\bar"] = "\u0304"
_WIDE = {r"\hat": r"\widehat", r"\tilde": r"\widetilde", r"\check": r"\widecheck"}
_WIDE |= {r"\bar": r"\overline", r"\vec": r"\overrightarrow"}
_ARROWS = {"→": "right", "⟶": "right", "←": "left", "⟵": "left"}
_ACCENT_GAP = 0.45  # font sizes from an accent down to its letter
_WIDEST_ACCENT = 0.53  # font sizes: a wider accent has grown
_WIDEST_TEXT_ACCENT = 0.62  # the same in a text font, whose small sizes are wider
_WIDEST_VECTOR = 0.7  # the same, for an arrow
_STEEPEST_SKEW = 0.17  # font sizes by which an accent leans off the middle of its letter
_LIMIT_GAP = 0.5  # font sizes from a relation to its label
_LARGE_LIMIT_GAP = 0.8  # and from an operator to its limit, which one tall letter pushes away
_WIDEST_LIMIT = 15  # font sizes that a limit reaches to either side
_BETWEEN_LIMITS = 0.09  # font sizes between the limits of two operators, at least
_OFF_CENTRE_OF_A_SLOPE = 0.55  # font sizes by which an integral's limit may miss the middle
_WIDE_LIMIT = 2.0  # font sizes beside an operator, within which a bar in its limit starts
_TALL_LIMIT = 1.2  # and over or under it
_LEAST_OPERATOR = 0.9  # times the body's size, that a large operator is taken to have
_NAME_GAP = 0.25  # font sizes between the words of "lim sup"
_ARROW_GAP = 0.25  # font sizes between an arrow and the letters over or under it
_UNDER_ARROW = 0.9  # font sizes below an arrow's baseline, within which those letters lie
_ARROW_LENGTH = 0.8  # share of the width of "lim" that its arrow has
_TALLEST_BRACED = 4  # font sizes of the height of what a level brace holds
_HAIR = 0.01  # points, so that a look-up beside a node does not find the node
_LEANING_LETTERS = "fdJ"  # but for these


def fold_accent(forest: Forest, accent: Node) -> None:
    """Folds an accent and what it covers into one node."""
    size, top = accent.size, accent.bottom
    below = [
        node
        for node in forest.touching(accent.left, top, accent.right, top + _ACCENT_GAP * size)
        if node.kind is not Kind.ACCENT and centre_y(node) > top
    ]
    if not below:
        return
    base = min(
        below, key=lambda n: abs(centre_x(n) - centre_x(accent)) + max(n.top - top, 0) - n.size
    )
    widest = _WIDEST_ACCENT if accent.font.math else _WIDEST_TEXT_ACCENT
    is_wide = width(accent) > (_WIDEST_VECTOR if accent.sign == "\u20d7" else widest) * size
    under = forest.touching(accent.left, top, accent.right, base.baseline) if is_wide else []
    covered = [base] + [
        node
        for node in under
        if node is not base and accent.left < centre_x(node) < accent.right and centre_y(node) > top
    ]
    if not is_wide:
        covered = _pair_under(forest, accent, base) or covered
    inner, command = row_of(covered), symbols.ACCENTS[accent.sign]
    text = inner.text + _COMBINING[command]
    latex = f"{_WIDE.get(command, command) if is_wide else command}{{{inner.latex}}}"
    node = combined(inner, [inner, accent], unicodedata.normalize("NFC", text), latex)
    node.holds |= STRUCTURE * (is_wide and accent.font.math)
    if len(covered) == 1:
        node.kind, node.sign, node.left, node.right = base.kind, base.sign, base.left, base.right
    forest.replace([*covered, accent], node)


def _pair_under(forest: Forest, accent: Node, base: Node) -> list[Node]:
    """Returns the two letters that a narrow accent is centred over, if it is far off either."""
    size, x = base.size, centre_x(accent)
    if abs(x - centre_x(base)) < _STEEPEST_SKEW * size or base.sign in _LEANING_LETTERS:
        return []
    for other in forest.touching(*grown(base, TOUCHING * size, 0)):
        if (
            other.kind is Kind.LETTER is base.kind
            and other is not base
            and (other.baseline, other.size) == (base.baseline, size)
            and abs(centre_x(around([base, other])) - x) < TOUCHING * size
        ):
            return [base, other]
    return []


def may_have_limits(node: Node) -> bool:
    """Tells whether a node is of a kind that can have text over or under it."""
    return node.kind in _KINDS_WITH_LIMITS or node.sign in _NAMES_WITH_LIMITS


def widest_in_limits(forest: Forest, base: Node, constructs: BoxIndex[Box]) -> float:
    """Returns the width of the widest bar or pair of brackets in the limits of an operator."""
    size, widest = base.size, 0.0
    for box in constructs.touching(*grown(base, _WIDE_LIMIT * size, _TALL_LIMIT * size)):
        left, top, right, bottom = grown(box, -TOUCHING * size, _LIMIT_GAP * size)
        # Down to the operator's own line, there is nothing but small type over or under a limit.
        column = forest.touching(left, min(top, base.axis), right, max(bottom, base.axis))
        is_clear = all(node.size < SCRIPT * size or node is base for node in column)
        if is_clear and not base.top < centre_y(box) < base.bottom:
            widest = max(widest, width(box))
    return widest


def fold_limits(forest: Forest, base: Node) -> None:
    """Folds an operator or a relation with what stands over and under it."""
    if base.sign in _ARROWS and _fold_arrow(forest, base):
        return
    if base.kind is Kind.RELATION and not _has_label(forest, base):
        return
    if base.kind is Kind.NAME:
        base = _with_arrow(forest, base)
    parts = [base]
    below = _limit(forest, base, 1)
    if not below and base.kind is Kind.NAME and (first := _first_name(forest, base)):
        name = f"{first.text} {base.text}"
        latex = rf"\operatorname*{{{first.text}\,{base.text}}}"
        latex = symbols.as_name(name.replace(" ", "")) if first.text == "lim" else latex
        base = combined(base, parts := [first, base], name, latex)
        below = _limit(forest, base, 1)
    above = _limit(forest, _drawn_with(base, below), -1) if base.kind is not Kind.NAME else []
    if above and not below:
        below = _limit(forest, _drawn_with(base, above), 1)
    if above or below:
        forest.replace([*parts, *above, *below], _with_limits(base, above, below))


def _has_label(forest: Forest, relation: Node) -> bool:
    """Tells whether small type lies near a relation. Few have any, so it is asked first."""
    reach, small = _LIMIT_GAP * relation.size, SCRIPT * relation.size
    near = forest.touching(
        relation.left, relation.top - reach, relation.right, relation.bottom + reach
    )
    return any(node.size < small for node in near)


def _drawn_with(base: Node, limit: list[Node]) -> Node:
    """Returns the base as if drawn until the end of one limit, since the other follows."""
    return replace(base, last=max(node.last for node in [base, *limit]))


def _with_arrow(forest: Forest, name: Node) -> Node:
    """Folds "lim" with the arrow under it, if it has one, and returns the result."""
    near = forest.touching(name.left, name.bottom, name.right, name.bottom + _ARROW_GAP * name.size)
    arrow = next(
        (n for n in near if n.sign in _ARROWS and width(n) > _ARROW_LENGTH * width(name)), None
    )
    if not arrow or name.text != "lim":
        return name
    latex = r"\varprojlim" if _ARROWS[arrow.sign] == "left" else r"\varinjlim"
    return forest.replace([name, arrow], combined(name, [name, arrow], f"lim{arrow.sign}", latex))


def _first_name(forest: Forest, name: Node) -> Node | None:
    """Returns the "lim" of "lim sup", or its like."""
    y = name.axis
    near = forest.touching(name.left - _NAME_GAP * name.size, y, name.left - _HAIR, y)
    return next((node for node in near if node.text in ("lim", "arg", "ess")), None)


def _with_limits(base: Node, above: list[Node], below: list[Node]) -> Node:
    over, under = (lines_of(limit) if limit else None for limit in (above, below))
    text, latex = base.text, base.latex
    text += (script_text(under, LOWERED) if under else "") + (
        script_text(over, RAISED) if over else ""
    )
    if base.sign in _ARROWS:
        lower = f"[{{{under.latex}}}]" if under else ""
        latex = rf"\x{_ARROWS[base.sign]}arrow{lower}{{{over.latex if over else ''}}}"
    elif base.kind in INFIX:
        latex = rf"\overset{{{over.latex}}}{{{latex}}}" if over else latex
        latex = rf"\underset{{{under.latex}}}{{{latex}}}" if under else latex
    else:
        latex = latex.replace(r"\mathrm", r"\operatorname*", base.kind is Kind.NAME)
        latex += r"\limits" * (base.sign in _INTEGRALS)
        latex += (script_latex(under, "_") if under else "") + (
            script_latex(over, "^") if over else ""
        )
    node = combined(base, [base, *filter(None, (over, under))], text, latex)
    node.kind = Kind.LARGE if base.kind is Kind.NAME else base.kind
    node.holds |= STRUCTURE
    node.has_scripts = True
    if base.kind is Kind.RELATION:  # its label may overhang its neighbours
        node.left, node.right = base.left, base.right
    return node


def _limit(forest: Forest, base: Node, side: int) -> list[Node]:
    """Returns the lines of small type that are centred under (1) or over (-1) the base."""
    found: list[Node] = []
    edge = base.bottom if side > 0 else base.top
    while line := _centred_line(forest, base, edge, side, found):
        found += line
        edge = max(n.bottom for n in line) if side > 0 else min(n.top for n in line)
    return found


def _centred_line(
    forest: Forest, base: Node, edge: float, side: int, found: list[Node]
) -> list[Node]:
    """Returns the next line of a limit, beyond `edge` and the lines `found`."""
    size = max(base.size, _LEAST_OPERATOR * forest.size) if base.is_floating else base.size

    def beyond(left: float, right: float, reach: float) -> list[Node]:
        top, bottom = sorted((edge, edge + side * reach * size))
        return [
            node
            for node in forest.touching(left, top, right, bottom)
            if node.size < SCRIPT * size and node not in found
            if side * ((node.top if side > 0 else node.bottom) - edge) > -TOUCHING * size
        ]

    is_large = base.kind not in INFIX
    seeds = beyond(base.left, base.right, _LARGE_LIMIT_GAP if is_large else _LIMIT_GAP)
    if not seeds:
        return []
    seed = max(seeds, key=lambda node: (round(node.size, 1), -abs(centre_x(node) - centre_x(base))))
    level = beyond(
        base.left - _WIDEST_LIMIT * size,
        base.right + _WIDEST_LIMIT * size,
        _LIMIT_GAP + CAP_HEIGHT,
    )
    row = next(row for row in find_rows(level, 1.0) if seed in row)
    line = _centred_part(row, row.index(seed), base, size)
    is_near = any(drawn_apart(a, b) < NEAR_IN_ORDER for a in line for b in [base, *found])
    return line if is_near or not forest.is_in_order else []


def _centred_part(row: list[Node], seed: int, base: Node, size: float) -> list[Node]:
    """Returns the part of a row that is centred on the base.

    The limits of neighbouring sums almost touch.
    """
    slack = size * (_OFF_CENTRE_OF_A_SLOPE if base.sign in _INTEGRALS else OFF_CENTRE)
    reach = list(accumulate((node.right for node in row), max))
    cuts = [i for i in range(1, len(row)) if row[i].left - reach[i - 1] > _BETWEEN_LIMITS * size]
    for start in (cut for cut in [0, *cuts] if cut <= seed):
        off, end = min(
            (abs((row[start].left + reach[end - 1]) / 2 - centre_x(base)), end)
            for end in [*cuts, len(row)]
            if end > seed
        )
        if off < slack:
            return row[start:end]
    off = abs(centre_x(around(row)) - centre_x(base))
    return row if is_displayed(base, size) and off < _OFF_CENTRE_OF_A_SLOPE * size else []


def _fold_arrow(forest: Forest, arrow: Node) -> bool:
    """Folds an arrow as the accent of the letters under it, and tells whether it did."""
    size = arrow.size
    covered = [
        node
        for node in forest.touching(
            arrow.left, arrow.bottom, arrow.right, arrow.baseline + _UNDER_ARROW * size
        )
        if node is not arrow and arrow.left < centre_x(node) < arrow.right and node.top > arrow.axis
    ]
    if not any(
        n.size > SCRIPT * size
        and n.top - arrow.bottom < _ARROW_GAP * size
        and drawn_apart(n, arrow) < 2
        for n in covered
    ):
        return False
    inner = row_of(covered)
    latex = rf"\over{_ARROWS[arrow.sign]}arrow{{{inner.latex}}}"
    node = combined(inner, [inner, arrow], inner.text + _COMBINING[r"\vec"], latex, Kind.SIGN)
    forest.replace([*covered, arrow], node)
    return True


def fold_brace(forest: Forest, brace: Node) -> None:
    """Folds a level brace with what it holds, and then with its label."""
    side = 1 if brace.sign == "⏟" else -1
    edge = brace.top if side > 0 else brace.bottom
    top, bottom = sorted((edge, edge - side * _TALLEST_BRACED * brace.size))
    near = [
        node
        for node in forest.touching(brace.left, top, brace.right, bottom)
        if node is not brace
        and brace.left < centre_x(node) < brace.right
        and top < centre_y(node) < bottom
    ]
    if not near:
        return
    row = min(find_rows(near), key=lambda row: min(abs(centre_y(node) - edge) for node in row))
    inner = row_of(row)
    command = r"\underbrace" if side > 0 else r"\overbrace"
    node = combined(inner, [inner, brace], inner.text, f"{command}{{{inner.latex}}}", Kind.SIGN)
    node.holds |= MATHS | STRUCTURE
    forest.replace([*row, brace], node)
    if label := _limit(forest, outermost(node), side):
        above, below = ([], label) if side > 0 else (label, [])
        forest.replace([node, *label], _with_limits(node, above, below))
