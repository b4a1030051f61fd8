"""Reads one invoice by the surest way there is: its XML, then the rules, then perhaps a model."""

from collections.abc import Sequence

from stdnum import iban

from docparse.diagnostics import sentence, warnings_of
from docparse.document import Document
from docparse.errors import DamagedFileError
from docparse.fields.balance import balance, sum_problems
from docparse.fields.einvoice import EInvoice, read_einvoice
from docparse.fields.invoice import Defaults, RulesResult, read_invoice
from docparse.fields.invoice.registration import is_valid_tax_id
from docparse.fields.invoice_form import ADJUSTMENTS, INVOICE_SCHEMA, KEY_FIELDS, completed, missing
from docparse.fields.lines import all_text
from docparse.fields.lookup import Lookup
from docparse.fields.money import as_json, exact
from docparse.fields.result import Evidence, Result, leaves
from docparse.fields.schema import TextModel, fill_in
from docparse.fields.vendors import Vendor, recognised
from docparse.fields.verdict import grounds_for_all, invoice_result, with_problems, with_value
from docparse.language.dates import DateOrder
from docparse.language.spelling import squeeze

_OFFICE = ("docx", "doc", "odt", "rtf", "xlsx", "xlsm", "xls", "ods")
_WIDEST_MARK = 6  # points; invisible text up to this width is a printer's mark, and no value


def invoice_fields(
    document: Document, defaults: Defaults, vendors: Sequence[Vendor], model: TextModel | None
) -> Result:
    """Reads the whole document as one invoice. Text that a person cannot see means review."""
    unseen = [
        f"page {page['number']}: Some text on it is {hidden['reason']}, and may be a changed value."
        for page in document["pages"]
        for hidden in page.get("hidden_text", ())
        for width in [hidden["bbox"][2] - hidden["bbox"][0]]
        if hidden["reason"] == "covered"
        or (hidden["reason"] == "invisible" and width > _WIDEST_MARK)
    ]
    if document["format"] in _OFFICE:  # HTML hides much, such as a message's preview
        unseen += [sentence(w) for w in warnings_of(document) if w["code"] == "hidden_text"]
    return with_problems(_best_reading(document, defaults, vendors, model), *unseen)


def _best_reading(
    document: Document, defaults: Defaults, vendors: Sequence[Vendor], model: TextModel | None
) -> Result:
    reading = read_invoice(document, defaults)
    exact, damage = _einvoice(document, reading.result)
    fields = (exact or reading.result)["fields"]
    vendor = recognised(vendors, fields, all_text(document)) if vendors else None
    if exact:
        return _with_vendor_memory(exact, vendor)
    if vendor:
        order, currency = vendor.date_order or defaults.date_order, vendor.currency
        defaults = Defaults(order, currency or defaults.currency)
        reading = read_invoice(document, defaults)
    printed = _with_vendor_memory(reading.result, vendor)
    if damage:
        return with_problems(printed, *damage)
    if model and set(printed["problems"]) - set(reading.inherent):
        second = _with_vendor_memory(
            _from_model(document, defaults.date_order, model, reading), vendor
        )
        is_better = len(second["problems"]) < len(printed["problems"])
        if is_better or (printed["kind"] == "none" and second["fields"]["grand_total"]):
            return second
    return printed


def _with_vendor_memory(result: Result, vendor: Vendor | None) -> Result:
    """Gives the vendor the name that the user settled, and doubts another currency."""
    if not vendor or result["kind"] == "none":
        return result
    result = with_value(result, "vendor", vendor.name, "You settled this vendor's name.")
    read = result["fields"]["currency"]
    if vendor.currency in (None, read) or result["method"] == "einvoice":
        return result
    return with_problems(result, f"currency: It is {read}, but you settled {vendor.currency}.")


def _einvoice(document: Document, printed: Result) -> tuple[Result | None, list[str]]:
    """The result of the first e-invoice attached, or else why those attached were unreadable."""
    damage = []
    for attachment in document.get("attachments", ()):
        try:
            if xml := read_einvoice(attachment):
                return _from_xml(document, xml, printed), []
        except DamagedFileError as error:
            damage.append(str(error))
    return None, damage


