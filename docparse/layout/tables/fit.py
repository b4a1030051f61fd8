"""Measures how well a grid fits its text, so that the judge can compare readings."""

from collections import Counter, defaultdict
from itertools import pairwise

from docparse.language.amounts import is_numeric
from docparse.layout import markers
from docparse.layout.geometry import around, centre_x, overlap_across
from docparse.layout.grid import Grid
from docparse.layout.survey.rows import text_rows
from docparse.layout.survey.segments import Segment
from docparse.page import Box

Contents = dict[tuple[int, int], list[Segment]]  # of each cell, by row and column

ALIGNED = 0.3  # font sizes between the sides or centres of two cells of one column
_WIDE_GAP = 1.2  # font sizes, within one line of a cell
_SELDOM = 0.35  # of the times that drawing row by row would pass from column to column


def after_wide_gaps(cell: list[Segment]) -> list[Segment]:
    """Returns the texts that follow a gap, within one line of the cell, as wide as a gutter."""
    return [
        b
        for line in (text_rows(cell) if cell[1:] else ())
        for a, b in pairwise(line)
        if b.left - a.right > _WIDE_GAP * b.size and not markers.MARKER.fullmatch(a.text)
    ]


def share_of_strays(grid: Grid, contents: Contents) -> float:
    """Returns the share of the body's cells that do not keep to a column.

    Such a cell holds two texts, spans more columns than is usual in its own, or lines up with
    no other cell there. Section labels, which have a row to themselves, are not counted.
    """
    filled = Counter(row for row, _ in contents)
    spans = {(row, column): across for row, column, _, across in grid.merges}
    columns: dict[int, dict[int, Box]] = defaultdict(dict)
    for (row, column), cell in contents.items():
        if filled[row] > 1:
            columns[column][row] = around(cell)
    strays = []
    has_one_row = sum(row >= grid.header_rows and count > 1 for row, count in filled.items()) == 1
    for column, boxes in columns.items():
        body = [row for row in boxes if row >= grid.header_rows]
        widths = Counter(spans.get((row, column), 1) for row in body)
        for row in body:
            cell = contents[row, column]
            is_in_line = (len(body) == 1 and (has_one_row or len(boxes) == 2)) or any(
                _line_up(boxes[row], box, cell[0]) for other, box in boxes.items() if other != row
            )
            is_usual = 2 * widths[spans.get((row, column), 1)] >= len(body)
            strays.append(not (is_in_line and is_usual) or bool(after_wide_gaps(cell)))
    return sum(strays) / max(len(strays), 1)


def _line_up(own: Box, other: Box, text: Segment) -> bool:
    """Tells whether they share a side or their centre. Numbers may align at their points."""
    offsets = own.left - other.left, own.right - other.right, centre_x(own) - centre_x(other)
    return min(map(abs, offsets)) < ALIGNED * text.size or (
        overlap_across(own, other) > 0 and is_numeric(text.text)
    )


def is_drawn_by_column(contents: Contents) -> bool:
    """Tells whether drawing seldom crosses some edge between columns, as it would in each row."""
    drawn = sorted((text.order, column) for (_, column), cell in contents.items() for text in cell)
    crossings: Counter[int] = Counter()
    for (_, a), (_, b) in pairwise(drawn):
        crossings.update(range(min(a, b), max(a, b)))
    rows: dict[int, list[int]] = defaultdict(list)
    for row, column in contents:
        rows[row].append(column)
    across = Counter(edge for row in rows.values() for edge in range(min(row), max(row)))
    return any(crossings[edge] < _SELDOM * (2 * count - 1) for edge, count in across.items())
