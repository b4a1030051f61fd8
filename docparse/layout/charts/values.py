"""A mark's value: as printed beside it where that agrees with the drawing, else as measured."""

import math
from dataclasses import dataclass
from statistics import StatisticsError, linear_regression, median

from docparse.layout.charts.axes import Axis
from docparse.layout.charts.labels import Label, Quantity
from docparse.layout.geometry import centre, height, middle, width

_AGREEMENT = 2.0  # points by which a printed value may miss its mark


@dataclass(eq=False)
class Datum:
    """One cell of the table to be."""

    category: int
    colour: int
    place: float  # along the category axis
    reach: float  # how far to either side of `place` its label may stand
    start: float | None  # of a stacked part; None if it stands on the base
    end: float
    base: float | None = None
    text: str = ""
    label: Label | None = None


def measure(data: list[Datum], axis: Axis, numbers: list[Label], is_sideways: bool) -> bool:
    """False if the printed values contradict the axis."""
    unexplained: list[list[Label]] = []
    for datum in data:
        value = axis.value(datum.end) - (0 if datum.start is None else axis.value(datum.start))
        precision = axis.precision(datum.end)
        near = _labels_near(datum, numbers, is_sideways)
        agreeing = [
            label
            for label in near
            if _agrees(label.quantity, value, 2 * _AGREEMENT * precision, axis.unit)
        ]
        if agreeing:
            datum.label, datum.text = agreeing[0], agreeing[0].text
        else:
            datum.text = estimate(value, precision, axis.unit)
            unexplained.append([label for label in near if _is_on(datum, label, is_sideways)])
    explained = {datum.label for datum in data}
    return sum(not explained.issuperset(labels) for labels in unexplained) <= 0.15 * len(data)


def _is_on(datum: Datum, label: Label, is_sideways: bool) -> bool:
    """Surely this mark's own: a number beyond a stack may be its total."""
    start = datum.start if datum.start is not None else datum.base
    level = _position(label, is_sideways)[1]
    return start is not None and min(start, datum.end) < level < max(start, datum.end)


def _agrees(printed: Quantity | None, value: float, tolerance: float, unit: Quantity) -> bool:
    assert printed
    factor = unit.factor if not printed.suffix else 1
    return any(
        abs(printed.value * f - value) < tolerance + printed.step * f / 2 for f in (1, factor)
    )


def read_printed(data: list[Datum], numbers: list[Label], is_sideways: bool) -> bool:
    """Without an axis the printed values must prove themselves, by fitting one scale."""
    offers = sorted(
        (
            (_offset(datum, label, is_sideways), index, order)
            for index, datum in enumerate(data)
            for order, label in enumerate(numbers)
            if _is_near(datum, label, is_sideways)
        ),
    )
    taken: set[int] = set()
    for _, index, order in offers:
        if not data[index].label and order not in taken:
            data[index].label = numbers[order]
            taken.add(order)
    known = [(_extent(d), d.label.quantity) for d in data if d.label and d.label.quantity]
    if len(known) < 0.7 * len(data) or len({quantity.value for _, quantity in known}) < 2:
        return False
    fit = _fit(
        known, may_be_cut=all(datum.start is None for datum in data), is_sideways=is_sideways
    )
    if not fit:
        return False
    slope, intercept = fit
    for datum in data:
        value = slope * _extent(datum) + intercept
        datum.text = (
            datum.label.text if datum.label else estimate(value, abs(slope) / 2, known[0][1])
        )
    return True


def _extent(datum: Datum) -> float:
    return datum.end - (datum.start if datum.start is not None else datum.base or 0)


def _fit(
    known: list[tuple[float, Quantity]], may_be_cut: bool, is_sideways: bool
) -> tuple[float, float] | None:
    ratios = [quantity.value / extent for extent, quantity in known if abs(extent) > 3]
    fits = [(median(ratios), 0.0)] if ratios else []
    if may_be_cut and len(known) > 2:  # an axis that does not start at zero
        try:
            line = linear_regression([e for e, _ in known], [q.value for _, q in known])
        except StatisticsError:
            return None
        fits.append((line.slope, line.intercept))
    for slope, intercept in fits:
        grows_outwards = slope > 0 if is_sideways else slope < 0
        if grows_outwards and all(
            abs(slope * e + intercept - q.value) < _AGREEMENT * abs(slope) + q.step / 2
            for e, q in known
        ):
            return slope, intercept
    return None


def _labels_near(datum: Datum, numbers: list[Label], is_sideways: bool) -> list[Label]:
    near = [label for label in numbers if _is_near(datum, label, is_sideways)]
    return sorted(near, key=lambda label: _offset(datum, label, is_sideways))


def _position(label: Label, is_sideways: bool) -> tuple[float, float, float]:
    """Along the category axis, along the value axis, and its own length along the latter."""
    return (
        (middle(label), centre(label), width(label))
        if is_sideways
        else (centre(label), middle(label), height(label))
    )


def _is_near(datum: Datum, label: Label, is_sideways: bool) -> bool:
    place, level, length = _position(label, is_sideways)
    start = (
        datum.start
        if datum.start is not None
        else datum.base
        if datum.base is not None
        else datum.end
    )
    margin = length / 2 + 1.3 * label.size
    return (
        abs(place - datum.place) < datum.reach
        and min(start, datum.end) - margin < level < max(start, datum.end) + margin
    )


def _offset(datum: Datum, label: Label, is_sideways: bool) -> float:
    place, level, length = _position(label, is_sideways)
    start = datum.start if datum.start is not None else datum.base
    from_end = abs(abs(level - datum.end) - length / 2) + 3
    from_middle = from_end if start is None else abs(level - (start + datum.end) / 2)
    return abs(place - datum.place) + min(from_end, from_middle)


def estimate(value: float, precision: float, unit: Quantity) -> str:
    """Rounded to the digits that the drawing supports, in the unit of the chart's own numbers."""
    value, precision = value / unit.factor, precision / unit.factor
    digits = -math.floor(math.log10(max(precision, 1e-12) * 2))
    number = f"{abs(round(value, digits)):.{max(digits, 0)}f}"
    return f"{'-' if round(value, digits) < 0 else ''}{unit.prefix}{number}{unit.suffix}"
