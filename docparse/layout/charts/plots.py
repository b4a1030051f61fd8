"""The marks that are drawn together, with the axes that they are drawn against."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from docparse.layout.charts.axes import Axis
from docparse.layout.charts.bars import Bars
from docparse.layout.charts.measures import IN_LINE, LARGEST_MARKER
from docparse.layout.charts.scene import Scene
from docparse.layout.charts.solids import Solid
from docparse.layout.charts.traces import Trace
from docparse.layout.geometry import (
    BoxIndex,
    Placed,
    around,
    centre_x,
    centre_y,
    clusters,
    encloses,
    height,
    overlap_across,
    overlap_down,
    width,
)
from docparse.page import Box

_AXIS_REACH = 0.3  # share of the marks' extent from them to an axis that no line leads from
_AXIS_GAP = 20.0  # points that are added to that
_PAST_THE_TICKS = 1.25  # steps by which marks may run beyond the numbers of their axis
_TICK_ROOM = 2.2  # font sizes from an axis's numbers to its line
_SHORTEST_LEAD = 5  # points of a line that leads from the marks to an axis
_NEXT_CHART = 3  # times the room of ticks, that a line of the next chart runs on
_WIDER = 1.3  # times the narrowest step between bars, for a step that may part two charts
_AS_WIDE = 0.7  # and the least share of the widest such step
_HEADROOM = 0.6  # share of the bars' height by which a line may run above them
_INSIDE = 0.8  # share of a line's width that lies within its plot
_LEVEL_WITH = 0.6  # and of its height
_LEAST_LINE = 0.25  # share of the plot's width: a shorter stroke is an arrow or a key
_FULL_LINE = 0.95  # share of the plot's width that a grid line spans
_LONGEST_LINE = 4  # times the plot's width: a longer rule is the page's
_LINE_GAP = 40  # points between the lines of one plot without axes


@dataclass(eq=False)
class Plot:
    bars: Bars | None
    traces: list[Trace]
    marks: Box
    frame: Box  # as far as its axes and grid lines run
    axes: list[Axis]  # of values; the main one first

    @property
    def is_sideways(self) -> bool:
        return bool(self.bars and self.bars.is_sideways)

    @property
    def box(self) -> Box:
        return around([self.frame, *(axis.box for axis in self.axes)])

    @cached_property
    def _solids(self) -> BoxIndex[Solid]:
        return (
            BoxIndex(bar.solid for stack in self.bars.stacks for bar in stack)
            if self.bars
            else BoxIndex([])
        )

    def holds(self, mark: Placed) -> bool:
        """Tells whether a mark is a bar or a part of one, or a marker on a line."""
        if any(encloses(bar, mark) for bar in self._solids.touching(*around([mark]))):
            return True
        is_small = max(width(mark), height(mark)) < LARGEST_MARKER
        return is_small and any(
            trace.passes(centre_x(mark), centre_y(mark)) for trace in self.traces
        )


def plot_of_bars(bars: Bars, scene: Scene) -> Plot:
    """Returns the plot of the bars, with their axes and the lines that run over them."""
    axes = _axes_of(bars.box, bars.is_sideways, scene)
    axes = axes if axes and _stands_on(bars, axes[0]) else []
    frame = _frame(bars.box, axes, bars, scene)
    # Without an axis, a line may run well above the bars.
    room = frame if axes else frame._replace(top=frame.top - _HEADROOM * height(frame))
    traces = [] if bars.is_sideways else [t for t in scene.traces if _runs_through(t, room)]
    marks = around([bars.box, *(trace.box for trace in traces)])
    return Plot(bars, traces, marks, around([frame, marks]), axes)


def plots_of_traces(traces: list[Trace], scene: Scene) -> Iterator[Plot]:
    """Yields a plot for the lines of each axis, and for each cluster without one."""
    by_axis: dict[Axis | None, list[Trace]] = defaultdict(list)
    for trace in traces:
        by_axis[next(iter(_axes_of(trace.box, False, scene)), None)].append(trace)
    loose = by_axis.pop(None, [])
    for axis, own in by_axis.items():
        marks = around(trace.box for trace in own)
        axes = _axes_of(marks, False, scene) or ([axis] if axis else [])
        frame = _frame(marks, axes, None, scene)
        # A line can run wholly below the lowest tick.
        if lines := [t for t in traces if t in (*own, *loose) and _runs_through(t, frame)]:
            loose = [trace for trace in loose if trace not in lines]
            yield Plot(None, lines, around(trace.box for trace in lines), frame, axes)
    for marks, boxes in clusters([trace.box for trace in loose], gap=_LINE_GAP):
        if lines := [t for t in loose if t.box in boxes and _runs_through(t, marks)]:
            yield Plot(None, lines, around(trace.box for trace in lines), marks, [])


def parted(bars: Bars, scene: Scene, at_axes: bool) -> list[Bars]:
    """Cuts bars into charts: at axes between them, or at wide gaps that no line spans."""
    places = [stack[0].place for stack in bars.stacks]
    if at_axes:
        between = [
            axis.box.top if axis.is_level else axis.box.left
            for axis in scene.axes
            if axis.is_level == bars.is_sideways and axis.is_drawn and _covers(axis, bars.box)
        ]
        cuts = [any(a < at < b for at in between) for a, b in pairwise(places)]
    else:
        base = bars.base, bars.base
        steps = [b - a for a, b in pairwise(places)]
        open_steps = [
            0 if scene.spans(a, b, base, bars.is_sideways) else b - a for a, b in pairwise(places)
        ]
        least = max(_WIDER * min(steps), _AS_WIDE * max(open_steps))
        cuts = [step > least for step in open_steps]
    edges = [0, *(index for index, is_cut in enumerate(cuts, 1) if is_cut), len(places)]
    return [replace(bars, stacks=bars.stacks[start:end]) for start, end in pairwise(edges)]


def _runs_through(trace: Trace, frame: Box) -> bool:
    box = trace.box
    is_inside = overlap_across(box, frame) > _INSIDE * width(box)
    is_level_with = overlap_down(box, frame) >= _LEVEL_WITH * height(box)
    is_long = width(box) > _LEAST_LINE * width(frame) or (
        len(trace.points) > 2 and not trace.is_area
    )
    return is_inside and is_level_with and is_long


def _stands_on(bars: Bars, axis: Axis) -> bool:
    """Tells whether bars start at the zero of an axis, or at its foot."""
    start, is_at_zero = axis.scale.value(bars.base), axis.scale.is_zero_at(bars.base)
    return is_at_zero or abs(bars.base - axis.places[0]) < (
        _PAST_THE_TICKS * axis.step if start > 0 else IN_LINE
    )


def _covers(axis: Axis, box: Box) -> bool:
    low, high = (box.left, box.right) if axis.is_level else (box.top, box.bottom)
    slack = _PAST_THE_TICKS * axis.step + IN_LINE
    is_met = low < max(axis.places) and high > min(axis.places)
    return is_met and low > min(axis.places) - slack and high < max(axis.places) + slack


def _axes_of(marks: Box, is_sideways: bool, scene: Scene) -> list[Axis]:
    """Returns the nearest axis on each side: close by, or with a line to the marks."""
    low, high = (marks.top, marks.bottom) if is_sideways else (marks.left, marks.right)
    reach = _AXIS_REACH * (high - low) + _AXIS_GAP
    sides: tuple[list[tuple[float, Axis]], list[tuple[float, Axis]]] = [], []
    for axis in scene.axes:
        if axis.is_level != is_sideways or not _covers(axis, marks):
            continue
        ticks, room = around(axis.ticks), _TICK_ROOM * axis.ticks[0].size
        near, far = (ticks.top, ticks.bottom) if is_sideways else (ticks.left, ticks.right)
        levels = min(axis.places) - axis.step, max(axis.places) + axis.step
        if far < low + 2:
            if low - far < reach or scene.spans(far + room, low, levels, is_sideways):
                sides[0].append((low - far, axis))
        elif near > high - 2:
            ours = scene.lines_along(
                min(high, near - room) - _SHORTEST_LEAD, near - room, levels, is_sideways
            )
            # The axis of the next chart in a row stands closer to that chart's lines.
            foot = axis.places[0], axis.places[0] + axis.step
            theirs = scene.lines_along(far + room, far + _NEXT_CHART * room, foot, is_sideways)
            gap = min((near - end for _, end, _ in ours), default=room)
            is_anothers = not is_sideways and any(0 < start - far < gap for start, *_ in theirs)
            if (ours or near - high < reach) and not is_anothers:
                sides[1].append((near - high, axis))
    nearest = [min(side, key=lambda found: found[0]) for side in sides if side]
    if is_sideways:
        nearest = sorted(nearest, key=lambda found: found[0])[:1]
    return [axis for _, axis in nearest]


def _frame(marks: Box, axes: list[Axis], bars: Bars | None, scene: Scene) -> Box:
    """Returns the box of the marks, grown as far as their axes and grid lines run."""
    is_sideways = bool(bars and bars.is_sideways)
    low, high = (marks.top, marks.bottom) if is_sideways else (marks.left, marks.right)
    levels = [marks.left, marks.right] if is_sideways else [marks.top, marks.bottom]
    levels += [place for axis in axes for place in axis.places]
    if axes:
        slack = axes[0].step
        lines = scene.lines_along(
            low, high, (min(levels) - slack, max(levels) + slack), is_sideways
        )
    else:
        lines = scene.lines_along(low, high, (bars.base, bars.base), is_sideways) if bars else []
    # A line that runs past the axis's numbers is a border, and a far longer one is the page's.
    walls = [axis.box.top if is_sideways else axis.box.left for axis in axes]
    lines = [
        (start, end, at)
        for start, end, at in lines
        if not any(start < wall - 1 < end for wall in walls)
        and end - start < _LONGEST_LINE * (high - low)
    ]
    if lines:
        low, high = min(low, *(line[0] for line in lines)), max(high, *(line[1] for line in lines))
        levels += [at for start, end, at in lines if end - start > _FULL_LINE * (high - low)]
    if is_sideways:
        return Box(min(levels), low, max(levels), high)
    return Box(low, min(levels), high, max(levels))
