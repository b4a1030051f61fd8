"""One page to its drafts. What no candidate wins becomes paragraphs, so no word is lost."""

from docparse.layout import charts, figures, forms, maths, scripts, tables
from docparse.layout.draft import Draft, DraftedPage, line_of, place
from docparse.layout.geometry import BoxIndex, around
from docparse.layout.judge import judge
from docparse.layout.losers import note_losers
from docparse.layout.survey import Survey
from docparse.layout.survey.segments import Segment
from docparse.layout.tables.placement import amounts_left_outside, rows_of_amounts
from docparse.layout.tables.turned_cells import take_from_turned_pages
from docparse.layout.text import finders as text
from docparse.layout.text.asides import asides_of, passages_in_pictures
from docparse.layout.text.order import in_reading_order
from docparse.layout.text.prose import draft_text
from docparse.page import Page

_FINDERS = charts, figures, forms, maths, tables, text


def lay_out_page(page: Page) -> DraftedPage:
    drafted = _own_drafts(page)
    others = [_own_drafts(other) for other in page.turned + page.insets]
    for other in page.turned + page.insets:
        for one in other.warnings if other.warnings is not page.warnings else ():
            page.warn(one["code"], one["message"], shown=one.get("boxes", ()))
    texts = [in_reading_order(other.drafts, trust_drawing_order=False) for other in others]
    turned = [draft for drafts in texts[: len(page.turned)] for draft in drafts]
    owners = [draft for draft in drafted.drafts if draft.kind == "figure"]
    drafted.asides = asides_of(page, turned, owners)
    drafted.insets = passages_in_pictures(page, texts[len(page.turned) :], owners)
    drafted.lines += [line for other in others for line in other.lines]
    return drafted


def _own_drafts(page: Page) -> DraftedPage:
    survey = Survey(page := scripts.normalised(maths.read_formulas(forms.with_fields_read(page))))
    records = [line_of(segment, page.to_view) for segment in survey.segments]
    winners, losers = judge(c for finder in _FINDERS for c in finder.propose(survey))
    note_losers(page, losers)
    won = dict.fromkeys(segment for winner in winners for segment in winner.candidate.segments)
    records += [line_of(cell, page.to_view) for cell in take_from_turned_pages(page, won)]
    loose = [segment for segment in survey.segments if segment not in won]
    drafts = [draft for winner in winners for draft in (winner.draft, *winner.rest)]
    for loser in losers:
        if loser.candidate.report_loss:
            loser.candidate.report_loss(drafts)
    _check_leftovers(drafts, loose, page)
    drafts += draft_text(loose, survey, survey.panels)
    for draft in drafts:
        place(draft, page.number, page.to_view)
    return DraftedPage(
        page.number, page.width, page.height, page.source, drafts, records,
        survey.drawn.level, survey.is_recognised, survey.panels,
        form=forms.fields_of(page, drafts), fold=page.fold,
    )  # fmt: skip


def _check_leftovers(drafts: list[Draft], loose: list[Segment], page: Page) -> None:
    nearby = BoxIndex(loose)
    for draft in drafts:
        if draft.grid and (strays := amounts_left_outside(draft, nearby)):
            draft.grid.flaws += strays
            draft.doubts += strays
    if rows := rows_of_amounts(loose):
        page.warn("table_unread", "rows of amounts could not be read as a table.", [around(rows)])
