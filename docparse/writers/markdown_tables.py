"""A table in Markdown: with pipes, or as HTML where pipes cannot say it."""

import re
from typing import Literal

from docparse.document import Block, Cell, Span
from docparse.writers.content import cell_details, filled_rows
from docparse.writers.html_rows import html_rows
from docparse.writers.inline import Inline

TableForm = Literal["auto", "pipe", "html"]

_NUMBER = re.compile(r"\W*\d[\d\W]*")
# In a cell, or in cells joined by \0. One dollar sign alone cannot make a formula.
_NEEDS_CARE = re.compile(r"[\\`*_~\[\]<&$|\n\r](?:(?<!\$)|(?=[^$\0]*\$))")


def table_markdown(table: Block, form: TableForm, inline: Inline) -> str:
    """Returns the table in this form; "auto" takes HTML for merged cells and inner tables."""
    if not any(table["rows"]):
        return ""
    nested = any("blocks" in cell for cell in table.get("cells", ()))
    if form == "html" or (form == "auto" and (nested or table.get("merges"))):
        return _html_table(table, inline)
    return _pipe_table(table, Inline(math=inline.math) if _marks_a_number(table) else inline)


def _marks_a_number(table: Block) -> bool:
    """Whether a number in it calls a footnote. As 810[^2], that would read as a power."""
    return table["source"] != "structure" and any(
        "footnote" in span
        and _NUMBER.fullmatch(table["rows"][c["row"]][c["column"]], 0, span["start"])
        for c in table.get("cells", ())
        for span in c.get("spans", ())
    )


def _pipe_table(table: Block, inline: Inline) -> str:
    rows, details = filled_rows(table), cell_details(table)
    width = max(map(len, rows))
    lines = []
    for number, row in enumerate(rows):
        if number in details or _NEEDS_CARE.search("\0".join(row)):
            cells = details.get(number, {})
            row = [
                _pipe_cell(text, _spans(cells.get(column), number == 0), inline)
                if column in cells or not text.isprintable() or _NEEDS_CARE.search(text)
                else text
                for column, text in enumerate(row)
            ]
        lines.append(f"| {' | '.join(row)} |" + "  |" * (width - len(row)))
    if table["source"] == "structure" and table.get("header_rows") == 0:
        lines.insert(0, "|" + "  |" * width)  # or a row of data would pass for the header
    lines.insert(1, "|" + " --- |" * width)
    return "\n".join(lines)


def _pipe_cell(text: str, spans: list[Span], inline: Inline) -> str:
    return "<br>".join(inline.markdown(text, spans).splitlines()).replace("|", "\\|")


def _html_table(table: Block, inline: Inline) -> str:
    def content(text: str, cell: Cell | None, is_header: bool) -> str:
        if cell and "blocks" in cell:
            return _html_blocks(cell["blocks"], inline)
        return inline.html(text, _spans(cell, is_header))

    rows = html_rows(table, table.get("header_rows", 0), content)
    return "\n".join(["<table>", *rows, "</table>"])


def _html_blocks(blocks: list[Block], inline: Inline) -> str:
    parts = []
    for block in blocks:
        if "rows" in block:
            parts.append(_html_table(block, inline))
        else:
            marker = inline.html(block["marker"]) + " " if "marker" in block else ""
            text = inline.html(block.get("text", ""), block.get("spans", ()))
            parts.append(f"<p>{marker}{text}</p>")
    return "".join(parts)


def _spans(cell: Cell | None, is_header: bool) -> list[Span]:
    spans = cell.get("spans", []) if cell else []
    return [span for span in spans if span["style"] != "bold"] if is_header else spans
