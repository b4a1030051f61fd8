"""Finds the headings, captions and running text that stand between rows, and so end a table."""

import re
from statistics import median

from docparse.language.labels import CAPTION, SOURCE_NOTE, division_in
from docparse.layout import markers
from docparse.layout.geometry import around, centre_y
from docparse.layout.survey import Survey
from docparse.layout.tables.lines import TextLine, TextLines, are_of_figures

_AFTER_NUMBER = re.compile(r"[.:]| [–—-]")  # of a heading
_FULL_STOP = re.compile(r"\w \S+ [a-z]{4,}\.$")
_HEADS_WORDS = 1.15  # times the table's type: a heading that ends a table of words
_HEADS_FIGURES = 1.35  # the same for a table of figures, whose sections have titles too
_CELLS_OF_A_ROW = 3  # fewer may be a heading beside its number


def find_breaks(lines: list[TextLine], survey: Survey, text_lines: TextLines) -> set[TextLine]:
    breaks = set(filter(opens_division, lines))
    rows = [line for line in lines if len(line.cells) > 1]
    lone = [line for line in lines if _is_lone(line)]
    if len(rows) < 2 or not lone:
        return breaks
    size, box = median(line.size for line in rows), around(lines)
    boundaries = [] if are_of_figures(lines) else text_lines.boundaries_of(tuple(rows))
    for line in lone:
        y = centre_y(line)
        if len(survey.upright.touching(box.left - 2 * size, y, box.right + 2 * size, y)) > 2:
            continue  # the rules of the columns run through it
        if line.size > _HEADS_FIGURES * size or (
            boundaries and ends_words(line, size, boundaries[0], survey)
        ):
            breaks.add(line)
    return breaks


def ends_words(line: TextLine, size: float, stub_right: float, survey: Survey) -> bool:
    """Whether the line ends a table of words in that `size`, whose first column ends there."""
    if not _is_lone(line):
        return False
    if line.size > _HEADS_WORDS * size or is_caption(line):
        return True
    first = line.segments[0]
    if first.words[0].font.bold:
        return line.left < stub_right < line.right - size and bool(
            markers.SECTION_NUMBER.match(first.text)
        )
    return line.left < stub_right < line.right - size and (first in survey.prose or closes(line))


def _is_lone(line: TextLine) -> bool:
    """Whether it is one text, with at most the number of a section before it."""
    cells = line.cells
    if len(cells) == 2 and cells[1].words[0].font.bold:
        return bool(markers.SECTION_NUMBER.fullmatch(cells[0].text))
    return len(cells) == 1 and not line.amounts


def opens_division(line: TextLine) -> bool:
    """A heading such as "Item 2. Properties", unlike an entry of the contents, is never a row."""
    first = line.segments[0]
    return (
        first.words[0].font.bold
        and not line.amounts
        and len(line.cells) < _CELLS_OF_A_ROW
        and (division := division_in(first.text)) is not None
        and bool(_AFTER_NUMBER.match(first.text, division.end))
    )


def is_caption(line: TextLine) -> bool:
    text = line.segments[0].text
    is_named = CAPTION.match(text) or SOURCE_NOTE.match(text)
    return bool(is_named) and len(line.cells) < _CELLS_OF_A_ROW and not line.amounts


def closes(line: TextLine) -> bool:
    """A note, or a sentence however short. A label may end with "Inc.", but not with a word."""
    return line.is_note or (len(line.cells) == 1 and bool(_FULL_STOP.search(line.cells[0].text)))
