"""Tells check boxes, ticks and crosses by their pixels, for text layers and scans alike."""

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]

_FEWEST_PIXELS = 6  # on each side of a shape that can be told
_SQUARE = 0.75  # the shorter side's share of the longer
_BORDER = 0.22  # of the side: the outline and its shadow lie within this
_WHOLE_SIDE = 0.9  # of a side's length is inked
_LEAST_MARK = 0.07  # of the middle of a box, that a mark covers
_SOLID = 0.85  # of a whole square: with more ink, it is a bullet
_NEAR_DIAGONAL = 0.2  # of the side, within which ink lies on a stroke
_ON_DIAGONALS = 0.93  # of a cross's ink lies on its diagonals
FOOT_FROM = 0.1  # of a tick's width, after which is its lowest point
FOOT_TO = 0.58  # of a tick's width, before which is its lowest point
_SHORT_ARM_FROM = 0.25  # of its height, from the top, under which its short arm starts
_SHORT_ARM_TO = 0.85  # of its height, from the top, above which its short arm starts
_HIGH_END = 0.3  # of its height, from the top, within which its long arm ends
_MOST_TICK_INK = 0.55  # of its bounding box, that a tick covers
_FILLED = 0.45  # of its bounding box, that a filled box or disc with a pale mark covers


def sign_of(mask: Mask) -> str | None:
    """Gives ☐, ☒, ✓ or ✗ for the one shape in `mask`, and None for any other."""
    if min((mask := _trimmed(mask)).shape) < _FEWEST_PIXELS:
        return None
    if min(mask.shape) >= _SQUARE * max(mask.shape):
        if _is_outlined(mask):
            return box_sign(_without_shadow(mask))
        if _is_cross(mask):
            return "✗"
    return "✓" if _is_tick(mask) else None


def has_knocked_out_mark(mask: Mask) -> bool:
    """Whether a shape is filled but for a pale mark in its middle, as a chosen option may be."""
    if min((mask := _trimmed(mask)).shape) < _FEWEST_PIXELS:
        return False
    return bool(mask.mean() > _FILLED and 1 - _middle(mask).mean() > _LEAST_MARK)


def _trimmed(mask: Mask) -> Mask:
    rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return mask[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1] if len(rows) else mask[:0]


def _middle(box: Mask) -> Mask:
    down, across = (max(round(_BORDER * side), 2) for side in box.shape)
    return box[down:-down, across:-across]


def box_sign(box: Mask) -> str | None:
    """Gives ☐ or ☒ by the ink inside an outline, and None for a solid square."""
    return "☐" if _middle(box).mean() < _LEAST_MARK else "☒" if box.mean() < _SOLID else None


def _without_shadow(box: Mask) -> Mask:
    """Trims a box's thick sides to one pixel, so that its inside lies in the middle."""
    for _ in range(4):
        inked = np.flatnonzero(box[: len(box) // 3].mean(axis=1) >= _SQUARE)
        box = np.rot90(box[inked[-1] if len(inked) else 0 :])
    return box


def _is_outlined(mask: Mask) -> bool:
    """Whether each side has a straight stroke. A shadow may shorten it by its own width."""
    for turned in (mask, mask[::-1], mask.T, mask.T[::-1]):
        border = turned[: round(_BORDER * len(turned))]
        inset = border.shape[1] // 8
        if border[:, inset : border.shape[1] - inset].mean(axis=1).max() < _WHOLE_SIDE:
            return False
    return True


def _is_cross(mask: Mask) -> bool:
    ys, xs = ((axis + 0.5) / side for axis, side in zip(mask.nonzero(), mask.shape, strict=True))
    off = np.minimum(abs(xs - ys), abs(xs + ys - 1)) / np.sqrt(2)
    arms = np.bincount(2 * (ys > 0.5) + (xs > 0.5), minlength=4)
    has_centre = mask[len(mask) // 2, mask.shape[1] // 2]
    is_even = 2 * arms.min() > arms.mean()
    return bool(has_centre and is_even and (off < _NEAR_DIAGONAL).mean() > _ON_DIAGONALS)


def _is_tick(mask: Mask) -> bool:
    """Whether a shape is one stroke that falls a little, and then rises to the top."""
    if mask.mean() > _MOST_TICK_INK or not mask.any(axis=0).all():
        return False
    strokes = (np.diff(mask.astype(np.int8), axis=0, prepend=0) > 0).sum(axis=0)
    heights = (np.arange(len(mask)) + 0.5) @ mask / mask.sum(axis=0) / len(mask)
    foot = int(heights.argmax())
    rise = np.linspace(heights[foot], heights[-1], len(heights) - foot)
    return bool(
        (strokes == 1).mean() > _WHOLE_SIDE
        and FOOT_FROM < foot / len(heights) < FOOT_TO
        and _SHORT_ARM_FROM < heights[0] < min(_SHORT_ARM_TO, heights[foot])
        and heights[-1] < _HIGH_END
        and abs(heights[foot:] - rise).max() < _NEAR_DIAGONAL
    )
