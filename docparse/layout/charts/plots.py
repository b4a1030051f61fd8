"""A plot of bars, lines or areas, read against its axes into a table."""

from itertools import pairwise

from docparse.layout.charts import values
from docparse.layout.charts.axes import Axis
from docparse.layout.charts.categories import Named, names_below, names_beside, told_apart
from docparse.layout.charts.labels import Label, text_of
from docparse.layout.charts.legends import find_names, name_at_end
from docparse.layout.charts.marks import Bar, Plot
from docparse.layout.charts.reading import Reading
from docparse.layout.charts.table import table_of
from docparse.layout.charts.values import Datum
from docparse.layout.geometry import Shelves, centre, grown, height, middle, runs_of, width
from docparse.page import Ink


def read_plot(
    plot: Plot, axes: list[Axis], labels: Shelves[Label], inks: list[Ink]
) -> Reading | None:
    """None unless every part is accounted for: a wrong number is worse than none."""
    axis, second = _axes_of(plot, axes)
    if not axis and sum(bool(n.quantity) for n in labels.touching(*grown(plot.box, 40, 25))) < 2:
        return None
    ticks = {tick for found in (axis, second) if found for tick in found.ticks}
    near = [
        label
        for label in labels.touching(*grown(plot.box, 220, _depth(plot, axis) + 90))
        if label not in ticks
    ]
    groups = _groups(plot.stacks)
    named = _categories(plot, groups, axis, near)
    drawn = {bar.ink for stack in plot.stacks for bar in stack}
    if len(named) < len(groups) and (keyed := _keyed_categories(plot, inks, drawn, labels, ticks)):
        groups, named = [[stack] for stack in plot.stacks], keyed
    if (
        len({text_of(words) for _, words in named}) < 2
        or len(named) < 0.5 * len(groups)
        or not _stands_on(plot, axis)
    ):
        return None
    if (
        not axis
        and len(plot.stacks) < 3
        and any(words[0].text.isdigit() and len(words[0].text) < 4 for _, words in named)
    ):
        return None  # two boxes of a diagram can fit any scale
    if not (named := told_apart(named, near, plot.is_sideways)):
        return None
    used = ticks | {label for _, words in named for label in words}
    used |= {
        label
        for label in near
        for _, words in named
        for word in words
        if label.segment and label.segment is word.segment
    }
    bars, points = _bar_data(plot, groups, named), _trace_data(plot, named, axis)
    colours = list(dict.fromkeys(datum.colour for datum in bars + points))
    names = find_names(colours, plot.box, inks, drawn | _markers(plot, inks), labels, used)
    for trace in plot.traces:
        if trace.colour not in names and (
            name := name_at_end(trace.points[-1], trace.colour, labels, used)
        ):
            names[trace.colour] = name
    used |= {label for name in names.values() for label in name}
    numbers = [label for label in near if label.quantity and label not in used]
    if second and not (bars and points):
        return None  # nothing says which line belongs to which axis
    for data, scale in ((bars, axis), (points, second or axis)):
        if data and not (
            values.measure(data, scale, numbers, plot.is_sideways)
            if scale
            else values.read_printed(data, numbers, plot.is_sideways)
        ):
            return None
    if not (rows := table_of(named, bars, points, names)):
        return None
    printed = [datum.label for datum in bars + points if datum.label]
    return Reading(plot.box, rows, len(printed) < len(bars + points), [*used, *printed])


def _stands_on(plot: Plot, axis: Axis | None) -> bool:
    """Bars start at zero, or at the foot of their axis."""
    if not axis or plot.base is None:
        return True
    is_at_zero = abs(axis.value(plot.base)) < 5 * axis.precision(plot.base)
    return is_at_zero or abs(plot.base - axis.places[0]) < (
        axis.step if axis.value(plot.base) > 0 else 2.5
    )


def _keyed_categories(
    plot: Plot, inks: list[Ink], drawn: set[Ink], labels: Shelves[Label], used: set[Label]
) -> Named:
    """Where each bar has its own colour, and only a legend names them."""
    colours = [bar.colour for stack in plot.stacks for bar in stack]
    if len(set(colours)) < len(colours) or len(colours) > len(plot.stacks):
        return []
    names = find_names(colours, plot.box, inks, drawn, labels, used)
    return (
        [(stack[0].place, names[stack[0].colour]) for stack in plot.stacks]
        if len(names) == len(colours)
        else []
    )


