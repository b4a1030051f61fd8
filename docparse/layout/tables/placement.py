"""Checks that compare a table with the page: where its values lie, and what lies beside it."""

from collections.abc import Iterator, Sequence

from docparse.language.amounts import is_nil
from docparse.layout import patterns
from docparse.layout.draft import Draft
from docparse.layout.geometry import BoxIndex, centre_y, grown, holds_centre, overlap_across
from docparse.layout.grid import Grid
from docparse.layout.measures import FLUSH, NEXT_LINE
from docparse.layout.survey.rows import text_rows
from docparse.layout.survey.segments import Segment
from docparse.layout.tables.amounts import is_amount
from docparse.layout.tables.checks import amount_columns, column_name, row_name, some
from docparse.layout.tables.measures import FEWEST_ROWS
from docparse.page import Box

Places = dict[tuple[int, int], Box]  # of the text in each cell, by row and column

_BESIDE = 14  # font sizes: how far from a table an amount can still be one of its own
_SLACK = 0.3  # font sizes by which it may differ from its row in size and height
_FEWEST_AMOUNTS = 2  # in each row of a table that was missed
_ALIGNED = 0.6  # font sizes between the ends of amounts in one column


def misplaced_values(grid: Grid, places: Places) -> list[str]:
    """Returns doubts about amounts that span columns or lie under another header."""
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


def severed_text(grid: Grid, segments: list[Segment], text: BoxIndex[Segment]) -> list[str]:
    """Returns a doubt for each end of the table that cuts a sentence of one of its cells."""
    own, doubts = set(segments), []
    for row, side in (0, "above"), (len(grid.rows) - 1, "below"):
        box = grid.row_boxes[row]
        near = text.touching(*grown(box, 0, segments[0].size / 2))
        inside = [s for s in near if s in own and holds_centre(box, s)]
        pairs = ((a, b) if row else (b, a) for a in inside for b in near if b not in own)
        if any(_runs_on(*pair) for pair in pairs) and not grid.is_drawn:
            doubts.append(f"The text of {row_name(grid, row)} seems to run on {side} the table.")
    return doubts


def _runs_on(upper: Segment, lower: Segment) -> bool:
    return (
        lower.baseline > upper.baseline + NEXT_LINE * upper.size
        and abs(lower.left - upper.left) < FLUSH * upper.size
        and (lower.size, lower.words[0].font) == (upper.size, upper.words[-1].font)
        and lower.text[:2].isalpha()
        and lower.words[0].text.islower()
        and not patterns.ends_sentence(upper.text)
    )


def amounts_left_outside(table: Draft, loose: BoxIndex[Segment]) -> list[str]:
    """Returns doubts about `loose` amounts, which no block took, level with its rows."""
    grid, size = table.grid, table.look.size
    if not grid or not amount_columns(grid):
        return []
    rows = BoxIndex(boxes := {box: index for index, box in enumerate(grid.row_boxes)})
    found: dict[int, str] = {}
    near = loose.touching(*grown(table, _BESIDE * size, 0))
    for stray in near:
        is_alike = _is_figure(stray) and abs(stray.size - size) < _SLACK * size
        if is_alike and not any(
            label.following is stray and label.text[0].isalpha() for label in near
        ):
            for box in rows.touching(table.left, centre_y(stray), table.right, centre_y(stray)):
                if min(abs(stray.top - box.top), abs(stray.bottom - box.bottom)) < _SLACK * size:
                    found[boxes[box]] = stray.text
    return some(
        f"The amount {text} stands level with {row_name(grid, row)}, outside the table."
        for row, text in sorted(found.items())
    )


def rows_of_amounts(loose: Sequence[Segment]) -> list[Segment]:
    """Returns the first rows of labelled amounts in columns that no table took, if any."""
    if sum(map(_is_figure, loose)) < FEWEST_ROWS * _FEWEST_AMOUNTS:
        return []
    run, above = list[Sequence[Segment]](), list[Segment]()
    for row in text_rows(loose):
        amounts = [segment for segment in row[1:] if _is_figure(segment)]
        if len(amounts) >= _FEWEST_AMOUNTS and not _is_figure(row[0]):
            slack = _ALIGNED * row[0].size
            aligned = sum(any(abs(a.right - b.right) < slack for b in above) for a in amounts)
            run, above = [*run, row] if aligned >= _FEWEST_AMOUNTS else [row], amounts
            if len(run) >= FEWEST_ROWS:
                return [segment for found in run for segment in found]
    return []


def _is_figure(segment: Segment) -> bool:
    return is_amount(segment.text) and not is_nil(segment.text)
