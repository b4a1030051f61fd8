"""Rectangles of one thickness that stand on one line, and differ in length."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from docparse.layout.charts.measures import EXACT, HAIR, ON_THE_BASE, SAME_PLACE
from docparse.layout.charts.solids import WHITE, Solid, is_pale, without_shadows
from docparse.layout.geometry import BoxIndex, around, height, runs_of
from docparse.layout.survey.segments import Segment
from docparse.page import Box

_MOST_SOLIDS = 3000  # on a page that is searched for bars
_THINNEST = 1.5  # points of a bar's thickness, at least
_THICKEST = 160.0  # and at most
_ROOT_OF_THICKNESS = 0.2  # between the square roots of two like thicknesses, in points
_SHORTEST = 6  # points of the length of a chart's longest bar, at least
_LEAST_VISIBLE = 0.3  # share of the bars that are not white, and have some length
_MOST_TEXTS = 3  # on one bar; more make it a background
_THINNEST_BACKGROUND = 4.0  # points of the height of a background
_STACK_GAP = 1.6  # points between the parts of a stack, which may have white borders
_NEAR_THE_BASE = 2.0  # points by which a bar that is drawn unlike the rest may miss their base
_SAME_SLOT = 0.3  # share of their thickness by which thin parts of one stack may differ in place
_NEXT_SLOT = 1.6  # steps between bars, beyond the outermost, where one more may stand
_THINNER = 0.55  # times the usual thickness, that such a bar has at least
_THICKER = 1.5  # and at most
_AS_THICK = 1.2  # times the usual thickness, for one of two bars that were taken for one
_APART = 0.45  # share of two bars' summed thickness that lies between their middles


@dataclass(eq=False, slots=True)
class Bar:
    """Upright or sideways alike: `start` and `end` lie along the value axis, `end` furthest out."""

    solid: Solid
    place: float
    thickness: float
    start: float
    end: float

    @property
    def length(self) -> float:
        return abs(self.end - self.start)


Stack = list[Bar]


@dataclass(eq=False)
class Bars:
    stacks: list[Stack]  # in order along the category axis
    base: float
    is_sideways: bool

    @property
    def box(self) -> Box:
        return around(bar.solid for stack in self.stacks for bar in stack)


def find_bars(solids: list[Solid], text: BoxIndex[Segment]) -> list[Bars]:
    """Returns each set of bars on one base. Charts in a row may share it, and come as one."""
    if not 1 < len(solids) < _MOST_SOLIDS:
        return []
    solids = [solid for solid in solids if not _is_background(solid, text)]
    if not any(next(_families(solids, way), None) for way in (False, True)):
        return []  # as on most pages, before the dearer search for shadows
    solids = without_shadows(solids)
    return [_completed(bars, solids) for way in (False, True) for bars in _families(solids, way)]


def _is_background(solid: Solid, text: BoxIndex[Segment]) -> bool:
    over = text.within(solid) if height(solid) > _THINNEST_BACKGROUND else []
    if len(over) > _MOST_TEXTS or not over:
        return bool(over)
    return is_pale(solid.paint) and any(segment.text[:1].isalpha() for segment in over)


def _bar(solid: Solid, is_sideways: bool) -> Bar:
    left, top, right, bottom = solid.left, solid.top, solid.right, solid.bottom
    if is_sideways:
        return Bar(solid, (top + bottom) / 2, bottom - top, left, right)
    return Bar(solid, (left + right) / 2, right - left, bottom, top)


def _families(solids: list[Solid], is_sideways: bool) -> Iterator[Bars]:
    """Yields the sets of bars that have one thickness and one base."""
    bars = [b for s in solids if _THINNEST < (b := _bar(s, is_sideways)).thickness < _THICKEST]
    for alike in runs_of(bars, lambda bar: bar.thickness**0.5, _ROOT_OF_THICKNESS):
        if len(alike) < 2:
            continue
        step = min(SAME_PLACE, _SAME_SLOT * alike[0].thickness)
        piles = [pile for slot in runs_of(alike, lambda b: b.place, step) for pile in _piles(slot)]
        for base, standing in _on_common_bases(piles):
            stacks = [_as_seen(pile, base) for pile in standing]
            if _vary(stacks):
                yield Bars(sorted(stacks, key=lambda stack: stack[0].place), base, is_sideways)


def _piles(slot: list[Bar]) -> list[Stack]:
    """Groups the bars at one place that touch end to end."""
    piles: list[Stack] = []
    reach = -float("inf")
    for bar in sorted(slot, key=lambda bar: min(bar.start, bar.end)):
        if min(bar.start, bar.end) > reach + _STACK_GAP:
            piles.append([])
        piles[-1].append(bar)
        reach = max(reach, bar.start, bar.end)
    return piles


def _on_common_bases(piles: list[Stack]) -> Iterator[tuple[float, list[Stack]]]:
    """Yields each line that several piles end on, with them. A start wins a tie."""
    ends = [
        (end, index, end == bar.start)
        for index, pile in enumerate(piles)
        for bar in pile
        for end in (bar.start, bar.end)
    ]
    outwards = 1 if piles[0][0].end > piles[0][0].start else -1

    def support(level: list[tuple[float, int, bool]]) -> tuple[int, int, float]:
        starts = len({index for _, index, is_start in level if is_start})
        return len({index for _, index, _ in level}), starts, -level[0][0] * outwards

    left = set(range(len(piles)))
    levels = [run for run in runs_of(ends, lambda end: end[0], ON_THE_BASE) if len(run) > 1]
    for level in sorted(levels, key=support, reverse=True):
        if len(chosen := left.intersection(index for _, index, _ in level)) > 1:
            left -= chosen
            yield median(end for end, i, _ in level if i in chosen), [piles[i] for i in chosen]


def _vary(stacks: list[Stack]) -> bool:
    """Tells whether the stacks differ, as a table's cells and a legend's keys do not."""
    shapes = {(round(stack[0].end), *(round(bar.length) for bar in stack)) for stack in stacks}
    bars = [bar for stack in stacks for bar in stack]
    visible = sum(bar.length > 2 and bar.solid.paint != WHITE for bar in bars)
    are_markers = all(abs(bar.length - bar.thickness) < HAIR for bar in bars)
    longest = max(bar.length for bar in bars)
    return (
        len(shapes) > 1
        and not are_markers
        and visible > _LEAST_VISIBLE * len(bars)
        and longest > _SHORTEST
    )


def _as_seen(pile: Stack, base: float) -> Stack:
    """Returns a pile's visible parts, from the base outwards."""
    for bar in pile:
        if abs(bar.start - base) > abs(bar.end - base):
            bar.start, bar.end = bar.end, bar.start
    if len(pile) == 1:
        return pile
    seen: Stack = []
    for side in (1, -1):
        own = [bar for bar in pile if (bar.end - base) * side > 0]
        # Bars that each start at the base stand before one another, and are not added up.
        standing = [b for b in own if abs(b.start - base) < ON_THE_BASE and b.length > _STACK_GAP]
        if len(standing) == len(own) > 1:
            seen += sorted(own, key=lambda bar: bar.length)
            continue
        edges = sorted({(edge - base) * side for bar in own for edge in (bar.start, bar.end)})
        for low, high in pairwise(edges):
            level = base + side * (low + high) / 2
            over = [bar for bar in own if min(bar.start, bar.end) < level < max(bar.start, bar.end)]
            if not over:
                continue
            top = max(over, key=lambda bar: bar.solid.order)
            if seen and seen[-1].solid is top.solid:
                seen[-1].end = base + side * high
            else:
                seen.append(replace(top, start=base + side * low, end=base + side * high))
    return [bar for bar in seen if bar.length > EXACT] or pile[:1]


