"""The fields of an invoice, whichever way they are read."""

from typing import Any

KEY_FIELDS = ("invoice_number", "invoice_date", "vendor", "currency", "grand_total")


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
    return f"{name}: It was not found."


def completed(fields: dict[str, Any]) -> dict[str, Any]:
    """With null, or no items, for whatever is left out."""
    items = fields.get("line_items") or []
    if isinstance(items, list):
        blank = dict.fromkeys(("description", "qty", "amount"))
        items = [blank | item if isinstance(item, dict) else item for item in items]
    return dict.fromkeys(INVOICE_SCHEMA["properties"]) | fields | {"line_items": items}
