"""A row or two that a page break parts from their table: alone, they look like loose text."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from docparse.document import Line, Place
from docparse.layout.document.continued_tables import HIGH_START, LOW_END, MARGINAL
from docparse.layout.draft import Draft, DraftedPage
from docparse.layout.geometry import around, centre_y, encloses
from docparse.layout.grid import Grid
from docparse.layout.survey.rows import text_rows
from docparse.layout.survey.segments import Segment
from docparse.layout.tables.cells import Cells
from docparse.layout.tables.columns import pieces_of
from docparse.layout.tables.rows import Row, is_aside
from docparse.layout.text.vocabulary import Vocabulary
from docparse.layout.typography import SIMILAR_SIZE
from docparse.page import Box, Word

_MOST_LINES = 8  # from top to bottom
_LONGEST_SKIP = 3.5  # font sizes of blank space between two of its lines
_FULL_ROW = 0.7  # of the columns, that a row's first line fills


def find_table_stubs(pages: Sequence[DraftedPage]) -> None:
    """Makes a table of each such row, with the columns of the table across the break."""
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
    """Tells whether the page is shown as it was laid out, so that its lines can be compared."""
    return encloses(Box(*draft.places[0]["bbox"]), draft, 1)


def _may_be_cells(draft: Draft, table: Draft) -> bool:
    size = table.look.size
    return (
        draft.kind in ("paragraph", "list_item")
        and not draft.is_set_apart
        and abs(draft.look.size - size) < SIMILAR_SIZE * size
        and draft.left > table.left - size
    )


def _rows(found: list[Line], boundaries: list[float], size: float) -> list[list[str]]:
    """Returns the lines as rows, or none unless each fills most columns and keeps to them."""
    words = (Word(line["text"], *Box(*line["bbox"]), line["bbox"][3], size) for line in found)
    texts = text_rows(Segment([word], order) for order, word in enumerate(words))
    skips = (below[0].top - above[0].bottom for above, below in pairwise(texts))
    if len(texts) > _MOST_LINES or max(skips, default=0) > _LONGEST_SKIP * size:
        return []
    rows: list[Row] = []
    for line in (pieces_of(text, boundaries) for text in texts):
        fresh = [piece.first for piece in line if not is_aside(piece.segment.text)]
        if len({piece.first for piece in line}) < len(line):
            return []
        if fresh and len(line) >= max(2, _FULL_ROW * (len(boundaries) + 1)):
            rows.append([])
        elif not rows or 0 in fresh:
            return []
        rows[-1].append(line)
    return Cells(rows, len(boundaries) + 1, 0).contents(Vocabulary())[0]


def _letters(*texts: str) -> list[str]:
    return sorted(character for text in texts for character in text if character.isalnum())


def _is_header(row: list[str]) -> bool:
    return not any(character.isdigit() for cell in row for character in cell)
