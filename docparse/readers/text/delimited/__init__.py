"""CSV and TSV. Every value stays the text that was typed."""

import re
from functools import partial

from docparse.diagnostics import add_warnings, new_warning, warn
from docparse.document import Document, new_document
from docparse.options import Options
from docparse.readers.grid import CellBudget
from docparse.readers.rich_text import plain
from docparse.readers.text.decoding import decode
from docparse.readers.text.delimited import dialects
from docparse.readers.text.delimited.tables import row_blocks

_FENCED = re.compile(r"(?s)```\w*\n(.*\n)```\s*")  # as copied from a chat


def read(data: bytes, file_format: str, options: Options) -> Document:
    """Reads the file as tables, with its comments, titles and notes as paragraphs."""
    document = new_document(file_format)
    text = decode(data, options.encoding, document)
    if fenced := _FENCED.fullmatch(text):
        text = "\n" + fenced[1]  # the empty line keeps the lines' numbers
    declared = dialects.DECLARATION.match(text)
    lines = dialects.split_lines(text[declared.end() :] if declared else text)
    skipped = dialects.comment_count(lines)
    comments, lines = "".join(lines[:skipped]).strip(), lines[skipped:]
    given = dialects.given_delimiter(options.delimiter) or (declared[1] if declared else None)
    dialect, rival = dialects.best_dialect(lines, given, "\t" if file_format == "tsv" else ",")
    if dialect.delimiter:
        document["metadata"]["delimiter"] = dialect.delimiter
    misquoted: list[int] = []
    budget, rows = CellBudget(), []
    for row in dialects.records(lines, dialect, misquoted):
        budget.spend(len(row))
        rows.append(row if any(row) else [])
    if misquoted:
        more = f" (and on {len(misquoted) - 1:,} more lines)" if misquoted[1:] else ""
        message = f"A quote out of place{more} was kept as text."
        place = f"line {misquoted[0] + bool(declared) + skipped}"
        add_warnings(document, [new_warning("irregular_rows", message, place=place)])
    if rival:
        warn(
            document,
            "delimiter",
            f"It was split on {dialect.delimiter!r}; "
            f"if {rival!r} parts its columns, name the delimiter.",
        )
    body = [] if dialect.delimiter else list(filter(None, rows))[1:]
    if body and all("," in row[0] for row in body):
        message = "It was read as one column; if its commas part columns, name the delimiter."
        warn(document, "delimiter", message)
    document["blocks"] = [plain(comments)] if comments else []
    document["blocks"] += row_blocks(rows, partial(warn, document))
    return document
