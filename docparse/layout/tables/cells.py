"""Rows of pieces to a grid of strings, with its merged cells."""

from dataclasses import dataclass, field
from itertools import pairwise

from docparse.document import Cell
from docparse.language.amounts import is_numeric
from docparse.layout.geometry import BoxIndex
from docparse.layout.measures import FLUSH
from docparse.layout.survey.rows import text_rows
from docparse.layout.survey.segments import Segment, joined
from docparse.layout.tables.rows import Row, level_of
from docparse.layout.tables.rules import TableRules
from docparse.layout.text.spans import styled_text
from docparse.layout.text.vocabulary import Vocabulary
from docparse.page import Box

_CELL_STYLES = ("bold", "italic", "strike", "highlight", "sup", "sub", "link", "math")
_RULE_REACH = 5  # in points
_OFTEN_RULED = 0.4  # shares
_BLANK_BETWEEN = 0.6  # in font sizes


@dataclass(eq=False)
class _Cell:
    row: int
    column: int
    down: int = 1
    across: int = 1
    segments: list[Segment] = field(default_factory=list)


class Cells:
    def __init__(self, rows: list[Row], columns: int, header_rows: int) -> None:
        self._header_rows = header_rows
        self._heights = [(level_of(row[0]), level_of(row[-1])) for row in rows]
        self._grid = [[_Cell(r, c) for c in range(columns)] for r in range(len(rows))]
        for slots, row in zip(self._grid, rows, strict=True):
            for piece in (piece for line in row for piece in line):
                slots[piece.first].segments.append(piece.segment)
                for column in range(piece.first, piece.last):
                    self._merge(slots[column], slots[column + 1])

    def merge_across(self, boundaries: list[float], upright: BoxIndex[Box]) -> None:
        """Merges neighbours in a row where the rule that parts their columns elsewhere is missing."""
        for column, x in enumerate(boundaries if upright else ()):
            pairs = [(slots[column], slots[column + 1]) for slots in self._grid]
            drawn = [
                bool(upright.touching(x - _RULE_REACH, a, x + _RULE_REACH, b))
                for a, b in self._heights
            ]
            unruled = [
                a is not b and a.segments and b.segments and not is_drawn
                for (a, b), is_drawn in zip(pairs, drawn, strict=True)
            ]
            if sum(drawn) >= _OFTEN_RULED * len(drawn) or (any(drawn) and not any(unruled)):
                for row, (a, b) in enumerate(pairs):
                    texts = (segment.text for segment in a.segments + b.segments)
                    are_two = unruled[row] and (
                        row < self._header_rows or any(map(is_numeric, texts))
                    )
                    if not (drawn[row] or are_two):
                        self._merge(a, b)

    def merge_down(self, centres: list[float], rules: TableRules, is_ruled_by_rows: bool) -> None:
        """Merges each cell with the one below if no edge parts them.

        In the header only a rule is an edge. In the body, a rule that stops short of a column
        shows that there is none, as does a blank label between the same two rules.
        """
        level, grid = BoxIndex(rules.level), self._grid
        for row, ((_, top), (bottom, _)) in enumerate(pairwise(self._heights)):
            drawn = [bool(level.touching(x, top, x, bottom)) for x in centres]
            is_header = row < self._header_rows - 1
            is_ruled = rules.draw_cells and any(drawn)
            is_record = (
                is_ruled_by_rows
                and row >= self._header_rows
                and not any(drawn)
                and sum(bool(c.segments) for c in grid[row + 1]) > 1
            )
            for column, is_drawn in enumerate(drawn):
                a, b = grid[row][column], grid[row + 1][column]
                if is_drawn:
                    continue
                if (
                    is_header
                    or (is_ruled and not (a.segments and b.segments and self._stand_apart(a, b)))
                    or (is_record and not column and a.segments and not b.segments)
                ):
                    self._merge(a, b)

    def _stand_apart(self, a: _Cell, b: _Cell) -> bool:
        """Tells whether two texts that no rule parts each have a figure beside them."""
        upper, lower = a.segments[-1], b.segments[0]
        is_apart = lower.top - upper.bottom > _BLANK_BETWEEN * upper.size
        return (
            not lower.text[0].islower()
            and self._has_figure_beside(upper, b.row - 1)
            and (is_apart or self._has_figure_beside(lower, b.row))
        )

    def _has_figure_beside(self, text: Segment, row: int) -> bool:
        others = (other for cell in self._grid[row] for other in cell.segments)
        slack = FLUSH * text.size
        return any(abs(o.baseline - text.baseline) < slack and is_numeric(o.text) for o in others)

    def _merge(self, a: _Cell, b: _Cell) -> None:
        """Only if the two make a rectangle."""
        if (a.row, a.down) == (b.row, b.down) and a.column + a.across == b.column:
            a.across += b.across
        elif (a.column, a.across) == (b.column, b.across) and a.row + a.down == b.row:
            a.down += b.down
        else:
            return
        a.segments += b.segments
        for row in range(b.row, b.row + b.down):
            self._grid[row][b.column : b.column + b.across] = [a] * b.across

    def contents(self, vocabulary: Vocabulary) -> tuple[list[list[str]], list[Cell]]:
        """The grid of texts, and the formatting of the cells that have any."""
        rows = [[""] * len(slots) for slots in self._grid]
        formatted = []
        for cell in dict.fromkeys(cell for slots in self._grid for cell in slots if cell.segments):
            lines = cell.segments
            if len(lines) > 1:
                lines = [joined(row) for row in text_rows(lines)]
            rows[cell.row][cell.column], spans = styled_text(lines, vocabulary)
            if spans := [span for span in spans if span["style"] in _CELL_STYLES]:
                formatted.append(Cell(row=cell.row, column=cell.column, spans=spans))
        return rows, formatted

    def merges(self) -> list[list[int]]:
        cells = dict.fromkeys(cell for slots in self._grid for cell in slots)
        return [[c.row, c.column, c.down, c.across] for c in cells if c.down * c.across > 1]

    def segments(self) -> dict[tuple[int, int], list[Segment]]:
        """Those of each cell that has any, by its row and column."""
        cells = dict.fromkeys(cell for slots in self._grid for cell in slots if cell.segments)
        return {(cell.row, cell.column): cell.segments for cell in cells}
