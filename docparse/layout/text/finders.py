"""The finders of text that must not be left to tables and figures."""

from collections.abc import Iterator

from docparse.layout.candidate import Candidate
from docparse.layout.survey import Survey
from docparse.layout.text import code, contents, line_numbers, side_by_side, tagged, tails


def propose(survey: Survey) -> Iterator[Candidate]:
    """Yields the candidates of each."""
    for finder in code, contents, line_numbers, side_by_side, tagged, tails:
        yield from finder.propose(survey)
