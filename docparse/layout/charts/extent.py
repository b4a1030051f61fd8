"""The text that belongs to a chart: its labels, its title, and the names of its axes."""

from dataclasses import dataclass

from docparse.language.amounts import is_numeric
from docparse.language.labels import CAPTION, is_caption_or_source
from docparse.layout.charts.chart import Chart
from docparse.layout.charts.measures import LINE_GAP
from docparse.layout.geometry import BoxIndex, around, centre_x, grown, overlap_down, width
from docparse.layout.survey.segments import Segment
from docparse.page import Box

_TITLE_REACH = 70  # points above a chart, within which its title is looked for
_NAME_REACH = 45  # and below it, for its axis's name
_TITLE_GAP = 4  # font sizes from the chart to its title
_NAME_GAP = 1.6  # and to its axis's name
_DETACHED = 2.5  # font sizes: a line further above may be the axis's name of the chart above
_TITLE_LINE_GAP = 0.9  # font sizes between the lines of a title
_CENTRED = 0.12  # share of the chart's width by which they may miss its middle
_WIDEST_TITLE = 1.4  # times the chart's width


@dataclass
class Extent:
    box: Box
    title: list[Segment]
    segments: list[Segment]


def extent_of(chart: Chart, text: BoxIndex[Segment], taken: set[Segment]) -> Extent:
    """Returns a chart's box and text.

    Adds that text to `taken`, so that a legend which charts share goes to the first.
    """
    own = {label.segment for label in chart.labels if label.segment} - taken
    box = around([chart.box, *(label for label in chart.labels if label.segment not in taken)])
    top = Box(box.left, box.top, box.right, min(chart.box.top, box.bottom))
    title = _centred_lines(chart.frame or chart.box, top, text, taken | own, upwards=True)[::-1]
    below = _centred_lines(chart.frame or chart.box, box, text, taken | own, upwards=False)
    if below and title and box.top - title[-1].bottom > _DETACHED * title[-1].size:
        title = []  # it stands under the chart above, as this one's does
    inside = [s for s in text.within(box) if not CAPTION.match(s.text)]
    segments = sorted({*own, *inside, *below} - taken - set(title), key=lambda s: s.order)
    taken.update(segments, title)
    return Extent(grown(around([box, *segments, *title]), 2, 2), title, segments)


def _centred_lines(
    drawing: Box, box: Box, text: BoxIndex[Segment], taken: set[Segment], upwards: bool
) -> list[Segment]:
    """Returns a title above or an axis's name below, the nearest line first."""
    top, bottom = (
        (box.top - _TITLE_REACH, box.bottom) if upwards else (box.bottom, box.bottom + _NAME_REACH)
    )
    near = [
        s
        for s in text.touching(box.left, top, box.right, bottom)
        if s not in taken and not is_numeric(s.text)
    ]
    lines: list[Segment] = []
    for segment in sorted(near, key=lambda segment: segment.baseline, reverse=upwards):
        if min(abs(centre_x(segment) - centre_x(b)) for b in (drawing, box)) > _CENTRED * width(
            box
        ):
            continue
        gap = -overlap_down(segment, lines[-1] if lines else box) / segment.size
        is_text = is_caption_or_source(segment.text) or segment.text.endswith((".", ":"))
        if is_text and lines and gap < LINE_GAP:
            return []  # they were its later lines
        if (
            is_text
            or gap > (_TITLE_LINE_GAP if lines else _TITLE_GAP if upwards else _NAME_GAP)
            or width(segment) > _WIDEST_TITLE * width(box)
        ):
            break
        lines.append(segment)
    return lines
