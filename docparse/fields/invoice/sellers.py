"""Scores each name on an invoice as the seller's, by labels, addresses, place and repetition."""

import re
from collections import defaultdict
from itertools import islice
from statistics import median

from docparse.fields.invoice.labels import meaning_of
from docparse.fields.invoice.names import LEGAL_FORM, Name, firm_key, names_in
from docparse.fields.invoice.parties import (
    BLOCK_GAP,
    BLOCK_LINES,
    block_of,
    is_name_label,
    party_of,
)
from docparse.fields.invoice.vocabulary import Is, any_of, meaning
from docparse.fields.lines import PrintedLine, Rows, neighbours
from docparse.language.spelling import fold, squeeze

_DOMAIN = re.compile(r"(?<![\w-])([a-z\d-]{3,})\.(?:com?\.)?[a-z]{2,}\b(?![@-]|\.\w)")
_CONTACT = re.compile(rf"@|www\.|\b(?:{any_of('contact')})\b|\+\d\d")
POSTCODE = re.compile(r"(?<![\w(-])\d{4,6}(?![\w)-])")
_AT_THE_TOP = (2.75, 1.5, 1, 0.5)  # scores for being one of the first names on the first page
_TOP_ROWS = 12  # rows of the page in which those count
_LARGE_TYPE = 1.25  # times the usual size, from which a name stands out
_MENTION_SPAN = 8  # font sizes down the page, within which two mentions count as one
_SHORTEST_STEM = 5  # letters, for a name and a domain to match by their start alone


class Candidates:
    """The names outside the table of items. Spellings of one firm share a *key*."""

    def __init__(self, rows: Rows, item_rows: range) -> None:
        self.rows = rows
        self._lines = [
            line
            for row in rows
            for line in row
            if line.row not in item_rows or LEGAL_FORM.search(line.text)
        ]
        self.names = {line: found for line in self._lines if (found := _firms_in(rows, line))}
        self.labelled: dict[Is, list[Name]] = defaultdict(list)  # as seller, payee or buyer
        self.in_buyers_block: set[PrintedLine] = set()
        for line in self._lines if self.names else ():
            if party := party_of(line):
                self._read_block(line, party)
        self.buyers = {key_of(name) for name in self.labelled[Is.BUYER]}
        self.claimed = self.labelled[Is.SELLER] + self.labelled[Is.PAYEE]
        not_buyers = [line for line in self._lines if line not in self.in_buyers_block]
        self._domains = {
            squeeze(domain) for line in not_buyers for domain in _DOMAIN.findall(line.text.lower())
        }
        on_first_page = (line for line in not_buyers if line.page == self._lines[0].page)
        self.first = [line for line in on_first_page if line in self.names][: len(_AT_THE_TOP)]
        self._usual_size = median([line.size for line in self._lines] or [1])
        self.mentions: dict[str, list[tuple[float, Name]]] = defaultdict(list)  # scored, by key
        for found in self.names.values():
            for name in found:
                self.mentions[key_of(name)].append((self._score_of_mention(name), name))

    def score(self, key: str) -> float:
        """A firm's score: that of its best mention, and what the whole document adds."""
        mentions = self.mentions[key]
        scores = sorted((score for score, _ in mentions), reverse=True)
        places = {
            round(one.piece.line.top / self._usual_size / _MENTION_SPAN) for _, one in mentions
        }
        return (
            scores[0]
            + 1.5 * (len(places) > 1 and scores[1] > 0)
            + 4 * self.has_domain(mentions[0][1])
            - 5 * (key in self.buyers)
        )

    def has_domain(self, name: Name) -> bool:
        """Whether a web or mail address outside the buyer's block bears this name."""
        return any(_is_named_by(name, domain) for domain in self._domains)

    def _read_block(self, label: PrintedLine, party: Is) -> None:
        """Notes the name that a label such as "Bill to" announces."""
        block = list(islice(block_of(self.rows, label), BLOCK_LINES))
        found = [n for line in block for n in self.names.get(line, ()) if may_be_meant(n, label)]
        with_form = [name for name in found[:3] if name.has_form]
        self.labelled[party] += (with_form or found)[:1]
        if party is Is.BUYER:
            self.in_buyers_block.update(block)

    def _score_of_mention(self, name: Name) -> float:
        line, rows = name.piece.line, self.rows
        is_seller, is_payee = (name in self.labelled[party] for party in (Is.SELLER, Is.PAYEE))
        near = [line, *islice(neighbours(rows, line, 1, BLOCK_GAP), BLOCK_LINES)]
        is_one_word = " " not in name.piece.text and (  # as in "From: Delhi"
            name.piece.start > 0 or not has_address(rows, line)
        )
        is_its_address = any(
            one.has_form or above in self.first[:1]
            for above in islice(neighbours(rows, line, -1, BLOCK_GAP), 1)
            for one in self.names.get(above, ())
        )
        is_at_top = line in self.first and line.row < _TOP_ROWS
        is_large = line.size > _LARGE_TYPE * self._usual_size and line.page == self._lines[0].page
        return (
            1.75 * name.has_form
            + 3 * (name.opens_address and (name.has_form or not is_its_address))
            + (2 if is_one_word else 7) * is_seller
            + 2 * is_payee
            + (_AT_THE_TOP[self.first.index(line)] if is_at_top else 0)
            + 1.5 * is_large
            + has_address(rows, line, within=2)
            + has_registration(near)
            + 0.5 * has_contact(near)
            - 6 * (line in self.in_buyers_block and not is_seller)
            - 4 * (meaning_of(line).has(Is.BANK) and not (is_seller or is_payee))
            - 2 * name.piece.text.islower()
            - 2 * (name.piece.start > 0 and not (name.has_form or is_seller or is_payee))
        )


