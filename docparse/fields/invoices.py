"""An invoice by the surest way there is: its XML, then the rules, then perhaps a model."""

import math
from typing import Any

from docparse.document import Document
from docparse.errors import DamagedFileError
from docparse.fields.dates import DateOrder
from docparse.fields.einvoice import read_einvoice
from docparse.fields.invoice import Reading, read_invoice
from docparse.fields.invoice_form import INVOICE_SCHEMA, KEY_FIELDS, completed, missing
from docparse.fields.lookup import Lookup
from docparse.fields.result import Evidence, Result, leaves, new_result
from docparse.fields.schema import Model, fill_in

_SLACK = 0.025  # for amounts that are rounded one by one


def invoice_fields(document: Document, date_order: DateOrder | None, model: Model | None) -> Result:
    reading = read_invoice(document, date_order)
    printed, damage = reading.result, []
    for attachment in document.get("attachments", ()):
        try:
            if fields := read_einvoice(attachment):
                return _from_xml(document, fields, attachment["name"], printed)
        except DamagedFileError as error:
            damage.append(str(error))
    if damage:
        return new_result(
            printed["fields"], printed["evidence"], damage + printed["problems"], "rules"
        )
    if model and set(printed["problems"]) - set(reading.lasting):
        second = _from_model(document, date_order, model, reading)
        if len(second["problems"]) < len(printed["problems"]):
            return second
    return printed


def _from_xml(document: Document, fields: dict[str, Any], name: str, printed: Result) -> Result:
    """The values are the XML's. The pages give their places, and must not contradict the total."""
    on_page = dict(leaves(printed["fields"]))
    total, shown = fields["grand_total"], on_page["grand_total"]
    if not fields["line_items"] and total == shown and printed["status"] == "ok":
        fields["line_items"] = printed["fields"]["line_items"]  # the small profiles list none
    found = Lookup(document).find_all(fields)
    evidence = {
        path: printed["evidence"][path]
        if on_page.get(path) == value
        else found.get(path, Evidence(attachment=name, text=str(value)))
        for path, value in leaves(fields)
        if value is not None
    }
    problems = [missing(key) for key in KEY_FIELDS if fields[key] is None]
    if None not in (total, shown) and "grand_total" not in found:
        problems.append(f"grand_total: {name} says {total:.2f}, but the page shows {shown:.2f}.")
    if not _tax_adds_up(fields):
        problems.append(f"grand_total: In {name}, the subtotal plus the tax is not {total:.2f}.")
    return new_result(fields, evidence, problems, "einvoice")


def _from_model(
    document: Document, date_order: DateOrder | None, model: Model, first: Reading
) -> Result:
    """A printed number may still be the wrong one, so the sums or the rules have to agree."""
    answer = fill_in(document, INVOICE_SCHEMA, model, date_order)
    fields = completed(answer["fields"])
    items = fields["line_items"]
    problems = [*first.lasting, *answer["problems"]]
    problems += [missing(key) for key in KEY_FIELDS if fields[key] in (None, "")]
    total, listed = fields["grand_total"] or 0, sum(item["amount"] or 0 for item in items)
    sums = (total, fields["subtotal"] or 0, total - (fields["tax"] or 0))
    if items and not any(math.isclose(listed, one, abs_tol=_SLACK) for one in sums):
        problems.append(f"line_items: They add up to {listed:.2f}, not to the subtotal or total.")
    if not _tax_adds_up(fields):
        problems.append(f"grand_total: The subtotal plus the tax is not {total:.2f}.")
    doubted = {problem.partition(":")[0] for problem in first.result["problems"]}
    for key in ("invoice_number", "invoice_date", "grand_total"):
        if key not in doubted and fields[key] != (ruled := first.result["fields"][key]):
            problems.append(f"{key}: The model reads {fields[key]!r}, the rules {ruled!r}.")
    if not items and (
        first.result["fields"]["line_items"] or ("grand_total" in doubted and not fields["tax"])
    ):
        problems.append("line_items: The model found none, so no sum confirms the total.")
    return new_result(fields, answer["evidence"], problems, "llm")


def _tax_adds_up(fields: dict[str, Any]) -> bool:
    subtotal, tax, total = fields["subtotal"], fields["tax"], fields["grand_total"]
    return None in (subtotal, tax, total) or math.isclose(subtotal + tax, total, abs_tol=_SLACK)
