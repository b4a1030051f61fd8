"""From the detector's maps to lines of text."""

import math
from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import cv2
import numpy as np

from docparse.ocr import networks
from docparse.ocr.crops import Floats
from docparse.ocr.networks import DETECTOR_STRIDE
from docparse.page import Box

IN_CORE = 0.4  # the detector's score from which a cell is in a line; low, as reading checks it
LEAST_PEAK = 0.6  # the score that some cell of a line must reach
_SMALLEST_CORE = 3  # cells of a line's core, at least
_THINNEST_CORE = 0.3  # cap heights that a line's core is high, at least
_BASELINE_JUMP = 0.3  # cap heights between the baselines of two cells, from which they are apart
_SHORTEST_SLOPED = 4  # cap heights; a shorter line is taken as level
_USUAL_GAP = 0.25  # cap heights between two pieces of one line
_KNOT_SPACING = 9  # cap heights between the points of a baseline, which bends no faster


@dataclass(frozen=True, eq=False)
class DetectedLine:
    """A run of words with no wide gap. Its baseline passes through the points (xs, ys)."""

    xs: Floats
    ys: Floats
    cap: float  # the height of a capital letter
    score: float = 1.0  # the detector's highest in it
    cell_edges: tuple[float, float] = (-np.inf, np.inf)  # of its cell; what is beyond is not read

    @classmethod
    def level(cls, left: float, right: float, baseline: float, cap: float) -> "DetectedLine":
        """A straight, horizontal line."""
        return cls(np.array([left, right], np.float32), np.full(2, baseline, np.float32), cap)

    @property
    def left(self) -> float:
        return float(self.xs[0])

    @property
    def right(self) -> float:
        return float(self.xs[-1])

    @property
    def length(self) -> float:
        return self.right - self.left

    @property
    def is_in_cell(self) -> bool:
        """Whether it stands in a ruled cell."""
        return all(map(math.isfinite, self.cell_edges))

    @cached_property
    def box(self) -> Box:
        ys = self.ys.tolist()
        return Box(self.left, min(ys) - self.cap, self.right, max(ys))

    def baseline_at(self, x: float) -> float:
        return float(np.interp(x, self.xs, self.ys))

    def overlaps(self, other: Box) -> bool:
        left, top, right, bottom = self.box
        return (
            left < other.right and other.left < right and top < other.bottom and other.top < bottom
        )

    def part(self, left: float, right: float) -> "DetectedLine":
        """The stretch of it between these two x."""
        xs = np.array([left, *self.xs[(self.xs > left) & (self.xs < right)], right], np.float32)
        return DetectedLine(
            xs, np.interp(xs, self.xs, self.ys).astype(np.float32), self.cap, self.score
        )

    def mirrored(self, width: float = 0) -> "DetectedLine":
        """The same line in the mirror image of a view that is `width` wide."""
        return replace(self, xs=width - self.xs[::-1], ys=self.ys[::-1])

    def scaled(self, factor: float) -> "DetectedLine":
        return DetectedLine(self.xs * factor, self.ys * factor, self.cap * factor, self.score)


def find_lines(maps: Floats) -> list[DetectedLine]:
    """Finds the lines in the detector's maps: one for each connected core, or run of them."""
    core = maps[networks.CORE]
    caps = networks.TYPICAL_CAP_HEIGHT * np.exp(maps[networks.LOG_CAP_HEIGHT].clip(-1.5, 2.5))
    rows = (np.arange(core.shape[0], dtype=np.float32)[:, None] + 0.5) * DETECTOR_STRIDE
    baselines = rows + maps[networks.CAPS_TO_BASELINE] * caps
    inside = core > IN_CORE
    # Where the cores of two lines touch, they still point at different baselines.
    inside[1:] &= ~(inside[:-1] & (np.diff(baselines, axis=0) > _BASELINE_JUMP * caps[1:] + 1))
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(inside.view(np.uint8), connectivity=4)
    lines = []
    for label, (x, y, width, height, area) in enumerate(boxes.tolist()[1:], 1):
        window = np.s_[y : y + height, x : x + width]
        if area < _SMALLEST_CORE:
            continue
        weights = np.where(labels[window] == label, core[window], 0)
        if (score := float(weights.max())) < LEAST_PEAK:
            continue
        weights **= 3
        cap = float((weights * caps[window]).sum() / weights.sum())
        if height * DETECTOR_STRIDE > _THINNEST_CORE * cap:
            xs, ys = _baseline(weights, baselines[window], cap)
            lines.append(DetectedLine(xs + x * DETECTOR_STRIDE, ys, cap, score))
    return joined(lines)


def _baseline(weights: Floats, baselines: Floats, cap: float) -> tuple[Floats, Floats]:
    """Fits a baseline that is smooth enough to ignore single letters, yet follows a curled page."""
    mass, moment = weights.sum(axis=0), (weights * baselines).sum(axis=0)
    length = len(mass) * DETECTOR_STRIDE
    if length < _SHORTEST_SLOPED * cap:
        return np.array([0, length], np.float32), np.full(2, moment.sum() / mass.sum(), np.float32)
    knots = np.linspace(0, length, max(round(length / cap / _KNOT_SPACING), 1) + 1)
    columns = (np.arange(len(mass)) + 0.5) * DETECTOR_STRIDE
    nearness = np.maximum(1 - np.abs(columns - knots[:, None]) / knots[1], 0)
    ys = np.linalg.solve((nearness * mass) @ nearness.T, nearness @ moment)
    return knots.astype(np.float32), ys.astype(np.float32)


class Joining(NamedTuple):
    """How near two pieces of one line are, in cap heights."""

    gap: float
    step: float  # between their baselines
    growth: float  # the log of the ratio of their cap heights


_PRINT = Joining(gap=1.0, step=0.3, growth=0.3)  # the crops of nearer pieces would overlap


def joined(pieces: list[DetectedLine], near: Joining = _PRINT) -> list[DetectedLine]:
    """Makes one line of pieces that follow one another."""
    lines: list[DetectedLine] = []
    ends: dict[int, tuple[float, float, float]] = {}  # of the lines in reach: x, y and cap height
    for piece in sorted(pieces, key=lambda piece: piece.left):
        left, right, start, index = piece.left, piece.right, float(piece.ys[0]), len(lines)
        for candidate, (x, y, cap) in list(ends.items()):
            if left - x >= near.gap * cap:
                del ends[candidate]
            elif (
                abs(start - y) < near.step * cap
                and left - x > (2 * _USUAL_GAP - near.gap) * cap
                and abs(math.log(cap / piece.cap)) < near.growth
                and right > x
            ):
                index = candidate
                break
        lines[index : index + 1] = [_both(lines[index], piece) if index < len(lines) else piece]
        ends[index] = right, float(piece.ys[-1]), lines[index].cap
    return lines


def _both(first: DetectedLine, second: DetectedLine) -> DetectedLine:
    cap = (first.cap * first.length + second.cap * second.length) / (first.length + second.length)
    later = second.xs > first.right
    xs, ys = np.append(first.xs, second.xs[later]), np.append(first.ys, second.ys[later])
    return DetectedLine(xs, ys, cap, max(first.score, second.score))


def usual_cap(lines: list[DetectedLine], share: float = 0.5) -> float:
    """The cap height that this share of the letters do not exceed."""
    by_cap = sorted(lines, key=lambda line: line.cap)
    letters = list(accumulate(line.length / line.cap for line in by_cap))
    return float(by_cap[bisect_left(letters, share * letters[-1])].cap)
