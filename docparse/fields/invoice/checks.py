"""Reasons to look at an invoice, beyond those that its single values bring."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import accumulate

from docparse.fields.balance import ROUNDED_TWICE
from docparse.fields.invoice.figures import Figure, Role
from docparse.fields.invoice.findings import Doubt
from docparse.fields.invoice.items import Items
from docparse.fields.invoice.sums import agree, sums_to
from docparse.fields.invoice.taxes import HIGHEST_RATE
from docparse.fields.invoice.totals import FINAL_ROLES, Totals
from docparse.fields.invoice.vocabulary import Is
from docparse.fields.money import CENT

_SMALLEST_COIN = 5 * CENT  # to which a till rounds a total that is paid in cash


def sum_doubts(
    totals: Totals, items: Items, figures: list[Figure], is_even: bool, has_subtotal: bool
) -> Iterator[Doubt]:
    """Yields the doubts about the total and the items: sums that fail, weak labels and rivals."""
    total, subtotal, tax = totals.total, totals.subtotal, totals.tax
    listed = sum((item.amount.value for item in items.listed), Decimal())
    if subtotal and has_subtotal and not _leads_to_total(subtotal, totals, figures):
        plus = f" plus the tax {tax}" if tax else ""
        yield Doubt(f"grand_total: The subtotal {subtotal.value}{plus} is not {total.value}.", True)
    if items.listed and not (items.add_up or is_even):
        printed = (subtotal or total).value
        yield Doubt(f"line_items: They add up to {listed}, not to {printed}.")
    elif not items.listed and items.has_header:
        yield Doubt("line_items: There is a table of items, but its rows could not be read.")
    is_proven = bool(totals.sums) or items.add_up or totals.is_paid
    if any(total.line in item.amount.lines for item in items.listed) or (
        total.is_headed and total.role not in FINAL_ROLES and (total.label or not items.add_up)
    ):
        yield Doubt(f"grand_total: {total.value} may be the amount of one row only.")
    elif not is_proven and (total.role not in FINAL_ROLES or total.vagueness > 1):
        yield Doubt(f"grand_total: {total.value} has no clear label, and no sum leads to it.")
    elif (
        total.role in (Role.SUBTOTAL, Role.NET)
        and not (totals.sums or totals.is_paid)
        and (tax or not totals.is_repeated)
    ):
        yield Doubt(f"grand_total: {total.value} is labelled as a subtotal.")
    elif not is_proven and total.line.confidence is not None and not totals.is_repeated:
        yield Doubt(f"grand_total: {total.value} was read by OCR, and nothing confirms it.", True)
    elif (
        total.role is Role.DUE
        and not is_proven
        and any(f.role is Role.EARLIER and f.value for f in figures)
    ):
        yield Doubt(f"grand_total: {total.value} may include an earlier balance.")
    if total.role is Role.PAID and any(f.role is Role.CHANGE and f.value for f in figures):
        yield Doubt(f"grand_total: {total.value} is what was handed over, and there was change.")
    if rounded := _rounded(totals):
        yield Doubt(f"grand_total: {total.value} may have been rounded to {rounded.value}.", True)
    if rival := _rival(totals, items, figures, is_proven) or _with_tax(totals, figures):
        yield Doubt(f"grand_total: {rival.value} may be the total too.", is_inherent=True)


def _leads_to_total(subtotal: Figure, totals: Totals, figures: list[Figure]) -> bool:
    """Whether the subtotal gives the total, with the tax added or shown to be included."""
    total, tax = totals.total.value, totals.tax
    ways = [way for way in totals.sums if way.base.value == subtotal.value]
    if any(way.taxes for way in ways) or (tax and agree(abs(subtotal.value) + abs(tax), total)):
        return True
    if not ways and not agree(subtotal.value, total):
        return False
    if not tax:
        return True
    # The tax was not added, so it has to be inside the prices.
    if any(f.label.has(Is.INCLUDED | Is.GROSS) for f in (*totals.taxes, subtotal)):
        return True
    rates = {f.value for f in figures if f.number.is_percent and f.value > 0}
    is_added = any(agree(total * rate / 100, tax) for rate in rates)
    is_inside = any(agree(total * rate / (100 + rate), tax, ROUNDED_TWICE) for rate in rates)
    return is_inside or (not is_added and subtotal.role is not Role.NET and len(rates) > 1)


def _rounded(totals: Totals) -> Figure | None:
    """The rounded amount that a till took for the total, if the OCR lost the rounding's row."""
    total = totals.total
    if total.line.confidence is None or not total.value % _SMALLEST_COIN:
        return None
    later = (f for f in totals.amounts if f.line.row > total.line.row and f.role is not Role.DUE)
    coins = (f for f in later if f.role and not f.value % _SMALLEST_COIN)
    return next((f for f in coins if agree(f.value, total.value, _SMALLEST_COIN)), None)


