"""The XML inside an electronic invoice: ZUGFeRD 1 and 2, Factur-X, and XRechnung in CII or UBL."""

import base64
import re
from contextlib import suppress
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from lxml import etree

from docparse.document import Attachment
from docparse.errors import DamagedFileError
from docparse.fields.invoice.vocabulary import Is, meaning
from docparse.fields.invoice_form import AMOUNTS, completed
from docparse.fields.money import as_json, exact
from docparse.language.spelling import squeeze

_STANDARD_NAMES = ("factur-x.xml", "zugferd-invoice.xml", "xrechnung.xml")
# UNTDID 1001, as rule BR-CL-01 of EN 16931 lists them for a credit note.
_CREDIT_NOTE_CODES = "81 83 261 262 296 308 381 396 420 458 502 503 532".split()
# Those codes of UNTDID 1001 under which a document must not simply be posted.
_PRO_FORMA = "325"
_CORRECTED_CODES = ("384", "471", "472", "473")
_FREIGHT_CODE = "FC"  # UNTDID 7161
_ENVELOPE = "StandardBusinessDocumentHeader"
_NUMBERS = (*AMOUNTS, "qty", "amount", "unit_price", "per", "rate", "base")


class EInvoice(NamedTuple):
    """What an e-invoice's XML states."""

    name: str  # of its XML file
    fields: dict[str, Any]
    accounts: list[str]  # all that may be paid to
    is_pro_forma: bool
    is_correction: bool


class _List(NamedTuple):
    """The path of a repeated element, and the paths of its fields within it."""

    entry: str
    fields: dict[str, str]


class _Syntax(NamedTuple):
    """Where a syntax keeps each field: paths without namespaces, with | between alternatives."""

    kind: str
    fields: dict[str, str]
    items: _List
    taxes: _List
    charges: _List


def _cii() -> _Syntax:
    """The paths of UN/CEFACT's Cross Industry Invoice, which ZUGFeRD and Factur-X use."""

    def under(parents: str, paths: str) -> str:
        return "|".join(f"{a}/{b}" for a in parents.split("|") for b in paths.split("|"))

    head = "ExchangedDocument|HeaderExchangedDocument"
    terms = "*/ApplicableHeaderTradeSettlement|*/ApplicableSupplyChainTradeSettlement"
    return _Syntax(
        under(head, "TypeCode"),
        {
            "invoice_number": under(head, "ID"),
            "invoice_date": under(head, "IssueDateTime/DateTimeString"),
            "due_date": under(terms, "SpecifiedTradePaymentTerms/DueDateDateTime/DateTimeString"),
            "order_number": under("*/*/BuyerOrderReferencedDocument", "IssuerAssignedID|ID"),
            "vendor": "*/*/SellerTradeParty/Name",
            "vendor_tax_id": "*/*/SellerTradeParty/SpecifiedTaxRegistration/ID",
            "iban": under(terms, "*/PayeePartyCreditorFinancialAccount/IBANID"),
            "currency": under(terms, "InvoiceCurrencyCode"),
            "subtotal": under(terms, "*/TaxBasisTotalAmount"),
            "discount": under(terms, "*/AllowanceTotalAmount"),
            "charges": under(terms, "*/ChargeTotalAmount"),
            "tax": under(terms, "*/TaxTotalAmount"),
            "rounding": under(terms, "*/RoundingAmount"),
            "grand_total": under(terms, "*/GrandTotalAmount"),
            "amount_due": under(terms, "*/DuePayableAmount"),
        },
        _List(
            "*/IncludedSupplyChainTradeLineItem",
            {
                "description": "SpecifiedTradeProduct/Name",
                "qty": "*/BilledQuantity",
                "unit_price": "*/NetPriceProductTradePrice/ChargeAmount",
                "per": "*/NetPriceProductTradePrice/BasisQuantity",
                "amount": "*/*/LineTotalAmount",
                "status": "*/LineStatusReasonCode",
            },
        ),
        _List(
            under(terms, "ApplicableTradeTax"),
            {
                "rate": "RateApplicablePercent|ApplicablePercent",
                "base": "BasisAmount",
                "amount": "CalculatedAmount",
            },
        ),
        _List(
            under(terms, "SpecifiedTradeAllowanceCharge|SpecifiedLogisticsServiceCharge"),
            {
                "is_charge": "ChargeIndicator/Indicator",
                "code": "ReasonCode",
                "reason": "Reason|Description",
                "amount": "ActualAmount|AppliedAmount",
            },
        ),
    )


