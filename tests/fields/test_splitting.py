"""A page joins the invoice before it only if something shows that it continues it."""

from itertools import permutations
from pathlib import Path
from textwrap import dedent

import pytest

from docparse import extract_invoices
from docparse.fields.extraction import Extraction
from tests.fields.pages import PAGE_BREAK, invoice, typed

RECEIPT = """
Northgate Couriers Ltd
9 Dock Road, Hull HU1 2AB

PAYMENT RECEIPT
Date: 2 April 2025

Parcel to Leeds            £18.00
Total                      £18.00
"""
TERMS = "Terms of sale\ngoods remain ours until they are paid\n"
TITLED = invoice().replace("4AB\n", "4AB\n    INVOICE")


def document(*pages):
    return typed(("\n" + PAGE_BREAK).join(map(dedent, pages)))


def found(*pages):
    return [(one["pages"], one["status"]) for one in extract_invoices(document(*pages))]


def test_a_file_is_split_where_another_invoice_begins():
    first, rest = invoice("A-2").split("Paper cups")
    pages = [invoice("A-1"), TERMS, first, "    Paper cups" + rest, "", invoice("A-3")]
    assert found(*pages) == [([1, 2], "ok"), ([3, 4, 5], "ok"), ([6], "ok")]


@pytest.mark.parametrize(
    "receipt",
    [RECEIPT, RECEIPT.replace(" £18.00", "£120.00"), RECEIPT.replace("PAYMENT RECEIPT", "")],
)
def test_another_sellers_receipt_is_not_joined(receipt):
    assert [pages for pages, _ in found(invoice(), receipt)] == [[1], [2]]


@pytest.mark.parametrize(
    "second",
    [
        TITLED.replace("INVOICE", "CREDIT NOTE"),
        invoice(price=45),
        invoice(vendor="Gafe Muiler Co"),
        TITLED.partition("Subtotal")[0] + "Page 1",
        TITLED.partition("Subtotal")[0] + "Page 1",
        TITLED.replace("14 March", "15 March"),
    ],
)
def test_a_credit_note_or_a_revision_with_the_same_number_is_a_document_of_its_own(second):
    (first, _), later = found(TITLED, second)
    assert (first, later) == ([1], ([2], "review"))


def test_a_revision_of_two_pages_begins_at_its_head():
    head, rest = invoice(price=45).split("Paper cups")
    assert found(invoice(), head, "    Paper cups" + rest) == [([1], "review"), ([2, 3], "review")]


@pytest.mark.parametrize(
    "annex",
    [
        TITLED,
        "Payment slip\nInvoice number: A-1001\nAmount due      £120.00",
        "Page 2 of 2\nDeliveries\n3 March 2025   30.00\n4 March 2025   20.00\n5 March 2025   50.00",
    ],
    ids=["copy", "slip", "numbered"],
)
def test_what_continues_an_invoice_stays_with_it(annex):
    assert found(TITLED, annex) == [([1, 2], "ok")]


def test_a_page_with_amounts_that_the_sums_do_without_is_not_joined():
    summary = "Acme Ltd\nINVOICE 0419\nDate: 3 May 2025\n\nTotal    £750.00"
    assert [pages for pages, _ in found(summary, "Corner Cafe\n4 May 2025\n\n3.00")] == [[1], [2]]


def test_a_numbered_page_ties_in_the_one_before_it():
    pages = [TITLED, "How to read your bill\nTotal     13.99", "Annex to A-1001\nPage 3/3"]
    assert [pages for pages, _ in found(*pages)] == [[1, 2, 3]]


def test_two_grand_totals_never_pass_as_one():
    both = document(invoice(), "Page 2 of 2\n\nLids      5.00\nTotal GBP      5.00")
    assert "5.00 may be the total" in Extraction().apply_to_one(both)["problems"][0]


def test_invoices_of_three_layouts_stay_apart_in_any_order():
    paths = sorted(Path(__file__).with_name("layouts").glob("*.txt"))[::18]
    for pair in permutations([path.read_text("utf-8").split("\n", 1)[1] for path in paths], 2):
        assert len(found(*pair)) == 2
