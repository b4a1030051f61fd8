"""The reading of a table that fits its text best wins."""

from docparse.layout.grid import Grid
from docparse.layout.survey.segments import Segment
from docparse.layout.tables.fit import is_drawn_by_column, share_of_strays
from docparse.page import Word
from tests.layout.test_word_tables import ROWS, XS, rows_of, rule_grid
from tests.pdfs import Pdf, prose, texts, unicode_font

FIGURES = [["Port", "Ships", "Tons"], ["Kiel", "12", "480"], ["Riga", "30", "950"],
           ["Cork", "17", "610"], ["Oslo", "25", "770"]]  # fmt: skip


def contents(left_of, order_of):
    def cell(row, column):
        left, top = left_of(row, column), 14 * row
        word = Word(ROWS[row][column], left, top, left + 20, top + 10, size=10, baseline=top + 8)
        return [Segment([word], order_of(row, column))]

    return {(row, column): cell(row, column) for row in range(4) for column in range(3)}


def test_cells_that_line_up_with_no_other_are_strays():
    def strays(left_of):
        return share_of_strays(Grid(ROWS, 1, [], [], XS), contents(left_of, lambda row, column: 0))

    assert strays(lambda row, column: XS[column]) == 0
    assert strays(lambda row, column: XS[column] + 25 * row * (column == 1)) == 1 / 3


def test_the_drawing_order_tells_texts_side_by_side_from_rows():
    def is_by_column(order_of):
        return is_drawn_by_column(contents(lambda row, column: XS[column], order_of))

    assert not is_by_column(lambda row, column: 3 * row + column)
    assert is_by_column(lambda row, column: 4 * column + row)
    assert is_by_column(lambda row, column: 20 + row if column == 2 else 2 * row + column)


def test_a_footer_in_small_type_is_no_last_row():
    pdf = Pdf()
    pdf.paragraph(72, 100, prose(200))
    pdf.rows(XS, 670, ROWS)
    for x, text in zip(XS, ["Harbour office", "Second edition", "Not for sale"], strict=False):
        pdf.text(x, 732, text, size=8.5)
    assert rows_of(pdf) == [ROWS]


def test_a_ledger_s_line_without_an_amount_belongs_to_the_entry_above():
    pdf, y = Pdf(), 100
    entries = [[f"0{day} May", f"Card payment {day}", f"{day}4.50"] for day in range(1, 7)]
    pdf.rows(XS, y, [["Date", "Details", "Amount"]])
    for entry in entries:
        pdf.rows(XS, y := y + 13, [entry])
        if entry is entries[2]:
            pdf.text(XS[1], y := y + 13, "Harbour Stores Kiel")
    assert rows_of(pdf)[0][3] == ["03 May", "Card payment 3 Harbour Stores Kiel", "34.50"]


def test_a_highlight_in_a_cell_parts_no_row():
    pdf, xs = Pdf(), [72, 200, 460]
    rule_grid(pdf, xs, [100, 120, 170, 220])
    pdf.rows([76, 204], 114, [["Ship", "Duty"]])
    pdf.rows([76, 204], 134, [["Tern", "Tows barges"], ["", "Tows rafts"], ["", "Lays buoys"]], 14)
    pdf.rows([76, 204], 184, [["Gull", "Takes pilots"]])
    pdf.rule(206, 138, 452, 138)
    assert [row[0] for row in rows_of(pdf)[0]] == ["Ship", "Tern", "Gull"]


def test_a_minus_sign_stays_with_its_number():
    pdf, font = Pdf(), unicode_font()
    pdf.rows(XS, 100, FIGURES)
    pdf.rows(XS, 180, [["Hull", "14"]])
    pdf.text(XS[2], 180, "− 120", font)
    assert rows_of(pdf)[0][-1] == ["Hull", "14", "−120"]


def test_notes_that_are_drawn_beside_a_table_stay_out_of_it():
    pdf, notes = Pdf(), ["Open all year", "Pilots on call", "No night moves", "Ask the office"]
    pdf.rows(XS, 100, ROWS)
    pdf.rows([440], 100, [[note] for note in notes])
    assert rows_of(pdf) == [ROWS]
    assert " ".join(texts(pdf.read(), "paragraph")).split() == " ".join(notes).split()


def test_lines_with_a_value_in_every_column_are_rows_between_two_rules():
    pdf = Pdf()
    pdf.rows(XS, 100, ROWS[:1])
    pdf.rows(XS, 118, ROWS[1:4], 11.5)
    for y in (88, 106, 148):
        pdf.rule(68, y, 420, y)
    for x in (68, XS[1] - 4, XS[2] - 4, 420):
        pdf.rule(x, 88, x, 148)
    assert rows_of(pdf) == [ROWS[:4]]


def test_a_small_citation_does_not_make_a_grid_of_two_rows_a_masthead():
    pdf, xs = Pdf(), [72, 200, 330, 460]
    rule_grid(pdf, xs, [100, 120, 170])
    pdf.rows([76, 204, 334], 114, [["Source", "Ships", "Finding"]])
    pdf.text(76, 130, "[35]", size=5)
    pdf.rows([76, 204, 334], 145, [["Yearly review", "All ferries", "Fewer delays"]])
    assert [len(rows) for rows in rows_of(pdf)] == [2]
