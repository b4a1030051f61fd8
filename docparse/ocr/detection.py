"""From the detector's maps to lines of text."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import cv2
import numpy as np

from docparse.ocr import networks
from docparse.ocr.crops import Floats
from docparse.ocr.networks import DETECTOR_STRIDE
from docparse.page import Box

_IN_CORE = 0.4  # generous: the recogniser turns down what is not text
_SURE = 0.6  # some part of a line must reach this
_USUAL_GAP = 0.25  # cap heights between two pieces of one line
_KNOT_SPACING = 9  # in cap heights; a baseline bends no faster


@dataclass(frozen=True, eq=False)
class Line:
    """A run of words with no wide gap. Its baseline passes through the points (xs, ys)."""

    xs: Floats
    ys: Floats
    cap: float  # the height of a capital letter
    score: float = 1.0
    walls: tuple[float, float] = (-np.inf, np.inf)  # of its cell; what is beyond is not read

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
    def has_walls(self) -> bool:
        """Whether it stands in a ruled cell."""
        return all(map(math.isfinite, self.walls))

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

    def part(self, left: float, right: float) -> "Line":
        xs = np.array([left, *self.xs[(self.xs > left) & (self.xs < right)], right], np.float32)
        return Line(xs, np.interp(xs, self.xs, self.ys).astype(np.float32), self.cap, self.score)

    def scaled(self, factor: float) -> "Line":
        return Line(self.xs * factor, self.ys * factor, self.cap * factor, self.score)


def find_lines(maps: Floats) -> list[Line]:
    core = maps[networks.CORE]
    caps = networks.TYPICAL_CAP_HEIGHT * np.exp(maps[networks.LOG_CAP_HEIGHT].clip(-1.5, 2.5))
    rows = (np.arange(core.shape[0], dtype=np.float32)[:, None] + 0.5) * DETECTOR_STRIDE
    baselines = rows + maps[networks.CAPS_TO_BASELINE] * caps
    inside = core > _IN_CORE
    # Where the cores of two lines touch, they still point at different baselines.
    inside[1:] &= ~(inside[:-1] & (np.diff(baselines, axis=0) > 0.3 * caps[1:] + 1))
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(inside.view(np.uint8), connectivity=4)
    lines = []
    for label, (x, y, width, height, area) in enumerate(boxes.tolist()[1:], 1):
        window = np.s_[y : y + height, x : x + width]
        if area < 3:
            continue
        weights = np.where(labels[window] == label, core[window], 0)
        if (score := float(weights.max())) < _SURE:
            continue
        weights **= 3
        cap = float((weights * caps[window]).sum() / weights.sum())
        if height * DETECTOR_STRIDE > 0.3 * cap:
            xs, ys = _baseline(weights, baselines[window], cap)
            lines.append(Line(xs + x * DETECTOR_STRIDE, ys, cap, score))
    return joined(lines)


def _baseline(weights: Floats, baselines: Floats, cap: float) -> tuple[Floats, Floats]:
    """Smooth enough to ignore single letters, yet it follows a curled page."""
    mass, moment = weights.sum(axis=0), (weights * baselines).sum(axis=0)
    length = len(mass) * DETECTOR_STRIDE
    if length < 4 * cap:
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


def joined(pieces: list[Line], near: Joining = _PRINT) -> list[Line]:
    """Makes one line of pieces that follow one another."""
    lines: list[Line] = []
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


def _both(first: Line, second: Line) -> Line:
    cap = (first.cap * first.length + second.cap * second.length) / (first.length + second.length)
    later = second.xs > first.right
    xs, ys = np.append(first.xs, second.xs[later]), np.append(first.ys, second.ys[later])
    return Line(xs, ys, cap, max(first.score, second.score))


def usual_cap(lines: list[Line], share: float = 0.5) -> float:
    """The cap height that this share of the letters do not exceed."""
    by_cap = sorted(lines, key=lambda line: line.cap)
    letters = list(accumulate(line.length / line.cap for line in by_cap))
    return float(by_cap[bisect_left(letters, share * letters[-1])].cap)
