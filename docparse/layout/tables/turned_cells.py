"""Text that runs up or down inside a table's cells, as narrow columns' headings often do."""

from docparse.layout.geometry import Shelves, around, centre, holds_centre, middle, overlap_down
from docparse.layout.survey.segments import Segment, find_segments
from docparse.layout.tables.region import Region
from docparse.page import Box, Page, Word


def take_turned_cells(page: Page, grids: list[Region], upright: Shelves[Box]) -> list[Segment]:
    """Moves such text from the turned pages to this one, as a level word for each cell."""
    cells: list[tuple[Box, list[Segment]]] = []
    for turned in page.turned if grids else ():
        if not turned.to_main:
            continue
        lines = sorted(find_segments(turned.words, Shelves([])), key=lambda s: (s.baseline, s.left))
        moved: set[Word] = set()
        for line in lines:
            box = turned.to_main(around([line]))
            if any(holds_centre(grid.box, box) for grid in grids):
                moved.update(line.words)
                same = (
                    i for i, (other, _) in enumerate(cells) if _share_a_cell(other, box, upright)
                )
                if (index := next(same, None)) is None:
                    cells.append((box, [line]))
                else:
                    cells[index] = around([cells[index][0], box]), [*cells[index][1], line]
        turned.words = [word for word in turned.words if word not in moved]
    return [_levelled(box, lines) for box, lines in cells]


def _share_a_cell(a: Box, b: Box, upright: Shelves[Box]) -> bool:
    left, right = sorted((centre(a), centre(b)))
    is_near = max(a.left, b.left) - min(a.right, b.right) < 0.7 * (b.right - b.left)
    return (
        is_near
        and overlap_down(a, b) > 0
        and not upright.touching(left, middle(b), right, middle(b))
    )


def _levelled(box: Box, lines: list[Segment]) -> Segment:
    first, y = lines[0].words[0], middle(box)
    text = " ".join(line.text for line in lines)
    half = first.size / 2
    word = Word(
        text,
        box.left,
        y - half,
        box.right,
        y + half,
        y + 0.6 * half,
        first.size,
        first.font,
        confidence=first.confidence,
    )
    return Segment([word], 0)
