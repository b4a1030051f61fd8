"""From symbols, placed by hand as the network might measure them, to LaTeX."""

from itertools import groupby
from operator import attrgetter
from random import Random

import numpy as np
import pytest
from PIL import Image

from docparse.ocr.maths import network
from docparse.ocr.maths.evidence import has_proof
from docparse.ocr.maths.fences import with_huge_brackets
from docparse.ocr.maths.finding import Frame, Look
from docparse.ocr.maths.grouping import find_groups
from docparse.ocr.maths.items import Bar, Symbol, symbol_from_ink
from docparse.ocr.maths.leftovers import is_inked, with_leftovers
from docparse.ocr.maths.marks import Marks
from docparse.ocr.maths.network import FONT_SIZE, Role
from docparse.ocr.maths.placeholders import fill_placeholders
from docparse.ocr.maths.rows import settle_roles
from docparse.page import Box, Page, Word
from tests.ocr.printing import font

SUP = {"role": Role.SUPERSCRIPT, "size": 0.65}
FLAT = {"−": (0.27, 0.23), "=": (0.36, 0.14), "+": (0.55, -0.05), ".": (0.1, 0), ",": (0.1, -0.15)}


def row(text, x=0.0, y=0.0, size=1.0, role=Role.BASE, italic=True, in_formula=1.0, or_else=None):
    """Symbols half an em wide, on the baseline `y`. Lengths are in ems."""
    symbols = []
    for index, character in enumerate(text):
        if character != " ":
            chances = np.zeros(len(network.SYMBOLS), np.float32)
            for name, chance in ({character: 0.9} | (or_else or {}).get(character, {})).items():
                chances[network.SYMBOLS.index(name)] = chance
            up, down = FLAT.get(character, (0.75, -0.25) if character in "()[]" else (0.6, 0))
            left, alphabet = x + 0.55 * size * index, "ITALIC" * (italic and character.isalpha())
            place = left, y - up * size, left + 0.5 * size, y - down * size, y, size
            scaled = (FONT_SIZE * length for length in place)
            symbols.append(Symbol(character, 0.9, chances, alphabet, role, in_formula, *scaled))
    return symbols


def tall(text, left, top, right, bottom):
    [symbol] = row(text)
    symbol.left, symbol.top, symbol.right, symbol.bottom = np.multiply(
        (left, top, right, bottom), FONT_SIZE
    )
    return [symbol]


def bar(left, right, y=-0.25, divides=True):
    return [
        Bar(left * FONT_SIZE, y * FONT_SIZE - 0.5, right * FONT_SIZE, y * FONT_SIZE + 0.5, divides)
    ]


def words(*parts):
    items = sorted((item for part in parts for item in part), key=lambda item: item.left)
    symbols, bars = ([i for i in items if isinstance(i, kind)] for kind in (Symbol, Bar))
    groups = find_groups(symbols, bars, FONT_SIZE)
    maths = Look(groups, symbols, FONT_SIZE, Frame(), np.zeros((9, 9)), []).mathematics()
    page = Page(1, 1000, 1000, "ocr")
    for number, formula in enumerate(maths.formulas):
        page.words.append(Word(f"\ufffc{number}", *formula.box, formula.baseline, formula.size))
    fill_placeholders(page, maths, 1)
    return page.words


def latex(*parts):
    """That of each formula, from the top. Their words have their sizes and baselines."""
    formulas = groupby(sorted(words(*parts), key=attrgetter("baseline")), attrgetter("baseline"))
    return ["".join(w.formula.latex for w in some).replace(" ", "") for _, some in formulas]


def test_a_wavering_baseline_makes_no_scripts():
    assert latex(row("a+", y=0.08), row("b=", 1.1, -0.06), row("c", 2.2, 0.07)) == ["a+b=c"]


def test_a_fraction_that_a_warped_page_lifts_off_the_axis_is_no_exponent():
    fraction = row("a", 1.4, -0.9), bar(1.2, 2.1, -0.53), row("b", 1.4, 0.35)
    assert latex(row("y="), *fraction) == [r"y=\frac{a}{b}"]


def test_a_numerator_that_is_off_centre_is_still_one():
    assert latex(row("y="), row("1", 1.3, -0.6), bar(1.2, 3.4), row("a+b", 1.7, 0.6)) == [
        r"y=\frac{1}{a+b}"
    ]


