"""Decides, page by page, between the text layer and OCR."""

from collections import Counter

import pypdfium2 as pdfium

from docparse.options import Options
from docparse.page import Box, Page, Word
from docparse.readers.pdf import legibility
from docparse.readers.pdf.pixels import render

_SCALE = 200 / 72
_TRUSTED = 0.6  # OCR's confidence in a page
_SMALLEST_PICTURE_WITH_TEXT = 24


def best_reading(page: Page, source: pdfium.PdfPage, view: Box, options: Options) -> Page:
    """`page`, which holds the text layer, or what OCR makes of it where that is needed."""
    place = f"page {page.number}:"
    garbled = legibility.is_garbled(page)
    has_text = bool(legibility.all_words(page))
    scanned = legibility.may_hide_text(page) and (
        not has_text or legibility.looks_like_paper(render(source, 0.25))
    )
    if options.ocr == "never":
        if garbled or scanned:
            fault = "the text layer is garbled" if garbled else "it has little or no text layer"
            page.warnings.append(f"{place} {fault}, and OCR is off; turn OCR on to read it.")
        return page
    if options.ocr == "always" or garbled or (scanned and not has_text):
        read = _recognised(page, source, view, options)
        if garbled and options.ocr == "auto":
            if _agreement(page, read) > 0.5:  # odd text, such as a gene sequence, but right
                return page
            if (read.confidence or 0) < _TRUSTED:  # another script: OCR would only invent letters
                page.warnings.append(
                    f"{place} the text layer is garbled, and OCR cannot read the page either; "
                    "try a vision model, or export the PDF again."
                )
                return page
            read.warnings.append(f"{place} the text layer is garbled, so it was read by OCR.")
        return read
    if scanned:
        read = _recognised(page, source, view, options)
        if len(read.words) > 1.3 * len(legibility.all_words(page)) + 5:
            return read
    elif options.ocr_images and not page.is_recognised:
        _add_text_of_pictures(page, source, view, options)
    if unmapped := legibility.unmapped_characters(page):
        page.warnings.append(
            f"{place} {unmapped} of its characters have no Unicode value and are shown as \ufffd."
        )
    return page


def _recognised(page: Page, source: pdfium.PdfPage, view: Box, options: Options) -> Page:
    from docparse.ocr import read_page

    image = render(source, _SCALE)
    read = read_page(image, page.number, options, units_per_pixel=view.right / image.width)
    read.warnings[:0] = page.warnings
    read.comments = [(Box(0, 0, read.width, read.height), text) for _, text in page.comments]
    return read


def _agreement(layer: Page, read: Page) -> float:
    stated, seen = (Counter(word.text for word in page.words) for page in (layer, read))
    return (stated & seen).total() / max(stated.total(), 1)


def _add_text_of_pictures(page: Page, source: pdfium.PdfPage, view: Box, options: Options) -> None:
    """Each picture becomes an inset: a small page of its own, less what the text layer has."""
    from docparse.ocr import read_page

    for picture in dict.fromkeys(page.pictures):
        left, top, right, bottom = shown = page.to_view(picture)
        if min(right - left, bottom - top) < _SMALLEST_PICTURE_WITH_TEXT:
            continue
        image = render(source, _SCALE, list(shown))
        inset = read_page(image, page.number, options, (right - left) / image.width)

        def to_view(box: Box, own=inset.to_view, x: float = left, y: float = top) -> Box:  # type: ignore[no-untyped-def]
            box = own(box)
            return Box(box.left + x, box.top + y, box.right + x, box.bottom + y)

        inset.to_view = to_view
        known = [page.to_view(_box(word)) for word in page.words]
        inset.words = [w for w in inset.words if not _is_within(to_view(_box(w)), known)]
        inset.pictures = []
        page.insets.append(inset)


def _box(word: Word) -> Box:
    return Box(word.left, word.top, word.right, word.bottom)


def _is_within(box: Box, others: list[Box]) -> bool:
    x, y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
    return any(
        other.left <= x <= other.right and other.top <= y <= other.bottom for other in others
    )
