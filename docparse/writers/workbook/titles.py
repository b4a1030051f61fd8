"""What names a table's sheet, and the lines that stand above and below its grid."""

import re
from collections.abc import Iterator

from docparse.document import Block, Document
from docparse.values.notes import Notes
from docparse.values.titles import title_and_unit
from docparse.writers.workbook.formats import AMBER, ESTIMATE, Look
from docparse.writers.xml_text import NOT_XML

_MAX_NAME = 31  # characters; Excel's own limit
_LEAST_KEPT = 0.7  # share of that length, which a name cut between words must keep
_NOT_IN_A_NAME = re.compile(r"[\[\]:*?/\\\s]+")
_NO_NAME = re.compile(
    r"(?i)^(?:the )?(?:following|tables? below)(?: tables?)? \w+s (?:(?:the|our|an?) )?"
    r"|^(?:condensed )?consolidated (?=statement)"
)


class Surroundings:
    """What the document says about a table, outside its grid."""

    def __init__(self, document: Document) -> None:
        self._blocks = [b for b in document["blocks"] if b["type"] not in ("header", "footer")]
        self._indexes = {id(block): index for index, block in enumerate(self._blocks)}
        self._notes = Notes(self._blocks)
        self._labels = {page["number"]: page.get("label") for page in document["pages"]}

    def titled(self, table: Block) -> Block:
        """The table; for a chart with no title of its own, a copy with its caption as that."""
        if table["type"] == "table" or id(table) not in self._indexes:
            return table
        title, _ = title_and_unit(self._blocks, self._indexes[id(table)])
        return {**table, "title": title} if title else table

    def above(self, table: Block) -> Iterator[tuple[str, Look]]:
        """The lines above the grid, with their looks. A bare grid has none, and starts at A1."""
        if not any(key in table for key in ("title", "unit", "doubts", "estimated")):
            return
        if "title" in table:
            yield table["title"], {"bold": True, "font_size": 13}
        if "unit" in table:
            yield table["unit"], {"italic": True}
        if place := self._place(table):
            yield place, {"font_color": "#595959"}
        if table.get("estimated"):
            yield "Values in italics are estimated from the drawing.", ESTIMATE
        if doubts := table.get("doubts"):
            yield f"Check against the original: {'; '.join(doubts)}", {"bg_color": AMBER}

    def notes(self, table: Block) -> list[str]:
        """The footnotes that the table calls."""
        if id(table) not in self._indexes:
            return []
        calls = self._notes.called_by(self._indexes[id(table)])
        notes = (self._blocks[at] for at in sorted({at for row in calls.values() for at in row}))
        return [f"{note.get('marker', '')} {note.get('text', '')}".strip() for note in notes]

    def _place(self, table: Block) -> str:
        if "page" not in table:
            return f"Sheet {table['sheet']} {table.get('range', '')}" if "sheet" in table else ""
        first, last = table["page"], table.get("continued", [table])[-1]["page"]
        place = f"Page {first}" if first == last else f"Pages {first}–{last}"
        labels = dict.fromkeys(self._labels.get(page) or str(page) for page in (first, last))
        printed = "–".join(labels)
        return place if place.endswith(f" {printed}") else f"{place} (printed {printed})"


class SheetNames:
    """Gives each table a name that Excel allows, and that no other sheet has."""

    def __init__(self) -> None:
        self._taken = {"history"}  # Excel keeps that one for itself

    def of(self, table: Block, number: int) -> str:
        """The name for the table with this number, from 1."""
        title = NOT_XML.sub(" ", table.get("title") or table.get("sheet", ""))
        title = _NOT_IN_A_NAME.sub(" ", title).strip(" '")
        if _excel_length(title) > _MAX_NAME and (short := _NO_NAME.sub("", title)) != title:
            title = short[:1].upper() + short[1:]
        page = f" (page {table['page']})" if "page" in table else ""
        title = title or f"Table {number}{page}"
        name, count = _shortened(title, _MAX_NAME), number
        while not name or name.casefold() in self._taken:
            name = f"{_shortened(title, _MAX_NAME - len(f' ({count})'))} ({count})"
            count += 1
        self._taken.add(name.casefold())
        return name


def _excel_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _shortened(text: str, length: int) -> str:
    """Cuts the text to this length, between words where that keeps most of it."""
    cut = text[:length]
    while _excel_length(cut) > length:
        cut = cut[:-1]
    if cut != text and text[len(cut)] != " " and cut.rfind(" ") > _LEAST_KEPT * length:
        cut = cut.rpartition(" ")[0]
    return cut.strip(" ',")
