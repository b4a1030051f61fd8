"""Reads a cell that holds one number: (1,234.5), -$5, 1.234,56 €, 12.5 %, 3.1x, △25, 3億円."""

import re
from functools import lru_cache
from typing import NamedTuple

from docparse.language import digits as grammar
from docparse.language import words
from docparse.language.currencies import SYMBOLS, is_currency
from docparse.language.digits import DECIMALS, GROUPED_BY_MARKS, GROUPED_BY_SPACES, MINUS

_SIGNS = re.escape(f"+{MINUS}△")  # the triangle is the minus of Japanese and Korean accounts
_AMOUNT = re.compile(
    rf"""(?P<before>[^0-9]{{0,12}}?)
    (?P<digits>{GROUPED_BY_MARKS} | {GROUPED_BY_SPACES}(?:{DECIMALS})? | [0-9]+(?:{DECIMALS})?
      | (?<![^\W0-9])(?<![.,]){DECIMALS})
    (?P<exponent>[eE][-+][0-9]{{1,2}})?
    (?P<after>[^0-9]*)""",
    re.VERBOSE,
)
_BEFORE = re.compile(rf"(?:\(\s?)?(?:[{_SIGNS}]\s?)?(?:(?P<sign>[^\s(]+?)\s*(?:[({_SIGNS}]\s?)?)??")
_AFTER = re.compile(
    r"(?:[.,/][-–]{1,2})?(?:\s?\))?(?P<words>[^()]*?)(?:\s?\))?(?P<minus>[-−])?"
    r"(?:\s?(?:[*†‡]{1,3}|\([a-z]\)))?"
)
_UNITS = frozenset("% ‰ x × pp p.p. pt pt. pts pts. ppt ppts bp bps".split())
_SCALE_LETTERS = frozenset("k K m M B".split())
# Ranges, times, bounds and a mean with its deviation, with at most a short word after them.
_FIGURES = re.compile(
    rf"[(\[]?\s*[<>≤≥~≈±+\-−–]?\s*(?:[A-Z]{{0,2}}[{SYMBOLS}])?\s*[(\-−–]?\s*[.,]?\d[\d\s.,'’/:]*"
    rf"(?:[%{SYMBOLS})\]*†‡a-zKMB\s]|[(\[±\-−–,;]\s*[-−]?[\d.,]+){{0,12}}"
)
_DASHES = re.escape(f"—―{MINUS}")
_DASH = re.compile(rf"([^\d{_DASHES}]*)[{_DASHES}]{{1,3}}([^\d{_DASHES}]*)")
_DIRECTION_MARKS = dict.fromkeys(map(ord, "\u200e\u200f\u061c"))
_ONES = bytes.maketrans(b"23456789", b"11111111")
_LONGEST_AMOUNT = 40  # characters of a cell that may be one amount
_LONGEST_NIL = 10  # characters of a dash for "nothing", with its currency or unit


class Amount(NamedTuple):
    before: str
    digits: str
    exponent: str
    after: str
    is_negative: bool
    currency: str  # as printed
    unit: str  # "%", "x", "million"
    is_magnitude: bool
    mark: str  # the decimal mark that its digits prove, if they prove one
    is_ambiguous: bool  # 1,234 and 1.234

    @property
    def is_percent(self) -> bool:
        return self.unit == "%"

    @property
    def scale(self) -> str:
        """Its word of scale, the same for "million" and "Millions"."""
        return self.unit.lower().rstrip("s.") if self.is_magnitude else ""

    @property
    def is_bare(self) -> bool:
        """Whether it is digits alone, which is also how a code or a year looks."""
        return not (self.before or self.after or self.exponent) and self.digits.isdigit()

    @property
    def is_bracketed(self) -> bool:
        return "(" in self.before

    @property
    def is_padded(self) -> bool:
        """Whether it has a leading zero, as in 007."""
        return self.digits[0] == "0" and self.digits[1:2].isdigit()

    @property
    def precision(self) -> int:
        """How many of its digits are significant."""
        return len("".join(filter(str.isdigit, self.digits)).strip("0"))

    def parts(self, mark: str) -> tuple[str, str]:
        """The digits before and after the decimal mark.

        `mark` settles only what they leave open.
        """
        whole, _, fraction = self.digits.partition(self.mark or mark or ".")
        return whole, fraction

    def number(self, mark: str, as_fraction: bool = False) -> int | float:
        """Its value. `as_fraction` makes 12.5 into 0.125."""
        digits = self.digits
        plain = digits if digits.isdigit() else grammar.plain(digits, self.mark or mark or ".")
        number: int | float
        if as_fraction or self.exponent:
            number = float(f"{plain}e{int(self.exponent[1:] or 0) - 2 * as_fraction}")
        else:
            number = float(plain) if "." in plain else int(plain)
        return -number if self.is_negative and number else number


