"""A mark's value: as printed beside it where that agrees with the drawing, else as measured."""

import math
from dataclasses import dataclass, field
from itertools import combinations, islice, pairwise

from docparse.layout.charts.axes import Scale
from docparse.layout.charts.categories import pitch_of
from docparse.layout.charts.labels import Label, Quantity
from docparse.layout.charts.measures import FEWEST_PRINTED, OWN_SLOT
from docparse.layout.geometry import centre_x, centre_y, height, width

_AGREEMENT = 2.0  # points by which a printed value may miss its mark
_PER_MISS = 4  # points further that a number counts for missing by all of that
_OVERHANG = 0.3  # share of its width by which a number may stand beside its bar
_CLOSE = 1.6  # font sizes from a mark to a number that is at its end
_FURTHEST_ABOVE = 5  # font sizes from an upright bar to any of its numbers
_FURTHEST_LABEL = 260.0  # points beyond a sideways bar, where values stand in a column
_AT_THE_END = 3  # points further that a number counts at a mark's end than in its middle
_FURTHEST_ALONG = 20  # points along a mark that count towards a number's distance
_ASIDE = 100.0  # points further that it counts if it is neither on its mark nor at its end
_LEAST_PROVEN = 0.6  # share of the marks whose printed values must fit a scale
_LONGEST_TRIED = 12  # marks, the longest first, whose numbers suggest a scale
_SHORTEST_BAR = 3  # points of the length of such a mark
_MOST_TRIALS = 40  # pairs of them that are tried, for a scale that does not start at zero
_ALIKE = 0.05  # share of the largest value by which those of two equal bars may differ
_HALF_A_STEP = 0.51  # share of the last digit: a half, and a hair against rounding
_DIGITS_OF_A_THOUSAND = 3  # decimals, with which a number looks like thousands


@dataclass(eq=False)
class Datum:
    """One cell of the table to be."""

    row: int
    place: float  # along the category axis
    reach: float  # how far to either side of `place` the mark goes
    end: float
    start: float | None = None  # of a stacked part
    base: float | None = None  # of a bar
    text: str = ""
    label: Label | None = None
    near: list[tuple[float, Label]] = field(default_factory=list)  # numbers, by how far off

    def value(self, scale: Scale) -> float:
        return scale.value(self.end) - (0 if self.start is None else scale.value(self.start))

    @property
    def origin(self) -> float:
        """Returns where the mark starts. A point has no length."""
        if self.start is not None:
            return self.start
        return self.end if self.base is None else self.base

    @property
    def extent(self) -> float:
        return self.end - (self.start if self.start is not None else self.base or 0)

    @property
    def reached(self) -> float:
        return self.end - (self.base or 0)

    @property
    def own_numbers(self) -> list[Label]:
        """Returns the numbers on the mark, or at its end."""
        return [label for offset, label in self.near if offset < _ASIDE]


def find_near(data: list[Datum], labels: list[Label], is_sideways: bool) -> None:
    """Gives each datum the numbers that could be its own, the nearest first."""
    pitch = pitch_of(sorted({round(datum.place) for datum in data}))
    numbers = [_Number.of(label, is_sideways) for label in labels]
    slot = OWN_SLOT * pitch
    for datum in data:
        offsets = [
            (_offset(datum, number, aside, is_sideways), number.label)
            for number in numbers
            if (aside := abs(number.place - datum.place)) <= slot
            or aside <= datum.reach + number.breadth + number.label.size
        ]
        datum.near = sorted([o for o in offsets if o[0] < math.inf], key=lambda o: o[0])


@dataclass(slots=True)
class _Number:
    """A label's measures along the category axis, and then along the value axis."""

    label: Label
    place: float
    breadth: float
    level: float
    length: float

    @classmethod
    def of(cls, label: Label, is_sideways: bool) -> "_Number":
        across, down = (centre_x(label), width(label)), (centre_y(label), height(label))
        return cls(label, *down, *across) if is_sideways else cls(label, *across, *down)


