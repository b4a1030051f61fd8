"""A quick look at a page's ink. Most pages cannot hold a chart, and are spared the search."""

from collections import Counter, defaultdict
from itertools import combinations
from typing import NamedTuple

from docparse.layout.geometry import height, width
from docparse.page import Page

_MOST_INKS = 20_000  # beyond this the page is a map or a dense scatter plot
_THINNEST = 2
_LEVEL = 0.7  # points by which a straight rule may slant
_LARGEST_MARKER, _FEWEST_MARKERS = 14.0, 5
_LONGEST_TICK, _FEWEST_TICKS = 8.0, 6
_PAINTS_OF_A_GRADIENT = 12  # that is drawn strip by strip
_MOST_COMPARED = 24


class _Bar(NamedTuple):
    thickness: int
    length: int
    place: int


def has_bends(page: Page) -> bool:
    """Lines, areas, slices or markers."""
    bent = [i for i in page.inks if not i.is_rectangle and min(width(i), height(i)) > _LEVEL]
    return any(width(ink) > _LARGEST_MARKER for ink in bent) or len(bent) >= _FEWEST_MARKERS


def could_hold_a_chart(page: Page) -> bool:
    if (
        not page.words
        or not 1 < len(page.inks) + len(page.pictures) + len(page.shapes) < _MOST_INKS
    ):
        return False
    has_gradient = len({(ink.fill, ink.stroke) for ink in page.inks}) >= _PAINTS_OF_A_GRADIENT
    return has_gradient or has_bends(page) or _has_ticks(page) or _has_uneven_rectangles(page)


def _has_ticks(page: Page) -> bool:
    strokes = (sorted((width(i), height(i))) for i in page.inks if i.fill is None)
    return sum(1.5 * short + 1 < long < _LONGEST_TICK for short, long in strokes) >= _FEWEST_TICKS


def _has_uneven_rectangles(page: Page) -> bool:
    """Two of much the same thickness that start on one line, apart, and differ in length."""
    families: dict[tuple[int, int], set[_Bar]] = defaultdict(set)
    for left, top, right, bottom in _loose_rectangles(page):
        upright = _Bar(right - left, bottom - top, left)
        sideways = _Bar(bottom - top, right - left, top)
        for side, (base, bar) in enumerate(
            ((bottom, upright), (top, upright), (left, sideways), (right, sideways))
        ):
            if bar.thickness > _THINNEST:
                families[side, base].add(bar)
    return any(
        abs(a.length - b.length) > 1
        and b.thickness - a.thickness <= 1 + 0.1 * a.thickness
        and abs(a.place - b.place) >= a.thickness - 1
        for bars in families.values()
        if len(bars) > 1
        for a, b in combinations(sorted(bars)[:_MOST_COMPARED], 2)
    )


def _loose_rectangles(page: Page) -> set[tuple[int, ...]]:
    """Not the cells of a shaded table, which share a whole side with another of their colour."""
    drawn = [ink for ink in page.inks if ink.fill is not None or len(ink.points) > 3]
    marks = {(*map(round, mark[:4]), mark.fill) for mark in (*drawn, *page.shapes)}
    sides: Counter[tuple[int | None, ...]] = Counter()
    for left, top, right, bottom, fill in marks:
        sides.update([(0, left, top, bottom, fill), (0, right, top, bottom, fill)])
        sides.update([(1, top, left, right, fill), (1, bottom, left, right, fill)])
    return {tuple(map(round, picture)) for picture in page.pictures} | {
        (left, top, right, bottom)
        for left, top, right, bottom, fill in marks
        if min(right - left, bottom - top) > _THINNEST / 2
        and sides[0, left, top, bottom, fill] == sides[0, right, top, bottom, fill] == 1
        and sides[1, top, left, right, fill] == sides[1, bottom, left, right, fill] == 1
    }
