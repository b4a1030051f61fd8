"""Baseline structure: which nodes share a row, and which of them are scripts of the others."""

from dataclasses import dataclass
from math import inf
from operator import attrgetter

from docparse.layout.geometry import centre_x, centre_y, height, overlap_across, width
from docparse.layout.maths.measures import AXIS_SLACK
from docparse.layout.maths.nodes import (
    DELIMITERS,
    INFIX,
    LEVEL,
    LOWERED,
    MATHS,
    RAISED,
    UNREAD,
    Kind,
    Node,
    combined,
    drawn_apart,
)
from docparse.layout.maths.writing import plain_scripts, written
from docparse.layout.typography import CAP_HEIGHT, SCRIPT

_LEFT = attrgetter("left")
_GROWING = (*DELIMITERS, Kind.LARGE)
_BASELINE_SLACK = 0.06  # font sizes between the baselines of one row
_ROUNDING = 0.1  # points that rounding adds to that
_CENTRED = 0.03  # font sizes by which a symbol that was made an operator misses the axis
_LEAST_GROWN = 0.8  # font sizes of the height of a bracket that may be centred by eye
_GROWN_SLACK = 0.22  # font sizes by which it then misses the axis
_NEXT_GAP = 0.5  # font sizes: a node this near on the same baseline joins the row unasked
_STEPS_A_POINT = 4  # into which baselines are rounded for that
_SCRIPT_GAP = 0.6  # font sizes from a row's end to a script
_SCRIPT_REACH = 0.3  # font sizes above and below its base that a script may start
_SCRIPT_TUCK = 0.7  # font sizes within its base that it may start, as under an integral
_PRESCRIPT_GAP = 0.25  # font sizes: a script further from its base belongs to what follows
_PRESCRIPT_GAP_OF_A_SIGN = 0.15  # the same, after an operator or a relation
_SCRIPT_IN_ORDER = 6  # words: fewer are drawn between a base and its script
_NEAR_SCRIPT_COST = 0.1  # font sizes of distance that joining a row as such a script counts for
_DEEPEST_SCRIPT = 12  # levels of scripts on scripts
_LOWEST_PRIME = 0.2  # font sizes above its baseline: a higher prime is raised already
_LATE_PRIME = 0.3  # font sizes into a script, from which on a prime is that script's own
_PILED = 0.42  # font sizes by which two glyphs overlap when one hides the other
_HIDDEN = 0.9  # and the share of the narrower one's width
_DISPLAYED_OPERATOR = 1.25  # font sizes of the height of a large operator in a display
_LARGEST_LEVEL_SCRIPT = 0.8  # of the size of its row: larger type on the baseline is no script


@dataclass(slots=True, eq=False)
class _Row:
    nodes: list[Node]
    main: Node  # the largest on its baseline
    right: float
    base: Node  # the last node on the baseline
    top: float  # this and the next: of that node, with its scripts
    bottom: float


def find_rows(nodes: list[Node], widest_gap: float = inf) -> list[list[Node]]:
    """Groups nodes into rows: each joins the one that it stands on or hangs on."""
    rows: list[_Row] = []
    active: list[_Row] = []
    by_baseline: dict[int, _Row] = {}
    for node in sorted(nodes, key=_LEFT):
        key = round(node.baseline * _STEPS_A_POINT)
        row, is_script = by_baseline.get(key), False
        if not (
            row and row.main.size == node.size and node.left - row.right < _NEXT_GAP * node.size
        ):
            active = [r for r in active if node.left - r.right < widest_gap * r.main.size]
            row, is_script = _host(active, node)
        if not row:
            rows.append(row := _Row([], node, node.right, node, 0, 0))
            active.append(row)
        row.nodes.append(node)
        if node.right > row.right:
            row.right = node.right
        if is_script:
            row.top, row.bottom = min(row.top, node.top), max(row.bottom, node.bottom)
            continue
        if (not node.is_floating, node.size) > (not row.main.is_floating, row.main.size):
            row.main = node
        row.base, by_baseline[key] = node, row
        top = node.baseline - CAP_HEIGHT * row.main.size
        row.top = node.top if node.top < top else top
        row.bottom = node.bottom if node.bottom > node.baseline else node.baseline
    return [row.nodes for row in rows]


