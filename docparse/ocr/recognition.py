"""Reads the lines of a view with one recogniser, and places their words."""

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np

from docparse.ocr import crops
from docparse.ocr.crops import LATIN_FRAMING, Floats, Framing
from docparse.ocr.decoding import Decoded
from docparse.ocr.detection import DetectedLine
from docparse.ocr.light import unshadowed
from docparse.ocr.model import Recogniser
from docparse.ocr.networks import PIXELS_PER_STEP
from docparse.ocr.view import LONGEST_SIDE, View

WELL_READ = 0.85  # the legibility from which a reading is trusted
CLEARLY_READ = 0.93  # the legibility from which no other way to read a line is tried
_CROP_MARGIN = 0.5  # cap heights of paper at both ends of a crop
_WORTH_REREADING = 0.7  # the likelihood under which a word is read a second time
_NOTHING_THERE = 0.6  # the likelihood that a word needs if only the second reading sees it
_NARROW_PITCH = 0.5  # cap heights a letter, under which a line is stretched most when read again
_WIDE_PITCH = 0.9  # cap heights a letter, over which it is squeezed instead
_LINES_AT_ONCE = 150  # lines that go through the network together, which bounds the memory
# For each script that leaves no spaces: its first and last character, and how many make a word.
_UNSPACED = ("\u3041", "\u9fff", 2), ("\u0e01", "\u0e4e", 5)
_SMALL_CYRILLIC = re.compile("[а-џ]")
_X_HEIGHT = 0.7  # cap heights that a small letter usually is high
_TALLEST_X_HEIGHT = 0.75  # the same, over which the detector took the line for too small


class Token(NamedTuple):
    """What was read between two spaces, and where."""

    text: str
    left: float
    right: float
    likelihood: float  # of this reading of the whole word, as the decoder sees it
    stroke: float = 0.0  # the width of its strokes, in the view's pixels
    style: float = -5.0  # the log of the odds that it is italic, or handwritten: see `Seen`
    handwritten: bool = False

    @property
    def words(self) -> float:
        """How many words it holds: more than one only in a script that leaves no spaces."""
        if self.text.isascii():
            return 1
        shares = (1 / n for c in self.text for first, last, n in _UNSPACED if first <= c <= last)
        return max(sum(shares), 1)

    @property
    def confidence(self) -> float:
        """The share of its words that are right. On real scans, the decoder is twice too modest."""
        return math.pow(self.likelihood, 0.5 / self.words)


@dataclass(frozen=True)
class LineReading:
    """A line, and the tokens read on it."""

    line: DetectedLine
    tokens: list[Token]

    @property
    def text(self) -> str:
        return " ".join(token.text for token in self.tokens)

    @property
    def letters(self) -> int:
        return sum(len(token.text) for token in self.tokens)

    @property
    def sure_letters(self) -> float:
        """How many letters are expected to be right.

        A long word is doubtful for one letter's sake.
        """
        return sum(len(t.text) * math.pow(t.likelihood, 1 / len(t.text)) for t in self.tokens)

    @property
    def legibility(self) -> float:
        """The share of its letters that are expected to be right."""
        return self.sure_letters / max(self.letters, 1)


def read_lines(
    recogniser: Recogniser,
    view: View,
    lines: list[DetectedLine],
    stretches: list[float] | None = None,
    known: Sequence[str] = (),
    *,
    is_sample: bool = False,
) -> list[LineReading]:
    """Reads lines with one recogniser, each stretched by its factor.

    `known` is text already read from the page, which tells its scripts. The network's output for a
    sample stays with the view, so that its lines need not go through the network again.
    """
    tasks = list(zip(lines, stretches or [1] * len(lines), strict=True))
    framing = recogniser.framing
    kept = view.recognised.setdefault(recogniser, {})
    readings = []
    for start in range(0, len(tasks), _LINES_AT_ONCE):
        batch = tasks[start : start + _LINES_AT_ONCE]
        outputs = kept if is_sample else dict(kept)
        if new := [task for task in batch if task not in outputs]:
            inks = [crops.line_input(crop(view, line, framing, stretch)) for line, stretch in new]
            outputs.update(zip(new, zip(inks, recogniser(inks), strict=True), strict=True))
        decoded = recogniser.decoder.lines([outputs[task][1].chances for task in batch], known)
        for (line, stretch), words in zip(batch, decoded, strict=True):
            ink, (_, style) = outputs[line, stretch]
            tokens = placed_tokens(line, ink, framing, words, style, PIXELS_PER_STEP)
            readings.append(LineReading(line, tokens))
    return readings


