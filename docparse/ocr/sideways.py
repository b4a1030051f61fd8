"""Lines that run up or down a page: stamps in the margin, the labels of axes and columns."""

import cv2
import numpy as np

from docparse.ocr import networks
from docparse.ocr.detection import Line
from docparse.ocr.model import Model
from docparse.ocr.networks import CORE_BOTTOM, CORE_TOP, DETECTOR_STRIDE
from docparse.ocr.recognition import Reading, read_lines
from docparse.ocr.routing import route
from docparse.ocr.straighten import Survey
from docparse.ocr.view import View, mapped_points
from docparse.page import Box

_LEAST_LEGIBILITY = 0.75
_SURELY_LATIN = 0.8  # legibility, in either direction, from which no other reader is asked
_SHORTEST_FOREIGN = 3  # cap heights; what is shorter is not worth asking one


def read_sideways(
    model: Model, found: Survey, boxes: list[Line]
) -> list[tuple[View, list[Reading]]]:
    """For each direction that has text: the view in which it is upright, and its lines.

    A column of check `boxes` is not text.
    """
    core = found.maps[networks.SIDEWAYS_CORE]
    if core.max() <= 0.6:
        return []
    _, _, stats, centres = cv2.connectedComponentsWithStats((core > 0.4).view(np.uint8))
    bands = []  # middle, top, bottom, cap height
    for (x, y, width, height, _), (middle, _) in zip(stats[1:], centres[1:], strict=True):
        window = core[y : y + height, max(x - 1, 0) : x + width + 1]
        cap = float(np.median(window.sum(axis=1) / window.max(axis=1))) / (CORE_TOP - CORE_BOTTOM)
        band = Box(*(side * DETECTOR_STRIDE for side in (x, y, x + width, y + height)))
        if window.max() > 0.6 and height > 1.5 * cap and not any(b.overlaps(band) for b in boxes):
            bands.append(np.array([middle + 0.5, y, y + height, cap]) * DETECTOR_STRIDE)
    views = [found.view.turned(degrees) for degrees in (90, -90)]
    lines = [[_line(found.view, view, *band) for band in bands] for view in views]
    tries = [read_lines(model.latin, view, own) for view, own in zip(views, lines, strict=True)]
    unread = [
        index
        for index, pair in enumerate(zip(*tries, strict=True))
        if max(r.legibility for r in pair) < _SURELY_LATIN
        and pair[0].line.length > _SHORTEST_FOREIGN * pair[0].line.cap
    ]
    for view, readings in zip(views, tries, strict=True):
        routed = route(model, view, [readings[index] for index in unread], amid=found.lines)
        for index, reading in zip(unread, routed, strict=True):
            readings[index] = reading
    kept: list[list[Reading]] = [[], []]
    for pair in zip(*tries, strict=True):
        way = int(pair[1].sure_letters > pair[0].sure_letters)
        if pair[way].legibility > _LEAST_LEGIBILITY and pair[way].letters > 1:
            kept[way].append(pair[way])
    return [(view, readings) for view, readings in zip(views, kept, strict=True) if readings]


def _line(view: View, turned: View, middle: float, top: float, bottom: float, cap: float) -> Line:
    to_turned = np.linalg.inv(turned.to_source) @ view.to_source
    xs, ys = mapped_points(to_turned, [(middle, top), (middle, bottom)]).astype(np.float32).T
    return Line(np.sort(xs), ys + np.float32((CORE_TOP + CORE_BOTTOM) / 2 * cap), float(cap))
