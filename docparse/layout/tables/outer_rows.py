"""Lines just outside a table's rules that are rows of it: headings above, a total below."""

from bisect import bisect

from docparse.layout import patterns
from docparse.layout.draft import Grid
from docparse.layout.geometry import centre
from docparse.layout.survey.segments import Segment
from docparse.page import Box

Row = list[Segment]


def rows_above(rows: list[Row], table: Box, grid: Grid) -> list[Segment]:
    """`rows` go upwards. Headings wrap unevenly, so only together do they fill the columns."""
    kept: list[Segment] = []
    seen: list[Segment] = []
    top = table.top
    for row in rows:
        first, gap = row[0], (top - row[0].bottom) / row[0].size
        is_label = len(row) == 1 and _column(first, grid) == 0
        is_full = len(row) > 2 and [_column(s, grid) for s in row] == [*range(len(grid.rows[0]))]
        is_spanning = _crosses(row, grid) and not is_full
        if (
            gap > (0.9 if seen else 2.2 if is_full else 1.6)
            or patterns.CAPTION.match(first.text)
            or (is_label and kept and gap > 0)
        ):
            break
        if is_spanning and not is_label and not (gap < 0.8 and _spans_values(row, table, grid)):
            break
        seen += row
        top = min(top, first.top)
        columns = {_column(segment, grid) for segment in seen}
        fills = len(columns) >= max(2, 0.7 * len(grid.boundaries))
        if not is_label and (fills or (is_spanning and len(seen) == len(row))):
            kept = list(seen)
    return kept


def _spans_values(row: Row, table: Box, grid: Grid) -> bool:
    """A heading over the columns of figures; a title would be centred on the whole table."""
    first, values_centre = row[0], (grid.boundaries[0] + table.right) / 2
    return (
        first.left > grid.boundaries[0]
        and first.text[0].isalnum()
        and not first.text[0].islower()
        and (
            len(row) > 1
            or abs(centre(first) - values_centre) < 0.4 * abs(centre(first) - centre(table))
        )
        and any(map(patterns.is_number, grid.rows[-1]))
    )


def rows_below(rows: list[Row], table: Box, grid: Grid) -> list[Segment]:
    kept: list[Segment] = []
    bottom = table.bottom
    for row in rows:
        cells = [segment for segment in row if segment.text not in "$€£%)"]
        columns = {_column(cell, grid) for cell in cells}
        fills = len(cells) == len(columns) >= max(2, 0.7 * len(grid.boundaries))
        has_figure = any(patterns.is_number(cell.text) for cell in cells[1:])
        if (
            row[0].top - bottom > 1.2 * row[0].size
            or _crosses(cells, grid)
            or not (fills and has_figure)
        ):
            break
        kept += row
        bottom = row[0].bottom
    return kept


def _column(segment: Segment, grid: Grid) -> int:
    return bisect(grid.boundaries, centre(segment))


def _crosses(row: Row, grid: Grid) -> bool:
    return any(s.left + s.size < x < s.right - s.size for s in row for x in grid.boundaries)
