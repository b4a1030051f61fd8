"""Lines and areas, however they were drawn: whole, stretch by stretch, or as filled outlines."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from docparse.layout.charts.curves import Point, corners_of, enclosed, flattened, length_of
from docparse.layout.charts.measures import EXACT, HAIR, IN_LINE, LARGEST_MARKER, RECTANGLE_POINTS
from docparse.layout.charts.solids import WHITE
from docparse.layout.geometry import around, centre_y, height, width
from docparse.page import Box, Ink

_SHORTEST = 20.0  # points across a line
_NARROWEST = 3  # points across one of its stretches
_MOST_PIECES = 4000  # stretches on a page that are looked at
_JOINT = 2.2  # points between the end of one stretch and the start of the next
_OVERLAP = 4  # points by which they may overlap
_TIE_BREAK = 0.01  # share of the rise between them that is added to their distance
_ON_THE_LINE = 1.8  # points by which a point may miss a line that passes it
_TALLEST_FLAT = 7  # points of the height of a stretch that comes as a mere box
_LONGEST_FLAT = 150  # and of its length
_FEWEST_FLAT_POINTS = 3  # of a level line that is data, and no grid line
_THICKEST_OUTLINE = 4.5  # points of the thickness of a line that is drawn as a filled shape
_OUTLINE_SAMPLES = 400  # places at which its middle is measured
_DASH_GAP = 9.0  # points between its dashes
_LONGEST_DASH = 30  # points of a dash's length


@dataclass(eq=False)
class Trace:
    paint: int
    points: list[Point]  # none if it is an outline, whose corners are not its data
    path: list[Point]  # following any curves
    inks: list[Ink] = field(default_factory=list)
    is_area: bool = False

    @cached_property
    def box(self) -> Box:
        xs, ys = zip(*self.path, strict=True)
        return Box(min(xs), min(ys), max(xs), max(ys))

    @cached_property
    def _xs(self) -> list[float]:
        return [x for x, _ in self.path]

    def levels_at(self, x: float) -> list[float]:
        """Returns the y of a line there, or of both edges of an area."""
        left, _, right, _ = self.box
        if not left - IN_LINE < x < right + IN_LINE:
            return []
        x = left if x < left else right if x > right else x
        if self.is_area:
            return list(_crossings([*self.path, self.path[0]], x))
        index = bisect_left(self._xs, x)
        for level in _crossings(self.path[index - 2 if index > 2 else 0 : index + 2], x):
            return [level]
        return []

    def passes(self, x: float, y: float) -> bool:
        """Tells whether it runs through a point, or within a point to either side."""
        is_above = is_below = False
        for place in (x, x - 1, x + 1):
            if levels := self.levels_at(place):
                is_above |= levels[0] - _ON_THE_LINE < y
                is_below |= y < levels[0] + _ON_THE_LINE
                if is_above and is_below:
                    return True
        return False

    def is_given_by(self, places: list[float], by_points: bool = False) -> bool:
        """Tells whether straight lines through its values at the places would follow it."""
        points = [(x, min(levels)) for x in places if (levels := self.levels_at(x))]
        if len(points) < 2:
            return False
        sampled = Trace(self.paint, points, points)
        own = self.points if by_points else self.path
        if self.is_area:
            own = [(x, min(self.levels_at(x), default=y)) for x, y in own]
        return all(sampled.passes(x, y) for x, y in own)


def _crossings(path: list[Point], x: float) -> Iterator[float]:
    for (x0, y0), (x1, y1) in pairwise(path):
        if x1 != x0 and (x0 - EXACT <= x <= x1 + EXACT or x1 - EXACT <= x <= x0 + EXACT):
            along = (x - x0) / (x1 - x0)
            yield y0 + (y1 - y0) * (0 if along < 0 else 1 if along > 1 else along)


def could_be_traced(ink: Ink) -> bool:
    return not ink.is_rectangle and len(ink.points) > 1 and ink.right - ink.left > _NARROWEST


def find_traces(inks: list[Ink], with_outlines: bool) -> list[Trace]:
    """Returns the page's lines and areas, in drawing order."""
    inks = list(dict.fromkeys(inks))
    bent = list(filter(could_be_traced, inks))
    strokes: dict[int, list[Trace]] = defaultdict(list)
    outlines: dict[int, list[Trace]] = defaultdict(list)
    areas = []
    for ink in bent[:_MOST_PIECES]:
        if ink.fill is None and ink.stroke is not None and (piece := _stroke(ink)):
            strokes[ink.stroke].append(piece)
        elif ink.fill not in (None, WHITE) and with_outlines:
            if piece := _outline(ink):
                outlines[piece.paint].append(piece)
            elif _is_area(ink):
                areas.append(Trace(ink.fill or 0, corners_of(ink), flattened(ink), [ink], True))
    for ink in inks if strokes or outlines else ():
        if could_be_traced(ink):
            continue
        if ink.fill is None and ink.stroke in strokes and (piece := _flat_stroke(ink)):
            strokes[ink.stroke].append(piece)
        elif (
            ink.fill in outlines
            and height(ink) < LARGEST_MARKER
            and width(ink) < _LONGEST_DASH
            and not ink.points
        ):
            x, y = (ink.left + ink.right) / 2, centre_y(ink)  # a dash
            outlines[ink.fill].append(Trace(ink.fill, [], [(x - EXACT, y), (x + EXACT, y)], [ink]))
    lines = [line for pieces in strokes.values() for line in _chained(pieces, _JOINT)]
    lines += [line for pieces in outlines.values() for line in _chained(pieces, 2 * _DASH_GAP)]
    lines = [line for line in lines if _is_data(line) and not _edges_an_area(line, areas)]
    return sorted(
        areas + lines, key=lambda trace: bent.index(next(filter(could_be_traced, trace.inks)))
    )


