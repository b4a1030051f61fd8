"""Where the page's columns of running text part."""

from itertools import permutations
from statistics import median

from docparse.layout.geometry import around, overlap_down, runs_of
from docparse.layout.survey.segments import Segment
from docparse.page import Box

_FEWEST_LINES = 5  # of a column of running text
_MOST_COLUMNS = 24  # that are compared
_INSET = 3  # points from a gutter to its column's text
_OVERLONG = 5  # font sizes past the usual end of a column's lines


def find_gutters(prose: dict[Segment, int]) -> list[float]:
    """Returns a place just left of each column that has another beside it."""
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
    """Returns the box of the lines, without those that run across the page."""
    right = median(line.right for line in lines)
    return around(line for line in lines if line.right < right + _OVERLONG * line.size)
