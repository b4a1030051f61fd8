"""Tells a table from what merely lines up like one: a list, contents, formulas, columns of text.

Each look-alike has the strength of evidence that overrules it, so their order does not matter.
"""

import re
from collections.abc import Callable
from enum import IntEnum
from itertools import pairwise

from docparse.language.amounts import is_numeric
from docparse.layout import markers, patterns
from docparse.layout.draft import Draft
from docparse.layout.geometry import area, encloses, grown, height, holds_centre, width
from docparse.layout.grid import Grid
from docparse.layout.survey import Survey
from docparse.layout.tables.checks import amount_columns
from docparse.layout.tables.region import Region

_FEW = 0.3  # this and the next four: shares of a table's cells, rows or letters
_SOME = 0.4
_MANY = 0.6
_MOST = 0.7
_NEARLY_ALL = 0.85
_SOME_MATHEMATICS = 0.12  # of the letters
_A_FEW_FIGURES = 0.2  # of the cells
_FEWEST_WITH_CELLS = 0.35  # of the rows have more than one
_SPARSE = 0.65  # this and the next four: shares of the cells that are filled
_SOME_GAPS = 0.75
_FULL = 0.8
_FEW_GAPS = 0.9
_NO_GAPS = 0.95
_FRAME = 2
_LARGE_CURVE = 0.04
_WORDS_OF_A_LABEL = 4
_KINDS_OF_ICON = 2
_FEWEST_ROWS = 3
_SHORT_TABLE = 8  # rows
_LONG_LIST = 12  # rows
_LONG_PASSAGE = 3  # lines
_LONG_KEY = 40  # characters
_SHORT_KEY = 12  # characters
_MIXED_TYPE = 1.35  # the largest size against the smallest
_DISPLAY_TYPE = 1.6  # the largest size against the usual
_RETURNS = 0.4  # of the rows, after which drawing goes back to the left
_ROW_RISE = 3  # in font sizes
_CELLS_OF_A_LINE = 3  # of an entry of the contents
_DIGITS_OF_NO_PAGE = 5


class Strength(IntEnum):
    """How strongly a region speaks for a table."""

    ALIGNED = 0  # its text lines up
    FILLED = 1  # amounts fill its columns, or tags name its cells
    HEADED = 2  # a rule or the tags set off its header
    DRAWN = 3  # a grid holds it
    CERTAIN = 4  # as none is


