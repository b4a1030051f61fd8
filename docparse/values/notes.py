"""Finds the notes under a table that each of its rows calls, in a finished document."""

import re
from collections.abc import Sequence

from docparse.document import Block
from docparse.language.note_marks import BRACKETED_MARK, MOST_NOTES, NOTE_SIGNS, bare_mark

_MARKER = re.compile(f"{BRACKETED_MARK}|{NOTE_SIGNS}")


class Notes:
    """Finds tables' notes among one document's blocks.

    Layout links the notes of PDFs; this also serves Office and HTML files, whose marks are often
    plain text.
    """

    def __init__(self, blocks: Sequence[Block]) -> None:
        self._blocks = blocks
        self._by_id = {block["id"]: at for at, block in enumerate(blocks) if "id" in block}

    def called_by(self, index: int) -> dict[int, list[int]]:
        """For each row of the table at `index`, the indexes of the blocks that are its notes."""
        table, under = self._blocks[index], self._under(index)
        calls: dict[int, dict[int, None]] = {}
        for cell in table.get("cells", ()):
            text = table["rows"][cell["row"]][cell["column"]]
            for span in cell.get("spans", ()):
                if span.get("footnote") in self._by_id:
                    calls.setdefault(cell["row"], {})[self._by_id[span["footnote"]]] = None
                elif span["style"] == "sup":
                    for mark in re.split(r"[\s,()]+", text[span["start"] : span["end"]]):
                        if mark in under:
                            calls.setdefault(cell["row"], {})[under[mark]] = None
        for number, row in enumerate(table["rows"] if under else ()):
            for text in row:
                for found in _MARKER.finditer(text):
                    # Alone in its cell, (1) is minus one.
                    is_amount = found[0][1:2].isdigit() and not any(
                        map(str.isalnum, text[: found.start()])
                    )
                    if not is_amount and (mark := bare_mark(found[0])) in under:
                        calls.setdefault(number, {})[under[mark]] = None
        return {row: list(notes) for row, notes in calls.items()}

    def _under(self, index: int) -> dict[str, int]:
        """The marked lines right under the table, by their marks."""
        under: dict[str, int] = {}
        for at, block in enumerate(self._blocks[index + 1 : index + 1 + MOST_NOTES], index + 1):
            marker = block.get("marker", "")
            if block["type"] == "paragraph" and (found := _MARKER.match(block.get("text", ""))):
                marker = found[0]
            if block["type"] == "footnote" or _MARKER.fullmatch(marker):
                under.setdefault(bare_mark(marker), at)
            elif at > index + 1 or block["type"] not in ("paragraph", "caption"):
                break  # one other line may come first, such as a source
        under.pop("", None)
        return under
