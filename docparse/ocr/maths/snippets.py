"""Reads an image that is little more than a formula, such as a screenshot or a pasted equation.

It has no lines of text by which to tell its scale and its way up. So it is taken as upright,
and the scale comes from the size of its marks.
"""

import cv2
import numpy as np

from docparse.layout.geometry import around, grown
from docparse.ocr.light import evenly_lit
from docparse.ocr.maths import network
from docparse.ocr.maths.evidence import has_structure
from docparse.ocr.maths.finding import Look, look_closely
from docparse.ocr.maths.marks import FLAT, Marks
from docparse.ocr.maths.screening import prose_share
from docparse.ocr.model import Model
from docparse.ocr.recognition import LineReading
from docparse.ocr.view import View
from docparse.page import Box

_MOST_LETTERS = 120  # that the line recogniser reads in a snippet
_MOST_PROSE = 0.6  # of those, that are in words
_MEASURING_PIXELS = 1_000_000  # of the copy in which marks are measured
_SPECK = 0.02  # of the ink of a large mark: a mark with less is not measured
_USUAL_MARK = 0.65  # the quantile of the marks' heights that is measured
_MARK_HEIGHT = 0.62  # font sizes: what that comes to in a formula
_SMALLEST_TYPE = 8  # pixels of font size; smaller marks are noise
_MOST_AREA = 900  # square font sizes that a snippet's ink may be spread over
_MOST_LEFTOVERS = 2  # unnamed marks for each symbol; with more, it is another script or a drawing
_SCALE_TOLERANCE = 1.08  # it is small, so a second look costs little


def read_snippet(model: Model, source: View, readings: list[LineReading]) -> Look | None:
    """Returns what the symbol network finds in a small image, if that is mathematics.

    `readings` are what the line recogniser made of the image.
    """
    if sum(r.letters for r in readings) > _MOST_LETTERS or prose_share(readings) > _MOST_PROSE:
        return None
    if not (measured := _measure(source)):
        return None
    ink, size = measured
    if size < _SMALLEST_TYPE or ink.area > _MOST_AREA * size**2:
        return None
    region, zoom = grown(ink, size, size), network.FONT_SIZE / size
    look = look_closely(model, source, region, zoom, [], _SCALE_TOLERANCE)
    if len(look.leftovers) > _MOST_LEFTOVERS * len(look.symbols):
        return None
    is_whole = any(len(g.symbols) == len(look.symbols) and has_structure(g) for g in look.groups)
    return look if is_whole or look.proves_mathematics else None


def _measure(source: View) -> tuple[Box, float] | None:
    """Returns the box around an image's ink, and an estimate of its font size."""
    scale = min((_MEASURING_PIXELS / source.source.size) ** 0.5, 1)
    pixels = evenly_lit(source.scaled(scale).pixels)
    _, ink = cv2.threshold(pixels, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)
    marks = Marks(ink > 0)
    is_seen = marks.areas > _SPECK * marks.areas.max(initial=0)
    if not len(heights := marks.heights[is_seen & (marks.widths < FLAT * marks.heights)]):
        return None
    box = Box(*(side / scale for side in around(marks.where(is_seen))))
    return box, float(np.quantile(heights, _USUAL_MARK)) / scale / _MARK_HEIGHT
