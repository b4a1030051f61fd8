"""The notes that a table's rows call."""

import re
from collections.abc import Sequence

from docparse.document import Block

_MARKER = re.compile(r"\((?:[0-9]{1,2}|[a-z])\)|[*†‡§]{1,3}")
_MOST_NOTES = 40


class Notes:
    """Finds them in one document's blocks."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self._blocks = blocks
        self._by_id = {block["id"]: at for at, block in enumerate(blocks) if "id" in block}

    def called_by(self, index: int) -> dict[int, list[int]]:
        """By row of the table at `index`, where its notes are among the blocks."""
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
                    if not is_amount and (mark := found[0].strip("()")) in under:
                        calls.setdefault(number, {})[under[mark]] = None
        return {row: list(notes) for row, notes in calls.items()}

    def _under(self, index: int) -> dict[str, int]:
        """The marked lines right under the table, by their marks."""
        under: dict[str, int] = {}
        for at, block in enumerate(self._blocks[index + 1 : index + 1 + _MOST_NOTES], index + 1):
            marker = block.get("marker", "")
            if block["type"] == "paragraph" and (found := _MARKER.match(block.get("text", ""))):
                marker = found[0]
            if block["type"] == "footnote" or _MARKER.fullmatch(marker):
                under.setdefault(marker.strip("()."), at)
            elif at > index + 1 or block["type"] not in ("paragraph", "caption"):
                break  # one other line may come first, such as a source
        under.pop("", None)
        return under
