"""Reads any one page of a PDF: with PDFium, or else with the second reader."""

from contextlib import ExitStack
from functools import partial
from typing import Any

import pypdfium2 as pdfium

from docparse.diagnostics import new_warning
from docparse.errors import DamagedFileError
from docparse.options import Options
from docparse.page import Box, Page
from docparse.readers.paged import PageReading
from docparse.readers.pdf import second_reader
from docparse.readers.pdf.calls import LOCK
from docparse.readers.pdf.font_check import FontCheck
from docparse.readers.pdf.opening import open_page, open_pdf, page_count
from docparse.readers.pdf.pictures import SeenPictures
from docparse.readers.pdf.recognition import best_reading
from docparse.readers.pdf.sources import CharacterSource
from docparse.readers.pdf.text_layer import read_text_layer
from docparse.readers.pdf.visibility.layers import LayerSigns
from docparse.readers.words import reading_with_words


class PageReader(ExitStack):
    """Reads the pages of one PDF, each when it is called with the page's number."""

    def __init__(self, data: bytes, options: Options) -> None:
        super().__init__()
        self._data, self._options = data, options
        self._pictures = SeenPictures()
        self._layers = LayerSigns(data, options.password)
        self._text = CharacterSource(data, options.password)
        self._fonts = FontCheck(self._text, options)
        self._spare_pages: list[Any] | None = None
        self.pdf: pdfium.PdfDocument | None = None
        try:
            self.pdf = self.enter_context(open_pdf(data, options.password))
        except DamagedFileError:
            if not self._spare():
                raise

    def count(self) -> int:
        return page_count(self.pdf) if self.pdf else len(self._spare())

    def __call__(self, number: int) -> PageReading:
        page = self._first_reading(number) or self._second_reading(number)
        if not page:
            message = "it is damaged and could not be read."
            return PageReading([new_warning("damaged", message, page=number)])
        shown = page.to_view(Box(0, 0, page.width, page.height))
        width, height = self._size(number) or (shown.right, shown.bottom)
        return reading_with_words(page, round(width, 2), round(height, 2), self._options)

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
                read = partial(self._text_layer, source, number)
                page = self._fonts.checked(read(), source, read)
                with LOCK:
                    view = Box(0, 0, *source.get_size())
                return best_reading(page, source, view, self._options, self._pictures)
        except pdfium.PdfiumError:
            return None

    def _text_layer(self, source: pdfium.PdfPage, number: int) -> Page:
        with LOCK:
            page, lacks_text = read_text_layer(source, number, self._layers, self._text)
        # PDFium passes over glyphs that no installed font can draw, such as Chinese.
        if lacks_text and (spare := self._spare_page(number)):
            page.words += spare.words
        return page

    def _second_reading(self, number: int) -> Page | None:
        if page := self._spare_page(number):
            page.warn("damaged", "it is damaged, and some of it may be missing.")
        return page

    def _spare_page(self, number: int) -> Page | None:
        pages = self._spare()
        return second_reader.read_page(pages[number - 1], number) if number <= len(pages) else None

    def _spare(self) -> list[Any]:
        if self._spare_pages is None:
            self._spare_pages = second_reader.find_pages(self._data, self._options.password)
        return self._spare_pages
