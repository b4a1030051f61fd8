"""Rows of pieces to a grid of strings, with its merged cells."""

from dataclasses import dataclass, field
from itertools import pairwise

from docparse.document import Cell
from docparse.language.amounts import is_numeric
from docparse.layout.geometry import BoxIndex
from docparse.layout.measures import FLUSH
from docparse.layout.survey.rows import text_rows
from docparse.layout.survey.segments import Segment, joined
from docparse.layout.tables.measures import FEWEST_ROWS, FRAME
from docparse.layout.tables.rows import Row, is_aside, level_of
from docparse.layout.tables.rules import TableRules
from docparse.layout.text.spans import styled_text
from docparse.layout.text.vocabulary import Vocabulary
from docparse.page import Box

_CELL_STYLES = ("bold", "italic", "strike", "highlight", "sup", "sub", "link", "math")
_OFTEN_RULED = 0.4  # of an edge's length is drawn, for a gap in it to show a merged cell
_BLANK_BETWEEN = 0.6  # font sizes of blank space between two texts of their own


@dataclass(eq=False)
class _Cell:
    row: int
    column: int
    down: int = 1
    across: int = 1
    segments: list[Segment] = field(default_factory=list)


class Cells:
    """A table's cells while they are being merged."""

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
        """Merges neighbours in a row where the rule between their columns is missing."""
        edges = [
            [bool(upright.touching(x - FRAME, a, x + FRAME, b)) for a, b in self._heights]
            for x in (boundaries if upright else ())
        ]
        has_rules = [any(row) for row in zip(*edges, strict=True)]
        crowded = {
            row for row, slots in enumerate(self._grid) if any(c.segments for c in slots[2:])
        }
        for column, drawn in enumerate(edges):
            gaps = [
                (row, slots[column], slots[column + 1])
                for row, slots in enumerate(self._grid)
                if not drawn[row]
            ]
            texts = {row for row, a, b in gaps if a is not b and a.segments and b.segments}
            if sum(drawn) < _OFTEN_RULED * len(drawn) and (texts or not any(drawn)):
                continue
            for row, a, b in gaps:
                is_header = row < self._header_rows
                has_figure = any(is_numeric(segment.text) for segment in a.segments + b.segments)
                are_two = row in texts and (is_header or has_figure or not has_rules[row])
                is_corner = (
                    is_header and (has_rules[row] or row in crowded) and not (column or a.segments)
                )
                if not (are_two or is_corner):
                    self._merge(a, b)

    def merge_down(self, centres: list[float], rules: TableRules) -> None:
        """Merges each cell with the one below if no edge parts them.

        In the header only a rule is an edge. In the body, a rule that stops short of a column
        shows that there is none, as does a blank label between the same two rules.
        """
        level, grid, top = BoxIndex(rules.level), self._grid, self._header_rows
        edges = [
            [bool(level.touching(x, above, x, below)) for x in centres]
            for (_, above), (below, _) in pairwise(self._heights)
        ]
        ruled = sum(map(any, edges[top:]))
        shows_cells = rules.draw_cells and ruled >= _OFTEN_RULED * len(edges[top:])
        shows_groups = rules.are_edges and ruled + 1 >= FEWEST_ROWS
        for column in range(len(centres)):
            texts = [slots[column].segments for slots in grid[top:]]
            starts = sum(not is_aside(text[0].text) for text in texts if text)
            is_open = starts > FEWEST_ROWS * (sum(drawn[column] for drawn in edges[top:]) + 1)
            for row, drawn in enumerate(edges):
                a, b = grid[row][column], grid[row + 1][column]
                if drawn[column]:
                    is_one = False
                elif row < top - 1:
                    is_one = True
                elif any(drawn):
                    is_one = shows_cells and not (is_open or self._stand_apart(a, b))
                else:
                    is_record = row >= top and sum(bool(c.segments) for c in grid[row + 1]) > 1
                    is_one = (
                        shows_groups and is_record and not (column or b.segments or not a.segments)
                    )
                if is_one:
                    self._merge(a, b)

    def _stand_apart(self, a: _Cell, b: _Cell) -> bool:
        """Tells whether two texts that no rule parts each have a figure beside them."""
        if not (a.segments and b.segments):
            return False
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
        """Merges two cells, if together they make a rectangle."""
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
        """Returns the grid of texts, and the formatting of the cells that have any."""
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
        """Returns the segments of each cell that has any, by its row and column."""
        cells = dict.fromkeys(cell for slots in self._grid for cell in slots if cell.segments)
        return {(cell.row, cell.column): cell.segments for cell in cells}
