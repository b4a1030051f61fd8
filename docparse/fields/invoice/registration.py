"""The seller's tax id and IBAN. One whose check digits fail is left out, with the reason."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from stdnum import iban, vatin
from stdnum.eu.vat import MEMBER_STATES
from stdnum.util import get_cc_module

from docparse.fields.invoice.findings import Found, LeftOut
from docparse.fields.invoice.labels import meaning_of
from docparse.fields.invoice.origin import Clue
from docparse.fields.invoice.parties import Parties, Side
from docparse.fields.invoice.vocabulary import Is, any_of
from docparse.fields.lines import SURE_LINE, PrintedLine, Rows, is_legible, neighbours
from docparse.language.spelling import fold

_PREFIXES = "|".join(sorted({*map(str.upper, MEMBER_STATES), "EL", "GB", "NO", "CHE", "EU"}))
_TAX_ID = re.compile(
    rf"(?<![\w/-])(?:(?P<prefix>{_PREFIXES})[ -]?)?"
    r"(?P<body>[A-Z]{0,4}-?\d[\dA-Z]*(?:[ ./-](?:\d[\dA-Z]*|B\d\d|RT ?\d{4}))*)(?![\w,])"
)
_SHORTEST_ID = 8  # letters and digits of a tax id, without its country
# Labels that name the kind of number, with python-stdnum's country and module for it.
_KINDS = (
    (r"\babn\b", "au", "abn"),
    (r"\bgstin\b", "in", "gstin"),
    (r"\bf?ein\b", "us", "ein"),
    (r"\bhst\b", "ca", "bn"),
    (r"\b[cn]\.?i\.?f\b", "es", "nif"),
    (r"\bp(?:artita|\.)? ?iva\b", "it", "iva"),
    (r"\brfc\b", "mx", "rfc"),
    (r"steuer-?n", "de", "stnr"),
)
_LABEL = re.compile(rf"\b(?:{any_of('tax_id')})\b|" + "|".join(label for label, *_ in _KINDS))
_LABEL_WORDS = 5  # words before a tax id that are taken for its label
_IBAN = re.compile(r"(?<![A-Z\d])[A-Z]{2}\d\d(?: ?[A-Z\d]){8,30}")
_IBAN_LENGTHS = range(34, 14, -1)


class TaxId(NamedTuple):
    text: str
    line: PrintedLine
    side: Side | None
    country: str | None
    module: str  # python-stdnum's, within that country's package


def find_tax_ids(parties: Parties) -> list[TaxId]:
    """Returns the tax ids of all parties."""
    return [found for line in parties.lines for found in _tax_ids(parties, line)]


def clues_from(tax_ids: list[TaxId], account: Found[str] | LeftOut | None) -> list[Clue]:
    """The countries that the tax ids and the IBAN point to."""
    clues = [Clue(frozenset([t.country]), "tax", t.line, t.side) for t in tax_ids if t.country]
    if isinstance(account, Found):
        clues.append(Clue(frozenset([account.value[:2]]), "bank", account.lines[0], None))
    return clues


def sellers_tax_id(
    tax_ids: list[TaxId], country: str | None, rows: Rows
) -> Found[str] | LeftOut | None:
    """Chooses and checks the seller's tax id. A VAT id comes before a national tax number."""
    own = sorted((t for t in tax_ids if t.side is Side.SELLER), key=lambda t: t.module == "stnr")
    if len(tax_ids) == 1 and tax_ids[0].side is None and country and tax_ids[0].country == country:
        own = tax_ids  # the seller must print its own, and the buyer's is optional
    if not own:
        unclear = next((one for one in tax_ids if one.side is None), None)
        return unclear and LeftOut(f"Nothing shows whether {unclear.text} is the seller's.")
    best = own[0]
    rival = next((t for t in own if t.module == best.module and _differ(t, best)), None)
    if rival and sum(_differ(t, rival) for t in own) <= sum(_differ(t, best) for t in own):
        return LeftOut(f"It may be {best.text} or {rival.text}.")
    compact = re.sub(r"[ .]", "", best.text)
    if (is_valid := is_valid_tax_id(compact, best.country or country, best.module)) is False:
        return LeftOut(f"{best.text} is printed, but fails its check digits.")
    if is_valid and best.module not in ("stnr", "ein"):  # these have none
        return Found(compact, [best.line], ground="It is the seller's, and its check digits agree.")
    if not is_legible(best.line, best.text, rows, SURE_LINE):
        return LeftOut(f"The OCR is unsure of {best.text}, and it has no check digits.")
    return Found(compact, [best.line], ground="It is labelled as the seller's.")