def reread(recogniser: Recogniser, view: View, readings: list[LineReading]) -> list[LineReading]:
    """Reads doubtful words again, stretched, or squeezed if their letters are wide already."""
    readings = list(readings)
    known = [reading.text for reading in readings]
    taller = {i: line for i, r in enumerate(readings) if (line := _at_true_height(view, r))}
    for index, reading in zip(
        taller, read_lines(recogniser, view, [*taller.values()], known=known), strict=True
    ):
        readings[index] = reading
    doubtful = [(i, span) for i, r in enumerate(readings) if (span := _doubtful_span(r.tokens))]
    parts = [part_of(readings[index], span) for index, span in doubtful]
    stretches = [_other_stretch(readings[index]) for index, _ in doubtful]
    again = read_lines(recogniser, view, parts, stretches, known)
    for (index, span), second in zip(doubtful, again, strict=True):
        tokens = readings[index].tokens
        tokens[span] = _surer(tokens[span], second.tokens)
    return readings


def _at_true_height(view: View, reading: LineReading) -> DetectedLine | None:
    """The line with its cap height corrected, or None if that is right.

    Small Cyrillic letters look like capitals, so the detector finds their lines too low.
    """
    line = reading.line
    if 2 * len(_SMALL_CYRILLIC.findall(reading.text)) <= reading.letters:
        return None
    upwards = crops.line_input(crop(view, line, LATIN_FRAMING)).mean(axis=1)
    upwards = upwards[: LATIN_FRAMING.cap_rows.stop][::-1]
    half = round(LATIN_FRAMING.cap / 2)
    ink = (upwards - upwards.min()).clip(max=np.median(upwards[:half]) - upwards.min())
    # Rows count by how full they are, up to the first that is nearly bare.
    rows = ink[: half + int((ink[half:] < 0.3 * ink.max()).argmax()) + 1]
    x_height = float(rows.sum() / (ink.max() or 1)) / LATIN_FRAMING.cap
    if x_height <= _TALLEST_X_HEIGHT:
        return None
    return replace(line, cap=line.cap * x_height / _X_HEIGHT)


def _doubtful_span(tokens: list[Token]) -> slice | None:
    """The tokens from one before the first doubtful one to one after the last."""
    places = [index for index, token in enumerate(tokens) if token.likelihood < _WORTH_REREADING]
    if not places:
        return None if tokens else slice(0, 0)
    return slice(max(places[0] - 1, 0), places[-1] + 2)


def part_of(reading: LineReading, span: slice) -> DetectedLine:
    """The stretch of a line that holds these of its tokens."""
    line, tokens = reading.line, reading.tokens
    (left, right), (left_edge, right_edge) = (line.left, line.right), line.cell_edges
    if span.start:
        left = tokens[span.start].left
        left_edge = (tokens[span.start - 1].right + left) / 2
    if span.stop < len(tokens):
        right = tokens[span.stop - 1].right
        right_edge = (tokens[span.stop].left + right) / 2
    return replace(line.part(left, right), cell_edges=(left_edge, right_edge))


def _other_stretch(reading: LineReading) -> float:
    pitch = sum(token.right - token.left for token in reading.tokens) / max(reading.letters, 1)
    pitch /= reading.line.cap
    return 0.75 if pitch > _WIDE_PITCH else 1.3 if pitch > _NARROW_PITCH else 1.6


def _surer(first: list[Token], second: list[Token]) -> list[Token]:
    """Merges two readings: between the gaps that they share, the surer one's words are kept."""
    places: list[tuple[list[Token], list[Token]]] = []
    end = -math.inf
    sided = [(token, side) for side, tokens in enumerate((first, second)) for token in tokens]
    for token, side in sorted(sided, key=lambda pair: pair[0].left):
        inset = 0.1 * (token.right - token.left)
        if token.left + inset >= end:
            places.append(([], []))
        places[-1][side].append(token)
        end = max(end, token.right - inset)

    def chance(tokens: list[Token]) -> float:
        return math.prod(token.likelihood for token in tokens) if tokens else _NOTHING_THERE

    # Only the first reading may say that a place is empty.
    return [t for a, b in places for t in (b if b and chance(b) > chance(a) else a)]


