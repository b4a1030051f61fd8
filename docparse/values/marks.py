"""Whether 1,234 and 1.234 are a thousand and more, or one and a bit."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from docparse.language import marks
from docparse.language.amounts import Amount, amount_of
from docparse.language.digits import OTHER_MARK

_PROSE_READ = 200_000  # characters of a document's text that are searched for numbers
_WITH_MARKS = re.compile(r"[0-9](?<![\w.,][0-9])[0-9]*(?:[.,][0-9]+)+")
_LAST_WORD, _NEXT_WORD = re.compile(r"[^\s(]*\s?$"), re.compile(r"\s?[^\s\d.,;:()]*")
_LONGEST_CURRENCY = 5  # characters before a number in which its sign is sought, with a space
_LONGEST_UNIT = 16  # characters after a number in which its unit is sought
_OF_COUNTRIES_WITH_A_POINT = frozenset("$ US$ £ ¥ ￥ ₹ ₩ 円 元 원 USD GBP JPY CNY INR CHF".split())
_FEWEST_NEIGHBOURS = 2  # whole numbers in a column, to show how large its numbers are


class Hints:
    """What a document suggests about its decimal mark, where none of its numbers proves it."""

    def __init__(self, text: str, headers: str, metadata: dict[str, str]) -> None:
        self._text, self._headers, self._tag = text, headers, metadata.get("language", "")
        self._delimiter = metadata.get("delimiter", "")

    @property
    def of_file(self) -> str:
        """A point in a file whose columns are parted by commas, and otherwise ""."""
        return "." if self._delimiter == "," else ""

    @cached_property
    def of_language(self) -> str:
        """The mark of the language that the words show, or else of the one that is declared."""
        shown = marks.mark_of_text(f"{self._headers}\n{self._text}")
        if shown and shown != marks.EITHER:
            return shown
        declared = marks.mark_of_locale(self._tag) if self._tag else ""
        if shown:  # a template's `en-US` says nothing of a Spanish text
            return declared if declared and not self._tag.startswith("en") else shown
        if declared or self._delimiter in (",", ";"):  # the second goes with a decimal comma
            return declared
        return "." if marks.is_english(self._headers) else ""


def proven_mark(amounts: Iterable[Amount]) -> str:
    """The decimal mark of nearly all the numbers that show theirs."""
    return marks.clear_choice(Counter(amount.mark for amount in amounts if amount.mark))


def mark_in_prose(text: str) -> str:
    """The mark that the text's own numbers prove. 3.2 may be a section, so it needs a unit."""
    amounts = []
    for found in _WITH_MARKS.finditer(text, 0, _PROSE_READ):
        (start, end), digits = found.span(), found[0]
        before = _LAST_WORD.findall(text[max(start - _LONGEST_CURRENCY, 0) : start])[0]
        after = _NEXT_WORD.findall(text[end : end + _LONGEST_UNIT])[0]
        for amount in map(amount_of, (before + digits, digits + after, digits)):
            if amount and (amount.currency or amount.unit or {".", ","} <= set(digits)):
                amounts.append(amount)
                break
    return proven_mark(amounts)


def mark_of_money(amounts: Iterable[Amount]) -> str:
    """A point, if some are in a currency whose countries write one."""
    return "." if any(amount.currency in _OF_COUNTRIES_WITH_A_POINT for amount in amounts) else ""


def likely_mark(column: list[Amount], hints: Hints, of_money: str) -> str:
    """The mark of a column in which no number proves it. Signs that disagree settle nothing."""
    open_ones = [amount for amount in column if amount.is_ambiguous]
    if not open_ones:
        return ""
    separator = open_ones[0].digits[-4]
    are_large = _are_large(open_ones, column)
    of_language = hints.of_language
    if of_language == marks.EITHER:  # in such countries, three decimals are the rarer reading
        of_language = OTHER_MARK[separator] if are_large else hints.of_file
        if not of_language:
            return ""
    signs = {of_language, hints.of_file} - {""} or {of_money} - {""}
    if len(signs) != 1:
        return ""
    mark = signs.pop()
    # The numbers' size may forbid a reading, but never chooses one.
    return "" if mark == separator and are_large and mark != hints.of_file else mark


def _are_large(open_ones: list[Amount], column: list[Amount]) -> bool:
    """Whether the column suggests thousands: 1.141 beside 340 and 987, or 1.141 €."""
    if any(amount.currency not in ("", *_OF_COUNTRIES_WITH_A_POINT) for amount in open_ones):
        return True
    whole = [int(a.digits) for a in column if a.digits.isdigit() and a.digits.strip("0")]
    small = min(abs(amount.number(amount.digits[-4])) for amount in open_ones)
    return len(whole) >= _FEWEST_NEIGHBOURS and max(whole) > small * math.sqrt(1000)
