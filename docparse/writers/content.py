"""Choices that every writer makes the same way."""

import re
from collections.abc import Sequence

from docparse.document import Block, Cell, Document, Span

_ENDS_IN_TEN = re.compile(r"(?<![\d.,])10$")
_ENDS_IN_A_WORD = re.compile(r"[^\W\d]{3}$")  # unlike a unit: m², ft³
_TICKS = frozenset("☐☑☒✓✔✗✘")


def body(document: Document, furniture: bool = False) -> list[Block]:
    """The blocks to write. An Office file's headers and footers are known exactly, and are often a
    letterhead or a source line, so each is kept once; a slide's bare number is not."""
    blocks, seen = [], set()
    for block in document["blocks"]:
        if not furniture and block["type"] in ("header", "footer"):
            text = block.get("text", "")
            key = block.get("part"), text
            is_number = "page" in block and text.isdigit()
            if block["source"] != "structure" or is_number or key in seen:
                continue
            seen.add(key)
        blocks.append(block)
    return blocks


def figure_text(figure: Block, chart_data: bool) -> str:
    """Returns a figure's text; beside a chart's table, only lines that the table lacks."""
    text = figure.get("text", "")
    if not chart_data or "rows" not in figure or figure["source"] == "structure":
        return text
    known = {word for row in figure["rows"] for cell in row for word in cell.split()}
    lines = (
        line
        for line in text.splitlines()
        if any(word not in known and sum(map(str.isalpha, word)) > 2 for word in line.split())
    )
    return "\n".join(
        [*lines, *["Values are estimated from the drawing."] * figure.get("estimated", False)]
    )


def with_latex(text: str, spans: Sequence[Span]) -> tuple[str, list[Span]]:
    """Each formula's LaTeX in place of its plain characters, as an Office file gives it."""
    kept = [span.copy() for span in spans]
    formulas = [span for span in kept if span["style"] == "math" and "latex" in span]
    for formula in sorted(formulas, key=lambda span: -span["start"]):
        start, end, latex = formula["start"], formula["end"], formula.pop("latex")
        text, growth = text[:start] + latex + text[end:], len(latex) - (end - start)
        for span in kept:
            if span is formula:
                span["end"] += growth
            elif span["end"] > start:  # a style within the formula is left with no length
                if span["start"] >= start:
                    span["start"] = max(span["start"], end) + growth
                span["end"] = span["end"] + growth if span["end"] >= end else start
    return text, [span for span in kept if span["end"] > span["start"]]


def is_bullet(marker: str) -> bool:
    """Whether a list item's marker says nothing but that it is one."""
    return marker == "o" or not any(char.isalnum() or char in _TICKS for char in marker)


def with_marks_apart(table: Block) -> Block:
    """Returns the table with raised marks set apart, as 2023 (1), where they would read 20231."""
    rows = table["rows"]
    for cell in table.get("cells", ()):
        text = rows[cell["row"]][cell["column"]]
        raised = (span for span in cell.get("spans", ()) if span["style"] == "sup")
        for span in sorted(raised, key=lambda span: -span["start"]):
            head, mark = text[: span["start"]], text[span["start"] : span["end"]]
            is_call = "footnote" in span or bool(mark.isdigit() and _ENDS_IN_A_WORD.search(head))
            if head and mark[:1].isalnum() and (is_call or (head[-1] + mark[0]).isdigit()):
                is_power = not is_call and _ENDS_IN_TEN.search(head)
                apart = f"{head}^{mark}" if is_power else f"{head.rstrip()} ({mark})"
                text = apart + text[span["end"] :]
        if text != rows[cell["row"]][cell["column"]]:
            rows = [list(row) for row in rows] if rows is table["rows"] else rows
            rows[cell["row"]][cell["column"]] = text
    return table if rows is table["rows"] else {**table, "rows": rows}


def cell_details(table: Block) -> dict[int, dict[int, Cell]]:
    """Returns the table's `cells` by row and column."""
    details: dict[int, dict[int, Cell]] = {}
    for cell in table.get("cells", ()):
        details.setdefault(cell["row"], {})[cell["column"]] = cell
    return details


def filled_rows(table: Block) -> list[list[str]]:
    """The grid for formats without merged cells: merged text repeats in each row it stands for,
    and in the header also in each column."""
    if not table.get("merges"):
        return table["rows"]
    rows = [list(row) for row in table["rows"]]
    header_rows = table.get("header_rows", 0)
    for top, left, height, width in table["merges"]:
        text = rows[top][left]
        across = width if top < header_rows and width < len(rows[top]) else 1
        for row in rows[top : top + height]:
            row[left : left + across] = [cell or text for cell in row[left : left + across]]
    return rows
