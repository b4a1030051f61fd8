"""What a finished document's tables mean: their numbers, titles and units."""

from collections.abc import Iterator

from docparse.document import Block, Document, Value
from docparse.support.garbage import collecting_rarely
from docparse.values.grid import Numbers
from docparse.values.marks import Hints, mark_in_prose, proven_mark
from docparse.values.titles import title_and_unit

MOST_STORED_CELLS = 500_000  # of one table; a second grid would double a large CSV file's memory
_LABELS_READ = 100  # rows of each table, for the language of their first cells


def describe_tables(document: Document) -> None:
    """Gives each table and chart the `values`, `title` and `unit` that it lacks."""
    blocks = [block for block in document["blocks"] if block["type"] not in ("header", "footer")]
    wanted = []
    for index, block in enumerate(blocks):
        if not (rows := block.get("rows")) or not rows[0]:
            continue
        title, unit = title_and_unit(blocks, index)
        if title and block["type"] == "table":  # a chart's is printed, and its caption is already
            block.setdefault("title", title)
        if unit:
            block.setdefault("unit", unit)
        if "values" not in block and len(rows) * len(rows[0]) <= MOST_STORED_CELLS:
            wanted.append(block)
    with collecting_rarely():
        for table, values in zip(wanted, values_of(document, wanted), strict=True):
            table["values"] = values


def values_of(document: Document, tables: list[Block]) -> Iterator[list[list[Value]]]:
    """Yields each table's values: those that it holds, or else as they are read now."""
    numbers = {id(table): Numbers(table) for table in tables if "values" not in table}
    marks = _document_marks(document, list(numbers.values()))
    for table in tables:
        yield table["values"] if "values" in table else numbers[id(table)].values(*marks)


def _document_marks(document: Document, tables: list[Numbers]) -> tuple[str, Hints]:
    """The decimal mark that the document's numbers prove, and what else suggests one."""
    if not any(a.is_ambiguous for t in tables for column in t.columns for a in column.values()):
        return "", Hints("", "", {})
    texts = [block["text"] for block in document["blocks"] if "text" in block]
    labels = [row[0] for numbers in tables for row in numbers.texts[:_LABELS_READ] if row]
    headers = [text for t in tables for row in t.texts[: t.header_rows] for text in row]
    prose = "\n".join(texts + labels)
    # What we write for a chart has a point, whatever the document's language.
    printed = [numbers for numbers in tables if numbers.table["type"] == "table"]
    in_tables = proven_mark(amount for numbers in printed for amount in numbers.evidence())
    hints = Hints(prose, "\n".join(headers), document["metadata"])
    return in_tables or mark_in_prose(prose), hints
