import io
import zipfile
from email.message import EmailMessage
from textwrap import dedent

import pytest
from PIL import Image

from benchmarks.load_cases import pdf
from docparse import extract, extract_fields, extract_invoices
from tests.fields.inbox.desk import Desk
from tests.fields.pages import PAGE_BREAK, ambiguous, as_pdf, invoice
from tests.fields.test_einvoice import UBL

NOTE = "Dear Ann,\n\nInvoice number: A-1001\nAmount due: GBP 120.00\n\nRegards, Café Müller Ltd"
TERMS = as_pdf("Terms of sale\ngoods remain ours until they are paid")


def mail(body=NOTE, **files):
    message = EmailMessage()
    message["Subject"], message["From"] = "Invoice A-1001", "sales@cafe.example"
    message["Date"] = "Mon, 17 Mar 2025 09:00:00 +0000"
    message.set_content(body)
    for name, data in files.items():
        message.add_attachment(data, "application", "octet-stream", filename=name.replace("_", "."))
    return message.as_bytes()


def zipped(**files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name.replace("_", "."), data)
    return content.getvalue()


def found(data):
    results = extract_invoices(extract(data, ocr="never"))
    return [(one.get("part"), one["fields"]["invoice_number"], one["status"]) for one in results]


def test_a_logo_terms_and_the_covering_note_are_no_invoices():
    Image.new("RGB", (90, 40), "red").save(logo := io.BytesIO(), "PNG")
    others = {"logo_png": logo.getvalue(), "terms_pdf": TERMS, "smime_p7s": bytes(range(9)) * 9}
    result = extract_fields(extract(mail(a_pdf=as_pdf(invoice()), **others), ocr="never"))
    assert (result["part"], result["pages"], result["problems"]) == ("a.pdf", [1], [])
    assert result["evidence"]["grand_total"]["part"] == "a.pdf"


def test_a_pdf_and_its_own_xml_are_one_invoice():
    data = zipped(data_xml=UBL, a_pdf=as_pdf(invoice("X-7")), b_xml=UBL.replace("X-7", "X-8"))
    assert found(data) == [("a.pdf", "X-7", "ok"), ("b.xml", "X-8", "ok")]
    assert {one["method"] for one in extract_invoices(extract(data))} == {"einvoice"}


def test_a_bare_xml_file_is_an_einvoice(tmp_path):
    (path := tmp_path / "a.xml").write_text(UBL, "utf-8")
    result = extract_fields(extract(path))
    assert (result["method"], result["problems"]) == ("einvoice", [])


def test_an_invoice_that_is_forwarded_again_counts_once():
    first = as_pdf(invoice())
    data = mail(
        a_pdf=first, old_eml=mail(a_pdf=first, more_zip=zipped(b_pdf=as_pdf(invoice("B-2"))))
    )
    assert found(data) == [("a.pdf", "A-1001", "ok"), ("old.eml/more.zip/b.pdf", "B-2", "ok")]


def test_the_same_invoice_with_another_account_sends_both_to_review():
    ibans = ["IBAN GB82 WEST 1234 5698 7654 32", "IBAN DE89 3704 0044 0532 0130 00"]
    first, second = (as_pdf(invoice() + iban) for iban in ibans)
    assert [status for *_, status in found(zipped(a_pdf=first, b_pdf=second))] == ["review"] * 2


@pytest.mark.parametrize("files", [{}, {"terms_pdf": TERMS}])
@pytest.mark.parametrize("body", [NOTE, "See you on Monday."])
def test_a_message_with_no_invoice_goes_to_review(body, files):
    assert [status for *_, status in found(mail(body, **files))] == ["review"]


def test_a_message_may_be_the_invoice_itself():
    result = extract_fields(extract(mail(dedent(invoice()), terms_pdf=TERMS)))
    assert (result["fields"]["grand_total"], result["fields"]["invoice_date"]) == (
        120,
        "2025-03-14",
    )


def test_a_doubtful_invoice_in_the_text_is_not_lost_beside_an_attached_one():
    data = mail(dedent(ambiguous("B-2", price=7)), a_pdf=as_pdf(invoice()))
    assert found(data) == [(None, "B-2", "review"), ("a.pdf", "A-1001", "ok")]


def test_a_part_that_cannot_be_read_is_not_passed_over():
    data = mail(a_pdf=as_pdf(invoice()), b_pdf=pdf("Locked.", password="sesame"))
    assert found(data) == [("a.pdf", "A-1001", "ok"), ("b.pdf", None, "review")]


def test_the_watcher_posts_each_invoice_of_a_message(tmp_path):
    desk = Desk(tmp_path)
    unclear = as_pdf(PAGE_BREAK.join(dedent(ambiguous(number)) for number in ("B-1", "B-2")))
    (desk.inbox / "m.eml").write_bytes(mail(a_pdf=as_pdf(invoice()), b_pdf=unclear))
    desk.run()
    assert desk.reviewer.reread("m.eml#3", "mdy", None).result["fields"]["invoice_number"] == "B-2"
    assert desk.reviewer.regroup("m.eml#2", [1, 2]) == "review/m.eml#2"
    desk.reviewer.regroup("m.eml#2", [1])
    desk.reviewer.accept("m.eml#2")
    (desk.inbox / "review/m.eml").rename(desk.inbox / "m.eml")
    desk.run()
    assert desk.rows("file", "pages", "invoice_number")[::2] == [
        "m.eml a.pdf: 1 A-1001", "m.eml b.pdf: 1 B-1", "m.eml b.pdf: 2 B-2",
    ]  # fmt: skip
