"""A page's paths and images, as the rules, shapes and pictures that layout works from."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, pairwise, repeat
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

from docparse.page import Box, Ink, Shape
from docparse.readers.pdf import calls
from docparse.readers.pdf.calls import Handle
from docparse.readers.pdf.frame import Frame, Matrix

_THICKEST_RULE = 3.2
_MOST_SEGMENTS = 6000  # a longer path is a plot or a map, never the grid of a table
_DEEPEST_FORM = 30
Point = tuple[float, float]


@dataclass
class Drawings:
    rules: list[Box] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)
    pictures: list[Box] = field(default_factory=list)
    inks: list[Ink] = field(default_factory=list)
    text_objects: int = 0


def read_drawings(page: pdfium.PdfPage, frame: Frame) -> Drawings:
    drawings = Drawings()
    count = raw.FPDFPage_CountObjects(page.raw)
    objects = list(map(calls.page_object, repeat(calls.handle(page.raw)), range(count)))
    _add_objects(drawings, objects, frame.matrix, Box(0, 0, *frame.size), depth=0)
    return drawings


def _add_objects(
    drawings: Drawings, objects: list[Handle], matrix: Matrix, clip: Box, depth: int
) -> None:
    paths = []
    for handle, kind in zip(objects, map(calls.object_type, objects), strict=True):
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            drawings.text_objects += 1
            continue
        if kind == raw.FPDF_PAGEOBJ_PATH:
            paths.append(handle)
            continue
        box = _common(_bounds([handle], matrix)[0], clip)
        if not (shown := box and _clipped(box, handle, matrix)):
            continue
        if kind == raw.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_FORM:
            indexes = map(ctypes.c_ulong, range(calls.form_object_count(handle)))
            children = list(map(calls.form_object, repeat(handle), indexes))
            _add_objects(drawings, children, _within(handle, matrix), shown, depth + 1)
        elif _is_thin(shown):
            drawings.rules.append(shown)
        elif kind == raw.FPDF_PAGEOBJ_IMAGE:
            drawings.pictures.append(shown)
        else:
            drawings.shapes.append(Shape(*shown, True, 0x808080))  # a gradient
    if paths:
        _add_paths(drawings, paths, matrix, clip)


def _add_paths(drawings: Drawings, paths: list[Handle], matrix: Matrix, clip: Box) -> None:
    count = len(paths)
    modes = calls.outputs(calls.path_draw_mode, [paths], (count, 2), np.int32, pointers=2) != 0
    fills = calls.outputs(calls.object_fill, [paths], (count, 4), np.uint32, pointers=4)
    strokes = calls.outputs(calls.object_stroke, [paths], (count, 4), np.uint32, pointers=4)
    colours = _colours(fills, modes[:, 0]), _colours(strokes, modes[:, 1])
    boxes = _bounds(paths, matrix)
    for handle, bounds, fill, stroke in zip(paths, boxes, *colours, strict=True):
        if (fill is None and stroke is None) or not (box := _common(bounds, clip)):
            continue
        segments = calls.path_segment_count(handle)
        width, height = box.right - box.left, box.bottom - box.top
        if segments <= 6 and _is_thin(box) and (fill is None or stroke is None):
            drawings.rules.append(box)
            drawings.inks.append(Ink(*box, True, fill, stroke))
        elif _is_speck(max(width, height), segments, fill) or segments > _MOST_SEGMENTS:
            drawings.inks.append(Ink(*box, segments == 5, fill, stroke))
            drawings.shapes.append(Shape(*box, segments == 5, fill))
        else:
            if max(width, height) > 60:
                box = _clipped(box, handle, matrix) or box
            for points, curved in _subpaths(handle, segments, matrix):
                _add_subpath(drawings, points, curved, fill, stroke, box)


def _add_subpath(
    drawings: Drawings,
    points: list[Point],
    curved: list[bool],
    fill: int | None,
    stroke: int | None,
    clip: Box,
) -> None:
    xs, ys = zip(*points, strict=True)
    if len(points) < 2 or not (box := _common(Box(min(xs), min(ys), max(xs), max(ys)), clip)):
        return
    if _is_thin(box):
        drawings.rules.append(box)
        drawings.inks.append(
            Ink(*box, len(points) > 3, fill, stroke, tuple(points), _controls(curved))
        )
        return
    sides = [
        Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
        for ((x0, y0), (x1, y1)), bent in zip(pairwise(points), curved[1:], strict=True)
        if not bent and min(abs(x1 - x0), abs(y1 - y0)) < 0.6
    ]
    straight = sum(side.right - side.left + side.bottom - side.top for side in sides)
    square = len(sides) == len(points) - 1
    # Mostly straight all the way round: a rectangle with rounded corners.
    boxy = straight > 1.3 * (box.right - box.left + box.bottom - box.top) and len(points) < 24
    is_rectangle = (
        square and len(points) <= 6 and (fill is not None or points[0] == points[-1])
    ) or boxy
    is_plain = square and len(set(points)) <= 5
    drawings.inks.append(
        Ink(
            *box,
            is_rectangle and (is_plain or any(curved)),
            fill,
            stroke,
            tuple(points),
            _controls(curved),
        )
    )
    if stroke is not None and (square or boxy):
        drawings.rules += [shown for side in sides if (shown := _common(side, clip))]
    if fill is not None or not (square or boxy):
        drawings.shapes.append(Shape(*box, (square and len(points) <= 6) or boxy, fill))


def _is_speck(extent: float, segments: int, fill: int | None) -> bool:
    """A marker, or a letter drawn in outline: its box says enough."""
    return extent < (14 if fill is not None and segments > 6 else 7)


def _colours(rgba: NDArray[Any], is_drawn: NDArray[Any]) -> list[int | None]:
    packed = (rgba[:, 0] << 16 | rgba[:, 1] << 8 | rgba[:, 2]).tolist()
    shown = (is_drawn & (rgba[:, 3] > 0)).tolist()
    return [colour if is_shown else None for colour, is_shown in zip(packed, shown, strict=True)]


def _controls(curved: list[bool]) -> tuple[bool, ...]:
    """A curve is three points, of which the last lies on it."""
    return tuple(
        bent and count % 3 > 0 for bent, count in zip(curved, accumulate(curved), strict=True)
    )


def _subpaths(path: Handle, count: int, matrix: Matrix) -> Iterator[tuple[list[Point], list[bool]]]:
    """Each subpath's points, and whether a curve leads to them."""
    segments = list(map(calls.path_segment, repeat(path), range(count)))
    kinds = list(map(calls.segment_type, segments))
    points = _points(segments, _within(path, matrix))
    curved = [kind == raw.FPDF_SEGMENT_BEZIERTO for kind in kinds]
    starts = [index for index, kind in enumerate(kinds) if kind == raw.FPDF_SEGMENT_MOVETO]
    for start, end in pairwise([*starts, count]):
        yield points[start:end], curved[start:end]


