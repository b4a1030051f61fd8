"""The names of firms and people that a page's lines may hold."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docparse.fields.invoice.labels import meaning_of, words_of
from docparse.fields.invoice.vocabulary import TITLE, Is
from docparse.fields.lines import Piece, PrintedLine
from docparse.language.dates import find_dates
from docparse.language.spelling import squeeze

_FORMS = (
    r"(?i:(?:pvt|pty|pte|private|co)\.?,? (?:ltd|limited)|ltd|limited|llc|l\.l\.c|llp|plc|inc"
    r"|incorporated|corp|corporation|g?gmbh(?: ?& ?co\.? ?kg)?|mbh|ohg|gbr|e\. ?[kv]"
    r"|sarl|s\.[aà]\.? ?r\.l"
    r"|sasu|eurl|b\.v|n\.v|v\.o\.f|bvba|sprl|s\.r\.l|srl|s\.p\.a|s\.n\.c|s\.l(?:\.u)?|s\.a(?:\.[su])?"
    r"|sdn\.? ?bhd|bhd|berhad|s/b|a/s|sp\. z o\.o|& co)"
    r"|AG|KG|UG|SE|SA|SAS|SL|BV|NV|VOF|SpA|AB|ApS|Oy|LP|SB"
)
LEGAL_FORM = re.compile(rf"(?<=[\w).,] )(?:{_FORMS})(?!\w)\.?")
_SEPARATOR = re.compile(rf" [-–—·•|*/] |[·•|]|(?:, | ?: ?)(?!(?:{_FORMS})(?!\w))")
_LEAD = re.compile(r"(?:(?i:for|logo|copyright|t\.n\.v\.?)\s|©|\(c\)|\d{4}\s|[^\w(])*")
_NOT_A_NAME = re.compile(r"@|www\.|https?:|\d{4}|\d[.,]\d|^\d+\w?,? .*\d|\D \d+ ?\w?$")
_MOST_WORDS = 8  # words that a firm's name may have
_SHORTEST_LABEL = 6  # letters; a shorter "Bill to" may be the start of a name


class Name(NamedTuple):
    """A part of a line that may be a party's name."""

    piece: Piece
    has_form: bool  # Ltd, GmbH and the like
    opens_address: bool  # as in "Name · Street 1 · 12345 Town"


def firm_key(name: str) -> str:
    """The form in which names are compared: the same for "Acme Ltd." and "ACME"."""
    return squeeze(LEGAL_FORM.split(name)[0])


def names_in(line: PrintedLine) -> Iterator[Name]:
    """Yields the parts of a line that may be names."""
    text = line.text
    if re.match(r"\d+\w? [^,]+,.*\d{3}", text) and not LEGAL_FORM.search(text):
        return  # an address
    start = first = after_label(line)
    for separator in [*_SEPARATOR.finditer(text), None]:
        end = separator.start() if separator else len(text)
        is_label = separator is not None and ":" in separator[0]
        lead = _LEAD.match(text, start, end)
        piece = Piece(line, lead.end() if lead else start, end)
        form = LEGAL_FORM.search(text, piece.start, end)
        if form and not re.fullmatch(r" [A-Z][^\W\d]+", text[form.end() : end]):  # "Stahl AG Essen"
            piece = Piece(line, piece.start, form.end())
        piece = _trimmed(piece, bool(form))
        rest = text[end:]
        if (
            not is_label
            and (form or start == first or text[:start].rstrip().endswith(":"))
            and _is_name(piece, bool(form))
        ):
            yield Name(
                piece,
                bool(form),
                start == 0
                and len(_SEPARATOR.findall(rest)) > 1
                and bool(re.search(r"\d{2}", rest)),
            )
        start = separator.end() if separator else end


def _after_buyers_label(line: PrintedLine) -> int:
    """The offset at which the name starts in "Bill to Name", or else 0."""
    for word in words_of(line)[1:3] if meaning_of(line).has(Is.BUYER) else ():
        lead, rest = line.text[: word.start], meaning_of(line, line.text[word.start :])
        is_label = meaning_of(line, lead).has(Is.BUYER) and meaning_of(line, lead).is_only(Is.BUYER)
        if is_label and len(squeeze(lead)) >= _SHORTEST_LABEL and rest.unknown:
            return word.start * word.text[0].isupper()
    return 0


def after_label(line: PrintedLine) -> int:
    """Where the name starts in "Sold by Name" and "Make checks payable to Name"."""
    if meaning_of(line).has(Is.PAYEE | Is.SELLER) and ":" not in line.text:
        for word in words_of(line)[2:]:
            lead = meaning_of(line, line.text[: word.start])
            is_seller = lead.is_only(Is.SELLER | TITLE) and not line.text[: word.start].isupper()
            if lead.has(Is.PAYEE) or (lead.has(Is.SELLER) and is_seller):
                return word.start
    return 0 if ":" in line.text else _after_buyers_label(line)


def _trimmed(piece: Piece, has_form: bool) -> Piece:
    """The name without a registration number after it, or the sentence that leads up to it."""
    text = re.sub(r"\s*\([^)]*\d[^)]*\)?.*$|[\s,;*-]+$", "", piece.text)
    text = re.sub(r"(?i)\b(limited|incorporated|corporation|berhad)\.$", r"\1", text)
    start = 0
    if has_form and len(re.findall(r"\b[a-z]{2,}\b", text)) > 2:
        start = [*re.finditer(r"\b[a-z]{2,}\b (?=[A-Z])|^", text)][-1].end()
    return Piece(piece.line, piece.start + start, piece.start + len(text))


def _is_name(piece: Piece, has_form: bool) -> bool:
    text, words = piece.text, meaning_of(piece.line, piece.text)
    if len(re.findall(r"[^\W\d]", text)) < 3 or len(text.split()) > _MOST_WORDS:
        return False
    if _NOT_A_NAME.search(text) or find_dates(text):
        return False
    if has_form:
        return True
    is_sentence = len(re.findall(r"\b[a-z]{2,}\b", text)) > 2 or text.endswith("!")
    is_label = words.has(
        Is.GREETING | Is.LEGAL | Is.NUMBER | Is.BUYER | Is.INVOICE | Is.CREDIT_NOTE
    )
    if (words.has(TITLE | Is.TOTAL | Is.STREET | Is.DUE) and words.unknown < 2) or (
        words.has(Is.SELLER) and words.has(Is.NAME)
    ):
        is_label = True
    return (
        not is_sentence
        and not is_label
        and (
            words.unknown > 0
            or (
                text.isupper()
                and " " in text
                and words.is_only(Is.SELLER | Is.DATE | Is.CUSTOMER | Is.OTHER)
            )
        )
    )
