"""Invoices and receipts, read from their layout by labels and arithmetic."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from docparse.diagnostics import sentence, warnings_of
from docparse.document import Document
from docparse.fields.balance import balance, sum_problems
from docparse.fields.invoice.amounts import IN_THE_SUM, find_amounts, tax_doubts
from docparse.fields.invoice.checks import sum_doubts
from docparse.fields.invoice.currency import find_currency
from docparse.fields.invoice.dates import DateHints, find_invoice_dates
from docparse.fields.invoice.figures import Figure, find_figures
from docparse.fields.invoice.findings import Doubt, Found, LeftOut
from docparse.fields.invoice.items import Items, find_items
from docparse.fields.invoice.kind import (
    has_own_title,
    is_credit_note,
    is_from_a_till,
    other_title,
    titles,
)
from docparse.fields.invoice.numbers import find_number, find_order_number
from docparse.fields.invoice.origin import find_origin
from docparse.fields.invoice.parties import Parties
from docparse.fields.invoice.registration import clues_from, find_iban, find_tax_ids, sellers_tax_id
from docparse.fields.invoice.totals import FINAL_ROLES, Totals, find_totals
from docparse.fields.invoice.vendor import find_vendor
from docparse.fields.invoice.vocabulary import Is, language_of
from docparse.fields.invoice_form import KEY_FIELDS, completed, missing
from docparse.fields.lines import WEAK_PAGE, Rows, evidence_of, is_legible, rows_of
from docparse.fields.money import as_json
from docparse.fields.result import Result, child_path
from docparse.fields.verdict import invoice_result, no_invoice, with_problems
from docparse.language.dates import DateOrder

_NO_INVOICE = "It is no invoice or receipt"
_MOST_UNNAMED_AMOUNTS = 40  # amounts in cents; an untitled document with more is no bill
_MOST_UNNAMED_FIGURES = 300  # numbers; an untitled document with more is a table of data
_OPENING_PAGES = 3  # a longer document that names no invoice in these is not read further


class Defaults(NamedTuple):
    """The user's date order and currency, for what the document leaves open."""

    date_order: DateOrder | None = None
    currency: str | None = None


class RulesResult(NamedTuple):
    """What the rules made of an invoice."""

    result: Result
    inherent: list[str]  # those of its problems that a language model cannot settle


def read_invoice(document: Document, defaults: Defaults) -> RulesResult:
    """Reads the whole document as one invoice, by the rules."""
    rows = rows_of(document)
    pages = [page["number"] for page in document["pages"]]
    is_credit = is_credit_note(rows)
    opening = [row for row in rows if row[0].page in pages[:_OPENING_PAGES]]
    if pages[_OPENING_PAGES:] and not _is_named(opening, find_number(opening, is_credit)):
        return _no_invoice(document, pages)
    number = find_number(rows, is_credit)
    figures = find_figures(rows)
    is_till = is_from_a_till(rows, figures)
    is_named = is_till or _is_named(rows, number)
    if not is_named and len(figures) > _MOST_UNNAMED_FIGURES:  # a table of data
        return _no_invoice(document, pages)
    totals = find_totals(figures)
    items = find_items(rows, figures, totals, is_till)
    if not (is_named or _is_a_bill(totals, items, figures)):
        return _no_invoice(document, pages)
    head = _head(rows, number, totals, items, is_till, defaults)

    def with_amounts(items: Items) -> tuple[dict[str, Any], dict[str, Any], bool]:
        found = head | (find_amounts(rows, figures, totals, items, is_credit) if totals else {})
        found["line_items"] = [vars(item) for item in items.listed]
        fields = completed(_as_json(found))
        return found, fields, bool(totals and items.listed) and balance(fields).is_even

    found, fields, adds_up = with_amounts(items)
    # A till does not miscount, so the fault is the OCR's: the total stays and the items go.
    is_by_total = bool(is_till and totals and not adds_up and _is_scanned_and_proven(totals))
    if is_by_total:
        found, fields, adds_up = with_amounts(items := Items())
        found["line_items"] = LeftOut("They could not be read so that they add up to the total.")
    doubts = list(_reading_doubts(document, adds_up or is_by_total))
    doubts += [Doubt(missing(name)) for name in KEY_FIELDS if not found.get(name)]
    doubts += [doubt for _, one in _findings(found) for doubt in one.doubts]
    if totals:
        doubts += sum_doubts(totals, items, figures, adds_up, fields["subtotal"] is not None)
        doubts += () if found["tax"] else tax_doubts(figures, totals)
        named = {doubt.text.partition(":")[0] for doubt in doubts}
        doubts += [Doubt(p) for p in sum_problems(fields) if p.partition(":")[0] not in named]
    if totals and not (is_till or items.listed or totals.sums or has_own_title(rows)):
        doubts.append(Doubt("file: It has no title and no items, so it may only cite an invoice."))
    evidence = {path: evidence_of(one.lines) for path, one in _findings(found) if one.lines}
    problems = (doubt.text for doubt in doubts)
    result = invoice_result(fields, evidence, problems, "rules", _grounds(found, adds_up), pages)
    inherent = [doubt.text for doubt in doubts if doubt.is_inherent]
    if title := other_title(rows):
        inherent.append(f"file: {_NO_INVOICE}: its title is {title.text}.")
        result = {**with_problems(result, inherent[-1]), "kind": "none"}
    return RulesResult(result, inherent)


