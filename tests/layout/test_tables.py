import pytest

from docparse import to_markdown
from tests.pdfs import BOLD, Pdf, of_type, prose, texts

ROWS = [
    ["Port", "Ships", "Tonnes"],
    ["Bergen", "12", "4,100"],
    ["Kiel", "30", "9,250"],
    ["Porto", "7", "880"],
]
XS = [72, 200, 300, 400]


def tables(pdf, **options):
    return of_type(pdf.read(**options), "table")


@pytest.mark.parametrize("style", ["grid", "rules", "shaded", "borderless"])
def test_a_table_is_the_same_however_it_is_drawn(style):
    pdf = Pdf()
    pdf.paragraph(72, 130, prose(60))
    if style == "shaded":
        for top in (300, 336):
            pdf.fill(72, top, 400, top + 18, "lightgrey")
    for y in (300, 318, 372) if style == "rules" else ():
        pdf.rule(72, y, 400, y)
    if style == "grid":
        pdf.grid(XS, 300, ROWS)
    else:
        pdf.rows([x + 4 for x in XS], 313, ROWS, 18)
    pdf.paragraph(72, 400, prose(60, 1))
    document = pdf.read()
    assert [(t["rows"], t["header_rows"]) for t in of_type(document, "table")] == [(ROWS, 1)]
    assert texts(document) == [prose(60), prose(60, 1)]


def test_sparse_rows_and_a_note_between_rows_keep_their_columns():
    rows = [
        ["Date", "Details", "Debit", "Credit"],
        ["2 May", "Rent", "900.00", ""],
        ["3 May", "Salary", "", "2,400.00"],
        ["", "Reference 7741", "", ""],
        ["9 May", "Fuel", "61.20", ""],
    ]
    pdf = Pdf()
    pdf.rows([72, 150, 350, 450], 300, rows)
    (found,) = [table["rows"] for table in tables(pdf)]
    assert [row[2:] for row in found if row[0]] == [row[2:] for row in rows if row[0]]
    assert "Reference 7741" in " ".join(row[1] for row in found)


def test_a_financial_statement_joins_its_signs_and_drops_its_leaders():
    pdf = Pdf()
    for x, year in ((400, "2025"), (500, "2024")):
        pdf.text(x, 284, year, BOLD, right=True)
    lines = [
        ("Revenue", "7,401", "6,950"),
        ("Costs", "(5,020", "(4,800"),
        ("Profit", "2,381", "2,150"),
    ]
    for row, (label, *amounts) in enumerate(lines):
        y = 300 + 14 * row
        pdf.text(72, y, label + " ." * 35)
        for x, amount in zip((400, 500), amounts, strict=True):
            pdf.text(*((x + 2, y, ")") if amount[0] == "(" else (x - 60, y, "$")))
            pdf.text(x, y, amount, right=True)
    assert tables(pdf)[0]["rows"] == [
        ["", "2025", "2024"], ["Revenue", "$7,401", "$6,950"], ["Costs", "(5,020)", "(4,800)"],
        ["Profit", "$2,381", "$2,150"],
    ]  # fmt: skip


def test_a_heading_over_two_columns_is_a_merged_cell():
    pdf = Pdf()
    for y in (286, 322, 375):
        pdf.rule(72, y, 400, y)
    pdf.text(255, 298, "Traffic")
    pdf.rule(200, 303, 345, 303)
    pdf.rows([76, 204, 304], 317, ROWS, 17)
    (table,) = tables(pdf)
    assert table["rows"][:2] == [["Port", "Traffic", ""], ["", "Ships", "Tonnes"]]
    assert (table["header_rows"], table["merges"]) == (2, [[0, 0, 2, 1], [0, 1, 1, 2]])


def test_a_missing_rule_in_a_grid_merges_cells():
    pdf = Pdf()
    pdf.rows([76, 204, 304], 313, [ROWS[0], ROWS[1], ["", "30", "9,250"], ROWS[3]], 18)
    for y in range(300, 373, 18):
        pdf.rule(200 if y == 336 else 72, y, 400, y)
    for x in XS:
        pdf.rule(x, 300, x, 372)
    assert tables(pdf)[0]["merges"] == [[1, 0, 2, 1]]


def test_wrapped_cells_are_one_row_and_stacked_records_are_many():
    wrapped, stacked = Pdf(), Pdf()
    for pdf, heights in ((wrapped, (300, 318, 350, 368)), (stacked, (300, 318, 368))):
        for y in heights:
            pdf.rule(72, y, 400, y)
        for x in XS:
            pdf.rule(x, 300, x, 368)
    wrapped.rows(
        [76, 204, 304],
        313,
        [ROWS[0], ["Bergen and its", "12", "4,100"], ["Outer Islands"], ROWS[2]],
        16,
    )
    stacked.rows([76, 204, 304], 313, ROWS, 16)
    assert tables(wrapped)[0]["rows"][1:] == [
        ["Bergen and its Outer Islands", "12", "4,100"],
        ROWS[2],
    ]
    assert tables(stacked)[0]["rows"] == ROWS


