"""Results as a new file: CSV, a workbook, or JSON."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

from docparse.fields.columns import Columns
from docparse.fields.posting import Row
from docparse.fields.result import Result
from docparse.writers.xml_text import NOT_XML

Named = Iterable[tuple[str, Result]]  # each with the name of its file

_FORMATS = {"amount": "#,##0.00##", "date": "yyyy-mm-dd"}
_WIDTHS = {"item": 40, "vendor": 30, "iban": 30, "file": 24, "problems": 60}
_USUAL_WIDTH = 16  # of a column in a workbook, in characters


def to_csv(results: Named, columns: Columns) -> bytes:
    """The results as CSV, in UTF-8 with the byte-order mark that Excel needs."""
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(columns.header)
    for row in _rows(results, columns):
        writer.writerow(columns.cell(name, value) for name, value in row.items())
    return output.getvalue().encode("utf-8-sig", "replace")


def to_xlsx(results: Named, columns: Columns) -> bytes:
    """The results as a workbook, in which amounts are numbers, dates are dates and text stays
    text."""
    from xlsxwriter import Workbook

    with Workbook(output := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet("Invoices" if columns.schema is None else "Fields")
        sheet.freeze_panes(1, 0)
        looks = {kind: book.add_format({"num_format": code}) for kind, code in _FORMATS.items()}
        for at, name in enumerate(columns.header):
            sheet.set_column(at, at, _WIDTHS.get(name, _USUAL_WIDTH))
            sheet.write_string(0, at, name, book.add_format({"bold": True}))
        for number, row in enumerate(_rows(results, columns), 1):
            for at, (name, value) in enumerate(row.items()):
                value = _as_date(value) if columns.kind(name) == "date" else value
                if isinstance(value, str):  # `write` would take "=…" for a formula
                    sheet.write_string(number, at, NOT_XML.sub(" ", value))
                else:
                    sheet.write(number, at, value, looks.get(columns.kind(name)))
    return output.getvalue()


def to_json(results: Named) -> bytes:
    """The results as a JSON list, each with its `file`."""
    listed = [{"file": file, **result} for file, result in results]
    return (json.dumps(listed, ensure_ascii=False, indent=2) + "\n").encode(errors="replace")


def _rows(results: Named, columns: Columns) -> Iterator[Row]:
    return (row for file, result in results for row in columns.rows(file, result))


def _as_date(value: Any) -> Any:
    try:
        return date.fromisoformat(value)
    except (TypeError, ValueError):
        return value
