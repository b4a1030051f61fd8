"""Print that shows through from the back of a sheet: it is faint, and reads only in a mirror."""

import numpy as np

from docparse.ocr.crops import Pixels
from docparse.ocr.detection import DetectedLine
from docparse.ocr.model import Model
from docparse.ocr.recognition import CLEARLY_READ
from docparse.ocr.routing import read_sample
from docparse.ocr.view import View

_FAINT = 140  # the grey, on white paper, that the darkest ink of a faint line does not reach
_DARKEST = 3  # percent of a line's pixels that stand for its darkest ink
_SAMPLE_LINES = 2  # lines that decide whether the page has any
_SAMPLE_LENGTH = 16  # cap heights of each
_READS_IN_A_MIRROR = 0.8  # legibility of one of them, which shows that it has
_PARTLY_IN_A_MIRROR = 0.55  # legibility that is then enough for the others
_SCRAP = 5  # cap heights; a shorter line says nothing in either direction


def without_show_through(
    model: Model, view: View, page: Pixels, lines: list[DetectedLine]
) -> list[DetectedLine]:
    """The lines on this side of the sheet. `page` is the view, evenly lit."""
    faint = sorted((line for line in lines if _is_faint(page, line)), key=lambda n: -n.length)
    sample = _both_ways(model, view, [_shortened(line) for line in faint[:_SAMPLE_LINES]])
    if not any(back > max(front, _READS_IN_A_MIRROR) for _, front, back in sample):
        return lines
    on_the_back = {
        line
        for line, front, back in _both_ways(model, view, faint)
        if back > min(front, _PARTLY_IN_A_MIRROR) or line.length < _SCRAP * line.cap
    }
    return [line for line in lines if line not in on_the_back]


def _shortened(line: DetectedLine) -> DetectedLine:
    return line.part(line.left, min(line.right, line.left + _SAMPLE_LENGTH * line.cap))


def _is_faint(page: Pixels, line: DetectedLine) -> bool:
    left, top, right, bottom = (max(round(side), 0) for side in line.box)
    window = page[top : bottom + 1, left : right + 1]
    return bool(window.size and np.count_nonzero(window <= _FAINT) <= window.size * _DARKEST // 100)


def _both_ways(
    model: Model, view: View, lines: list[DetectedLine]
) -> list[tuple[DetectedLine, float, float]]:
    """The lines that do not read well, with their legibility as they are and in a mirror."""
    fronts = [r for r in read_sample(model, view, lines) if r.legibility < CLEARLY_READ]
    mirrored = [reading.line.mirrored(view.width) for reading in fronts]
    backs = read_sample(model, view.mapped(np.diag([-1.0, 1, 1])), mirrored)
    return [(a.line, a.legibility, b.legibility) for a, b in zip(fronts, backs, strict=True)]
