"""Annotations that may hide the page under them. Call these under the lock."""

import ctypes
import io
from collections.abc import Container, Iterator, Sequence
from contextlib import closing
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from docparse.readers.pdf import calls
from docparse.readers.pdf.objects import Window

_COVERING = frozenset([
    raw.FPDF_ANNOT_SQUARE, raw.FPDF_ANNOT_CIRCLE, raw.FPDF_ANNOT_POLYGON, raw.FPDF_ANNOT_POLYLINE,
    raw.FPDF_ANNOT_LINE, raw.FPDF_ANNOT_INK, raw.FPDF_ANNOT_STAMP, raw.FPDF_ANNOT_FREETEXT,
    raw.FPDF_ANNOT_HIGHLIGHT, raw.FPDF_ANNOT_WIDGET,
])  # fmt: skip


def apply_redactions(source: pdfium.PdfPage, index: int) -> None:
    """Paints black, until the page is closed, what is marked for redaction.

    Viewers only outline such a mark, so OCR and pictures of the page would give its text away.
    """
    if not (marks := list(map(rectangle_of, _annotations(source, [raw.FPDF_ANNOT_REDACT])))):
        return
    for left, bottom, right, top in _marked_lines(source.pdf, index) or marks:
        box = raw.FPDFPageObj_CreateNewRect(left, bottom, right - left, top - bottom)
        raw.FPDFPageObj_SetFillColor(box, 0, 0, 0, 255)
        raw.FPDFPath_SetDrawMode(box, raw.FPDF_FILLMODE_WINDING, False)
        raw.FPDFPage_InsertObject(source.raw, box)


def _marked_lines(pdf: pdfium.PdfDocument, index: int) -> list[Window]:
    """Returns the lines that a page's redaction marks cover. PDFium tells only each mark's box."""
    import pikepdf

    areas = []
    try:
        with closing(pdfium.PdfDocument.new()) as alone:
            alone.import_pages(pdf, [index])
            alone.save(file := io.BytesIO())
        with pikepdf.open(file) as copy:
            for mark in copy.pages[0].obj["/Annots"].as_list():
                if isinstance(mark, pikepdf.Dictionary) and mark.get("/Subtype") == "/Redact":
                    points = list(map(float, mark.get("/QuadPoints", mark.Rect).as_list()))
                    areas += [_around(points[at : at + 8]) for at in range(0, len(points), 8)]
    except (
        pdfium.PdfiumError,
        pikepdf.PdfError,
        LookupError,
        AttributeError,
        TypeError,
        ValueError,
    ):
        return []
    return areas


def overlaid_areas(source: pdfium.PdfPage) -> tuple[list[Window], list[Window]]:
    """Returns where drawn annotations lie, and where form fields do."""
    drawn: list[Window] = []
    fields: list[Window] = []
    for annotation in _annotations(source, _COVERING):
        if raw.FPDFAnnot_GetSubtype(annotation) != raw.FPDF_ANNOT_WIDGET:
            drawn += areas_of(annotation)
        elif raw.FPDFAnnot_HasKey(annotation, b"MK"):  # which holds the colour of its ground
            fields.append(rectangle_of(annotation))
    return drawn, fields


def _annotations(source: pdfium.PdfPage, kinds: Container[int]) -> Iterator[Any]:
    for index in range(calls.annotation_count(page := calls.handle(source.raw))):
        if annotation := calls.page_annotation(page, index):
            try:
                if calls.annotation_kind(annotation) in kinds:
                    yield ctypes.cast(annotation, raw.FPDF_ANNOTATION)
            finally:
                calls.close_annotation(annotation)


def areas_of(annotation: Any) -> list[Window]:
    """Returns a box for each line that the annotation marks, or else its whole box."""
    areas: list[Window] = []
    while raw.FPDFAnnot_GetAttachmentPoints(annotation, len(areas), quad := raw.FS_QUADPOINTSF()):
        areas.append(_around(memoryview(quad).cast("B").cast("f").tolist()))
    return areas or [rectangle_of(annotation)]


def rectangle_of(annotation: Any) -> Window:
    """Returns the annotation's whole box."""
    raw.FPDFAnnot_GetRect(annotation, rect := raw.FS_RECTF())
    return _around([rect.left, rect.top, rect.right, rect.bottom])


def _around(points: Sequence[float]) -> Window:
    xs, ys = points[::2], points[1::2]
    return min(xs), min(ys), max(xs), max(ys)
