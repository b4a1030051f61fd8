"""The size and weight of type, steadied across a page so that layout can compare them."""

import numpy as np

from docparse.ocr.recognition import Reading
from docparse.page import ASCENT, DESCENT, Font, Word

CAP_SHARE = 0.7  # of the font size
_BOLD = Font(bold=True)
_BOLD_STROKE = 1.25  # times the stroke of the page's ordinary text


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


def set_words(readings: list[Reading], scale: float) -> list[Word]:
    caps = steady_caps(readings)
    tokens = [(token, cap) for r, cap in zip(readings, caps, strict=True) for token in r.tokens]
    usual = float(np.median([token.stroke / cap for token, cap in tokens]))
    words = []
    for reading, cap in zip(readings, caps, strict=True):
        size = round(cap * scale / CAP_SHARE, 1)
        stroke = sum(token.stroke * len(token.text) for token in reading.tokens) / reading.letters
        font = _BOLD if stroke / cap > _BOLD_STROKE * usual else Font()
        for token in reading.tokens:
            baseline = reading.line.baseline_at((token.left + token.right) / 2) * scale
            top, bottom = baseline - ASCENT * size, baseline + DESCENT * size
            left, right = token.left * scale, token.right * scale
            words.append(
                Word(
                    token.text,
                    left,
                    top,
                    right,
                    bottom,
                    baseline,
                    size,
                    font,
                    confidence=token.confidence,
                )
            )
    return words
