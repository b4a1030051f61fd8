"""Finds the view in which a page's lines are level, upright and of a size that reads well."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from docparse.ocr import networks
from docparse.ocr.crops import Floats, Pixels
from docparse.ocr.detection import DetectedLine, find_lines, usual_cap
from docparse.ocr.graphics import text_mask
from docparse.ocr.light import brightened, evenly_lit
from docparse.ocr.model import Model
from docparse.ocr.perspective import coarse_skew, levelling
from docparse.ocr.recognition import CLEARLY_READ, WELL_READ
from docparse.ocr.routing import read_sample
from docparse.ocr.view import LONGEST_SIDE, View, mapped_points, shift
from docparse.page import Box

NEXT_TO_NO_LETTERS = 15  # letters; a look that finds fewer may have been at the wrong scale
_FIRST_LOOK_PIXELS = 600_000  # pixels to which a larger image is shrunk for the first look
# Pixels of its shorter side, so that a long receipt is not shrunk to a thread.
_NARROWEST_LOOK = 400
_MOST_VIEW_PIXELS = 30_000_000  # pixels of any view that the detector is shown
_FAR_LOOK = 0.35  # the zoom of a look for huge text
_CLOSE_LOOK = 2.5  # the greatest zoom of a look for tiny text

# What the detector copes with.
_BEST_CAP = networks.TYPICAL_CAP_HEIGHT  # pixels of cap height at which it does best
_LARGE_CAP = 13.0  # the same, to which larger text is shrunk
_SMALL_CAP = 7.0  # the same, to which a page's small print is enlarged
_SMALL_SHARE = 0.05  # of a page's letters, the smallest, which count as its small print
_MOST_SMALL_ZOOM = 1.5  # the greatest zoom for that print's sake
_DETECTOR_SKEW = 5  # degrees of skew
_TOLERANCES = (0.3, 1.5)  # cap heights that lines must move to earn a second view, and a third

# When it would find the same lines again in a new view.
_SLIGHT_SLOPE = 0.035  # the slope by which that view is turned, at most
_SLIGHT_ZOOM = 1.15  # times that it is larger or smaller, at most; more loses words

# The search for print too small to be seen at first.
_COARSE_LOOK = 1.5  # source pixels to one of the view's, from which it is made
_PATCH = 128  # pixels of a side of the squares that are looked at closely
_PATCH_ZOOM = 3  # times that they are enlarged
_MOST_PATCHES = 3  # squares that are tried
_TEXTURE_CONTRAST = 10  # grey levels between neighbouring pixels that count as texture
_DENSE_TEXTURE = 0.15  # share of a square's pixels that must have it
_PATCH_LETTERS = 100  # letters that must then be found in the square
_PATCH_LEGIBILITY = 0.7  # the legibility that they must have

# Which way is up.
_QUICK_SAMPLE = 2  # lines that settle it if they read clearly
_FULL_SAMPLE = 6  # lines that are read otherwise
_SAMPLE_LINE = 20  # cap heights of a line that tells much and costs little
_BETTER_TURNED = 0.1  # the legibility by which the turned page must win
_LEAST_TURNED = 0.6  # the legibility that it must reach

# When a page is level enough for no skew to be sought.
_TRUSTED_SLOPE_LENGTH = 6  # cap heights from which a line's slope can be trusted
_LEVEL_LETTERS = 60  # cap heights of such lines in all, which show that a page is level
_LEVEL_SHARE = 0.5  # of the letters found, that they must also hold


class Detection(NamedTuple):
    """A view, and what the detector found in it."""

    view: View
    pixels: Pixels  # evenly lit
    maps: Floats
    lines: list[DetectedLine]

    @property
    def cap(self) -> float:
        """The usual cap height, in the view's pixels."""
        return usual_cap(self.lines) if self.lines else _BEST_CAP

    @property
    def letters(self) -> float:
        """About how many letters were found.

        Very short lines, which noise also gives, do not count.
        """
        return sum(max(line.length / line.cap - 2, 0) * line.score for line in self.lines)


