import itertools
import re
from collections import Counter
from random import Random

import pytest

from docparse.layout import lay_out
from docparse.page import Box, Font, Page, Shape, Word

FONTS = [
    Font("Serif"),
    Font("Serif"),
    Font("Bold", bold=True),
    Font("Mono", mono=True),
    Font("Math", math=True),
]
SIGNS = ["•", "$", ")", "=", "1.", "a)", "(3)", "....", "Table 2:", "-", "7", "W"]


def random_page(rng, number, names):
    """Paragraphs, tables, rules and shapes, thrown over one another. Each name is used once."""
    page = Page(number, 612, 792, rng.choice(["text-layer", "ocr"]))
    for _ in range(rng.randint(1, 9)):
        left, top = rng.uniform(0, 400), rng.uniform(0, 700)
        size, font = rng.choice([6, 10, 10, 10, 18, 40]), rng.choice(FONTS)
        gap, pitch = size * rng.choice([0.3, 0.3, 1, 3]), size * rng.uniform(0.9, 2.2)
        columns, rows, ruled = rng.randint(1, 8), rng.randint(1, 12), rng.random() < 0.4
        step = 3 * size + gap
        for row, column in itertools.product(range(rows), range(columns)):
            x, y = left + column * step, top + row * pitch
            if rng.random() < 0.9:
                text = rng.choice(SIGNS) if rng.random() < 0.12 else next(names)
                page.words.append(
                    Word(text, x, y - 0.8 * size, x + 3 * size, y + 0.2 * size, y, size, font)
                )
            if ruled and rng.random() < 0.9:
                page.rules += [
                    Box(x - 1, y - size, x + step, y - size),
                    Box(x - 1, y - size, x - 1, y - size + pitch),
                ]
    for _ in range(rng.randint(0, 5)):
        x, y = rng.uniform(0, 500), rng.uniform(0, 700)
        box = Box(x, y, x + rng.uniform(2, 300), y + rng.uniform(2, 200))
        page.shapes.append(Shape(*box, rng.random() < 0.5, rng.choice([None, 0x3366CC])))
        page.pictures += [box] * (rng.random() < 0.3)
    if rng.random() < 0.3:
        rng.shuffle(page.words)
    return page


@pytest.mark.parametrize("seed", range(8))
def test_every_word_lands_in_exactly_one_block(seed):
    rng = Random(seed)
    for _ in range(25):
        names = (rng.choice(["q{}", "Q{}", "{}"]).format(n) for n in itertools.count(10_000))
        pages = [random_page(rng, number, names) for number in range(1, rng.randint(2, 4))]
        given = Counter(
            re.findall(r"1\d{4}", " ".join(w.text for page in pages for w in page.words))
        )
        found = Counter()
        for block in lay_out(pages):
            cells = itertools.chain(*block.get("rows", ()))
            found.update(re.findall(r"1\d{4}", " ".join([block.get("text", ""), *cells])))
            assert all(
                0 <= s["start"] < s["end"] <= len(block["text"]) for s in block.get("spans", ())
            )
        assert found == given


def test_a_word_of_no_width_at_a_table_s_left_is_kept():
    def word(text, x, y, width):
        return Word(text, x, y, x + width, y + 10, y + 8, 10)

    cells = [word(t, x, y, 30) for y in (200, 216, 232) for t, x in (("Fuel", 150), ("120", 300))]
    rules = [Box(70, y, 400, y) for y in (196, 213, 246)]
    blocks = lay_out([Page(1, 612, 792, "text-layer", [word("x", 72, 200, 0), *cells], rules)])
    assert "x" in [cell for block in blocks for cell in block.get("rows", [[block.get("text")]])[0]]
