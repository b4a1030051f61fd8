"""Digits that are no quantity: years, codes, phone numbers, references to notes."""

import re
from functools import lru_cache

from docparse.language import words
from docparse.language.amounts import Amount
from docparse.language.currencies import SYMBOLS
from docparse.language.digits import plain

_ENDS_AS_AN_ID = re.compile(r"(?:(?:^|\w )#|[a-z]I[dD])\W*$")
_PADDED = re.compile(r"0[0-9][0-9 ]*")
_OUTLINE = re.compile(r"[0-9]+(?:\.[0-9]{1,2}){2,}")
MOST_DIGITS = 15  # that a spreadsheet keeps
_YEARS = range(1900, 2101)  # the bare numbers that may be years
_PHONE_DIGITS = 9  # digits from which a number may be a phone's
_YEARS_APART = 10  # at most, between neighbours in a row of years


@lru_cache(maxsize=1024)
def names_a_code(label: str) -> bool:
    """Whether a column's header, or the label before a cell, says that its digits are a name."""
    return (
        words.ends_with(label, "code")
        or words.is_word(label, "record", "year")
        or (words.ends_with(label, "number") and not words.is_word(label, "number"))
        or bool(words.opening(label, "code_of") or _ENDS_AS_AN_ID.search(label))
    )


def _names_a_quantity(header: str) -> bool:
    return words.mentions(header, "quantity") or any(sign in header for sign in f"{SYMBOLS}%")


def can_be_a_number(amount: Amount) -> bool:
    """Whether a number would keep all of its digits: no leading zero, and not too many."""
    if amount.is_padded:
        return False
    if len(amount.digits) <= MOST_DIGITS:
        return True
    if not (places := len(amount.parts("")[1])):
        return sum(map(str.isdigit, amount.digits)) <= MOST_DIGITS
    printed = plain(amount.digits, amount.mark)
    return f"{float(printed):.{places}f}" == printed


def could_be_a_code(amount: Amount) -> bool:
    """Whether it has no currency, unit or comma to show that it is a quantity."""
    return not (amount.currency or amount.unit or "," in amount.digits)


def is_year(amount: Amount) -> bool:
    """Whether it is four bare digits that look like a year."""
    return len(amount.digits) == 4 and amount.is_bare and int(amount.digits) in _YEARS


def is_row_of_years(amounts: list[Amount]) -> bool:
    """Whether these are years close together, as in a second header among the rows."""
    if len(amounts) < 2 or not all(map(is_year, amounts)):
        return False
    years = sorted({int(amount.digits) for amount in amounts})
    return len(years) > 1 and years[-1] - years[0] <= min(_YEARS_APART, 2 * len(years))


def quantities(header: str, texts: list[str], amounts: dict[int, Amount]) -> dict[int, Amount]:
    """Those of a column's numbers, by row, that are not codes or years."""
    every = amounts.values()
    if names_a_code(header) and all(map(could_be_a_code, every)):
        return {}
    others = [text for row, text in enumerate(texts) if text and row not in amounts]
    if any(map(_OUTLINE.fullmatch, others)) and all(map(could_be_a_code, every)):
        return {}
    if not header and all(a.is_bracketed and len(a.digits) == 1 and not a.unit for a in every):
        return {} if len(others) or len({a.digits for a in every}) == len(every) > 1 else amounts
    if _names_a_quantity(header):
        return amounts
    bare = [amount for amount in every if amount.is_bare]
    if len(bare) == len(every) and (
        all(map(is_year, bare))
        or (len(lengths := {len(a.digits) for a in bare}) == 1 and min(lengths) > _PHONE_DIGITS)
    ):
        return {}
    is_padded = any(map(_PADDED.fullmatch, others))
    is_grouped = any(amount.is_ambiguous or amount.digits[-4:-3] == "," for amount in every)
    return {
        row: amount
        for row, amount in amounts.items()
        if not (is_padded and amount.is_bare and len(bare) == len(every))
        and not (is_grouped and is_year(amount))
        and not _is_phone(amount)
    }


def _is_phone(amount: Amount) -> bool:
    digits = amount.digits.replace(" ", "")
    return (
        amount.before == "+"
        and not amount.after
        and digits.isdigit()
        and len(digits) >= _PHONE_DIGITS
    )
