"""Weighs what speaks for a table against what else lines up like one: lists, formulas, columns.

Both sides are sums of points, so no sign decides alone and their order does not matter.
"""

import re
from itertools import pairwise

from docparse.language.amounts import is_numeric
from docparse.layout import markers, patterns
from docparse.layout.draft import Draft
from docparse.layout.geometry import Placed, area, encloses, grown, height, holds_centre, width
from docparse.layout.grid import Grid
from docparse.layout.survey import Survey
from docparse.layout.survey.rows import text_rows
from docparse.layout.tables.checks import amount_columns
from docparse.layout.tables.measures import CELLS_OF_A_ROW, FEW_STRAYS, FEWEST_ROWS, PASSAGE
from docparse.layout.tables.region import Region

_FEW = 0.3  # of the cells are figures, in a table of words
_SOME = 0.4  # of the cells are figures, for a point of size
_MOST = 0.6  # of the rows, cells or letters
_NEARLY_ALL = 0.85  # of the rows or cells
_SOME_MATHEMATICS = 0.12  # of the letters
_SPARSE = 0.65  # of the cells are filled, at most
_FULL = 0.8  # of the cells are filled, at least
_BUSY = 0.7  # curves and wires for each cell of a diagram
_LARGE_CURVE = 0.04  # of the region's area: such a drawing is a plot
_WIRE_INSET = 2  # points by which a wire lies within a column's text
_WORDS_OF_A_LABEL = 4  # in a diagram, on average
_KINDS_OF_ICON = 2  # sizes of the drawings in a table's cells
_ENOUGH = 4  # points for size that a table needs; each one less counts against it
_LONG_SCALE = 8  # rows of a chart's ticks, at most
_SHORT_KEY = 12  # characters of a chapter's number in the contents
_DIGITS_OF_A_PAGE = 4  # of its number, at most
_MIXED_TYPE = 1.35  # the largest size against the smallest, in a masthead
_DISPLAY_TYPE = 1.6  # the largest size against the usual
_FOR_STRAYS = 8  # points against it, times the share of stray cells beyond a few
_POINTS = {"grid": 4, "tags": 1}  # for the evidence that shows cells
_FOR_A_CAPTION = 4  # points for a caption that calls what lies between rules a table
_CAPTION_REACH = 3  # font sizes above or below the table
_FOR_A_HEADER = 2  # points for a header that a rule or the tags set off


