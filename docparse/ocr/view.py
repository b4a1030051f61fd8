"""An image seen turned, straightened or scaled. Pixels are always drawn from the original."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from docparse.ocr.crops import Floats, Pixels, median_grey
from docparse.page import Box

Matrix = NDArray[np.float64]  # 3 × 3. In all coordinates, a pixel's centre is at one half.
LONGEST_SIDE = 32_000  # pixels; OpenCV resamples nothing much longer
_PAPER_STEP = 15  # pixels between those that tell the paper's grey


@dataclass(frozen=True)
class View:
    """A source image, and the matrix that leads from a frame of this size to its pixels."""

    source: Pixels
    to_source: Matrix
    width: float
    height: float
    _halvings: dict[int, Pixels] = field(default_factory=dict)  # shared by the views of a source

    @classmethod
    def of(cls, source: Pixels) -> "View":
        """The view that shows the source as it is."""
        return cls(source, np.eye(3), source.shape[1], source.shape[0])

    def mapped(self, matrix: Matrix) -> "View":
        """This view sent through `matrix`, in a frame that just holds it."""
        left, top, right, bottom = mapped_box(matrix, Box(0, 0, self.width, self.height))
        to_source = self.to_source @ np.linalg.inv(matrix) @ shift(left, top)
        return replace(self, to_source=to_source, width=right - left, height=bottom - top)

    def scaled(self, factor: float) -> "View":
        return self.mapped(np.diag([factor, factor, 1.0]))

    def turned(self, degrees: float) -> "View":
        """This view turned clockwise."""
        return self.mapped(rotation(degrees))

    def cut(self, box: Box) -> "View":
        """The part of this view in the box."""
        to_source = self.to_source @ shift(box.left, box.top)
        width, height = box.right - box.left, box.bottom - box.top
        return replace(self, to_source=to_source, width=width, height=height)

    @cached_property
    def coarseness(self) -> float:
        """How many of the source's pixels one of this view's spans."""
        x, y = self.width / 2, self.height / 2
        centre, right, below = mapped_points(self.to_source, [(x, y), (x + 1, y), (x, y + 1)])
        return math.sqrt(math.dist(centre, right) * math.dist(centre, below))

    @cached_property
    def pixels(self) -> Pixels:
        """The whole view, drawn."""
        source, to_source = self._reduced(
            max(self.coarseness / 1.2, 2 * max(self.source.shape) / LONGEST_SIDE)
        )
        if (excess := self.coarseness * source.shape[1] / self.source.shape[1]) > 1.2:
            source = np.asarray(cv2.GaussianBlur(source, (0, 0), 0.35 * excess))
        drawn = cv2.warpPerspective(
            source,
            to_source @ shift(0.5, 0.5),
            (max(round(self.width), 1), max(round(self.height), 1)),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderValue=(median_grey(source[::7, ::7]),),
        )
        return np.asarray(drawn, np.uint8)

    @cached_property
    def recognised(self) -> dict[Hashable, Any]:
        """What the recognisers gave for the lines that were sampled from this view."""
        return {}

    @cached_property
    def _paper(self) -> float:
        """The grey beyond the image's edges, where a screenshot's letters may end."""
        return median_grey(self.source[::_PAPER_STEP, ::_PAPER_STEP])

    def sample(self, xs: Floats, ys: Floats, step: float) -> Pixels:
        """The grey at a grid of points `step` apart: `xs` is one row, and `ys` the whole grid."""
        source, to_source = self._reduced(step * self.coarseness * 1.25)
        grid = cv2.merge([np.repeat(xs[None], len(ys), axis=0), ys])
        points = cv2.perspectiveTransform(grid, to_source)
        if max(source.shape) > LONGEST_SIDE:
            last = np.array(source.shape[::-1]) - 1
            left, top = points.min(axis=(0, 1)).clip(0, last).astype(int)
            source = source[top : top + LONGEST_SIDE, left : left + LONGEST_SIDE]
            points = points - np.array([left, top], np.float32)
        drawn = cv2.remap(source, points, None, cv2.INTER_LINEAR, borderValue=(self._paper,))
        return np.asarray(drawn, np.uint8)

    def _reduced(self, at_most: float) -> tuple[Pixels, Matrix]:
        """A smaller source, so that sampling skips no pixels, and the way to its indices."""
        source = self.source
        for level in range(int(math.log2(max(at_most, 1)))):
            if level not in self._halvings:
                even = source[: source.shape[0] // 2 * 2 or 1, : source.shape[1] // 2 * 2 or 1]
                size = (max(even.shape[1] // 2, 1), max(even.shape[0] // 2, 1))
                self._halvings[level] = np.asarray(
                    cv2.resize(even, size, interpolation=cv2.INTER_AREA), np.uint8
                )
            source = self._halvings[level]
        factor = 0.5 ** int(math.log2(max(at_most, 1)))
        return source, shift(-0.5, -0.5) @ np.diag([factor, factor, 1.0]) @ self.to_source


def shift(x: float, y: float) -> Matrix:
    """The matrix that moves by (x, y)."""
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], np.float64)


def rotation(degrees: float) -> Matrix:
    """The matrix that turns clockwise about the origin."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def mapped_points(matrix: Matrix, points: ArrayLike) -> NDArray[np.float64]:
    """Sends points, given as rows of x and y, through a matrix."""
    mapped = np.asarray(points, np.float64) @ matrix[:, :2].T + matrix[:, 2]
    return mapped[:, :2] / mapped[:, 2:]


def mapped_box(matrix: Matrix, box: Box) -> Box:
    """The box that holds a box sent through a matrix."""
    left, top, right, bottom = box
    corners = mapped_points(matrix, [(left, top), (right, top), (right, bottom), (left, bottom)])
    return Box(*corners.min(axis=0).tolist(), *corners.max(axis=0).tolist())
