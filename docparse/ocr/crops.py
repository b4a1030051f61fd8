"""How pixels are framed and scaled for the networks, in training and in reading alike."""

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
Floats = NDArray[np.float32]

LINE_HEIGHT = 32
# In cap heights from the baseline: room for accented capitals, and for descenders.
ABOVE_BASELINE, BELOW_BASELINE = 1.42, 0.42
CAP_HEIGHT = LINE_HEIGHT / (ABOVE_BASELINE + BELOW_BASELINE)


def line_input(crop: Pixels) -> Floats:
    """Paper near 0 and ink near 1, whatever the contrast and whichever is the darker."""
    paper = median_grey(crop[::2, ::3])
    mean, deviation = (float(value[0, 0]) for value in cv2.meanStdDev(crop))
    ink_is_dark = mean <= paper
    scale = (-1 if ink_is_dark else 1) / (2.5 * deviation + 8)
    return (crop.astype(np.float32) - np.float32(paper)) * np.float32(scale)


def median_grey(pixels: Pixels) -> float:
    """A tenth of the cost of numpy's median."""
    return float(np.bincount(pixels.ravel()).cumsum().searchsorted(pixels.size / 2))


def page_input(page: Pixels) -> Floats:
    """White at 0 and black at 1."""
    return np.multiply(~page, np.float32(1 / 255))


def stacked(lines: list[Floats], multiple: int = 32) -> Floats:
    """One batch, padded with paper. Few distinct widths keep the kernels' cache warm."""
    width = -(-max(line.shape[1] for line in lines) // multiple) * multiple
    batch = np.zeros((len(lines), 1, LINE_HEIGHT, width), np.float32)
    for slot, line in zip(batch, lines, strict=True):
        slot[0, :, : line.shape[1]] = line
    return batch