_UBL = _Syntax(
    "InvoiceTypeCode|CreditNoteTypeCode",
    {
        "invoice_number": "ID",
        "invoice_date": "IssueDate",
        "due_date": "DueDate|PaymentMeans/PaymentDueDate",
        "order_number": "OrderReference/ID",
        "vendor": "AccountingSupplierParty/Party/PartyLegalEntity/RegistrationName"
        "|AccountingSupplierParty/Party/PartyName/Name",
        "vendor_tax_id": "AccountingSupplierParty/Party/PartyTaxScheme/CompanyID",
        "iban": "PaymentMeans/PayeeFinancialAccount/ID",
        "currency": "DocumentCurrencyCode",
        "subtotal": "LegalMonetaryTotal/TaxExclusiveAmount",
        "discount": "LegalMonetaryTotal/AllowanceTotalAmount",
        "charges": "LegalMonetaryTotal/ChargeTotalAmount",
        "tax": "TaxTotal/TaxAmount",
        "rounding": "LegalMonetaryTotal/PayableRoundingAmount",
        "grand_total": "LegalMonetaryTotal/TaxInclusiveAmount",
        "amount_due": "LegalMonetaryTotal/PayableAmount",
    },
    _List(
        "InvoiceLine|CreditNoteLine",
        {
            "description": "Item/Name",
            "qty": "InvoicedQuantity|CreditedQuantity",
            "unit_price": "Price/PriceAmount",
            "per": "Price/BaseQuantity",
            "amount": "LineExtensionAmount",
        },
    ),
    _List(
        "TaxTotal/TaxSubtotal",
        {"rate": "TaxCategory/Percent", "base": "TaxableAmount", "amount": "TaxAmount"},
    ),
    _List(
        "AllowanceCharge",
        {
            "is_charge": "ChargeIndicator",
            "code": "AllowanceChargeReasonCode",
            "reason": "AllowanceChargeReason",
            "amount": "Amount",
        },
    ),
)
_SYNTAXES = {
    "CrossIndustryInvoice": _cii(),
    "CrossIndustryDocument": _cii(),
    "Invoice": _UBL,
    "CreditNote": _UBL,
}


def read_einvoice(attachment: Attachment) -> EInvoice | None:
    """Reads the XML, or returns None if it is something else."""
    name = attachment["name"]
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True)
    try:
        root = etree.fromstring(base64.b64decode(attachment["data"]).lstrip(), parser)
    except (etree.XMLSyntaxError, ValueError) as error:
        if name.lower() not in _STANDARD_NAMES:
            return None
        raise DamagedFileError(f"{name}: It is not valid XML, so the pages were read.") from error
    # Peppol delivers it inside an envelope.
    root = next(iter(_all(root, "|".join(_SYNTAXES))), root) if _all(root, _ENVELOPE) else root
    kind = str(root.tag).rpartition("}")[2]
    if not (syntax := _SYNTAXES.get(kind)) or not _all(root, syntax.fields["invoice_number"]):
        return None
    try:
        fields = _fields(root, syntax)
    except ValueError as error:
        raise DamagedFileError(
            f"{name}: It has a malformed value, so the pages were read."
        ) from error
    code = _text(root, syntax.kind, None)
    is_credit = kind == "CreditNote" or code in _CREDIT_NOTE_CODES
    if is_credit and (fields["grand_total"] or 0) > 0:
        for record in (fields, *fields["line_items"], *fields["taxes"]):
            for key in record.keys() & {*AMOUNTS, "amount", "base"}:
                record[key] = record[key] and -record[key]
    accounts = [squeeze(one.text or "") for one in _all(root, syntax.fields["iban"])]
    return EInvoice(name, fields, accounts, code == _PRO_FORMA, code in _CORRECTED_CODES)


