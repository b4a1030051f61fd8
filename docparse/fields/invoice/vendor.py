"""The seller's name, told from the buyer's by labels, addresses, place and repetition."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from statistics import median

from rapidfuzz.fuzz import partial_ratio

from docparse.fields.invoice.captions import meaning_of
from docparse.fields.invoice.findings import Doubt, Found
from docparse.fields.invoice.names import LEGAL_FORM, Name, firm_key, names_in
from docparse.fields.invoice.vocabulary import Is, Meaning, meaning
from docparse.fields.lines import Line, Rows, neighbours
from docparse.fields.spelling import fold, squeeze

_DOMAIN = re.compile(r"(?<![\w-])([a-z\d-]{3,})\.(?:com?\.)?[a-z]{2,}\b(?![@-]|\.\w)")
_CONTACT = re.compile(r"@|www\.|\b(?:tel|phone|fax|telefon|telefoon)\b|\+\d\d")
_BLOCK_LINES = 6
_BLOCK_GAP = 1.6  # font sizes
_AT_THE_TOP = (2.75, 1.5, 1, 0.5)  # for the first names on the first page
_SAME_FIRM = 85  # percent of the shorter name
_SURE, _CLOSE = 3, 0.3


def find_vendor(rows: Rows, item_rows: range) -> Found[str] | None:
    lines = [
        line
        for row in rows
        for line in row
        if line.row not in item_rows or LEGAL_FORM.search(line.text)
    ]
    names = {line: found for line in lines if (found := list(names_in(line)))}
    if not names:
        return None
    labelled: dict[Is, list[Name]] = defaultdict(list)
    in_buyers_block: set[Line] = set()
    for line in lines:
        if party := _party(line):
            block = list(islice(_block(rows, line), _BLOCK_LINES))
            found = [
                name
                for member in block
                for name in names.get(member, ())
                if _may_be_meant(rows, name, line)
            ]
            with_form = [name for name in found[:3] if name.has_form]
            labelled[party] += (with_form or found)[:1]
            in_buyers_block.update(block * (party is Is.BUYER))
    domains = {
        squeeze(domain)
        for line in lines
        if line not in in_buyers_block
        for domain in _DOMAIN.findall(line.text.lower())
    }
    usual_size = median(line.size for line in lines)
    first = [line for line in names if line not in in_buyers_block and line.page == lines[0].page][
        :4
    ]

    def local(name: Name) -> float:
        line = name.piece.line
        below = list(islice(neighbours(rows, line, 1, _BLOCK_GAP), _BLOCK_LINES))
        near = [line, *below]
        is_bank = meaning_of(line).has(Is.BANK) and name not in labelled[Is.PAYEE]
        is_one_word = name.piece.start > 0 and " " not in name.piece.text  # as in "From: Delhi"
        above = islice(neighbours(rows, line, -1, _BLOCK_GAP), 1)
        is_its_address = any(n.has_form for other in above for n in names.get(other, ()))
        return (
            1.75 * name.has_form
            + 3 * (name.opens_address and (name.has_form or not is_its_address))
            + (3 if is_one_word else 7) * (name in labelled[Is.SELLER])
            + 2 * (name in labelled[Is.PAYEE])
            + (_AT_THE_TOP[first.index(line)] if line in first and line.row < 12 else 0)
            + 1.5 * (line.size > 1.25 * usual_size and line.page == lines[0].page)
            + any(re.search(r"\d", other.text) and meaning_of(other).unknown for other in below[:2])
            + any(meaning_of(other).has(Is.LEGAL) for other in near)
            + 0.5 * any(_CONTACT.search(fold(other.text)) for other in near)
            - 6 * (line in in_buyers_block and name not in labelled[Is.SELLER])
            - 4 * (is_bank and name not in labelled[Is.SELLER])
            - 2 * name.piece.text.islower()
            - 2
            * (
                name.piece.start > 0
                and not name.has_form
                and name not in labelled[Is.SELLER] + labelled[Is.PAYEE]
            )
        )

    by_key: dict[str, list[tuple[float, Name]]] = defaultdict(list)
    for found in names.values():
        for name in found:
            by_key[_key(name)].append((local(name), name))
    buyers = {_key(name) for name in labelled[Is.BUYER]}

    def overall(key: str) -> float:
        scores = sorted((score for score, _ in by_key[key]), reverse=True)
        places = {round(name.piece.line.top / usual_size / 8) for _, name in by_key[key]}
        is_domain = any(_is_named_by(by_key[key][0][1], domain) for domain in domains)
        return (
            scores[0]
            + 1.5 * (len(places) > 1 and scores[1] > 0)
            + 4 * is_domain
            - 5 * (key in buyers)
        )

    key = max(by_key, key=overall)
    if overall(key) <= 0:
        return None
    # A logo gives the brand, and the small print the firm behind it.
    kin = [other for other in by_key if other.startswith(key) and other not in buyers]
    forms = [pair for other in kin for pair in by_key[other] if pair[1].has_form and pair[0] > 0]
    own_forms = [pair for pair in by_key[key] if pair[1].has_form]
    name = max(own_forms or forms or by_key[key], key=lambda pair: pair[0])[1]
    rivals = (other for other in by_key if partial_ratio(key, other) < _SAME_FIRM)
    rival = next((other for other in rivals if overall(other) > overall(key) - _CLOSE), None)
    found_name = Found(name.piece.text, [name.piece.line])
    if overall(key) < _SURE:
        found_name.doubts.append(
            Doubt(f"vendor: Little shows that {name.piece.text} is the seller.")
        )
    elif rival:
        found_name.doubts.append(
            Doubt(f"vendor: It could also be {by_key[rival][0][1].piece.text}.")
        )
    return found_name


def _party(line: Line) -> Is | None:
    """Whose name the line announces, if anyone's."""
    label, colon, _ = line.text.partition(":")
    words = meaning_of(line, label)
    if words.has(Is.PAYEE) and not words.has(Is.BUYER):
        return Is.PAYEE
    if re.search(r"\d", label) or (label.isupper() and not colon and words.has(Is.DATE)):
        return None
    if words.has(Is.BUYER | Is.CUSTOMER) and words.is_only(
        Is.BUYER | Is.CUSTOMER | Is.OTHER | Is.NAME | Is.DESCRIPTION | Is.INVOICE
    ):
        return Is.BUYER
    if words.has(Is.SELLER) and words.is_only(Is.SELLER | Is.NAME | Is.DESCRIPTION):
        return Is.SELLER
    return None


