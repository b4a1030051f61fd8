"""What an embedded TrueType program knows of its glyphs: their characters and their ink."""

import io
import logging
import struct
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from unicodedata import normalize

from fontTools.ttLib import TTFont

from docparse.readers.pdf.shaping.substitutions import derived_texts

# With no handler at all, Python prints its remarks on each fault among our own warnings.
logging.getLogger("fontTools").addHandler(logging.NullHandler())

Ink = tuple[float, float, float, float]  # least x and y, then greatest, in font sizes


class Program:
    """A font program.

    `glyphs` has the glyph of each code, and is empty if they are the same numbers. It is None for a
    simple font, whose table of characters only restates its codes.
    """

    def __init__(self, data: bytes = b"", glyphs: Sequence[int] | None = ()) -> None:
        self._glyphs = glyphs or ()
        self._characters: dict[int, list[str]] = defaultdict(list)
        self._outlines, self._starts, self._em = b"", list[int](), 1000
        self._font: TTFont | None = None
        with suppress(Exception):  # subsets lack tables, and fontTools raises whatever it meets
            self._font = font = TTFont(io.BytesIO(data), lazy=True)
            font.setGlyphOrder(list(map(str, range(font["maxp"].numGlyphs))))
            self._em = font["head"].unitsPerEm or self._em
            self._outlines, self._starts = font.getTableData("glyf"), font["loca"].locations
            if glyphs is None:
                table = font["cmap"].tables[0].cmap
                self._glyphs = [int(table.get(c) or table.get(c + 0xF000, 0)) for c in range(256)]
                return
            for character, glyph in (font.getBestCmap() or {}).items():
                self._characters[int(glyph)].append(chr(character))

    def characters(self, code: int) -> list[str]:
        """Returns the characters that the font draws with this glyph, as far as it still tells."""
        return self._characters.get(self._glyph(code), [])

    def derived_text(self, code: int) -> str:
        """Returns the text of a ligature or a variant, if the subset keeps the rules for it."""
        return self._derived.get(self._glyph(code), "")

    @cached_property
    def _derived(self) -> dict[int, str]:
        letters = {glyph: normalize("NFKC", min(own)) for glyph, own in self._characters.items()}
        with suppress(Exception):
            if self._font is not None and letters and "GSUB" in self._font:
                return derived_texts(self._font["GSUB"].table, letters)
        return {}

    def ink(self, code: int) -> Ink | None:
        """Returns the glyph's box: all zero if it is blank, None if the program does not tell."""
        if (glyph := self._glyph(code)) + 1 >= len(self._starts):
            return None
        header = self._outlines[self._starts[glyph] : self._starts[glyph + 1]][:10]
        sides = struct.unpack(">5h", header.ljust(10, b"\0"))[1:]
        left, bottom, right, top = (side / self._em for side in sides)
        return left, bottom, right, top

    def _glyph(self, code: int) -> int:
        return self._glyphs[code] if code < len(self._glyphs) else code
