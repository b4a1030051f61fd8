"""Pages of mathematics that are built glyph by glyph."""

from docparse.layout import lay_out
from docparse.layout.maths import read_formulas
from docparse.page import Box, Font, Glyph, Page, Word

CAMBRIA, SYMBOL = Font("CambriaMath", math=True), Font("SymbolMT", math=True)
ROMAN, ITALIC = Font("Times"), Font("Times-Italic", italic=True)


class Drawing:
    def __init__(self):
        self.glyphs, self.rules = {}, []
        self.prose(100)

    def put(self, text, x, y, font=CAMBRIA, size=10, ink=(0.7, 0), width=None):
        """Draws a word of one glyph. `ink` is how far it reaches up and down, in font sizes."""
        right = x + (width or size * len(text) / 2)
        word = Word(text, x, y - 0.8 * size, right, y + 0.2 * size, y, size, font)
        self.glyphs[word] = [
            Glyph(text, x, y - ink[0] * size, right, y + ink[1] * size, y, size, font)
        ]

    def row(self, text, x, y, font=CAMBRIA):
        for sign in text:
            if sign != " ":
                self.put(sign, x, y, font)
            x += 2.5 if sign == " " else 5

    def prose(self, y):
        for index, text in enumerate(("these words make a line of running text " * 2).split()):
            self.put(text, 72 + 28 * index, y, ROMAN, width=25)

    def frame(self, left, top, right, bottom):
        self.rules += [Box(left, y, right, y + 0.5) for y in (top, bottom)]
        self.rules += [Box(x, top, x + 0.5, bottom + 0.5) for x in (left, right - 0.5)]

    def glyphs_of(self, word):
        box = word.left, word.top, word.right, word.bottom
        return self.glyphs.get(word, [Glyph(word.text, *box, word.baseline, word.size, word.font)])

    def read(self):
        page = Page(1, 612, 792, "text-layer", list(self.glyphs), self.rules)
        page.glyphs_of = self.glyphs_of
        return read_formulas(page)

    def formulas(self):
        self.prose(400)
        page = Page(1, 612, 792, "text-layer", list(self.glyphs), self.rules)
        page.glyphs_of = self.glyphs_of
        blocks = lay_out([page])
        assert not page.warnings
        assert {block["type"] for block in blocks[1:-1]} == {"formula"}
        return [block.get("latex") for block in blocks[1:-1]]