def crop(view: View, line: DetectedLine, framing: Framing, stretch: float = 1) -> crops.Pixels:
    """A line's pixels, straightened along its baseline."""
    step = line.cap / framing.cap
    span = line.length + 2 * _CROP_MARGIN * line.cap
    width = min(round(span / step * stretch), LONGEST_SIDE)
    xs = line.left - _CROP_MARGIN * line.cap + (np.arange(width) + 0.5) * span / width
    rows = (np.arange(framing.rows) + 0.5) * step - framing.above * line.cap
    ys = np.interp(xs, line.xs, line.ys) + rows[:, None]
    pixels = view.sample(xs.astype(np.float32), ys.astype(np.float32), step)
    if (beyond := (xs < line.cell_edges[0]) | (xs > line.cell_edges[1])).any():
        pixels[:, beyond] = crops.median_grey(pixels)
    return unshadowed(pixels)


def placed_tokens(
    line: DetectedLine,
    ink: Floats,
    framing: Framing,
    words: list[Decoded],
    style: Floats,
    pitch: float,
) -> list[Token]:
    """Words with their places on the line. Their steps lie `pitch` columns of `ink` apart."""
    if not words:
        return []
    step = (line.length + 2 * _CROP_MARGIN * line.cap) / ink.shape[1]
    origin = line.left - _CROP_MARGIN * line.cap
    rows = framing.cap_rows
    band = ink[rows]
    level = 0.45 * float(band.max())
    inked = ink[rows.start : rows.stop + 1].max(axis=0) > 0.7 * level
    centres = [(at + 0.5) * pitch for word in words for at in (word.first, word.last)]
    edges = _word_edges(inked, centres, _CROP_MARGIN * line.cap / step)
    tokens = []
    for (text, first, last, likelihood), (left, right) in zip(words, edges, strict=True):
        stroke = _stroke_width(band[:, left:right], level, step, line.cap / framing.cap)
        odds = float(style[first : last + 1].sum()) / (last + 1 - first)
        place = origin + left * step, origin + right * step
        tokens.append(Token(text, *place, likelihood, stroke, odds))
    return tokens


def _word_edges(inked: np.ndarray, centres: list[float], margin: float) -> list[tuple[int, int]]:
    """The first and last column of each word.

    CTC places symbols only roughly, so the widest gap in the ink between two words parts them.
    """
    padded = np.concatenate(([True], inked, [True]))
    changes = np.flatnonzero(padded[1:] != padded[:-1]).tolist()
    gap_starts, gap_ends = changes[::2], changes[1::2]
    inset = round(margin / 2)
    within = np.flatnonzero(inked[inset : round(len(inked) - margin / 2)])
    first, last = (within[[0, -1]] + inset).tolist() if len(within) else (centres[0], centres[-1])
    edges = [int(max(first, centres[0] - 2 * margin))]
    for before, after in zip(centres[1:-1:2], centres[2::2], strict=True):
        between = range(bisect_right(gap_ends, before), bisect_left(gap_starts, after))
        gaps = [(max(gap_starts[i], before), min(gap_ends[i], after)) for i in between]
        start, end = max(gaps, key=lambda gap: gap[1] - gap[0], default=(0, 0))
        if start >= end:
            start, end = 0.6 * before + 0.4 * after, 0.4 * before + 0.6 * after
        edges += [int(start), int(end)]
    edges.append(int(min(last + 1, centres[-1] + 4 * margin)))
    return [
        (left, max(right, left + 2)) for left, right in zip(edges[::2], edges[1::2], strict=True)
    ]


def _stroke_width(ink: Floats, level: float, across: float, down: float) -> float:
    """The ink's area over half its outline, in pixels that are `across` wide and `down` high."""
    if ink.shape[1] < 2:
        return 0.0
    # With paper all round, or a stem at the edge would lose half its outline and look bold.
    strokes = cv2.copyMakeBorder((ink > level).view(np.uint8), 1, 1, 1, 1, cv2.BORDER_CONSTANT)
    outline = cv2.norm(strokes[:, 1:], strokes[:, :-1], cv2.NORM_L1) * down
    outline += cv2.norm(strokes[1:], strokes[:-1], cv2.NORM_L1) * across
    return 2 * cv2.countNonZero(strokes) * across * down / outline if outline else 0.0
