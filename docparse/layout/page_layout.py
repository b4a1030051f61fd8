"""One page to its drafts. What no candidate wins becomes paragraphs, so no word is lost."""

from docparse.layout import charts, figures, maths, tables
from docparse.layout.document.bars import in_rows
from docparse.layout.document.margins import mark_furniture
from docparse.layout.draft import Draft, Leaf, line_of, place
from docparse.layout.geometry import Shelves
from docparse.layout.judge import judge
from docparse.layout.losers import note_losers
from docparse.layout.survey import Survey
from docparse.layout.survey.marks import add_drawn_bullets
from docparse.layout.survey.segments import Segment
from docparse.layout.tables.placement import amounts_left_outside, has_rows_of_amounts
from docparse.layout.tables.turned_cells import take_from_turned_pages
from docparse.layout.text import line_numbers
from docparse.layout.text.asides import add_asides
from docparse.layout.text.key_figures import with_key_figures
from docparse.layout.text.kinds import draft_paragraph, mark_footnotes
from docparse.layout.text.lines import find_lines
from docparse.layout.text.order import in_reading_order
from docparse.layout.text.paragraphs import find_paragraphs
from docparse.page import Page

_FINDERS = charts, figures, line_numbers, maths, tables


def lay_out_page(page: Page) -> Leaf:
    leaf = _own_leaf(page)
    mark_furniture(leaf)
    body = [draft for draft in leaf.drafts if draft.kind not in ("header", "footer")]
    mark_footnotes(body, page.height)
    leaf.drafts = [
        *in_rows(draft for draft in leaf.drafts if draft.kind == "header"),
        *_with_footnotes_last(body, page),
        *in_rows(draft for draft in leaf.drafts if draft.kind == "footer"),
    ]
    others = []
    for other in map(_own_leaf, page.turned + page.insets):
        others.append(in_reading_order(other.drafts, False))
        leaf.lines += other.lines
    add_asides(leaf, page, others[: len(page.turned)], others[len(page.turned) :])
    return leaf


def _with_footnotes_last(body: list[Draft], page: Page) -> list[Draft]:
    ordered = in_reading_order(body, trust_drawing_order=page.source == "text-layer")
    return sorted(ordered, key=lambda draft: draft.kind == "footnote")


def _own_leaf(page: Page) -> Leaf:
    survey = Survey(page := maths.read_formulas(page))
    records = [line_of(segment, page.to_view) for segment in survey.segments]
    winners, losers = judge(c for finder in _FINDERS for c in finder.propose(survey))
    note_losers(page, losers)
    won = {segment: draft for candidate, draft in winners for segment in candidate.segments}
    records += [line_of(cell, page.to_view) for cell in take_from_turned_pages(page, won)]
    loose = [segment for segment in survey.segments if segment not in won]
    drafts = [winner.draft for winner in winners]
    _check_leftovers(drafts, loose, page)
    drafts += _paragraphs(loose, survey)
    for draft in drafts:
        place(draft, page.number, page.to_view)
    size = page.width, page.height
    return Leaf(
        page.number, *size, page.source, drafts, records, survey.drawn.level, survey.is_recognised
    )


def _check_leftovers(drafts: list[Draft], loose: list[Segment], page: Page) -> None:
    nearby = Shelves(loose)
    for draft in drafts:
        if draft.grid and (strays := amounts_left_outside(draft, nearby)):
            draft.grid.flaws += strays
            draft.doubts += strays
    if has_rows_of_amounts(loose):
        page.warnings.append(f"page {page.number}: rows of amounts could not be read as a table.")


def _paragraphs(segments: list[Segment], survey: Survey) -> list[Draft]:
    if survey.page.shapes:
        add_drawn_bullets(segments, survey.page.shapes)
    lines = find_lines(segments, survey.prose)
    rules = Shelves(survey.drawn.level)
    paragraphs = find_paragraphs(lines, rules, survey.is_recognised, survey.has_code)
    return [
        draft_paragraph(paragraph, survey.vocabulary, survey.has_code)
        for paragraph in with_key_figures(paragraphs, survey.size)
    ]
