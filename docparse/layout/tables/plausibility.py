"""Much else lines up like a table: lists, contents, code, formulas, and columns of text."""

import re
from itertools import pairwise

from docparse.layout import patterns
from docparse.layout.draft import Draft, Grid
from docparse.layout.segments import Segment
from docparse.layout.tables.region import Region


def is_table(
    draft: Draft, grid: Grid, region: Region, prose: dict[Segment, int], has_code: bool
) -> bool:
    rows = [row for row in grid.rows if sum(map(bool, row)) > 1]
    if region.evidence == "grid":
        return bool(rows) and (len(grid.rows) > 1 or len(grid.rows[0]) > 2)
    if len(rows) < 2 or _is_contents(rows):
        return False
    cells = [cell for row in grid.rows for cell in row if cell]
    figures = sum(map(patterns.is_number, cells)) / len(cells)
    firsts = [next(filter(None, row)) for row in rows]
    columns = max(sum(map(bool, row)) for row in rows)
    if (
        columns == 2
        and _share(firsts, patterns.MARKER, patterns.SECTION_NUMBER) > 0.7
        and figures < 0.6
        and not (region.evidence == "rules" and grid.header_rows)
    ):
        return False
    if has_code and draft.look.mono > 0.8 and figures < 0.4:
        return False
    lasts = [next(filter(None, reversed(row))) for row in rows]
    is_formula = draft.look.math > 0.12 or _share(lasts, patterns.EQUATION_NUMBER) > 0.5
    if is_formula and sum("=" in cell for cell in cells) > 0.25 * len(rows) and figures < 0.5:
        return False
    if region.evidence == "rules":
        return len(rows) > 2 or columns > 2 or figures > 0.2 or grid.header_rows > 0
    if is_formula and figures < 0.4 or len(rows) < 0.35 * len(grid.rows):
        return False
    if figures > 0.3:
        return len(rows) > 2 or columns > 2 and figures >= 0.4
    if len(rows) < 3 or _was_drawn_by_column(region.segments):
        return False
    if sum(bool(patterns.BULLET.match(cell)) for cell in cells) > 0.4 * len(cells):
        return False
    return columns > 2 or (
        len(rows) > 3 and sum(len(cell) > 40 for cell in firsts) < 0.3 * len(rows)
    )


def _share(texts: list[str], *forms: re.Pattern[str]) -> float:
    return sum(any(form.fullmatch(text) for form in forms) for text in texts) / len(texts)


def _is_contents(rows: list[list[str]]) -> bool:
    filled = [[cell for cell in row if cell] for row in rows]
    pages = [int(row[-1]) for row in filled if row[-1].isdecimal() and len(row[-1]) < 5]
    titled = sum(
        len(row) == 2 or (len(row) == 3 and len(row[0]) < 12)
        for row in filled
        if not patterns.is_number(row[-2])
    )
    rising = sum(a <= b for a, b in pairwise(pages))
    return (
        len(pages) >= max(3, 0.6 * len(rows))
        and titled > 0.8 * len(rows)
        and rising >= 0.9 * (len(pages) - 1)
    )


def _was_drawn_by_column(segments: list[Segment]) -> bool:
    """An index, or addresses side by side: each column is finished before the next begins."""
    drawn = sorted(segments, key=lambda segment: segment.order)
    returns = sum(b.right < a.left and b.top > a.top for a, b in pairwise(drawn))
    return returns == 0
