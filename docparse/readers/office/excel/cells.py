"""A sheet's filled cells. Rows and columns count from 1."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from docparse.document import Span, Value
from docparse.errors import DamagedFileError

_CORNER = r"\$?([A-Z]{1,3})\$?([0-9]{1,7})"
_AREA = re.compile(f"{_CORNER}(?::{_CORNER})?")
_ALPHABET_LENGTH = 26
LAST_COLUMN = 16_384  # Excel's own limit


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


@cache
def column_number(name: str) -> int:
    """Returns 1 for A and 27 for AA. openpyxl has this too, but takes 0.2 s to import."""
    if not re.fullmatch("[A-Za-z]{1,3}", name):
        raise DamagedFileError("A cell's address is not valid; save the workbook again.")
    last = ord(name[-1].upper()) - ord("A") + 1
    return column_number(name[:-1]) * _ALPHABET_LENGTH + last if name[1:] else last


@lru_cache(maxsize=1024)
def column_name(number: int) -> str:
    """Returns A for 1 and AA for 27."""
    rest, last = divmod(number - 1, _ALPHABET_LENGTH)
    return (column_name(rest) if rest > 0 else "") + chr(ord("A") + last)


def address(row: int, column: int) -> str:
    """Returns a name such as B7."""
    return f"{column_name(column)}{row}"


def area(reference: str) -> Area | None:
    """Parses a reference such as $B$7:C9; None if it is none."""
    if not (match := _AREA.fullmatch(reference.upper())):
        return None
    top, bottom = sorted((int(match[2]), int(match[4] or match[2])))
    left, right = sorted((column_number(match[1]), column_number(match[3] or match[1])))
    return Area(top, left, bottom, right)
