from docparse import to_markdown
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
