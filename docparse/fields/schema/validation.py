"""A user's JSON Schema: loading it, checking values against it, and loosening it for a part."""

import os
from collections.abc import Mapping
from functools import reduce
from typing import Any

from jsonschema import Draft202012Validator, FormatChecker, SchemaError, ValidationError
from jsonschema.validators import validator_for
from referencing import Registry
from referencing.exceptions import Unresolvable

from docparse.errors import OptionError
from docparse.fields.files import read_json
from docparse.fields.result import child_path

Schema = dict[str, Any]
SchemaSource = Mapping[str, Any] | str | os.PathLike[str]

_OF_THE_WHOLE = ("required", "dependentRequired", "minItems", "minProperties", "contains")
_ASKING = {"properties", "items", "$ref", "allOf", "anyOf", "oneOf", "additionalProperties"}
_LONGEST_FAULT = 160  # characters kept of a validator's message, which quotes the whole value


def load_schema(source: SchemaSource) -> Schema:
    """Returns the schema, given as a mapping or a file.

    Raises if it is not valid or asks for nothing.
    """
    schema = dict(source) if isinstance(source, Mapping) else read_json(source)
    try:
        if not isinstance(schema, dict):
            raise SchemaError("it is not an object")
        validator_for(schema, Draft202012Validator).check_schema(schema)
    except SchemaError as error:
        raise OptionError(
            f"The schema is not valid at {error.json_path}: {error.message}."
        ) from error
    if not schema.keys() & _ASKING:
        raise OptionError('The schema asks for nothing; list its fields under "properties".')
    return schema


def schema_errors(value: Any, schema: Schema) -> list[str]:
    """A problem for each way in which the value does not fit the schema."""
    # With an empty registry, a $ref to an address is never fetched.
    validator = validator_for(schema, Draft202012Validator)(
        schema, registry=Registry(), format_checker=FormatChecker(["date"])
    )
    try:
        return [
            f"{_path_of(error)}: {error.message[-_LONGEST_FAULT:]}."
            for error in validator.iter_errors(value)
        ]
    except Unresolvable as error:
        raise OptionError(f"The schema's $ref {error.ref} is not in it; copy it in.") from error


def _path_of(error: ValidationError) -> str:
    return reduce(child_path, error.absolute_path, "") or "fields"


def loosened(schema: Any) -> Any:
    """Returns the schema with every value optional.

    A part of a document may lack any of them, and the model must not be made to invent one.
    """
    if not isinstance(schema, dict):
        return schema
    loose = {key: value for key, value in schema.items() if key not in _OF_THE_WHOLE}
    for key in loose.keys() & {"$defs", "definitions"}:
        loose[key] = {name: loosened(one) for name, one in loose[key].items()}
    for key in loose.keys() & {"allOf", "anyOf", "oneOf"}:
        loose["allOf" if key == "allOf" else "anyOf"] = list(map(loosened, loose.pop(key)))
    if "items" in loose:
        loose["items"] = loosened(loose["items"])
    if "properties" in loose:
        loose["properties"] = {
            name: {"anyOf": [loosened(one), {"type": "null"}]}
            for name, one in loose["properties"].items()
        }
    return loose


def without_refused_nulls(value: Any, schema: Schema) -> Any:
    """Removes, in place, the keys whose null the schema does not allow."""
    validator = validator_for(schema, Draft202012Validator)(schema, registry=Registry())
    refused = [e.absolute_path for e in validator.iter_errors(value) if e.instance is None]
    for *parents, key in filter(None, refused):
        parent = reduce(lambda node, step: node[step], parents, value)
        if isinstance(parent, dict):
            parent.pop(key, None)
    return value
