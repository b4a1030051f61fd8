"""What a user settled about a vendor, and how that vendor's next invoice is recognised."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from rapidfuzz.fuzz import ratio

from docparse.fields.dates import DateOrder, find_dates
from docparse.fields.invoice.names import firm_key
from docparse.fields.result import Result
from docparse.fields.spelling import squeeze

_SAME_NAME = 80  # percent


@dataclass(frozen=True)
class Vendor:
    name: str
    currency: str | None = None
    date_order: DateOrder | None = None
    aliases: list[str] = field(default_factory=list)  # other ways in which its name is printed
    # A name that was taken for it and may be anybody's, each with what else must be on the page.
    mistaken: list[list[str]] = field(default_factory=list)

    def __str__(self) -> str:
        facts = [
            *(f"also printed as {alias}" for alias in self.aliases),
            *([f"currency {self.currency}"] if self.currency else []),
            *([f"date order {self.date_order}"] if self.date_order else []),
        ]
        text = f"{self.name}: {'; '.join(facts) or 'name confirmed'}"
        return "".join(character if character.isprintable() else " " for character in text)

    @property
    def names(self) -> set[str]:
        return {firm_key(name) for name in (self.name, *self.aliases)}


def recognised(vendors: Iterable[Vendor], fields: dict[str, Any], text: str) -> Vendor | None:
    read, marks, printed = firm_key(fields["vendor"] or ""), _marks(fields), squeeze(text)
    for vendor in vendors:
        if (read and read in vendor.names) or any(
            name == read and (mark in marks or (mark == firm_key(vendor.name) and mark in printed))
            for name, mark in vendor.mistaken
        ):
            return vendor
    return None


def settled(known: Vendor | None, read: Result, fields: dict[str, Any], text: str) -> Vendor | None:
    """What a person's `fields` decide that was wrong or open in the reading, if anything."""

    def is_settled(name: str) -> bool:
        was_open = read["checks"][name]["status"] == "review"
        return bool(fields[name]) and (was_open or fields[name] != read["fields"][name])

    if not fields["vendor"]:
        return None
    vendor = replace(known or Vendor(""), name=fields["vendor"])
    if is_settled("currency"):
        vendor = replace(vendor, currency=fields["currency"])
    if order := is_settled("invoice_date") and _order_chosen(read, fields["invoice_date"]):
        vendor = replace(vendor, date_order=order)
    if is_settled("vendor"):
        return _with_name_read(vendor, read, text)
    return vendor if vendor != (known or Vendor(fields["vendor"])) else None


def _with_name_read(vendor: Vendor, read: Result, text: str) -> Vendor:
    """If the buyer's name was taken, it must not stand for this vendor on every invoice."""
    taken = read["fields"]["vendor"] or ""
    wrong, right = firm_key(taken), firm_key(vendor.name)
    if wrong in vendor.names:
        return vendor
    is_printed = bool(right) and right in squeeze(text)
    was_sure = read["checks"]["vendor"]["status"] == "ok"
    if ratio(wrong, right) >= _SAME_NAME or (was_sure and not is_printed):
        return replace(vendor, aliases=[*vendor.aliases, taken])
    marks = [right] if is_printed else sorted(_marks(read["fields"]))
    pairs = [[wrong, mark] for mark in marks if [wrong, mark] not in vendor.mistaken]
    return replace(vendor, mistaken=[*vendor.mistaken, *pairs])


def _marks(fields: dict[str, Any]) -> set[str]:
    return {squeeze(fields[name]) for name in ("vendor_tax_id", "iban") if fields.get(name)}


def _order_chosen(read: Result, day: str) -> DateOrder | None:
    printed = read["evidence"].get("invoice_date", {"text": ""})["text"]
    orders = {
        order
        for found in find_dates(printed)
        if found.is_ambiguous
        for order, reading in found.readings.items()
        if reading.isoformat() == day
    }
    return orders.pop() if len(orders) == 1 else None
