"""Several rows between tall brackets: matrices, binomials and cases."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from docparse.layout.geometry import around, centre_x, centre_y, height, holds_centre, width
from docparse.layout.maths import symbols
from docparse.layout.maths.forest import Forest
from docparse.layout.maths.measures import AXIS_SLACK, WIDEST_SPACE
from docparse.layout.maths.nodes import DELIMITERS, INFIX, STRUCTURE, Kind, Node, combined
from docparse.layout.maths.rows import find_rows, row_of
from docparse.layout.maths.strays import is_equation_number
from docparse.layout.typography import SCRIPT
from docparse.page import Box

_MATRICES = {"()": "pmatrix", "[]": "bmatrix", "{}": "Bmatrix", "||": "vmatrix", "‖‖": "Vmatrix"}
_COLUMN_GAP = 0.62  # font sizes between the columns of a matrix, at least
_SMALL_COLUMN_GAP = 0.3  # and of one within a line
_LEAST_PITCH = 0.7  # font sizes from the first row of a matrix to its last
_BINOMIAL_PITCH = 1.36  # font sizes from the top of a binomial to its bottom
_PITCH_SLACK = 0.06  # font sizes by which that varies
_OVERSHOOT = 0.15  # font sizes by which a row's middle may lie beyond its bracket
_LONGEST_CASE = 60  # font sizes of the width of a row beside a lone brace
_WIDEST_GAP = 12.0  # font sizes between the parts of such a row
_WIDEST_CASE_GAP = 2.5  # the same, where the drawing order does not tell what belongs to it
_ARRAY_GAP = 1.5  # font sizes from a sign to the first cell of an array without brackets
_LOPSIDED = 0.3  # font sizes by which such an array may miss the axis


class Fence(NamedTuple):
    """Tall brackets around rows. One side may be missing, as it is beside cases."""

    opening: Node | None
    closing: Node | None


def find_fences(nodes: list[Node]) -> list[Fence]:
    """Pairs up the tall brackets, and returns the lone braces too."""
    levels: dict[tuple[int, int], list[Node]] = {}
    for node in nodes:
        if node.is_floating and node.kind in DELIMITERS:
            key = round(centre_y(node)), round(height(node) / 2)
            near = [(key[0] + down, key[1] + up) for down in (0, -1, 1) for up in (0, -1, 1)]
            levels.setdefault(next((k for k in near if k in levels), key), []).append(node)
    fences = []
    for level in levels.values():
        waiting: list[Node] = []
        for node in sorted(level, key=lambda node: node.left):
            while node.kind is Kind.CLOSING and waiting and waiting[-1].kind is Kind.BAR:
                waiting.pop()
            if waiting and (
                node.kind is Kind.CLOSING or node.sign == waiting[-1].sign in symbols.BARS
            ):
                fences.append(Fence(waiting.pop(), node))
            elif node.kind is not Kind.CLOSING:
                waiting.append(node)
            elif node.sign == "}":
                fences.append(Fence(None, node))
        fences += [Fence(node, None) for node in waiting if node.sign == "{"]
    return fences


def find_bare_arrays(forest: Forest) -> Iterator[Fence]:
    """Yields an unseen opening bracket for each array that follows a sign, centred on its axis."""
    for sign, cell in pairwise(sorted(forest.nodes(), key=lambda node: node.first)):
        size = sign.size
        if sign.kind not in INFIX or min(size, cell.size) < SCRIPT * forest.size:
            continue
        rise = sign.axis - cell.axis
        if rise < _LEAST_PITCH * size / 2 or not 0 < cell.left - sign.right < _ARRAY_GAP * size:
            continue
        box = sign.right, sign.axis - rise - size / 2, sign.right, sign.axis + rise + size / 2
        setting = sign.baseline, size, sign.font
        opening = Node(Kind.OPENING, "", "", *box, *setting, [], sign.last, sign.last, sign=".")
        fence = Fence(opening.float_at(sign.axis), None)
        cells = find_rows(_inside(forest, fence), WIDEST_SPACE)
        lowest = max((cell[0].axis for cell in cells), default=0)
        # Two cells are more often a fraction whose bar was not found.
        if len(cells) > 2 and abs(lowest - sign.axis - rise) < _LOPSIDED * size:
            yield fence


def fold_fence(forest: Forest, fence: Fence) -> None:
    """Folds the rows between brackets into a matrix, a binomial or cases.

    One row needs no folding: its brackets are atoms of the row around them.
    """
    sides = [side for side in fence if side]
    if any(side.whole for side in sides):
        return
    inside = _inside(forest, fence)
    rows = sorted(find_rows(inside), key=lambda row: row[0].axis)
    size = max((node.size for node in inside), default=0)
    if len(rows) < 2 or rows[-1][0].axis - rows[0][0].axis < _LEAST_PITCH * size:
        return
    is_small = size < SCRIPT * forest.size and height(sides[0]) < 2 * forest.size
    for node in inside:  # in a matrix, LaTeX would make these small
        if node.latex.startswith(r"\frac") and node.size > SCRIPT * forest.size:
            node.latex = r"\dfrac" + node.latex.removeprefix(r"\frac")
    cells = _cells(rows, size * (_SMALL_COLUMN_GAP if is_small else _COLUMN_GAP))
    parts = [cell for row in cells for cell in row if cell]
    signs = "".join(side.sign if side else "." for side in fence)
    body = "; ".join(", ".join(cell.text for cell in row if cell) for row in cells)
    text = "".join([signs[0].strip("."), body, signs[1].strip(".")])
    rules = _partitions(forest, parts) if all(fence) else []
    latex = _array_latex(signs, cells, rules) if rules else _latex(signs, cells, is_small)
    node = combined(sides[0], sides + parts, text, latex, Kind.SIGN)
    node.rules += tuple(rules)
    node.holds |= STRUCTURE
    forest.replace(sides + inside, node)


def _inside(forest: Forest, fence: Fence) -> list[Node]:
    """Returns the nodes between the brackets, or beside a lone brace."""
    opening, closing = fence
    side = opening or closing
    assert side
    reach = _LONGEST_CASE * side.size
    left, right = (
        opening.right if opening else side.left - reach,
        closing.left if closing else side.right + reach,
    )
    slack = _OVERSHOOT * side.size
    near = [
        node
        for node in forest.touching(left, side.top, right, side.bottom)
        if left < centre_x(node) < right and side.top - slack < centre_y(node) < side.bottom + slack
    ]
    if opening and closing:
        return near
    if opening and any(n.last < side.first and n.left - left < side.size for n in near):
        # An equation editor's order says nothing, so the rows are those that start at the brace.
        rows = find_rows(near, _WIDEST_CASE_GAP)
        return [n for row in rows if row[0].left - left < _WIDEST_CASE_GAP * side.size for n in row]
    # Beside a lone brace, the rows are what was drawn right after it, or right before.
    inside, reached = [], side.last if opening else -side.first
    for node in sorted(near, key=lambda node: node.first if opening else -node.last):
        start, end = (node.first, node.last) if opening else (-node.last, -node.first)
        if start > reached + 2:
            break
        if end >= (side.first if opening else -side.last):
            inside.append(node)
            reached = max(reached, end)
    return _without_what_follows(inside, side) if opening else inside


def _without_what_follows(inside: list[Node], brace: Node) -> list[Node]:
    """Returns the rows beside a brace, without a number or stop after them."""
    rows = [row for row in find_rows(inside, _WIDEST_GAP) if not is_equation_number(row)]
    on_axis = [row for row in rows if abs(row[0].axis - brace.axis) < AXIS_SLACK * brace.size]
    others = [node for row in rows if row not in on_axis for node in row]
    reach = max((node.right for node in others), default=0)
    last = max((node.last for node in others), default=0)
    for row in on_axis:
        for start in (index for index, node in enumerate(row) if node.left > reach):
            if not start or row[start].first > last or is_equation_number(row[start:]):
                del row[start:]
                break
    return others + [node for row in on_axis for node in row]


def _cells(rows: list[list[Node]], least_gap: float) -> list[list[Node | None]]:
    """Cuts rows into cells, at white space that runs through all of them."""
    starts: list[float] = []
    reach = float("-inf")
    for node in sorted((node for row in rows for node in row), key=lambda node: node.left):
        if node.left - reach > least_gap:
            starts.append(node.left)
        reach = max(reach, node.right)
    spans = list(zip(starts, [*starts[1:], reach + 1], strict=True))
    groups = [[[n for n in row if start <= n.left < end] for start, end in spans] for row in rows]
    return [[row_of(group) if group else None for group in row] for row in groups]


def _latex(signs: str, cells: list[list[Node | None]], is_small: bool) -> str:
    if signs == "()" and len(cells) == 2 and len(cells[0]) == 1:
        (top,), (bottom,) = cells
        assert top and bottom
        pitch = (bottom.baseline - top.baseline) / top.size
        if is_small or abs(pitch - _BINOMIAL_PITCH) < _PITCH_SLACK:
            return rf"\binom{{{top.latex}}}{{{bottom.latex}}}"
    body = r" \\ ".join(map(_row_latex, cells))
    name = "cases" if signs == "{." else None if is_small else _MATRICES.get(signs)
    if name:
        return rf"\begin{{{name}}} {body} \end{{{name}}}"
    name = "smallmatrix" if is_small else "matrix"
    return _between(signs, rf"\begin{{{name}}} {body} \end{{{name}}}")


def _between(signs: str, latex: str) -> str:
    """Returns the LaTeX between two brackets that grow. A full stop stands for no bracket."""
    opening, closing = map(symbols.latex_of, signs)
    return latex if signs == ".." else rf"\left{opening}{latex}\right{closing}"


def _partitions(forest: Forest, cells: list[Node]) -> list[Box]:
    """Returns the rules that run between the cells of a matrix, as in an augmented one."""
    box = around(cells)
    return [
        rule
        for rule in forest.rules.within(box)
        if (height(rule) > width(rule) or width(rule) > width(box))
        and not any(rule in cell.rules or holds_centre(cell, rule) for cell in cells)
    ]


def _array_latex(signs: str, cells: list[list[Node | None]], rules: list[Box]) -> str:
    """Returns the LaTeX of a matrix with rules between its rows or its columns."""
    rows = [around(filter(None, row)) for row in cells]
    columns = [around(filter(None, column)) for column in zip(*cells, strict=True)]
    upright = [centre_x(rule) for rule in rules if height(rule) > width(rule)]
    level = [centre_y(rule) for rule in rules if height(rule) <= width(rule)]
    layout = "c" + "".join(
        "|c" if any(a.right < x < b.left for x in upright) else "c" for a, b in pairwise(columns)
    )
    body = _row_latex(cells[0])
    for (above, below), row in zip(pairwise(rows), cells[1:], strict=True):
        is_ruled = any(above.bottom < y < below.top for y in level)
        body += r" \\ " + r"\hline " * is_ruled + _row_latex(row)
    return _between(signs, rf"\begin{{array}}{{{layout}}} {body} \end{{array}}")


def _row_latex(cells: list[Node | None]) -> str:
    return " & ".join(cell.latex if cell else "" for cell in cells)
