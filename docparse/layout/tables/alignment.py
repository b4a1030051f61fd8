"""Tables without rules: lines whose gaps fall one below the other."""

from dataclasses import dataclass, field
from itertools import pairwise, permutations
from statistics import median

from docparse.layout import patterns
from docparse.layout.geometry import Shelves, around, overlap_across, overlap_down, runs_of, width
from docparse.layout.survey.segments import Segment, chains, link_across
from docparse.layout.tables.region import Region, is_sentence
from docparse.page import Box

_LONGEST_SKIP = 2.6  # of blank space between rows, in font sizes
_MOST_LINES_BETWEEN_ROWS = 5
_MOST_COLUMNS = 24
Gap = tuple[float, float]


class _Row:
    def __init__(self, cells: list[Segment]) -> None:
        self.cells = cells
        self.left, self.top, self.right, self.bottom = around(cells)
        self.size = max(cell.size for cell in cells)
        self.gaps = [(a.right, b.left) for a, b in pairwise(cells) if not _leads_in(a, b)]


def _leads_in(a: Segment, b: Segment) -> bool:
    is_marker = patterns.MARKER.fullmatch(a.text) and b.left - a.right < 3.5 * b.size
    return a.text in ("$", "€", "£") or bool(is_marker and not patterns.is_number(b.text))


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
            any(cell.left < start + 1 and cell.right > end - 1 for cell in row.cells)
            for start, end in self.gaps
        )

    def accepts(self, row: _Row) -> bool:
        if not 0.7 < row.size / self.rows[-1].size < 1.3:
            return False
        skip = (row.top - self.last.bottom) / row.size
        if len(self.rows) == 1 and skip > 1.6 and abs(row.size / self.rows[0].size - 1) > 0.08:
            return False
        if not row.gaps:
            is_short = not self.crossed(row) or width(row) < 0.62 * width(self.box)
            starts_over = patterns.CAPTION.match(row.cells[0].text) or (
                skip > 0.8 and is_sentence(row.cells, self.box)
            )
            lone = sum(other.left < self.gaps[0][0] for other in self.waiting) if self.gaps else 0
            return is_short and not starts_over and lone < _MOST_LINES_BETWEEN_ROWS
        shared = any(min(b, d) - max(a, c) > 1 for a, b in row.gaps for c, d in self.gaps)
        return shared and self.crossed(row) <= len(self.gaps) * (0.6 if len(self.rows) < 3 else 0.4)

    def add(self, row: _Row) -> None:
        if not row.gaps:
            self.waiting.append(row)
            return
        self.rows += [*self.waiting, row]
        self.box = around([self.box, *self.waiting, row])
        self.waiting = []
        if len(row.gaps) > len(self.gaps):
            self.gaps = row.gaps


def find_aligned(segments: list[Segment], prose: dict[Segment, int], fold: float) -> list[Region]:
    link_across(segments)
    gutters = _gutters(segments, prose)

    def share_a_row(a: Segment, b: Segment) -> bool:
        if max(prose.get(a, 0), prose.get(b, 0)) >= 5 and not (
            patterns.is_number(b.text) and b.order == a.order + len(a.words)
        ):
            return False
        if a in prose and b in prose:
            return False
        is_next = b.order == a.order + len(a.words)
        return not _are_strangers(a, b, fold) and (
            is_next
            or not any(a.right <= x <= b.left for x in gutters)
            or (patterns.is_number(b.text) and not a.is_wordy and b.order - a.order in range(12))
        )

    rows = sorted(map(_Row, chains(segments, share_a_row)), key=lambda row: row.top)
    if sum(bool(row.gaps) for row in rows) < 2:
        return []
    candidates = _grow(rows, prose)
    free = Shelves(rows)
    used = {row for candidate in candidates for row in candidate.rows}
    regions = []
    for candidate in candidates:
        members = [*_header_above(candidate, free, used, prose), *candidate.rows, *_tail(candidate)]
        used.update(members)
        regions.append(
            Region(around(members), [c for row in members for c in row.cells], "alignment")
        )
    return regions


def _are_strangers(a: Segment, b: Segment, fold: float) -> bool:
    """Far apart and drawn far apart; not quite level, or on the facing pages of a spread."""
    return (
        b.left - a.right > 8 * b.size
        and abs(b.order - a.order) > 200
        and (abs(a.baseline - b.baseline) > 0.01 * b.size or a.right < fold < b.left)
        and not patterns.is_number(b.text)
    )


def _gutters(segments: list[Segment], prose: dict[Segment, int]) -> list[float]:
    """Where a column of the page starts: many lines of prose do, with text to their left."""
    starts: dict[int, int] = {}
    for segment in segments:
        if (
            (after := segment.following)
            and prose.get(after, 0) >= 3
            and not _leads_in(segment, after)
        ):
            starts[round(after.left / 2)] = starts.get(round(after.left / 2), 0) + 1
    return [2 * x - 3 for x, count in starts.items() if count >= 5] + _between_passages(prose)


def _between_passages(prose: dict[Segment, int]) -> list[float]:
    """The same where passages are short, or do not stand level with each other."""
    columns = [run for run in runs_of(prose, lambda line: line.left, 1) if len(run) >= 5]
    return [
        after.left - 3
        for before, after in permutations(map(_usual_extent, columns[:_MOST_COLUMNS]), 2)
        if before.right < after.left and overlap_down(before, after) > 0
    ]


def _usual_extent(lines: list[Segment]) -> Box:
    """An abstract across the page starts at the first column's margin too."""
    right = median(line.right for line in lines)
    return around(line for line in lines if line.right < right + 5 * line.size)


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
                not row.gaps and prose.get(row.cells[0], 0) >= 3 and candidate.crossed(row)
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
        if row.top - bottom > 0.5 * row.size or candidate.crossed(row) or not runs_on:
            break
        tail.append(row)
        bottom = row.bottom
    return tail


def _header_above(
    candidate: _Candidate, rows: Shelves[_Row], used: set[_Row], prose: dict[Segment, int]
) -> list[_Row]:
    """Lines just above the first row that stand over the columns of values."""
    header: list[_Row] = []
    box, size = candidate.box, candidate.rows[0].size
    top, stub_right = box.top, candidate.gaps[0][0]
    above = rows.touching(box.left, box.top - 9 * size, box.right, box.top + 0.5 * size)
    labels: list[_Row] = []
    for row in sorted((r for r in above if r not in candidate.rows), key=lambda row: -row.bottom):
        first = row.cells[0]
        if (
            row in used
            or top - row.bottom > 1.3 * size
            or row.size > 1.15 * size
            or first in prose
            or patterns.CAPTION.match(first.text)
        ):
            break
        top = min(top, row.top)
        is_centred_title = (
            not row.gaps
            and abs(row.left - box.left - (box.right - row.right)) < 2 * size
            and len(candidate.gaps) > 1
            and candidate.crossed(row)
        )
        if is_centred_title or row.right > box.right + 3 * size:
            break
        if row.gaps or row.left > stub_right:
            header += [*labels, row]
            labels = []
        elif not header and not labels and not candidate.crossed(row):
            labels.append(row)
        else:
            break
    # The last line of a wrapped caption can stand over the columns too.
    while header and not header[-1].gaps and header[-1].cells[0].text[0].islower():
        header.pop()
    return header
