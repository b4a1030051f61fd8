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
from docparse.ocr.detection import Line, usual_cap
from docparse.ocr.doubts import (
    confidence,
    gaps_for,
    is_believable,
    is_dashed_rule,
    is_writing,
    lost_lines,
    page_doubt,
)
from docparse.ocr.leaders import without_leaders
from docparse.ocr.light import grey_pixels
from docparse.ocr.model import Model, load_model, one_thread
from docparse.ocr.rapid import read_with_rapidocr
from docparse.ocr.recognition import Reading
from docparse.ocr.routing import read_routed
from docparse.ocr.sequence import in_sequence
from docparse.ocr.show_through import without_show_through
from docparse.ocr.sideways import read_sideways
from docparse.ocr.spreads import find_fold
from docparse.ocr.straighten import Survey, straightened, survey
from docparse.ocr.ticks import with_ticks
from docparse.ocr.typography import CAP_SHARE, set_words
from docparse.ocr.view import View, mapped_box
from docparse.options import Options
from docparse.page import Box, Page, Shape

_BODY_SIZE = 10
_POSTER_CAP = 32  # pixels; the detector sees larger type whole only from farther away
_WELL_READ = 0.85  # legibility
_NO_LINES = 15  # letters; a detector that finds fewer may have seen only parts of large ones
_SURELY_TEXT = 0.95  # legibility of what only Paddle's detector finds
_LONGEST_SIGN = 5  # times its shorter side
_INK = 128  # grey
_LEAST_INK = 0.002  # of a page that is not blank


@one_thread()
def read_page(
    image: Image.Image,
    number: int,
    options: Options,
    units_per_pixel: float = 1.0,
    *,
    model: Model | None = None,
) -> Page:
    """The page is straightened and upright; its `to_view` leads back to the image."""
    model = model or load_model(options.model)
    found = straightened(model, View.of(grey_pixels(image)))
    if options.ocr_engine == "rapidocr":
        found, readings = _read_by_rapidocr(model, found)
        rules = graphics.find_rules(found.pixels, found.lines, found.cap)
    else:
        found = found._replace(
            lines=without_show_through(model, found.view, found.pixels, found.lines)
        )
        rules = graphics.find_rules(found.pixels, found.lines, found.cap)
        readings = read_routed(model, found.view, graphics.cut_at_rules(found.lines, rules))
        readings = _with_poster_type(model, found, readings)
        is_unread = found.letters < _NO_LINES and not any(map(is_believable, readings))
        if is_unread and not model.stands_alone:
            readings = _found_by_rapidocr(found) or readings
    readings = [
        reading
        for reading in without_leaders(found.pixels, readings)
        if not is_dashed_rule(reading)
    ]
    read = partial(read_routed, model, found.view)
    readings, rules = with_ticks(found.pixels, readings, rules, found.cap, read)
    readings = with_dashes(found.pixels, with_bullets(found.pixels, readings), rules, found.cap)
    sideways = read_sideways(model, found, [r.line for r in readings if r.text in ("☐", "☒")])
    taken = [_seen_in(found.view, view, r.line) for view, some in sideways for r in some]
    writing = [reading.line for reading in readings if is_writing(reading)]
    drawing = graphics.find_drawing(found.pixels, writing, rules, taken, found.cap)

    # The grain of a picture can look like a few letters.
    readings = [r for r in readings if is_writing(r) or not drawing.covers(r.line.box)]
    kept = [reading for reading in readings if is_believable(reading)]
    lost = lost_lines([reading for reading in readings if not is_believable(reading)], kept)
    cap = usual_cap([reading.line for reading in kept]) if kept else found.cap
    scale = _BODY_SIZE * CAP_SHARE / cap
    gaps = gaps_for(lost, kept)
    page = _page(number, found.view, kept, scale, units_per_pixel, gaps)
    if fold := find_fold([r.line for r in kept], found.view.width, found.view.height):
        page.fold = fold * scale
    page.turned = [_page(number, view, some, scale, units_per_pixel) for view, some in sideways]
    page.rules = [_times(rule, scale) for rule in drawing.rules]
    page.pictures = [_times(picture, scale) for picture in drawing.pictures]
    page.shapes = [
        Shape(*_times(box, scale), True, grey * 0x010101) for box, grey in drawing.shades
    ]
    has_ink = bool(found.lines or drawing.pictures or _has_ink(found))
    kept += [reading for _, some in sideways for reading in some]
    if doubt := page_doubt(kept, lost, has_ink, options.ocr_engine):
        code, message, lines = doubt
        views = {id(reading): view for view, some in sideways for reading in some}
        boxes = (_seen_in(found.view, views.get(id(r), found.view), r.line) for r in lines)
        page.warn(code, message, [_times(box, scale) for box in boxes])
    return page


@one_thread()
def read_placed_lines(
    pixels: Pixels, places: list[tuple[float, float, float, float]], model: Path | None = None
) -> list[Reading]:
    """Reads lines whose left, right, baseline and cap height are known, in any script.

    Words come from the left, and Arabic and Hebrew as they stand.
    """
    lines = [
        Line(np.array([left, right], np.float32), np.full(2, baseline, np.float32), cap)
        for left, right, baseline, cap in places
    ]
    return read_routed(load_model(model), View.of(pixels), lines)


def _found_by_rapidocr(found: Survey) -> list[Reading]:
    """What RapidOCR surely reads. It enlarges the shorter side, so a strip would take minutes."""
    short, long = sorted(found.pixels.shape)
    if long > _LONGEST_SIGN * short or not _has_ink(found):
        return []
    return [r for r in read_with_rapidocr(found.view) if r.legibility > _SURELY_TEXT]


def _has_ink(found: Survey) -> bool:
    return bool((found.pixels < _INK).mean() > _LEAST_INK)


def _read_by_rapidocr(model: Model, found: Survey) -> tuple[Survey, list[Reading]]:
    """Our recogniser cannot tell which way up another script is, so this engine checks too."""
    readings = read_with_rapidocr(found.view)
    if confidence(readings) < 0.9:
        flipped = read_with_rapidocr(view := found.view.turned(180))
        if sum(r.sure_letters for r in flipped) > 1.1 * sum(r.sure_letters for r in readings):
            found, readings = survey(model, view), flipped
    return found._replace(lines=[reading.line for reading in readings]), readings


def _with_poster_type(model: Model, found: Survey, readings: list[Reading]) -> list[Reading]:
    """Where large marks are left unexplained, the detector looks again from afar."""
    view = found.view
    read = [r.line for r in readings if r.legibility > _WELL_READ and r.line.cap < _POSTER_CAP]
    if not graphics.has_large_marks(found.pixels, read, _POSTER_CAP / 2):
        return readings
    distant = (line.scaled(4) for line in survey(model, view.scaled(1 / 4)).lines)
    lines = [line for line in distant if line.cap > _POSTER_CAP and line.length > 1.5 * line.cap]
    for large in read_routed(model, view, lines):
        box = large.line.box
        under = [r for r in readings if r.line.overlaps(box)]
        if large.legibility > _WELL_READ and large.sure_letters > 1 + sum(
            r.sure_letters for r in under
        ):
            readings = [r for r in readings if not r.line.overlaps(box)] + [large]
    return readings


def _page(
    number: int,
    view: View,
    readings: list[Reading],
    scale: float,
    units: float,
    gaps: Sequence[Reading] = (),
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


def _seen_in(view: View, turned: View, line: Line) -> Box:
    return mapped_box(np.linalg.inv(view.to_source) @ turned.to_source, line.box)


def _times(box: Box, scale: float) -> Box:
    return Box(*(float(side) * scale for side in box))
