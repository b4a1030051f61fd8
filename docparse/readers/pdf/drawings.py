"""A page's paths and images, as the rules, shapes and pictures that layout works from."""

from collections.abc import Iterator
from itertools import pairwise, repeat
from typing import Any, NamedTuple

import numpy as np
import pypdfium2.raw as raw
from numpy.typing import NDArray

from docparse.page import Box, Ink, Shape, records
from docparse.readers.pdf import bulk, calls, crowds
from docparse.readers.pdf.frame import Frame
from docparse.readers.pdf.objects import Objects
from docparse.readers.pdf.outlines import (
    MOST_POINTS_OF_A_BOX,
    POINTS_OF_A_BOX,
    POINTS_OF_A_ROUNDED_BOX,
    RULE_PROPORTION,
    THICKEST_RULE,
    Drawings,
    Point,
    add_subpath,
    is_thin,
)

_LARGEST_UNCLIPPED = 60  # points: a smaller path is not asked what clips it
_LARGEST_MARKER = 7  # points: a smaller path is a speck, known by its box alone
_LARGEST_LETTER = 14  # points: the same, for a filled path that is no box
_LONGEST_PATH = 6000  # corners: a path with more is a plot or a map, never a table's grid
_GRADIENT = 0x808080  # stands for the colour of a gradient
# By its count of points: a box, a circle or a rounded box. A frame of two boxes has 8 to 12.
_IS_SOLID = np.isin(np.arange(POINTS_OF_A_ROUNDED_BOX + 1), [5, 6, *range(13, 24)])
_Subpath = tuple[list[Point], list[bool]]  # its points, and whether a curve leads to each


class Paints(NamedTuple):
    """Objects that colour an area, and so may lie under text or over it. One row for each."""

    rows: NDArray[Any]  # in `Objects`
    corners: NDArray[Any]
    colours: NDArray[Any]  # 0xRRGGBB, or -1 for a picture or a gradient
    opacities: NDArray[Any]  # from 0 to 255
    is_solid: NDArray[Any]  # it fills about all of its box


def read_drawings(objects: Objects, frame: Frame) -> tuple[Drawings, list[Paints]]:
    """Returns what the page draws, and those of its objects that may hide text."""
    drawings, paints = Drawings(), []
    is_path = objects.kinds == raw.FPDF_PAGEOBJ_PATH
    if len(rows := np.flatnonzero(~is_path & (objects.kinds != raw.FPDF_PAGEOBJ_TEXT))):
        paints.append(_add_images(drawings, objects, rows, frame))
    if is_path.any():
        paths = _Paths(objects, np.flatnonzero(is_path), frame)
        paints += paths.paints(only_rules=paths.add_to(drawings))
    return drawings, paints


def _add_images(drawings: Drawings, objects: Objects, rows: NDArray[Any], frame: Frame) -> Paints:
    """Adds pictures and gradients, and returns their areas."""
    corners = _within(_within(objects.corners(rows), objects.windows_of(rows)), frame[:4])
    rows, boxes = rows[shown := _is_shown(corners)], frame.boxes(corners[shown]).tolist()
    for kind, box in zip(objects.kinds[rows].tolist(), records(Box, boxes), strict=True):
        if is_thin(box):
            drawings.rules.append(box)
        elif kind == raw.FPDF_PAGEOBJ_IMAGE:
            drawings.pictures.append(box)
        else:
            drawings.shapes.append(Shape(*box, True, _GRADIENT))
    ones = np.ones(len(rows), np.int64)
    return Paints(rows, corners[shown], -ones, 255 * ones, ones > 0)


