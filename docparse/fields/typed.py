"""A number or a date as a person typed it. A ValueError finishes a sentence about the text."""

import re

from docparse.language.dates import DateOrder, find_dates
from docparse.language.numbers import SIGN, find_numbers

_THOUSANDS_OR_DECIMALS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![\d.,])")
_UNIT = re.compile(r" \D+|[^\W\d]{2,}|[hx]")  # 2 kg, 2kg and 2x, but not 2k


def typed_number(text: str, mark: str | None, kind: str = "amount") -> float:
    """Parses a number with the decimal mark `mark`.

    An amount may have a currency beside it; any other number, a percent sign or a unit.
    """
    numbers = list(find_numbers(text, mark))
    around = text[: numbers[0].start] + text[numbers[0].end :] if numbers else ""
    if kind == "amount":
        is_plain = not SIGN.sub("", around.upper()).strip(" +") and "%" not in text
    else:
        is_plain = not around or _UNIT.fullmatch(around) is not None
    if len(numbers) != 1 or not is_plain:
        raise ValueError("is not a number; write it like 1234.50")
    if not mark and _THOUSANDS_OR_DECIMALS.search(text):
        raise ValueError("is ambiguous; write it with two or four decimals")
    return float(numbers[0].value)


def typed_date(text: str, order: DateOrder | None) -> str:
    """Parses a date, and returns it as YYYY-MM-DD."""
    if not (dates := find_dates(text)):
        raise ValueError("is not a date; write it like 2025-03-14")
    if dates[0].is_ambiguous and not order and dates[0].mark != ".":
        raise ValueError("is ambiguous; write it like 2025-03-14, or set the date order")
    return dates[0].read(order).isoformat()
