"""Streams a sheet's XML, so that time and memory follow its filled cells."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from operator import getitem
from typing import Any

from docparse.document import Span
from docparse.readers.office.excel.cells import LAST_COLUMN, Area, Rows, SheetCell, address, area
from docparse.readers.office.excel.display import Display, Displays
from docparse.readers.office.excel.links import link_formulas
from docparse.readers.office.excel.streaming import CellType, Formula, StoredRow, sheet_items
from docparse.readers.office.excel.workbook import Workbook
from docparse.readers.office.package import Part
from docparse.readers.office.xml import Element, integer, is_true, local_name, relationship_id

USUAL_WIDTH = 9  # characters, in a column that states no width
USUAL_ROW_POINTS = 15  # the height of a row that states none
_NOTHING = ("0", "0.0")
_SPACER_WIDTH = 4  # in characters; a column this narrow is padding inside a table
_MARGINS = [when + what for when in ("odd", "even", "first") for what in ("Header", "Footer")]

# By row and column, the stretches of a cell's text that cannot be seen.
Unseen = dict[tuple[int, int], list[tuple[int, int | None]]]


@dataclass
class Worksheet:
    rows: Rows = field(default_factory=dict)
    formulas: dict[str, str] = field(default_factory=dict)
    uncomputed: list[str] = field(default_factory=list)  # formulas without a stored value
    merged: list[Area] = field(default_factory=list)
    hidden_rows: list[tuple[int, int]] = field(default_factory=list)
    hidden_columns: list[tuple[int, int]] = field(default_factory=list)
    grouped_rows: set[int] = field(default_factory=set)  # hidden ones, in an outline
    grouped_columns: set[tuple[int, int]] = field(default_factory=set)
    filtered: list[Area] = field(default_factory=list)
    blanked: Unseen = field(default_factory=dict)  # by their format, or by a tiny font
    faint: Unseen = field(default_factory=dict)  # in the colour of their own fill
    recoloured: list[Area] = field(default_factory=list)  # perhaps, by a conditional format
    left_out: set[str] = field(default_factory=set)  # the cells of hidden rows and columns
    heights: dict[int, int] = field(default_factory=dict)  # points, where a row states its own
    controls: dict[str, str] = field(default_factory=dict)  # a shape's id to its relationship's
    widths: list[tuple[int, int, int]] = field(default_factory=list)  # first, last, characters
    spacers: list[tuple[int, int]] = field(default_factory=list)
    margins: list[tuple[str, str]] = field(default_factory=list)  # header or footer, and its code


class WorksheetReader:
    """Reads one sheet's part into a `Worksheet`."""

    def __init__(self, part: Part, workbook: Workbook) -> None:
        self.part = part
        self.workbook = workbook
        self.sheet = Worksheet()
        self._row_number = 0
        self._row_numbers: list[int] = []
        self._zero_results: list[tuple[int, int, Display]] = []
        self._displays = Displays(workbook, self._warn_of_missing_text)
        self._last_types: list[CellType] = []
        self._last_displays: list[Display] = []
        self._shared: dict[str, Any] = {}  # openpyxl's translator for each shared formula

    def read(self) -> Worksheet:
        names = (
            "col",
            "mergeCell",
            "hyperlink",
            "control",
            "autoFilter",
            "conditionalFormatting",
            *_MARGINS,
        )
        with self.part.package.open(self.part.name) as file:
            for element in sheet_items(file, *names):
                if isinstance(element, StoredRow):
                    self._row(element)
                    continue
                match name := local_name(element):
                    case "col":
                        self._column(element)
                    case "mergeCell":
                        self.sheet.merged += filter(None, [area(element.get("ref", ""))])
                    case "hyperlink":
                        self._link(element)
                    case "control":
                        self.sheet.controls[element.get("shapeId", "")] = relationship_id(element)
                    case "autoFilter" if len(element):
                        self.sheet.filtered += filter(None, [area(element.get("ref", ""))])
                    case "conditionalFormatting":
                        self._conditions(element)
                    case _ if name in _MARGINS:
                        self.sheet.margins.append((name[-6:].lower(), element.text or ""))
        # Some writers store 0 for every formula, and leave the computing to Excel.
        if self.workbook.awaits_computing and len(self._zero_results) == len(self.sheet.formulas):
            for row, column, display in self._zero_results:
                self.sheet.rows[row][column] = self._uncomputed(address(row, column), display)
        computed = link_formulas(self.sheet.formulas, self.sheet.rows)
        self.sheet.uncomputed = [place for place in self.sheet.uncomputed if place not in computed]
        return self.sheet

    def _column(self, element: Element) -> None:
        span = max(integer(element.get("min")), 1), min(integer(element.get("max"), 1), LAST_COLUMN)
        width = integer(element.get("width"), USUAL_WIDTH)
        self.sheet.widths.append((*span, width))
        if is_hidden := is_true(element.get("hidden")) or element.get("width") in _NOTHING:
            self.sheet.hidden_columns.append(span)
            if integer(element.get("outlineLevel")):
                self.sheet.grouped_columns.add(span)
        if is_hidden or width < _SPACER_WIDTH:
            self.sheet.spacers.append(span)

    def _conditions(self, element: Element) -> None:
        places = (element.get("sqref") or element.findtext("{*}sqref") or "").split()
        self.sheet.recoloured += filter(None, map(area, places))
        if any(rule.get("dxfId") in self.workbook.striking for rule in element):
            self.part.package.warn(
                "hidden_text_kept",
                f"A conditional format may strike out cells in {element.get('sqref', '')[:40]}; "
                "it was not computed.",
            )

    def _row(self, row: StoredRow) -> None:
        stated = integer(row.number)
        number = self._row_number = stated if stated > 0 else self._row_number + 1
        if row.types is not self._last_types:
            self._last_types = row.types
            self._last_displays = list(map(self._displays.__getitem__, row.types))
        displays = self._last_displays
        found = list(map(getitem, displays, row.values))
        for at, formula in row.formulas.items():
            column, (_, kind), stored = row.columns[at], row.types[at], row.values[at]
            if not self._add_formula(formula, place := address(number, column)):
                continue
            if stored == "0" and kind == "n":
                self._zero_results.append((number, column, displays[at]))
            elif stored is None or (stored == "" and kind != "str"):
                found[at] = self._uncomputed(place, displays[at])
        cells = {column: cell for column, cell in zip(row.columns, found, strict=True) if cell}
        if not cells:
            return
        self.part.package.filled_cells.spend(len(cells))
        if number in self.sheet.rows:
            cells = self.sheet.rows[number] | cells
        self.sheet.rows[number] = cells
        if self._displays.has_unseen:
            self._note_unseen(number, cells)
        if "ht" in row.attributes or "hidden" in row.attributes:
            self._note_height(number, row.attributes)

    def _note_height(self, number: int, attributes: Mapping[str, str]) -> None:
        if height := attributes.get("ht"):
            self.sheet.heights[number] = integer(height)
        if is_true(attributes.get("hidden")) or height in _NOTHING:
            if integer(attributes.get("outlineLevel")):
                self.sheet.grouped_rows.add(number)
            hidden = self.sheet.hidden_rows
            hidden.append(
                (hidden.pop()[0] if hidden and hidden[-1][1] == number - 1 else number, number)
            )

    def _note_unseen(self, row: int, cells: dict[int, SheetCell]) -> None:
        for column, cell in cells.items():
            for start, end, is_faint in cell.unseen:
                unseen = self.sheet.faint if is_faint else self.sheet.blanked
                unseen.setdefault((row, column), []).append((start, end))

    def _warn_of_missing_text(self) -> None:
        self.part.package.warn("damaged", "The text of some cells is missing from the file.")

    def _uncomputed(self, place: str, display: Display) -> SheetCell:
        self.sheet.uncomputed.append(place)
        return display.uncomputed(self.sheet.formulas[place])

    def _add_formula(self, stored: Formula, place: str) -> bool:
        """Lists the cell's formula, and returns whether it has one."""
        formula = stored.text and "=" + stored.text
        if stored.shared_index is not None:
            from openpyxl.formula.tokenizer import TokenizerError  # slow to import
            from openpyxl.formula.translate import Translator, TranslatorError

            try:
                if formula:
                    self._shared[stored.shared_index] = Translator(formula, place)
                elif first := self._shared.get(stored.shared_index):
                    formula = first.translate_formula(place)
            except (TokenizerError, TranslatorError, IndexError):
                self.part.package.warn(
                    "simplified", "A shared formula is listed for its first cell only."
                )
        if formula:
            self.sheet.formulas[place] = formula
        return bool(formula)

    def _link(self, element: Element) -> None:
        url, place = self.part.url(relationship_id(element)), area(element.get("ref", ""))
        if not url or not place:
            return
        url += "#" + element.get("location") if element.get("location") else ""
        numbers = self._row_numbers = self._row_numbers or sorted(self.sheet.rows)
        for number in numbers[
            bisect_left(numbers, place.top) : bisect_right(numbers, place.bottom)
        ]:
            cells = self.sheet.rows[number]
            for column, cell in cells.items():
                if place.left <= column <= place.right:
                    link = Span(start=0, end=len(cell.text), style="link", url=url)
                    cells[column] = cell._replace(spans=[*(cell.spans or ()), link])
