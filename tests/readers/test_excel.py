import io
import random
from collections import Counter
from datetime import date, datetime, timedelta

import pytest
import xlsxwriter
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from docparse import extract, to_markdown
from docparse.errors import LimitError
from docparse.support import limits
from tests.readers.office_files import png, replaced, saved, tables, texts, workbook

SHEET = "xl/worksheets/sheet1.xml"
HEADER, FIRST, SECOND = ["Item", "Units", "Price"], ["Nut", 4, 0.5], ["Bolt", 2, 1.25]
SHOWN = [HEADER, ["Nut", "4", "0.5"], ["Bolt", "2", "1.25"]]


def read(rows):
    return extract(saved(workbook(rows)))


def written(fill):
    """Unlike openpyxl, XlsxWriter stores formulas' values, shared strings and text boxes."""
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        fill(book, book.add_worksheet("Data"))
    return output.getvalue()


def test_a_picture_inside_a_cell_is_a_warning():
    picture = {"image_data": png()}
    document = extract(written(lambda _, sheet: sheet.embed_image("A1", "logo.png", picture)))
    assert "inside cells were not read" in document["warnings"][0]


@pytest.mark.parametrize("date1904", [False, True])
def test_values_are_shown_as_in_excel_and_kept_as_stored(date1904):
    cases = [
        (1199, '"$"#,##0.00', "$1,199.00", 1199),
        (0.256, "0.0%", "25.6%", 0.256),
        (501, "00000", "00501", 501),
        (123456789012345, "General", "123456789012345", 123456789012345),
        (date(2024, 3, 9), "mm-dd-yy", "2024-03-09", "2024-03-09"),  # the regional format
        (datetime(2024, 3, 9, 14, 5), "d mmm yy h:mm", "9 Mar 24 14:05", "2024-03-09T14:05:00"),
        (timedelta(hours=36), "[h]:mm", "36:00", 1.5),
        ("NA", "General", "NA", "NA"),
        (True, "General", "TRUE", True),
    ]
    book = workbook([[case[0] for case in cases]])
    if date1904:
        book.epoch = CALENDAR_MAC_1904
    for cell, case in zip(book.active[1], cases, strict=True):
        cell.number_format = case[1]
    [table] = tables(extract(saved(book)))
    assert table["rows"] == [[case[2] for case in cases]]
    assert table["values"] == [[case[3] for case in cases]]


def test_dates_stored_as_iso_text_are_read():
    book = workbook([["Day", date(2024, 3, 9)]])
    book.iso_dates = True
    assert tables(extract(saved(book)))[0]["rows"] == [["Day", "2024-03-09"]]


def test_a_formula_shows_its_stored_value_or_else_itself_with_a_warning():
    stored = extract(written(lambda book, sheet: sheet.write_formula("A1", "=1+2", None, 3)))
    assert (texts(stored, "paragraph"), stored["warnings"]) == (["3"], [])
    assert stored["sheets"][0]["formulas"] == {"A1": "=1+2"}
    missing = read([[1, "=A1*2"]])
    assert tables(missing)[0]["rows"] == [["1", "=A1*2"]]
    assert missing["warnings"][0].startswith("sheet Sheet: No value is stored for B1")


def test_zeros_that_only_stand_in_for_results_are_not_passed_off_as_values():
    document = extract(written(lambda book, sheet: sheet.write_row(0, 0, [2, "=A1*2"])))
    assert tables(document)[0]["rows"] == [["2", "=A1*2"]]
    assert "No value is stored for B1" in document["warnings"][0]


def test_a_shared_formula_is_spelled_out_for_each_cell():
    data = saved(workbook([[1, "=A1*2"], [2, "=0"]]))
    data = replaced(data, SHEET, "<f>A1*2", '<f t="shared" ref="B1:B2" si="0">A1*2')
    data = replaced(data, SHEET, "<f>0</f>", '<f t="shared" si="0"/>')
    assert extract(data)["sheets"][0]["formulas"] == {"B1": "=A1*2", "B2": "=A2*2"}


