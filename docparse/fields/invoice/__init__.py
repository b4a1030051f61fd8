"""Invoices and receipts, read from their layout by labels and arithmetic."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from docparse.document import Document
from docparse.fields.dates import DateOrder
from docparse.fields.invoice.checks import sum_doubts
from docparse.fields.invoice.currency import find_currency, is_american
from docparse.fields.invoice.dating import Habits, find_dating
from docparse.fields.invoice.figures import Figure, find_figures
from docparse.fields.invoice.findings import Doubt, Found
from docparse.fields.invoice.identifier import find_number, is_credit_note
from docparse.fields.invoice.items import Items, find_items
from docparse.fields.invoice.totals import Totals, find_totals
from docparse.fields.invoice.vendor import find_vendor
from docparse.fields.invoice.vocabulary import language_of
from docparse.fields.invoice_form import KEY_FIELDS, missing
from docparse.fields.lines import WEAK_LINE, WEAK_PAGE, evidence_of, rows_of
from docparse.fields.numbers import as_json
from docparse.fields.result import Result, leaves, new_result


class Reading(NamedTuple):
    result: Result
    lasting: list[str]  # those of its problems that a second reader cannot settle


def read_invoice(document: Document, date_order: DateOrder | None) -> Reading:
    rows = rows_of(document)
    is_credit = is_credit_note(rows)
    number = find_number(rows, is_credit)
    language = language_of(line.text for row in rows for line in row)
    habits = Habits(date_order, language, is_american(rows))
    issued, due = find_dating(rows, number.lines[0] if number else None, habits)
    figures = find_figures(rows)
    totals = find_totals(figures)
    items = find_items(rows, figures, totals)
    item_rows = [item.amount.lines[0].row for item in items.listed] or [0, -1]
    found: dict[str, Any] = {
        "invoice_number": number,
        "invoice_date": issued,
        "due_date": due,
        "vendor": find_vendor(rows, range(item_rows[0], item_rows[-1] + 1)),
        "currency": find_currency(rows, totals.total.line if totals else None),
        **_amounts(totals),
        "line_items": [vars(item) for item in items.listed],
    }
    doubts = [Doubt(missing(name)) for name in KEY_FIELDS if not found[name]]
    doubts += [doubt for _, one in leaves(found) if one for doubt in one.doubts]
    doubts += sum_doubts(totals, items, figures) if totals else []
    doubts += _reading_doubts(document, found, items.add_up)
    if totals and (is_credit or totals.total.value < 0):
        _make_negative(found, items)
    evidence = {path: evidence_of(one.lines) for path, one in leaves(found) if one}
    result = new_result(_as_json(found), evidence, (doubt.text for doubt in doubts), "rules")
    return Reading(result, [doubt.text for doubt in doubts if doubt.is_lasting])


def _amounts(totals: Totals | None) -> dict[str, Found[Decimal] | None]:
    def found(*figures: Figure | None) -> Found[Decimal] | None:
        if not (present := [figure for figure in figures if figure]):
            return None
        return Found(sum((f.value for f in present), Decimal()), [f.line for f in present])

    if not totals:
        return dict.fromkeys(("subtotal", "tax", "grand_total", "amount_due"))
    return {
        "subtotal": found(totals.subtotal),
        "tax": found(*totals.taxes),
        "grand_total": found(totals.total),
        "amount_due": found(totals.due),
    }


def _make_negative(found: dict[str, Any], items: Items) -> None:
    for name in ("subtotal", "tax", "grand_total", "amount_due"):
        if found[name]:
            found[name].value = -abs(found[name].value)
    if sum(item.amount.value for item in items.listed) > 0:
        for item in items.listed:
            item.amount.value *= -1


def _reading_doubts(document: Document, found: dict[str, Any], adds_up: bool) -> Iterator[Doubt]:
    for page in document["pages"]:
        if (confidence := page.get("confidence", 1)) < WEAK_PAGE and page.get("lines"):
            yield Doubt(f"page {page['number']}: The OCR is weak ({confidence:.0%}).", True)
    # No sum checks these two.
    for name in ("invoice_number", "invoice_date"):
        confidence = found[name] and found[name].lines[0].confidence
        if confidence is not None and confidence < WEAK_LINE:
            yield Doubt(f"{name}: The OCR is unsure of it ({confidence:.0%}).", is_lasting=True)
    if not adds_up:  # else nothing that counts can be in what was not read
        yield from (Doubt(warning, is_lasting=True) for warning in document["warnings"])


def _as_json(node: Any) -> Any:
    if isinstance(node, dict):
        return {key: _as_json(child) for key, child in node.items()}
    if isinstance(node, list):
        return list(map(_as_json, node))
    value = node and node.value
    if isinstance(value, date):
        return value.isoformat()
    return as_json(value) if isinstance(value, Decimal) else value
