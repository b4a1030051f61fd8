"""The rows of a plot's table: where each lies along the category axis, and what it is called."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from docparse.layout.charts import categories
from docparse.layout.charts.axes import Axis
from docparse.layout.charts.categories import Named, pitch_of
from docparse.layout.charts.groups import Group, groupings
from docparse.layout.charts.labels import Label, text_of
from docparse.layout.charts.legends import distance
from docparse.layout.charts.measures import IN_LINE, SAME_PLACE
from docparse.layout.charts.plots import Plot
from docparse.layout.charts.values import estimates
from docparse.layout.geometry import (
    centre_x,
    centre_y,
    grown,
    holds_centre,
    overlap_across,
    runs_of,
    width,
)

MOST_POINTS = 100  # of a line, that each get a row; one with more is sampled
_AXIS_DEPTH = 2.5  # font sizes from a plot to the numbers under it
_ALONG = 0.5  # share of the plot's width that those numbers span
_NEAR = 4.0  # font sizes from a plot to its names; a table beside it is further off
_BEYOND_THE_FRAME = 60.0  # points around a plot, where a category without a mark has its number
_EVEN_STEP = 0.15  # share of a step by which an empty place may miss the even spacing
_FINER = 1, 2, 4, 5, 10  # samples from one tick to the next


@dataclass
class Rows:
    places: list[float]  # rising
    names: list[str]
    labels: list[Label] = field(default_factory=list)
    measured: set[int] = field(default_factory=set)  # those named by a scale, not by a label
    is_thinned: bool = False  # the chart itself names only every so many

    def nearest(self, place: float) -> int:
        places, after = self.places, bisect_left(self.places, place)
        if after == len(places) or (after and place - places[after - 1] <= places[after] - place):
            return after - 1
        return after


def rows_of_bars(plot: Plot, labels: list[Label], axes: list[Axis]) -> tuple[Rows, list[Group]]:
    """Groups the bars in the way that their names fit best, and returns the rows too."""
    assert plot.bars
    attempts = []
    for groups in groupings(plot.bars.stacks):
        own = [group.place for group in groups]
        places = _with_empty_places(own, plot)
        for named in _namings(plot, places, labels):
            if not (known := [named[place] for place in own if place in named]):
                continue
            named = {
                place: words
                for place, words in named.items()
                if place in own
                or (
                    categories.are_aligned(words, known, plot.is_sideways)
                    and _is_in_the_plot(place, words, plot, labels)
                )
            }
            worded = sum(not words[0].quantity for words in known)
            share, words = (
                round(len(known) / len(own), 1),
                sum(len(text_of(w).split()) for w in known),
            )
            is_near = any(
                distance(x, plot.frame) < _NEAR * x.size for words in known for x in words
            )
            merit = len(known) > 1, share, is_near, bool(worded), words, -len(groups)
            attempts.append((merit, groups, named))
    alone = next(groupings(plot.bars.stacks))
    _, groups, named = max(attempts, key=lambda attempt: attempt[0], default=((), alone, {}))
    places = sorted({*(group.place for group in groups), *named})
    return _rows(places, named if len(named) > 1 else {}, plot, labels, axes), groups


def rows_of_traces(plot: Plot, labels: list[Label], axes: list[Axis]) -> Rows:
    """Returns a row for each point, or else samples that give the lines back."""
    xs = (x for trace in plot.traces for x, _ in trace.points)
    points = [run[len(run) // 2] for run in runs_of(xs, float, SAME_PLACE / 2)]
    has_all = all(0 < len(trace.points) < 2 * MOST_POINTS for trace in plot.traces)
    if has_all and 1 < len(points) < MOST_POINTS and pitch_of(points) > 2 * SAME_PLACE:
        places = _with_empty_places(points, plot)
        named = max(_namings(plot, places, labels), key=len)
        rows = _rows(sorted({*points, *named}), named, plot, labels, axes)
        if all(rows.names) or rows.is_thinned:
            return rows
    if axis := _axis_under(plot, axes):
        return _sampled(plot, axis)
    floors = (categories.places_named_below(*plot.frame[::2], f, labels) for f in _floors(plot))
    places = max(floors, key=len)
    named = max(_namings(plot, places, labels), key=len) if places else {}
    return _rows(sorted(named), named, plot, labels, [])


def _is_in_the_plot(place: float, words: list[Label], plot: Plot, labels: list[Label]) -> bool:
    """Tells whether a name without a mark is in the frame, or has a number."""
    low, high = plot.frame[1::2] if plot.is_sideways else plot.frame[::2]
    room = grown(plot.frame, *(_BEYOND_THE_FRAME,) * 2)
    along = centre_y if plot.is_sideways else centre_x
    numbers = (x for x in labels if x.quantity and x not in words and holds_centre(room, x))
    return low < place < high or any(abs(along(x) - place) < x.size for x in numbers)


def _with_empty_places(places: list[float], plot: Plot) -> list[float]:
    """Adds the places at which a category could have a name and no mark."""
    pitch = pitch_of(places)
    low, high = plot.frame[1::2] if plot.is_sideways else plot.frame[::2]
    low, high = min(low, places[0] - pitch), max(high, places[-1] + pitch)
    empty = []
    for a, b in pairwise(places):
        if (count := round((b - a) / pitch)) > 1 and abs((b - a) / pitch - count) < _EVEN_STEP:
            empty += [a + (b - a) * step / count for step in range(1, count)]
    for end, room, way in ((places[0], places[0] - low, -1), (places[-1], high - places[-1], 1)):
        empty += [end + way * pitch * step for step in range(1, int(room / pitch + _EVEN_STEP) + 1)]
    return sorted(places + empty)


def _floors(plot: Plot) -> list[float]:
    """Returns the levels that names may stand under: the plot's foot, and its zero."""
    zeros = [axis.scale.place(0) for axis in plot.axes[:1] if not axis.scale.is_logarithmic]
    floors = [plot.frame.bottom, *(axis.places[0] for axis in plot.axes[:1]), plot.marks.bottom]
    floors += [zero for zero in zeros if plot.frame.top - 1 < zero < plot.frame.bottom]
    return list(dict.fromkeys(map(round, floors + ([plot.bars.base] if plot.bars else []))))


