"""Tables that run on over a page or column break."""

from bisect import bisect
from collections.abc import Sequence

from docparse.document import Cell
from docparse.language.amounts import is_numeric
from docparse.language.labels import says_continued
from docparse.layout.draft import Draft, DraftedPage
from docparse.layout.geometry import width
from docparse.layout.grid import Grid
from docparse.layout.measures import NEARLY_ALL
from docparse.layout.tables.balances import carries_balance
from docparse.layout.tables.checks import amount_columns, doubts_of
from docparse.layout.text.spans import shifted
from docparse.layout.text.vocabulary import Vocabulary

MARGINAL = ("header", "footer", "footnote")
LOW_END = 0.7  # of the page's height: a table that goes on ends below this
HIGH_START = 0.3  # of the page's height: it starts again above this
_LONGEST_LABEL = 160  # characters of a line that says "continued"
_WIDTH_DRIFT = 0.2  # of the table's width, by which its parts may differ
_COLUMN_DRIFT = 0.06  # of the table's width, by which a column may move
_LOWER = 3  # font sizes by which the first part starts lower than one in the next column
_ROWS_LOOKED_AT = 30  # on either side of the break


def join_continued_tables(pages: Sequence[DraftedPage]) -> None:
    """Joins a table that ends a page or a column to one that opens the next with its columns."""
    whole: Draft | None = None
    last: tuple[DraftedPage, Draft] | None = None  # the latest part of `whole`
    between: list[Draft] = []
    joined = set()
    for drafted in pages:
        for draft in [draft for draft in drafted.drafts if _is_in_the_flow(draft)]:
            if not draft.grid:
                between.append(draft)
                continue
            if whole and last and _goes_on(whole, *last, between, drafted, draft):
                assert whole.grid
                _append(whole.grid, draft.grid)
                whole.places += draft.places
                joined.add(whole)
                drafted.drafts.remove(draft)
            else:
                whole = draft
            last, between = (drafted, draft), []
    for table in joined:
        assert table.grid
        table.doubts = doubts_of(table.grid)


def _goes_on(
    whole: Draft,
    old_page: DraftedPage,
    end: Draft,
    between: list[Draft],
    drafted: DraftedPage,
    start: Draft,
) -> bool:
    """Whether nothing but the break parts the two, or else a running balance goes on over it."""
    assert whole.grid and start.grid
    if not between and _is_across_a_break(old_page, end, drafted, start):
        return _fits(end, start, whole)
    grid, more = whole.grid, start.grid
    if old_page.number + 1 != drafted.number or len(grid.rows[0]) != len(more.rows[0]):
        return False
    # A statement repeats its letterhead and its account's details on every page.
    before = grid.rows[max(grid.header_rows, len(grid.rows) - _ROWS_LOOKED_AT) :]
    after = more.rows[more.header_rows :][:_ROWS_LOOKED_AT]
    is_alike = not more.header_rows or more.rows[0] == grid.rows[0]
    both = Grid(before + after, 0, [], [], [])
    return is_alike and carries_balance(both.rows, amount_columns(both), len(before))


def _is_in_the_flow(draft: Draft) -> bool:
    is_label = len(draft.text) < _LONGEST_LABEL and says_continued(draft.text)
    return bool(draft.grid or (draft.text and draft.kind not in MARGINAL and not is_label))


def _is_across_a_break(
    old_page: DraftedPage, end: Draft, drafted: DraftedPage, start: Draft
) -> bool:
    if start.top > HIGH_START * drafted.height:
        return False
    ends_low = end.bottom > LOW_END * old_page.height
    if drafted is old_page:
        # Tables that start level with each other are more often a pair than one.
        return ends_low and start.left > end.right and end.top > start.top + _LOWER * end.look.size
    return old_page.number + 1 == drafted.number and (ends_low or end.is_set_apart)


def _fits(end: Draft, start: Draft, whole: Draft) -> bool:
    """Tells whether `start` has the columns of `end`, and if so gives it those that it lacks."""
    assert end.grid and start.grid and whole.grid
    grid, count = start.grid, len(whole.grid.rows[0])
    if grid.rows[0] == whole.grid.rows[0]:
        return True
    if not (columns := _columns_under(end, start)):
        return False
    first = _spread(grid.rows[0], columns, count)
    if grid.header_rows and not (
        _is_data(first, grid, whole.grid) or _is_rest_of_row(first, whole.grid)
    ):
        return False
    if len(columns) < count:
        grid.rows = [_spread(row, columns, count) for row in grid.rows]
        grid.cells = [{**cell, "column": columns[cell["column"]]} for cell in grid.cells]
        grid.merges = [
            [row, columns[first], down, columns[first + across - 1] - columns[first] + 1]
            for row, first, down, across in grid.merges
        ]
        grid.boundaries, start.left, start.right = end.grid.boundaries, end.left, end.right
    return True


