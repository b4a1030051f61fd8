"""The rules and figures of a scan that has another program's OCR layer, which holds only words."""

import re
from statistics import median

import numpy as np
import pypdfium2 as pdfium

from docparse.layout.geometry import BoxIndex, around, encloses, grown, height, holds_centre, width
from docparse.page import Box, Page, Shape, Word
from docparse.readers.pdf.pixels import render

_SCALE = 1.25  # pixels a point
_CAP_HEIGHT = 0.7  # font sizes
_LARGEST_TYPE = 1 / 50  # of the page's width; a page of drawings has no true sizes
_INK = 190  # the level of grey that ink is darker than
_WORD = re.compile(r"\w{3}|[^\x00-\u2e7f]")  # three letters or digits, or an ideograph
_LONG_RULE = 6  # font sizes: a shorter one may be a stroke of a drawing
_SMALLEST_DRAWING = 1.7  # font sizes each way, which no letter of the text reaches


def add_scan_graphics(page: Page, source: pdfium.PdfPage) -> None:
    """Adds the rules and drawings that the pixels show, and drops drawings read as letters."""
    import cv2

    from docparse.ocr import graphics
    from docparse.ocr.detection import DetectedLine

    whole = Box(0, 0, page.width, page.height)
    if not page.words or not np.allclose(page.to_view(whole), whole, atol=1):
        return  # its text runs another way than its pixels
    pixels = np.asarray(render(source, _SCALE).convert("L"))
    scale = pixels.shape[1] / page.width
    size = min(median(word.size for word in page.words), _LARGEST_TYPE * page.width)
    ends = (
        np.array([(w.left, w.right, w.baseline, w.baseline) for w in page.words], np.float32)
        * scale
    )
    lines = [
        DetectedLine(e[:2], e[2:], _CAP_HEIGHT * w.size * scale)
        for e, w in zip(ends, page.words, strict=True)
    ]
    found = graphics.find_rules(pixels, lines, _CAP_HEIGHT * size * scale)
    rules = [Box(*(side / scale for side in rule)) for rule in found]

    ink = (pixels < _INK).view(np.uint8)
    long = (rule for rule in rules if max(width(rule), height(rule)) > _LONG_RULE * size)
    for item in *long, *(around([word]) for word in page.words if _is_word(word)):
        left, top, right, bottom = (max(round(side * scale), 0) for side in grown(item, 2, 2))
        ink[top:bottom, left:right] = 0
    outlines, _ = cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    drawings = [
        Shape(x / scale, y / scale, (x + across) / scale, (y + down) / scale, False, None)
        for x, y, across, down in map(cv2.boundingRect, outlines)
        if min(across, down) > _SMALLEST_DRAWING * size * scale and 2 * across * down < ink.size
    ]
    near = BoxIndex(drawings)
    page.shapes += drawings
    page.rules += [r for r in rules if not any(encloses(d, r) for d in near.touching(*r))]
    page.words = [
        word
        for word in page.words
        if _is_word(word)
        or word.size < _SMALLEST_DRAWING * size
        or not any(holds_centre(d, word) for d in near.touching(*around([word])))
    ]


def _is_word(word: Word) -> bool:
    """Tells whether it looks like a word, and not like a drawing that was read as letters."""
    return bool(_WORD.search(word.text))
