"""The seller's name, told from the buyer's by labels, addresses, place and repetition."""

import re
from collections import defaultdict
from itertools import islice
from statistics import median

from rapidfuzz.fuzz import partial_ratio

from docparse.fields.invoice.findings import Doubt, Found, unsure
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
from docparse.fields.lines import PrintedLine, Rows, is_legible, neighbours
from docparse.language.spelling import fold, squeeze

_DOMAIN = re.compile(r"(?<![\w-])([a-z\d-]{3,})\.(?:com?\.)?[a-z]{2,}\b(?![@-]|\.\w)")
_CONTACT = re.compile(rf"@|www\.|\b(?:{any_of('contact')})\b|\+\d\d")
_POSTCODE = re.compile(r"(?<![\w(-])\d{4,6}(?![\w)-])")
_HALF_BRACKET = re.compile(r"\([^)]*$|^[^(]*\)")
_MISREAD = re.compile(
    r"[^\w\s&.,'’()/+!@®™-]"  # a sign that names do not have
    rf"|{_HALF_BRACKET.pattern}"
    r"|[^\W\d][015][^\W\d]|[^\W\d]-?0(?!\d)|\b0[^\W\d]"  # a digit for a letter
)
_LEGIBLE_NAME = 0.93  # OCR confidence; no sum can check a name
_AT_THE_TOP = (2.75, 1.5, 1, 0.5)  # for the first names on the first page
_SAME_FIRM = 85  # percent of the shorter name
_LETTERHEAD = 8  # font sizes from the top of the page; a window envelope shows what is lower
_SURE = 3  # the score from which a name is taken for the seller's
_CLOSE = 0.3  # by less than this, a score does not beat a rival's


def find_vendor(rows: Rows, item_rows: range, is_till: bool) -> Found[str] | None:
    """Returns the name that scores best as the seller's, with what confirms it."""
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
    in_buyers_block: set[PrintedLine] = set()
    for line in lines:
        if party := party_of(line):
            block = list(islice(block_of(rows, line), BLOCK_LINES))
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
        below = list(islice(neighbours(rows, line, 1, BLOCK_GAP), BLOCK_LINES))
        near = [line, *below]
        is_bank = meaning_of(line).has(Is.BANK) and name not in labelled[Is.PAYEE]
        is_one_word = " " not in name.piece.text and (  # as in "From: Delhi"
            name.piece.start > 0 or not _has_address(rows, line)
        )
        above = islice(neighbours(rows, line, -1, BLOCK_GAP), 1)
        is_its_address = any(
            one.has_form or other in first[:1] for other in above for one in names.get(other, ())
        )
        return (
            1.75 * name.has_form
            + 3 * (name.opens_address and (name.has_form or not is_its_address))
            + (2 if is_one_word else 7) * (name in labelled[Is.SELLER])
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
    # A factor or a bank may take the payment. It is no rival of a firm that is named as well.
    payees = {_key(one) for one in labelled[Is.PAYEE] if len(by_key[_key(one)]) == 1}
    rivals = (k for k in by_key if k not in payees and partial_ratio(key, k) < _SAME_FIRM)
    rival = next((other for other in rivals if overall(other) > overall(key) - _CLOSE), None)
    line = name.piece.line
    own = [one for other in {key, *kin} for _, one in by_key[other]]
    # After an unknown label, as in "Party: Acme", a name may be anybody's.
    claimed = labelled[Is.SELLER] + labelled[Is.PAYEE]
    unlabelled = [one for one in own if one in claimed or _may_be_meant(rows, one, None)]
    heads_page = any(one.piece.line in first[:2] for one in unlabelled)
    blocks = [
        other
        for one in unlabelled
        for other in (
            one.piece.line,
            *islice(neighbours(rows, one.piece.line, 1, BLOCK_GAP), 2 * BLOCK_LINES),
        )
        if other not in in_buyers_block
    ]
    has_contact = any(_CONTACT.search(fold(other.text)) for other in blocks)
    is_registered = any(meaning_of(other).has(Is.LEGAL) for other in blocks)
    is_at_foot = any(item_rows and one.piece.line.row > item_rows[-1] for one in own)
    addressed = [one for one in first if _has_address(rows, one)]
    is_above_another = addressed[1:] and addressed[0].row < addressed[1].row
    if first and not name.has_form and not heads_page and names[first[0]][0].has_form:
        rival = rival or _key(names[first[0]][0])
    grounds = {
        "It is labelled as the seller.": any(one in labelled[Is.SELLER] for one in own),
        "Payment goes to it.": any(one in labelled[Is.PAYEE] for one in own),
        "A web address bears its name.": any(_is_named_by(name, domain) for domain in domains),
        "It is the sender of the letter.": any(one.opens_address for one in own),
        "It heads the receipt.": is_till and heads_page,
        "It heads the page, and the buyer is another.": heads_page and bool(buyers),
        "It heads the page, with its contact.": heads_page and has_contact,
        "It stands with its registration.": is_registered and (heads_page or is_at_foot),
        "It stands at the foot, with its contact.": is_at_foot and has_contact,
        "It heads the page, above another's address.": is_above_another and addressed[0] is line,
        "It is the letterhead.": line in first[:2]
        and line.row < 2
        and line.top < _LETTERHEAD * line.size,
        "It heads the page, and signs it.": heads_page and is_at_foot,
    }
    vendor = Found(name.piece.text, [line])
    vendor.ground = next((ground for ground, holds in grounds.items() if holds), "")
    if overall(key) < _SURE or not vendor.ground:
        vendor.doubts.append(Doubt(f"vendor: Little shows that {vendor.value} is the seller."))
    elif is_till and _is_below_an_address(rows, own):
        vendor.doubts.append(
            Doubt(f"vendor: The receipt's head may name another than {vendor.value}.")
        )
    elif rival:
        vendor.doubts.append(Doubt(f"vendor: It could also be {by_key[rival][0][1].piece.text}."))
    elif slip := (_HALF_BRACKET if line.confidence is None else _MISREAD).search(vendor.value):
        vendor.doubts.append(Doubt(f"vendor: {slip[0]!r} in it may be misread.", True))
    elif not is_legible(line, vendor.value, rows, _LEGIBLE_NAME):
        vendor.doubts.append(unsure("vendor", line))
    return vendor


def _has_address(rows: Rows, line: PrintedLine) -> bool:
    below = islice(neighbours(rows, line, 1, BLOCK_GAP), 3)
    return any(re.search(r"\d", other.text) and meaning_of(other).unknown for other in below)


def _is_below_an_address(rows: Rows, own: list[Name]) -> bool:
    """Whether an address stands above the name.

    A shop's name heads its address, and the firm that runs it may follow.
    """
    above = rows[1 : min(name.piece.line.row for name in own)]
    return any(_POSTCODE.search(line.text) for row in above for line in row)


def _may_be_meant(rows: Rows, name: Name, label: PrintedLine | None) -> bool:
    """Whether `label` may announce this name: it is neither the label nor another label's value."""
    line, before = name.piece.line, name.piece.line.text[: name.piece.start]
    if line is label:
        return bool(before)
    return ":" not in before or is_name_label(meaning_of(line, before))


def _key(name: Name) -> str:
    return firm_key(name.piece.text)


def _is_named_by(name: Name, domain: str) -> bool:
    """Whether a web domain bears this name."""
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
