"""Paths with curves, as short straight stretches."""

import math
from collections.abc import Sequence
from itertools import compress, pairwise
from operator import not_

from docparse.page import Ink

Point = tuple[float, float]

_WEIGHTS = [
    ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3)
    for t in (step / 8 for step in range(1, 8))
]


def flattened(ink: Ink) -> list[Point]:
    """Returns a path's points, with each curve as eight straight stretches."""
    if not any(ink.controls):
        return list(ink.points)
    points: list[Point] = []
    for index, point in enumerate(ink.points):
        if ink.controls[index]:
            continue
        if index >= 3 and ink.controls[index - 1]:
            (ax, ay), (bx, by), (cx, cy), (dx, dy) = ink.points[index - 3 : index + 1]
            points += [
                (a * ax + b * bx + c * cx + d * dx, a * ay + b * by + c * cy + d * dy)
                for a, b, c, d in _WEIGHTS
            ]
        points.append(point)
    return points


def corners_of(ink: Ink) -> list[Point]:
    """Returns the points that the path passes through."""
    return list(compress(ink.points, map(not_, ink.controls)))


def enclosed(points: Sequence[Point]) -> float:
    """Returns the area of a polygon."""
    return abs(sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in pairwise([*points, points[0]]))) / 2


def length_of(points: Sequence[Point]) -> float:
    """Returns the length of a line through the points."""
    return sum(math.dist(a, b) for a, b in pairwise(points))
