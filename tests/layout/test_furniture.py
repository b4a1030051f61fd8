import pytest

from docparse import to_markdown
from docparse.layout import lay_out
from docparse.page import Page, Word
from tests.pdfs import BOLD, Pdf, of_type, prose, texts


def report(pages):
    pdf = Pdf()
    for number in range(1, pages + 1):
        pdf.text(72, 45, "Survey of coastal birds", size=8)
        pdf.paragraph(72, 100, prose(200, number))
        pdf.text(290, 755, f"Page {number} of {pages}", size=8)
        yield pdf
        pdf.next_page()


def test_headers_and_page_numbers_are_found_on_one_page_and_on_many():
    for pages in (1, 4):
        document = [*report(pages)][-1].read()
        assert texts(document, "header") == ["Survey of coastal birds"] * pages
        assert len(texts(document, "footer")) == pages
        assert "Survey" not in to_markdown(document)
        assert "Survey" in to_markdown(document, furniture=True)


def test_text_in_the_margin_that_does_not_repeat_is_kept():
    for index, pdf in enumerate(report(5)):
        if index == 2:
            pdf.text(72, 730, "NET INCOME BY REGION", size=8)
    assert "NET INCOME BY REGION" in to_markdown(pdf.read())


def test_a_title_and_a_last_table_row_at_the_edges_are_content():
    pdf, rows = Pdf(), [["Port", "Ships"], ["Bergen", "12"], ["Kiel", "30"]]
    pdf.text(72, 45, "Harbour traffic", BOLD, 18)
    pdf.paragraph(72, 100, prose(200))
    pdf.grid([72, 200, 300], 720, rows)
    document = pdf.read()
    assert not of_type(document, "header", "footer")
    assert of_type(document, "table")[0]["rows"] == rows


def test_the_letterhead_of_an_invoice_is_content():
    pdf = Pdf()
    pdf.text(72, 40, "Nordic Tools AB · Storgatan 4 · www.example.com", size=8)
    pdf.text(72, 120, "Invoice 2041", BOLD, 16)
    pdf.paragraph(72, 160, prose(40))
    assert to_markdown(pdf.read()).startswith("Nordic Tools AB")


def test_titles_and_totals_that_differ_only_in_their_numbers_are_content():
    pdf = Pdf()
    for number, total in enumerate(("12.50", "80.00", "7.25", "41.10"), 1):
        pdf.text(72, 90, f"Lesson {number}", BOLD, 18)
        pdf.paragraph(72, 130, prose(560, number))
        pdf.text(72, 680, f"Amount due {total}")
        pdf.text(300, 760, str(number))
        pdf.next_page()
    document = pdf.read()
    assert texts(document, "header", "footer") == ["1", "2", "3", "4"]


def test_a_navigation_bar_and_a_side_menu_are_one_block_each():
    pdf = Pdf((842, 595))
    tabs = ["Overview", "Strategy", "Governance", "Accounts", "17"]
    entries = ["About us", "Markets", "People", "Climate", "Risks", "Outlook", "Glossary"]
    for index, tab in enumerate(tabs):
        pdf.text(300 + 80 * index, 28, tab, size=7)
    for index, entry in enumerate(entries):
        pdf.text(20, 150 + 30 * index, entry, size=7)
    pdf.paragraph(200, 150, prose(200))
    document = pdf.read()
    assert texts(document, "header") == [" ".join(tabs)]
    assert "\n".join(entries) in texts(document, "paragraph")


def test_a_page_number_under_the_last_line_of_a_short_page_is_a_footer_but_a_year_is_not():
    for last, footers in (("96", ["96"]), ("2024", [])):
        pdf = Pdf()
        pdf.text(298, pdf.paragraph(72, 130, prose(220)) + 10, last)
        assert texts(pdf.read(), "footer") == footers


def test_a_note_with_a_bracketed_number_at_the_foot_is_content():
    pdf, note = Pdf(), prose(30, 1)
    pdf.paragraph(72, 130, prose(400))
    pdf.paragraph(72, 750, f"(1) {note}", size=7)
    assert note in to_markdown(pdf.read())


def test_a_bold_title_alone_at_the_top_of_a_single_page_stays_unless_the_page_has_a_number():
    for number, headers in (("", []), ("14", ["Notes of the spring meeting"])):
        pdf = Pdf()
        pdf.text(72, 40, "Notes of the spring meeting", BOLD, 10.5)
        pdf.paragraph(72, 90, prose(200))
        pdf.text(300, 760, number)
        assert texts(pdf.read(), "header") == headers


def test_a_heading_that_ends_the_first_of_two_pages_is_a_heading():
    pdf = Pdf()
    pdf.paragraph(72, 200, prose(620))
    pdf.text(72, 760, "Winter storage", BOLD, 11)
    pdf.next_page()
    pdf.paragraph(72, 72, prose(100, 1))
    assert texts(pdf.read(), "heading") == ["Winter storage"]


