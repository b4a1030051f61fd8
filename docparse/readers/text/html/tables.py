"""Finds a table's rows, and gives each cell its place in the grid."""

from collections.abc import Callable
from dataclasses import dataclass, field

from selectolax.lexbor import LexborNode

from docparse.readers.grid import CellBudget, GridCell
from docparse.readers.office.xml import integer
from docparse.readers.text.html.appearance import Appearance
from docparse.readers.text.html.element import Element

_MAX_COLSPAN = 1000  # as in browsers
# By tag, ARIA role or CSS display.
_PARTS = {
    **dict.fromkeys(["table", "grid"], "table"),
    **dict.fromkeys(["thead", "table-header-group"], "head"),
    **dict.fromkeys(["tbody", "rowgroup", "table-row-group"], "body"),
    **dict.fromkeys(["tfoot", "table-footer-group"], "foot"),
    **dict.fromkeys(["tr", "row", "table-row"], "row"),
    **dict.fromkeys(
        ["td", "th", "cell", "gridcell", "columnheader", "rowheader", "table-cell"], "cell"
    ),
}

Section = list[list[Element]]
Loose = list[tuple[LexborNode, Appearance]]


def table_part(element: Element) -> str:
    """Returns "table", "head", "body", "foot", "row" or "cell"; "" for any other element."""
    _, tag, attributes, style, _ = element
    if part := _PARTS.get(tag) or ("role" in attributes and _PARTS.get(element.get("role"))):
        return part
    display = style.get("display", "")
    return "" if display == "grid" else _PARTS.get(display, "")


@dataclass
class Table:
    """What is no cell, or is not displayed, is `loose`: a caption, a hidden row."""

    styled: Callable[[LexborNode, Appearance], Element]
    sections: dict[str, list[Section]] = field(
        default_factory=lambda: {"head": [], "body": [], "foot": []}
    )
    loose: Loose = field(default_factory=list)

    def gather(self, parent: Element, kind: str = "body") -> "Table":
        rows: Section = []
        for child in self._members(parent, ("row", *self.sections)):
            if (part := table_part(child)) == "row":
                rows.append(self._members(child, ("cell",)))
            else:
                self.sections[kind].append(rows)
                rows = []
                self.gather(child, part)
        self.sections[kind].append(rows)
        return self

    @property
    def rows(self) -> Section:
        return [row for kind in self.sections.values() for section in kind for row in section]

    @property
    def header_rows(self) -> int:
        rows = self.rows
        marked = [
            all(c.tag == "th" or c.get("role") == "columnheader" for c in row) for row in rows
        ]
        count = max([*marked, False].index(False), sum(map(len, self.sections["head"])))
        return sum(map(bool, rows[:count]))

    def placed(self, budget: CellBudget) -> list[tuple[GridCell, Element]]:
        """Gives each cell its place. Spans are counted first, so too many are refused quickly."""
        cells, top = [], 0
        for section in (section for kind in self.sections.values() for section in kind):
            cells += _placed(section, top, budget)
            top += len(section)
        return cells

    def _members(self, parent: Element, parts: tuple[str, ...]) -> list[Element]:
        members = []
        for node in parent.node.iter(include_text=True):
            child = self.styled(node, parent.appearance) if node.is_element_node else None
            if child and table_part(child) in parts and child.display != "none":
                members.append(child)
            elif not node.is_empty_text_node:
                self.loose.append((node, parent.appearance))
        return members


def _placed(rows: Section, top: int, budget: CellBudget) -> list[tuple[GridCell, Element]]:
    def size(element: Element, rows_left: int) -> tuple[int, int]:
        if not element.attributes:
            return 1, 1
        height = min(max(integer(element.get("rowspan"), 1) or rows_left, 1), rows_left)
        return height, min(max(integer(element.get("colspan"), 1), 1), _MAX_COLSPAN)

    sizes = [[size(cell, len(rows) - index) for cell in row] for index, row in enumerate(rows)]
    budget.spend(sum(height * width for row in sizes for height, width in row if height > 1))
    cells = []
    reaching: list[GridCell] = []  # down from the rows above; the leftmost is last
    for number, (row, row_sizes) in enumerate(zip(rows, sizes, strict=True), top):
        passed, column = [], 0
        for element, (height, width) in zip(row, row_sizes, strict=True):
            while reaching and reaching[-1].column <= column:
                if (above := reaching.pop()).row + above.rowspan > number:
                    column = max(column, above.column + above.colspan)
                    passed.append(above)
            cells.append((cell := GridCell(number, column, height, width), element))
            passed += [cell] if height > 1 else []
            column += width
        reaching += reversed(passed)
    return cells
