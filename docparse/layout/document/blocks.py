"""Finished drafts to the blocks of a Document."""

import re

from docparse.document import Block, Cell, Span
from docparse.layout.draft import Draft, Look
from docparse.layout.grid import Grid
from docparse.layout.measures import NEARLY_ALL
from docparse.layout.text.spans import without_start
from docparse.layout.typography import (
    MOSTLY,
)

_RAISED_BY_CUSTOM = re.compile(r"(?<=\d)(?:st|nd|rd|th)|\*+|[®™]")
_UNNAMED_BULLET = re.compile("[\ue000-\uf8ff\ufffdo§]")
_WHOLE_TITLE = 0.7  # share of a heading: a style that covers more stresses nothing


def block_of(draft: Draft, page_source: str) -> Block:
    """Returns the draft's block. `page_source` says how its page was read."""
    block = Block(
        type=draft.kind,
        source="text-layer" if draft.confidence is None and page_source != "ocr" else "ocr",
    )
    if draft.is_described:
        block["source"] = "structure"
    if draft.grid:
        block["rows"], block["header_rows"] = draft.grid.rows, draft.grid.header_rows
        if draft.grid.merges:
            block["merges"] = draft.grid.merges
        if cells := _emphasised(draft.grid, draft.look):
            block["cells"] = cells
        if any(draft.grid.indents):
            block["indents"] = draft.grid.indents
        block["row_boxes"] = draft.grid.row_places
    elif draft.text:
        block["text"], spans = _content(draft)
        if spans:
            block["spans"] = spans
    if draft.latex:
        block["latex"] = draft.latex
    if draft.doubts:
        block["doubts"] = draft.doubts
    if draft.chart:
        block["rows"], block["header_rows"] = draft.chart.rows, 1
        if measured := draft.chart.measured:
            block["cells"] = [Cell(row=r, column=c, estimated=True) for r, c in measured]
        if draft.chart.title:
            block["title"] = draft.chart.title
        if draft.chart.is_estimated:
            block["estimated"] = True
    block["page"], block["bbox"] = draft.places[0]["page"], draft.places[0]["bbox"]
    if len(draft.places) > 1:
        block["continued"] = draft.places[1:]
    if draft.kind in ("heading", "list_item"):
        block["level"] = draft.level or 1
    if draft.kind in ("list_item", "footnote"):
        block["marker"] = (
            "•"
            if _UNNAMED_BULLET.fullmatch(draft.marker) and draft.kind == "list_item"
            else draft.marker
        )
    if draft.footnote_id:
        block["id"] = draft.footnote_id
    if draft.is_handwritten:
        block["handwritten"] = True
    if draft.confidence is not None:
        block["confidence"] = round(draft.confidence, 3)
    return block


def _emphasised(grid: Grid, look: Look) -> list[Cell]:
    """Returns the cells with spans, but for the bold or italic that most of the table is in."""
    shares = {"bold": look.bold, "italic": look.italic}
    usual = {style for style, share in shares.items() if share > MOSTLY}
    for cell in grid.cells:
        spans = _without_customary(grid.rows[cell["row"]][cell["column"]], cell["spans"])
        cell["spans"] = [span for span in spans if span["style"] not in usual]
    return [cell for cell in grid.cells if cell["spans"]]


def _without_customary(text: str, spans: list[Span]) -> list[Span]:
    """Leaves out superscripts that mean the same unraised: the ending of 9th, a star."""
    return [
        span
        for span in spans
        if span["style"] != "sup"
        or "footnote" in span
        or not _RAISED_BY_CUSTOM.fullmatch(text, span["start"], span["end"])
    ]


def _content(draft: Draft) -> tuple[str, list[Span]]:
    text, spans = draft.text, draft.spans
    spans = _without_customary(text, spans)
    if draft.look.mono > NEARLY_ALL:  # typewriter type throughout is the page's font, not code
        spans = [span for span in spans if span["style"] != "code"]
    if draft.kind == "heading":
        whole = [
            s
            for s in spans
            if s["style"] in ("bold", "italic", "underline")
            and s["end"] - s["start"] > _WHOLE_TITLE * len(text)
        ]
        return text.replace("\n", " "), [span for span in spans if span not in whole]
    if draft.kind in ("list_item", "footnote"):
        rest = (
            text[len(draft.marker) :].removeprefix("." if draft.kind == "footnote" else "").lstrip()
        )
        return without_start(text, spans, len(text) - len(rest))
    return text, spans
