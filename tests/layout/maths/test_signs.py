"""Signs that are made of several glyphs, and words that stand close to formulas."""

import pytest

from tests.layout.maths.drawing import CAMBRIA, ROMAN, Drawing


def formulas_in(page):
    return " ".join(word.formula.latex for word in page.read().words if word.formula)


@pytest.mark.parametrize(
    ("dot", "across", "down", "latex"),
    [
        (".", 4.4, 0, r"\ldots"),
        ("⋅", 4.4, 0, r"\cdots"),
        (".", 0, 4, r"\vdots"),
        (".", 4, 3, r"\ddots"),
    ],
)
def test_three_even_dots_are_an_ellipsis(dot, across, down, latex):
    page = Drawing()
    page.row("𝑎 +", 200, 200)
    for step in range(3):
        page.put(dot, 215 + across * step, 200 + down * (step - 2), ink=(0.1, 0), width=2.8)
    assert latex in formulas_in(page)


def test_two_stops_before_an_equals_sign_are_a_colon():
    page = Drawing()
    page.put("𝑎", 200, 200)
    for y in (199, 196):
        page.put(".", 207.5, y, ink=(0.1, 0), width=2.5)
    page.row("= 𝑏", 210, 200)
    assert formulas_in(page) == "a := b"


def test_a_slash_that_is_drawn_late_strikes_its_sign():
    page = Drawing()
    page.row("𝑎 ∈ 𝐵", 200, 200)
    page.put("/", 207.7, 200)
    assert formulas_in(page) == r"a \notin B"


def test_the_first_word_of_a_tight_sentence_is_no_function():
    page = Drawing()
    page.put("Let", 200, 200, ROMAN)
    page.row("𝑎 = 𝑏", 216.8, 200)
    assert formulas_in(page) == "a = b"


def test_words_far_from_any_symbol_are_not_looked_into():
    page, asked = Drawing(), []
    page.row("𝑎 = 𝑏", 200, 200)
    page.put("12.5", 200, 300, ROMAN)
    glyphs_of = page.glyphs_of
    page.glyphs_of = lambda word: asked.append(word.font) or glyphs_of(word)
    assert formulas_in(page) == "a = b"
    assert set(asked) == {CAMBRIA}