def _clipped(box: Box, handle: Handle, matrix: Matrix) -> Box | None:
    """The part of an object that its clipping paths leave in sight."""
    clip = calls.object_clip(handle)
    shown: Box | None = box
    for path in range(calls.clip_path_count(clip) if clip else 0):
        indexes = range(calls.clip_segment_count(clip, path))
        if shown and indexes:
            segments = list(map(calls.clip_segment, repeat(clip), repeat(path), indexes))
            xs, ys = zip(*_points(segments, matrix), strict=True)
            shown = _common(shown, Box(min(xs), min(ys), max(xs), max(ys)))
    return shown


def _points(segments: list[Handle], matrix: Matrix) -> list[Point]:
    a, b, c, d, e, f = matrix
    point = (ctypes.c_float * 2)()
    into_x, into_y = ctypes.byref(point), ctypes.byref(point, 4)
    points = []
    for segment in segments:
        calls.segment_point(segment, into_x, into_y)
        x, y = point[0], point[1]
        points.append((a * x + c * y + e, b * x + d * y + f))
    return points


def _within(handle: Handle, outer: Matrix) -> Matrix:
    """The object's own matrix, followed by `outer`."""
    calls.object_matrix(handle, own := (ctypes.c_float * 6)())
    a, b, c, d, e, f = own[:]
    g, h, i, j, k, m = outer
    return (
        a * g + b * i,
        a * h + b * j,
        c * g + d * i,
        c * h + d * j,
        e * g + f * i + k,
        e * h + f * j + m,
    )


def _bounds(handles: list[Handle], matrix: Matrix) -> list[Box]:
    shape = (len(handles), 4)
    own = calls.outputs(calls.object_bounds, [handles], shape, np.float32, pointers=4).T
    a, b, c, d, e, f = matrix
    x, y = own[[0, 2, 0, 2]].astype(np.float64), own[[1, 1, 3, 3]].astype(np.float64)
    xs, ys = a * x + c * y + e, b * x + d * y + f
    return list(map(Box, *(side.tolist() for side in (xs.min(0), ys.min(0), xs.max(0), ys.max(0)))))


def _is_thin(box: Box) -> bool:
    width, height = box.right - box.left, box.bottom - box.top
    return min(width, height) <= _THICKEST_RULE and max(width, height) > 2.5 * min(width, height)


def _common(a: Box, b: Box) -> Box | None:
    if a[0] >= b[0] and a[1] >= b[1] and a[2] <= b[2] and a[3] <= b[3]:
        return a
    box = Box(max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3]))
    return box if box.left <= box.right and box.top <= box.bottom else None