def key_of(name: Name) -> str:
    """What all spellings of this name have in common."""
    return firm_key(name.piece.text)


def has_address(rows: Rows, line: PrintedLine, within: int = 3) -> bool:
    """Whether one of the next lines under it has a number and words that are no label."""
    return any(map(_may_be_address, islice(neighbours(rows, line, 1, BLOCK_GAP), within)))


def has_contact(lines: list[PrintedLine]) -> bool:
    """Whether any of the lines gives a phone number, or a web or mail address."""
    return any(_CONTACT.search(fold(line.text)) for line in lines)


def has_registration(lines: list[PrintedLine]) -> bool:
    """Whether any of the lines gives a tax or register number."""
    return any(meaning_of(line).has(Is.LEGAL) for line in lines)


def may_be_meant(name: Name, label: PrintedLine | None) -> bool:
    """Whether `label` may announce this name: it is neither the label nor another label's value."""
    line, before = name.piece.line, name.piece.line.text[: name.piece.start]
    if line is label:
        return bool(before)
    return ":" not in before or is_name_label(meaning_of(line, before))


def _firms_in(rows: Rows, line: PrintedLine) -> list[Name]:
    """The names in a line, but for the town in "Town, State, 12345" under a street."""
    names = list(names_in(line))
    if not (names and POSTCODE.search(line.text)):
        return names
    above = next(neighbours(rows, line, -1, BLOCK_GAP), None)
    is_under_street = above and "," in above.text and _may_be_address(above)
    return [name for name in names if name.has_form or name.piece.start or not is_under_street]


def _may_be_address(line: PrintedLine) -> bool:
    return bool(re.search(r"\d", line.text) and meaning_of(line).unknown)


def _is_named_by(name: Name, domain: str) -> bool:
    key, first = key_of(name), squeeze(name.piece.text.split()[0])
    return (
        key == domain
        or (first == domain and meaning(first).unknown > 0)
        or (
            min(len(key), len(domain)) >= _SHORTEST_STEM
            and meaning(domain).unknown > 0
            and (key.startswith(domain) or domain.startswith(key))
        )
    )
