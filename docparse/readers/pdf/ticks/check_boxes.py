"""Tells the check boxes and option buttons among a page's small squares and circles."""

from collections.abc import Container

from docparse.layout.geometry import (
    BoxIndex,
    Placed,
    centre_x,
    centre_y,
    grown,
    height,
    runs_of,
    width,
)
from docparse.layout.tick_shapes import has_knocked_out_mark
from docparse.page import Page, Word
from docparse.readers.pdf.ticks.boxes import MOST_LOOKS, DrawnBox, is_oblong
from docparse.readers.pdf.ticks.pixels import Viewer

LABEL_REACH = 3.2  # font sizes between a box and its choice: a tab's width
_SAME_SIDE = 0.8  # points by which the boxes of one form differ
_SMALLEST = 0.6  # times the size of the text beside a box; less is a bullet
_LARGEST = 2.4  # times the size of the text beside a box; more is a frame
_TOUCHING = 0.5  # of its side: squares so close in a row take a digit each
_LABELLED_SHARE = 0.6  # of the boxes of one size; fewer are a plot's markers
_RESTYLED = 0.35  # of an empty box's side, by which a chosen one in another style may differ
_IN_LINE = 1.5  # points between the centres of boxes in one row or column


def check_boxes(
    boxes: list[DrawnBox], text: BoxIndex[Word], page: Page, view: Viewer
) -> list[tuple[DrawnBox, Word]]:
    """Returns those of the `boxes` that are to be ticked, each with the nearest word of its row."""
    found = [(box, box.glyph) for box in boxes if box.glyph and box.state == "ticked"]
    drawn = _without_combs([box for box in boxes if not box.glyph])
    _tick_restyled(drawn, view)
    rings = []
    for peers in runs_of(drawn, height, _SAME_SIDE):
        found += _choices([box for box in peers if not box.is_round], text, page)
        rings.append(_choices([box for box in peers if box.is_round], text, page))
    is_form = bool(found or page.widgets) or any(map(_are_options, rings))
    return found + [ring for peers in rings for ring in peers if is_form and len(peers) > 1]


def _are_options(rings: list[tuple[DrawnBox, Word]]) -> bool:
    """Whether rings are no bullets: one is chosen and one is not, or two stand on one line."""
    lines = runs_of((box for box, _ in rings), centre_y, _IN_LINE)
    return len({box.state for box, _ in rings}) > 1 or len(lines) < len(rings)


def _without_combs(boxes: list[DrawnBox]) -> list[DrawnBox]:
    """Leaves out boxes that touch in a row, and oblong ones that touch at all, as cells do."""
    index = BoxIndex(boxes)
    near = (
        grown(box, _TOUCHING * height(box), 1 if is_oblong(box) else -height(box) / 3)
        for box in boxes
    )
    return [box for box, reach in zip(boxes, near, strict=True) if not index.touching(*reach)[1:]]


def _tick_restyled(boxes: list[DrawnBox], view: Viewer) -> None:
    """Ticks each box that is in line with an empty one, and is filled but for a pale mark."""
    empty = [box for box in boxes if box.state == "empty"]
    looks: dict[object, bool] = {}
    for box in boxes if empty else ():
        style = round(height(box)), box.colour
        if box.state == "ticked" or (style not in looks and len(looks) >= MOST_LOOKS):
            continue
        if model := next((one for one in empty if _is_restyled(box, one)), None):
            margins = (width(model) - width(box)) / 2, (height(model) - height(box)) / 2
            if style not in looks:
                looks[style] = has_knocked_out_mark(view(grown(grown(box, *margins), 2, 2)))
            if looks[style]:
                box.left, box.top, box.right, box.bottom = grown(box, *margins)
                box.state, box.is_round, box.fill = "ticked", model.is_round, None


def _is_restyled(box: DrawnBox, empty: DrawnBox) -> bool:
    is_other = (box.state, box.colour) != (empty.state, empty.colour)
    is_as_large = abs(height(box) / height(empty) - 1) < _RESTYLED
    return is_other and is_as_large and _are_in_line(box, empty)


def _choices(
    peers: list[DrawnBox], text: BoxIndex[Word], page: Page
) -> list[tuple[DrawnBox, Word]]:
    """Returns boxes of one kind with their words, if together they are no chart's legend."""
    ticked_fills = {box.fill for box in peers if box.state == "ticked"}
    for box in peers:
        if box.state == "solid" and box.fill in ticked_fills:  # so its colour says nothing
            box.state = "empty"
    peers = [
        box for box in peers if not (is_oblong(box) and (box.state == "solid" or len(peers) < 2))
    ]
    states = {box.state for box in peers}
    if "solid" in states and not ticked_fills:
        if not _are_blacked_in(peers, page):
            return []
    else:
        peers = [box for box in peers if box.state != "solid"]
    nearest = ((box, nearest_word(box, text, box.signs)) for box in peers)
    in_rows = [
        (box, word)
        for box, word in nearest
        if word and _SMALLEST * word.size <= height(box) <= _LARGEST * word.size
    ]
    is_grid = "empty" in states and bool(ticked_fills)  # which has its labels far away
    found = [
        (box, word)
        for box, word in in_rows
        if _gap(box, word) < LABEL_REACH * word.size or (is_grid and _has_peer(box, peers))
    ]
    return found if len(found) >= _LABELLED_SHARE * len(peers) else []


def _has_peer(box: DrawnBox, peers: list[DrawnBox]) -> bool:
    """Whether a box is in line with another, as a plot's markers seldom are."""
    return any(other is not box and _are_in_line(box, other) for other in peers)


def _are_in_line(a: DrawnBox, b: DrawnBox) -> bool:
    return min(abs(centre_x(a) - centre_x(b)), abs(centre_y(a) - centre_y(b))) < _IN_LINE


def _are_blacked_in(peers: list[DrawnBox], page: Page) -> bool:
    """Whether solid squares of one colour stand beside empty ones, and no bar has that colour."""
    fills = {box.fill for box in peers if box.state == "solid"}
    side = height(peers[0])
    return (
        len(fills) == 1
        and any(box.state == "empty" for box in peers)
        and not peers[0].is_round
        and not any(s.fill in fills and height(s) > side + _SAME_SIDE for s in page.shapes)
        and not any(s.fill in fills and width(s) > 2 * side for s in page.shapes)
    )


def nearest_word(box: Placed, text: BoxIndex[Word], own: Container[Word] = ()) -> Word | None:
    """Finds the word on a box's line that is nearest to it, other than a box and its `own`."""
    row = text.touching(*grown(box, float("inf"), -height(box) / 4))
    words = (word for word in row if word.text not in "☐☒" and word not in own)
    # The line of a title in large type reaches over the lines beside it.
    return min(words, key=lambda w: (w.size > _LARGEST * height(box), _gap(box, w)), default=None)


def _gap(box: Placed, word: Word) -> float:
    return max(word.left - box.right, box.left - word.right)
