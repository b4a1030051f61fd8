"""Tells from the points of an outline whether it is a rule, a box or another shape."""

from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from docparse.page import Box, Ink, Shape

Point = tuple[float, float]

THICKEST_RULE = 3.2  # points: a thicker stroke or box is a shape
RULE_PROPORTION = 2.5  # a rule is this many times as long as it is thick
POINTS_OF_A_BOX = 5  # with the first repeated at the end
MOST_POINTS_OF_A_BOX = 6  # some writers close it twice
POINTS_OF_A_ROUNDED_BOX = 24  # it has fewer than this
_OFF_SQUARE = 0.6  # points by which a level or an upright side may slant
_MOSTLY_STRAIGHT = 1.3  # its straight sides against its width and height, of which a box has 2


@dataclass
class Drawings:
    """What is drawn on a page, in the fields of `Page` that have the same names."""

    rules: list[Box] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)
    pictures: list[Box] = field(default_factory=list)
    inks: list[Ink] = field(default_factory=list)
    is_dense: bool = False


def add_subpath(
    drawings: Drawings,
    points: list[Point],
    curved: list[bool],
    fill: int | None,
    stroke: int | None,
    clip: Box,
) -> None:
    """Adds an ink, and the rules or the shape that it makes.

    `curved` tells of each point whether a curve leads to it.
    """
    xs, ys = [x for x, _ in points], [y for _, y in points]
    if len(points) < 2 or not (box := _intersection(Box(min(xs), min(ys), max(xs), max(ys)), clip)):
        return
    if is_thin(box):
        is_rectangle = len(points) >= POINTS_OF_A_BOX - 1
        drawings.rules.append(box)
    elif stroke is None and _is_upright_box(points) and not any(curved):  # as most shading is
        is_rectangle = True
        drawings.shapes.append(Shape(*box, True, fill))
    else:
        sides = [
            Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
            for ((x0, y0), (x1, y1)), bent in zip(pairwise(points), curved[1:], strict=True)
            if not bent and (abs(x1 - x0) < _OFF_SQUARE or abs(y1 - y0) < _OFF_SQUARE)
        ]
        is_square, is_boxy = len(sides) == len(points) - 1, _is_boxy(points, sides, box)
        is_box = is_square and len(points) <= MOST_POINTS_OF_A_BOX
        is_rectangle = (is_boxy or (is_box and (fill is not None or points[0] == points[-1]))) and (
            any(curved) or (is_square and len(set(points)) <= POINTS_OF_A_BOX)
        )
        if stroke is not None and (is_square or is_boxy):
            drawings.rules += [shown for side in sides if (shown := _intersection(side, clip))]
        if fill is not None or not (is_square or is_boxy):
            drawings.shapes.append(Shape(*box, is_box or is_boxy, fill))
    drawings.inks.append(Ink(*box, is_rectangle, fill, stroke, tuple(points), _controls(curved)))


def _is_boxy(points: list[Point], sides: list[Box], box: Box) -> bool:
    """Returns whether the outline is mostly straight, as a box with rounded corners is."""
    if not sides or len(points) >= POINTS_OF_A_ROUNDED_BOX:
        return False
    straight = sum([right - left + bottom - top for left, top, right, bottom in sides])
    return straight > _MOSTLY_STRAIGHT * (box.right - box.left + box.bottom - box.top)


def _is_upright_box(points: list[Point]) -> bool:
    if len(points) != POINTS_OF_A_BOX or points[0] != points[-1]:
        return False
    (x0, y0), second, (x2, y2), fourth, _ = points
    return {second, fourth} == {(x0, y2), (x2, y0)}


def _controls(curved: list[bool]) -> tuple[bool, ...]:
    """Returns which points only steer: a curve is three, of which the last lies on it."""
    if not any(curved):
        return tuple(curved)
    counts = accumulate(map(int, curved))
    return tuple([bent and count % 3 > 0 for bent, count in zip(curved, counts, strict=True)])


def is_thin(box: Box) -> bool:
    """Returns whether the box is a rule."""
    width, height = box.right - box.left, box.bottom - box.top
    shorter, longer = (width, height) if width < height else (height, width)
    return shorter <= THICKEST_RULE and longer > RULE_PROPORTION * shorter


def _intersection(a: Box, b: Box) -> Box | None:
    if a[0] >= b[0] and a[1] >= b[1] and a[2] <= b[2] and a[3] <= b[3]:
        return a
    box = Box(max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3]))
    return box if box.left <= box.right and box.top <= box.bottom else None
