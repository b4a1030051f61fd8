"""Finds the fields that stand in tables, and labels them by their rows and columns."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from docparse.document import FormField
from docparse.layout.draft import Draft
from docparse.layout.forms.measures import FEWEST_FIELDS
from docparse.layout.forms.pieces import BOXES, TICKED
from docparse.layout.forms.writing import bbox_of, field_of
from docparse.layout.geometry import around, centre_x, centre_y, holds_centre
from docparse.layout.grid import Grid
from docparse.page import Page, Widget

_BOX = re.compile(f"[{BOXES}]")
_WORD = re.compile(r"[^\W\d_]{2}")


def unlisted_fields(page: Page, drafts: list[Draft]) -> Iterator[tuple[float, FormField]]:
    """Yields the fields that no draft lists, each with the top of its table, or else its own."""
    tables = [draft for draft in drafts if draft.grid]
    text = "".join(cell for d in tables if d.grid for row in d.grid.rows for cell in row)
    widgets = _widgets(page) if page.widgets or _BOX.search(text) else []
    for table in tables if ":" in text else ():
        if not any(holds_centre(table, widget) for widget in widgets):
            yield from ((table.top, field) for field in _after_colons(table, page))
    listed = {tuple(field["bbox"]) for draft in drafts for field in draft.fields}
    own = set(page.widgets)
    entered = {" ".join(w.value.split()) for w in own if isinstance(w.value, str)}
    for widget in sorted(widgets, key=lambda w: (round(centre_y(w)), w.left)):
        home = next((draft for draft in tables if holds_centre(draft, widget)), None)
        if tuple(bbox_of(widget, page)) not in listed and (home or widget in own):
            yield (home or widget).top, _in_table(widget, home, page, entered)


def _after_colons(table: Draft, page: Page) -> list[FormField]:
    """Returns the values of a table that is a list of labels with colons, each before its value."""
    if not (grid := table.grid) or len(grid.boundaries) % 2 == 0:
        return []
    edges, fields = [table.left, *grid.boundaries, table.right], []
    for cells, row in zip(grid.rows, grid.row_boxes, strict=False):
        for label, value, left, right in zip(
            cells[::2], cells[1::2], edges[1::2], edges[2::2], strict=False
        ):
            if label.endswith(":") and not value.endswith(":"):
                place = Widget(left, row.top, right, row.bottom, "text", value)
                fields.append(field_of(place, label, page))
    filled = sum(bool(field["value"]) for field in fields)
    return fields if filled >= max(FEWEST_FIELDS, len(grid.rows) / 2) else []


def _widgets(page: Page) -> list[Widget]:
    ticks = (
        word.widget or Widget(*around([word]), "checkbox", word.text[0] in TICKED)
        for word in page.words
        if _BOX.match(word.text)
    )
    return list(dict.fromkeys([*page.widgets, *ticks]))


def _in_table(widget: Widget, table: Draft | None, page: Page, entered: set[str]) -> FormField:
    if not (table and (grid := table.grid) and grid.row_boxes):
        return field_of(widget, "", page)
    rows = range(len(grid.row_boxes))
    row = min(rows, key=lambda index: abs(centre_y(grid.row_boxes[index]) - centre_y(widget)))
    column = min(bisect_right(grid.boundaries, centre_x(widget)), len(grid.rows[row]) - 1)
    header = _header(grid, row, column, is_box=isinstance(widget.value, bool))
    stub = _stub(grid.rows[row][:column], entered)
    if not isinstance(widget.value, bool):
        header = "" if stub and len(grid.rows[row]) == 2 else header  # a list of labels and values
        return field_of(widget, ", ".join(filter(None, (stub, header))), page)
    own = _own_choice(widget, grid.rows[row][column], table, page)
    field = field_of(widget, own or header or stub, page)
    if stub and (own or header):
        field["question"] = stub
    return field


def _header(grid: Grid, row: int, column: int, *, is_box: bool) -> str:
    """Returns a cell's header. That of a box is in the nearest row above that has no box."""
    if is_box:
        above = (cells for cells in reversed(grid.rows[:row]) if not _BOX.search("".join(cells)))
        return next((cells[column] for cells in above if cells[column]), "")
    return " ".join(
        filter(None, (cells[column] for cells in grid.rows[: min(grid.header_rows, row)]))
    )


def _stub(cells: list[str], entered: set[str]) -> str:
    """Gives the nearest printed text on the left."""
    printed = (text for text in reversed(cells) if _WORD.search(text) and text not in entered)
    return next((text for text in printed if not _BOX.match(text)), "")


def _own_choice(widget: Widget, cell: str, table: Draft, page: Page) -> str:
    """Gives the words that follow a box in its cell, or that precede it where none follow."""
    choices = [text.strip() for text in _BOX.split(cell)]
    if not any(choices) or not table.grid:
        return ""
    edges = [table.left, *table.grid.boundaries, table.right]
    left = max((x for x in edges if x <= centre_x(widget)), default=table.left)
    right = min((x for x in edges if x > centre_x(widget)), default=table.right)
    row = min(table.grid.row_boxes, key=lambda box: abs(centre_y(box) - centre_y(widget)))
    boxes = [
        w
        for w in page.words
        if _BOX.match(w.text) and holds_centre(row._replace(left=left, right=right), w)
    ]
    index = sum(
        w.bottom < centre_y(widget) or (w.top < centre_y(widget) and w.left < widget.left - 1)
        for w in boxes
    )
    choices = choices[1:] if choices[-1] else choices[:-1]
    return choices[index] if index < len(choices) else ""
