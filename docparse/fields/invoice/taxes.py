"""The tax by rate: rows in which a rate of one amount gives another, and that add up to the tax."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from decimal import Decimal
from itertools import combinations, permutations
from typing import NamedTuple

from docparse.fields.balance import is_tax_of
from docparse.fields.invoice.figures import Figure, Role
from docparse.fields.invoice.labels import label_above
from docparse.fields.invoice.totals import Totals
from docparse.fields.invoice.vocabulary import Is
from docparse.fields.lines import PrintedLine, Rows
from docparse.fields.money import CENT, LARGEST_ROUNDING

HIGHEST_RATE = 30  # percent; a larger number is no rate of tax
_MOST_ROWS = 12  # rows with a tax, nearest the total, that are combined
_MOST_RATES = 5  # rates on one invoice, at most
_MOST_FIGURES = 8  # figures at the end of a row that are tried as rate, base and tax


class TaxRow(NamedTuple):
    """A rate of tax, the amount that it is charged on and the tax, all without signs."""

    rate: Figure
    base: Decimal | None
    base_line: PrintedLine | None
    amount: Decimal
    line: PrintedLine


def find_rates(
    rows: Rows, figures: list[Figure], totals: Totals, item_rows: Collection[int]
) -> list[TaxRow]:
    """Returns the rows of the tax by rate that add up to the tax.

    If no sum showed the tax, rates whose bases and amounts together are the total show it.
    """
    by_row = defaultdict(list)
    for figure in figures:
        if figure.line.row not in item_rows:
            by_row[figure.line.row].append(figure)
    found = [
        tax_row for row in by_row.values() if (tax_row := _tax_row(rows, row[-_MOST_FIGURES:]))
    ]
    found.sort(key=lambda tax_row: abs(tax_row.line.row - totals.total.line.row))
    taxed = [tax_row for tax_row in found if tax_row.amount][:_MOST_ROWS]
    free = list({r.base: r for r in found if not r.amount and r.base}.values())[:_MOST_RATES]
    total, tax = abs(totals.total.value), abs(totals.tax or Decimal())

    def with_free(group: tuple[TaxRow, ...]) -> list[TaxRow] | None:
        """Adds the tax-free rows that make it cover the whole total."""
        rest = total - sum(tax_row.amount + (tax_row.base or 0) for tax_row in group)
        fitting = (g for g in _groups(free) if abs(rest - sum(r.base or 0 for r in g)) <= 5 * CENT)
        return next(([*group, *more] for more in fitting), None)

    groups = sorted(_groups(taxed), key=lambda group: sum(r.base is None for r in group))
    summing = [
        g for g in groups if abs(sum(tax_row.amount for tax_row in g) - tax) <= CENT * bool(g)
    ]
    whole = (with_free(group) for group in (summing if totals.taxes else groups))
    chosen = next(filter(None, whole), None) or list(next(iter(summing), ()))
    if not chosen and tax:
        rates = (f for f in figures if f.number.is_percent and 0 < f.value <= HIGHEST_RATE)
        rate = next((f for f in rates if is_tax_of(total - tax, f.value, tax)), None)
        chosen = [TaxRow(rate, None, None, tax, totals.taxes[0].line)] if rate else []
    return sorted((_with_base(r, totals, total - tax) for r in chosen), key=lambda r: r.line.row)


def _groups(rows: list[TaxRow]) -> Iterator[tuple[TaxRow, ...]]:
    return (group for size in range(_MOST_RATES + 1) for group in combinations(rows, size))


def _with_base(tax_row: TaxRow, totals: Totals, net: Decimal) -> TaxRow:
    """Adds the taxed amount to a row that prints none, if a subtotal or the net fits."""
    if tax_row.base is not None:
        return tax_row
    printed = [
        f
        for f in totals.amounts
        if f.role in (Role.NET, Role.SUBTOTAL) or abs(abs(f.value) - net) < LARGEST_ROUNDING
        if any(way.base is f for way in totals.sums) or abs(f.value) < net + LARGEST_ROUNDING
        if is_tax_of(f.value, tax_row.rate.value, tax_row.amount)
    ]
    if figure := min(printed, key=lambda f: abs(abs(f.value) - net), default=None):
        return tax_row._replace(base=abs(figure.value), base_line=figure.line)
    if is_tax_of(net, tax_row.rate.value, tax_row.amount):
        return tax_row._replace(base=net, base_line=totals.total.line)
    return tax_row


def _tax_row(rows: Rows, row: list[Figure]) -> TaxRow | None:
    """Reads a row's figures as a rate, a base and its tax, if they fit."""
    row = [f for f in row if f.label.has(Is.TAX) or not f.label.has(Is.DISCOUNT | Is.CHARGE)]
    money = [figure for figure in reversed(row) if figure.number.is_money]  # the base is the last
    rates = [f for f in row if 0 <= f.value <= HIGHEST_RATE and not f.number.sign]
    if not money or not rates or not _is_about_tax(rows, row):
        return None
    rates.sort(key=lambda figure: not figure.number.is_percent)
    for rate in rates:
        pairs = permutations([f for f in money if f is not rate], 2)
        for base, amount in sorted(pairs, key=lambda pair: _cents_off(rate, *pair)):
            net, tax = abs(base.value), abs(amount.value)
            if not net or bool(tax) != bool(rate.value):
                continue
            if is_tax_of(net, rate.value, tax):
                return TaxRow(rate, net, base.line, tax, amount.line)
    for rate in rates:
        for gross, amount in permutations([f for f in money if f is not rate and f.value], 2):
            net, tax = abs(gross.value) - abs(amount.value), abs(amount.value)
            if rate.value and net > 0 and is_tax_of(net, rate.value, tax):
                return TaxRow(rate, net, gross.line, tax, amount.line)
    last, rate = next((f for f in money if f.label.has(Is.TAX) and f.value), None), rates[0]
    if last and rate.number.is_percent and rate.value and rate.line.left <= last.line.right:
        return TaxRow(rate, None, None, abs(last.value), last.line)
    return None


def _cents_off(rate: Figure, base: Figure, amount: Figure) -> Decimal:
    return abs(round(abs(base.value) * rate.value / 100, 2) - abs(amount.value))


def _is_about_tax(rows: Rows, row: list[Figure]) -> bool:
    return any(
        figure.label.has(Is.TAX) or label_above(rows, figure.piece).meaning.has(Is.TAX)
        for figure in row
    )
