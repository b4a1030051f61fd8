"""Text outside a page's flow: turned and slanted text, text in pictures, and comments."""

from itertools import chain

from docparse.layout.draft import Draft, place, shown, words_of
from docparse.layout.geometry import area, around, centre_x, grown, holds_centre
from docparse.layout.typography import (
    MOSTLY,
    PASSAGE,
)
from docparse.page import Box, Page

_SIDE_MARGIN = 0.1  # share of the page's width in which stamps stand; half that of its height
_WATERMARK_SIZE = 20  # points: slanted text this large is one, and turned text of twice that
_SHORTEST_WATERMARK = 8  # characters in a small one
_FEWEST_TILES = 3  # times that a small one is repeated
_LARGE_PICTURE = 0.3  # share of the page's area
_WORDS_OF_A_LABEL = 5  # words on a line: more are a sentence
_REACH = 30, 20  # points from a figure to its turned labels, across and down
_MOST_LABELS = 40  # labels on a slanted scale


def asides_of(page: Page, turned: list[Draft], figures: list[Draft]) -> list[Draft]:
    """Returns turned and slanted text, and comments. What is beside a figure becomes its label."""
    view = page.to_view(Box(0, 0, page.width, page.height))
    asides = []
    for draft in turned + _slanted(page):
        draft.is_set_apart, box = True, shown(draft)
        owner = next((f for f in figures if holds_centre(grown(shown(f), *_REACH), box)), None)
        is_mark = draft.kind == "footer" or (draft.look.size > 2 * _WATERMARK_SIZE)
        most = _MOST_LABELS if draft.grid or draft.kind == "figure" else PASSAGE
        if owner and not is_mark and draft.lines <= most:
            owner.text = f"{owner.text}\n{words_of(draft)}".strip()
            continue
        if is_mark or (not draft.grid and _is_in_margin(box, view)):
            draft.kind, draft.marker = "footer", ""
        asides.append(draft)
    for box, text in page.comments:
        asides.append(note := Draft("note", *box, text=text, is_set_apart=True))
        place(note, page.number, page.to_view)
    return asides


def passages_in_pictures(
    page: Page, insets: list[list[Draft]], figures: list[Draft]
) -> list[list[Draft]]:
    """Returns the sentences and tables in pictures. Loose words become their labels."""
    passages = []
    for drafts in filter(None, insets):
        box = around(map(shown, drafts))
        owner = next((f for f in figures if holds_centre(shown(f), box)), None)
        is_small = owner and area(owner) < _LARGE_PICTURE * page.width * page.height
        solid = sum(len(words_of(draft)) for draft in drafts if _is_solid(draft))
        if owner and is_small and solid < MOSTLY * sum(len(words_of(d)) for d in drafts):
            owner.text = "\n".join([owner.text, *map(words_of, drafts)]).strip()
            owner.confidence = min(draft.confidence or 0 for draft in drafts)
            continue
        for draft in drafts:
            draft.is_set_apart = True
        passages.append(drafts)
    return passages


def _is_solid(draft: Draft) -> bool:
    if draft.grid:
        cells = [*chain(*draft.grid.rows)]
        return sum(map(bool, cells)) > MOSTLY * len(cells)
    if draft.kind == "formula":
        return True
    return len(draft.text.split()) > _WORDS_OF_A_LABEL * (draft.text.count("\n") + 1)


def _slanted(page: Page) -> list[Draft]:
    drafts = []
    repeats = [word.text for word in page.slanted]
    for word in page.slanted:
        is_watermark = word.size >= _WATERMARK_SIZE or (
            len(word.text) > _SHORTEST_WATERMARK and repeats.count(word.text) > _FEWEST_TILES
        )
        draft = Draft(
            "footer" if is_watermark else "paragraph", *around([word]), word.text, lines=1
        )
        place(draft, page.number, page.to_view)
        drafts.append(draft)
    return drafts


def _is_in_margin(box: Box, view: Box) -> bool:
    x, y = centre_x(box) / view.right, (box.top + box.bottom) / 2 / view.bottom
    return min(x, 1 - x) < _SIDE_MARGIN or min(y, 1 - y) < _SIDE_MARGIN / 2
