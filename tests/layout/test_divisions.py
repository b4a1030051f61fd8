from tests.pdfs import BOLD, Pdf, of_type, prose, texts

FILING = [
    ("PART I", 1), ("Item 1. Business", 2), ("Markets", 3), ("Item 1A. Risks", 2),
    ("PART II", 1), ("Item 8. Statements", 2), ("Note 1. Policies", 3), ("Leases", 4),
    ("Note 2. Revenue", 3), ("Note 3. Debt", 3), ("PART III", 1), ("Item 10. Directors", 2),
]  # fmt: skip


def write(pdf, titles):
    y = 90
    for index, title in enumerate(titles):
        if y > 680:
            pdf.next_page()
            y = 90
        pdf.text(72, y, title, BOLD)
        y += 20
        if not title.startswith(("PART", "Note 1")):
            y = pdf.paragraph(72, y, prose(40, index)) + 8


def test_parts_items_and_notes_in_one_type_nest_as_a_reader_nests_them():
    write(pdf := Pdf(), [title for title, _ in FILING])
    assert [(h["text"], h["level"]) for h in of_type(pdf.read(), "heading")] == FILING


def test_the_contents_page_has_no_headings_but_its_own():
    pdf = Pdf()
    pdf.text(72, 80, "Contents", BOLD, 14)
    for index, (title, _) in enumerate(entry for entry in FILING if entry[1] < 3):
        is_part = title.startswith("PART")
        pdf.text(72, 120 + 22 * index, title, BOLD if is_part else "Helvetica")
        pdf.text(540, 120 + 22 * index, "" if is_part else str(index + 2), right=True)
    pdf.text(72, 300, "Signatures")
    pdf.text(540, 300, "40", right=True)
    assert texts(pdf.read(), "heading") == ["Contents"]


def test_a_series_that_is_only_underlined_is_of_headings_and_a_plain_one_is_not():
    for is_underlined in (True, False):
        pdf, titles = Pdf(), [f"Note {n}. Land and ships." for n in (1, 2, 3)]
        for index, title in enumerate(titles):
            end = pdf.text(72, y := 150 + 120 * index, title)
            if is_underlined:
                pdf.rule(72, y + 1.5, end, y + 1.5)
            pdf.paragraph(72, y + 24, prose(60, index))
        assert texts(pdf.read(), "heading") == titles * is_underlined


def test_a_note_s_heading_is_parted_from_the_bold_lines_over_it():
    pdf = Pdf()
    for index, line in enumerate(["Harbour Trust and Subsidiaries", "NOTE 1. Accounting Policies"]):
        pdf.text(72, 150 + 12 * index, line, BOLD)
    pdf.paragraph(72, 190, prose(80))
    assert "NOTE 1. Accounting Policies" in texts(pdf.read(), "heading")


def test_an_item_s_heading_right_under_a_table_is_no_row_of_it():
    pdf = Pdf()
    rows = [["Name", "Role", "Port"], *([f"Deck {c}", "Mate of the watch", "Kiel"] for c in "ABCD")]
    pdf.rows([72, 150, 350], 150, rows)
    pdf.text(72, 236, "Item 1A.", BOLD)
    pdf.text(150, 236, "Risk Factors", BOLD)
    pdf.paragraph(72, 260, prose(80))
    document = pdf.read()
    assert of_type(document, "table")[0]["rows"] == rows
    assert texts(document, "heading") == ["Item 1A. Risk Factors"]
