"""The single glyphs of a page's words, made only for the words that a formula asks about."""

import unicodedata
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from docparse.layout.maths.symbols import ROUNDHAND
from docparse.page import Font, Glyph, Word
from docparse.readers.pdf import maths_fonts, spelling

# Fonts and writers disagree on which phi has which value. The straight one is the taller.
_PHIS = "φϕ"
_TALL_LETTER = 0.58  # font sizes above the baseline, which the straight one passes


class Glyphs:
    def __init__(self) -> None:
        self._places: dict[Word, tuple[int, int]] = {}
        self._text = ""
        self._measures: NDArray[Any] = np.empty(0)

    def note(self, words: list[Word], edges: list[int], text: str, measures: NDArray[Any]) -> None:
        """Keeps what the glyphs of those words are made from.

        Word `i` has the characters from `edges[i]` to `edges[i + 1]`.

        Each has a row of `measures`: its left, its right, its baseline, and the box of its ink.
        """
        self._places = dict(zip(words, pairwise(edges), strict=True))
        self._text, self._measures = text, measures

    def of(self, word: Word) -> list[Glyph]:
        """Returns the word's glyphs, from the left."""
        size, font = word.size, word.font
        if word not in self._places:  # typed into a form
            box = word.left, word.top, word.right, word.bottom
            return [Glyph(word.text, *box, word.baseline, size, font)]
        start, end = self._places[word]
        glyphs: list[Glyph] = []
        for text, row in zip(
            self._text[start:end], self._measures[start:end].tolist(), strict=True
        ):
            left, right, baseline, ink_left, top, ink_right, bottom = row
            if "\ufe00" <= text <= "\ufe0f":  # it selects a form of the glyph before it
                if glyphs and text == ROUNDHAND and not glyphs[-1].text.endswith(text):
                    glyphs[-1].text += text
                continue
            if unicodedata.combining(text):  # it has no width of its own
                left, right = ink_left, ink_right
            elif text in _PHIS:
                text = _PHIS[baseline - top > _TALL_LETTER * size]
            glyphs.append(
                Glyph(_meaning(text, font), left, top, right, bottom, baseline, size, font)
            )
        return glyphs


@lru_cache(maxsize=16384)
def _meaning(character: str, font: Font) -> str:
    text = spelling.spelled(character, font)
    return maths_fonts.exact_character(text, font.name) if font.math and len(text) == 1 else text
