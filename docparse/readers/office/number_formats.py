"""Excel's number format codes (ECMA-376 part 1, 18.8.31), each compiled once to a function."""

import operator
import re
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from docparse.readers.office.date_formats import date_formatter
from docparse.readers.office.format_codes import Token, sections

Formatter = Callable[[float], str]

_COMPARISONS = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq,
    "<>": operator.ne,
}  # fmt: skip
_PADDING = {"0": "0", "?": " ", "#": ""}
_ZEROS = {"2": "٠", "3": "۰", "4": "०", "5": "০", "d": "๐"}
_EXACT = Context(prec=1000, rounding=ROUND_HALF_UP)
_USUAL_SHAPE = re.compile(r"(?P<before>x*)(?:#+,)?#*0(?:\.(?P<decimals>0+))?(?P<after>x*)")
_MOST_EXACT_STEPS = (
    1e12  # of the last digit shown; below it, Excel's 15 digits are exact to 0.001 step
)
_NEAR_A_TIE = 0.01  # in steps of the last digit shown


def general(value: float) -> str:
    """The number in the General format, with all 15 digits that Excel keeps. How many it shows
    depends only on the column's width."""
    if (size := abs(value)) < 1e20 and not value % 1:
        return str(int(value)) if size < 2**53 else f"{_decimal(value):f}"
    return f"{_decimal(value):f}" if 1e-9 <= size < 1e-4 else f"{value:.15G}"


class _Section(NamedTuple):
    applies: Callable[[float], bool]
    show: Formatter
    is_date: bool
    has_own_sign: bool


class NumberFormat:
    def __init__(self, code: str, date1904: bool) -> None:
        parts = sections(code or "General")
        last = parts[-1].tokens
        has_text = len(parts) > 3 or any(token.kind == "text" for token in last)
        self._text = last if has_text else None
        parts = parts[:-1][:3] if has_text else parts
        self._sections = []
        for index, part in enumerate(parts):
            usual = [(">" if len(parts) > 2 else ">=", 0.0), ("<", 0.0), None][index]
            if index == len(parts) - 1 and (index != 1 or parts[0].condition):
                usual = None
            condition = part.condition or usual
            is_date = any(token.kind == "date" for token in part.tokens)
            show = date_formatter(part, date1904) if is_date else _number_formatter(part.tokens)
            only_negative = condition is not None and condition[0][0] == "<" and condition[1] <= 0
            self._sections.append(_Section(_test(condition), show, is_date, only_negative))
        self._digits = _native_digits(parts[0].locale) if parts else {}
        self.changes_text = self._text is not None and [t.kind for t in self._text] != ["text"]
        self.is_date = any(section.is_date for section in self._sections)
        # `number(value)` is the number as this format shows it.
        self.number: Formatter = general if code == "General" else self._by_section
        is_usual = parts and not (parts[0].condition or self.is_date or self._digits)
        if is_usual and (shortcut := _shortcut(parts[0].tokens, self._by_section)):
            self.number = shortcut

    def _by_section(self, value: float) -> str:
        for applies, show, is_date, has_own_sign in self._sections:
            if applies(value):
                try:
                    text = " ".join(show(value if is_date else abs(value)).split())
                except OverflowError:  # Excel shows ##### for a date that cannot be
                    break
                if value < 0 and not (is_date or has_own_sign) and re.search("[1-9]", text):
                    text = "-" + text
                return text.translate(self._digits) if self._digits else text
        return general(value)

    def text(self, value: str) -> str:
        """The text as this format shows it."""
        if self._text is None:
            return value
        return "".join(
            value if token.kind == "text" else token.text for token in self._text
        ).strip()


@lru_cache(maxsize=512)
def number_format(code: str, date1904: bool = False) -> NumberFormat:
    """The compiled format for a code such as `#,##0.00`."""
    return NumberFormat(code, date1904)


def _native_digits(locale: str) -> dict[int, int]:
    """Returns a table to the digits that a locale code's highest byte names, as in [$-2000401]."""
    zero = _ZEROS.get(locale[:-6].lstrip("0"))
    return {ord("0") + digit: ord(zero) + digit for digit in range(10)} if zero else {}


def _test(condition: tuple[str, float] | None) -> Callable[[float], bool]:
    if condition is None:
        return lambda value: True
    compare, bound = _COMPARISONS[condition[0]], condition[1]
    return lambda value: compare(value, bound)


def _decimal(value: float) -> Decimal:
    return Decimal(f"{value:.15g}")  # Excel rounds the decimal that it shows, not the binary


def _number_formatter(tokens: list[Token]) -> Formatter:
    kinds = [token.kind for token in tokens]
    if kinds == ["general"]:
        return general
    if "general" in kinds or "digit" not in kinds:
        return lambda value: "".join(general(value) if k == "general" else t for k, t in tokens)
    if "exponent" in kinds:
        split = kinds.index("exponent")
        return _scientific(tokens[:split], tokens[split].text, tokens[split + 1 :])
    if "/" in kinds and "digit" in kinds[: (split := kinds.index("/"))]:
        below = tokens[split + 1 :]
        if any(token.kind in ("digit", "figure") for token in below):
            return _fraction(tokens[:split], below)
    show = _fixed(tokens)
    return lambda value: show(_decimal(value))


