"""Tells a grid that is a whole table from one that is only its header, or its figures."""

from bisect import bisect
from itertools import islice
from typing import NamedTuple

from docparse.language.currencies import is_currency
from docparse.layout.geometry import grown
from docparse.layout.survey import Survey
from docparse.layout.survey.segments import Segment
from docparse.layout.tables.amounts import is_amount
from docparse.layout.tables.columns import rule_positions
from docparse.layout.tables.lines import TextLine, TextLines
from docparse.layout.tables.measures import FEWEST_ROWS, HEADING
from docparse.layout.tables.region import Region

_NEXT_ROW = 1.6  # font sizes of blank space before a line that goes on with the table
_FILLED = 0.5  # of the columns, by a further row
_CONTINUED = 0.4  # of the rows, by a further column
_LINES_LOOKED_AT = 2  # a section's label, and its first row


def is_closed(grid: Region, survey: Survey, text_lines: TextLines) -> bool:
    """Tells whether no row goes on above, below or beside the grid."""
    lines, box = text_lines.of(grid.segments), grid.box
    if len(lines) < 2:
        return False
    size, own = lines[-1].size, set(grid.segments)
    inner = survey.upright.touching(*grown(box, -size / 2, -size / 2))
    edges = [box.left - size, *rule_positions(inner), box.right + size]
    reach = (_NEXT_ROW + 1) * _LINES_LOOKED_AT * size
    near = [s for s in survey.text.touching(*grown(box, 0, reach)) if s not in own]
    above = reversed(text_lines.of([s for s in near if s.baseline < box.top + size / 2]))
    below = text_lines.of([s for s in near if s.top > box.bottom - size / 2])
    table = _Outline(box.top, box.bottom, edges, size)
    return not (
        _goes_on(list(islice(above, _LINES_LOOKED_AT)), table, lines[0])
        or _goes_on(below[:_LINES_LOOKED_AT], table, None)
        or goes_on_sideways(lines, own, survey)
    )


def goes_on_sideways(lines: list[TextLine], own: set[Segment], survey: Survey) -> bool:
    """Tells whether most of its rows have their label, or further amounts, outside it."""
    corner = lines[0].segments[0]
    level = survey.text.touching(0, corner.baseline, survey.page.width, corner.baseline)
    if any(other.text == corner.text for other in level if other not in own):
        return False  # another table with the same header
    bare = any(len(line.amounts) == len(line.cells) for line in lines)
    labelled = {
        s.following for s in survey.segments if bare and s not in own and s not in survey.prose
    }
    count = sum(
        (line.segments[0] in labelled and len(line.amounts) == len(line.cells))
        or bool((after := line.segments[-1].following) and _starts_amount(after))
        for line in lines
    )
    return count > max(_CONTINUED * len(lines), FEWEST_ROWS)


def _starts_amount(segment: Segment) -> bool:
    return is_amount(segment.text) or is_currency(segment.text)


class _Outline(NamedTuple):
    top: float
    bottom: float
    edges: list[float]  # of the columns
    size: float


def _goes_on(beyond: list[TextLine], table: _Outline, lower: TextLine | None) -> bool:
    """Whether a further row fills the grid's columns. `lower` is the grid's line under it."""
    top, bottom, edges, size = table
    for index, line in enumerate(beyond):
        spans = {
            (bisect(edges, word.left + size / 2), bisect(edges, word.right - size / 2))
            for cell in (line.cells if len(line.cells) > 1 else ())
            for word in cell.words
        }
        if (
            max(line.top - bottom, top - line.bottom) > _NEXT_ROW * size
            or line.size > HEADING * size
        ):
            return False
        if len(spans) >= max(2, _FILLED * (len(edges) - 1)) and all(a >= b for a, b in spans):
            # A label stands over rows of figures, and a heading over the next table's header.
            return not index or (lower or line).has_figures
        top, bottom = min(top, line.top), max(bottom, line.bottom)
    return False
