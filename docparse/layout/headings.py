"""Which paragraphs are headings: those that stand out from the body type, and lead into text."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import median_low

from docparse.document import Place
from docparse.layout import patterns
from docparse.layout.draft import Draft, Leaf, Look
from docparse.layout.geometry import overlap_across
from docparse.layout.text import without_start
from docparse.page import Font

_WELL_KNOWN = re.compile(
    r"(?i)(?:abstract|introduction|background|methods?|results|discussion|conclusions?|references"
    r"|bibliography|acknowledge?ments?|(?:table of )?contents|summary|appendix|funding)\W?$"
)
_NOT_A_TITLE = re.compile(r"@|https?:|www\.|[=<>]|^\W*\d[\d\W]*\w{0,2}$")


def body_look(leaves: Sequence[Leaf]) -> Look:
    weights: Counter[tuple[float, Font]] = Counter()
    for leaf in leaves:
        for draft in leaf.drafts:
            if draft.kind in ("paragraph", "list_item"):
                # Running text counts for more than labels and reference lists.
                weight = (2 if draft.lines > 1 else 1) * (0.5 if draft.kind == "list_item" else 1)
                weights[draft.look.size, draft.look.font] += int(len(draft.text) * weight) + 1
    if not weights:
        return Look()
    most = max(weights.values())
    size, font = max(
        (key for key, weight in weights.items() if weight > max(0.5 * most, min(400, most - 1))),
        key=lambda key: (key[0], weights[key]),
    )
    if most < 600:  # a cover or a slide, whose largest type may be most of its text
        sizes = [
            d.look.size
            for leaf in leaves
            for d in leaf.drafts
            if d.text or d.grid
            for _ in range(d.lines)
        ]
        if (usual := median_low(sizes)) < size / 1.14:
            size, font = usual, Font(font.name)
    return Look(size, font, bold=float(font.bold), italic=float(font.italic))


def mark_headings(leaves: Sequence[Leaf], body: Look) -> None:
    flow = [
        (d, leaf)
        for leaf in leaves
        for d in leaf.drafts
        if d.kind not in ("header", "footer", "footnote") and not d.is_set_apart
    ]
    drafts: list[Draft | None] = [None, *(draft for draft, _ in flow), None]
    for index, (draft, leaf) in enumerate(flow, 1):
        if (
            _could_be_heading(draft)
            and _score(draft, drafts[index - 1], drafts[index + 1], body, leaf) >= 2
        ):
            draft.kind = "heading"
    _drop_bylines([draft for draft, leaf in flow if leaf is leaves[0]])
    for leaf in leaves:
        _split_lead_ins(leaf)


def _could_be_heading(draft: Draft) -> bool:
    text = draft.text
    return (
        draft.kind in ("paragraph", "list_item")
        and draft.lines <= 5
        and len(text) <= 250
        and not draft.is_entry
        and not patterns.BULLET.match(text)
        and not patterns.SOURCE_NOTE.match(text)
        and sum(map(str.isalpha, text)) >= max(2, 0.4 * len(text))
        and not _NOT_A_TITLE.search(text)
        and sum(span["style"] == "sup" for span in draft.spans) < 2  # authors' affiliations
        and (draft.confidence is None or draft.confidence > 0.7)
    )


def _gap(upper: Draft | None, lower: Draft | None, size: float) -> float | None:
    if (
        upper
        and lower
        and upper.places[0]["page"] == lower.places[0]["page"]
        and lower.top > upper.top
        and overlap_across(upper, lower) > -4 * size
    ):
        return (lower.top - upper.bottom) / size
    return None


def _score(
    draft: Draft, before: Draft | None, after: Draft | None, body: Look, leaf: Leaf
) -> float:
    """Two or more makes a heading."""
    look, text = draft.look, draft.text
    leads_text = after is not None and (
        after.kind in ("list_item", "code")
        or (after.kind == "paragraph" and (after.lines > 1 or len(after.text) > 50))
    )
    # Beside small print, a heading can be smaller than the body.
    beside = (
        after.look
        if leads_text and after and after.kind != "code" and after.look.size < body.size
        else body
    )
    above, below = _gap(before, draft, body.size), _gap(draft, after, body.size)
    ratio = look.size / body.size
    if below is not None and below < 1.5 and leads_text and not leaf.is_recognised:
        ratio = max(ratio, min(look.size / beside.size, 1.1 if ratio < 1.04 else 1.3))
    if leaf.is_recognised:
        ratio = 1 + (ratio - 1) * 0.6 if abs(ratio - 1) > 0.12 else 1
    score = 2.6 if ratio > 1.35 else 2.1 if ratio > 1.14 else 1.0 if ratio > 1.04 else 0.0
    if look.size < (0.8 if leaf.is_recognised else 0.93) * beside.size:
        score -= 1.2 if look.size < 0.8 * beside.size or not leads_text else 0.4
    elif ratio < 0.93:
        score -= 0.3
    words = len(text.split())
    is_upper = text.isupper() and len(text) > 3
    if look.bold > 0.85 and not body.font.bold:
        score += 1.8
    elif look.italic > 0.85 and not body.font.italic:
        score += 0.9
    elif (
        look.font.name != body.font.name
        and look.font.name != beside.font.name
        and look.bold < 0.1
        and look.mono < 0.5
    ):
        score += 0.8
    if _colour_distance(
        look.font.colour, (after.look if leads_text and after else body).font.colour
    ) > 90 and not any(s["style"] == "link" for s in draft.spans):
        score += 0.9
    if is_upper:
        score += 1.1
    if any(
        s["style"] == "underline" and s["end"] - s["start"] > 0.8 * len(text) for s in draft.spans
    ):
        score += 1.0
    if number := patterns.SECTION_NUMBER.match(text):
        score += 1.1 if number[2] else 0.4 if number[1] else 0.6
    elif patterns.DIVISION.match(text):
        score += 0.8
    if _WELL_KNOWN.match(text[number.end() :] if number else text):
        score += 1.2
    if look.tag[:1] == "H" or look.tag == "Title":
        score += 2

    if above is not None and above < 0.35 and before and before.kind != "heading":
        score -= 0.7
    elif leads_text and below is not None and (above is None or above > below + 0.15):
        score += 0.6
    elif leads_text:
        score += 0.3
    if after is None or (below is None and ratio < 1.3 and not leads_text):
        score -= 0.8
    elif below is not None and below > 6 and before and before.kind == "heading":
        score -= 1.2  # a date or a name on a cover
    elif after.kind == "figure" and ratio < 1.14:
        score -= 0.4
    elif not leads_text and below is not None and after.look[:2] != look[:2]:
        score += 0.25
    if before and before.kind == "caption" and above is not None and above < 1:
        score -= 1.5
    for other in (before, after):
        if (
            other
            and other.kind in ("paragraph", "list_item")
            and other.look[:3] == look[:3]
            and (other.lines > 2 or len(other.text) > 110)
        ):
            score -= 1.0  # the text beside it is set the same way

    if text[-1] in ".,;" and not text.endswith("..."):
        score -= 1.4 if words > 6 or text[-1] != "." else 0.7
    elif text[-1] == ":":
        score -= 0.1 if words < 8 else 0.9
    if text[0].islower() or text[0] in '(“"':
        score -= 1.0
    if re.search(r"[a-z]{3}[.:] [A-Z0-9]", text) and ratio < 1.14:
        score -= 0.4
    if "\n" in text and ratio < 1.35 and not is_upper:
        score -= 0.8  # lines that end early, as in an address
    limit = 26 if ratio > 1.35 else 15
    return (
        score
        - 0.12 * max(words - limit, 0)
        - (0.6 * max(draft.lines - 2, 0) if ratio < 1.35 else 0)
    )


def _colour_distance(a: int, b: int) -> int:
    return sum(abs(x - y) for x, y in zip(a.to_bytes(3), b.to_bytes(3), strict=True))


def _split_lead_ins(leaf: Leaf) -> None:
    drafts = []
    for draft in leaf.drafts:
        if draft.lead_in and draft.kind == "paragraph":
            title = draft.text[: draft.lead_in].rstrip(".:—–- ")
            page, (left, top, right, bottom) = draft.places[0]["page"], draft.places[0]["bbox"]
            height = (bottom - top) / draft.lines
            right = min(right, left + 0.45 * height * len(title))
            places = [Place(page=page, bbox=[left, top, round(right, 2), round(top + height, 2)])]
            drafts.append(replace(draft, kind="heading", text=title, spans=[], places=places))
            rest = len(draft.text) - len(draft.text[draft.lead_in :].lstrip())
            draft.text, draft.spans = without_start(draft.text, draft.spans, rest)
        drafts.append(draft)
    leaf.drafts = drafts


def _drop_bylines(first_page: list[Draft]) -> None:
    """Authors and their institutes, under a paper's title, are set large but head nothing."""
    headings = [draft for draft in first_page if draft.kind == "heading"]
    if not headings or not any(
        re.match(r"(?i)abstract|a b s|(?:\w+\.? )?introduction", d.text) for d in first_page
    ):
        return
    title = max(headings[:4], key=lambda draft: draft.look.size)
    start = first_page.index(title)
    if patterns.SECTION_NUMBER.match(title.text) or _WELL_KNOWN.match(title.text):
        return
    for draft in first_page[:start]:
        if draft.kind == "heading" and draft.look.size < title.look.size:
            draft.kind = "paragraph"
    for draft in first_page[start + 1 :]:
        if re.match(r"(?i)abstract|(?:\w+\.? )?introduction", draft.text) or len(draft.text) > 450:
            return
        if draft.kind == "heading":
            draft.kind = "paragraph"
