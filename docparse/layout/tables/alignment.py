"""Tables without rules: lines whose gaps fall one below the other."""

from dataclasses import dataclass, field
from itertools import pairwise

from docparse.language.amounts import is_numeric
from docparse.layout import markers
from docparse.layout.geometry import BoxIndex, around, height, holds_centre, overlap_across, width
from docparse.layout.survey import Survey
from docparse.layout.survey.segments import Segment, chains
from docparse.layout.tables.region import Region
from docparse.layout.tables.tight_columns import word_at
from docparse.page import Box

_LONGEST_SKIP = 2.6  # of blank space between rows, in font sizes
_MOST_LINES_BETWEEN_ROWS = 5
_WIDEST_PAGE = 1050  # in points; a wider sheet is two pages side by side
_APART, _LEVEL = 3, 0.1  # in font sizes
_WORDS_OF_A_ROW = 12
Gap = tuple[float, float]
# In font sizes:
_MARKER_REACH, _BLANK_LINE, _PARAGRAPH_SKIP = 3.5, 1.6, 0.8
_FAR, _EXACTLY_LEVEL = 8, 0.01
_TALL_PANEL = 8
_WRAP_SKIP = 0.5
_SMALLER, _LARGER, _SAME_SIZE = 0.7, 1.3, 0.08  # ratios of sizes
_SHORT_LINE, _CROSSED_IN_HEADER, _CROSSED = 0.62, 0.6, 0.4  # shares
# Counts:
_HEADER_ROWS, _LONG_PASSAGE, _WORDS_OF_A_CELL = 3, 5, 12
_FAR_IN_ORDER, _PASSAGE = 200, 3


class _Row:
    def __init__(self, cells: list[Segment]) -> None:
        self.cells = cells
        self.left, self.top, self.right, self.bottom = around(cells)
        self.size = max(cell.size for cell in cells)
        self.gaps = [(a.right, b.left) for a, b in pairwise(cells) if not _leads_in(a, b)]


def _leads_in(a: Segment, b: Segment) -> bool:
    is_marker = markers.MARKER.fullmatch(a.text) and b.left - a.right < _MARKER_REACH * b.size
    return a.text in ("$", "€", "£") or bool(is_marker and not is_numeric(b.text))


@dataclass(eq=False)
class _Candidate:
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
        if not _SMALLER < row.size / self.rows[-1].size < _LARGER:
            return False
        skip = (row.top - self.last.bottom) / row.size
        if (
            len(self.rows) == 1
            and skip > _BLANK_LINE
            and abs(row.size / self.rows[0].size - 1) > _SAME_SIZE
        ):
            return False
        if not row.gaps:
            is_short = not self.crossed(row) or width(row) < _SHORT_LINE * width(self.box)
            lone = sum(other.left < self.gaps[0][0] for other in self.waiting) if self.gaps else 0
            return is_short and lone < _MOST_LINES_BETWEEN_ROWS
        shared = any(min(b, d) - max(a, c) > 1 for a, b in row.gaps for c, d in self.gaps)
        return shared and self.crossed(row) <= len(self.gaps) * (
            _CROSSED_IN_HEADER if len(self.rows) < _HEADER_ROWS else _CROSSED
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
        return not (_are_out_of_step(a, b) or any(a.right <= x <= b.left for x in gutters))

    rows = sorted(map(_Row, chains(segments, share_a_row)), key=lambda row: row.top)
    if sum(bool(row.gaps) for row in rows) < 2:
        return []
    found = ([*candidate.rows, *_tail(candidate)] for candidate in _grow(rows, prose))
    return [
        Region(around(rows), [cell for row in rows for cell in row.cells], "alignment")
        for rows in found
    ]


def _are_in_two_panels(a: Segment, b: Segment, panels: BoxIndex[Box]) -> bool:
    """Whether a tinted or framed area holds only one of them."""
    near = panels.touching(a.left, a.baseline, b.right, a.baseline)
    return any(holds_centre(panel, a) != holds_centre(panel, b) for panel in near)


def _are_out_of_step(a: Segment, b: Segment) -> bool:
    """As the label of a chart is with the row that it happens to stand beside."""
    return (
        b.left - a.right > _APART * b.size
        and abs(b.order - a.order) > len(a.words) + _WORDS_OF_A_ROW
        and abs(a.baseline - b.baseline) > _LEVEL * b.size
    )


def _grow(rows: list[_Row], prose: dict[Segment, int]) -> list[_Candidate]:
    finished: list[_Candidate] = []
    growing: list[_Candidate] = []
    for row in rows:
        still, placed = [], False
        for candidate in growing:
            if row.top - candidate.last.bottom > _LONGEST_SKIP * row.size:
                finished.append(candidate)
            elif overlap_across(candidate.box, row) <= 0 or placed:
                still.append(candidate)
            elif candidate.accepts(row) and not (
                not row.gaps and prose.get(row.cells[0], 0) >= _PASSAGE and candidate.crossed(row)
            ):
                candidate.add(row)
                still.append(candidate)
                placed = True
            else:
                finished.append(candidate)
        growing = still
        if row.gaps and not placed:
            growing.append(_Candidate([row], row.gaps, around([row])))
    return [c for c in finished + growing if sum(bool(row.gaps) for row in c.rows) >= 2]


def _tail(candidate: _Candidate) -> list[_Row]:
    """The wrapped lines of the last row."""
    tail, bottom = [], candidate.box.bottom
    for row in candidate.waiting:
        runs_on = row.left > candidate.gaps[0][0] or row.cells[0].text[0].islower()
        if row.top - bottom > _WRAP_SKIP * row.size or candidate.crossed(row) or not runs_on:
            break
        tail.append(row)
        bottom = row.bottom
    return tail