class Traits:
    """What a built grid and its region show of being a table."""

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

    def objection(self, is_severed: bool) -> str:
        """Returns why it is no table, or nothing if its evidence weighs as much as all against."""
        likenesses = [
            (max(_ENOUGH - self._size(), 0), "It has too few cells."),
            (
                int(_FOR_STRAYS * max(self._grid.strays - FEW_STRAYS, 0)),
                "Its cells do not line up.",
            ),
            (8 * self._is_frame(), "It is a mere frame."),
            (5 * self._is_masthead(), "It is a masthead."),
            (5 * self._is_diagram(), "It is a diagram."),
            (5 * self._is_side_by_side(), "Its columns are texts of their own."),
            (4 * self._is_mathematics(), "It is a set of formulas."),
            (4 * self._is_scale(), "It is the scale of a chart."),
            (4 * self._is_display(), "It is a display of large type."),
            (2 * self._is_list(), "It is a list."),
            (2 * self._is_contents(), "It is a table of contents."),
            (1 * (self._is_page_text() or is_severed), "It is text in columns."),
        ]
        support = _POINTS.get(self._region.evidence, 0) + _FOR_A_HEADER * self._is_headed
        support += len(self._amounts) > 1 and self._is_dense()
        against = sum(points for points, _ in likenesses)
        if against > support and self._region.evidence == "rules":
            support += _FOR_A_CAPTION * self._has_caption()
        return max(likenesses)[1] if against > support else ""

    def _has_caption(self) -> bool:
        near = self._survey.text.touching(
            *grown(self._draft, 0, _CAPTION_REACH * self._survey.size)
        )
        return any(segment.is_caption_of("table") for segment in near)

    def _size(self) -> int:
        """Returns a point for each row, and one each for width, figures and more than alignment."""
        rows = len(self._rows) if len(self._rows) > 1 else 0
        cells = [cell for row in self._rows for cell in row]  # a section's label says nothing
        has_figures = sum(map(is_numeric, cells)) >= _SOME * len(cells)
        is_shown = self._region.evidence != "alignment" or self._is_keyed()
        return rows + (self._columns >= CELLS_OF_A_ROW) + has_figures + is_shown

    def _is_keyed(self) -> bool:
        """Tells whether each line is a short label whose value is drawn right after it."""
        return self._filled == 1 and all(
            len(row) == 2
            and not row[0].is_wordy
            and row[1].order == row[0].order + len(row[0].words)
            for row in text_rows(self._region.segments)[:FEWEST_ROWS]
        )

    def outranks_ink(self) -> bool:
        """Whether it is a table even among drawings, whose labels line up too."""
        is_shown = self._grid.is_drawn or self._region.evidence == "tags"
        return is_shown or (self._is_dense() and (self._is_headed or bool(self._amounts)))

    def _is_dense(self) -> bool:
        """Whether it has several rows that are named and full; a ledger's lack one amount each."""
        grid = self._grid
        body = [row for row in grid.rows[grid.header_rows :] if any(row[1:])]
        if len(body) < FEWEST_ROWS:
            return False
        labelled = sum(any(map(str.isalpha, row[0])) for row in body)
        columns = len(body[0]) - (grid.header_rows > 0 and len(self._amounts) > 1 and labelled > 0)
        filled = sum(bool(cell) for row in body for cell in row)
        return filled > _FULL * len(body) * columns and (
            2 * labelled > len(body) or grid.header_rows > 0
        )

    def _is_frame(self) -> bool:
        has_rows = len(self._grid.rows) > 1 and (self._rows or len(self._cells) > FEWEST_ROWS)
        return not (has_rows or (len(self._cells) > 2 and self._figures))

    def _is_masthead(self) -> bool:
        sizes = [s.size for s in self._region.segments if any(map(str.isalpha, s.text))]
        is_mixed = bool(sizes) and max(sizes) > _MIXED_TYPE * min(sizes)
        return len(self._grid.rows) < FEWEST_ROWS and is_mixed and self._figures < _FEW

    def _is_scale(self) -> bool:
        is_short = len(self._rows) < _LONG_SCALE
        is_thin = self._filled < _SPARSE or (self._figures == 1 and len(self._rows) < FEWEST_ROWS)
        return self._figures > _NEARLY_ALL and is_thin and is_short

    def _is_diagram(self) -> bool:
        """Tells whether about as many curves and wires as words lie in it; icons are all alike."""
        box, extents = grown(self._region.box, -_WIRE_INSET, -_WIRE_INSET), self._grid.extents
        drawn = self._survey.curves.within(box)
        curves = [shape for shape in drawn if not self._survey.text.within(shape)]
        wires = [
            rule
            for rule in self._survey.drawn.upright
            if holds_centre(box, rule)
            and any(a + _WIRE_INSET < rule.left < b - _WIRE_INSET for a, b in extents)
        ]
        marks: list[Placed] = [*curves, *wires]
        sizes = {(round(width(mark)), round(height(mark))) for mark in marks}
        is_busy = (
            len(curves) + len(wires) > _BUSY * len(self._cells) and len(sizes) > _KINDS_OF_ICON
        )
        is_plot = self._filled < _SPARSE and any(
            area(s) > _LARGE_CURVE * area(box)
            for s in drawn
            if encloses(box, s) or self._survey.page.is_dense
        )
        words = sum(len(segment.words) for segment in self._region.segments)
        is_wordy = words > _WORDS_OF_A_LABEL * len(self._cells)
        return (is_busy or is_plot) and not is_wordy and self._region.evidence != "tags"

    def _is_side_by_side(self) -> bool:
        """Tells whether its columns of words are drawn one by one, and no rules make its rows."""
        grid = self._grid
        unruled = len(grid.rows) - grid.header_rows - len(grid.ruled_rows)
        return (
            unruled > max(FEWEST_ROWS, len(grid.ruled_rows))
            and self._figures < _FEW
            and self._region.evidence not in ("tags", "order")
            and grid.is_drawn_by_column
            and not (grid.is_drawn and self._filled > _NEARLY_ALL)
        )

    def _is_mathematics(self) -> bool:
        equations = sum("=" in cell for cell in self._cells)
        if equations and 2 * self._share(-1, patterns.EQUATION_NUMBER) > 1:
            return True
        return self._draft.look.math > _SOME_MATHEMATICS and not self._is_headed

    def _is_list(self) -> bool:
        is_marked = self._share(0, markers.MARKER, markers.SECTION_NUMBER) > _MOST
        return is_marked and self._columns == 2 and self._figures < _MOST

    def _is_contents(self) -> bool:
        rows = self._rows
        pages = [
            int(row[-1])
            for row in rows
            if row[-1].isdecimal() and len(row[-1]) <= _DIGITS_OF_A_PAGE
        ]
        titled = sum(
            len(row) == 2 or (len(row) == CELLS_OF_A_ROW and len(row[0]) < _SHORT_KEY)
            for row in rows
            if not is_numeric(row[-2])
        )
        return (
            len(pages) >= max(FEWEST_ROWS, _MOST * len(rows))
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
        in_prose = sum(len(s.text) for s in segments if prose.get(s, 0) >= PASSAGE)
        is_prose = in_prose > _MOST * sum(len(segment.text) for segment in segments)
        is_loose = self._figures < _FEW or self._filled < _FULL
        return is_prose or (is_loose and self._grid.is_drawn_by_column)

    def _share(self, column: int, *forms: re.Pattern[str]) -> float:
        fitting = sum(any(form.fullmatch(row[column]) for form in forms) for row in self._rows)
        return fitting / max(len(self._rows), 1)
