"""Lays one table out on a sheet: each cell's look, and the widths of the columns."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, zip_longest
from operator import getitem

from docparse.document import Block, Value
from docparse.support.memo import Memo
from docparse.values.grid import header_count, without_calls
from docparse.writers.content import with_marks_apart
from docparse.writers.workbook.formats import AMBER, ESTIMATE, Look, format_for
from docparse.writers.workbook.sheet import MAX_ROWS, Sheet

_MAX_INDENT = 15  # levels; Excel's own limit
_NARROWEST = 9  # of a column, in characters
_WIDEST = 70  # of a column, in characters; longer text wraps
_WIDEST_HEADER = 22  # the width in characters that a header alone can give its column
_PADDING = 2  # characters added to a text's width, and for each level of indent
_ROWS_SAMPLED = 1000  # to find the columns of numbers, whose headers stand on the right
_MOST_FROZEN = 12  # rows; more would fill the window
_MOSTLY_BOLD = 0.7  # share of a cell's characters


def write_table(
    sheet: Sheet,
    table: Block,
    values: list[list[Value]],
    above: list[tuple[str, Look]],
    notes: list[str],
) -> None:
    """Fills the sheet: the lines `above`, the grid, and the notes, with an empty row between."""
    if len(table["rows"]) + len(above) + len(notes) + 2 > MAX_ROWS:
        above, notes = [], []
    top, grid = len(above) + bool(above), _Grid(sheet, table, values)
    sheet.add_rows(0, ([sheet.text_cell(text, look)] for text, look in above))
    sheet.add_rows(top, grid.rows())
    below = top + len(table["rows"]) + 1
    sheet.add_rows(below, ([sheet.text_cell(note, {"font_size": 9})] for note in notes))
    for column, width in enumerate(grid.widths):
        sheet.set_column(column, column, width)
    for row, column, height, width in table.get("merges", ()):
        # `merge_range` would also write the cells.
        sheet.merge.append([top + row, column, top + row + height - 1, column + width - 1])
    if grid.headers and top + grid.headers <= _MOST_FROZEN:
        sheet.freeze_panes(top + grid.headers, 0)
    if table.get("doubts"):
        sheet.set_tab_color(AMBER)


class _Grid:
    def __init__(self, sheet: Sheet, table: Block, values: list[list[Value]]) -> None:
        self._sheet, self._texts, self._values = sheet, table["rows"], values
        self._bare, self._shown = without_calls(table), with_marks_apart(table)["rows"]
        self.headers = header_count(table)
        self._indents = {row: level for row, level in enumerate(table.get("indents", ())) if level}
        self._own_looks = _own_looks(table)
        merges = table.get("merges", ())
        self._spanning = {(row, column) for row, column, _, width in merges if width > 1}
        self._numeric = {
            column
            for row in values[self.headers : self.headers + _ROWS_SAMPLED]
            for column, value in enumerate(row)
            if isinstance(value, int | float)
        }
        # In every other row, a cell's look follows from its column, its text and its value.
        self._special_rows = {
            *range(self.headers),
            *self._indents,
            *(row for row, _ in chain(self._own_looks, self._spanning)),
            *(cell["row"] for cell in table.get("cells", ())),
        }
        self.widths = self._widths()

    def rows(self) -> Iterator[list[str]]:
        """The cells of each row, as `Sheet` takes them."""
        columns = [Memo(partial(self._ordinary_cell, width)) for width in self.widths]
        for number, (texts, values) in enumerate(zip(self._texts, self._values, strict=True)):
            if number in self._special_rows:
                yield [self._special_cell(number, column) for column in range(len(texts))]
            else:
                yield list(map(getitem, columns, zip(texts, values, strict=True)))

    def _ordinary_cell(self, width: int, content: tuple[str, Value]) -> str:
        text, value = content
        return "" if value is None else self._cell(text, text, text, value, {}, len(text) > width)

    def _special_cell(self, row: int, column: int) -> str:
        text, value = self._texts[row][column], self._values[row][column]
        look, spans = dict(self._own_looks.get((row, column), ())), (row, column) in self._spanning
        if row < self.headers:
            side = "right" if column in self._numeric else "left"
            look |= {"bold": True, "text_wrap": True, "bottom": int(row == self.headers - 1)}
            look["align"] = "center" if spans else side
        elif value is None:
            return ""
        if not column and row in self._indents:
            look |= {"indent": min(self._indents[row], _MAX_INDENT), "align": "left"}
        bare, shown = self._bare[row][column], self._shown[row][column]
        is_long = len(text) > self.widths[column] and not spans
        return self._cell(text, bare, shown, value, look, is_long)

    def _cell(
        self, text: str, bare: str, shown: str, value: Value, look: Look, is_long: bool
    ) -> str:
        """Returns a number's or a text's cell.

        `bare` is the text without its footnote marks, and `shown` has them set apart.
        """
        if isinstance(value, (int, float)) and (code := format_for(text, bare, value)):
            look["num_format"] = code
            return self._sheet.number_cell(value, look)
        if is_long or "\n" in text:
            look["text_wrap"] = True
        return self._sheet.text_cell(shown, look)

    def _widths(self) -> list[int]:
        """Returns each column's width. Text may wrap, but a number too wide would show as ###."""
        widths = [_NARROWEST] * max(map(len, self._texts))
        ordinary = (row for at, row in enumerate(self._texts) if at not in self._special_rows)
        for column, texts in enumerate(zip_longest(*ordinary, fillvalue="")):
            widths[column] = max(_NARROWEST, min(max(map(len, texts)) + _PADDING, _WIDEST))
        for number in self._special_rows.intersection(range(len(self._texts))):
            widest = _WIDEST_HEADER if number < self.headers else _WIDEST
            for column, text in enumerate(self._texts[number]):
                if (number, column) not in self._spanning:
                    levels = 0 if column else self._indents.get(number, 0)
                    length = len(text) + _PADDING * (1 + levels)
                    widths[column] = max(widths[column], min(length, widest))
        return widths


def _own_looks(table: Block) -> dict[tuple[int, int], Look]:
    """The looks of cells that are bold throughout, as totals are, and of a chart's estimates."""
    looks: dict[tuple[int, int], Look] = {}
    for cell in table.get("cells", ()):
        row, column = cell["row"], cell["column"]
        bold = sum(s["end"] - s["start"] for s in cell.get("spans", ()) if s["style"] == "bold")
        if cell.get("estimated"):
            looks[row, column] = ESTIMATE
        elif bold > _MOSTLY_BOLD * len(table["rows"][row][column]):
            looks[row, column] = {"bold": True}
    if table.get("estimated") and not looks:  # which ones was not stored
        for row, texts in enumerate(table["rows"][1:], 1):
            looks.update(((row, column), ESTIMATE) for column in range(1, len(texts)))
    return looks
