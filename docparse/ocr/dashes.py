"""A dash alone in a cell. To the detector it is dirt; its row and its column show it is a value."""

import cv2
import numpy as np

from docparse.ocr.crops import Pixels
from docparse.ocr.detection import Line
from docparse.ocr.graphics import text_mask
from docparse.ocr.recognition import Reading, Token
from docparse.page import Box

# In cap heights.
_SHORTEST, _LONGEST, _THICKEST = 0.25, 1.9, 0.28
_LONGEST_HYPHEN, _LONGEST_EN_DASH = 0.58, 1.05
_LOWEST, _HIGHEST = 0.2, 0.65  # its middle above the baseline
_CLEARANCE = 1.2, 0.45  # bare paper beside it, and above and below
_COLUMN_REACH = 1.0, 12  # to the nearest other entry of its column: across, and down
_INK = 200  # a hairline is pale once it is scaled down


def with_dashes(
    page: Pixels, readings: list[Reading], rules: list[Box], cap: float
) -> list[Reading]:
    worded = [r for r in readings if any(c.isalnum() for token in r.tokens for c in token.text)]
    if not worded:
        return readings
    ink = (page < _INK).view(np.uint8)
    for left, top, right, bottom in rules:
        cv2.rectangle(ink, (int(left) - 2, int(top) - 2), (int(right) + 2, int(bottom) + 2), 0, -1)
    lines = [reading.line for reading in worded]
    boxes = np.array([line.box for line in lines])
    outlines, _ = cv2.findContours(
        ink & ~text_mask(page, lines, 0.3, 0.35), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE
    )
    dashes = []
    for x, y, width, height in map(cv2.boundingRect, outlines):
        if (
            _SHORTEST * cap <= width <= _LONGEST * cap
            and height <= min(_THICKEST * cap + 1, width / 1.4)
            and _stands_clear(ink, Box(x, y, x + width, y + height), cap)
            and (line := _in_a_table(x, x + width, y + height / 2, boxes, lines))
        ):
            length = width / line.cap
            text = "-" if length < _LONGEST_HYPHEN else "–" if length < _LONGEST_EN_DASH else "—"
            dashes.append(Reading(line, [Token(text, x, x + width, 0.9)]))
    has_words = set(map(id, worded))
    return dashes + [
        r
        for r in readings
        if id(r) in has_words or not any(r.line.overlaps(dash.line.box) for dash in dashes)
    ]


def _stands_clear(ink: Pixels, box: Box, cap: float) -> bool:
    """Unlike a piece of a dashed rule, a row of leaders or a drawing."""
    left, top, right, bottom = map(int, box)
    across, down = (round(reach * cap) for reach in _CLEARANCE)
    around = ink[max(top - down, 0) : bottom + down, max(left - across, 0) : right + across]
    return bool(around.sum() == ink[top:bottom, left:right].sum())


def _in_a_table(
    left: float, right: float, middle: float, boxes: np.ndarray, lines: list[Line]
) -> Line | None:
    """Its line, if text stands before it in its row, and above or below it in its column."""
    lefts, tops, rights, bottoms = boxes.T
    heights = (bottoms - middle) / (bottoms - tops)
    before = (heights > _LOWEST - 0.1) & (heights < _HIGHEST + 0.1) & (rights < left)
    if not before.any():
        return None
    row = lines[int(np.where(before, rights, -np.inf).argmax())]
    cap, baseline = row.cap, float(row.ys[-1])
    across, down = (reach * cap for reach in _COLUMN_REACH)
    distances = np.abs(bottoms - baseline)
    column = (lefts < right + across) & (rights > left - across) & (distances > cap)
    if not (_LOWEST < (baseline - middle) / cap < _HIGHEST and (distances[column] < down).any()):
        return None
    return Line(np.array([left, right], np.float32), np.full(2, baseline, np.float32), cap)
