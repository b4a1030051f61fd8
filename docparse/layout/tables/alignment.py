"""Tables without rules: lines whose gaps fall one below the other."""

from dataclasses import dataclass, field
from itertools import pairwise

from docparse.language.amounts import is_numeric
from docparse.layout import markers
from docparse.layout.geometry import BoxIndex, around, height, holds_centre, overlap_across, width
from docparse.layout.survey import Survey
from docparse.layout.survey.segments import Segment, chains
from docparse.layout.tables.measures import FEWEST_ROWS, LEVEL, LONGEST_SKIP, PASSAGE
from docparse.layout.tables.region import Region
from docparse.layout.tables.tight_columns import word_at
from docparse.layout.typography import SIMILAR_SIZE
from docparse.page import Box

_MOST_LINES_BETWEEN_ROWS = 5  # lone lines in the stub
_APART = 3  # font sizes between neighbours that may be strangers
_WORDS_OF_A_ROW = 12  # drawn between neighbours: with more, they must be level
_WORDS_OF_A_TABLE = 200  # drawn between neighbours: with more, they must be exactly level
_EXACTLY_LEVEL = 0.01  # font sizes
_MARKER_REACH = 3.5  # font sizes from a list's marker to its text
_BLANK_LINE = 1.6  # font sizes of blank space
_TALL_PANEL = 8  # font sizes: a lower one may be a shaded row
_OTHER_TYPE = 0.3  # difference in size between two rows, at most
_SHORT_LINE = 0.62  # of the table's width: a lone line that may cross its gaps
_CROSSED_IN_HEADER = 0.6  # of the gaps, that one of the first rows may cross
_CROSSED = 0.4  # of the gaps, that a later row may cross
_LONG_PASSAGE = 5  # lines: running text that is in no cell
Gap = tuple[float, float]


class _Row:
    def __init__(self, cells: list[Segment]) -> None:
        self.cells = cells
        self.left, self.top, self.right, self.bottom = around(cells)
        self.size = max(cell.size for cell in cells)
        self.gaps = [(a.right, b.left) for a, b in pairwise(cells) if not _leads_in(a, b)]


def _leads_in(a: Segment, b: Segment) -> bool:
    """Tells whether `a` is a currency sign or a list marker, and so no cell of its own."""
    is_marker = markers.MARKER.fullmatch(a.text) and b.left - a.right < _MARKER_REACH * b.size
    return a.text in ("$", "€", "£") or bool(is_marker and not is_numeric(b.text))


@dataclass(eq=False)
class _Stack:
    rows: list[_Row]
    gaps: list[Gap]
    box: Box
    waiting: list[_Row] = field(default_factory=list)  # lone lines, kept if another row follows

    @property
    def last(self) -> _Row:
        return (self.waiting or self.rows)[-1]

    def crossed(self, row: _Row) -> int:
        return sum(
            any(
                cell.left < start + 1
                and cell.right > end - 1
                and not (row.gaps and word_at(cell, end))
                for cell in row.cells
            )
            for start, end in self.gaps
        )

    def accepts(self, row: _Row) -> bool:
        if abs(row.size / self.rows[-1].size - 1) >= _OTHER_TYPE:
            return False
        skip = (row.top - self.last.bottom) / row.size
        if (
            len(self.rows) == 1
            and skip > _BLANK_LINE
            and abs(row.size / self.rows[0].size - 1) > SIMILAR_SIZE
        ):
            return False
        if not row.gaps:
            is_short = not self.crossed(row) or width(row) < _SHORT_LINE * width(self.box)
            lone = sum(other.left < self.gaps[0][0] for other in self.waiting) if self.gaps else 0
            return is_short and lone < _MOST_LINES_BETWEEN_ROWS
        shared = any(min(b, d) - max(a, c) > 1 for a, b in row.gaps for c, d in self.gaps)
        return shared and self.crossed(row) <= len(self.gaps) * (
            _CROSSED_IN_HEADER if len(self.rows) < FEWEST_ROWS else _CROSSED
        )

    def add(self, row: _Row) -> None:
        if not row.gaps:
            self.waiting.append(row)
            return
        self.rows += [*self.waiting, row]
        self.box = around([self.box, *self.waiting, row])
        self.waiting = []
        if len(row.gaps) > len(self.gaps):
            self.gaps = row.gaps


def find_aligned(survey: Survey) -> list[Region]:
    """Returns the regions in which the gaps of two or more lines line up."""
    segments, prose, gutters = survey.segments, survey.prose, survey.gutters
    free = set(segments)
    panels = BoxIndex(p for p in survey.panels if height(p) > _TALL_PANEL * survey.size)

    def share_a_row(a: Segment, b: Segment) -> bool:
        if b not in free or (a in prose and b in prose):
            return False
        if max(prose.get(a, 0), prose.get(b, 0)) >= _LONG_PASSAGE:
            return False
        if b.order == a.order + len(a.words):
            return True
        if not is_numeric(b.text) and _are_in_two_panels(a, b, panels):
            return False
        if not survey.is_recognised and _are_out_of_step(a, b):
            return False
        return not any(a.right <= x <= b.left for x in gutters)

    rows = sorted(map(_Row, chains(segments, share_a_row)), key=lambda row: row.top)
    if sum(bool(row.gaps) for row in rows) < 2:
        return []
    return [
        Region(stack.box, [cell for row in stack.rows for cell in row.cells], "alignment")
        for stack in _grow(rows, prose)
    ]


def _are_in_two_panels(a: Segment, b: Segment, panels: BoxIndex[Box]) -> bool:
    """Whether a tinted or framed area holds only one of them."""
    near = panels.touching(a.left, a.baseline, b.right, a.baseline)
    return any(holds_centre(panel, a) != holds_centre(panel, b) for panel in near)


def _are_out_of_step(a: Segment, b: Segment) -> bool:
    """Tells whether they are neighbours by chance: drawn at different times, and not level."""
    between = abs(b.order - a.order) - len(a.words)
    slack = _EXACTLY_LEVEL if between > _WORDS_OF_A_TABLE and not is_numeric(b.text) else LEVEL
    return (
        b.left - a.right > _APART * b.size
        and between > _WORDS_OF_A_ROW
        and abs(a.baseline - b.baseline) > slack * b.size
    )


def _grow(rows: list[_Row], prose: dict[Segment, int]) -> list[_Stack]:
    """Stacks the rows from the top down; each joins the first stack that accepts it."""
    finished: list[_Stack] = []
    growing: list[_Stack] = []
    for row in rows:
        still, placed = [], False
        for stack in growing:
            if row.top - stack.last.bottom > LONGEST_SKIP * row.size:
                finished.append(stack)
            elif overlap_across(stack.box, row) <= 0 or placed:
                still.append(stack)
            elif stack.accepts(row) and not (
                not row.gaps and prose.get(row.cells[0], 0) >= PASSAGE and stack.crossed(row)
            ):
                stack.add(row)
                still.append(stack)
                placed = True
            else:
                finished.append(stack)
        growing = still
        if row.gaps and not placed:
            growing.append(_Stack([row], row.gaps, around([row])))
    return [c for c in finished + growing if sum(bool(row.gaps) for row in c.rows) >= 2]
