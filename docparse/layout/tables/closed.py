"""Tells a grid that is a whole table from one that is only its header, or its figures."""

from bisect import bisect
from itertools import islice
from typing import NamedTuple

from docparse.layout.geometry import grown, runs_of
from docparse.layout.survey import Survey
from docparse.layout.tables.lines import TextLine, TextLines
from docparse.layout.tables.region import Region

_NEXT_ROW = 1.6  # in font sizes, of blank space before a line that goes on with the table
_LABEL_REACH = 16  # in font sizes, left of the grid
_LEVEL = 0.12  # in font sizes, between baselines
_LARGER = 1.15  # than the grid's type: a heading
_FILLED = 0.5  # of the columns, by a further row
_LABELLED = 0.6  # of the lines, by text to the left
_FEWEST_LABELS = 2
_LINES_LOOKED_AT = 2  # a section's label, and its first row


def is_closed(grid: Region, survey: Survey, text_lines: TextLines) -> bool:
    """Whether no row goes on above or below it, and no labels stand beside its rows."""
    lines, box = text_lines.of(grid.segments), grid.box
    if len(lines) < 2:
        return False
    size, own = lines[-1].size, set(grid.segments)
    inner = (rule.left for rule in survey.upright.touching(*grown(box, -size / 2, -size / 2)))
    edges = [
        box.left - size,
        *(run[0] for run in runs_of(inner, float, size / 2)),
        box.right + size,
    ]
    reach = (_NEXT_ROW + 1) * _LINES_LOOKED_AT * size
    near = [s for s in survey.text.touching(*grown(box, 0, reach)) if s not in own]
    above = reversed(text_lines.of([s for s in near if s.baseline < box.top + size / 2]))
    below = text_lines.of([s for s in near if s.top > box.bottom - size / 2])
    table = _Outline(box.top, box.bottom, edges, size)
    return not (
        _goes_on(list(islice(above, _LINES_LOOKED_AT)), table, lines[0])
        or _goes_on(below[:_LINES_LOOKED_AT], table, None)
    )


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
            or line.size > _LARGER * size
        ):
            return False
        if len(spans) >= max(2, _FILLED * (len(edges) - 1)) and all(a >= b for a, b in spans):
            # A label stands over rows of figures, and a heading over the next table's header.
            return not index or (lower or line).has_figures
        top, bottom = min(top, line.top), max(bottom, line.bottom)
    return False