def _markers(plot: Plot, inks: list[Ink]) -> set[Ink]:
    points = {(round(x / 3), round(y / 3)) for trace in plot.traces for x, y in trace.points}
    near = {(x + dx, y + dy) for x, y in points for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    return (
        {ink for ink in inks if (round(centre(ink) / 3), round(middle(ink) / 3)) in near}
        if near
        else set()
    )


def _depth(plot: Plot, axis: Axis | None) -> float:
    return max(axis.places[0] - plot.box.bottom, 0) if axis and not axis.is_level else 0


def _axes_of(plot: Plot, axes: list[Axis]) -> tuple[Axis | None, Axis | None]:
    box = plot.box
    low, high = (box.left, box.right) if plot.is_sideways else (box.top, box.bottom)
    before, after = [], []
    for axis in axes:
        slack = 1.05 * axis.step + 2
        if (
            axis.is_level != plot.is_sideways
            or low < min(axis.places) - slack
            or high > max(axis.places) + slack
        ):
            continue
        if plot.is_sideways:
            gap, other, reach = (
                axis.box.top - box.bottom,
                box.top - axis.box.bottom,
                0.35 * height(box) + 20,
            )
        else:
            gap, other, reach = (
                box.left - axis.box.right,
                axis.box.left - box.right,
                0.3 * width(box) + 20,
            )
        if -2 < gap < reach:
            before.append((gap, axis))
        elif -2 < other < reach:
            after.append((other, axis))
    first, last = (
        min(side, key=lambda found: found[0], default=(0, None)) for side in (before, after)
    )
    # The axis of the next chart in the row is right-aligned, and further off than one's own.
    is_second = (
        first[1]
        and last[1]
        and not plot.is_sideways
        and last[0] < first[0] + 14
        and len({round(tick.left) for tick in last[1].ticks}) < 3
    )
    return first[1] or last[1], last[1] if is_second else None


def _groups(stacks: list[list[Bar]]) -> list[list[list[Bar]]]:
    """The stacks of each category."""
    steps = [b[0].place - a[0].place for a, b in pairwise(stacks)]
    if not steps:
        return [[stack] for stack in stacks]
    colours = [stack[0].colour for stack in stacks]
    if max(steps) - min(steps) < 0.15 * min(steps) or len(set(colours)) == 1:
        return [[stack] for stack in stacks]
    return runs_of(stacks, lambda stack: stack[0].place, 1.12 * min(steps))


def _middle_of(group: list[list[Bar]]) -> float:
    return (group[0][0].place + group[-1][0].place) / 2


def _categories(
    plot: Plot, groups: list[list[list[Bar]]], axis: Axis | None, labels: list[Label]
) -> Named:
    places = list(map(_middle_of, groups)) or [
        run[0] for run in runs_of((x for trace in plot.traces for x, _ in trace.points), float, 0.3)
    ]
    # Names stand at the foot of the axis, or at its zero; printed values may lie between.
    if plot.is_sideways:
        walls = [min(plot.box.left, axis.places[0]) if axis else plot.box.left, plot.base or 0]
        attempts = [names_beside(places, wall, labels) for wall in walls]
    else:
        floors = [max(plot.box.bottom, axis.places[0]) if axis else plot.box.bottom]
        if axis and not axis.is_logarithmic:
            floors += [
                floors[0] + axis.step / 2,
                axis.places[0] + axis.step,
                -axis.intercept / axis.slope,
            ]
        plain = [label for label in labels if not label.quantity]
        attempts = [
            names_below(places, floor, own, bool(groups))
            for own in (labels, plain)
            for floor in floors
        ]
    return max(
        attempts, key=lambda named: (len(named), sum(not words[0].quantity for _, words in named))
    )


def _bar_data(plot: Plot, groups: list[list[list[Bar]]], named: Named) -> list[Datum]:
    rows = {place: row for row, (place, _) in enumerate(named)}
    return [
        Datum(
            rows[_middle_of(group)],
            bar.colour,
            bar.place,
            max(bar.thickness / 2, 3),
            None if abs(bar.start - (plot.base or 0)) < 0.8 else bar.start,
            bar.end,
            plot.base,
        )
        for group in groups
        if _middle_of(group) in rows
        for stack in group
        for bar in stack
    ]


def _trace_data(plot: Plot, named: Named, axis: Axis | None) -> list[Datum]:
    data = []
    for trace in plot.traces:
        xs, ys = zip(*trace.points, strict=True)
        floor = max(ys) if trace.is_area and sum(abs(y - max(ys)) < 0.1 for y in ys) > 1 else None
        for row, (place, _) in enumerate(named):
            nearest = min(xs, key=lambda x: abs(x - place))
            if levels := trace.crossings(nearest if abs(nearest - place) < 3 else place):
                is_stacked = trace.is_area and (floor is None or max(levels) < floor - 0.1)
                data.append(
                    Datum(
                        row,
                        trace.colour,
                        place,
                        16,
                        max(levels) if is_stacked else None,
                        min(levels),
                    )
                )
    return data