def _from_xml(document: Document, xml: EInvoice, printed: Result) -> Result:
    """A result with the XML's values. The pages give their places, and must not contradict them."""
    name, fields, on_page = xml.name, xml.fields, dict(leaves(printed["fields"]))
    total, shown = fields["grand_total"], on_page["grand_total"]
    failed = [
        key
        for key, is_valid in (("iban", iban.is_valid), ("vendor_tax_id", is_valid_tax_id))
        if fields[key] and is_valid(fields[key]) is False
    ]
    grounds = {key: f"{fields[key]} is given, but fails its check digits." for key in failed}
    fields |= dict.fromkeys(failed)
    fields["iban"] = fields["iban"] and iban.compact(fields["iban"])
    grounds |= grounds_for_all(fields, f"It is in the e-invoice {name}.")
    if not fields["line_items"] and total == shown and printed["status"] == "ok":
        # The small profiles list none.
        listed = fields | {key: printed["fields"][key] for key in ("line_items", *ADJUSTMENTS)}
        if balance(listed).is_even:
            fields = listed
            grounds = grounds_for_all(fields, "The page has it, and it adds up.") | grounds
    found = Lookup(document).find_all(fields)
    evidence = {
        path: printed["evidence"][path]
        if on_page.get(path) == value and path in printed["evidence"]
        else found.get(path, Evidence(attachment=name, text=str(value)))
        for path, value in leaves(fields)
        if value is not None
    }
    problems = [missing(key) for key in KEY_FIELDS if fields[key] is None]
    unrounded = as_json(exact(total) - exact(fields["rounding"]))
    if None not in (total, shown) and "grand_total" not in found and shown != unrounded:
        problems.append(f"grand_total: {name} says {total:.2f}, but the page shows {shown:.2f}.")
    account = on_page["iban"]
    is_printed = fields["iban"] and squeeze(fields["iban"]) in squeeze(all_text(document))
    if account and xml.accounts and squeeze(account) not in xml.accounts and not is_printed:
        problems.append(
            f"iban: {name} says {xml.accounts[0].upper()}, but the page shows {account}."
        )
    if xml.is_correction:
        problems.append(
            "file: It corrects an earlier invoice; withdraw that one if it is replaced."
        )
    problems += sum_problems(fields)
    result = invoice_result(fields, evidence, problems, "einvoice", grounds, printed["pages"])
    if xml.is_pro_forma:
        return {**with_problems(result, f"file: {name} is a pro forma invoice."), "kind": "none"}
    return result


def _from_model(
    document: Document, date_order: DateOrder | None, model: TextModel, first: RulesResult
) -> Result:
    """A result with the model's values.

    A printed number may still be the wrong one, so the sums or the rules have to agree.
    """
    answer, ruled = fill_in(document, INVOICE_SCHEMA, model, date_order), first.result
    fields, evidence = completed(answer["fields"]), answer["evidence"]
    problems = [*first.inherent, *answer["problems"]]
    problems += [missing(key) for key in KEY_FIELDS if fields[key] in (None, "")]
    doubted = {key for key, check in ruled["checks"].items() if check["status"] != "ok"}
    grounds = grounds_for_all(fields, "The model read it, and the document prints it.")
    for key in fields.keys() - INVOICE_SCHEMA["properties"].keys() - doubted - {"taxes"}:
        fields[key], evidence[key] = ruled["fields"][key], ruled["evidence"][key]
        grounds[key] = ruled["checks"][key]["reason"]
    problems += sum_problems(fields)
    for key in ("invoice_number", "invoice_date", "grand_total"):
        if key not in doubted and fields[key] != (value := ruled["fields"][key]):
            problems.append(f"{key}: The model reads {fields[key]!r}, the rules {value!r}.")
    if not fields["line_items"] and (
        ruled["fields"]["line_items"] or ("grand_total" in doubted and not fields["tax"])
    ):
        problems.append("line_items: The model found none, so no sum confirms the total.")
    return invoice_result(fields, evidence, problems, "llm", grounds, ruled["pages"])
