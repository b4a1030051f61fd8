"""Dot leaders. The detector passes over them, but the first dots get into a line's crop."""

import cv2
import numpy as np

from docparse.ocr.crops import Pixels
from docparse.ocr.detection import DetectedLine
from docparse.ocr.recognition import LineReading

_DOTS = ".·…"
_LEADER_REACH = 4.5  # cap heights beyond a line's end in which a leader shows
_FEWEST_DOTS = 2  # within that reach
_LARGEST_DOT = 0.4  # cap heights that a leader's dot is high, at most
_DOT_INK = 215  # the grey level under which a pixel is ink; a dot is pale once scaled down


def without_leaders(page: Pixels, readings: list[LineReading]) -> list[LineReading]:
    """Takes the dots off each end of a line from which a row of dots leads on."""
    kept = []
    for reading in readings:
        line, tokens = reading.line, list(reading.tokens)
        for end, strip in ((-1, str.rstrip), (0, str.lstrip)):
            if tokens and tokens[end].text[end] in _DOTS and _has_leader(page, line, end):
                while tokens and not strip(tokens[end].text, _DOTS):
                    del tokens[end]
                if tokens:
                    tokens[end] = tokens[end]._replace(text=strip(tokens[end].text, _DOTS))
        if tokens or not reading.tokens:
            kept.append(LineReading(line, tokens))
    return kept


def _has_leader(page: Pixels, line: DetectedLine, end: int) -> bool:
    """Whether only dots lie beyond the line's start (0) or its end (-1)."""
    cap, x, baseline = line.cap, line.xs[end], line.ys[end]
    left, right = (
        (x + 0.3 * cap, x + _LEADER_REACH * cap)
        if end
        else (x - _LEADER_REACH * cap, x - 0.3 * cap)
    )
    sides = left, baseline - 0.9 * cap, right, baseline + 0.2 * cap
    left, top, right, bottom = (max(round(side), 0) for side in sides)
    if not (window := page[top:bottom, left:right]).size:
        return False
    _, _, marks, _ = cv2.connectedComponentsWithStats((window < _DOT_INK).view(np.uint8))
    heights = marks[1:, cv2.CC_STAT_HEIGHT]
    return len(heights) >= _FEWEST_DOTS and bool(heights.max() <= _LARGEST_DOT * cap + 1)
