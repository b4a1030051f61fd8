"""Tells a table that lays out a page from one that holds data."""

from collections import Counter

from docparse.readers.grid import GridCell
from docparse.readers.headings import Looks

_MAX_COLUMNS = 3  # of text side by side
_MAX_FRAME_ROWS = 4  # around one cell of content: a banner, a menu, a footer
_CONTENT_SHARE = 0.7  # of the text, in that cell
_LABEL_LENGTH = 60  # most characters in a header's cell
_LONGEST_VALUE = 150  # characters in a cell; more are running text


def is_layout(cells: list[GridCell], looks: Looks) -> bool:
    """Whether its cells hold stretches of a document, where data would hold values."""
    filled = [cell for cell in cells if any(block["type"] != "note" for block in cell.blocks)]
    if len(filled) <= 1:
        return True
    widths = Counter(cell.row for cell in filled)
    is_strip = len(widths) == 1 or max(widths.values()) == 1
    headed = [c for c in filled if looks.leads(c.blocks) or _holds(c, "heading")]
    if all(len(cell.blocks) == 1 and not _holds(cell, "table") for cell in filled):
        has_prose = any(_length(cell) > _LONGEST_VALUE for cell in filled)
        is_grid = not is_strip and len(set(widths.values())) == 1
        return bool(headed and not is_grid and has_prose) or (
            is_strip and bool(headed or has_prose)
        )
    if _has_header(filled, widths, rows_needed=2 if headed else 1):
        return False
    if headed or any(_holds(cell, "table") for cell in filled):
        return True
    content = max(filled, key=_length)
    is_frame = (
        len(widths) <= _MAX_FRAME_ROWS
        and len(content.blocks) > 1
        and _length(content) > max(_LONGEST_VALUE, _CONTENT_SHARE * sum(map(_length, filled)))
    )
    return max(widths.values()) <= _MAX_COLUMNS and (is_strip or is_frame)


def _has_header(filled: list[GridCell], widths: Counter[int], rows_needed: int) -> bool:
    """A row of labels at the top, perhaps under a title, and rows as full below it."""
    top = next((row for row in list(widths)[:2] if widths[row] > 1), None)
    labels = [cell for cell in filled if cell.row == top]
    are_labels = all(
        len(cell.blocks) == 1 and "rows" not in cell.blocks[0] and _length(cell) <= _LABEL_LENGTH
        for cell in labels
    )
    return bool(labels) and are_labels and list(widths.values()).count(len(labels)) > rows_needed


def _holds(cell: GridCell, kind: str) -> bool:
    return any(block["type"] == kind for block in cell.blocks)


def _length(cell: GridCell) -> int:
    return sum(len(block.get("text", "")) for block in cell.blocks)
