"""The drawing that carries a chart's data: bars, lines and areas, gathered into plots."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import pairwise
from statistics import median

from docparse.layout.charts.curves import Point, flattened
from docparse.layout.geometry import (
    area,
    around,
    height,
    overlap_across,
    overlap_down,
    runs_of,
    shared_area,
    width,
)
from docparse.page import Box, Ink

_TOUCHING = 0.7
_SHORTEST_LINE = 35.0


@dataclass(eq=False)
class Bar:
    """Upright or sideways alike: `start` and `end` lie along the value axis, `end` furthest out."""

    ink: Ink
    place: float
    thickness: float
    start: float
    end: float

    @property
    def colour(self) -> int:
        return self.ink.fill or 0


@dataclass(eq=False)
class Trace:
    colour: int
    points: list[Point]
    path: list[Point]  # through those points, following any curves
    is_area: bool = False

    def crossings(self, x: float) -> list[float]:
        edges = pairwise([*self.path, self.path[0]] if self.is_area else self.path)
        return [
            y0 + (y1 - y0) * min(max((x - x0) / (x1 - x0), 0), 1)
            for (x0, y0), (x1, y1) in edges
            if abs(x1 - x0) > 0.05 and min(x0, x1) - 0.05 <= x <= max(x0, x1) + 0.05
        ]


@dataclass(eq=False)
class Plot:
    box: Box
    is_sideways: bool = False
    base: float | None = None
    stacks: list[list[Bar]] = field(default_factory=list)  # in order along the category axis
    traces: list[Trace] = field(default_factory=list)


def find_plots(inks: list[Ink]) -> list[Plot]:
    boxes = [ink for ink in dict.fromkeys(inks) if ink.is_rectangle and ink.fill is not None]
    plots = [plot for is_sideways in (False, True) for plot in _bar_plots(boxes, inks, is_sideways)]
    for box, trace in sorted(_traces(inks), key=lambda found: -width(found[0])):
        for plot in plots:
            is_beside = max(plot.box.top - box.bottom, box.top - plot.box.bottom) < 0.5 * width(box)
            is_over = overlap_across(plot.box, box) > 0.6 * max(width(box), width(plot.box))
            if plot.traces and overlap_across(plot.box, box) > 0.95 * width(
                box
            ):  # a shorter series
                is_over, is_beside = True, is_beside or overlap_down(plot.box, box) > -15
            if (
                is_over
                and is_beside
                and not plot.is_sideways
                and not _axis_between(plot.box, box, inks)
            ):
                plot.traces.append(trace)
                plot.box = around([plot.box, box])
                break
        else:
            if width(box) > _SHORTEST_LINE:
                plots.append(Plot(box, traces=[trace]))
    return plots


def _axis_between(a: Box, b: Box, inks: list[Ink]) -> bool:
    """Of two plots one above the other, no upright rule and no even grid spans the gap."""
    top, bottom = min(a.bottom, b.bottom), max(a.top, b.top)
    if bottom - top < 20:
        return False
    near = (
        ink
        for ink in inks
        if overlap_across(ink, a) > -45 and ink.top <= top and ink.bottom >= bottom
    )
    if any(width(ink) < 3 for ink in near):
        return False
    levels = sorted(
        ink.top for ink in inks if height(ink) < 3 and overlap_across(ink, a) > 0.9 * width(a)
    )
    steps = [q - p for p, q in pairwise(levels) if q - p > 3]
    crossing = [q - p for p, q in pairwise(levels) if q > top and p < bottom]
    return not steps or not crossing or max(crossing) > 1.2 * median(steps)


def _bar_plots(boxes: list[Ink], inks: list[Ink], is_sideways: bool) -> list[Plot]:
    bars = [
        Bar(ink, (ink.top + ink.bottom) / 2, height(ink), ink.left, ink.right)
        if is_sideways
        else Bar(ink, (ink.left + ink.right) / 2, width(ink), ink.bottom, ink.top)
        for ink in boxes
    ]
    plots = []
    painted = {ink: index for index, ink in enumerate(boxes)}
    if all(ink.fill == 0xFFFFFF for ink in boxes):
        return []
    for alike in runs_of(
        (bar for bar in bars if bar.thickness > 1.5), lambda bar: bar.thickness, 0.35
    ):
        piles = [
            pile for slot in runs_of(alike, lambda bar: bar.place, 0.5) for pile in _piles(slot)
        ]
        while len(piles) > 1 and (found := _on_one_base(piles)):
            base, standing = found
            piles = [pile for pile in piles if not any(pile is other for other in standing)]
            plots += [
                _plot(stacks, base, is_sideways, painted)
                for stacks in _side_by_side(standing, _baselines(inks, base, is_sideways))
                if _vary(stacks)
            ]
    return plots


def _piles(slot: list[Bar]) -> list[list[Bar]]:
    """Bars at one place that touch end to end."""
    piles: list[list[Bar]] = []
    reach = -float("inf")
    for bar in sorted(slot, key=lambda bar: min(bar.start, bar.end)):
        if min(bar.start, bar.end) > reach + 2 * _TOUCHING:
            piles.append([])
        piles[-1].append(bar)
        reach = max(reach, bar.start, bar.end)
    return piles


def _on_one_base(piles: list[list[Bar]]) -> tuple[float, list[list[Bar]]] | None:
    """The line that most piles have an end on. Bars usually start on it, so a start wins a tie."""
    ends = [
        (end, index, end == bar.start)
        for index, pile in enumerate(piles)
        for bar in pile
        for end in (bar.start, bar.end)
    ]

    def support(level: list[tuple[float, int, bool]]) -> tuple[int, int, float]:
        outwards = piles[level[0][1]][0].end - piles[level[0][1]][0].start
        return (
            len({index for _, index, _ in level}),
            sum(s for *_, s in level),
            -level[0][0] * outwards / (abs(outwards) or 1),
        )

    best = max(runs_of(ends, lambda end: end[0], _TOUCHING / 2), key=support)
    chosen = sorted({index for _, index, _ in best})
    return (
        (median(end for end, _, _ in best), [piles[i] for i in chosen]) if len(chosen) > 1 else None
    )


def _baselines(inks: list[Ink], base: float, is_sideways: bool) -> list[tuple[float, float]]:
    if is_sideways:
        return [(i.top, i.bottom) for i in inks if abs(i.left - base) < 2 and width(i) < 2.5]
    return [(i.left, i.right) for i in inks if abs(i.top - base) < 2 and height(i) < 2.5]


def _side_by_side(
    piles: list[list[Bar]], baselines: list[tuple[float, float]]
) -> list[list[list[Bar]]]:
    """Charts in a row share their base, but stand further apart than their own groups of bars."""
    places = sorted(pile[0].place for pile in piles)
    steps = sorted(b - a for a, b in pairwise(places))
    colours = Counter(pile[0].colour for pile in piles)
    per_group = len(colours) if max(colours.values()) > 1 else 1
    usual = steps[min(int(len(steps) * (1 - 0.6 / per_group)), len(steps) - 1)]
    charts: list[list[list[Bar]]] = []
    for run in runs_of(piles, lambda pile: pile[0].place, max(1.6 * usual, usual + 12)):
        if charts and any(
            a < charts[-1][-1][0].place and b > run[0][0].place for a, b in baselines
        ):
            charts[-1] += run  # one drawn axis runs under both
        else:
            charts.append(run)
    return charts


def _vary(stacks: list[list[Bar]]) -> bool:
    """The cells of a shaded table, and the keys of a legend, are all alike."""
    shapes = {
        (round(stack[0].end), *(round(abs(bar.end - bar.start)) for bar in stack))
        for stack in stacks
    }
    bars = [bar for stack in stacks for bar in stack]
    visible = sum(abs(bar.end - bar.start) > 2 and bar.colour != 0xFFFFFF for bar in bars)
    are_markers = all(abs(abs(bar.end - bar.start) - bar.thickness) < 0.5 for bar in bars)
    return len(shapes) > 1 and not are_markers and visible > 0.4 * len(bars)


def _plot(stacks: list[list[Bar]], base: float, is_sideways: bool, painted: dict[Ink, int]) -> Plot:
    for stack in stacks:
        for bar in stack:
            if abs(bar.start - base) > abs(bar.end - base):
                bar.start, bar.end = bar.end, bar.start
        stack.sort(key=lambda bar: abs(bar.end - base))
        stack[:] = _as_seen(stack, base, painted)
    return Plot(around(bar.ink for stack in stacks for bar in stack), is_sideways, base, stacks)


def _as_seen(stack: list[Bar], base: float, painted: dict[Ink, int]) -> list[Bar]:
    """Where parts overlap, a reader sees the one painted last."""
    seen: list[Bar] = []
    for side in (1, -1):
        own = [bar for bar in stack if (bar.end - base) * side > 0]
        edges = sorted({(edge - base) * side for bar in own for edge in (bar.start, bar.end)})
        for low, high in pairwise(edges):
            level = base + side * (low + high) / 2
            over = [bar for bar in own if min(bar.start, bar.end) < level < max(bar.start, bar.end)]
            if not over:
                continue
            top = max(over, key=lambda bar: painted[bar.ink])
            if seen and seen[-1].ink is top.ink:
                seen[-1].end = base + side * high
            else:
                seen.append(replace(top, start=base + side * low, end=base + side * high))
    return [bar for bar in seen if abs(bar.end - bar.start) > 0.05] or stack[:1]


def _traces(inks: list[Ink]) -> list[tuple[Box, Trace]]:
    traces: list[Trace] = []
    open_ends: dict[tuple[int, int, int], Trace] = {}
    for ink in inks:
        if ink.is_rectangle or len(ink.points) < 2:
            continue
        points = [
            point
            for point, is_control in zip(ink.points, ink.controls, strict=True)
            if not is_control
        ]
        if ink.fill is not None:
            if ink.fill != 0xFFFFFF and _is_area(ink, points):
                traces.append(Trace(ink.fill, points, flattened(ink), is_area=True))
        elif ink.stroke is not None and all(a[0] <= b[0] + 0.5 for a, b in pairwise(points)):
            # Some writers draw each stretch of a line by itself.
            trace = open_ends.pop((ink.stroke, *map(round, points[0])), None)  # type: ignore[arg-type]
            if trace:
                trace.points += points[1:]
                trace.path += flattened(ink)[1:]
            else:
                traces.append(trace := Trace(ink.stroke, points, flattened(ink)))
            open_ends[ink.stroke, round(points[-1][0]), round(points[-1][1])] = trace
    found = []
    for trace in traces:
        xs, ys = zip(*trace.path, strict=True)
        box = Box(min(xs), min(ys), max(xs), max(ys))
        is_axis = all(
            min(abs(a[0] - b[0]), abs(a[1] - b[1])) < 0.1 for a, b in pairwise(trace.points)
        )
        if len(trace.points) > 2 and width(box) > _SHORTEST_LINE / 2 and not is_axis:
            found.append((box, trace))
    outlines = [box for box, trace in found if trace.is_area]
    return [
        (b, t)
        for b, t in found
        if t.is_area
        or not any(
            abs(b.top - o.top) < 0.2 and shared_area(b, o) > 0.95 * area(b) for o in outlines
        )
    ]


def _is_area(ink: Ink, points: list[Point]) -> bool:
    """Out along one edge and back along the other, between two upright sides."""
    steps = [b[0] > a[0] for a, b in pairwise(points) if abs(b[0] - a[0]) > 0.05]
    turns = sum(a != b for a, b in pairwise(steps))
    sides = [sum(abs(x - side) < 0.1 for x, _ in points) for side in (ink.left, ink.right)]
    return width(ink) > _SHORTEST_LINE and len(points) > 4 and turns <= 2 and min(sides) > 1
