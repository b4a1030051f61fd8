"""A page's words with their boxes, for a caller who asked for them."""

from collections.abc import Iterator

from docparse.document import PlacedWord
from docparse.layout.scripts.directions import RIGHT_TO_LEFT
from docparse.options import Options
from docparse.page import Box, Page, Word
from docparse.readers.paged import PageReading, reading_of

_GAP = "[\ufffd]"  # stands for a line that OCR could not read


def count_read(page: Page) -> int:
    """Returns the number of words on a page, without the marks for lines that OCR could not
    read."""
    return sum(word.text != _GAP for word in page.words)


def placed_words(page: Page) -> Iterator[tuple[Word, Page]]:
    """Yields every word that runs straight, with the part of the page whose frame it is in."""
    for word in page.words:
        yield word, page
    for part in page.turned + page.insets:
        yield from placed_words(part)


def reading_with_words(page: Page, width: float, height: float, options: Options) -> PageReading:
    """Returns the page's reading, with its words if the options ask for them."""
    words = words_of(page, options)  # before layout, which may change them
    reading = reading_of(page, width, height)
    if reading.info and words is not None:
        reading.info["words"] = words
    return reading


def words_of(page: Page, options: Options) -> list[PlacedWord] | None:
    """Returns the words that the `words` option asks for; None if it asks for none of them."""
    if not options.words or (options.words == "ocr" and page.source != "ocr" and not page.insets):
        return None
    whole: list[tuple[str, Box, float | None, Page]] = []
    for word, part in [*placed_words(page), *((word, page) for word in page.slanted)]:
        text, box = word.text, Box(word.left, word.top, word.right, word.bottom)
        if word.glued and whole and whole[-1][3] is part and _touch(last := whole[-1][1], box):
            before = whole.pop()[0]  # a change of font parts no word
            text = text + before if RIGHT_TO_LEFT.search(before + text) else before + text
            box = Box(*map(min, last[:2], box[:2]), *map(max, last[2:], box[2:]))
        whole.append((text, box, word.confidence, part))
    return [
        _placed(*word)
        for word in whole
        if word[0] != _GAP and (options.words != "ocr" or word[2] is not None)
    ]


def _touch(a: Box, b: Box) -> bool:
    return abs(b.left - a.right) < b.bottom - b.top and a.top < b.bottom and b.top < a.bottom


def _placed(text: str, box: Box, confidence: float | None, part: Page) -> PlacedWord:
    word = PlacedWord(text=text, bbox=[round(side, 2) for side in part.to_view(box)])
    left, top, right, bottom = box
    if confidence is not None:
        word["confidence"] = round(confidence, 3)
    elif part.to_view(Box(left, top, left, top))[:2] == part.to_view(box)[:2]:
        return word  # it is upright, so its box says it all
    corners = (left, top), (right, top), (right, bottom), (left, bottom)
    word["corners"] = [[round(v, 2) for v in part.to_view(Box(*p, *p))[:2]] for p in corners]
    return word
