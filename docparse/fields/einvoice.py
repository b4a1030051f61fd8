"""The XML inside an electronic invoice: ZUGFeRD 1 and 2, Factur-X, and XRechnung in CII or UBL."""

import base64
import re
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from lxml import etree

from docparse.document import Attachment
from docparse.errors import DamagedFileError
from docparse.fields.numbers import as_json

_STANDARD_NAMES = ("factur-x.xml", "zugferd-invoice.xml", "xrechnung.xml")
_CREDIT_NOTE_CODES = {"81", "83", "261", "262", "296", "308", "381", "396", "420", "458", "532"}
_AMOUNTS = ("subtotal", "tax", "grand_total", "amount_due")


class _Syntax(NamedTuple):
    """Paths, with | between those of different versions. Namespaces do not count."""

    kind: str
    fields: dict[str, str]
    item: str
    item_fields: dict[str, str]


def _cii() -> _Syntax:
    def under(parents: str, path: str) -> str:
        return "|".join(f"{parent}/{path}" for parent in parents.split("|"))

    head = "ExchangedDocument|HeaderExchangedDocument"
    terms = "*/ApplicableHeaderTradeSettlement|*/ApplicableSupplyChainTradeSettlement"
    return _Syntax(
        under(head, "TypeCode"),
        {
            "invoice_number": under(head, "ID"),
            "invoice_date": under(head, "IssueDateTime/DateTimeString"),
            "due_date": under(terms, "SpecifiedTradePaymentTerms/DueDateDateTime/DateTimeString"),
            "vendor": "*/*/SellerTradeParty/Name",
            "currency": under(terms, "InvoiceCurrencyCode"),
            "subtotal": under(terms, "*/TaxBasisTotalAmount"),
            "tax": under(terms, "*/TaxTotalAmount"),
            "grand_total": under(terms, "*/GrandTotalAmount"),
            "amount_due": under(terms, "*/DuePayableAmount"),
        },
        "*/IncludedSupplyChainTradeLineItem",
        {
            "description": "SpecifiedTradeProduct/Name",
            "qty": "*/BilledQuantity",
            "amount": "*/*/LineTotalAmount",
        },
    )


_UBL = _Syntax(
    "InvoiceTypeCode",
    {
        "invoice_number": "ID",
        "invoice_date": "IssueDate",
        "due_date": "DueDate|PaymentMeans/PaymentDueDate",
        "vendor": "AccountingSupplierParty/Party/PartyLegalEntity/RegistrationName"
        "|AccountingSupplierParty/Party/PartyName/Name",
        "currency": "DocumentCurrencyCode",
        "subtotal": "LegalMonetaryTotal/TaxExclusiveAmount",
        "tax": "TaxTotal/TaxAmount",
        "grand_total": "LegalMonetaryTotal/TaxInclusiveAmount",
        "amount_due": "LegalMonetaryTotal/PayableAmount",
    },
    "InvoiceLine|CreditNoteLine",
    {
        "description": "Item/Name",
        "qty": "InvoicedQuantity|CreditedQuantity",
        "amount": "LineExtensionAmount",
    },
)
_SYNTAXES = {
    "CrossIndustryInvoice": _cii(),
    "CrossIndustryDocument": _cii(),
    "Invoice": _UBL,
    "CreditNote": _UBL,
}


def read_einvoice(attachment: Attachment) -> dict[str, Any] | None:
    """The invoice's fields, or None if the XML is something else."""
    name = attachment["name"]
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True)
    try:
        root = etree.fromstring(base64.b64decode(attachment["data"]).lstrip(), parser)
    except (etree.XMLSyntaxError, ValueError) as error:
        if name.lower() not in _STANDARD_NAMES:
            return None
        raise DamagedFileError(f"{name}: It is not valid XML, so the pages were read.") from error
    kind = str(root.tag).rpartition("}")[2]
    if not (syntax := _SYNTAXES.get(kind)) or not _all(root, syntax.fields["invoice_number"]):
        return None
    currency = _text(root, syntax.fields["currency"], None)
    try:
        fields = {
            key: _value(key, _text(root, path, currency)) for key, path in syntax.fields.items()
        }
        items = [
            {
                key: _value(key, _text(item, path, currency))
                for key, path in syntax.item_fields.items()
            }
            for item in _all(root, syntax.item)
            # Extended invoices may group their lines, or break them down for information.
            if _text(item, "*/LineStatusReasonCode", None) not in ("GROUP", "INFORMATION")
        ]
    except ValueError as error:
        raise DamagedFileError(
            f"{name}: It has a malformed value, so the pages were read."
        ) from error
    items = [item for item in items if item["amount"] is not None or item["description"]]
    is_credit = kind == "CreditNote" or _text(root, syntax.kind, None) in _CREDIT_NOTE_CODES
    if is_credit and (fields["grand_total"] or 0) > 0:
        for record, key in [*((fields, key) for key in _AMOUNTS), *((i, "amount") for i in items)]:
            record[key] = record[key] and -record[key]
    return {**fields, "line_items": items}


def _all(element: Any, paths: str) -> list[Any]:
    return [
        found
        for path in paths.split("|")
        for found in element.findall(re.sub(r"(\w+)", r"{*}\1", path))
    ]


def _text(element: Any, paths: str, currency: str | None) -> str | None:
    """The tax may be given a second time, in the currency of the seller's books."""
    found = sorted(
        _all(element, paths), key=lambda one: one.get("currencyID", currency) != currency
    )
    return next(filter(None, (" ".join((one.text or "").split()) for one in found)), None)


def _value(key: str, text: str | None) -> Any:
    if text is None:
        return None
    if key.endswith("_date"):
        return date.fromisoformat(text.replace("-", "")[:8]).isoformat()
    if key in (*_AMOUNTS, "qty", "amount"):
        if not re.fullmatch(r"[-+]?(?:\d{1,18}\.?\d*|\.\d+)", text):
            raise ValueError(text)
        return as_json(Decimal(text))
    return text
