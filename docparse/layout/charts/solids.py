"""Painted rectangles as a reader sees them, whether flat, rounded, shaded or shadowed."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter

from docparse.layout.charts.curves import corners_of, enclosed, flattened
from docparse.layout.charts.measures import EXACT, HAIR, RECTANGLE_POINTS, SHADOW, THICKEST_LINE
from docparse.layout.geometry import BoxIndex, area, around, encloses, grown, height, width
from docparse.page import Box, Ink, Page

UNKNOWN = -1  # the paint of a gradient or a picture
GRADIENT = 0x808080  # the fill that a gradient has among a page's shapes
WHITE = 0xFFFFFF  # the paint of what is only outlined
SAME_PAINT = 36  # of 255 in a channel: a key can be a shade off, as when the marks are translucent
_PALE = 0xE2  # of 255 in every channel, from which on a paint is pale
_FEWEST_STRIPS = 5  # colours that make a gradient
_STRIP_STEP = 40  # of 255, by which a colour changes from one strip to the next
_EVEN_STRIPS = 1.5  # points by which the widths of the strips differ
_SEAM = 0.3  # points between two tiles or strips
_HAIRLINE_STEP = 3.0  # points between the strokes that make a gradient
_BLUR = 12.0  # points by which a soft shadow can miss what casts it
_CAST = 0.6  # share of a shadow's area that what casts it has, at least
_COVERED = 0.45  # share of its width or height by which a shadow is shifted, at most
_END_TO_END = 0.7  # share by which the parts of a stack are shifted, at least
_AS_THICK = 0.6  # share of its track's thickness that a bar has
_LEAST_FILLED = 0.8  # share of its box that a bar with round ends fills
_MOST_POINTS = 80  # of the path of such a bar, at most
_POLYGON_POINTS = 12  # and at least, if it has no curves
_OPEN_POINTS = 3  # of a path with too few sides for an outline


@dataclass(eq=False, slots=True)
class Solid:
    left: float
    top: float
    right: float
    bottom: float
    paint: int
    order: int  # in which it was painted
    parts: tuple["Solid", ...] = ()
    is_blend: bool = False
    is_stroke: bool = False


@lru_cache(maxsize=4096)
def difference(a: int, b: int) -> int:
    """Returns how much two paints differ, in the channel where they differ most."""
    if a == b or UNKNOWN in (a, b):
        return 0 if a == b else 255
    return max(abs((a >> shift & 255) - (b >> shift & 255)) for shift in (0, 8, 16))


@lru_cache(maxsize=4096)
def is_pale(paint: int) -> bool:
    """Tells whether a paint is white or nearly so."""
    return paint != UNKNOWN and min(paint >> 16, paint >> 8 & 255, paint & 255) >= _PALE


def find_solids(inks: list[Ink], page: Page) -> list[Solid]:
    """Returns the painted rectangles, with tiles and the strips of gradients joined."""
    solids = _joined(_joined(list(_rectangles(inks, page)), is_across=True), is_across=False)
    return [solid for solid in solids if not solid.is_stroke]


def without_shadows(solids: list[Solid]) -> list[Solid]:
    """Returns the solids that are no shadow of another, nor a bar's pale track."""
    nearby = BoxIndex(solids)
    pale_sizes = Counter(_size(solid) for solid in solids if is_pale(solid.paint))

    def is_shadow(solid: Solid) -> bool:
        reach = _BLUR if solid.paint == UNKNOWN else SHADOW
        is_repeated = is_pale(solid.paint) and pale_sizes[_size(solid)] > 1
        for other in nearby.touching(solid.left, solid.top, solid.right, solid.bottom):
            if is_repeated and _is_track(solid, other):
                return True
            if other.order <= solid.order or (other.paint == UNKNOWN and solid.paint != UNKNOWN):
                continue
            across = max(abs(other.left - solid.left), abs(other.right - solid.right))
            down = max(abs(other.top - solid.top), abs(other.bottom - solid.bottom))
            if across >= reach or down >= reach:
                continue
            is_soft = solid.paint == UNKNOWN and encloses(solid, other, SHADOW)
            is_near = across < _COVERED * width(other) or down < _COVERED * height(other)
            is_stacked = min(across, down) < HAIR and (
                across > _END_TO_END * min(width(solid), width(other)) - EXACT
                or down > _END_TO_END * min(height(solid), height(other)) - EXACT
            )
            is_hard = is_near and not is_stacked and area(other) > _CAST * area(solid)
            if is_soft or is_hard:
                return True
        return False

    return [solid for solid in solids if not is_shadow(solid)]


def _size(solid: Solid) -> tuple[int, int]:
    return round(width(solid)), round(height(solid))


