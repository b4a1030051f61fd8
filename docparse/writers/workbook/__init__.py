"""Tables as the sheets of a workbook: real numbers that show as printed, under their titles."""

import io
from contextlib import ExitStack
from itertools import chain

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from docparse.document import Block, Document
from docparse.errors import LimitError
from docparse.values import values_of
from docparse.writers.workbook.grid import write_table
from docparse.writers.workbook.sheet import MAX_ROWS, Sheet, Styles
from docparse.writers.workbook.titles import SheetNames, Surroundings

_MAX_CELL_CHARS = 32_767  # Excel's own limit
_MAX_COLUMNS = 16_384  # Excel's own limit
_MOST_CELLS_IN_MEMORY = 200_000  # a larger workbook is put together from temporary files


def write_workbook(document: Document, tables: list[Block]) -> bytes:
    """An XLSX file with a sheet for each of these tables of the document."""
    for table in tables:
        _check_fits(table["rows"])
    is_small = sum(len(t["rows"]) * len(t["rows"][0]) for t in tables) <= _MOST_CELLS_IN_MEMORY
    book = Workbook(output := io.BytesIO(), {"in_memory": is_small})
    styles, names, around = Styles(book), SheetNames(), Surroundings(document)
    with ExitStack() as files:
        grids = zip(tables, values_of(document, tables), strict=True)
        for number, (table, values) in enumerate(grids, 1):
            titled = around.titled(table)
            sheet = book.add_worksheet(names.of(titled, number), Sheet)
            sheet.styles = styles
            files.enter_context(sheet.rows_xml)
            write_table(sheet, table, values, list(around.above(titled)), around.notes(table))
        if not tables:
            book.add_worksheet("No tables")
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError that it wraps
    return output.getvalue()


def _check_fits(rows: list[list[str]]) -> None:
    longest = max(map(len, chain.from_iterable(rows)), default=0)
    if len(rows) > MAX_ROWS or len(rows[0]) > _MAX_COLUMNS or longest > _MAX_CELL_CHARS:
        raise LimitError("A table or one of its cells is larger than Excel allows; write CSV.")
