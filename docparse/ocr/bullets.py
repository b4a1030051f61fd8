"""Bullets. To the detector they look like dirt; only their place beside a line tells them apart."""

import cv2
import numpy as np

from docparse.ocr.crops import Pixels
from docparse.ocr.graphics import text_mask
from docparse.ocr.recognition import Reading, Token

# In cap heights.
_FARTHEST_BULLET = 4.5
_SMALLEST_BULLET, _LARGEST_BULLET = 0.2, 0.8


def with_bullets(page: Pixels, readings: list[Reading]) -> list[Reading]:
    """A bullet is a solid dot, alone, to the left of a line and level with its small letters."""
    worded = [reading for reading in readings if reading.letters > 1]
    text = text_mask(page, [reading.line for reading in worded], 0.1, 0.3)
    bullets = [bullet for reading in worded if (bullet := _bullet_before(reading, page, text))]
    dots = [bullet.line.box for bullet in bullets]
    return bullets + [
        r for r in readings if r.letters > 1 or not any(r.line.overlaps(dot) for dot in dots)
    ]


def _bullet_before(reading: Reading, page: Pixels, text: Pixels) -> Reading | None:
    line, cap = reading.line, reading.line.cap
    left, top = (
        max(round(n), 0) for n in (line.left - _FARTHEST_BULLET * cap, line.ys[0] - 1.2 * cap)
    )
    window = np.s_[
        top : max(round(line.ys[0] + 0.3 * cap), 0), left : max(round(line.left - 0.3 * cap), 0)
    ]
    if not page[window].size or text[window].mean() > 0.05:
        return None
    darkest = int(page[window].min())
    ink = (page[window] < min((darkest + 255) / 2, 190)).view(np.uint8)
    x, y, width, height = cv2.boundingRect(ink)
    is_dot = (
        darkest < 160
        and _SMALLEST_BULLET * cap <= min(width, height) + 0.5
        and max(width, height) <= min(_LARGEST_BULLET * cap, 1.2 * min(width, height) + 1)
        and ink.sum() > 0.5 * width * height
        and 0.22 < (line.ys[0] - top - y - height / 2) / cap < 0.68
    )
    if not is_dot or x == 0 or reading.tokens[0].text == "•":
        return None
    return Reading(
        line.part(left + x, left + x + width), [Token("•", left + x, left + x + width, 0.95)]
    )
