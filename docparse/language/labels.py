"""Tells what a line announces by its words: a total, a caption, a chapter, a page's number."""

import re
import unicodedata
from itertools import pairwise
from typing import NamedTuple

from docparse.language import words
from docparse.language.digits import western
from docparse.language.patterns import Label, WordPattern
from docparse.language.words import Kind

ROMAN = r"(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})"
CAPTION = Label(
    "table",
    "figure",
    "exhibit",
    then=r"\.?\s*(?:[A-Za-z]{0,3}[.-]?\d+(?:[.\-–]\d+)*[a-zA-Z]?|\(\d+\)(?=:| [ء-ي])|[IVX]+\b)"
    r"(?:\s*[.:：|–—>\]〉-]|\s*$|\s+[^a-zß-ÿа-я,)])",
)
SOURCE_NOTE = Label("source", then=r"\s*[:.：]")

_PAGE = rf"(?:(?:[A-Za-z]-)?(?:\d{{1,4}}|(?i:{ROMAN})))"
_AROUND = r"[-–—|\[\]()\s]*"
_BARE_PAGE = re.compile(rf"{_AROUND}{_PAGE}(?:\s*/\s*\d{{1,4}})?{_AROUND}")
_NAMED_PAGE = WordPattern(
    rf"{_AROUND}(?:{{page}}[.:]?\s*)?{_PAGE}(?:\s*{{page}})?"
    rf"(?:[\s,，/]*(?:{{of}}|/)\s*\d{{1,4}}(?:\s*{{page}})?)?{_AROUND}"
)
_ENDS_AS_A_PAGE = re.compile(r"(?:\d\W*\w{0,3}|\b[IVXivx]+)\W*$")
_LONGEST_PAGE_NUMBER = 30  # characters, as in "Page 3 of 9"

_DATE_LINE = WordPattern(
    r"(?:\d\d?\.? (?:{of} )?)?{month}\.? (?:\d\d?, |{of} )?\d{4}(?: \w\.)?"
    r"|\d{4} ?[年년] ?\d\d? ?[月월](?: ?\d\d? ?[日일])?"
)
_IMPRINT = re.compile(r"(?i)©|https?:|www\.|\bno\. ?\d|\.(?:com|org|edu|gov)\b|\bpage \d")
_YEAR = re.compile(r"\d{4}")
_LONGEST_DATE = 32  # characters of a line that is only a date

_DIVISIONS: tuple[Kind, ...] = ("part", "chapter", "article", "section", "note")
_COUNTER_AFTER = re.compile(r"\s*\(?(\d+)(?:[º°)]|([A-Za-z])?\b)|\s+((?i:[IVX]+|[A-Z]))\b")
_COUNTER_WITHIN = re.compile(r"([第제]?)\s*([\d一二三四五六七八九十百零〇]{1,6})(\s*)")
_ROMAN_VALUES = {"I": 1, "V": 5, "X": 10}


class Division(NamedTuple):
    """The name of a part of a document: "Chapter 7A", "§ 3", "第三章"."""

    kind: Kind
    number: tuple[int, str]  # 7A is (7, "A"), and B is (0, "B")
    end: int  # of the name, in its line


def is_caption_or_source(text: str) -> bool:
    """Tells whether the text starts a caption, or names a source."""
    return bool(CAPTION.match(text) or SOURCE_NOTE.match(text))


def is_total(label: str) -> bool:
    """Whether a row's label begins or ends with a word for a total."""
    if not label.isascii() and all(len(word) == 1 for word in label.split()):
        label = "".join(label.split())  # 合 計
    return bool(words.opening(label, "total")) or words.ends_with(label, "total")


def says_continued(text: str) -> bool:
    """Whether a line says that something goes on: "Assets (continued)", "Fortsetzung von S. 3".

    A single word counts only in brackets or at the end, unlike that of "Continued operations".
    """
    text = western(text)
    return any(
        " " in text[start:end]
        or "(" in text[max(start - 1, 0) : start + 1]
        or not any(map(str.isalpha, text[end:]))
        for start, end in words.spans(text, "continued")
    )


def is_page_number(text: str) -> bool:
    """Whether the text is no more than that: 7, – iv –, Page 3 of 9, стр. 3, 第3页 共9页."""
    if len(text) > _LONGEST_PAGE_NUMBER or not _ENDS_AS_A_PAGE.search(text):
        return False
    return bool(_BARE_PAGE.fullmatch(text) or _NAMED_PAGE.fullmatch(text))


def is_date_line(text: str) -> bool:
    """Whether the text is only a date with its month's name, with or without a day."""
    return len(text) < _LONGEST_DATE and bool(_YEAR.search(text) and _DATE_LINE.fullmatch(text))


def is_imprint(text: str) -> bool:
    """Whether the text speaks of its publication: a copyright, an address, a journal's volume."""
    return bool(_IMPRINT.search(text)) or words.mentions(text, "imprint")


def is_usual_heading(text: str) -> bool:
    """Whether many documents have a section of this name: "Introduction", "参考文献"."""
    return words.is_word(text, "abstract", "introduction", "heading")


def is_division(text: str) -> bool:
    """Whether the text is a division's name alone, without a title."""
    return bool((division := division_in(text)) and division.end == len(text))


def division_in(text: str) -> Division | None:
    """The division that the text begins by naming."""
    if end := words.opening(text, *_DIVISIONS):
        if not (found := _COUNTER_AFTER.match(text, end)):
            return None
        digits, letter, letters = (group.upper() for group in found.groups(""))
        number = (int(digits), letter) if digits else _lettered(letters)
        return Division(_kind_of(text), number, found.end())
    if found := _COUNTER_WITHIN.match(text):
        # The data files write # for the number: 第#章, #. bölüm, # §.
        lead = f"{found[1]}#{'' if found[1] else found[3]}"
        if end := words.opening(name := lead + text[found.end() :], *_DIVISIONS):
            return Division(_kind_of(name), (_counted(found[2]), ""), found.end() + end - len(lead))
    return None


def _kind_of(name: str) -> Kind:
    return max(_DIVISIONS, key=lambda kind: words.opening(name, kind))


def _lettered(letters: str) -> tuple[int, str]:
    if not set(letters) <= _ROMAN_VALUES.keys():
        return 0, letters
    values = [_ROMAN_VALUES[letter] for letter in letters]
    return sum(-a if a < b else a for a, b in pairwise([*values, 0])), ""


def _counted(numerals: str) -> int:
    """The value of digits, or of Chinese numerals such as 二十三."""
    total = digits = 0
    for value in map(int, map(unicodedata.numeric, numerals)):
        if value < 10:
            digits = 10 * digits + value
        else:
            total, digits = total + (digits or 1) * value, 0
    return total + digits
