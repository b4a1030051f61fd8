"""Tables that run on over a page or column break."""

from collections.abc import Sequence

from docparse.layout import patterns
from docparse.layout.draft import Draft, Grid, Leaf
from docparse.layout.geometry import width
from docparse.layout.tables.checks import doubts_of

MARGINAL = ("header", "footer", "footnote")
# Of the page's height: a table's parts end below the first, and start again above the second.
LOW_END, HIGH_START = 0.7, 0.3


def join_continued_tables(leaves: Sequence[Leaf]) -> None:
    """A table that ends a page or a column takes in one that opens the next with its columns."""
    whole: Draft | None = None
    last: tuple[Leaf, Draft] | None = None  # the latest part of `whole`
    for leaf in leaves:
        for draft in [draft for draft in leaf.drafts if _is_in_the_flow(draft)]:
            if (
                whole
                and last
                and _is_across_a_break(*last, leaf, draft)
                and _same_table(last[1], draft, whole)
            ):
                assert whole.grid and draft.grid
                _append(whole.grid, draft.grid)
                whole.doubts = doubts_of(whole.grid)
                whole.places += draft.places
                leaf.drafts.remove(draft)
            else:
                whole = draft if draft.grid else None
            last = leaf, draft


def _is_in_the_flow(draft: Draft) -> bool:
    is_marginal = draft.kind in MARGINAL
    return bool(draft.grid or (draft.text and not is_marginal and not _says_continued(draft)))


def _is_across_a_break(old_leaf: Leaf, end: Draft, leaf: Leaf, start: Draft) -> bool:
    if start.top > HIGH_START * leaf.height:
        return False
    ends_low = end.bottom > LOW_END * old_leaf.height
    if leaf is old_leaf:
        # Tables that start level with each other are more often a pair than one.
        return ends_low and start.left > end.right and end.top > start.top + 3 * end.look.size
    return old_leaf.number + 1 == leaf.number and (ends_low or end.is_set_apart)


def _says_continued(draft: Draft) -> bool:
    text = draft.text.casefold()
    return len(text) < 160 and any(
        word in text for word in ("continued", "(cont", "fortsetzung", "(suite")
    )


def _same_table(end: Draft, start: Draft, whole: Draft) -> bool:
    if not (end.grid and start.grid and whole.grid) or len(end.grid.rows[0]) != len(
        start.grid.rows[0]
    ):
        return False
    if start.grid.rows[0] == whole.grid.rows[0]:
        return True
    shift = start.left - end.left
    pairs = zip(end.grid.boundaries, start.grid.boundaries, strict=True)
    if abs(width(start) - width(end)) > 0.2 * width(end) or any(
        abs(a + shift - b) > 0.06 * width(end) for a, b in pairs
    ):
        return False
    return start.grid.header_rows == 0 or _starts_with_data(start.grid, end.grid)


def _starts_with_data(grid: Grid, before: Grid) -> bool:
    """What was taken for its header is in plain type, with figures where other rows have them."""
    bold = [
        cell
        for cell in grid.cells
        if cell["row"] == 0 and cell["column"] and any(s["style"] == "bold" for s in cell["spans"])
    ]
    like = grid if len(before.rows) == before.header_rows else before
    first, other = ([*map(patterns.is_number, row)] for row in (grid.rows[0], like.rows[-1]))
    return not bold and first == other


def _append(grid: Grid, more: Grid) -> None:
    repeated = 0
    while (
        repeated < min(max(grid.header_rows, 1), len(more.rows))
        and more.rows[repeated] == grid.rows[repeated]
    ):
        repeated += 1
    offset = len(grid.rows) - repeated
    grid.merges += [[row + offset, *rest] for row, *rest in more.merges if row >= repeated]
    grid.cells += [{**c, "row": c["row"] + offset} for c in more.cells if c["row"] >= repeated]
    grid.rows += more.rows[repeated:]
    grid.row_places += more.row_places[repeated:]
    grid.indents += more.indents[repeated:]
    grid.flaws += more.flaws
