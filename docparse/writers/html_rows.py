"""A table's rows as HTML, for the HTML page and for Markdown's merged tables."""

import re
from collections.abc import Callable, Iterator
from itertools import product

from docparse.document import Block, Cell
from docparse.writers.content import cell_details

# Gives a cell's content from its text, its details and whether it is in the header.
CellWriter = Callable[[str, Cell | None, bool], str]

_MARKUP = re.compile("[<>&]")


def html_rows(
    table: Block,
    header_rows: int,
    content: CellWriter,
    attributes: Callable[[int], list[str]] | None = None,
) -> Iterator[str]:
    """Yields a `tr` element for each row. `attributes` gives more for the cells of a row."""
    details, merges = cell_details(table), _merge_attributes(table)
    for number, row in enumerate(table["rows"]):
        tag = "th" if number < header_rows else "td"
        cells, whole = row, "".join(row)
        if number in details or not whole.isprintable() or _MARKUP.search(whole):
            own = details.get(number, {})
            cells = [content(text, own.get(at), tag == "th") for at, text in enumerate(row)]
        if not attributes and number not in merges and row:
            yield f"<tr><{tag}>{f'</{tag}><{tag}>'.join(cells)}</{tag}></tr>"
            continue
        extras = attributes(number) if attributes else [""] * len(row)
        elements = [
            f"<{tag}{more}>{cell}</{tag}>" for more, cell in zip(extras, cells, strict=True)
        ]
        for at, spans in merges.get(number, {}).items():
            if at < len(row) and (spans or not row[at]):
                elements[at] = spans and f"<{tag}{spans}{extras[at]}>{cells[at]}</{tag}>"
        yield f"<tr>{''.join(elements)}</tr>"


def _merge_attributes(table: Block) -> dict[int, dict[int, str]]:
    """Returns, by row and column, each merged cell's spans, and "" for the places it covers."""
    found: dict[int, dict[int, str]] = {}
    for top, left, height, width in table.get("merges", ()):
        for row, column in product(range(top, top + height), range(left, left + width)):
            if (row, column) != (top, left):
                found.setdefault(row, {}).setdefault(column, "")
        sizes = (("rowspan", height), ("colspan", width))
        if spans := "".join(f' {name}="{size}"' for name, size in sizes if size > 1):
            found.setdefault(top, {})[left] = spans
    return found
