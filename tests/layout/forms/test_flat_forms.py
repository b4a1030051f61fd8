"""Blanks and values that are only drawn or typed."""

import pypdfium2
import pytest

from tests.layout.forms.drawing import PERSON, Form, pairs, words
from tests.pdfs import BOLD, of_type, texts, unicode_font

EMPTY = [(label, "") for label, _ in PERSON]


def comb(form, left, top, characters, slots):
    form.rule(left, top + 16, left + 14 * slots, top + 16)
    for slot in range(slots + 1):
        form.rule(left + 14 * slot, top, left + 14 * slot, top + 16)
    for slot, character in enumerate(characters):
        form.text(left + 14 * slot + 4, top + 12, character)


def test_the_characters_in_a_comb_are_one_value():
    form, values = Form(), [("Postcode", "5003"), ("Born", "09211970"), ("Vessel", "LK 4471")]
    for index, (label, value) in enumerate(values):
        form.text(72, 112 + 30 * index, label)
        comb(form, 130, 100 + 30 * index, value, 10)
    assert pairs(form.read()) == values


def test_a_comb_is_cut_where_each_label_over_it_starts():
    form = Form()
    for top, labels in [(100, ["Surname", "Town"]), (140, ["Trade", "Vessel"])]:
        comb(form, 72, top, "", 20)
        form.text(72, top - 3, labels[0], size=8)
        form.text(212, top - 3, labels[1], size=8)
    assert pairs(form.read()) == [*EMPTY, ("Vessel", "")]


def test_empty_lines_a_tab_after_their_labels():
    form = Form()
    for index, (label, _) in enumerate(PERSON):
        form.text(72, 100 + 24 * index, label)
        form.rule(170, 102 + 24 * index, 400, 102 + 24 * index)
    assert pairs(form.read()) == EMPTY


def test_empty_lines_under_their_labels():
    form = Form()
    for index, (label, _) in enumerate(PERSON):
        form.text(72, 100 + 34 * index, label)
        form.rule(72, 118 + 34 * index, 300, 118 + 34 * index)
    assert pairs(form.read()) == EMPTY


def test_a_label_that_stands_on_a_line_starts_another_blank():
    form = Form()
    form.choice(72, 60, "New member", ticked=True)
    form.line(72, 100, "Surname:", right=500)
    form.text(300, 100, "Town:")
    assert pairs(form.read())[1:] == EMPTY[:2]


def test_white_boxes_on_a_tint_are_blanks():
    form = Form()
    form.choice(72, 60, "New member", ticked=True)
    form.fill(60, 80, 400, 220, "peachpuff")
    for index, (label, _) in enumerate(PERSON):
        form.text(72, 97 + 40 * index, label)
        form.fill(72, 100 + 40 * index, 300, 118 + 40 * index, "white")
    assert pairs(form.read())[1:] == EMPTY


def test_small_labels_at_the_foot_of_their_boxes():
    form = Form()
    form.choice(72, 60, "New member", ticked=True)
    for index, (label, value) in enumerate([*PERSON[:2], EMPTY[2]]):
        left = 72 + 150 * index
        form.frame(left, 100, left + 150, 130)
        form.text(left + 3, 114, value)
        form.text(left + 3, 127, label, size=6)
    assert pairs(form.read())[1:] == [*PERSON[:2], EMPTY[2]]


def test_values_that_were_typed_onto_the_finished_page_in_its_own_typeface():
    form = Form()
    values = [("Name of the vessel", "Fulmar"), ("Year of building", "1987"), ("Tons", "4,120")]
    form.text(72, 60, "Fill in this form and send it to the office of the harbour")
    for index, (label, _) in enumerate(values):
        form.rule(72, 102 + 40 * index, 300, 102 + 40 * index)
        form.text(72, 110 + 40 * index, label, size=7)
    for index, (_, value) in enumerate(values):
        form.text(76, 99 + 40 * index, value, size=9)
    assert pairs(form.read()) == values


def test_labels_outside_a_stack_of_boxes():
    form, values = Form(), [*PERSON, ("Vessel", "Fulmar")]
    for index, (label, value) in enumerate(values):
        form.text(198, 112 + 18 * index, label, right=True)
        form.frame(200, 100 + 18 * index, 400, 118 + 18 * index)
        form.field(202, 101 + 18 * index, value)
    form.text(198, 184, "Paid by", right=True)
    form.frame(200, 172, 400, 190)
    form.choice(230, 184, "Card", ticked=True)
    assert pairs(form.read()) == [*values, ("Card", True)]


def test_a_paragraph_with_blanks_in_it_keeps_its_order():
    lines = [
        "The company ______________________________, entered in",
        "Bergen under ________________, phone __________, led by",
        "____________ will open on the holiday, as the rules allow it",
        "to do on ______. We ask for the permit that the rules",
        "provide for, and owe ______crowns for each of the______days.",
    ]
    form = Form()
    for index, line in enumerate(lines):
        form.text(72, 100 + 12 * index, line)
    document = form.read()
    assert words(document).replace(" ", "") == "".join(lines).replace(" ", "")
    assert not any(value for _, value in pairs(document))


