"""Finds the view in which a page's lines are level, upright and of a size that reads well."""

from typing import NamedTuple

import numpy as np

from docparse.ocr import networks
from docparse.ocr.crops import Floats
from docparse.ocr.detection import Line, find_lines, slope, usual_cap
from docparse.ocr.light import evenly_lit
from docparse.ocr.model import Model
from docparse.ocr.recognition import read_lines
from docparse.ocr.view import View

_SURVEY_PIXELS = 600_000
_MOST_PIXELS = 24_000_000
_BEST_CAP = 10.0


class Survey(NamedTuple):
    view: View
    maps: Floats
    lines: list[Line]


def survey(model: Model, view: View) -> Survey:
    maps = model.detect(evenly_lit(view.pixels))
    return Survey(view, maps, find_lines(maps))


def straightened(model: Model, view: View) -> Survey:
    found = survey(model, view.scaled(min((_SURVEY_PIXELS / view.source.size) ** 0.5, 1)))
    level, sideways = (
        (found.maps[core] > 0.5).sum() for core in (networks.CORE, networks.SIDEWAYS_CORE)
    )
    if sideways > level:
        found = survey(model, found.view.turned(90))
    if not found.lines:
        return found
    view = found.view.turned(-_skew(found.lines))
    most = (_MOST_PIXELS / (view.width * view.height)) ** 0.5
    found = survey(model, view.scaled(min(_BEST_CAP / usual_cap(found.lines), most)))
    return survey(model, found.view.turned(180)) if _is_upside_down(model, found) else found


def _skew(lines: list[Line]) -> float:
    weights = [(line.length / line.cap) ** 2 for line in lines]
    slopes = [slope(line) for line in lines]
    return float(np.quantile(slopes, 0.5, weights=weights, method="inverted_cdf"))


def _is_upside_down(model: Model, found: Survey) -> bool:
    sample = sorted(found.lines, key=lambda line: abs(line.length / line.cap - 20))[:6]
    upright = read_lines(model, found.view, sample)
    sure = sum(reading.sure_letters for reading in upright)
    if sure >= 0.8 * sum(reading.letters for reading in upright):
        return False
    turned = survey(model, found.view.turned(180))
    sample = sorted(turned.lines, key=lambda line: abs(line.length / line.cap - 20))[:6]
    return sum(r.sure_letters for r in read_lines(model, turned.view, sample)) > 1.3 * sure
