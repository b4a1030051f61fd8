"""An XlsxWriter worksheet whose rows are written whole.

XlsxWriter takes several calls for each cell. Here a cell is the end of its XML element, so that
equal cells are made once. XlsxWriter still keeps the styles and the strings, and writes the rest.
"""

import shutil
from collections.abc import Iterable
from functools import cache
from tempfile import SpooledTemporaryFile
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_col_to_name
from xlsxwriter.worksheet import Worksheet

from docparse.writers.workbook.formats import Look
from docparse.writers.xml_text import NOT_XML

MAX_ROWS = 1_048_576  # Excel's own limit
_MOST_IN_MEMORY = 4 * 1024**2  # characters of a sheet's rows; more go to a temporary file
_ROWS_AT_ONCE = 1000  # gathered for one write

assert hasattr(Worksheet, "_write_sheet_data"), "This XlsxWriter would leave our sheets empty."
_column_name = cache(xl_col_to_name)


class Styles(dict[tuple[tuple[str, Any], ...], str]):
    """A cell's `s` attribute by the items of its look. A workbook holds only so many styles."""

    def __init__(self, book: Workbook) -> None:
        self._book = book
        self[()] = ""

    def __missing__(self, look: tuple[tuple[str, Any], ...]) -> str:
        self[look] = f' s="{self._book.add_format(dict(look))._get_xf_index()}"'
        return self[look]


class Sheet(Worksheet):  # type: ignore[misc]  # XlsxWriter ships no types
    """A worksheet that takes whole rows of finished cells."""

    styles: Styles

    def __init__(self) -> None:
        super().__init__()
        self.rows_xml = SpooledTemporaryFile(_MOST_IN_MEMORY, "w+", encoding="utf-8")  # noqa: SIM115

    def number_cell(self, number: float, look: Look) -> str:
        """A cell for `add_rows`."""
        return f"{self.styles[tuple(look.items())]}><v>{number:.16G}</v></c>"

    def text_cell(self, text: str, look: Look) -> str:
        """A cell for `add_rows`, which no spreadsheet takes for a formula or a link."""
        style = self.styles[tuple(look.items())]
        if not (text := text if text.isprintable() else NOT_XML.sub(" ", text)):
            return style and style + "/>"
        if text.startswith("<r>") and text.endswith("</r>"):  # would pass for its own markup
            self.write_rich_string(0, 0, text[0], text[1], text[2:])
            index = self.table[0][0].string
        else:
            index = self.str_table._get_shared_string_index(text)
        return f'{style} t="s"><v>{index}</v></c>'

    def add_rows(self, first: int, rows: Iterable[list[str]]) -> None:
        """Adds rows below all earlier ones, from this index. An empty cell is ""."""
        names, lines, number = list[str](), [], first
        for number, cells in enumerate(rows, first + 1):
            if len(cells) > len(names):
                names = [f'<c r="{_column_name(at)}' for at in range(len(cells))]
            end = f'{number}"'
            xml = [f"{name}{end}{cell}" for name, cell in zip(names, cells, strict=False) if cell]
            lines.append(f'<row r="{end}>{"".join(xml)}</row>')
            if len(lines) == _ROWS_AT_ONCE:
                self.rows_xml.write("".join(lines))
                lines.clear()
        self.rows_xml.write("".join(lines))
        for corner in [(first, 0), (number - 1, len(names) - 1)] if names else ():
            self.write_number(*corner, 0)  # only so that the sheet states its size

    def _write_sheet_data(self) -> None:
        self.rows_xml.seek(0)
        self.fh.write("<sheetData>")
        shutil.copyfileobj(self.rows_xml, self.fh)
        self.fh.write("</sheetData>")