def _host(rows: list[_Row], node: Node) -> tuple[_Row | None, bool]:
    """Returns the nearest row that the node can join, and whether it does so as a script."""
    best: tuple[_Row | None, bool] = None, False
    least, top, bottom, furthest = inf, node.top, node.bottom, 2 * _SCRIPT_REACH
    for row in rows:
        if bottom < row.top - (room := furthest * row.main.size) or top > row.bottom + room:
            continue
        size = row.main.size
        reach = _SCRIPT_REACH * size
        gap = max(node.left - row.right, 0) / size
        is_near = drawn_apart(node, row.nodes[-1]) < _SCRIPT_IN_ORDER
        is_small = node.size < SCRIPT * size
        is_script = not (_is_level(row.main, node) and (node.is_floating or not is_small or gap))
        is_over = node.kind is Kind.SIGN and node.left < centre_x(row.base)  # in the next row
        is_next = is_near and gap < _PRESCRIPT_GAP and not (is_over or is_displayed(node, size))
        may_hang = is_small or (node.is_floating and is_next)
        is_in_reach = node.top < row.bottom + reach and node.bottom > row.top - reach
        is_beside = gap < _SCRIPT_GAP and node.left > row.base.right - _SCRIPT_TUCK * size
        if is_script and not (may_hang and is_in_reach and is_beside):
            continue
        off = max(row.top - node.axis, node.axis - row.bottom, 0) / size
        if (cost := off + gap + (_NEAR_SCRIPT_COST if is_near else 1) * is_script) < least:
            best, least = (row, is_script), cost
    return best


def is_displayed(node: Node, size: float) -> bool:
    """Tells whether it is a large operator in its display form, which is clear of other lines."""
    return node.kind is Kind.LARGE and height(node) > _DISPLAYED_OPERATOR * size


def _is_level(main: Node, node: Node) -> bool:
    """Tells whether a node stands on the baseline or the axis of `main`."""
    if main.baseline == node.baseline and main.size == node.size:
        return True
    size = max(main.size, node.size)
    for a, b in ((main, node), (node, main)):
        # Some programs centre a bracket on its content, and a large operator by eye.
        is_grown = (
            a.kind in _GROWING and height(a) > _LEAST_GROWN * b.size and b.size > SCRIPT * a.size
        )
        if is_grown and abs(centre_y(a) - b.axis) < _GROWN_SLACK * b.size:
            return True
    if main.is_floating or node.is_floating:
        return abs(main.axis - node.axis) < AXIS_SLACK * size
    if abs(main.baseline - node.baseline) < _BASELINE_SLACK * size + _ROUNDING:
        return True
    # A symbol that was made an operator is centred on the axis.
    is_symbol = node.holds & MATHS and node.size == main.size
    return bool(is_symbol) and abs(centre_y(node) - main.axis) < _CENTRED * size


def atoms_of(nodes: list[Node], depth: int = 0) -> list[Node]:
    """Returns the nodes on a row's baseline, from left to right, each with its scripts."""
    if len(nodes) == 1:
        return nodes
    nodes = sorted(nodes, key=_LEFT)
    main = _main(nodes)
    bases: list[tuple[Node | None, list[Node]]] = []
    for node in nodes:
        base, scripts = bases[-1] if bases else (None, [])
        is_prime = base is not None and base.sign != "′" and _is_raised_prime(node)
        takes_limits = base is not None and base.kind is Kind.LARGE
        is_small = node.size < _LARGEST_LEVEL_SCRIPT * main.size and not node.is_floating
        is_deep = (scripts or takes_limits) and is_small
        if depth > _DEEPEST_SCRIPT or (_is_level(main, node) and not is_deep and not is_prime):
            if base and not scripts and _is_piled(base, node):
                node.holds |= UNREAD
            bases.append((node, []))
        elif scripts or (base and node.left - base.right < _script_gap(base) * main.size):
            scripts.append(node)
        else:
            bases.append((None, [node]))
    return [
        _with_scripts(base, scripts, main, depth) if scripts or not base else base
        for base, scripts in bases
    ]


def _script_gap(base: Node) -> float:
    return _PRESCRIPT_GAP_OF_A_SIGN if base.kind in INFIX else _PRESCRIPT_GAP


def _is_raised_prime(node: Node) -> bool:
    """Tells whether it is a prime that is high in its own box, as outside TeX."""
    return node.sign in ("′", "″", "‴") and node.baseline - node.bottom > _LOWEST_PRIME * node.size


