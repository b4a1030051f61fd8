"""From lines on a view to their words."""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from docparse.ocr import crops
from docparse.ocr.crops import Floats
from docparse.ocr.detection import Line
from docparse.ocr.model import Model
from docparse.ocr.networks import PIXELS_PER_STEP
from docparse.ocr.view import View

_MARGIN = 0.5  # in cap heights, at both ends of a crop
_WIDEST_CROP = 32_000  # OpenCV's limit
_BASELINE_ROW = round(crops.ABOVE_BASELINE * crops.CAP_HEIGHT)
_CAP_ROWS = slice(_BASELINE_ROW - round(crops.CAP_HEIGHT), _BASELINE_ROW)


class Token(NamedTuple):
    text: str
    left: float
    right: float
    confidence: float
    stroke: float = 0.0  # the width of its strokes, in the view's pixels


@dataclass(frozen=True)
class Reading:
    line: Line
    tokens: list[Token]

    @property
    def letters(self) -> int:
        return sum(len(token.text) for token in self.tokens)

    @property
    def sure_letters(self) -> float:
        return sum(len(token.text) * token.confidence for token in self.tokens)

    @property
    def confidence(self) -> float:
        return self.sure_letters / max(self.letters, 1)


def read_lines(model: Model, view: View, lines: list[Line]) -> list[Reading]:
    inputs = [crops.line_input(_crop(view, line)) for line in lines]
    return [
        Reading(line, _tokens(line, ink, chances, model.alphabet))
        for line, ink, chances in zip(lines, inputs, model.recognise(inputs), strict=True)
    ]


def _crop(view: View, line: Line) -> crops.Pixels:
    step = line.cap / crops.CAP_HEIGHT
    span = line.length + 2 * _MARGIN * line.cap
    width = min(round(span / step), _WIDEST_CROP)
    xs = line.left - _MARGIN * line.cap + (np.arange(width) + 0.5) * span / width
    rows = (np.arange(crops.LINE_HEIGHT) + 0.5) * step - crops.ABOVE_BASELINE * line.cap
    ys = np.interp(xs, line.xs, line.ys) + rows[:, None]
    return view.sample(xs.astype(np.float32), ys.astype(np.float32), step)


def _tokens(line: Line, ink: Floats, chances: Floats, alphabet: str) -> list[Token]:
    words = _best_path(chances, alphabet)
    if not words:
        return []
    step = (line.length + 2 * _MARGIN * line.cap) / ink.shape[1]
    origin = line.left - _MARGIN * line.cap
    band = ink[_CAP_ROWS]
    level = 0.45 * float(band.max())
    inked = ink[_CAP_ROWS.start : _CAP_ROWS.stop + 1].max(axis=0) > 0.7 * level
    edges = _word_edges(inked, [(first, last) for _, first, last, _ in words])
    tokens = []
    for (text, _, _, confidence), (left, right) in zip(words, edges, strict=True):
        stroke = _stroke_width(band[:, left:right], level) * step
        tokens.append(Token(text, origin + left * step, origin + right * step, confidence, stroke))
    return tokens


def _best_path(chances: Floats, alphabet: str) -> list[tuple[str, int, int, float]]:
    """Each word, the steps of its first and last symbols, and the chance that it is right."""
    best = chances.argmax(axis=1)
    starts = np.flatnonzero(np.diff(best, prepend=-1))
    peaks = np.maximum.reduceat(chances.max(axis=1), starts)
    words: list[tuple[str, int, int, float]] = []
    is_open = False
    for step, symbol, peak in zip(
        starts.tolist(), best[starts].tolist(), peaks.tolist(), strict=True
    ):
        if not symbol:
            continue
        if (character := alphabet[symbol - 1]) != " ":
            text, first, _, confidence = words.pop() if is_open else ("", step, step, 1.0)
            words.append((text + character, first, step, confidence * peak))
        is_open = character != " "
    return words


def _word_edges(inked: np.ndarray, steps: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """CTC places symbols only roughly; the widest gap in the ink between two words parts them."""
    margin = round(_MARGIN * crops.CAP_HEIGHT)
    centres = [(step + 0.5) * PIXELS_PER_STEP for pair in steps for step in pair]
    changes = np.flatnonzero(np.diff(inked, prepend=True, append=True))
    gap_starts, gap_ends = changes[::2], changes[1::2]
    edges = [int(min(max(margin, centres[0] - margin * 2), centres[0]))]
    for before, after in zip(centres[1:-1:2], centres[2::2], strict=True):
        shared = np.minimum(gap_ends, after) - np.maximum(gap_starts, before)
        if len(shared) and shared[widest := shared.argmax()] > 0:
            edges += [int(max(gap_starts[widest], before)), int(min(gap_ends[widest], after))]
        else:
            edges += [int(0.6 * before + 0.4 * after), int(0.4 * before + 0.6 * after)]
    edges.append(int(max(min(len(inked) - margin, centres[-1] + margin * 2), centres[-1])))
    return [
        (left, max(right, left + 2)) for left, right in zip(edges[::2], edges[1::2], strict=True)
    ]


def _stroke_width(ink: Floats, level: float) -> float:
    """Area over half the outline."""
    if ink.shape[1] < 2:
        return 0.0
    strokes = (ink > level).view(np.uint8)
    outline = cv2.norm(strokes[:, 1:], strokes[:, :-1], cv2.NORM_L1)
    outline += cv2.norm(strokes[1:], strokes[:-1], cv2.NORM_L1)
    return 2 * cv2.countNonZero(strokes) / max(outline, 1)
