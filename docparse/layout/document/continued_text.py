"""Paragraphs that run on over a column or page break."""

from docparse.layout import patterns
from docparse.layout.draft import Draft
from docparse.layout.geometry import overlap_across, width
from docparse.layout.measures import SHORT_LINE, SPACE
from docparse.layout.text.spans import shifted
from docparse.layout.text.vocabulary import Vocabulary
from docparse.layout.typography import (
    AS_WIDE,
    SAME_SIZE,
    SMALLER,
)

_FLOATING = ("header", "footer", "footnote", "figure", "caption", "table", "note")


def join_paragraphs(drafts: list[Draft]) -> list[Draft]:
    """Returns the drafts, each continuation joined to the paragraph that it goes on with."""
    kept: list[Draft] = []
    open_draft: Draft | None = None
    end: Draft | None = None  # the latest part of `open_draft`
    for draft in drafts:
        if open_draft and end and _continues(end, draft):
            dropped, glue = Vocabulary().glue(open_draft.text, draft.text)
            start = open_draft.text[: len(open_draft.text) - dropped]
            for span in open_draft.spans:
                span["end"] = min(span["end"], len(start))
            open_draft.spans += shifted(draft.spans, len(start + glue))
            open_draft.text = start + glue + draft.text
            open_draft.places += draft.places
            open_draft.is_handwritten |= draft.is_handwritten
            end = draft
            continue
        kept.append(draft)
        if not (draft.kind in _FLOATING or draft.is_set_apart or _is_small_print(draft, end)):
            open_draft = end = draft
    return kept


def _is_small_print(draft: Draft, end: Draft | None) -> bool:
    """Tells whether it is a note between the two parts of an unfinished paragraph."""
    return (
        end is not None
        and end.kind != "heading"
        and not patterns.ends_sentence(end.text)
        and draft.kind == "paragraph"
        and draft.look.size < SMALLER * end.look.size
    )


def _continues(end: Draft, draft: Draft) -> bool:
    if (
        draft.kind != "paragraph"
        or end.kind not in ("paragraph", "list_item")
        or draft.is_set_apart
        or any(part.group or part.fields for part in (end, draft))
    ):
        return False
    size = end.look.size
    pages = draft.places[0]["page"] - end.places[0]["page"]
    is_next_column = pages == 0 and overlap_across(end, draft) < 0 and draft.top < end.bottom
    if not (is_next_column or pages == 1) or abs(draft.look.size - size) > SAME_SIZE * size:
        return False
    if (
        end.is_entry
        or draft.is_entry
        or width(end) < SHORT_LINE * size
        or patterns.ends_sentence(end.text)
    ):
        return False
    if draft.text[0].islower():
        return end.shortfall < SHORT_LINE * size and (
            end.lines > 1 or width(end) > AS_WIDE * width(draft)
        )
    are_full = min(end.lines, draft.lines) > 1 and end.shortfall < size
    are_alike = abs(width(end) - width(draft)) < 2 * size and end.look.font == draft.look.font
    return are_full and are_alike and abs(draft.indent) < SPACE * size
