"""What lies over a page's content: links, marked text, filled form fields and comments."""

import ctypes
import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator
from contextlib import contextmanager
from operator import attrgetter
from statistics import median
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from docparse.document import SpanStyle
from docparse.layout.geometry import (
    BoxIndex,
    Placed,
    around,
    encloses,
    grown,
    overlap_across,
    overlap_down,
)
from docparse.page import ASCENT, DESCENT, Box, Hidden, Page, Widget, Word
from docparse.readers.pdf.annotation_layers import on_hidden_layers
from docparse.readers.pdf.calls import read_string
from docparse.readers.pdf.frame import Frame
from docparse.readers.pdf.overlays import areas_of, rectangle_of
from docparse.readers.pdf.pixels import render
from docparse.readers.pdf.visibility.layers import LayerSigns
from docparse.readers.pdf.widgets import read_widget

_BASELINE = attrgetter("baseline")
_MARKS: dict[int, SpanStyle] = {
    raw.FPDF_ANNOT_HIGHLIGHT: "highlight",
    raw.FPDF_ANNOT_UNDERLINE: "underline",
    raw.FPDF_ANNOT_STRIKEOUT: "strike",
}
_DRAWN = (raw.FPDF_ANNOT_INK, raw.FPDF_ANNOT_STAMP, raw.FPDF_ANNOT_LINE)
_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_WHITE = re.compile(r"(?<![\d.])(?:1(?:\.0*)? g|(?:1(?:\.0*)? ){3}rg)\b")  # as a text's colour
_TYPE_SIZE = 10  # points: the largest type that entered text is taken to have
_ENTRY_PITCH = 1.2  # font sizes from one baseline of entered text to the next
_TWO_LINES = 30  # points: one line in a lower box stands in its middle
_BELOW_THE_TOP = 2  # points below a mark's top, at which the baselines under it begin
_BELOW_THE_FOOT = 1.5  # points below its foot, at which they end
_LETTER_WIDTH = 0.5  # font sizes: the estimated advance of a letter of entered text
_SPACE_WIDTH = 0.6  # of that advance: the estimated width of a space
_MOSTLY_COVERED = 0.5  # of a word's width, for a link or a mark to apply to it
_SMALLEST_BOX = 2  # points; nothing can be read in a smaller one


class _Annotation(NamedTuple):
    handle: Any
    place: int  # in the page's list
    kind: int
    box: Box
    is_seen: bool


def add_annotations(page: Page, source: pdfium.PdfPage, frame: Frame, layers: LayerSigns) -> None:
    """Adds to `page` what a viewer shows of its annotations. Check boxes wait for `add_ticks`."""
    if not (count := raw.FPDFPage_GetAnnotCount(source.raw)):
        return
    by_height = sorted(page.words, key=_BASELINE)
    size = min(median(word.size for word in by_height) if by_height else _TYPE_SIZE, _TYPE_SIZE)
    printed = BoxIndex(by_height)
    with _opened(source, frame) as annotations:
        if len(annotations) < count:
            page.warn("damaged", "a damaged annotation was left out.")
        if any(raw.FPDFAnnot_HasKey(one.handle, b"OC") for one in annotations):
            off = on_hidden_layers(layers.data, layers.password, page.number)
            annotations = [a._replace(is_seen=False) if a.place in off else a for a in annotations]
        redactions = BoxIndex(
            box
            for one in annotations
            if one.kind == raw.FPDF_ANNOT_REDACT and one.is_seen
            for box in _regions(one, frame)
        )
        for one in annotations:
            is_seen = one.is_seen and not _leaves_no_trace(one, page, source)
            if one.kind == raw.FPDF_ANNOT_WIDGET:
                if widget := read_widget(source.pdf, one.handle, one.box):
                    _add_widget(page, widget, is_seen, redactions, printed, size)
            elif one.kind == raw.FPDF_ANNOT_FREETEXT:
                words = list(_typeset(_contents(one), one.box, _TYPE_SIZE))
                page.words += _visible(page, words, is_seen, redactions)
                # On a form, it fills a blank. It is no field of the file's, so not in `widgets`.
                entry = Widget(*around(words), "text", _contents(one))
                for word in words:
                    word.widget = entry
            elif one.is_seen:
                _add_mark(page, source.pdf, one, _covered(by_height, one, frame))


def pen_marks(source: pdfium.PdfPage, frame: Frame) -> list[Box]:
    """Returns where someone has drawn or stamped on the page, as a viewer's signing tool does."""
    with _opened(source, frame, _DRAWN) as annotations:
        return [one.box for one in annotations if one.is_seen]


@contextmanager
def _opened(
    source: pdfium.PdfPage, frame: Frame, kinds: Container[int] | None = None
) -> Iterator[list[_Annotation]]:
    count = raw.FPDFPage_GetAnnotCount(source.raw)
    handles = {i: one for i in range(count) if (one := raw.FPDFPage_GetAnnot(source.raw, i))}
    try:
        annotations = []
        for place, handle in handles.items():
            kind = raw.FPDFAnnot_GetSubtype(handle)
            if kinds is None or kind in kinds:
                box = frame.box(*rectangle_of(handle))
                annotations.append(
                    _Annotation(handle, place, kind, box, _is_seen(handle, kind, box, frame))
                )
        yield annotations
    finally:
        for handle in handles.values():
            raw.FPDFPage_CloseAnnot(handle)


