"""Every chart on a page: pies, then bars with their lines, then lines, then axes left over."""

from collections.abc import Iterator

from docparse.layout.charts.bars import Bars, find_bars
from docparse.layout.charts.chart import UNREAD, Chart
from docparse.layout.charts.pies import read_pies
from docparse.layout.charts.plots import parted, plot_of_bars, plots_of_traces
from docparse.layout.charts.scene import Scene
from docparse.layout.charts.table import read_plot
from docparse.layout.geometry import area, around, holds_centre, shared_area, width

_MOST_PLOTS = 60  # on a page that are read
_SHARED = 0.25  # share of the smaller one's area that makes two charts rivals
_CORNER = 4.0  # font sizes between the numbers of two axes that meet
_SAME_ROW = 50  # points by which the tops of charts in one row differ


def read_charts(scene: Scene) -> list[Chart]:
    """Returns the page's charts, read or not, row by row. No two share their marks."""
    found = read_pies(scene)
    families = sorted(find_bars(scene.solids, scene.survey.text), key=lambda b: -len(b.stacks))
    rows = (row for bars in families[:_MOST_PLOTS] for row in parted(bars, scene, at_axes=True))
    _add(found, [chart for row in rows for chart in _read_bars(row, scene)])
    free = [
        t for t in scene.traces if not any(r.rows and holds_centre(r.box, t.box) for r in found)
    ]
    plots = list(plots_of_traces(free, scene))[:_MOST_PLOTS]
    _add(found, [chart for plot in plots if (chart := read_plot(plot, scene))])
    _add(found, list(_unread(scene)))
    return sorted(found, key=lambda chart: (round(chart.box.top / _SAME_ROW), chart.box.left))


def _add(found: list[Chart], charts: list[Chart]) -> None:
    """Adds charts to `found`. Of those that cover the same marks, the best stays."""
    kept: list[Chart] = []
    for chart in sorted(found + charts, key=lambda chart: -chart.merit):
        box = chart.box
        if all(shared_area(box, r.box) < _SHARED * min(area(box), area(r.box)) for r in kept):
            kept.append(chart)
    found[:] = kept


def _read_bars(bars: Bars, scene: Scene) -> list[Chart]:
    """Reads bars as one chart, or as several in a row if that is better."""
    if len(bars.stacks) < 2:
        return []
    whole = read_plot(plot_of_bars(bars, scene), scene)
    if whole and not whole.doubts:
        return [whole]
    parts = parted(bars, scene, at_axes=False)
    several = [r for part in parts for r in _read_bars(part, scene)] if len(parts) > 1 else []
    is_better = whole and sum(chart.merit for chart in several) > whole.merit
    return [whole] if whole and not is_better else several


def _unread(scene: Scene) -> Iterator[Chart]:
    """Yields an unread chart for each axis with ticks, and for each two that meet."""
    levels = [axis for axis in scene.axes if axis.is_level]
    for upright in (axis for axis in scene.axes if not axis.is_level):
        reach = _CORNER * upright.ticks[0].size
        met = [
            level.box
            for level in levels
            if -reach < level.box.top - upright.box.bottom < reach + upright.step
            and -reach < level.box.left - upright.box.right < reach + level.step
        ]
        if met or upright.is_drawn:
            yield Chart(around([upright.box, *met[:1]]), doubts=[UNREAD])
    for level in (axis for axis in levels if axis.is_drawn and scene.has_bends):
        yield Chart(level.box._replace(top=level.box.top - width(level.box) / 2))
