"""The size, weight and spacing of type, steadied across a page so that layout can compare them."""

import math
from itertools import pairwise
from statistics import median

import numpy as np

from docparse.ocr.recognition import Reading, Token
from docparse.page import ASCENT, DESCENT, Font, Word

CAP_SHARE = 0.7  # of the font size
_BOLD_STROKE = 1.2  # times the stroke of the page's ordinary text
# Evidence for bold type is the log of a word's stroke over that, once for each of its letters.
_TO_START_BOLD, _TO_CHANGE_WEIGHT = 0.25, 0.35
_MARGIN_ERROR = 1.8  # in units of the page
_SPACE = 0.28  # in font sizes, between the boxes of two words in a text layer


def set_words(readings: list[Reading], scale: float) -> list[Word]:
    """In units of `scale` per pixel."""
    lines = list(zip(readings, steady_caps(readings), strict=True))
    strokes = [token.stroke / cap for reading, cap in lines for token in reading.tokens]
    usual_stroke = float(np.quantile(strokes, 0.4))
    bearing = _side_bearing(lines)
    words: list[Word] = []
    firsts = []
    for reading, cap in lines:
        size = round(cap * scale / CAP_SHARE, 1)
        weights = _bold_words(reading.tokens, _BOLD_STROKE * usual_stroke * cap)
        gaps = [b.left - a.right for a, b in pairwise(reading.tokens)]
        rooms = [min(bearing * size, 0.3 * gap * scale) for gap in (math.inf, *gaps, math.inf)]
        for token, bold, (before, after) in zip(
            reading.tokens, weights, pairwise(rooms), strict=True
        ):
            baseline = reading.line.baseline_at((token.left + token.right) / 2) * scale
            left, right = token.left * scale - before, token.right * scale + after
            top, bottom = baseline - ASCENT * size, baseline + DESCENT * size
            word = Word(token.text, left, top, right, bottom, baseline, size, Font(bold=bold))
            word.confidence = token.confidence
            words.append(word)
        firsts.append(words[-len(reading.tokens)])
    _align(firsts)
    return words


def _align(firsts: list[Word]) -> None:
    """Lines that start at one margin get exactly the same left edge, as in a text layer."""
    firsts = sorted(firsts, key=lambda word: word.left)
    lefts = np.array([word.left for word in firsts])
    free = np.ones(len(lefts), bool)
    ends = np.searchsorted(lefts, lefts + _MARGIN_ERROR)
    for start in np.argsort(np.arange(len(lefts)) - ends, kind="stable").tolist():
        members = start + np.flatnonzero(free[start : ends[start]])
        free[members] = False
        for index in members:
            margin = float(lefts[members[len(members) // 2]])
            firsts[index].left = min(margin, firsts[index].right - 0.5)


def steady_caps(readings: list[Reading]) -> list[float]:
    """Lines whose cap heights differ by no more than the error of measuring get the same one."""
    logs = np.log([reading.line.cap for reading in readings])
    letters = np.array([reading.letters for reading in readings], float)
    errors = 0.07 + 0.2 / np.sqrt(letters + 1)
    steady, left = logs.copy(), np.ones(len(logs), bool)
    while left.any():
        candidates = np.unique(logs[left].round(2))
        support = (np.abs(logs[left] - candidates[:, None]) < 0.04) @ letters[left]
        near = left & (np.abs(logs - candidates[support.argmax()]) < 0.04)
        centre = np.average(logs[near], weights=letters[near])
        members = left & (np.abs(logs - centre) < errors)
        steady[members] = centre
        left &= ~members
    return [float(cap) for cap in np.exp(steady)]


def _side_bearing(lines: list[tuple[Reading, float]]) -> float:
    """Room beside a word's ink, in font sizes. It narrows a typewriter's wide spaces."""
    gaps = [
        (after.left - before.right) * CAP_SHARE / cap
        for reading, cap in lines
        for before, after in pairwise(reading.tokens)
    ]
    return min(max((median(gaps or [0]) - _SPACE) / 2, 0.03), 0.2)


def _bold_words(tokens: list[Token], bold_stroke: float) -> list[bool]:
    """The likeliest runs of plain and bold words. One short word alone proves little."""
    plain: tuple[float, list[bool]] = (0.0, [])
    bold: tuple[float, list[bool]] = (-_TO_START_BOLD, [])
    for token in tokens:
        ratio = token.stroke / bold_stroke if bold_stroke else 0
        evidence = math.log(min(max(ratio, 0.8), 1.25)) * min(sum(map(str.isalnum, token.text)), 7)
        to_plain = max(plain, (bold[0] - _TO_CHANGE_WEIGHT, bold[1]))
        to_bold = max(bold, (plain[0] - _TO_CHANGE_WEIGHT, plain[1]))
        plain = to_plain[0], [*to_plain[1], False]
        bold = to_bold[0] + evidence, [*to_bold[1], True]
    return max(plain, bold)[1]
