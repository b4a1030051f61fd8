"""Boxes, and the few measures that every stage of layout shares."""

from collections.abc import Callable, Iterable, Sequence
from math import floor, inf
from operator import itemgetter
from typing import Generic, Protocol, TypeVar

from docparse.page import Box


class Placed(Protocol):
    """Anything that has a box: a word, a segment, a rule or a draft."""

    @property
    def left(self) -> float: ...
    @property
    def top(self) -> float: ...
    @property
    def right(self) -> float: ...
    @property
    def bottom(self) -> float: ...


_BAND = 16.0  # points: the height of the bands in which a `BoxIndex` files its items
_BANDS_OF_A_PAGE = 100  # about as many as a large page has
_MOST_BANDS = 20_000  # so that one absurdly large glyph cannot fill millions

T = TypeVar("T")
P = TypeVar("P", bound=Placed)


def strips_of(items: Iterable[P], slack: float) -> list[list[P]]:
    """Groups items into level strips, from the top. Strips may overlap by `slack` points."""
    strips: list[list[P]] = []
    bottom = -inf
    for item in sorted(items, key=lambda item: item.top):
        if item.top > bottom - slack:
            strips.append([])
        strips[-1].append(item)
        bottom = max(bottom, item.bottom)
    return strips


def around(items: Iterable[Placed]) -> Box:
    """Returns the smallest box that holds all the items."""
    left = top = inf
    right = bottom = -inf
    for item in items:
        if (side := item.left) < left:
            left = side
        if (side := item.top) < top:
            top = side
        if (side := item.right) > right:
            right = side
        if (side := item.bottom) > bottom:
            bottom = side
    return tuple.__new__(Box, (left, top, right, bottom))  # twice as fast as Box(), and hot


def width(item: Placed) -> float:
    return item.right - item.left


def height(item: Placed) -> float:
    return item.bottom - item.top


def area(item: Placed) -> float:
    return (item.right - item.left) * (item.bottom - item.top)


def centre_x(item: Placed) -> float:
    """Returns how far from the page's left edge the item's centre is."""
    return (item.left + item.right) / 2


def centre_y(item: Placed) -> float:
    """Returns how far from the page's top the item's centre is."""
    return (item.top + item.bottom) / 2


def overlap_across(a: Placed, b: Placed) -> float:
    """Returns the width that both cover, or minus the gap between them."""
    return (a.right if a.right < b.right else b.right) - (a.left if a.left > b.left else b.left)


def overlap_down(a: Placed, b: Placed) -> float:
    """Returns the height that both cover, or minus the gap between them."""
    return (a.bottom if a.bottom < b.bottom else b.bottom) - (a.top if a.top > b.top else b.top)


def shared_area(a: Placed, b: Placed) -> float:
    down = overlap_down(a, b)
    return across * down if down > 0 and (across := overlap_across(a, b)) > 0 else 0


def holds_centre(outer: Placed, item: Placed) -> bool:
    """Returns whether the item's centre lies in `outer`."""
    return (
        outer.top <= (item.top + item.bottom) / 2 <= outer.bottom
        and outer.left <= (item.left + item.right) / 2 <= outer.right
    )


def encloses(outer: Placed, item: Placed, slack: float = 1) -> bool:
    """Returns whether the item lies in `outer`, give or take `slack` points."""
    return (
        item.top >= outer.top - slack
        and item.bottom <= outer.bottom + slack
        and item.left >= outer.left - slack
        and item.right <= outer.right + slack
    )


def grown(item: Placed, across: float, down: float) -> Box:
    """Returns the item's box with so many points more on each side."""
    return Box(item.left - across, item.top - down, item.right + across, item.bottom + down)


def runs_of(items: Iterable[T], value: Callable[[T], float], step: float) -> list[list[T]]:
    """Sorts items by `value`, and starts a new run wherever that jumps by more than `step`."""
    runs: list[list[T]] = []
    last = -float("inf")
    for item in sorted(items, key=value):
        if (current := value(item)) - last > step:
            runs.append([])
        runs[-1].append(item)
        last = current
    return runs


def clusters(items: Sequence[P], gap: float) -> list[tuple[Box, list[P]]]:
    """Groups items until the boxes around the groups are more than `gap` apart."""
    groups = [(item.left, item.top, item.right, item.bottom, [item]) for item in items]
    while True:
        done: list[tuple[float, float, float, float, list[P]]] = []
        active = done[:]
        for left, top, right, bottom, members in sorted(groups, key=itemgetter(1)):
            apart, passed = [], top - gap
            for group in active:
                if group[3] < passed:
                    done.append(group)
                elif group[0] <= right + gap and group[2] >= left - gap:
                    x0, y0, x1, y1, more = group
                    left, top = x0 if x0 < left else left, y0 if y0 < top else top
                    right, bottom = x1 if x1 > right else right, y1 if y1 > bottom else bottom
                    if len(more) >= len(members):
                        members, more = more, members
                    members += more
                else:
                    apart.append(group)
            apart.append((left, top, right, bottom, members))
            active = apart
        if len(done) + len(active) == len(groups):
            return [(Box._make(group[:4]), group[4]) for group in done + active]
        groups = done + active


class _Entry(Generic[P]):
    """An item with a copy of its box, which is quicker to read than that of any `Placed`."""

    __slots__ = ("bottom", "first_band", "item", "left", "right", "top")

    def __init__(
        self, first_band: int, left: float, top: float, right: float, bottom: float, item: P
    ) -> None:
        self.first_band, self.item = first_band, item
        self.left, self.top = left, top
        self.right, self.bottom = right, bottom


def _bands_between(top: float, bottom: float) -> tuple[int, int]:
    first, last = floor(top / _BAND), floor(bottom / _BAND)
    if last - first > _BANDS_OF_A_PAGE:
        return max(first, -_BANDS_OF_A_PAGE), min(last, _MOST_BANDS)
    return first, last


class BoxIndex(Generic[P]):
    """Items filed by height, so that a look-up costs only what lies near it.

    Their boxes are read at the first look-up.
    """

    def __init__(self, items: Iterable[P]) -> None:
        self._items = list(items)
        self._bands: dict[int, list[_Entry[P]]] | None = None

    def __bool__(self) -> bool:
        return bool(self._items)

    def _file(self) -> dict[int, list[_Entry[P]]]:
        bands: dict[int, list[_Entry[P]]] = {}
        for item in self._items:
            top, bottom = item.top, item.bottom
            first, last = _bands_between(top, bottom)
            entry = _Entry(first, item.left, top, item.right, bottom, item)
            for band in range(first, last + 1):
                if (entries := bands.get(band)) is None:
                    bands[band] = [entry]
                else:
                    entries.append(entry)
        self._bands = bands
        return bands

    def touching(self, left: float, top: float, right: float, bottom: float) -> list[P]:
        """Returns the items that meet that box."""
        found: list[P] = []
        if not self._items:
            return found
        bands = self._bands or self._file()
        first, last = _bands_between(top, bottom)
        for band in range(first, last + 1):
            if (entries := bands.get(band)) is not None:
                for entry in entries:
                    if (
                        entry.left <= right
                        and entry.right >= left
                        and (band == first or entry.first_band == band)
                        and entry.top <= bottom
                        and entry.bottom >= top
                    ):
                        found.append(entry.item)
        return found

    def within(self, box: Placed) -> list[P]:
        """Returns the items that have their centre in `box`."""
        near = self.touching(box.left, box.top, box.right, box.bottom)
        return near and [item for item in near if holds_centre(box, item)]
