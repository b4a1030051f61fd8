"""Check boxes, option buttons, ticks and crosses become the words ☒, ☐, ✓ and ✗."""

from collections import defaultdict
from functools import partial
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium

from docparse.layout.geometry import (
    BoxIndex,
    P,
    Placed,
    around,
    centre_y,
    encloses,
    grown,
    height,
    runs_of,
    width,
)
from docparse.layout.tick_shapes import sign_of
from docparse.page import ASCENT, DESCENT, Box, Page, Widget, Word
from docparse.readers.pdf.annotations import pen_marks
from docparse.readers.pdf.frame import Frame
from docparse.readers.pdf.pixels import render
from docparse.readers.pdf.ticks.boxes import DrawnBox, find_boxes
from docparse.readers.pdf.ticks.marks import drawn_marks, name_glyphs

_SAME_SIDE = 0.8  # points by which the boxes of one form differ
_LABEL_REACH = 3.2  # font sizes: a tab's width
_SMALLEST, _LARGEST = 0.6, 2.4  # times the size of the text beside it; less is a bullet
_TOUCHING = 0.5  # of its side: squares so close in a row take a digit each
_LABELLED_SHARE = 0.6  # of the boxes of one size; fewer are a plot's markers
_ABOVE_BASELINE = 0.3  # font sizes, to the middle of the small letters
_TYPE_SIZE = 10  # points, of a sign that has no text beside it
_OUTLINE = 3  # points by which a printed box may stand out of the field over it
_PIXELS = 48  # across a mark that is looked at
_CONTRAST = 60  # levels of grey between a mark and its ground


class _Tick(NamedTuple):
    sign: str
    box: Box
    label: Word | None  # the nearest word of its row
    widget: Widget | None
    drawing: Box  # what is drawn within this is the tick
    typed: list[Word]  # and so are these


def add_ticks(page: Page, source: pdfium.PdfPage, frame: Frame) -> None:
    """Puts a word on `page` in place of each box and tick. A field's own state decides."""
    view = partial(_sign_at, page, source)
    text = BoxIndex(page.words)
    fields = [widget for widget in page.widgets if isinstance(widget.value, bool)]
    _replace([_of_field(widget, text, page) for widget in fields], page)
    name_glyphs(page, view)
    _replace(_drawn_boxes(page, pen_marks(source, frame)), page)
    text = BoxIndex(page.words)
    marks = ((sign, box, _nearest(box, text, page.width)) for box, sign in drawn_marks(page, view))
    _replace([_Tick(sign, box, word, None, box, []) for sign, box, word in marks if word], page)


def _sign_at(page: Page, source: pdfium.PdfPage, place: Placed) -> str | None:
    box = around([place])
    if min(width(box), height(box)) < 1 or not encloses(Box(0, 0, page.width, page.height), box, 0):
        return None
    image = render(source, _PIXELS / max(width(box), height(box)), list(page.to_view(box)))
    grey = np.asarray(image.convert("L"), np.int16)
    ground = np.median([*grey[[0, -1]].flat, *grey[:, [0, -1]].flat])
    return sign_of(abs(grey - ground) > _CONTRAST)


def _of_field(widget: Widget, text: BoxIndex[Word], page: Page) -> _Tick:
    box = around([widget])
    # A letter under a field is a choice to be circled; any other lone character is its box.
    typed = [w for w in text.within(box) if len(w.text) == 1 and not w.text.isalnum()]
    label = _nearest(box, text, page.width, typed)
    return _Tick(
        "☒" if widget.value else "☐", box, label, widget, grown(box, *[_OUTLINE] * 2), typed
    )


def _drawn_boxes(page: Page, pen: list[Box]) -> list[_Tick]:
    if not (boxes := find_boxes(page, pen)):
        return []
    text, fields = BoxIndex(page.words), BoxIndex(page.widgets)
    found = [(box, box.glyph) for box in boxes if box.glyph and box.state == "ticked"]
    drawn = [box for box in boxes if not box.glyph]
    for peers in runs_of(_without_combs(drawn), height, _SAME_SIDE):
        for kind in ([b for b in peers if b.is_round], [b for b in peers if not b.is_round]):
            found += _choices(kind, text, page)
    ticks = []
    for box, label in found:
        place, is_ticked = around([box]), box.state != "empty"
        # A text field the size of a box takes a typed X.
        widget = next((w for w in fields.within(place) if encloses(place, w, _OUTLINE)), None)
        widget = widget or Widget(*place, "checkbox", False)
        widget.kind, widget.value = "radio" if box.is_round else "checkbox", is_ticked
        typed = [*box.signs, *([box.glyph] if box.glyph else [])]
        drawing = around([box, *box.marks])
        ticks.append(_Tick("☒" if is_ticked else "☐", place, label, widget, drawing, typed))
    return ticks


