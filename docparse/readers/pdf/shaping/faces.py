"""A PDF font as its dictionary describes it: the codes of a string, their widths and their text."""

import re
import struct
from decimal import Decimal
from functools import cached_property
from typing import Any

import pikepdf
from pdfminer.pdffont import PDFUnicodeNotDefined
from pdfminer.pdfinterp import PDFResourceManager
from pdfminer.pdftypes import PDFStream
from pdfminer.psparser import LIT

from docparse.readers.pdf.shaping.programs import Program

UNKNOWN = "\ufffd"
# Control and private codes, but for those of symbol fonts and of Thai marks.
MEANINGLESS = re.compile("[\1-\x08\x0e-\x1f\x7f-\x9f\ue000-\uefff\uf100-\uf6ff\uf720-\uf8ff\ufffd]")
_NEEDED = (  # the entries that pdfminer decodes a font from
    "Type Subtype BaseFont Encoding BaseEncoding Differences ToUnicode FirstChar Widths FontBBox "
    "FontMatrix FontDescriptor MissingWidth DescendantFonts CIDSystemInfo Registry Ordering DW W"
).split()
_DEEPEST_ENTRY = 8  # levels of a font's dictionary that are followed


class Face:
    def __init__(self, font: pikepdf.Object) -> None:
        self.is_composite = font.get("/Subtype") == "/Type0"
        self.name = ""  # as PDFium has it
        self._own: Any = font.DescendantFonts[0] if self.is_composite else font
        self._decoder = PDFResourceManager().get_font(None, _for_pdfminer(font))
        self._widths: dict[int, float] = {}
        self.stated: dict[int, str] = {}  # what the file says of each code that has been used
        self.texts: dict[int, str] = {}  # what each of them is taken to mean
        self.settled: set[int] = set()  # the codes that have been checked
        self.doubts: set[int] = set()  # those whose text only a look can confirm
        self.is_scrambled = False  # the file gives some of its glyphs the text of others

    @staticmethod
    def can_decode(font: pikepdf.Object) -> bool:
        """Returns whether its codes are glyphs. PDFium reads the CJK encodings well."""
        return bool(font.get("/Subtype") != "/Type0" or font.get("/Encoding") == "/Identity-H")

    def codes(self, string: bytes) -> tuple[int, ...]:
        if self.is_composite:
            return struct.unpack_from(f">{len(string) // 2}H", string)
        return tuple(string)

    def width(self, code: int) -> float:
        """Returns a code's advance in font sizes, and notes the code as used."""
        if code not in self._widths:
            self._widths[code] = self._decoder.char_width(code)
            try:
                text = self._decoder.to_unichr(code).strip("\0")
            except PDFUnicodeNotDefined:
                text = ""
            self.stated[code] = self.texts[code] = text or UNKNOWN
        return self._widths[code]

    def is_plausible(self, code: int) -> bool:
        """Returns whether the code's text could be right, for all that is known."""
        text = self.texts[code]
        return not MEANINGLESS.search(text) and text != "`"

    @cached_property
    def program(self) -> Program:
        file = self._own.get("/FontDescriptor", {}).get("/FontFile2")
        if file is None:
            return Program()
        if not self.is_composite:
            return Program(file.read_bytes(), None)
        glyphs = self._own.get("/CIDToGIDMap")
        table = glyphs.read_bytes() if isinstance(glyphs, pikepdf.Stream) else b""
        return Program(file.read_bytes(), self.codes(table))


def _for_pdfminer(value: Any, depth: int = 0) -> Any:
    if depth > _DEEPEST_ENTRY:
        return None
    match value:
        case Decimal():
            return float(value)
        case int():
            return value
        case pikepdf.Name():
            return LIT(str(value)[1:])
        case pikepdf.String():
            return bytes(value)
        case pikepdf.Stream():
            return PDFStream({}, value.read_bytes())
        case pikepdf.Array():
            return [_for_pdfminer(item, depth + 1) for item in value.as_list()]
        case pikepdf.Dictionary():
            return {
                k: _for_pdfminer(value[f"/{k}"], depth + 1) for k in _NEEDED if f"/{k}" in value
            }
    return value