def test_a_footer_that_floats_under_short_pages_goes_and_gives_the_pages_their_labels():
    pdf = Pdf()
    for page in range(6):
        y = pdf.paragraph(72, 100, prose(120 + 50 * page, page)) + 20
        pdf.text(200, y, "Harbour Trust", BOLD)
        pdf.text(300, y, "2031 Report")
        pdf.text(400, y, str(page + 53), BOLD)
        pdf.next_page()
    document = pdf.read()
    assert "Harbour Trust" not in to_markdown(document)
    assert [page["label"] for page in document["pages"]] == [str(n) for n in range(53, 59)]


def test_page_numbers_that_count_up_go_where_the_printed_page_ends_within_the_file_s():
    pdf = Pdf()
    for page in range(4):
        y = pdf.paragraph(72, 100, prose(120 + 40 * page, page))
        pdf.text(300, y + 14, f"A-{page + 7}")
        pdf.paragraph(72, y + 50, prose(150, 10 + page))
        pdf.next_page()
    document = pdf.read()
    assert texts(document, "footer") == [page["label"] for page in document["pages"]]
    assert texts(document, "footer") == ["A-7", "A-8", "A-9", "A-10"]


def test_a_section_s_running_head_is_a_heading_once_and_its_unit_stays():
    pdf = Pdf()
    for page in range(16):
        if page >= 11:
            pdf.text(72, 100, "Notes to the accounts", BOLD, 12)
            pdf.text(72, 118, "(In millions)", size=8)
        pdf.paragraph(72, 100 + 40 * (page >= 11), prose(40, page))
        pdf.next_page()
    document = pdf.read()
    assert texts(document, "heading") == ["Notes to the accounts"]
    assert to_markdown(document).count("(In millions)") == 5


def test_labels_are_roman_or_arabic_and_never_a_year():
    for printed, label in (("- xiv -", "xiv"), ("Page 3 of 9", "3"), ("2031", None)):
        pdf = Pdf()
        pdf.paragraph(72, 100, prose(200))
        pdf.text(290, 760, printed, size=8)
        assert pdf.read()["pages"][0].get("label") == label


def test_a_single_scanned_form_keeps_its_edges_unless_it_is_a_numbered_page():
    def line(text, y, size=8):
        return Word(text, 72, y, 72 + 4 * len(text), y + size, y + 0.8 * size, size, confidence=1)

    for foot, furniture in (("Thank you", []), ("12", ["Harbour office", "12"])):
        body = [line(f"Entry {c} of the form", 200 + 40 * i, 10) for i, c in enumerate("ABCD")]
        page = Page(1, 612, 792, "ocr", [line("Harbour office", 30), *body, line(foot, 760)])
        blocks = lay_out([page])
        assert [b["text"] for b in blocks if b["type"] in ("header", "footer")] == furniture


def test_a_line_set_right_or_signed_with_an_initial_is_a_header_where_a_title_would_not_be():
    for x, y, text, count in (
        (440, 100, "Harbour dues", 1),
        (72, 100, "Harbour dues", 0),
        (72, 40, "M. Berg, 2031", 1),
    ):
        pdf = Pdf()
        pdf.text(x + 100 * (x > 72), y, text, right=x > 72)
        pdf.paragraph(72, 130, prose(300))
        assert len(texts(pdf.read(), "header")) == count


@pytest.mark.parametrize(
    ("line", "x", "y", "size"),
    [
        ("Ticket number T-200{}", 60, 80, 10),
        ("Row F, seat 1{}", 60, 410, 10),
        ("Invoice A-100{}", 470, 40, 10),
        ("A-100{}", 500, 40, 10),
        ("Order no. 5{}", 470, 40, 7),
        ("Ref: 7{}1", 72, 765, 7),
        ("Locker {}", 72, 100, 10),
        ("41{}", 300, 400, 10),
    ],
)
def test_a_number_that_rises_with_the_page_need_not_be_the_page_s(line, x, y, size):
    pdf = Pdf()
    for page in range(1, 6):
        pdf.text(72, 120, "Harbour Ferries")
        pdf.paragraph(72, 200, prose(25, page))
        pdf.text(x, y, line.format(page), size=size)
        pdf.next_page()
    markdown = to_markdown(pdf.read())
    assert all(line.format(page) in markdown for page in range(1, 6))


@pytest.mark.parametrize("line", ["Survey, page {}", "Survey | {}", "Survey {} of 5", "Berg {}"])
def test_a_running_head_in_the_body_s_type_may_count_the_pages(line):
    pdf = Pdf()
    for page in range(1, 6):
        pdf.text(540, 50, line.format(page), right=True)
        pdf.paragraph(72, 100, prose(200, page))
        pdf.next_page()
    assert len(texts(pdf.read(), "header")) == 5


def test_each_of_a_run_of_invoices_keeps_the_lines_that_open_it():
    pdf = Pdf()
    for page in range(5):
        pdf.text(72, 100, "Due on 3 March")
        pdf.text(72, 135, f"Invoice A-100{page}")
        pdf.paragraph(72, 200, prose(25, page))
        pdf.next_page()
    assert to_markdown(pdf.read()).count("Due on 3 March") == 5


