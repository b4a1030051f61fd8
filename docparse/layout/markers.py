"""Bullets and numbers that open an item or a heading, in any script, and how they count."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from docparse.language.labels import ROMAN as _ROMAN
from docparse.language.labels import division_in

BULLETS = "•◦▪▫●○■█□◆◇❖►▶▸‣⁃∙·➢➣➤➔→⇒✓✔✗✘※☐☒☑❑❒◾★♦◊»›・▷◎❍⚫⬤➡➜\ue000-\uf8ff\ufffd"
DASHES = "-–—‒−"
_ALPHABETS = (
    ascii_lowercase,
    ascii_uppercase,
    "абвгдежзиклмнопрстуф",
    "αβγδεζηθ",
    "가나다라마바사아자차카타파하",
    "アイウエオカキクケコ",
    "กขคงจฉชซฌญ",
    "कखगघङचछजझञ",
    "אבגדהוזחטי",
    "أبجدهوزحطي",
)
_HAN = "[一二三四五六七八九十]{1,3}"
_ENCLOSED = "①-⒇ⓐ-ⓩ❶-➓㈠-㈩㉮-㉻"
_ROMAN_VALUES = {"i": 1, "v": 5, "x": 10}
_COUNTER = rf"(?:\d{{1,3}}|[{''.join(_ALPHABETS)}]|{_ROMAN}|{_ROMAN.upper()}|{_HAN})"
_SPACED = rf"\(?{_COUNTER}\)|{_COUNTER}\.|\[\d{{1,3}}\]|\([a-z]{{2}}\)|[٠-٩۰-۹]{{1,2}} ?-"
_UNSPACED = rf"[（(]?{_COUNTER}）|{_COUNTER}[、．](?!\d)|[{_ENCLOSED}]"
_RUN_IN = rf"(?:\(?{_COUNTER}\)|\d{{1,2}}\.)(?=—\(|[^\W\x00-\u052f])"
_DECIMAL = r"(?:\d{1,2}|[A-Z]|[IVX]{2,4})(?:\.\d{1,2})+"
_CLAUSE = rf"{_DECIMAL}(?:\.|(?=\s+[A-ZÀ-Ý][a-zà-ÿ ]))"  # 2.3.1, but not 2.3 kg
# Marks that are also signs: a section's, a quotation's or an option's.
_RARE_BULLET = r"§\s+(?![\d\s])|>\s+(?=[A-ZÀ-Ý])|-(?=[A-ZÀ-Ý][a-zà-ÿ]{2})"

BULLET = re.compile(rf"(?:[{BULLETS}]\s*|[{DASHES}*o]\s+|{_RARE_BULLET})(?=\S)")
ENUMERATOR = re.compile(rf"(?:(?:{_SPACED}|{_CLAUSE})\s+|(?:{_UNSPACED}|{_RUN_IN})\s*)(?=\S)")
MARKER = re.compile(rf"[{BULLETS}\-–‒*o§]|{_SPACED}|{_UNSPACED}")
# A number that could as well be an amount. It opens an item only as one of a series.
BARE_NUMBER = re.compile(rf"{_DECIMAL}\s+(?=\D)|\d{{1,3}}\s+(?=[\"“„«(]?[^\W\d_a-zß-ÿа-я])")
# Its groups are the first number, and the numbers after that.
SECTION_NUMBER = re.compile(
    rf"(?:(\d{{1,2}}|[A-Z](?=\.\d))((?:\.\d{{1,2}})*)\.?|(?:{_ROMAN.upper()}|[A-Z가나다라마바사아])\.)(?:\s+|$)"
    rf"|(?:{_HAN}、|[（(]{_HAN}[）)]|\d{{1,2}}[、．](?!\d))\s*"
)
_NAMED = "article", "section"  # the divisions that run into their text
_AFTER_A_NAME = re.compile(r"(?:\.\d{1,3})*[.:]?(?=\s*[(（]|\s+[^\W\d_a-zß-ÿа-я])")
_SIGNAL = re.compile(r"!|(?:!\s)?[^\W\d_]{3,11}")
_SHAPE = re.compile(r"(\W*)([\w.]*\w)(.*)")


class Count(NamedTuple):
    """One reading of a marker: `(c)` is the third of the style `(a)`."""

    style: str
    value: tuple[int, ...]  # 2.3 is (2, 3)

    @property
    def is_decimal(self) -> bool:
        return self.style == "1"

    @property
    def is_named(self) -> bool:
        return self.style in _NAMED

    def follows(self, other: "Count") -> bool:
        *start, last = self.value
        return self.style == other.style and other.value == (*start, last - 1)


def number_in(text: str) -> str:
    """Returns the number that may open an item: `(a)`, `2.5` or `Section 2.01.`"""
    if found := ENUMERATOR.match(text) or BARE_NUMBER.match(text):
        return found[0].strip()
    named = division_in(text)
    rest = named and named.kind in _NAMED and _AFTER_A_NAME.match(text, named.end)
    return text[: rest.end()] if rest else ""


def is_signal(text: str) -> bool:
    """Tells whether it is a word that flags a note, such as TIP or CAUTION, or their `!`."""
    return _SIGNAL.fullmatch(text) is not None and text == text.upper()


@lru_cache(maxsize=1024)
def counts_of(marker: str) -> tuple[Count, ...]:
    """Returns the ways to read a marker: none for a bullet, and two for `(i)`."""
    if named := division_in(marker):
        later = map(int, re.findall(r"\d+", marker[named.end :]))
        return (Count(named.kind, (named.number[0], *later)),)
    plain = unicodedata.normalize("NFKC", marker.strip())
    if not (found := _SHAPE.fullmatch(plain)):
        return ()
    before, counter, after = found.groups()
    frame = "○{}" if len(marker.strip()) == 1 and not marker.strip().isdecimal() else before + "{}"
    frame += after.strip().removeprefix(".")
    if "." in counter or counter.isdecimal():
        parts = (int(p) if p.isdecimal() else sum(map(ord, p)) for p in counter.split("."))
        return (Count(frame.replace("{}", "1"), tuple(parts)),)
    readings = [
        (letters[0], letters.index(counter[0]) + 1 + len(letters) * (len(counter) - 1))
        for letters in _ALPHABETS
        if counter[0] in letters and len(set(counter)) == 1 and marker != "o"
    ]
    if re.fullmatch(_ROMAN, counter.lower()):
        readings.insert(0, ("i" if counter.islower() else "I", _roman(counter)))
    elif counter.isnumeric():
        total = 0
        for digit in (int(unicodedata.numeric(char)) for char in counter):
            total = max(total, 1) * digit if digit == _ROMAN_VALUES["x"] else total + digit
        readings.append(("一" if counter.isalpha() else "❶", total))
    return tuple(Count(frame.replace("{}", first), (value,)) for first, value in readings)


def _roman(numeral: str) -> int:
    values = [_ROMAN_VALUES[letter] for letter in numeral.lower()]
    return sum(-a if a < b else a for a, b in pairwise([*values, 0]))
