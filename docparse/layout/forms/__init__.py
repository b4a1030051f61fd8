"""Forms: each value is read with its label, and each tick with its choice."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from docparse.layout.candidate import Candidate, Finding, Refusal, Worth
from docparse.layout.draft import Draft
from docparse.layout.forms.brackets import with_brackets_read
from docparse.layout.forms.combs import find_combs, with_combs_read, without_teeth
from docparse.layout.forms.inner_tables import table_drafts
from docparse.layout.forms.items import Item, Section, frame_item
from docparse.layout.forms.label_lists import label_lists
from docparse.layout.forms.listing import fields_of
from docparse.layout.forms.order import Row, in_rows
from docparse.layout.forms.pieces import cut_into_pieces, text_piece
from docparse.layout.forms.regions import find_regions
from docparse.layout.forms.screening import may_be_form
from docparse.layout.forms.unruled_tables import without_tables
from docparse.layout.forms.writing import drafts_of
from docparse.layout.geometry import around
from docparse.layout.survey import Survey
from docparse.layout.survey.segments import Segment
from docparse.page import Page

__all__ = ["fields_of", "propose", "with_fields_read"]


def with_fields_read(page: Page) -> Page:
    """Returns the page with its combs' characters joined, and its bracketed boxes as ☐ and ☒."""
    return with_brackets_read(with_combs_read(page))


def propose(survey: Survey) -> Iterator[Candidate]:
    """Proposes each part of the page that is a form, and each list of labelled values."""
    yield from label_lists(survey)
    if not may_be_form(survey):
        return
    survey = without_teeth(survey, combs := find_combs(survey.drawn.upright, survey.page.rules))
    pieces, sources = cut_into_pieces(survey.segments, survey.page.widgets, survey.size)
    for items in find_regions(survey, pieces, combs):
        own = [w for item in items for piece in item.pieces for w in (*piece.words, *piece.filler)]
        claimed, words = dict.fromkeys(sources[word] for word in own), set(own)
        # A line may run out of the region. No word of it is lost.
        strays = [word for word, line in sources.items() if line in claimed and word not in words]
        for line, run in groupby(strays, sources.__getitem__):
            items.append(Item([text_piece(list(run), line.order)]).placed())
        if claimed:
            examine = partial(_examine, items, survey)
            yield Candidate("paragraph", "form", around(items), [*claimed], Worth.FORM, examine)


def _examine(items: list[Item], survey: Survey, _segments: list[Segment]) -> Finding | Refusal:
    if not (drafts := _drafts(items, survey)):
        return Refusal("It has no text.")
    box = around(items)
    for draft in drafts:
        draft.group = box
    return Finding(drafts[0], rest=drafts[1:])


def _drafts(items: list[Item], survey: Survey) -> list[Draft]:
    """Writes the items in reading order. A frame or a table among them is read as a whole."""
    items, unruled = without_tables(items)
    items += [frame_item(around(table), [Section(table, around(table))]) for table in unruled]
    drafts: list[Draft] = []
    rows: list[Row] = []
    for row in in_rows(items):
        for is_frame, run in groupby(row, lambda item: bool(item.boxes)):
            if is_frame:
                sections = (section for item in run for section in item.boxes)
                drafts += drafts_of(rows, survey)
                drafts += [draft for one in sections for draft in _section_drafts(one, survey)]
                rows = []
            else:
                rows.append(list(run))
    return drafts + drafts_of(rows, survey)


def _section_drafts(section: Section, survey: Survey) -> list[Draft]:
    if not section.table:
        return _drafts(section.items, survey)
    if found := table_drafts(section.items, section.table, survey):
        return found
    if section.cells:
        return [draft for cell in section.cells() for draft in _drafts(cell.items, survey)]
    return drafts_of(in_rows(section.items), survey)
