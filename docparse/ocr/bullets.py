"""Bullets. To the detector they look like dirt; only their place beside a line tells them apart."""

import cv2
import numpy as np

from docparse.ocr.crops import Pixels
from docparse.ocr.graphics import text_mask
from docparse.ocr.recognition import LineReading, Token

_FARTHEST_BULLET = 4.5  # cap heights to the left of a line in which its bullet is sought
_SMALLEST_BULLET = 0.2  # cap heights across a bullet, at least
_LARGEST_BULLET = 0.8  # cap heights across it, at most
_LOWEST_BULLET = 0.22  # cap heights from the baseline up to its centre, at least
_HIGHEST_BULLET = 0.68  # the same, at most
_PALEST_BULLET = 160  # the grey level that its darkest pixel must be under
_MOST_TEXT_BEFORE = 0.05  # share of the place searched that may be another line's
_BULLET_LIKELIHOOD = 0.95  # the likelihood that a bullet's token is given


def with_bullets(page: Pixels, readings: list[LineReading]) -> list[LineReading]:
    """Adds a • for each solid dot that stands alone to the left of a line, at half its height."""
    worded = [reading for reading in readings if reading.letters > 1]
    text = text_mask(page, [reading.line for reading in worded], 0.1, 0.3)
    bullets = [bullet for reading in worded if (bullet := _bullet_before(reading, page, text))]
    dots = [bullet.line.box for bullet in bullets]
    return bullets + [
        r for r in readings if r.letters > 1 or not any(r.line.overlaps(dot) for dot in dots)
    ]


def _bullet_before(reading: LineReading, page: Pixels, text: Pixels) -> LineReading | None:
    line, cap = reading.line, reading.line.cap
    left, top = (
        max(round(n), 0) for n in (line.left - _FARTHEST_BULLET * cap, line.ys[0] - 1.2 * cap)
    )
    window = np.s_[
        top : max(round(line.ys[0] + 0.3 * cap), 0), left : max(round(line.left - 0.3 * cap), 0)
    ]
    if not page[window].size or text[window].mean() > _MOST_TEXT_BEFORE:
        return None
    darkest = int(page[window].min())
    ink = (page[window] < min((darkest + 255) / 2, 190)).view(np.uint8)
    x, y, width, height = cv2.boundingRect(ink)
    is_dot = (
        darkest < _PALEST_BULLET
        and _SMALLEST_BULLET * cap <= min(width, height) + 0.5
        and max(width, height) <= min(_LARGEST_BULLET * cap, 1.2 * min(width, height) + 1)
        and ink.sum() > 0.5 * width * height
        and _LOWEST_BULLET < (line.ys[0] - top - y - height / 2) / cap < _HIGHEST_BULLET
    )
    if not is_dot or x == 0 or reading.tokens[0].text == "•":
        return None
    dot = line.part(left + x, left + x + width)
    return LineReading(dot, [Token("•", dot.left, dot.right, _BULLET_LIKELIHOOD)])
