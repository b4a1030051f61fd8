"""Finds the view in which a page's lines are level, upright and of a size that reads well."""

import math
from typing import NamedTuple

import numpy as np

from docparse.ocr import networks
from docparse.ocr.crops import Floats, Pixels
from docparse.ocr.detection import Line, find_lines, usual_cap
from docparse.ocr.light import evenly_lit
from docparse.ocr.model import Model
from docparse.ocr.perspective import coarse_skew, levelling
from docparse.ocr.recognition import read_lines
from docparse.ocr.view import View, mapped_points

_FIRST_LOOK_PIXELS = 600_000
_NARROWEST_LOOK = 400  # pixels; a long receipt is not shrunk to a thread
_MOST_PIXELS, _LONGEST_SIDE = 30_000_000, 32_000  # of any view; OpenCV sets the second
# Cap heights in pixels. The detector is at its best on the first, and copes with the others.
_BEST_CAP, _LARGE_CAP, _SMALL_CAP = 10.0, 13.0, 7.0
_DETECTOR_SKEW = 5  # degrees that it copes with


class Survey(NamedTuple):
    view: View
    pixels: Pixels  # evenly lit
    maps: Floats
    lines: list[Line]

    @property
    def letters(self) -> float:
        """About how many were found. Stubs, which noise also gives, do not count."""
        return sum(max(line.length / line.cap - 2, 0) * line.score for line in self.lines)


def survey(model: Model, view: View) -> Survey:
    most = math.sqrt(_MOST_PIXELS / (view.width * view.height))
    view = view.scaled(min(1, most, _LONGEST_SIDE / max(view.width, view.height)))
    pixels = evenly_lit(view.pixels)
    maps = model.detect(pixels)
    return Survey(view, pixels, maps, find_lines(maps))


def straightened(model: Model, view: View) -> Survey:
    found = _first_look(model, view)
    # A look at a better scale may show smaller text, or a slope that was missed.
    for tolerance in (0.3, 1.5):
        if not found.lines or not (better := _better_view(found, tolerance)):
            break
        found = survey(model, better)
    return _right_way_up(model, found)


def _first_look(model: Model, view: View) -> Survey:
    scale = math.sqrt(_FIRST_LOOK_PIXELS / view.source.size)
    view = view.scaled(min(max(scale, _NARROWEST_LOOK / min(view.source.shape)), 1))
    found = _across(model, view)
    if abs(skew := coarse_skew(found.pixels)) > _DETECTOR_SKEW:
        found = max(found, _across(model, view.turned(-skew)), key=lambda look: look.letters)
    for zoom in (0.35, min(view.coarseness * 2, 2.5)):  # the text may be huge, or tiny
        if found.letters < 15:
            other = _across(model, view.scaled(zoom))
            found = other if other.letters > 1.5 * found.letters + 1 or not found.lines else found
    return found if found.lines else survey(model, view)


def _across(model: Model, view: View) -> Survey:
    """Turned, if need be, so that most lines run across the view."""
    found = survey(model, view)
    level, sideways = (found.maps[[networks.CORE, networks.SIDEWAYS_CORE]] > 0.5).sum(axis=(1, 2))
    return survey(model, view.turned(90)) if sideways > level else found


def _better_view(found: Survey, tolerance: float) -> View | None:
    """None if no line would move by `tolerance` cap heights, nor change much in size."""
    view, lines = found.view, found.lines
    usual, small = usual_cap(lines), usual_cap(lines, 0.05)
    zoom = max(_BEST_CAP / usual, min(_LARGE_CAP / usual, 1), min(_SMALL_CAP / small, 1.5))
    matrix = levelling(lines, view.width, view.height)
    starts = np.array([(x, line.ys[0]) for line in lines for x in (line.left, line.right)])
    moves = mapped_points(matrix, starts) - starts
    if np.ptp(moves, axis=0).max() > tolerance * usual:
        return view.mapped(matrix).scaled(zoom)
    return view.scaled(zoom) if abs(math.log(zoom)) > 0.1 + 0.15 * tolerance else None


def _right_way_up(model: Model, found: Survey) -> Survey:
    sureness = _sureness(model, found)
    if sureness > 0.85:
        return found
    turned = survey(model, found.view.turned(180))
    return turned if _sureness(model, turned) > max(sureness + 0.1, 0.6) else found


def _sureness(model: Model, found: Survey) -> float:
    """Of a few lines, of a length that tells much and costs little."""
    sample = sorted(found.lines, key=lambda line: abs(line.length / line.cap - 20))[:6]
    readings = read_lines(model, found.view, sample)
    lengths = [line.length / line.cap for line in sample]
    sure = sum(r.legibility * length for r, length in zip(readings, lengths, strict=True))
    return sure / max(sum(lengths), 1)