def _is_track(solid: Solid, bar: Solid) -> bool:
    if solid.paint == WHITE or is_pale(bar.paint):
        return False
    is_as_thick = width(bar) > _AS_THICK * width(solid) or height(bar) > _AS_THICK * height(solid)
    return is_as_thick and encloses(solid, bar, 2) and min(width(bar), height(bar)) > THICKEST_LINE


def _rectangles(inks: list[Ink], page: Page) -> Iterator[Solid]:
    unknown = [Box(*s[:4]) for s in page.shapes if s.fill == GRADIENT and s.is_rectangle]
    filled = set()
    for order, ink in enumerate(inks):
        box = ink[:4]
        if ink.fill is not None:
            if ink.is_rectangle or _is_rounded(ink):
                filled.add(box)
                yield Solid(*box, ink.fill, order)
        elif (
            ink.stroke is not None and len(ink.points) == 2 and min(width(ink), height(ink)) < EXACT
        ):
            yield Solid(*box, ink.stroke, order, is_stroke=True)
        elif ink.is_rectangle and ink.stroke is not None and box not in filled:
            if (
                len(ink.points) > _OPEN_POINTS and min(width(ink), height(ink)) > THICKEST_LINE
            ):  # an outline alone
                yield Solid(*box, WHITE, -1)
            elif not ink.points:
                yield Solid(*box, ink.stroke, order, is_stroke=True)
    for order, other in enumerate((*page.pictures, *unknown)):
        if other not in filled:
            yield Solid(*other, UNKNOWN, order - len(page.pictures) - len(unknown) - 1)


def _is_rounded(ink: Ink) -> bool:
    """Tells whether a shape is a bar with round ends, and not a disc or a slice."""
    if not RECTANGLE_POINTS < len(ink.points) < _MOST_POINTS:
        return False
    if len(ink.points) <= _POLYGON_POINTS and not any(ink.controls):
        return False
    if abs(width(ink) - height(ink)) < HAIR and 3 * sum(ink.controls) >= 2 * len(ink.points) - 2:
        return False  # a round marker, all curves
    corners = corners_of(ink)
    for axis, low, high in ((0, ink.left, ink.right), (1, ink.top, ink.bottom)):
        first = [p[1 - axis] for p in corners if abs(p[axis] - low) < EXACT]
        if len(first) < 2:
            continue
        second = [p[1 - axis] for p in corners if abs(p[axis] - high) < EXACT]
        if (
            all(side and max(side) - min(side) > HAIR for side in (first, second))
            and abs(min(first) - min(second)) + abs(max(first) - max(second)) < 1
        ):
            return enclosed(flattened(ink)) > _LEAST_FILLED * width(ink) * height(ink)
    return False


def _joined(solids: list[Solid], is_across: bool) -> list[Solid]:
    """Joins tiles of one colour, and the strips of a gradient."""
    lanes: dict[tuple[int, int, bool], list[Solid]] = defaultdict(list)
    sides = attrgetter("top", "bottom") if is_across else attrgetter("left", "right")
    ends = attrgetter("left", "right") if is_across else attrgetter("top", "bottom")
    for solid in solids:
        low, high = sides(solid)
        lanes[round(2 * low), round(2 * high), solid.is_stroke].append(solid)
    joined: list[Solid] = []
    for lane in lanes.values():
        if len(lane) == 1:
            joined += lane
            continue
        lane.sort(key=ends)
        runs, reach = [[lane[0]]], ends(lane[0])[1]
        for solid in lane[1:]:
            start, end = ends(solid)
            gap = _HAIRLINE_STEP if solid.is_stroke else _SEAM
            if start > reach + gap or difference(solid.paint, runs[-1][-1].paint) > _STRIP_STEP:
                runs.append([])
                reach = end
            runs[-1].append(solid)
            reach = max(reach, end)
        for run in runs:
            joined += _as_one(run, is_across) if len(run) > 1 else run
    return joined


def _as_one(run: list[Solid], is_across: bool) -> list[Solid]:
    paints = {solid.paint for solid in run}
    lengths = sorted(map(width if is_across else height, run))
    is_blend = len(paints) >= _FEWEST_STRIPS and lengths[-2] - lengths[1] < _EVEN_STRIPS
    if not is_blend and (len(paints) > 1 or UNKNOWN in paints or run[0].is_stroke):
        return run
    middle = run[len(run) // 2]
    parts = () if is_blend else tuple(run)
    box = around(run)
    if run[0].is_stroke:  # they are as wide as they are apart
        half = (width(box) if is_across else height(box)) / (len(run) - 1) / 2
        box = grown(box, *((half, 0) if is_across else (0, half)))
    return [Solid(*box, middle.paint, middle.order, parts, is_blend or middle.is_blend)]
