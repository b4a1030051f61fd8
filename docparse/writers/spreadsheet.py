"""A document's tables, and its charts' data, as CSV or as a workbook."""

import csv
import io
import re
from collections.abc import Iterator
from decimal import Decimal

from docparse.document import Block, Document, Value
from docparse.values import values_of
from docparse.writers.content import filled_rows, with_marks_apart

# A sign before nothing but a figure, such as -1,234.50, -$5 or +3 %, cannot call anything.
_SIGNED_FIGURE = re.compile(r"[-+][-\d\s.,'’%‰$€£¥₹]*(?:(?<=\d)[eE][-+]?\d+)?")
_FORMULA_START = re.compile(r"\0\s*+[-=+@]")  # of a cell, in cells that each follow a \0


def tables_of(document: Document) -> list[Block]:
    """Returns the document's tables, and its charts that have data."""
    return [block for block in document["blocks"] if block.get("rows")]


def inert(text: str) -> str:
    """The text, behind an apostrophe if a spreadsheet would run it as a formula."""
    lead = text.lstrip()
    if lead.startswith(("=", "+", "-", "@")) and not _SIGNED_FIGURE.fullmatch(lead):
        return "'" + text
    return text


def to_csv(
    document: Document,
    *,
    numbers: bool = False,
    tables: list[Block] | None = None,
    delimiter: str = ",",
) -> str:
    """Every table, or just these, with an empty line between one and the next.

    `numbers` writes values in place of what is printed: -1234.5 for (1,234.5).
    """
    output = io.StringIO()
    rows = csv_rows(document, numbers=numbers, tables=tables)
    csv.writer(output, delimiter=delimiter).writerows(rows)
    return output.getvalue()


def csv_rows(
    document: Document, *, numbers: bool = False, tables: list[Block] | None = None
) -> Iterator[list[str]]:
    """Yields the rows that `to_csv` writes; an empty one stands between two tables."""
    tables = tables_of(document) if tables is None else tables
    grids = values_of(document, tables) if numbers else None
    for number, table in enumerate(tables):
        if number:
            yield []
        if grids:
            yield from (list(map(_plain, row)) for row in filled_values(table, next(grids)))
        else:
            yield from map(_inert_row, filled_rows(with_marks_apart(table)))


def to_xlsx(document: Document, *, tables: list[Block] | None = None) -> bytes:
    """A sheet for every table, or for just these."""
    from docparse.writers.workbook import write_workbook

    return write_workbook(document, tables_of(document) if tables is None else tables)


def filled_values(table: Block, values: list[list[Value]]) -> list[list[Value]]:
    """Returns the values with merged text repeated, but no merged number: it would count twice."""
    if (plain := with_marks_apart(table)) is not table:
        table, values = (
            plain,
            [
                [
                    text if isinstance(value, str) else value
                    for text, value in zip(*row, strict=True)
                ]
                for row in zip(plain["rows"], values, strict=True)
            ],
        )
    if not table.get("merges"):
        return values
    filled, rows = filled_rows(table), [list(row) for row in values]
    for top, left, height, width in table["merges"]:
        if isinstance(values[top][left], str):
            for y in range(top, top + height):
                for x in range(left, left + width):
                    if rows[y][x] is None and filled[y][x]:
                        rows[y][x] = values[top][left]
    return rows


def _inert_row(row: list[str]) -> list[str]:
    may_run = _FORMULA_START.search("\0" + "\0".join(row))
    return list(map(inert, row)) if may_run else row


def _plain(value: Value) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{Decimal(repr(value)):f}"
    return "" if value is None else inert(str(value))