def test_two_tables_on_a_page_stay_apart():
    pdf = Pdf()
    for y, caption in ((200, "Table 1: Spring"), (290, "Table 2: Autumn")):
        pdf.text(72, y, caption)
        pdf.rows(XS, y + 20, ROWS, 15)
    assert [table["rows"] for table in tables(pdf)] == [ROWS, ROWS]


def long_table(second_title=None):
    pdf = Pdf()
    pdf.paragraph(72, 130, prose(60))
    pdf.grid(XS, 650, ROWS)
    pdf.next_page()
    if second_title:
        pdf.text(72, 80, second_title, BOLD, 18)
    pdf.grid(XS, 100, [ROWS[0], ["Riga", "4", "510"], ["Cork", "2", "95"]])
    return pdf


def test_a_table_that_runs_over_a_page_is_joined_with_its_header_once():
    (table,) = tables(long_table())
    assert [row[0] for row in table["rows"]] == ["Port", "Bergen", "Kiel", "Porto", "Riga", "Cork"]
    assert table["continued"] == [{"page": 2, "bbox": pytest.approx([72, 100, 400, 154], abs=1)}]
    assert len(tables(long_table(), join_tables=False)) == 2


@pytest.mark.parametrize("before_the_break", [1, 2, 5, 6])
def test_a_row_or_two_beyond_a_page_break_belong_to_the_table(before_the_break):
    rows = [*ROWS, ["Riga", "41", "2,300"], ["Cork", "9", "615"], ["Oslo", "33", "7,020"]]
    pdf = Pdf()
    pdf.paragraph(72, 72, prose(200))
    pdf.rows(XS, 720 - 16 * before_the_break, rows[:before_the_break])
    pdf.next_page()
    for index, row in enumerate(rows[before_the_break:]):
        for x, cell in zip(XS, row, strict=False):
            pdf.text(x, 72 + 16 * index, cell)
    pdf.paragraph(72, 220, prose(200, 1))
    pdf.next_page()
    pdf.paragraph(72, 72, prose(200, 2))
    assert [(table["rows"], table["header_rows"]) for table in tables(pdf)] == [(rows, 1)]


def test_a_table_that_runs_into_the_next_column_is_joined():
    more = [["Riga", "41", "2,300"], ["Cork", "9", "615"]]
    pdf = Pdf()
    pdf.paragraph(72, 100, prose(260), 220)
    pdf.grid([72, 150, 220, 292], 640, ROWS)
    pdf.grid([320, 398, 468, 540], 90, [ROWS[0], *more])
    pdf.paragraph(320, 170, prose(200, 1), 220)
    assert [table["rows"] for table in tables(pdf)] == [ROWS + more]


def test_a_like_table_under_a_new_title_is_not_joined():
    assert len(tables(long_table("Next year"))) == 2


@pytest.mark.parametrize("upright_words", [0, 200])
def test_a_sideways_table_is_turned_and_then_read(upright_words):
    pdf = Pdf()
    if upright_words:
        pdf.paragraph(72, 100, prose(upright_words))
    pdf.canvas.rotate(90)
    pdf.grid(XS, 792 + 200, ROWS)
    (table,) = tables(pdf)
    assert table["rows"] == ROWS
    assert table["bbox"] == pytest.approx([200, 392, 272, 720], abs=1)


def test_turned_column_headings_land_in_their_cells():
    pdf = Pdf()
    pdf.grid(XS, 300, [["Port"], *ROWS[1:]], pitch=50)
    pdf.canvas.rotate(90)
    for x, heading in ((250, "Ships"), (350, "Tonnes")):
        pdf.text(448, 792 + x, heading)
    assert tables(pdf)[0]["rows"] == ROWS


def test_prose_in_ruled_columns_is_never_a_table():
    pdf = Pdf()
    for y in (130, 420):
        pdf.rule(60, y, 550, y)
    for x in (60, 305, 550):
        pdf.rule(x, 130, x, 420)
    pdf.paragraph(72, 150, prose(130, 1), 220)
    pdf.paragraph(318, 150, prose(130, 2), 220)
    assert texts(pdf.read(), "paragraph") == [prose(130, 1), prose(130, 2)]


