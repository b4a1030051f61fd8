"""Each value stands with its label."""

from docparse import to_markdown
from tests.layout.forms.drawing import PERSON, Form, pairs, words
from tests.pdfs import BOLD, of_type, texts


def test_a_field_has_its_label_value_kind_page_box_and_name():
    form = Form()
    form.text(72, 112, "Surname:")
    form.field(130, 100, "Lindqvist", name="last")
    assert form.read()["form"] == [
        {
            "label": "Surname",
            "value": "Lindqvist",
            "kind": "text",
            "page": 1,
            "bbox": [130, 100, 250, 116],
            "name": "last",
        }
    ]


def test_labels_above_their_fields():
    form = Form()
    for index, (label, value) in enumerate(PERSON):
        form.text(72 + 150 * index, 97, label)
        form.field(72 + 150 * index, 100, value)
    assert words(form.read()) == "Surname: Lindqvist Town: Bergen Trade: Cooper"


def test_small_captions_under_fields_outrank_the_title_above_the_first():
    form = Form()
    form.text(72, 97, "Applicant", size=9)
    for index, (label, value) in enumerate(PERSON):
        form.field(72, 100 + 27 * index, value)
        form.text(72, 123 + 27 * index, label, size=7)
    assert pairs(form.read()) == PERSON


def test_values_on_lines_after_their_labels():
    form = Form()
    for index, (label, value) in enumerate([*PERSON, ("Phone", "")]):
        form.line(72, 100 + 20 * index, label, value)
    assert pairs(form.read()) == [*PERSON, ("Phone", "")]


def test_values_typed_over_or_amid_underscores():
    form = Form()
    form.text(72, 100, "Surname:______________________")
    form.text(125, 99, "Lindqvist")
    form.text(72, 120, "Town: ___Bergen_______")
    form.text(72, 140, "Trade: ________________")
    document = form.read()
    assert pairs(document) == [*PERSON[:2], ("Trade", "")]
    assert words(document) == "Surname: Lindqvist Town: Bergen Trade: ________________"


def test_one_line_with_several_captions_under_it():
    form = Form()
    form.choice(72, 60, "New member", ticked=True)
    form.rule(72, 102, 520, 102)
    for index, (label, value) in enumerate(PERSON):
        form.text(76 + 150 * index, 99, value)
        form.text(72 + 150 * index, 111, label, size=7)
    assert pairs(form.read())[1:] == PERSON


