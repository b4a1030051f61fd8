"""The text in a picture file that another document holds."""

import hashlib
import struct
from functools import partial

from PIL import Image

from docparse.diagnostics import Warn, doubt_warning
from docparse.document import Block
from docparse.errors import DamagedFileError, LimitError, MissingProgramError
from docparse.options import Options
from docparse.page import Box
from docparse.readers.pictures import Crop
from docparse.readers.pictures.frames import decoding, displayable, frame_of, open_image
from docparse.readers.pictures.likeness import (
    LETTERS_OF_A_LOGO,
    looks_like_print,
    working_copy,
    working_size,
)
from docparse.readers.pictures.reading import pass_on, read_picture

_MOST_VERDICTS = 1000  # pictures of which it is remembered whether they look like print
_verdicts: dict[tuple[bytes, Crop], bool] = {}  # a deck shows one picture on every slide
_EMF_SIGNATURE = b" EMF"  # in the header; see [MS-EMF]
_EMF_TEXT_RECORDS = (83, 84)  # the types of record that draw text
_EMF_LENGTH_AT = 44  # the offset in such a record of its number of characters


def picture_text(
    data: bytes, options: Options, warn: Warn = lambda *_: None, crop: Crop = (0, 0, 0, 0)
) -> list[Block]:
    """Returns a picture's text as blocks without page or box; none if it is not read."""
    if data[40:44] == _EMF_SIGNATURE and _letters_in_metafile(data) > LETTERS_OF_A_LOGO:
        warn(
            "unsupported",
            "An EMF drawing holds text that was not read; export the file as a PDF to read it.",
        )
    try:
        page = read_picture(partial(_pixels, data, crop), _is_print(data, crop), options, warn)
    except (_UndecodableError, LimitError):
        return []
    except MissingProgramError as error:
        warn("unsupported", str(error))
        return []
    if not page:
        return []
    from docparse.layout import lay_out
    from docparse.layout.geometry import holds_centre
    from docparse.readers.words import words_of

    blocks, words = [], words_of(page, options) or []
    for block in lay_out([page]):
        block.pop("page", None)
        box = block.pop("bbox", None)
        if box and (own := [word for word in words if holds_centre(Box(*box), Box(*word["bbox"]))]):
            block["words"] = own
        block.pop("continued", None)
        # A picture has no margins, and its headings are not the document's.
        if block["type"] == "figure":
            block.pop("doubts", None)  # they were a chart's, and only its labels are kept
        if block["type"] in ("heading", "header", "footer", "figure"):
            block["type"] = "paragraph"
            block.pop("level", None)
        if block.get("text") or block.get("rows"):
            blocks.append(block)
    doubts = [doubt_warning(b) for b in blocks if "doubts" in b]
    pass_on([*page.warnings, *doubts], warn)
    return blocks


class _UndecodableError(Exception):
    """The picture cannot be decoded. Unlike a damaged OCR model, that refuses no document."""


def _is_print(data: bytes, crop: Crop) -> bool:
    key = hashlib.sha256(data).digest(), crop
    if (verdict := _verdicts.get(key)) is None:
        if len(_verdicts) > _MOST_VERDICTS:
            _verdicts.clear()
        image = _pixels(data, crop, may_be_reduced=True)
        verdict = _verdicts[key] = looks_like_print(working_copy(image))
    return verdict


def _pixels(data: bytes, crop: Crop, may_be_reduced: bool = False) -> Image.Image:
    try:
        file = open_image(data)
        if may_be_reduced and not any(crop):
            with decoding():
                file.draft("L", working_size(file))
        image = displayable(frame_of(file, 1))
    except DamagedFileError as error:
        raise _UndecodableError from error
    left, top, right, bottom = (min(max(share, 0), 1) for share in crop)
    x, y = int(left * image.width), int(top * image.height)
    ends = round((1 - right) * image.width), round((1 - bottom) * image.height)
    return image.crop((x, y, max(ends[0], x + 1), max(ends[1], y + 1))) if any(crop) else image


def _letters_in_metafile(data: bytes) -> int:
    letters = start = 0
    while start + _EMF_LENGTH_AT + 4 <= len(data):
        kind, size = struct.unpack_from("<II", data, start)
        if kind in _EMF_TEXT_RECORDS:
            letters += struct.unpack_from("<I", data, start + _EMF_LENGTH_AT)[0]
        start += size or len(data)
    return letters