def _without_combs(boxes: list[DrawnBox]) -> list[DrawnBox]:
    index = BoxIndex(boxes)
    near = (grown(box, _TOUCHING * height(box), -height(box) / 3) for box in boxes)
    return [box for box, reach in zip(boxes, near, strict=True) if not index.touching(*reach)[1:]]


def _choices(
    peers: list[DrawnBox], text: BoxIndex[Word], page: Page
) -> list[tuple[DrawnBox, Word]]:
    """Each with the nearest word of its row, if together they are a form and no chart's legend."""
    ticked_fills = {box.fill for box in peers if box.state == "ticked"}
    for box in peers:
        if box.state == "solid" and box.fill in ticked_fills:  # so its colour says nothing
            box.state = "empty"
    states = {box.state for box in peers}
    if "solid" in states and not ticked_fills:
        if not _are_blacked_in(peers, page):
            return []
    else:
        peers = [box for box in peers if box.state != "solid"]
    is_choice = "empty" in states and len(states) > 1
    if not peers or (peers[0].is_round and not is_choice):
        return []
    nearest = ((box, _nearest(box, text, page.width, box.signs)) for box in peers)
    in_rows = [
        (box, word)
        for box, word in nearest
        if word and _SMALLEST * word.size <= height(box) <= _LARGEST * word.size
    ]
    labelled = [(box, word) for box, word in in_rows if _gap(box, word) < _LABEL_REACH * word.size]
    found = in_rows if is_choice and ticked_fills else labelled  # a grid has its labels far away
    return found if len(found) >= _LABELLED_SHARE * len(peers) else []


def _are_blacked_in(peers: list[DrawnBox], page: Page) -> bool:
    """Solid squares of one colour beside empty ones, and no bar or slice in that colour."""
    fills = {box.fill for box in peers if box.state == "solid"}
    side = height(peers[0])
    return (
        len(fills) == 1
        and any(box.state == "empty" for box in peers)
        and not peers[0].is_round
        and not any(s.fill in fills and height(s) > side + _SAME_SIDE for s in page.shapes)
        and not any(s.fill in fills and s.right - s.left > 2 * side for s in page.shapes)
    )


def _nearest(
    box: Placed, text: BoxIndex[Word], page_width: float, own: list[Word] | None = None
) -> Word | None:
    row = text.touching(*grown(box, page_width, -height(box) / 4))
    words = (word for word in row if word.text not in "☐☒" and word not in (own or ()))
    return min(words, key=lambda word: _gap(box, word), default=None)


def _gap(box: Placed, word: Word) -> float:
    return max(word.left - box.right, box.left - word.right)


def _replace(ticks: list[_Tick], page: Page) -> None:
    """Each word takes its place in the drawing order beside its label, and the drawing goes."""
    if not ticks:
        return
    beside: dict[Word | None, list[Word]] = defaultdict(list)
    for tick in ticks:
        beside[tick.label].append(_word(tick))
    typed, words = {word for tick in ticks for word in tick.typed}, []
    for word in page.words:
        row = sorted([word, *beside[word]], key=lambda w: w.left) if word in beside else [word]
        for after in row[1:]:
            after.glued = False
        words += [one for one in row if one not in typed]
    page.words = words + beside[None]
    taken = BoxIndex(tick.drawing for tick in ticks)

    def rest(drawings: list[P]) -> list[P]:
        return [
            one
            for one in drawings
            if not any(
                encloses(box, one)
                for box in taken.touching(one.left, one.top, one.right, one.bottom)
            )
        ]

    page.inks, page.shapes = rest(page.inks), rest(page.shapes)
    page.rules, page.pictures = rest(page.rules), rest(page.pictures)


def _word(tick: _Tick) -> Word:
    """On its label's line, and a space away from it, however wide the form sets the two apart."""
    box, label = tick.box, tick.label
    size, right = label.size if label else min(height(box), _TYPE_SIZE), box.right
    baseline = centre_y(box) + _ABOVE_BASELINE * size
    if label and abs(centre_y(box) - centre_y(label)) < max(size, height(box)) / 2:
        baseline = label.baseline
    if label and tick.widget and 0 <= label.left - right < _LABEL_REACH * size:
        right = label.left - size / 3
    top, bottom = baseline - ASCENT * size, baseline + DESCENT * size
    word = Word(tick.sign, box.left, top, right, bottom, baseline, size)
    word.tag, word.widget = label.tag if label else "", tick.widget
    return word
