"""How pixels are framed and scaled for the networks, in training and in reading alike."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
Floats = NDArray[np.float32]


class Framing(NamedTuple):
    """How a line is cut out for a recogniser."""

    rows: int
    above: float  # cap heights above the baseline
    below: float  # and below it

    @property
    def cap(self) -> float:
        """The height of a capital, in rows."""
        return self.rows / (self.above + self.below)

    @property
    def cap_rows(self) -> slice:
        """The rows that a capital fills."""
        baseline = round(self.above * self.cap)
        return slice(baseline - round(self.cap), baseline)


LATIN_FRAMING = Framing(32, 1.42, 0.42)  # room for accented capitals, and for descenders
WORLD_FRAMING = Framing(40, 1.65, 0.65)  # the same scale, with room for stacked marks


def line_input(crop: Pixels) -> Floats:
    """Scales a line's crop so that paper is near 0 and ink near 1, whichever is the darker."""
    paper = median_grey(crop[::2, ::3])
    mean, deviation = (float(value[0, 0]) for value in cv2.meanStdDev(crop))
    ink_is_dark = mean <= paper
    scale = (-1 if ink_is_dark else 1) / (2.5 * deviation + 8)
    return (crop.astype(np.float32) - np.float32(paper)) * np.float32(scale)


def median_grey(pixels: Pixels) -> float:
    """The median of the pixels, at a tenth of the cost of numpy's."""
    return float(np.bincount(pixels.ravel()).cumsum().searchsorted(pixels.size / 2))


def page_input(page: Pixels) -> Floats:
    """Scales a page so that white is 0 and black is 1."""
    return np.multiply(~page, np.float32(1 / 255))


def stacked(lines: list[Floats], multiple: int = 32) -> Floats:
    """Stacks lines into one batch, padded with paper.

    Few distinct widths keep the kernels' cache warm.
    """
    width = -(-max(line.shape[1] for line in lines) // multiple) * multiple
    batch = np.zeros((len(lines), 1, len(lines[0]), width), np.float32)
    for slot, line in zip(batch, lines, strict=True):
        slot[0, :, : line.shape[1]] = line
    return batch