def test_a_raised_note_number_in_a_cell_does_not_become_a_digit():
    pdf = Pdf()
    pdf.grid(XS, 300, [ROWS[0], ["Bergen", "", "4,100"], ROWS[2]])
    pdf.text(pdf.text(204, 331, "12") + 0.2, 327, "3", size=6)
    assert "12<sup>3</sup>" in to_markdown(pdf.read())


def test_headings_set_left_stay_over_figures_set_right():
    pdf = Pdf()
    pdf.rows([72, 172, 272], 300, [["Year", "Ships", "Crew"]])
    rows = [["2023", "12", "410"], ["2024", "30", "925"], ["2025", "7", "88"]]
    for index, row in enumerate(rows, 1):
        for right, cell in zip((162, 262, 362), row, strict=True):
            pdf.text(right, 300 + 14 * index, cell, right=True)
    assert tables(pdf)[0]["rows"] == [["Year", "Ships", "Crew"], *rows]


def test_a_heading_between_rules_of_one_length_parts_two_tables():
    pdf = Pdf()
    pdf.paragraph(72, 130, prose(60))
    for top in (300, 400):
        pdf.rows(XS, top + 13, ROWS, 18)
        for y in range(top, top + 73, 18):
            pdf.rule(72, y, 400, y)
    pdf.text(72, 393, "Departures", BOLD, 13)
    document = pdf.read()
    assert [table["rows"] for table in of_type(document, "table")] == [ROWS, ROWS]
    assert texts(document, "heading") == ["Departures"]


def test_rules_that_run_off_the_page_do_not_make_it_a_table():
    pdf = Pdf()
    pdf.rule(0, 280, 612, 280)
    pdf.text(72, 296, "In thousands of tonnes")
    pdf.rows(XS, 330, ROWS)
    pdf.text(72, 408, "Kiel includes the canal.")
    pdf.rule(0, 420, 612, 420)
    assert [table["rows"] for table in tables(pdf)] == [ROWS]


PAIRS = [["Customer", "Harbour Foods"], ["Order", "AB-1042"], ["Crates", "12"], ["Net", "410.00"]]


def set_pairs(pdf, x, y, font="Helvetica"):
    for index, (key, value) in enumerate(PAIRS):
        pdf.text(x, y + 15 * index, key, font)
        pdf.text(x + 100, y + 15 * index, value)


@pytest.mark.parametrize("font", ["Helvetica", BOLD])
def test_keys_whose_values_are_words_do_not_become_a_header(font):
    pdf = Pdf()
    pdf.paragraph(72, 130, prose(60))
    set_pairs(pdf, 72, 300, font)
    assert [(table["rows"], table["header_rows"]) for table in tables(pdf)] == [(PAIRS, 0)]


def test_tables_level_with_each_other_stay_in_their_columns_of_the_page():
    pdf = Pdf()
    for x in (72, 320):
        for y in (100, 240, 380):
            pdf.paragraph(x, y, prose(17, x + y), 220)
            set_pairs(pdf, x, y + 50, BOLD)
    assert [table["rows"] for table in tables(pdf)] == [PAIRS] * 6


WORDY = [
    ["Risk", "What may happen", "What we do"],
    *(
        [name, prose(18 + 4 * n, n), prose(26 - 5 * n, 9 + n)]
        for n, name in enumerate(["Fog", "Ice", "Fuel"])
    ),
]


def test_a_table_of_long_texts_needs_no_rules_if_it_is_drawn_cell_by_cell():
    pdf = Pdf()
    pdf.paragraph(72, 130, prose(60))
    for top, row in zip((240, 260, 330, 400), WORDY, strict=True):
        for x, cell in zip((72, 150, 350), row, strict=True):
            pdf.paragraph(x, top, cell, 180, BOLD if row is WORDY[0] else "Helvetica")
    assert [(table["rows"], table["header_rows"]) for table in tables(pdf)] == [(WORDY, 1)]


def test_columns_of_prose_drawn_in_turns_are_no_table():
    pdf = Pdf()
    for top in (100, 170, 240, 310):
        for x in (72, 320):
            pdf.paragraph(x, top, prose(30, x + top), 220)
    assert tables(pdf) == []


def test_a_sentence_between_two_ruled_tables_parts_them():
    pdf = Pdf()
    for top in (200, 310):
        pdf.rows(XS, top + 13, ROWS, 18)
        for y in range(top + 18, top + 73, 18):
            pdf.rule(72, y, 400, y)
    pdf.text(72, 295, sentence := "The same ports are counted again below.")
    document = pdf.read()
    assert [table["rows"] for table in of_type(document, "table")] == [ROWS, ROWS]
    assert texts(document) == [sentence]


