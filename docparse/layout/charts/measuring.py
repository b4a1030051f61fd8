"""Gives each of a plot's marks its value, from its printed number or from its axis."""

from dataclasses import replace
from statistics import fmean

from docparse.layout.charts import values
from docparse.layout.charts.axes import Scale
from docparse.layout.charts.labels import Label
from docparse.layout.charts.measures import FEWEST_PRINTED, POINT_REACH
from docparse.layout.charts.plots import Plot
from docparse.layout.charts.rows import Rows
from docparse.layout.charts.scene import Scene
from docparse.layout.charts.series import (
    Series,
    axis_of,
    datum_of,
    name_by_axes,
)
from docparse.layout.charts.values import Datum
from docparse.layout.geometry import encloses, grown
from docparse.page import Box

_DRAWN_BY_HAND = 2.5  # times the usual slack, for a printed value among others that agree
_OUTLINE = 1.5  # points by which the outline of a bar of no length may be larger than it
_MOST_VALUES = 3000  # marks for which printed numbers are looked for
_MOST_LABELLED_POINTS = 60  # of a line whose points may each have a number
_NUMBERED = 0.7  # share of the marks that have a number, in a chart that prints its values


class Measurer:
    """Finds the values of one plot. Adds the labels that it takes to `used`."""

    def __init__(self, plot: Plot, scene: Scene, near: list[Label], used: set[Label]) -> None:
        self.plot, self.scene, self.near, self.used = plot, scene, near, used
        self.own_scale: Scale | None = None
        self.is_stretched = False
        self.is_numbered = False  # most of its marks have a number, whether or not it fits

    def likely_values(self) -> set[Label]:
        """Returns the labels that seem to be values, so that they are not taken for names."""
        plot, bars = self.plot, self.plot.bars
        if bars:
            data = [datum_of(bar, bars.base) for stack in bars.stacks for bar in stack]
            for datum in data:
                datum.row = round(datum.place)
        else:
            points = (
                p
                for trace in plot.traces
                if len(trace.points) < _MOST_LABELLED_POINTS
                for p in trace.points
            )
            data = [Datum(0, x, POINT_REACH, y) for x, y in points]
        self._find_numbers(data)
        numbered = sum(bool(datum.own_numbers) for datum in data)
        self.is_numbered = numbered >= max(FEWEST_PRINTED, _NUMBERED * len(data))
        scale = plot.axes[0].scale if plot.axes else values.fitted_scale(data, plot.is_sideways)
        if scale:
            found = values.agreeing(data, scale, set())
        else:
            found = values.as_printed(data, plot.is_sideways) if bars else {}
        if plot.axes and not plot.traces and self.is_numbered and len(found) < len(data) / 2:
            # Printed values that all fit one scale outrank an axis that was drawn by eye.
            own = values.fitted_scale(data, plot.is_sideways)
            if own and len(fitting := values.agreeing(data, own, set())) == len(data):
                found, self.own_scale = fitting, own
            elif any(datum.start is not None for datum in data):  # stretched to 100%
                found = values.as_printed(data, plot.is_sideways)
                self.is_stretched = bool(found)
        return set(found.values()) if len(found) >= len(data) / 2 else set()

    def _find_numbers(self, data: list[Datum]) -> None:
        numbers = [label for label in self.near if label.quantity and label not in self.used]
        values.find_near(data[:_MOST_VALUES], numbers, self.plot.is_sideways)

    def measure(self, series: list[Series], rows: Rows) -> bool:
        """Gives every mark its value, and tells whether it could."""
        self._find_numbers([datum for one in series for datum in one.data])
        has_scale = self.plot.axes and not self.is_stretched
        if not has_scale:
            bars, traces = [s for s in series if not s.trace], [s for s in series if s.trace]
            if not all(self._fit(own) for own in (bars, traces) if own):
                return False
        for one in series if has_scale else ():
            one.scale = self._scale_of(one, series)
            if not one.scale:
                return False
        if len(series) == len(self.plot.axes) > 1:
            name_by_axes(series, self.plot.axes, self.near)
        for scale in dict.fromkeys(one.scale for one in series if one.scale):
            own = [one for one in series if one.scale is scale]
            data = [datum for one in own for datum in one.data]
            self._take(values.agreeing(data, scale, self.used))
            if 0 < len(rest := [datum for datum in data if not datum.label]) <= len(data) / 2:
                self._take(values.agreeing(rest, scale, self.used, _DRAWN_BY_HAND))
            self._add_zeros(own, rows, scale)
            for datum in (datum for one in own for datum in one.data if not datum.label):
                datum.text = values.estimate(
                    datum.value(scale), scale.precision(datum.end), scale.unit
                )
        return True

    def _fit(self, series: list[Series]) -> bool:
        """Takes a scale, or the values, from printed numbers. Tells whether it could."""
        data = [datum for one in series for datum in one.data]
        self._find_numbers(data)
        scale = values.fitted_scale(data, self.plot.is_sideways)
        fits_all = scale and len(values.agreeing(data, scale, set())) == len(data)
        if not fits_all and (found := values.as_printed(data, self.plot.is_sideways)):
            self._take(found)
            return True
        for one in series:
            one.scale = scale
        return bool(scale)

    def _scale_of(self, one: Series, series: list[Series]) -> Scale | None:
        axes = self.plot.axes
        main = self.own_scale or axes[0].scale
        if len(axes) > 1 and not main.is_like(axes[1].scale, axes[0].places):
            if axis := axis_of(one, series, axes, self.near):
                return axis.scale
            others = [
                axis_of(other, series, axes, self.near) for other in series if other is not one
            ]
            if not others:
                return main
            return axes[others[0] is axes[0]].scale if len(others) == 1 and others[0] else None
        if one.trace and self.plot.bars:  # a line over bars often has a scale that is not shown
            is_on_axis = len(values.agreeing(one.data, main, set())) > len(one.data) / 2
            return main if is_on_axis else values.fitted_scale(one.data, False) or main
        return main

    def _take(self, found: dict[Datum, Label]) -> None:
        for datum, label in found.items():
            datum.label, datum.text = label, label.text
            self.used.add(label)

    def _add_zeros(self, series: list[Series], rows: Rows, scale: Scale) -> None:
        """Adds the bars of no length, which leave only their number or their outline."""
        unseen: dict[Datum, Series] = {}
        for one in (one for one in series if not one.trace):
            shift = fmean(datum.place - rows.places[datum.row] for datum in one.data)
            for row in set(range(len(rows.places))) - {datum.row for datum in one.data}:
                model = one.data[0]
                earlier = (d for s in series[: series.index(one)] for d in s.data if d.row == row)
                ends = [model.base or 0, *(d.end for d in earlier if model.start is not None)]
                start = None if model.start is None else ends[-1]
                place = rows.places[row] + shift
                unseen[Datum(row, place, model.reach, ends[-1], start, model.base)] = one
        self._find_numbers(list(unseen))
        if any(datum.label for one in series for datum in one.data):
            self._take(values.agreeing(list(unseen), scale, self.used))
        for datum, one in unseen.items():
            if datum.label or (self.plot.axes and self._is_outlined(datum)):
                one.data.append(datum)

    def _is_outlined(self, datum: Datum) -> bool:
        low, high = datum.place - datum.reach, datum.place + datum.reach
        bar = Box(datum.end, low, datum.end, high)
        bar = bar if self.plot.is_sideways else Box(low, datum.end, high, datum.end)
        near = self.scene.drawn.touching(*grown(bar, 1, 1))
        return any(encloses(ink, bar) and encloses(bar, ink, _OUTLINE) for ink in near)

    def totals(self, series: list[Series]) -> list[Series]:
        """Returns a column of the totals at the ends of stacks, if they are printed."""
        bars = [one for one in series if not one.trace]
        ends: dict[int, Datum] = {}
        for datum in (d for one in bars for d in one.data if d.start is not None):
            if datum.row not in ends or abs(datum.reached) > abs(ends[datum.row].reached):
                ends[datum.row] = replace(datum, start=None, label=None)
        if len(bars) < 2 or not ends:
            return []
        self._find_numbers(data := list(ends.values()))
        parts = [datum for one in bars for datum in one.data]
        found = values.agreeing(data, bars[0].scale, self.used) if bars[0].scale else {}
        self._take(found := found or values.sums(data, parts))
        return _column("Total", list(found))

    def percents(self, series: list[Series]) -> list[Series]:
        """Returns a column of the shares that follow each printed value, as in 12 (13%)."""
        found = {}
        for datum in series[0].data if len(series) == 1 else ():
            others = (x for x in datum.own_numbers if x not in self.used and "%" in x.text)
            if not datum.label or not (label := next(others, None)):
                return []
            found[replace(datum)] = label
        self._take(found)
        for datum in found:
            datum.text = datum.text.strip("()")
        if found and not series[0].words:
            series[0].words = _named("Value")
        return _column("Percent", list(found))


def _column(name: str, data: list[Datum]) -> list[Series]:
    """Returns a series that has no marks of its own, if there are data."""
    return [Series(0, data=data, words=_named(name))] if data else []


def _named(name: str) -> list[Label]:
    """Returns the words of a name that is not on the page."""
    return [Label(name, 0, 0, 0, 0, 1)]
