"""A CSV file's rows as tables, with the titles above them and the notes below."""

import re
from collections import Counter
from itertools import pairwise, zip_longest

from docparse.diagnostics import Warn
from docparse.document import Block
from docparse.readers.grid import CellBudget
from docparse.readers.rich_text import plain
from docparse.readers.text.delimited.boundaries import (
    MAX_TITLE_ROWS,
    Row,
    has_figures,
    is_figure,
    is_preamble,
    side_by_side,
    stacked,
)
from docparse.readers.text.delimited.dialects import SAMPLE_ROWS


def row_blocks(rows: list[Row], warn: Warn) -> list[Block]:
    """Returns the rows as tables and paragraphs, and warns of rows longer than their header."""
    parts = list(stacked(rows))
    if (
        parts[1:]
        and is_preamble(parts[0])
        and any(any(row[2:]) for row in parts[1][:MAX_TITLE_ROWS])
    ):
        parts[:2] = [parts[0] + parts[1]]
    blocks: list[Block] = []
    budget, longer = CellBudget(), 0
    for part in parts:
        count = 1 if blocks and len(part) == 1 else _title_rows(part)
        blocks += (plain(" ".join(filter(None, row))) for row in part[:count])
        if part := part[count:]:
            budget.spend(len(part) * (width := max(map(len, part))))
            longer += sum(any(row[len(part[0]) :]) for row in part)
            for row in part:
                row += [""] * (width - len(row))
            blocks += map(_table, side_by_side(part))
    if longer:
        warn(
            "irregular_rows",
            f"Some rows ({longer:,}) have more cells than the header; all were kept.",
        )
    return blocks


def _table(rows: list[Row]) -> Block:
    columns = [column for column in zip_longest(*rows, fillvalue="") if any(column)]
    rows = list(map(list, zip(*columns, strict=True)))
    return Block(type="table", source="structure", rows=rows, header_rows=_header_rows(rows))


def _title_rows(rows: list[Row]) -> int:
    """How many rows stand above the table: lone cells, and short lines such as `Account,1234`."""
    if not rows:
        return 0
    filled = [sum(map(bool, row)) for row in rows[:SAMPLE_ROWS]]
    usual = max(Counter(filled).items(), key=lambda item: (item[1] * (item[0] > 1), item[0]))[0]
    for index, row in enumerate(rows[: MAX_TITLE_ROWS + 1]):
        is_short = filled[index] <= usual / 2 or filled[index] == len(row) == 2 < usual
        if usual > 1 and (filled[index] == 1 or (is_short and all(row[: filled[index]]))):
            continue
        if index and has_figures(row):  # data already, so the short row above was its header
            above = rows[index - 1]
            return index - (filled[index - 1] > 1 or len(above) == len(row) == 2)
        return index
    return 0


def _header_rows(rows: list[Row]) -> int:
    """Returns 0 if the first row is data, 2 if it only groups the second's cells, else 1."""
    if has_figures(rows[0]) and (all(map(is_figure, rows[0])) or _is_data(*rows[:2])):
        return 0
    has_groups = len(rows) > 2 and sum(map(bool, rows[0])) <= sum(map(bool, rows[1])) / 2
    return 2 if has_groups and not has_figures(rows[1]) else 1


def _is_data(row: Row, below: Row | None = None) -> bool:
    """Whether its figures are of the form of those below, and do not just number the columns."""

    def forms(cells: Row) -> Row:
        return [
            re.sub(r"\d[\d.,]*", "0", cell).lstrip("-") if is_figure(cell) else "" for cell in cells
        ]

    numbers = [int(cell) for cell in row if cell.isdecimal() and len(cell) < 10]
    counts = bool(numbers[1:]) and all(b == a + 1 for a, b in pairwise(numbers))
    return below is not None and all(row) and forms(row) == forms(below) and not counts
