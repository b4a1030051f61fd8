"""What stands out and yet heads nothing, and titles that come in several parts."""

import pytest

from tests.pdfs import BOLD, Pdf, of_type, prose, texts


def page(*lines, y=120):
    """Each line is its text, its size and the space under it; running text follows."""
    pdf = Pdf()
    for text, size, space in lines:
        pdf.text(72, y, text, BOLD, size)
        y += space
    pdf.paragraph(72, y, prose(150))
    return pdf.read()


def test_a_kicker_over_a_title_is_no_heading():
    document = page(("Harbour news", 11, 28), ("The new quay opens", 22, 30))
    assert texts(document, "heading") == ["The new quay opens"]


def test_the_authors_and_the_journal_around_a_paper_s_title_are_no_headings():
    document = page(
        ("Tidal Studies", 13, 70),
        ("Currents of small harbours", 20, 50),
        ("Institute of Coasts", 14, 40),
        ("Abstract", 12, 20),
    )
    assert texts(document, "heading") == ["Currents of small harbours", "Abstract"]


def test_the_bold_line_under_a_caption_belongs_to_it():
    document = page(("Table 2", 10, 18), ("Ships by port", 10, 22))
    assert texts(document, "heading") == []


def test_abstract_runs_into_its_text_even_as_the_only_such_heading():
    pdf = Pdf()
    pdf.paragraph(72, 200, f"Abstract—{prose(60)}")
    assert texts(pdf.read()) == ["Abstract", prose(60)]


def test_a_heading_without_a_number_takes_the_level_of_numbered_ones_in_its_type():
    pdf, y = Pdf(), 100
    for title, size in (("1 Ships", 14), ("1.1 Hulls", 12), ("2 Ports", 14), ("Thanks", 14)):
        pdf.text(72, y, title, BOLD, size)
        y = pdf.paragraph(72, y + 20, prose(50)) + 14
    assert [heading["level"] for heading in of_type(pdf.read(), "heading")] == [1, 2, 1, 1]


@pytest.mark.parametrize(("second", "kind"), [("K. Moss", "list_item"), ("The cook", "paragraph")])
def test_an_initial_starts_a_list_only_beside_the_next_letter(second, kind):
    pdf = Pdf()
    pdf.text(72, 200, "J. Berg wrote the log for the first of the voyages.")
    pdf.text(72, 230, f"{second} wrote the log for the second of the voyages.")
    assert pdf.read()["blocks"][0]["type"] == kind


def test_a_drop_capital_goes_to_its_word():
    pdf = Pdf()
    pdf.text(72, 225, "H", size=40)
    for index, line in enumerate(["arbours of the north freeze in winter,", prose(7).lower()]):
        pdf.text(103, 203 + 12 * index, line)
    pdf.text(103, 227, prose(7, 1))
    assert texts(pdf.read())[0].startswith("Harbours of the north")


def test_a_subtitle_sets_no_level_for_later_headings_in_its_type():
    pdf, y = Pdf(), 100
    for text, size in [("Harbour guide", 24), ("For masters", 13), ("Moorings", 17),
                       ("Bollards", 13), ("Anchors", 17)]:  # fmt: skip
        pdf.text(72, y, text, BOLD, size)
        y = pdf.paragraph(72, y + 20, prose(40, y)) + 20
    levels = {block["text"]: block["level"] for block in of_type(pdf.read(), "heading")}
    assert levels["Bollards"] == levels["Moorings"] + 1


def test_a_short_heading_in_capitals_ranks_with_the_longer_ones():
    pdf, y = Pdf(), 100
    for text in ("ARGENTINA", "PERU", "PORTUGAL"):
        pdf.text(72, y, text, BOLD, 13)
        y = pdf.paragraph(72, y + 20, prose(40, y)) + 20
    assert [block["level"] for block in of_type(pdf.read(), "heading")] == [1, 1, 1]
