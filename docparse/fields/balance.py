"""Whether an invoice's amounts lead to its total, whoever read or typed them."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import product
from typing import Any, NamedTuple

from docparse.fields.invoice_form import ADJUSTMENTS
from docparse.fields.money import CENT, exact

_MOST_CENTS_OFF = 4  # cents by which a sum of amounts, each rounded on its own, may miss
ROUNDED_TWICE = 2 * CENT  # by which two amounts that were each rounded may differ
_TAX_SLACK = Decimal("0.001")  # share of the taxed amount, for tax that is rounded item by item
_MOST_TAX_OFF = 50 * CENT  # the most that this may come to


class Balance(NamedTuple):
    is_tax_added: bool  # else the items' amounts include it
    rest: Decimal  # of the total, which no item, adjustment, tax or rounding explains
    is_even: bool  # the rest is no more than rounding leaves


def balance(fields: dict[str, Any]) -> Balance:
    """Sets the total against the items, the adjustments and the tax."""
    items, tax = fields["line_items"], exact(fields["tax"])
    listed = sum(exact(item["amount"]) for item in items)
    rest = exact(fields["grand_total"]) - listed
    rest -= sum(exact(fields[name]) for name in (*ADJUSTMENTS, "rounding"))
    is_tax_added = not items or abs(rest - tax) <= abs(rest)
    rest -= tax * is_tax_added
    return Balance(is_tax_added, rest, abs(rest) <= slack(len(items)))


def slack(amounts: int) -> Decimal:
    """How far a sum of so many rounded amounts may be from its printed total."""
    return CENT * min(1 + amounts // 2, _MOST_CENTS_OFF)


def net_of(fields: dict[str, Any]) -> Decimal:
    """The total without tax, withheld tax and rounding."""
    beside = sum(exact(fields[name]) for name in ("tax", "withholding", "rounding"))
    return exact(fields["grand_total"]) - beside


def sum_problems(fields: dict[str, Any]) -> Iterator[str]:
    """Yields a problem for each sum that fails: items, subtotal, tax and rates."""
    if fields["grand_total"] is None:
        return
    yield from _item_sum_problems(fields)
    total, tax = exact(fields["grand_total"]), exact(fields["tax"])
    if fields["subtotal"] is not None and not _subtotal_fits(fields):
        plus = f" plus the tax {tax:.2f}" if tax else ""
        yield f"grand_total: The subtotal {fields['subtotal']:.2f}{plus} is not {total:.2f}."
    if abs(tax) > abs(total):
        yield f"tax: {tax:.2f} is more than the total."
    yield from _rate_problems(fields)


def _item_sum_problems(fields: dict[str, Any]) -> Iterator[str]:
    found = balance(fields)
    if fields["line_items"] and not found.is_even:
        listed = sum(exact(item["amount"]) for item in fields["line_items"])
        yield (
            f"line_items: They add up to {listed:.2f}, but the total of"
            f" {fields['grand_total']:.2f} needs {listed + found.rest:.2f}."
        )


def is_tax_of(base: Decimal, rate: Decimal, tax: Decimal) -> bool:
    """Whether `tax` is `rate` percent of `base`, but for signs and rounding."""
    allowed = min(ROUNDED_TWICE + abs(base) * _TAX_SLACK, _MOST_TAX_OFF)
    return abs(abs(base) * rate / 100 - abs(tax)) <= allowed


def _subtotal_fits(fields: dict[str, Any]) -> bool:
    """Whether the subtotal leads to the total, with any of the adjustments and the tax."""
    steps = [(exact(fields[name]), Decimal()) for name in (*ADJUSTMENTS, "tax")]
    gap = exact(fields["grand_total"]) - exact(fields["rounding"]) - exact(fields["subtotal"])
    return any(abs(gap - sum(taken)) <= ROUNDED_TWICE for taken in product(*steps))


def _rate_problems(fields: dict[str, Any]) -> Iterator[str]:
    rates, tax = fields["taxes"], exact(fields["tax"])
    if rates and abs((summed := sum(exact(one["amount"]) for one in rates)) - tax) > CENT:
        yield f"taxes: They add up to {summed:.2f}, not to the tax of {tax:.2f}."
    for one in rates:
        base, rate, amount = (exact(one[key]) for key in ("base", "rate", "amount"))
        if None not in (one["base"], one["rate"]) and not is_tax_of(base, rate, amount):
            yield f"taxes: {one['rate']:g}% of {base:.2f} is not {amount:.2f}."
        elif len(rates) == 1 and amount and abs(base) > abs(net_of(fields)) + slack(2):
            yield f"taxes: {base:.2f} is taxed, but the total less the tax is {net_of(fields):.2f}."
