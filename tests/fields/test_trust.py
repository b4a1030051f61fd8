"""What must not pass as ok, and what may."""

import math

import pytest

from docparse import extract_fields, extract_invoices
from tests.fields.pages import PAGE_BREAK, ambiguous, invoice, typed

TILL = """
     HARBOUR HARDWARE
    ABN 51 824 753 556
      MANLY NSW 2095

Receipt No: 42118
03/06/2025 10:15

PAINT TRAY          $19.98
MASKING TAPE         $7.50

SUBTOTAL            $27.48
ROUNDING             $0.02
TOTAL               $27.50
CASH                $30.00
CHANGE               $2.50
GST INCLUDED         $2.50
"""
LETTER = """
Bluebell Catering Ltd
5 Orchard Way, Reading RG1 4QT

16 June 2025

{}

INVOICE 0419
{}

Buffet for 50 guests                                 £750.00

Total                                                £750.00
"""


def read(text, confidence=None, unsure=None, **options):
    document = typed(text, confidence)
    for line in document["pages"][0]["lines"]:
        if unsure and unsure in line["text"]:
            line["confidence"] = 0.7
    return extract_fields(document, **options)


def passed(result, name):
    assert result["problems"] == []
    return result["fields"][name]


def doubted(result):
    return [path for path, check in result["checks"].items() if check["status"] == "review"]


def test_each_field_and_item_has_its_own_status_and_reason():
    result = read(invoice().replace("40.00", "45.00"))
    checks = result["checks"]
    assert checks.keys() == {*result["fields"], "line_items[0]", "line_items[1]"}
    assert doubted(result) == ["line_items[0]"] and checks["iban"]["status"] == "empty"
    assert all(check["reason"] for check in checks.values())


@pytest.mark.parametrize(
    "words",
    ["Your letter of 2 June 2025", "For work through June 2, 2025", "as agreed on\n2 June 2025"],
)
def test_a_date_in_a_sentence_is_not_the_letters_own(words):
    assert passed(read(LETTER.format(words, "")), "invoice_date") == "2025-06-16"


def test_a_plain_label_does_not_outweigh_the_letters_own_date():
    assert doubted(read(LETTER.format("", "Date: 7 June 2025"))) == ["invoice_date"]


def test_an_items_date_is_no_dateline():
    text = LETTER.format("", "").replace("Buffet for 50 guests", "Buffet, 2 June 2025 ")
    assert passed(read(text), "invoice_date") == "2025-06-16"


def test_a_credit_note_may_cite_the_date_of_its_invoice():
    text = LETTER.format("", "Invoice date: 2 June 2025").replace("INVOICE", "CREDIT NOTE")
    assert doubted(read(text)) == ["invoice_date"]


@pytest.mark.parametrize(
    ("terms", "due"),
    [
        ("Pay by 24 March 2025 for 2% off\n    Pay by 14 April 2025", "2025-04-14"),
        ("Vaccination due 14 March 2026", None),
        ("Due 14 April 2025\n\n    Due 14 May 2025", None),
    ],
)
def test_a_due_date_is_given_only_if_it_is_the_one(terms, due):
    assert passed(read(invoice() + terms), "due_date") == due


@pytest.mark.parametrize(
    ("place", "date", "currency"),
    [
        ("Reno, NV 89501", "2025-03-04", "USD"),
        ("Bendigo VIC 3550", "2025-04-03", "AUD"),
        ("Tel +64 9 555 0142", "2025-04-03", "NZD"),
        ("ABN 51 824 753 556", "2025-04-03", "AUD"),
        ("Queensland, Tel 07 3555 0142", "2025-04-03", "AUD"),
    ],
)
def test_the_sellers_country_tells_the_date_order_and_the_dollar(place, date, currency):
    result = read(ambiguous().replace("Northbury", place).replace("EUR", "$  "))
    assert (passed(result, "invoice_date"), passed(result, "currency")) == (date, currency)


def test_a_legal_form_is_no_currency_and_a_default_fills_the_gap():
    text = invoice(vendor="Seri Maju Sdn BHD").replace("GBP", "   ")
    text = text.replace("4 Mill Lane, Leeds LS1 4AB", "4 Besar Road, 43200 Selangor")
    assert passed(read(text), "currency") == "MYR"
    assert passed(read(text, currency="sgd"), "currency") == "SGD"


def test_an_address_or_an_article_gives_no_number():
    for row in ("No. 1 Mill Road", "BOX    70581    *S", "BOX         70581"):
        text = TILL.replace("Receipt No: 42118", f"       INVOICE\n{row}")
        assert read(text)["fields"]["invoice_number"] is None


def test_a_number_may_look_like_a_date():
    text = invoice().replace(":    A-1001", ": FV 12/04/2025")
    assert passed(read(text), "invoice_number") == "FV 12/04/2025"


