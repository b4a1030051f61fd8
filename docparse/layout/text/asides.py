"""Text outside a page's flow: turned and slanted text, and comments."""

from itertools import chain

from docparse.layout.draft import Draft, place, shown
from docparse.layout.geometry import centre, grown, holds_centre
from docparse.page import Box, Page

_MARGIN = 0.1  # of the page's width or height
_WATERMARK_SIZE = 20
_REACH = 30, 20  # of a figure, across and down, in points
_MOST_LINES, _MOST_LABELS = 3, 40  # of an axis title; of a slanted scale


def asides_of(page: Page, turned: list[Draft], figures: list[Draft]) -> list[Draft]:
    """What is turned beside one of the `figures` becomes its label."""
    view = page.to_view(Box(0, 0, page.width, page.height))
    asides = []
    for draft in turned + _slanted(page):
        draft.is_set_apart, box = True, shown(draft)
        owner = next((f for f in figures if holds_centre(grown(shown(f), *_REACH), box)), None)
        is_mark = draft.kind == "footer" or (draft.look.size > 2 * _WATERMARK_SIZE)
        if owner and not is_mark and draft.lines <= (_MOST_LABELS if draft.grid else _MOST_LINES):
            text = " ".join(filter(None, chain(*draft.grid.rows))) if draft.grid else draft.text
            owner.text = f"{owner.text}\n{text}".strip()
            continue
        if is_mark or (not draft.grid and _is_in_margin(box, view)):
            draft.kind, draft.marker = "footer", ""
        asides.append(draft)
    for box, text in page.comments:
        asides.append(note := Draft("note", *box, text=text, is_set_apart=True))
        place(note, page.number, page.to_view)
    return asides


def _slanted(page: Page) -> list[Draft]:
    drafts = []
    repeats = [word.text for word in page.slanted]
    for word in page.slanted:
        is_watermark = word.size >= _WATERMARK_SIZE or (
            len(word.text) > 8 and repeats.count(word.text) > 3
        )
        draft = Draft(
            "footer" if is_watermark else "paragraph",
            word.left,
            word.top,
            word.right,
            word.bottom,
            word.text,
            lines=1,
        )
        place(draft, page.number, page.to_view)
        drafts.append(draft)
    return drafts


def _is_in_margin(box: Box, view: Box) -> bool:
    x, y = centre(box) / view.right, (box.top + box.bottom) / 2 / view.bottom
    return min(x, 1 - x) < _MARGIN or min(y, 1 - y) < _MARGIN / 2
