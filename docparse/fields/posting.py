"""An invoice as rows that can be posted: each amount stands once, and they add up to the total."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from docparse.fields.balance import balance, net_of
from docparse.fields.invoice_form import ADJUSTMENTS, AMOUNTS, FIELDS, ITEM_FIELDS
from docparse.fields.migrations.watcher_csv import repeats_total
from docparse.fields.money import as_json, exact

Row = dict[str, Any]

_HEAD = "file pages invoice_number invoice_date due_date order_number vendor vendor_tax_id iban"
BY_ITEM = f"""{_HEAD} currency net tax grand_total
    row_type item qty unit_price tax_rate amount method""".split()
BY_INVOICE = f"""{_HEAD} currency net tax withholding rounding grand_total
    tax_rates discount shipping charges method""".split()
OF_ITEMS = ("row_type", "item", "qty", "unit_price", "tax_rate", "amount")
OF_INVOICE = (*FIELDS, "net", "tax_rates")
BY_RATE = re.compile(r"(net|tax)_(\d\d?(?:\.\d+)?)")  # as in tax_19 and net_5.5


def kind_of(column: str) -> str:
    """The kind of a column's values: amount, number, date or text."""
    if column in ("net", "unit_price", "amount") or BY_RATE.fullmatch(column):
        return "amount"
    if column in ("qty", "tax_rate"):
        return "number"
    return FIELDS[column].kind if column in FIELDS else "text"


def invoice_rows(fields: dict[str, Any], columns: list[str]) -> list[Row]:
    """One row for the invoice or, if any column is an item's, one for each item and adjustment.

    The invoice's own amounts stand in the first row only, so that a column can be summed.
    """
    whole = {column: _of_invoice(fields, column) for column in columns if column not in OF_ITEMS}
    if whole.keys() == set(columns):
        return [whole]
    lines = [_item(item) for item in fields["line_items"]]
    lines += _other_lines(fields) if "row_type" in columns else []
    is_repeated = repeats_total(columns)
    later = {c: v if is_repeated or kind_of(c) != "amount" else None for c, v in whole.items()}
    return [
        (later if index else whole) | dict.fromkeys(OF_ITEMS) | line
        for index, line in enumerate(lines or [{}])
    ]


def _of_invoice(fields: dict[str, Any], column: str) -> Any:
    rated = [one for one in fields["taxes"] if one["rate"] is not None]
    if column == "net":
        return None if fields["grand_total"] is None else as_json(net_of(fields))
    if column == "tax_rates":
        return "; ".join(f"{one['rate']:g}%: {exact(one['amount']):.2f}" for one in rated) or None
    if wanted := BY_RATE.fullmatch(column):
        key = "base" if wanted[1] == "net" else "amount"
        parts = [
            exact(t[key]) for t in rated if t["rate"] == float(wanted[2]) and t[key] is not None
        ]
        return as_json(sum(parts, Decimal())) if parts else None
    return fields.get(column)


def _item(item: dict[str, Any]) -> Row:
    cells = {"item" if key == "description" else key: item[key] for key in ITEM_FIELDS}
    return {"row_type": "item", **cells}


def _other_lines(fields: dict[str, Any]) -> Iterator[Row]:
    """The rows that lead from the items to the total: adjustments, taxes and rounding."""

    def line(kind: str, text: str, amount: Decimal, rate: float | None = None) -> list[Row]:
        row = {"row_type": kind, "item": text, "amount": as_json(amount), "tax_rate": rate}
        return [row] if amount else []

    if all(fields[name] is None for name in AMOUNTS):
        return
    found = balance(fields)
    if not fields["line_items"]:
        yield from line("item", "Not itemised", found.rest)
    for name in ADJUSTMENTS:
        yield from line(name, FIELDS[name].label, exact(fields[name]))
    if found.is_tax_added:
        for one in fields["taxes"]:
            rate = "" if one["rate"] is None else f" {one['rate']:g}%"
            base = "" if one["base"] is None else f" of {one['base']:.2f}"
            yield from line("tax", f"Tax{rate}{base}", exact(one["amount"]), one["rate"])
        rated = sum(exact(one["amount"]) for one in fields["taxes"])
        yield from line("tax", "Tax", exact(fields["tax"]) - rated)
    rest = found.rest if fields["line_items"] else Decimal()
    text = "Rounding" if fields["rounding"] else "Rounding, not printed"
    yield from line("rounding", text, exact(fields["rounding"]) + rest * found.is_even)
    yield from line("unexplained", "Unexplained", rest * (not found.is_even))
