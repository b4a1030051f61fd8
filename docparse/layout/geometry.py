"""Boxes, and the few measures that every stage of layout shares."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from math import inf
from typing import Generic, Protocol, TypeVar

from docparse.page import Box


class Placed(Protocol):
    @property
    def left(self) -> float: ...
    @property
    def top(self) -> float: ...
    @property
    def right(self) -> float: ...
    @property
    def bottom(self) -> float: ...


_BAND = 16.0  # the height of one
_BANDS_OF_A_PAGE = 100
_MOST_BANDS = 20_000  # so that one absurdly large glyph cannot fill millions

T = TypeVar("T")
P = TypeVar("P", bound=Placed)


def around(items: Iterable[Placed]) -> Box:
    left = top = inf
    right = bottom = -inf
    for item in items:
        left = item.left if item.left < left else left
        top = item.top if item.top < top else top
        right = item.right if item.right > right else right
        bottom = item.bottom if item.bottom > bottom else bottom
    return Box(left, top, right, bottom)


def width(item: Placed) -> float:
    return item.right - item.left


def height(item: Placed) -> float:
    return item.bottom - item.top


def area(item: Placed) -> float:
    return (item.right - item.left) * (item.bottom - item.top)


def centre(item: Placed) -> float:
    return (item.left + item.right) / 2


def middle(item: Placed) -> float:
    return (item.top + item.bottom) / 2


def overlap_across(a: Placed, b: Placed) -> float:
    """Negative where there is a gap."""
    return (a.right if a.right < b.right else b.right) - (a.left if a.left > b.left else b.left)


def overlap_down(a: Placed, b: Placed) -> float:
    return (a.bottom if a.bottom < b.bottom else b.bottom) - (a.top if a.top > b.top else b.top)


def shared_area(a: Placed, b: Placed) -> float:
    return max(overlap_across(a, b), 0) * max(overlap_down(a, b), 0)


def holds_centre(outer: Placed, item: Placed) -> bool:
    return (
        outer.top <= (item.top + item.bottom) / 2 <= outer.bottom
        and outer.left <= (item.left + item.right) / 2 <= outer.right
    )


def encloses(outer: Placed, item: Placed, slack: float = 1) -> bool:
    return (
        item.top >= outer.top - slack
        and item.bottom <= outer.bottom + slack
        and item.left >= outer.left - slack
        and item.right <= outer.right + slack
    )


def grown(item: Placed, across: float, down: float) -> Box:
    return Box(item.left - across, item.top - down, item.right + across, item.bottom + down)


def runs_of(items: Iterable[T], value: Callable[[T], float], step: float) -> list[list[T]]:
    """Sorted by `value`, and cut wherever that jumps by more than `step`."""
    runs: list[list[T]] = []
    last = -float("inf")
    for item in sorted(items, key=value):
        if (current := value(item)) - last > step:
            runs.append([])
        runs[-1].append(item)
        last = current
    return runs


def clusters(items: Sequence[P], gap: float) -> list[tuple[Box, list[P]]]:
    """Groups whose bounding boxes stay more than `gap` apart."""
    groups = [(Box(item.left, item.top, item.right, item.bottom), [item]) for item in items]
    while True:
        done: list[tuple[Box, list[P]]] = []
        active: list[tuple[Box, list[P]]] = []
        for box, members in sorted(groups, key=lambda group: group[0].top):
            apart = []
            left, top, right, bottom = box
            for group in active:
                other = group[0]
                if other[3] < box.top - gap:
                    done.append(group)
                elif other[0] <= right + gap and other[2] >= left - gap:
                    left, top = min(left, other[0]), min(top, other[1])
                    right, bottom = max(right, other[2]), max(bottom, other[3])
                    fewer, members = sorted((members, group[1]), key=len)
                    members += fewer
                else:
                    apart.append(group)
            active = [*apart, (Box(left, top, right, bottom), members)]
        if len(done) + len(active) == len(groups):
            return done + active
        groups = done + active


class BoxIndex(Generic[P]):
    """Items filed by height, so that a look-up costs only what lies near it."""

    def __init__(self, items: Iterable[P]) -> None:
        self._items = list(items)
        self._bands: dict[int, list[tuple[int, P]]] | None = None

    def _file(self) -> dict[int, list[tuple[int, P]]]:
        bands = self._bands = defaultdict(list)
        for item in self._items:
            first, last = int(item.top / _BAND), int(item.bottom / _BAND)
            entry = first, item
            if first == last:
                bands[first].append(entry)
            else:
                for band in range(max(first, -1), min(last, _MOST_BANDS) + 1):
                    bands[band].append(entry)
        return bands

    def touching(self, left: float, top: float, right: float, bottom: float) -> list[P]:
        found: list[P] = []
        if not self._items:
            return found
        bands, first, last = self._bands or self._file(), int(top / _BAND), int(bottom / _BAND)
        if last - first > _BANDS_OF_A_PAGE:
            first, last = max(first, -1), min(last, _MOST_BANDS)
        for band in range(first, last + 1):
            if band in bands:
                for home, item in bands[band]:
                    if (
                        (band == first or home == band)
                        and item.left <= right
                        and item.right >= left
                        and item.top <= bottom
                        and item.bottom >= top
                    ):
                        found.append(item)
        return found

    def within(self, box: Placed) -> list[P]:
        """Those with their centre in `box`."""
        near = self.touching(box.left, box.top, box.right, box.bottom)
        return [item for item in near if holds_centre(box, item)]
