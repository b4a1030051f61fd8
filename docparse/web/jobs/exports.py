"""Downloads that are made when they are asked for, from a result's folder."""

import csv
import io
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from docparse.converting import to_searchable_pdf
from docparse.document import Document, FormField
from docparse.parts import split
from docparse.web.jobs.clipboard import clipboard_html
from docparse.web.jobs.reading import Submission
from docparse.writers.spreadsheet import csv_rows, inert, tables_of, to_xlsx

WITH_WORDS = "with-words.json"  # the document with its word boxes, for a searchable PDF

TextFormat = Literal["csv", "tsv", "html"]  # the last two are for the clipboard
TableFormat = Literal[TextFormat, "xlsx"]


def stored_document(folder: Path) -> Document:
    """Returns the document in a result's folder."""
    document: Document = json.loads((folder / "document.json").read_bytes())
    return document


def export_searchable(folder: Path, submission: Submission) -> bytes:
    """Returns the searchable PDF. It holds the whole file, so it is never stored."""
    document = json.loads((folder / WITH_WORDS).read_bytes())
    return to_searchable_pdf(document, submission.path, password=submission.password)


def export_tables(folder: Path, number: int | None, form: TableFormat) -> bytes:
    """Returns one table, counted from 1, or all. They are for spreadsheets, so they hold values."""
    document = stored_document(folder)
    tables = tables_of(document)[number - 1 : number] if number else tables_of(document)
    if form == "xlsx":
        return to_xlsx(document, tables=tables)
    return _written(csv_rows(document, numbers=True, tables=tables), form)


def export_form(folder: Path, form: TextFormat) -> bytes:
    """Returns a row for each of the document's form fields."""
    files = split(stored_document(folder))
    rows = [["part", "page", "question", "label", "value", "kind", "name", "doubts"]]
    for path, file in files.items():
        rows += ([path, *_field_row(field)] for field in file.get("form", ()))
    return _written((list(map(inert, row if len(files) > 1 else row[1:])) for row in rows), form)


def _written(rows: Iterable[list[str]], form: TextFormat) -> bytes:
    if form == "html":
        return clipboard_html(rows).encode(errors="replace")
    output = io.StringIO()
    csv.writer(output, delimiter="," if form == "csv" else "\t").writerows(rows)
    # Excel needs the byte order mark to open a file as UTF-8.
    return output.getvalue().encode("utf-8-sig" if form == "csv" else "utf-8", "replace")


def _field_row(field: FormField) -> list[str]:
    value = field["value"]
    if not isinstance(value, str):
        value = "; ".join(value) if isinstance(value, list) else str(value).upper()
    texts = field.get("question", ""), field["label"], value, field["kind"], field.get("name", "")
    return [str(field["page"]), *texts, " ".join(field.get("doubts", ()))]
