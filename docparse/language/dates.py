"""Dates as they are printed, with every reading that their digits allow."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cache
from typing import Literal, NamedTuple

from babel.dates import get_month_names

from docparse.language.digits import western
from docparse.language.spelling import fold
from docparse.language.words import languages, listed

DateOrder = Literal["dmy", "mdy", "ymd"]

_WIDTHS: tuple[Literal["wide", "abbreviated"], ...] = ("wide", "abbreviated")
_YEARS = range(1900, 2100)
_PIVOT = 70  # a two-digit year from here on is in the 1900s
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th|er|°)?"
_MONTH = r"(?P<month>(?:[^\W\d_]|[\u0900-\u0963]){2,12})[.॰]?"  # Hindi's vowels are no \w
_END = r"(?![.,]?\d)"
_NAMED = (
    re.compile(
        rf"(?<![\d.,]){_DAY}[-./ ]{{0,3}}(?:de |of )?{_MONTH}[-/,، ]{{0,3}}(?:del? )?"
        rf"['’]?(?P<year>\d{{4}}|\d\d(?!:)){_END}"
    ),
    re.compile(rf"(?<![a-z]){_MONTH}[-/ ]?{_DAY}[-/,. ]{{1,3}}(?P<year>\d{{4}}){_END}"),
    re.compile(rf"(?<![a-z]){_MONTH}[-/ ]{_DAY}(?:, |[-/])(?P<year>\d\d)(?!:){_END}"),
    re.compile(rf"(?<!\d)(?P<year>\d{{4}})[-/ ]{_MONTH}[-/ ]{_DAY}(?!\d)"),
)
_EAST_ASIAN = re.compile(r"(?<!\d)(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일号]")
_NUMERIC = re.compile(
    r"(?<!\d)(?<!\d[./])(?<![a-z][-/])(\d{4}|\d\d?) ?([-./]) ?(\d\d?) ?\2 ?(\d{4}|\d\d?)"
    r"(?=\d\d:\d\d|(?!\d|[./]\d))"
)


class Date(NamedTuple):
    """A printed date: its offsets in the text, and the day that it is under each possible order."""

    start: int
    end: int
    readings: dict[DateOrder, date]  # never empty
    mark: str  # between its numbers; empty if the month has a name

    @property
    def is_ambiguous(self) -> bool:
        """Whether day and month could be swapped, as in 03/04/2025."""
        return len(set(self.readings.values()) - {self.readings.get("ymd")}) > 1

    def read(self, order: DateOrder | None) -> date:
        """The day under that order, or under one that is possible."""
        return self.readings.get(order or "dmy") or next(iter(self.readings.values()))


def find_dates(text: str) -> list[Date]:
    """Returns the dates in a text, from left to right."""
    dates: list[Date] = []
    for found in _candidates(_folded(text)):
        if found.readings and all(found.end <= d.start or d.end <= found.start for d in dates):
            dates.append(found)
    return sorted(dates, key=lambda found: found.start)


def evident_order(dates: Iterable[Date]) -> DateOrder | None:
    """The order that dates such as 25/03/2025 show, if they agree."""
    shown = [found.readings.keys() - {"ymd"} for found in dates if found.mark]
    orders = {order for possible in shown if len(possible) == 1 for order in possible}
    return orders.pop() if len(orders) == 1 else None


def _folded(text: str) -> str:
    """The text in lower case, ASCII digits and no accents, with each character at its offset."""
    if text.isascii():
        return text.lower()
    kept = (char if char in "년월일" else fold(char) for char in western(text))
    return "".join(kept).replace("ı", "i").replace("\u200f", " ")


def _candidates(text: str) -> Iterator[Date]:
    for found in _NUMERIC.finditer(text):
        first, mark, second, third = found.groups()
        parts: dict[DateOrder, tuple[str, str, str]] = {
            "dmy": (third, second, first),
            "mdy": (third, first, second),
            "ymd": (first, second, third),
        }
        readings = {order: day for order, part in parts.items() if (day := _date(*part))}
        yield Date(*found.span(), readings, mark)
    for found in _EAST_ASIAN.finditer(text):
        if day := _date(*found.groups()):
            yield Date(*found.span(), {"dmy": day}, "")
    for pattern in _NAMED:
        for found in pattern.finditer(text):
            month = str(_months().get(found["month"], 0))
            if day := _date(found["year"], month, found["day"]):
                yield Date(*found.span(), {"dmy": day}, "")


def _date(year: str, month: str, day: str) -> date | None:
    number = int(year)
    if len(year) == 2:
        number += 1900 if number >= _PIVOT else 2000
    try:
        is_sound = number in _YEARS and len(month) <= 2 and len(day) <= 2
        return date(number, int(month), int(day)) if is_sound else None
    except ValueError:
        return None


@cache
def _months() -> dict[str, int]:
    names = {"mrz": 3, "maerz": 3, "fev": 2}
    for language in languages().values():
        for locale in listed(language["locales"]):
            wide, short = (get_month_names(width, locale=locale) for width in _WIDTHS)
            for number, name in (*wide.items(), *short.items()):
                names.setdefault(_folded(name).rstrip(".॰"), number)
    return names
