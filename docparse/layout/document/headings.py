"""Which paragraphs are headings: those that stand out from the body type, and lead into text."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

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
from docparse.layout.document.heading_score import THRESHOLD, PossibleHeading, gap_between
from docparse.layout.document.outline import OPENING_HEADINGS
from docparse.layout.draft import Draft, DraftedPage, Look, shown
from docparse.layout.geometry import around, overlap_across
from docparse.layout.markers import BULLET, SECTION_NUMBER, counts_of, number_in
from docparse.layout.measures import SAME_LINE
from docparse.layout.text.spans import shifted, without_start
from docparse.layout.typography import (
    DISPLAY,
    MOSTLY,
)
from docparse.page import Font

_NOT_A_TITLE = re.compile(r"@|https?:|www\.|[=<>☐☒☑]|^\W*\d[\d\W]*\w{0,2}$")
_KEY_FIGURE = re.compile(r"\W{0,2}\d\S{2,}\n")
_NEAR_MISS = 1.3  # the score that is enough in a type which is kept for headings
_LETTERS = 0.4  # share of a heading's characters that are letters, at least
_LEGIBLE = 0.7  # OCR's confidence in a heading, at least
_MOST_LINES = 5  # lines in a heading
_LONGEST_HEADING = 250  # characters
_ABSTRACT = 450  # characters: a longer paragraph ends a paper's bylines
_SPACED_TITLE = 24  # characters that hold A B S T R A C T
_FEWEST_ENTRIES = 5  # entries on a contents page
_FEWEST_RUN_IN = 4  # run-in headings, for a document to have that custom
_MOST_RETURNS = 6  # times that one run-in heading may come
_FEWEST_IN_A_ROSTER = 3  # lines in one type, with no text between them
_NUMBER_GAP = 2.5  # font sizes between a chapter's number and its title
_KICKER_GAP = 1.2  # font sizes from a kicker down to its headline
_LETTER_WIDTH = 0.45  # share of its line's height


def mark_headings(pages: Sequence[DraftedPage], body: Look) -> None:
    """Marks the headings, and splits run-in ones off their paragraphs."""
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
    for draft in _near_misses(scores, body):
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
        if draft.kind == "heading" and not is_named and not draft.look.is_tagged_heading:
            draft.kind = "list_item" if draft.marker else "paragraph"


def _run_in_titles(drafts: list[Draft]) -> set[str]:
    """Returns the bold openings that are headings: not a lone one, nor a label like `Proof.`"""
    counts = Counter(draft.text[: draft.lead_in] for draft in drafts if draft.lead_in)
    titles = {title for title, count in counts.items() if count <= _MOST_RETURNS}
    titles = {title for title in titles if not is_division(title.rstrip("."))}  # those are clauses
    is_custom = sum(counts[title] for title in titles) >= _FEWEST_RUN_IN
    return {title for title in titles if is_custom or is_usual_heading(title.rstrip("—–- "))}


def _near_misses(scores: dict[Draft, float], body: Look) -> set[Draft]:
    """Returns those just short of the threshold, in a type that is mostly that of headings."""
    alike: dict[tuple[float, Font, bool], list[Draft]] = defaultdict(list)
    for draft, score in scores.items():
        if score >= _NEAR_MISS:
            alike[draft.look.size, draft.look.font, draft.text.isupper()].append(draft)
    headings: set[Draft] = set()
    for style, drafts in alike.items():
        sure = [draft for draft in drafts if scores[draft] >= THRESHOLD]
        is_for_headings = len(sure) >= max(2, MOSTLY * len(drafts))
        headings.update(drafts if is_for_headings and style != (*body[:2], False) else ())
    return headings


def _amid_contents(drafted: DraftedPage) -> list[Draft]:
    """Returns the titles that group the entries of a contents page, and have no page number."""
    if sum(draft.is_entry for draft in drafted.drafts) < _FEWEST_ENTRIES:
        return []
    return [
        a
        for a, b in pairwise(drafted.drafts)
        if (b.is_entry or is_page_number(b)) and division_of(a.text)
    ]


def _could_be_heading(draft: Draft) -> bool:
    text = draft.text.rstrip(".… ")
    return (
        draft.kind in ("paragraph", "list_item")
        and draft.lines <= _MOST_LINES
        and len(text) <= _LONGEST_HEADING
        and not (draft.is_entry or draft.fields)
        and not BULLET.match(text)
        and not SOURCE_NOTE.match(text)
        and sum(map(str.isalpha, text)) + len(WIDE.findall(text)) >= max(2, _LETTERS * len(text))
        and not (_NOT_A_TITLE.search(text) or is_date_line(text) or is_page_number(draft))
        and not (draft.lines > 1 and _KEY_FIGURE.match(text))
        and sum(span["style"] == "sup" for span in draft.spans) < 2  # authors' affiliations
        and (draft.confidence is None or draft.confidence > _LEGIBLE)
    )


def _settle_neighbours(drafted: DraftedPage, body: Look) -> None:
    """Joins a heading to its number or its first line, and takes back a kicker above it."""
    absorbed = set()
    drafts = [draft for draft in drafted.drafts if draft.text or draft.grid]
    for a, b in pairwise(drafts):
        gap = gap_between(a, b, b.look.size) if b.kind == "heading" else None
        if gap is None or a.look.is_tagged_heading:
            continue
        is_name = is_division(a.text.rstrip(".:")) and a.look.is_like(b.look)
        is_name &= not (number_in(b.text) or division_in(b.text))
        is_number = a.look.size >= b.look.size and SECTION_NUMBER.fullmatch(a.text)
        is_first_line = a.kind == "heading" and a.look[:2] == b.look[:2] and gap < SAME_LINE
        is_first_line &= b.look.size > DISPLAY * body.size
        if is_first_line or ((is_name or is_number) and gap < _NUMBER_GAP):
            _prepend(a, b)
            absorbed.add(a)
        elif a.kind == "heading" and gap < _KICKER_GAP and b.look.size > DISPLAY * a.look.size:
            is_named = SECTION_NUMBER.match(a.text) or division_in(a.text)
            a.kind = "heading" if is_named or is_usual_heading(a.text) else "paragraph"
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
    """Takes back the authors and institutes round a paper's title, which are set large too."""
    headings = [draft for draft in first_page if draft.kind == "heading"]
    if not headings or not any(map(_opens_a_paper, first_page)):
        return
    title = max(headings[:OPENING_HEADINGS], key=lambda draft: draft.look.size)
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
