"""Heading levels that hold across a document: from bookmarks, tags, numbering and type."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from docparse.layout.document.divisions import nest_under_divisions
from docparse.layout.document.lists import read_counts
from docparse.layout.draft import Draft, DraftedPage
from docparse.layout.markers import SECTION_NUMBER
from docparse.layout.typography import (
    SAME_MEASURED_SIZE,
    SAME_SIZE,
)
from docparse.page import Bookmark

OPENING_HEADINGS = 3  # headings from the start, among which the title is
_DEEPEST = 6  # levels, as in Markdown
_LONGEST_BOOKMARK = 300  # characters in a paragraph that a bookmark can name
_LONGEST_ACRONYM = 6  # capitals that make no style
_GOOD_PART = 0.4  # share of the headings that one kind of evidence must cover


class _Style(NamedTuple):
    """Sorts with the most prominent last."""

    size: float
    upper: bool
    bold: bool
    upright: bool


def _key(title: str) -> str:
    number = SECTION_NUMBER.match(title) or re.match(r"[IVX]+(?:-[A-Z])? |[A-Z] ", title)
    return re.sub(r"[\W_]+", "", title[number.end() if number else 0 :].casefold())


def apply_bookmarks(pages: Sequence[DraftedPage], bookmarks: Sequence[Bookmark]) -> None:
    """Makes each short paragraph that a bookmark names a heading, at the bookmark's level."""
    if len(bookmarks) < 2:
        return
    named: dict[str, list[Draft]] = defaultdict(list)
    for drafted in pages:
        for draft in drafted.drafts:
            if (
                draft.kind in ("heading", "paragraph", "list_item")
                and len(draft.text) < _LONGEST_BOOKMARK
                and not (draft.is_entry or draft.fields)
            ):
                named[_key(draft.text)].append(draft)
    is_nested = len({bookmark.level for bookmark in bookmarks}) > 1
    for title, level, page in bookmarks:
        found = [
            d
            for d in named.get(_key(title), ())
            if not d.level and page in (None, d.places[0]["page"])
        ]
        if found and _key(title):
            draft = min(found, key=lambda draft: draft.kind != "heading")
            draft.kind = "heading"
            draft.level = level if is_nested else 0


def set_levels(pages: Sequence[DraftedPage]) -> None:
    """Gives each heading its level. A title has level 1 to itself."""
    headings = [draft for drafted in pages for draft in drafted.drafts if draft.kind == "heading"]
    if not headings:
        return
    is_recognised = any(drafted.is_recognised for drafted in pages)
    styles = _styles(headings, SAME_MEASURED_SIZE if is_recognised else SAME_SIZE)
    title = _title(headings, styles)
    rest = [heading for heading in headings if heading is not title]
    stated = (told := _stated_levels(rest)) or _numbered_levels(rest)
    levels_of: dict[_Style, set[int]] = defaultdict(set)
    for heading, level in stated.items():
        levels_of[styles[heading]].add(level)
    open_sections: list[tuple[_Style, int]] = []
    first_levels: dict[_Style, int] = {}
    for heading in rest:
        style = styles[heading]
        if heading in stated:
            level = stated[heading]
        elif style in levels_of:
            level = min(levels_of[style])
        else:
            level = next(
                (above + 1 for other, above in reversed(open_sections) if other > style), 1
            )
            if heading is not rest[0]:  # that may be a subtitle, in any type
                level = first_levels[style] = min(level, first_levels.get(style, level))
        open_sections = [*(entry for entry in open_sections if entry[1] < level), (style, level)]
        heading.level = level + (title is not None)
    if not told:
        nest_under_divisions(rest, top=1 + (title is not None))
    for heading in rest:
        heading.level = min(heading.level, _DEEPEST)
    if title:
        title.level = 1


def _styles(headings: list[Draft], tolerance: float) -> dict[Draft, _Style]:
    rounded: dict[float, float] = {}
    largest = float("inf")
    for size in sorted({heading.look.size for heading in headings}, reverse=True):
        if size < largest * (1 - tolerance):
            largest = size
        rounded[size] = largest
    in_capitals = {h.look[:2] for h in headings if h.text.isupper() and h.text[_LONGEST_ACRONYM:]}
    return {
        h: _Style(
            rounded[h.look.size],
            h.text.isupper() and h.look[:2] in in_capitals,
            2 * h.look.bold > 1,
            2 * h.look.italic < 1,
        )
        for h in headings
    }


def _title(headings: list[Draft], styles: dict[Draft, _Style]) -> Draft | None:
    """Returns one of the first headings, if nothing else in the document is as large."""
    first = max(headings[:OPENING_HEADINGS], key=lambda heading: styles[heading].size)
    rivals = sum(styles[heading].size >= styles[first].size for heading in headings)
    return first if rivals == 1 and not SECTION_NUMBER.match(first.text) else None


def _stated_levels(headings: list[Draft]) -> dict[Draft, int]:
    """Returns the levels that bookmarks, or else tags, give to a good part of the headings."""
    marked = {heading: heading.level for heading in headings if heading.level}
    tagged = {h: int(h.look.tag[1]) for h in headings if re.fullmatch(r"H\d", h.look.tag)}
    for levels in (marked, tagged):
        if len(levels) >= _GOOD_PART * len(headings) and len(set(levels.values())) > 1:
            ranks = {level: rank for rank, level in enumerate(sorted(set(levels.values())), 1)}
            return {heading: ranks[level] for heading, level in levels.items()}
    return {}


def _numbered_levels(headings: list[Draft]) -> dict[Draft, int]:
    """Returns levels by number: `2.1` under `2`, and each new kind of counter under the last."""
    numbers = {h: found[0] for h in headings if (found := SECTION_NUMBER.match(h.text))}
    counts = read_counts(numbers)
    styles = list(dict.fromkeys(count.style for count in counts.values()))
    levels = {h: styles.index(count.style) + len(count.value) for h, count in counts.items()}
    is_outline = len(levels) >= _GOOD_PART * len(headings) or len(set(levels.values())) > 1
    return levels if is_outline else {}
