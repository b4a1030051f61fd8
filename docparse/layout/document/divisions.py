"""Parts, chapters, items and notes: headings that name their rank and come in a series."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from docparse.language.labels import division_in
from docparse.layout.draft import Draft, Look
from docparse.layout.typography import (
    A_BIT_LARGER,
    PASSAGE,
)

_RANKS = "part", "chapter", "article", "section", "note"  # from the widest to the narrowest
_TITLED = re.compile(r"\s*$|\s*[.:–—-]+\s*(?:$|[^a-z\s])|\s+[^\W\d_a-zß-ÿа-я]|[(（]\w\w")
_FEWEST_MEMBERS = 3  # divisions of one rank that make a series
_LONGEST_DIVISION = 220  # characters in its title


class Division(NamedTuple):
    rank: int
    number: tuple[int, str]  # 7A is (7, "A")


def division_of(text: str) -> Division | None:
    """Returns the division that the text is the title of, and does not just mention."""
    if not (found := division_in(text)) or not _TITLED.match(text, found.end):
        return None
    return Division(_RANKS.index(found.kind), found.number)


def in_a_series(drafts: Sequence[Draft], body: Look) -> set[Draft]:
    """Returns the short lines that stand out at all, and count up through the document."""
    series: dict[int, list[tuple[Division, Draft]]] = defaultdict(list)
    for draft in drafts:
        is_short = draft.lines <= PASSAGE and len(draft.text) < _LONGEST_DIVISION
        is_line = draft.kind == "paragraph" and is_short and not (draft.is_entry or draft.fields)
        if is_line and (division := division_of(draft.text)) and _stands_out(draft, body):
            series[division.rank].append((division, draft))
    return {
        draft
        for members in series.values()
        if sum(a < b for (a, _), (b, _) in pairwise(members)) + 1 >= _FEWEST_MEMBERS
        for _, draft in members
    }


def _stands_out(draft: Draft, body: Look) -> bool:
    is_underlined = any(span["style"] == "underline" for span in draft.spans)
    is_heavier = 2 * draft.look.bold > 1 and not body.is_bold
    is_larger = draft.look.size > A_BIT_LARGER * body.size
    return is_heavier or is_underlined or is_larger or draft.text.isupper()


def nest_under_divisions(headings: Sequence[Draft], top: int) -> None:
    """Puts the headings between two of a series under the first, whatever their type."""
    divisions = {h: division for h in headings if (division := division_of(h.text))}
    by_rank: dict[int, list[Draft]] = defaultdict(list)
    for heading, division in divisions.items():
        by_rank[division.rank].append(heading)
    members = {h for found in by_rank.values() if len(found) >= _FEWEST_MEMBERS for h in found}
    goes_on = {
        a for found in by_rank.values() for a, b in pairwise(found) if divisions[a] < divisions[b]
    }
    path: list[tuple[Draft, int]] = []  # the open headings, each with its level by type alone

    def holds(outer: Draft, level: int, inner: Draft) -> bool:
        if inner in members:
            return outer in members and divisions[outer].rank < divisions[inner].rank
        return level < inner.level or (outer in members and outer in goes_on)

    for heading in headings if members else ():
        while path and not holds(*path[-1], heading):
            path.pop()
        path.append((heading, heading.level))
        if path[0][0] in members:
            heading.level = top + len(path) - 1
