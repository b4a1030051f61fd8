"""A page's objects as arrays, with those in its forms. Call these under the lock."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

from docparse.page import Box
from docparse.readers.pdf import bulk, calls
from docparse.readers.pdf.calls import Handle
from docparse.readers.pdf.frame import Matrix, shown_frame

DEEPEST_FORM = 30  # forms within forms, beyond which objects are not listed
Window = tuple[float, float, float, float]  # least x and y, then greatest, in PDF space
_Clips = dict[tuple[Handle, tuple[Handle, ...], int], Window]
_EVERYWHERE: Window = (-inf, -inf, inf, inf)


class Form(NamedTuple):
    """What objects are drawn in. The first is the page itself."""

    handles: tuple[Handle, ...]  # its own, after those of the forms around it
    matrix: Matrix  # to the page's space
    window: Window  # what clipping leaves of it


@dataclass
class Objects:
    """One row for each, in drawing order."""

    forms: list[Form]
    handles: NDArray[Any]
    kinds: NDArray[Any]
    form: NDArray[Any]  # an index into `forms`
    _clips: _Clips = field(default_factory=dict)

    @cached_property
    def matrices(self) -> NDArray[Any]:
        return np.array([form.matrix for form in self.forms])

    @cached_property
    def windows(self) -> NDArray[Any]:
        return np.array([form.window for form in self.forms])

    @cached_property
    def _order(self) -> NDArray[Any]:
        return np.argsort(self.handles, kind="stable")  # which is quick on what is nearly in order

    def rows_of(self, handles: NDArray[Any]) -> NDArray[Any]:
        """Returns the row of each object. One in forms too deep to be listed gets another's."""
        order = self._order
        places = self.handles[order].searchsorted(handles)
        return np.asarray(order[np.minimum(places, len(order) - 1)])

    def corners(self, rows: NDArray[Any]) -> NDArray[Any]:
        """Returns the box of each object as a `Window`, whatever clips it."""
        own = bulk.outputs(calls.object_bounds, self.handles[rows]).T
        a, b, c, d, e, f = self.matrices[self.form[rows]].T
        x, y = own[[0, 2, 0, 2]], own[[1, 1, 3, 3]]
        xs, ys = a * x + c * y + e, b * x + d * y + f
        return np.array([xs.min(0), ys.min(0), xs.max(0), ys.max(0)]).T

    @cached_property
    def all_corners(self) -> NDArray[Any]:
        """The `corners` of every object."""
        return self.corners(np.arange(len(self.handles)))

    def full_matrices(self, rows: NDArray[Any]) -> list[Matrix]:
        """Returns each object's own matrix, followed by that of its form."""
        own = bulk.outputs(calls.object_matrix, self.handles[rows])
        columns = _product(own.astype(np.float64).T, self.matrices[self.form[rows]].T)
        return list(zip(*(np.asarray(column).tolist() for column in columns), strict=True))

    def windows_of(self, rows: NDArray[Any]) -> NDArray[Any]:
        """Returns what each object's clipping paths, and those of its forms, leave in sight."""
        windows: NDArray[Any] = self.windows[self.form[rows]]
        clips = bulk.results(calls.object_clip, self.handles[rows])
        counts = bulk.results(calls.clip_path_count, clips)
        if len(clipped := np.flatnonzero(counts > 0)):
            windows[clipped] = [
                _window(clip, self.forms[form], self._clips)
                for clip, form in zip(
                    clips[clipped].tolist(), self.form[rows[clipped]].tolist(), strict=True
                )
            ]
        return windows


_of_open_pages: WeakKeyDictionary[pdfium.PdfPage, Objects] = WeakKeyDictionary()


def read_objects(source: pdfium.PdfPage) -> Objects:
    """Returns the page's objects, which are listed once for as long as it is open."""
    if source not in _of_open_pages:
        _of_open_pages[source] = _list_objects(source)
    return _of_open_pages[source]


