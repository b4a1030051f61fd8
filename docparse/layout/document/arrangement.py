"""A page's drafts in reading order, once its furniture is known."""

from docparse.layout.document.furniture.bars import in_rows
from docparse.layout.draft import Draft, DraftedPage, shown
from docparse.layout.geometry import area, centre_x, overlap_across, shared_area
from docparse.layout.text.units import in_whole_units


def arrange(drafted: DraftedPage) -> None:
    """Orders the page's drafts: headers, body, footnotes, asides and footers."""
    body = [draft for draft in drafted.drafts if not draft.is_furniture]
    pages, is_typed = [body], drafted.source == "text-layer"
    if (fold := drafted.fold) is not None:
        pages = [
            [d for d in body if (centre_x(d) > fold) == is_right] for is_right in (False, True)
        ]
    body = [
        draft
        for page in pages
        for draft in sorted(in_whole_units(page, drafted.panels, is_typed), key=_is_footnote)
    ]
    for drafts in drafted.insets:
        index = _place_of(drafts[0], body)
        body[index:index] = drafts
    drafted.drafts = [
        *in_rows(draft for draft in drafted.drafts if draft.kind == "header"),
        *body,
        *(draft for draft in drafted.asides if not draft.is_furniture),
        *in_rows(draft for draft in drafted.drafts if draft.kind == "footer"),
        *(draft for draft in drafted.asides if draft.is_furniture),
    ]


def _is_footnote(draft: Draft) -> bool:
    return draft.kind == "footnote"


def _place_of(first: Draft, body: list[Draft]) -> int:
    """Returns where a picture's text goes: after its figure, or else what stands above it."""
    box, after = shown(first), 0
    for index, draft in enumerate(body, 1):
        other = shown(draft)
        if draft.kind == "figure" and 2 * shared_area(other, box) > area(box):
            return index
        if other.top < box.top and (overlap_across(other, box) > 0 or not after):
            after = index
    return after
