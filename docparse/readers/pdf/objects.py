"""A page's images and text as PDFium's objects. Call these under the lock."""

import ctypes
from collections.abc import Iterator
from itertools import repeat
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from docparse.page import Box
from docparse.readers.pdf import calls
from docparse.readers.pdf.frame import Frame

_DEEPEST_FORM = 30


def images_of(source: pdfium.PdfPage) -> list[tuple[pdfium.PdfImage, Box]]:
    """Each with its whole box on the page as it is shown, whatever clips it."""
    view = Frame._make((*source.get_bbox(), source.get_rotation() // 90))
    images = []
    for pointer, matrix in _objects(source, raw.FPDF_PAGEOBJ_IMAGE):
        image = pdfium.PdfObject(pointer, page=source)
        images.append((image, view.box(*matrix.on_rect(*image.get_bounds()))))
    return images


def hide_text(source: pdfium.PdfPage) -> None:
    """From what is rendered, until the page is closed."""
    for pointer, _ in _objects(source, raw.FPDF_PAGEOBJ_TEXT):
        raw.FPDFPageObj_SetIsActive(pointer, False)


def _objects(source: pdfium.PdfPage, wanted: int) -> Iterator[tuple[Any, pdfium.PdfMatrix]]:
    count = raw.FPDFPage_CountObjects(source.raw)
    handles = list(map(calls.page_object, repeat(calls.handle(source.raw)), range(count)))
    pending = [(handles, pdfium.PdfMatrix(), 0)]
    while pending:
        handles, matrix, depth = pending.pop()
        for handle, kind in zip(handles, map(calls.object_type, handles), strict=True):
            if kind == wanted:
                yield ctypes.cast(handle, raw.FPDF_PAGEOBJECT), matrix
            elif kind == raw.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_FORM:
                calls.object_matrix(handle, own := (ctypes.c_float * 6)())
                indexes = map(ctypes.c_ulong, range(calls.form_object_count(handle)))
                children = list(map(calls.form_object, repeat(handle), indexes))
                pending.append((children, pdfium.PdfMatrix(*own).multiply(matrix), depth + 1))
