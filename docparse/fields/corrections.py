"""A stored result that a person has checked, and perhaps corrected."""

from pathlib import Path

from docparse.errors import OptionError
from docparse.fields.files import read_json
from docparse.fields.invoice_form import INVOICE_SCHEMA, completed
from docparse.fields.result import Result, new_result
from docparse.fields.schema.shapes import Schema, faults


def corrected(path: Path, schema: Schema | None) -> Result:
    """It has no evidence: the old one may be for values that were changed."""
    stored = read_json(path)
    fields = stored.get("fields") if isinstance(stored, dict) else None
    if not isinstance(fields, dict | list):
        raise OptionError(f'{path} has no "fields"; put the values back under that key.')
    if schema is None and isinstance(fields, dict):
        fields = completed(fields)
    if found := faults(fields, schema or INVOICE_SCHEMA):
        raise OptionError(f"{found[0]} Correct it in {path}.")
    if schema is None and isinstance(fields, dict) and fields["grand_total"] is None:
        raise OptionError(f"grand_total is empty; enter it in {path}.")
    return new_result(fields, {}, [], "manual")