def test_of_two_piled_fractions_of_one_width_only_one_holds_the_other():
    piled = row("a", 1.2, -1.2), bar(1.1, 1.8, -1), row("b", 1.2, -0.35, 0.7), bar(1.1, 1.9)
    assert latex(row("x="), *piled, row("c", 1.2, 0.5)) == [r"x=\frac{\frac{a}{b}}{c}"]


def test_the_rule_under_a_sum_is_no_fraction():
    assert latex(row("+x+y"), bar(0, 2.3, 0.25), row("+x−y+z", 0, 1.15)) == ["+x+y", "+x-y+z"]


def test_piled_figures_in_an_exponent_get_the_bar_that_ink_blotted_out():
    tiny = {"role": Role.SUPERSCRIPT, "size": 0.45}
    assert latex(row("x"), row("3", 0.6, -0.68, **tiny), row("2", 0.6, -0.3, **tiny)) == [
        r"x^{\frac{3}{2}}"
    ]


@pytest.mark.parametrize(
    ("after", "wanted"), [("12+x", r"\sqrt{12}+x"), ("(a+b)+x", r"\sqrt{(a+b)}+x")]
)
def test_a_root_with_no_bar_covers_one_term(after, wanted):
    assert latex(tall("√", 0, -0.85, 0.8, 0.2), row(after, 0.85)) == [wanted]


def test_a_root_covers_what_the_pieces_of_its_bar_do():
    pieces = bar(0.8, 1.5, -0.85, False), bar(2, 2.5, -0.85, False)
    assert latex(tall("√", 0, -0.85, 0.8, 0.2), row("a+b", 0.85), *pieces) == [r"\sqrt{a+b}"]


def test_a_root_covers_a_last_exponent_that_its_bar_stops_short_of():
    root = tall("√", 0, -1, 0.8, 0.2), bar(0.8, 2.45, -1, False)
    assert latex(*root, row("a+b", 0.85), row("2", 2.5, -0.35, **SUP)) == [r"\sqrt{a+b^2}"]


def test_pieces_of_a_root_are_no_symbols():
    root = tall("√", 0, -0.85, 0.8, 0.2), bar(0.8, 1.4, -0.85, False)
    pieces = tall("∧", -0.1, -0.3, 0.3, 0.1), tall("¯", 0.9, -0.87, 1.3, -0.83)
    assert latex(*root, row("2", 0.85), *pieces) == [r"\sqrt{2}"]


def test_a_likely_name_of_a_function_wins_over_a_misread_letter():
    name = row("8in", italic=False, or_else={"8": {"s": 0.1}})
    assert latex(name, row("x=y", 1.9)) == [r"\sinx=y"]


def test_an_upright_o_in_a_number_is_a_zero():
    assert latex(row("1o", italic=False), row("+x", 1.1)) == ["10+x"]


def test_the_reading_that_balances_the_brackets_wins():
    assert latex(row("[a+b|=c", or_else={"|": {"]": 0.05}})) == ["[a+b]=c"]


def test_a_bracket_taken_for_prose_still_closes_its_formula():
    assert latex(row("f(x"), row(")", 1.65, in_formula=0.01)) == ["f(x)"]


def test_a_lone_italic_letter_is_a_variable_only_between_upright_words():
    for italic, wanted in ((False, ["t"]), (True, [])):
        prose = row("of", italic=italic, in_formula=0) + row(
            "is", 2.25, italic=italic, in_formula=0
        )
        assert latex(prose, row("t", 1.4, in_formula=0.05)) == wanted


def test_a_point_and_a_bar_that_the_network_missed_are_found_in_the_ink():
    symbols = row("1", 1, 2) + row("5", 1.8, 2) + row("a", 4, 1.5) + row("b", 4, 2.5)
    ink = np.zeros((100, 200), np.float32)
    ink[51:55, 44:47] = ink[46:48, 108:126] = ink[10:22, 170:178] = 1
    symbols, bars, rest = with_leftovers(Marks(ink > 0), symbols, [], FONT_SIZE)
    assert "".join(symbol.text for symbol in symbols) == "1.5ab"
    assert ([bar.divides for bar in bars], rest) == ([True], [(170, 10, 178, 22)])


def test_a_formula_with_unread_ink_is_doubted():
    symbols = row("x+y")
    groups, mark = find_groups(symbols, [], FONT_SIZE), Box(10, -12, 14, -8)
    clean, marked = (
        Look(groups, symbols, FONT_SIZE, Frame(), np.zeros((9, 9)), marks).mathematics().formulas[0]
        for marks in ([], [mark])
    )
    assert marked.chance < 0.5 < clean.chance


def test_three_dots_are_one_symbol():
    assert latex(row("a+...+b")) == [r"a+\ldots+b"]


