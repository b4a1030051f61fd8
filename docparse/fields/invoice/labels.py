"""The label of a value: the words before it, or those above it."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from docparse.fields.invoice.vocabulary import Is, Meaning, meaning
from docparse.fields.lines import Piece, PrintedLine, Rows, neighbours, overlap
from docparse.language.dates import find_dates

_WORD_GAP = 1.3  # font sizes; lines closer than this may be one label in a wide font
_ABOVE_REACH = 2.2  # font sizes from a value up to the next line of its column
_ABOVE_LINES = 8  # lines above a value that are searched for its label
_FAR_LABEL = 3  # font sizes between a value and a label that may be another value's
_COUNT = re.compile(r"-?\d[\d.,]* ?[^\W\d]{1,6}\.? ?")
# An earlier value in the line ends the label. Rates and codes in brackets are part of it.
_VALUE = re.compile(r"(?<![(\d.,])(?:\d[\d.,/-]{3,}|\d{3})(?![\d.,]* ?[%)])\S*|[|•·;]| - (?=\D)")


class ValueLabel(NamedTuple):
    """What a value's label means, and how closely it belongs to the value."""

    meaning: Meaning
    is_direct: bool  # no other value stands between it and this one
    is_far: bool = False  # so it may just as well be the label of what is below it


def meaning_of(line: PrintedLine, text: str | None = None) -> Meaning:
    """The meaning of a line, or of `text` from it. After OCR, a word may be a letter off."""
    return meaning(line.text if text is None else text, line.confidence is not None)


def label_before(rows: Rows, value: Piece) -> ValueLabel:
    """The nearest label to the left of a value, in its row."""
    is_direct = True
    for text, right in _texts_before(rows, value):
        if right < value.line.left and _is_cell(text, right, rows[value.line.row]):
            is_direct = False
            continue
        dates = find_dates(text)
        for date in reversed(dates):
            text = f"{text[: date.start]}0000{text[date.end :]}"
        parts = _VALUE.split(text)
        for index, part in enumerate(reversed(parts)):
            # In "Cashier: Ann Date:", only the words after the first colon can be the label.
            found = meaning_of(value.line, re.split(r":(?=.*[^\W\d]{2})", part)[-1])
            if found.is_only(Is.NUMBER):
                found = meaning_of(value.line, part)
            if found:
                is_far = value.left - right > _FAR_LABEL * value.line.size and ":" not in part
                return ValueLabel(found, is_direct and index <= bool(dates), is_far)
        is_direct = is_direct and len(parts) == 1
    return ValueLabel(Meaning(), False)


def label_above(rows: Rows, value: Piece) -> ValueLabel:
    """The head of the value's column, which may take two lines."""
    is_direct = True
    for line in islice(neighbours(rows, value, -1, _ABOVE_REACH), _ABOVE_LINES):
        if not meaning_of(line):
            is_direct = False
            continue
        if _VALUE.search(line.text):
            break
        head = line.text
        if any(
            other is not value.line and overlap(other, line) > 0 for other in rows[value.line.row]
        ):
            head = " ".join(word.text for word in words_of(line) if overlap(word, value) > 0)
        upper = next(neighbours(rows, line, -1, 0.5), None)
        if upper and (upper.text + line.text).isalpha() and not meaning_of(upper).unknown:
            head = f"{upper.text} {head}"
        return ValueLabel(meaning_of(line, head), is_direct)
    return ValueLabel(Meaning(), False)


def words_of(line: PrintedLine) -> list[Piece]:
    """A line's words, each with its place."""
    return [Piece(line, *word.span()) for word in re.finditer(r"\S+", line.text)]


def _is_cell(text: str, right: float, row: list[PrintedLine]) -> bool:
    """Whether the text is an item's "60 pcs" or "19 % VAT", which labels nothing."""
    if not meaning(text).has(Is.TAX):
        return bool(_COUNT.fullmatch(text))
    figures = [line for line in row if re.search(r"\d", line.text)]
    before = sum(line.right <= right for line in figures)
    return before > 2 and (text[0].isdigit() or len(figures) - before > 1)


def _texts_before(rows: Rows, value: Piece) -> Iterator[tuple[str, float]]:
    """Yields the texts left of a value, nearest first, each with its right edge.

    Lines that nearly touch are one.
    """
    row = rows[value.line.row]
    text, left, right = value.line.text[: value.start], value.line.left, value.left
    for line in reversed(row[: row.index(value.line)]):
        if text.strip() and left - line.right > _WORD_GAP * line.size:
            yield text, right
            text = ""
        right = right if text.strip() else line.right
        text, left = f"{line.text} {text}", line.left
        if line.text.startswith("/") and (upper := next(neighbours(rows, line, -1, 0.8), None)):
            text = f"{upper.text} {text}"  # the second of a value's two labels
    yield text, right
