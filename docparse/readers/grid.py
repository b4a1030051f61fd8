"""Cells that may span rows and columns become a table block with a full grid."""

from bisect import bisect_left
from dataclasses import dataclass, field

from docparse.document import Block, Cell
from docparse.errors import LimitError
from docparse.readers.rich_text import joined, plain
from docparse.support import limits


class CellBudget:
    """Counts a file's cells before their grids are made, since a few can declare very many."""

    def __init__(self, most: int | None = None) -> None:
        self._most = self._left = min(most or limits.MAX_CELLS, limits.MAX_CELLS)

    def spend(self, cells: int) -> None:
        self.check(cells)
        self._left -= cells

    def check(self, cells: int) -> None:
        if cells > self._left:
            raise LimitError(f"The file has more than {self._most:,} table cells; split it.")


@dataclass(slots=True)
class GridCell:
    """A cell at its place in the grid, counted from 0, with its content."""

    row: int
    column: int
    rowspan: int = 1
    colspan: int = 1
    blocks: list[Block] = field(default_factory=list)


def table_blocks(cells: list[GridCell], header_rows: int, budget: CellBudget) -> list[Block]:
    """The table, then the figures and notes that its cells held.

    `header_rows` is 0 where the file does not mark any.
    Rows and columns in which no cell starts only set widths and heights, and are left out.
    """
    tops, lefts = sorted({cell.row for cell in cells}), sorted({cell.column for cell in cells})
    budget.spend(len(tops) * len(lefts))
    rows = [[""] * len(lefts) for _ in tops]
    merges, details, after = [], [], list[Block]()
    for cell in cells:
        row, column = bisect_left(tops, cell.row), bisect_left(lefts, cell.column)
        if cell.rowspan > 1 or cell.colspan > 1:
            _, height = span_among(tops, cell.row, cell.rowspan)
            _, width = span_among(lefts, cell.column, cell.colspan)
            if height * width > 1:
                merges.append([row, column, height, width])
        if len(cell.blocks) == 1 and cell.blocks[0] == plain(
            text := cell.blocks[0].get("text", "")
        ):
            rows[row][column] = text.strip()  # as nearly all cells are
            continue
        after += (block for block in cell.blocks if block["type"] in ("figure", "note"))
        inside = [block for block in cell.blocks if block["type"] not in ("figure", "note")]
        if content := joined(inside or _alt_texts(cell)):
            rows[row][column] = content["text"]
            detail = Cell(row=row, column=column)
            if "spans" in content:
                detail["spans"] = content["spans"]
            if any(block["type"] == "table" for block in inside):
                detail["blocks"] = inside
            if "spans" in detail or "blocks" in detail:
                details.append(detail)
    if not any(map(any, rows)):
        return after
    table = Block(type="table", source="structure", rows=rows)
    table["header_rows"] = min(header_rows or _header_rows(rows, merges), len(rows))
    if merges:
        table["merges"] = merges
    if details:
        table["cells"] = details
    return [table, *after]


def _alt_texts(cell: GridCell) -> list[Block]:
    """Takes the alt texts off a cell's figures: a lone picture, such as a tick, is its value."""
    pictures = (b for b in cell.blocks if b["type"] == "figure" and "rows" not in b)
    return [plain(picture.pop("text")) for picture in pictures if "text" in picture]


def _header_rows(rows: list[list[str]], merges: list[list[int]]) -> int:
    """The first row, the rows that its cells reach into, and a row of labels that they group."""
    count = 1
    for top, left, height, width in merges:
        if top == 0 and height < len(rows):
            labels = rows[1][left : left + width] if 1 < width < len(rows[0]) else []
            is_group = sum(map(bool, labels)) > 1 and not any(text[:1].isdigit() for text in labels)
            count = max(count, height, 2 if is_group and len(rows) > 2 else 1)
    return count


def span_among(kept: list[int], start: int, length: int) -> tuple[int, int]:
    """Where a span starts and how long it is, counting only the kept rows or columns."""
    first = bisect_left(kept, start)
    return first, bisect_left(kept, start + length) - first
