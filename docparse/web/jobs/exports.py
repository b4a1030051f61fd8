"""Downloads that are made when they are asked for, from a result's folder."""

import csv
import io
import json
from pathlib import Path
from typing import Literal

from docparse.converting import to_searchable_pdf
from docparse.document import Document
from docparse.web.jobs.reading import Order
from docparse.writers.content import filled_rows
from docparse.writers.spreadsheet import inert, tables_of, to_csv, to_xlsx

WITH_WORDS = "with-words.json"

TableFormat = Literal["csv", "xlsx", "tsv"]


def stored_document(folder: Path) -> Document:
    document: Document = json.loads((folder / "document.json").read_bytes())
    return document


def export_searchable(folder: Path, order: Order) -> bytes:
    """It holds the whole file, so it is sent and never stored."""
    document = json.loads((folder / WITH_WORDS).read_bytes())
    return to_searchable_pdf(document, order.path, password=order.password)


def export_tables(folder: Path, number: int | None, form: TableFormat) -> bytes:
    """One table, counted from 1, or all. TSV is for the clipboard."""
    document = stored_document(folder)
    tables = tables_of(document)[number - 1 : number] if number else tables_of(document)
    if form == "xlsx":
        return to_xlsx(document, tables=tables)
    if form == "csv":
        return to_csv(document, tables=tables).encode("utf-8-sig")  # the mark is for Excel
    output = io.StringIO()
    rows = (map(inert, row) for table in tables for row in filled_rows(table))
    csv.writer(output, "excel-tab", lineterminator="\n").writerows(rows)
    return output.getvalue().encode()
