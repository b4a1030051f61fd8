"""What may be wrong with a table, in sentences that name the row or the column."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from docparse.language.amounts import is_nil
from docparse.layout.grid import Grid
from docparse.layout.tables.amounts import is_amount, is_grouped, is_measured
from docparse.layout.tables.arithmetic import mismatches
from docparse.layout.tables.balances import balance_breaks
from docparse.layout.tables.measures import FEWEST_ROWS

_MOST_OF_A_KIND = 3  # doubts that one check reports
_LONGEST_NAME = 40  # characters of a row's or column's name in a doubt
_FEWEST_AMOUNTS = 2  # in a column of amounts
_SHARE_OF_AMOUNTS = 0.6  # of such a column's cells
_LONGEST_NUMBER = 6  # digits of an amount without thousands marks
_MOST_IN_A_CELL = 6  # words, of several amounts
_TWO_SUMS = re.compile(r"[\d,]+\.\d\d [\d,]+\.\d\d")  # wrong in any column
_WITH_BRACKETED = re.compile(r"[^()]+\s\([^()]+\)\**")  # such as a mean and its deviation


def doubts_of(grid: Grid) -> list[str]:
    """Returns the grid's flaws, and what the checks of its amounts find."""
    columns = amount_columns(grid)
    if not columns:
        return list(grid.flaws)
    checks = (
        _two_in_a_cell,
        _amount_in_label,
        _header_of_amounts,
        _missing_header,
        _wrong_totals,
        _wrong_balances,
    )
    return grid.flaws + [doubt for check in checks for doubt in some(check(grid, columns))]


def some(doubts: Iterable[str]) -> list[str]:
    """Returns the first few doubts of one check."""
    return list(islice(doubts, _MOST_OF_A_KIND))


def amount_columns(grid: Grid) -> list[int]:
    """Returns the columns, after the stub, that hold mostly amounts."""
    columns = []
    for index, column in enumerate(zip(*grid.rows[grid.header_rows :], strict=True)):
        cells = [cell for cell in column if cell and not is_nil(cell)]
        amounts = sum(is_amount(cell) or _are_amounts(cell) for cell in cells)
        if index and amounts >= max(
            min(_FEWEST_AMOUNTS, len(column)), _SHARE_OF_AMOUNTS * len(cells)
        ):
            columns.append(index)
    return columns


def _are_amounts(text: str) -> bool:
    """Whether it is two amounts or more, with spaces between."""
    if not any(map(str.isdigit, text)) or not 1 < len(words := text.split()) <= _MOST_IN_A_CELL:
        return False
    if any(word in ("×", "x", "+", "±", "-", "–") for word in words):
        return False  # a product, a sum or a range
    if any(word.isdigit() and len(word) > _LONGEST_NUMBER for word in words):
        return False  # the parts of a code
    cuts = ((" ".join(words[:index]), " ".join(words[index:])) for index in range(1, len(words)))
    return any(is_amount(a) and (is_amount(b) or _are_amounts(b)) for a, b in cuts)


def row_name(grid: Grid, row: int) -> str:
    """Names a row by its label, or else by its number."""
    return _named("row", grid.rows[row][0], row)


def column_name(grid: Grid, column: int) -> str:
    """Names a column by its headings, or else by its number."""
    return _named("column", _heading(grid, column), column)


def _named(kind: str, text: str, index: int) -> str:
    text = " ".join(text.split())
    if len(text) > _LONGEST_NAME:
        text = text[: _LONGEST_NAME - 1] + "…"
    return f'{kind} "{text}"' if text else f"{kind} {index + 1}"


def _heading(grid: Grid, column: int) -> str:
    texts = {row: grid.rows[row][column] for row in range(grid.header_rows)}
    for row, first, _, across in grid.merges:
        if row < grid.header_rows and first <= column < first + across:
            texts[row] = grid.rows[row][first]
    return " ".join(filter(None, texts.values()))


def _two_in_a_cell(grid: Grid, columns: list[int]) -> Iterator[str]:
    for index, row in enumerate(grid.rows[grid.header_rows :], grid.header_rows):
        for column, cell in enumerate(row):
            if column not in columns and not _TWO_SUMS.fullmatch(cell):
                continue
            if is_amount(cell) or not _are_amounts(cell):
                continue
            if not _WITH_BRACKETED.fullmatch(cell):
                yield f"Two amounts share a cell in {row_name(grid, index)}: {cell}."
                break


def _amount_in_label(grid: Grid, columns: list[int]) -> Iterator[str]:
    """Finds a table most of whose labels end with a sum."""
    rows = [i for i, row in enumerate(grid.rows) if i >= grid.header_rows and row[columns[0]]]
    ends = {i: words[-1] for i in rows if len(words := grid.rows[i][0].split()) > 1}
    fused = [index for index, end in ends.items() if is_amount(end)]
    if (
        not grid.is_drawn
        and 2 * len(fused) > len(rows)
        and any(is_grouped(ends[index]) for index in fused)
    ):
        yield f"An amount has run into the label of {row_name(grid, fused[0])}."


def _header_of_amounts(grid: Grid, columns: list[int]) -> Iterator[str]:
    """Finds a header row that has a label and sums, as a row of the body does."""
    for index, row in enumerate(grid.rows[: grid.header_rows]):
        measured = sum(is_measured(row[c]) for c in columns)
        if 2 * measured > len(columns) and row[0]:
            yield f"The header is made of amounts in {row_name(grid, index)}."


def _missing_header(grid: Grid, columns: list[int]) -> Iterator[str]:
    if len(columns) < 2 or len(grid.rows) < FEWEST_ROWS:
        return
    bare = [column for column in columns if not _heading(grid, column)]
    if len(bare) == len(columns):
        if grid.is_overhung or grid.header_rows:
            yield "No header stands over the columns of amounts."
    elif bare:
        yield f"No header stands over the amounts of {column_name(grid, bare[0])}."


def _wrong_totals(grid: Grid, columns: list[int]) -> Iterator[str]:
    header = {column: _heading(grid, column) for column in columns}
    body = grid.rows[grid.header_rows :]
    ruled = {row - grid.header_rows for row in grid.ruled_rows if row > grid.header_rows}
    for label, column in mismatches(header, body, ruled if 2 * len(ruled) < len(body) else ()):
        where = "any column" if column is None else column_name(grid, column)
        yield f"The amounts above {_named('row', label, 0)} do not add up to it in {where}."


def _wrong_balances(grid: Grid, columns: list[int]) -> Iterator[str]:
    body = grid.rows[grid.header_rows :]
    for row, column, is_unsigned in balance_breaks(body, columns):
        name = row_name(grid, grid.header_rows + row)
        if is_unsigned:
            yield f"The amount in {name} moves the balance the other way than its column does."
        else:
            yield f"The balance in {name} does not follow in {column_name(grid, column)}."
