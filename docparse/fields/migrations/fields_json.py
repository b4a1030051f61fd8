"""The versions of a stored result, in a .fields.json file or in the ledger."""

from docparse.fields.invoice_form import completed
from docparse.fields.result import Result
from docparse.fields.verdict import grounds_for_all, invoice_result

VERSION = 1  # within a version, a result only gains keys


def upgraded(stored: Result) -> Result:
    """Returns an invoice's result with today's keys. 0.1.0 stored fewer fields, and no checks."""
    if "checks" in stored:
        return stored
    fields = completed(stored["fields"])
    grounds = grounds_for_all(fields, "No doubt was recorded.")
    pages = sorted({place["page"] for place in stored["evidence"].values() if "page" in place})
    return invoice_result(
        fields, stored["evidence"], stored["problems"], stored["method"], grounds, pages
    )
