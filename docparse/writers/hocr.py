"""hOCR 1.2: every word with its box, as XHTML."""

import math
from collections.abc import Iterator
from html import escape

from docparse.document import Block, Document, PageInfo, PlacedWord
from docparse.errors import OptionError, UnsupportedFormatError
from docparse.writers.word_lines import (
    Quad,
    WordLine,
    blocks_of_words,
    in_reading_order,
    is_right_to_left,
)
from docparse.writers.xml_text import NOT_XML

_PDF_DPI = 300  # hOCR's boxes are whole pixels, and whole points would be too coarse
_HEAD = """\
<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml">
<head>
<title>{title}</title>
<meta http-equiv="Content-Type" content="text/html; charset=utf-8"/>
<meta name="ocr-system" content="docparse"/>
<meta name="ocr-capabilities" content="ocr_page ocr_carea ocr_par ocr_line ocrx_word ocrp_wconf"/>
<meta name="ocr-number-of-pages" content="{pages}"/>
</head>
<body>"""


def to_hocr(document: Document) -> str:
    """Returns the hOCR of a PDF or an image that was read with `words=True`."""
    pages = document["pages"]
    if all(page["source"] == "structure" for page in pages):
        raise UnsupportedFormatError("Only PDFs and images have word boxes; export it as a PDF.")
    if not any("words" in page for page in pages):
        raise OptionError("The document has no word boxes; read it again with the words option.")
    lines = [_HEAD.format(title=_text(document["source"]), pages=len(pages))]
    for page, blocks in blocks_of_words(document):
        lines += _page(page, blocks, document["format"] == "pdf")
    return "\n".join([*lines, "</body>", "</html>", ""])


def _page(
    page: PageInfo, blocks: list[tuple[Block | None, list[WordLine]]], is_in_points: bool
) -> Iterator[str]:
    scale, number = _PDF_DPI / 72 if is_in_points else 1, page["number"]
    size = f"{round(page['width'] * scale)} {round(page['height'] * scale)}"
    resolution = f"; scan_res {_PDF_DPI} {_PDF_DPI}" if is_in_points else ""
    title = f"bbox 0 0 {size}; ppageno {number - 1}{resolution}"
    yield f'<div class="ocr_page" id="page_{number}" title="{title}">'
    for index, (_, lines) in enumerate(blocks, 1):
        name, box = f"{number}_{index}", _bbox([word for line in lines for word in line], scale)
        yield f' <div class="ocr_carea" id="block_{name}" title="{box}">'
        yield f'  <p class="ocr_par" id="par_{name}" title="{box}">'
        for row, line in enumerate(lines, 1):
            yield from _line(line, f"{name}_{row}", scale)
        yield "  </p>\n </div>"
    yield "</div>"


def _line(line: WordLine, name: str, scale: float) -> Iterator[str]:
    direction = Quad.of(line[0]).direction
    angle = -round(math.atan2(direction.imag, direction.real) / (math.pi / 2)) * 90 % 360
    title = _bbox(line, scale) + (f"; textangle {angle}" if angle else "")
    way = ' dir="rtl"' if is_right_to_left(line) else ""
    yield f'   <span class="ocr_line" id="line_{name}" title="{title}"{way}>'
    for index, word in enumerate(in_reading_order(line), 1):
        sureness = f"; x_wconf {round(100 * word['confidence'])}" if "confidence" in word else ""
        facts = f'id="word_{name}_{index}" title="{_bbox([word], scale)}{sureness}"'
        yield f'    <span class="ocrx_word" {facts}>{_text(word["text"])}</span>'
    yield "   </span>"


def _bbox(words: list[PlacedWord], scale: float) -> str:
    lefts, tops, rights, bottoms = zip(*(word["bbox"] for word in words), strict=True)
    sides = min(lefts), min(tops), max(rights), max(bottoms)
    return "bbox " + " ".join(str(max(round(side * scale), 0)) for side in sides)


def _text(text: str) -> str:
    return escape(NOT_XML.sub("\ufffd", text))