def test_an_exercises_number_and_the_sentences_comma_stay_outside():
    assert latex(row("12. x=y,")) == ["x=y"]


def test_an_equations_number_stays_outside_but_an_argument_does_not():
    assert latex(row("x=y (1)")) == ["x=y"]
    assert latex(row("x=f(1)")) == ["x=f(1)"]


def test_a_number_is_in_a_formula_whole():
    assert latex(row("x=0"), row(".57", 1.65, in_formula=0.01)) == ["x=0.57"]


def test_the_limits_of_two_sums_side_by_side_stay_apart():
    small = {"role": Role.LIMIT, "size": 0.65}
    sums = tall("∑", 0, -0.95, 1.2, 0.45), tall("∑", 1.35, -0.95, 2.55, 0.45)
    limits = row("t=1", 0.05, 1.05, **small), row("v=1", 1.4, 1.05, **small)
    assert latex(*sums, *limits, row("x", 2.75)) == [r"\sum_{t=1}\sum_{v=1}x"]


@pytest.mark.parametrize("bracket", "()[]{}")
def test_a_huge_bracket_is_named_by_its_shape_in_place_of_its_pieces(bracket):
    glyph = font(400, "LiberationSerif-Regular").getmask(bracket)
    drawn = Image.frombytes("L", glyph.size, bytes(glyph))
    ink = np.asarray(drawn.crop(drawn.getbbox()).resize((22, 200))) > 110
    [found] = with_huge_brackets(Marks(ink), tall("|", 0.2, 1, 0.5, 3), FONT_SIZE)
    assert (found.text, found.bottom - found.top > 190) == (bracket, True)


def test_tall_brackets_hold_the_columns_of_a_matrix_together():
    cells = row("a    b", 0.6, -0.6), row("c    d", 0.6, 0.6)
    [found] = latex(tall("(", 0, -1.45, 0.4, 0.95), *cells, tall(")", 4.1, -1.45, 4.5, 0.95))
    assert found == r"\begin{pmatrix}a&b\\c&d\end{pmatrix}"


@pytest.mark.parametrize("text", ["1998", "3/4", "12−15"])
def test_numbers_dates_and_ranges_are_left_to_the_line_recogniser(text):
    assert not latex(row(text))


def test_any_scatter_of_symbols_gives_words_and_no_error():
    rng, count = Random(0), 0
    for _ in range(150):
        parts = [
            bar(
                x := rng.uniform(0, 3),
                x + rng.uniform(0.3, 3),
                rng.uniform(-1, 1),
                rng.random() < 0.6,
            )
        ]
        for _ in range(rng.randint(1, 8)):
            text = "".join(rng.choices("x2+−=()√∫.,′¯{|", k=rng.randint(1, 3)))
            place = rng.uniform(0, 4), rng.uniform(-1, 1), rng.choice((1, 0.7, 2.5))
            parts.append(row(text, *place, rng.choice(list(Role))))
        found = words(*parts)
        assert all(word.formula and word.text for word in found)
        count += len(found)
    assert count > 100


def test_a_bar_with_no_ink_is_dropped():
    ink = np.zeros((100, 200), np.bool_)
    ink[40:42, 10:20] = True
    worn, guessed = bar(0.3, 2, 1.5) + bar(3, 5, 1.5)
    assert with_leftovers(Marks(ink), [], [worn, guessed], FONT_SIZE)[1] == [worn]


def test_a_smaller_script_of_a_script_is_one_though_it_is_measured_level():
    inner = row("r", 0.92, -0.4, 0.48, Role.INNER_SUBSCRIPT)
    assert latex(row("C"), row("M", 0.55, -0.4, **SUP), inner) == ["C^{M_r}"]


def test_a_third_level_of_scripts_is_kept():
    inner = [
        row(c, x, y, 0.5, Role.INNER_SUBSCRIPT) for c, x, y in (("r", 0.92, 0.4), ("0", 1.2, 0.55))
    ]
    assert latex(row("t"), row("B", 0.55, 0.25, 0.65, Role.SUBSCRIPT), *inner) == ["t_{B_{r_0}}"]


def test_a_half_open_interval_gets_its_square_bracket():
    assert latex(row("x=|0,T)", or_else={"|": {"[": 0.05}})) == ["x=[0,T)"]


def test_a_word_whose_last_letter_is_misread_is_no_formula():
    assert latex(row("follow", italic=False), row("8", 3.3, 0.15, 0.7, Role.SUBSCRIPT)) == []


