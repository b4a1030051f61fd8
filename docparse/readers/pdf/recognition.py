"""Decides, page by page and picture by picture, between the text layer and OCR."""

import math
import re
from collections import Counter
from typing import TYPE_CHECKING

import pypdfium2 as pdfium

from docparse.layout.geometry import around
from docparse.options import Options
from docparse.page import Box, Page
from docparse.readers.pdf import legibility
from docparse.readers.pdf.merging import add_inset, with_typed_words
from docparse.readers.pdf.pictures import Pictures, SeenPictures, holds
from docparse.readers.pdf.pixels import render
from docparse.readers.pdf.scan_graphics import add_scan_graphics
from docparse.readers.words import count_read

if TYPE_CHECKING:
    from PIL import Image

_SCALE = 200 / 72  # pixels to a point, at which a page is drawn for OCR
_FINEST_SCALE = 300 / 72  # the same, for a page that is shrunk into a picture
_THUMBNAIL_SCALE = 0.25  # the same, to see whether a page looks like paper
_FILLS_THE_PAGE = 0.8  # of its area
_AGREES = 0.5  # of a text layer's words, that OCR finds too
_POOR = 0.09  # of an earlier OCR's words look misread
_CLEARLY_BETTER = 0.6  # times that share
_AS_GOOD = 0.02  # more than that share
_MOST_WORDS = 0.75  # of an earlier OCR's words, that ours must number too
_SURE = 0.85  # our OCR's confidence in the page
_EQUATIONS = 2  # plus and equals signs in an earlier OCR's text, from which we look for formulas
_SIGN = re.compile(r".{0,11}(?:=|\+(?!\d\d))")  # not late in a web address, nor in a phone number
_STRAY_WORDS = 5  # as many as OCR finds in a logo or a pattern


def best_reading(
    page: Page, source: pdfium.PdfPage, view: Box, options: Options, seen: SeenPictures
) -> Page:
    """Returns `page`, which holds the text layer, or what OCR reads where that is needed."""
    garbled = legibility.is_garbled(page)
    has_text = bool(legibility.all_words(page))
    scanned = legibility.may_hide_text(page) and (
        not has_text or legibility.looks_like_paper(render(source, _THUMBNAIL_SCALE))
    )
    if options.ocr == "never" and (garbled or scanned):
        fault = "the text layer is garbled" if garbled else "it has little or no text layer"
        page.warn("ocr_off", f"{fault}, and OCR is off; turn OCR on to read it.")
        return page
    if options.ocr == "always" or (scanned and not has_text):
        return _recognised(page, render(source, _SCALE), view, options)
    if garbled:
        return _less_garbled(page, _recognised(page, render(source, _SCALE), view, options))
    if (
        page.is_recognised
        and options.ocr != "never"
        and (read := _better_ocr(page, source, view, options))
    ):
        return read
    if page.is_recognised and options.ocr != "never":
        add_scan_graphics(page, source)
    if unmapped := legibility.unmapped_characters(page):
        message = f"{unmapped} of its characters have no Unicode value and are shown as \ufffd."
        words = ((one, word) for one in (page, *page.turned) for word in one.words)
        boxes = [one.to_view(around([word])) for one, word in words if "\ufffd" in word.text]
        page.warn("unmapped_characters", message, shown=boxes)
    if not scanned and (page.is_recognised or not page.pictures):
        return page
    pictures = Pictures(page, source, seen)
    if options.ocr == "never":
        if regions := list(filter(pictures.may_hold_text, pictures.regions(even_logos=False))):
            message = "a picture that may hold text was not read, since OCR is off."
            page.warn("picture_skipped", message, shown=regions)
        return page
    if scanned and not pictures.is_blank(view):
        read = _recognised(page, pictures.render(view, _SCALE), view, options)
        if count_read(read) > _STRAY_WORDS:
            return with_typed_words(read, page)
    return _with_pictures(page, pictures, view, options)


def _recognised(page: Page, image: "Image.Image", view: Box, options: Options) -> Page:
    from docparse.ocr import read_page

    return _in_place_of(page, read_page(image, page.number, options, view.right / image.width))


def _in_place_of(page: Page, read: Page) -> Page:
    read.warnings[:0] = page.warnings
    read.hidden = page.hidden
    read.comments = [(Box(0, 0, read.width, read.height), text) for _, text in page.comments]
    return read


def _less_garbled(page: Page, read: Page) -> Page:
    from docparse.readers.pictures.reading import TRUSTED

    stated, seen = (Counter(word.text for word in one.words) for one in (page, read))
    if (stated & seen).total() > _AGREES * stated.total():  # odd, as a gene sequence is, but right
        return page
    if (read.confidence or 0) < TRUSTED:
        page.warn(
            "wrong_characters",
            "the text layer is garbled, and OCR cannot read the page either; "
            "try a vision model, or export the PDF again.",
        )
        return page
    read.warn("reread_by_ocr", "the text layer is garbled, so it was read by OCR.")
    return read


def _better_ocr(page: Page, source: pdfium.PdfPage, view: Box, options: Options) -> Page | None:
    """Our reading, in place of an earlier OCR's that is poor or lacks a form's rules and boxes."""
    misread, is_form = legibility.misread_share(page), legibility.looks_like_form(page)
    if misread < _POOR and not is_form and not _may_have_formulas(page):
        return None
    read = _recognised(page, render(source, _SCALE), view, options)
    most = misread + _AS_GOOD if is_form else _CLEARLY_BETTER * misread
    if any(word.formula for word in read.words):  # no other program's OCR has them
        return read
    is_whole = count_read(read) > _MOST_WORDS * sum(len(word.text) > 1 for word in page.words)
    is_sure = (read.confidence or 0) > _SURE
    return read if is_whole and is_sure and legibility.misread_share(read) < most else None


def _may_have_formulas(page: Page) -> bool:
    """Whether an earlier OCR's text has equations, or what is left of them."""
    return sum(bool(_SIGN.match(word.text)) for word in page.words) >= _EQUATIONS


def _with_pictures(page: Page, pictures: Pictures, view: Box, options: Options) -> Page:
    done: list[Box] = []
    for region in pictures.regions(even_logos=bool(options.ocr_images)):
        if any(holds(larger, region) for larger in done):
            continue
        if is_print := pictures.is_print(region):
            done.append(region)
        if is_page := is_print and region.area > _FILLS_THE_PAGE * view.area:
            region = view
        scale = min(_SCALE * math.sqrt(view.area / region.area), _FINEST_SCALE)
        read = pictures.read(region, scale, is_print, options)
        if read and is_page and count_read(read) > len(page.words) / 2:
            return with_typed_words(_in_place_of(page, read), page)
        if read:
            add_inset(page, read, region)
    return page
