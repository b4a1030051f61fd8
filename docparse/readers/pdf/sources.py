"""Chooses where a page's characters come from: PDFium's text, or the content streams."""

from functools import cached_property
from typing import TYPE_CHECKING

import pypdfium2 as pdfium

from docparse.readers.pdf.characters import COMPLEX, Characters
from docparse.readers.pdf.objects import Objects
from docparse.readers.pdf.pdfium_text import read_characters
from docparse.readers.pdf.vertical import with_columns

if TYPE_CHECKING:
    from docparse.readers.pdf.shaping import ContentReader
    from docparse.readers.pdf.shaping.placing import PlacedGlyph


class CharacterSource:
    """Reads the characters of one document's pages."""

    def __init__(self, data: bytes, password: str | None) -> None:
        self._data, self._password = data, password
        self.glyphs: list[PlacedGlyph] = []  # of the last page, if it was read glyph by glyph
        self.mended: set[str] = set()  # the names of plain fonts whose text has been corrected

    @cached_property
    def _content(self) -> "ContentReader":
        from docparse.readers.pdf.shaping import ContentReader

        return ContentReader(self._data, self._password)

    def read(
        self, source: pdfium.PdfPage, number: int, objects: Objects, exact: bool = False
    ) -> Characters | None:
        """Returns the page's characters, glyph by glyph where PDFium's would be wrong."""
        characters = read_characters(source, objects, exact)
        self.glyphs = []
        if characters and (
            COMPLEX.search(characters.text)
            or any(font.name in self.mended for font in characters.runs.fonts)
        ):
            from docparse.readers.pdf.shaping import with_glyphs

            if self.find_glyphs(number, objects):
                characters = with_glyphs(self.glyphs, source, objects)
        return characters and with_columns(characters)

    def find_glyphs(self, number: int, objects: Objects) -> list["PlacedGlyph"]:
        """Returns the page's glyphs from its content streams, and keeps them in `glyphs`."""
        self.glyphs = self._content.glyphs(number, objects)
        return self.glyphs
