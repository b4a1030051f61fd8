"""Lists a page's fields for the JSON, those in its tables included."""

import re
from bisect import bisect_right

from docparse.document import FormField
from docparse.layout.draft import Draft
from docparse.layout.forms.pieces import TICKED
from docparse.layout.forms.writing import bbox_of, field_of
from docparse.layout.geometry import around, centre_x, centre_y, holds_centre
from docparse.layout.grid import Grid
from docparse.page import Page, Widget

_BOX = re.compile("[☐☒☑]")
_SURE = 0.9  # the confidence of a tick in a scan
_WORD = re.compile(r"[^\W\d_]{2}")


def fields_of(page: Page, drafts: list[Draft]) -> list[FormField]:
    """Gives the fields from the top, and warns on `page` of answers that have no label."""
    tables = [draft for draft in drafts if draft.grid]
    has_ticks = any(_BOX.search("".join(map("".join, d.grid.rows))) for d in tables if d.grid)
    placed = [((draft.group or draft).top, field) for draft in drafts for field in draft.fields]
    if unlabelled := [
        field["bbox"] for _, field in placed if field["value"] and not field["label"]
    ]:
        count = "1 answer" if len(unlabelled) == 1 else f"{len(unlabelled)} answers"
        page.warn("field_doubt", f"no label was found for {count} on the form.", shown=unlabelled)
    if page.source == "ocr" and (
        unsure := [
            around([w]) for w in page.words if w.text in "☐☒" and (w.confidence or 1) < _SURE
        ]
    ):
        advice = "its check boxes are too small to be read surely; try a sharper scan."
        page.warn("field_doubt", advice, unsure)
    if page.widgets or has_ticks:
        listed = {tuple(field["bbox"]) for _, field in placed}
        own = set(page.widgets)
        entered = {" ".join(w.value.split()) for w in own if isinstance(w.value, str)}
        for widget in sorted(_widgets(page), key=lambda w: (round(centre_y(w)), w.left)):
            table = next((draft for draft in tables if holds_centre(draft, widget)), None)
            if tuple(bbox_of(widget, page)) not in listed and (table or widget in own):
                placed.append(
                    (table.top if table else widget.top, _in_table(widget, table, page, entered))
                )
    return [field for _, field in sorted(placed, key=lambda one: one[0])]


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
    header, stub = _header(grid, row, column), _stub(grid.rows[row][:column], entered)
    if not isinstance(widget.value, bool):
        return field_of(widget, ", ".join(filter(None, (stub, header))), page)
    own = _own_choice(widget, grid.rows[row][column], table, page)
    field = field_of(widget, own or header or stub, page)
    if stub and (own or header):
        field["question"] = stub
    return field


def _header(grid: Grid, row: int, column: int) -> str:
    """Boxes have theirs in the nearest cell above that has a word and no box."""
    if _BOX.search(grid.rows[row][column]):
        above = (cells[column] for cells in reversed(grid.rows[:row]))
        return next((text for text in above if text and not _BOX.search(text)), "")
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
