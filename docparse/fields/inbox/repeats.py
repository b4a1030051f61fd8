"""Checks a new invoice against the ledger: it may repeat another, or name a new bank account."""

from typing import Any

from rapidfuzz.fuzz import partial_ratio

from docparse.fields.inbox.ledger import Ledger
from docparse.fields.invoice.names import firm_key
from docparse.fields.vendors import SAME_NAME, account_ids, identity_of
from docparse.language.spelling import squeeze

_LOOK_ALIKES = str.maketrans("oqdilsbz", "00011582")  # letters that OCR takes for digits


def repeat_problems(fields: Any, ledger: Ledger, but: int | None = None) -> list[str]:
    """The problem, if any, that an invoice in the table is the same.

    `but` is its own entry's id.
    """
    if not isinstance(fields, dict):
        return []
    day, total = (fields.get(name) for name in ("invoice_date", "grand_total"))
    sale = (day, total) if isinstance(day, str) and isinstance(total, float) else (None, None)
    for key in _vendor_keys(fields, ledger):
        identity = identity_of(fields, key)
        for twin in ledger.listed_alike(identity, *sale):
            if identity and twin.identity == identity:
                same: str | None = (
                    "vendor and number" if _number(fields) else "vendor, day and total"
                )
            else:
                same = _likeness(fields, twin.result["fields"])
            if same and twin.id != but:
                return [f"invoice_number: done/{twin.label} has the same {same}."]
    return []


def account_problems(fields: Any, ledger: Ledger) -> list[str]:
    """The problem, if any, that the vendor's earlier invoices had another IBAN."""
    if not isinstance(fields, dict) or not (iban := fields.get("iban")):
        return []
    known = [one for key in _vendor_keys(fields, ledger) for one in ledger.accounts(key)]
    if not known or iban in known:
        return []
    return [f"iban: This vendor had {known[-1]} before; check the change with them."]


def _likeness(ours: dict[str, Any], theirs: dict[str, Any]) -> str | None:
    """What makes two invoices of one day and total the same, though a scan misread one."""
    if _number(ours) and _number(theirs):
        return "number, day and total" if _number(ours) == _number(theirs) else None
    names = [firm_key(str(one.get("vendor") or "")) for one in (ours, theirs)]
    is_same = account_ids(ours) & account_ids(theirs) or partial_ratio(*names) >= SAME_NAME
    return "vendor, day and total" if is_same else None


def _number(fields: dict[str, Any]) -> str:
    return squeeze(str(fields.get("invoice_number") or "")).translate(_LOOK_ALIKES)


def _vendor_keys(fields: dict[str, Any], ledger: Ledger) -> list[str]:
    """All the names that its vendor is known by."""
    key = firm_key(str(fields.get("vendor") or ""))
    return sorted(next((one.names for one in ledger.vendors() if key in one.names), {key}))