def _block(rows: Rows, label: Line) -> Iterator[Line]:
    """The label's line, and the lines of the address that follows it."""
    yield label
    row = rows[label.row]
    after = next(iter(row[row.index(label) + 1 :]), None)
    below = next(neighbours(rows, label, 1, _BLOCK_GAP), None)
    is_bare = not label.text.partition(":")[2].strip()
    goes_right = (
        is_bare and after and not _party(after) and not meaning_of(after).is_only(~Is.FILLER)
    )
    if (
        after
        and goes_right
        and (not below or below.text.endswith(":"))
        and after.left - label.right < 12 * label.size
    ):
        yield after
        label = after
    for line in neighbours(rows, label, 1, _BLOCK_GAP):
        if _party(line) and not line.text.partition(":")[2].strip():
            return
        if _is_name_label(meaning_of(line)):
            yield from rows[line.row][rows[line.row].index(line) + 1 :][:1]
        else:
            yield line


def _is_name_label(words: Meaning) -> bool:
    return words.has(Is.NAME) and words.is_only(Is.NAME)


def _may_be_meant(rows: Rows, name: Name, label: Line) -> bool:
    """Not the label itself, nor the value of another label in the block."""
    line, before = name.piece.line, name.piece.line.text[: name.piece.start]
    if line is label:
        return bool(before)
    return ":" not in before or _is_name_label(meaning_of(line, before))


def _key(name: Name) -> str:
    return firm_key(name.piece.text)


def _is_named_by(name: Name, domain: str) -> bool:
    key, first = _key(name), squeeze(name.piece.text.split()[0])
    return (
        key == domain
        or (first == domain and meaning(first).unknown > 0)
        or (
            min(len(key), len(domain)) >= 5
            and meaning(domain).unknown > 0
            and (key.startswith(domain) or domain.startswith(key))
        )
    )
