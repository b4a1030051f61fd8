"""Running headers and footers, told by how they repeat from page to page."""

import re
from collections import defaultdict
from statistics import median

from docparse.layout import patterns
from docparse.layout.draft import Draft, Leaf
from docparse.layout.geometry import middle, runs_of

_ZONE = 0.16  # of the page's height
_FURNITURE = ("header", "footer")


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
                if (in_body or is_lone) and not patterns.PAGE_NUMBER.fullmatch(draft.text):
                    draft.kind = "paragraph"
        leaf.drafts.sort(key=lambda draft: (draft.kind != "header") + (draft.kind == "footer"))


def _repeated(leaves: list[Leaf], body_size: float) -> set[Draft]:
    alike: dict[str, list[tuple[float, Draft, Leaf]]] = defaultdict(list)
    for leaf in leaves:
        for draft in leaf.drafts:
            if draft.text and not draft.is_set_apart and draft.kind != "caption":
                key = re.sub(r"\W+", "", re.sub(r"\d+", "0", draft.text.casefold()))
                if draft.bottom < _ZONE * leaf.height:
                    alike[key].append((draft.top, draft, leaf))
                elif draft.top > (1 - _ZONE) * leaf.height:
                    alike[key].append((draft.bottom - leaf.height, draft, leaf))
    repeated = set()
    for found in alike.values():
        for level in runs_of(found, lambda entry: entry[0], 4):
            pages = len({leaf.number for _, _, leaf in level})
            guessed = sum(draft.kind in _FURNITURE for _, draft, _ in level)
            if pages < 2 or (
                pages < max(0.35 * len(leaves), min(3, len(leaves))) and guessed * 2 < len(level)
            ):
                continue
            first = min(leaf.number for _, _, leaf in level)
            for y, draft, leaf in level:
                # A letterhead or a title is content where it first stands.
                is_title = (
                    y > 0
                    and leaf.number == first
                    and draft.kind not in _FURNITURE
                    and (first == 1 or draft.look.size > 1.15 * body_size)
                )
                if not is_title:
                    repeated.add(draft)
    return repeated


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