def _offset(datum: Datum, number: _Number, aside: float, is_sideways: bool) -> float:
    level, length, breadth, size = number.level, number.length, number.breadth, number.label.size
    start, end = datum.origin, datum.end
    outside = abs(level - (start + end) / 2) - abs(end - start) / 2
    outside = (outside if outside > 0 else 0) - length / 2
    is_in_line = aside < datum.reach + (_OVERHANG * breadth if datum.base is not None else breadth)
    if outside < _CLOSE * size:
        from_end = abs(abs(level - end) - length / 2) + _AT_THE_END
        along = min(from_end, abs(level - (start + end) / 2), _FURTHEST_ALONG)
        return aside + along + (0 if is_in_line else _ASIDE)
    furthest = _FURTHEST_LABEL if is_sideways else _FURTHEST_ABOVE * size
    return _ASIDE + aside + outside if is_in_line and outside < furthest else math.inf


def agreeing(
    data: list[Datum], scale: Scale, taken: set[Label], slack: float = 1
) -> dict[Datum, Label]:
    """Gives each number to the nearest of the marks whose measure it agrees with."""
    offers = []
    for index, datum in enumerate(data):
        if datum.near:
            value, allowed = datum.value(scale), 2 * _AGREEMENT * scale.precision(datum.end)
            for order, (offset, label) in enumerate(datum.near):
                if label not in taken and (miss := _miss(label, value, allowed, scale)) < slack:
                    offers.append((offset + _PER_MISS * miss, index, order))
    found: dict[Datum, Label] = {}
    given = set()
    for _, index, order in sorted(offers):
        if data[index] not in found and (label := data[index].near[order][1]) not in given:
            found[data[index]] = label
            given.add(label)
    if len(found) < len(data) / 2:  # a few numbers further off agree only by chance
        return {datum: label for datum, label in found.items() if label in datum.own_numbers}
    return found


def _miss(label: Label, value: float, allowed: float, scale: Scale) -> float:
    """Returns how far a label is from a value, as a share of what is allowed.

    It may leave out the unit that the ticks have.
    """
    assert label.quantity
    least = math.inf
    if (suffix := label.quantity.suffix.strip()) == "%" and scale.unit.prefix:
        return least
    for factor in (1,) if suffix or not scale.unit.suffix else (1, scale.unit.factor):
        for printed in label.quantity.readings:
            miss = abs(printed.value * factor - value) / (allowed + printed.step * factor / 2)
            if miss < least:
                least = miss
    return least


def fitted_scale(data: list[Datum], is_sideways: bool) -> Scale | None:
    """Returns the scale that most printed values fit, if enough do to prove it."""
    known = [
        (datum, quantity)
        for datum in sorted(data, key=lambda datum: -abs(datum.extent))[:_LONGEST_TRIED]
        for _, label in datum.near[:2]
        if label.quantity
        for quantity in label.quantity.readings
    ]
    trials = [
        (2, Scale(slope := q.value / d.extent, -slope * d.base, q))
        for d, q in known
        if d.base is not None and abs(d.extent) > _SHORTEST_BAR
    ]
    if all(datum.start is None for datum in data):  # they need not start at zero
        pairs = sorted(
            combinations(known, 2), key=lambda pair: -abs(pair[0][0].end - pair[1][0].end)
        )
        trials += [
            (
                FEWEST_PRINTED,
                Scale(slope := (p.value - q.value) / (a.end - b.end), p.value - slope * a.end, p),
            )
            for (a, p), (b, q) in islice(pairs, _MOST_TRIALS)
            if abs(a.end - b.end) > 2
        ]
    best, most = None, math.ceil(round(_LEAST_PROVEN * len(data), 1)) - 1
    within_reach = sum(bool(datum.near) for datum in data)
    for fewest, scale in trials:
        if most >= within_reach:
            break
        if scale.slope and (scale.slope > 0) == is_sideways:
            found = agreeing(data, scale, set())
            if len(found) > most and len(found) >= fewest and _are_values(found):
                best, most = scale, len(found)
    return best


