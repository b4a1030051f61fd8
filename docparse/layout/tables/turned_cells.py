"""Text that runs up or down inside a table's cells, as narrow columns' headings often do."""

from collections.abc import Iterable

from docparse.layout.geometry import (
    BoxIndex,
    around,
    centre_x,
    centre_y,
    holds_centre,
    overlap_down,
)
from docparse.layout.survey import Survey
from docparse.layout.survey.segments import Segment
from docparse.page import ASCENT, Box, Page, Word

_LINE_GAP = 0.7  # between the lines of one cell, in font sizes


class TurnedCell(Segment):
    """The text of one cell, as a level word in its middle."""

    __slots__ = ("lines",)

    def __init__(self, box: Box, lines: list[Segment]) -> None:
        first = lines[0].words[0]
        top = centre_y(box) - first.size / 2
        baseline, text = top + ASCENT * first.size, " ".join(line.text for line in lines)
        place = box.left, top, box.right, top + first.size, baseline
        super().__init__([Word(text, *place, first.size, first.font, False, first.confidence)], 0)
        self.lines = lines


def find_turned_cells(survey: Survey, grid: Box) -> list[Segment]:
    """Returns a level segment for each cell of the grid that holds turned text."""
    cells: list[tuple[Box, list[Segment]]] = []
    for box, line in survey.turned_lines:
        if not holds_centre(grid, box):
            continue
        same = (i for i, cell in enumerate(cells) if _share_a_cell(cell[0], box, survey.upright))
        if (index := next(same, None)) is None:
            cells.append((box, [line]))
        else:
            cells[index] = around([cells[index][0], box]), [*cells[index][1], line]
    return [TurnedCell(box, lines) for box, lines in cells]


def take_from_turned_pages(page: Page, won: Iterable[Segment]) -> list[Segment]:
    """Removes the turned text that a table won from its own page, and returns those cells."""
    cells = [segment for segment in won if isinstance(segment, TurnedCell)]
    moved = {word for cell in cells for line in cell.lines for word in line.words}
    for turned in page.turned if moved else ():
        turned.words = [word for word in turned.words if word not in moved]
    return [*cells]


def _share_a_cell(a: Box, b: Box, upright: BoxIndex[Box]) -> bool:
    left, right = sorted((centre_x(a), centre_x(b)))
    is_near = max(a.left, b.left) - min(a.right, b.right) < _LINE_GAP * (b.right - b.left)
    return (
        is_near
        and overlap_down(a, b) > 0
        and not upright.touching(left, centre_y(b), right, centre_y(b))
    )
