"""Finds tables that are drawn as a grid: level and upright rules that meet."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from docparse.language.labels import CAPTION, SOURCE_NOTE
from docparse.layout.geometry import (
    BoxIndex,
    area,
    around,
    centre_x,
    centre_y,
    encloses,
    width,
)
from docparse.layout.survey import Survey
from docparse.layout.survey.rows import text_rows
from docparse.layout.survey.ruling import Ruling, flipped
from docparse.layout.survey.segments import Segment
from docparse.layout.tables.columns import rule_positions
from docparse.layout.tables.lines import NOTE_MARK
from docparse.layout.tables.measures import CELLS_OF_A_ROW, FRAME, SAME_RULE
from docparse.layout.tables.panels import panels_of
from docparse.layout.tables.region import Region
from docparse.page import Box

_LOWEST_RUNG = 8  # points: the height of a row in a table of one column, at least
_TALLEST_ROW = 8  # font sizes: one that spans all columns at the grid's top or foot
_SMALL_PAGE = 300  # points of width: a table may fill it
_WHOLE_PAGE = 0.98  # of the page's width
_FULL_RUNG = 0.95  # of the grid's width
_FULL_LINE = 0.8  # of the grid's width
_FILLED_CELLS = 0.15  # of the ruled cells hold text
_FILLED_COLUMNS = 0.4  # of the ruled columns hold text
_MANY_CELLS = 30  # filled cells that are enough in a grid of any size
_LITTLE_PROSE = 0.3  # of the segments, where no rule parts the rows
_LOOSE_ENDS = 0.3  # of the rules' ends: more make a diagram of wires
_FEW_CORNERS = 8  # loose ends, as a notch or a merged cell may leave
_CROWDED_RUNG = 3  # lines
_PAGES_OF_A_SHEET = 4  # of a condensed transcript, two over two
_LINES_OF_A_PAGE = 22  # of such a page, at least


def find_grids(survey: Survey) -> list[Region]:
    """Returns the grids, smallest first, so that a frame does not take the table within it."""
    if not survey.ruling.upright:
        return []
    panels = [panel for network in survey.networks for panel in panels_of(network)]
    grids: list[Region] = []
    taken: set[Segment] = set()
    for panel in sorted(panels, key=lambda rules: area(around(rules.level + rules.upright))):
        for grid in _grid_in(panel, survey):
            inner = {s for other in grids if encloses(grid.box, other.box) for s in other.segments}
            own = [segment for segment in grid.segments if segment not in inner]
            if taken.isdisjoint(grid.segments) or _has_own_rows(own, panel):
                grids.append(Region(grid.box, own, "grid"))
                taken.update(own)
    return grids


def _has_own_rows(segments: list[Segment], rules: Ruling) -> bool:
    """Tells a table with another in one of its cells from a frame that lays out the page."""
    columns = rule_positions(rules.upright)
    filled = ({bisect_right(columns, centre_x(s)) for s in row} for row in text_rows(segments))
    return sum(len(row) > CELLS_OF_A_ROW for row in filled) > 1


def _grid_in(rules: Ruling, survey: Survey) -> Iterator[Region]:
    text, box = survey.text, around(rules.level + rules.upright)
    inner = [rule for rule in rules.upright if box.left + FRAME < rule.left < box.right - FRAME]
    if not inner:
        if _is_ladder(box, rules, text):
            yield Region(box, text.within(box), "grid")
        return
    if width(box) > _WHOLE_PAGE * survey.page.width > _SMALL_PAGE:
        return
    whole, box = box, _without_captions(box, inner, survey)
    inside = text.within(box)
    if _is_diagram(whole, rules, survey):
        return
    if _is_filled(box, rules.level, inner, inside, survey.prose):
        yield Region(box, inside, "grid")


def _is_diagram(box: Box, rules: Ruling, survey: Survey) -> bool:
    """Whether many drawn rules end in the open or at a corner, as wires and boxes do.

    A table's rules end at its edge, or against a rule that runs on both ways.
    """
    level = [*set(rules.level).intersection(survey.drawn.level)]
    upright = [*set(rules.upright).intersection(survey.drawn.upright)]
    ends = [(x, r.top, survey.upright) for r in level for x in (r.left, r.right)]
    ends += [(r.left, y, survey.level) for r in upright for y in (r.top, r.bottom)]
    loose, near = 0, SAME_RULE
    for x, y, across in ends:
        if encloses(box, Box(x, y, x, y), -FRAME):
            met = across.touching(x - near, y - near, x + near, y + near)
            loose += not any(
                r.left + near < x < r.right - near or r.top + near < y < r.bottom - near
                for r in met
            )
    return loose > max(_FEW_CORNERS, _LOOSE_ENDS * len(ends))


def _is_ladder(box: Box, rules: Ruling, text: BoxIndex[Segment]) -> bool:
    """Whether it is a table of one column: a closed frame with a line or two on each rung."""
    rungs = sorted(rule.top for rule in rules.level if width(rule) > _FULL_RUNG * width(box))
    cells = [
        text.within(Box(box.left, a, box.right, b))
        for a, b in pairwise(rungs)
        if b - a > _LOWEST_RUNG
    ]
    return (
        len(rules.upright) > 1
        and len(cells) > CELLS_OF_A_ROW
        and all(0 < len(cell) < _CROWDED_RUNG for cell in cells)
    )


def _without_captions(box: Box, inner: list[Box], survey: Survey) -> Box:
    """Returns the frame without the title above the columns and the notes below them."""
    columns = around(inner)

    def is_text(top: float, bottom: float) -> bool:
        return any(
            bottom - top > _TALLEST_ROW * segment.size
            or any(start.match(segment.text) for start in (CAPTION, SOURCE_NOTE, NOTE_MARK))
            or segment in survey.prose
            or width(segment) > _FULL_LINE * width(box)
            for segment in survey.text.within(Box(box.left, top, box.right, bottom))
        )

    top = columns.top if is_text(box.top, columns.top) else box.top
    bottom = columns.bottom if is_text(columns.bottom, box.bottom) else box.bottom
    return Box(box.left, top, box.right, bottom)


def _is_filled(
    box: Box, level: list[Box], inner: list[Box], inside: list[Segment], prose: dict[Segment, int]
) -> bool:
    """Tells whether it is mostly filled, unlike a chart's grid, and not with a page's prose."""
    xs = rule_positions(inner)
    ys = [
        y
        for y in rule_positions(flipped(level))
        if box.top + SAME_RULE < y < box.bottom - SAME_RULE
    ]
    cells = Counter((bisect_right(ys, centre_y(s)), bisect_right(xs, s.left + 2)) for s in inside)
    if sum(count >= _LINES_OF_A_PAGE for count in cells.values()) >= _PAGES_OF_A_SHEET and (
        len({row for (row, _), count in cells.items() if count >= _LINES_OF_A_PAGE}) == 2
        and 2 * sum(s.is_wordy for s in inside) > len(inside)
    ):
        return False
    rows, columns = ({cell[axis] for cell in cells} for axis in (0, 1))
    if len(columns) < max(2, _FILLED_COLUMNS * len(xs)) or len(cells) < CELLS_OF_A_ROW:
        return False
    if len(rows) < 2:
        return sum(s in prose for s in inside) < _LITTLE_PROSE * len(inside)
    return len(cells) > min(_FILLED_CELLS * (len(xs) + 1) * (len(ys) + 1), _MANY_CELLS)
