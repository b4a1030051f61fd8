"""Where one invoice ends and the next begins, in a file that a scanner's feeder made."""

import re
from collections.abc import Collection
from decimal import Decimal
from functools import cached_property
from itertools import chain

from docparse.diagnostics import set_warnings, warnings_of
from docparse.document import Attachment, Document, PageInfo
from docparse.fields.einvoice import number_in
from docparse.fields.invoice import Defaults, read_invoice
from docparse.fields.invoice.figures import Figure, find_figures
from docparse.fields.invoice.kind import (
    has_own_title,
    is_credit_note,
    is_from_a_till,
    other_title,
)
from docparse.fields.invoice.names import firm_key
from docparse.fields.invoice.numbers import find_number
from docparse.fields.invoice.totals import FINAL_ROLES, find_totals
from docparse.fields.invoice.vendor import find_vendor
from docparse.fields.lines import rows_of
from docparse.fields.result import Result
from docparse.language.dates import find_dates
from docparse.language.patterns import WordPattern
from docparse.language.spelling import fold, squeeze

_PAGE_NUMBER = WordPattern(r"(?=\S{3}){page}\.?:? ?(\d{1,3})\b")  # "S. 2" may be anything
_OF_PAGES = re.compile(r"(\d{1,3}) ?/ ?\d{1,3}")  # "2/3", as a line of its own
_EDGE_LINES = 3  # at the top and the bottom of a page, where that counts
_MOST_PAGES_READ = 20  # pages that are read together, to see whether their sums need each other
_LONGEST_RECEIPT = 150  # rows of a till receipt, at most
_SHORTEST_KEY = 4  # letters and digits; a shorter number or name would be found anywhere


class _PageFacts:
    """What a page shows by itself."""

    def __init__(self, document: Document, info: PageInfo) -> None:
        self.document, self.place = document, info["number"]
        self.rows = rows_of({**document, "pages": [info], "blocks": []})
        self.text = "\n".join(fold(" ".join(line.text for line in row)) for row in self.rows)
        self.digits = re.sub(r"\D", "", self.text)
        number = find_number(self.rows, is_credit_note(self.rows))
        self.number = squeeze(number.value) if number and number.ground else None
        self.is_titled = has_own_title(self.rows) and not other_title(self.rows)
        self.count = self._printed_count()

    @cached_property
    def figures(self) -> list[Figure]:
        return find_figures(self.rows)

    @cached_property
    def is_receipt(self) -> bool:
        return self.rows[_LONGEST_RECEIPT:] == [] and is_from_a_till(self.rows, self.figures)

    @cached_property
    def total(self) -> Decimal | None:
        found = find_totals(self.figures)
        is_final = found and found.total.role in FINAL_ROLES and not found.total.is_headed
        return abs(found.total.value) if found and (is_final or found.is_paid) else None

    @cached_property
    def has_head(self) -> bool:
        """Whether it opens as an invoice or a receipt does."""
        is_named = self.is_titled or self.number is not None
        return self.is_receipt or (is_named and (bool(find_dates(self.text)) or bool(self.total)))

    @cached_property
    def may_bill(self) -> bool:
        has_amounts = any(figure.number.is_money for figure in self.figures)
        return self.has_head or bool(self.total or (has_amounts and find_dates(self.text)))

    @cached_property
    def vendor(self) -> str | None:
        found = find_vendor(self.rows, range(0), self.is_receipt)
        return firm_key(found.value) if found and found.ground else None

    def prints(self, key: str | None) -> bool:
        """Whether the page has that number or name."""
        if key is None or len(key) < _SHORTEST_KEY:
            return key is not None and key == self.number
        spelled = r"[\W_]*".join(key)
        return re.search(rf"(?<!\d){spelled}(?!\d)", self.text) is not None

    def _printed_count(self) -> int | None:
        texts = [line.text for row in self.rows for line in row]
        alone = map(_OF_PAGES.fullmatch, texts[:_EDGE_LINES] + texts[-_EDGE_LINES:])
        found = filter(None, chain(map(_PAGE_NUMBER.search, self.text.splitlines()), alone))
        return next((int(one[1]) for one in found), None)


def split(document: Document) -> list[Document]:
    """Returns each invoice's pages. A page joins those before it only if it continues them."""
    if len(document["pages"]) < 2 or not any(page.get("lines") for page in document["pages"]):
        return [document]
    groups = _groups([_PageFacts(document, info) for info in document["pages"]])
    return [only_pages(document, [page.place for page in group]) for group in groups]


