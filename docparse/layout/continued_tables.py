"""Tables that run on over a page break."""

from collections.abc import Sequence

from docparse.layout import patterns
from docparse.layout.draft import Draft, Grid, Leaf
from docparse.layout.geometry import width


def join_continued_tables(leaves: Sequence[Leaf]) -> None:
    """A table that ends a page takes in one that opens the next with the same columns."""
    open_table: Draft | None = None
    last: tuple[Leaf, Draft] | None = None
    for leaf in leaves:
        body = [
            d
            for d in leaf.drafts
            if d.kind not in ("header", "footer", "footnote") and (d.text or d.grid)
        ]
        first = next((d for d in body if d.grid or not _says_continued(d)), None)
        if (
            open_table
            and last
            and first
            and last[0].number + 1 == leaf.number
            and _same_table(*last, leaf, first, open_table)
        ):
            assert open_table.grid and first.grid
            _append(open_table.grid, first.grid)
            open_table.places += first.places
            leaf.drafts.remove(first)
        else:
            first = None
        final = next((d for d in reversed(body) if d.grid or not _says_continued(d)), None)
        if final is not first:
            open_table = final if final and final.grid else None
        last = (leaf, final) if final else None


def _says_continued(draft: Draft) -> bool:
    text = draft.text.casefold()
    return len(text) < 160 and any(
        word in text for word in ("continued", "(cont", "fortsetzung", "(suite")
    )


def _same_table(old_leaf: Leaf, end: Draft, leaf: Leaf, start: Draft, whole: Draft) -> bool:
    if not (end.grid and start.grid and whole.grid) or len(end.grid.rows[0]) != len(
        start.grid.rows[0]
    ):
        return False
    if (
        end.bottom < 0.7 * old_leaf.height and not end.is_set_apart
    ) or start.top > 0.3 * leaf.height:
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
