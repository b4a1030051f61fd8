"""Much else lines up like a table: lists, contents, code, formulas, and columns of text."""

import re
from itertools import pairwise

from docparse.layout import patterns
from docparse.layout.draft import Draft, Grid
from docparse.layout.survey import Survey
from docparse.layout.survey.rows import text_rows
from docparse.layout.survey.segments import Segment
from docparse.layout.tables.checks import amount_columns
from docparse.layout.tables.region import Region

_FEWEST_ROWS_ON_INK, _FILLED_ON_INK = 3, 0.8


def objection(draft: Draft, grid: Grid, region: Region, survey: Survey) -> str:
    return "" if is_table(draft, grid, region, survey.prose, survey.has_code) else "No table."


def outranks_ink(grid: Grid, region: Region) -> bool:
    """Words in a diagram line up too; amounts in columns beside their labels are a table."""
    if region.evidence == "grid" and grid.is_drawn:
        return True
    body = [row for row in grid.rows[grid.header_rows :] if any(row[1:])]
    filled = sum(bool(cell) for row in body for cell in row)
    labelled = sum(any(map(str.isalpha, row[0])) for row in body)
    return (
        len(body) >= _FEWEST_ROWS_ON_INK
        and filled > _FILLED_ON_INK * len(body) * len(body[0])
        and (2 * labelled > len(body) or grid.header_rows > 0)
        and (bool(amount_columns(grid)) or (region.evidence == "rules" and grid.header_rows > 0))
    )


def is_table(
    draft: Draft, grid: Grid, region: Region, prose: dict[Segment, int], has_code: bool
) -> bool:
    cells = [cell for row in grid.rows for cell in row if cell]
    rows = [texts for row in grid.rows if len(texts := [cell for cell in row if cell]) > 1]
    figures = sum(map(patterns.is_number, cells)) / len(cells)
    if has_code and _is_code(draft, rows, figures):
        return False
    if region.evidence == "grid":
        if (
            len(grid.rows) < 3
            and max(s.size for s in region.segments) > 1.35 * min(s.size for s in region.segments)
            and figures < 0.3
        ):
            return False  # a masthead
        return (len(grid.rows) > 1 and (bool(rows) or len(cells) > 3)) or (
            len(cells) > 2 and figures > 0
        )
    has_header = region.evidence == "rules" and grid.header_rows > 0
    if len(rows) < 2 - (has_header and len(grid.rows) > 3) or _is_other_structure(
        draft, rows, figures, has_header
    ):
        return False
    segments = region.segments
    letters = sum(len(segment.text) for segment in segments)
    in_prose = sum(len(s.text) for s in segments if prose.get(s, 0) >= 3) / letters
    filled = len(cells) / len(grid.rows) / len(grid.rows[0])
    by_column = _returns(segments) < 0.4 * (len(rows) - 1)
    has_display_type = max(segment.size for segment in segments) > 1.6 * draft.look.size
    columns = max(map(len, rows))
    if figures > 0.85 and filled < 0.65 and len(rows) < 8:
        return False  # the ticks and labels of a chart
    if region.evidence == "order":
        return not has_display_type and len(rows) > 2
    if region.evidence == "rules":
        if (figures < 0.3 and (has_display_type or (by_column and not has_header))) or (
            in_prose > 0.3 and not has_header and filled < 0.9
        ):
            return False
        return len(rows) > 2 or columns > 2 or figures > 0.2 or has_header
    if (
        len(rows) < 0.35 * len(grid.rows)
        or in_prose > (0.3 if by_column or filled < 0.95 else 0.6)
        or has_display_type
    ):
        return False
    items = sum(bool(patterns.BULLET.match(c) or patterns.ENUMERATOR.match(c)) for c in cells)
    if items > 0.4 * len(cells):
        return False  # lists side by side
    if figures > 0.3:
        return (len(rows) > 2 or (columns > 2 and figures >= 0.4)) and not (
            by_column and filled < 0.75
        )
    if len(rows) < 3 or by_column:
        return False
    if columns > 2:
        return True
    firsts = [row[0].words[0].font.bold for row in text_rows(segments) if len(row) > 1]
    is_keyed = all(firsts) and draft.look.bold < 0.8
    return (len(rows) > 3 or is_keyed) and sum(len(row[0]) > 40 for row in rows) < 0.3 * len(rows)


def _is_code(draft: Draft, rows: list[list[str]], figures: float) -> bool:
    has_line_numbers = all(len(row) <= 3 and row[0].isdigit() for row in rows)
    return draft.look.mono > 0.7 and (
        has_line_numbers or (figures < 0.4 and not (draft.grid and draft.grid.header_rows))
    )


def _is_other_structure(
    draft: Draft, rows: list[list[str]], figures: float, has_header: bool
) -> bool:
    if _share([row[-1] for row in rows], patterns.EQUATION_NUMBER) > 0.5 and any(
        "=" in cell for row in rows for cell in row
    ):
        return True
    if (
        draft.look.math > 0.12
        and figures < 0.5
        and (not has_header or sum("=" in cell for row in rows for cell in row) > 0.5 * len(rows))
    ):
        return True
    if has_header:
        return False
    is_list = _share([row[0] for row in rows], patterns.MARKER, patterns.SECTION_NUMBER) > 0.7
    is_sparse = sum(len(row) > 2 for row in rows) < (0.5 if len(rows) > 12 else 0.01) * len(rows)
    return (is_list and is_sparse and figures < 0.6) or _is_contents(rows)


def _share(texts: list[str], *forms: re.Pattern[str]) -> float:
    return sum(any(form.fullmatch(text) for form in forms) for text in texts) / len(texts)


def _is_contents(rows: list[list[str]]) -> bool:
    pages = [int(row[-1]) for row in rows if row[-1].isdecimal() and len(row[-1]) < 5]
    titled = sum(
        len(row) == 2 or (len(row) == 3 and len(row[0]) < 12)
        for row in rows
        if not patterns.is_number(row[-2])
    )
    rising = sum(a <= b for a, b in pairwise(pages))
    return (
        len(pages) >= max(3, 0.6 * len(rows))
        and titled > 0.8 * len(rows)
        and rising >= 0.9 * (len(pages) - 1)
    )


def _returns(segments: list[Segment]) -> int:
    """How often drawing goes back to the left: after each row of a table, but not in an index."""
    drawn = sorted(segments, key=lambda segment: segment.order)
    return sum(b.right < a.left + a.size and b.top > a.top - 3 * a.size for a, b in pairwise(drawn))
