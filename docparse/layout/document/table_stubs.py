"""A row or two that a page break parts from their table: alone, they look like loose text."""

from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise, takewhile

from docparse.document import Line, Place
from docparse.layout.document.continued_tables import HIGH_START, LOW_END, MARGINAL
from docparse.layout.draft import Draft, DraftedPage
from docparse.layout.geometry import around, centre_x, centre_y, encloses, runs_of
from docparse.layout.grid import Grid
from docparse.layout.text.vocabulary import Vocabulary
from docparse.page import Box

_MOST_LINES = 8  # from top to bottom
_SAME_SIZE = 0.12  # ratios of sizes
_SAME_ROW, _LONGEST_SKIP = 0.4, 3.5  # in font sizes
_FULL_ROW = 0.7  # shares


def find_table_stubs(pages: Sequence[DraftedPage]) -> None:
    """Each becomes a table with the columns of the one across the break."""
    for earlier, later in pairwise(pages):
        end, start = (
            [d for d in drafted.drafts if d.kind not in MARGINAL and (d.text or d.grid)]
            for drafted in (earlier, later)
        )
        if not (end and start) or earlier.number + 1 != later.number:
            continue
        end.sort(key=lambda draft: -draft.bottom)
        start.sort(key=lambda draft: draft.top)
        if end[0].bottom < LOW_END * earlier.height or start[0].top > HIGH_START * later.height:
            continue
        if start[0].grid and not end[0].grid:
            _make_stub(earlier, end, start[0], opens=True)
        elif end[0].grid and not start[0].grid:
            _make_stub(later, start, end[0], opens=False)


def _make_stub(drafted: DraftedPage, nearest_first: list[Draft], table: Draft, opens: bool) -> None:
    assert table.grid
    boundaries = table.grid.boundaries
    if not boundaries or not _is_upright(table):
        return
    loose = list(takewhile(lambda draft: _may_be_cells(draft, table), nearest_first))
    for count in range(min(len(loose), _MOST_LINES * len(boundaries)), 0, -1):
        drafts, box = loose[:count], around(loose[:count])
        if any(box.top < centre_y(d) < box.bottom for d in nearest_first[count:]):
            continue
        lines = [
            line for line in drafted.lines if box.top < centre_y(Box(*line["bbox"])) < box.bottom
        ]
        rows = _rows(lines, boundaries, table.look.size)
        if rows and _letters(*(d.text for d in drafts)) == _letters(*map("".join, rows)):
            stub = Draft("table", table.left, box.top, table.right, box.bottom, look=table.look)
            first = table.grid.rows[0]
            is_headless = not (table.grid.header_rows and _is_header(first))
            has_header = opens and (is_headless or rows[0] == first)
            stub.grid = Grid(rows, int(has_header and _is_header(rows[0])), [], [], boundaries)
            stub.places = [
                Place(page=drafted.number, bbox=[round(side, 2) for side in around([stub])])
            ]
            stub.grid.row_places, stub.grid.indents = stub.places * len(rows), [0] * len(rows)
            drafted.drafts[drafted.drafts.index(drafts[0])] = stub
            drafted.drafts = [draft for draft in drafted.drafts if draft not in drafts]
            return


def _is_upright(draft: Draft) -> bool:
    """A page's lines are kept as a viewer shows them, and can be compared only if it is so."""
    return encloses(Box(*draft.places[0]["bbox"]), draft, 1)


def _may_be_cells(draft: Draft, table: Draft) -> bool:
    size = table.look.size
    return (
        draft.kind in ("paragraph", "list_item")
        and not draft.is_set_apart
        and abs(draft.look.size - size) < _SAME_SIZE * size
        and draft.left > table.left - size
    )


def _rows(lines: list[Line], boundaries: list[float], size: float) -> list[list[str]]:
    """None unless each fills most columns, and no text runs from one column into the next."""
    levels = runs_of(lines, lambda line: line["bbox"][3], _SAME_ROW * size)
    rows: list[list[str]] = []
    bottom = levels[0][0]["bbox"][1] if levels else 0
    for level in levels:
        boxes = [Box(*line["bbox"]) for line in level]
        cells = {
            bisect(boundaries, box.left + 1): one["text"]
            for box, one in zip(boxes, level, strict=True)
        }
        crosses = any(b.left + 1 < x < min(centre_x(b), b.right) for b in boxes for x in boundaries)
        if len(cells) < len(level) or crosses or boxes[0].top - bottom > _LONGEST_SKIP * size:
            return []
        bottom = boxes[0].bottom
        is_full = len(cells) >= max(2, _FULL_ROW * (len(boundaries) + 1))
        if is_full and not all(text[0].islower() for text in cells.values()):
            rows.append([""] * (len(boundaries) + 1))
        elif not rows or (0 in cells and not cells[0][0].islower()):
            return []
        for column, text in cells.items():
            before = rows[-1][column]
            dropped, glue = Vocabulary().glue(before, text) if before else (0, "")
            rows[-1][column] = before[: len(before) - dropped] + glue + text
    return rows if len(levels) <= _MOST_LINES else []


def _letters(*texts: str) -> list[str]:
    return sorted(character for text in texts for character in text if character.isalnum())


def _is_header(row: list[str]) -> bool:
    return not any(character.isdigit() for cell in row for character in cell)
