"""A number in display type and the words that say what it is, kept together as one block."""

import re

from docparse.language.amounts import is_numeric
from docparse.layout.geometry import BoxIndex, around, centre_x
from docparse.layout.text.paragraphs import Paragraph
from docparse.page import Box

_FIGURE = re.compile(r"\W{0,2}\d[\d.,/]*(?:\+|\w{1,2}\+?| ?[mb]illion)?")
_DISPLAY = 1.6  # times the size of its label
_PASSAGE = 5  # counts
_WHOLE_LABEL, _CHAPTER_DIGITS = 12, 3  # in characters
_REACH = 0.4  # in font sizes
_ALIGNED = 3  # in points


def with_key_figures(paragraphs: list[Paragraph], size: float) -> list[Paragraph]:
    figures = [p for p in paragraphs if len(p.lines) == 1 and _is_key_figure(p, size)]
    if not figures:
        return paragraphs
    labels = {
        around(p.lines): p for p in paragraphs if len(p.lines) < _PASSAGE and p not in figures
    }
    nearby, used = BoxIndex(labels), []
    for figure in figures:
        for downwards in (True, False):
            for _ in range(2):
                box = _label_beside(figure, nearby, labels, downwards)
                if box:
                    used.append(label := labels.pop(box))
                    _join(figure, label, downwards)
            if len(figure.lines) > 1 and len(figure.lines[-1].text) > _WHOLE_LABEL:
                break
    return [paragraph for paragraph in paragraphs if paragraph not in used]


def _is_key_figure(paragraph: Paragraph, size: float) -> bool:
    line = paragraph.lines[0]
    is_chapter_number = line.text.rstrip(".").isdigit() and len(line.text) < _CHAPTER_DIGITS
    is_figure = is_numeric(line.text) or _FIGURE.fullmatch(line.text) is not None
    return line.size > _DISPLAY * size and not is_chapter_number and is_figure


def _label_beside(
    figure: Paragraph, nearby: BoxIndex[Box], labels: dict[Box, Paragraph], downwards: bool
) -> Box | None:
    own, size = around(figure.lines), max(line.size for line in figure.lines)
    edge = own.bottom if downwards else own.top
    for box in nearby.touching(own.left, edge - _REACH * size, own.right, edge + _REACH * size):
        is_aligned = (
            abs(box.left - own.left) < _ALIGNED or abs(centre_x(box) - centre_x(own)) < _ALIGNED
        )
        if (
            box in labels
            and is_aligned
            and labels[box].lines[0].size * _DISPLAY < size
            and (box.top > own.top) == downwards
        ):
            return box
    return None


def _join(figure: Paragraph, label: Paragraph, downwards: bool) -> None:
    first, second = (figure, label) if downwards else (label, figure)
    count = len(first.lines)
    figure.hard_breaks = [*first.hard_breaks, count, *(count + i for i in second.hard_breaks)]
    figure.lines = first.lines + second.lines
