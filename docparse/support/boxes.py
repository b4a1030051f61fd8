"""Boxes as plain numbers: left, top, right, bottom."""

from collections.abc import Iterable, Sequence


def enclosing_box(boxes: Iterable[Sequence[float]]) -> tuple[float, float, float, float]:
    """The smallest box around all of them."""
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
