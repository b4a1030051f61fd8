"""Has OCR read chosen lines of a page's text, drawn alone."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from docparse.options import Options
from docparse.readers.pdf.calls import LOCK
from docparse.readers.pdf.objects import read_objects, switched_off

if TYPE_CHECKING:
    from docparse.ocr.recognition import LineReading

_PIXELS_OF_A_SIZE = 40  # to a font size, as the lines are drawn
_MOST_PIXELS = 20_000_000  # of the page as it is drawn
_CAP = 0.7  # font sizes: the height of a capital


class Strip(NamedTuple):
    """A line, on the page as a viewer shows it."""

    left: float
    right: float
    baseline: float
    size: float


def read_strips(
    source: pdfium.PdfPage, strips: list[Strip], options: Options
) -> tuple[list["LineReading"], float]:
    """Returns what OCR reads in each strip, and how many of its pixels make a point."""
    from docparse.ocr import read_placed_lines

    with LOCK:
        size = float(np.median([strip.size for strip in strips]))
        scale = min(_PIXELS_OF_A_SIZE / size, (_MOST_PIXELS / np.prod(source.get_size())) ** 0.5)
        objects = read_objects(source)
        drawings = objects.handles[objects.kinds != raw.FPDF_PAGEOBJ_TEXT].tolist()
        with switched_off(drawings):
            bitmap = source.render(
                scale, may_draw_forms=False, draw_annots=False, fill_color=(0,) * 4
            )
            pixels = 255 - bitmap.to_numpy()[..., 3]  # black on white, whatever its colours
            bitmap.close()
    places = [(a * scale, b * scale, y * scale, _CAP * own * scale) for a, b, y, own in strips]
    return read_placed_lines(pixels, places, options.model), scale
