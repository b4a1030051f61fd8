"""A plot of bars, lines or areas, read into a table with a column for each series."""

from dataclasses import replace
from statistics import fmean

from docparse.layout.charts import checks, values
from docparse.layout.charts.axes import Scale
from docparse.layout.charts.labels import Label
from docparse.layout.charts.legends import Legend, find_legend
from docparse.layout.charts.plots import Plot
from docparse.layout.charts.reading import UNREAD, Reading
from docparse.layout.charts.rows import Rows, rows_of_bars, rows_of_traces
from docparse.layout.charts.scene import Scene
from docparse.layout.charts.series import (
    Series,
    axis_of,
    datum_of,
    name_in_place,
    series_of_bars,
    series_of_trace,
    with_highlights_joined,
)
from docparse.layout.charts.values import Datum
from docparse.layout.geometry import encloses, grown
from docparse.page import Box

_MARGIN = 260.0, 110.0  # points across and down, within which a plot's labels lie
_FEWEST_PRINTED = 3  # values that prove a chart which has no axis and no names
_MOST_DOUBTS = 1, 2  # without an axis and with one; a table with more would mislead
_DRAWN_BY_HAND = 2.5  # times the usual slack, for a printed value among others that agree
_OUTLINE = 1.5  # points
_MOST_VALUES = 3000
_CELLS_OF_A_SIZE, _MOST_LABELLED_POINTS = 3, 60  # counts
_POINT_REACH = 6  # in points
_NUMBERED = 0.7  # shares


def read_plot(plot: Plot, scene: Scene) -> Reading | None:
    """None if nothing shows it to be a chart."""
    return _Reader(plot, scene).read()


