"""What lies over a page's content: links, marked text, filled form fields and comments."""

import ctypes
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from operator import attrgetter
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from docparse.document import SpanStyle
from docparse.page import ASCENT, DESCENT, Box, Page, Word
from docparse.readers.pdf.calls import read_string
from docparse.readers.pdf.frame import Frame

_BASELINE = attrgetter("baseline")
_MARKS: dict[int, SpanStyle] = {
    raw.FPDF_ANNOT_HIGHLIGHT: "highlight",
    raw.FPDF_ANNOT_UNDERLINE: "underline",
    raw.FPDF_ANNOT_STRIKEOUT: "strike",
}
_DRAWN = (raw.FPDF_ANNOT_INK, raw.FPDF_ANNOT_STAMP, raw.FPDF_ANNOT_LINE)
_TICKS = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_TYPED = (raw.FPDF_FORMFIELD_TEXTFIELD, raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
# In points:
_TYPE_SIZE, _LINE_PITCH, _TWO_LINES = 10, 12, 30
_BELOW_THE_TOP, _BELOW_THE_FOOT = 2, 1.5  # of a mark, lie the baselines of the words under it
_LETTER_WIDTH, _SPACE = 0.5, 0.6  # in font sizes; in letters


def add_annotations(page: Page, source: pdfium.PdfPage, frame: Frame) -> None:
    if not (count := raw.FPDFPage_GetAnnotCount(source.raw)):
        return
    by_height = sorted(page.words, key=_BASELINE)
    for index in range(count):
        if not (annotation := raw.FPDFPage_GetAnnot(source.raw, index)):
            page.warnings.append(f"page {page.number}: a damaged annotation was left out.")
            continue
        try:
            if not raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN:
                _add(page, source.pdf, annotation, frame, by_height)
        finally:
            raw.FPDFPage_CloseAnnot(annotation)


def pen_marks(source: pdfium.PdfPage, frame: Frame) -> list[Box]:
    """Where someone has drawn or stamped on the page, as a viewer's tool for signing does."""
    marks = []
    for index in range(raw.FPDFPage_GetAnnotCount(source.raw)):
        if annotation := raw.FPDFPage_GetAnnot(source.raw, index):
            is_hidden = raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN
            if raw.FPDFAnnot_GetSubtype(annotation) in _DRAWN and not is_hidden:
                marks.append(_rectangle(annotation, frame))
            raw.FPDFPage_CloseAnnot(annotation)
    return marks


def _add(
    page: Page, pdf: pdfium.PdfDocument, annotation: Any, frame: Frame, words: list[Word]
) -> None:
    kind = raw.FPDFAnnot_GetSubtype(annotation)
    if kind == raw.FPDF_ANNOT_LINK:
        action = raw.FPDFLink_GetAction(raw.FPDFAnnot_GetLink(annotation))
        if action and raw.FPDFAction_GetType(action) == raw.PDFACTION_URI:
            url = read_string(raw.FPDFAction_GetURIPath, pdf.raw, action, encoding="utf-8")
            for word in _covered(words, annotation, frame):
                word.url = url.strip() or None
    elif kind == raw.FPDF_ANNOT_WIDGET:
        page.words += _typeset(_field_value(pdf, annotation), _rectangle(annotation, frame))
    elif kind != raw.FPDF_ANNOT_POPUP:
        if kind in _MARKS:
            for word in _covered(words, annotation, frame):
                word.marks += (_MARKS[kind],)
        text = read_string(raw.FPDFAnnot_GetStringValue, annotation, b"Contents").strip()
        if kind == raw.FPDF_ANNOT_FREETEXT:
            page.words += _typeset(text, _rectangle(annotation, frame))
        elif text:
            page.comments.append((_rectangle(annotation, frame), " ".join(text.split())))


def _field_value(pdf: pdfium.PdfDocument, annotation: Any) -> str:
    if not pdf.formenv:  # a file put together from others can keep fields but lose its form
        value = read_string(raw.FPDFAnnot_GetStringValue, annotation, b"V")
        if state := read_string(raw.FPDFAnnot_GetStringValue, annotation, b"AS"):
            return "☐" if state == "Off" else "☒"
        return value
    kind = raw.FPDFAnnot_GetFormFieldType(pdf.formenv, annotation)
    if kind in _TICKS:
        return "☒" if raw.FPDFAnnot_IsChecked(pdf.formenv, annotation) else "☐"
    if kind in _TYPED:
        return read_string(raw.FPDFAnnot_GetFormFieldValue, pdf.formenv, annotation)
    return ""


def _typeset(text: str, box: Box) -> Iterator[Word]:
    """Words for text that has a box but no positions of its own."""
    lines = [line.split() for line in text.splitlines() if line.strip()]
    if not lines:
        return
    pitch = max(min((box.bottom - box.top) / len(lines), _LINE_PITCH), 1)
    size = min(pitch, _TYPE_SIZE)
    is_one_line_high = box.bottom - box.top < _TWO_LINES and len(lines) == 1
    top = (box.top + box.bottom - size) / 2 if is_one_line_high else box.top
    for row, line in enumerate(lines):
        baseline = top + row * pitch + ASCENT * size
        advance = min(_LETTER_WIDTH * size, (box.right - box.left) / (len(" ".join(line)) + 1))
        left = box.left + advance / 2
        for word in line:
            right = left + advance * len(word)
            yield Word(
                word,
                left,
                baseline - ASCENT * size,
                right,
                baseline + DESCENT * size,
                baseline,
                size,
            )
            left = right + advance * _SPACE


def _rectangle(annotation: Any, frame: Frame) -> Box:
    rect = raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(annotation, ctypes.byref(rect))
    return frame.box(rect.left, rect.top, rect.right, rect.bottom)


def _covered(by_height: list[Word], annotation: Any, frame: Frame) -> Iterator[Word]:
    boxes = []
    quad = raw.FS_QUADPOINTSF()
    for index in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
        raw.FPDFAnnot_GetAttachmentPoints(annotation, index, ctypes.byref(quad))
        xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
        boxes.append(frame.box(min(xs), min(ys), max(xs), max(ys)))
    for box in boxes or [_rectangle(annotation, frame)]:
        first = bisect_left(by_height, box.top + _BELOW_THE_TOP, key=_BASELINE)
        last = bisect_right(by_height, box.bottom + _BELOW_THE_FOOT, key=_BASELINE)
        for word in by_height[first:last]:
            if min(word.right, box.right) - max(word.left, box.left) > 0.5 * (
                word.right - word.left
            ):
                yield word