def test_a_line_that_repeats_under_each_page_s_own_title_is_content():
    pdf = Pdf()
    for page, title in enumerate(("Pancakes", "Lentil soup", "Rye bread", "Apple pie")):
        pdf.text(72, 95, title, BOLD, 18)
        pdf.text(72, 130, "Serves four")
        pdf.paragraph(72, 160, prose(100, page))
        pdf.next_page()
    assert to_markdown(pdf.read()).count("Serves four") == 4


@pytest.mark.parametrize(("y", "font"), [(66, "Helvetica"), (82, "Helvetica"), (715, BOLD)])
def test_a_wide_gap_alone_makes_no_furniture(y, font):
    pdf = Pdf()
    pdf.text(72, y, "IN WITNESS WHEREOF", font)
    pdf.paragraph(72, 200, prose(100))
    assert "IN WITNESS WHEREOF" in to_markdown(pdf.read())


def test_a_page_keeps_its_only_text_unless_that_runs_over_pages_of_text():
    pdf = Pdf()
    for _ in range(4):
        pdf.text(72, 40, "Admit one", size=8)
        pdf.next_page()
    assert to_markdown(pdf.read()).count("Admit one") == 4
    pdf = Pdf()
    for page in range(4):
        pdf.text(72, 40, "Survey of coastal birds", size=8)
        pdf.paragraph(72, 100, prose(200, page) if page != 2 else "")
        pdf.next_page()
    assert "Survey" not in to_markdown(pdf.read())


def test_large_type_at_the_very_top_of_a_later_page_is_a_running_head():
    for number, headers in (("", []), ("14", ["Harbour news"])):
        pdf = Pdf()
        pdf.text(72, 40, "Harbour news", BOLD, 16)
        pdf.paragraph(72, 90, prose(200))
        pdf.text(300, 760, number)
        assert texts(pdf.read(), "header") == headers


def test_a_running_head_in_a_frame_is_given_once():
    pdf = Pdf()
    for number in range(1, 4):
        rows = [
            ["Harbour office", "Safety manual", "Issue B"],
            ["Kiel", "Moorings", f"Page {number}"],
        ]
        pdf.grid([72, 230, 390, 540], 24, rows)
        pdf.paragraph(72, 110, prose(200, number))
        pdf.next_page()
    assert to_markdown(pdf.read()).count("Safety manual") == 1
    assert to_markdown(pdf.read(), furniture=True).count("Safety manual") == 3


def test_a_line_above_the_page_s_number_is_a_running_head():
    pdf = Pdf()
    pdf.text(72, 64, "Journal of coastal birds", BOLD, 14)
    pdf.text(300, 82, "157", size=14)
    pdf.paragraph(72, 100, prose(200))
    assert "Journal" not in to_markdown(pdf.read())


def test_a_title_at_the_edge_stays_if_others_are_set_like_it():
    pdf = Pdf()
    pdf.text(72, 46, "Moorings", BOLD, 11)
    pdf.text(72, pdf.paragraph(72, 76, prose(150)) + 20, "Anchors", BOLD, 11)
    pdf.paragraph(72, 260, prose(150, 1))
    pdf.text(300, 760, "12")
    assert "Moorings" in to_markdown(pdf.read())


def test_a_masthead_in_a_grid_of_tiny_type_is_a_footer():
    pdf = Pdf()
    pdf.paragraph(72, 100, prose(300))
    rows = [["Harbour Board", "Tel. 0123 456 789", "www.example.org"],
            ["Pier Road 12", "Fax 0123 456 780", "office@example.org"]]  # fmt: skip
    for index, row in enumerate(rows):
        for x, text in zip((76, 226, 376), row, strict=True):
            pdf.text(x, 748 + 12 * index, text, size=6)
    for y in (739, 751, 763):
        pdf.rule(72, y, 522, y)
    for x in (72, 222, 372, 522):
        pdf.rule(x, 739, x, 763)
    document = pdf.read()
    assert not of_type(document, "table")
    assert "Pier Road 12" in " ".join(texts(document, "footer"))


def test_sentences_in_small_print_at_the_top_are_no_header():
    pdf = Pdf()
    pdf.paragraph(72, 54, prose(30, 1), size=8)
    pdf.paragraph(72, 92, prose(200))
    assert not of_type(pdf.read(), "header")


@pytest.mark.parametrize("x", [20, 720])
def test_a_side_menu_is_one_block(x):
    pdf, entries = Pdf((792, 500)), ["Home", "Ports", "Ships", "Pilots", "Dues", "Tides", "Staff"]
    for index, entry in enumerate(entries):
        pdf.text(x, 100 + 36 * index, entry)
    pdf.paragraph(160, 100, prose(200))
    assert "\n".join(entries) in texts(pdf.read())
