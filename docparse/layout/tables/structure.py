"""A region to its grid of cells."""

from docparse.layout.draft import Grid
from docparse.layout.geometry import Shelves, grown, height, middle, runs_of
from docparse.layout.tables.cells import Cells
from docparse.layout.tables.columns import find_boundaries, needless_boundaries, pieces_of, tidied
from docparse.layout.tables.header import count_header_lines, header_rows
from docparse.layout.tables.record_rows import by_records, header_in_records
from docparse.layout.tables.region import Region, text_rows
from docparse.layout.tables.rows import Line, RowFinder, bands_of
from docparse.layout.text.vocabulary import Vocabulary
from docparse.page import Box


def grid_of(
    region: Region, all_level: Shelves[Box], all_upright: Shelves[Box], vocabulary: Vocabulary
) -> Grid | None:
    box, is_grid = region.box, region.evidence == "grid"
    level = all_level.touching(*grown(box, -2, 2))
    upright = [r for r in all_upright.touching(*grown(box, -4, -2)) if height(r) > 6]
    rows = [tidy for row in text_rows(region.segments) if (tidy := tidied(row))]
    if not rows:
        return None
    boundaries = find_boundaries(rows, upright, is_grid)
    lines = [pieces_of(row, boundaries) for row in rows]
    if needless := needless_boundaries(lines, boundaries, {rule.left for rule in upright}):
        boundaries = [x for x in boundaries if x not in needless]
        lines = [pieces_of(row, boundaries) for row in rows]
    if not boundaries and (upright or not is_grid):
        return None
    columns = _extents(lines, boundaries, box)
    centres = [(left + right) / 2 for left, right in columns]
    shares = {
        run[0].top: sum(any(rule.left <= x <= rule.right for rule in run) for x in centres)
        / len(centres)
        for run in runs_of(level, middle, 2.5)
    }
    full_rules = [
        y
        for y, share in shares.items()
        if share > 0.8 or (share >= 0.5 and _under_each(y, level, centres))
    ]
    row_rules = [y for y, share in shares.items() if share >= (0.01 if is_grid else 0.5)]
    count = count_header_lines(lines, full_rules)
    count = header_in_records(count, lines, region.records)
    is_drawn = is_grid and len(upright) > 0 and len(bands_of(lines, row_rules)) > 1
    body = bands_of(lines[count:], row_rules)
    is_ruled = (len(body) >= 3 and (is_grid or len(body) * 8 > len(lines))) or (
        is_grid and len(body) > 1
    )
    if is_drawn and is_ruled:
        head = bands_of(lines[:count], row_rules)
    else:
        head = header_rows(lines[:count], level, columns)
    finder = RowFinder(lines[count:], is_ruled)
    found = [row for band in body for row in finder.rows(band)]
    if region.records:
        head, found = (by_records(rows, region.records) for rows in (head, found))
    cells = Cells(head + found, len(columns))
    if is_drawn:
        cells.merge_where_rules_are_missing(boundaries, centres, all_level, all_upright, len(head))
    if not (is_drawn and is_ruled):
        cells.merge_header_downwards(len(head))
    texts, formatted = cells.contents(vocabulary)
    return Grid(texts, len(head), cells.merges(), formatted, boundaries)


def _under_each(y: float, level: list[Box], centres: list[float]) -> bool:
    """Financial statements underline each column of figures on its own."""
    covered = [
        sum(rule.left <= x <= rule.right for x in centres)
        for rule in level
        if abs(rule.top - y) < 2.5
    ]
    return max(covered, default=0) == 1


def _extents(lines: list[Line], boundaries: list[float], box: Box) -> list[tuple[float, float]]:
    """The left and right of each column's text."""
    found: dict[int, tuple[float, float]] = {}
    for piece in (piece for line in lines for piece in line if piece.first == piece.last):
        left, right = found.get(piece.first, (piece.segment.left, piece.segment.right))
        found[piece.first] = min(left, piece.segment.left), max(right, piece.segment.right)
    edges = [box.left, *boundaries, box.right]
    return [found.get(index, (edges[index], edges[index + 1])) for index in range(len(edges) - 1)]
