"""The boxes of a tilted scan's lines, as they would be if the page lay straight."""

import math
from itertools import pairwise
from statistics import median

Box = tuple[float, float, float, float]  # left, top, right, bottom

_STEP = 0.002  # between the slopes that are tried, as rise over run
_SMALL_SLOPES = [step * _STEP for step in range(-45, 46)]  # up to five degrees
_NEAR_STEPS = range(-10, 11)  # tried around the slope that the boxes' shapes suggest
_STEEPEST = 0.6  # the steepest slope, about thirty degrees
_LEAST_HEIGHT = 0.5  # share of the usual height that a levelled line keeps at least
# To be more than chance, a slope must align more lines than the level does:
_BETTER = 1.1  # times as many
_MORE = 2  # and this many lines besides


def levelled(boxes: list[Box]) -> list[Box]:
    """Returns the boxes turned by the slope that puts most of them in rows."""
    growth = _slope_from_shapes(boxes)
    heights = [bottom - top - growth * (right - left) for left, top, right, bottom in boxes]
    least = max(_LEAST_HEIGHT * median(heights or [0]), 0.1)
    centres = [((left + right) / 2, (top + bottom) / 2) for left, top, right, bottom in boxes]

    def alignment(slope: float) -> float:
        levels = sorted(
            (y - slope * x, max(size, least)) for (x, y), size in zip(centres, heights, strict=True)
        )
        return sum(max(1 - 4 * (b - a) / size, 0) for (a, size), (b, _) in pairwise(levels))

    # Another slope may join each row's start to the next one's end, but the boxes' shapes tell.
    near = [sign * (growth + step * _STEP) for sign in (1, -1) for step in _NEAR_STEPS]
    is_evident = growth > _STEP * max(_NEAR_STEPS) * 2
    slope = max(sorted(near if is_evident else _SMALL_SLOPES, key=abs), key=alignment)
    is_supported = is_evident or abs(abs(slope) - growth) < growth / 2
    if not is_supported and alignment(slope) < _BETTER * alignment(0) + _MORE:
        return boxes
    cos, sin = math.cos(math.atan(slope)), math.sin(math.atan(slope))
    turned = []
    for (left, top, right, bottom), (x, y) in zip(boxes, centres, strict=True):
        height = max(bottom - top - min(growth, abs(slope)) * (right - left), least)
        width = max(right - left - height * min(growth, abs(sin)), 0) / cos
        x, y = x * cos + y * sin, y * cos - x * sin
        turned.append((x - width / 2, y - height / 2, x + width / 2, y + height / 2))
    return turned


def _slope_from_shapes(boxes: list[Box]) -> float:
    """Estimates the slope's size from how much higher the boxes of longer lines are."""
    sizes = sorted((right - left, bottom - top) for left, top, right, bottom in boxes)
    pairs = zip(sizes, sizes[len(sizes) // 2 :], strict=False)
    slopes = [(b[1] - a[1]) / (b[0] - a[0]) for a, b in pairs if b[0] > a[0]]
    return min(max(median(slopes or [0]), 0), _STEEPEST)
