"""Contents in several columns, with each page number before its title. They are no table."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from docparse.layout.candidate import Candidate, Finding, Worth
from docparse.layout.geometry import around, runs_of
from docparse.layout.measures import DEEPEST_INDENT, LINE_PITCH
from docparse.layout.survey import Survey
from docparse.layout.survey.segments import Segment, joined
from docparse.layout.text.kinds import draft_paragraph
from docparse.layout.text.paragraphs import Paragraph

_FEWEST_ENTRIES = 4  # entries in one column
_MOST_DIGITS = 3  # digits in a page's number
_WORTH = 2 * Worth.TABLE  # of a segment: a table would also take what stands between the entries

_Entry = list[list[Segment]]  # its lines, of which the first has the number


def propose(survey: Survey) -> Iterator[Candidate]:
    """Yields the entries of columns whose numbers rise by leaps, and on through the next column."""
    numbered = [s for s in survey.segments if _number(s) and _title_of(s, survey.size)]
    if len(numbered) < 2 * _FEWEST_ENTRIES:
        return
    runs = runs_of(numbered, lambda segment: segment.left, survey.size / 2)
    columns = [sorted(run, key=lambda s: s.baseline) for run in runs if len(run) >= _FEWEST_ENTRIES]
    steps = [_number(b) - _number(a) for a, b in pairwise(s for run in columns for s in run)]
    if len(columns) > 1 and min(steps) >= 0 and 2 * steps.count(1) < len(steps):
        entries = [_entry(start, survey) for column in columns for start in column]
        segments = list(dict.fromkeys(s for entry in entries for line in entry for s in line))
        if len(segments) == sum(len(line) for entry in entries for line in entry):
            examine = partial(_draft, entries, survey)
            yield Candidate("paragraph", "contents", around(segments), segments, _WORTH, examine)


def _number(segment: Segment) -> int:
    first = segment.words[0].text
    return int(first) if first.isdecimal() and len(first) <= _MOST_DIGITS else 0


def _title_of(start: Segment, size: float) -> Segment | None:
    """Returns the title after a number, as a segment of its own."""
    title = Segment(start.words[1:], start.order + 1) if start.words[1:] else start.following
    if not title or title.left - start.words[0].right > DEEPEST_INDENT * size:
        return None
    return title if title.text[0].isalpha() and not title.text[0].islower() else None


def _entry(start: Segment, survey: Survey) -> _Entry:
    """Returns the number, its title, and the lines that hang under that."""
    line = _title_of(start, survey.size)
    assert line
    entry = [[start] if start.words[1:] else [start, line]]
    while True:
        y = line.baseline + LINE_PITCH * line.size
        under = survey.text.touching(line.left, y - line.size / 2, line.left + 1, y - line.size / 2)
        if not under or abs(under[0].left - line.left) > 1 or under[0].baseline <= line.baseline:
            return entry
        entry.append([line := under[0]])


def _draft(entries: list[_Entry], survey: Survey, _: list[Segment]) -> Finding:
    paragraphs = (Paragraph(list(map(joined, entry)), 0) for entry in entries)
    first, *rest = (draft_paragraph(paragraph, survey.vocabulary) for paragraph in paragraphs)
    for draft in first, *rest:
        draft.is_entry = True
    return Finding(first, rest=rest)
