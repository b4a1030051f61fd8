"""A result as rows of a table: one for each line item, or one if there is none."""

import json
from dataclasses import dataclass
from typing import Any, Self

from docparse.fields.invoice_form import INVOICE_SCHEMA, KEY_FIELDS
from docparse.fields.result import Result
from docparse.fields.spelling import squeeze

Row = dict[str, Any]
Steps = tuple[str, ...]
_DEEPEST = 3  # objects inside this many others stay in one cell


def heading_key(heading: str) -> str:
    """ "Invoice Number" is the column invoice_number."""
    return squeeze(heading)


@dataclass(frozen=True)
class Columns:
    """Users' tables outlive releases, so the invoice's columns never change."""

    schema: dict[str, Any]
    of_document: dict[str, Steps]
    items: Steps | None  # the list that gives a row for each of its entries
    of_items: dict[str, Steps]

    @classmethod
    def of(cls, schema: dict[str, Any] | None) -> Self:
        names = set((schema or INVOICE_SCHEMA).get("properties", ()))
        if schema is None or {*KEY_FIELDS, "line_items"} <= names <= set(
            INVOICE_SCHEMA["properties"]
        ):
            of_items: dict[str, Steps] = {
                "item": ("description",),
                "qty": ("qty",),
                "amount": ("amount",),
            }
            return cls(
                INVOICE_SCHEMA, {key: (key,) for key in KEY_FIELDS}, ("line_items",), of_items
            )
        paths = _paths(schema, schema)
        items = next((p for p in paths if _at(schema, (*p, "[]")).get("properties")), None)
        inner = _paths(_at(schema, (*items, "[]")), schema) if items is not None else []

        def name(*steps: str) -> str:
            joined = ".".join(steps) or "value"
            return f"fields.{joined}" if heading_key(joined) in ("file", "method") else joined

        of_document = {name(*path): path for path in paths if path != items}
        return cls(
            schema, of_document, items, {name(*(items or ()), *path): path for path in inner}
        )

    @property
    def with_values(self) -> list[str]:
        return [*self.of_document, *self.of_items]

    @property
    def header(self) -> list[str]:
        return ["file", *self.with_values, "method"]

    def kind(self, column: str) -> str:
        """number, date or text."""
        steps = self.of_document.get(column)
        shape = _at(
            self.schema,
            (*(self.items or ()), "[]", *self.of_items[column]) if steps is None else steps,
        )
        types = shape.get("type", "")
        if "number" in types or "integer" in types:
            return "number"
        return "date" if shape.get("format") == "date" else "text"

    def rows(self, file: str, result: Result) -> list[Row]:
        fields = result["fields"]
        shared = {name: _cell(_get(fields, steps)) for name, steps in self.of_document.items()}
        items = _get(fields, self.items) if self.items is not None else None
        return [
            {"file": file, **shared}
            | {name: _cell(_get(item, steps)) for name, steps in self.of_items.items()}
            | {"method": result["method"]}
            for item in items or [None]
        ]


def _resolved(shape: Any, root: dict[str, Any]) -> dict[str, Any]:
    """Follows a $ref inside the schema, and takes "this or null" as this."""
    for _ in range(_DEEPEST):
        if not isinstance(shape, dict):
            return {}
        if str(shape.get("$ref")).startswith("#"):
            shape = _get(root, tuple(shape["$ref"].split("/")[1:]))
        elif len(others := [one for one in shape.get("anyOf", ()) if one != {"type": "null"}]) == 1:
            shape = others[0]
    return shape if isinstance(shape, dict) else {}


def _at(schema: dict[str, Any], steps: Steps) -> dict[str, Any]:
    shape = _resolved(schema, schema)
    for step in steps:
        shape = _resolved(_get(shape, ("items",) if step == "[]" else ("properties", step)), schema)
    return shape


def _paths(shape: Any, root: dict[str, Any], depth: int = 0) -> list[Steps]:
    properties = _resolved(shape, root).get("properties") if depth < _DEEPEST else None
    if not properties:
        return [()]
    return [
        (key, *rest) for key, one in properties.items() for rest in _paths(one, root, depth + 1)
    ]


def _get(value: Any, steps: Steps) -> Any:
    for step in steps:
        value = value.get(step) if isinstance(value, dict) else None
    return value


def _cell(value: Any) -> Any:
    if isinstance(value, list) and all(isinstance(one, str) for one in value):
        return "; ".join(value) or None
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list | bool) else value
