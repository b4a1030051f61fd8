"""Paths with curves, as short straight stretches."""

from docparse.page import Ink

Point = tuple[float, float]


def flattened(ink: Ink) -> list[Point]:
    points: list[Point] = []
    for index, point in enumerate(ink.points):
        if ink.controls[index]:
            continue
        if index >= 3 and ink.controls[index - 1]:
            a, b, c = ink.points[index - 3 : index]
            for t in (step / 8 for step in range(1, 8)):
                weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3
                x, y = (
                    sum(w * p[axis] for w, p in zip(weights, (a, b, c, point), strict=True))
                    for axis in (0, 1)
                )
                points.append((x, y))
        points.append(point)
    return points
