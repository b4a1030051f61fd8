"""Finds the invoices among the files that a message or an archive holds."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import chain, product
from posixpath import splitext

from docparse import parts
from docparse.diagnostics import warnings_of
from docparse.document import Document
from docparse.fields.einvoice import number_in
from docparse.fields.invoice.numbers import find_number
from docparse.fields.invoice.splitting import only_pages, split
from docparse.fields.invoice_form import KEY_FIELDS
from docparse.fields.lines import WEAK_PAGE, rows_of
from docparse.fields.result import Result
from docparse.fields.verdict import in_part, invoice_result, no_invoice
from docparse.language.spelling import squeeze

_MESSAGES = ("eml", "msg")
_MOST_LOGO_LINES = 10  # lines of text; a badly read picture with no more than these is a logo


def find_invoices(document: Document, read: Callable[[Document], Result]) -> list[Result]:
    """Returns a result for each invoice in the document or its parts, and at least one.

    What is attached to an invoice only supports it.
    """
    files = _files(document)
    if len(files) == 1 and document["format"] not in _MESSAGES:
        return [read(one) for one in split(files[""])]
    found: dict[str, list[Result]] = {}
    held: dict[str, set[float | None]] = defaultdict(set)  # the totals within each file
    billing = set[str]()  # the files that are invoices themselves, and no mere envelopes
    for path, file in files.items():
        holders = [path[:at] for at in range(len(path)) if at == 0 or path[at] == "/"]
        results = split(file) if billing.isdisjoint(holders) else ()
        found[path] = [
            in_part(one, path) for one in map(read, results) if _may_be_invoice(file, one)
        ]
        for holder, one in product(holders, found[path]):
            held[holder].add(one["fields"]["grand_total"])
        bills = (one["kind"] != "none" and one["fields"]["grand_total"] for one in found[path])
        if file["format"] not in _MESSAGES and any(bills):
            billing.add(path)
    listed, accounts = [], defaultdict[object, set[str | None]](set)
    for one in chain(*found.values()):
        fields, totals = one["fields"], held[one.get("part", "")]
        is_vague = one["problems"] and not fields["line_items"]
        is_covering_note = totals and (is_vague or fields["grand_total"] in totals)
        values = tuple(fields[key] for key in KEY_FIELDS)
        # A thread may hold the same invoice again, and a sender may add it in another format.
        if not (is_covering_note or (all(values) and fields["iban"] in accounts[values])):
            listed.append(one)
            accounts[values] |= {fields["iban"], None}
    listed += () if "" in billing else _unread(files[""])
    return listed or [no_invoice("No invoice was found in it.", [])]


def pages_of(document: Document, result: Result, pages: list[int]) -> Document:
    """Those pages of the file that the result is from."""
    return only_pages(_files(document).get(result.get("part", ""), document), pages)


def _files(document: Document) -> dict[str, Document]:
    """The document's parts by path.

    An e-invoice's XML goes with the file that shows that invoice.
    """
    files = {path: _body(file) for path, file in parts.split(document).items()}
    loose = [
        path for path, file in files.items() if file["format"] == "txt" and file.get("attachments")
    ]
    shown = {
        _number(file) or splitext(path)[0]: path
        for path, file in files.items()
        if loose and file["pages"]
    }
    for path in loose:
        xml = files[path]["attachments"]
        files[path] = {**files[path], "blocks": []}  # its text is only markup
        if (number := number_in(xml[0])) and (
            own := shown.get(number, shown.get(splitext(path)[0]))
        ):
            files[own] = {**files[own], "attachments": files[own].get("attachments", []) + xml}
            del files[path]
    return files


def _body(file: Document) -> Document:
    """A message without its subject and addresses, which would pass for an invoice's head."""
    about = file["metadata"].keys() if file["format"] in _MESSAGES else set()
    head = ("subject" in about) + bool(about & {"from", "to", "cc", "bcc", "date"})
    return {**file, "blocks": file["blocks"][head:]}


def _number(file: Document) -> str | None:
    found = find_number(rows_of({**file, "pages": file["pages"][:1], "blocks": []}), False)
    return squeeze(found.value) if found and found.ground else None


def _may_be_invoice(file: Document, result: Result) -> bool:
    """Whether it is an invoice, has a total as a quotation does, or is too hard to read to tell."""
    pages = [(page.get("confidence", 1), len(page.get("lines", ()))) for page in file["pages"]]
    is_weak = any(sure < WEAK_PAGE and lines > _MOST_LOGO_LINES for sure, lines in pages)
    is_blank = file["format"] == "pdf" and not any(lines for _, lines in pages)
    return result["kind"] != "none" or bool(result["fields"]["grand_total"]) or is_weak or is_blank


def _unread(outer: Document) -> Iterator[Result]:
    """An empty form for each part that is encrypted or damaged, and so may be an invoice."""
    for warning in warnings_of(outer):
        if warning["code"] == "part_unread" and "part" in warning:
            problem = f"file: {warning['message'].removeprefix(parts.NOT_READ).strip()}"
            yield in_part(invoice_result({}, {}, [problem], "rules", {}, []), warning["part"])
