"""Dates and times, from Excel's day numbers and the date parts of a format code."""

import re
from collections.abc import Callable
from datetime import date, datetime, timedelta
from functools import lru_cache

from docparse.readers.office.format_codes import BUDDHIST, GREGORIAN, Section, Token, sections

_MONTHS = [
    "January", "February", "March", "April", "May", "June", "July", "August", "September",
    "October", "November", "December",
]  # fmt: skip
_WEEKDAYS = ["Saturday", "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]
_SECONDS_A_DAY = 86_400
_DAYS_FROM_1900_TO_1904 = 1462  # between the first days of Excel's two date systems
_BUDDHIST_YEARS_AHEAD = 543  # of the Gregorian year
_EPOCH = datetime(1899, 12, 30)
# A Windows locale id holds its language in the low ten bits, and English is 9.
_ENGLISH = re.compile(r"|en.*|[0-9a-f]*[048c]09|0?9")


def date_formatter(section: Section, date1904: bool) -> Callable[[float], str]:
    """Returns a function that shows a day number as this section of a format says."""
    tokens, decimals = _clock_tokens(_independent_of_locale(section))
    codes = [token.text for token in tokens if token.kind == "date"]
    twelve_hours = any("/" in code for code in codes)
    is_duration = any(code[0] == "[" for code in codes)

    def show(serial: float) -> str:
        if serial < 0 and not (is_duration or date1904):
            raise OverflowError
        seconds, fraction = divmod(
            int(abs(serial) * _SECONDS_A_DAY * 10**decimals + 0.5), 10**decimals
        )
        day_number = seconds // _SECONDS_A_DAY + (_DAYS_FROM_1900_TO_1904 if date1904 else 0)
        parts = ["-"] if serial < 0 else []
        for kind, text in tokens:
            if kind == "fraction":
                text = f"{fraction:0{decimals}}"
            elif kind == "date" and text[0] in "ymdb":
                text = _calendar_part(text, day_number)
            elif kind == "date":
                text = _clock_part(text, seconds, twelve_hours)
            parts.append(text)
        return "".join(parts)

    return show


def iso_value(serial: float, date1904: bool) -> str | None:
    """The moment in ISO 8601: a date, a time of day, or both. None if it is not one."""
    if not 0 <= serial < 2_950_000:
        return None
    days = serial + (_DAYS_FROM_1900_TO_1904 if date1904 else serial < 60)
    moment = _EPOCH + timedelta(milliseconds=round(days * _SECONDS_A_DAY * 1000))
    if serial < 1:
        return moment.time().isoformat()
    return moment.isoformat().removesuffix("T00:00:00")


def serial_of(iso: str, date1904: bool) -> float:
    """The day number of an ISO date or time, which is how Strict workbooks store them."""
    if ":" in iso[:3]:
        return serial_of(f"1899-12-30T{iso}", False)
    days = (datetime.fromisoformat(iso).replace(tzinfo=None) - _EPOCH) / timedelta(days=1)
    return days - (_DAYS_FROM_1900_TO_1904 if date1904 else 2 <= days < 61)


def _independent_of_locale(section: Section) -> list[Token]:
    """Returns its tokens, or ISO's if it follows the viewer's settings or has foreign names."""
    codes = [token.text.lower() for token in section.tokens if token.kind == "date"]
    if section.locale in ("f400", "x-systime"):
        return sections("hh:mm:ss")[0].tokens
    has_names = any(code.startswith(("mmm", "ddd")) for code in codes)
    is_regional = any(code[0] in "aegrn" and "/" not in code for code in codes)  # weekday or era
    is_foreign = has_names and not _ENGLISH.fullmatch(section.locale)
    has_days = any(code[0] in "yd" for code in codes)
    is_regional |= has_days and section.calendar not in (*GREGORIAN, BUDDHIST)
    if is_foreign or is_regional or section.locale in ("f800", "x-sysdate"):
        has_time = any(code[0] == "h" for code in codes)
        return sections("yyyy-mm-dd hh:mm:ss" if has_time else "yyyy-mm-dd")[0].tokens
    if section.calendar == BUDDHIST:
        return [
            Token(kind, re.sub("[yY]", "b", text) if kind == "date" else text)
            for kind, text in section.tokens
        ]
    return section.tokens


def _clock_tokens(tokens: list[Token]) -> tuple[list[Token], int]:
    """Tells minutes (renamed n) from months, and gathers the decimals of seconds into one token."""
    result: list[Token] = []
    decimals = 0
    for kind, text in tokens:
        if kind == "digit" and result and result[-1].kind in (".", ",", "fraction"):
            decimals += 1
            result += [Token("fraction", "")] if result[-1].kind != "fraction" else []
        else:
            result.append(Token(kind, text.lower() if kind == "date" and "/" not in text else text))
    places = [index for index, token in enumerate(result) if token.kind == "date"]
    letters = ["", *(result[index].text.strip("[")[0] for index in places), ""]
    for before, index, after in zip(letters, places, letters[2:], strict=False):
        if result[index].text in ("m", "mm") and (before == "h" or after == "s"):
            result[index] = Token("date", "n" * len(result[index].text))
    return result, decimals


@lru_cache(maxsize=8192)
def _calendar_part(code: str, day_number: int) -> str:
    # Excel counts a 29 February 1900 and a 0 January, as Lotus 1-2-3 did.
    if day_number in (0, 60):
        year, month, day = (1900, 2, 29) if day_number else (1900, 1, 0)
    else:
        moment = date(1899, 12, 30) + timedelta(days=day_number + (day_number < 60))
        year, month, day = moment.year, moment.month, moment.day
    if code[0] in "yb":
        year += _BUDDHIST_YEARS_AHEAD if code[0] == "b" else 0
        return str(year) if len(code) > 2 else f"{year % 100:02}"
    if len(code) <= 2:
        return f"{month if code[0] == 'm' else day:0{len(code)}}"
    name = _MONTHS[month - 1] if code[0] == "m" else _WEEKDAYS[day_number % 7]
    return name[:3] if len(code) == 3 else name[0] if code == "mmmmm" else name


def _clock_part(code: str, seconds: int, twelve_hours: bool) -> str:
    hour = seconds // 3600 % 24
    if "/" in code:
        return (code.upper() if len(code) > 3 else code).split("/")[hour >= 12]
    if code[0] == "[":
        return f"{seconds // {'h': 3600, 'm': 60, 's': 1}[code[1]]:0{len(code) - 2}}"
    hour = (hour % 12 or 12) if twelve_hours else hour
    number = {"h": hour, "n": seconds // 60 % 60, "s": seconds % 60}[code[0]]
    return f"{number:0{min(len(code), 2)}}"