def _stroke(ink: Ink) -> Trace | None:
    points, path = corners_of(ink), flattened(ink)
    if points[0][0] > points[-1][0]:
        points, path = points[::-1], path[::-1]
    if all(a[0] <= b[0] + HAIR for a, b in pairwise(points)):
        return Trace(ink.stroke or 0, points, path, [ink])
    return None


def _flat_stroke(ink: Ink) -> Trace | None:
    """Returns a stretch that is nearly level or tiny, and so comes as a mere box."""
    if ink.points:
        return _stroke(ink) if len(ink.points) == 2 and width(ink) > HAIR else None
    if height(ink) > _TALLEST_FLAT or width(ink) > _LONGEST_FLAT:
        return None
    ends = [(ink.left, centre_y(ink)), (ink.right, centre_y(ink))]
    return Trace(ink.stroke or 0, ends, ends[:], [ink])


def _outline(ink: Ink) -> Trace | None:
    """Returns the middle of a filled shape, if that is as thin as a stroke."""
    ring = flattened(ink)
    if 2 * enclosed(ring) > _THICKEST_OUTLINE * length_of(ring) or width(ink) < _NARROWEST:
        return None
    step = max(width(ink) / _OUTLINE_SAMPLES, 1.0)
    levels: dict[int, list[float]] = defaultdict(list)
    for (x0, y0), (x1, y1) in pairwise([*ring, ring[0]]):
        first, last = sorted((int((x0 - ink.left) / step), int((x1 - ink.left) / step)))
        for column in range(first + 1, last + 1):
            levels[column].append(y0 + (y1 - y0) * (ink.left + column * step - x0) / (x1 - x0))
    path = [(ink.left + c * step, (min(ys) + max(ys)) / 2) for c, ys in sorted(levels.items())]
    return Trace(ink.fill or 0, [], path, [ink]) if len(path) > 1 else None


def _chained(pieces: list[Trace], gap: float) -> list[Trace]:
    """Joins pieces into lines. Each goes on from the nearest end that is still open."""
    chains: list[Trace] = []
    waiting: list[Trace] = []
    for piece in sorted(pieces, key=lambda piece: piece.path[0][0]):
        x, y = piece.path[0]
        waiting = [chain for chain in waiting if chain.path[-1][0] > x - gap - _OVERLAP]
        if not (chain := _nearest_end(waiting, piece, gap)):
            chains.append(piece)
            waiting.append(piece)
            continue
        if not piece.inks[0].points and piece.points:  # its box tells only where it ends
            rise = min(abs(y - chain.path[-1][1]), height(piece.inks[0]) / 2)
            far = (
                piece.path[-1][0] - (chain.path[-1][0] - x),
                y + (rise if y > chain.path[-1][1] else -rise),
            )
            piece.points, piece.path = [chain.path[-1], far], [chain.path[-1], far]
        elif not chain.inks[-1].points and chain.points:
            chain.points[-1] = chain.path[-1] = piece.path[0]
            if len(chain.inks) == 1:
                lead = chain.inks[0].right - x
                chain.points[0] = chain.path[0] = chain.path[0][0] + lead, 2 * chain.path[0][1] - y
        chain.points += piece.points[1:]
        chain.path += [point for point in piece.path if point[0] > chain.path[-1][0]]
        chain.inks += piece.inks
    return chains


def _nearest_end(chains: list[Trace], piece: Trace, gap: float) -> Trace | None:
    (x1, y1), end, first = piece.path[0], piece.path[-1][0], piece.inks[0]
    # A piece that is known only by its box may start or end anywhere in the height of that.
    own_slack = 0 if first.points else height(first) / 2
    nearest, least = None, gap
    for chain in chains:
        (x0, y0), last = chain.path[-1], chain.inks[-1]
        slack = 0 if last.points else (last.bottom - last.top) / 2
        slack, rise = slack if slack > own_slack else own_slack, abs(y1 - y0)
        if rise - slack >= least or end <= x0 or (x1 < x0 - _OVERLAP and not piece.points):
            continue
        if (miss := max(abs(x1 - x0) - slack, rise - slack, 0) + _TIE_BREAK * rise) < least:
            nearest, least = chain, miss
    return nearest


def _is_data(line: Trace) -> bool:
    """Tells whether a line is more than a frame, a grid line or a row of ticks."""
    slants = any(min(abs(a[0] - b[0]), abs(a[1] - b[1])) > EXACT for a, b in pairwise(line.path))
    is_flat_series = (
        len(line.points) > _FEWEST_FLAT_POINTS and height(line.box) < EXACT and len(line.inks) == 1
    )
    has_body = any(map(could_be_traced, line.inks))
    return (slants or is_flat_series) and has_body and width(line.box) > _SHORTEST


def _edges_an_area(line: Trace, areas: list[Trace]) -> bool:
    return any(
        set(line.points) <= set(area.points) and abs(width(around(area.inks)) - width(line.box)) < 1
        for area in areas
    )


def _is_area(ink: Ink) -> bool:
    """Tells whether a path goes out and back between two upright sides."""
    points = corners_of(ink)
    steps = [b[0] > a[0] for a, b in pairwise(points) if abs(b[0] - a[0]) > EXACT]
    turns = sum(a != b for a, b in pairwise(steps))
    sides = [sum(abs(x - side) < EXACT for x, _ in points) for side in (ink.left, ink.right)]
    return (
        width(ink) > 2 * _SHORTEST
        and len(points) > RECTANGLE_POINTS
        and turns <= 2
        and min(sides) > 1
    )
