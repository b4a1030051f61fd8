"""Formulas from pixels: their glyphs are parsed alone, and layout treats them as a text layer's."""

import pytest

from docparse.layout import lay_out
from docparse.layout.maths import parse_formula
from docparse.page import Box, Font, Formula, Glyph, Page, Word

MATHS = Font(math=True)
SENTENCE = "This line of running text stands beside the formulas and fills the whole column"


def glyph(text, left, baseline, size=10):
    box = left, baseline - 0.7 * size, left + size / 2, baseline
    return Glyph(text, *box, baseline, size, MATHS)


def word(text, left, baseline, right=None, **more):
    right = right or left + 5 * len(text)
    return Word(text, left, baseline - 8, right, baseline + 2, baseline, 10, confidence=0.9, **more)


def line(text, left, baseline):
    words = []
    for part in text.split():
        words.append(word(part, left, baseline))
        left = words[-1].right + 3
    return words


def equation(x, y):
    """Returns the glyphs and the bar of "x² = 1/y"."""
    glyphs = [glyph("𝑥", x, y), glyph("2", x + 5, y - 4, 7), glyph("=", x + 12, y)]
    glyphs += [glyph("1", x + 21, y - 6), glyph("𝑦", x + 21, y + 7)]
    return glyphs, [Box(x + 20.5, y - 2.7, x + 26.5, y - 2.3)]


def parsed(x, y):
    return parse_formula(*equation(x, y), word("?", x, y, font=MATHS))


def unread(x, y):
    return [word("a=b+c/d+e", x, y, x + 70, font=MATHS, formula=Formula(""))]


def laid_out(words):
    page = Page(1, 612, 792, "ocr", line(SENTENCE, 72, 100) + words + line(SENTENCE, 72, 400))
    return lay_out([page]), page.warnings


def test_the_words_of_a_formula_stand_as_their_model_does():
    words = parsed(100, 200)
    assert [w.formula.latex for w in words] == ["x^2", r"= \frac{1}{y}"]
    assert {(w.baseline, w.size, w.confidence) for w in words} == {(200, 10, 0.9)}
    assert not words[0].glued


def test_a_lone_letter_is_a_formula():
    (only,) = parse_formula([glyph("𝑥", 100, 200)], [], word("?", 100, 200))
    assert only.formula.latex == "x"


@pytest.mark.parametrize("bars", [[], [*equation(100, 200)[1], Box(90, 215, 140, 215.4)]])
def test_a_missing_or_a_spare_bar_leaves_a_formula_unread(bars):
    assert parse_formula(equation(100, 200)[0], bars, word("?", 100, 200)) == []


def test_a_formula_stays_in_its_sentence():
    blocks, _ = laid_out(line("Hence", 72, 112) + parsed(100, 112) + line("holds.", 130, 112))
    assert [span["latex"] for span in blocks[0]["spans"] if "latex" in span] == [
        r"x^2 = \frac{1}{y}"
    ]


def test_numbered_rows_of_formulas_are_a_display_and_no_table():
    words = []
    for row in range(5):
        y = 140 + 30 * row
        words += parsed(150, y) + parsed(240, y) + line(f"({row + 1})", 420, y)
    blocks, warnings = laid_out(words)
    assert [block["type"] for block in blocks] == ["paragraph", "formula", "paragraph"]
    assert (blocks[1]["latex"].count(r"\frac{1}{y}"), warnings) == (10, [])


def test_an_unread_display_has_doubts():
    blocks, _ = laid_out(unread(200, 200))
    assert blocks[1]["type"] == "formula" and blocks[1]["doubts"] and "latex" not in blocks[1]


def test_an_unread_formula_in_a_sentence_is_warned_of_with_its_place():
    _, (warning,) = laid_out(line("And so we find", 72, 112) + unread(140, 112))
    assert (warning["code"], warning["boxes"]) == ("formula_unread", [[140, 104, 210, 114]])
