"""A schema's values as rows: one for each entry of its first list of objects."""

import json
from typing import Any

Steps = tuple[str, ...]
_DEEPEST_OBJECT = 3  # objects inside this many others stay in one cell


class SchemaRows:
    """The columns that a schema's values take, named by their paths, and the rows in them."""

    def __init__(self, schema: dict[str, Any]) -> None:
        paths = _paths(schema, schema)
        items = next((p for p in paths if _at(schema, (*p, "[]")).get("properties")), None)
        inner = _paths(_at(schema, (*items, "[]")), schema) if items is not None else []
        self._schema, self._items = schema, items
        self.of_document = {_name(path): path for path in paths if path != items}
        self.of_items = {_name((*(items or ()), *path)): path for path in inner}

    def kind(self, column: str) -> str:
        steps = self.of_document.get(column)
        if steps is None:
            steps = (*(self._items or ()), "[]", *self.of_items.get(column, ()))
        shape = _at(self._schema, steps)
        types = shape.get("type", "")
        if "number" in types or "integer" in types:
            return "number"
        return "date" if shape.get("format") == "date" else "text"

    def rows(self, fields: Any) -> list[dict[str, Any]]:
        shared = {name: _cell(_get(fields, steps)) for name, steps in self.of_document.items()}
        items = _get(fields, self._items) if self._items is not None else None
        return [
            shared | {name: _cell(_get(item, steps)) for name, steps in self.of_items.items()}
            for item in items or [None]
        ]


def _name(steps: Steps) -> str:
    joined = ".".join(steps) or "value"
    return f"fields.{joined}" if joined.lower() in ("file", "method") else joined


def _resolved(shape: Any, root: dict[str, Any]) -> dict[str, Any]:
    """Follows a $ref inside the schema, and takes "this or null" as this."""
    for _ in range(_DEEPEST_OBJECT):
        if not isinstance(shape, dict):
            return {}
        if str(shape.get("$ref")).startswith("#"):
            shape = _get(root, tuple(shape["$ref"].split("/")[1:]))
        elif len(others := [one for one in shape.get("anyOf", ()) if one != {"type": "null"}]) == 1:
            shape = others[0]
    return shape if isinstance(shape, dict) else {}


def _at(schema: dict[str, Any], steps: Steps) -> dict[str, Any]:
    """The part of the schema at this path, in which "[]" stands for a list's items."""
    shape = _resolved(schema, schema)
    for step in steps:
        shape = _resolved(_get(shape, ("items",) if step == "[]" else ("properties", step)), schema)
    return shape


def _paths(shape: Any, root: dict[str, Any], depth: int = 0) -> list[Steps]:
    """The path of each plain value or list that the schema describes."""
    properties = _resolved(shape, root).get("properties") if depth < _DEEPEST_OBJECT else None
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
