"""Vector charts to tables. Their numbers are on the page, as geometry."""

from collections.abc import Iterator
from functools import partial

from docparse.layout.candidate import Candidate, Finding, Worth
from docparse.layout.charts.extent import Extent, extent_of
from docparse.layout.charts.reading import UNREAD, Reading
from docparse.layout.charts.scene import Scene
from docparse.layout.charts.screening import could_hold_a_chart
from docparse.layout.charts.search import read_charts
from docparse.layout.draft import ChartData, Draft
from docparse.layout.figures import draft_figure
from docparse.layout.geometry import BoxIndex, area, shared_area
from docparse.layout.survey import Survey
from docparse.layout.survey.segments import Segment

_LEAST_PROSE = 3  # lines in a passage that no chart takes
_COVERED = 0.3  # of a chart, by the figure that shows it


class Charts:
    """Those of one page."""

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._readings = read_charts(Scene(survey)) if could_hold_a_chart(survey.page) else []

    def propose(self) -> Iterator[Candidate]:
        if not (readings := [reading for reading in self._readings if reading.rows]):
            return
        prose, taken = self._survey.prose, set[Segment]()
        text = BoxIndex(s for s in self._survey.segments if prose.get(s, 0) < _LEAST_PROSE)
        for reading in readings:
            extent = extent_of(reading, text, taken)
            examine = partial(self._examine, reading, extent)
            segments = extent.title + extent.segments
            yield Candidate("figure", "a chart's marks", extent.box, segments, Worth.CHART, examine)

    def _examine(self, reading: Reading, extent: Extent, _segments: list[Segment]) -> Finding:
        draft = draft_figure(extent.box, extent.segments, self._survey.vocabulary)
        title = " ".join(line.text for line in extent.title)
        draft.chart = ChartData(title, reading.rows, bool(reading.measured), reading.measured)
        draft.doubts = list(dict.fromkeys(reading.doubts))
        return Finding(draft)

    def flag_unread(self, drafts: list[Draft]) -> None:
        """A chart that gave no table is left to the other finders; its figure or page says so."""
        page, tables = self._survey.page, [draft.chart.rows for draft in drafts if draft.chart]
        warning = f"page {page.number}: a chart's values could not be read."
        for reading in (reading for reading in self._readings if reading.rows not in tables):
            box = reading.box
            over = [d for d in drafts if shared_area(d, box) > _COVERED * area(box)]
            if figures := [d for d in over if d.kind == "figure" and not d.chart]:
                max(figures, key=lambda figure: shared_area(figure, box)).doubts = [UNREAD]
            elif (
                reading.rows or (reading.doubts and not any(d.grid for d in over))
            ) and warning not in page.warnings:
                page.warnings.append(warning)  # under a table, it was the table's shading
