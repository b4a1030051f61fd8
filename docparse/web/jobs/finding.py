"""Finds text in a result. The browser's own search sees only the sections that it has loaded."""

import json
import re
from itertools import count, takewhile
from pathlib import Path
from typing import NamedTuple

from docparse.web.jobs.sections import Piece, repeated_rows
from docparse.writers.content import figure_text


class Matches(NamedTuple):
    """Those within one block, or within its piece in one section."""

    section: int
    block: int
    number: int
    is_table: bool


def find(folder: Path, wanted: str) -> list[Matches]:
    """Counts the matches in each block that has any, in any letter case and spacing."""
    if not (words := wanted.split()):
        return []
    # static/js/finding.js builds the same pattern, to mark the matches.
    pattern = re.compile(re.sub("['’]", "['’]", r"\s+".join(map(re.escape, words))), re.IGNORECASE)
    paths = takewhile(Path.exists, (folder / "sections" / f"{n}.json" for n in count()))
    return [
        Matches(section, piece["index"], number, "table" in piece)
        for section, path in enumerate(paths)
        for piece in json.loads(path.read_bytes())["pieces"]
        if (number := len(pattern.findall(_shown_text(piece))))
    ]


def _shown_text(piece: Piece) -> str:
    """Returns the document's own words in a piece, in the order of the Markdown tab."""
    block = piece["block"]
    rows = block.get("rows", [])[repeated_rows(piece) :]
    title = block.get("title", "") if block["type"] in ("figure", "note") else ""
    text = figure_text(block, True) if block["type"] == "figure" else block.get("text", "")
    return " ".join([title, block.get("marker", ""), text, *map(" ".join, rows)])
