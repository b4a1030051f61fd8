"""A sheet's filled cells. Rows and columns count from 1."""

import re
from functools import lru_cache
from typing import NamedTuple

from openpyxl.utils import column_index_from_string, get_column_letter

from docparse.document import Span, Value

_CORNER = r"\$?([A-Z]{1,3})\$?([0-9]{1,7})"
_AREA = re.compile(f"{_CORNER}(?::{_CORNER})?")

column_number = lru_cache(maxsize=None)(column_index_from_string)


class UnseenText(NamedTuple):
    """A stretch of a cell's text that a person cannot see."""

    start: int
    end: int | None
    is_faint: bool  # in the colour of its fill; or else tiny, or blanked by its format


class SheetCell(NamedTuple):
    text: str  # as Excel shows it
    value: Value
    is_number: bool  # or a date: data, where text could be a label
    is_bold: bool
    spans: list[Span] | None = None
    size: float = 0  # of its font
    unseen: tuple[UnseenText, ...] = ()


Rows = dict[int, dict[int, SheetCell]]


class Area(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int

    def __str__(self) -> str:
        first, last = address(self.top, self.left), address(self.bottom, self.right)
        return first if first == last else f"{first}:{last}"


def address(row: int, column: int) -> str:
    return f"{get_column_letter(column)}{row}"


def area(reference: str) -> Area | None:
    if not (match := _AREA.fullmatch(reference.upper())):
        return None
    top, bottom = sorted((int(match[2]), int(match[4] or match[2])))
    left, right = sorted((column_number(match[1]), column_number(match[3] or match[1])))
    return Area(top, left, bottom, right)
