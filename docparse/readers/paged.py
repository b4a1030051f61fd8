"""What PDFs and images share: each page is read by itself, and then all are put together."""

from collections.abc import Sequence
from heapq import merge
from operator import itemgetter
from typing import NamedTuple

from docparse.diagnostics import add_warnings, doubt_warning
from docparse.document import Block, Document, HiddenText, PageInfo, WarningDetail
from docparse.layout import DraftedPage, bind, lay_out_page
from docparse.options import Options
from docparse.page import Bookmark, Hidden, HiddenReason, Page
from docparse.readers.rich_text import HIDDEN

_UNSEEN: dict[HiddenReason, str] = {
    "covered": "that is covered or redacted",
    "invisible": "that is invisible or too small to see",
    "clipped": "that is cropped or clipped from view",
    "layer": "on a layer that is switched off",
}


class PageReading(NamedTuple):
    """All that is kept of a page. It has no `info` if it is too damaged to read."""

    warnings: list[WarningDetail]
    info: PageInfo | None = None
    drafted: DraftedPage | None = None
    hidden: Sequence[Hidden] = ()


def reading_of(page: Page, width: float, height: float) -> PageReading:
    """Lays a page out, and returns its drafts with its record and its warnings."""
    info = PageInfo(number=page.number, width=width, height=height, source=page.source)
    if page.confidence is not None:
        info["confidence"] = round(page.confidence, 3)
    hidden = [passage for passage in page.hidden if any(map(str.isalnum, passage.text))]
    if hidden:
        info["hidden_text"] = [HiddenText(reason=p.reason, bbox=_bbox(p)) for p in hidden]
    for reason in dict.fromkeys(passage.reason for passage in hidden):
        message = f"text {_UNSEEN[reason]} was left out; the hidden option gives it."
        page.warn("hidden_text", message, shown=[p.box for p in hidden if p.reason == reason])
    return PageReading(page.warnings, info, lay_out_page(page), hidden)


def add_readings(
    document: Document,
    readings: list[PageReading],
    options: Options,
    bookmarks: Sequence[Bookmark] = (),
) -> None:
    """Puts the pages into the document, after the passes that need them all."""
    document["pages"] = [reading.info for reading in readings if reading.info]
    add_warnings(document, (warning for reading in readings for warning in reading.warnings))
    pages = [reading.drafted for reading in readings if reading.drafted]
    document["blocks"] = bind(
        pages, document["pages"], join_tables=options.join_tables, bookmarks=bookmarks
    )
    if options.hidden:
        document["blocks"] = _with_hidden_notes(document["blocks"], readings)
    if form := [field for page in pages for field in page.form]:
        document["form"] = form
    add_warnings(document, (doubt_warning(b) for b in document["blocks"] if "doubts" in b))


def _with_hidden_notes(blocks: list[Block], readings: list[PageReading]) -> list[Block]:
    """Adds a note for each unseen passage, after the blocks of its page."""
    notes = [
        Block(
            type="note",
            source="text-layer",
            title=HIDDEN,
            text=passage.text,
            page=reading.info["number"],
            bbox=_bbox(passage),
        )
        for reading in readings
        if reading.info
        for passage in reading.hidden
    ]
    return list(merge(blocks, notes, key=itemgetter("page")))


def _bbox(passage: Hidden) -> list[float]:
    return [max(round(side, 2), 0.0) for side in passage.box]
