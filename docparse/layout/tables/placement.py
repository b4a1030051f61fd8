"""Checks that compare a table with the page: where its values lie, and what lies beside it."""

from collections.abc import Iterator, Sequence

from docparse.language.amounts import is_nil
from docparse.layout.draft import Draft
from docparse.layout.geometry import BoxIndex, centre_y, grown, overlap_across
from docparse.layout.grid import Grid
from docparse.layout.survey.rows import text_rows
from docparse.layout.survey.segments import Segment
from docparse.layout.tables.amounts import is_amount
from docparse.layout.tables.checks import amount_columns, column_name, row_name, some
from docparse.page import Box

Places = dict[tuple[int, int], Box]  # of the text in each cell, by row and column

_BESIDE = 14  # in font sizes: how far from a table an amount can still be one of its own
_LEVEL = 0.3
_FEWEST_LOOSE_ROWS, _FEWEST_LOOSE_AMOUNTS = 3, 2
_ALIGNED = 0.6


def misplaced_values(grid: Grid, places: Places) -> list[str]:
    return some(_spanning_values(grid)) + some(_values_under_other_headers(grid, places))


def _spanning_values(grid: Grid) -> Iterator[str]:
    columns = set(amount_columns(grid))
    for row, column, _, across in grid.merges:
        covered = columns.intersection(range(column, column + across))
        is_value = row >= grid.header_rows and is_amount(grid.rows[row][column])
        if is_value and len(covered) > 1 and not grid.is_drawn:
            yield f"An amount spans two columns in {row_name(grid, row)}."


def _values_under_other_headers(grid: Grid, places: Places) -> Iterator[str]:
    spanning = {(row, column) for row, column, _, across in grid.merges if across > 1}
    heads = {
        column: box
        for (row, column), box in places.items()
        if row < grid.header_rows and column and (row, column) not in spanning
    }
    for (row, column), box in places.items():
        if row < grid.header_rows or column not in heads or overlap_across(box, heads[column]) > 0:
            continue
        others = [heads[c] for c in (column - 1, column + 1) if c in heads]
        if is_amount(grid.rows[row][column]) and any(
            head.left < box.left and box.right < head.right + 1 for head in others
        ):
            where = f"{row_name(grid, row)} does not lie under {column_name(grid, column)}"
            yield f"The value in {where}."


def amounts_left_outside(table: Draft, loose: BoxIndex[Segment]) -> list[str]:
    """`loose` are the segments that went to no table or chart."""
    grid, size = table.grid, table.look.size
    if not grid or not amount_columns(grid):
        return []
    rows = BoxIndex(boxes := {box: index for index, box in enumerate(grid.row_boxes)})
    found: dict[int, str] = {}
    for stray in loose.touching(*grown(table, _BESIDE * size, 0)):
        if _is_figure(stray) and abs(stray.size - size) < _LEVEL * size:
            for box in rows.touching(table.left, centre_y(stray), table.right, centre_y(stray)):
                if min(abs(stray.top - box.top), abs(stray.bottom - box.bottom)) < _LEVEL * size:
                    found[boxes[box]] = stray.text
    return some(
        f"The amount {text} stands level with {row_name(grid, row)}, outside the table."
        for row, text in sorted(found.items())
    )


def rows_of_amounts(loose: Sequence[Segment]) -> list[Segment]:
    """Returns the first rows of labelled amounts in columns that no table took, if any."""
    if sum(map(_is_figure, loose)) < _FEWEST_LOOSE_ROWS * _FEWEST_LOOSE_AMOUNTS:
        return []
    run, above = list[Sequence[Segment]](), list[Segment]()
    for row in text_rows(loose):
        amounts = [segment for segment in row[1:] if _is_figure(segment)]
        if len(amounts) >= _FEWEST_LOOSE_AMOUNTS and not _is_figure(row[0]):
            slack = _ALIGNED * row[0].size
            aligned = sum(any(abs(a.right - b.right) < slack for b in above) for a in amounts)
            run, above = [*run, row] if aligned >= _FEWEST_LOOSE_AMOUNTS else [row], amounts
            if len(run) >= _FEWEST_LOOSE_ROWS:
                return [segment for found in run for segment in found]
    return []


def _is_figure(segment: Segment) -> bool:
    return is_amount(segment.text) and not is_nil(segment.text)
