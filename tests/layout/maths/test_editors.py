"""Formulas as Word and MathType draw them."""

import pytest

from docparse.page import Box
from docparse.readers.pdf.maths_fonts import true_character
from tests.layout.maths.drawing import CAMBRIA, ITALIC, ROMAN, SYMBOL, Drawing


@pytest.fixture
def page():
    return Drawing()


def test_limits_may_be_drawn_after_what_is_summed(page):
    page.put("∑", 200, 200, ink=(1.2, 0.7), width=13)
    page.row("𝑎 + 𝑏 + 𝑐", 215, 200)
    page.put("𝑛", 204.7, 186, size=7)
    page.put("𝑖", 204.7, 214, size=7)
    assert page.formulas() == [r"\sum_i^n a + b + c"]


def test_a_displayed_sum_does_not_hang_on_the_line_below(page):
    page.put("∑", 220, 200, ink=(1.2, 0.7), width=13)
    page.put("𝐹", 235, 200)
    page.row("𝑎𝑏𝑐𝑑𝑒𝑓𝑔𝑎𝑏", 200, 215)
    assert r"\sum F" in page.formulas()[0]


def test_the_strokes_of_a_long_arrow_are_one_accent(page):
    page.row("𝐴𝐵 = 𝑣", 200, 200)
    for x in (200, 202, 205.5):
        page.put("\u20d7", x, 197, ink=(0.7, -0.65), width=3)
    page.put("\ufffd", 207, 197, ink=(0.8, -0.55), width=3)
    assert page.formulas() == [r"\overrightarrow{AB} = v"]


def test_the_frame_of_a_result_divides_nothing(page):
    page.row("𝑎 = 𝑏 + 𝑐", 200, 200)
    page.row("𝑐 = 𝑎 − 𝑏", 200, 213)
    page.frame(199, 203.5, 236, 216)
    assert page.formulas() == [r"\begin{aligned} a &= b + c \\ c &= a - b \end{aligned}"]


def test_a_skewed_fraction_and_a_low_tilde(page):
    page.put("𝑉", 200, 196)
    page.put("𝑇", 209, 204)
    page.put("⁄", 204, 200, ink=(0.9, 0.3), width=6)
    page.put("~", 217, 200, ink=(0.38, -0.2))
    page.put("𝑝", 225, 200)
    assert page.formulas() == [r"\frac{V}{T} \sim p"]


def test_a_larger_letter_does_not_make_scripts_of_what_follows(page):
    page.put("𝛾", 200, 200, size=11.7)
    page.put("0", 206, 203, size=8)
    page.row("𝑑𝑇", 210, 200)
    assert page.formulas() == [r"\gamma_0dT"]


def test_equations_and_their_numbers_in_a_grid_are_displays(page):
    for number, y in enumerate((200, 220, 240), 1):
        page.row("𝑎 = 𝑏 + 𝑐", 200, y)
        page.put(f"({number})", 460, y, ROMAN)
        page.frame(72, y - 13, 450, y + 7)
        page.frame(450, y - 13, 500, y + 7)
    assert "".join(page.formulas()).count(r"\text{(") == 3


def test_a_bracket_may_lack_its_straight_pieces(page):
    for pieces, x in (("⎡⎣", 200), ("⎤⎦", 212)):
        for piece, y in zip(pieces, (186, 216), strict=True):
            page.put(piece, x, y, SYMBOL, ink=(0.9, 0.1), width=4)
    for letter, y in zip("abc", (185, 200, 215), strict=True):
        page.put(letter, 205, y, ITALIC)
    assert page.formulas() == [r"\begin{bmatrix} a \\ b \\ c \end{bmatrix}"]


def test_bars_that_are_drawn_as_lines_are_read(page):
    page.put("x", 202, 200, ITALIC)
    page.put("<", 213, 200, SYMBOL)
    page.put("1", 221, 200, ROMAN)
    page.rules += [Box(x, 192, x + 0.5, 203) for x in (200, 208.5)]
    assert page.formulas() == ["|x| < 1"]


def test_an_underlined_phrase_with_a_variable_is_no_display(page):
    for text, x, font in (("Case", 200, ROMAN), ("𝜎", 223, CAMBRIA), ("known", 231, ROMAN)):
        page.put(text, x, 200, font)
    page.rules.append(Box(200, 201.5, 256, 202))
    assert not any(word.formula and "underline" in word.formula.latex for word in page.read().words)


def test_a_number_beside_cases_is_none_of_them(page):
    page.row("𝑓 =", 200, 200)
    page.put("{", 215, 200, ink=(2, 1.5))
    page.row("𝑎", 221, 188)
    page.row("𝑏", 221, 212)
    page.row("(4)", 460, 195, ROMAN)
    assert page.formulas() == [r"f = \begin{cases} a \\ b \end{cases} \qquad \text{(4)}"]


@pytest.mark.parametrize(
    ("code", "font", "sign"),
    [
        ("\uf0ce", "SymbolMT", "∈"),
        ("\uf0f9", "SymbolMT", "⎤"),
        ("\uf02d", "Symbol", "−"),
        ("\xad", "PLMathSymbols10-Italic", "⩾"),
        ("q", "SymbolMT", "θ"),
        ("\uf04c", "MT-Extra", "⋯"),
        ("\uf021", "MT-Extra", "\ufffd"),
    ],
)
def test_the_codes_of_symbol_fonts_have_their_meaning(code, font, sign):
    assert true_character(code, False, font) == sign