def only_pages(document: Document, numbers: Collection[int]) -> Document:
    """Those pages, with their warnings and e-invoices. All of it, if no numbers are given."""
    if len(numbers) in (0, len(document["pages"])):
        return document
    excerpt: Document = {
        **document,
        "pages": [page for page in document["pages"] if page["number"] in numbers],
        "blocks": [block for block in document["blocks"] if block.get("page") in numbers],
        "attachments": [
            a for a in document.get("attachments", ()) if _page_of(a, document) in numbers
        ],
    }
    kept = (w for w in warnings_of(document) if "part" in w or w.get("page") in (None, *numbers))
    set_warnings(excerpt, kept)
    return excerpt


def _groups(pages: list[_PageFacts]) -> list[list[_PageFacts]]:
    """Groups pages by invoice.

    It cuts wherever a page does not plainly continue, and then joins what belongs together.
    """
    runs, groups = [pages[:1]], list[list[_PageFacts]]()
    for page in pages[1:]:
        if not _continues(page, runs[-1]):
            runs.append([])
        runs[-1].append(page)
    for run in runs:
        if groups and _belongs(run, groups[-1]):
            groups[-1] += run
        else:
            groups.append(run)
    return groups


def _continues(page: _PageFacts, run: list[_PageFacts]) -> bool:
    """Whether it is the next page by its number, bills nothing, or comes before any total."""
    if not (opening := next((one for one in run if one.has_head), None)):  # a cover, or no invoice
        return not page.has_head or all(one.prints(page.number) or not one.may_bill for one in run)
    if _starts_another(page, opening):
        return False
    if (page.count or 1) > 1 and page.count in (len(run) + 1, (run[-1].count or 0) + 1):
        return True
    is_open = not any(one.total for one in run) and not (opening.is_receipt or page.is_receipt)
    is_ours = not page.has_head or page.prints(opening.number) or page.prints(opening.vendor)
    return not page.may_bill or (is_open and is_ours and page.count != 1)


def _belongs(run: list[_PageFacts], group: list[_PageFacts]) -> bool:
    """Whether these pages are a copy of the invoice, an annex to it, or needed for its sums."""
    first, opening = run[0], next((one for one in group if one.has_head), None)
    if not opening or _starts_another(first, opening):
        return False
    counts = ((page, count) for count, page in enumerate(run, len(group) + 1))
    is_numbered = any(page.count == n and page.prints(opening.number) for page, n in counts)
    if is_numbered or {page.digits for page in run} <= {page.digits for page in group}:
        return True
    cites = first.prints(opening.number)
    totals = {page.total for page in run if page.total}
    is_known = totals <= {abs(figure.value) for page in group for figure in page.figures}
    if first.has_head and (first.count == 1 or not (cites and is_known)):
        return False
    if is_known and (cites or first.prints(opening.vendor)) and not (first.is_titled and totals):
        return True
    if opening.is_receipt or group[_MOST_PAGES_READ:]:
        return not opening.is_receipt and cites
    if _read(group)["checks"]["line_items"]["status"] == "ok":
        return False
    used = _read(group + run)["evidence"].items()
    return any(
        path.endswith(("amount", "total")) and at["page"] >= first.place for path, at in used
    )


def _read(pages: list[_PageFacts]) -> Result:
    together = only_pages({**pages[0].document, "attachments": []}, [page.place for page in pages])
    return read_invoice(together, Defaults()).result


def _starts_another(page: _PageFacts, opening: _PageFacts) -> bool:
    """Whether the page's head has another number, kind or seller than the invoice's first page."""
    if not page.has_head:
        return False
    is_renumbered = page.number and opening.number and page.number != opening.number
    if is_renumbered and (page.is_titled or not page.prints(opening.number)):
        return True
    if page.is_titled and is_credit_note(page.rows) != is_credit_note(opening.rows):
        return True
    is_whole = page.total and (page.count or 1) == 1 and (page.is_titled or opening.total)
    if page.number and page.number == opening.number and not is_whole:
        return False  # on a later page, an item or the buyer is easily taken for the seller
    is_either_printed = page.prints(opening.vendor) or opening.prints(page.vendor)
    return None not in (page.vendor, opening.vendor) and not is_either_printed


def _page_of(attachment: Attachment, document: Document) -> int:
    """The first page that has the e-invoice's number as its own, or else the very first."""
    number, pages = (
        number_in(attachment),
        (_PageFacts(document, info) for info in document["pages"]),
    )
    own = (page.place for page in pages if page.number == number) if number else iter(())
    return next(own, document["pages"][0]["number"])