def test_hidden_sheets_rows_and_columns_are_left_out_or_else_labelled():
    book = workbook([HEADER, FIRST, SECOND])
    book.active.row_dimensions[2].hidden = book.active.column_dimensions["C"].hidden = True
    book.create_sheet("Secret").sheet_state = "veryHidden"
    book["Secret"]["A1"] = "kept"
    document = extract(saved(book))
    assert tables(document)[0]["rows"] == [SHOWN[0][:2], SHOWN[2][:2]]
    assert texts(document) == ["Sheet"]
    assert [warning.split(";")[0] for warning in document["warnings"]] == [
        "sheet Sheet: Hidden rows 2:2 were left out",
        "sheet Sheet: Hidden columns C:C were left out",
        "sheet Secret: It is hidden, and was left out",
    ]
    document = extract(saved(book), hidden=True)
    assert tables(document)[0]["rows"] == SHOWN
    first, second = document["sheets"]
    assert (first["hidden_rows"], first["hidden_columns"], second["hidden"]) == (
        ["2:2"],
        ["C:C"],
        True,
    )
    assert to_markdown(document).endswith("included above:** C:C\n\n# Secret (hidden)\n\nkept\n")
    assert texts(extract(saved(book), pages="2", hidden=True)) == ["Secret", "kept"]


@pytest.mark.parametrize(
    "rows",
    [
        [["Stock list"], HEADER, FIRST, SECOND],
        [["Stock list"], ["March"], [], HEADER, FIRST, SECOND, [], ["Source: stores"]],
        [[None, "Stock list"], HEADER, FIRST, SECOND],
        [["Account", 1234], ["Period", "March"], HEADER, FIRST, SECOND],
        [[], [], *([None, *row] for row in (HEADER, FIRST, SECOND))],
        [HEADER, [], FIRST, [], [], SECOND],
        [[row[0], None, *row[1:]] for row in (HEADER, FIRST, SECOND)],
    ],
)
def test_titles_and_empty_rows_or_columns_leave_the_table_as_it_is(rows):
    table = tables(read(rows))[-1]
    assert (table["rows"], table["header_rows"]) == (SHOWN, 1)


def test_separate_tables_are_split_each_with_its_range():
    left = [["Stock list"], HEADER, FIRST, SECOND]
    right = [[], ["Town", "Shops"], ["Oslo", 3], ["Bern", 1]]
    rows = [[*a, *[None] * (4 - len(a)), *b] for a, b in zip(left, right, strict=True)]
    document = read([*rows, [], ["Region", 2023, 2024], ["North", 1, 2]])
    assert [block.get("range") for block in document["blocks"]] == [
        None,
        "A1",
        "A2:C4",
        "E2:F4",
        "A6:C7",
    ]


def test_an_empty_header_cell_or_a_section_label_does_not_split_a_table():
    rows = [[None, "Units", "Price"], FIRST, [], ["Spares"], [], SECOND]
    assert [table["range"] for table in tables(read(rows))] == ["A1:C6"]
    assert tables(read([["Item", None], ["Nut", 4]]))[0]["rows"] == [["Item", ""], ["Nut", "4"]]


def test_merged_headers_keep_their_span():
    book = workbook([["Report"], ["Item", "Sales"], [None, "Q1", "Q2"], FIRST])
    for merged in ("A1:C1", "A2:A3", "B2:C2"):
        book.active.merge_cells(merged)
    document = extract(saved(book))
    [table] = tables(document)
    assert texts(document, "paragraph") == ["Report"]
    assert (sorted(table["merges"]), table["header_rows"]) == ([[0, 0, 2, 1], [0, 1, 1, 2]], 2)
    assert sorted(document["sheets"][0]["merged"]) == ["A1:C1", "A2:A3", "B2:C2"]


