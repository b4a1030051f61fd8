"""Turns what a cell stores into what Excel shows."""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import Any

from docparse.document import Span, Value
from docparse.readers.office.date_formats import iso_value, serial_of
from docparse.readers.office.excel.cells import SheetCell, UnseenText
from docparse.readers.office.excel.streaming import CellType
from docparse.readers.office.excel.workbook import Font, Text, Workbook, cell_text, rich_string
from docparse.readers.office.number_formats import general, number_format
from docparse.readers.office.symbols import from_symbol_font, is_symbol_font
from docparse.readers.office.xml import Element, is_true
from docparse.readers.unseen import blends_in
from docparse.support.memo import MOST_REMEMBERED

_ALL_BLANKED = UnseenText(0, None, is_faint=False)
_LARGEST_ORDINARY = 1e15  # of a number; Excel keeps 15 digits
_new = tuple.__new__  # twice as fast as a named tuple's own


class Displays(dict[CellType, "Display"]):
    """The `Display` for each type of cell."""

    def __init__(self, workbook: Workbook, warn_of_missing_text: Callable[[], None]) -> None:
        self.workbook = workbook
        self.warn_of_missing_text = warn_of_missing_text
        self.has_unseen = False  # whether any cell so far has text that cannot be seen

    def __missing__(self, key: CellType) -> "Display":
        style, kind = key
        own = self.workbook.styles.get(style, self.workbook.plain_style)
        is_plain = not (own.font.is_struck or is_symbol_font(own.font.name))
        if kind == "n" and is_plain and not own.format.is_date:
            display: Display = _NumberDisplay(self, style, kind)
        elif kind == "s" and is_plain and not own.format.changes_text:
            display = _StringDisplay(self, style, kind)
        else:
            display = Display(self, style, kind)
        self[key] = display
        return display


