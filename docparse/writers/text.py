"""Plain text: no markup, a blank line between blocks, tabs between cells."""

from docparse.document import Block, Document
from docparse.writers.content import body, figure_text, is_bullet


def to_text(document: Document, *, furniture: bool = False, chart_data: bool = True) -> str:
    """The document's text in reading order."""
    parts: list[str] = []
    in_list = False
    for block in body(document, furniture):
        if text := _block_text(block, chart_data):
            is_item = block["type"] == "list_item"
            parts += ["\n" if in_list and is_item else "\n\n", quoted(text, block.get("quote", 0))]
            in_list = is_item
    return "".join(parts[1:]) + "\n" if parts else ""


def quoted(text: str, depth: int) -> str:
    """Puts `depth` marks of quotation before each line."""
    if not depth:
        return text
    marks = "> " * depth
    return "\n".join(marks + line if line else marks.rstrip() for line in text.split("\n"))


def _block_text(block: Block, chart_data: bool) -> str:
    text, marker = block.get("text", ""), block.get("marker", "")
    match block["type"]:
        case "list_item":
            indent = "  " * (block.get("level", 1) - 1)
            return f"{indent}{'-' if is_bullet(marker) else marker} {text}"
        case "footnote" if marker:
            return f"{marker} {text}"
        case "heading" if block.get("hidden"):
            return f"{text} (hidden)"
        case "note":
            return ": ".join(filter(None, [block.get("title"), text]))
        case "table":
            return _grid(block["rows"])
        case "figure":
            data = _grid(block.get("rows", [])) if chart_data else ""
            return "\n".join(
                filter(None, [block.get("title"), figure_text(block, chart_data), data])
            )
    return text


def _grid(rows: list[list[str]]) -> str:
    lines = []
    for row in rows:
        if (line := "\t".join(row)).count("\t") >= len(row):  # a cell has a tab of its own
            line = "\t".join(cell.replace("\t", " ") for cell in row)
        lines.append(line.replace("\n", " ").rstrip("\t"))
    return "\n".join(lines)
