"""Where the page's columns of running text part."""

from itertools import permutations
from statistics import median

from docparse.layout.geometry import around, overlap_down, runs_of
from docparse.layout.survey.segments import Segment
from docparse.page import Box

_FEWEST_LINES = 5
_MOST_COLUMNS = 24
_INSET = 3  # from the column's text, in points
_OVERLONG = 5  # in font sizes, past the usual end of a column's lines


def find_gutters(prose: dict[Segment, int]) -> list[float]:
    """Just left of each column that has another beside it."""
    margins = runs_of(prose, lambda line: line.left, 1)
    columns = [_usual_extent(lines) for lines in margins if len(lines) >= _FEWEST_LINES]
    return sorted(
        {
            after.left - _INSET
            for before, after in permutations(columns[:_MOST_COLUMNS], 2)
            if before.right < after.left and overlap_down(before, after) > 0
        }
    )


def _usual_extent(lines: list[Segment]) -> Box:
    """An abstract across the page starts at the first column's margin too."""
    right = median(line.right for line in lines)
    return around(line for line in lines if line.right < right + _OVERLONG * line.size)
