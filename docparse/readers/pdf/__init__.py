"""PDF: each page from its text layer or by OCR, then all of them through layout."""

from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

import pypdfium2 as pdfium
from PIL import Image

from docparse.document import Document, PageInfo, new_document
from docparse.errors import DamagedFileError
from docparse.layout import lay_out
from docparse.options import Options
from docparse.page import Box, Page
from docparse.readers.pdf import second_reader
from docparse.readers.pdf.calls import LOCK
from docparse.readers.pdf.opening import check_page_limit, open_page, open_pdf, page_count
from docparse.readers.pdf.pixels import as_picture, render
from docparse.readers.pdf.recognition import best_reading
from docparse.readers.pdf.structure import add_attachments, read_bookmarks, read_metadata
from docparse.readers.pdf.text_layer import read_text_layer


def read(data: bytes, options: Options) -> Document:
    document = new_document("pdf")
    with ExitStack() as stack:
        reader = _Reader(data, options, stack)
        bookmarks = []
        if reader.pdf:
            with LOCK:
                document["metadata"] = read_metadata(reader.pdf)
                bookmarks = read_bookmarks(reader.pdf)
                add_attachments(document, reader.pdf)
        document["blocks"] = lay_out(
            reader.pages(document),
            document["pages"],
            join_tables=options.join_tables,
            bookmarks=bookmarks,
        )
        if not document["pages"]:
            raise DamagedFileError("No page of the PDF can be read; download or export it again.")
        if options.images and reader.pdf:
            _add_figure_images(document, reader.pdf, options.image_scale)
    return document


def page_images(
    data: bytes, options: Options, longest_side: int
) -> Iterator[tuple[int, Image.Image]]:
    with open_pdf(data, options.password) as pdf:
        for number in options.chosen_pages(page_count(pdf)):
            try:
                with open_page(pdf, number) as page:
                    with LOCK:
                        scale = longest_side / max(page.get_size())
                    image = render(page, scale)
            except pdfium.PdfiumError:
                continue  # reading the page has warned of it
            yield number, image


class _Reader:
    def __init__(self, data: bytes, options: Options, stack: ExitStack) -> None:
        self._data, self._options = data, options
        self._spare_pages: list[Any] | None = None
        self.pdf: pdfium.PdfDocument | None = None
        try:
            self.pdf = stack.enter_context(open_pdf(data, options.password))
        except DamagedFileError:
            if not self._spare():
                raise

    def pages(self, document: Document) -> Iterator[Page]:
        count = page_count(self.pdf) if self.pdf else len(self._spare())
        numbers = self._options.chosen_pages(count)
        check_page_limit(numbers)
        for done, number in enumerate(numbers, 1):
            page = self._first_reading(number) or self._second_reading(number)
            if page:
                shown = page.to_view(Box(0, 0, page.width, page.height))
                width, height = self._size(number) or (shown.right, shown.bottom)
                info = PageInfo(
                    number=number,
                    width=round(width, 2),
                    height=round(height, 2),
                    source=page.source,
                )
                if page.confidence is not None:
                    info["confidence"] = round(page.confidence, 3)
                document["pages"].append(info)
                document["warnings"] += page.warnings
                yield page
            else:
                document["warnings"].append(f"page {number}: it is damaged and could not be read.")
            self._options.report(done, len(numbers))

    def _size(self, number: int) -> tuple[float, float] | None:
        try:
            with LOCK:
                return self.pdf.get_page_size(number - 1) if self.pdf else None
        except pdfium.PdfiumError:
            return None

    def _first_reading(self, number: int) -> Page | None:
        if not self.pdf:
            return None
        try:
            with open_page(self.pdf, number) as source:
                with LOCK:
                    page, lacks_text = read_text_layer(source, number)
                    view = Box(0, 0, *source.get_size())
                # PDFium passes over glyphs that no installed font can draw, such as Chinese.
                if lacks_text and (spare := self._spare_page(number)):
                    page.words += spare.words
                return best_reading(page, source, view, self._options)
        except pdfium.PdfiumError:
            return None

    def _second_reading(self, number: int) -> Page | None:
        if page := self._spare_page(number):
            page.warnings.append(f"page {number}: it is damaged, and some of it may be missing.")
        return page

    def _spare_page(self, number: int) -> Page | None:
        pages = self._spare()
        return second_reader.read_page(pages[number - 1], number) if number <= len(pages) else None

    def _spare(self) -> list[Any]:
        if self._spare_pages is None:
            self._spare_pages = second_reader.find_pages(self._data, self._options.password)
        return self._spare_pages


def _add_figure_images(document: Document, pdf: pdfium.PdfDocument, scale: float) -> None:
    for block in document["blocks"]:
        if block["type"] == "figure":
            try:
                with open_page(pdf, block["page"]) as page:
                    block["image"] = as_picture(render(page, scale, block["bbox"]))
            except (pdfium.PdfiumError, ValueError):  # ValueError: under a pixel wide
                document["warnings"].append(f"page {block['page']}: a figure could not be drawn.")
