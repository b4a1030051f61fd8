"""A dash alone in a cell. To the detector it is dirt; its row and its column show it is a value."""

import cv2
import numpy as np

from docparse.ocr.crops import Pixels
from docparse.ocr.detection import DetectedLine
from docparse.ocr.graphics import erase, text_mask
from docparse.ocr.recognition import LineReading, Token
from docparse.page import Box

_SHORTEST_DASH = 0.25  # cap heights that a dash is long, at least
_LONGEST_DASH = 1.9  # the same, at most
_THICKEST_DASH = 0.28  # cap heights that it is thick, at most
_LONGEST_HYPHEN = 0.58  # cap heights up to which it is a hyphen
_LONGEST_EN_DASH = 1.05  # cap heights up to which it is an en dash
_LOWEST_DASH = 0.2  # cap heights from the baseline up to its centre, at least
_HIGHEST_DASH = 0.65  # the same, at most
_CLEAR_BESIDE = 1.2  # cap heights of bare paper to its left and right
_CLEAR_ABOVE = 0.45  # cap heights of bare paper above and below it
_COLUMN_SLACK = 1.0  # cap heights by which it may miss another entry of its column, sideways
_COLUMN_REACH = 12  # cap heights up or down to that entry, at most
_DASH_INK = 200  # the grey level under which a pixel is ink; a hairline is pale once scaled down
_DASH_LIKELIHOOD = 0.9  # the likelihood that a dash's token is given


def with_dashes(
    page: Pixels, readings: list[LineReading], rules: list[Box], cap: float
) -> list[LineReading]:
    """Adds the dashes that stand alone in a row and a column of other text."""
    worded = [r for r in readings if any(c.isalnum() for token in r.tokens for c in token.text)]
    if not worded:
        return readings
    ink = (page < _DASH_INK).view(np.uint8)
    erase(ink, rules)
    lines = [reading.line for reading in worded]
    boxes = np.array([line.box for line in lines])
    outlines, _ = cv2.findContours(
        ink & ~text_mask(page, lines, 0.3, 0.35), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE
    )
    dashes = []
    for x, y, width, height in map(cv2.boundingRect, outlines):
        if (
            _SHORTEST_DASH * cap <= width <= _LONGEST_DASH * cap
            and height <= min(_THICKEST_DASH * cap + 1, width / 1.4)
            and _stands_clear(ink, Box(x, y, x + width, y + height), cap)
            and (line := _in_a_table(x, x + width, y + height / 2, boxes, lines))
        ):
            length = width / line.cap
            text = "-" if length < _LONGEST_HYPHEN else "–" if length < _LONGEST_EN_DASH else "—"
            dashes.append(LineReading(line, [Token(text, x, x + width, _DASH_LIKELIHOOD)]))
    has_words = set(map(id, worded))
    return dashes + [
        r
        for r in readings
        if id(r) in has_words or not any(r.line.overlaps(dash.line.box) for dash in dashes)
    ]


def _stands_clear(ink: Pixels, box: Box, cap: float) -> bool:
    """Whether it has no ink near it, unlike a piece of a dashed rule, a leader or a drawing."""
    left, top, right, bottom = map(int, box)
    across, down = (round(_CLEAR_BESIDE * cap), round(_CLEAR_ABOVE * cap))
    around = ink[max(top - down, 0) : bottom + down, max(left - across, 0) : right + across]
    return bool(around.sum() == ink[top:bottom, left:right].sum())


def _in_a_table(
    left: float, right: float, y: float, boxes: np.ndarray, lines: list[DetectedLine]
) -> DetectedLine | None:
    """Its line, if text stands before it in its row, and above or below it in its column."""
    lefts, tops, rights, bottoms = boxes.T
    heights = (bottoms - y) / (bottoms - tops)
    before = (heights > _LOWEST_DASH - 0.1) & (heights < _HIGHEST_DASH + 0.1) & (rights < left)
    if not before.any():
        return None
    row = lines[int(np.where(before, rights, -np.inf).argmax())]
    cap, baseline = row.cap, float(row.ys[-1])
    across, down = _COLUMN_SLACK * cap, _COLUMN_REACH * cap
    distances = np.abs(bottoms - baseline)
    column = (lefts < right + across) & (rights > left - across) & (distances > cap)
    if not (
        _LOWEST_DASH < (baseline - y) / cap < _HIGHEST_DASH and (distances[column] < down).any()
    ):
        return None
    return DetectedLine.level(left, right, baseline, cap)
