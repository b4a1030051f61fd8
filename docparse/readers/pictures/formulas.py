"""Whether a picture looks like a formula, told in a millisecond and without a model.

A formula is a few lines' worth of separate marks, among them an equals sign or a fraction.
"""

import numpy as np
from numpy.typing import NDArray

_FEWEST_MARKS = 3  # pieces of ink in a formula, at least
_MOST_MARKS = 400  # and at most
_SPECK = 4  # pixels of ink; a mark with fewer is not counted
_FLAT = 3  # width over height, from which a mark is a bar
_TALLEST_MARK = 8  # times the usual one; a chart's axis is taller
_TALLEST_FORMULA = 24  # times the usual mark
_SAME_END = 0.15  # of their length, between the ends of the two bars of an equals sign
_EQUALS_GAP = 0.6  # of their length, at most, between them
_LONGEST_EQUALS = 3  # times the height of the usual mark
_TERM_GAP = 1.2  # the same, between a fraction's bar and each of its terms


def is_formula(grey: NDArray[np.uint8]) -> bool:
    """Whether a picture of ink on paper has the marks of a formula, and no large drawing."""
    import cv2

    _, ink = cv2.threshold(grey, 0, 1, cv2.THRESH_BINARY | cv2.THRESH_OTSU)
    marks = cv2.connectedComponentsWithStats(1 - ink if ink.mean() > 0.5 else ink)[2][1:]
    left, top, width, height, _ = marks[marks[:, cv2.CC_STAT_AREA] >= _SPECK].T
    is_bar = width > _FLAT * height
    if not _FEWEST_MARKS <= len(left) <= _MOST_MARKS or is_bar.all():
        return False
    right, bottom, usual = left + width, top + height, np.median(height[~is_bar])
    if height.max() > _TALLEST_MARK * usual or bottom.max() - top.min() > _TALLEST_FORMULA * usual:
        return False
    for bar in np.flatnonzero(is_bar):
        slack = _SAME_END * width[bar] + 1
        is_within = (left > left[bar] - slack) & (right < right[bar] + slack)
        over, under = top[bar] - bottom, top - bottom[bar]
        is_twin = is_bar & (width > width[bar] - 2 * slack) & (width < _LONGEST_EQUALS * usual)
        is_equals = is_within & is_twin & (under > 0) & (under < _EQUALS_GAP * width[bar])
        terms = (
            is_within & ~is_bar & (gap > 0) & (gap < _TERM_GAP * usual) for gap in (over, under)
        )
        if is_equals.any() or all(term.any() for term in terms):
            return True
    return False
