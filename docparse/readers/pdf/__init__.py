"""PDF: each page from its text layer or by OCR, then all of them through layout."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pypdfium2 as pdfium

from docparse.diagnostics import add_warnings, new_warning
from docparse.document import Document, new_document
from docparse.errors import DamagedFileError
from docparse.options import Options
from docparse.readers.containers.pdf_files import add_attachments
from docparse.readers.paged import add_readings
from docparse.readers.pdf.calls import LOCK
from docparse.readers.pdf.opening import check_page_limit, open_page, open_pdf, page_count
from docparse.readers.pdf.pages import PageReader
from docparse.readers.pdf.pixels import as_picture, render
from docparse.readers.pdf.structure import read_bookmarks, read_metadata
from docparse.readers.spreading import read_pages
from docparse.support.garbage import collecting_rarely

if TYPE_CHECKING:
    from PIL import Image


def read(data: bytes, options: Options) -> Document:
    """Reads the chosen pages of a PDF, with its metadata, bookmarks and attachments."""
    document = new_document("pdf")
    with collecting_rarely(), PageReader(data, options) as reader:
        bookmarks = []
        if reader.pdf:
            with LOCK:
                document["metadata"] = read_metadata(reader.pdf)
                bookmarks = read_bookmarks(reader.pdf)
                add_attachments(document, reader.pdf, data, options.password)
        numbers = options.chosen_pages(count := reader.count())
        if options.chooses_pages:
            document["page_count"] = count
        check_page_limit(numbers)
        readings = read_pages(reader, numbers, PageReader, data, options)
        add_readings(document, readings, options, bookmarks)
        if not document["pages"]:
            raise DamagedFileError("No page of the PDF can be read; download or export it again.")
        if options.images and reader.pdf:
            _add_figure_images(document, reader.pdf, options.image_scale)
    return document


def page_images(
    data: bytes, options: Options, longest_side: int
) -> Iterator[tuple[int, "Image.Image"]]:
    """Yields the number and a picture of each chosen page that can be drawn."""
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


def _add_figure_images(document: Document, pdf: pdfium.PdfDocument, scale: float) -> None:
    for block in document["blocks"]:
        if block["type"] == "figure":
            try:
                with open_page(pdf, block["page"]) as page:
                    block["image"] = as_picture(render(page, scale, block["bbox"]))
            except (pdfium.PdfiumError, ValueError):  # ValueError: under a pixel wide
                message, boxes = "a figure could not be drawn.", [block["bbox"]]
                warning = new_warning("damaged", message, page=block["page"], boxes=boxes)
                add_warnings(document, [warning])
