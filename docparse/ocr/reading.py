"""One image to one page: straighten it, read its lines, and find what else is on it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from docparse.layout.scripts.bidi import in_logical_order
from docparse.ocr import graphics
from docparse.ocr.bullets import with_bullets
from docparse.ocr.crops import Pixels
from docparse.ocr.dashes import with_dashes
from docparse.ocr.detection import DetectedLine, usual_cap
from docparse.ocr.doubts import (
    confidence,
    gaps_for,
    is_believable,
    is_dashed_rule,
    is_writing,
    lost_lines,
    page_doubt,
)
from docparse.ocr.engines import has_ink, read_by_model, read_by_rapidocr
from docparse.ocr.leaders import without_leaders
from docparse.ocr.light import grey_pixels
from docparse.ocr.maths.placeholders import fill_placeholders, with_placeholders
from docparse.ocr.maths.prose import without_formulas
from docparse.ocr.model import Model, load_model, one_thread
from docparse.ocr.recognition import LineReading
from docparse.ocr.routing import read_routed
from docparse.ocr.sequence import in_sequence
from docparse.ocr.sideways import read_sideways
from docparse.ocr.spreads import find_fold
from docparse.ocr.ticks import with_ticks
from docparse.ocr.typography import CAP_SHARE, set_words
from docparse.ocr.view import View, mapped_box
from docparse.options import Options
from docparse.page import Box, Page, Shape

_BODY_SIZE = 10  # the font size, in the page's units, that its usual text is given


@one_thread()
def read_page(
    image: Image.Image,
    number: int,
    options: Options,
    units_per_pixel: float = 1.0,
    *,
    model: Model | None = None,
) -> Page:
    """Reads an image as a page, straightened and upright; its `to_view` leads back to the image."""
    model = model or load_model(options.model)
    read_text = read_by_rapidocr if options.ocr_engine == "rapidocr" else read_by_model
    found, readings, rules, maths = read_text(model, View.of(grey_pixels(image)))
    readings = [
        reading
        for reading in without_leaders(found.pixels, readings)
        if not is_dashed_rule(reading)
    ]
    read = partial(read_routed, model, found.view)
    readings, rules = with_ticks(found.pixels, readings, rules, found.cap, read)
    readings = with_dashes(found.pixels, with_bullets(found.pixels, readings), rules, found.cap)
    sideways = read_sideways(model, found, [r.line for r in readings if r.text in ("☐", "☒")])
    readings = without_formulas(readings, maths, found.pixels)
    taken = [_seen_in(found.view, view, r.line) for view, some in sideways for r in some]
    writing = [reading.line for reading in readings if is_writing(reading)]
    drawing = graphics.find_drawing(found.pixels, writing, rules, taken, found.cap)

    # The grain of a picture can look like a few letters.
    readings = [r for r in readings if is_writing(r) or not drawing.covers(r.line.box)]
    kept = [reading for reading in readings if is_believable(reading)]
    lost = lost_lines([reading for reading in readings if not is_believable(reading)], kept)
    kept = with_placeholders(kept, maths)
    cap = usual_cap([reading.line for reading in kept]) if kept else found.cap
    scale = _BODY_SIZE * CAP_SHARE / cap
    gaps = gaps_for(lost, kept)
    page = _page(number, found.view, kept, scale, units_per_pixel, gaps)
    if fold := find_fold([r.line for r in kept], found.view.width, found.view.height):
        page.fold = fold * scale
    page.turned = [_page(number, view, some, scale, units_per_pixel) for view, some in sideways]
    page.rules = [_times(rule, scale) for rule in drawing.rules]
    page.pictures = [_times(picture, scale) for picture in drawing.pictures]
    fill_placeholders(page, maths, scale)
    page.shapes = [
        Shape(*_times(box, scale), True, grey * 0x010101) for box, grey in drawing.shades
    ]
    is_inked = bool(found.lines or drawing.pictures or has_ink(found))
    kept += [reading for _, some in sideways for reading in some]
    if doubt := page_doubt(kept, lost, is_inked, options.ocr_engine):
        code, message, lines = doubt
        views = {id(reading): view for view, some in sideways for reading in some}
        boxes = (_seen_in(found.view, views.get(id(r), found.view), r.line) for r in lines)
        page.warn(code, message, [_times(box, scale) for box in boxes])
    return page


@one_thread()
def read_placed_lines(
    pixels: Pixels, places: list[tuple[float, float, float, float]], model: Path | None = None
) -> list[LineReading]:
    """Reads lines whose left, right, baseline and cap height are known, in any script.

    Words come from the left, and Arabic and Hebrew as they stand.
    """
    lines = [DetectedLine.level(*place) for place in places]
    return read_routed(load_model(model), View.of(pixels), lines)


def _page(
    number: int,
    view: View,
    readings: list[LineReading],
    scale: float,
    units: float,
    gaps: Sequence[LineReading] = (),
) -> Page:
    to_source, limits = view.scaled(scale).to_source, view.source.shape[::-1] * 2
    page = Page(number, view.width * scale, view.height * scale, "ocr")
    page.to_view = lambda box: Box(
        *(np.clip(mapped_box(to_source, box), 0, limits) * units).tolist()
    )
    if readings or gaps:
        page.words = in_logical_order(set_words(in_sequence([*readings, *gaps]), scale))
    if readings:
        page.confidence = confidence(readings)
    return page


def _seen_in(view: View, turned: View, line: DetectedLine) -> Box:
    return mapped_box(np.linalg.inv(view.to_source) @ turned.to_source, line.box)


def _times(box: Box, scale: float) -> Box:
    return Box(*(float(side) * scale for side in box))
