"""The rules of one table, as evidence for the edges of its rows and columns."""

from itertools import accumulate

from docparse.layout.geometry import (
    centre_x,
    centre_y,
    encloses,
    grown,
    height,
    holds_centre,
    runs_of,
    width,
)
from docparse.layout.survey import Survey
from docparse.layout.tables.columns import Piece
from docparse.layout.tables.lines import TextLine, are_of_figures
from docparse.layout.tables.measures import FEWEST_ROWS, SAME_RULE
from docparse.layout.tables.region import Region
from docparse.page import Box

_SHORTEST_UPRIGHT = 6  # points
_DOUBLE_RULE = 2.5  # points between the two strokes of one rule
_MOST_COLUMNS = 0.8  # of the columns, under a rule across the table
_HALF = 0.5  # of the columns, under a rule between two rows
_WRAPPED_LINES = 2  # that a header may have beyond those that look like one
_ACROSS = 0.9  # of the table's width


def _shows(edge: Box, box: Box, survey: Survey) -> bool:
    """Tells whether an edge of shading runs across the table with a change of colour."""
    x, y = centre_x(edge), edge.top
    above, below = (
        {s.fill for s in survey.shades if holds_centre(s, Box(x, v, x, v))} for v in (y - 2, y + 2)
    )
    return width(edge) > _ACROSS * width(box) and above != below


def _meets_a_side(rule: Box, sides: list[float]) -> bool:
    """Tells whether it meets a side of a cell, unlike one that underlines or highlights text."""
    return any(rule.left - SAME_RULE < x < rule.right + SAME_RULE for x in sides)


class TableRules:
    def __init__(self, region: Region, lines: list[TextLine], survey: Survey) -> None:
        box, is_grid = region.box, region.evidence == "grid"
        # An open table of figures is ruled and shaded for stress: at totals, and in stripes.
        self.are_edges = is_grid or not are_of_figures(lines)
        self.level = survey.level.touching(*grown(box, -2, 2))
        self.upright = [
            rule
            for rule in survey.upright.touching(*grown(box, -SAME_RULE, -2))
            if height(rule) > _SHORTEST_UPRIGHT and (self.are_edges or rule in survey.drawn.upright)
        ]
        self.draw_cells = is_grid and bool(self.upright)
        if (
            self.draw_cells
            and survey.shades
            and not set(survey.drawn.upright).isdisjoint(self.upright)
        ):
            # Word shades each paragraph of a cell. Where rules are drawn, such edges part no rows.
            own = [rule for rule in survey.drawn.level if encloses(box, rule, SAME_RULE)]
            self.level = own + [edge for edge in self.level if _shows(edge, box, survey)]
        if self.draw_cells:
            sides = [box.left, box.right, *(upright.left for upright in self.upright)]
            self.level = [rule for rule in self.level if _meets_a_side(rule, sides)]
        typed = (s for line in lines if line.is_rule for s in line.segments)
        self.level += [Box(s.left, centre_y(s), s.right, centre_y(s)) for s in typed]

    def run_through(self, line: list[Piece]) -> list[float]:
        """Returns where upright rules part the line into cells."""
        y = centre_y(line[0].segment)
        return sorted(rule.left for rule in self.upright if rule.top < y < rule.bottom)

    def whole_band(self, count: int, bands: list[int]) -> int:
        """Rounds a number of lines up to the next rule of a grid, given the lines in each band."""
        if not (count and self.draw_cells and len(bands) >= FEWEST_ROWS):
            return count
        end = next(end for end in accumulate(bands) if end >= count)
        return end if end - count <= _WRAPPED_LINES and end < sum(bands) else count

    def heights(self, centres: list[float]) -> tuple[list[float], list[float]]:
        """Returns the heights of the rules across the whole table, and of all between two rows."""
        across, between = [], []
        for run in runs_of(self.level, centre_y, _DOUBLE_RULE):
            covered = [{x for x in centres if rule.left <= x <= rule.right} for rule in run]
            share = len(set().union(*covered)) / len(centres)
            # Financial statements underline each column of figures on its own.
            if share > _MOST_COLUMNS or (share >= _HALF and max(map(len, covered)) == 1):
                across.append(run[0].top)
            if share >= _HALF or (share and self.draw_cells):
                between.append(run[0].top)
        return across, between
