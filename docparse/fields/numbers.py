"""Numbers as printed: 1,234.56, 1.234,56, 1 234,56, 1'234.56, 1,23,456.00, (5.00), 5 CR."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from docparse.fields.currencies import SIGN_PATTERN

CENT = Decimal("0.01")

_GROUPED = (
    r"[1-9]\d{0,2}(?:(?:,\d\d)*(?:,\d{3})+(?:\.\d+)?|(?:\.\d{3})+(?:,\d+)?"
    r"|(?:['’]\d{3})+(?:[.,]\d+)?|(?: \d{3})+(?:[.,]\d+|(?= ?(?:" + SIGN_PATTERN + r")|$)))"
)
_NUMBER = re.compile(
    rf"""(?<![\w.,/])(?<!\w[-–])(?<!\d:)
    (?P<open>\(\ ?)?(?P<minus>(?:\(-\)|[-−–])\ ?)?
    (?:(?P<before>{SIGN_PATTERN})\ ?(?P<inner>[-−–(]\ ?)?)?
    (?P<digits>(?-x:{_GROUPED})(?!\d)|\d+(?:[.,]\d+)?|\.\d\d)
    (?![.,/:]?\d|[-–]\w)
    (?P<whole>[,./][-–]{{1,2}})?
    (?P<percent>\ ?%)?(?:\ ?(?P<after>{SIGN_PATTERN})(?![A-Za-z]|\ ?\d))?
    (?P<close>\ ?\))?(?P<credit>-(?![^\s,;])|\ ?(?i:cr)\b)?""",
    re.VERBOSE,
)
_LONGEST = 24  # characters; a longer run of digits is a code


class Number(NamedTuple):
    start: int
    end: int
    value: Decimal
    places: int  # digits after the decimal mark
    sign: str  # of a currency, as printed
    is_percent: bool
    is_money: bool  # it has a currency, or the decimals of an amount


def decimal_mark(texts: Iterable[str]) -> str | None:
    """The mark that most of these texts' numbers use, if any of them shows it."""
    marks = [_evident_mark(found["digits"]) for text in texts for found in _NUMBER.finditer(text)]
    points, commas = marks.count("."), marks.count(",")
    return None if points == commas else "." if points > commas else ","


def find_numbers(text: str, mark: str | None) -> Iterator[Number]:
    """`mark` settles 1.234 and 1,234 alone; without it, both are a thousand and more."""
    for found in _NUMBER.finditer(text):
        digits = found["digits"]
        if len(digits) > _LONGEST:
            continue
        own = _evident_mark(digits) or (mark if mark and digits.count(mark) == 1 else "\0")
        whole, _, fraction = digits.partition(own)
        value = Decimal(re.sub(r"\D", "", whole) + "0"[: not whole] + "." + fraction)
        sign = found["before"] or found["after"] or ""
        is_money = not found["percent"] and bool(sign or found["whole"] or len(fraction) == 2)
        start, end = found.span()
        bracketed = (found["open"] or found["inner"] == "(") and found["close"] and is_money
        # Between words, a dash with a space on both sides parts them: "Room 4 - 120.00".
        is_dash = (found["minus"] or "").endswith(" ") and text[:start].rstrip()[-1:].isalnum()
        minus = (found["minus"] and not is_dash) or (found["inner"] or "(") != "("
        if value and (minus or bracketed or found["credit"]):
            value = -value
        yield Number(start, end, value, len(fraction), sign, bool(found["percent"]), is_money)


def exact(value: float | None) -> Decimal:
    """A field's amount as it was printed. An empty one counts as zero."""
    return Decimal(str(value or 0))


def as_json(value: Decimal | None) -> float | None:
    return None if value is None else float(value) + 0.0  # the sum turns -0.0 into 0.0


def _evident_mark(digits: str) -> str | None:
    last = re.search(r"([.,])(\d+)$", digits)
    if not last or digits.count(last[1]) > 1:
        return None
    could_group = len(last[2]) == 3 and re.fullmatch(r"[1-9]\d{0,2}", digits[: last.start()])
    return None if could_group else last[1]
