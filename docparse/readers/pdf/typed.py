"""Which of the words that OCR read a PDF already has as text."""

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from docparse.document import Document, PageInfo, PlacedWord
from docparse.readers.pdf.calls import LOCK
from docparse.readers.pdf.merging import holds_word
from docparse.readers.pdf.opening import open_page, open_pdf

_STEPS = 100  # to a point, since PDFium maps whole numbers


def without_typed_words(document: Document, data: bytes, password: str | None) -> Document:
    """Returns a copy without them, so that a searchable PDF never holds a word twice."""
    pages = []
    with open_pdf(data, password) as pdf:
        for page in document["pages"]:
            if words := [word for word in page.get("words", ()) if "confidence" in word]:
                with open_page(pdf, page["number"]) as source, LOCK:
                    words = _new_words(words, page, source)
            pages.append(page | {"words": words})
    return document | {"pages": pages}


def is_signed(data: bytes, password: str | None) -> bool:
    """Returns whether the PDF has a digital signature."""
    with open_pdf(data, password) as pdf, LOCK:
        return b"/ByteRange" in data and raw.FPDF_GetSignatureCount(pdf.raw) > 0


def _new_words(words: list[PlacedWord], page: PageInfo, source: pdfium.PdfPage) -> list[PlacedWord]:
    text = source.get_textpage()
    size = round(page["width"] * _STEPS), round(page["height"] * _STEPS)
    view = pdfium.PdfPosConv(source, (0, 0, *size, 0))

    def text_at(word: PlacedWord) -> str:
        left, top, right, bottom = (round(side * _STEPS) for side in word["bbox"])
        xs, ys = zip(view.to_page(left, top), view.to_page(right, bottom), strict=True)
        return str(text.get_text_bounded(min(xs), min(ys), max(xs), max(ys)))

    if not text.count_chars():
        return words
    return [word for word in words if not holds_word(text_at(word), word["text"])]
