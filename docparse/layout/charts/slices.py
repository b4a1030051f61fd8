"""Filled shapes that together make a disc or a ring."""

import math
from dataclasses import dataclass
from itertools import pairwise

from docparse.layout.charts.curves import enclosed, flattened
from docparse.layout.charts.measures import HAIR, SHADOW
from docparse.layout.charts.solids import WHITE
from docparse.layout.geometry import area, around, centre_x, centre_y, clusters, height, width
from docparse.page import Box, Ink

_SMALLEST = 30.0  # points across a pie
_MOST_SLICES = 40  # of one pie
_FEWEST_POINTS = 3  # of a slice's path, at least
_MOST_POINTS = 1500  # and at most
_PULLED_OUT = 10.0  # points by which a slice may stand off
_ROUND = 0.1  # share by which a pie's height may differ from its width
_FULL_TURN = 0.12  # share of a turn by which the slices' angles may miss it
_AT_THE_RIM = 0.84  # radii that a slice reaches, at least
_PAST_THE_RIM = 1.12  # and at most
_RIM = 0.4  # diameters from the centre, beyond which a point lies on the rim
_THINNEST_RING = 0.12  # share of its box that a pie fills, at least
_FULL_DISC = 0.81  # and at most
_CIRCULAR = 0.97  # share of its longest radius that a disc's shortest is
_FILLED = 0.7  # share of its box that a disc fills, at least


class Slice:
    def __init__(self, ink: Ink, order: int) -> None:
        self.paint, self.order, self.points = ink.fill or 0, order, flattened(ink)
        xs, ys = zip(*self.points, strict=True)
        self.left, self.top, self.right, self.bottom = min(xs), min(ys), max(xs), max(ys)
        self.area = enclosed(self.points)
        self.start = self.sweep = self.share = 0.0

    def reach(self, pie: Box) -> float:
        """Returns how far it reaches from the pie's centre, in radii."""
        return (
            2 * max(math.dist(p, (centre_x(pie), centre_y(pie))) for p in self.points) / width(pie)
        )

    def set_angles(self, pie: Box) -> None:
        """Sets `start` and `sweep`: it covers all but the widest gap in its rim."""
        origin = centre_x(pie), centre_y(pie)
        rim = [p for p in self.points if math.dist(p, origin) > _RIM * width(pie)]
        angles = sorted(_angle(pie, *point) for point in rim)
        gaps = ((b - a, b % math.tau) for a, b in pairwise([*angles, angles[0] + math.tau]))
        gap, self.start = max(gaps)
        self.sweep = math.tau - gap

    def miss(self, angle: float) -> float:
        from_middle = (angle - self.start - self.sweep / 2 + math.pi) % math.tau - math.pi
        return abs(from_middle) - self.sweep / 2


@dataclass
class Pie:
    box: Box
    slices: list[Slice]  # as they were drawn; none if it is tilted, or pulled far apart

    @property
    def hole(self) -> float:
        origin = centre_x(self.box), centre_y(self.box)
        return min((math.dist(p, origin) for piece in self.slices for p in piece.points), default=0)

    def misses(self, x: float, y: float) -> list[float]:
        """Returns the angle by which each slice fails to face a point; below zero if it does."""
        return [piece.miss(_angle(self.box, x, y)) for piece in self.slices]


def find_pies(inks: list[Ink]) -> list[Pie]:
    """Returns a pie for each cluster of filled shapes in several colours."""
    orders = {
        ink: order
        for order, ink in enumerate(inks)
        if _FEWEST_POINTS <= len(ink.points) < _MOST_POINTS
        and ink.fill not in (None, WHITE)
        and not ink.is_rectangle
    }
    pies = []
    for extent, members in clusters(list(orders), gap=_PULLED_OUT):
        largest = max(max(width(ink), height(ink)) for ink in members)
        is_large = min(width(extent), height(extent)) > _SMALLEST and largest > _SMALLEST / 3
        if is_large and len({ink.fill for ink in members}) > 1:
            shapes = [Slice(ink, orders[ink]) for ink in members]
            close = [pie for _, own in clusters(shapes, gap=0) if (pie := _pie(own))]
            pies += [whole] if (whole := _pie(shapes)) else close or [Pie(around(shapes), [])]
    return pies


def _pie(shapes: list[Slice]) -> Pie | None:
    """Returns the pie that shapes make, if any. Whole discs and inner shapes are ornament."""
    if len(shapes) > 2 * _MOST_SLICES:
        return None
    slices = [s for s in shapes if not _is_disc(s) and not any(_casts(o, s) for o in shapes)]
    if len(slices) < 2:
        return None
    box = around(slices)
    if width(box) < _SMALLEST or abs(height(box) / width(box) - 1) > _ROUND:
        return None
    slices = sorted((s for s in slices if s.reach(box) > _AT_THE_RIM), key=lambda s: s.order)
    total = sum(piece.area for piece in slices)
    if len({s.paint for s in slices}) < 2 or not _THINNEST_RING < total / area(box) < _FULL_DISC:
        return None
    for piece in slices:
        piece.set_angles(box)
        piece.share = piece.area / total
    is_full = abs(sum(piece.sweep for piece in slices) / math.tau - 1) < _FULL_TURN
    return (
        Pie(box, slices) if is_full and max(s.reach(box) for s in slices) < _PAST_THE_RIM else None
    )


def _casts(piece: Slice, shadow: Slice) -> bool:
    """Tells whether a shape is the shadow of a later one of its size."""
    return (
        piece.order > shadow.order
        and math.hypot(piece.left - shadow.left, piece.top - shadow.top) < SHADOW
        and abs(width(piece) - width(shadow)) + abs(height(piece) - height(shadow)) < HAIR
    )


def _is_disc(shape: Slice) -> bool:
    radii = [math.dist(point, (centre_x(shape), centre_y(shape))) for point in shape.points]
    return min(radii) > _CIRCULAR * max(radii) and shape.area > _FILLED * area(shape)


def _angle(pie: Box, x: float, y: float) -> float:
    return math.atan2(y - centre_y(pie), x - centre_x(pie)) % math.tau
