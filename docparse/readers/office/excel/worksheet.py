"""Streams a sheet's XML, so that time and memory follow its filled cells."""

import math
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from itertools import pairwise

from openpyxl.formula.tokenizer import TokenizerError
from openpyxl.formula.translate import Translator, TranslatorError

from docparse.document import Span, Value
from docparse.readers.office.date_formats import iso_value, serial_of
from docparse.readers.office.excel.cells import Area, Rows, SheetCell, address, area, column_number
from docparse.readers.office.excel.links import link_formulas
from docparse.readers.office.excel.workbook import (
    CellStyle,
    Font,
    Text,
    Workbook,
    rich_string,
    unescape,
)
from docparse.readers.office.number_formats import general, number_format
from docparse.readers.office.package import Part
from docparse.readers.office.symbols import from_symbol_font
from docparse.readers.office.xml import (
    Element,
    integer,
    is_true,
    local_name,
    relationship_id,
    stream,
)
from docparse.readers.unseen import blends_in

USUAL_WIDTH = 9  # in characters
USUAL_ROW_POINTS = 15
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
    def __init__(self, part: Part, workbook: Workbook) -> None:
        self.part = part
        self.workbook = workbook
        self.sheet = Worksheet()
        self._row_number = 0
        self._row_numbers: list[int] = []
        self._zero_results: list[tuple[int, int]] = []
        self._shared: dict[str, Translator] = {}

    def read(self) -> Worksheet:
        names = (
            "row",
            "col",
            "mergeCell",
            "hyperlink",
            "control",
            "autoFilter",
            "conditionalFormatting",
            *_MARGINS,
        )
        with self.part.package.open(self.part.name) as file:
            for element in stream(file, *names):
                match name := local_name(element):
                    case "row":
                        self._row(element)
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
            for row, column in self._zero_results:
                cells = self.sheet.rows[row]
                cells[column] = self._uncomputed(row, column, cells[column].is_bold)
        computed = link_formulas(self.sheet.formulas, self.sheet.rows)
        self.sheet.uncomputed = [place for place in self.sheet.uncomputed if place not in computed]
        return self.sheet

    def _column(self, element: Element) -> None:
        span = max(integer(element.get("min")), 1), min(integer(element.get("max"), 1), 16_384)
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

    def _row(self, element: Element) -> None:
        stated = integer(element.get("r"))
        number = self._row_number = stated if stated > 0 else self._row_number + 1
        cells, column = {}, 0
        for child in element:
            reference = child.get("r")
            column = column_number(reference.rstrip("0123456789")) if reference else column + 1
            if len(child) and (cell := self._cell(child, number, column)):
                cells[column] = cell
        if not cells:
            return
        self.part.package.filled_cells.spend(len(cells))
        self.sheet.rows.setdefault(number, {}).update(cells)
        if height := element.get("ht"):
            self.sheet.heights[number] = integer(height)
        if is_true(element.get("hidden")) or height in _NOTHING:
            if integer(element.get("outlineLevel")):
                self.sheet.grouped_rows.add(number)
            hidden = self.sheet.hidden_rows
            hidden.append(
                (hidden.pop()[0] if hidden and hidden[-1][1] == number - 1 else number, number)
            )

    def _cell(self, element: Element, row: int, column: int) -> SheetCell | None:
        style = self.workbook.styles.get(element.get("s", "0"), self.workbook.plain_style)
        kind, stored, formula, text = element.get("t"), None, None, None
        for child in element:
            match child.tag[-2:]:
                case "}v":
                    stored = child.text or ""
                case "is":
                    text = rich_string(child, self.workbook.palette)
                case "}f":
                    formula = self._formula(child, address(row, column))
        if style.may_hide:
            self._note_unseen(row, column, 0, None, style.font, style)
        if stored == "0" and formula and kind in (None, "n"):
            self._zero_results.append((row, column))
        if stored and text is None:
            if kind == "b":
                shown = (
                    "☐☒"[is_true(stored)] if style.is_check_box else str(is_true(stored)).upper()
                )
                return _in_font(Text(shown), is_true(stored), True, style.font)
            if kind in (None, "n", "d") and (number := self._number(stored, kind, style)):
                shown, value = number
                # A format can blank a value out; a zero may go, but anything else would be lost.
                if not shown and value:
                    shown = value if isinstance(value, str) else general(value)
                    self.sheet.blanked[row, column] = [(0, None)]
                return _in_font(Text(shown), value, True, style.font)
            strings = self.workbook.strings
            if kind != "s":
                text = Text(unescape(stored).strip())
            elif stored.strip().isdecimal() and int(stored) < len(strings):
                text = strings[int(stored)]
            else:
                self.part.package.warn(
                    "damaged", "The text of some cells is missing from the file."
                )
        if text and text.text:
            if text.fonts:
                self._note_unseen_runs(row, column, text, style)
            if not (shown := style.format.text(text.text)):
                self.sheet.blanked[row, column] = [(0, None)]
            seen = Text(shown) if shown and shown != text.text else text
            if not seen.in_own_font:
                seen = Text(from_symbol_font(seen.text, style.font.name), seen.spans)
            return _in_font(seen, text.text, kind == "e", style.font)
        is_empty_result = text is not None or (kind == "str" and stored == "")
        if formula and not is_empty_result:
            return self._uncomputed(row, column, style.font.is_bold)
        return None

    def _note_unseen(
        self, row: int, column: int, start: int, end: int | None, font: Font, style: CellStyle
    ) -> None:
        if font.is_tiny or blends_in(font.ink, style.ground):
            unseen = self.sheet.blanked if font.is_tiny else self.sheet.faint
            unseen.setdefault((row, column), []).append((start, end))

    def _note_unseen_runs(self, row: int, column: int, text: Text, style: CellStyle) -> None:
        """Each run's own font replaces the cell's."""
        self.sheet.blanked.pop((row, column), None)
        self.sheet.faint.pop((row, column), None)
        edges = [0, *(edge for stretch in text.in_own_font for edge in stretch), len(text.text)]
        fonts = [font for own in text.fonts for font in (style.font, own)] + [style.font]
        for (start, end), font in zip(pairwise(edges), fonts, strict=True):
            if text.text[start:end].strip():
                self._note_unseen(row, column, start, end, font, style)

    def _uncomputed(self, row: int, column: int, is_bold: bool) -> SheetCell:
        self.sheet.uncomputed.append(place := address(row, column))
        return SheetCell(self.sheet.formulas[place], None, True, is_bold)

    def _number(
        self, stored: str, kind: str | None, style: CellStyle
    ) -> tuple[str, str | float] | None:
        """As shown, and as stored."""
        date1904, form = self.workbook.date1904, style.format
        try:
            number = serial_of(stored, date1904) if kind == "d" else float(stored)
        except ValueError:
            return None
        if not math.isfinite(number):
            return None
        if kind == "d" and not form.is_date:
            form = number_format("yyyy-mm-dd hh:mm:ss" if number % 1 else "yyyy-mm-dd", date1904)
        value: str | float = int(stored) if stored.lstrip("-").isdecimal() else number
        text = form.number(value if isinstance(value, int) else number)
        if form.is_date and not style.is_duration:
            value = iso_value(number, date1904) or value
        return text, value

    def _formula(self, element: Element, place: str) -> str | None:
        formula = "=" + element.text if element.text else None
        if element.get("t") == "shared":  # written out in its first cell only
            try:
                if formula:
                    self._shared[element.get("si")] = Translator(formula, place)
                elif first := self._shared.get(element.get("si")):
                    formula = first.translate_formula(place)
            except (TokenizerError, TranslatorError, IndexError):
                self.part.package.warn(
                    "simplified", "A shared formula is listed for its first cell only."
                )
        if formula:
            self.sheet.formulas[place] = formula
        return formula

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


def _in_font(shown: Text, value: Value, is_number: bool, font: Font) -> SheetCell:
    text, spans, in_own_font, _ = shown
    if font.is_struck:
        edges = [0, *(edge for stretch in in_own_font for edge in stretch), len(text)]
        rest = zip(edges[::2], edges[1::2], strict=True)
        struck = [Span(start=start, end=end, style="strike") for start, end in rest if start < end]
        spans = [*(spans or ()), *struck]
    return SheetCell(text, value, is_number, font.is_bold, spans, font.size)