def _with_tax(totals: Totals, figures: list[Figure]) -> Figure | None:
    """A later amount that is this total plus a printed rate of it, where no sum leads to it."""
    total = totals.total
    later = {f.value: f for f in totals.amounts if f.line.row > total.line.row and not totals.sums}
    taxes = (round(total.value * f.value / 100, 2) for f in figures if 0 < f.value <= HIGHEST_RATE)
    grosses = (later.get(total.value + tax) for tax in taxes if tax and tax in later)
    return next(
        (gross for gross in grosses if gross and not gross.label.has(Is.PAID | Is.OTHER)), None
    )


def _rival(totals: Totals, items: Items, figures: list[Figure], is_proven: bool) -> Figure | None:
    """Another plain total that is neither a part of this one nor a step on the way to it."""
    total = totals.total
    explained = {abs(total.value), *(abs(way.base.value) for way in totals.sums)}
    explained |= {abs(step.value) for way in totals.sums for step in way.steps}
    is_named = total.role in (Role.GROSS, Role.TOTAL)
    has_history = any(f.role is Role.EARLIER for f in totals.amounts)
    paid = abs(total.value) - abs(totals.due.value) if totals.due else None
    has_payment = any(
        (f.role is Role.PAID and f.vagueness < 3)
        or (abs(f.value) == paid and f.role is not Role.TOTAL)
        for f in totals.amounts
        if f.value
    )
    for figure in totals.amounts:
        if abs(figure.value) in explained or not figure.value or not figure.number.is_money:
            continue
        if figure.number.sign and total.number.sign and figure.number.sign != total.number.sign:
            continue
        is_larger = abs(figure.value) > abs(total.value)
        if figure.is_plainly(Role.GROSS, Role.TOTAL):
            if (is_larger and not has_history) or not is_named or not is_proven:
                return figure
            if _ends_another_bill(figure, totals, items):
                return figure
        elif figure is totals.due and figure.is_plainly(Role.DUE) and not has_history:
            is_rounded = agree(figure.value, total.value, 50 * CENT)
            if not is_rounded and (is_larger or not has_payment):
                return figure
    return None


def _ends_another_bill(figure: Figure, totals: Totals, items: Items) -> bool:
    """Whether this total has a page or a tax of its own, and the invoice's sums leave it out."""
    running = {Decimal(), *accumulate(abs(item.amount.value) for item in items.listed)}
    pages = {
        f.line.page
        for f in totals.amounts
        if abs(f.value) == abs(figure.value) and f.role and not f.is_headed
    }
    pages_of_total = {
        f.line.page for f in totals.amounts if abs(f.value) == abs(totals.total.value)
    }
    taxed = [way.base for way in sums_to(figure, totals.amounts) if way.taxes and way.is_plain]
    parts = [abs(one.value) for one in (figure, *taxed)]
    is_a_section = any(start + part in running for start in running for part in parts)
    return not is_a_section and bool(taxed or not pages & pages_of_total)