@pytest.mark.parametrize("cell", [False, True])
def test_a_list_of_labelled_values_gives_fields(cell):
    form = Form()
    values = [*PERSON, ("Vessel", "Fulmar"), ("Berth", "12"), ("Flag", "Norway")]
    for index, (label, value) in enumerate(values):
        x, y = (72 + 200 * (index // 3), 100 + 20 * (index % 3)) if cell else (72, 100 + 20 * index)
        form.text(form.text(x, y, f"{label}: ", BOLD), y, value)
    document = form.read()
    assert pairs(document) == values
    assert not of_type(document, "table")


def test_a_label_on_the_right_in_a_script_that_runs_from_the_right():
    form = Form()
    form.text(72, 60, "Application for a berth in the harbour of the town")
    form.field(72, 100, "Lindqvist")
    form.text(200, 112, "משפחה"[::-1], unicode_font())
    assert pairs(form.read()) == [("משפחה", "Lindqvist")]


def test_the_empty_room_after_a_label_and_its_colon_is_a_blank():
    form = Form()
    for index, (label, _) in enumerate(PERSON):
        form.text(72, 100 + 24 * index, f"{label}:")
    assert pairs(form.read()) == EMPTY


def test_a_label_over_its_text_has_no_blank():
    form = Form()
    for index, (label, value) in enumerate(PERSON):
        form.text(72, 100 + 40 * index, f"{label}:")
        form.text(72, 114 + 40 * index, value)
    assert not set(pairs(form.read())) & set(EMPTY)


def test_labels_with_their_values_may_share_one_line():
    form = Form()
    form.choice(72, 60, "New member", ticked=True)
    form.line(72, 100, "Surname:", "Lindqvist", right=500)
    form.text(300, 100, "Town: Bergen")
    assert pairs(form.read())[1:] == PERSON[:2]


def test_a_running_head_over_its_rule_is_no_label():
    form = Form()
    form.text(72, 40, "Harbour Office")
    form.rule(72, 58, 300, 58)
    for index, (label, _) in enumerate(PERSON):
        form.text(72, 100 + 34 * index, label)
        form.rule(72, 118 + 34 * index, 300, 118 + 34 * index)
    assert pairs(form.read()) == EMPTY


def test_values_that_are_typed_over_a_scan():
    paper, form = Form(), Form()
    paper.text(72, 70, "Application for a berth in the western harbour", size=14)
    for index, (label, _) in enumerate(PERSON):
        paper.text(72, 110 + 30 * index, label, size=12)
        paper.rule(140, 114 + 30 * index, 400, 114 + 30 * index)
    page = pypdfium2.PdfDocument(paper.data())[0].render(2.5).to_pil()
    form.canvas.drawInlineImage(page.convert("L"), 0, 0, 612, 792)
    for index, (_, value) in enumerate(PERSON):
        form.text(150, 110 + 30 * index, value, "Courier", 12)
    assert pairs(form.read()) == PERSON


def test_an_arrow_may_end_a_label():
    form, font = Form(), unicode_font()
    form.choice(72, 60, "New member", ticked=True)
    for index, (label, value) in enumerate(PERSON):
        end = form.text(72, y := 100 + 24 * index, f"{label} ►", font)
        form.rule(end + 4, y + 2, 300, y + 2)
        form.text(end + 10, y - 1, value, font)
    assert [value for _, value in pairs(form.read())[1:]] == [value for _, value in PERSON]


def test_a_caption_may_hang_a_line_below_its_field():
    form = Form()
    for index, (label, value) in enumerate(PERSON):
        form.field(72 + 160 * index, 100, value)
        form.text(72 + 160 * index, 139, label)
    assert pairs(form.read()) == PERSON


def test_a_late_value_may_hold_a_colon():
    form, entered = Form(), [*PERSON[:2], ("Remarks", "Note: two berths")]
    form.choice(72, 60, "New member", ticked=True)
    form.text(400, 200, "Office copy")
    for index, (label, _) in enumerate(entered):
        form.text(72, 100 + 24 * index, f"{label} of the applicant")
    for index, (_, value) in enumerate(entered):
        form.text(220, 100 + 24 * index, value, "Courier")
    assert [value for _, value in pairs(form.read())[1:]] == [value for _, value in entered]


def test_a_running_head_beside_the_first_fields_stays_out_of_the_form():
    form = Form()
    form.text(420, 40, "Page 2 of 3", size=8)
    for index, (label, value) in enumerate(PERSON):
        form.line(72, 40 + 24 * index, f"{label}:", value)
    assert texts(form.read(), "header") == ["Page 2 of 3"]


def test_the_boxes_of_a_captioned_figure_are_no_fields():
    def read(last_line):
        form = Form()
        for index, (label, _) in enumerate(PERSON):
            form.text(72, 112 + 30 * index, label)
            form.frame(130, 100 + 30 * index, 300, 118 + 30 * index)
        form.text(72, 220, last_line)
        return pairs(form.read())

    assert read("Send it to the harbour office.") == EMPTY
    assert read("Figure 3: The fields of a record.") == []
