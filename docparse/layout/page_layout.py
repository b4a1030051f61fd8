"""One page to its drafts. Each stage takes segments from the rest, so none is lost or repeated."""

from collections.abc import Iterable

from docparse.layout import maths
from docparse.layout.candidate import Finding
from docparse.layout.charts import Chart, find_charts
from docparse.layout.document.bars import in_rows
from docparse.layout.document.margins import mark_furniture
from docparse.layout.draft import ChartData, Draft, Leaf, draft_of, line_of, place
from docparse.layout.figures import Figure, find_figures
from docparse.layout.geometry import (
    Shelves,
    area,
    around,
    grown,
    runs_of,
    shared_area,
)
from docparse.layout.survey import Survey
from docparse.layout.survey.marks import add_drawn_bullets
from docparse.layout.survey.segments import Segment
from docparse.layout.tables import TableFinder, find_grids
from docparse.layout.tables.turned_cells import take_turned_cells
from docparse.layout.text.asides import add_asides
from docparse.layout.text.key_figures import with_key_figures
from docparse.layout.text.kinds import draft_paragraph, mark_footnotes
from docparse.layout.text.line_numbers import find_line_numbers
from docparse.layout.text.lines import find_lines
from docparse.layout.text.order import in_reading_order
from docparse.layout.text.paragraphs import find_paragraphs
from docparse.layout.text.spans import styled_text
from docparse.layout.text.vocabulary import Vocabulary
from docparse.page import Page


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
    segments, prose, size, vocabulary = (
        survey.segments,
        survey.prose,
        survey.size,
        survey.vocabulary,
    )
    drawn, ruling, has_code = survey.drawn, survey.ruling, survey.has_code
    is_recognised = survey.is_recognised
    records = [line_of(segment, page.to_view) for segment in segments]

    charts = find_charts(page, segments, prose)
    segments = _without(segments, (s for c in charts for s in c.title + c.segments))
    grids = find_grids(page, segments, prose, ruling)
    if turned_cells := take_turned_cells(page, grids, Shelves(ruling.upright)):
        segments += turned_cells
        records += [line_of(cell, page.to_view) for cell in turned_cells]
    in_grids = {segment for grid in grids for segment in grid.segments}.union(turned_cells)
    boxes = [grid.box for grid in grids] + [grown(chart.box, 12, 12) for chart in charts]
    figures = find_figures(page, _without(segments, in_grids), prose, drawn, boxes, size)
    segments = _without(segments, (label for figure in figures for label in figure.labels))
    drafts = [_draft_figure(figure, vocabulary) for figure in figures]
    drafts += [_draft_chart(chart, vocabulary) for chart in charts]

    finder = TableFinder(segments, prose, ruling, vocabulary, has_code)
    tables = finder.find(grids, [around([draft]) for draft in drafts], page)
    segments = _without(segments, (used for table in tables for used in table.region.segments))
    for table in tables:
        drafts = [
            d
            for d in drafts
            if d.text or d.grid or d.chart or shared_area(d, table.draft) < 0.8 * area(d)
        ]
        drafts.append(table.draft)

    if numbers := find_line_numbers(segments, page.height):
        segments = _without(segments, numbers)
        drafts.append(draft := draft_of("header", numbers))
        draft.text, draft.is_set_apart = " ".join(number.text for number in numbers), True

    for formula in list(maths.propose(survey)):
        if set(formula.segments) <= set(segments) and isinstance(
            found := formula.examine(formula.segments), Finding
        ):
            segments = _without(segments, formula.segments)
            drafts.append(found.draft)

    if page.shapes:
        add_drawn_bullets(segments, page.shapes)
    lines = find_lines(segments, prose)
    paragraphs = find_paragraphs(lines, Shelves(drawn.level), is_recognised, has_code)
    for paragraph in with_key_figures(paragraphs, size):
        drafts.append(draft_paragraph(paragraph, vocabulary, has_code))
    for draft in drafts:
        place(draft, page.number, page.to_view)
    return Leaf(
        page.number,
        page.width,
        page.height,
        page.source,
        drafts,
        records,
        drawn.level,
        is_recognised,
    )


def _without(segments: list[Segment], taken: Iterable[Segment]) -> list[Segment]:
    gone = set(taken)
    return [segment for segment in segments if segment not in gone]


def _draft_chart(chart: Chart, vocabulary: Vocabulary) -> Draft:
    draft = _draft_figure(Figure(chart.box, chart.segments), vocabulary)
    draft.chart = ChartData(
        " ".join(line.text for line in chart.title), chart.rows, chart.is_estimated
    )
    return draft


def _draft_figure(figure: Figure, vocabulary: Vocabulary) -> Draft:
    if not figure.labels:
        return Draft("figure", *figure.box)
    draft = draft_of("figure", figure.labels)
    draft.left, draft.top, draft.right, draft.bottom = figure.box
    rows = runs_of(figure.labels, lambda label: label.baseline, 2)
    draft.text = "\n".join(
        " ".join(styled_text([label], vocabulary)[0] for label in sorted(row, key=lambda s: s.left))
        for row in rows
    )
    return draft
