"""A font in which every character is the same blank, and its code is its UTF-16 value."""

from collections.abc import Iterable
from pathlib import Path

from pikepdf import Dictionary, Name, Object, Pdf

from docparse.page import ASCENT, DESCENT

NAME = "DocparseBlank"
FILE = Path(__file__).with_name("blank.ttf")  # from scripts/make_blank_font.py
EM = 1000  # the font's units
WIDTH = 500  # of every glyph, in those units
ABOVE = round(ASCENT * EM)  # a glyph's height above the baseline, in those units
BELOW = round(DESCENT * EM)  # and its depth below
_SYMBOLIC = 4  # the descriptor's flag for a font that is not only Latin
_SPARE = range(0xD800, 0xE000)  # surrogates, which are no characters
_RANGES_AT_ONCE = 64  # a CMap allows 100, and lets only a range's last byte vary


Codes = dict[int, int]  # by code point


def spare_codes(texts: Iterable[str]) -> Codes:
    """A code for each character that needs two UTF-16 values, since Poppler does not pair them."""
    rare = sorted({ord(char) for text in texts for char in text if char > "\uffff"})
    return dict(zip(rare, _SPARE, strict=False))


def add_font(pdf: Pdf, codes: Codes) -> Object:
    """Embeds the blank font, with the map from these codes to their characters."""
    program = FILE.read_bytes()
    descriptor = Dictionary(
        Type=Name.FontDescriptor,
        FontName=Name(f"/{NAME}"),
        Flags=_SYMBOLIC,
        FontBBox=[0, -BELOW, WIDTH, ABOVE],
        Ascent=ABOVE,
        Descent=-BELOW,
        CapHeight=ABOVE,
        ItalicAngle=0,
        StemV=80,
        FontFile2=pdf.make_stream(program, Length1=len(program)),
    )
    glyphs = Dictionary(
        Type=Name.Font,
        Subtype=Name.CIDFontType2,
        BaseFont=Name(f"/{NAME}"),
        CIDSystemInfo=Dictionary(Registry="Adobe", Ordering="Identity", Supplement=0),
        FontDescriptor=pdf.make_indirect(descriptor),
        CIDToGIDMap=pdf.make_stream(b"\0\1" * 0x10000),
        DW=WIDTH,
    )
    font = Dictionary(
        Type=Name.Font,
        Subtype=Name.Type0,
        BaseFont=Name(f"/{NAME}"),
        Encoding=Name("/Identity-H"),
        DescendantFonts=[pdf.make_indirect(glyphs)],
        ToUnicode=pdf.make_stream(_unicode_map(codes)),
    )
    return pdf.make_indirect(font)


def _unicode_map(codes: Codes) -> bytes:
    lines = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
        "1 begincodespacerange <0000> <FFFF> endcodespacerange",
    ]
    for first in range(0, 256, _RANGES_AT_ONCE):
        highs = [high for high in range(first, first + _RANGES_AT_ONCE) if high << 8 not in _SPARE]
        ranges = (f"<{high:02X}00> <{high:02X}FF> <{high:02X}00>" for high in highs)
        lines += [f"{len(highs)} beginbfrange", *ranges, "endbfrange"]
    for point, code in codes.items():
        lines.append(
            f"1 beginbfchar <{code:04X}> <{chr(point).encode('utf-16-be').hex()}> endbfchar"
        )
    lines.append("endcmap CMapName currentdict /CMap defineresource pop end end")
    return "\n".join(lines).encode()
