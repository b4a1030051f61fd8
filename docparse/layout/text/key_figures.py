"""A number in display type and the words that say what it is, kept together as one block."""

import re

from docparse.language.amounts import is_numeric
from docparse.layout.geometry import BoxIndex, around, centre_x
from docparse.layout.survey.segments import Segment
from docparse.layout.text.paragraphs import Paragraph
from docparse.layout.typography import HEADLINE
from docparse.page import Box

_FIGURE = re.compile(r"\W{0,2}\d[\d.,/]*(?:\+|\w{1,2}\+?| ?[mb]illion)?")
_MOST_LINES = 4  # lines in a figure's label
_MOST_LABELS = 2  # paragraphs on one side of a figure
_WHOLE_LABEL = 12  # characters: after a shorter line under it, the words above belong to it too
_CHAPTER_DIGITS = 2  # digits: a number as short is a chapter's
_REACH = 0.4  # of the figure's size, to its label
_ALIGNED = 3  # points between their left edges or their centres


def with_key_figures(paragraphs: list[Paragraph], size: float) -> list[Paragraph]:
    """Joins each figure to the labels under or over it. `size` is the page's usual one."""
    figures = [p for p in paragraphs if len(p.lines) == 1 and _is_key_figure(p.lines[0], size)]
    if not figures:
        return paragraphs
    labels = {around(p.lines): p for p in paragraphs if len(p.lines) <= _MOST_LINES}
    nearby, used = BoxIndex(labels), []
    for figure in figures:
        for downwards in (True, False):
            for _ in range(_MOST_LABELS):
                if box := _label_beside(figure, nearby, labels, downwards):
                    used.append(label := labels.pop(box))
                    _join(figure, label, downwards)
            if len(figure.lines) > 1 and len(figure.lines[-1].text) > _WHOLE_LABEL:
                break
    return [paragraph for paragraph in paragraphs if paragraph not in used]


def _is_key_figure(line: Segment, size: float) -> bool:
    text = line.text
    if line.size <= HEADLINE * size or (text.isdigit() and len(text) <= _CHAPTER_DIGITS):
        return False
    return is_numeric(text) or _FIGURE.fullmatch(text) is not None


def _label_beside(
    figure: Paragraph, nearby: BoxIndex[Box], labels: dict[Box, Paragraph], downwards: bool
) -> Box | None:
    own, size = around(figure.lines), max(line.size for line in figure.lines)
    edge = own.bottom if downwards else own.top
    for box in nearby.touching(own.left, edge - _REACH * size, own.right, edge + _REACH * size):
        shift = min(abs(box.left - own.left), abs(centre_x(box) - centre_x(own)))
        label = labels.get(box) if shift < _ALIGNED else None
        if label and all(HEADLINE * line.size < size for line in label.lines):
            return box
    return None


def _join(figure: Paragraph, label: Paragraph, downwards: bool) -> None:
    first, second = (figure, label) if downwards else (label, figure)
    count = len(first.lines)
    figure.hard_breaks = [*first.hard_breaks, count, *(count + i for i in second.hard_breaks)]
    figure.lines = first.lines + second.lines
