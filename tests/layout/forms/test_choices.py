"""Each tick stands with its choice."""

import pytest
from PIL import Image, ImageDraw

from tests.layout.forms.drawing import Form, pairs, words
from tests.pdfs import BOLD, of_type, texts, unicode_font


def test_a_box_has_its_choice_and_its_question():
    form = Form()
    form.text(72, 100, "Are you insured?")
    form.choice(300, 100, "Yes", ticked=True)
    form.choice(360, 100, "No")
    fields = form.read()["form"]
    assert [(f["question"], f["label"], f["value"], f["kind"]) for f in fields] == [
        ("Are you insured?", "Yes", True, "checkbox"),
        ("Are you insured?", "No", False, "checkbox"),
    ]


def test_boxes_after_their_choices():
    form = Form()
    form.box(form.text(72, 100, "Collect") + 5, 100)
    form.box(form.text(135, 100, "Prepaid") + 5, 100, ticked=True)
    assert pairs(form.read()) == [("Collect", False), ("Prepaid", True)]


def test_boxes_under_their_choices():
    form = Form()
    form.text(72, 110, "Did you graduate?")
    for x, choice in [(170, "YES"), (200, "NO")]:
        form.text(x - 2, 99, choice, size=7)
        form.box(x, 110, ticked=choice == "NO")
    form.text(230, 110, "Degree:")
    assert words(form.read()) == "Did you graduate? ☐ YES ☒ NO Degree:"


def test_a_question_that_wraps_is_whole_before_its_choices():
    form = Form()
    form.text(72, 100, "Do you currently employ a total of")
    form.text(72, 112, "25 or fewer people?")
    form.choice(300, 100, "Yes")
    form.choice(360, 100, "No", ticked=True)
    assert words(form.read()).endswith("a total of 25 or fewer people? ☐ Yes ☒ No")


def test_lists_side_by_side_are_read_one_after_the_other():
    form = Form()
    for x, title, choices in [(72, "Fuel", "Coal Gas Oil"), (300, "Roof", "Slate Tile Reed")]:
        form.text(x, 100, title, BOLD)
        for index, choice in enumerate(choices.split()):
            form.choice(x, 114 + 14 * index, choice, ticked=choice == "Tile")
    document = form.read()
    assert [field["label"] for field in document["form"]][2:4] == ["Oil", "Slate"]
    assert [f["question"] for f in document["form"] if f["value"]] == ["Roof"]


def test_a_box_in_a_table_has_its_header_for_a_label_and_its_row_for_a_question():
    form = Form()
    form.grid([72, 300, 350, 400], 100, [["Question", "Yes", "No"], ["Any pets?"], ["A car?"]])
    for y, ticked in [(131, 310), (149, 360)]:
        for x in (310, 360):
            form.box(x, y, ticked=x == ticked)
    document = form.read()
    assert of_type(document, "table")[0]["rows"][1] == ["Any pets?", "☒", "☐"]
    chosen = [(field["question"], field["label"]) for field in document["form"] if field["value"]]
    assert chosen == [("Any pets?", "Yes"), ("A car?", "No")]


def test_choices_that_wrap_in_a_cell_stay_apart():
    form = Form()
    form.grid([72, 300, 400], 100, [["Cover", "Limit"], ["", "5,000"], ["Fire", "9,000"]], pitch=30)
    for x, lines, ticked in [(76, ("Owned", "cars only"), False), (180, ("Hired", "vans"), True)]:
        form.choice(x, 142, lines[0], ticked)
        form.text(x + 13, 153, lines[1])
    assert of_type(form.read(), "table")[0]["rows"][1][0] == "☐ Owned cars only ☒ Hired vans"


def test_a_long_choice_after_a_short_one_keeps_its_box():
    form = Form()
    form.choice(72, 100, "Yes")
    form.choice(120, 100, "I do not wish to say", ticked=True)
    assert pairs(form.read()) == [("Yes", False), ("I do not wish to say", True)]


def test_an_instruction_after_a_box_is_not_its_choice():
    form = Form()
    form.text(72, 100, "Yes")
    form.choice(95, 100, "Go on to question seven", ticked=True)
    assert pairs(form.read()) == [("Yes", True)]


