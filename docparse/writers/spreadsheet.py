"""A document's tables, and its charts' data, as CSV or as a workbook."""

import csv
import io
import re

from docparse.document import Block, Document
from docparse.errors import LimitError
from docparse.writers.content import filled_rows

_MAX_CELL_CHARS, _MAX_ROWS, _MAX_COLUMNS = 32_767, 1_048_576, 16_384  # Excel's own
# A sign before nothing but a figure, such as -1,234.50, -$5 or +3 %, cannot call anything.
_SIGNED_FIGURE = re.compile(r"[-+][-\d\s.,'’%‰$€£¥₹]*(?:(?<=\d)[eE][-+]?\d+)?")
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.([0-9]+))?")


def tables_of(document: Document) -> list[Block]:
    return [block for block in document["blocks"] if block.get("rows")]


def inert(text: str) -> str:
    """The text, behind an apostrophe if a spreadsheet would run it as a formula."""
    lead = text.lstrip()
    if lead.startswith(("=", "+", "-", "@")) and not _SIGNED_FIGURE.fullmatch(lead):
        return "'" + text
    return text


def to_csv(document: Document) -> str:
    """Every table, with an empty line between one and the next."""
    output = io.StringIO()
    writer = csv.writer(output)
    for number, table in enumerate(tables_of(document)):
        if number:
            writer.writerow([])
        writer.writerows(map(inert, row) for row in filled_rows(table))
    return output.getvalue()


def to_xlsx(document: Document) -> bytes:
    """A sheet per table. Plain numbers become numbers; everything else stays text."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font
    from openpyxl.worksheet.cell_range import CellRange

    tables = tables_of(document)
    for table in tables:
        _check_fits(table["rows"])
    workbook, bold = Workbook(write_only=True), Font(bold=True)
    for number, table in enumerate(tables, 1):
        page = f" (page {table['page']})" if "page" in table else ""
        sheet = workbook.create_sheet(f"Table {number}{page}")
        sheet.merged_cells.ranges.update(
            CellRange(None, left + 1, top + 1, left + width, top + height)
            for top, left, height, width in table.get("merges", ())
        )
        for index, row in enumerate(table["rows"]):
            cells = [WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", t) or None) for t in row]
            for cell, text in zip(cells, row, strict=True):
                if (match := _PLAIN_NUMBER.fullmatch(text)) and len(text) <= 15:
                    cell.value = float(text) if match[1] else int(text)
                    cell.number_format = "0." + "0" * len(match[1]) if match[1] else "0"
                elif text:
                    cell.data_type = "s"  # openpyxl would take "=…" for a formula
                if index < table.get("header_rows", 0):
                    cell.font = bold
            sheet.append(cells)
    if not tables:
        workbook.create_sheet("No tables")
    output = io.BytesIO()
    workbook.save(output)
    return output.getvalue()


def _check_fits(rows: list[list[str]]) -> None:
    longest = max((len(text) for row in rows for text in row), default=0)
    if len(rows) > _MAX_ROWS or len(rows[0]) > _MAX_COLUMNS or longest > _MAX_CELL_CHARS:
        raise LimitError("A table or one of its cells is larger than Excel allows; write CSV.")
