"""What a user settled about a vendor, and how that vendor's next invoice is recognised."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from rapidfuzz.fuzz import ratio

from docparse.fields.invoice.names import firm_key
from docparse.fields.result import Result
from docparse.language.dates import DateOrder, find_dates
from docparse.language.spelling import printable, squeeze

SAME_NAME = 80  # percent of likeness from which two names are one, as OCR may misread it


@dataclass(frozen=True)
class Vendor:
    """What is remembered of a vendor. One invoice's share of that is called its *lesson*."""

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
        return printable(f"{self.name}: {'; '.join(facts) or 'name confirmed'}")

    @property
    def names(self) -> set[str]:
        """The keys of its name and its aliases."""
        return {firm_key(name) for name in (self.name, *self.aliases)}


def recognised(vendors: Iterable[Vendor], fields: dict[str, Any], text: str) -> Vendor | None:
    """The remembered vendor that an invoice with these fields and this text is from."""
    read, marks, printed = firm_key(fields["vendor"] or ""), account_ids(fields), squeeze(text)
    for vendor in vendors:
        if (read and read in vendor.names) or any(
            name == read and (mark in marks or (mark == firm_key(vendor.name) and mark in printed))
            for name, mark in vendor.mistaken
        ):
            return vendor
    return None


def identity_of(fields: Any, vendor_key: str | None = None) -> str | None:
    """What tells an invoice from others: its vendor and its number, or else its day and total."""
    if not isinstance(fields, dict) or not fields.get("vendor"):
        return None
    vendor_key = vendor_key or firm_key(str(fields["vendor"]))
    if fields.get("invoice_number"):
        return f"{vendor_key} {squeeze(str(fields['invoice_number']))}"
    day, total = fields.get("invoice_date"), fields.get("grand_total")
    return f"{vendor_key} {day} {total}" if day and total else None


def merged(lessons: Iterable[Vendor]) -> list[Vendor]:
    """Joins the lessons of single invoices, oldest first, into one record for each vendor.

    A later lesson overrides an earlier one, and takes over the printed names that it claims.
    """
    vendors: dict[str, Vendor] = {}
    owners: dict[str, str] = {}  # for each name, its vendor's key
    for new in lessons:
        key = firm_key(new.name)
        renamed = (vendors[owners[name]] for name in sorted(new.names) if name in owners)
        old = vendors.get(key) or replace(next(renamed, new), aliases=[], mistaken=[])
        vendors[key] = Vendor(
            new.name,
            new.currency or old.currency,
            new.date_order or old.date_order,
            list(dict.fromkeys(old.aliases + new.aliases)),
            old.mistaken + [pair for pair in new.mistaken if pair not in old.mistaken],
        )
        owners |= dict.fromkeys(new.names, key)
    return [
        replace(vendor, aliases=[a for a in vendor.aliases if owners[firm_key(a)] == key])
        for key, vendor in sorted(vendors.items())
        if owners[key] == key
    ]


def lesson(fields: dict[str, Any], earlier: list[Result], read: Result, text: str) -> Vendor | None:
    """Returns what a person's `fields` settle about the vendor that was doubted, or different,
    in the `earlier` results. `read` and `text` are what the page alone says."""

    def is_settled(name: str) -> bool:
        return bool(fields[name]) and any(
            one["checks"][name]["status"] == "review" or one["fields"][name] != fields[name]
            for one in earlier
        )

    currency = fields["currency"] if is_settled("currency") else None
    order = _order_chosen(read, fields["invoice_date"]) if is_settled("invoice_date") else None
    if not fields["vendor"] or not (currency or order or is_settled("vendor")):
        return None
    return _with_name_read(Vendor(fields["vendor"], currency, order), read, text)


def _with_name_read(vendor: Vendor, read: Result, text: str) -> Vendor:
    """Adds the name that the rules read, as an alias or as a mistake.

    The buyer's name must not come to stand for this vendor on every invoice.
    """
    taken = read["fields"]["vendor"] or ""
    wrong, right = firm_key(taken), firm_key(vendor.name)
    if wrong in vendor.names:
        return vendor
    is_printed = bool(right) and right in squeeze(text)
    was_sure = read["checks"]["vendor"]["status"] == "ok"
    if ratio(wrong, right) >= SAME_NAME or (was_sure and not is_printed):
        return replace(vendor, aliases=[taken])
    marks = [right] if is_printed else sorted(account_ids(read["fields"]))
    return replace(vendor, mistaken=[[wrong, mark] for mark in marks])


def account_ids(fields: dict[str, Any]) -> set[str]:
    """The tax id and the IBAN, which tell a vendor however its name is read."""
    return {squeeze(str(fields[name])) for name in ("vendor_tax_id", "iban") if fields.get(name)}


def _order_chosen(read: Result, day: str) -> DateOrder | None:
    """The date order under which the printed date is `day`, if only one fits."""
    printed = read["evidence"].get("invoice_date", {"text": ""})["text"]
    orders = {
        order
        for found in find_dates(printed)
        if found.is_ambiguous
        for order, reading in found.readings.items()
        if reading.isoformat() == day
    }
    return orders.pop() if len(orders) == 1 else None