@pytest.mark.parametrize(
    "line", ["Tent [X] Stove [  ] Canoe[ ]", "( x ) Tent (  ) Stove ( ) Canoe"]
)
def test_brackets_are_boxes(line):
    form = Form()
    form.text(72, 100, line)
    assert pairs(form.read()) == [("Tent", True), ("Stove", False), ("Canoe", False)]


def test_a_choice_after_a_colon_is_no_value():
    form = Form()
    for index, label in enumerate(["Surname:", "Town:", "Trade:"]):
        form.line(72, 100 + 20 * index, label)
    form.box(form.text(72, 160, "Paid by: Card") + 4, 160, ticked=True)
    form.box(form.text(152, 160, "Cash") + 4, 160)
    assert pairs(form.read())[3:] == [("Card", True), ("Cash", False)]


def test_a_question_after_a_box_is_not_its_choice():
    form = Form()
    form.box(form.text(72, 100, "Funding sought") + 8, 100, ticked=True)
    form.text(166, 100, "from whom?")
    assert pairs(form.read()) == [("Funding sought", True)]


def test_the_last_row_of_choices_stays_above_the_next_question():
    form = Form()
    form.text(72, 100, "Status:")
    for index, label in enumerate(["Single", "Married", "Widowed"]):
        form.choice(240, 100 + 20 * index, label)
    form.text(72, 160, "Dependants:", BOLD)
    form.choice(72, 178, "Spouse")
    form.choice(72, 196, "Parent")
    form.choice(244, 178, "Child")
    assert "Widowed Dependants:" in words(form.read())


def test_a_question_may_follow_its_choices():
    form, questions = Form(), ["Is the ship insured?", "Does it carry passengers?", "Is it armed?"]
    for index, question in enumerate(questions):
        form.choice(72, y := 100 + 20 * index, "Yes", ticked=index < 2)
        form.choice(120, y, "No", ticked=index == 2)
        form.text(180, y, question)
    ticked = [(f["question"], f["label"]) for f in form.read()["form"] if f["value"]]
    assert ticked == list(zip(questions, ["Yes", "Yes", "No"], strict=True))


def test_shadowed_squares_are_boxes_on_a_page_with_blanks():
    form, font = Form(), unicode_font()
    for index, line in enumerate(["Name: ________", "Town: ________", "❒ Ferry", "❒ Tug"]):
        form.text(72, 100 + 20 * index, line, font)
    assert words(form.read()).endswith("☐ Ferry ☐ Tug")


def test_a_box_belongs_to_the_short_last_line_of_a_long_question():
    form = Form()
    form.text(72, 100, "Say whether the master has filed all the reports that are due in a")
    end = form.text(72, 112, "year. Yes")
    form.box(end + 6, 112, ticked=True)
    end = form.text(end + 24, 112, "No")
    form.box(end + 6, 112)
    ticked, empty = pairs(form.read())
    assert (ticked[0][-3:], ticked[1], empty) == ("Yes", True, ("No", False))


def test_a_choice_may_wrap_before_the_next_box():
    form = Form()
    form.choice(
        form.text(72, 100, "The seller hands over the ship") + 6, 100, "at closing and", True
    )
    form.choice(form.text(72, 112, "payment") + 6, 112, "at a later date.")
    assert texts(form.read()) == [
        "The seller hands over the ship ☒ at closing and payment ☐ at a later date."
    ]


def test_boxes_may_be_pictures():
    form = Form()
    for index, (label, is_ticked) in enumerate(choices := [("Ferry", True), ("Tug", False)]):
        pen = ImageDraw.Draw(picture := Image.new("L", (60, 60), 255))
        pen.rectangle((3, 3, 56, 56), outline=0, width=4)
        for ends in ((10, 10, 50, 50), (10, 50, 50, 10)) * is_ticked:
            pen.line(ends, 0, 4)
        form.canvas.drawInlineImage(picture, 72 + 100 * index, 690, 12, 12)
        form.text(90 + 100 * index, 100, label)
    assert pairs(form.read()) == choices