def test_running_text_beside_a_table_is_not_its_first_column():
    pdf = Pdf()
    rows = [["Port", "2031", "2030"], *([f"Berth {c}", "1,200", "980"] for c in "ABC")]
    pdf.paragraph(40, 200, prose(22), width=190)
    pdf.rows([300, 420, 500], 200, rows, pitch=12.5)
    document = pdf.read()
    assert [table["rows"] for table in of_type(document, "table")] == [rows]
    assert texts(document, "paragraph") == [prose(22)]


def test_a_centred_heading_over_a_rule_spans_the_whole_table():
    pdf = Pdf()
    pdf.text(250, 196, "Tonnage by year", BOLD)
    for x, title in ((270, "2031"), (420, "2030")):
        pdf.text(x, 214, title, BOLD)
    pdf.rows([100, 270, 420], 232, [["Bergen", "1,200", "980"], ["Kiel", "750", "640"]])
    for y in (184, 201, 219, 254):
        pdf.rule(96, y, 460, y)
    table = of_type(pdf.read(), "table")[0]
    assert (table["rows"][0], table["merges"]) == (["Tonnage by year", "", ""], [[0, 0, 1, 3]])


def test_a_star_for_no_value_has_its_own_cell_and_a_section_s_label_its_own_row():
    pdf = Pdf()
    rows = [
        ["", "2031", "2030", "Change"],
        ["Revenue", "900", "850", "6%"],
        ["Selling and general expenses", "", "", ""],
        ["Wages", "410", "2", "*"],
        ["Fuel", "95", "90", "6%"],
    ]
    for y, row in zip((200, 218, 236, 248, 266), rows, strict=True):
        pdf.text(72 + 8 * (y > 240), y, row[0])
        for x, cell in zip((400, 440), row[1:], strict=False):
            pdf.text(x, y, cell, right=True)
        pdf.text(458, y, row[3])
    assert of_type(pdf.read(), "table")[0]["rows"] == rows


def test_a_statement_s_title_is_a_heading_without_its_unit():
    pdf = Pdf()
    y = pdf.paragraph(72, 100, prose(150), size=12) + 20
    for index, line in enumerate(["Statements of Income", "(In millions)", "(Unaudited)"]):
        pdf.text(72, y + 12 * index, line, BOLD)
    rows = [["", "2031", "2030"], *([name, "1,200", "980"] for name in ("Fuel", "Wages", "Fees"))]
    pdf.rows([72, 300, 400], y + 50, rows)
    assert texts(pdf.read(), "heading") == ["Statements of Income"]


def test_leaders_that_touch_the_label_and_the_figure_are_dropped():
    pdf, rows = Pdf(), [["Fuel", "1,200", "980"], ["Wages", "3,400", "720"], ["Fees", "510", "64"]]
    for index, (label, first, second) in enumerate(rows):
        pdf.text(72, y := 200 + 14 * index, label + "." * 60)
        pdf.text(330, y, first, right=True)
        pdf.text(400, y, second, right=True)
    assert of_type(pdf.read(), "table")[0]["rows"] == rows


def test_cells_that_only_their_colours_part_are_columns():
    pdf, rows = Pdf(), [["Port", "Pilot"], ["Bergen", "On call"], ["Kiel", "By day"]]
    for index, row in enumerate(rows):
        for column, cell in enumerate(row):
            left, top = 72 + 120 * column, 200 + 20 * index
            pdf.fill(left, top, left + 120, top + 20, ("#ddeeff", "#ffeedd")[(index + column) % 2])
            pdf.text(left + 4, top + 14, cell)
    assert of_type(pdf.read(), "table")[0]["rows"] == rows


def test_a_frame_with_a_line_on_each_rung_is_a_table_of_one_column():
    pdf, rows = Pdf(), [["Ports"], ["Bergen"], ["Kiel"], ["Riga"], ["Turku"]]
    pdf.grid([72, 250], 200, rows)
    assert of_type(pdf.read(), "table")[0]["rows"] == rows


def test_a_label_between_two_rules_spans_the_records_there():
    pdf = Pdf()
    rows = [
        ["Group", "Ship", "Port"],
        ["Ferries", "Tern", "Kiel"],
        ["", "Gull", "Riga"],
        ["Tugs", "Otter", "Bergen"],
        ["Barges", "Swan", "Turku"],
    ]
    rows = [[*row, "Flag" if row[0] == "Group" else "Red"] for row in rows]
    pdf.rows([76, 180, 280, 370], 200, rows, pitch=22)
    for index in (0, 1, 3, 4, 5):
        pdf.rule(72, 186 + 22 * index, 420, 186 + 22 * index)
    (table,) = of_type(pdf.read(), "table")
    assert (table["rows"], table["merges"]) == (rows, [[1, 0, 2, 1]])
