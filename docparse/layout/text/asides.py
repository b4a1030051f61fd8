"""Text outside a page's flow: turned and slanted text, text in pictures, and comments."""

from itertools import chain

from docparse.layout.draft import Draft, Leaf, place
from docparse.layout.geometry import area, centre, grown, holds_centre, shared_area
from docparse.page import Box, Page

_MARGIN = 0.1  # of the page's width or height
_WATERMARK_SIZE = 20


def add_asides(
    leaf: Leaf, page: Page, turned: list[list[Draft]], insets: list[list[Draft]]
) -> None:
    view = page.to_view(Box(0, 0, page.width, page.height))
    figures = [draft for draft in leaf.drafts if draft.kind == "figure"]
    end = len(leaf.drafts) - sum(draft.kind == "footer" for draft in leaf.drafts)
    body, footers = leaf.drafts[:end], leaf.drafts[end:]
    for draft in [draft for drafts in turned for draft in drafts] + _slanted(page):
        draft.is_set_apart, box = True, _shown(draft)
        owner = next((f for f in figures if holds_centre(grown(_shown(f), 30, 20), box)), None)
        is_mark = draft.kind == "footer" or (draft.look.size > 2 * _WATERMARK_SIZE)
        if owner and not is_mark and draft.lines < (40 if draft.grid else 4):
            text = " ".join(filter(None, chain(*draft.grid.rows))) if draft.grid else draft.text
            owner.text = f"{owner.text}\n{text}".strip()
        elif is_mark or (not draft.grid and _is_in_margin(box, view)):
            draft.kind, draft.marker = "footer", ""
            footers.append(draft)
        else:
            body.append(draft)
    for drafts in filter(None, insets):
        first = _shown(drafts[0])
        index = next(
            (
                i
                for i, d in enumerate(body)
                if d.kind == "figure" and shared_area(_shown(d), first) > 0.5 * area(first)
            ),
            len(body) - 1,
        )
        for draft in drafts:
            draft.is_set_apart = True
        body[index + 1 : index + 1] = drafts
    for box, text in page.comments:
        body.append(note := Draft("note", *box, text=text, is_set_apart=True))
        place(note, page.number, page.to_view)
    leaf.drafts = body + footers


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


def _shown(draft: Draft) -> Box:
    return Box(*draft.places[0]["bbox"])


def _is_in_margin(box: Box, view: Box) -> bool:
    x, y = centre(box) / view.right, (box.top + box.bottom) / 2 / view.bottom
    return min(x, 1 - x) < _MARGIN or min(y, 1 - y) < _MARGIN / 2
