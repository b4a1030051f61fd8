"""Catches fonts whose glyphs are mapped to the wrong characters.

A few wrong glyphs are learned from OCR's reading of their lines. Where most are wrong, OCR's words
replace the font's. A page whose fonts give no cause loads no OCR.
"""

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING

import pypdfium2 as pdfium

from docparse.layout.geometry import around
from docparse.options import Options
from docparse.page import Box, Page
from docparse.readers.pdf import legibility
from docparse.readers.pdf.calls import LOCK
from docparse.readers.pdf.font_check import causes
from docparse.readers.pdf.font_check.line_ocr import read_strips
from docparse.readers.pdf.frame import shown_frame
from docparse.readers.pdf.objects import read_objects
from docparse.readers.pdf.sources import CharacterSource

if TYPE_CHECKING:
    from docparse.readers.pdf.font_check.voting import Key
    from docparse.readers.pdf.shaping.placing import PlacedGlyph

_FEW = 0.4  # of a font's glyphs on a page: with more in doubt, too few are left to go by
_FEWEST_GLYPHS = 20  # of a font, for that to tell
_SAMPLE = 8  # lines by which a font is judged


class FontCheck:
    """Checks the fonts of one document, and remembers its verdicts from page to page."""

    def __init__(self, text: CharacterSource, options: Options) -> None:
        self._text, self._options = text, options
        self._looks: Counter[Key] = Counter()
        self._cleared: set[str] = set()  # the names of fonts that are mapped rightly
        self._is_legible: dict[str, bool] = {}  # of each that is not: whether OCR reads it

    def checked(self, page: Page, source: pdfium.PdfPage, read: Callable[[], Page]) -> Page:
        """Returns the page corrected as far as can be, with a warning of the rest.

        `read` reads the page anew.
        """
        if page.is_recognised or self._options.ocr == "always":
            return page
        misencoded = causes.misencoded_fonts(page.words, self._cleared)
        misencoded |= (
            self._is_legible.keys() & {word.font.name for word in page.words}
            if self._is_legible
            else set()
        )
        has_gaps = causes.has_unknown_letters(" ".join([word.text for word in page.words]))
        if not (misencoded or has_gaps or self._text.glyphs) or legibility.is_garbled(page):
            return page
        with LOCK:
            view = shown_frame(source)
            glyphs = self._text.glyphs
            if (is_plain := not glyphs) and has_gaps:
                glyphs = self._text.find_glyphs(page.number, read_objects(source))
        corner = Box(0, 0, 1, 2)
        can_look = self._options.ocr != "never" and page.to_view(corner) == corner
        misencoded |= _mostly_doubtful(glyphs) - self._cleared
        glyphs = [g for g in glyphs if g.setting.face.name not in misencoded and not g.setting.span]
        has_changed = False
        if can_look and not view.turns and any(g.code in g.setting.face.doubts for g in glyphs):
            from docparse.readers.pdf.font_check.glyph_check import look_at_glyphs

            has_changed = look_at_glyphs(glyphs, self._looks, source, view, self._options)
        mended = {f.name for f in {glyph.setting.face for glyph in glyphs} if f.texts != f.stated}
        if has_changed or (mended and is_plain):
            self._text.mended |= mended
            page = read()
        if unsure := _unsure(glyphs):
            message = f"{len(unsure)} of its letters are in a font that misnames some"
            names, letters = {g.setting.face.name for g in unsure}, {g.text for g in unsure}
            words = (w for w in page.words if w.font.name in names)
            boxes = [around([w]) for w in words if any(text in w.text for text in letters)]
            page.warn("wrong_characters", f"{message}, and may be wrong.", boxes)
        if misencoded:
            self._reread(page, misencoded, source, can_look)
        return page

    def _reread(self, page: Page, fonts: set[str], source: pdfium.PdfPage, can_look: bool) -> None:
        from docparse.readers.pdf.font_check import rereading

        for name in sorted(fonts - self._is_legible.keys()) if can_look else ():
            sample = sorted(rereading.phrases_of(page.words, {name}), key=len)[-_SAMPLE:]
            if sample:
                strips = list(map(rereading.strip_of, sample))
                readings, _ = read_strips(source, strips, self._options)
                if rereading.agrees(sample, readings):
                    self._cleared.add(name)
                else:
                    self._is_legible[name] = rereading.is_legible(readings)
        fonts = (fonts - self._cleared) & {word.font.name for word in page.words}
        legible = {name for name in fonts if can_look and self._is_legible.get(name)}
        if phrases := rereading.phrases_of(page.words, legible):
            strips = list(map(rereading.strip_of, phrases))
            readings, scale = read_strips(source, strips, self._options)
            page.words = rereading.with_words_read(page.words, phrases, readings, scale)
            message = "a font gives the wrong characters, so its lines were read by OCR."
            page.warn("reread_by_ocr", message, map(around, phrases))
        if fonts - legible:
            cure = "turn OCR on" if self._options.ocr == "never" else "try a vision model"
            message = f"a font seems to give the wrong characters; {cure} to read its lines."
            phrases = rereading.phrases_of(page.words, fonts - legible)
            page.warn("wrong_characters", message, map(around, phrases))


def _mostly_doubtful(glyphs: list["PlacedGlyph"]) -> set[str]:
    own = [glyph for glyph in glyphs if not glyph.setting.span and not glyph.text.isspace()]
    counts = Counter(glyph.setting.face.name for glyph in own)
    doubts = Counter(g.setting.face.name for g in own if g.code in g.setting.face.doubts)
    return {
        name
        for name, count in counts.items()
        if count >= _FEWEST_GLYPHS and doubts[name] > _FEW * count
    }


def _unsure(glyphs: list["PlacedGlyph"]) -> list["PlacedGlyph"]:
    """Returns those whose text is in doubt and looks right. The others are counted as unknown."""
    return [
        glyph
        for glyph in glyphs
        if (face := glyph.setting.face).doubts
        and face.is_scrambled
        and glyph.code in face.doubts
        and face.is_plausible(glyph.code)
    ]