class Display(dict[str | Element | None, SheetCell | None]):
    """The cell for each stored value of one style and kind; None for an empty one.

    It is a dict so that a value which repeats costs one look-up, and its cells are one object.
    """

    def __init__(self, displays: Displays, style: str, kind: str) -> None:
        self._displays, self._kind = displays, kind
        self._workbook = workbook = displays.workbook
        self._style = workbook.styles.get(style, workbook.plain_style)
        self._font, self._format = self._style.font, self._style.format
        self._unseen = self._unseen_in(self._font, 0, None)
        self._looks = (
            self._font.is_bold,
            None,
            self._font.size,
            self._unseen,
        )  # a cell's last fields

    def __missing__(self, stored: str | Element | None) -> SheetCell | None:
        if stored is not None and not isinstance(stored, str):
            return self._of_text(rich_string(stored, self._workbook.palette))
        if not stored:
            cell = None
        elif self._kind == "s":
            cell = self._of_shared_string(stored)
        elif self._kind == "b":
            cell = self._of_truth_value(is_true(stored))
        else:
            cell = self._of_number(stored) if self._kind in ("n", "d") else None
            cell = cell or self._of_text(cell_text(stored))
        if len(self) < MOST_REMEMBERED:
            self[stored] = cell
        return cell

    def uncomputed(self, formula: str) -> SheetCell:
        """The cell for a formula that has no stored value."""
        return SheetCell(formula, None, True, self._font.is_bold, unseen=self._unseen)

    def _of_shared_string(self, index: str) -> SheetCell | None:
        strings = self._workbook.strings
        if index.strip().isdecimal() and (at := int(index)) < len(strings):
            return self._of_text(strings[at])
        self._displays.warn_of_missing_text()
        return None

    def _of_truth_value(self, value: bool) -> SheetCell:
        shown = "☐☒"[value] if self._style.is_check_box else str(value).upper()
        return self._cell(shown, value, True, self._unseen)

    def _of_number(self, stored: str) -> SheetCell | None:
        """Returns the cell for a number or a date; None if the stored text is neither."""
        date1904, form, is_iso = self._workbook.date1904, self._format, self._kind == "d"
        try:
            number = serial_of(stored, date1904) if is_iso else float(stored)
        except ValueError:
            return None
        if not math.isfinite(number):
            return None
        if is_iso and not form.is_date:
            form = number_format("yyyy-mm-dd hh:mm:ss" if number % 1 else "yyyy-mm-dd", date1904)
        exact = int(stored) if "." not in stored and stored.lstrip("-").isdecimal() else number
        shown = form.number(exact)
        is_moment = form.is_date and not self._style.is_duration
        value = (is_moment and iso_value(number, date1904)) or exact
        if shown or not value:
            return self._cell(shown, value, True, self._unseen)
        # A format can blank a value out; a zero may go, but anything else would be lost.
        shown = value if isinstance(value, str) else general(value)
        return self._cell(shown, value, True, self._blanked(self._unseen))

    def _of_text(self, text: str | Text) -> SheetCell | None:
        stored, spans, in_own_font, fonts = (text, None, (), ()) if isinstance(text, str) else text
        if not stored:
            return None
        unseen = self._unseen_runs(text) if isinstance(text, Text) and fonts else self._unseen
        if not (shown := self._format.text(stored)):
            shown, unseen = stored, self._blanked(unseen)
        elif shown != stored:
            spans, in_own_font = None, ()
        if not in_own_font:
            shown = from_symbol_font(shown, self._font.name)
        return self._cell(shown, stored, self._kind == "e", unseen, spans, in_own_font)

    def _cell(
        self,
        shown: str,
        value: Value,
        is_number: bool,
        unseen: tuple[UnseenText, ...],
        spans: list[Span] | None = None,
        in_own_font: tuple[tuple[int, int], ...] = (),
    ) -> SheetCell:
        font = self._font
        if font.is_struck:
            edges = [0, *(edge for stretch in in_own_font for edge in stretch), len(shown)]
            rest = zip(edges[::2], edges[1::2], strict=True)
            struck = [Span(start=a, end=b, style="strike") for a, b in rest if a < b]
            spans = [*(spans or ()), *struck]
        return _new(SheetCell, (shown, value, is_number, font.is_bold, spans, font.size, unseen))

    def _blanked(self, unseen: tuple[UnseenText, ...]) -> tuple[UnseenText, ...]:
        self._displays.has_unseen = True
        return (*(one for one in unseen if one.is_faint), _ALL_BLANKED)

    def _unseen_runs(self, text: Text) -> tuple[UnseenText, ...]:
        """Returns the runs that cannot be seen. Each run's own font replaces the cell's."""
        edges = [0, *(edge for stretch in text.in_own_font for edge in stretch), len(text.text)]
        fonts = [font for own in text.fonts for font in (self._font, own)] + [self._font]
        return tuple(
            unseen
            for (start, end), font in zip(pairwise(edges), fonts, strict=True)
            if text.text[start:end].strip()
            for unseen in self._unseen_in(font, start, end)
        )

    def _unseen_in(self, font: Font, start: int, end: int | None) -> tuple[UnseenText, ...]:
        if not (font.is_tiny or blends_in(font.ink, self._style.ground)):
            return ()
        self._displays.has_unseen = True
        return (UnseenText(start, end, is_faint=not font.is_tiny),)


class _NumberDisplay(Display):
    """Takes a short way for an ordinary number, which most distinct cells are."""

    def __missing__(self, stored: Any) -> SheetCell | None:
        try:
            value = float(stored) if "." in stored else int(stored)
            shown = abs(value) < _LARGEST_ORDINARY and self._format.number(value)
        except (TypeError, ValueError):
            shown = ""
        if not shown:
            return super().__missing__(stored)
        cell = _new(SheetCell, (shown, value, True, *self._looks))
        if len(self) < MOST_REMEMBERED:
            self[stored] = cell
        return cell


class _StringDisplay(Display):
    """Takes a short way for a shared string without runs."""

    def __missing__(self, stored: Any) -> SheetCell | None:
        try:
            text = stored.isdecimal() and self._workbook.strings[int(stored)]
        except (AttributeError, IndexError):
            text = ""
        if not text or not isinstance(text, str):
            return super().__missing__(stored)
        cell = _new(SheetCell, (text, text, False, *self._looks))
        if len(self) < MOST_REMEMBERED:
            self[stored] = cell
        return cell
