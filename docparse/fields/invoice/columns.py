"""The heads of the item table's columns."""

import re
from dataclasses import dataclass

from docparse.fields.invoice.labels import meaning_of, words_of
from docparse.fields.invoice.vocabulary import NOTHING, Is, Meaning
from docparse.fields.lines import Piece, PrintedLine, Rows, overlap

_KINDS = Is.DESCRIPTION | Is.QUANTITY | Is.PRICE | Is.AMOUNT
_FIGURE = re.compile(r"\d[.,]\d\d(?! ?%)|\d{3}")
_BAND_GAP = 0.7  # font sizes between the lines of one head
_BAND_ROWS = 4  # rows by which a header may reach up or down


@dataclass(eq=False)
class Header:
    """The header rows of a table of items, and the kind of each column head."""

    first_row: int
    last_row: int
    heads: list[tuple[Piece, Is]]

    def kind_over(self, piece: Piece | PrintedLine) -> Is:
        """The kind of the column that the piece stands in."""
        head = self.head_over(piece)
        return next((kind for other, kind in self.heads if other is head), NOTHING)

    def head_over(self, piece: Piece | PrintedLine) -> Piece | None:
        """The head of the piece's column. Of stacked heads, one that names its kind."""
        over = [
            (bool(kind), overlap(h, piece), h) for h, kind in self.heads if overlap(h, piece) > 0
        ]
        if over:
            return max(over, key=lambda item: item[:2])[2]
        nearest = max((head for head, _ in self.heads), key=lambda head: overlap(head, piece))
        return nearest if overlap(nearest, piece) > -4 * nearest.line.size else None

    def of_kind(self, kind: Is) -> list[Piece]:
        """The heads of that kind, from right to left."""
        return sorted((head for head, its in self.heads if its is kind), key=lambda h: -h.right)


def find_headers(rows: Rows) -> list[Header]:
    """Finds the rows that name columns of several kinds, one of them amounts or prices."""
    headers: list[Header] = []
    for index, row in enumerate(rows):
        if (headers and index <= headers[-1].last_row) or not _has_no_figures(row):
            continue
        if not any(
            kind in (Is.DESCRIPTION, Is.QUANTITY, Is.PRICE)
            for line in row
            for _, kind in _heads(line)
        ):
            continue
        first, last = _band_end(rows, index, -1), _band_end(rows, index, 1)
        heads = [head for band in rows[first : last + 1] for line in band for head in _heads(line)]
        kinds = {kind for _, kind in heads if kind}
        if len(kinds) > 1 and kinds & {Is.AMOUNT, Is.PRICE} and len({h.line for h, _ in heads}) > 1:
            headers.append(Header(first, last, heads))
    return headers


def is_heading(line: PrintedLine) -> bool:
    """Whether it is made of the heads of several columns."""
    words = meaning_of(line)
    return words.unknown < 2 and (words.concepts & _KINDS).value.bit_count() > 1


def _has_no_figures(row: list[PrintedLine]) -> bool:
    return not any(_FIGURE.search(line.text) for line in row)


def _band_end(rows: Rows, index: int, step: int) -> int:
    """The header's first (`step` -1) or last (1) row, starting from the row at `index`."""
    for _ in range(_BAND_ROWS):
        if not 0 <= index + step < len(rows):
            break
        here, there = rows[index][0], rows[index + step]
        gap = max(there[0].top - here.bottom, here.top - there[0].bottom)
        is_prose = any(meaning_of(line).unknown > 2 for line in there)
        # Below, the first line of a description may come before its item's figures.
        is_description = step > 0 and gap > 0 and len(there) == 1 and meaning_of(there[0]).unknown
        if there[0].page != here.page or gap > _BAND_GAP * here.size:
            break
        if is_prose or is_description or not _has_no_figures(there):
            break
        index += step
    return index


def _heads(line: PrintedLine) -> list[tuple[Piece, Is]]:
    """A line's column heads with their kinds. Heads that stand close share a line."""
    whole = meaning_of(line)
    if whole.unknown > 3:
        return [(Piece(line, 0, len(line.text)), NOTHING)]
    if (
        (whole.has(Is.PRICE) and whole.has(Is.AMOUNT) and len(line.text.split()) > 1)
        or (whole.has(Is.QUANTITY) and whole.has(_KINDS & ~Is.QUANTITY | Is.TOTAL))
        or ("%" in line.text[:-2] and whole.has(Is.AMOUNT))
    ):
        return [(word, _kind(meaning_of(line, word.text))) for word in words_of(line)]
    return [(Piece(line, 0, len(line.text)), _kind(whole))]


def _kind(head: Meaning) -> Is:
    if head.has(Is.QUANTITY) or (head.has(Is.COUNTED) and head.is_only(Is.OTHER)):
        return Is.QUANTITY
    is_tax = head.has(Is.TAX) and not head.has(Is.NET | Is.GROSS | Is.TOTAL)
    if is_tax or head.has(Is.DISCOUNT | Is.NUMBER | Is.DATE):
        return NOTHING
    if head.has(Is.PRICE) and not head.has(Is.TOTAL):
        return Is.PRICE
    if head.has(Is.AMOUNT | Is.TOTAL | Is.SUBTOTAL | Is.NET | Is.GROSS):
        return Is.AMOUNT
    return head.concepts & Is.DESCRIPTION
