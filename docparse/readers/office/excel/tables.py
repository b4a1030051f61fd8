"""A region of a sheet as blocks."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import repeat

from docparse.document import Block, Cell
from docparse.readers.grid import CellBudget, span_among
from docparse.readers.headings import Looks
from docparse.readers.office.excel.cells import Area, Rows, SheetCell, address
from docparse.readers.office.excel.regions import Region, is_header
from docparse.readers.rich_text import plain

_EMPTY = SheetCell("", None, False, False)
_MAX_HEADER_ROWS = 4  # of one table
_ROW_LETTERS = 40  # about; enough to tell which size most of a sheet is in


def region_blocks(
    region: Region, merged: list[Area], budget: CellBudget, looks: Looks
) -> Iterator[Block]:
    """Yields the region as a table, or each cell as a paragraph. `merged` is sorted."""
    if region.is_table:
        yield (table := _table(region.rows, merged, budget))
        last = next(reversed(region.rows.values()))
        looks.count(min(cell.size for cell in last.values()), len(table["rows"]) * _ROW_LETTERS)
        return
    for number, row in region.rows.items():
        for column, cell in row.items():
            block: Block = {**plain(cell.text), "range": address(number, column)}
            if cell.spans:
                block["spans"] = cell.spans
            if cell.value != cell.text:
                block["values"] = [[cell.value]]
            if cell.text:
                looks.note(block, cell.size, cell.is_bold)
                yield block


def _table(cells: Rows, merged: list[Area], budget: CellBudget) -> Block:
    """Rows and columns that are empty throughout are left out; `range` still spans them."""
    numbers, columns = list(cells), sorted(set().union(*cells.values()))
    budget.spend(len(numbers) * len(columns))
    rows, values, details = [], [], list[Cell]()
    for index, filled in enumerate(cells.values()):
        row = (
            filled.values() if list(filled) == columns else map(filled.get, columns, repeat(_EMPTY))
        )
        texts, stored, _, _, spans, _, _ = zip(*row, strict=False)
        rows.append(list(texts))
        values.append(list(stored))
        if any(spans):
            details += (Cell(row=index, column=x, spans=one) for x, one in enumerate(spans) if one)
    nearby = merged[bisect_left(merged, (numbers[0],)) : bisect_right(merged, (numbers[-1] + 1,))]
    own = [area for area in nearby if area.left in cells.get(area.top, ())]
    merges = _merges(own, numbers, columns, rows)
    bottom = max([numbers[-1], *(area.bottom for area in own)])
    right = max([columns[-1], *(area.right for area in own)])
    table = Block(type="table", source="structure", rows=rows, values=values)
    table["header_rows"] = _header_rows(cells, merges)
    table["range"] = str(Area(numbers[0], columns[0], bottom, right))
    if merges:
        table["merges"] = merges
    if details:
        table["cells"] = details
    return table


def _merges(
    areas: list[Area], numbers: list[int], columns: list[int], rows: list[list[str]]
) -> list[list[int]]:
    """Returns the table's merges, less any that hides a cell's text or overlaps an earlier one."""
    merges = []
    taken = [bytearray(map(bool, row)) for row in rows] if areas else []  # 1 filled, 2 merged
    for area in areas:
        top, height = span_among(numbers, area.top, area.bottom - area.top + 1)
        left, width = span_among(columns, area.left, area.right - area.left + 1)
        covered = (taken[y][left + (y == top) : left + width] for y in range(top, top + height))
        if height * width > 1 and taken[top][left] < 2 and not any(p.strip(b"\0") for p in covered):
            for row in taken[top : top + height]:
                row[left : left + width] = b"\2" * width
            merges.append([top, left, height, width])
    return merges


def _header_rows(cells: Rows, merges: list[list[int]]) -> int:
    """The first row if it reads as a header, and the rows of labels that it groups or reaches."""
    rows = list(cells.values())
    if not is_header(*rows[:2]):
        return 0
    count = 1
    while count < min(_MAX_HEADER_ROWS, len(rows) - 1):
        reaches = any(top < count < top + height for top, _, height, _ in merges)
        groups = any(top == count - 1 and width > 1 for top, _, _, width in merges)
        is_sparse = count == 1 and len(rows[0]) < len(rows[1]) / 2
        if not (reaches or groups or is_sparse) or not is_header(rows[count], rows[count + 1]):
            break
        count += 1
    return count
