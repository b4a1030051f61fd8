"""Finds the fold of an open book that was scanned as one image."""

import numpy as np

from docparse.ocr.detection import DetectedLine

_LEAST_ASPECT = 1.1  # width over height of two pages side by side, at least
_FOLD_ZONE = 0.42, 0.58  # the shares of the width between which the fold lies
_NARROWEST_MARGINS = 2.5  # in cap heights: the two inner ones together
_FULL_LINE_SHARE = 0.6  # share of the width of a page's text from which a line is full
_FEWEST_FULL_LINES = 5  # full lines on each side of a fold, at least


def find_fold(lines: list[DetectedLine], width: float, height: float) -> float | None:
    """The x at which two pages meet: no line crosses it, and on each side lines fill a page."""
    lines = [line for line in lines if line.length > 3 * line.cap]  # the fold itself leaves specks
    if width < _LEAST_ASPECT * height or len(lines) < 2 * _FEWEST_FULL_LINES:
        return None
    spans = np.array(sorted((line.left, line.right) for line in lines))
    reached, starts = np.maximum.accumulate(spans[:-1, 1]), spans[1:, 0]
    first, last = (share * width for share in _FOLD_ZONE)
    gaps = np.where((reached < last) & (starts > first), starts - reached, 0)
    widest = int(gaps.argmax())
    if gaps[widest] < _NARROWEST_MARGINS * np.median([line.cap for line in lines]):
        return None
    pages = spans[: widest + 1], spans[widest + 1 :]
    full = _FULL_LINE_SHARE * max(np.ptp(page) for page in pages)
    if min((np.diff(page) > full).sum() for page in pages) < _FEWEST_FULL_LINES:
        return None
    return float(reached[widest] + starts[widest]) / 2