def _are_values(found: dict[Datum, Label]) -> bool:
    """Tells whether numbers differ, and do not count up or down as years do."""
    labels = [found[datum] for datum in sorted(found, key=lambda datum: datum.place)]
    steps = {b.value - a.value for a, b in pairwise(x.quantity for x in labels if x.quantity)}
    are_years = all(x.text.isdigit() and len(x.text) == len("2024") for x in labels)
    return bool(steps - {0}) and not (are_years and steps in ({1}, {-1}))


def as_printed(data: list[Datum], is_sideways: bool) -> dict[Datum, Label]:
    """Gives each bar its printed number, if the longer always has the larger.

    Bars that are drawn by hand, or stretched to 100%, fit no scale.
    """
    offers = [(o, i, x) for i, d in enumerate(data) for o, x in d.near if o < _ASIDE]
    found: dict[Datum, Label] = {}
    for _, index, label in sorted(offers, key=lambda offer: offer[:2]):
        if data[index] not in found and label not in found.values():
            found[data[index]] = label
    if len(found) < len(data):
        return {}
    outwards = 1 if is_sideways else -1
    if any(x.quantity and x.quantity.value * d.extent * outwards < 0 for d, x in found.items()):
        return {}
    rows = {datum.row for datum in data if datum.start is not None}
    runs = [[datum for datum in data if datum.row == row] for row in rows] or [data]
    for run in runs:
        run = sorted(run, key=lambda datum: datum.extent * outwards)
        values = [(d.extent, printed.value) for d in run if (printed := found[d].quantity)]
        largest = max(abs(value) for _, value in values)
        for (a, p), (b, q) in pairwise(values):
            if q < p if abs(b - a) > 1 else abs(q - p) > _ALIKE * largest:
                return {}
    return found if _are_values(found) else {}


def sums(ends: list[Datum], parts: list[Datum]) -> dict[Datum, Label]:
    """Finds the number at each stack's end that is the sum of its printed parts."""
    found = {}
    for end in ends:
        own = [d.label.quantity for d in parts if d.row == end.row and d.label and d.label.quantity]
        total, slack = sum(q.value for q in own), sum(q.step for q in own)
        for label in end.own_numbers:
            if label.quantity and abs(label.quantity.value - total) <= slack:
                found[end] = label
    return found


def estimates(places: list[float], scale: Scale) -> list[str]:
    """Writes the value of each place with as few digits as will do: 2017, not 2017.02."""
    exact = [scale.value(place) for place in places]
    slacks = [2 * scale.precision(place) for place in places]
    if scale.is_logarithmic:
        return [estimate(v, slack, scale.unit) for v, slack in zip(exact, slacks, strict=True)]
    step = 10.0 ** math.ceil(math.log10(max(*map(abs, exact), slacks[0])))
    while any(abs(math.remainder(value, step)) > slacks[0] for value in exact):
        step /= 10
    return [estimate(value, _HALF_A_STEP * step, scale.unit) for value in exact]


def estimate(value: float, precision: float, unit: Quantity) -> str:
    """Writes a value in the chart's own unit, with the digits that the drawing supports."""
    value, precision = value / unit.factor, precision / unit.factor
    digits = -math.floor(math.log10(max(precision, 1e-30) * 2))
    # 1.030 could be taken for a thousand.
    digits += digits == _DIGITS_OF_A_THOUSAND and abs(round(value, digits)) >= 1
    number = f"{abs(round(value, digits)):.{max(digits, 0)}f}".replace(".", unit.mark or ".")
    return f"{'-' if round(value, digits) < 0 else ''}{unit.prefix}{number}{unit.suffix}"
