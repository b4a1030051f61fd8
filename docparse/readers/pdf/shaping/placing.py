"""Places the glyphs of a page's strings, by the matrices that PDFium has for their objects."""

import math
from typing import NamedTuple

from docparse.readers.pdf.frame import Matrix
from docparse.readers.pdf.shaping.faces import Face
from docparse.readers.pdf.shaping.streams import Show, Span

_SPACE = 32  # the code that word spacing applies to


class Setting(NamedTuple):
    """How one text object is set. Its glyphs are measured along and across its baseline."""

    row: int  # in `Objects`
    face: Face
    span: Span | None
    is_unpainted: bool  # as an OCR layer is, which has characters as typed and no real glyphs
    size: float
    cosine: float
    sine: float
    across: float

    def point(self, along: float, rise: float = 0) -> tuple[float, float]:
        """Returns the point in PDF space that lies so far along the baseline, and above it."""
        across = self.across + rise
        return along * self.cosine - across * self.sine, along * self.sine + across * self.cosine


class PlacedGlyph(NamedTuple):
    code: int
    start: float
    end: float
    setting: Setting

    @property
    def text(self) -> str:
        return self.setting.face.texts[self.code]


def place(
    show: Show, face: Face, row: int, matrix: Matrix, is_unpainted: bool
) -> list[PlacedGlyph]:
    """Returns the glyphs of one text object, each with its place along the baseline."""
    a, b, c, d, x, y = matrix
    _, size, character_spacing, word_spacing = show.state
    if not (stretch := math.hypot(a, b)) or not size:
        return []
    # OCR layers write Arabic from the right with a matrix that mirrors it.
    is_mirrored = a * size < 0 < d * size and abs(b) < abs(a)
    stretch *= -1 if is_mirrored != (size < 0) else 1
    cosine, sine = a / stretch, b / stretch
    height = max(abs((a * d - b * c) / stretch * size), 0.01)
    setting = Setting(
        row, face, show.span, is_unpainted, height, cosine, sine, y * cosine - x * sine
    )
    along, glyphs = x * cosine + y * sine, []
    for part in show.parts:
        if isinstance(part, float):
            along -= part / 1000 * size * stretch
            continue
        for code in face.codes(part):
            end = along + face.width(code) * size * stretch
            glyphs.append(PlacedGlyph(code, min(along, end), max(along, end), setting))
            is_space = code == _SPACE and not face.is_composite
            along = end + (character_spacing + word_spacing * is_space) * stretch
    return glyphs
