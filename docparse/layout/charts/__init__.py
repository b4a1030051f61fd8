"""Vector charts to tables. Their numbers are on the page, as geometry."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from docparse.layout import patterns
from docparse.layout.candidate import Candidate, Finding, Worth
from docparse.layout.charts.axes import find_axes
from docparse.layout.charts.labels import find_labels
from docparse.layout.charts.marks import find_plots
from docparse.layout.charts.pies import read_pies
from docparse.layout.charts.plots import read_plot
from docparse.layout.charts.reading import Reading
from docparse.layout.draft import ChartData
from docparse.layout.figures import draft_figure
from docparse.layout.geometry import (
    Shelves,
    area,
    around,
    centre,
    grown,
    overlap_down,
    shared_area,
    width,
)
from docparse.layout.survey import Survey
from docparse.layout.survey.segments import Segment
from docparse.layout.text.vocabulary import Vocabulary
from docparse.page import Box, Page

_MOST_INKS = 20_000  # beyond this the page is a map or a scatter plot
_MOST_PLOTS = 40


@dataclass
class Chart:
    box: Box
    title: list[Segment]
    rows: list[list[str]]
    is_estimated: bool
    segments: list[Segment]


def propose(survey: Survey) -> Iterator[Candidate]:
    for chart in _find_charts(survey.page, survey.segments, survey.prose):
        examine = partial(_examine, chart, survey.vocabulary)
        yield Candidate(
            "figure",
            "a chart's marks",
            chart.box,
            chart.title + chart.segments,
            Worth.CHART,
            examine,
        )


def _examine(chart: Chart, vocabulary: Vocabulary, _segments: list[Segment]) -> Finding:
    draft = draft_figure(chart.box, chart.segments, vocabulary)
    title = " ".join(line.text for line in chart.title)
    draft.chart = ChartData(title, chart.rows, chart.is_estimated)
    return Finding(draft)


def _find_charts(page: Page, segments: list[Segment], prose: dict[Segment, int]) -> list[Chart]:
    if not 1 < len(page.inks) < _MOST_INKS:
        return []
    plots = find_plots(page.inks)
    has_slices = (
        sum(
            ink.fill is not None and len(ink.points) > 2 and not ink.is_rectangle
            for ink in page.inks
        )
        > 1
    )
    if not plots and not has_slices:
        return []
    free = [segment for segment in segments if prose.get(segment, 0) < 3]
    all_labels = find_labels(page, [segment for segment in segments if prose.get(segment, 0) < 5])
    labels = Shelves(all_labels)
    readings = read_pies(page.inks, labels) if has_slices else []
    axes = find_axes(all_labels, page.inks) if plots else []
    for plot in sorted(plots, key=lambda plot: -area(plot.box))[:_MOST_PLOTS]:
        is_new = not any(shared_area(plot.box, other.box) > 0 for other in readings)
        if is_new and (reading := read_plot(plot, axes, labels, page.inks)):
            readings.append(reading)
    text, taken = Shelves(free), set[Segment]()
    return [_chart(reading, text, taken) for reading in readings]


def _chart(reading: Reading, text: Shelves[Segment], taken: set[Segment]) -> Chart:
    own = {label.segment for label in reading.labels if label.segment} - taken
    box = around([reading.box, *(label for label in reading.labels if label.segment not in taken)])
    top = Box(box.left, box.top, box.right, min(reading.box.top, box.bottom))
    title = _centred_lines(reading.box, top, text, taken | own, upwards=True)[::-1]
    below = _centred_lines(reading.box, box, text, taken | own, upwards=False)
    if below and title and box.top - title[-1].bottom > 2.5 * title[-1].size:
        title = []  # it stands under the chart above, as this one's does
    inside = [s for s in text.within(box) if not patterns.CAPTION.match(s.text)]
    segments = sorted({*own, *inside, *below} - taken - set(title), key=lambda s: s.order)
    taken.update(segments, title)
    return Chart(
        grown(around([box, *segments, *title]), 2, 2),
        title,
        reading.rows,
        reading.is_estimated,
        segments,
    )


def _centred_lines(
    drawing: Box, box: Box, text: Shelves[Segment], taken: set[Segment], upwards: bool
) -> list[Segment]:
    """A title above, or an axis's name below, nearest line first. A caption stays a block."""
    top, bottom = (box.top - 70, box.bottom) if upwards else (box.bottom, box.bottom + 45)
    near = [
        s
        for s in text.touching(box.left, top, box.right, bottom)
        if s not in taken and not patterns.is_number(s.text)
    ]
    lines: list[Segment] = []
    for segment in sorted(near, key=lambda segment: segment.baseline, reverse=upwards):
        if min(abs(centre(segment) - centre(b)) for b in (drawing, box)) > 0.12 * width(box):
            continue
        gap = -overlap_down(segment, lines[-1] if lines else box) / segment.size
        is_text = (
            patterns.CAPTION.match(segment.text)
            or patterns.SOURCE_NOTE.match(segment.text)
            or segment.text.endswith((".", ":"))
        )
        if is_text and lines and gap < 0.5:
            return []  # they were its later lines
        if (
            is_text
            or gap > (0.9 if lines else 4 if upwards else 1.6)
            or width(segment) > 1.4 * width(box)
        ):
            break
        lines.append(segment)
    return lines
