"""Where one invoice ends and the next begins, in a file that a scanner's feeder made."""

import re
from collections.abc import Collection
from contextlib import suppress
from functools import cached_property

from docparse.document import Attachment, Document
from docparse.errors import DamagedFileError
from docparse.fields.dates import find_dates
from docparse.fields.einvoice import read_einvoice
from docparse.fields.invoice.figures import Figure, find_figures
from docparse.fields.invoice.identifier import find_number
from docparse.fields.invoice.names import firm_key
from docparse.fields.invoice.nature import is_credit_note, is_from_a_till, titles
from docparse.fields.invoice.totals import FINAL_ROLES, find_totals
from docparse.fields.invoice.vendor import find_vendor
from docparse.fields.invoice.vocabulary import Is
from docparse.fields.lines import Rows, rows_of
from docparse.fields.spelling import fold, squeeze

_PAGE_NUMBER = re.compile(r"\b(?:page|seite|pagina|pag|blatt|blad)\.?:? ?(\d{1,3})\b")
_WARNED_PAGE = re.compile(r"page (\d+):")


class _Page:
    """What a page shows by itself. Most pages are settled before their figures are looked at."""

    def __init__(self, document: Document, number: int) -> None:
        self.place = number
        self.rows: Rows = rows_of(only_pages(document, [number]))

    @cached_property
    def number(self) -> str | None:
        found = find_number(self.rows, is_credit_note(self.rows))
        return squeeze(found.value) if found and found.ground else None

    @cached_property
    def count(self) -> int | None:
        texts = (fold(" ".join(line.text for line in row)) for row in self.rows)
        return next((int(found[1]) for text in texts if (found := _PAGE_NUMBER.search(text))), None)

    @cached_property
    def is_titled(self) -> bool:
        return any(not title.meaning.has(Is.DATE) for title in titles(self.rows))

    @cached_property
    def is_dated(self) -> bool:
        return any(find_dates(line.text) for row in self.rows for line in row)

    @cached_property
    def figures(self) -> list[Figure]:
        return find_figures(self.rows)

    @cached_property
    def total(self) -> object:
        totals = find_totals(self.figures)
        is_final = totals and (totals.total.role in FINAL_ROLES or totals.sums)
        return abs(totals.total.value) if totals and is_final else None

    @cached_property
    def vendor(self) -> str | None:
        found = find_vendor(self.rows, range(0), is_from_a_till(self.rows, self.figures))
        return firm_key(found.value) if found and found.ground else None


def split(document: Document) -> list[Document]:
    """A blank back, a cover or a page of terms stays with the invoice before or around it."""
    if len(document["pages"]) < 2 or not any(page.get("lines") for page in document["pages"]):
        return [document]
    groups: list[list[_Page]] = []
    for info in document["pages"]:
        page = _Page(document, info["number"])
        if not groups or _opens_another(page, groups[-1]):
            groups.append([])
        groups[-1].append(page)
    if len(groups) == 1:
        return [document]
    parts = [only_pages(document, [page.place for page in group]) for group in groups]
    for part in parts:
        part["attachments"] = []
    for attachment in document.get("attachments", ()):
        number = _number_in(attachment)
        own = (i for i, group in enumerate(groups) if any(p.number == number for p in group))
        parts[next(own, 0) if number else 0]["attachments"].append(attachment)
    return parts


def only_pages(document: Document, numbers: Collection[int]) -> Document:
    """All of it, if no numbers are given."""
    if not numbers:
        return document
    warned = {text: _WARNED_PAGE.match(text) for text in document["warnings"]}
    return {
        **document,
        "pages": [page for page in document["pages"] if page["number"] in numbers],
        "blocks": [block for block in document["blocks"] if block.get("page") in numbers],
        "warnings": [text for text, page in warned.items() if not page or int(page[1]) in numbers],
    }


def _opens_another(page: _Page, before: list[_Page]) -> bool:
    if not (page.is_dated or _may_be_a_slip(page)):
        return False
    opening = next((one for one in before if one.number), None)
    if page.number and opening and page.number != opening.number:
        has_head = page.is_titled or page.count == 1 or _may_be_a_slip(page)
        # A later page may cite another invoice, but then the first has no total yet.
        is_closed = any(one.total is not None for one in reversed(before))
        if is_closed:
            return (has_head and page.count in (None, 1)) or page.total is not None
        return (
            has_head and page.count in (None, 1) and page.vendor is not None and opening.is_titled
        )
    if page.count not in (None, 1):
        return False
    if not (page.is_titled or page.number or _may_be_a_slip(page)):
        return False
    totals = {one.total for one in before} - {None}
    if not totals or page.total in totals:  # the same again is a copy, or a slip to pay with
        return False
    is_other_vendor = page.vendor is not None and all(page.vendor != one.vendor for one in before)
    if page.number and opening:
        return is_other_vendor and page.total is not None and page.is_titled
    if page.number:
        return page.total is not None or page.is_titled
    return page.total is not None and (is_other_vendor or not opening or page.count == 1)


def _may_be_a_slip(page: _Page) -> bool:
    return len(page.rows) < 100 and is_from_a_till(page.rows, page.figures)


def _number_in(attachment: Attachment) -> str | None:
    with suppress(DamagedFileError):
        if fields := read_einvoice(attachment):
            return squeeze(fields["invoice_number"] or "")
    return None
