"""PNG, JPEG, TIFF, BMP, WEBP, GIF and HEIC, read by OCR."""

import base64
import io
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from warnings import filterwarnings

import numpy as np
import pi_heif
from PIL import Image, ImageOps

from docparse import limits
from docparse.document import Block, Document, PageInfo, Picture, new_document
from docparse.errors import DamagedFileError, DocparseError, LimitError
from docparse.options import Options
from docparse.readers.paged import PageReading, add_readings, reading_of
from docparse.readers.spreading import read_pages

pi_heif.register_heif_opener()
# Pillow's own guard would refuse the photos of some phones; `_frame` applies ours.
Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS and max(Image.MAX_IMAGE_PIXELS, limits.MAX_PIXELS)
# Pillow's remarks on damaged tags would show as Python warnings, with a line of its source.
filterwarnings("ignore", category=UserWarning, module=r"PIL\.")

_FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "WEBP", "GIF", "HEIF")
_PAGED = ("TIFF", "HEIF")  # the frames of the others are animations or previews
_ANIMATED = ("GIF", "WEBP", "PNG")
_DAMAGED = "The image is damaged or cut short; save or copy it again."
_PILLOW_ERRORS = (
    OSError, ValueError, EOFError, SyntaxError, TypeError, LookupError, RuntimeError,
    OverflowError, struct.error,
)  # fmt: skip


def read(data: bytes, file_format: str, options: Options) -> Document:
    document = new_document(file_format)
    file, count = _opened(data, document["warnings"])
    numbers = options.chosen_pages(count)
    options.report(0, len(numbers))
    readings = read_pages(partial(_read_frame, file, options), numbers, _reopen, data, options)
    add_readings(document, readings, options)
    if not document["pages"]:
        raise DamagedFileError(_DAMAGED)
    if options.images:
        _attach_pictures(file, document["blocks"])
    return document


def page_images(data: bytes, options: Options) -> Iterator[tuple[int, Image.Image]]:
    """The chosen frames and their numbers, as a viewer shows them."""
    file, count = _opened(data, [])
    for number in options.chosen_pages(count):
        yield number, _displayable(_frame(file, number))


def _read_frame(file: Image.Image, options: Options, number: int) -> PageReading:
    if not options.images:
        file.draft("L", None)  # a JPEG decodes twice as fast without its colours
    try:
        image = _frame(file, number)
    except DamagedFileError:
        return PageReading([f"page {number}: its pixels are damaged and were not read."])
    if options.ocr == "never":
        return PageReading(
            [f"page {number}: an image has no text to read without OCR; set OCR to auto."],
            PageInfo(number=number, width=image.width, height=image.height, source="ocr"),
        )
    from docparse.ocr import read_page

    return reading_of(read_page(image, number, options), image.width, image.height)


def _reopen(data: bytes, options: Options) -> Callable[[int], PageReading]:
    return partial(_read_frame, _opened(data, [])[0], options)


def _opened(data: bytes, warnings: list[str]) -> tuple[Image.Image, int]:
    """The file, and how many pages it has."""
    with _decoding():
        file = Image.open(io.BytesIO(data), formats=_FORMATS)
        if file.format in _ANIMATED and getattr(file, "is_animated", False):
            warnings.append("page 1: the image is animated; only its first frame was read.")
    count = 1
    while file.format in _PAGED:
        try:
            file.seek(count)
        except EOFError:
            break
        except _PILLOW_ERRORS:
            warnings.append(f"page {count + 1}: the file is damaged from here on; copy it again.")
            with _decoding():
                file = Image.open(io.BytesIO(data), formats=_FORMATS)
            break
        if (count := count + 1) > limits.MAX_PAGES:
            raise LimitError(f"The file has more than {limits.MAX_PAGES:,} pages; split it.")
    return file, count


def _frame(file: Image.Image, number: int) -> Image.Image:
    with _decoding():
        file.seek(number - 1)
        if file.width * file.height > limits.MAX_PIXELS:
            raise Image.DecompressionBombError
        file.load()
        across, down = map(float, file.info.get("dpi") or (1, 1))
        ImageOps.exif_transpose(file, in_place=True)
        image = file.copy() if file.format in _PAGED else file  # the next frame takes its place
        # A fax in standard mode has half as many rows to the inch as columns.
        if file.format == "TIFF" and down > 0 and 1.5 < across / down < 2.5:
            return image.resize((image.width, round(image.height * across / down)))
        return image


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except DocparseError:
        raise
    except Image.DecompressionBombError as error:
        raise LimitError(
            f"The image has more than {limits.MAX_PIXELS // 10**6} million pixels; scale it down."
        ) from error
    except _PILLOW_ERRORS as error:
        raise DamagedFileError(_DAMAGED) from error


def _displayable(image: Image.Image) -> Image.Image:
    """In a mode that PNG can hold."""
    if image.mode.startswith(("I", "F")):
        deep = np.nan_to_num(np.asarray(image, np.float32)).clip(min=0)
        return Image.fromarray((deep * (255 / (deep.max() or 1))).astype(np.uint8))
    if image.mode in ("1", "L", "RGB") and not image.has_transparency_data:
        return image
    return image.convert("RGBA" if image.has_transparency_data else "RGB")


def _attach_pictures(file: Image.Image, blocks: list[Block]) -> None:
    shown: dict[int, Image.Image] = {}
    for block in blocks:
        if block["type"] == "figure":
            if (number := block["page"]) not in shown:
                shown = {number: _displayable(_frame(file, number))}
            left, top, right, bottom = map(round, block["bbox"])
            crop = shown[number].crop((left, top, max(right, left + 1), max(bottom, top + 1)))
            crop.save(encoded := io.BytesIO(), "PNG")
            data = base64.b64encode(encoded.getvalue()).decode()
            block["image"] = Picture(media_type="image/png", data=data)
