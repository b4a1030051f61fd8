"""Reading order. The file's drawing order is followed where geometry finds no fault with it."""

from collections.abc import Iterable
from itertools import pairwise
from operator import attrgetter

from docparse.layout.draft import Draft
from docparse.layout.geometry import (
    P,
    Placed,
    around,
    height,
    overlap_across,
    overlap_down,
    strips_of,
    width,
)
from docparse.layout.measures import NEARLY_ALL
from docparse.layout.typography import (
    PASSAGE,
)
from docparse.page import Box

_LEFT = attrgetter("left")
_SLACK = 2.0  # points by which boxes may overlap and still be apart
_SAME_TOP = 4  # points between the tops of drafts that stand level
_NARROWEST_COLUMN = 45  # points: a narrower one holds only numbers or labels
_LONGEST_MARKER = 3  # characters: so short a draft may be drawn at any time
_MOST_DRAFTS_COMPARED = 250  # drafts: with more, comparing each pair costs too much
_DEEPEST_CUT = 40  # cuts within cuts
_MOST_BRIDGES_TRIED = 12  # drafts that are tried as the one across a gutter


def in_reading_order(drafts: list[Draft], trust_drawing_order: bool) -> list[Draft]:
    """Returns the drafts as they were drawn, if that is trusted and sound; else by geometry."""
    by_geometry = _cut(drafts, depth=0)
    if not trust_drawing_order or len(drafts) > _MOST_DRAFTS_COMPARED:
        return by_geometry
    flowing = [
        draft
        for draft in drafts
        if (draft.kind in ("paragraph", "list_item", "code") and len(draft.text) > _LONGEST_MARKER)
        or draft.grid
    ]
    as_drawn = _without_strays(sorted(flowing, key=lambda draft: draft.order))
    kept, total = (sum(len(draft.text) for draft in part) for part in (as_drawn, flowing))
    if kept < NEARLY_ALL * total or _zigzags(as_drawn):
        return by_geometry
    return _with_the_rest(as_drawn, by_geometry)


def _must_precede(a: Draft, b: Draft) -> bool:
    if overlap_across(a, b) > _SLACK:
        return a.bottom < b.top + _SLACK and a.top < b.top
    return overlap_down(a, b) > _SLACK and a.left < b.left


def _without_strays(as_drawn: list[Draft]) -> list[Draft]:
    """Drops, worst first, the drafts that were drawn out of place."""
    conflicts: dict[Draft, set[Draft]] = {}
    for index, earlier in enumerate(as_drawn):
        for later in as_drawn[index + 1 :]:
            if later.top < earlier.bottom and _must_precede(later, earlier):
                conflicts.setdefault(earlier, set()).add(later)
                conflicts.setdefault(later, set()).add(earlier)
    strays = set()
    while any(conflicts.values()):
        worst = max(conflicts, key=lambda draft: (len(conflicts[draft]), -len(draft.text)))
        strays.add(worst)
        for other in conflicts.pop(worst):
            conflicts[other].discard(worst)
    return [draft for draft in as_drawn if draft not in strays]


def _zigzags(as_drawn: list[Draft]) -> bool:
    """Tells whether columns were drawn line by line, across the page."""
    return any(
        min(a.lines, b.lines) > 2
        and overlap_down(a, b) > 0
        and b.order - a.order < len(a.text.split()) / 2
        for a, b in pairwise(as_drawn)
    )


def _with_the_rest(as_drawn: list[Draft], by_geometry: list[Draft]) -> list[Draft]:
    """Puts each of the other drafts after the one that it follows by geometry."""
    placed = set(as_drawn)
    followers: dict[Draft | None, list[Draft]] = {}
    anchor = None
    for draft in by_geometry:
        if draft in placed:
            anchor = draft
        else:
            followers.setdefault(anchor, []).append(draft)
    return followers.get(None, []) + [
        d for draft in as_drawn for d in (draft, *followers.get(draft, ()))
    ]


def _cut(drafts: list[Draft], depth: int) -> list[Draft]:
    if len(drafts) < 2:
        return drafts
    parts = _columns(drafts)
    if len(parts) == 1:
        parts = _sections(strips_of(drafts, _SLACK))
    if len(parts) == 1:
        parts = _without_the_bridge(drafts)
    if len(parts) == 1 or depth > _DEEPEST_CUT:
        return sorted(drafts, key=lambda draft: (round(draft.top / _SAME_TOP), draft.left))
    return [draft for part in parts for draft in _cut(part, depth + 1)]


def _columns(drafts: Iterable[P]) -> list[list[P]]:
    columns: list[list[P]] = []
    right = -float("inf")
    for draft in sorted(drafts, key=_LEFT):
        if draft.left > right - _SLACK:
            columns.append([])
        columns[-1].append(draft)
        if draft.right > right:
            right = draft.right
    # Things that lie one below the other are no columns, even if one is further right.
    if len(columns) == 2 and overlap_down(around(columns[0]), around(columns[1])) < 0:
        return sorted(columns, key=lambda column: column[0].top)
    return columns


def _sections(strips: list[list[Draft]]) -> list[list[Draft]]:
    """Joins strips that share a gutter, since their columns run on through them."""
    sections = [list(strips[0])]
    outline = _outline(*strips[0])
    for strip, after in zip(strips[1:], [*strips[2:], []], strict=False):
        own, both = _outline(*strip), _outline(*outline, *strip)
        has_columns = len(both) > 1 and (len(outline) > 1 or len(own) > 1)
        opens_next = (
            has_columns
            and len(strip) == 1
            and strip[0].lines < PASSAGE
            and bool(after)
            and (
                len(_outline(*both, *after)) == 1
                and after[0].top - strip[0].bottom < strip[0].top - max(d.bottom for d in outline)
            )
        )
        if has_columns and not opens_next and _are_columns(both):
            sections[-1] += strip
            outline = both
        else:
            sections.append(list(strip))
            outline = own
    return sections


def _outline(*parts: Placed) -> list[Box]:
    return list(map(around, _columns(parts)))


def _are_columns(outline: list[Box]) -> bool:
    """Tells columns from text with equation numbers or labels beside it."""
    return sum(width(column) > _NARROWEST_COLUMN for column in outline) > 1


def _without_the_bridge(drafts: list[Draft]) -> list[list[Draft]]:
    """Cuts round a picture or a quotation that is set across a gutter and hides it."""
    likeliest = sorted(drafts, key=lambda draft: (draft.kind != "figure", height(draft)))
    for bridge in likeliest[:_MOST_BRIDGES_TRIED]:
        rest = [draft for draft in drafts if draft is not bridge]
        parts = _columns(rest)
        if len(parts) > 1:
            return [parts[0], [bridge], *parts[1:]]
        if len(strips := strips_of(rest, _SLACK)) > 1:
            above = [d for strip in strips for d in strip if strip[0].top < bridge.top]
            return [part for part in (above, [bridge], [d for d in rest if d not in above]) if part]
    return [drafts]
