"""Which bars belong to one category. The names then tell which of the ways is right."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import fmean, median
from typing import NamedTuple

from docparse.layout.charts.bars import Stack
from docparse.layout.charts.measures import HAIR
from docparse.layout.geometry import runs_of

_SAME_STEP = 1.2  # times the narrowest step between bars, that a like one has at most


class Group(NamedTuple):
    place: float
    stacks: list[Stack]


def groupings(stacks: list[Stack]) -> Iterator[list[Group]]:
    """Yields the ways to group bars: each alone, close ones, and one of each paint."""
    alone = [Group(stack[0].place, [stack]) for stack in stacks]
    yield alone
    steps = [b.place - a.place for a, b in pairwise(alone)]
    if len(steps) < 2:
        return
    runs = runs_of(stacks, lambda stack: stack[0].place, _SAME_STEP * min(steps) + HAIR)
    if 1 < len(runs) < len(stacks) and len(set(map(len, runs))) == 1:
        yield [Group(fmean(stack[0].place for stack in run), run) for run in runs]
    elif len({stack[0].solid.paint for stack in stacks}) > 1:
        yield from _by_paint(stacks, min(steps))


def _by_paint(stacks: list[Stack], step: float) -> Iterator[list[Group]]:
    """Groups bars by giving each paint one slot, also where some bars are missing."""
    runs: list[dict[int, Stack]] = []
    for stack in stacks:
        paint, place = stack[0].solid.paint, stack[0].place
        last = list(runs[-1].values())[-1][0].place if runs else 0
        if not runs or paint in runs[-1] or place - last > _SAME_STEP * step + HAIR:
            runs.append({})
        runs[-1][paint] = stack
    slots = {paint: stack[0].place for paint, stack in max(runs, key=len).items()}
    for run in runs * 2:  # paints that the fullest group lacks, by their neighbours elsewhere
        if known := next((paint for paint in run if paint in slots), None):
            shift = slots[known] - run[known][0].place
            slots = {paint: stack[0].place + shift for paint, stack in run.items()} | slots
    if len(slots) < 2 or any(stack[0].solid.paint not in slots for stack in stacks):
        return
    middle = (min(slots.values()) + max(slots.values())) / 2

    def place_of(stack: Stack) -> float:
        return stack[0].place - slots[stack[0].solid.paint] + middle

    groups = runs_of(stacks, place_of, step / 2)
    if len(groups) > 1:
        yield [Group(median(map(place_of, group)), group) for group in groups]