class _Paths:
    """A page's paths as arrays. A path's points are asked for only where its box does not tell."""

    def __init__(self, objects: Objects, rows: NDArray[Any], frame: Frame) -> None:
        corners = _within(objects.corners(rows), objects.windows[objects.form[rows]])
        corners = _within(corners, frame[:4])
        self._objects, self._frame = objects, frame
        self._rows, self._corners = rows[shown := _is_shown(corners)], corners[shown]
        self._handles = handles = objects.handles[self._rows]
        modes = bulk.outputs(calls.path_draw_mode, handles) != 0
        self._fills, self._opacities = _colours(calls.object_fill, handles, modes[:, 0])
        self._strokes, _ = _colours(calls.object_stroke, handles, modes[:, 1])
        self._counts = counts = bulk.results(calls.path_segment_count, handles)

        shorter, longer = np.sort(self._corners[:, 2:] - self._corners[:, :2]).T
        is_filled, is_stroked = self._fills >= 0, self._strokes >= 0
        is_simple = counts <= MOST_POINTS_OF_A_BOX
        self._is_painted = is_filled | is_stroked
        self._is_broad, self._is_large = shorter > THICKEST_RULE, longer > _LARGEST_UNCLIPPED
        self._is_rule = ~self._is_broad & (longer > RULE_PROPORTION * shorter)
        self._is_rule &= is_simple & ~(is_filled & is_stroked)
        is_speck = longer < np.where(is_filled & ~is_simple, _LARGEST_LETTER, _LARGEST_MARKER)
        self._needs_points = self._is_painted & ~(self._is_rule | is_speck)
        self._needs_points &= (counts > 0) & (counts <= _LONGEST_PATH)

    def add_to(self, drawings: Drawings) -> NDArray[Any]:
        """Adds the paths, and returns the indexes of those that turned out to be rules alone."""
        is_kept, frame = self._is_painted, self._frame
        if crowds.is_dense(is_kept.sum(), self._counts[self._needs_points].sum()):
            boxes = frame.boxes(self._corners)
            is_crowded, blurs = crowds.blur_crowds(boxes, self._counts, frame, self._start_square)
            drawings.shapes += blurs
            drawings.is_dense, is_kept = True, is_kept & ~is_crowded
        opened = np.flatnonzero(self._needs_points & is_kept)
        self._clip(opened[self._is_large[opened]])
        subpaths = self._subpaths(opened)
        sides, no_points = frame.boxes(self._corners[is_kept]).T.tolist(), repeat(())
        is_box = (self._is_rule | (self._counts == POINTS_OF_A_BOX))[is_kept].tolist()
        paints = (
            [None if colour < 0 else colour for colour in colours[is_kept].tolist()]
            for colours in (self._fills, self._strokes)
        )
        only_rules = []  # one path may hold all the underlines of a page
        for ink, box, is_rule, needs_points in zip(
            records(Ink, zip(*sides, is_box, *paints, no_points, no_points, strict=False)),
            records(Box, zip(*sides, strict=True)),
            self._is_rule[is_kept].tolist(),
            self._needs_points[is_kept].tolist(),
            strict=True,
        ):
            if needs_points:
                shapes = len(drawings.shapes)
                for points, curved in next(subpaths):
                    add_subpath(drawings, points, curved, ink.fill, ink.stroke, box)
                only_rules.append(len(drawings.shapes) == shapes)
                continue
            drawings.inks.append(ink)
            if is_rule:
                drawings.rules.append(box)
            else:
                drawings.shapes.append(tuple.__new__(Shape, ink[: len(Shape._fields)]))
        return np.asarray(opened[np.array(only_rules, bool)])

    def paints(self, only_rules: NDArray[Any]) -> list[Paints]:
        """Returns the filled areas, and the strokes that are as broad as a felt pen's."""
        rows, corners, fills = self._rows, self._corners, self._fills
        is_area = self._is_painted & self._is_broad
        is_area[only_rules[fills[only_rules] >= 0]] = False
        if not len(wide := np.flatnonzero(is_area)):
            return []
        areas, lines = wide[fills[wide] >= 0], wide[fills[wide] < 0]
        is_solid = _IS_SOLID[np.minimum(self._counts[areas], POINTS_OF_A_ROUNDED_BOX)]
        found = [
            Paints(rows[areas], corners[areas], fills[areas], self._opacities[areas], is_solid)
        ]
        if len(lines) and len(lines := lines[self._stroke_widths(lines) > THICKEST_RULE]):
            ones = np.ones(len(lines), np.int64)
            strokes = self._strokes[lines]
            found.append(Paints(rows[lines], corners[lines], strokes, 255 * ones, ones < 0))
        return found

    def _clip(self, chosen: NDArray[Any]) -> None:
        """Cuts the boxes of those paths to what their clipping paths leave."""
        if len(chosen):
            clipped = _within(self._corners[chosen], self._objects.windows_of(self._rows[chosen]))
            self._corners[chosen[_is_shown(clipped)]] = clipped[_is_shown(clipped)]

    def _stroke_widths(self, chosen: NDArray[Any]) -> NDArray[Any]:
        widths = bulk.outputs(calls.object_stroke_width, self._handles[chosen])[:, 0]
        if (widths > 1).any():  # a matrix seldom widens a line several times over
            for a, b, c, d, _, _ in (matrices.T for matrices in self._matrices(chosen)):
                widths = widths * np.sqrt(np.abs(a * d - b * c))
        return np.asarray(widths)

    def _matrices(self, chosen: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
        """Returns the own matrix of each of those paths, and that of its form."""
        own = bulk.outputs(calls.object_matrix, self._handles[chosen])
        return own, self._objects.matrices[self._objects.form[self._rows[chosen]]]

    def _start_square(self, chosen: NDArray[Any]) -> NDArray[Any]:
        """Tells of each of those paths whether its first side is level or upright."""
        handles = self._handles[chosen]
        segments = bulk.results(calls.path_segment, handles.repeat(2), [0, 1] * len(handles))
        points = bulk.outputs(calls.segment_point, segments)
        first, second = points[::2], points[1::2]
        return np.asarray((first == second).sum(axis=1) == 1)

    def _subpaths(self, chosen: NDArray[Any]) -> Iterator[list[_Subpath]]:
        """Yields the subpaths of each of those paths in turn."""
        counts = self._counts[chosen]
        ends = np.cumsum(counts)
        places = np.arange(ends[-1]) - (ends - counts).repeat(counts)
        segments = bulk.results(calls.path_segment, self._handles[chosen].repeat(counts), places)
        kinds = bulk.results(calls.segment_type, segments)
        x, y = bulk.outputs(calls.segment_point, segments).astype(np.float64).T
        for matrices in self._matrices(chosen):
            a, b, c, d, e, f = matrices.repeat(counts, axis=0).T
            x, y = a * x + c * y + e, b * x + d * y + f
        points = list(zip(*(axis.tolist() for axis in self._frame.point(x, y)), strict=True))
        curved = (kinds == raw.FPDF_SEGMENT_BEZIERTO).tolist()
        kinds[ends - counts] = raw.FPDF_SEGMENT_MOVETO
        starts = np.flatnonzero(kinds == raw.FPDF_SEGMENT_MOVETO)
        edges = [*starts.tolist(), len(points)]
        for first, last in pairwise([0, *np.searchsorted(starts, ends).tolist()]):
            yield [(points[a:b], curved[a:b]) for a, b in pairwise(edges[first : last + 1])]


def _within(corners: NDArray[Any], windows: Any) -> NDArray[Any]:
    windows = np.asarray(windows)
    low, high = np.maximum(corners, windows)[:, :2], np.minimum(corners, windows)[:, 2:]
    return np.hstack([low, high])


def _is_shown(corners: NDArray[Any]) -> NDArray[Any]:
    return np.asarray((corners[:, 0] <= corners[:, 2]) & (corners[:, 1] <= corners[:, 3]))


def _colours(
    call: calls.Call, handles: NDArray[Any], is_used: NDArray[Any]
) -> tuple[NDArray[Any], NDArray[Any]]:
    """Returns each object's colour as 0xRRGGBB, or -1 where it leaves no ink, and its opacity."""
    colours, opacities = np.full((2, len(handles)), -1)
    if len(used := handles[is_used]):
        red, green, blue, alpha = bulk.outputs(call, used).astype(np.int32).T
        colours[is_used] = np.where(alpha > 0, red << 16 | green << 8 | blue, -1)
        opacities[is_used] = alpha
    return colours, opacities
