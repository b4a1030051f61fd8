"""Whether a page's text layer says what the page shows."""

import re
from typing import TYPE_CHECKING

import numpy as np

from docparse.page import Page, Word

if TYPE_CHECKING:
    from PIL import Image

_NO_CHARACTER = re.compile("[\ufffd\ue000-\uf8ff]")
_LATIN_WORD = re.compile(r"[A-Za-z]{4,}")
_FEW_WORDS = 40  # no more than the stamp or the header that gets added to a scan
_OUTLINES_OF_A_PARAGRAPH = 150


def all_words(page: Page) -> list[Word]:
    return page.words + [word for turned in page.turned for word in turned.words]


def unmapped_characters(page: Page) -> int:
    return "".join([word.text for word in all_words(page)]).count("\ufffd")


def is_garbled(page: Page) -> bool:
    """Fonts without a Unicode map give glyph codes, or letters shifted as in `7KH` for `The`."""
    text = " ".join([word.text for word in all_words(page) if not word.font.math])
    characters = len(text) - text.count(" ")
    if len(_NO_CHARACTER.findall(text)) > 0.2 * characters > 2:
        return True
    # Seven letters make up about half of any text in Latin script; far less once it is shifted.
    letters = "".join(_LATIN_WORD.findall(text[:3000]))
    if len(letters) < max(30, 0.3 * min(characters, 2500)):
        return False
    return sum(map(letters.lower().count, "aeinost")) < 0.27 * len(letters)


def may_hide_text(page: Page) -> bool:
    """Little or no text, beside pictures or outlines that could be a page of it."""
    count = len(all_words(page))
    if not count:
        return bool(page.pictures or page.shapes or page.slanted)
    if count > _FEW_WORDS or page.is_recognised:
        return False
    pictured = sum((box.right - box.left) * (box.bottom - box.top) for box in page.pictures)
    return pictured > 0.6 * page.width * page.height or _outlined_letters(page) > (
        _OUTLINES_OF_A_PARAGRAPH + 10 * count
    )


def _outlined_letters(page: Page) -> int:
    return sum(
        shape.fill is not None and shape.fill < 0x404040 and 3 < shape.bottom - shape.top < 14
        for shape in page.shapes
        if not shape.is_rectangle
    )


def looks_like_paper(thumbnail: "Image.Image") -> bool:
    """Mostly one light tone, which tells a scan from a photograph behind a title."""
    grey = np.asarray(thumbnail.convert("L"), np.int16)
    paper = np.percentile(grey, 75)
    return bool(paper > 140 and (np.abs(grey - paper) < 30).mean() > 0.6)
