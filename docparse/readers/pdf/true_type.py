"""Reads the name and the style of an embedded TrueType font, for a file that hides them.

This runs for each font on each page, so it looks at a few bytes and loads no font library.
"""

import ctypes
import struct
from typing import NamedTuple

import pypdfium2.raw as raw

_SIGNATURE = b"\0\1\0\0"
_MAC_STYLE = 44  # its offset in the `head` table
_POSTSCRIPT_NAME = 6  # its number in the `name` table


class Identity(NamedTuple):
    name: str  # empty if the subset has lost it
    bold: bool
    italic: bool


def identity_of(font: raw.FPDF_FONT) -> Identity | None:
    """Returns what the font's own tables say, if it is an embedded TrueType font."""
    size = ctypes.c_size_t()
    if raw.FPDFFont_GetIsEmbedded(font) != 1 or not raw.FPDFFont_GetFontData(font, None, 0, size):
        return None
    buffer = (ctypes.c_uint8 * size.value)()
    raw.FPDFFont_GetFontData(font, buffer, size.value, size)
    if (data := memoryview(buffer).cast("B"))[:4] != _SIGNATURE:
        return None
    try:
        (count,) = struct.unpack_from(">H", data, 4)
        tables = dict(struct.iter_unpack(">4s4xI4x", data[12 : 12 + 16 * count]))
        (style,) = struct.unpack_from(">H", data, tables[b"head"] + _MAC_STYLE)
        name = _postscript_name(data[tables[b"name"] :]) if b"name" in tables else ""
    except (struct.error, KeyError):
        return None
    return Identity(name, bool(style & 1), bool(style & 2))


def _postscript_name(table: memoryview) -> str:
    count, strings = struct.unpack_from(">2xHH", table)
    for number, length, start in struct.iter_unpack(">6x3H", table[6 : 6 + 12 * count]):
        if number == _POSTSCRIPT_NAME:  # it is ASCII, in one byte or in two
            return bytes(table[strings + start :][:length]).replace(b"\0", b"").decode("latin-1")
    return ""
