"""The connected pieces of ink in an image."""

import cv2
import numpy as np
from numpy.typing import NDArray

from docparse.page import Box

INK = 0.45  # of full ink, from which a pixel is part of a mark
FLAT = 3  # width over height, from which a mark is a bar


class Marks:
    """Each mark's size and area, and for each pixel the number of its mark, counted from 1."""

    def __init__(self, is_ink: NDArray[np.bool_]) -> None:
        self.is_ink = is_ink
        _, self.labels, stats, _ = cv2.connectedComponentsWithStats(is_ink.view(np.uint8))
        self._lefts, self._tops, self.widths, self.heights, self.areas = stats[1:].T

    def where(self, is_wanted: NDArray[np.bool_]) -> list[Box]:
        """Returns the boxes of some of the marks."""
        sides = self._lefts, self._tops, self._lefts + self.widths, self._tops + self.heights
        return [Box(*box) for box in np.column_stack(sides)[is_wanted].tolist()]