class Traits:
    def __init__(self, draft: Draft, grid: Grid, region: Region, survey: Survey) -> None:
        self._draft, self._grid, self._region, self._survey = draft, grid, region, survey
        self._cells = cells = [cell for row in grid.rows for cell in row if cell]
        self._rows = [texts for row in grid.rows if len(texts := [*filter(None, row)]) > 1]
        self._columns = max(map(len, self._rows), default=1)
        self._figures = sum(map(is_numeric, cells)) / len(cells)
        self._filled = len(cells) / len(grid.rows) / len(grid.rows[0])
        self._amounts = amount_columns(grid)
        is_ruled_off = grid.header_rows in grid.ruled_rows or self._figures > _FEW
        self._is_headed = grid.header_rows > 0 and (
            region.evidence == "tags" or (region.evidence == "rules" and is_ruled_off)
        )
        self._strength = max(
            Strength.DRAWN * (region.evidence == "grid"),
            Strength.HEADED * self._is_headed,
            region.evidence == "tags" or (len(self._amounts) > 1 and self._is_dense()),
        )

    def objection(self) -> str:
        """What else it is, if its evidence does not overrule that."""
        likenesses: list[tuple[str, Callable[[], bool], Strength]] = [
            ("It is a mere frame.", self._is_frame, Strength.CERTAIN),
            ("It is a masthead.", self._is_masthead, Strength.CERTAIN),
            ("It has too few rows.", self._lacks_rows, Strength.DRAWN),
            ("It is a set of formulas.", self._is_mathematics, Strength.DRAWN),
            ("It is the scale of a chart.", self._is_scale, Strength.DRAWN),
            ("It is a diagram.", self._is_diagram, Strength.CERTAIN),
            ("Its columns are texts of their own.", self._is_side_by_side, Strength.CERTAIN),
            ("It is a list.", self._is_list, Strength.HEADED),
            ("It is a table of contents.", self._is_contents, Strength.HEADED),
            ("It is a display of large type.", self._is_display, Strength.DRAWN),
            ("It is text in columns.", self._is_page_text, Strength.FILLED),
            ("It has too few cells.", self._is_too_small, Strength.FILLED),
        ]
        found = (name for name, holds, limit in likenesses if self._strength < limit and holds())
        return next(found, "")

    def outranks_ink(self) -> bool:
        """Whether it is a table even among drawings, whose labels line up too."""
        is_shown = self._grid.is_drawn or self._region.evidence == "tags"
        return is_shown or (self._is_dense() and (self._is_headed or bool(self._amounts)))

    def _is_dense(self) -> bool:
        """Whether it has several rows that are named and full; a ledger's lack one amount each."""
        grid = self._grid
        body = [row for row in grid.rows[grid.header_rows :] if any(row[1:])]
        if len(body) < _FEWEST_ROWS:
            return False
        labelled = sum(any(map(str.isalpha, row[0])) for row in body)
        columns = len(body[0]) - (grid.header_rows > 0 and len(self._amounts) > 1 and labelled > 0)
        filled = sum(bool(cell) for row in body for cell in row)
        return filled > _FULL * len(body) * columns and (
            2 * labelled > len(body) or grid.header_rows > 0
        )

    def _is_frame(self) -> bool:
        has_rows = len(self._grid.rows) > 1 and (self._rows or len(self._cells) > _FEWEST_ROWS)
        return not (has_rows or (len(self._cells) > 2 and self._figures))

    def _is_masthead(self) -> bool:
        sizes = [segment.size for segment in self._region.segments]
        is_mixed = max(sizes) > _MIXED_TYPE * min(sizes)
        return len(self._grid.rows) < _FEWEST_ROWS and is_mixed and self._figures < _FEW

    def _lacks_rows(self) -> bool:
        return len(self._rows) < 2 - (self._is_headed and len(self._grid.rows) > _FEWEST_ROWS)

    def _is_scale(self) -> bool:
        is_short = len(self._rows) < _SHORT_TABLE
        is_thin = self._filled < _SPARSE or (self._figures == 1 and len(self._rows) < _FEWEST_ROWS)
        return self._figures > _NEARLY_ALL and is_thin and is_short

    def _is_diagram(self) -> bool:
        """Tells whether about as many curves and wires as words lie in it; icons are all alike."""
        box, extents = grown(self._region.box, -_FRAME, -_FRAME), self._grid.extents
        curves = [s for s in self._survey.curves.within(box) if not self._survey.text.within(s)]
        wires = [
            rule
            for rule in self._survey.drawn.upright
            if holds_centre(box, rule)
            and any(a + _FRAME < rule.left < b - _FRAME for a, b in extents)
        ]
        sizes = {(round(width(mark)), round(height(mark))) for mark in (*curves, *wires)}
        is_busy = (
            len(curves) + len(wires) > _MOST * len(self._cells) and len(sizes) > _KINDS_OF_ICON
        )
        is_plot = self._filled < _SPARSE and any(
            area(s) > _LARGE_CURVE * area(box)
            for s in self._survey.curves.within(box)
            if encloses(box, s)
        )
        is_wordy = sum(len(cell.split()) for cell in self._cells) > _WORDS_OF_A_LABEL * len(
            self._cells
        )
        return (is_busy or is_plot) and not is_wordy and self._region.evidence != "tags"

    def _is_side_by_side(self) -> bool:
        """Tells whether its columns of words are drawn one by one, and no rules make its rows."""
        grid = self._grid
        unruled = len(grid.rows) - grid.header_rows - len(grid.ruled_rows)
        return (
            unruled > max(_FEWEST_ROWS, len(grid.ruled_rows))
            and self._figures < _FEW
            and self._region.evidence not in ("tags", "order")
            and self._is_drawn_by_column()
            and not (grid.is_drawn and self._filled > _FEW_GAPS)
        )

    def _is_mathematics(self) -> bool:
        equations = sum("=" in cell for cell in self._cells)
        if equations and 2 * self._share(-1, patterns.EQUATION_NUMBER) > 1:
            return True
        return self._draft.look.math > _SOME_MATHEMATICS and not self._is_headed

    def _is_list(self) -> bool:
        is_marked = self._share(0, markers.MARKER, markers.SECTION_NUMBER) > _MOST
        return is_marked and self._columns == 2 and self._figures < _MANY

    def _is_contents(self) -> bool:
        rows = self._rows
        pages = [
            int(row[-1])
            for row in rows
            if row[-1].isdecimal() and len(row[-1]) < _DIGITS_OF_NO_PAGE
        ]
        titled = sum(
            len(row) == 2 or (len(row) == _CELLS_OF_A_LINE and len(row[0]) < _SHORT_KEY)
            for row in rows
            if not is_numeric(row[-2])
        )
        return (
            len(pages) >= max(_FEWEST_ROWS, _MANY * len(rows))
            and titled > _FULL * len(rows)
            and sum(a <= b for a, b in pairwise(pages)) >= _NEARLY_ALL * (len(pages) - 1)
        )

    def _is_display(self) -> bool:
        largest = max(segment.size for segment in self._region.segments)
        return (
            largest > _DISPLAY_TYPE * self._draft.look.size
            and not (self._amounts and self._is_dense())
            and self._region.evidence != "tags"
        )

    def _is_page_text(self) -> bool:
        segments, prose = self._region.segments, self._survey.prose
        if self._region.evidence == "order":
            return False
        in_prose = sum(len(s.text) for s in segments if prose.get(s, 0) >= _LONG_PASSAGE)
        is_prose = in_prose > _MANY * sum(len(segment.text) for segment in segments)
        is_loose = self._figures < _FEW or self._filled < _SOME_GAPS
        return is_prose or (is_loose and self._is_drawn_by_column())

    def _is_too_small(self) -> bool:
        """The weaker the evidence, the more it takes."""
        is_long, is_wide = len(self._rows) >= _FEWEST_ROWS, self._columns > 2
        if self._region.evidence == "rules":
            return not (is_long or is_wide or self._figures > _A_FEW_FIGURES)
        if self._region.evidence == "order":
            return not is_long
        cells = [cell for row in self._rows for cell in row]  # a section's label says nothing
        if is_wide and sum(map(is_numeric, cells)) >= _SOME * len(cells):
            return False
        return not (is_long and (self._figures > _FEW or is_wide or len(self._rows) > _FEWEST_ROWS))

    def _is_drawn_by_column(self) -> bool:
        """Drawing goes back to the left after each row of a table, but not in an index."""
        drawn = sorted(self._region.segments, key=lambda segment: segment.order)
        returns = sum(b.right < a.left + a.size for a, b in pairwise(drawn))
        return returns < _RETURNS * (len(self._rows) - 1)

    def _share(self, column: int, *forms: re.Pattern[str]) -> float:
        fitting = sum(any(form.fullmatch(row[column]) for form in forms) for row in self._rows)
        return fitting / max(len(self._rows), 1)
