"""Checks that compare a table's words with their places: each cell must read as one text."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from docparse.language.amounts import is_numeric
from docparse.layout import patterns
from docparse.layout.geometry import runs_of
from docparse.layout.grid import Grid
from docparse.layout.survey.segments import Segment
from docparse.layout.tables.checks import column_name, row_name, some
from docparse.layout.tables.fit import ALIGNED, Contents, after_wide_gaps
from docparse.layout.tables.measures import HEADING

_FEWEST_GAPS = 3  # one under the other, that make a column
_GAPPED = 0.4  # of a column's cells
_CAPITALS = 0.6  # of a column's cells, for a small letter to show that a text runs on
_SHORTEST_RUN = 3  # words, before a break within a sentence
_PARAGRAPH = 25  # words
_EMPTY = 0.65  # of the cells
_SMALL_TABLE = 12  # cells


def misplaced_words(grid: Grid, contents: Contents) -> list[str]:
    """Returns doubts about fused columns, broken cells and text that is foreign to the table."""
    checks = _two_columns_in_one(grid, contents), _broken_cells(grid), _foreign_text(grid)
    return [doubt for check in checks for doubt in some(check)]


def count_misfits(grid: Grid, contents: Contents) -> int:
    """Counts the signs that it took in more than one table: a heading, a title, a second header."""
    if grid.is_drawn:
        return 0
    size = median(segments[0].size for segments in contents.values())
    header, body = grid.rows[: grid.header_rows], grid.rows[grid.header_rows :]
    filled = Counter(row for row, _ in contents)
    return (
        any(filled[row] == 1 and s[0].size > HEADING * size for (row, _), s in contents.items())
        + any(row in header for row in body if any(row[2:]))
        + any(
            row < len(header) - 1 and column == 0 and across > 1 and filled[row] > 1
            for row, column, _, across in grid.merges
        )
    )


def _two_columns_in_one(grid: Grid, contents: Contents) -> Iterator[str]:
    """Finds columns whose cells have a wide gap at one place."""
    gaps: dict[int, list[tuple[Segment, int]]] = {}
    spanning = {(row, column) for row, column, _, across in grid.merges if across > 1}
    for (row, column), segments in contents.items():
        for text in after_wide_gaps(segments) if (row, column) not in spanning else ():
            gaps.setdefault(column, []).append((text, row))
    filled = Counter(column for _, column in contents)
    for column, found in gaps.items():
        step = ALIGNED * found[0][0].size
        runs = runs_of(found, lambda g: g[0].left, step) + runs_of(
            found, lambda g: g[0].right, step
        )
        rows = max(len({row for _, row in run}) for run in runs)
        if rows >= max(_FEWEST_GAPS, _GAPPED * filled[column]):
            yield f"Two columns seem to share {column_name(grid, column)}."


def _broken_cells(grid: Grid) -> Iterator[str]:
    """Finds rows that only go on with a sentence of the row above."""
    body = grid.rows[grid.header_rows :]
    is_capitalised = [
        sum(not cell[0].islower() for cell in column if cell) > _CAPITALS * sum(map(bool, column))
        for column in zip(*body, strict=True)
    ]
    for index, (above, row) in enumerate(pairwise(body), grid.header_rows):
        if any(map(is_numeric, row)):
            continue  # it has a value of its own
        runs_on = [
            is_capitalised[column]
            and cell.split()[0].isalpha()
            and cell.split()[0].islower()
            and len(above[column].split()) >= _SHORTEST_RUN
            and not patterns.ends_sentence(above[column])
            for column, cell in enumerate(row)
            if cell.strip()
        ]
        if 2 * sum(runs_on) >= len(runs_on) > 0 and index + 1 not in grid.ruled_rows:
            yield f"The text of {row_name(grid, index)} seems to run on in the next row."


def _foreign_text(grid: Grid) -> Iterator[str]:
    """Without a grid, a paragraph across the columns or scattered words are not a table's own."""
    if grid.is_drawn:
        return
    for row, column, _, across in grid.merges:
        if across > 1 and len(grid.rows[row][column].split()) > _PARAGRAPH:
            yield f"A paragraph runs across the columns in {row_name(grid, row)}."
    rows = [row for row in grid.rows if any(row[1:])]
    count = sum(map(len, rows))
    if (
        not grid.header_rows
        and count > _SMALL_TABLE
        and sum(row.count("") for row in rows) > _EMPTY * count
    ):
        yield "Most of its cells are empty."