def detect(model: Model, view: View) -> Detection:
    """Runs the detector on a view, shrunk if it is too large."""
    most = math.sqrt(_MOST_VIEW_PIXELS / (view.width * view.height))
    view = view.scaled(min(1, most, LONGEST_SIDE / max(view.width, view.height)))
    maps = model.detect(brightened(view.pixels))
    return Detection(view, evenly_lit(view.pixels), maps, find_lines(maps))


def straightened(model: Model, view: View) -> Detection:
    """Finds a page's lines, in the view in which they are level, upright and of a good size."""
    found = _first_look(model, view)
    if zoom := _zoom_for_small_print(model, found):
        found = detect(model, found.view.scaled(zoom))
    # A look at a better scale may show smaller text, or a slope that was missed.
    for tolerance in _TOLERANCES:
        if not found.lines or not (better := _better_view(found, tolerance)):
            break
        if carried := _carried_over(found, better):
            return _right_way_up(model, carried)
        found = detect(model, better)
    return _right_way_up(model, found)


def _first_look(model: Model, view: View) -> Detection:
    """Runs the detector on a small view, and again if that was skewed or at the wrong scale."""
    scale = math.sqrt(_FIRST_LOOK_PIXELS / view.source.size)
    view = view.scaled(min(max(scale, _NARROWEST_LOOK / min(view.source.shape)), 1))
    found = _across(model, view)
    if not _is_level(found) and abs(skew := coarse_skew(found.pixels)) > _DETECTOR_SKEW:
        found = max(found, _across(model, view.turned(-skew)), key=lambda look: look.letters)
    for zoom in (_FAR_LOOK, min(view.coarseness * 2, _CLOSE_LOOK)):
        if found.letters < NEXT_TO_NO_LETTERS:
            other = _across(model, view.scaled(zoom))
            found = other if other.letters > 1.5 * found.letters + 1 or not found.lines else found
    return found if found.lines else detect(model, view)


def _is_level(found: Detection) -> bool:
    """Whether the detector found enough long, level lines to rule out a strong skew."""
    level = [
        line.length / line.cap
        for line in found.lines
        if line.length > _TRUSTED_SLOPE_LENGTH * line.cap
        and abs(line.ys[-1] - line.ys[0]) < _SLIGHT_SLOPE * line.length
    ]
    return sum(level) > max(_LEVEL_LETTERS, _LEVEL_SHARE * found.letters)


