"""Check boxes, option buttons, ticks and crosses become the words ☒, ☐, ✓ and ✗."""

from collections import defaultdict
from functools import partial
from typing import NamedTuple

import pypdfium2 as pdfium

from docparse.layout.geometry import (
    BoxIndex,
    P,
    around,
    centre_y,
    encloses,
    grown,
    height,
)
from docparse.page import ASCENT, DESCENT, Box, Page, Widget, Word
from docparse.readers.pdf.annotations import pen_marks
from docparse.readers.pdf.frame import Frame
from docparse.readers.pdf.ticks.boxes import DrawnBox, find_boxes, picture_boxes, small_inks
from docparse.readers.pdf.ticks.check_boxes import LABEL_REACH, check_boxes, nearest_word
from docparse.readers.pdf.ticks.marks import drawn_marks, name_glyphs
from docparse.readers.pdf.ticks.pixels import ink_at

_ABOVE_BASELINE = 0.3  # font sizes, to the middle of the small letters
_TYPE_SIZE = 10  # points, of a sign that has no text beside it
_OUTLINE = 3  # points by which a printed box may stand out of the field over it


class _Tick(NamedTuple):
    sign: str
    box: Box
    label: Word | None  # the nearest word of its row
    widget: Widget | None
    drawing: Box  # what is drawn within this is the tick
    typed: list[Word]  # and so are these


def add_ticks(page: Page, source: pdfium.PdfPage, frame: Frame) -> None:
    """Puts a word on `page` in place of each box and tick. A field's own state decides."""
    view = partial(ink_at, page, source)
    if fields := [widget for widget in page.widgets if isinstance(widget.value, bool)]:
        text = BoxIndex(page.words)
        _replace([_of_field(widget, text) for widget in fields], page)
    lone = [word for word in page.words if len(word.text) == 1]
    name_glyphs(lone, page, view)
    small = small_inks(page)
    boxes = find_boxes(small, lone, page, view, partial(pen_marks, source, frame))
    if boxes := boxes or picture_boxes(page, view):
        found = check_boxes(boxes, BoxIndex(page.words), page, view)
        fields_near = BoxIndex(page.widgets)
        _replace([_of_box(box, label, fields_near) for box, label in found], page)
        small = small_inks(page) if found else small
    if marks := drawn_marks(small, page, view):
        text = BoxIndex(page.words)
        _replace([_Tick(s, box, nearest_word(box, text), None, box, []) for box, s in marks], page)


def _of_field(widget: Widget, text: BoxIndex[Word]) -> _Tick:
    box = around([widget])
    # A letter under a field is a choice to be circled; any other lone character is its box.
    typed = [w for w in text.within(box) if len(w.text) == 1 and not w.text.isalnum()]
    label = nearest_word(box, text, typed)
    return _Tick(
        "☒" if widget.value else "☐", box, label, widget, grown(box, *[_OUTLINE] * 2), typed
    )


def _of_box(box: DrawnBox, label: Word, fields: BoxIndex[Widget]) -> _Tick:
    place, is_ticked = around([box]), box.state != "empty"
    # A text field the size of a box takes a typed X.
    widget = next((w for w in fields.within(place) if encloses(place, w, _OUTLINE)), None)
    widget = widget or Widget(*place, "checkbox", False)
    widget.kind, widget.value = "radio" if box.is_round else "checkbox", is_ticked
    typed = [*box.signs, *([box.glyph] if box.glyph else [])]
    return _Tick("☒" if is_ticked else "☐", place, label, widget, around([box, *box.marks]), typed)


def _replace(ticks: list[_Tick], page: Page) -> None:
    """Puts each tick's word beside its label in the drawing order, and removes its drawing."""
    if not ticks:
        return
    beside: dict[Word | None, list[Word]] = defaultdict(list)
    walls = BoxIndex(rule for rule in page.rules if height(rule) > rule.right - rule.left)
    for tick in ticks:
        beside[tick.label].append(_word(tick, walls))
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


def _word(tick: _Tick, walls: BoxIndex[Box]) -> Word:
    """Makes a tick's word: on its label's line and, unless a wall parts them, a space from it."""
    box, label = tick.box, tick.label
    size, right = label.size if label else min(height(box), _TYPE_SIZE), box.right
    baseline = centre_y(box) + _ABOVE_BASELINE * size
    if label and abs(centre_y(box) - centre_y(label)) < max(size, height(box)) / 2:
        baseline = label.baseline
    if label and tick.widget and 0 <= label.left - right < LABEL_REACH * size:
        between = walls.touching(right + 1, centre_y(box), label.left, centre_y(box))
        right = right if between else label.left - size / 3
    top, bottom = baseline - ASCENT * size, baseline + DESCENT * size
    word = Word(tick.sign, box.left, top, right, bottom, baseline, size)
    word.tag, word.widget = label.tag if label else "", tick.widget
    return word
