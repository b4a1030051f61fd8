"""Reads the invoices of a result, when its Fields tab is opened."""

from pathlib import Path

from docparse.fields import extract_invoices
from docparse.fields.result import Result
from docparse.language.dates import DateOrder
from docparse.web.jobs.exports import stored_document


def read_invoices(folder: Path, date_order: DateOrder | None, currency: str | None) -> list[Result]:
    """Returns a result's invoices, read by the rules alone: none goes to a model."""
    return extract_invoices(stored_document(folder), date_order=date_order, currency=currency)
