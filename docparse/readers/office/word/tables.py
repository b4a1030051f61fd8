"""Word's tables, and the ones that only lay out a page."""

from collections.abc import Callable, Iterator

from docparse.document import Block
from docparse.readers.grid import CellBudget, GridCell, table_blocks
from docparse.readers.headings import Looks
from docparse.readers.layout_tables import is_layout
from docparse.readers.office.word.styles import is_on, value
from docparse.readers.office.xml import Element, W, child, integer

_WRAPPERS = {W + name for name in ("sdt", "sdtContent", "customXml", "ins", "moveTo")}


def read_table(
    table: Element,
    is_ruled: bool,
    read: Callable[[Element], list[Block]],
    budget: CellBudget,
    looks: Looks,
    keeps_deleted: bool,
) -> list[Block]:
    """Returns a table's blocks, or just its content if it only lays out the page."""
    rows = [
        row
        for row in _members(table, "tr")
        if keeps_deleted or child(row, W + "trPr", W + "del") is None
    ]
    marked = [is_on(child(row, W + "trPr", W + "tblHeader")) for row in rows]
    header_rows = [*marked, False].index(False)
    cells = _cells(rows, read, keeps_deleted)
    if len(cells) == 1 or (not header_rows and not is_ruled and is_layout(cells, looks)):
        return [block for cell in cells for block in cell.blocks]
    return table_blocks(cells, header_rows if header_rows < len(rows) else 0, budget)


def _members(parent: Element, name: str) -> Iterator[Element]:
    """Rows or cells, also those inside content controls."""
    for member in parent.iterchildren(W + name, *_WRAPPERS):
        if member.tag in _WRAPPERS:
            yield from _members(member, name)
        else:
            yield member


def _cells(
    rows: list[Element], read: Callable[[Element], list[Block]], keeps_deleted: bool
) -> list[GridCell]:
    cells: list[GridCell] = []
    above: dict[int, GridCell] = {}
    for number, row in enumerate(rows):
        column = integer(value(row, "trPr", "gridBefore"))
        current: dict[int, GridCell] = {}
        for element in _members(row, "tc"):
            own = {
                one.tag: one.get(W + "val")
                for properties in element.iterchildren(W + "tcPr")
                for one in properties
            }
            if not keeps_deleted and W + "cellDel" in own:
                continue
            width = max(integer(own[W + "gridSpan"], 1), 1) if W + "gridSpan" in own else 1
            upper = above.get(column)
            if own.get(W + "vMerge", "restart") != "restart" and upper and upper.colspan == width:
                cell = current[column] = upper
                cell.rowspan += 1
            elif (
                own.get(W + "hMerge", "restart") != "restart"
                and current
                and cells[-1].row == number
            ):
                cell = cells[-1]
                cell.colspan += width
            else:
                cell = current[column] = GridCell(number, column, colspan=width)
                cells.append(cell)
            cell.blocks += read(element)
            column += width
        above = current
    return cells
