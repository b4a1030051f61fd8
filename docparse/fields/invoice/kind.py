"""What kind of document it is: an invoice, a credit note, a till's receipt, or none of them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docparse.fields.invoice.figures import Figure, Role
from docparse.fields.invoice.labels import meaning_of
from docparse.fields.invoice.vocabulary import TITLE, Is, Meaning
from docparse.fields.lines import PrintedLine, Rows
from docparse.language.numbers import find_numbers

_TITLE_ROWS = 30  # rows at the top of the first page that may hold a title
_EQUAL_TITLES = 1.1  # the ratio up to which two titles' heights count as equal
_TIME = re.compile(r"(?<![\d:])[012]?\d:[0-5]\d(?!\d)")
_ORDINAL = re.compile(r"^\d(?:\.|st|nd|rd|e|ère|ème) ")  # "2nd reminder"
_NUMBER = re.compile(r"(?:(?<=[a-z.:°#] )(?!NO|NR)[A-Z]{1,3} )?\S*\d")  # with its series: "CN 9"
_SLIM = 1.7  # height over width, above which the print is on a till's strip and not on a sheet
_WIDEST_TILL = 64  # characters across a till's strip, at the usual width of one


class Title(NamedTuple):
    line: PrintedLine
    meaning: Meaning


def titles(rows: Rows) -> Iterator[Title]:
    """Yields the first page's lines that name the document, as "Invoice" and "Invoice no." do.

    "Gutschrift 5,00" is a row, not a title.
    """
    for row in rows[:_TITLE_ROWS]:
        if row[0].page != rows[0][0].page:
            return
        if has_amount(row):
            continue
        for line in row:
            found = meaning_of(line, _NUMBER.split(_ORDINAL.sub("", line.text))[0])
            names = TITLE | Is.NO_INVOICE
            beside = (
                Is.NUMBER
                | Is.DATE
                | Is.GREETING
                | (Is.OTHER if found.has(Is.NO_INVOICE) else names)
            )
            if found.has(names) and found.is_only(names | beside):
                yield Title(line, found)


def has_own_title(rows: Rows) -> bool:
    """Whether it has a title beyond the labels of a number and a date, which a reminder has too."""
    return any(_is_bare(title) or ":" not in title.line.text for title in titles(rows))


def is_credit_note(rows: Rows) -> bool:
    """Whether no title is clearly larger than one that says "Credit note"."""
    if any(meaning_of(line).has(Is.SELF_BILLED) for row in rows for line in row):
        return False
    sizes = [
        (line.size, found.has(Is.CREDIT_NOTE) and not (found.has(Is.INVOICE) and "/" in line.text))
        for line, found in titles(rows)
        if found.has(TITLE)
    ]
    credit = max((size for size, is_credit in sizes if is_credit), default=0)
    return credit > 0 and credit * _EQUAL_TITLES >= max(size for size, _ in sizes)


def other_title(rows: Rows) -> PrintedLine | None:
    """The title of another kind of document, such as "Quotation", if that is what this is."""
    found = list(titles(rows))
    others = [t for t in found if t.meaning.has(Is.NO_INVOICE) and not t.meaning.has(Is.DATE)]
    own = [t for t in found if not t.meaning.has(Is.NO_INVOICE)]
    if not any(title.meaning.has(Is.INVOICE | Is.CREDIT_NOTE) or _is_bare(title) for title in own):
        return next((title.line for title in others if _is_bare(title) or not own), None)
    # An invoice's "Delivery note" may head a column, so it must stand out or stand first.
    largest = max(title.line.size for title in own)
    for title in filter(_is_bare, others):
        is_first = title is found[0] and not any(map(_is_bare, own))
        if title.line.size > largest * _EQUAL_TITLES or (
            is_first and title.line.size >= largest / _EQUAL_TITLES
        ):
            return title.line
    return None


def is_from_a_till(rows: Rows, figures: list[Figure]) -> bool:
    """Whether it is a narrow slip with the time of day or change, or the scan of a long one."""
    lines = [line for row in rows for line in row]
    if not lines or lines[0].page != lines[-1].page:
        return False
    letter = sum(line.right - line.left for line in lines) / sum(len(line.text) for line in lines)
    width = max(line.right for line in lines) - min(line.left for line in lines)
    is_long = lines[-1].bottom - lines[0].top > _SLIM * width
    is_of_a_sale = has_time(lines) or any(figure.role is Role.CHANGE for figure in figures)
    has_amounts = any(figure.role and figure.number.is_money for figure in figures)
    is_narrow = width <= letter * _WIDEST_TILL
    is_scanned_strip = is_long and is_narrow and lines[0].confidence is not None
    return has_amounts and (is_scanned_strip or (is_of_a_sale and (is_long or is_narrow)))


def has_amount(row: list[PrintedLine]) -> bool:
    """Whether any of the lines prints an amount of money."""
    return any(number.is_money for line in row for number in find_numbers(line.text, None))


def has_time(row: list[PrintedLine]) -> bool:
    """Whether any of the lines prints a time of day."""
    return any(_TIME.search(line.text) for line in row)


def _is_bare(title: Title) -> bool:
    return not title.meaning.has(Is.NUMBER | Is.DATE)
