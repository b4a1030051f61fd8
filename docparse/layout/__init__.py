"""Pages in, blocks out. Text layers and OCR go the same way."""

from collections.abc import Iterable, Sequence

from docparse.document import Block, PageInfo
from docparse.layout import page_layout
from docparse.layout.document.arrangement import arrange
from docparse.layout.document.blocks import block_of
from docparse.layout.document.body_type import body_look
from docparse.layout.document.contents import join_entries
from docparse.layout.document.continued_tables import join_continued_tables
from docparse.layout.document.continued_text import join_paragraphs
from docparse.layout.document.footnotes import link_footnotes, mark_footnotes
from docparse.layout.document.furniture import mark_furniture
from docparse.layout.document.furniture.bars import join_bars
from docparse.layout.document.furniture.page_numbers import printed_labels
from docparse.layout.document.headings import mark_headings
from docparse.layout.document.lists import settle_lists
from docparse.layout.document.outline import apply_bookmarks, set_levels
from docparse.layout.document.table_stubs import find_table_stubs
from docparse.layout.draft import DraftedPage
from docparse.layout.text.ocr_layer import even_out
from docparse.layout.text.side_labels import run_in_labels
from docparse.page import Bookmark, Page

__all__ = ["DraftedPage", "bind", "lay_out", "lay_out_page"]


def lay_out(pages: Iterable[Page]) -> list[Block]:
    """Returns the blocks of a whole document."""
    return bind([lay_out_page(page) for page in pages])


def lay_out_page(page: Page) -> DraftedPage:
    """Returns one page's drafts, for `bind`."""
    if page.is_recognised:
        even_out([word for word in page.words if word.font.invisible])
    return page_layout.lay_out_page(page)


def bind(
    drafted_pages: list[DraftedPage],
    records: Sequence[PageInfo] = (),
    *,
    join_tables: bool = True,
    bookmarks: Sequence[Bookmark] = (),
) -> list[Block]:
    """Runs the steps that need all pages. Each of the `records` gets `label` and `lines`."""
    by_number = {drafted.number: drafted for drafted in drafted_pages}
    body = body_look(drafted_pages)
    mark_furniture(drafted_pages, body.size)
    labels = printed_labels(drafted_pages)
    for record in records:
        if record["number"] in labels:
            record["label"] = labels[record["number"]]
        if record["number"] in by_number:
            record["lines"] = by_number[record["number"]].lines
    for drafted in drafted_pages:
        mark_footnotes(drafted, body.size)
        run_in_labels(drafted)
        arrange(drafted)
        join_bars(drafted)
    find_table_stubs(drafted_pages)
    link_footnotes(drafted_pages)
    mark_headings(drafted_pages, body)
    apply_bookmarks(drafted_pages, bookmarks)
    settle_lists([draft for drafted in drafted_pages for draft in drafted.drafts])
    set_levels(drafted_pages)
    for drafted in drafted_pages:
        join_entries(drafted)
    if join_tables:
        join_continued_tables(drafted_pages)
    drafts = [draft for drafted in drafted_pages for draft in drafted.drafts]
    return [block_of(d, by_number[d.places[0]["page"]].source) for d in join_paragraphs(drafts)]
