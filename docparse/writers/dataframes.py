"""A document's tables as pandas frames."""

from collections import Counter
from typing import TYPE_CHECKING

from docparse.document import Block, Document
from docparse.values import values_of
from docparse.values.grid import header_count
from docparse.writers.content import filled_rows, with_marks_apart
from docparse.writers.spreadsheet import filled_values, tables_of

if TYPE_CHECKING:
    from pandas import DataFrame

_ATTRIBUTES = ("title", "unit", "page", "sheet", "range", "estimated", "doubts")


def to_dataframes(document: Document) -> list["DataFrame"]:
    """A frame for each table and chart. Its `attrs` hold the title, the unit and the place."""
    from pandas import DataFrame

    tables, frames = tables_of(document), []
    for table, values in zip(tables, values_of(document, tables), strict=True):
        count = header_count(table)
        rows = filled_values(table, values)[count:]
        frame = DataFrame(rows, columns=_column_names(table, count) if count else None)
        frame.attrs = {key: value for key, value in table.items() if key in _ATTRIBUTES}
        frames.append(frame)
    return frames


def _column_names(table: Block, header_rows: int) -> list[str]:
    """Each column's headers from the top down. A name that repeats is numbered, as pandas does."""
    header = filled_rows(with_marks_apart(table))[:header_rows]
    if header_rows > 1 and header[0][0] == table.get("title") and not any(header[0][1:]):
        header = header[1:]
    names, seen = [], Counter[str]()
    for number, texts in enumerate(zip(*header, strict=True), 1):
        name = " ".join(" ".join(dict.fromkeys(texts)).split()) or f"Column {number}"
        names.append(f"{name}.{seen[name]}" if seen[name] else name)
        seen[name] += 1
    return names