def _list_objects(source: pdfium.PdfPage) -> Objects:
    forms = [Form((), (1, 0, 0, 1, 0, 0), _EVERYWHERE)]
    handles, kinds, owners = [], [], []  # of each stretch of objects between two forms
    clips: _Clips = {}

    def add(children: NDArray[Any], owner: int) -> None:
        types, outer, start = bulk.results(calls.object_type, children), forms[owner], 0
        for end in (*np.flatnonzero(types == raw.FPDF_PAGEOBJ_FORM).tolist(), len(children)):
            handles.append(children[start:end])
            kinds.append(types[start:end])
            owners.append(owner)
            start = end + 1
            if end < len(children) and len(outer.handles) < DEEPEST_FORM:
                form = int(children[end])
                window = _window(calls.object_clip(form), outer, clips)
                forms.append(Form((*outer.handles, form), _within(form, outer.matrix), window))
                indexes = np.arange(calls.form_object_count(form))
                add(bulk.results(calls.form_object, form, indexes), len(forms) - 1)

    count = raw.FPDFPage_CountObjects(source.raw)
    add(bulk.results(calls.page_object, calls.handle(source.raw), np.arange(count)), 0)
    form_of_each = np.repeat(owners, list(map(len, handles)))
    return Objects(forms, np.concatenate(handles), np.concatenate(kinds), form_of_each, clips)


def _window(clip: Handle, form: Form, known: _Clips) -> Window:
    """Returns what the clipping paths leave in sight. Objects that share them share points."""
    window, count = form.window, calls.clip_path_count(clip)
    if count <= 0:
        return window
    first = calls.clip_segment(clip, count - 1, 0)
    if (key := (first, form.handles, count)) in known and first:
        return known[key]
    for path in range(count):
        if len(indexes := np.arange(calls.clip_segment_count(clip, path))):
            own = _around(bulk.results(calls.clip_segment, clip, path, indexes), form.matrix)
            window = (
                max(window[0], own[0]),
                max(window[1], own[1]),
                min(window[2], own[2]),
                min(window[3], own[3]),
            )
    known[key] = window
    return window


def _around(segments: NDArray[Any], matrix: Matrix) -> Window:
    a, b, c, d, e, f = matrix
    points = bulk.outputs(calls.segment_point, segments).tolist()
    xs, ys = [a * x + c * y + e for x, y in points], [b * x + d * y + f for x, y in points]
    return min(xs), min(ys), max(xs), max(ys)


def _within(handle: Handle, outer: Matrix) -> Matrix:
    """Returns the object's own matrix, followed by `outer`."""
    calls.object_matrix(handle, own := (ctypes.c_float * 6)())
    return _product(own[:], outer)


def _product(first: Any, second: Any) -> Matrix:
    """Multiplies two matrices, each of six numbers or of six arrays."""
    a, b, c, d, e, f = first
    g, h, i, j, k, m = second
    return (
        a * g + b * i,
        a * h + b * j,
        c * g + d * i,
        c * h + d * j,
        e * g + f * i + k,
        e * h + f * j + m,
    )


def images_of(source: pdfium.PdfPage) -> list[tuple[pdfium.PdfImage, Box]]:
    """Returns each image with its whole box on the page as it is shown, whatever clips it."""
    view = shown_frame(source)
    objects = read_objects(source)
    rows = np.flatnonzero(objects.kinds == raw.FPDF_PAGEOBJ_IMAGE)
    boxes = view.boxes(objects.corners(rows)).tolist()
    return [
        (pdfium.PdfObject(ctypes.cast(handle, raw.FPDF_PAGEOBJECT), page=source), Box(*box))
        for handle, box in zip(objects.handles[rows].tolist(), boxes, strict=True)
    ]


def hide_text(source: pdfium.PdfPage) -> None:
    """Leaves the text out of what is rendered, until the page is closed."""
    objects = read_objects(source)
    set_active(objects.handles[objects.kinds == raw.FPDF_PAGEOBJ_TEXT].tolist(), False)


@contextmanager
def switched_off(handles: list[Handle]) -> Iterator[None]:
    """Leaves those objects out, for the length of the `with` block."""
    set_active(handles, False)
    try:
        yield
    finally:
        set_active(handles, True)


def set_active(handles: list[Handle], is_active: bool) -> None:
    """Switches those objects on or off, for rendering and for PDFium's text of the page."""
    bulk.results(calls.object_set_active, handles, np.full(len(handles), int(is_active)))
