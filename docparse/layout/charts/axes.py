"""Value axes: rows or columns of numbers whose places fit a straight or a logarithmic scale."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter
from statistics import linear_regression, median

from docparse.layout.charts.labels import Label, Quantity
from docparse.layout.geometry import (
    around,
    centre,
    height,
    middle,
    overlap_across,
    overlap_down,
    runs_of,
    width,
)
from docparse.page import Box, Ink

# Whether the axis is level, and the edge along which its numbers line up.
_ALIGNMENTS: tuple[tuple[bool, Callable[[Label], float]], ...] = (
    (False, attrgetter("right")), (False, attrgetter("left")), (False, centre), (True, middle),
)  # fmt: skip


@dataclass(eq=False)
class Axis:
    box: Box
    ticks: list[Label]
    is_level: bool  # its numbers run left to right
    slope: float
    intercept: float
    is_logarithmic: bool
    places: tuple[float, float]  # of its lowest and its highest tick

    def value(self, place: float) -> float:
        scaled = self.slope * place + self.intercept
        return float(10 ** min(scaled, 300) if self.is_logarithmic else scaled)

    def precision(self, place: float) -> float:
        """What half a point on the page is worth."""
        return abs(self.value(place + 0.5) - self.value(place))

    @property
    def unit(self) -> Quantity:
        return next(tick.quantity for tick in reversed(self.ticks) if tick.quantity)

    @property
    def step(self) -> float:
        return abs(self.places[1] - self.places[0]) / (len(self.ticks) - 1)


def find_axes(labels: list[Label], inks: list[Ink]) -> list[Axis]:
    numbers = [label for label in labels if label.quantity and label.segment]
    axes: list[Axis] = []
    for is_level, edge in _ALIGNMENTS:
        for line in runs_of(numbers, edge, 1.2):
            line.sort(key=lambda label: _place(label, is_level) * (1 if is_level else -1))
            axes += _axes_in(line, is_level, inks)
    longest: list[Axis] = []
    for axis in sorted(axes, key=lambda axis: -len(axis.ticks)):
        if not any(
            axis.is_level == other.is_level and set(axis.ticks) & set(other.ticks)
            for other in longest
        ):
            longest.append(axis)
    return longest


def _place(label: Label, is_level: bool) -> float:
    return centre(label) if is_level else middle(label) - 0.05 * label.size


def _axes_in(line: list[Label], is_level: bool, inks: list[Ink]) -> list[Axis]:
    """The longest runs that rise in even steps."""
    values = [label.quantity.value for label in line if label.quantity]
    places = [_place(label, is_level) for label in line]
    axes, start = [], 0
    while start + 2 < len(line) + (len(line) == 2):
        runs = {log: _run_length(values[start:], places[start:], log) for log in (False, True)}
        is_logarithmic = runs[True] > max(runs[False], 2)
        end = start + runs[is_logarithmic]
        if end - start < (2 if len(line) == 2 and _are_decades(line) else 3):
            start += 1
            continue
        ticks, is_logarithmic = line[start:end], is_logarithmic or _are_decades(line[start:end])
        snapped = _snapped(places[start:end], around(ticks), is_level, ticks[0].size, inks)
        scaled = [math.log10(v) if is_logarithmic else v for v in values[start:end]]
        fit = linear_regression(snapped, scaled)
        axes.append(
            Axis(around(ticks), ticks, is_level, *fit, is_logarithmic, (snapped[0], snapped[-1]))
        )
        start = end
    return axes


def _are_decades(ticks: list[Label]) -> bool:
    """Written as powers of ten."""
    return all(
        t.quantity and t.text.startswith("10") and t.segment and len(t.segment.words) > 1
        for t in ticks
    )


def _run_length(values: list[float], places: list[float], is_logarithmic: bool) -> int:
    count, first = 1, None
    for (a, b), (p, q) in zip(pairwise(values), pairwise(places), strict=True):
        if b <= a or (is_logarithmic and a <= 0) or abs(q - p) < 4:
            break
        rise = math.log10(b / a) if is_logarithmic else b - a
        first = first or (rise, abs(q - p))
        if abs(rise / first[0] - 1) > 0.02 or abs(abs(q - p) - first[1]) > 1 + 0.03 * first[1]:
            break
        count += 1
    return count


def _snapped(
    places: list[float], box: Box, is_level: bool, size: float, inks: list[Ink]
) -> list[float]:
    """A tick mark or a grid line is more exact than the middle of its number."""
    if is_level:
        marks = [
            centre(i)
            for i in inks
            if width(i) < 2.5 < height(i) + 1 and overlap_down(i, box) > -2 * size
        ]
    else:
        marks = [
            middle(i)
            for i in inks
            if height(i) < 2.5 < width(i) + 1 and overlap_across(i, box) > -2 * size
        ]
    nearest = [min(marks, key=lambda mark: abs(mark - place), default=-99.0) for place in places]
    shifts = [
        mark - place
        for mark, place in zip(nearest, places, strict=True)
        if abs(mark - place) < 0.45 * size
    ]
    if len(shifts) == len(places) and max(shifts) - min(shifts) < 1.5:
        return nearest
    return [place + (median(shifts) if shifts else 0) for place in places]
