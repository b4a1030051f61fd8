"""Where lines end, and which of their breaks are kept."""

from reportlab.pdfbase.pdfmetrics import stringWidth

from tests.layout.test_tags import tagged
from tests.pdfs import BOLD, Pdf, of_type, prose, texts


def read_alone(lines, font="Helvetica", centred=False):
    pdf = Pdf()
    for index, line in enumerate(lines):
        pdf.text(
            306 - stringWidth(line, font, 10) / 2 if centred else 72, 200 + 12 * index, line, font
        )
    return texts(pdf.read())


def test_lines_of_one_length_that_list_things_keep_their_breaks():
    lines = [f"Bonds of series {n} due in March 203{n}" for n in range(1, 6)]
    assert read_alone(lines) == ["\n".join(lines)]


def test_long_lines_that_happen_to_open_with_capitals_run_on():
    lines = [f"{name} harbour takes in ships of every size and of each flag all year, as does"
             for name in ("Kiel", "Riga", "Cork", "Oslo")]  # fmt: skip
    assert read_alone(lines) == [" ".join(lines)]


def test_a_mail_address_keeps_its_own_line():
    lines = [
        "Ingrid Lindqvist",
        "Master",
        "ingrid@example.org",
        "Western Harbour Board, Pier Road, Kristiansand",
    ]
    assert read_alone(lines) == ["\n".join(lines)]


def test_a_short_centred_line_keeps_its_break():
    lines = ["Office of the western harbour", "Under the ministry of the western sea lanes",
             "Pier Road in the old town", "Open from nine until five on all weekdays."]  # fmt: skip
    assert read_alone(lines, centred=True) == ["\n".join(lines)]


def test_tags_tell_where_a_line_of_a_paragraph_ends():
    lines = ["Chair of the western harbour board", "Member of the pilots council too"]
    content = "".join(
        f"/P << /MCID {n} >> BDC BT /F 10 Tf 72 {600 - 12 * n} Td ({line}) Tj ET EMC\n"
        for n, line in enumerate(lines)
    )
    assert texts(tagged(content, [("P", 0), ("P", 1)])) == ["\n".join(lines)]


def test_a_stretched_line_of_names_stays_in_its_paragraph():
    pdf, full = Pdf(), "the ships of the line that call at every port between"
    right = pdf.text(72, 100, full)
    pdf.text(72, 112, "Kiel")
    pdf.text(150, 112, "Riga")
    pdf.text(right, 112, "Kristiansand", right=True)
    pdf.text(72, 124, "and the islands.")
    assert texts(pdf.read()) == [f"{full} Kiel Riga Kristiansand and the islands."]


def test_drawn_dashes_are_bullets():
    pdf, items = Pdf(), ["Moor the ship", "Pay the dues", "Leave with the tide"]
    for index, item in enumerate(items):
        pdf.fill(72, 96.5 + 14 * index, 77, 97.1 + 14 * index, "black")
        pdf.text(86, 100 + 14 * index, item)
    assert texts(pdf.read(), "list_item") == items


def test_drawn_bullets_part_what_tags_call_one_paragraph():
    items = ["Moor the ship at the pier", "Pay the dues at the office", "Leave with the next tide"]
    shown = " 0 -12 Td ".join(f"({item}) Tj" for item in items)
    dots = "".join(f"74 {601.5 - 12 * n} 3 3 re f " for n in range(3))
    content = f"{dots} /P << /MCID 0 >> BDC BT /F 10 Tf 86 600 Td {shown} ET EMC"
    assert texts(tagged(content, [("P", 0)]), "list_item") == items


def test_a_price_that_is_centred_under_its_dish_stays_with_it():
    pdf = Pdf()
    for row, dish in enumerate(["Baked cod with leeks and cream", "Smoked eel on rye with dill"]):
        y = 100 + 50 * row
        pdf.text(400 - stringWidth(dish, "Helvetica", 10) / 2, y, dish)
        pdf.text(400 - stringWidth("12.50", "Helvetica", 10) / 2, y + 12, "12.50")
    for row in range(2):
        pdf.text(230, 112 + 50 * row, "Served all day")
    assert not any("day 12.50" in text for text in texts(pdf.read()))


def test_a_page_s_number_in_bold_is_no_heading():
    pdf = Pdf()
    y = pdf.paragraph(72, 100, prose(100))
    pdf.text(72, y + 20, "Page 3 of 8", BOLD, 14)
    pdf.paragraph(72, y + 40, prose(100, 1))
    assert not of_type(pdf.read(), "heading")


def test_a_title_that_trails_off_in_dots_is_a_heading():
    pdf = Pdf()
    y = pdf.paragraph(72, 100, prose(100))
    pdf.text(72, y + 20, "News ..................", BOLD, 14)
    pdf.paragraph(72, y + 40, prose(100, 1))
    assert of_type(pdf.read(), "heading")


def test_a_named_clause_nests_under_the_one_whose_number_it_extends():
    pdf, y = Pdf(), 100
    for index, number in enumerate(["1.", "1.1.", "1.2.", "2.", "2.1.", "2.2."]):
        y = pdf.paragraph(72, y, f"Section {number} {prose(40, index)}")
    assert [item["level"] for item in of_type(pdf.read(), "list_item")] == [1, 2, 2, 1, 2, 2]


def test_a_key_figure_in_large_type_stays_with_its_label():
    pdf = Pdf()
    pdf.text(300, 100, "Value of the fleet:", size=12)
    pdf.text(300, 130, "It rose by a tenth in the year")
    pdf.text(470, 100, "$274,222.20", BOLD, 18)
    assert texts(pdf.read())[0] == "Value of the fleet: $274,222.20"


def test_a_run_in_label_may_wrap():
    pdf = Pdf()
    lines = [("Gold card:", "Members may come in on the day that they sail.", "First"),
             ("Class:", "Guests may come in at any time of day or night.", "")]  # fmt: skip
    for index, (label, text, next_label) in enumerate(lines):
        end = pdf.text(72, y := 100 + 12 * index, label, BOLD)
        pdf.text(pdf.text(end + 3, y, text) + 3, y, next_label, BOLD)
    assert "sail. First Class: Guests" in texts(pdf.read())[0]
