"""The columns of a plot's table: the marks of one paint, with their name and their axis."""

import re
from collections import Counter
from dataclasses import dataclass, field
from statistics import fmean

from docparse.language.words import mentions
from docparse.layout.charts.axes import Axis, Scale
from docparse.layout.charts.bars import Bar, Bars
from docparse.layout.charts.groups import Group
from docparse.layout.charts.labels import Label, text_of
from docparse.layout.charts.legends import distance
from docparse.layout.charts.measures import EXACT, ON_THE_BASE, POINT_REACH, SAME_PLACE
from docparse.layout.charts.plots import Plot
from docparse.layout.charts.rows import Rows
from docparse.layout.charts.solids import SAME_PAINT, difference
from docparse.layout.charts.traces import Trace
from docparse.layout.charts.values import Datum, agreeing
from docparse.layout.geometry import centre_y, height, overlap_down, width

_LEAST_REACH = 3  # points to either side of a thin bar, within which a number is in line with it
_ON_A_ROW = 0.25  # share of the step between rows by which a line's point may miss its row
_MOST_OWN_POINTS = 400  # of a line: with more, it is measured at each row
_SAME_TINT = 12  # of 255, between the colour of a series and that of its name
_END_GAP = 2.5  # font sizes from the end of a series to its name
_LEVEL_WITH = 0.8  # font sizes by which that name may lie higher or lower
_WRAPPED = 0.3  # share of a line's height between the lines of that name
_TITLE_REACH = 3  # font sizes from an axis's numbers to its title
_TINT_BONUS = 5  # points nearer that a name counts for having its series's colour
_NOT_AT_THE_END = 100  # points further that it counts for standing elsewhere


@dataclass(eq=False)
class Series:
    paint: int
    order: int = 0  # in which it was painted
    data: list[Datum] = field(default_factory=list)
    trace: Trace | None = None
    words: list[Label] = field(default_factory=list)  # of its name
    scale: Scale | None = None
    is_sampled: bool = False  # its line has points that no row stands for

    @property
    def name(self) -> str:
        return text_of(self.words).lstrip(":= ")

    @property
    def is_line(self) -> bool:
        return bool(self.trace and not self.trace.is_area)


def datum_of(bar: Bar, base: float, row: int = 0) -> Datum:
    """Returns the cell for a bar, with no value yet."""
    start = None if abs(bar.start - base) < ON_THE_BASE else bar.start
    return Datum(row, bar.place, max(bar.thickness / 2, _LEAST_REACH), bar.end, start, base)


def series_of_bars(bars: Bars, groups: list[Group], rows: Rows) -> list[Series]:
    """Groups bars by paint. One that comes twice in a group is two series."""
    found: dict[tuple[int, int], Series] = {}
    for group in groups:
        seen: Counter[int] = Counter()
        for bar in (bar for stack in group.stacks for bar in stack):
            paint = bar.solid.paint
            series = found.setdefault((paint, seen[paint]), Series(paint, bar.solid.order))
            series.data.append(datum_of(bar, bars.base, rows.nearest(group.place)))
            seen[paint] += 1

    def slot(series: Series) -> int:
        return round(fmean(d.place - rows.places[d.row] for d in series.data) / 2)

    return sorted(found.values(), key=slot)


def with_highlights_joined(series: list[Series], rows: Rows) -> list[Series]:
    """Moves bars in a paint without a name to the series whose gaps they fill."""

    def slot(one: Series) -> tuple[float, bool]:
        shift = fmean(datum.place - rows.places[datum.row] for datum in one.data)
        return shift, len(series) > 1 and one.data[0].start is not None

    is_single = len({d.row for one in series for d in one.data}) == sum(len(s.data) for s in series)
    kept = [one for one in series if one.words]
    for one in (one for one in series if not one.words):
        own, (shift, is_raised) = {datum.row for datum in one.data}, slot(one)
        hosts = [
            other
            for other in kept
            if own.isdisjoint(datum.row for datum in other.data)
            and (is_single or (abs(slot(other)[0] - shift) < 2 and slot(other)[1] == is_raised))
        ]
        alike = [host for host in hosts if difference(host.paint, one.paint) < SAME_PAINT]
        if len(hosts := alike or hosts) == 1:
            hosts[0].data += one.data
        else:
            kept.append(one)
    return [one for one in series if one in kept]


