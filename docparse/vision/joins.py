"""Joins again what ran over a page break, since the model reads each page alone."""

from itertools import pairwise

from docparse.document import Block, Place


def join(parts: list[Block]) -> bool:
    """Adds the later parts to the first, if they are of one kind and shape.

    Returns whether it did.
    """
    first = parts[0]
    if not all(_fit(a, b) for a, b in pairwise(parts)):
        return False
    for part in parts[1:]:
        (_add_rows if "rows" in first else _add_text)(first, part)
        first.setdefault("continued", []).append(Place(page=part["page"], bbox=part["bbox"]))
    return True


def _fit(earlier: Block, later: Block) -> bool:
    if "rows" in earlier and "rows" in later:
        return len(earlier["rows"][0]) == len(later["rows"][0])
    return earlier["type"] in ("paragraph", "list_item") and later["type"] == "paragraph"


def _add_rows(table: Block, more: Block) -> None:
    header = table["rows"][: table["header_rows"]]
    skipped = len(header) if more["rows"][: len(header)] == header else 0
    shift = len(table["rows"]) - skipped
    table["rows"] += more["rows"][skipped:]
    for row, *rest in more.get("merges", ()):
        if row >= skipped:
            table.setdefault("merges", []).append([row + shift, *rest])
    for cell in more.get("cells", ()):
        if cell["row"] >= skipped:
            table.setdefault("cells", []).append({**cell, "row": cell["row"] + shift})


def _add_text(block: Block, more: Block) -> None:
    block["text"] += "" if block["text"].endswith("-") else " "
    shift = len(block["text"])
    block["text"] += more["text"]
    for span in more.get("spans", ()):
        start, end = span["start"] + shift, span["end"] + shift
        block.setdefault("spans", []).append({**span, "start": start, "end": end})