def row_of(nodes: list[Node], depth: int = 0) -> Node:
    """Returns one node for the nodes of a row."""
    atoms = atoms_of(nodes, depth)
    if len(atoms) == 1 and atoms[0].kind is not Kind.NAME:
        return atoms[0]
    return combined(_main(atoms), atoms, *written(atoms), Kind.SIGN)


def lines_of(nodes: list[Node], depth: int = 0) -> Node:
    """Returns one node for the lines of a limit."""
    rows = sorted((row_of(row, depth) for row in find_rows(nodes)), key=lambda row: row.baseline)
    if len(rows) == 1:
        return rows[0]
    latex = r"\substack{" + r" \\ ".join(row.latex for row in rows) + "}"
    return combined(rows[0], rows, ", ".join(row.text for row in rows), latex, Kind.SIGN)


def _main(nodes: list[Node]) -> Node:
    """Returns a node that shows where the row's baseline is."""
    size = max([node.size for node in nodes if not node.is_floating], default=0)
    first = next(node for node in nodes if node.is_floating or node.size > SCRIPT * size)
    if not first.is_floating:  # a bracket is taken to be level with more than a letter is
        setting = first.baseline, first.size
        plain = (n for n in nodes if n.kind not in DELIMITERS and (n.baseline, n.size) == setting)
        return next(plain, first)
    level = (n for n in nodes if not n.is_floating and n.size == size and _is_level(first, n))
    return next(level, first)


def _is_piled(a: Node, b: Node) -> bool:
    """Tells whether one glyph hides another. Italic letters only lean over theirs."""
    return overlap_across(a, b) > max(_HIDDEN * min(width(a), width(b)), _PILED * a.size)


def _with_scripts(base: Node | None, scripts: list[Node], main: Node, depth: int) -> Node:
    above, below = _sides(scripts, main)
    text, latex = (base.text, base.latex) if base else ("", "{}")
    if base and base.has_scripts:
        latex = f"{{{latex}}}"
    parts = [base] if base else []
    for side, mark, sign in ((below, LOWERED, "_"), (above, RAISED, "^")):
        if side:
            read = lines_of if base and base.kind is Kind.LARGE else row_of
            parts.append(script := read(side, depth + 1))
            text += script_text(script, mark)
            latex += script_latex(script, sign)
    node = combined(base or main, parts, text, latex, None if base else Kind.SIGN)
    node.has_scripts = True
    return node


def script_text(script: Node, mark: str) -> str:
    """Returns a script's plain text, between the marks that become a span."""
    if not script.text.strip("′″‴"):
        return script.text
    return mark + plain_scripts(script.text) + LEVEL


def script_latex(script: Node, sign: str) -> str:
    """Returns a script's LaTeX, with `sign` before it and primes as apostrophes."""
    latex, primes = script.latex, ""
    while sign == "^" and latex.startswith(r"\prime") and latex[6:7] not in ("^", "_"):
        latex, primes = latex.removeprefix(r"\prime").lstrip(), primes + "'"
    if len(latex) == 1 and latex != "'":
        return primes + sign + latex
    return primes + (f"{sign}{{{latex}}}" if latex else "")


def _sides(scripts: list[Node], main: Node) -> tuple[list[Node], list[Node]]:
    """Parts superscripts from subscripts. A script's own script goes with it."""
    above: list[Node] = []
    below: list[Node] = []
    size = max(node.size for node in scripts if not node.is_floating or node is scripts[0])
    start = scripts[0].left
    for node in scripts:
        side = above if node.axis < main.axis or node.sign == "′" else below
        is_deeper = node.size < SCRIPT * size or (
            _is_raised_prime(node) and node.left > start + _LATE_PRIME * size
        )
        if is_deeper and not node.is_floating and (above or below):
            side = min(filter(None, (above, below)), key=lambda s: _distance(s, node))
            if _distance(side, node) > size + node.size / 2:
                side = above if node.axis < main.axis else below
        side.append(node)
    return above, below


def _distance(side: list[Node], node: Node) -> float:
    gap = node.left - max(other.right for other in side)
    is_drawn_next = any(0 <= node.first - other.last <= 1 for other in side)
    return abs(side[0].axis - node.axis) + max(gap, 0) + node.size * (not is_drawn_next) / 2
