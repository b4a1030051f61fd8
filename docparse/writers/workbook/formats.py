"""The looks of cells, and the format that shows a number as its document printed it."""

import math
import re
from functools import lru_cache
from itertools import product
from typing import Any

from docparse.language.amounts import Amount, amount_of, shape_of
from docparse.values.codes import MOST_DIGITS

Look = dict[str, Any]  # the properties of an XlsxWriter format

AMBER = "#FFE699"  # marks a table that failed a check
ESTIMATE: Look = {"italic": True, "font_color": "#7F6000"}  # a value measured from a drawing

_INDIAN = re.compile(r",[0-9]{2},")
# LibreOffice takes a format's marks from its locale. Excel always shows the reader's own.
_LOCALES = {".,": "[$-407]", " ,": "[$-40C]", "'.": "[$-807]"}


def format_for(text: str, bare: str, value: float) -> str | None:
    """The number format that shows `value` as `text`, which is `bare` and any footnote marks.

    None for what only its text shows rightly: a truth value, a time, a padded code, more digits
    than Excel keeps.
    """
    if isinstance(value, bool) or not abs(value) < math.inf:
        return None
    magnitude = math.floor(math.log10(abs(value))) if value else None
    code = _format_of_shape(shape_of(bare), magnitude, value < 0)
    if text == bare or not code or code == "General" or not text.startswith(bare):
        return code
    call = text[len(bare) :].replace('"', "")
    shown = call if call[:1] in "( " else f" ({call})"  # a bare digit would join the number
    mark = f'"{shown}"' if call else ""
    return ";".join(section + mark for section in code.split(";"))


@lru_cache(maxsize=4096)
def _format_of_shape(shape: str, magnitude: int | None, is_negative: bool) -> str | None:
    """Returns the format for numbers that are printed in this shape.

    `magnitude` is the value's power of ten, which tells 1.234 from 1,234 and 5% from 5.
    """
    amount = amount_of(shape)
    if amount and amount.precision > MOST_DIGITS:
        return None
    if not amount and (amount := amount_of(shape + ")")):  # its bracket closes in the next cell
        amount = amount._replace(after=amount.after[:-1])
    if not amount or amount.is_padded:
        return None if re.match(r"0[0-9]", shape) or ":" in shape else "General"

    def distance(reading: tuple[str, bool]) -> float:
        size = abs(amount.number(*reading))
        return size if magnitude is None or not size else abs(math.log10(size) - magnitude)

    marks = ".," if amount.is_ambiguous else "."
    as_fractions = (True, False) if amount.is_percent else (False,)
    mark, is_fraction = min(product(marks, as_fractions), key=distance)
    pattern = _pattern(amount, amount.mark or mark)
    return _format(amount.before, pattern, amount.after, is_fraction, is_negative)


def _pattern(amount: Amount, mark: str) -> tuple[str, str]:
    """The locale, and the places of the digits."""
    whole, fraction = amount.parts(mark)
    decimals = "." + "0" * len(fraction) if fraction else ""
    if amount.exponent:
        return "", f"0{decimals}E+{'0' * (len(amount.exponent) - 2)}"
    if whole.isdigit() or not whole:
        locale = _LOCALES[".,"] if fraction and mark == "," else ""
        return locale, ("0" if whole else "#") + decimals
    group = {".": ".", ",": ",", "'": "'", "’": "'"}.get(whole[-4], " ")
    if _INDIAN.search(whole):
        return "[$-4009]", "#,##0" + decimals
    if group == " " and (mark == "." or not fraction):
        groups = math.ceil(sum(map(str.isdigit, whole)) / 3)
        return "", "\\ ".join(["###"] * (groups - 1) + ["##0"]) + decimals
    return _LOCALES.get(group + mark, ""), "#,##0" + decimals


def _format(
    before: str, pattern: tuple[str, str], after: str, is_fraction: bool, is_negative: bool
) -> str:
    locale, digits = pattern

    def section(before: str, after: str) -> str:
        head, percent, tail = after.partition("%")
        end = _quoted(head) + percent + _quoted(tail) if is_fraction else _quoted(after)
        lead, leading_percent, rest = before.partition("%")  # as Turkish writes it
        start = _quoted(lead) + leading_percent + _quoted(rest) if is_fraction else _quoted(before)
        return locale + start + digits + end

    if not is_negative or (before == "-" and not after):
        return section("" if is_negative else before, after)
    # The first section is for a value that is later changed to a positive one.
    unsigned = (re.sub(r"[-−–‑‒﹣－△()]\s?", "", part) for part in (before, after))
    return f"{section(*unsigned)};{section(before, after)}"


def _quoted(text: str) -> str:
    return '"' + re.sub(r"\s", " ", text) + '"' if text else ""
