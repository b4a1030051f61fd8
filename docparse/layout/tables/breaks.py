"""Finds the headings, captions and running text that stand between rows, and so end a table."""

import re
from statistics import median

from docparse.language.labels import CAPTION, SOURCE_NOTE, division_in, is_page_number
from docparse.layout import markers
from docparse.layout.geometry import centre_y
from docparse.layout.survey import Survey
from docparse.layout.tables.lines import TextLine, TextLines, are_of_figures

_AFTER_NUMBER = re.compile(r"[.:]| [–—-]")  # of a heading
_FULL_STOP = re.compile(r"\w \S+ [a-z]{4,}\.$")
_HEADS_WORDS = 1.15  # times the table's type: a heading that ends a table of words
_HEADS_FIGURES = 1.35  # the same for a table of figures, whose sections have titles too
_PAGE_MARGIN = 0.16  # of the page's height
_CELLS_OF_A_ROW = 3  # fewer may be a heading beside its number


def find_breaks(lines: list[TextLine], survey: Survey, text_lines: TextLines) -> set[TextLine]:
    """Returns the lines that are no rows, and so end one table and start the next."""
    breaks = {line for line in lines if opens_division(line) or is_running_head(line, survey)}
    rows = [line for line in lines if len(line.cells) > 1 and line not in breaks]
    lone = [line for line in lines if _is_lone(line)]
    if len(rows) < 2 or not lone:
        return breaks
    size = median(line.size for line in rows)
    boundaries = [] if are_of_figures(lines) else text_lines.boundaries_of(tuple(rows))
    return breaks | {
        line
        for line in lone
        if line.size > _HEADS_FIGURES * size
        or (boundaries and ends_words(line, size, boundaries, survey))
    }


def ends_words(line: TextLine, size: float, boundaries: list[float], survey: Survey) -> bool:
    """Tells whether the line ends a table of words that has this type size and these columns."""
    if not _is_lone(line):
        return False
    if line.size > _HEADS_WORDS * size or is_caption(line):
        return True
    first = line.segments[0]
    if not line.left < boundaries[0] < line.right - size:
        return False
    if first.words[0].font.bold:  # a wider table has titles of its own over its sections
        return len(boundaries) == 1 or bool(markers.SECTION_NUMBER.match(first.text))
    return first in survey.prose or closes(line)


def is_running_head(line: TextLine, survey: Survey) -> bool:
    """Tells whether the line stands at the page's head or foot and holds its number."""
    if _PAGE_MARGIN < centre_y(line) / survey.page.height < 1 - _PAGE_MARGIN:
        return False
    cells = [cell.text for cell in line.cells if len(cell.words) > 2]  # a bare number is a value
    return any(is_page_number(text) and any(map(str.isdigit, text)) for text in cells)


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
