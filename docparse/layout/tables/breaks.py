"""Finds the headings, captions and running text that stand between rows, and so end a table."""

import re
from itertools import pairwise
from statistics import median

from docparse.language.labels import division_in, is_caption_or_source, is_page_number
from docparse.layout import markers
from docparse.layout.geometry import centre_y
from docparse.layout.measures import PAGE_MARGIN, SAME_LINE
from docparse.layout.survey import Survey
from docparse.layout.tables.lines import TextLine, TextLines, are_of_figures
from docparse.layout.tables.measures import CELLS_OF_A_ROW, FEWEST_ROWS, HEADING, WORDS_OF_PROSE

_AFTER_NUMBER = re.compile(r"[.:]| [–—-]")  # of a heading
_FULL_STOP = re.compile(r"[\w*] \S+ [a-z]{4,}\.$")
_HEADS_FIGURES = 1.35  # times the table's type: a heading that is no title of one of its sections
_HEAD_REACH = 0.16  # of the page's height: where a running head with a number may stand


def find_breaks(lines: list[TextLine], survey: Survey, text_lines: TextLines) -> set[TextLine]:
    """Returns the lines that are no rows, and so end one table and start the next."""
    breaks = {line for line in lines if _opens_division(line) or is_running_head(line, survey)}
    captions = [line for line in lines if is_caption(line)]
    if FEWEST_ROWS * len(captions) < len(lines):  # more are a list of exhibits
        breaks.update(captions)
    rows = [line for line in lines if len(line.cells) > 1 and line not in breaks]
    if rows[FEWEST_ROWS:] and _is_footer(rows[-1], rows[-2], survey):
        breaks.add(rows.pop())
    lone = [line for line in lines if _is_lone(line)]
    if len(rows) < 2 or not lone:
        return breaks
    size = median(line.size for line in rows)
    boundaries = [] if are_of_figures(lines) else text_lines.boundaries_of(tuple(rows))
    labels = {round(line.cells[0].size) for line in rows[1:] if not _is_lone(line)} - {round(size)}
    breaks.update(
        line
        for line in lone
        # A label may be in larger type, and wrap within its column.
        if round(line.size) not in labels or (boundaries and line.left < boundaries[0] < line.right)
        if line.size > _HEADS_FIGURES * size
        or (boundaries and ends_words(line, size, boundaries, survey))
        or (len(boundaries) == 1 and _has_own_colour(line, rows))
    )
    for above, line in pairwise(lines):
        is_close = line.top - above.bottom < SAME_LINE * size
        if above in breaks and is_close and _is_lone(line) and line.cells[0].text[0].islower():
            breaks.add(line)
    return breaks


def _has_own_colour(line: TextLine, rows: list[TextLine]) -> bool:
    """Tells whether the line is bold, in a colour that no row has."""
    font = line.cells[0].words[0].font
    cells = (cell for row in rows for cell in row.cells)
    return font.bold and all(cell.words[0].font.colour != font.colour for cell in cells)


def ends_words(line: TextLine, size: float, boundaries: list[float], survey: Survey) -> bool:
    """Tells whether the line ends a table of words that has this type size and these columns."""
    if not _is_lone(line):
        return False
    if line.size > HEADING * size or is_caption(line):
        return True
    first = line.segments[0]
    if not line.left < boundaries[0] < line.right - size:
        return False
    if first.words[0].font.bold:  # a wider table has titles of its own over its sections
        return len(boundaries) == 1 or bool(markers.SECTION_NUMBER.match(first.text))
    return first in survey.prose or closes(line) or len(first.words) >= WORDS_OF_PROSE


def is_running_head(line: TextLine, survey: Survey) -> bool:
    """Tells whether the line stands at the page's head or foot and holds its number."""
    if _HEAD_REACH < centre_y(line) / survey.page.height < 1 - _HEAD_REACH:
        return False
    cells = [cell.text for cell in line.cells if cell.text.count(" ") > 1]  # "7" is a value
    return any(is_page_number(text) and any(map(str.isdigit, text)) for text in cells)


def _is_footer(line: TextLine, above: TextLine, survey: Survey) -> bool:
    """Tells whether the line stands in the page's bottom margin, in smaller type than a row."""
    return is_in_bottom_margin(line, survey) and line.size * HEADING < above.size


def is_in_bottom_margin(line: TextLine, survey: Survey) -> bool:
    """Tells whether the line stands where a page's footer and number do."""
    return line.top > (1 - PAGE_MARGIN) * survey.page.height


def _is_lone(line: TextLine) -> bool:
    """Whether it is one text, with at most the number of a section before it."""
    cells = line.cells
    if len(cells) == 2 and cells[1].words[0].font.bold:
        return bool(markers.SECTION_NUMBER.fullmatch(cells[0].text))
    return len(cells) == 1 and not line.amounts


def _opens_division(line: TextLine) -> bool:
    """Tells whether it is a heading such as "Item 2. Properties", and no entry of the contents."""
    first = line.segments[0]
    return (
        first.words[0].font.bold
        and not line.amounts
        and len(line.cells) < CELLS_OF_A_ROW
        and (division := division_in(first.text)) is not None
        and bool(_AFTER_NUMBER.match(first.text, division.end))
    )


def is_caption(line: TextLine) -> bool:
    """Tells whether the line starts a caption or names a source."""
    is_named = is_caption_or_source(line.segments[0].text)
    return is_named and len(line.cells) < CELLS_OF_A_ROW and not line.amounts


def closes(line: TextLine) -> bool:
    """Tells whether it is a note or a sentence. A label may end with "Inc.", but not a word."""
    return line.is_note or (len(line.cells) == 1 and bool(_FULL_STOP.search(line.cells[0].text)))
