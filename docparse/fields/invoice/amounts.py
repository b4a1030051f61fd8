"""An invoice's amounts as fields, each with what confirms it. A credit note's are negative."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from docparse.fields.balance import slack
from docparse.fields.invoice.adjustments import find_adjustments
from docparse.fields.invoice.figures import Figure, Role
from docparse.fields.invoice.findings import Doubt, Found, LeftOut
from docparse.fields.invoice.items import Items
from docparse.fields.invoice.taxes import TaxRow, find_rates
from docparse.fields.invoice.totals import Totals
from docparse.fields.invoice.vocabulary import Is
from docparse.fields.invoice_form import ADJUSTMENTS
from docparse.fields.lines import WEAK_LINE, PrintedLine, Rows

IN_THE_SUM = "It is part of the sum that gives the total."


def find_amounts(
    rows: Rows, figures: list[Figure], totals: Totals, items: Items, is_credit: bool
) -> dict[str, Any]:
    """Returns the total, subtotal, taxes, adjustments and amount due, by field."""
    is_credit = is_credit or totals.total.value < 0
    sign = -1 if is_credit else 1
    amounts = [item.amount for item in items.listed]
    if is_credit and sum(amount.value for amount in amounts) > 0:
        for amount in amounts:
            amount.value *= -1

    def found(value: Decimal, lines: list[PrintedLine], ground: str = "") -> Found[Decimal]:
        return Found(-abs(value) if is_credit else value, lines, ground=ground)

    item_lines = {line for amount in amounts for line in amount.lines}
    rates = find_rates(rows, figures, totals, {line.row for line in item_lines})
    # "Airport taxes" among the items is one of them.
    is_an_item = not rates and any(f.vagueness and f.line in item_lines for f in totals.taxes)
    tax = None if is_an_item else _tax(totals, rates, figures)
    fields: dict[str, Any] = {
        "grand_total": found(totals.total.value, [totals.total.line], _ground(totals, items)),
        "tax": tax and Found(found(tax.value, []).value, tax.lines, tax.doubts, tax.ground),
        "taxes": [
            {
                "rate": Found(tax_row.rate.value, [tax_row.rate.line]),
                "base": found(tax_row.base, [tax_row.base_line])
                if tax_row.base and tax_row.base_line
                else None,
                "amount": found(tax_row.amount, [tax_row.line]),
            }
            for tax_row in rates
        ],
    }
    subtotal = totals.subtotal
    if (
        subtotal
        and subtotal.role is Role.NET
        and subtotal.value == totals.total.value
        and tax
        and tax.value
    ):
        subtotal = None  # a till's "net total" is after rounding, not before tax
    if subtotal:
        fields["subtotal"] = found(subtotal.value, [subtotal.line], "It leads to the total.")
    if due := totals.due:
        is_total = abs(due.value) == abs(totals.total.value)
        ground = "It is the total." if is_total else "It is labelled as what is left to pay."
        fields["amount_due"] = found(due.value, [due.line], ground)
        if not is_total and (due.line.confidence or 1) < WEAK_LINE:
            fields["amount_due"] = LeftOut("The OCR is unsure of it.")
    starts = [sign * sum(a.value for a in amounts)] if amounts else _subtotals(totals)
    total, added = abs(totals.total.value), abs(tax.value) if tax else 0
    gaps = [total - start - part for start in starts for part in (added, 0)]
    for one in find_adjustments(rows, totals, item_lines, gaps, slack(len(amounts)), is_credit):
        summed = fields.setdefault(one.field, Found(Decimal(), [], ground=IN_THE_SUM))
        summed.value += sign * one.amount
        summed.lines.append(one.figure.line)
    adjusted = sum(
        sign * fields[name].value for name in (*ADJUSTMENTS, "rounding") if name in fields
    )
    if tax and added and amounts and abs(gaps[0] - adjusted) <= slack(len(amounts)):
        fields["tax"].ground, fields["tax"].doubts = IN_THE_SUM, []
        wholes = (starts[0], total - added)
        if subtotal and subtotal.vagueness and abs(subtotal.value) not in wholes:
            fields["subtotal"] = LeftOut("Only that of some of the items is printed.")
    return fields


def tax_doubts(figures: list[Figure], totals: Totals) -> Iterator[Doubt]:
    """Yields a doubt if a tax or its rate is printed, for an invoice on which no tax was found."""
    for figure in figures:
        is_rate = figure.number.is_percent and figure.label.has(Is.TAX) and not figure.label.unknown
        is_amount = figure.is_plainly(Role.TAX) and abs(figure.value) < abs(totals.total.value)
        if figure.value and (is_rate or is_amount):
            yield Doubt(f"tax: {figure.piece.text.strip()} is given as tax, but no sum has it.")
            return


def _subtotals(totals: Totals) -> list[Decimal]:
    """The subtotal that the sums start from, on an invoice without items: the first printed."""
    named = [way.base for way in totals.sums if way.is_plain and not way.base.is_headed]
    first = min(named, key=lambda figure: figure.line.row, default=totals.subtotal)
    return [abs(first.value)] if first else []


def _ground(totals: Totals, items: Items) -> str:
    """What confirms the total."""
    if totals.sums:
        return "The subtotal and what is added to it give it."
    if items.add_up:
        return "The items add up to it."
    if totals.is_paid:
        return "What was paid, less the change, gives it."
    if totals.is_repeated:
        return "It is labelled as the total, and printed again or paid."
    return "It is labelled as the total, and no other amount is."


def _tax(totals: Totals, rates: list[TaxRow], figures: list[Figure]) -> Found[Decimal] | None:
    """The whole tax, with what confirms it."""
    if not totals.taxes:
        amount = sum((tax_row.amount for tax_row in rates), Decimal())
        ground = "Its rates and their bases give the total."
        return Found(amount, [tax_row.line for tax_row in rates], ground=ground) if rates else None
    tax = Found(totals.tax or Decimal(), [figure.line for figure in totals.taxes])
    if any(set(way.taxes) == set(totals.taxes) for way in totals.sums):
        tax.ground = IN_THE_SUM
    elif rates and all(tax_row.base is not None for tax_row in rates):
        tax.ground = "It is its rate of the taxed amount."
    elif all(figure.line.confidence is None for figure in totals.taxes) or not tax.value:
        tax.ground = "It is labelled as the tax."
    elif any(abs(f.value) == abs(totals.total.value) - abs(tax.value) for f in figures):
        tax.ground = "The total without it is printed too."
    elif _is_at_a_whole_rate(abs(tax.value), abs(totals.total.value)):
        tax.ground = "It is labelled as the tax, and is a whole percentage of the rest."
    else:
        tax.doubts.append(Doubt(f"tax: {tax.value} was read by OCR, and no sum confirms it.", True))
    return tax


def _is_at_a_whole_rate(tax: Decimal, total: Decimal) -> bool:
    rate = round(100 * tax / (total - tax)) if total > tax else 0
    return round(total * rate / (100 + rate), 2) == tax
