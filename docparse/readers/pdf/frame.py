"""From PDF space (origin bottom left, /Rotate ignored) to a page with its origin top left."""

from typing import Any, NamedTuple

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray

from docparse.page import Box

Matrix = tuple[float, float, float, float, float, float]  # as in PDF


class Frame(NamedTuple):
    """The crop box in PDF space, turned clockwise by `turns` right angles."""

    left: float
    bottom: float
    right: float
    top: float
    turns: int

    @property
    def size(self) -> tuple[float, float]:
        width, height = self.right - self.left, self.top - self.bottom
        return (height, width) if self.turns % 2 else (width, height)

    def point(self, x: Any, y: Any) -> tuple[Any, Any]:
        """Converts a point, or arrays of them, from PDF space to this frame."""
        if self.turns == 0:
            return x - self.left, self.top - y
        if self.turns == 1:
            return y - self.bottom, x - self.left
        if self.turns == 2:
            return self.right - x, y - self.bottom
        return self.top - y, self.right - x

    def box(self, x0: float, y0: float, x1: float, y1: float) -> Box:
        """Converts two opposite corners in PDF space to a box in this frame."""
        (x0, y0), (x1, y1) = self.point(x0, y0), self.point(x1, y1)
        return Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))

    def boxes(self, corners: NDArray[Any]) -> NDArray[Any]:
        """Converts rows of two opposite corners to rows of left, top, right and bottom."""
        (x0, y0), (x1, y1) = self.point(*corners.T[:2]), self.point(*corners.T[2:])
        sides = np.minimum(x0, x1), np.minimum(y0, y1), np.maximum(x0, x1), np.maximum(y0, y1)
        return np.array(sides).T

    def moved(self, box: Box, other: "Frame") -> Box:
        """Converts a box in this frame to another frame of the same page."""
        if other.turns == self.turns:
            return box
        width, height = self.size
        for _ in range((other.turns - self.turns) % 4):
            box = Box(height - box.bottom, box.left, height - box.top, box.right)
            width, height = height, width
        return box


def shown_frame(source: pdfium.PdfPage) -> Frame:
    """Returns the frame in which a viewer shows the page."""
    return Frame._make((*source.get_bbox(), source.get_rotation() // 90))
