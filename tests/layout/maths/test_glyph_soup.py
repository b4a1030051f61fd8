"""Whatever glyphs a page has, and however they lie, none is lost and the LaTeX is well formed."""

import re
from collections import Counter
from random import Random
from unicodedata import normalize

import pytest

from docparse.layout.maths import read_formulas
from docparse.layout.page_layout import lay_out_page
from docparse.page import Box, Font, Glyph, Page, Word

MATHS, TEXT = Font("CMSY10", math=True), Font("CMR10")
SIGNS = "αβγαβγ()[]{}|‖√∑∫=→−+,.′/⏟⎛⎝⎜╰╮\u0338\u0302\ufffd"
COUNTED = "αβγ23qwz"


def soup(seed):
    chance, glyphs, x = Random(seed), {}, 72.0
    for _ in range(60):
        size = chance.choice([10, 10, 10, 7, 7, 5])
        baseline = 300 + chance.choice([0, 0, 0, 0, -4, 2, -7, 7, 12])
        text, font = (chance.choice(SIGNS), MATHS)
        if chance.random() < 0.25:
            text, font = chance.choice(["2", "3", "lim", "qw", "z", "qwz", "of"]), TEXT
        left, tall = x + chance.choice([0, 0, 0, 2, 3, -3, -6]), chance.choice([1, 1, 1, 3])
        x = left + size * len(text) / 2
        box = left, baseline - 0.7 * size * tall, x, baseline + (tall - 1) * 0.45 * size
        glyphs[Word(text, *box, baseline, size, font)] = [Glyph(text, *box, baseline, size, font)]
    starts = [(chance.uniform(72, x), chance.choice([292, 297.5, 302])) for _ in range(6)]
    rules = [Box(left, y, left + chance.uniform(4, 30), y + 0.4) for left, y in starts]
    return Page(1, 612, 792, "text-layer", list(glyphs), rules, glyphs_of=glyphs.__getitem__)


def counted(words):
    return Counter(
        sign for word in words for sign in normalize("NFD", word.text) if sign in COUNTED
    )


@pytest.mark.parametrize("first_seed", [0, 100])
def test_no_glyph_is_lost_or_repeated_and_braces_pair_up(first_seed):
    formulas = 0
    for seed in range(first_seed, first_seed + 25):
        words = read_formulas(soup(seed)).words
        assert counted(words) == counted(soup(seed).words), seed
        for latex in (word.formula.latex for word in words if word.formula):
            bare, formulas = re.sub(r"\\[{}\\]", "", latex), formulas + 1
            assert bare.count("{") == bare.count("}"), seed
        assert lay_out_page(soup(seed)).drafts
    assert formulas > 30
