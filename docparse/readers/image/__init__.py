"""PNG, JPEG, TIFF, BMP, WEBP, GIF and HEIC, read by OCR."""

import base64
import io
from collections.abc import Callable, Iterator
from functools import partial

from PIL import Image

from docparse.diagnostics import add_warnings, new_warning
from docparse.document import Block, Document, PageInfo, Picture, WarningDetail, new_document
from docparse.errors import DamagedFileError
from docparse.options import Options
from docparse.readers.paged import PageReading, add_readings
from docparse.readers.pictures.frames import DAMAGED, displayable, frame_of, pages_of
from docparse.readers.spreading import read_pages
from docparse.readers.words import reading_with_words


def read(data: bytes, file_format: str, options: Options) -> Document:
    document = new_document(file_format)
    warnings: list[WarningDetail] = []
    file, count = pages_of(data, warnings)
    add_warnings(document, warnings)
    numbers = options.chosen_pages(count)
    if options.chooses_pages:
        document["page_count"] = count
    options.report(0, len(numbers))
    readings = read_pages(partial(_read_frame, file, options), numbers, _reopen, data, options)
    add_readings(document, readings, options)
    if not document["pages"]:
        raise DamagedFileError(DAMAGED)
    if options.images:
        _attach_pictures(file, document["blocks"])
    return document


def page_images(data: bytes, options: Options) -> Iterator[tuple[int, Image.Image]]:
    """The chosen frames and their numbers, as a viewer shows them."""
    file, count = pages_of(data, [])
    for number in options.chosen_pages(count):
        yield number, displayable(frame_of(file, number))


def _read_frame(file: Image.Image, options: Options, number: int) -> PageReading:
    if not options.images:
        file.draft("L", None)  # a JPEG decodes twice as fast without its colours
    try:
        image = frame_of(file, number)
    except DamagedFileError:
        message = "its pixels are damaged and were not read."
        return PageReading([new_warning("damaged", message, page=number)])
    if options.ocr == "never":
        message = "an image has no text to read without OCR; set OCR to auto."
        return PageReading(
            [new_warning("ocr_off", message, page=number)],
            PageInfo(number=number, width=image.width, height=image.height, source="ocr"),
        )
    from docparse.ocr import read_page

    return reading_with_words(read_page(image, number, options), image.width, image.height, options)


def _reopen(data: bytes, options: Options) -> Callable[[int], PageReading]:
    return partial(_read_frame, pages_of(data, [])[0], options)


def _attach_pictures(file: Image.Image, blocks: list[Block]) -> None:
    shown: dict[int, Image.Image] = {}
    for block in blocks:
        if block["type"] == "figure":
            if (number := block["page"]) not in shown:
                shown = {number: displayable(frame_of(file, number))}
            left, top, right, bottom = map(round, block["bbox"])
            crop = shown[number].crop((left, top, max(right, left + 1), max(bottom, top + 1)))
            crop.save(encoded := io.BytesIO(), "PNG")
            data = base64.b64encode(encoded.getvalue()).decode()
            block["image"] = Picture(media_type="image/png", data=data)
