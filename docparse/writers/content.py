"""Choices that every writer makes the same way."""

from docparse.document import Block, Document

_TICKS = frozenset("☐☑☒✓✔✗✘")


def body(document: Document, furniture: bool = False) -> list[Block]:
    """The blocks to write. A header without a page is Word's: there once, often a letterhead."""
    return [
        block
        for block in document["blocks"]
        if furniture or block["type"] not in ("header", "footer") or "page" not in block
    ]


def is_bullet(marker: str) -> bool:
    """Whether a list item's marker says nothing but that it is one."""
    return marker == "o" or not any(char.isalnum() or char in _TICKS for char in marker)


def filled_rows(table: Block) -> list[list[str]]:
    """The grid for formats without merged cells: merged text repeats in each row it stands for,
    and in the header also in each column."""
    if not table.get("merges"):
        return table["rows"]
    rows = [list(row) for row in table["rows"]]
    header_rows = table.get("header_rows", 0)
    for top, left, height, width in table["merges"]:
        text = rows[top][left]
        across = width if top < header_rows and width < len(rows[top]) else 1
        for row in rows[top : top + height]:
            row[left : left + across] = [cell or text for cell in row[left : left + across]]
    return rows
