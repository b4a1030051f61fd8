"""Tables among the notes, sentences and page numbers of a financial report."""

import pytest

from tests.layout.test_word_tables import rows_of
from tests.pdfs import BOLD, Pdf, of_type, prose

HEADER = ["In millions", "2023", "2022"]
BODY = [["Harbour dues", "1,480", "1,310"], ["Pilot fees", "2,950", "2,720"],
        ["Towing", "610", "580"], ["Storage", "770", "690"]]  # fmt: skip
SENTENCE = (
    "As of June, all the berths that the board owns or leases in the bay are let to the RNLI."
)


def row(pdf, y, cells, font="Helvetica", size=10):
    pdf.text(74, y, cells[0], font, size)
    for x, cell in zip((450, 538), cells[1:], strict=False):
        pdf.text(x, y, cell, font, size, right=True)


def striped(pdf, y, rows, header=HEADER):
    """Returns the last baseline."""
    row(pdf, y, header, BOLD, 8)
    return stripes(pdf, y, rows)


def stripes(pdf, y, rows):
    """Sets the rows under the baseline `y`, and returns the last baseline."""
    for index, cells in enumerate(rows):
        y += 14
        if index % 2 == 0:
            pdf.fill(72, y - 10, 540, y + 4, "lightgrey")
        row(pdf, y, cells)
    return y


@pytest.mark.parametrize(
    "lines",
    [
        pytest.param([(74, 20, SENTENCE), (301, 40, "92")], id="a sentence and a page's number"),
        pytest.param([(301, 24, "79")], id="a number in the middle of the page"),
        pytest.param([(74, 18, "* Not meaningful.")], id="a short note"),
    ],
)
def test_text_above_a_closing_rule_is_no_last_row(lines):
    pdf = Pdf()
    y = striped(pdf, 100, BODY)
    for x, down, text in lines:
        pdf.text(x, y + down, text)
    y += lines[-1][1] + 8
    pdf.rule(72, y, 540, y)
    assert rows_of(pdf) == [[HEADER, *BODY]]


def test_a_note_between_two_tables_parts_them():
    pdf, second = Pdf(), ["By pier", "Owned", "Leased"]
    y = striped(pdf, 100, BODY)
    pdf.text(74, y + 16, "(1) It leaves out the dry dock.")
    row(pdf, y + 32, second)
    stripes(pdf, y + 32, BODY)
    assert rows_of(pdf) == [[HEADER, *BODY], [second, *BODY]]


def test_a_long_line_of_a_short_sentence_parts_two_tables():
    pdf = Pdf()
    y = striped(pdf, 100, BODY)
    start = "The board has agreed with the owners of the ships that call here each week"
    pdf.text(74, y + 16, f"{start} on the sums for the year to")
    pdf.text(74, y + 28, "June:")
    stripes(pdf, y + 30, BODY)
    assert rows_of(pdf) == [[HEADER, *BODY], BODY]


def test_paragraphs_part_two_tables_of_one_row():
    pdf = Pdf()
    y = striped(pdf, 100, BODY[:1])
    y = pdf.paragraph(74, y + 22, "The dues rose with the number of ships.", 460)
    y = pdf.paragraph(74, y, prose(24, 1), 460)
    y = pdf.paragraph(74, y, "The notes say more about them.")
    y = pdf.paragraph(74, y, "Dues from the pilots:", font=BOLD)
    striped(pdf, y, BODY[1:2])
    assert rows_of(pdf) == [[HEADER, BODY[0]], [HEADER, BODY[1]]]


def test_a_section_s_label_in_the_stripe_of_a_total_is_a_row():
    pdf, y = Pdf(), 100
    rows = [*BODY[:3], ["Current income", "5,040", "4,610"], ["Deferred Income"], *BODY, *BODY[:3]]
    row(pdf, y, HEADER, BOLD, 8)
    for index, cells in enumerate(rows):
        y += 14
        if index in (0, 2, 5, 7, 9, 11):
            pdf.fill(72, y - 10, 540, y + 4, "lightgrey")
        row(pdf, y, cells, "Helvetica" if cells[1:] else BOLD)
    assert [cells[0] for cells in rows_of(pdf)[0][1:]] == [cells[0] for cells in rows]


def test_closing_brackets_that_stand_apart_are_no_typed_rule():
    pdf = Pdf()
    row(pdf, 100, ["Risk", "Change"], BOLD)
    for index, (label, amount, _) in enumerate(BODY):
        row(pdf, y := 114 + 14 * index, [label, f"({amount}"])
        pdf.text(453, y, ")")
    assert [len(rows) for rows in rows_of(pdf)] == [5]


def test_white_gaps_between_shaded_rows_are_no_lines_to_write_on():
    pdf, names = Pdf(), ["Ingrid Lindqvist", "Tomas Berg", "Anna Holm", "Peter Dahl"]
    pdf.rows([74, 200, 260], 96, [["Name", "Age", "Positions held"]])
    for index, name in enumerate(names):
        top = 102 + 30 * index
        pdf.fill(72, top, 540, top + 28, "lightblue")
        for left, right in ((72, 190), (196, 250), (256, 540)):
            pdf.fill(left, top + 28, right, top + 30, "white")
        pdf.rows(
            [74, 200, 260],
            top + 10,
            [[name, f"5{index}", "Master of the west pier"], ["", "", "Pilot, 2019"]],
            12,
        )
    document = pdf.read()
    assert "form" not in document
    assert [cells[0] for cells in of_type(document, "table")[0]["rows"][1:]] == names


def test_a_table_s_last_line_is_no_title_of_the_fields_under_it():
    pdf, rows = Pdf(), [["Class", "Symbol", "Exchange"], ["Common stock", "HBR", "Oslo"]]
    rows += [[f"Notes due 20{year}", f"HBR{year}", "Bergen"] for year in (27, 29)]
    pdf.rows([90, 250, 400], 100, rows, 12)
    for index, label in enumerate(["Is the board a known issuer?", "Does it file reports?"]):
        pdf.text(72, y := 156 + 16 * index, label)
        for x, choice in ((380, "Yes"), (440, "No")):
            pdf.canvas.rect(x, 792 - y - 1, 8, 8)
            pdf.text(x + 12, y, choice)
    assert rows_of(pdf) == [rows]


def test_a_note_s_mark_under_a_heading_is_no_column():
    pdf, headings = Pdf(), ["Leased Square Footage", "Owned Square Footage"]
    for x, heading in zip((450, 544), headings, strict=True):
        pdf.text(x, 90, heading, BOLD, 8, right=True)
        pdf.text(x - 50, 99, "(1)", BOLD, 8)
    striped(pdf, 99, BODY, ["Pier"])
    assert rows_of(pdf) == [[["Pier", *(f"{heading} (1)" for heading in headings)], *BODY]]