def series_of_trace(trace: Trace, rows: Rows, floor: float) -> Series:
    """Returns the series of a line or area, with its level at each row."""
    series = Series(trace.paint, trace=trace)
    steps = [b - a for a, b in zip(rows.places, rows.places[1:], strict=False)]
    slack = max(_ON_A_ROW * min(steps, default=0), SAME_PLACE)
    own = (
        {rows.nearest(x): x for x, _ in trace.points}
        if len(trace.points) < _MOST_OWN_POINTS
        else {}
    )
    is_on_rows = own and all(abs(rows.places[rows.nearest(x)] - x) < slack for x, _ in trace.points)
    places = own if is_on_rows else dict(enumerate(rows.places))
    series.is_sampled = not trace.is_given_by(sorted(places.values()), by_points=bool(is_on_rows))
    low = [x for x, y in trace.points if y > floor - EXACT]
    is_on_floor = bool(low) and max(low) - min(low) > width(trace.box) - 1
    for row, x in sorted(places.items()):
        if levels := trace.levels_at(x):
            is_stacked = trace.is_area and not is_on_floor
            start = max(levels) if is_stacked else None
            series.data.append(Datum(row, x, POINT_REACH, min(levels), start))
    return series


def name_in_place(series: list[Series], plot: Plot, labels: list[Label]) -> None:
    """Names series by words in their own colour, or right after their last mark."""
    words = [label for label in labels if label.segment and not label.quantity]
    offers = []
    for one in (one for one in series if not one.words and one.data):
        last = max(one.data, key=lambda datum: datum.place)
        start = last.origin
        for label in words:
            is_tinted = label.colour and difference(label.colour, one.paint) < _SAME_TINT
            gap = label.left - last.place - (0 if one.trace else last.reach)
            miss = abs(centre_y(label) - (start + last.end) / 2)
            is_level_with = miss < max(abs(last.end - start) / 2, _LEVEL_WITH * label.size)
            if not plot.is_sideways and -1 < gap < _END_GAP * label.size and is_level_with:
                offers.append((miss - _TINT_BONUS * is_tinted, one, label))
            elif is_tinted and distance(label, plot.frame) < 2 * label.size:
                offers.append((_NOT_AT_THE_END + distance(label, plot.frame), one, label))
    taken = set()
    for _, one, label in sorted(offers, key=lambda offer: offer[0]):
        if not one.words and label not in taken:
            lines = (x for x in words if abs(x.left - label.left) < 1 and x.colour == label.colour)
            claimed = {other for _, rival, other in offers if rival is not one}
            wrapped = [x for x in lines if overlap_down(x, label) > -_WRAPPED * height(label)]
            one.words = [x for x in wrapped if x is label or x not in claimed]
            taken.update(one.words)


def axis_of(
    one: Series, series: list[Series], axes: list[Axis], labels: list[Label]
) -> Axis | None:
    """Returns which of two axes a series is drawn against, if anything tells."""
    printed = [len(agreeing(one.data, axis.scale, set())) for axis in axes]
    own = set(re.findall(r"\w{4,}", one.name.lower()))
    clues = (
        [count > len(one.data) / 2 for count in printed],
        [mentions(one.name, "left"), mentions(one.name, "right")],
        [
            bool(a.ticks[0].colour) and difference(a.ticks[0].colour, one.paint) < _SAME_TINT
            for a in axes
        ],
        [len(own & set(re.findall(r"\w{4,}", text_of(_title(a, labels)).lower()))) for a in axes],
        [("%" in one.name) and a.scale.unit.suffix.strip() == "%" for a in axes],
    )
    for left, right in clues:
        if left != right:
            return axes[right > left]
    # By custom, bars are drawn against the left axis and a line against the right.
    lines = sum(other.is_line for other in series)
    if lines < len(series) and (lines == 1 or (lines and not one.is_line)):
        return axes[one.is_line]
    return None


def name_by_axes(series: list[Series], axes: list[Axis], labels: list[Label]) -> None:
    """Names each series that has an axis to itself by the title of that axis."""
    for axis in axes:
        if len(own := [one for one in series if one.scale is axis.scale]) == 1:
            own[0].words = own[0].words or _title(axis, labels)


def _title(axis: Axis, labels: list[Label]) -> list[Label]:
    reach = _TITLE_REACH * axis.ticks[0].size
    turned = (label for label in labels if not label.segment and not label.quantity)
    return [x for x in turned if overlap_down(x, axis.box) > 0 and distance(x, axis.box) < reach]
