"""Reads the lines that run up or down a page: stamps in the margin, labels of axes and columns."""

import cv2
import numpy as np

from docparse.ocr import networks
from docparse.ocr.crops import Floats
from docparse.ocr.detection import IN_CORE, LEAST_PEAK, DetectedLine
from docparse.ocr.model import Model
from docparse.ocr.networks import CORE_BOTTOM, CORE_TOP, DETECTOR_STRIDE
from docparse.ocr.recognition import LineReading, read_lines
from docparse.ocr.routing import route
from docparse.ocr.routing.opinions import POORLY_READ
from docparse.ocr.straighten import Detection
from docparse.ocr.view import View, mapped_points
from docparse.page import Box

_LEAST_LEGIBILITY = 0.75  # the legibility from which a sideways line is kept
_SHORTEST_SIDEWAYS = 1.5  # cap heights of a line, at least
_SHORTEST_FOREIGN = 3  # cap heights from which a line that reads poorly goes to the other readers


def read_sideways(
    model: Model, found: Detection, boxes: list[DetectedLine]
) -> list[tuple[View, list[LineReading]]]:
    """For each direction that has text: the view in which it is upright, and its lines.

    A column of check `boxes` is not text.
    """
    if not (bands := _bands(found.maps[networks.SIDEWAYS_CORE], boxes)):
        return []
    views = [found.view.turned(degrees) for degrees in (90, -90)]
    lines = [[_line(found.view, view, *band) for band in bands] for view in views]
    tries = [read_lines(model.latin, view, own) for view, own in zip(views, lines, strict=True)]
    unread = [
        index
        for index, pair in enumerate(zip(*tries, strict=True))
        if max(r.legibility for r in pair) < POORLY_READ
        and pair[0].line.length > _SHORTEST_FOREIGN * pair[0].line.cap
    ]
    for view, readings in zip(views, tries, strict=True):
        routed = route(model, view, [readings[index] for index in unread], amid=found.lines)
        for index, reading in zip(unread, routed, strict=True):
            readings[index] = reading
    kept: list[list[LineReading]] = [[], []]
    for pair in zip(*tries, strict=True):
        way = int(pair[1].sure_letters > pair[0].sure_letters)
        if pair[way].legibility > _LEAST_LEGIBILITY and pair[way].letters > 1:
            kept[way].append(pair[way])
    return [(view, readings) for view, readings in zip(views, kept, strict=True) if readings]


def _bands(core: Floats, boxes: list[DetectedLine]) -> list[np.ndarray]:
    """The centre's x, the top, the bottom and the cap height of each sideways line, in pixels."""
    if core.max() <= LEAST_PEAK:
        return []
    _, _, stats, centres = cv2.connectedComponentsWithStats((core > IN_CORE).view(np.uint8))
    bands = []
    for (x, y, width, height, _), (centre_x, _) in zip(stats[1:], centres[1:], strict=True):
        window = core[y : y + height, max(x - 1, 0) : x + width + 1]
        cap = float(np.median(window.sum(axis=1) / window.max(axis=1))) / (CORE_TOP - CORE_BOTTOM)
        band = Box(*(side * DETECTOR_STRIDE for side in (x, y, x + width, y + height)))
        is_line = window.max() > LEAST_PEAK and height > _SHORTEST_SIDEWAYS * cap
        if is_line and not any(box.overlaps(band) for box in boxes):
            bands.append(np.array([centre_x + 0.5, y, y + height, cap]) * DETECTOR_STRIDE)
    return bands


def _line(
    view: View, turned: View, x: float, top: float, bottom: float, cap: float
) -> DetectedLine:
    """A band of `view` as a line of the `turned` view."""
    to_turned = np.linalg.inv(turned.to_source) @ view.to_source
    xs, ys = mapped_points(to_turned, [(x, top), (x, bottom)]).astype(np.float32).T
    return DetectedLine(
        np.sort(xs), ys + np.float32((CORE_TOP + CORE_BOTTOM) / 2 * cap), float(cap)
    )
