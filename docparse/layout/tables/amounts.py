"""Amounts as statements print them: `$1,874`, `(34)`, `12.5%`, `1.234,50 €`, a dash."""

import re
from functools import lru_cache
from typing import NamedTuple

SIGNS = "$€£¥₹"
_DIGITS = r"\d{1,3}(?:[,.'’ \u00a0\u202f]\d{2,3})*(?:[.,]\d+)?|\d+(?:[.,]\d+)?|[.,]\d+"
_AMOUNT = re.compile(
    rf"(?P<lead>(?:[(+\-−–]|[A-Z]{{0,2}}[{SIGNS}]|\s){{0,6}})(?P<digits>{_DIGITS})"
    rf"(?P<trail>(?:[)%*†‡x\-{SIGNS}]|\s|pts|bps|\(\w\)){{0,8}})"
)
_NIL = re.compile(rf"[{SIGNS}]?\s*(?:[-–—−]{{1,3}}|[nN]/?[aAmM])\s*%?")
_YEAR = re.compile(r"\(?(?:19|20)\d\d\)?\s?(?:\(\w\)|\*+)?")
_MEASURED = re.compile(rf"[{SIGNS}]|\d[,.]\d")
_GROUPED = re.compile(rf"[{SIGNS}]|\d,\d\d\d")
_DECIMALS = re.compile(r"[.,](\d{1,2}|\d{4,})$")


class Amount(NamedTuple):
    value: float
    step: float  # what its last digit counts


@lru_cache(maxsize=4096)
def is_amount(text: str) -> bool:
    """A year is none: it names a column or a row."""
    return bool((_AMOUNT.fullmatch(text) and not _YEAR.fullmatch(text)) or _NIL.fullmatch(text))


def is_measured(text: str) -> bool:
    """With a currency, or with thousands or decimals."""
    return is_amount(text) and bool(_MEASURED.search(text))


def is_grouped(text: str) -> bool:
    """With a currency or with thousands, unlike the number of a section or a version."""
    return bool(_GROUPED.search(text))


def is_nil(text: str) -> bool:
    return bool(_NIL.fullmatch(text))


@lru_cache(maxsize=4096)
def amount_of(text: str) -> Amount | None:
    """Good for adding up a column: three digits after a mark are taken for thousands."""
    if not text or is_nil(text):
        return Amount(0, 0)
    if not (found := _AMOUNT.fullmatch(text)):
        return None
    decimals = _DECIMALS.search(found["digits"])
    step = 10.0 ** -len(decimals[1]) if decimals else 1.0
    value = int(re.sub(r"\D", "", found["digits"])) * step
    is_negative = any(sign in found["lead"] for sign in "(-−–") or "-" in found["trail"]
    return Amount(-value if is_negative else value, step)
