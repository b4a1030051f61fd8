"""Which paragraphs are headings: those that stand out from the body type, and lead into text."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median_low

from docparse.document import Place
from docparse.language import words
from docparse.language.labels import (
    SOURCE_NOTE,
    division_in,
    is_date_line,
    is_division,
    is_usual_heading,
)
from docparse.language.scripts import WIDE
from docparse.layout import patterns
from docparse.layout.document.divisions import division_of, in_a_series
from docparse.layout.document.furniture.margins import is_page_number
from docparse.layout.document.heading_score import (
    DISPLAY,
    LARGER,
    NEAR_MISS,
    THRESHOLD,
    PossibleHeading,
    gap_between,
)
from docparse.layout.draft import Draft, DraftedPage, Look, shown
from docparse.layout.geometry import around, overlap_across
from docparse.layout.markers import BULLET, SECTION_NUMBER, counts_of, number_in
from docparse.layout.text.spans import shifted, without_start
from docparse.page import Font

_NUMBER_GAP = 2.5  # in font sizes, between a chapter's number and its title
_MOSTLY = 0.6
_FEWEST_ENTRIES = 5  # of a contents page
_NOT_A_TITLE = re.compile(r"@|https?:|www\.|[=<>☐☒☑]|^\W*\d[\d\W]*\w{0,2}$")
_KEY_FIGURE = re.compile(r"\W{0,2}\d\S{2,}\n")
_LIST_WEIGHT, _BOLD_WEIGHT = 0.5, 0.3  # weights
_HALF, _LETTERS, _LEGIBLE = 0.5, 0.4, 0.7  # shares
# In characters:
_SOME_TEXT, _LITTLE_TEXT = 400, 600
_LONGEST_TITLE, _ABSTRACT = 250, 450
_SPACED_TITLE = 24  # A B S T R A C T
_OVER_KICKER = 1.3  # times its size
_FEWEST_RUN_IN, _MOST_RETURNS, _MOST_LINES = 4, 6, 5  # counts
_NEXT_LINE_GAP, _KICKER_GAP, _LETTER_WIDTH = 0.5, 1.2, 0.45  # in font sizes
_FEWEST_IN_A_ROSTER = 3  # lines in one type, with no text between them
_OPENING_HEADINGS = 4  # among which the title is


def body_look(pages: Sequence[DraftedPage]) -> Look:
    weights: Counter[tuple[float, Font]] = Counter()
    for drafted in pages:
        for draft in drafted.drafts:
            if draft.kind in ("paragraph", "list_item"):
                # Running text counts for more than labels, reference lists and bold type.
                weight = (2 if draft.lines > 1 else 1) * (
                    _LIST_WEIGHT if draft.kind == "list_item" else 1
                )
                weight *= _BOLD_WEIGHT if draft.look.font.bold else 1
                weights[draft.look.size, draft.look.font] += int(len(draft.text) * weight) + 1
    if not weights:
        return Look()
    most = max(weights.values())
    size, font = max(
        (
            key
            for key, weight in weights.items()
            if weight > max(_HALF * most, min(_SOME_TEXT, most - 1))
        ),
        key=lambda key: (key[0], weights[key]),
    )
    if most < _LITTLE_TEXT:  # a cover or a slide, whose largest type may be most of its text
        sizes = [
            d.look.size
            for drafted in pages
            for d in drafted.drafts
            if d.text or d.grid
            for _ in range(d.lines)
        ]
        if (usual := median_low(sizes)) < size / LARGER:
            size, font = usual, Font(font.name)
        elif font.bold and any(d.grid and d.look.bold < _HALF for f in pages for d in f.drafts):
            font = Font(font.name)  # the titles of tables
    return Look(size, font, bold=float(font.bold), italic=float(font.italic))


def mark_headings(pages: Sequence[DraftedPage], body: Look) -> None:
    flow = [
        (d, drafted)
        for drafted in pages
        for d in drafted.drafts
        if d.kind not in ("header", "footer", "footnote") and not d.is_set_apart
        if not (d.is_tail or patterns.ASIDE.fullmatch(d.text))
    ]
    drafts: list[Draft | None] = [None, *(draft for draft, _ in flow), None]
    listed = {draft for drafted in pages for draft in _amid_contents(drafted)}
    series = in_a_series([draft for draft, _ in flow if draft not in listed], body)
    scores = {}
    for index, (draft, drafted) in enumerate(flow, 1):
        if _could_be_heading(draft) and draft not in listed:
            neighbours = drafts[index - 1], drafts[index + 1]
            scores[draft] = PossibleHeading(draft, *neighbours, body, drafted).score()
        if draft in series or scores.get(draft, 0) >= THRESHOLD:
            draft.kind = "heading"
    for draft in _by_score_and_kin(scores, body):
        draft.kind = "heading"
    _drop_rosters([draft for draft, _ in flow])
    _drop_bylines([draft for draft, drafted in flow if drafted is pages[0]])
    run_in = _run_in_titles([draft for draft, _ in flow])
    for drafted in pages:
        _settle_neighbours(drafted, body)
        _split_lead_ins(drafted, run_in)


def _drop_rosters(drafts: list[Draft]) -> None:
    """Takes back the headings in a column of lines that are set alike, such as names or dishes."""
    runs = [drafts[:1]]
    for a, b in pairwise(drafts):
        is_alike = a.look[:2] == b.look[:2] and a.text.isupper() == b.text.isupper()
        gap = gap_between(a, b, b.look.size) if is_alike and overlap_across(a, b) > 0 else None
        if gap is None or gap > _KICKER_GAP or max(a.lines, b.lines) > 2:
            runs.append([])
        runs[-1].append(b)
    for draft in (draft for run in runs if len(run) >= _FEWEST_IN_A_ROSTER for draft in run):
        is_outline = any(len(count.value) > 1 for count in counts_of(number_in(draft.text)))
        is_named = is_outline or division_in(draft.text) or is_usual_heading(draft.text)
        if draft.kind == "heading" and not is_named and draft.look.tag[:1] != "H":
            draft.kind = "list_item" if draft.marker else "paragraph"


def _run_in_titles(drafts: list[Draft]) -> set[str]:
    """One bold opening is emphasis, and one that keeps coming back a label, such as "Proof."."""
    counts = Counter(draft.text[: draft.lead_in] for draft in drafts if draft.lead_in)
    titles = {title for title, count in counts.items() if count <= _MOST_RETURNS}
    titles = {title for title in titles if not is_division(title.rstrip("."))}  # those are clauses
    is_custom = sum(counts[title] for title in titles) >= _FEWEST_RUN_IN
    return {title for title in titles if is_custom or is_usual_heading(title.rstrip("—–- "))}


def _by_score_and_kin(scores: dict[Draft, float], body: Look) -> set[Draft]:
    """A near miss is a heading if most of what is set like it are headings."""
    kin: dict[tuple[float, Font, bool], list[Draft]] = defaultdict(list)
    for draft, score in scores.items():
        if score >= NEAR_MISS:
            kin[draft.look.size, draft.look.font, draft.text.isupper()].append(draft)
    headings = set()
    for style, drafts in kin.items():
        sure = [draft for draft in drafts if scores[draft] >= THRESHOLD]
        is_for_headings = len(sure) >= max(2, _MOSTLY * len(drafts))
        headings.update(drafts if is_for_headings and style != (*body[:2], False) else sure)
    return headings


def _amid_contents(drafted: DraftedPage) -> list[Draft]:
    """On a contents page, the parts that group the entries have no page number of their own."""
    if sum(draft.is_entry for draft in drafted.drafts) < _FEWEST_ENTRIES:
        return []
    return [
        a
        for a, b in pairwise(drafted.drafts)
        if (b.is_entry or is_page_number(b)) and division_of(a.text)
    ]


def _could_be_heading(draft: Draft) -> bool:
    text = draft.text
    return (
        draft.kind in ("paragraph", "list_item")
        and draft.lines <= _MOST_LINES
        and len(text) <= _LONGEST_TITLE
        and not (draft.is_entry or draft.fields)
        and not BULLET.match(text)
        and not SOURCE_NOTE.match(text)
        and sum(map(str.isalpha, text)) + len(WIDE.findall(text)) >= max(2, _LETTERS * len(text))
        and not (_NOT_A_TITLE.search(text) or is_date_line(text))
        and not (draft.lines > 1 and _KEY_FIGURE.match(text))
        and sum(span["style"] == "sup" for span in draft.spans) < 2  # authors' affiliations
        and (draft.confidence is None or draft.confidence > _LEGIBLE)
    )


def _settle_neighbours(drafted: DraftedPage, body: Look) -> None:
    """Of two headings in a row, the first may be part of the second, a kicker, or a mere label."""
    absorbed = set()
    drafts = [draft for draft in drafted.drafts if draft.text or draft.grid]
    for a, b in pairwise(drafts):
        if b.kind != "heading" or a.look.tag[:1] == "H":
            continue
        gap = gap_between(a, b, b.look.size)
        is_name = is_division(a.text.rstrip(".:")) and a.look.is_like(b.look)
        is_its_number = (is_name and not number_in(b.text) and not division_in(b.text)) or (
            a.look.size >= b.look.size and SECTION_NUMBER.fullmatch(a.text)
        )
        if is_its_number and gap is not None and gap < _NUMBER_GAP:
            _prepend(a, b)
            absorbed.add(a)
        if a.kind != "heading" or a in absorbed:
            continue
        is_numbered = SECTION_NUMBER.match(a.text) or division_in(a.text)
        is_alike = a.look[:2] == b.look[:2]
        if (
            is_alike
            and gap is not None
            and gap < _NEXT_LINE_GAP
            and b.look.size > DISPLAY * body.size
        ):
            _prepend(a, b)
            absorbed.add(a)
        elif not is_numbered and not is_usual_heading(a.text):
            is_near = gap is not None and gap < _KICKER_GAP
            if is_near and b.look.size > _OVER_KICKER * a.look.size:
                a.kind = "paragraph"
    drafted.drafts = [draft for draft in drafted.drafts if draft not in absorbed]


def _prepend(start: Draft, heading: Draft) -> None:
    heading.spans = start.spans + shifted(heading.spans, len(start.text) + 1)
    heading.text = f"{start.text} {heading.text}"
    heading.places[0]["bbox"] = list(around(map(shown, (start, heading))))


def _split_lead_ins(drafted: DraftedPage, titles: set[str]) -> None:
    drafts = []
    for draft in drafted.drafts:
        if draft.kind == "paragraph" and draft.text[: draft.lead_in] in titles:
            title = draft.text[: draft.lead_in].rstrip(".:—–- ")
            page, (left, top, right, bottom) = draft.places[0]["page"], draft.places[0]["bbox"]
            height = (bottom - top) / draft.lines
            right = min(right, left + _LETTER_WIDTH * height * len(title))
            places = [Place(page=page, bbox=[left, top, round(right, 2), round(top + height, 2)])]
            drafts.append(replace(draft, kind="heading", text=title, spans=[], places=places))
            rest = len(draft.text) - len(draft.text[draft.lead_in :].lstrip())
            draft.text, draft.spans = without_start(draft.text, draft.spans, rest)
        drafts.append(draft)
    drafted.drafts = drafts


def _drop_bylines(first_page: list[Draft]) -> None:
    """Authors and their institutes, under a paper's title, are set large but head nothing."""
    headings = [draft for draft in first_page if draft.kind == "heading"]
    if not headings or not any(map(_opens_a_paper, first_page)):
        return
    title = max(headings[:_OPENING_HEADINGS], key=lambda draft: draft.look.size)
    start = first_page.index(title)
    if SECTION_NUMBER.match(title.text) or is_usual_heading(title.text):
        return
    for draft in first_page[:start]:
        if draft.kind == "heading" and draft.look.size < title.look.size:
            draft.kind = "paragraph"
    for draft in first_page[start + 1 :]:
        if _opens_a_paper(draft) or len(draft.text) > _ABSTRACT:
            return
        if draft.kind == "heading":
            draft.kind = "paragraph"


def _opens_a_paper(draft: Draft) -> bool:
    number = SECTION_NUMBER.match(draft.text)
    start = draft.text[number.end() if number else 0 :][:_SPACED_TITLE]
    return any(
        words.opening(t, "abstract", "introduction") for t in (start, start.replace(" ", ""))
    )
