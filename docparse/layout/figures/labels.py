"""The words that belong to a figure: in it, and around it."""

from dataclasses import dataclass

from docparse.language.amounts import is_numeric
from docparse.language.labels import CAPTION, SOURCE_NOTE
from docparse.layout.geometry import (
    around,
    centre_x,
    centre_y,
    grown,
    overlap_across,
    overlap_down,
    width,
)
from docparse.layout.survey import Survey
from docparse.layout.survey.segments import Segment
from docparse.page import Box

# Against the page's usual size:
_TINY, _SMALL, _PLAIN = 0.85, 0.93, 1.05
_LARGEST_NUMBER, _LARGEST_TITLE, _LARGEST = 1.3, 1.4, 1.5
_REACH, _LINE_GAP = 1.9, 0.4
_LONGEST_SMALL, _LONGEST_PLAIN = 50, 25  # in characters
_RINGS = 4  # ticks, axis titles, a legend and its title: each lies just outside the last
_MARGIN = 0.06  # of the page's height
_OVER = 0.6  # of the label's width
_CENTRED = 0.07  # of the figure's width
_SAME_SIZE = 0.3  # in points

Free = dict[Segment, None]  # an ordered set


@dataclass
class Figure:
    box: Box
    labels: list[Segment]

    def take(self, labels: list[Segment], free: Free) -> None:
        for label in labels:
            del free[label]
        self.labels += labels
        self.box = around([self.box, *labels])


def labels_inside(box: Box, survey: Survey, free: Free) -> list[Segment]:
    return [
        segment
        for segment in survey.text.within(box)
        if segment in free
        and not _is_text(segment, survey, lines=2 * (segment.size < _TINY * survey.size))
        and (segment.size < _LARGEST * survey.size or is_numeric(segment.text))
    ]


def add_labels_around(figure: Figure, survey: Survey, free: Free) -> None:
    reach, page = _REACH * survey.size, survey.page
    beside = survey.text.touching(*grown(figure.box, reach, reach))
    has_numbers = any(is_numeric(segment.text) for segment in beside)
    if len(beside) > 2 and not figure.labels and not has_numbers:
        return  # a logo beside an address
    for _ in range(_RINGS):
        near = [s for s in survey.text.touching(*grown(figure.box, reach, reach)) if s in free]
        texts = [s for s in near if s.is_wordy or _is_text(s, survey)]
        labels = [
            s
            for s in near
            if not _is_text(s, survey)
            and (_could_label(s, survey.size) or _is_title(s, figure, survey.size))
            and _MARGIN < centre_y(s) / page.height < 1 - _MARGIN
            and (
                overlap_down(s, figure.box) > 0 or overlap_across(s, figure.box) > _OVER * width(s)
            )
            and not any(other is not s and _is_next_to(other, s) for other in texts)
        ]
        if not labels:
            return
        figure.take(labels, free)


def _is_text(segment: Segment, survey: Survey, lines: int = 0) -> bool:
    """A caption, a source, or a line of a passage of more than so many `lines`."""
    is_named = CAPTION.match(segment.text) or SOURCE_NOTE.match(segment.text)
    return bool(is_named) or survey.prose.get(segment, 0) > lines


def _could_label(segment: Segment, size: float) -> bool:
    text, ratio = segment.text, segment.size / size
    if is_numeric(text):
        return ratio < _LARGEST_NUMBER
    is_plain = ratio < _PLAIN and not segment.words[0].font.bold and not text.endswith(".")
    return (ratio < _SMALL and len(text) < _LONGEST_SMALL) or (
        is_plain and len(text) < _LONGEST_PLAIN
    )


def _is_title(segment: Segment, figure: Figure, size: float) -> bool:
    """A short line centred above or below a chart."""
    return (
        len(figure.labels) > 2
        and segment.size < _LARGEST_TITLE * size
        and abs(centre_x(segment) - centre_x(figure.box)) < _CENTRED * width(figure.box)
        and segment.left > figure.box.left + _LINE_GAP * size
    )


def _is_next_to(a: Segment, b: Segment) -> bool:
    return (
        overlap_across(a, b) > -a.size
        and overlap_down(a, b) > -_LINE_GAP * a.size
        and abs(a.size - b.size) < _SAME_SIZE
    )