def _columns_under(end: Draft, start: Draft) -> list[int]:
    """For each column of `start`, the one of `end` that it goes on with. None if they differ."""
    assert end.grid and start.grid
    edges, own = end.grid.boundaries, start.grid.boundaries
    if len(own) == len(edges):
        shift, drift = start.left - end.left, _COLUMN_DRIFT * width(end)
        is_alike = abs(width(start) - width(end)) < _WIDTH_DRIFT * width(end)
        if is_alike and all(abs(a + shift - b) < drift for a, b in zip(edges, own, strict=True)):
            return list(range(len(own) + 1))
    size, extents = end.look.size, start.grid.extents
    ends_of = ([right for _, right in grid.extents[1:]] for grid in (end.grid, start.grid))
    if len(own) == len(edges) == len(end.grid.extents) - 1 and all(
        abs(a - b) < size for a, b in zip(*ends_of, strict=True)
    ):
        return list(range(len(own) + 1))  # figures end alike, however long the labels are
    for shift in dict.fromkeys([0, start.left - end.left]):
        columns = [bisect(edges, min(left + size / 2, right) - shift) for left, right in extents]
        ends = [bisect(edges, max(right - size, left) - shift) for left, right in extents]
        is_inside = start.right - shift < end.right + _COLUMN_DRIFT * width(end)
        if columns == ends == sorted(set(columns)) and 2 * len(columns) > len(edges) and is_inside:
            return columns
    return []


def _spread(row: list[str], columns: list[int], count: int) -> list[str]:
    cells = dict(zip(columns, row, strict=True))
    return [cells.get(column, "") for column in range(count)]


def _is_data(first: list[str], grid: Grid, before: Grid) -> bool:
    """Tells whether what was taken for its header is plain, with figures as other rows have."""
    cells = (cell for cell in grid.cells if cell["row"] == 0 and cell["column"])
    if any(span["style"] == "bold" for cell in cells for span in cell["spans"]):
        return False
    if len(before.rows) == before.header_rows:
        return True
    pairs = zip(first, before.rows[-1], strict=True)
    return all(is_numeric(a) == is_numeric(b) for a, b in pairs if a and b)


def _is_rest_of_row(row: list[str], before: Grid) -> bool:
    """Tells whether the break cut this row: its words go on, and cells are missing."""
    body = before.rows[max(before.header_rows, len(before.rows) - _ROWS_LOOKED_AT) :]
    texts = [(text, above) for text, above in zip(row, before.rows[-1], strict=True) if text]
    if not body or not texts:
        return False
    if not all(above and not (is_numeric(above) and is_numeric(t)) for t, above in texts):
        return False
    lacks = [
        column
        for column, text in enumerate(row)
        if not text and sum(bool(other[column]) for other in body) >= NEARLY_ALL * len(body)
    ]
    is_worded = not any(is_numeric(text) for text, _ in texts)
    return bool(lacks) and ((0 in lacks and is_worded) or any(t[0].islower() for t, _ in texts))


def _append(grid: Grid, more: Grid) -> None:
    skipped = 0
    most = min(max(grid.header_rows, 1), len(more.rows))
    while skipped < most and more.rows[skipped] == grid.rows[skipped]:
        skipped += 1
    if skipped < len(more.rows) and _is_rest_of_row(more.rows[skipped], grid):
        _finish_row(grid, more, skipped)
        skipped += 1
    offset = len(grid.rows) - skipped
    grid.merges += [[row + offset, *rest] for row, *rest in more.merges if row >= skipped]
    grid.cells += [{**c, "row": c["row"] + offset} for c in more.cells if c["row"] >= skipped]
    grid.ruled_rows |= {row + offset for row in more.ruled_rows if row >= skipped}
    grid.rows += more.rows[skipped:]
    grid.row_places += more.row_places[skipped:]
    grid.indents += more.indents[skipped:]
    grid.flaws += more.flaws


def _finish_row(grid: Grid, more: Grid, index: int) -> None:
    last = len(grid.rows) - 1
    row = grid.rows[last]
    styled = {cell["column"]: cell for cell in grid.cells if cell["row"] == last}
    rests = {cell["column"]: cell["spans"] for cell in more.cells if cell["row"] == index}
    for column, text in enumerate(more.rows[index]):
        if not text:
            continue
        dropped, glue = Vocabulary().glue(row[column], text)
        start = row[column][: len(row[column]) - dropped] + glue
        row[column] = start + text
        if column in rests:
            if column not in styled:
                grid.cells.append(Cell(row=last, column=column, spans=[]))
            styled.get(column, grid.cells[-1])["spans"] += shifted(rests[column], len(start))