def _is_seen(handle: Any, kind: int, box: Box, frame: Frame) -> bool:
    if raw.FPDFAnnot_GetFlags(handle) & _UNSEEN:
        return False
    if kind not in (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT, *_DRAWN):
        return True  # a viewer lists a comment, wherever its mark is
    opacity, paper = ctypes.c_float(1), Box(0, 0, *frame.size)
    raw.FPDFAnnot_GetNumberValue(handle, b"CA", opacity)
    shown = min(overlap_across(box, paper), overlap_down(box, paper))
    return opacity.value > 0 and shown >= (0 if kind in _DRAWN else _SMALLEST_BOX)


def _leaves_no_trace(annotation: _Annotation, page: Page, source: pdfium.PdfPage) -> bool:
    """Returns whether typed text is white, and changes no pixel of the page."""
    handle = annotation.handle
    if annotation.kind not in (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT):
        return False
    if not _WHITE.search(read_string(raw.FPDFAnnot_GetStringValue, handle, b"DA")):
        return False
    value = read_string(raw.FPDFAnnot_GetStringValue, handle, b"V")
    if value in ("", "Off") and not _contents(annotation):
        return False  # an empty field draws nothing either
    place, flags = list(page.to_view(annotation.box)), raw.FPDFAnnot_GetFlags(handle)
    if not encloses(Box(0, 0, page.width, page.height), annotation.box, 0):
        return False
    shown = render(source, 1, place).tobytes()
    raw.FPDFAnnot_SetFlags(handle, flags | raw.FPDF_ANNOT_FLAG_HIDDEN)
    try:
        return render(source, 1, place).tobytes() == shown
    finally:
        raw.FPDFAnnot_SetFlags(handle, flags)


def _add_widget(
    page: Page,
    widget: Widget,
    is_seen: bool,
    redactions: BoxIndex[Box],
    printed: BoxIndex[Word],
    size: float,
) -> None:
    value = widget.value
    text = "" if isinstance(value, bool) else value if isinstance(value, str) else ", ".join(value)
    words = list(_typeset(text, widget, size))
    if len(shown := _visible(page, words, is_seen, redactions)) < len(words):
        widget.value = " ".join(word.text for word in shown)
    if not is_seen or (isinstance(value, bool) and redactions.touching(*around([widget]))):
        return
    page.widgets.append(widget)
    # Some programs print the value on the page too.
    copies = sorted(printed.within(widget), key=attrgetter("baseline", "left")) if shown else []
    if "".join(word.text for word in copies) == "".join(word.text for word in shown):
        shown = copies
    else:
        page.words += shown
    for word in shown:
        word.widget = widget


def _visible(page: Page, words: list[Word], is_seen: bool, redactions: BoxIndex[Box]) -> list[Word]:
    """Sets the text aside as hidden unless all of it is seen: its words' places are estimates."""
    if not words or (is_seen and not redactions.touching(*grown(around(words), -1, -1))):
        return words
    box, text = page.to_view(around(words)), " ".join(word.text for word in words)
    page.hidden.append(Hidden("covered" if is_seen else "invisible", box, text))
    return []


def _add_mark(
    page: Page, pdf: pdfium.PdfDocument, annotation: _Annotation, covered: Iterator[Word]
) -> None:
    if annotation.kind == raw.FPDF_ANNOT_LINK:
        action = raw.FPDFLink_GetAction(raw.FPDFAnnot_GetLink(annotation.handle))
        if action and raw.FPDFAction_GetType(action) == raw.PDFACTION_URI:
            url = read_string(raw.FPDFAction_GetURIPath, pdf.raw, action, encoding="utf-8")
            for word in covered:
                word.url = url.strip() or None
    # A redaction mark's comment may quote the text under it.
    elif annotation.kind not in (raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_REDACT):
        for word in covered if annotation.kind in _MARKS else ():
            word.marks += (_MARKS[annotation.kind],)
        if text := _contents(annotation):
            page.comments.append((annotation.box, " ".join(text.split())))


def _contents(annotation: _Annotation) -> str:
    return read_string(raw.FPDFAnnot_GetStringValue, annotation.handle, b"Contents").strip()


def _typeset(text: str, box: Placed, largest: float) -> Iterator[Word]:
    """Makes words of text that has a box but no positions of its own."""
    lines = [line.split() for line in text.splitlines() if line.strip()]
    if not lines:
        return
    pitch = max(min((box.bottom - box.top) / len(lines), _ENTRY_PITCH * largest), 1)
    size = min(pitch, largest)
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
            left = right + advance * _SPACE_WIDTH


def _regions(annotation: _Annotation, frame: Frame) -> list[Box]:
    return [frame.box(*area) for area in areas_of(annotation.handle)]


def _covered(by_height: list[Word], annotation: _Annotation, frame: Frame) -> Iterator[Word]:
    for box in _regions(annotation, frame):
        first = bisect_left(by_height, box.top + _BELOW_THE_TOP, key=_BASELINE)
        last = bisect_right(by_height, box.bottom + _BELOW_THE_FOOT, key=_BASELINE)
        for word in by_height[first:last]:
            if overlap_across(word, box) > _MOSTLY_COVERED * (word.right - word.left):
                yield word