class _Affixes(NamedTuple):
    """What the text around a number's digits says."""

    is_negative: bool = False
    currency: str = ""
    unit: str = ""
    is_magnitude: bool = False


def amount_of(text: str) -> Amount | None:
    """Reads a text that is one number, with its sign, currency or unit; None for any other."""
    return _amount_of(text) if len(text) <= _LONGEST_AMOUNT else None


def shape_of(text: str) -> str:
    """The text with each of the digits 2 to 9 as 1. An amount reads as its shape does, but for
    its size, and a long column has few shapes."""
    return text.encode(errors="surrogatepass").translate(_ONES).decode(errors="surrogatepass")


@lru_cache(maxsize=4096)
def _amount_of(text: str) -> Amount | None:
    cell = text if text.isascii() else grammar.western(text).translate(_DIRECTION_MARKS)
    is_arabic = cell is not text and ("٫" in text or "٬" in text)
    if not (known := _amount_of_shape(shape_of(cell := cell.strip()), is_arabic)):
        return None
    before, digits, exponent = known[:3]
    end = len(before) + len(digits)
    exponent = exponent and cell[end : end + len(exponent)]
    return tuple.__new__(Amount, (before, cell[len(before) : end], exponent, *known[3:]))


@lru_cache(maxsize=4096)
def _amount_of_shape(shape: str, is_arabic: bool) -> Amount | None:
    if not (found := _AMOUNT.fullmatch(shape)):
        return None
    before, digits, exponent, after = found.groups("")
    if not (affixes := _affixes(before, after)):
        return None
    mark = grammar.proven_mark(digits)
    is_ambiguous = not mark and grammar.is_ambiguous(digits)
    if is_ambiguous and (exponent or is_arabic):  # Arabic's marks mean one thing
        mark, is_ambiguous = digits[-4] if exponent else ".", False
    return Amount(before, digits, exponent, after, *affixes, mark, is_ambiguous)


@lru_cache(maxsize=1024)
def _affixes(before: str, after: str) -> _Affixes | None:
    if not ((lead := _BEFORE.fullmatch(before)) and (trail := _AFTER.fullmatch(after))):
        return None
    signs = [char for char in before + (trail["minus"] or "") if char in f"+{MINUS}△"]
    opened = before.count("(")
    if len(signs) > 1 or opened > 1 or opened != after.count(")") - after.count("("):
        return None
    is_negative = signs != ["+"] if signs else bool(opened)
    sign, rest = lead["sign"] or "", trail["words"].strip()
    if sign == "%" and not rest:  # as Turkish writes it
        return _Affixes(is_negative, unit="%")
    if sign and not is_currency(sign):
        return None
    for cut in range(len(rest) + 1):
        unit, currency = rest[:cut].strip(), rest[cut:].strip()
        if not currency or is_currency(currency):
            is_scale = unit in _SCALE_LETTERS or words.is_word(unit, "scale")
            if is_scale or not unit or unit in _UNITS:
                return _Affixes(is_negative, sign or currency, unit, is_scale)
    return None


def is_dash(text: str) -> bool:
    """Whether a cell is empty: it has a dash, alone or with its column's sign."""
    found = _DASH.fullmatch(text) if len(text) <= _LONGEST_NIL else None
    return bool(
        found and ((sign := (found[1] + found[2]).strip()) in ("", "%") or is_currency(sign))
    )


@lru_cache(maxsize=1024)
def is_nil(text: str) -> bool:
    """Whether a cell has a dash, or a word such as "n/a", in place of a number."""
    if len(text) > _LONGEST_NIL:
        return False
    return is_dash(text) or words.is_word(text.strip(f"{SYMBOLS}% "), "nil")


@lru_cache(maxsize=4096)
def is_numeric(text: str) -> bool:
    """Whether the text is figures and not words: an amount, a range, a time, "12 kg", a dash."""
    if len(text) >= _LONGEST_AMOUNT:
        return False
    return bool(_FIGURES.fullmatch(text) or _amount_of(text)) or is_nil(text)