@pytest.mark.parametrize(
    "lines",
    [
        "Spett.le Alba Impianti S.p.A.\nVia Po 8, 10124 Torino",
        "From          To\nLondon        Lisbon",
    ],
)
def test_the_buyer_or_a_route_is_not_the_vendor(lines):
    text = LETTER.format(lines, "").replace(" Ltd", "")
    assert passed(read(text), "vendor") == "Bluebell Catering"


def test_the_town_under_a_street_is_not_the_vendor():
    address = "7-2/B, Mill Road, Old Market,\n    Nashik, Deolali, Maharashtra, 422401"
    text = invoice(vendor="Bluebell Catering").replace("4 Mill Lane, Leeds LS1 4AB", address)
    assert passed(read(text), "vendor") == "Bluebell Catering"


def test_an_owner_in_the_address_is_not_the_vendor():
    text = LETTER.format("", "").replace(" Ltd\n5 Orchard Way", "\nProp. Ann Lee, Orchard Way 5")
    assert passed(read(text), "vendor") == "Bluebell Catering"


def test_a_shop_and_the_firm_that_runs_it_are_rivals():
    text = TILL.replace("2095\n", "2095\nwww.tooltown.com\nTOOLTOWN PTY LTD\n")
    assert doubted(read(text)) == ["vendor"]


def test_what_was_handed_over_is_not_the_total():
    assert passed(read(TILL), "grand_total") == 27.5


def test_a_scanned_till_does_without_what_the_ocr_spoilt():
    assert passed(read(TILL, 0.98), "invoice_number") == "42118"
    assert passed(read(TILL, 0.98, unsure="42118"), "invoice_number") is None
    assert passed(read(TILL.replace("42118", "42S18"), 0.98), "invoice_number") is None
    text = TILL.replace("PAINT", "ITEM   QTY          AMOUNT\nPAINT").replace("19.98", "18.98")
    result = read(text, 0.98)
    assert (passed(result, "grand_total"), result["fields"]["line_items"]) == (27.5, [])
    assert "could not be read" in result["checks"]["line_items"]["reason"]
    assert "line_items" in doubted(read(text))


def test_a_scanned_tax_that_fits_no_rate_is_doubted():
    assert doubted(read(TILL.replace("ED         $2.50", "ED         $2.56"), 0.98)) == ["tax"]


def test_a_total_whose_rounding_the_ocr_lost_is_doubted():
    head = TILL.partition("SUBTOTAL")[0]
    text = f"{head}TOTAL               $27.48\nVISA                $27.50"
    assert "rounded to 27.50" in read(text, 0.98)["checks"]["grand_total"]["reason"]


@pytest.mark.parametrize("degrees", [-12, -6, 1, 6])
def test_a_tilted_photo_reads_as_a_straight_one(degrees):
    document = typed(invoice(), confidence=0.98)
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    for line in document["pages"][0]["lines"]:
        left, top, right, bottom = line["bbox"]
        corners = [(x, y) for x in (left, right) for y in (top, bottom)]
        xs, ys = zip(*((x * cos - y * sin, x * sin + y * cos) for x, y in corners), strict=True)
        line["bbox"] = [min(xs), min(ys), max(xs), max(ys)]
    result = extract_fields(document)
    assert (result["fields"], result["status"]) == (read(invoice())["fields"], "ok")
    assert result["evidence"]["grand_total"]["bbox"] == pytest.approx(line["bbox"], abs=0.01)


@pytest.mark.parametrize("title", ["Quotation", "Purchase order", "2nd Reminder", "Payslip"])
def test_what_only_looks_like_an_invoice_is_none(title):
    result = read(LETTER.format("", "").replace("INVOICE 0419", title))
    assert (result["kind"], result["status"]) == ("none", "review")


def test_a_report_with_totals_is_no_invoice():
    result = read("""
    Northwind Inc. Reports Second Quarter Results
    SEATTLE, July 27, 2025

                         2025        2024
    Products          $ 5,210     $ 4,870
    Services            1,300       1,150
    Total revenue     $ 6,510     $ 6,020
    """)
    assert result["kind"] == "none" and not any(result["fields"].values())


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("Invoice number: 2291\nAmount due: £2,400.00", "may only cite an invoice"),
        ("16 June 2025    Invoice 2291    £2,400.00\n   Total     £2,400.00", "row of a list"),
    ],
)
def test_a_letter_about_an_invoice_is_not_the_invoice(body, words):
    assert words in " ".join(read(LETTER.partition("{}")[0] + body)["problems"])


def test_a_tills_date_may_have_lost_a_mark():
    assert passed(read(TILL.replace("03/06", "03 06"), 0.98), "invoice_date") == "2025-06-03"


