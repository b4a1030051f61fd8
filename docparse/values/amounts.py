"""One cell that holds one number, as printed: (1,234.5), -$5, 1.234,56 €, 12.5 %, 3.1x."""

import re
from functools import lru_cache
from typing import NamedTuple

_CODES = (
    "USD EUR GBP JPY CHF CAD AUD NZD CNY RMB HKD SGD INR SEK NOK DKK PLN CZK HUF RON BRL MXN ZAR "
    "KRW TRY RUB AED SAR MYR IDR THB PHP"
).split()
CURRENCY = (
    rf"(?:[A-Z]{{0,3}}\$|[€£¥￥₹₩₽₺₪₫₱฿₦¢]|{'|'.join(_CODES)}|Rs\.?|Rp\.?|Fr\.|kr\.?|zł|Kč|円|元)"
)
MAGNITUDES = r"(?:[kKM]|[mb]n|m|B|Mio\.?|Mrd\.?|(?i:thousand|million|billion|trillion))"
_MINUS = "-−–‑‒﹣－"
_AMOUNT = re.compile(
    rf"""(?P<before>(?:\(\s?)?(?:[+{re.escape(_MINUS)}]\s?)?
        (?:(?P<lead>{CURRENCY})\s*(?:[(+{re.escape(_MINUS)}]\s?)?)?)
    (?P<digits>
        [1-9][0-9]{{0,2}}
        (?: (?:(?:,[0-9]{{2}})*,[0-9]{{3}}|(?:,[0-9]{{3}})+)(?:\.[0-9]+)?
          | (?:\.[0-9]{{3}})+(?:,[0-9]+)?
          | (?:['’][0-9]{{3}})+(?:[.,][0-9]+)?
          | (?:[ \u00a0\u202f\u2009][0-9]{{3}})+(?:[.,][0-9]+)? )
      | (?:0|[1-9][0-9]*)(?:[.,][0-9]+)? | \.[0-9]+ )
    (?P<exponent>[eE][-+][0-9]{{1,2}})?
    (?P<after>(?:[.,][-–]{{1,2}})?(?:\s?\))?
        (?:\s?(?P<unit>[%％‰x×]|pp|p\.p\.|p?pts?\.?|bps?|(?P<magnitude>{MAGNITUDES})))?
        (?:\s*(?P<trail>{CURRENCY}))?(?:\s?\))?(?P<minus>[-−](?<![.,]-))?
        (?:\s?(?:[*†‡]{{1,3}}|\([a-z]\)))?)""",
    re.VERBOSE,
)
_DASH = re.compile(rf"(?:{CURRENCY}\s*)?[—―{re.escape(_MINUS)}]{{1,3}}(?:\s*(?:%|{CURRENCY}))?")
_EITHER_WAY = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_NOT_A_DIGIT = re.compile(r"[^0-9]")
_LONGEST = 40  # characters
_MOST_DIGITS = 15  # that a spreadsheet keeps
OTHER_MARK = {".": ",", ",": "."}


class Amount(NamedTuple):
    before: str
    digits: str
    exponent: str
    after: str
    is_negative: bool
    has_currency: bool
    unit: str  # "%", "x", "million"
    is_magnitude: bool
    mark: str  # the decimal mark that its digits prove, if they prove one
    is_ambiguous: bool  # 1,234 and 1.234

    @property
    def is_percent(self) -> bool:
        return self.unit in ("%", "％")

    @property
    def is_bare(self) -> bool:
        """Digits alone, which is also how a code or a year looks."""
        return not (self.before or self.after or self.exponent) and self.digits.isdigit()

    @property
    def is_bracketed(self) -> bool:
        return "(" in self.before

    def parts(self, mark: str) -> tuple[str, str]:
        """Before and after the decimal mark. `mark` settles only what the digits leave open."""
        whole, _, fraction = self.digits.partition(self.mark or mark or ".")
        return whole, fraction

    def number(self, mark: str, as_fraction: bool = False) -> int | float:
        """`as_fraction` makes 12.5 into 0.125."""
        whole, fraction = self.parts(mark)
        if not whole.isdigit():
            whole = _NOT_A_DIGIT.sub("", whole)
        number: int | float
        if fraction or as_fraction or self.exponent:
            power = int(self.exponent[1:] or 0) - 2 * as_fraction
            number = float(f"{whole or 0}.{fraction}e{power}")
        else:
            number = int(whole)
        return -number if self.is_negative and number else number


def amount_of(text: str) -> Amount | None:
    return _amount_of(text) if len(text) <= _LONGEST else None


@lru_cache(maxsize=4096)
def _amount_of(text: str) -> Amount | None:
    if not (found := _AMOUNT.fullmatch(text.strip())):
        return None
    before, lead, digits, exponent, after, unit, magnitude, trail, minus = found.groups("")
    is_negative = False
    if before or after:
        signs = [char for char in before + minus if char in "+" + _MINUS]
        opened = before.count("(")
        if len(signs) > 1 or opened > 1 or opened != after.count(")") - after.count("("):
            return None
        is_negative = signs != ["+"] if signs else bool(opened)
    is_ambiguous = bool(_EITHER_WAY.fullmatch(digits)) and not exponent
    mark = "" if is_ambiguous else _proven_mark(digits)
    if len(digits) > _MOST_DIGITS:
        whole = digits.partition(mark or ".")[0]
        if sum(map(str.isdigit, whole)) > _MOST_DIGITS:
            return None
    return Amount(
        before, digits, exponent, after, is_negative, bool(lead or trail), unit, bool(magnitude),
        mark, is_ambiguous,
    )  # fmt: skip


def _proven_mark(digits: str) -> str:
    if (last := max(digits.rfind("."), digits.rfind(","))) < 0:
        return ""
    return OTHER_MARK[digits[last]] if digits.count(digits[last]) > 1 else digits[last]


def is_dash(text: str) -> bool:
    """A dash alone, or with its column's sign: the cell is empty."""
    return len(text) < _LONGEST and bool(_DASH.fullmatch(text.strip()))
