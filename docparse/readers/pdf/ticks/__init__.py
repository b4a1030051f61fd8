"""Check boxes and option buttons that a page draws become the words ☒ and ☐."""

from collections import defaultdict

from docparse.layout.geometry import BoxIndex, P, around, encloses, grown, height, middle, runs_of
from docparse.page import ASCENT, DESCENT, Box, Page, Word
from docparse.readers.pdf.ticks.boxes import DrawnBox, find_boxes

_SAME_SIDE = 0.8  # points by which the boxes of one form differ
_LABEL_REACH = 3.2  # font sizes: a tab's width
_SMALLEST, _LARGEST = 0.6, 2.4  # times the size of the text beside it; less is a bullet
_TOUCHING = 0.5  # of its side: squares so close in a row take a digit each
_LABELLED_SHARE = 0.6  # of the boxes of one size; fewer are a plot's markers
_ABOVE_BASELINE = 0.3  # font sizes, to the middle of the small letters


def add_ticks(page: Page, pen_marks: list[Box]) -> None:
    """`pen_marks` are where someone has drawn on the finished page."""
    if not (boxes := find_boxes(page, pen_marks)):
        return
    text = BoxIndex(word for word in page.words if word.text not in "☐☒")
    drawn = [box for box in boxes if not box.glyph]
    ticks = [(box, box.glyph) for box in boxes if box.glyph and box.state == "ticked"]
    for peers in runs_of(_without_combs(drawn), height, _SAME_SIDE):
        for kind in ([b for b in peers if b.is_round], [b for b in peers if not b.is_round]):
            ticks += _choices(kind, text, page)
    if ticks:
        _replace(ticks, page)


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
    in_rows = [(box, word) for box in peers if (word := _nearest(box, text, page.width))]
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


def _nearest(box: DrawnBox, text: BoxIndex[Word], page_width: float) -> Word | None:
    row = grown(box, page_width, -height(box) / 3)
    words = [word for word in text.touching(*row) if word not in box.signs]
    word = min(words, key=lambda word: _gap(box, word), default=None)
    return word if word and _SMALLEST * word.size <= height(box) <= _LARGEST * word.size else None


def _gap(box: DrawnBox, word: Word) -> float:
    return max(word.left - box.right, box.left - word.right)


def _replace(ticks: list[tuple[DrawnBox, Word]], page: Page) -> None:
    """Each word takes its place in the drawing order beside its label, and the drawing goes."""
    beside: dict[Word, list[Word]] = defaultdict(list)
    for box, label in ticks:
        if box.glyph:
            box.glyph.text = "☒"
        else:
            beside[label].append(_word(box, label))
    signs = {sign for box, _ in ticks for sign in box.signs}
    page.words = [
        one
        for word in page.words
        for one in sorted([word, *beside.get(word, ())], key=lambda one: one.left)
        if one not in signs
    ]
    taken = BoxIndex(around([box, *box.marks]) for box, _ in ticks)

    def rest(drawings: list[P]) -> list[P]:
        return [
            one
            for one in drawings
            if not any(encloses(b, one) for b in taken.touching(*around([one])))
        ]

    page.inks, page.shapes = rest(page.inks), rest(page.shapes)
    page.rules, page.pictures = rest(page.rules), rest(page.pictures)


def _word(box: DrawnBox, label: Word) -> Word:
    """On its label's line, and a space away from it, however wide the form sets the two apart."""
    size, left, right = label.size, box.left, box.right
    is_level = abs(middle(box) - middle(label)) < size / 2
    baseline = label.baseline if is_level else middle(box) + _ABOVE_BASELINE * size
    if 0 <= label.left - right < _LABEL_REACH * size:
        right = label.left - size / 3
    top, bottom = baseline - ASCENT * size, baseline + DESCENT * size
    sign = "☐" if box.state == "empty" else "☒"
    return Word(sign, left, top, right, bottom, baseline, size, tag=label.tag)
