"""Finds the numbers in running text: 1,234.56, 1 234,56 €, 1,23,456.00, (5.00), 5 CR."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from docparse.language import digits as grammar
from docparse.language.currencies import signs
from docparse.language.digits import DECIMALS, GROUPED_BY_MARKS, GROUPED_BY_SPACES
from docparse.language.scripts import WIDE_RANGES

_SIGN = "|".join(map(re.escape, signs()))
_LETTER = rf"[^\W\d{WIDE_RANGES}]"  # but not of Chinese, Japanese or Korean, which use no spaces
SIGN = re.compile(rf"(?<!{_LETTER})(?:{_SIGN})(?!{_LETTER})")
# Digits with a space between them are two numbers, unless they end as money does.
_GROUPED = rf"(?:{GROUPED_BY_MARKS}|{GROUPED_BY_SPACES}(?:{DECIMALS}|(?=\s?(?:{_SIGN})|$)))"
_NUMBER = re.compile(
    rf"""(?<![\d.,/])(?<!{_LETTER})(?<!\w[-–])(?<!\d:)
    (?P<open>\(\ ?)?(?P<minus>(?:\(-\)|[-−–△])\ ?)?
    (?:(?P<before>{_SIGN})\ ?(?P<inner>[-−–(]\ ?)?)?
    (?P<digits>{_GROUPED}(?!\d)|[0-9]+(?:{DECIMALS})?|\.[0-9]{{2}})
    (?![.,/:]?\d|[-–]\w)
    (?P<whole>[,./][-–]{{1,2}})?
    (?P<percent>\ ?%)?(?:\ ?(?P<after>{_SIGN})(?![A-Za-z]|\ ?\d))?
    (?P<close>\ ?\))?(?P<credit>-(?![^\s,;])|\ ?(?i:cr)\b)?""",
    re.VERBOSE,
)
_LONGEST_NUMBER = 24  # characters; a longer run of digits is a code


class Number(NamedTuple):
    """A number in a text, with its offsets."""

    start: int
    end: int
    value: Decimal
    places: int  # digits after the decimal mark
    sign: str  # of a currency, as printed
    is_percent: bool
    is_money: bool  # it has a currency, or the decimals of an amount


def decimal_mark(texts: Iterable[str]) -> str | None:
    """The mark that most of these texts' numbers use, if any of them shows it."""
    found = (number for text in texts for number in _NUMBER.finditer(grammar.western(text)))
    marks = [grammar.proven_mark(number["digits"]) for number in found]
    points, commas = marks.count("."), marks.count(",")
    return None if points == commas else "." if points > commas else ","


def find_numbers(text: str, mark: str | None) -> Iterator[Number]:
    """Yields the numbers in a text.

    The decimal `mark` settles 1.234 and 1,234 alone; without it, both are a thousand and more.
    """
    for found in _NUMBER.finditer(grammar.western(text)):
        digits = found["digits"]
        if len(digits) > _LONGEST_NUMBER:
            continue
        plain = grammar.plain(digits, grammar.proven_mark(digits) or mark or "")
        value, places = Decimal(plain), len(plain.partition(".")[2])
        sign = found["before"] or found["after"] or ""
        is_money = not found["percent"] and bool(sign or found["whole"] or places == 2)
        start, end = found.span()
        bracketed = (found["open"] or found["inner"] == "(") and found["close"] and is_money
        # Between words, a dash with a space on both sides parts them: "Room 4 - 120.00".
        is_dash = (found["minus"] or "").endswith(" ") and text[:start].rstrip()[-1:].isalnum()
        minus = (found["minus"] and not is_dash) or (found["inner"] or "(") != "("
        if value and (minus or bracketed or found["credit"]):
            value = -value
        yield Number(start, end, value, places, sign, bool(found["percent"]), is_money)
