"""Pages in, blocks out. Text layers and OCR go the same way."""

from collections.abc import Iterable, Sequence

from docparse.document import Block, PageInfo
from docparse.layout.document.bars import join_bars
from docparse.layout.document.blocks import block_of, link_footnotes
from docparse.layout.document.continued_tables import join_continued_tables
from docparse.layout.document.continued_text import join_paragraphs
from docparse.layout.document.furniture import settle_furniture
from docparse.layout.document.headings import body_look, mark_headings
from docparse.layout.document.lists import settle_lists
from docparse.layout.document.outline import apply_bookmarks, set_levels
from docparse.layout.document.table_stubs import find_table_stubs
from docparse.layout.draft import Leaf
from docparse.layout.page_layout import lay_out_page
from docparse.page import Bookmark, Page

__all__ = ["Leaf", "bind", "lay_out", "lay_out_page"]


def lay_out(pages: Iterable[Page]) -> list[Block]:
    return bind([lay_out_page(page) for page in pages])


def bind(
    leaves: list[Leaf],
    records: Sequence[PageInfo] = (),
    *,
    join_tables: bool = True,
    bookmarks: Sequence[Bookmark] = (),
) -> list[Block]:
    """The steps that need the whole document. Each of the `records` gets its page's `lines`."""
    by_number = {leaf.number: leaf for leaf in leaves}
    for record in records:
        if record["number"] in by_number:
            record["lines"] = by_number[record["number"]].lines
    body = body_look(leaves)
    settle_furniture(leaves, body.size)
    for leaf in leaves:
        join_bars(leaf)
    find_table_stubs(leaves)
    mark_headings(leaves, body)
    apply_bookmarks(leaves, bookmarks)
    set_levels(leaves)
    for leaf in leaves:
        link_footnotes(leaf)
    if join_tables:
        join_continued_tables(leaves)
    drafts = [draft for leaf in leaves for draft in leaf.drafts]
    settle_lists(drafts)
    return [block_of(d, by_number[d.places[0]["page"]].source) for d in join_paragraphs(drafts)]