def _zoom_for_small_print(model: Model, found: Detection) -> float | None:
    """The zoom at which a texture between the lines proves to be small print, if it does.

    From afar, the body of a newspaper or a poster is only a grey texture between headlines.
    """
    rows, columns = (side // _PATCH for side in found.pixels.shape)
    if found.view.coarseness < _COARSE_LOOK or not rows * columns:
        return None
    texture = cv2.absdiff(found.pixels, np.roll(found.pixels, 1, axis=0)) > _TEXTURE_CONTRAST
    texture &= text_mask(found.pixels, found.lines, 0.5, 0.5) == 0
    patches = texture[: rows * _PATCH, : columns * _PATCH].reshape(rows, _PATCH, columns, _PATCH)
    density = patches.mean(axis=(1, 3)).ravel()
    for index in np.argsort(-density)[
        : min(_MOST_PATCHES, (density > _DENSE_TEXTURE).sum())
    ].tolist():
        top, left = (place * _PATCH for place in divmod(index, columns))
        patch = found.view.cut(Box(left, top, left + _PATCH, top + _PATCH))
        close = detect(model, patch.scaled(_PATCH_ZOOM))
        is_small_print = close.letters > _PATCH_LETTERS and close.cap < _PATCH_ZOOM * _SMALL_CAP
        # The rows of a halftone look like small print too, until they are read.
        if is_small_print and _legibility(model, _right_way_up(model, close)) > _PATCH_LEGIBILITY:
            return _BEST_CAP * _PATCH_ZOOM / close.cap
    return None


def _across(model: Model, view: View) -> Detection:
    """Runs the detector on the view, turned if need be so that most lines run across it."""
    found = detect(model, view)
    level, sideways = (found.maps[[networks.CORE, networks.SIDEWAYS_CORE]] > 0.5).sum(axis=(1, 2))
    return detect(model, view.turned(90)) if sideways > level else found


def _better_view(found: Detection, tolerance: float) -> View | None:
    """A view that levels and scales the lines; None if none would move by `tolerance` cap heights,
    nor change much in size.
    """
    view, lines = found.view, found.lines
    usual, small = usual_cap(lines), usual_cap(lines, _SMALL_SHARE)
    zoom = max(
        _BEST_CAP / usual, min(_LARGE_CAP / usual, 1), min(_SMALL_CAP / small, _MOST_SMALL_ZOOM)
    )
    matrix = levelling(lines, view.width, view.height)
    starts = np.array([(x, line.ys[0]) for line in lines for x in (line.left, line.right)])
    moves = mapped_points(matrix, starts) - starts
    if np.ptp(moves, axis=0).max() > tolerance * usual:
        return view.mapped(matrix).scaled(zoom)
    return view.scaled(zoom) if abs(math.log(zoom)) > 0.1 + 0.15 * tolerance else None


def _carried_over(found: Detection, view: View) -> Detection | None:
    """What was found, moved to a view that differs too little to be worth another look."""
    matrix = np.linalg.inv(view.to_source) @ found.view.to_source
    zoom = found.view.coarseness / view.coarseness
    is_flat = np.allclose(matrix[2, :2], 0) and view.width * view.height < _MOST_VIEW_PIXELS
    is_slight = abs(matrix[1, 0]) < _SLIGHT_SLOPE and abs(math.log(zoom)) < math.log(_SLIGHT_ZOOM)
    if not (is_flat and is_slight) or max(view.width, view.height) > LONGEST_SIDE:
        return None
    lines = []
    for line in found.lines:
        xs, ys = mapped_points(matrix, np.column_stack([line.xs, line.ys])).astype(np.float32).T
        lines.append(DetectedLine(xs, ys, line.cap * zoom, line.score))
    to_map = np.diag([1 / networks.DETECTOR_STRIDE] * 2 + [1])
    move = shift(-0.5, -0.5) @ to_map @ matrix @ np.linalg.inv(to_map) @ shift(0.5, 0.5)
    size = [-(-side // networks.DETECTOR_STRIDE) for side in view.pixels.shape[::-1]]
    maps = np.array([cv2.warpAffine(one, move[:2] / move[2, 2], size) for one in found.maps])
    return Detection(view, evenly_lit(view.pixels), maps, lines)


def _right_way_up(model: Model, found: Detection) -> Detection:
    """Turns the page upside down if it reads better so."""
    if _legibility(model, found, _QUICK_SAMPLE) > CLEARLY_READ:
        return found
    if (upright := _legibility(model, found)) > WELL_READ:
        return found
    turned = detect(model, found.view.turned(180))
    is_better = _legibility(model, turned) > max(upright + _BETTER_TURNED, _LEAST_TURNED)
    return turned if is_better else found


def _legibility(model: Model, found: Detection, count: int = _FULL_SAMPLE) -> float:
    """The mean legibility of `count` of the lines."""
    sample = sorted(found.lines, key=lambda line: abs(line.length / line.cap - _SAMPLE_LINE))[
        :count
    ]
    readings = read_sample(model, found.view, sample)
    lengths = [line.length / line.cap for line in sample]
    sure = sum(r.legibility * length for r, length in zip(readings, lengths, strict=True))
    return sure / max(sum(lengths), 1)
