"""The seller's name: the best of the candidates, with what confirms it or casts doubt on it."""

import re
from itertools import islice

from rapidfuzz.fuzz import partial_ratio

from docparse.fields.invoice.findings import Doubt, Found, unsure
from docparse.fields.invoice.names import Name
from docparse.fields.invoice.parties import BLOCK_GAP, BLOCK_LINES
from docparse.fields.invoice.sellers import (
    POSTCODE,
    Candidates,
    has_address,
    has_contact,
    has_registration,
    key_of,
    may_be_meant,
)
from docparse.fields.invoice.vocabulary import Is
from docparse.fields.lines import Rows, is_legible, neighbours

_HALF_BRACKET = re.compile(r"\([^)]*$|^[^(]*\)")
_MISREAD = re.compile(
    r"[^\w\s&.,'’()/+!@®™-]"  # a sign that names do not have
    rf"|{_HALF_BRACKET.pattern}"
    r"|[^\W\d][015][^\W\d]|[^\W\d]-?0(?!\d)|\b0[^\W\d]"  # a digit for a letter
)
_LEGIBLE_NAME = 0.93  # OCR confidence; no sum can check a name
_SAME_FIRM = 85  # percent of the shorter name
_LETTERHEAD = 8  # font sizes from the top of the page; a window envelope shows what is lower
_SELLER_SCORE = 3  # the score from which a name is taken for the seller's
_CLOSE = 0.3  # by less than this, a score does not beat a rival's


def find_vendor(rows: Rows, item_rows: range, is_till: bool) -> Found[str] | None:
    """Returns the name that scores best as the seller's, with what confirms it."""
    candidates = Candidates(rows, item_rows)
    key = max(candidates.mentions, key=candidates.score, default=None)
    if key is None or candidates.score(key) <= 0:
        return None
    name, mentions = _fullest_name(candidates, key)
    line, text = name.piece.line, name.piece.text
    ground = _ground(candidates, name, mentions, item_rows, is_till)
    vendor = Found(text, [line], ground=ground)
    if candidates.score(key) < _SELLER_SCORE or not ground:
        vendor.doubts.append(Doubt(f"vendor: Little shows that {text} is the seller."))
    elif is_till and _is_below_an_address(rows, mentions):
        vendor.doubts.append(Doubt(f"vendor: The receipt's head may name another than {text}."))
    elif rival := _rival(candidates, key, name, mentions):
        other = candidates.mentions[rival][0][1].piece.text
        vendor.doubts.append(Doubt(f"vendor: It could also be {other}."))
    elif slip := (_HALF_BRACKET if line.confidence is None else _MISREAD).search(text):
        vendor.doubts.append(Doubt(f"vendor: {slip[0]!r} in it may be misread.", True))
    elif not is_legible(line, text, rows, _LEGIBLE_NAME):
        vendor.doubts.append(unsure("vendor", line))
    return vendor


def _fullest_name(candidates: Candidates, key: str) -> tuple[Name, list[Name]]:
    """Returns the spelling to give, and all the firm's mentions.

    A logo gives the brand, and the small print the firm behind it, whose name begins alike.
    """
    by_key = candidates.mentions
    related = [
        other for other in by_key if other.startswith(key) and other not in candidates.buyers
    ]
    forms = [(s, one) for other in related for s, one in by_key[other] if one.has_form and s > 0]
    own_forms = [(score, one) for score, one in by_key[key] if one.has_form]
    name = max(own_forms or forms or by_key[key], key=lambda pair: pair[0])[1]
    return name, [one for other in {key, *related} for _, one in by_key[other]]


def _rival(candidates: Candidates, key: str, name: Name, mentions: list[Name]) -> str | None:
    """The key of another firm that scores about as well, or heads the page with its legal form."""
    by_key, first = candidates.mentions, candidates.first
    # A factor or a bank may take the payment. It is no rival of a firm that is named as well.
    payees = {key_of(one) for one in candidates.labelled[Is.PAYEE] if len(by_key[key_of(one)]) == 1}
    others = (k for k in by_key if k not in payees and partial_ratio(key, k) < _SAME_FIRM)
    least = candidates.score(key) - _CLOSE
    if rival := next((other for other in others if candidates.score(other) > least), None):
        return rival
    if first and not name.has_form and not _heads_page(candidates, mentions):
        top = candidates.names[first[0]][0]
        return key_of(top) if top.has_form else None
    return None


def _ground(
    candidates: Candidates, name: Name, mentions: list[Name], item_rows: range, is_till: bool
) -> str:
    """What confirms that this is the seller, or "" if nothing does."""
    rows, line, labelled = candidates.rows, name.piece.line, candidates.labelled
    heads_page = _heads_page(candidates, mentions)
    blocks = [
        other
        for one in _attributable(candidates, mentions)
        for start in [one.piece.line]
        for other in (start, *islice(neighbours(rows, start, 1, BLOCK_GAP), 2 * BLOCK_LINES))
        if other not in candidates.in_buyers_block
    ]
    with_contact, is_registered = has_contact(blocks), has_registration(blocks)
    is_at_foot = any(item_rows and one.piece.line.row > item_rows[-1] for one in mentions)
    addressed = [one for one in candidates.first if has_address(rows, one)]
    is_above_another = addressed[1:] and addressed[0].row < addressed[1].row
    is_at_top = line.row < 2 and line.top < _LETTERHEAD * line.size
    grounds = {
        "It is labelled as the seller.": any(one in labelled[Is.SELLER] for one in mentions),
        "Payment goes to it.": any(one in labelled[Is.PAYEE] for one in mentions),
        "A web address bears its name.": candidates.has_domain(name),
        "It is the sender of the letter.": any(one.opens_address for one in mentions),
        "It heads the receipt.": is_till and heads_page,
        "It heads the page, and the buyer is another.": heads_page and bool(candidates.buyers),
        "It heads the page, with its contact.": heads_page and with_contact,
        "It stands with its registration.": is_registered and (heads_page or is_at_foot),
        "It stands at the foot, with its contact.": is_at_foot and with_contact,
        "It heads the page, above another's address.": is_above_another and addressed[0] is line,
        "It is the letterhead.": line in candidates.first[:2] and is_at_top,
        "It heads the page, and signs it.": heads_page and is_at_foot,
    }
    return next((ground for ground, holds in grounds.items() if holds), "")


def _attributable(candidates: Candidates, mentions: list[Name]) -> list[Name]:
    """The mentions, without those after an unknown label: "Party: Acme" may be anybody."""
    return [one for one in mentions if one in candidates.claimed or may_be_meant(one, None)]


def _heads_page(candidates: Candidates, mentions: list[Name]) -> bool:
    return any(
        one.piece.line in candidates.first[:2] for one in _attributable(candidates, mentions)
    )


def _is_below_an_address(rows: Rows, mentions: list[Name]) -> bool:
    """Whether an address stands above the name, as a shop's does above the firm that runs it."""
    above = rows[1 : min(name.piece.line.row for name in mentions)]
    return any(POSTCODE.search(line.text) for row in above for line in row)