class _Reader:
    def __init__(self, plot: Plot, scene: Scene) -> None:
        self.plot, self.scene = plot, scene
        self.used = {tick for axis in plot.axes for tick in axis.ticks}
        others = (
            axis for axis in scene.axes if axis.is_drawn and axis.is_level == plot.is_sideways
        )
        ticks = {
            tick for axis in others if len(axis.ticks) > _FEWEST_PRINTED for tick in axis.ticks
        }
        self.near = [
            x for x in scene.labels.touching(*grown(plot.frame, *_MARGIN)) if x not in ticks
        ]
        self.own_scale: Scale | None = None
        self.is_numbered = False  # most of its marks have a number, whether or not it fits

    @property
    def free(self) -> list[Label]:
        return [label for label in self.near if label not in self.used]

    def read(self) -> Reading | None:
        plot = self.plot
        if not plot.axes and self._is_shading():
            return None
        printed = self._likely_values()
        unread = Reading(plot.box, doubts=[UNREAD])
        if not plot.axes and not printed:
            return unread if self.is_numbered else None
        rows, series = self._rows_and_series([x for x in self.free if x not in printed])
        self.used.update(rows.labels)
        legend, series = self._name(series, rows)
        if len(set(filter(None, rows.names))) < 2 or not self._measure(series, rows):
            return unread
        series += self._totals(series, rows)
        doubts, unexplained = checks.audit(plot, rows, series, legend, self.scene, self.used)
        count = sum(len(one.data) for one in series)
        if len(doubts) > _MOST_DOUBTS[bool(plot.axes)] or unexplained >= count:
            return unread
        if doubts and not plot.axes and len(printed) < _FEWEST_PRINTED:
            return None  # two boxes of a diagram can fit any scale
        reading = replace(self._table(rows, series), doubts=doubts)
        return unread if doubts and reading.measured and not plot.axes else reading

    def _is_shading(self) -> bool:
        """Cells of a table come in few sizes, and are often painted in pieces."""
        bars = [bar for stack in self.plot.bars.stacks for bar in stack] if self.plot.bars else []
        lengths = {round(bar.length / 2) for bar in bars}
        is_tiled = any(len(bar.solid.parts) > 2 for bar in bars)
        return bool(bars) and (is_tiled or len(lengths) <= len(bars) / _CELLS_OF_A_SIZE)

    def _likely_values(self) -> set[Label]:
        """Printed values are set aside first, since they can stand where names would."""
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
            data = [Datum(0, x, _POINT_REACH, y) for x, y in points]
        self._find_numbers(data)
        numbered = sum(bool(datum.own_numbers) for datum in data)
        self.is_numbered = numbered >= max(_FEWEST_PRINTED, _NUMBERED * len(data))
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
        return set(found.values()) if len(found) >= len(data) / 2 else set()

    def _find_numbers(self, data: list[Datum]) -> None:
        numbers = [label for label in self.free if label.quantity]
        values.find_near(data[:_MOST_VALUES], numbers, self.plot.is_sideways)

    def _rows_and_series(self, labels: list[Label]) -> tuple[Rows, list[Series]]:
        plot, series = self.plot, []
        if plot.bars:
            rows, groups = rows_of_bars(plot, labels, self.scene.axes)
            series = series_of_bars(plot.bars, groups, rows)
        else:
            rows = rows_of_traces(plot, labels, self.scene.axes)
        series += [
            series_of_trace(trace, rows, plot.marks.bottom) for trace in plot.traces if rows.places
        ]
        return rows, [one for one in series if len(one.data) > bool(one.trace)]

    def _name(self, series: list[Series], rows: Rows) -> tuple[Legend, list[Series]]:
        if not series:
            return Legend(), series
        drawn = sorted(series, key=lambda one: (bool(one.trace), one.order))
        looks = [(one.paint, one.is_line) for one in drawn]
        legend = find_legend(looks, self.plot.frame, self.scene, self.plot.holds, self.used)
        for index, entry in legend.names.items():
            drawn[index].words = entry.words
        self.used.update(word for entry in legend.entries for word in entry.words)
        bars, traces = [s for s in series if not s.trace], [s for s in series if s.trace]
        is_keyed = len(bars) == len(rows.places) == sum(len(s.data) for s in bars if s.words)
        if is_keyed and not all(rows.names):  # each bar has its own colour, and the legend its name
            rows.labels.clear()
            for one in bars:
                rows.names[one.data[0].row], one.words = one.name, []
        series = with_highlights_joined(bars, rows) + traces
        if len(series) > 1:
            name_in_place(series, self.plot, self.free)
            self.used.update(word for one in series for word in one.words)
        return legend, series

    def _measure(self, series: list[Series], rows: Rows) -> bool:
        """Whether every mark got a value."""
        self._find_numbers([datum for one in series for datum in one.data])
        if not self.plot.axes:
            bars, traces = [s for s in series if not s.trace], [s for s in series if s.trace]
            if not all(self._fit(own) for own in (bars, traces) if own):
                return False
        for one in series if self.plot.axes else ():
            one.scale = self._scale_of(one, series)
            if not one.scale:
                return False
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
        """A bar of no length leaves only its number, or its outline."""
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

    def _totals(self, series: list[Series], rows: Rows) -> list[Series]:
        """Those that are printed at the ends of stacks."""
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
        name = Label("Total", 0, 0, 0, 0, 1)
        return [Series(0, data=list(found), words=[name])] if found else []

    def _table(self, rows: Rows, series: list[Series]) -> Reading:
        unnamed = "Value" if len(series) == 1 else "Series {}"
        names = [s.name or unnamed.format(n) for n, s in enumerate(series, 1)]
        filled = {datum.row for one in series for datum in one.data}
        kept = [row for row, name in enumerate(rows.names) if name or row in filled]
        table = {row: [rows.names[row], *[""] * len(series)] for row in kept}
        lines = {row: line for line, row in enumerate(kept, 1)}
        measured = [(lines[row], 0) for row in kept if row in rows.measured]
        for column, one in enumerate(series, 1):
            for datum in one.data:
                table[datum.row][column] = datum.text
                measured += [] if datum.label else [(lines[datum.row], column)]
        labels = [label for label in self.used if label.right > label.left]
        grid = [["Category", *names], *table.values()]
        return Reading(self.plot.box, grid, labels, sorted(measured), frame=self.plot.frame)
