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

Named = Iterable[tuple[str, Result]]  # each with the name of its file

_FORMATS = {"amount": "#,##0.00##", "date": "yyyy-mm-dd"}
_WIDTHS = {"item": 40, "vendor": 30, "iban": 30, "file": 24, "problems": 60}
_USUAL_WIDTH = 16


def to_csv(results: Named, columns: Columns) -> bytes:
    """UTF-8, with the mark that Excel needs."""
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(columns.header)
    for row in _rows(results, columns):
        writer.writerow(columns.cell(name, value) for name, value in row.items())
    return output.getvalue().encode("utf-8-sig", "replace")


def to_xlsx(results: Named, columns: Columns) -> bytes:
    """Amounts are numbers, dates are dates, and text stays text."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Invoices" if columns.schema is None else "Fields")
    sheet.freeze_panes = "A2"
    for number, name in enumerate(columns.header, 1):
        sheet.column_dimensions[get_column_letter(number)].width = _WIDTHS.get(name, _USUAL_WIDTH)

    def cell(value: Any, kind: str) -> Any:
        value = _as_date(value) if kind == "date" else value
        if isinstance(value, str):
            text = ILLEGAL_CHARACTERS_RE.sub(" ", value).encode(errors="replace").decode()
            made = WriteOnlyCell(sheet, text)
            made.data_type = "s"  # openpyxl would take "=…" for a formula
        else:
            made = WriteOnlyCell(sheet, value)
            made.number_format = _FORMATS.get(kind, "General")
        return made

    heads = [cell(name, "text") for name in columns.header]
    for head in heads:
        head.font = Font(bold=True)
    sheet.append(heads)
    for row in _rows(results, columns):
        sheet.append([cell(value, columns.kind(name)) for name, value in row.items()])
    workbook.save(output := io.BytesIO())
    return output.getvalue()


def to_json(results: Named) -> bytes:
    listed = [{"file": file, **result} for file, result in results]
    return (json.dumps(listed, ensure_ascii=False, indent=2) + "\n").encode(errors="replace")


def _rows(results: Named, columns: Columns) -> Iterator[Row]:
    return (row for file, result in results for row in columns.rows(file, result))


def _as_date(value: Any) -> Any:
    try:
        return date.fromisoformat(value)
    except (TypeError, ValueError):
        return value
