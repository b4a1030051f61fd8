"""Vector charts to tables. Their numbers are on the page, as geometry."""

from dataclasses import dataclass

from docparse.layout import patterns
from docparse.layout.charts.axes import find_axes
from docparse.layout.charts.labels import Label, find_labels
from docparse.layout.charts.marks import find_plots
from docparse.layout.charts.pies import read_pies
from docparse.layout.charts.plots import read_plot
from docparse.layout.charts.reading import Reading
from docparse.layout.geometry import Shelves, area, around, centre, shared_area, width
from docparse.layout.segments import Segment
from docparse.page import Box, Page

_MOST_INKS = 20_000  # beyond this the page is a map or a scatter plot
_MOST_PLOTS = 40


@dataclass
class Chart:
    box: Box
    title: Segment | None
    rows: list[list[str]]
    is_estimated: bool
    segments: list[Segment]


def find_charts(page: Page, segments: list[Segment], prose: dict[Segment, int]) -> list[Chart]:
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
    own: list[Label] = [label for label in reading.labels if label.segment not in taken]
    box = around([reading.box, *own])
    inside = [s for s in text.within(box) if not patterns.CAPTION.match(s.text)]
    inside += [
        s
        for s in text.touching(
            centre(reading.box), box.bottom, centre(reading.box), box.bottom + 14
        )
        if _is_axis_title(s, reading.box)
    ]
    segments = {*inside, *(label.segment for label in own if label.segment)} - taken
    title = _title(
        reading.box, box, text, taken | {label.segment for label in own if label.segment}
    )
    taken |= segments | ({title} if title else set())
    box = around([box, *segments, *([title] if title else [])])
    ordered = sorted(segments - {title}, key=lambda segment: segment.order)
    return Chart(box, title, reading.rows, reading.is_estimated, ordered)


def _is_axis_title(segment: Segment, drawing: Box) -> bool:
    is_centred = abs(centre(segment) - centre(drawing)) < 0.06 * width(drawing)
    is_note = patterns.CAPTION.match(segment.text) or patterns.SOURCE_NOTE.match(segment.text)
    return is_centred and width(segment) < 0.8 * width(drawing) and not is_note


def _title(drawing: Box, box: Box, text: Shelves[Segment], taken: set[Segment]) -> Segment | None:
    """The nearest line centred above it. A caption stays a block of its own."""
    above = text.touching(box.left, box.top - 45, box.right, drawing.top)
    for segment in sorted(above, key=lambda segment: -segment.baseline):
        if segment in taken or patterns.is_number(segment.text):
            continue
        is_centred = min(abs(centre(segment) - centre(b)) for b in (drawing, box)) < 0.12 * width(
            box
        )
        is_title = (
            not patterns.CAPTION.match(segment.text)
            and not segment.text.endswith((".", ":"))
            and not segment.text[0].islower()
        )
        if is_centred and is_title and box.top - segment.bottom < 3 * segment.size:
            return segment
    return None
