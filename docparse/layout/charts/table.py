"""A plot of bars, lines or areas, read into a table with a column for each series."""

from dataclasses import replace

from docparse.layout.charts import checks
from docparse.layout.charts.chart import UNREAD, Chart
from docparse.layout.charts.labels import Label
from docparse.layout.charts.legends import Legend, find_legend
from docparse.layout.charts.measures import FEWEST_PRINTED
from docparse.layout.charts.measuring import Measurer
from docparse.layout.charts.plots import Plot
from docparse.layout.charts.rows import Rows, rows_of_bars, rows_of_traces
from docparse.layout.charts.scene import Scene
from docparse.layout.charts.series import (
    Series,
    name_in_place,
    series_of_bars,
    series_of_trace,
    with_highlights_joined,
)
from docparse.layout.geometry import grown

_REACH_ACROSS = 260.0  # points beside a plot, within which its labels lie
_REACH_DOWN = 110.0  # and above and below it
_MOST_DOUBTS = 1  # of a table that does not mislead; one more if the plot has an axis
_CELLS_OF_A_SIZE = 3  # bars to each length, that make them a table's shading


def read_plot(plot: Plot, scene: Scene) -> Chart | None:
    """Returns a plot's chart, read or not, or None if nothing shows it to be one."""
    return _Reader(plot, scene).read()


class _Reader:
    def __init__(self, plot: Plot, scene: Scene) -> None:
        self.plot, self.scene = plot, scene
        self.used = {tick for axis in plot.axes for tick in axis.ticks}
        others = (
            axis for axis in scene.axes if axis.is_drawn and axis.is_level == plot.is_sideways
        )
        ticks = {tick for axis in others if len(axis.ticks) > FEWEST_PRINTED for tick in axis.ticks}
        self.near = [
            x
            for x in scene.labels.touching(*grown(plot.frame, _REACH_ACROSS, _REACH_DOWN))
            if x not in ticks
        ]
        self.measurer = Measurer(plot, scene, self.near, self.used)

    @property
    def free(self) -> list[Label]:
        return [label for label in self.near if label not in self.used]

    def read(self) -> Chart | None:
        plot = self.plot
        if not plot.axes and self._is_shading():
            return None
        printed = self.measurer.likely_values()
        unread = Chart(plot.box, doubts=[UNREAD])
        if not plot.axes and not printed:
            return unread if self.measurer.is_numbered else None
        rows, series = self._rows_and_series([x for x in self.free if x not in printed])
        self.used.update(rows.labels)
        legend, series = self._name(series, rows)
        if len(set(filter(None, rows.names))) < 2 or not self.measurer.measure(series, rows):
            return unread
        series += self.measurer.totals(series) + self.measurer.percents(series)
        doubts, unexplained = checks.audit(plot, rows, series, legend, self.scene, self.used)
        count = sum(len(one.data) for one in series)
        if len(doubts) > _MOST_DOUBTS + bool(plot.axes) or unexplained >= count:
            return unread
        if doubts and not plot.axes and len(printed) < FEWEST_PRINTED:
            return None  # two boxes of a diagram can fit any scale
        chart = replace(self._table(rows, series), doubts=doubts)
        return unread if doubts and chart.measured and not plot.axes else chart

    def _is_shading(self) -> bool:
        """Tells whether the bars are a table's cells: of few sizes, or painted in pieces."""
        bars = [bar for stack in self.plot.bars.stacks for bar in stack] if self.plot.bars else []
        lengths = {round(bar.length / 2) for bar in bars}
        is_tiled = any(len(bar.solid.parts) > 2 for bar in bars)
        return bool(bars) and (is_tiled or len(lengths) <= len(bars) / _CELLS_OF_A_SIZE)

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

    def _table(self, rows: Rows, series: list[Series]) -> Chart:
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
        return Chart(self.plot.box, grid, labels, sorted(measured), frame=self.plot.frame)
