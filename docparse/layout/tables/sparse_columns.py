"""Columns that are seldom filled on one line, such as Deposits and Withdrawals, or Min and Max.

Few gaps run between them, so their headings and the places of their values must tell them.
"""

from bisect import bisect
from itertools import pairwise

from docparse.language.amounts import is_nil
from docparse.layout.geometry import around, centre_x, centre_y, overlap_across
from docparse.layout.measures import SAME_LINE
from docparse.layout.survey.segments import Segment
from docparse.layout.tables.amounts import is_amount
from docparse.layout.tables.columns import channels
from docparse.layout.tables.lines import NOTE_MARK

_DEEPEST_HEADER = 4  # lines
_CROSSING = 0.1  # of the lines under a header, which may run from one column into the next
_SHORTEST_HEADING = 3  # characters, over an empty column; fewer are letters that are spaced out
_AMOUNTS = 0.6  # of the cells under a heading
_SLACK = 0.3  # in font sizes


def part_shared_headings(rows: list[list[Segment]]) -> list[list[Segment]]:
    """Cuts headings that stand a mere space apart, where each has amounts of its own below."""
    count = _header_lines(rows)
    if not count:
        return rows
    body = [cell for row in rows[count:] if len(row) > 1 for cell in row if not is_nil(cell.text)]
    headings = [heading for row in rows[:count] for heading in row]

    def parts(heading: Segment) -> list[Segment]:
        """Over columns that have other headings, it spans them."""
        under = around([heading, *(cell for cell in body if overlap_across(cell, heading) > 0)])
        lower = (other for other in headings if other.top > centre_y(heading))
        spans = any(overlap_across(other, under) > 0 for other in lower)
        return [heading] if spans else _parted(heading, body)

    head = ([p for h in row for p in parts(h)] for row in rows[:count])
    return [*head, *rows[count:]]


def _header_lines(rows: list[list[Segment]]) -> int:
    """Up to the last line of headings before the first amounts; 0 if there is none."""
    count = 0
    for index, row in enumerate(rows[: 2 * _DEEPEST_HEADER]):
        if any(is_amount(cell.text) for cell in row[1:]):
            return count
        count = index + 1 if len(row) > 1 else count
    return 0


def _calls_a_note(cell: Segment, heading: Segment) -> bool:
    """Tells whether it is a mark such as (1) that wrapped onto the heading's next line."""
    is_next = cell.top - heading.bottom < SAME_LINE * heading.size
    return is_next and bool(NOTE_MARK.fullmatch(cell.text))


def _parted(heading: Segment, body: list[Segment]) -> list[Segment]:
    words = heading.words
    under = [cell for cell in body if overlap_across(cell, heading) > 0] if words[1:] else []
    under = [cell for cell in under if not _calls_a_note(cell, heading)]
    amounts = [cell for cell in under if is_amount(cell.text)]
    if len(amounts) < _AMOUNTS * len(under):
        return [heading]
    cuts: list[int] = []
    for left, right in channels(amounts, 0):
        starts = [
            index
            for index, (a, b) in enumerate(pairwise(words), 1)
            if not b.glued
            and (b.text[0].isupper() or words[0].text[0].islower())
            and b.left > left - _SLACK * b.size
            and a.right < right + _SLACK * b.size
        ]
        if not starts:
            return [heading]
        cuts.append(max(starts, key=lambda i: round(words[i].left - words[i - 1].right)))
    edges = pairwise([0, *sorted(set(cuts)), len(words)])
    return [Segment(words[a:b], heading.order) for a, b in edges] if cuts else [heading]


def headed_boundaries(rows: list[list[Segment]], known: list[float]) -> list[float]:
    """Further boundaries: between two headings that none parts, where the text below does."""
    found: list[float] = []
    header = rows[: _header_lines(rows) or 1]
    for row in header:
        for a, b in pairwise(row):
            edges = sorted(known + found)
            if (column := bisect(edges, centre_x(a))) != bisect(edges, centre_x(b)):
                continue
            lines = [line for line in rows[len(header) :] if len(line) > 1]
            below = [c for line in lines for c in line if bisect(edges, centre_x(c)) == column]
            x = _emptiest(a.right, b.left, below)
            crossing = sum(cell.left < x < cell.right for cell in below)
            sides = {cell.left < x for cell in below}
            is_plain = len(sides) > 1 or (
                min(len(a.text), len(b.text)) >= _SHORTEST_HEADING
                and 2 * sum(is_amount(cell.text) for cell in below) > len(below)
            )
            # The spaces of a justified heading are wide too, but its next line runs on.
            under = (c for line in rows[: len(header) + 1] for c in line if c.top > a.top)
            is_justified = any(c.left < x < c.right for c in under)
            if crossing <= _CROSSING * len(below) and is_plain and not is_justified:
                found.append(x)
    return found


def _emptiest(left: float, right: float, cells: list[Segment]) -> float:
    """The middle of the widest stretch between `left` and `right` that the fewest cells cover."""
    sides = {x for cell in cells for x in (cell.left, cell.right) if left < x < right}
    a, b = min(
        pairwise([left, *sorted(sides), right]),
        key=lambda s: (sum(c.left < (s[0] + s[1]) / 2 < c.right for c in cells), s[0] - s[1]),
    )
    return (a + b) / 2
