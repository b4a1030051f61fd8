"""Opens an image file, and gives its frames as a viewer shows them."""

import io
import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from warnings import filterwarnings

import numpy as np
from PIL import Image, ImageOps

from docparse.diagnostics import new_warning
from docparse.document import WarningDetail
from docparse.errors import DamagedFileError, DocparseError, LimitError, MissingProgramError
from docparse.support import limits

# Pillow's own guard would refuse the photos of some phones; `frame_of` applies ours.
Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS and max(Image.MAX_IMAGE_PIXELS, limits.MAX_PIXELS)
# Pillow's remarks on damaged tags would show as Python warnings, with a line of its source.
filterwarnings("ignore", category=UserWarning, module=r"PIL\.")
filterwarnings("ignore", category=Image.DecompressionBombWarning)

_FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "WEBP", "GIF")
_HEIF = re.compile(rb"....ftyp(?:hei[cxms]|hev[cx]|m[is]f1)", re.DOTALL)
_PAGED = ("TIFF", "HEIF")  # the frames of the others are animations or previews
_ANIMATED = ("GIF", "WEBP", "PNG")
DAMAGED = "The image is damaged or cut short; save or copy it again."
_PILLOW_ERRORS = (
    OSError, ValueError, EOFError, SyntaxError, TypeError, LookupError, RuntimeError,
    OverflowError, struct.error,
)  # fmt: skip


def open_image(data: bytes) -> Image.Image:
    """Opens an image file, and reads only its header."""
    if is_heif := _HEIF.match(data):
        _register_heif()
    with decoding():
        return Image.open(io.BytesIO(data), formats=("HEIF",) if is_heif else _FORMATS)


def _register_heif() -> None:
    """Lets Pillow open HEIC. The library is an extra because its wheels are GPL."""
    try:
        import pillow_heif
    except ImportError:
        raise MissingProgramError(
            "A HEIC image needs docparse's `heic` extra; install it, or save the image as a JPEG."
        ) from None
    pillow_heif.register_heif_opener()


def pages_of(data: bytes, warnings: list[WarningDetail]) -> tuple[Image.Image, int]:
    """Returns the opened file, and how many pages it has."""
    file = open_image(data)
    with decoding():
        if file.format in _ANIMATED and getattr(file, "is_animated", False):
            message = "the image is animated; only its first frame was read."
            warnings.append(new_warning("unsupported", message, page=1))
    count = 1
    while file.format in _PAGED:
        try:
            file.seek(count)
        except EOFError:
            break
        except _PILLOW_ERRORS:
            message = "the file is damaged from here on; copy it again."
            warnings.append(new_warning("damaged", message, page=count + 1))
            file = open_image(data)
            break
        if (count := count + 1) > limits.MAX_PAGES:
            raise LimitError(f"The file has more than {limits.MAX_PAGES:,} pages; split it.")
    return file, count


def frame_of(file: Image.Image, number: int) -> Image.Image:
    """Decodes one page of the file, counted from 1, upright and with square pixels."""
    with decoding():
        file.seek(number - 1)
        if file.width * file.height > limits.MAX_PIXELS:
            raise Image.DecompressionBombError
        file.load()
        across, down = map(float, file.info.get("dpi") or (1, 1))
        ImageOps.exif_transpose(file, in_place=True)
        image = file.copy() if file.format in _PAGED else file  # the next frame takes its place
        # A fax in standard mode has half as many rows to the inch as columns.
        if file.format == "TIFF" and down > 0 and abs(across / down - 2) < 0.5:
            return image.resize((image.width, round(image.height * across / down)))
        return image


@contextmanager
def decoding() -> Iterator[None]:
    """Turns Pillow's errors in the `with` block into ours."""
    try:
        yield
    except DocparseError:
        raise
    except Image.DecompressionBombError as error:
        raise LimitError(
            f"The image has more than {limits.MAX_PIXELS // 10**6} million pixels; scale it down."
        ) from error
    except _PILLOW_ERRORS as error:
        raise DamagedFileError(DAMAGED) from error


def displayable(image: Image.Image) -> Image.Image:
    """Converts the image to a mode that PNG can hold."""
    if image.mode.startswith(("I", "F")):
        deep = np.nan_to_num(np.asarray(image, np.float32)).clip(min=0)
        return Image.fromarray((deep * (255 / (deep.max() or 1))).astype(np.uint8))
    if image.mode in ("1", "L", "RGB") and not image.has_transparency_data:
        return image
    return image.convert("RGBA" if image.has_transparency_data else "RGB")
