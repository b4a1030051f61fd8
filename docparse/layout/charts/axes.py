"""Value axes: rows or columns of numbers whose places fit a straight or a logarithmic scale."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from operator import attrgetter
from statistics import linear_regression, median

from docparse.layout.charts.labels import Label, Quantity
from docparse.layout.charts.measures import HAIR, IN_LINE, SAME_TYPE
from docparse.layout.geometry import around, centre_x, centre_y, height, runs_of, shared_area, width
from docparse.page import Box, Ink

# Whether the axis is level, and the edge along which its numbers line up.
_ALIGNMENTS: tuple[tuple[bool, Callable[[Label], float]], ...] = (
    (False, attrgetter("right")), (False, attrgetter("left")), (False, centre_x),
    (True, attrgetter("top")), (True, centre_y),
)  # fmt: skip
_CLOSEST_TICKS = 4  # points from one tick to the next, at least
_UNEVEN = 1.6  # points by which such steps may differ
_UNEVEN_SHARE = 0.05  # and the share of a step that is added to that
_SAME_RISE = 0.02  # share by which the steps of their values may differ
_MOST_BETWEEN = 3  # other numbers that may stand between two ticks
_DIGIT_RISE = 0.05  # font sizes by which the middle of a figure lies above that of its line
_THICKEST_TICK = 2.5  # points of the thickness of a tick mark or a grid line
_TICK_OFFSET = 0.45  # font sizes from such a mark to the middle of its number
_SAME_OFFSET = 0.3  # font sizes by which that varies along an axis
_ENOUGH_TO_SHIFT = 1 / 3  # share of the numbers that have a mark, to correct all by it
_ENOUGH_TICKS = 0.7  # share that have one, for the axis to count as drawn
_MULTIPLIER_BEFORE = 3  # font sizes left of a level axis's end, where a "1e6" may stand
_MULTIPLIER_AFTER = 5  # and right of it
_MULTIPLIER_ABOVE = 6  # and above an upright axis
_LARGEST_MULTIPLIER = 30  # power of ten of such a multiplier
_LARGEST_POWER = 300  # of ten that a float holds
_AT_ZERO = 6  # half points by which a place may miss the zero of its scale
_SAME_SCALE = 3  # half points by which two scales that are the same may differ
_MULTIPLIER = re.compile(r"1e([-−+]?\d+)|[×x] ?10\^?([-−]?\d+)")


@dataclass(eq=False)
class Scale:
    """Turns places on the page into values, and back."""

    slope: float
    intercept: float
    unit: Quantity
    is_logarithmic: bool = False

    def value(self, place: float) -> float:
        scaled = self.slope * place + self.intercept
        return float(10 ** min(scaled, _LARGEST_POWER) if self.is_logarithmic else scaled)

    def place(self, value: float) -> float:
        return ((math.log10(value) if self.is_logarithmic else value) - self.intercept) / self.slope

    def is_zero_at(self, place: float) -> bool:
        return abs(self.value(place)) < _AT_ZERO * self.precision(place)

    def is_like(self, other: "Scale", places: tuple[float, float]) -> bool:
        return all(
            abs(self.value(p) - other.value(p)) < _SAME_SCALE * self.precision(p) for p in places
        )

    def precision(self, place: float) -> float:
        """Returns what half a point on the page is worth there."""
        return abs(self.value(place + 0.5) - self.value(place))


@dataclass(eq=False)
class Axis:
    box: Box
    ticks: list[Label]
    is_level: bool  # its numbers run left to right
    scale: Scale
    tick_places: list[float]
    is_drawn: bool  # each number has a tick mark or a grid line
    is_as_printed: bool  # it has no multiplier

    @property
    def places(self) -> tuple[float, float]:
        """Returns the places of its lowest and its highest tick."""
        return self.tick_places[0], self.tick_places[-1]

    @property
    def step(self) -> float:
        return abs(self.places[1] - self.places[0]) / (len(self.ticks) - 1)


def find_axes(labels: list[Label], inks: list[Ink]) -> list[Axis]:
    """Returns the rows and columns of numbers that rise evenly, the longest first."""
    numbers = [label for label in labels if label.quantity]
    lines = {  # numbers of one width line up along every edge, and count once
        (frozenset(line), is_level): line
        for is_level, edge in _ALIGNMENTS
        for line in runs_of(numbers, edge, IN_LINE)
        if len(line) > 1
    }
    runs = [run for (_, is_level), line in lines.items() for run in _runs_in(line, is_level)]
    axes: list[Axis] = []
    taken: set[tuple[Label, bool]] = set()
    for run in sorted(runs, key=lambda run: -len(run.ticks)):
        if all(tick.text.startswith("(") for tick in run.ticks):
            continue  # equations' numbers
        if taken.isdisjoint(own := {(tick, run.is_level) for tick in run.ticks}):
            taken |= own
            axes.append(_axis(run, labels, inks))
    return axes


@dataclass
class _Run:
    ticks: list[Label]
    quantities: list[Quantity]
    is_level: bool
    is_logarithmic: bool


def _place(label: Label, is_level: bool) -> float:
    return (
        centre_x(label)
        if is_level
        else centre_y(label) - _DIGIT_RISE * label.size * bool(label.segment)
    )


def _runs_in(line: list[Label], is_level: bool) -> Iterator[_Run]:
    """Yields the runs of numbers in a line that fit a scale, however they are read."""
    line = sorted(line, key=lambda label: _place(label, is_level) * (1 if is_level else -1))
    places = [_place(label, is_level) for label in line]
    own = [label.quantity for label in line if label.quantity]
    ways = [own]
    if any(quantity.other for quantity in own):
        # Beside 0 or 500, a 1.000 has no decimals.
        has_whole = any(not q.other and not q.mark for q in own)
        is_dotted = any(q.other and q.mark for q in own)
        is_round = all(q.other.value % 100 == 0 for q in own if q.other)  # nor has a 1.200
        is_thousands = is_dotted and (has_whole or is_round)
        ways = [own, [q.other or q for q in own]][:: -1 if is_thousands else 1]
    for quantities in ways:
        values = [quantity.value for quantity in quantities]
        for is_logarithmic in (False, True):
            scaled = (
                [math.log10(v) if v > 0 else math.nan for v in values] if is_logarithmic else values
            )
            for chain in _chains(scaled, places, [label.size for label in line]):
                ticks = [line[index] for index in chain]
                are_powers = all("^" in tick.text for tick in ticks)
                if len(chain) > 2 or (are_powers and is_logarithmic):
                    yield _Run(ticks, [quantities[i] for i in chain], is_level, is_logarithmic)


def _chains(values: list[float], places: list[float], sizes: list[float]) -> Iterator[list[int]]:
    """Yields the indexes of values that rise in even steps, at even distances."""
    seen: set[tuple[int, int]] = set()
    for first in range(len(values)):
        for second in range(first + 1, min(first + 2 + _MOST_BETWEEN, len(values))):
            rise, step = values[second] - values[first], abs(places[second] - places[first])
            if not rise > 0 or step < _CLOSEST_TICKS or (first, second) in seen:
                continue
            chain = [first, second]
            for index in range(second + 1, len(values)):
                last = chain[-1]
                if index - last > 1 + _MOST_BETWEEN:
                    break
                is_even = (
                    abs(abs(places[index] - places[last]) - step) < _UNEVEN + _UNEVEN_SHARE * step
                )
                is_alike = abs(sizes[index] - sizes[first]) < SAME_TYPE
                if (
                    is_even
                    and is_alike
                    and abs((values[index] - values[last]) / rise - 1) < _SAME_RISE
                ):
                    seen.add((last, index))
                    chain.append(index)
                    step = abs(places[index] - places[first]) / (len(chain) - 1)
            yield chain


def _axis(run: _Run, labels: list[Label], inks: list[Ink]) -> Axis:
    box, size = around(run.ticks), run.ticks[0].size
    places = [_place(tick, run.is_level) for tick in run.ticks]
    places, is_drawn = _snapped(places, box, run.is_level, size, inks)
    factor, notes = _multiplier(box, run.is_level, size, labels)
    values = [quantity.value * factor for quantity in run.quantities]
    fit = linear_regression(places, list(map(math.log10, values)) if run.is_logarithmic else values)
    mark = next((quantity.mark for quantity in run.quantities if quantity.mark), "")
    unit = replace(run.quantities[-1], mark=mark)
    scale = Scale(fit.slope, fit.intercept, unit, run.is_logarithmic)
    for note in notes:
        note.quantity = None
    return Axis(around([box, *notes]), run.ticks, run.is_level, scale, places, is_drawn, not notes)


def _multiplier(
    box: Box, is_level: bool, size: float, labels: list[Label]
) -> tuple[float, list[Label]]:
    """Returns the factor at an axis's far end, such as 1e6, and its label."""
    if is_level:
        corner = Box(
            box.right - _MULTIPLIER_BEFORE * size,
            box.top,
            box.right + _MULTIPLIER_AFTER * size,
            box.bottom + 2 * size,
        )
    else:
        corner = Box(
            box.left - size,
            box.top - _MULTIPLIER_ABOVE * size,
            box.right + 2 * size,
            box.top + size,
        )
    for label in (label for label in labels if shared_area(label, corner) > 0):
        if found := _MULTIPLIER.fullmatch(label.text):
            power = int((found[1] or found[2]).replace("−", "-"))
            return 10.0 ** max(min(power, _LARGEST_MULTIPLIER), -_LARGEST_MULTIPLIER), [label]
    return 1, []


