"""The type of a document's running text, against which titles and small print are told."""

from collections import Counter
from collections.abc import Sequence
from statistics import median_low

from docparse.layout.draft import DraftedPage, Look
from docparse.layout.typography import LARGER
from docparse.page import Font

_ITEM_WEIGHT = 0.5  # of a list item's characters, against a paragraph's
_BOLD_WEIGHT = 0.3  # of bold characters, against plain ones
_SOME_TEXT = 400  # weighted characters: a larger type with fewer is not the body's
_LITTLE_TEXT = 600  # weighted characters: with fewer, it is a cover or a slide


def body_look(pages: Sequence[DraftedPage]) -> Look:
    """Returns the largest type that holds much of the running text.

    A page's `usual_size` counts every word instead, since it is the scale for that page's gaps.
    """
    drafts = [draft for drafted in pages for draft in drafted.drafts if draft.text or draft.grid]
    weights: Counter[tuple[float, Font]] = Counter()
    for draft in drafts:
        if draft.kind in ("paragraph", "list_item"):
            weight = min(draft.lines, 2) * (_ITEM_WEIGHT if draft.kind == "list_item" else 1)
            weight *= _BOLD_WEIGHT if draft.look.font.bold else 1
            weights[draft.look.size, draft.look.font] += int(len(draft.text) * weight) + 1
    if not weights:
        return Look()
    most = max(weights.values())
    much = [key for key, n in weights.items() if n > max(most / 2, min(_SOME_TEXT, most - 1))]
    size, font = max(much, key=lambda key: (key[0], weights[key]))
    if most < _LITTLE_TEXT:  # its largest type may be most of its text, so lines are counted
        usual = median_low([d.look.size for d in drafts for _ in range(d.lines)] or [size])
        if usual < size / LARGER:
            size, font = usual, Font(font.name)
        elif font.bold and any(d.grid and 2 * d.look.bold < 1 for d in drafts):
            font = Font(font.name)  # the bold text was the titles of tables
    return Look(size, font, bold=float(font.bold), italic=float(font.italic))
