"""Vector charts to tables. Their numbers are on the page, as geometry."""

from collections.abc import Iterator
from functools import partial

from docparse.layout.candidate import Candidate, Finding, Refusal, Worth
from docparse.layout.charts.chart import UNREAD, Chart
from docparse.layout.charts.extent import Extent, extent_of
from docparse.layout.charts.scene import Scene
from docparse.layout.charts.screening import could_hold_a_chart
from docparse.layout.charts.search import read_charts
from docparse.layout.draft import ChartData, Draft
from docparse.layout.figures import draft_figure
from docparse.layout.geometry import BoxIndex, area, shared_area
from docparse.layout.survey import Survey
from docparse.layout.survey.segments import Segment
from docparse.layout.typography import PASSAGE
from docparse.page import Page

_COVERED = 0.3  # share of a chart's area that the figure which shows it covers


def propose(survey: Survey) -> Iterator[Candidate]:
    """Yields a candidate for each chart. One whose values were not read is refused."""
    if not could_hold_a_chart(survey.page) or not (charts := read_charts(Scene(survey))):
        return
    text = BoxIndex(s for s in survey.segments if survey.prose.get(s, 0) < PASSAGE)
    taken: set[Segment] = set()
    for chart in charts:
        extent = extent_of(chart, text, taken) if chart.rows else Extent(chart.box, [], [])
        yield Candidate(
            "figure",
            "a chart's marks",
            extent.box,
            extent.title + extent.segments,
            Worth.CHART,
            partial(_examine, survey, chart, extent),
            report_loss=partial(_report_unread, survey.page, chart),
        )


def _examine(
    survey: Survey, chart: Chart, extent: Extent, _segments: list[Segment]
) -> Finding | Refusal:
    if not chart.rows:
        return Refusal(UNREAD)
    draft = draft_figure(extent.box, extent.segments, survey.vocabulary)
    title = " ".join(line.text for line in extent.title)
    draft.chart = ChartData(title, chart.rows, bool(chart.measured), chart.measured)
    draft.doubts = list(dict.fromkeys(chart.doubts))
    return Finding(draft)


def _report_unread(page: Page, chart: Chart, drafts: list[Draft]) -> None:
    """Puts a doubt on the figure that shows the chart, or else a warning on its page."""
    box = chart.box
    over = [d for d in drafts if shared_area(d, box) > _COVERED * area(box)]
    if figures := [d for d in over if d.kind == "figure" and not d.chart]:
        max(figures, key=lambda figure: shared_area(figure, box)).doubts = [UNREAD]
    elif chart.rows or (chart.doubts and not any(d.grid for d in over)):
        # Under a table, it was the table's shading.
        page.warn("chart_unread", "a chart's values could not be read.", [box])
