"""One page to its drafts. Each stage takes segments from the rest, so none is lost or repeated."""

from collections.abc import Iterable

from docparse.layout.asides import add_asides
from docparse.layout.bars import in_rows
from docparse.layout.charts import Chart, find_charts
from docparse.layout.draft import ChartData, Draft, Leaf, draft_of, line_of, place
from docparse.layout.figures import Figure, find_figures
from docparse.layout.formulas import find_formulas, formula_lines
from docparse.layout.geometry import (
    Shelves,
    area,
    around,
    grown,
    runs_of,
    shared_area,
)
from docparse.layout.key_figures import with_key_figures
from docparse.layout.kinds import draft_paragraph, mark_footnotes
from docparse.layout.line_numbers import find_line_numbers
from docparse.layout.lines import find_lines
from docparse.layout.margins import mark_furniture
from docparse.layout.marks import add_drawn_bullets, add_marks
from docparse.layout.order import in_reading_order
from docparse.layout.paragraphs import find_paragraphs
from docparse.layout.prose import find_prose
from docparse.layout.ruling import Ruling, drawn_ruling, with_shading
from docparse.layout.segments import Segment, find_segments, link_across, usual_size
from docparse.layout.tables import TableFinder, find_grids
from docparse.layout.text import Vocabulary, styled_text
from docparse.layout.turned_cells import take_turned_cells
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
    is_recognised = page.is_recognised or page.source == "ocr"
    drawn = drawn_ruling(page)
    words = [word for word in page.words if word.text.strip() and word.size > 0]
    segments = find_segments(words, Shelves(drawn.upright))
    marks = add_marks(Shelves(segments), drawn, page.shapes) if page.rules or page.shapes else set()
    drawn = Ruling([rule for rule in drawn.level if rule not in marks], drawn.upright)
    ruling = with_shading(drawn, page)
    link_across(segments)
    records = [line_of(segment, page.to_view) for segment in segments]
    size, prose, vocabulary = usual_size(segments), find_prose(segments), Vocabulary(segments)
    has_code = not is_recognised and _has_code(segments)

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

    formulas = find_formulas(segments, prose)
    segments = _without(segments, (part for parts in formulas for part in parts))
    for parts in formulas:
        draft, lines = draft_of("formula", parts), formula_lines(parts)
        draft.text = "\n".join(line.text for line in lines)
        drafts.append(draft)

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


def _has_code(segments: list[Segment]) -> bool:
    """Fixed-width type means code only where the page has other type, or looks like a program."""
    mono = [segment.text for segment in segments if segment.words[0].font.mono]
    if not mono:
        return False
    text = "".join(mono)
    other = sum(len(segment.text) for segment in segments) - len(text)
    return other > 0.3 * len(text) or sum(map(text.count, "{}=_;#<>[]")) > 0.015 * len(text)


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