def number_in(attachment: Attachment) -> str | None:
    """An e-invoice's number, in the form that numbers are compared in."""
    with suppress(DamagedFileError):
        if xml := read_einvoice(attachment):
            return squeeze(xml.fields["invoice_number"] or "")
    return None


def _fields(root: Any, syntax: _Syntax) -> dict[str, Any]:
    currency = _text(root, syntax.fields["currency"], None)

    def record(element: Any, paths: dict[str, str]) -> dict[str, Any]:
        return {key: _value(key, _text(element, path, currency)) for key, path in paths.items()}

    items, taxes, charges = (
        [record(entry, listed.fields) for entry in _all(root, listed.entry)]
        for listed in (syntax.items, syntax.taxes, syntax.charges)
    )
    fields = record(root, syntax.fields)
    shipping = sum((exact(one["amount"]) for one in charges if _is_freight(one)), Decimal())
    fields["shipping"] = as_json(shipping) or None
    fields["charges"] = (fields["charges"] and as_json(exact(fields["charges"]) - shipping)) or None
    fields["discount"] = as_json(-exact(fields["discount"])) or None
    # EN 16931 rounds after its total (BT-112); ours is what the rounding (BT-114) leads to.
    total, rounding = exact(fields["grand_total"]), exact(fields["rounding"])
    if total and total != exact(fields["subtotal"]) + exact(fields["tax"]) + rounding:
        fields["grand_total"] = as_json(total + rounding)
    fields["rounding"] = fields["rounding"] or None
    fields["taxes"] = [one for one in taxes if one["amount"] is not None]
    fields["line_items"] = []
    for item in items:
        if (per := item.pop("per")) and item["unit_price"]:
            item["unit_price"] = as_json(exact(item["unit_price"]) / exact(per))
        # Extended invoices may group their lines, or break them down for information.
        is_billed = item.pop("status", None) not in ("GROUP", "INFORMATION")
        if is_billed and (item["amount"] is not None or item["description"]):
            fields["line_items"].append(item)
    return completed(fields)


def _is_freight(charge: dict[str, Any]) -> bool:
    is_named = charge["code"] == _FREIGHT_CODE or meaning(charge["reason"] or "").has(Is.SHIPPING)
    return is_named and charge["is_charge"] not in ("false", "0")


def _all(element: Any, paths: str) -> list[Any]:
    return [
        found
        for path in paths.split("|")
        for found in element.findall(re.sub(r"(\w+)", r"{*}\1", path))
    ]


def _text(element: Any, paths: str, currency: str | None) -> str | None:
    """The text of the first element at these paths.

    A tax in another currency, and a local tax number, come last.
    """

    def is_secondary(one: Any) -> bool:
        scheme = one.getparent().findtext("{*}TaxScheme/{*}ID") or one.get("schemeID") or "VAT"
        return one.get("currencyID", currency) != currency or scheme.strip() not in ("VAT", "VA")

    found = sorted(_all(element, paths), key=is_secondary)
    return next(filter(None, (" ".join((one.text or "").split()) for one in found)), None)


def _value(key: str, text: str | None) -> Any:
    if text is None:
        return None
    if key.endswith("_date"):
        return date.fromisoformat(text.replace("-", "")[:8]).isoformat()
    if key in _NUMBERS:
        if not re.fullmatch(r"[-+]?(?:\d{1,18}\.?\d*|\.\d+)", text):
            raise ValueError(text)
        return as_json(Decimal(text))
    return text
