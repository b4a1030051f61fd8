"""Finds the view in which a page's lines are level, upright and of a size that reads well."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from docparse.ocr import networks
from docparse.ocr.crops import Floats, Pixels
from docparse.ocr.detection import Line, find_lines, usual_cap
from docparse.ocr.graphics import text_mask
from docparse.ocr.light import brightened, evenly_lit
from docparse.ocr.model import Model
from docparse.ocr.perspective import coarse_skew, levelling
from docparse.ocr.routing import glance
from docparse.ocr.view import LONGEST_SIDE, View, mapped_points, shift
from docparse.page import Box

_FIRST_LOOK_PIXELS = 600_000
_NARROWEST_LOOK = 400  # pixels; a long receipt is not shrunk to a thread
_MOST_PIXELS = 30_000_000  # of any view
_PATCH, _PATCH_ZOOM = 128, 3  # a sample of the page, looked at closely for small print
# Cap heights in pixels. The detector is at its best on the first, and copes with the others.
_BEST_CAP, _LARGE_CAP, _SMALL_CAP = 10.0, 13.0, 7.0
_DETECTOR_SKEW = 5  # degrees that it copes with
# It would find the same lines again in a view that is so little turned, and so little closer.
_SLIGHT_SLOPE, _SLIGHT_ZOOM = 0.035, 1.15
_LONG_LINE = 6  # cap heights from which a line's slope can be trusted
_LEVEL_LETTERS = 60  # cap heights of such lines in all, which show that a page is level
_LEVEL_SHARE = 0.5  # of the letters found, that they must also hold


class Survey(NamedTuple):
    view: View
    pixels: Pixels  # evenly lit
    maps: Floats
    lines: list[Line]

    @property
    def cap(self) -> float:
        return usual_cap(self.lines) if self.lines else _BEST_CAP

    @property
    def letters(self) -> float:
        """About how many were found. Stubs, which noise also gives, do not count."""
        return sum(max(line.length / line.cap - 2, 0) * line.score for line in self.lines)


def survey(model: Model, view: View) -> Survey:
    most = math.sqrt(_MOST_PIXELS / (view.width * view.height))
    view = view.scaled(min(1, most, LONGEST_SIDE / max(view.width, view.height)))
    maps = model.detect(brightened(view.pixels))
    return Survey(view, evenly_lit(view.pixels), maps, find_lines(maps))


def straightened(model: Model, view: View) -> Survey:
    found = _first_look(model, view)
    if zoom := _zoom_for_small_print(model, found):
        found = survey(model, found.view.scaled(zoom))
    # A look at a better scale may show smaller text, or a slope that was missed.
    for tolerance in (0.3, 1.5):
        if not found.lines or not (better := _better_view(found, tolerance)):
            break
        if carried := _carried_over(found, better):
            return _right_way_up(model, carried)
        found = survey(model, better)
    return _right_way_up(model, found)


def _first_look(model: Model, view: View) -> Survey:
    scale = math.sqrt(_FIRST_LOOK_PIXELS / view.source.size)
    view = view.scaled(min(max(scale, _NARROWEST_LOOK / min(view.source.shape)), 1))
    found = _across(model, view)
    if not _is_level(found) and abs(skew := coarse_skew(found.pixels)) > _DETECTOR_SKEW:
        found = max(found, _across(model, view.turned(-skew)), key=lambda look: look.letters)
    for zoom in (0.35, min(view.coarseness * 2, 2.5)):  # the text may be huge, or tiny
        if found.letters < 15:
            other = _across(model, view.scaled(zoom))
            found = other if other.letters > 1.5 * found.letters + 1 or not found.lines else found
    return found if found.lines else survey(model, view)


def _is_level(found: Survey) -> bool:
    """Whether the detector found enough long, level lines to rule out a strong skew."""
    level = [
        line.length / line.cap
        for line in found.lines
        if line.length > _LONG_LINE * line.cap
        and abs(line.ys[-1] - line.ys[0]) < _SLIGHT_SLOPE * line.length
    ]
    return sum(level) > max(_LEVEL_LETTERS, _LEVEL_SHARE * found.letters)


def _zoom_for_small_print(model: Model, found: Survey) -> float | None:
    """From afar, the body of a newspaper or a poster is only a grey texture between headlines."""
    rows, columns = (side // _PATCH for side in found.pixels.shape)
    if found.view.coarseness < 1.5 or not rows * columns:
        return None
    texture = cv2.absdiff(found.pixels, np.roll(found.pixels, 1, axis=0)) > 10
    texture &= text_mask(found.pixels, found.lines, 0.5, 0.5) == 0
    patches = texture[: rows * _PATCH, : columns * _PATCH].reshape(rows, _PATCH, columns, _PATCH)
    density = patches.mean(axis=(1, 3)).ravel()
    for index in np.argsort(-density)[: min(3, (density > 0.15).sum())].tolist():
        top, left = (place * _PATCH for place in divmod(index, columns))
        patch = found.view.cut(Box(left, top, left + _PATCH, top + _PATCH))
        close = survey(model, patch.scaled(_PATCH_ZOOM))
        is_small_print = close.letters > 100 and close.cap < _PATCH_ZOOM * _SMALL_CAP
        # The rows of a halftone look like small print too, until they are read.
        if is_small_print and _sureness(model, _right_way_up(model, close)) > 0.7:
            return _BEST_CAP * _PATCH_ZOOM / close.cap
    return None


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


def _carried_over(found: Survey, view: View) -> Survey | None:
    """What was found, moved to a view that differs too little to be worth another look."""
    matrix = np.linalg.inv(view.to_source) @ found.view.to_source
    zoom = found.view.coarseness / view.coarseness
    is_flat = np.allclose(matrix[2, :2], 0) and view.width * view.height < _MOST_PIXELS
    is_slight = abs(matrix[1, 0]) < _SLIGHT_SLOPE and abs(math.log(zoom)) < math.log(_SLIGHT_ZOOM)
    if not (is_flat and is_slight) or max(view.width, view.height) > LONGEST_SIDE:
        return None
    lines = []
    for line in found.lines:
        xs, ys = mapped_points(matrix, np.column_stack([line.xs, line.ys])).astype(np.float32).T
        lines.append(Line(xs, ys, line.cap * zoom, line.score))
    to_map = np.diag([1 / networks.DETECTOR_STRIDE] * 2 + [1])
    move = shift(-0.5, -0.5) @ to_map @ matrix @ np.linalg.inv(to_map) @ shift(0.5, 0.5)
    size = [-(-side // networks.DETECTOR_STRIDE) for side in view.pixels.shape[::-1]]
    maps = np.array([cv2.warpAffine(one, move[:2] / move[2, 2], size) for one in found.maps])
    return Survey(view, evenly_lit(view.pixels), maps, lines)


def _right_way_up(model: Model, found: Survey) -> Survey:
    if _sureness(model, found, count=2) > 0.93 or (sureness := _sureness(model, found)) > 0.85:
        return found
    turned = survey(model, found.view.turned(180))
    return turned if _sureness(model, turned) > max(sureness + 0.1, 0.6) else found


def _sureness(model: Model, found: Survey, count: int = 6) -> float:
    """Of a few lines, of a length that tells much and costs little."""
    sample = sorted(found.lines, key=lambda line: abs(line.length / line.cap - 20))[:count]
    readings = glance(model, found.view, sample)
    lengths = [line.length / line.cap for line in sample]
    sure = sum(r.legibility * length for r, length in zip(readings, lengths, strict=True))
    return sure / max(sum(lengths), 1)
