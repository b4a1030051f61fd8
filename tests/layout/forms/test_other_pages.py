"""What only looks like a form is left alone, and no form loses a word."""

import itertools
import re
from collections import Counter
from random import Random

import pytest

from docparse.layout import lay_out
from docparse.page import Box, Page, Widget, Word
from tests.layout.forms.drawing import Form
from tests.pdfs import of_type, unicode_font


def test_cells_of_two_lines_are_a_table():
    form = Form()
    rows = [["Route", "Ferry", "Coach"], *([f"Line {n}", "Weekdays", "Daily"] for n in "ABC")]
    form.grid([72, 200, 330, 460], 100, [[""]] * 4, pitch=30)
    form.rows([76, 204, 334], 111, rows, pitch=30)
    form.rows([76, 204, 334], 123, [["", "1996", "1997"]] * 4, pitch=30)
    document = form.read()
    assert "form" not in document
    assert len(of_type(document, "table")[0]["rows"]) == 4


def test_ruled_totals_are_no_blanks():
    form = Form()
    for index, label in enumerate(["Sales", "Costs", "Wages", "Profit"]):
        y = 100 + 18 * index
        form.rule(form.text(72, y, label) + 5, y + 2, 200, y + 2)
        form.rule(210, y + 2, 280, y + 2)
        form.text(198, y, f"{index + 1},200", right=True)
        form.text(278, y, f"{index + 1},900", right=True)
    assert "form" not in form.read()


def test_underlined_words_are_no_values():
    form = Form()
    for y in (100, 120, 140):
        start = form.text(72, y, "Please read about ")
        form.rule(start, y + 4, form.text(start, y, "the harbour"), y + 4)
    assert "form" not in form.read()


def test_the_bars_of_a_chart_are_no_boxes_to_write_in():
    form = Form()
    for y, label in [(100, "Copper"), (130, "Timber"), (160, "Cotton")]:
        form.text(72, y + 12, label)
        form.fill(120, y, 300, y + 16, "navy")
        form.frame(120, y, 300, y + 16)
    assert "form" not in form.read()


def test_typed_squares_that_start_lines_are_bullets():
    form, font = Form(), unicode_font()
    for y, text in [(100, "☐ Ten years at sea"), (115, "☐ Speaks Danish")]:
        form.text(72, y, text, font)
    assert "form" not in form.read()


def random_form(rng, names):
    """Labels, blanks, boxes and rules, thrown over one another. Each name is used once."""
    page = Page(1, 612, 792, rng.choice(["text-layer", "ocr"]))
    for _ in range(rng.randint(5, 40)):
        x, y, size = 30 * rng.randint(1, 14), 12 * rng.randint(2, 25), rng.choice([7, 10, 10, 14])
        for _ in range(rng.randint(1, 4)):
            text = rng.choice(["☐", "☒", "____", "$", ".", "/", "7", *[next(names)] * 6])
            text += rng.choice(["", "", "", ":", "____"])
            right = x + 0.5 * size * len(text)
            word = Word(text, x, y - 0.8 * size, right, y + 0.2 * size, y, size)
            if rng.random() < 0.1:
                word.widget = Widget(x, y - size, right + 20, y + 3, "text", text)
                page.widgets.append(word.widget)
            page.words.append(word)
            x = right + size * rng.choice([0.3, 0.3, 2])
        left, top = 30 * rng.randint(0, 12), 12 * rng.randint(1, 24) + 3
        right, bottom = left + 30 * rng.randint(1, 8), top + 12 * rng.randint(1, 6)
        sides = [(left, top, right, top), (left, bottom, right, bottom)]
        sides += [(left, top, left, bottom), (right, top, right, bottom)]
        page.rules += [Box(*side) for side in sides[: rng.choice([0, 1, 4])]]
    return page


@pytest.mark.parametrize("seed", range(40))
def test_no_word_of_a_form_is_lost_or_repeated(seed):
    names = ("Q" + "".join(letters) + "z" for letters in itertools.product("abcdefgh", repeat=3))
    page = random_form(Random(seed), names)
    name = re.compile("Q[a-h]{3}z")
    written = Counter(name.findall(" ".join(word.text for word in page.words)))
    shown = str([(block.get("text"), block.get("rows")) for block in lay_out([page])])
    assert Counter(name.findall(shown)) == written


@pytest.mark.parametrize(
    "lines",
    [
        ["☑ Ten years at sea", "☑ Speaks Danish"],
        ["int a[ ] = b[ ];", "f( ) = g( );"],
        ["(ix) the hull;", "(x) the mast; and", "(xi) the sails."],
        ["Hours: 4", "Room: 12", "Tutor: Berg", "Knots", "Hours: 2", "Room: 7", "Tutor: Lund"],
        ["Oak FOUND _d__", "Elm FOUND _e__", "Ash FOUND _x__", "___"],
    ],
    ids=["bullets", "program", "clauses", "catalogue", "flags"],
)
def test_lines_that_only_look_like_fields(lines):
    form = Form()
    for index, line in enumerate(lines):
        form.text(72, 100 + 15 * index, line, unicode_font())
    assert "form" not in form.read()


def test_a_translation_under_each_cell_is_no_value():
    form = Form()
    rows = [[("Name of sample", "Образец"), ("Battery", "Батарея")]] * 3
    for index, row in enumerate(rows):
        for left, (text, translation) in zip((72, 272), row, strict=True):
            form.frame(left, 100 + 30 * index, left + 200, 130 + 30 * index)
            form.text(left + 3, 111 + 30 * index, text)
            form.text(left + 3, 124 + 30 * index, translation, unicode_font())
    assert "form" not in form.read()


def test_a_digital_signature_makes_no_form():
    page = Page(1, 612, 792, "text-layer", widgets=[Widget(20, 20, 90, 40, "signature", "")])
    page.words = [
        Word("2019", 400, 92, 420, 102, 100, 10),
        Word("Resolution", 395, 106, 425, 113, 112, 7),
    ]
    page.rules = [Box(390, 103, 440, 103)]
    assert [block["text"] for block in lay_out([page])] == ["2019", "Resolution"]