def _namings(plot: Plot, places: list[float], labels: list[Label]) -> Iterator[Named]:
    """Yields the names of the places, for each side that they may stand on."""
    if plot.bars and plot.is_sideways:
        for wall in {plot.frame.left, plot.marks.left, plot.bars.base}:
            yield categories.names_beside(places, wall, labels)
        yield categories.names_beside(places, plot.frame.right, _worded(labels), side=1)
        thickness = plot.bars.stacks[0][0].thickness
        yield categories.names_along(places, plot.bars.base, thickness, labels)
    else:
        for floor in _floors(plot):
            yield categories.names_below(places, floor, labels)


def _worded(labels: list[Label]) -> list[Label]:
    return [label for label in labels if not label.quantity]


def _rows(
    places: list[float], named: Named, plot: Plot, labels: list[Label], axes: list[Axis]
) -> Rows:
    outer = categories.outer_names(named, labels) if named and not plot.is_sideways else {}
    names = [f"{text_of(outer.get(at, []))} {text_of(named.get(at, []))}".strip() for at in places]
    rows = Rows(places, names, [x for words in (*named.values(), *outer.values()) for x in words])
    if all(names) or plot.is_sideways:
        return rows
    if axis := _axis_under(plot, axes):
        return _by_scale(places, axis)
    given = [row for row, name in enumerate(names) if name]
    skips = {b - a for a, b in pairwise(given)}
    steps = [b - a for a, b in pairwise(places)]
    if len(given) > 2 and len(skips) == 1 and max(steps) - min(steps) < SAME_PLACE:
        rows.is_thinned = 1 < min(skips) > max(given[0], len(places) - 1 - given[-1])
    return rows


def _axis_under(plot: Plot, axes: list[Axis]) -> Axis | None:
    """Returns the numbers that run along the category axis, if there are any."""
    under = [
        axis
        for axis in axes
        if axis.is_level
        and overlap_across(axis.box, plot.frame) > _ALONG * max(width(plot.frame), width(axis.box))
        and any(
            -IN_LINE < axis.box.top - at < _AXIS_DEPTH * axis.ticks[0].size for at in _floors(plot)
        )
    ]
    return min(under, key=lambda axis: axis.box.top, default=None)


def _by_scale(places: list[float], axis: Axis) -> Rows:
    rows = Rows(places, estimates(places, axis.scale), axis.ticks, set(range(len(places))))
    for tick, place in zip(axis.ticks, axis.tick_places, strict=True):
        if abs(places[row := rows.nearest(place)] - place) < SAME_PLACE / 2:
            rows.names[row] = tick.text if axis.is_as_printed else rows.names[row]
            rows.measured.discard(row)
    return rows


def _sampled(plot: Plot, axis: Axis) -> Rows:
    ends = [x for trace in plot.traces for x in (trace.box.left, trace.box.right)]
    attempts = []
    for parts in _FINER:
        step, start = axis.step / parts, axis.places[0]
        first, last = int((min(ends) - start) // step), int((max(ends) - start) // step) + 1
        grid = [start + step * index for index in range(first, last + 1)]
        places = [x for x in grid if min(ends) - SAME_PLACE < x < max(ends) + SAME_PLACE]
        attempts.append(places or grid)
        beyond = [x for x in ends if all(abs(x - place) > SAME_PLACE for place in grid)]
        places = sorted(places + [run[0] for run in runs_of(beyond, float, SAME_PLACE)])
        if len(places) < MOST_POINTS and all(trace.is_given_by(places) for trace in plot.traces):
            return _by_scale(places, axis)
    return _by_scale(attempts[0], axis)
