"""Mathematics: formulas within lines, and displays."""

from collections.abc import Iterator

from docparse.layout.candidate import Candidate, Finding, Worth
from docparse.layout.draft import draft_of
from docparse.layout.geometry import around
from docparse.layout.maths.displays import find_displays, formula_lines
from docparse.layout.survey import Survey
from docparse.layout.survey.segments import Segment
from docparse.page import Page


def read_formulas(page: Page) -> Page:
    return page


def propose(survey: Survey) -> Iterator[Candidate]:
    for parts in find_displays(survey.segments, survey.prose):
        yield Candidate("formula", "symbols", around(parts), parts, Worth.FORMULA, _display)


def _display(parts: list[Segment]) -> Finding:
    draft = draft_of("formula", parts)
    draft.text = "\n".join(line.text for line in formula_lines(parts))
    return Finding(draft)