def test_a_letter_of_full_size_is_no_script():
    symbols = row("x=") + row("y", 1.1, 0.1, 0.95, Role.SUBSCRIPT)
    settle_roles(symbols, FONT_SIZE)
    assert latex(symbols) == ["x=y"]


def test_a_comma_does_not_end_a_script():
    script = row("2,", 0.55, 0.15, 0.7, Role.SUBSCRIPT)
    assert latex(row("x"), script, row("y", 1.5)) == ["x_2,y"]


def test_an_accent_goes_to_its_letter_and_not_to_the_tall_bracket_beside_it():
    brackets = tall("(", 0.1, -1.1, 0.4, 0.4), tall(")", 2.3, -1.1, 2.6, 0.4)
    [found] = latex(*brackets, tall("\u20d7", 0.45, -1.15, 1, -1), row("a+b", 0.55))
    assert r"(\vec{a}+b" in found


def test_a_root_in_a_short_denominator_keeps_its_last_symbol():
    root = tall("√", 0.5, 0, 1, 1) + bar(1, 2.6, 0, divides=False) + row("x+1", 1, 0.85)
    assert latex(row("4x", 1.5, -0.6), bar(0, 4), root) == [r"\frac{4x}{\sqrt{x+1}}"]


def test_brackets_that_measure_unlike_still_hold_a_matrix():
    brackets = tall("[", 0, -1.65, 0.4, 1.15), tall("]", 2.8, -1.4, 3.2, 0.9)
    [found] = latex(*brackets, row("a  b", 0.5, -0.65), row("c  d", 0.5, 0.65))
    assert found == r"\begin{bmatrix}a&b\\c&d\end{bmatrix}"


def test_a_symbol_needs_ink_darker_than_a_shadow():
    [symbol] = row("−", 1, 2)
    assert [is_inked(symbol, np.full((99, 99), ink)) for ink in (0.2, 0.6)] == [False, True]


def test_an_overline_is_followed_to_the_end_of_its_ink():
    ink = np.zeros((100, 200), np.bool_)
    ink[40:42, 10:120] = True
    [followed] = with_leftovers(Marks(ink), [], bar(0.4, 2, 1.5, divides=False), FONT_SIZE)[1]
    assert followed.right == 120


@pytest.mark.parametrize(("gap", "count"), [(48, 2), (30, 1)])
def test_a_bar_is_two_only_if_each_stretch_has_its_own_fraction(gap, count):
    ink = np.zeros((60, 100), bool)
    ink[29:31, 10:90] = True
    ink[:, gap : gap + 4] = False
    places = [(x, y) for x in (24, 66) for y in (12, 34)]
    marks = [Box(x, y, x + 10, y + 14) for x, y in places]
    symbols = [symbol_from_ink("2", mark, mark.bottom, 20, Role.BASE, 1) for mark in marks]
    _, bars, _ = with_leftovers(Marks(ink), symbols, [Bar(10, 29, 90, 31, True)], 20)
    assert len(bars) == count


def proves(*parts):
    symbols = sorted((symbol for part in parts for symbol in part), key=attrgetter("left"))
    return has_proof(find_groups(symbols, [], FONT_SIZE), symbols)


def test_a_rule_between_rows_of_columns_is_no_fraction():
    cells = [row(text, x, y) for y in (-0.6, 0.6) for x, text in ((0, "27"), (5, "35"))]
    assert latex(*cells, bar(0, 6.2)) == []


def test_an_amount_over_its_total_is_no_fraction():
    assert latex(row("4.1", 0.6, -0.6), row("687.7", 0, 0.6), bar(0, 2.8)) == []
    assert latex(row("4", 0, -0.6), row("7", 0, 0.6), bar(0, 0.5)) == [r"\frac{4}{7}"]


def test_a_marked_price_and_a_typed_rule_prove_nothing():
    assert not proves(row("7.92"), row("∗", 2.2, -0.4, **SUP))
    assert not proves(row("94"), row("===", 1.1, -0.4, **SUP))
    assert proves(row("1.5×10"), row("3", 3.3, -0.4, **SUP))


def test_one_clear_formula_among_scribbles_proves_nothing():
    scribbles = [row("z−e", 0, y, in_formula=0.6) for y in range(2, 16, 2)]
    assert proves(row("x=2"))
    assert not proves(row("x=2"), *scribbles)


def test_a_close_line_in_the_same_size_is_no_script():
    assert latex(row("12"), row("68", 1.1, -0.75, role=Role.SUPERSCRIPT)) == []
