"""Finds the unit that a line states for a table: "in millions", "в тыс. руб.", "単位：百万円"."""

import re
from functools import lru_cache

from docparse.language import words
from docparse.language.amounts import amount_of
from docparse.language.currencies import SYMBOLS, is_currency
from docparse.language.patterns import WordPattern

LONGEST_LINE = 160  # characters in a title or a line under it
_MONEY = r"(?:¤++|{measure})"  # `_with_money` writes ¤ over each sign
_SCALE = r"(?:{scale}\.?|['’]?000['’]?s?)"
_END = r"(?![^\W\d])"
_UNIT = WordPattern(
    rf"""(?<![\w,.])(?:
        {{unit}}\s?[:：]\s?\S | {{in}}\ (?:{_MONEY}\ ?)?{_SCALE}{_END}
      | {_MONEY}\ ?(?:{_SCALE}|[mk]){_END} | {{scale}}\.?\ ?{_MONEY}
      | {{in}}\ (?:{_MONEY}|%){_END} | ^(?=\S{{6}}){{scale}}(?=$|,|\ {{of}}\ |\ {{except}})
      | ^{_MONEY}$ | x\ ?{_MONEY}?\ ?1[.,]000$ )""",
    re.VERBOSE | re.IGNORECASE,
)
_OPENS_A_UNIT = WordPattern(
    rf"(?<!\S)(?:(?:{_MONEY} {{conjunction}} )?{{amounts|shares}}(?: {{conjunction}} \S+)?"
    rf"(?: {{stated}})* |{_MONEY} )$"
)
_GOES_ON_WITH_THE_UNIT = WordPattern(rf",|d'|(?:{{of}}|{{conjunction}}) |{{except}}|{_MONEY}")
_NAMES_A_SCALE = WordPattern(r"(?:{in} |[(（]\W{0,2}|{unit}\s?[:：]\s?\w{0,3}){scale}")
_BRACKETED = re.compile(r"[(\[（]((?:[^()\[\]（）]|\([^()]*\))*)[)\]）]")
_TOKEN = re.compile(rf"[A-Z]{{0,3}}[{SYMBOLS}]|[元円원]|(?:(?![元円원])[^\W\d]\.?)+")
_SIGN_OR_CODE = re.compile(r"[$%]|000|[A-Z]{3}")
_BESIDE_A_UNIT = len("(Unaudited) ()")  # characters that may stand beside a unit on its line


@lru_cache(maxsize=256)  # each line near a table is asked about several times
def unit_in(text: str) -> str:
    """The unit as printed, without its brackets: "in millions, except per share data"."""
    text = " ".join(text.split())
    if len(text) <= 1 or amount_of(text) or not _may_hold_a_unit(text):
        return ""
    for found in _BRACKETED.finditer(text):
        if _unit_span(_with_money(found[1])):
            return found[1].strip()
    if len(text) > LONGEST_LINE or not (span := _unit_span(marked := _with_money(text))):
        return ""
    start, end = span
    if opening := _OPENS_A_UNIT.search(marked[:start]):
        start = opening.start()
    rest = marked[end:].strip(" .:)")
    goes_on = rest and not (_GOES_ON_WITH_THE_UNIT.match(rest) or ":" in text[start:end])
    return text[start:end] if goes_on and start else text[start:].rstrip(" :)")


def is_unit_line(text: str) -> bool:
    """Whether a line states a unit and little else."""
    unit = unit_in(text) if len(text) <= LONGEST_LINE else ""
    return bool(unit) and len(text) - len(unit) <= _BESIDE_A_UNIT


def names_a_scale(text: str) -> bool:
    """Whether the text says that amounts are in thousands or the like."""
    return words.mentions(text, "scale") and bool(_NAMES_A_SCALE.search(text))


def _may_hold_a_unit(text: str) -> bool:
    """A quick test that spares most lines the patterns."""
    if _SIGN_OR_CODE.search(text) or words.mentions(text, "scale", "measure", "unit"):
        return True
    return any(map(is_currency, text.strip("()").split())) or not text.isascii()


def _unit_span(text: str) -> tuple[int, int] | None:
    """Where the text states a unit. After a number, the same words are an amount."""
    found = _UNIT.search(text)
    return found.span() if found and not text[: found.start()].rstrip()[-1:].isdigit() else None


def _with_money(text: str) -> str:
    return _TOKEN.sub(lambda m: "¤" * len(m[0]) if is_currency(m[0]) else m[0], text)
