"""Running headers and footers, told by how they repeat from page to page."""

import re
from collections import defaultdict
from statistics import median
from typing import NamedTuple

from docparse.layout import patterns
from docparse.layout.draft import Draft, Leaf
from docparse.layout.geometry import middle, runs_of

_ZONE = 0.19  # of the page's height
_FURNITURE = ("header", "footer")


class _Sighting(NamedTuple):
    y: float  # from the top, or negative from the bottom
    draft: Draft
    page: int


def settle_furniture(leaves: list[Leaf], body_size: float) -> None:
    """Corrects what each page guessed alone."""
    if len(leaves) < 2:
        return
    repeated = _repeated(leaves, body_size)
    tops, bottoms = _body_extents(leaves, repeated)
    regular = _at_regular_heights(leaves)
    for leaf in leaves:
        for draft in leaf.drafts:
            if draft in repeated:
                draft.kind, draft.marker = (
                    "header" if middle(draft) < leaf.height / 2 else "footer",
                    "",
                )
            elif draft.kind in _FURNITURE and not draft.is_set_apart and len(leaves) > 2:
                in_body = tops - 2 < middle(draft) and leaf.height - middle(draft) > bottoms - 2
                is_lone = draft not in regular and not patterns.IMPRINT.search(draft.text)
                is_title = draft.lines > 1 and draft.look.size > 0.95 * body_size
                if patterns.PAGE_NUMBER.fullmatch(draft.text):
                    in_a_row = sum(d.top < middle(draft) < d.bottom for d in leaf.drafts) > 1
                    is_content = in_body and is_lone and in_a_row  # a table's last figures
                else:
                    is_content = in_body or is_lone or is_title
                if is_content:
                    draft.kind = "paragraph"
        leaf.drafts.sort(key=lambda draft: (draft.kind != "header") + (draft.kind == "footer"))


def _repeated(leaves: list[Leaf], body_size: float) -> set[Draft]:
    alike: dict[str, list[_Sighting]] = defaultdict(list)
    for leaf in leaves:
        for draft in leaf.drafts:
            at_top = draft.bottom < _ZONE * leaf.height
            if not (at_top or draft.top > (1 - _ZONE) * leaf.height):
                continue
            if draft.text and not draft.is_set_apart and draft.kind != "caption":
                key = re.sub(r"\W+", "", re.sub(r"\d+", "0", draft.text.casefold()))
                y = draft.top if at_top else draft.bottom - leaf.height
                alike[key].append(_Sighting(y, draft, leaf.number))
    repeated = set()
    for found in alike.values():
        for level in runs_of(found, lambda sighting: sighting.y, 4):
            if _is_running(level, len(leaves), body_size):
                first = min(sighting.page for sighting in level)
                for y, draft, page in level:
                    # A letterhead or a title is content where it first stands.
                    opens = y > 0 and page == first and draft.kind not in _FURNITURE
                    if not (opens and (first == 1 or draft.look.size > 1.15 * body_size)):
                        repeated.add(draft)
    return repeated


def _is_running(level: list[_Sighting], page_count: int, body_size: float) -> bool:
    pages, draft = len({sighting.page for sighting in level}), level[0].draft
    if pages < 2:
        return False
    if 2 * sum(sighting.draft.kind in _FURNITURE for sighting in level) >= len(level):
        return _only_counts_pages(level) or draft.look.size < 0.95 * body_size
    is_large = draft.look.size > 1.3 * body_size
    if pages < max((0.8 if is_large else 0.35) * page_count, min(3, page_count)):
        return False
    varies = len({sighting.draft.text for sighting in level}) > 1
    is_title = is_large or draft.look.bold > 0.9 or patterns.DIVISION.match(draft.text)
    return _only_counts_pages(level) and not (
        varies and is_title and any(map(str.isalpha, draft.text))
    )


def _only_counts_pages(level: list[_Sighting]) -> bool:
    """Its numbers stay, or go up with the page. `Total 12.50` and `Total 80.00` are content."""
    numbers = ([int(n) for n in re.findall(r"\d{1,9}", s.draft.text)] for s in level)
    for column in zip(*numbers, strict=False):
        offsets = {number - sighting.page for number, sighting in zip(column, level, strict=True)}
        if min(len(set(column)), len(offsets)) > max(1, len(level) / 3):
            return False
    return True


def _at_regular_heights(leaves: list[Leaf]) -> set[Draft]:
    """A header whose words change, as with each chapter, still keeps its place."""
    guesses = [
        (draft.top if draft.kind == "header" else draft.bottom - leaf.height, draft, leaf.number)
        for leaf in leaves
        for draft in leaf.drafts
        if draft.kind in _FURNITURE
    ]
    levels = runs_of(guesses, lambda guess: guess[0], 2)
    least = max(2, 0.3 * len(leaves))
    return {d for level in levels if len({n for *_, n in level}) >= least for _, d, _ in level}


def _body_extents(leaves: list[Leaf], repeated: set[Draft]) -> tuple[float, float]:
    """The usual top and bottom margins."""
    tops, bottoms = [], []
    for leaf in leaves:
        body = [
            d
            for d in leaf.drafts
            if d.kind not in _FURNITURE
            and d not in repeated
            and not d.is_set_apart
            and d.kind != "figure"
        ]
        if body:
            tops.append(min(draft.top for draft in body))
            bottoms.append(leaf.height - max(draft.bottom for draft in body))
    if not tops:
        return float("inf"), float("inf")
    return median(sorted(tops)[: len(tops) // 2 + 1]), median(sorted(bottoms)[: len(tops) // 2 + 1])