def _snapped(
    places: list[float], box: Box, is_level: bool, size: float, inks: list[Ink]
) -> tuple[list[float], bool]:
    """Moves places to their tick marks or grid lines, and tells whether most have one."""
    reach = 2 * size
    if is_level:
        near = (i for i in inks if i.top < box.bottom + reach and i.bottom > box.top - reach)
        marks = [
            centre_x(i) for i in near if width(i) < _THICKEST_TICK and height(i) > width(i) + HAIR
        ]
    else:
        near = (i for i in inks if i.left < box.right + reach and i.right > box.left - reach)
        marks = [
            centre_y(i) for i in near if height(i) < _THICKEST_TICK and width(i) > height(i) + HAIR
        ]
    nearest = [min(marks, key=lambda mark: abs(mark - place), default=math.inf) for place in places]
    pairs = zip(nearest, places, strict=True)
    shifts = [mark - place for mark, place in pairs if abs(mark - place) < _TICK_OFFSET * size]
    if len(shifts) == len(places) and max(shifts) - min(shifts) < _SAME_OFFSET * size:
        return nearest, True
    shift = median(shifts) if len(shifts) > _ENOUGH_TO_SHIFT * len(places) else 0
    return [place + shift for place in places], len(shifts) > _ENOUGH_TICKS * len(places)
