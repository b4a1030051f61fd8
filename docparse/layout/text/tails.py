"""Tails: what a tab sets at the far end of a line, such as the dates of a post in a CV.

They look like a second column, or a table's, but each is read right after the line that it ends.
"""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from docparse.layout.candidate import Candidate, Finding, Worth
from docparse.layout.draft import Draft
from docparse.layout.geometry import around, overlap_down, runs_of
from docparse.layout.measures import LINE_PITCH, SAME_LINE
from docparse.layout.patterns import YEAR
from docparse.layout.survey import Survey
from docparse.layout.survey.segments import Segment
from docparse.layout.text.kinds import draft_paragraph
from docparse.layout.text.paragraphs import Paragraph
from docparse.layout.typography import TAB_GAP

_PERIOD = re.compile(
    rf"{YEAR.pattern}\.?\s*(?:[-–—~]|to\b|bis\b)\s*\w|\w ?[-–—] ?\w+\.? {YEAR.pattern}"
)
_LONGEST = 45  # characters in a tail


def propose(survey: Survey) -> Iterator[Candidate]:
    """Yields each column of right-aligned tails that has dates. Those of a CV beat any table."""
    short = [s for s in survey.segments if len(s.text) <= _LONGEST and s not in survey.prose]
    if survey.is_recognised or not any(YEAR.search(s.text) for s in short):
        return
    before = {s.following: s for s in survey.segments if s.following}
    tails = [s for s in short if s in before and _ends(before[s], s, survey)]
    margin = max(segment.right for segment in survey.segments)
    for column in runs_of(tails, lambda tail: tail.right, survey.size / 2):
        dates = sorted((s for s in column if YEAR.search(s.text)), key=lambda s: s.baseline)
        if dates[1:] or (dates and margin - dates[0].right < TAB_GAP * survey.size):
            worth = Worth.LABEL / 2
            if _are_entries(dates, before):
                worth = Worth.TABLE * len(survey.segments) / len(column)
            yield Candidate(
                "paragraph", "tab stop", around(column), column, worth, partial(_draft, survey)
            )


def _ends(line: Segment, tail: Segment, survey: Survey) -> bool:
    is_level = abs(line.baseline - tail.baseline) < SAME_LINE * line.size
    is_plainer = tail.words[0].font.bold <= line.words[0].font.bold
    is_apart = tail.left - line.right > TAB_GAP * line.size
    if not (is_level and is_plainer and is_apart and any(map(str.isalpha, line.text))):
        return False
    is_ruled = survey.upright.touching(line.right, line.top, tail.left, line.baseline)
    return not is_ruled and _stands_clear(tail, survey)


def _stands_clear(tail: Segment, survey: Survey) -> bool:
    """Tells whether no line just above or below starts where it does and ends elsewhere."""
    x, size, reach = tail.left, tail.size, 2 * LINE_PITCH * tail.size
    near = survey.text.touching(x, tail.top - reach, x + size, tail.bottom + reach)
    return not any(s.left > x - size and abs(s.right - tail.right) > size for s in near)


def _are_entries(dates: list[Segment], before: dict[Segment, Segment]) -> bool:
    """Tells whether they are the periods of titled entries, with other lines between them."""
    titles = sum(before[date].words[0].font.bold or before[date] not in before for date in dates)
    skips = sum(b.baseline - a.baseline > 1.5 * LINE_PITCH * a.size for a, b in pairwise(dates))
    has_period = any(_PERIOD.search(date.text) for date in dates)
    return has_period and 2 * titles > len(dates) and 2 * skips >= len(dates)


def _draft(survey: Survey, tails: list[Segment]) -> Finding:
    first, *rest = (draft_paragraph(Paragraph([s], s.right), survey.vocabulary) for s in tails)
    for draft in first, *rest:
        draft.is_tail = True
    return Finding(first, rest=rest)


def hosts_of(drafts: list[Draft]) -> dict[Draft, Draft]:
    """Returns for each tail the draft on its left, whose line it ends."""
    hosts = {}
    for tail in (draft for draft in drafts if draft.is_tail):
        level = [d for d in drafts if overlap_down(d, tail) > SAME_LINE * tail.look.size]
        if left := [d for d in level if d.left < tail.left and d.text and not d.is_tail]:
            hosts[tail] = max(left, key=lambda draft: draft.left)
    return hosts