def test_the_total_quantity_is_no_item():
    text = invoice().replace("Subtotal", "Total Qty").replace(" " * 17 + "Total Qty", "Total Qty 6")
    assert len(read(text.replace("80.00", "10.00"))["fields"]["line_items"]) == 2


def test_a_column_of_zeros_above_the_sum_is_not_the_items():
    result = read("""
    Item           Amount
    Paper            0.00      12.00
    Pens             0.00       3.00
    Sum of 2        15.00
    Total           15.00
    """)
    assert [item["amount"] for item in result["fields"]["line_items"]] == [12, 3]


def test_a_table_of_prices_is_no_invoice():
    table = (
        "Item       Qty      Price     Amount\n" + "Rope         2       4.00       8.00\n" * 110
    )
    assert read(f"As of 3 May 2025\n\n{table}")["kind"] == "none"


def test_each_tills_slip_in_a_file_is_a_receipt():
    second = TILL.replace("Receipt No: 42118\n03/06/2025", "Check No: 42119\n")
    found = extract_invoices(typed(TILL + PAGE_BREAK + second.replace("TOTAL ", "SALE  ")))
    assert [one["pages"] for one in found] == [[1], [2]]


def test_a_credit_note_is_known_though_its_number_has_a_series():
    text = LETTER.format("", "").replace("INVOICE 0419", "Credit note no. CN 9")
    assert passed(read(text), "grand_total") == -750


def test_a_shops_address_tells_the_money_of_its_till():
    text = TILL.replace("$", " ").replace("ABN 51 824 753 556", "  12 Pittwater Road")
    assert passed(read(text), "currency") == "AUD"


def test_taxes_that_are_an_item_are_not_the_tax():
    rows = f"£690.00\nAirport taxes{'£50.00':>47}\nSeats{'£10.00':>55}\n\n"
    assert passed(read(LETTER.format("", "").replace("£750.00\n\n", rows)), "tax") is None


def test_a_tills_date_is_the_one_beside_the_time_of_sale():
    text = TILL + "Permit No 7741-220\nDate issued: 23/08/2019"
    assert passed(read(text), "invoice_date") == "2025-06-03"


@pytest.mark.parametrize("name", ["HAI-0 RAYA", "BAKERIES {KL)", "HARB0UR HARDWARE"])
def test_a_name_with_a_slip_of_the_ocr_is_doubted(name):
    assert doubted(read(TILL.replace("HARBOUR HARDWARE", name), 0.98)) == ["vendor"]


def test_a_name_needs_surer_ocr_than_a_date():
    assert doubted(read(TILL, 0.9)) == ["vendor"]


@pytest.mark.parametrize(
    ("place", "currency"), [("81100 JOHOR BAHRU", "MYR"), ("BY THE SEA", None)]
)
def test_a_tills_dollar_sign_is_not_taken_for_dollars(place, currency):
    text = TILL.replace("ABN 51 824 753 556", "").replace("MANLY NSW 2095", place)
    result = read(text, date_order="dmy")
    assert result["fields"]["currency"] == currency and "currency" in doubted(result)


def test_a_scanned_sign_that_does_not_fit_the_country_is_doubted():
    assert doubted(read(invoice().replace("GBP", "€  "), 0.98)) == ["currency"]


def test_a_net_amount_is_not_the_total_where_its_tax_leads_on():
    text = LETTER.format("", "") + f"{'20%':>20}{'£150.00':>40}\n{'£900.00':>60}"
    assert "900.00 may be the total" in read(text)["checks"]["grand_total"]["reason"]


def test_covered_text_means_review():
    document = typed(invoice())
    document["pages"][0]["hidden_text"] = [{"reason": "covered", "bbox": [0, 0, 9, 9]}]
    assert "covered" in extract_fields(document)["problems"][0]
    for width, status in ((3, "ok"), (30, "review")):
        document["pages"][0]["hidden_text"] = [{"reason": "invisible", "bbox": [0, 0, width, 9]}]
        assert extract_fields(document)["status"] == status


def test_a_name_after_an_unknown_label_is_not_surely_the_vendor():
    text = LETTER.format("", "").replace("Bluebell", "Party: Bluebell")
    assert doubted(
        read(
            text.replace("\n\n16 June", "\nTel 0118 496 0142\n\n16 June").replace(
                "\nParty", "\n\n\n\n\n\n\nParty"
            )
        )
    ) == ["vendor"]


def test_a_smaller_amount_due_needs_a_payment_to_explain_it():
    plan = "Your monthly payment plan handset      8.00 for 50 weeks"
    text = f"{invoice()}\n    Amount due      70.00\n    {plan}"
    assert "70.00 may be the total" in read(text)["checks"]["grand_total"]["reason"]