def _shortcut(tokens: list[Token], exact: Formatter) -> Formatter | None:
    """Returns a fast formatter for a usual code, such as $#,##0.00 or 0.0%; else None.

    Python's own formatting rounds the binary number, so `exact` gets any that is near a tie or not
    positive.
    """
    shape = "".join(text if kind in ("digit", ".", ",") else "x" for kind, text in tokens)
    is_fixed = {"general", "exponent", "/"}.isdisjoint(token.kind for token in tokens)
    if not is_fixed or not (usual := _USUAL_SHAPE.fullmatch(shape)):
        return None
    before = re.sub(r"\s+", " ", _fill(tokens[: usual.end("before")], "")).lstrip()
    after = re.sub(r"\s+", " ", _fill(tokens[usual.start("after") :], "")).rstrip()
    places = len(usual["decimals"] or "")
    factor = 100 ** sum(token.kind == "%" for token in tokens)
    specification, steps_in_one = f"{',' * (',' in shape)}.{places}f", factor * 10**places

    def show(value: float) -> str:
        steps = value * steps_in_one
        if 0 < steps < _MOST_EXACT_STEPS and abs(steps % 1 - 0.5) > _NEAR_A_TIE:
            return f"{before}{value * factor:{specification}}{after}"
        return exact(value)

    return show


def _fixed(tokens: list[Token]) -> Callable[[Decimal], str]:
    """Digits around a decimal point, with grouping, percent and scaling by thousands."""
    kinds = [token.kind for token in tokens]
    point = kinds.index(".") if "." in kinds else len(tokens)
    shift, grouped, kept = 2 * kinds.count("%"), False, list[Token]()
    for index, token in enumerate(tokens):
        if token.kind != "," or not kept or kept[-1].kind not in ("digit", "."):
            kept.append(token)
        elif "digit" in kinds[index:point]:
            grouped = True
        elif "digit" not in kinds[index:] or index < point:
            shift -= 3
    point = next((index for index, token in enumerate(kept) if token.kind == "."), len(kept))
    whole, part = kept[:point], kept[point:]
    step = Decimal(1).scaleb(-_digits(part))

    def show(value: Decimal) -> str:
        left, _, right = f"{_EXACT.quantize(value.scaleb(shift), step):f}".partition(".")
        return _fill_leftwards(whole, left.lstrip("0"), grouped) + _fill(part, right.rstrip("0"))

    return show


def _digits(tokens: list[Token]) -> int:
    return sum(token.kind == "digit" for token in tokens)


def _fill_leftwards(tokens: list[Token], digits: str, grouped: bool = False) -> str:
    """Digits go into the placeholders from the right; the first takes all that are left."""
    places = _digits(tokens)
    if not places:
        return _fill(tokens, "") + digits
    pieces, rest, written = [], list(digits), 0
    for kind, text in reversed(tokens):
        if kind != "digit":
            pieces.append(text)
            continue
        places -= 1
        for _ in range(max(len(rest), 1) if not places else 1):
            digit = rest.pop() if rest else _PADDING[text]
            if digit.strip():
                digit += "," if grouped and written and written % 3 == 0 else ""
                written += 1
            pieces.append(digit)
    return "".join(reversed(pieces))


def _fill(tokens: list[Token], digits: str) -> str:
    rest = iter(digits)
    return "".join(next(rest, _PADDING[text]) if kind == "digit" else text for kind, text in tokens)


def _scientific(mantissa: list[Token], letter: str, exponent: list[Token]) -> Formatter:
    point = next((i for i, token in enumerate(mantissa) if token.kind == "."), len(mantissa))
    width, show = max(_digits(mantissa[:point]), 1), _fixed(mantissa)
    step = Decimal(1).scaleb(-_digits(mantissa[point:]))
    first = next((i for i, token in enumerate(exponent) if token.kind == "digit"), 0)

    def scientific(value: float) -> str:
        number = _decimal(value)
        power = number.adjusted() // width * width if value else 0
        if _EXACT.quantize(number.scaleb(-power), step) >= 10**width:  # 9.99 rounds to 10.0
            power += width
        sign = "-" if power < 0 else letter[1].strip("-")
        digits = _fill_leftwards(exponent[first:], str(abs(power)))
        return show(number.scaleb(-power)) + letter[0] + _fill(exponent[:first], "") + sign + digits

    return scientific


def _fraction(above: list[Token], below: list[Token]) -> Formatter:
    start = max(index for index, token in enumerate(above) if token.kind == "digit")
    while start and above[start - 1].kind == "digit":
        start -= 1
    places = [index for index, token in enumerate(above[:start]) if token.kind == "digit"]
    end = places[-1] + 1 if places else start
    whole, gap, numerator = above[:end], _fill(above[end:start], ""), above[start:]
    figures = [index for index, token in enumerate(below) if token.kind in ("digit", "figure")]
    lead, tail = _fill(below[: figures[0]], ""), _fill(below[figures[-1] + 1 :], "")
    pattern = "".join(below[index].text for index in figures)
    fixed = int(pattern) if pattern.isdigit() else 0

    def fraction(value: float) -> str:
        exact = Fraction(_decimal(value))
        over = fixed or exact.limit_denominator(10 ** len(pattern) - 1).denominator
        count = int(exact * over + Fraction(1, 2))
        units, count = divmod(count, over) if places else (0, count)
        if places and not count and numerator[0].text != "0":
            return _fill_leftwards(whole, str(units)) + tail
        left = _fill_leftwards(whole, str(units or ""))
        left += gap if units or (places and whole[-1].text == "0") else " " * len(gap)
        return f"{left}{_fill_leftwards(numerator, str(count))}/{lead}{over}{tail}"

    return fraction