def test_a_grid_of_labelled_boxes_is_no_table():
    form = Form()
    values = [*PERSON, ("Wages", "41,200.00"), ("Tax withheld", "8,310.00"), ("Tips", "")]
    for index, (label, value) in enumerate(values):
        left, top = 72 + 150 * (index % 3), 100 + 28 * (index // 3)
        form.cell(left, top, left + 150, label, value)
    document = form.read()
    assert pairs(document) == values
    assert not of_type(document, "table")
    assert "Wages: 41,200.00" in texts(document)


def test_a_table_within_a_form_stays_a_table():
    form = Form()
    for index, (label, value) in enumerate(PERSON):
        form.cell(72 + 150 * index, 100, 222 + 150 * index, label, value)
    rows = [["Item", "Count"], ["Oak staves", "120"], ["Hoops", "48"]]
    form.grid([72, 400, 522], 128, rows)
    document = form.read()
    assert pairs(document) == PERSON
    assert [table["rows"] for table in of_type(document, "table")] == [rows]


def test_fields_in_a_table_are_labelled_by_their_row_and_column():
    form = Form()
    form.grid([72, 200, 330, 460], 100, [["Fuel", "Litres", "Cost"], ["Diesel"], ["Petrol"]])
    for top, litres, cost in [(119, "40", "71.20"), (137, "12", "23.90")]:
        form.field(204, top, litres)
        form.field(334, top, cost)
    document = form.read()
    assert of_type(document, "table")[0]["rows"][2] == ["Petrol", "12", "23.90"]
    assert pairs(document)[3] == ("Petrol, Cost", "23.90")


def test_a_label_that_wraps_is_whole_before_its_value():
    form = Form()
    form.text(72, 106, "Family name")
    form.text(72, 117, "(as in passport)")
    form.field(150, 100, "Lindqvist")
    assert words(form.read()) == "Family name (as in passport) Lindqvist"


def test_the_parts_of_a_date_stay_together():
    form = Form()
    form.text(72, 97, "Born")
    for index, part in enumerate(["09", "21", "1970"]):
        form.field(72 + 40 * index, 100, part, width=30)
    form.text(105, 112, "/")
    form.text(145, 112, "/")
    assert words(form.read()) == "Born: 09 / 21 / 1970"


def test_a_value_is_reached_past_leaders_and_its_lines_number():
    form = Form()
    for index, label in enumerate(["Wages and tips", "Taxable interest"]):
        form.text(72, 112 + 18 * index, label + "  ." * 30)
        form.text(420, 112 + 18 * index, f"{index + 1}a")
        form.field(440, 100 + 18 * index, f"{index + 1},500")
    assert pairs(form.read()) == [("Wages and tips", "1,500"), ("Taxable interest", "2,500")]


def test_a_lines_number_that_is_printed_twice_comes_once():
    form = Form()
    form.text(72, 112, "8 Wages" + "  ." * 30)
    form.text(425, 112, "8")
    form.field(440, 100, "500")
    assert words(form.read()) == "8 Wages: 500"


def test_two_parties_are_read_one_after_the_other():
    form = Form()
    for left, values in [(72, ["Ada", "Bergen"]), (320, ["Nils", "Oslo"])]:
        for top, label, value in zip((100, 120), ("Name:", "Town:"), values, strict=True):
            form.text(left, top + 12, label)
            form.field(left + 40, top, value)
    assert words(form.read()) == "Name: Ada Town: Bergen Name: Nils Town: Oslo"


def test_boxes_under_two_titles_are_read_title_by_title():
    form = Form()
    for left, title, values in [(72, "Doctor", "Ada Bergen"), (300, "Patient", "Nils Oslo")]:
        form.frame(left, 100, left + 228, 116)
        form.text(left + 80, 112, title, BOLD)
        for top, label, value in zip((116, 144), ("Name:", "Town:"), values.split(), strict=True):
            form.cell(left, top, left + 228, label, value)
    assert words(form.read()) == "Doctor Name: Ada Town: Bergen Patient Name: Nils Town: Oslo"


def test_answers_are_told_by_the_typeface_that_the_form_was_filled_in():
    form = Form()
    form.choice(72, 80, "New member", ticked=True)
    for index, (label, value) in enumerate(PERSON):
        form.text(72, 100 + 16 * index, f"{label}?")
        form.text(130, 100 + 16 * index, value, "Times-Roman")
    assert pairs(form.read())[1:] == [(f"{label}?", value) for label, value in PERSON]


def test_empty_boxes_are_fields_and_a_pale_prompt_is_no_value():
    form = Form()
    for index, (label, _) in enumerate(PERSON):
        form.text(72, 97 + 40 * index, label)
        form.frame(72, 100 + 40 * index, 300, 118 + 40 * index)
    form.text(72, 217, "Born")
    form.frame(72, 220, 300, 238)
    form.canvas.setFillGray(0.7)
    form.text(76, 233, "Day, month, year")
    assert pairs(form.read()) == [("Surname", ""), ("Town", ""), ("Trade", ""), ("Born", "")]


def test_an_answer_without_a_label_takes_its_tooltip_or_is_warned_of():
    form = Form()
    form.text(72, 700, "Harbour office")
    form.field(72, 100, "Lindqvist", tooltip="Surname")
    form.field(72, 400, "Bergen")
    document = form.read()
    assert pairs(document) == [("Surname", "Lindqvist"), ("", "Bergen")]
    assert document["warnings"] == ["page 1: no label was found for 1 answer on the form."]


def test_a_value_stays_text_in_markdown():
    form = Form()
    form.text(72, 112, "Note:")
    form.field(110, 100, "<b>[x](y)</b>")
    assert "<b>" not in to_markdown(form.read()).replace("\\<", "")


def test_a_label_just_above_outranks_the_text_of_the_column_on_the_left():
    form = Form()
    form.text(72, 112, "Has your name changed since last year?")
    form.text(280, 97, "Country")
    form.field(280, 100, "Norway")
    assert pairs(form.read()) == [("Country", "Norway")]


def test_a_page_of_two_columns_is_read_column_by_column():
    form = Form()
    labels = [f"{side} {name}" for side in ("Home", "Work") for name in "ABCDEFG"]
    for index, label in enumerate(labels):
        left, top = 72 + 250 * (index // 7), 100 + 20 * (index % 7)
        form.text(left, top + 12, label)
        form.field(left + 50, top, width=170)
    assert [label for label, _ in pairs(form.read())] == labels


def test_numbers_in_the_margin_stay_with_their_frames():
    form = Form()
    for index, (label, value) in enumerate(PERSON):
        form.text(50, 110 + 40 * index, f"{index + 1})")
        form.cell(72, 100 + 40 * index, 400, label, value)
    assert words(form.read()) == "1) Surname: Lindqvist 2) Town: Bergen 3) Trade: Cooper"


def test_terms_beside_the_fields_are_read_after_them():
    form, labels = Form(), [f"Item {name}:" for name in "ABCDEFGH"]
    for index, label in enumerate(labels):
        form.text(72, 100 + 23 * index, f"{label} ______________")
        if index % 3 == 0:
            form.paragraph(300, 94 + 17 * index, "The borrower shall repay the loan. " * 3, 240)
    form.text(300, 273, "Signature: ______________")
    assert words(form.read()).index("Item H") < words(form.read()).index("The borrower")
