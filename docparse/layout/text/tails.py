"""Tails: what a tab sets at the far end of a line, such as the dates of a post in a CV.

They look like a second column, but each is read right after the line that it ends.
"""

import re

from docparse.layout.draft import Draft
from docparse.layout.geometry import BoxIndex, overlap_down
from docparse.layout.markers import BULLET
from docparse.layout.measures import FLUSH, LINE_PITCH, SAME_LINE
from docparse.layout.survey.segments import Segment
from docparse.layout.typography import A_BIT_LARGER

_YEAR = re.compile(r"(?<![\w./-])(?:\d\d?[./])?(?:19|20)\d\d(?!\w|[./-]\d\d?[./-])")  # with no day
_LONGEST = 45  # characters in a tail


def find_tails(lines: list[Segment], stacks: list[list[Segment]]) -> set[Segment]:
    """Returns the lines of short stacks that end other lines: dates, or one at the margin."""
    nearby, tails = BoxIndex(lines), set[Segment]()
    margin = max((line.right for line in lines), default=0)
    for stack in stacks:
        if any(len(line.text) > _LONGEST or BULLET.match(line.text) for line in stack):
            continue
        are_dates = 2 * sum(bool(_YEAR.search(line.text)) for line in stack) >= len(stack)
        is_set_right = not stack[1:] and margin - stack[0].right < stack[0].size
        if (are_dates or is_set_right) and all(_ends_a_line(s, nearby, are_dates) for s in stack):
            tails.update(() if _is_in_a_column(stack, nearby) else stack)
    return tails


def _ends_a_line(tail: Segment, nearby: BoxIndex[Segment], is_date: bool) -> bool:
    level = nearby.touching(0, tail.baseline - 1, tail.left - 1, tail.baseline - 1)
    line = max(level, key=lambda other: other.right, default=None)
    if not line or abs(line.baseline - tail.baseline) > SAME_LINE * line.size:
        return False
    is_plainer = tail.size < A_BIT_LARGER * line.size
    is_plainer &= tail.words[0].font.bold <= line.words[0].font.bold
    is_drawn_next = tail.order == line.order + len(line.words)
    return is_plainer and any(map(str.isalpha, line.text)) and (is_date or is_drawn_next)


def _is_in_a_column(stack: list[Segment], nearby: BoxIndex[Segment]) -> bool:
    """Tells whether a longer line starts where it does, just above or below."""
    x, size = stack[0].left, stack[0].size
    reach = 2 * LINE_PITCH * size
    near = nearby.touching(x, stack[0].top - reach, x + size, stack[-1].bottom + reach)
    return any(
        other.left > x - 2 * size and abs(other.right - stack[0].right) > 2 * FLUSH * size
        for other in near
        if other not in stack
    )


def hosts_of(drafts: list[Draft]) -> dict[Draft, Draft]:
    """Returns for each tail the draft on its left, whose line it ends."""
    hosts = {}
    for tail in (draft for draft in drafts if draft.is_tail):
        level = [d for d in drafts if overlap_down(d, tail) > SAME_LINE * tail.look.size]
        if left := [d for d in level if d.left < tail.left and d.text and not d.is_tail]:
            hosts[tail] = max(left, key=lambda draft: draft.left)
    return hosts
