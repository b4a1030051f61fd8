"""The two ways to read a page's lines: with our own model, or with RapidOCR.

With either, formulas are read by the symbol network.
"""

from typing import NamedTuple

from docparse.ocr import graphics
from docparse.ocr.doubts import confidence, is_believable
from docparse.ocr.maths import network
from docparse.ocr.maths.finding import Mathematics, find_mathematics
from docparse.ocr.maths.prose import erased, without_formulas
from docparse.ocr.maths.snippets import read_snippet
from docparse.ocr.model import Model
from docparse.ocr.networks import TYPICAL_CAP_HEIGHT
from docparse.ocr.rapid import read_with_rapidocr
from docparse.ocr.recognition import WELL_READ, LineReading, read_lines
from docparse.ocr.routing import read_routed, route
from docparse.ocr.show_through import without_show_through
from docparse.ocr.straighten import NEXT_TO_NO_LETTERS, Detection, detect, straightened
from docparse.ocr.view import View
from docparse.page import Box

_POSTER_CAP = 32  # pixels; the detector sees larger type whole only from farther away
_POSTER_DISTANCE = 4  # times, by which the view is shrunk for that
_SHORTEST_POSTER_LINE = 1.5  # cap heights of a line found from afar, at least
_SURELY_TEXT = 0.95  # the legibility from which what only RapidOCR finds is believed
_SURELY_UPRIGHT = 0.9  # RapidOCR's confidence, below which it tries the page upside down
_CLEARLY_MORE = 1.1  # times the letters that it must then be sure of
_LONGEST_SIGN = 5  # times its shorter side
_INK = 128  # the grey level below which a pixel is ink
_LEAST_INK = 0.002  # of the pixels of a page that is not blank


class PageText(NamedTuple):
    """A straightened page, with its lines of prose, its rules and its formulas."""

    found: Detection  # without the ink of the formulas
    readings: list[LineReading]
    rules: list[Box]
    maths: Mathematics


def read_by_model(model: Model, source: View) -> PageText:
    """Reads a page with our detector and recognisers."""
    text = _with_formulas(model, source, _read_as_latin(model, straightened(model, source)))
    readings = _with_poster_type(model, text.found, route(model, text.found.view, text.readings))
    is_unread = text.found.letters < NEXT_TO_NO_LETTERS and not any(map(is_believable, readings))
    if is_unread and not text.maths.formulas and not model.stands_alone:
        readings = _found_by_rapidocr(text.found) or readings
    return text._replace(readings=readings)


def read_by_rapidocr(model: Model, source: View) -> PageText:
    """Reads a page with RapidOCR. It checks the way up itself, as it knows other scripts."""
    found = straightened(model, source)
    readings = read_with_rapidocr(found.view)
    if confidence(readings) < _SURELY_UPRIGHT:
        flipped = read_with_rapidocr(view := found.view.turned(180))
        before, after = (sum(r.sure_letters for r in some) for some in (readings, flipped))
        if after > _CLEARLY_MORE * before:
            found, readings = detect(model, view), flipped
    return _with_formulas(model, source, _page_text(found, readings, Mathematics([], [])))


def has_ink(found: Detection) -> bool:
    """Whether the page is not blank."""
    return bool((found.pixels < _INK).mean() > _LEAST_INK)


def _read_as_latin(model: Model, found: Detection) -> PageText:
    lines = without_show_through(model, found.view, found.pixels, found.lines)
    found = found._replace(lines=lines)
    rules = graphics.find_rules(found.pixels, lines, found.cap)
    readings = read_lines(model.latin, found.view, graphics.cut_at_rules(lines, rules))
    return PageText(found, readings, rules, Mathematics([], []))


def _with_formulas(model: Model, source: View, text: PageText) -> PageText:
    """Finds a page's formulas, and takes them out of its lines and its rules."""
    if snippet := read_snippet(model, source, text.readings):
        zoom = snippet.frame.zoom * TYPICAL_CAP_HEIGHT / network.CAP_HEIGHT
        text = _read_as_latin(model, detect(model, source.scaled(zoom)))
        frame = snippet.frame.scaled(text.found.view.width / source.width)
        maths = snippet._replace(frame=frame).mathematics()
    else:
        maths = find_mathematics(model, text.found.view, text.readings, text.found.cap)
    if not maths.formulas:
        return text
    found = erased(text.found, maths)
    return _page_text(found, without_formulas(text.readings, maths, found.pixels), maths)


def _page_text(found: Detection, readings: list[LineReading], maths: Mathematics) -> PageText:
    found = found._replace(lines=[reading.line for reading in readings])
    return PageText(
        found, readings, graphics.find_rules(found.pixels, found.lines, found.cap), maths
    )


def _found_by_rapidocr(found: Detection) -> list[LineReading]:
    """Returns what RapidOCR surely reads. It enlarges the shorter side, so a strip is not tried."""
    short, long = sorted(found.pixels.shape)
    if long > _LONGEST_SIGN * short or not has_ink(found):
        return []
    return [r for r in read_with_rapidocr(found.view) if r.legibility > _SURELY_TEXT]


def _with_poster_type(
    model: Model, found: Detection, readings: list[LineReading]
) -> list[LineReading]:
    """Adds the lines that the detector finds from afar, where large marks are unexplained."""
    view = found.view
    read = [r.line for r in readings if r.legibility > WELL_READ and r.line.cap < _POSTER_CAP]
    if not graphics.has_large_marks(found.pixels, read, _POSTER_CAP / 2):
        return readings
    distant = detect(model, view.scaled(1 / _POSTER_DISTANCE)).lines
    lines = [
        line
        for line in (line.scaled(_POSTER_DISTANCE) for line in distant)
        if line.cap > _POSTER_CAP and line.length > _SHORTEST_POSTER_LINE * line.cap
    ]
    for large in read_routed(model, view, lines):
        box = large.line.box
        covered = sum(r.sure_letters for r in readings if r.line.overlaps(box))
        if large.legibility > WELL_READ and large.sure_letters > 1 + covered:
            readings = [r for r in readings if not r.line.overlaps(box)] + [large]
    return readings
