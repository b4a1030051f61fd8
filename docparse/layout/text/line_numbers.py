"""The numbers down the margin of a manuscript, a bill or a transcript."""

from collections.abc import Iterator
from itertools import pairwise

from docparse.layout.candidate import Candidate, Finding, Worth
from docparse.layout.draft import draft_of
from docparse.layout.geometry import around, runs_of
from docparse.layout.survey import Survey
from docparse.layout.survey.segments import Segment

_FEWEST = 15
_TOO_MANY_DIGITS = 5  # in characters
_ALIGNED = 4  # in points
_HALF = 0.5  # shares


def propose(survey: Survey) -> Iterator[Candidate]:
    if numbers := _line_numbers(survey.segments, survey.page.height):
        yield Candidate(
            "header", "line numbers", around(numbers), numbers, Worth.LINE_NUMBER, _draft
        )


def _draft(numbers: list[Segment]) -> Finding:
    draft = draft_of("header", numbers)
    draft.text, draft.is_set_apart = " ".join(number.text for number in numbers), True
    return Finding(draft)


def _line_numbers(segments: list[Segment], page_height: float) -> list[Segment]:
    """Consecutive, evenly spaced, over most of the page, and well clear of the text."""
    numbers = [s for s in segments if s.text.isdecimal() and len(s.text) < _TOO_MANY_DIGITS]
    for column in runs_of(numbers, lambda number: number.right, _ALIGNED):
        column.sort(key=lambda number: number.baseline)
        if len(column) < _FEWEST or column[-1].baseline - column[0].baseline < _HALF * page_height:
            continue
        counts_up = all(int(b.text) == int(a.text) + 1 for a, b in pairwise(column))
        inner = column[0].right + column[0].size
        others = [
            s for s in segments if s.left < inner and column[0].top < s.baseline < column[-1].bottom
        ]
        if counts_up and len(others) <= len(column):
            return column
    return []
