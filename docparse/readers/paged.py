"""What PDFs and images share: each page is read by itself, and then all are put together."""

from collections.abc import Sequence
from typing import NamedTuple

from docparse.document import Document, PageInfo
from docparse.layout import DraftedPage, bind, lay_out_page
from docparse.options import Options
from docparse.page import Bookmark, Page


class PageReading(NamedTuple):
    """All that is kept of a page. It has no `info` if it is too damaged to read."""

    warnings: list[str]
    info: PageInfo | None = None
    drafted: DraftedPage | None = None


def reading_of(page: Page, width: float, height: float) -> PageReading:
    info = PageInfo(number=page.number, width=width, height=height, source=page.source)
    if page.confidence is not None:
        info["confidence"] = round(page.confidence, 3)
    return PageReading(page.warnings, info, lay_out_page(page))


def add_readings(
    document: Document,
    readings: list[PageReading],
    options: Options,
    bookmarks: Sequence[Bookmark] = (),
) -> None:
    document["pages"] = [reading.info for reading in readings if reading.info]
    document["warnings"] += [warning for reading in readings for warning in reading.warnings]
    pages = [reading.drafted for reading in readings if reading.drafted]
    document["blocks"] = bind(
        pages, document["pages"], join_tables=options.join_tables, bookmarks=bookmarks
    )
    for block in document["blocks"]:
        if "doubts" in block:
            kind = "chart" if block["type"] == "figure" else "table"
            warning = f"page {block['page']}: a {kind} may be misread. {block['doubts'][0]}"
            document["warnings"].append(warning)
