"""Which lines are about the seller, and which about the buyer."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import islice

from docparse.fields.invoice.findings import Found
from docparse.fields.invoice.labels import meaning_of
from docparse.fields.invoice.names import LEGAL_FORM, after_label, firm_key
from docparse.fields.invoice.vocabulary import Is, Meaning
from docparse.fields.lines import PrintedLine, Rows, neighbours
from docparse.language.spelling import squeeze

BLOCK_LINES = 6  # lines of a party's name and address
BLOCK_GAP = 1.6  # font sizes between two lines of one address
_LONGEST_BLOCK = 12  # lines, with contacts and registrations


class Side(Enum):
    """The party that a line is about."""

    SELLER = auto()
    BUYER = auto()


class Parties:
    """The lines outside the table of items, and whose each is."""

    def __init__(
        self,
        rows: Rows,
        item_rows: range,
        vendor: Found[str] | None,
        total: PrintedLine | None,
        is_till: bool,
    ) -> None:
        self.rows, self._total, self._is_till = rows, total, is_till
        self.lines = [line for row in rows for line in row if line.row not in item_rows]
        self._seller = firm_key(vendor.value) if vendor else ""
        labels = (line for line in self.lines if party_of(line) is Is.BUYER)
        self._buyers = {
            one for label in labels for one in islice(block_of(rows, label), BLOCK_LINES)
        }

    def side_of(self, line: PrintedLine) -> Side | None:
        """Whose a line is, by the name or label that heads its block.

        Below the total is the seller's footer.
        """
        is_at_foot = self._total is not None and line.row > self._total.row
        for above in (line, *islice(neighbours(self.rows, line, -1, BLOCK_GAP), _LONGEST_BLOCK)):
            party, words = party_of(above), meaning_of(above)
            if party is Is.SELLER or (self._seller and self._seller in squeeze(above.text)):
                return Side.SELLER
            is_theirs = words.has(Is.YOURS) and not is_at_foot and above.text[0].isupper()
            if party is Is.BUYER or above in self._buyers or (is_theirs and words.unknown < 2):
                return Side.BUYER
            if LEGAL_FORM.search(above.text) and not is_at_foot:
                return None
        return Side.SELLER if is_at_foot or self._is_till else None


def party_of(line: PrintedLine) -> Is | None:
    """Whose name the line announces, if anyone's."""
    label, colon, _ = line.text.partition(":")
    words = meaning_of(line, label)
    if words.has(Is.PAYEE) and not words.has(Is.BUYER):
        return Is.PAYEE
    lead = line.text[: after_label(line)]
    if lead[:1].isalpha() and line.text[len(lead)].isupper():
        return Is.BUYER if meaning_of(line, lead).has(Is.BUYER) else Is.SELLER
    if re.search(r"\d", label) or (label.isupper() and not colon and words.has(Is.DATE)):
        return None
    if words.has(Is.BUYER | Is.CUSTOMER) and words.is_only(
        Is.BUYER | Is.CUSTOMER | Is.OTHER | Is.NAME | Is.DESCRIPTION | Is.INVOICE
    ):
        return Is.BUYER
    if words.has(Is.SELLER) and words.is_only(Is.SELLER | Is.NAME | Is.DESCRIPTION):
        return Is.SELLER
    return None


def block_of(rows: Rows, label: PrintedLine) -> Iterator[PrintedLine]:
    """The label's line, and the lines of the address that follows it."""
    yield label
    row = rows[label.row]
    after = next(iter(row[row.index(label) + 1 :]), None)
    below = next(neighbours(rows, label, 1, BLOCK_GAP), None)
    is_bare = not label.text.partition(":")[2].strip()
    goes_right = (
        is_bare and after and not party_of(after) and not meaning_of(after).is_only(~Is.FILLER)
    )
    if (
        after
        and goes_right
        and (not below or below.text.endswith(":"))
        and after.left - label.right < 12 * label.size
    ):
        yield after
        label = after
    for line in neighbours(rows, label, 1, BLOCK_GAP):
        if party_of(line) and not line.text.partition(":")[2].strip():
            return
        if is_name_label(meaning_of(line)):
            yield from rows[line.row][rows[line.row].index(line) + 1 :][:1]
        else:
            yield line


def is_name_label(words: Meaning) -> bool:
    """Whether the words are just "Name"."""
    return words.has(Is.NAME) and words.is_only(Is.NAME)