def is_valid_tax_id(text: str, country: str | None = None, module: str = "vat") -> bool | None:
    """Whether its check digits agree, or None if its kind is not known."""
    if module == "vat" and re.match(_PREFIXES, text):
        return bool(vatin.is_valid(text + " MWST" * (text[:3] == "CHE" and text[-1].isdigit())))
    checker = get_cc_module(country, module) if country else None
    return bool(checker.is_valid(text)) if checker else None


def find_iban(parties: Parties) -> Found[str] | LeftOut | None:
    """Returns the first IBAN to pay to. That of a direct debit is the buyer's, and is skipped."""
    rows, failed = parties.rows, None
    for row in rows:
        text = " ".join(line.text for line in row)
        for found in _IBAN.finditer(text):
            line = next((one for one in row if found[0][:4] in one.text), row[0])
            above = [one.text for one in islice(neighbours(rows, line, -1, 0.8), 1)]
            lead = meaning_of(line, " ".join([*above, text[: found.start()]]))
            if lead.has(Is.DEBITED):
                continue
            below = next(neighbours(rows, line, 1, 0.8), None)
            wrapped = line.text[line.text.find(found[0][:4]) :] + (below.text if below else "")
            for printed in (found[0], wrapped):
                if number := _valid_start(printed):
                    return Found(number, [line], ground="Its check digits agree.")
            if "iban" in fold(" ".join([*above, text])):
                failed = failed or LeftOut(f"{found[0]} is printed, but fails its check digits.")
    return failed


def _valid_start(printed: str) -> str | None:
    compact = re.sub(r"[^A-Z\d]", "", printed)
    starts = (compact[:size] for size in _IBAN_LENGTHS if size <= len(compact))
    return next(filter(iban.is_valid, starts), None)


def _differ(a: TaxId, b: TaxId) -> bool:
    return re.sub(r"\D", "", a.text) != re.sub(r"\D", "", b.text)


def _tax_ids(parties: Parties, line: PrintedLine) -> Iterator[TaxId]:
    for found in _TAX_ID.finditer(line.text):
        if len(re.sub(r"\W", "", found["body"])) < _SHORTEST_ID or re.search(r"\.\d\d$", found[0]):
            continue
        label = _label(parties, line, found.start())
        words = meaning_of(line, label)
        is_evident = (
            found["prefix"] and not label and is_valid_tax_id(re.sub(r"[ .]", "", found[0]))
        )
        is_named = is_evident or _LABEL.search(fold(label))
        if not is_named or words.has(Is.INVOICE | Is.TOTAL | Is.AMOUNT):
            continue
        kinds = (kind for pattern, *kind in _KINDS if re.search(pattern, fold(label)))
        country, module = next(kinds, (None, "vat"))
        if prefix := found["prefix"]:
            country, module = (
                {"CHE": "CH", "EL": "GR", "XI": "GB", "EU": None}.get(prefix, prefix),
                "vat",
            )
        elif re.fullmatch(r"\d\d-\d{7}", found[0]):
            country, module = "us", "ein"
        is_theirs = words.has(Is.BUYER | Is.CUSTOMER | Is.YOURS)
        side = Side.BUYER if is_theirs else Side.SELLER if words.has(Is.SELLER) else None
        yield TaxId(
            found[0], line, side or parties.side_of(line), country and country.upper(), module
        )


def _label(parties: Parties, line: PrintedLine, start: int) -> str:
    """The last words before the offset `start`, or else the label beside or above the line."""
    row = parties.rows[line.row]
    before = line.text[:start]
    if not re.search(r"[^\W\d]", before):
        above = next(neighbours(parties.rows, line, -1, 1.2), None)
        beside = [other.text for other in row[: row.index(line)][-1:]]
        texts = [*beside, *([above.text] if above and not re.search(r"\d", above.text) else [])]
        before = next((text for text in texts if _LABEL.search(fold(text))), "")
    return " ".join(re.split(r"\d{3}|[|·•]| [-–] ", before)[-1].split()[-_LABEL_WORDS:])