def test_every_cell_appears_exactly_once_however_the_sheet_is_laid_out():
    rng = random.Random(0)
    for _ in range(80):
        book, density, wanted = workbook([]), rng.random(), []
        for row in range(1, 13):
            for column in range(1, 9) if rng.random() < 0.75 else ():
                if rng.random() < density:
                    value = rng.choice([row * 100 + column, f"t{row}-{column}"])
                    book.active.cell(row, column, value).font = Font(bold=rng.random() < 0.3)
                    wanted.append(str(value))
        for _ in range(rng.randint(0, 4)):  # these may overlap, and cover filled cells
            top, left = rng.randint(1, 9), rng.choice("ABCD")
            book.active.merged_cells.add(
                f"{left}{top}:{rng.choice('DEF')}{top + rng.randint(0, 2)}"
            )
        document = extract(saved(book))
        cells = [
            cell for table in tables(document) for row in table["rows"] for cell in row if cell
        ]
        assert Counter(cells + texts(document, "paragraph")) == Counter(wanted)
        shown = to_markdown(document)
        assert all(text in shown for text in wanted)


def test_cost_follows_filled_cells_not_the_declared_range(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 20)
    book = workbook([HEADER, FIRST, SECOND, ["end"]])
    book.active["XFD1048576"].font = Font(bold=True)
    data = replaced(
        saved(book), SHEET, "</sheetData>", '</sheetData><mergeCell ref="A4:XFD999999"/>'
    )
    assert tables(extract(data))[0]["rows"][:3] == SHOWN
    with pytest.raises(LimitError, match="more than 20 table cells"):
        read([FIRST] * 7)


def test_styles_that_upset_openpyxl_do_not_stop_the_values():
    data = saved(workbook([HEADER, FIRST, SECOND]))
    odd = replaced(data, "xl/styles.xml", "<fill>", '<fill/><fill odd="1">')
    assert tables(extract(odd))[0]["rows"] == SHOWN
    broken = extract(replaced(data, "xl/styles.xml", "</styleSheet>", ""))
    assert tables(broken)[0]["rows"] == SHOWN
    assert "styles" in broken["warnings"][0]


def test_comments_text_boxes_pictures_links_and_rich_text_are_read():
    def fill(book, sheet):
        sheet.write_rich_string("A1", "m", book.add_format({"font_script": 1}), "2")
        sheet.write_url("B1", "https://a.test/", string="site")
        sheet.write("C1", "two\r\nlines")
        sheet.write_comment("B1", "Check", {"author": "Reviewer"})
        sheet.insert_textbox("A5", "In a box")
        sheet.insert_image("A20", "a.png", {"image_data": png(), "description": "A logo"})
        sheet.set_footer("&LConfidential&RPage &P of &N")

    document = extract(written(fill))
    assert to_markdown(document).split("\n\n")[1:] == [
        "| m<sup>2</sup> | [site](https://a.test/) | two<br>lines |\n| --- | --- | --- |",
        "In a box",
        "A logo",
        "> **Comment on B1 by Reviewer:** Check",
        "Confidential\n",
    ]
    assert document["sheets"][0]["images"] == 1


def test_a_chart_without_a_copy_of_its_data_takes_it_from_the_sheet():
    book = workbook([HEADER, FIRST, SECOND])
    book.active.title = "Bob's parts"
    chart = BarChart()
    chart.title = "Stock"
    chart.add_data(Reference(book.active, 2, 1, 3, 3), titles_from_data=True)
    chart.set_categories(Reference(book.active, 1, 2, 1, 3))
    book.create_chartsheet("Chart").add_chart(chart)
    document = extract(saved(book))
    figure = document["blocks"][-1]
    assert (figure["title"], figure["rows"]) == ("Stock", [["Category", *HEADER[1:]], *SHOWN[1:]])
    assert [sheet["charts"] for sheet in document["sheets"]] == [0, 1]


def test_the_hyperlink_function_gives_a_link():
    rows = [["https://a.example/", '=HYPERLINK(A1&"x","Say ""hi""")', '=HYPERLINK("#A1","Top")']]
    document = extract(saved(workbook(rows)))
    assert '[Say "hi"](https://a.example/x) | Top |' in to_markdown(document)
    assert document["warnings"] == []
