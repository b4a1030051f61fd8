import base64

import pytest

from docparse import extract_fields
from docparse.fields.invoice_form import completed
from tests.fields.pages import invoice, typed

CII = """<?xml version="1.0"?>
<r:CrossIndustryInvoice xmlns:r="urn:example:root" xmlns="urn:example:parts">
<r:ExchangedDocument><ID>X-7</ID><TypeCode>380</TypeCode>
<IssueDateTime><DateTimeString format="102">20250403</DateTimeString></IssueDateTime>
</r:ExchangedDocument><r:SupplyChainTradeTransaction>
<IncludedSupplyChainTradeLineItem><SpecifiedTradeProduct><Name>Beans</Name></SpecifiedTradeProduct>
<SpecifiedLineTradeDelivery><BilledQuantity>2.5</BilledQuantity></SpecifiedLineTradeDelivery>
<SpecifiedLineTradeSettlement><SpecifiedTradeSettlementLineMonetarySummation>
<LineTotalAmount>100.00</LineTotalAmount>
</SpecifiedTradeSettlementLineMonetarySummation></SpecifiedLineTradeSettlement>
</IncludedSupplyChainTradeLineItem><ApplicableHeaderTradeAgreement>
<SellerTradeParty><Name>Café Müller Ltd</Name></SellerTradeParty></ApplicableHeaderTradeAgreement>
<ApplicableHeaderTradeSettlement><InvoiceCurrencyCode>GBP</InvoiceCurrencyCode>
<SpecifiedTradeSettlementHeaderMonetarySummation><TaxBasisTotalAmount>100</TaxBasisTotalAmount>
<TaxTotalAmount currencyID="EUR">23</TaxTotalAmount>
<TaxTotalAmount currencyID="GBP">20</TaxTotalAmount><GrandTotalAmount>120.00</GrandTotalAmount>
</SpecifiedTradeSettlementHeaderMonetarySummation></ApplicableHeaderTradeSettlement>
</r:SupplyChainTradeTransaction></r:CrossIndustryInvoice>"""
ZUGFERD_1 = (
    CII.replace("CrossIndustryInvoice", "CrossIndustryDocument")
    .replace("ExchangedDocument", "HeaderExchangedDocument")
    .replace("ApplicableHeader", "ApplicableSupplyChain")
)
UBL = """<Invoice xmlns="urn:example:ubl"><ID>X-7</ID><IssueDate>2025-04-03</IssueDate>
<DocumentCurrencyCode>GBP</DocumentCurrencyCode><AccountingSupplierParty><Party><PartyLegalEntity>
<RegistrationName>Café Müller Ltd</RegistrationName></PartyLegalEntity></Party>
</AccountingSupplierParty><TaxTotal><TaxAmount currencyID="GBP">20</TaxAmount></TaxTotal>
<LegalMonetaryTotal><TaxExclusiveAmount>100</TaxExclusiveAmount>
<TaxInclusiveAmount>120</TaxInclusiveAmount></LegalMonetaryTotal>
<InvoiceLine><InvoicedQuantity>2.5</InvoicedQuantity><LineExtensionAmount>100</LineExtensionAmount>
<Item><Name>Beans</Name></Item></InvoiceLine></Invoice>"""


def read(xml, name="factur-x.xml", page=None):
    data = base64.b64encode(xml.encode()).decode()
    attachments = [{"name": name, "media_type": "text/xml", "data": data}]
    return extract_fields(typed(page or invoice()) | {"attachments": attachments})


@pytest.mark.parametrize("xml", [CII, ZUGFERD_1, UBL], ids=["CII", "ZUGFeRD 1", "UBL"])
def test_the_xml_is_read_exactly(xml):
    result = read(xml)
    assert (result["method"], result["status"]) == ("einvoice", "ok")
    assert result["fields"] == completed({
        "invoice_number": "X-7", "invoice_date": "2025-04-03", "due_date": None,
        "vendor": "Café Müller Ltd", "currency": "GBP", "subtotal": 100, "tax": 20,
        "grand_total": 120, "amount_due": None,
        "line_items": [{"description": "Beans", "qty": 2.5, "amount": 100}],
    })  # fmt: skip
    assert result["evidence"]["grand_total"]["page"] == 1
    assert result["evidence"]["invoice_number"] == {"attachment": "factur-x.xml", "text": "X-7"}


