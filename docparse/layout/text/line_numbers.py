"""The numbers down the margin of a manuscript, a patent, a pleading or a transcript."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from docparse.layout.candidate import Candidate, Finding, Worth
from docparse.layout.draft import draft_of
from docparse.layout.geometry import around, grown, runs_of
from docparse.layout.markers import MARKER
from docparse.layout.survey import Survey
from docparse.layout.survey.segments import Segment

_FEWEST_NUMBERS = 4  # numbers in a column
_FEWEST_LINES = 15  # lines that they count
_STEPS = 1, 5  # every line is numbered, or every fifth
_MOST_DIGITS = 4  # characters in one
_ALIGNED = 4  # points between their right edges
_WIDEST_PITCH = 5  # font sizes from line to line
_SOME = 0.25  # share of the numbers that may be amiss: OCR misses or misreads them


def propose(survey: Survey) -> Iterator[Candidate]:
    """Yields each column of line numbers, as a header."""
    numbers = [s for s in survey.segments if len(s.text) <= _MOST_DIGITS and s.text.isdecimal()]
    runs = runs_of(numbers, lambda number: number.right, _ALIGNED)
    columns = (
        sorted(run, key=lambda number: number.baseline)
        for run in runs
        if len(run) >= _FEWEST_NUMBERS
    )
    counting = [column for column in columns if _counts_lines(column, survey.page.height)]
    all_numbers = {number for column in counting for number in column}  # a transcript has two
    for box in map(around, counting):
        inside = survey.text.touching(*box)
        own = [s for s in inside if len(s.text) <= _MOST_DIGITS]  # with those that OCR misread
        if len(inside) - len(own) < _SOME * len(own) and _is_beside_text(own, all_numbers, survey):
            worth = Worth.CHART * len(survey.segments) / len(own)  # more than any table of them
            yield Candidate("header", "line numbers", box, own, worth, _draft)


def _draft(numbers: list[Segment]) -> Finding:
    draft = draft_of("header", numbers)
    draft.text = " ".join(n.text for n in sorted(numbers, key=lambda number: number.baseline))
    draft.is_set_apart = True
    return Finding(draft)


def _counts_lines(column: list[Segment], page_height: float) -> bool:
    """Tells whether the numbers count up line by line, over most of the page."""
    steps = [(int(b.text) - int(a.text), b.baseline - a.baseline) for a, b in pairwise(column)]
    step = median(count for count, _ in steps)
    drops = [drop for count, drop in steps if count == step]
    return (
        step in _STEPS
        and len(drops) > (1 - _SOME) * len(steps)
        and step * len(column) >= _FEWEST_LINES
        and median(drops) / step < _WIDEST_PITCH * max(number.size for number in column)
        and column[-1].baseline - column[0].baseline > page_height / 2
    )


def _is_beside_text(numbers: list[Segment], all_numbers: set[Segment], survey: Survey) -> bool:
    """Tells them from the numbers of a list's items or a table's rows, which each open one."""
    box = around(numbers)
    if len(survey.level.touching(*grown(box, -1, 0))) > _SOME * len(numbers):
        return False
    lines = [n.following for n in numbers if n.following and n.following not in all_numbers]
    cut = (line for line in lines if line.following and line.following not in all_numbers)
    cells = sum(line not in survey.prose and not MARKER.fullmatch(line.text) for line in cut)
    idle = len(numbers) - sum(not line.text[0].islower() for line in lines)
    return cells < _SOME * len(numbers) <= idle
