"""Every number on the pages, with the part that its label gives it in the sums."""

import re
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from functools import lru_cache

from docparse.fields.invoice.labels import label_above, label_before, meaning_of
from docparse.fields.invoice.vocabulary import TITLE, Is, Meaning
from docparse.fields.lines import Piece, PrintedLine, Rows
from docparse.language.dates import find_dates
from docparse.language.numbers import Number, decimal_mark, find_numbers


class Role(Enum):
    """The part that a number plays in an invoice's sums."""

    GROSS = auto()
    TOTAL = auto()
    DUE = auto()
    NET = auto()
    SUBTOTAL = auto()
    AMOUNT = auto()
    TAX = auto()
    DISCOUNT = auto()
    CHARGE = auto()
    ROUNDING = auto()
    PAID = auto()
    CHANGE = auto()
    CARRIED = auto()
    EARLIER = auto()
    COUNT = auto()


@dataclass(eq=False)
class Figure:
    """A number as printed, with its label and its role."""

    piece: Piece
    number: Number
    label: Meaning  # the words before it in its row
    role: Role | None = None
    vagueness: int = 0  # words of its label that do not fit the role
    is_headed: bool = False  # its role comes from the head of its column

    @property
    def value(self) -> Decimal:
        return self.number.value

    @property
    def line(self) -> PrintedLine:
        return self.piece.line

    @property
    def ends_line(self) -> bool:
        """Whether nothing follows it in its line, but for a tax code or a footnote mark."""
        return len(self.line.text[self.piece.end :].strip(" .*")) <= 3

    def is_plainly(self, *roles: Role) -> bool:
        """Whether its own label gives it one of these roles, with no word that does not fit."""
        return self.role in roles and not self.vagueness and not self.is_headed


def find_figures(rows: Rows) -> list[Figure]:
    """Returns every number on the pages, in reading order."""
    mark = decimal_mark(_cleaned(line) for row in rows for line in row)
    figures = []
    for row in rows:
        in_row = [
            Figure(piece, number, label_before(rows, piece).meaning)
            for line in row
            for number in find_numbers(_cleaned(line), mark)
            for piece in [Piece(line, number.start, number.end)]
        ]
        for index, figure in enumerate(in_row):
            _assign_role(rows, figure, in_row[:index], in_row[index + 1 :])
        figures += in_row
    return figures


@lru_cache(maxsize=1024)
def role_of(label: Meaning) -> Role | None:
    """The role that a label gives its number. The first rule that applies decides."""
    has, sums = label.has, Is.TOTAL | Is.AMOUNT
    is_gross = has(Is.GROSS) and not has(Is.PRICE)
    rules = (
        (has(Is.CARRIED), Role.CARRIED),
        (has(Is.EARLIER), Role.EARLIER),
        (has(Is.CHANGE), Role.CHANGE),
        (has(Is.QUANTITY | Is.LEGAL) or (has(Is.NUMBER) and not has(sums)), Role.COUNT),
        (has(Is.TAX) and has(Is.INCLUDED), Role.TAX),
        (has(Is.SUBTOTAL), Role.SUBTOTAL),
        (has(Is.DUE) and (is_gross or not has(Is.TAX)), Role.DUE),
        (has(Is.DISCOUNT) and not has(Is.PAID | Is.TOTAL), Role.DISCOUNT),
        (
            has(Is.CHARGE) and not has(Is.TOTAL) and (has(Is.GROSS | Is.NET) or not has(Is.TAX)),
            Role.CHARGE,
        ),
        (is_gross, Role.GROSS),
        (has(Is.NET) and not has(Is.PRICE), Role.NET),
        (has(Is.DISCOUNT) and not has(Is.PAID), Role.DISCOUNT),
        (has(Is.ROUNDING), Role.ROUNDING),
        (has(Is.TAX), Role.TAX),
        (has(Is.CHARGE), Role.CHARGE),
        (has(Is.PAID), Role.PAID),
        (has(Is.TOTAL) or (has(Is.AMOUNT) and has(TITLE)), Role.TOTAL),
        (has(Is.AMOUNT), Role.AMOUNT),
    )
    return next((role for applies, role in rules if applies), None)


def _assign_role(rows: Rows, figure: Figure, earlier: list[Figure], later: list[Figure]) -> None:
    """Sets a figure's role from its label, or from the head of its column.

    Of several amounts after one label, the last is meant; the others go by their columns.
    """
    number, label, line = figure.number, figure.label, figure.line
    if not number.is_money:
        is_whole_amount = not later and not number.is_percent and number.end == len(line.text)
        if not is_whole_amount or label.unknown or label.has(Is.DESCRIPTION | Is.OTHER):
            return
    same_label = [f for f in earlier if f.number.is_money and f.label == label]
    is_last = not any(f.number.is_money and f.label == label for f in later)
    figure.role = role_of(label) if is_last else None
    figure.vagueness = (
        label.unknown
        + label.has(Is.OTHER | Is.PRICE | Is.SELLER | Is.DESCRIPTION)
        + (not figure.ends_line)
    )
    if label.has(Is.TAX) and is_last and _is_rate_of(figure, same_label, earlier):
        figure.role = Role.TAX
        return
    is_unclear = not figure.role or label.unknown > 2
    if (
        number.is_money
        and (is_unclear or same_label)
        and not meaning_of(line, line.text[: number.start])
    ):
        head = label_above(rows, figure.piece).meaning
        headed = role_of(head) if head.unknown < 2 else None
        # A column "with tax" may be taken for the tax's own, but it holds the row's largest amount.
        is_largest = all(abs(figure.value) > abs(other.value) for other in same_label)
        if headed and (is_unclear or (headed is Role.TAX and not is_largest)):
            figure.role, figure.vagueness, figure.is_headed = headed, head.unknown, True


def _is_rate_of(figure: Figure, bases: list[Figure], earlier: list[Figure]) -> bool:
    rates = [f.value / 100 for f in earlier if f.number.is_percent]
    return any(abs(base.value * rate - figure.value) < 0.02 for base in bases for rate in rates)


def _cleaned(line: PrintedLine) -> str:
    """A line's text with dates blanked and slips of OCR corrected.

    Each character keeps its offset.
    """
    text = line.text
    for date in find_dates(text):
        text = text[: date.start] + " " * (date.end - date.start) + text[date.end :]
    # A letter for a currency, as the rand has, or a sign that was misread.
    text = re.sub(r"(?<!\S)[A-Za-z](?=\d+(?:[ ,]\d{3})*[.,]\d\d(?!\S))", " ", text)
    if line.confidence is None:
        return text
    text = re.sub(r"(?<=[\d.,])[Oo](?![A-Za-z]{2})|O(?=[.,] ?\d)", "0", text)
    return re.sub(r"(?<![\d.,])(\d+)(?: ([.,])|([.,]) )(\d\d)(?![\d.,])", r"\1\2\3\4 ", text)