def _completed(bars: Bars, solids: list[Solid]) -> Bars:
    """Adds the bars that are drawn unlike the rest, and a waterfall's, which float."""
    own = {bar.solid for stack in bars.stacks for bar in stack}
    usual = median(stack[0].thickness for stack in bars.stacks)
    places = [stack[0].place for stack in bars.stacks]
    steps = sorted(b - a for a, b in pairwise(places))
    reach = _NEXT_SLOT * max(steps[len(steps) * 2 // 3], usual)
    low, high = places[0] - reach, places[-1] + reach
    if bars.is_sideways:
        wholes = [s for s in solids if s.bottom > low and s.top < high and s not in own]
    else:
        wholes = [s for s in solids if s.right > low and s.left < high and s not in own]
    others = [
        bar
        for whole in wholes
        for part in (_tiles(whole, usual, bars) if whole.parts else (whole,))
        if _THINNER * usual < (bar := _bar(part, bars.is_sideways)).thickness < _THICKER * usual
        and low < bar.place < high
        and all(
            abs(bar.place - place) > _APART * (usual + bar.thickness) - HAIR for place in places
        )
    ]
    floating = []
    for slot in runs_of(others, lambda bar: bar.place, SAME_PLACE):
        for pile in _piles(slot):
            if any(
                abs(end - bars.base) < _NEAR_THE_BASE
                for bar in pile
                for end in (bar.start, bar.end)
            ):
                bars.stacks.append(stack := _as_seen(pile, bars.base))
                stack[0].start = bars.base
            elif len(pile) == 1 and abs(pile[0].thickness - usual) < 1:
                floating += pile
    bars.stacks.sort(key=lambda stack: stack[0].place)
    bars.stacks = sorted([*bars.stacks, *_steps(floating, bars)], key=lambda s: s[0].place)
    return bars


def _tiles(solid: Solid, thickness: float, bars: Bars) -> tuple[Solid, ...]:
    """Splits a solid that is really two bars of a histogram, equally long."""
    sizes = [_bar(part, bars.is_sideways).thickness for part in solid.parts]
    is_wider = _bar(solid, bars.is_sideways).thickness > _THICKER * thickness
    return solid.parts if is_wider and max(sizes) < _AS_THICK * thickness else (solid,)


def _steps(floating: list[Bar], bars: Bars) -> list[Stack]:
    """Returns the steps of a waterfall: each starts where the bar before it ends."""
    steps: list[Stack] = []
    for bar in floating:
        before = [stack[-1] for stack in (*bars.stacks, *steps) if stack[0].place < bar.place - 1]
        level = max(before, key=lambda other: other.place).end if before else float("inf")
        if abs(bar.end - level) < abs(bar.start - level):
            bar.start, bar.end = bar.end, bar.start
        if abs(bar.start - level) < 1:
            steps.append([bar])
    return steps
