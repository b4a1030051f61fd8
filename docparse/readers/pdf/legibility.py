"""Whether a page's text layer says what the page shows."""

import re
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from docparse.page import Page, Word
from docparse.readers.pdf.word_shapes import is_malformed

if TYPE_CHECKING:
    from PIL import Image

_NO_CHARACTER = re.compile("[\ufffd\ue000-\uf8ff]")
_LATIN_WORD = re.compile(r"[A-Za-z]{4,}")
_LATIN_LETTER = re.compile("[A-Za-z]")
_STRAY_SIGN = re.compile(r"[a-z][\d.,:][a-z]")
_FEWEST_LABELS = 8  # words that end in a colon, on a form
_LABELS = 0.04  # share of a form's words that do
_FEWEST_BLANKS = 3  # rows of ___ on a form
_FEW_WORDS = 40  # words in the stamp or the header that gets added to a scan
_OUTLINES_OF_A_PARAGRAPH = 150  # shapes, where letters are drawn as outlines
_OUTLINES_OF_A_WORD = 10  # further shapes that are allowed for each typed word
_LOWEST_LETTER = 3  # points: the height of such an outline
_TALLEST_LETTER = 14  # points
_DARK = 0x404040  # the lightest colour of such an outline
_SAMPLE = 3000  # characters whose letters are counted
_FEWEST_LETTERS = 30  # Latin letters that must be among them
_LATIN = 0.3  # share of the sample that must be Latin words
_COMMON_LETTERS = 0.27  # share of the seven commonest letters: with less, they are shifted
_UNMAPPED = 0.2  # share of the characters without a Unicode value, on a garbled page
_PICTURED = 0.6  # share of a scanned page that pictures cover
_BARE = 0.6  # share of a scan that is bare paper
_PAPER_PERCENTILE = 75  # the percentile of grey levels that is taken for the paper
_DARKEST_PAPER = 140  # its grey level, at least
_PAPER_TONES = 30  # grey levels by which paper varies


def all_words(page: Page) -> list[Word]:
    """Returns the page's words, whichever way they run."""
    return page.words + [word for turned in page.turned for word in turned.words]


def printed_words(page: Page) -> list[Word]:
    """Returns the words of the page itself, and not of the fields that lie over it."""
    return [word for word in all_words(page) if not word.widget]


def unmapped_characters(page: Page) -> int:
    """Counts the characters that have no Unicode value."""
    return "".join([word.text for word in all_words(page)]).count("\ufffd")


def is_garbled(page: Page) -> bool:
    """Tells whether it holds glyph codes, or letters shifted as in `7KH` for `The`."""
    text = " ".join([word.text for word in all_words(page) if not word.font.math])
    characters = len(text) - text.count(" ")
    if len(_NO_CHARACTER.findall(text)) > _UNMAPPED * characters > 2:
        return True
    # Seven letters make up about half of any text in Latin script; far less once it is shifted.
    sample = text[:_SAMPLE]
    letters = "".join(_LATIN_WORD.findall(sample)).lower()
    if len(letters) < max(_FEWEST_LETTERS, _LATIN * (len(sample) - sample.count(" "))):
        return False
    return sum(map(letters.count, "aeinost")) < _COMMON_LETTERS * len(letters)


def misread_share(page: Page) -> float:
    """Returns the share of an OCR's Latin words with stray signs, or in loose letters."""
    texts = "".join([" " * (not word.glued) + word.text for word in page.words]).split()
    latin = list(filter(_LATIN_LETTER.search, texts))
    odd = sum(is_malformed(text) or bool(_STRAY_SIGN.search(text)) for text in latin)
    loose = sum(len(a) == 1 and len(b) <= 2 and (a + b).isalpha() for a, b in pairwise(latin))
    return (odd + loose) / len(latin) if len(latin) > _FEW_WORDS else 0


def looks_like_form(page: Page) -> bool:
    """Tells whether it has many labels, or some typed blanks."""
    labels = sum(word.text.endswith(":") for word in page.words)
    blanks = sum("___" in word.text for word in page.words)
    return blanks >= _FEWEST_BLANKS or labels >= max(_FEWEST_LABELS, _LABELS * len(page.words))


def may_hide_text(page: Page) -> bool:
    """Tells whether it has little text, beside pictures or outlines that could be a page of it."""
    count = len(printed_words(page))
    if not count:
        return bool(page.pictures or page.shapes or page.slanted)
    if count > _FEW_WORDS or page.is_recognised:
        return False
    pictured = sum((box.right - box.left) * (box.bottom - box.top) for box in page.pictures)
    return pictured > _PICTURED * page.width * page.height or _outlined_letters(page) > (
        _OUTLINES_OF_A_PARAGRAPH + _OUTLINES_OF_A_WORD * count
    )


def _outlined_letters(page: Page) -> int:
    return sum(
        shape.fill is not None
        and shape.fill < _DARK
        and _LOWEST_LETTER < shape.bottom - shape.top < _TALLEST_LETTER
        for shape in page.shapes
        if not shape.is_rectangle
    )


def looks_like_paper(thumbnail: "Image.Image") -> bool:
    """Tells a scan, which is mostly one light tone, from a photograph behind a title."""
    grey = np.asarray(thumbnail.convert("L"), np.int16)
    paper = np.percentile(grey, _PAPER_PERCENTILE)
    return bool(paper > _DARKEST_PAPER and (np.abs(grey - paper) < _PAPER_TONES).mean() > _BARE)
