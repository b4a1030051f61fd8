"""Where one table of a CSV file ends and the next begins."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from docparse.language.amounts import amount_of

Row = list[str]

MAX_TITLE_ROWS = 10  # above a table's header
_FIGURE = re.compile(r"[-+($€£]*\d[-\d\s.,:/'%)$€£]*")
_NEIGHBOUR_ROWS = 10  # above and below a row, that tell whether it is a header
_MARKED = re.compile(r"[\d@]")  # what a value has and a column's name seldom does
_PERIOD = re.compile(r"(?i).*(?:(?:19|20)\d\d|[qh][1-4]|fy ?\d\d)")
_MISSING = {"", "-", "–", "?", "na", "n/a", "nan", "none", "null", "tbd", "tbc", "unknown"}


def is_figure(cell: str) -> bool:
    """An amount, or a date or a time in digits."""
    return bool(_FIGURE.fullmatch(cell) or amount_of(cell))


def stacked(rows: list[Row]) -> Iterator[list[Row]]:
    """The filled rows of each table with its titles, then those of any notes at the end.

    An empty row alone parts nothing: the rows below need a header of their own.
    """
    table: list[Row] = []
    lone: list[Row] = []  # rows with one cell: titles of what follows, or rows of this table
    gap: int | None = None  # how many of those stand above the first empty row
    for index, row in enumerate(rows):
        if not row:
            gap = len(lone) if gap is None else gap
        elif len(row) - row.count("") == 1:
            lone.append(row)
        else:
            is_apart = gap is not None
            if table[1:2] and (is_apart or lone or len(row) != len(table[-1])):
                below = list(islice(filter(None, rows[index + 1 : index + 1 + _NEIGHBOUR_ROWS]), 3))
                if len(lone) <= MAX_TITLE_ROWS and _starts_table(row, below, table, is_apart):
                    yield table + lone[: gap or 0]
                    table, lone = [], lone[gap or 0 :]
            table += (*lone, row)
            lone, gap = [], None
    notes = lone[gap:] if table[1:] and gap is not None else []
    if len(notes) > MAX_TITLE_ROWS or any(is_figure("".join(row)) for row in notes):
        notes = []
    yield table + lone[: len(lone) - len(notes)]
    yield from ([note] for note in notes)


def side_by_side(rows: list[Row]) -> list[list[Row]]:
    """Cuts rows of equal length at empty columns, if that gives tables which differ."""
    empty = [index for index in range(len(rows[0])) if not any(row[index] for row in rows)]
    spans = [(a + 1, b) for a, b in pairwise([-1, *empty, len(rows[0])]) if b > a + 1]
    if len(spans) < 2 or any(end - start < 2 for start, end in spans):
        return [rows]
    parts = [[row[start:end] for row in rows] for start, end in spans]
    tables = [list(filter(any, part)) for part in parts]
    are_solid = all(
        t[1:] and all(t[0]) and p[: len(t)] == t for p, t in zip(parts, tables, strict=True)
    )
    differ = len(set(map(len, tables))) > 1 or tables[0][0] == tables[1][0]
    return tables if are_solid and differ else [rows]


def has_figures(row: Row) -> bool:
    """Whether the row has figures other than years, which often head columns."""
    return any(is_figure(cell) and not re.fullmatch(r"(19|20)\d\d", cell) for cell in row)


def is_preamble(rows: list[Row]) -> bool:
    """Lines such as `Account,1234`, which are no table of their own."""
    pairs = [row for row in rows if _extent(row) > 1]
    if len(rows) > MAX_TITLE_ROWS or any(_extent(row) > 2 for row in pairs):
        return False
    kinds = {bool(_MARKED.search(row[1])) for row in pairs[1:]}
    return len(pairs) < 3 or len(kinds) > 1 or has_figures(pairs[0]) or pairs[0][0].endswith(":")


def _starts_table(row: Row, below: list[Row], table: list[Row], is_apart: bool) -> bool:
    width = _extent(row)
    if not below or has_figures(row) or not all(row[1:width]) or _extent(below[0]) < 2:
        return False
    header = next((one for one in table[:MAX_TITLE_ROWS] if _extent(one) > 1), table[0])
    if row == header:
        return is_apart
    above = table[max(len(table) - _NEIGHBOUR_ROWS, 1) :]
    usual = max(map(_extent, [header, *above]))
    heads_values, ends_values = _names_columns(row, below[:1]), _names_columns(row, above)
    if width == usual or _extent(below[0]) != width:
        if not is_apart:
            return width == usual and heads_values and ends_values
        return width >= usual and (ends_values or (heads_values and _names_columns(row, below)))
    if is_apart:  # a padded row of words may only lack its last values
        return heads_values or ends_values or width > usual or len(row) != len(header)
    return heads_values and len(row) != len(header) and bool(below[1:])


def _names_columns(row: Row, values: list[Row]) -> bool:
    """Whether it has names wherever the others all have numbers, dates or addresses."""
    pairs = [
        (cell, values[0][index])
        for index, cell in enumerate(row)
        if all(index < len(other) and _MARKED.search(other[index]) for other in values)
    ]
    return bool(pairs) and all(
        cell.lower() not in _MISSING
        and (not _MARKED.search(cell) or (_PERIOD.fullmatch(cell) and not _PERIOD.fullmatch(value)))
        for cell, value in pairs
    )


def _extent(row: Row) -> int:
    return next((index for index in range(len(row), 0, -1) if row[index - 1]), 0)
