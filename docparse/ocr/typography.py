"""The size, style and spacing of type, steadied across a page so that layout can compare them."""

import math
import re
import unicodedata
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise
from statistics import median

import numpy as np

from docparse.ocr.homoglyphs import RAISED_PART, TO_LEVEL
from docparse.ocr.recognition import LineReading, Token
from docparse.page import ASCENT, DESCENT, Font, Word

CAP_SHARE = 0.7  # share of the font size that a capital is high
_USUAL_STROKE = 0.4  # the quantile of all strokes that is the ordinary text's
_BOLD_STROKE = 1.2  # times the stroke of the page's ordinary text
# Evidence for bold type is the log of a word's stroke over that, once for each of its letters.
_TO_START_STYLE = 0.25  # the evidence that it takes for a line to start in a style
_TO_CHANGE_STYLE = 0.35  # the evidence that it takes for the style to change between two words
_ITALIC_WEIGHT = 0.09  # brings the log of the odds of italics to that scale
_RAISED_WIDTH = 0.7  # a superscript's width, as a share of a letter's on the baseline
_MARGIN_ERROR = 1.8  # units of the page within which left edges are one margin
_USUAL_SPACE = 0.28  # in font sizes, between the boxes of two words in a text layer


def set_words(readings: list[LineReading], scale: float) -> list[Word]:
    """Turns readings into a page's words, with size and style, at `scale` units a pixel."""
    lines = list(zip(readings, steady_caps(readings), strict=True))
    usual_strokes = _usual_strokes(lines)
    bearing = _side_bearing(lines)
    words: list[Word] = []
    firsts = []
    for reading, cap in lines:
        size = round(cap * scale / CAP_SHARE, 1)
        weights = _bold_words(reading.tokens, usual_strokes, cap)
        gaps = [b.left - a.right for a, b in pairwise(reading.tokens)]
        rooms = [min(bearing * size, 0.3 * gap * scale) for gap in (math.inf, *gaps, math.inf)]
        slants = _italic_words(reading.tokens)
        first = len(words)
        for token, bold, italic, (before, after) in zip(
            reading.tokens, weights, slants, pairwise(rooms), strict=True
        ):
            baseline = reading.line.baseline_at((token.left + token.right) / 2) * scale
            left, right = token.left * scale - before, token.right * scale + after
            top, bottom = baseline - ASCENT * size, baseline + DESCENT * size
            font = Font(bold=bold, italic=italic)
            word = Word(token.text, left, top, right, bottom, baseline, size, font)
            word.confidence, word.handwritten = token.confidence, token.handwritten
            words += _cut_at_superscripts(word, stands_alone=len(reading.tokens) == 1)
        firsts.append(words[first])
    _align(firsts)
    return words


def _cut_at_superscripts(word: Word, stands_alone: bool) -> list[Word]:
    """Cuts a word into raised and level parts. Alone on a line, nothing is raised."""
    parts = re.split(f"({RAISED_PART.pattern})", word.text)  # every other one is raised
    if len(parts) == 1 or (stands_alone and not any(parts[::2])):
        word.text = word.text.translate(TO_LEVEL)
        return [word]
    widths = [len(part) * (_RAISED_WIDTH if index % 2 else 1) for index, part in enumerate(parts)]
    edges = word.left + np.cumsum([0, *widths]) * (word.right - word.left) / sum(widths)
    words: list[Word] = []
    for index, (part, (left, right)) in enumerate(
        zip(parts, pairwise(edges.tolist()), strict=True)
    ):
        if part:
            piece = replace(word, text=part.translate(TO_LEVEL), left=left, right=right)
            piece.glued, piece.marks = bool(words), ("sup",) if index % 2 else ()
            words.append(piece)
    return words


def _align(firsts: list[Word]) -> None:
    """Gives lines that start at one margin exactly the same left edge, as in a text layer."""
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


def steady_caps(readings: list[LineReading]) -> list[float]:
    """Each line's cap height, made equal for lines that differ only by the error of measuring."""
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


def _side_bearing(lines: list[tuple[LineReading, float]]) -> float:
    """The room beside a word's ink, in font sizes. It narrows a typewriter's wide spaces."""
    gaps = [
        (after.left - before.right) * CAP_SHARE / cap
        for reading, cap in lines
        for before, after in pairwise(reading.tokens)
    ]
    return min(max((median(gaps or [0]) - _USUAL_SPACE) / 2, 0.03), 0.2)


def _usual_strokes(lines: list[tuple[LineReading, float]]) -> dict[bool, float]:
    """The usual stroke in cap heights, for caseless scripts (True) and for the others."""
    strokes = defaultdict(list)
    for reading, cap in lines:
        for token in reading.tokens:
            if token.stroke:
                strokes[_is_caseless(token)].append(token.stroke / cap)
    return {kind: float(np.quantile(own, _USUAL_STROKE)) for kind, own in strokes.items()}


def _is_caseless(token: Token) -> bool:
    return any(unicodedata.category(character) == "Lo" for character in token.text)


def _bold_words(tokens: list[Token], usual: dict[bool, float], cap: float) -> list[bool]:
    ratios = (
        t.stroke / (_BOLD_STROKE * usual[_is_caseless(t)] * cap) if t.stroke else 0 for t in tokens
    )
    return _styled(tokens, [math.log(min(max(ratio, 0.8), 1.25)) for ratio in ratios])


def _italic_words(tokens: list[Token]) -> list[bool]:
    return _styled(tokens, [_ITALIC_WEIGHT * min(max(t.style, -4), 4) for t in tokens])


def _styled(tokens: list[Token], evidence_per_letter: list[float]) -> list[bool]:
    """Whether each word has a style, by the likeliest runs. One short word alone proves little."""
    plain: tuple[float, list[bool]] = (0.0, [])
    styled: tuple[float, list[bool]] = (-_TO_START_STYLE, [])
    for token, per_letter in zip(tokens, evidence_per_letter, strict=True):
        evidence = per_letter * min(sum(map(str.isalnum, token.text)), 7)
        to_plain = max(plain, (styled[0] - _TO_CHANGE_STYLE, styled[1]))
        to_styled = max(styled, (plain[0] - _TO_CHANGE_STYLE, plain[1]))
        plain = to_plain[0], [*to_plain[1], False]
        styled = to_styled[0] + evidence, [*to_styled[1], True]
    return max(plain, styled)[1]
