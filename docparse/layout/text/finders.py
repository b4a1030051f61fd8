"""The finders of text that must not be left to tables and figures."""

from collections.abc import Iterator

from docparse.layout.candidate import Candidate
from docparse.layout.survey import Survey
from docparse.layout.text import code, line_numbers, side_by_side


def propose(survey: Survey) -> Iterator[Candidate]:
    """Yields the candidates of each."""
    for finder in code, line_numbers, side_by_side:
        yield from finder.propose(survey)