@pytest.mark.parametrize("code", "81 83 261 262 296 308 381 396 420 458 502 503 532".split())
def test_a_credit_note_is_negative(code):
    fields = read(CII.replace("380", code))["fields"]
    assert (fields["grand_total"], fields["line_items"][0]["amount"]) == (-120, -100)


def test_a_page_that_shows_another_total_means_review():
    assert read(CII, page=invoice(price=45))["problems"] == [
        "grand_total: factur-x.xml says 120.00, but the page shows 132.00."
    ]


@pytest.mark.parametrize("xml", [CII[:400], CII.replace("120.00", "NaN")], ids=["cut", "value"])
def test_a_damaged_invoice_is_read_from_its_pages_and_reviewed(xml):
    result = read(xml)
    assert (result["method"], result["fields"]["grand_total"]) == ("rules", 120)
    assert result["problems"][0].startswith("factur-x.xml: ")


def test_other_xml_is_passed_over():
    result = read("<timesheet/>", "hours.xml")
    assert (result["method"], result["status"]) == ("rules", "ok")


def test_entities_are_not_loaded(tmp_path):
    (private := tmp_path / "private.txt").write_text("private words")
    doctype = f'<!DOCTYPE x [<!ENTITY e SYSTEM "{private.as_uri()}">]>'
    result = read(CII.replace("?>", f"?>{doctype}").replace("Beans", "Beans&e;"))
    assert result["fields"]["line_items"][0]["description"] == "Beans"


@pytest.mark.parametrize(("code", "kind"), [("325", "none"), ("384", "invoice")])
def test_a_pro_forma_or_a_corrected_invoice_is_not_posted(code, kind):
    ubl = UBL.replace("<Doc", f"<InvoiceTypeCode>{code}</InvoiceTypeCode><Doc")
    for result in (read(CII.replace("380", code)), read(ubl)):
        assert (result["kind"], result["status"]) == (kind, "review")


def test_the_vat_id_comes_before_a_local_tax_number():
    schemes = "".join(
        f"<PartyTaxScheme><CompanyID>{number}</CompanyID><TaxScheme><ID>{scheme}</ID></TaxScheme>"
        "</PartyTaxScheme>"
        for number, scheme in (("201/113/40209", "FC"), ("DE136695976", "VAT"))
    )
    result = read(UBL.replace("<Party>", f"<Party>{schemes}"))
    assert result["fields"]["vendor_tax_id"] == "DE136695976"


@pytest.mark.parametrize(
    "xml",
    [
        CII.replace("<Grand", "<RoundingAmount>0.05</RoundingAmount><Grand"),
        UBL.replace("</LegalM", "<PayableRoundingAmount>0.05</PayableRoundingAmount></LegalM"),
    ],
    ids=["CII", "UBL"],
)
def test_the_rounding_amount_leads_to_the_total(xml):
    result = read(xml)
    assert (result["fields"]["rounding"], result["fields"]["grand_total"]) == (0.05, 120.05)
    assert result["problems"] == []


def test_a_page_that_shows_another_account_means_review():
    account = "<PayeeFinancialAccount><ID>GB82WEST12345698765432</ID></PayeeFinancialAccount>"
    xml = UBL.replace("<TaxTotal>", f"<PaymentMeans>{account}</PaymentMeans><TaxTotal>")
    own, other = "IBAN GB82 WEST 1234 5698 7654 32", "IBAN DE89 3704 0044 0532 0130 00"
    assert read(xml, page=f"{invoice()}{other}\n    {own}")["problems"] == []
    assert "but the page shows DE89" in read(xml, page=invoice() + other)["problems"][0]


def test_an_invoice_is_read_inside_peppols_envelope():
    xml = f"<StandardBusinessDocument><StandardBusinessDocumentHeader/>{UBL}"
    assert read(f"{xml}</StandardBusinessDocument>")["fields"] == read(UBL)["fields"]