def _head(
    rows: Rows,
    number: Found[str] | None,
    totals: Totals | None,
    items: Items,
    is_till: bool,
    defaults: Defaults,
) -> dict[str, Any]:
    """The fields that say who billed, when, and in which currency."""
    listed = [item.amount.lines[0].row for item in items.listed] or [0, -1]
    item_rows = range(listed[0], listed[-1] + 1)
    total = totals.total.line if totals else None
    vendor = find_vendor(rows, item_rows, is_till)
    parties = Parties(rows, item_rows, vendor, total, is_till)
    tax_ids, iban = find_tax_ids(parties), find_iban(parties)
    origin = find_origin(parties, clues_from(tax_ids, iban))
    currency = find_currency(rows, total, origin, defaults.currency, is_till)
    language = language_of(line.text for row in rows for line in row)
    printed = currency.value if currency and currency.lines and not currency.doubts else None
    hints = DateHints(defaults.date_order, language, origin, printed)
    issued, due = find_invoice_dates(
        rows, number.lines[0] if number else None, hints, is_credit_note(rows), is_till
    )
    return {
        "invoice_number": _till_number(rows, number) if is_till else number,
        "invoice_date": issued,
        "due_date": None if is_till else due,
        "order_number": find_order_number(rows),
        "vendor": vendor,
        "vendor_tax_id": sellers_tax_id(tax_ids, origin.country, rows),
        "iban": iban,
        "currency": currency,
    }


def _till_number(rows: Rows, number: Found[str] | None) -> Found[str] | LeftOut:
    """A till receipt's number, or why it is left out. Vendor, day and total identify it."""
    if not number:
        return LeftOut("This till's receipt labels none.")
    if not is_legible(number.lines[0], number.value, rows):
        return LeftOut(f"It may be {number.value}, but the OCR is unsure of it.")
    return number


def _is_scanned_and_proven(totals: Totals) -> bool:
    is_proven = totals.is_paid or any(way.is_exact and way.is_plain for way in totals.sums)
    return totals.total.line.confidence is not None and is_proven and totals.is_repeated


def _is_named(rows: Rows, number: Found[str] | None) -> bool:
    """Whether a title or a labelled number calls it an invoice. "Statement" alone is not enough."""
    is_titled = any(
        title.meaning.has(Is.INVOICE | Is.CREDIT_NOTE | Is.NO_INVOICE) for title in titles(rows)
    )
    return is_titled or bool(number and number.ground)


def _is_a_bill(totals: Totals | None, items: Items, figures: list[Figure]) -> bool:
    """Whether its sums are those of a sale, whatever it is called and in whatever language."""
    in_cents = sum(figure.number.places == 2 and figure.number.is_money for figure in figures)
    if max(len(figures) / 3, 2) < in_cents < _MOST_UNNAMED_AMOUNTS:
        return True
    if any(item.qty and item.unit_price for item in items.listed) or (totals and totals.due):
        return True
    is_taxed = bool(totals and any(way.taxes for way in totals.sums))
    is_final = bool(totals and totals.total.is_plainly(*FINAL_ROLES))
    return is_taxed or (bool(items.listed) and (items.has_header or (is_final and items.add_up)))


def _no_invoice(document: Document, pages: list[int]) -> RulesResult:
    reason = f"{_NO_INVOICE}: it has no such title or number, and no items with a total."
    result = no_invoice(reason, pages)
    result["problems"] += document["warnings"][:1] if len(pages) <= _OPENING_PAGES else []
    return RulesResult(result, [])


def _reading_doubts(document: Document, adds_up: bool) -> Iterator[Doubt]:
    """Doubts from the parser: weak OCR, and warnings unless the amounts add up."""
    for page in document["pages"]:
        if (confidence := page.get("confidence", 1)) < WEAK_PAGE and page.get("lines"):
            yield Doubt(f"page {page['number']}: The OCR is weak ({confidence:.0%}).", True)
    if not adds_up:  # else nothing that counts can be in what was not read
        # The rules read lines, so a doubt about how they were cut into a table is none of theirs.
        unread = (
            w for w in warnings_of(document) if w["code"] not in ("table_doubt", "table_unread")
        )
        yield from (Doubt(sentence(warning), is_inherent=True) for warning in unread)


def _grounds(found: dict[str, Any], adds_up: bool) -> dict[str, str]:
    """By path, what confirms each value or why it is left out."""
    grounds = {name: one.reason for name, one in found.items() if isinstance(one, LeftOut)}
    grounds |= {path: one.ground for path, one in _findings(found) if one.ground}
    if found.get("taxes"):
        grounds["taxes"] = "They add up to the tax."
    if adds_up:
        grounds["line_items"] = "They add up to the total."
        for index, item in enumerate(found["line_items"]):
            ground = item["amount"].ground or IN_THE_SUM
            grounds[child_path("line_items", index)] = ground
    return grounds


def _findings(node: Any, path: str = "") -> Iterator[tuple[str, Found[Any]]]:
    """Each found value in a tree of fields, with its path."""
    if isinstance(node, Found):
        yield path, node
    elif isinstance(node, dict | list):
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield from _findings(child, child_path(path, key))


def _as_json(node: Any) -> Any:
    if isinstance(node, dict):
        return {key: _as_json(child) for key, child in node.items()}
    if isinstance(node, list):
        return list(map(_as_json, node))
    value = node.value if isinstance(node, Found) else None
    if isinstance(value, date):
        return value.isoformat()
    return as_json(value) if isinstance(value, Decimal) else value
