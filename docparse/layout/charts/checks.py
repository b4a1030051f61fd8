"""Whether a chart's table accounts for every mark, name and number that the chart shows."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from docparse.layout.charts.categories import pitch_of
from docparse.layout.charts.labels import Label, text_of
from docparse.layout.charts.legends import Legend
from docparse.layout.charts.measures import HAIR, SHADOW, THICKEST_LINE
from docparse.layout.charts.plots import Plot
from docparse.layout.charts.rows import Rows
from docparse.layout.charts.scene import Scene
from docparse.layout.charts.series import Series
from docparse.layout.charts.solids import WHITE, is_pale
from docparse.layout.geometry import (
    BoxIndex,
    Placed,
    area,
    around,
    centre_x,
    centre_y,
    encloses,
    grown,
    height,
    holds_centre,
    width,
)
from docparse.layout.tables.checks import some
from docparse.page import Box, Ink

NAMED_IN_ORDER = "Its marks look alike, and were named in the order of the legend."
_TICK_REACH = 4.0  # points from the plot's edge to the middle of a tick mark
_SECOND_AXIS = 14.0  # points from the plot to the numbers of a second axis
_BEYOND = 1.3  # steps beyond the last category, where a bar that was missed may stand
_BACKDROP = 0.9  # share of the plot's width or height that a band behind the marks covers
_LEGEND_SIDE = 25  # points from a legend within the plot to the sides of its frame
_LEGEND_TOP = 15  # and to its top and bottom
_LABEL_BOX = 5  # times the area of its text, that a label's box has at most
_LEAST_BEND = 1.2  # points of the width and height of a mark that is no straight line
_LEAST_SLANT = 0.02  # and the least share of its length that this is
_MOST_LISTED = 4  # numbers that a doubt names


class Audit(NamedTuple):
    doubts: list[str]
    unexplained: int  # marks and numbers


def audit(
    plot: Plot, rows: Rows, series: list[Series], legend: Legend, scene: Scene, used: set[Label]
) -> Audit:
    """Compares a table with its plot, and returns a doubt for each thing that it lacks."""
    numbers = _numbers_left(plot, series, scene, used)
    doubts = [
        *_of_rows(plot, rows, series),
        *some(_of_series(plot, series, legend)),
        *stray_numbers(numbers),
    ]
    if marks := _marks_left(plot, rows, series, legend, scene):
        doubts.append(f"{marks} of its marks {'was' if marks == 1 else 'were'} not read.")
    return Audit(doubts, marks + len(numbers))


def stray_numbers(labels: list[Label]) -> Iterator[str]:
    """Yields a doubt that names the numbers, if there are any."""
    if labels:
        texts = [label.text for label in sorted(labels, key=lambda x: (centre_x(x), -x.top))]
        listed = "; ".join(texts[:_MOST_LISTED]) + "; …" * (len(texts) > _MOST_LISTED)
        yield f"Printed numbers fit none of its marks: {listed}."


def _of_rows(plot: Plot, rows: Rows, series: list[Series]) -> Iterator[str]:
    filled = {datum.row for one in series for datum in one.data}
    if (unnamed := sum(not rows.names[row] for row in filled)) and not rows.is_thinned:
        yield f"No name was found for {unnamed} of its {len(filled)} categories."
    low, high = plot.frame[1::2] if plot.is_sideways else plot.frame[::2]
    empty = [
        name
        for row, (name, place) in enumerate(zip(rows.names, rows.places, strict=True))
        if row not in filled and plot.bars and not (plot.axes and low < place < high)
    ]
    if empty:
        yield f'No mark was found for "{empty[0]}".'
    if plot.bars and plot.axes and not plot.axes[0].scale.is_zero_at(plot.bars.base):
        for one in (one for one in series if not one.trace and one.data[0].start is None):
            if gaps := sorted(filled - {datum.row for datum in one.data}):
                name = rows.names[gaps[0]]
                yield f'Its axis does not start at zero, and may hide a bar of "{name}".'
                break
    repeated = [name for name, count in Counter(rows.names).items() if name and count > 1]
    if repeated and not rows.measured:
        yield f'Several categories are called "{repeated[0]}".'


def _of_series(plot: Plot, series: list[Series], legend: Legend) -> Iterator[str]:
    if len(series) > 1 and (unnamed := sum(not one.words for one in series)):
        yield f"No name was found for {unnamed} of its {len(series)} series."
    if any(one.is_sampled for one in series):
        yield "A line has more points than the table has rows."
    # Some programs list stacked and sideways bars from the top down, and some do not.
    is_stacked = any(datum.start is not None for one in series for datum in one.data)
    is_either_way = legend.is_column and (is_stacked or plot.is_sideways)
    if legend.is_by_order and (is_either_way or plot.traces):
        yield NAMED_IN_ORDER
    for entry in legend.spare:
        yield f'No marks were found for "{text_of(entry.words)}" of its legend.'


def _numbers_left(plot: Plot, series: list[Series], scene: Scene, used: set[Label]) -> list[Label]:
    """Returns the unused numbers in the plot, and at the end of a mark."""
    data = [datum for one in series for datum in one.data]
    near = {label for datum in data for label in datum.own_numbers}
    near.update(label for label in scene.labels.within(plot.frame) if label.quantity)
    if plot.traces and len(series) > 1:  # they may be a second axis, that was not made out
        right = plot.frame._replace(left=plot.frame.right, right=plot.frame.right + _SECOND_AXIS)
        near.update(label for label in scene.labels.touching(*right) if label.quantity)
    in_names = {label.whole for label in used}
    return [label for label in near if label not in used and label not in in_names]


def _marks_left(plot: Plot, rows: Rows, series: list[Series], legend: Legend, scene: Scene) -> int:
    """Counts the marks in the plot that no series, key or label accounts for."""
    frame = plot.frame
    traced = {ink for one in series if one.trace for ink in one.trace.inks}
    bars = [bar.solid for stack in plot.bars.stacks for bar in stack] if plot.bars else []
    known = [grown(bar, SHADOW, SHADOW) for bar in bars]
    if legend.entries:
        keyed = legend.entries
        known += [grown(entry.key, 2 * SHADOW, SHADOW) for entry in legend.entries]
        known += (
            [grown(around(keyed), _LEGEND_SIDE, _LEGEND_TOP)]
            if holds_centre(frame, around(keyed))
            else []
        )
    accounted = BoxIndex(known)
    # With no axis to show where it ends, a chart may go on beyond the bars that were found.
    beyond = 0 if plot.axes else _BEYOND * pitch_of(rows.places)
    room = grown(frame, *((1, beyond + 1) if plot.is_sideways else (beyond + 1, 1)))
    inside = grown(frame, 1, 1)

    def is_stray(mark: Placed) -> bool:
        if not holds_centre(room if _is_thick(mark) else inside, mark) or _is_tick(mark, frame):
            return False
        if any(encloses(box, mark) for box in accounted.touching(*around([mark]))):
            return False
        texts = scene.labels.within(mark)
        is_label_box = texts and area(mark) < _LABEL_BOX * sum(map(area, texts))
        return not is_label_box and not plot.holds(mark)

    def is_backdrop(mark: Placed) -> bool:
        return width(mark) > _BACKDROP * width(frame) or height(mark) > _BACKDROP * height(frame)

    bent = [i for i in scene.inks if not i.is_rectangle and holds_centre(room, i)]
    bent = [i for i in bent if _is_bent(i) and i not in traced]
    bent = [i for i in bent if not _is_grid(i, frame) and (i.fill, i.stroke) != (WHITE, None)]
    solids = [s for s in scene.visible.touching(*room) if s.paint != WHITE and not is_backdrop(s)]
    solids = [s for s in solids if plot.axes or not is_pale(s.paint)]
    paints = {one.paint for one in series if one.paint}
    solids = [s for s in solids if (s.paint in paints and _is_bent(s)) or _is_thick(s)]
    marks: list[Placed] = [*bent, *solids]
    return len({(round(centre_x(m)), round(centre_y(m))) for m in marks if is_stray(m)})


def _is_tick(mark: Placed, frame: Box) -> bool:
    sides = (
        centre_x(mark) - frame.left,
        centre_x(mark) - frame.right,
        centre_y(mark) - frame.bottom,
    )
    return not _is_thick(mark) and min(map(abs, sides)) < _TICK_REACH


def _is_grid(ink: Ink, frame: Box) -> bool:
    """Tells whether a path is a border, or all the grid lines in one."""
    is_square = all(min(abs(a[0] - b[0]), abs(a[1] - b[1])) < HAIR for a, b in pairwise(ink.points))
    return encloses(ink, frame, -1) or (is_square and width(ink) > _BACKDROP * width(frame))


def _is_thick(mark: Placed) -> bool:
    return width(mark) > THICKEST_LINE and height(mark) > THICKEST_LINE


def _is_bent(mark: Placed) -> bool:
    """Tells whether a mark is more than a tick, a grid line or an error bar."""
    shorter, longer = sorted((width(mark), height(mark)))
    return shorter > _LEAST_BEND and shorter > _LEAST_SLANT * longer
