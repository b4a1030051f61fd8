"""Splits rows of figures into several tables, at the sentences and headers between them."""

import re
from itertools import pairwise

from docparse.language.words import mentions
from docparse.layout.survey import Survey
from docparse.layout.survey.segments import Segment
from docparse.layout.tables.breaks import closes, is_caption
from docparse.layout.tables.lines import TextLine, are_of_figures
from docparse.layout.tables.measures import WORDS_OF_PROSE

MOST_LABELS = 5  # in a row, between rows of figures
_FEWEST_WORDS = 5  # of a sentence
_INTO_LABELS = 9  # font sizes left of the values: a sentence starts further left, a heading not
_PERIOD = re.compile(r"(?<![\d,.])(?:19|20)\d\d(?![\d,.]\d)")


def split_rows(lines: list[TextLine], survey: Survey) -> list[list[TextLine]]:
    """Cuts the lines where a sentence or a new header stands between two rows of figures."""
    figures = [index for index, line in enumerate(lines) if line.has_figures]
    if not are_of_figures(lines) and len(figures) < MOST_LABELS:
        return [lines]
    parts, start = [], 0
    header = (line for line in lines[: figures[0]] if len(line.cells) > 1)
    headings = {cell.text for line in header for cell in line.cells}
    for above, below in pairwise(figures):
        between = lines[above + 1 : below]
        values_left = max(lines[above].amounts[0].left, lines[below].amounts[0].left)
        repeats = {cell.text for line in between for cell in line.cells} & headings
        if len(repeats) > 1 or any(
            closes(x)
            or is_running_text(x, values_left, survey)
            or _is_new_header(x, lines[above], lines[below])
            for x in between
        ):
            parts.append(lines[start : above + 1])
            start = below
    parts.append(lines[start:])
    if figures[0] > MOST_LABELS:  # more than a header may stand above; offer it without
        parts.append(parts[0][figures[0] :])
    return parts


def _is_new_header(line: TextLine, above: TextLine, below: TextLine) -> bool:
    """Tells whether the line names periods, or has several cells in a type of their own."""
    heads = line.cells[1:] if len(line.cells) > 2 else line.cells
    looks = {_look(cell) for row in (above, below) for cell in row.cells}
    is_set_apart = len(line.cells) > 2 and looks.isdisjoint(map(_look, line.cells))
    periods = sum(bool(_PERIOD.search(cell.text)) for cell in heads)
    return (periods >= 2 or is_set_apart) and not line.amounts


def _look(cell: Segment) -> tuple[bool, int]:
    return cell.words[0].font.bold, round(cell.size)


def is_running_text(line: TextLine, values_left: float, survey: Survey) -> bool:
    """Tells whether it is a caption, or a sentence that runs on past the labels."""
    if not line.cells:
        return False
    if is_caption(line):
        return True
    if len(line.cells) > 2 or line.amounts or len(line.cells[-1].words) < _FEWEST_WORDS:
        return False
    last = line.cells[-1]
    runs_past = last.left < values_left - _INTO_LABELS * last.size and last.right > values_left
    is_plain = not last.words[0].font.bold
    is_prose = is_plain and (line.segments[-1] in survey.prose or len(last.words) >= WORDS_OF_PROSE)
    introduces = last.text.endswith((":", "：")) and mentions(last.text, "following", "stated")
    return introduces or (runs_past and (is_prose or last.text[-1] == "."))
