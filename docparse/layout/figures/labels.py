"""The words that belong to a figure: in it, and around it."""

from dataclasses import dataclass

from docparse.language.amounts import is_numeric
from docparse.language.labels import is_caption_or_source
from docparse.layout.geometry import (
    around,
    centre_x,
    centre_y,
    grown,
    height,
    overlap_across,
    overlap_down,
    width,
)
from docparse.layout.survey import Survey
from docparse.layout.survey.segments import Segment
from docparse.layout.typography import SAME_SIZE
from docparse.page import Box

_TINY = 0.85  # times the page's usual size: in a figure, two such lines are no passage
_SMALL = 0.93  # times that size: a label that may be long
_PLAIN = 1.05  # times that size: a label that must be short and plain
_LARGEST = 1.4  # times that size: a figure's title, numbers or inner labels
_REACH = 1.9  # font sizes from a figure to its labels
_LINE_GAP = 0.4  # font sizes of blank space between the lines of one text
_LONGEST_SMALL = 50  # characters of a small label
_LONGEST_PLAIN = 25  # characters of a plain one
_RINGS = 4  # ticks, axis titles, a legend and its title: each lies just outside the last
_MARGIN = 0.06  # of the page's height: where running heads stand
_OVER = 0.6  # of a label's width lies over or under the figure
_CENTRED = 0.07  # of the figure's width, between its centre and its title's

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
    """Returns the text in the box, but for the page's own: passages, headings and running heads."""
    near = survey.text.touching(*grown(box, 0, survey.size))
    labels = {
        segment: None
        for segment in survey.text.within(box)
        if segment in free
        and not _is_text(segment, survey, lines=2 * (segment.size < _TINY * survey.size))
        and (segment.size < _LARGEST * survey.size or is_numeric(segment.text))
        and not (_is_in_margin(segment, survey) and height(box) > 2 * _MARGIN * survey.page.height)
    }
    texts = [segment for segment in near if segment.is_wordy and segment not in labels]
    return [label for label in labels if not any(_is_next_to(text, label) for text in texts)]


def _is_in_margin(segment: Segment, survey: Survey) -> bool:
    return not _MARGIN < centre_y(segment) / survey.page.height < 1 - _MARGIN


def add_labels_around(figure: Figure, survey: Survey, free: Free) -> None:
    """Adds the ticks, titles and legend that stand around a drawing."""
    reach = _REACH * survey.size
    beside = survey.text.touching(*grown(figure.box, reach, reach))
    has_numbers = any(is_numeric(segment.text) for segment in beside)
    if len(beside) > 2 and not figure.labels and not has_numbers:
        return  # a logo beside an address
    for _ in range(_RINGS):
        near = [s for s in survey.text.touching(*grown(figure.box, reach, reach)) if s in free]
        texts = [
            s
            for s in near
            if _is_text(s, survey) or (s.is_wordy and not _is_title(s, figure, survey.size))
        ]
        labels = [
            s
            for s in near
            if not _is_text(s, survey)
            and (_could_label(s, survey.size) or _is_title(s, figure, survey.size))
            and not _is_in_margin(s, survey)
            and (
                overlap_down(s, figure.box) > 0 or overlap_across(s, figure.box) > _OVER * width(s)
            )
            and not any(other is not s and _is_next_to(other, s) for other in texts)
        ]
        if not labels:
            return
        figure.take(labels, free)


def _is_text(segment: Segment, survey: Survey, lines: int = 0) -> bool:
    """Tells whether it is a caption, a source, or in a passage of more than so many `lines`."""
    return is_caption_or_source(segment.text) or survey.prose.get(segment, 0) > lines


def _could_label(segment: Segment, size: float) -> bool:
    text, ratio = segment.text, segment.size / size
    if is_numeric(text):
        return ratio < _LARGEST
    is_plain = ratio < _PLAIN and not segment.words[0].font.bold and not text.endswith(".")
    return (ratio < _SMALL and len(text) < _LONGEST_SMALL) or (
        is_plain and len(text) < _LONGEST_PLAIN
    )


def _is_title(segment: Segment, figure: Figure, size: float) -> bool:
    """Tells whether it is a short line centred above or below a chart."""
    return (
        len(figure.labels) > 2
        and segment.size < _LARGEST * size
        and abs(centre_x(segment) - centre_x(figure.box)) < _CENTRED * width(figure.box)
        and segment.left > figure.box.left + _LINE_GAP * size
    )


def _is_next_to(a: Segment, b: Segment) -> bool:
    return (
        overlap_across(a, b) > -a.size
        and overlap_down(a, b) > -_LINE_GAP * a.size
        and abs(a.size - b.size) < SAME_SIZE * a.size
    )
