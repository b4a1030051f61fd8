"""A quick look at a page's ink. Most pages cannot hold a chart, and are spared the search."""

from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

from docparse.layout.charts.measures import LARGEST_MARKER
from docparse.layout.charts.solids import GRADIENT
from docparse.page import Page

_MOST_INKS = 20_000  # paths: beyond this the page is a map or a dense scatter plot
_THINNEST = 2.4  # points of a bar's thickness and length, at least
_AS_THICK = 0.1  # share by which the thicknesses of like bars differ
_MOST_COMPARED = 24  # bars on one line that are compared with each other
_STRAIGHT = 0.7  # points by which a straight rule may slant
_FEWEST_MARKERS = 5  # that make a line
_LONGEST_TICK = 8.0  # points of a tick mark's length
_OBLONG = 1.5  # points by which that exceeds its thickness
_FEWEST_TICKS = 6  # that make an axis
_PAINTS_OF_A_GRADIENT = 12  # colours, if it is drawn strip by strip

_Tile = tuple[float, float, float, float, int | None]  # a box and its fill


class _Bar(NamedTuple):
    thickness: float
    length: float
    place: float


def has_bends(page: Page) -> bool:
    """Tells whether the page has anything like lines, areas, slices or markers."""
    bent = [ink for ink in page.inks if not ink.is_rectangle]
    widths = [i.right - i.left for i in bent if i.right - i.left > _STRAIGHT < i.bottom - i.top]
    return len(widths) >= _FEWEST_MARKERS or max(widths, default=0) > LARGEST_MARKER


def could_hold_a_chart(page: Page) -> bool:
    """Tells whether the page has ticks, bends, a gradient or uneven bars."""
    gradients = [shape for shape in page.shapes if shape.fill == GRADIENT]
    if not page.words or not 0 < len(page.inks) + len(page.pictures) + len(gradients) < _MOST_INKS:
        return False
    ticks, paints = 0, set()
    tiles: list[_Tile] = [(*picture, None) for picture in page.pictures]
    tiles += [(s.left, s.top, s.right, s.bottom, None) for s in gradients]
    for left, top, right, bottom, _, fill, stroke, _, _ in page.inks:
        paints.add(fill or stroke)
        across, down = right - left, bottom - top
        if across > _THINNEST < down:
            tiles.append((left, top, right, bottom, fill))
        elif fill is None and across < _LONGEST_TICK > down:
            ticks += abs(across - down) > _OBLONG
    if ticks >= _FEWEST_TICKS or len(paints) >= _PAINTS_OF_A_GRADIENT or has_bends(page):
        return True
    return _are_uneven(_loose(tiles))


def _loose(tiles: list[_Tile]) -> list[_Tile]:
    """Returns the tiles that share no whole side with one of their colour, as cells do."""
    starts = {(top, bottom, fill, left // 1) for left, top, _, bottom, fill in tiles}
    ends = {(top, bottom, fill, right // 1) for _, top, right, bottom, fill in tiles}
    in_rows = {joint[:3] for joint in starts & ends}
    return [tile for tile in tiles if (tile[1], tile[3], tile[4]) not in in_rows]


def _are_uneven(tiles: list[_Tile]) -> bool:
    """Tells whether two tiles start on one line, apart, and differ only in length."""
    families: dict[tuple[int, int], set[_Bar]] = defaultdict(set)
    for left, top, right, bottom, _ in tiles:
        upright, sideways = (
            _Bar(right - left, bottom - top, left),
            _Bar(bottom - top, right - left, top),
        )
        families[0, round(bottom)].add(upright)
        families[1, round(top)].add(upright)
        families[2, round(left)].add(sideways)
        families[3, round(right)].add(sideways)
    return any(
        abs(a.length - b.length) > 1
        and b.thickness - a.thickness <= 1 + _AS_THICK * a.thickness
        and abs(a.place - b.place) >= a.thickness - 1
        for bars in families.values()
        if len(bars) > 1
        for a, b in combinations(sorted(bars)[:_MOST_COMPARED], 2)
    )
