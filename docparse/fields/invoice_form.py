"""The fields of an invoice, whichever way they are read."""

from typing import Any, Literal, NamedTuple


class Field(NamedTuple):
    """A field's name for people, and the kind of its value."""

    label: str
    kind: Literal["text", "date", "amount", "number"]


FIELDS = {
    "invoice_number": Field("Invoice number", "text"),
    "invoice_date": Field("Invoice date", "date"),
    "due_date": Field("Due date", "date"),
    "order_number": Field("Order number", "text"),
    "vendor": Field("Vendor", "text"),
    "vendor_tax_id": Field("Vendor's tax id", "text"),
    "iban": Field("IBAN", "text"),
    "currency": Field("Currency", "text"),
    "subtotal": Field("Subtotal", "amount"),
    "discount": Field("Discount", "amount"),
    "shipping": Field("Shipping", "amount"),
    "charges": Field("Other charges", "amount"),
    "tax": Field("Tax", "amount"),
    "withholding": Field("Withheld tax", "amount"),
    "rounding": Field("Rounding", "amount"),
    "grand_total": Field("Total", "amount"),
    "amount_due": Field("Amount due", "amount"),
}
TAX_FIELDS = {
    "rate": Field("Rate in %", "number"),
    "base": Field("Taxed amount", "amount"),
    "amount": Field("Tax", "amount"),
}
ITEM_FIELDS = {
    "description": Field("Item", "text"),
    "qty": Field("Quantity", "number"),
    "unit_price": Field("Unit price", "amount"),
    "amount": Field("Amount", "amount"),
}
LISTS = {"taxes": TAX_FIELDS, "line_items": ITEM_FIELDS}
KEY_FIELDS = ("invoice_number", "invoice_date", "vendor", "currency", "grand_total")
AMOUNTS = tuple(name for name, field in FIELDS.items() if field.kind == "amount")
# Each with the sign that it has in the total.
ADJUSTMENTS = ("discount", "shipping", "charges", "withholding")


def _field(kind: str, description: str, **more: str) -> dict[str, Any]:
    return {"type": [kind, "null"], "description": description, **more}


def _object(**properties: Any) -> dict[str, Any]:
    required = list(properties)
    return {
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": False,
    }


# What a language model is asked for.
INVOICE_SCHEMA = _object(
    invoice_number=_field("string", "The number of this invoice, receipt or credit note"),
    invoice_date=_field("string", "The day of issue, as YYYY-MM-DD", format="date"),
    due_date=_field("string", "The day by which to pay, as YYYY-MM-DD", format="date"),
    vendor=_field("string", "The seller's name, not the buyer's"),
    currency=_field("string", "The ISO 4217 code, such as EUR", pattern="^[A-Z]{3}$"),
    subtotal=_field("number", "The sum before tax"),
    tax=_field("number", "The amount of tax"),
    grand_total=_field("number", "The total with tax, before payments; negative on a credit note"),
    amount_due=_field("number", "What is left to pay"),
    line_items={
        "type": "array",
        "items": _object(
            description=_field("string", "What was sold"),
            qty=_field("number", "The quantity"),
            amount=_field("number", "The total of this line"),
        ),
    },
)


def missing(name: str) -> str:
    """The problem of a field that was not found."""
    return f"{name}: It was not found."


def completed(fields: dict[str, Any]) -> dict[str, Any]:
    """Returns the fields with null, or an empty list, for each that is left out."""
    lists = {
        name: [dict.fromkeys(form) | entry for entry in fields.get(name) or ()]
        for name, form in LISTS.items()
    }
    return {name: fields.get(name) for name in FIELDS} | lists
