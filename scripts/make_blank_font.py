"""Writes the font of a searchable PDF's invisible text: `python -m scripts.make_blank_font`."""

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from docparse.writers.searchable.font import ABOVE, BELOW, EM, FILE, NAME, WIDTH


def main() -> None:
    # A line with no area paints nothing, yet gives a viewer a box to select.
    pen = TTGlyphPen(None)
    pen.moveTo((0, -BELOW))
    pen.lineTo((WIDTH, ABOVE))
    pen.closePath()
    glyphs = {".notdef": TTGlyphPen(None).glyph(), "blank": pen.glyph()}
    font = FontBuilder(EM, isTTF=True)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (WIDTH, 0)))
    font.setupHorizontalHeader(ascent=ABOVE, descent=-BELOW)
    font.setupNameTable({"familyName": NAME, "styleName": "Regular"}, mac=False)
    font.setupPost(keepGlyphNames=False)
    font.save(FILE)


if __name__ == "__main__":
    main()
