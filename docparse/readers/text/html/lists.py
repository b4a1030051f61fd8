"""The labels of list items."""

import re

from docparse.readers.numerals import numeral
from docparse.readers.office.xml import integer
from docparse.readers.text.html.element import Element

LISTS = ("ul", "ol", "menu", "dir")
_NUMERALS = {
    "1": "decimal", "a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman",
    "decimal": "decimal", "decimal-leading-zero": "decimalZero", "lower-greek": "lowerGreek",
    "lower-alpha": "lowerLetter", "lower-latin": "lowerLetter", "upper-alpha": "upperLetter",
    "upper-latin": "upperLetter", "lower-roman": "lowerRoman", "upper-roman": "upperRoman",
}  # fmt: skip


class Numbering:
    def __init__(self, element: Element) -> None:
        self._numerals = _numerals(element) or ("decimal" if element.tag == "ol" else None)
        self._step = -1 if "reversed" in element.attributes else 1
        first = sum(child.tag == "li" for child in element.node.iter()) if self._step < 0 else 1
        self._next = integer(element.get("start"), first)

    def label(self, item: Element) -> str:
        number = integer(item.get("value"), self._next)
        self._next = number + self._step
        numerals = _numerals(item) or self._numerals
        return f"{numeral(number, numerals) or number}." if numerals else "•"


def word_level(paragraph: Element) -> int:
    """Returns the level of a list item that Word saved, or 0.

    Word and Outlook save an item as a paragraph, with its label under `mso-list: Ignore`.
    """
    stated = paragraph.style.get("mso-list")
    level = stated and re.search(r"level([1-9])", stated)
    return int(level[1]) if level else 0


def _numerals(element: Element) -> str | None:
    names = [*element.style.get("list-style", "").split(), element.get("type")]
    return next((_NUMERALS[name] for name in names if name in _NUMERALS), None)
