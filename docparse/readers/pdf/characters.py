"""A page's text layer as arrays, with a row for each character that leaves ink."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

from docparse.page import Font
from docparse.readers.pdf import calls, fonts, maths_fonts
from docparse.readers.pdf.calls import Handle

SLANTED = 4  # a direction that is none of the four right angles
_SPACE, _ZERO_WIDTH = 1, 2
_KINDS = np.zeros(0x10000, np.uint8)
_KINDS[[9, 10, 13, 32, 0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000]] = _SPACE
_KINDS[[0x200B, 0x200E, 0x200F, 0xFEFF]] = _ZERO_WIDTH
_ORNAMENTS = frozenset("•◦∙·∗†‡§¶□■°®©™\uf0b7\uf0a7\uf020")
_STRIDE = 6
_OUTLINED = raw.FPDF_TEXTRENDERMODE_FILL_STROKE


@dataclass
class Runs:
    """One row for each text object: a stretch of characters in one font, on one baseline."""

    handles: list[Handle]
    fonts: list[Font]
    style: NDArray[Any]  # an index into `fonts`
    size: NDArray[Any]
    origin: NDArray[Any]
    direction: NDArray[Any]  # anticlockwise right angles in PDF space, or SLANTED
    angle: NDArray[Any]
    invisible: NDArray[Any]


@dataclass
class Characters:
    codes: NDArray[Any]
    corners: NDArray[Any]  # two opposite ones, in PDF space
    run: NDArray[Any]
    space_before: NDArray[Any]  # the file has a space there
    gap_before: NDArray[Any]  # the file has a space there, or PDFium guesses one
    runs: Runs
    ink: NDArray[Any] | None = None  # as `corners`, but tight; only on a page with mathematics

    def take(self, chosen: NDArray[Any]) -> "Characters":
        if chosen.dtype == bool and chosen.all():
            return self
        columns = (self.codes, self.corners, self.run, self.space_before, self.gap_before)
        codes, corners, run, space_before, gap_before = (column[chosen] for column in columns)
        ink = None if self.ink is None else self.ink[chosen]
        return Characters(codes, corners, run, space_before, gap_before, self.runs, ink)


def read_characters(page: pdfium.PdfPage) -> Characters | None:
    text_page = page.get_textpage()
    try:
        return _read(calls.handle(text_page.raw), text_page.count_chars())
    finally:
        text_page.close()


def _read(text_page: Handle, count: int) -> Characters | None:
    codes = calls.results(calls.character_code, text_page, range(count), np.uint32)
    kinds = _KINDS[np.minimum(codes, 0xFFFF)]
    _join_surrogates(codes, kinds)
    spaces = np.flatnonzero(kinds == _SPACE)
    guessed = calls.results(calls.character_is_generated, text_page, spaces.tolist(), np.int32)
    if brackets := _brackets_among_spaces(text_page, codes, spaces[guessed == 0]):
        kinds[brackets] = 0
        spaces, guessed = spaces[kinds[spaces] != 0], guessed[kinds[spaces] != 0]
    inked = np.flatnonzero(kinds == 0)
    handles = _text_objects(text_page, inked, codes[inked])
    inked, handles = inked[handles != 0], handles[handles != 0]
    if not len(inked):
        return None

    def follows(positions: NDArray[Any]) -> NDArray[Any]:
        return np.asarray(np.diff(np.searchsorted(positions, inked), prepend=0) > 0)

    starts = np.concatenate([[True], handles[1:] != handles[:-1]])
    inputs: list[Iterable[Any]] = [repeat(text_page), inked.tolist()]
    corners = calls.outputs(calls.character_box, inputs, (len(inked), 4), np.float32)
    characters = Characters(
        codes=np.where(codes[inked] > 0x10FFFF, 0xFFFD, codes[inked]).astype(np.uint32),
        corners=_finite(corners),
        run=np.cumsum(starts) - 1,
        space_before=follows(spaces[guessed == 0]),
        gap_before=follows(spaces),
        runs=_runs(text_page, inked[starts].tolist(), list(map(Handle, handles[starts].tolist()))),
    )
    if _decode_maths(text_page, inked, characters):
        ink = calls.outputs(calls.character_ink, inputs, (len(inked), 4), np.float64, pointers=4)
        characters.ink = _finite(ink[:, [0, 2, 1, 3]])
    return characters


def _join_surrogates(codes: NDArray[Any], kinds: NDArray[Any]) -> None:
    """PDFium gives some characters beyond U+FFFF as two."""
    high = np.flatnonzero(codes[:-1] >> 10 == 0xD800 >> 10)
    high = high[codes[high + 1] >> 10 == 0xDC00 >> 10]
    codes[high] = 0x10000 + ((codes[high] & 0x3FF) << 10 | codes[high + 1] & 0x3FF)
    kinds[high + 1] = _ZERO_WIDTH


def _brackets_among_spaces(
    text_page: Handle, codes: NDArray[Any], spaces: NDArray[Any]
) -> list[int]:
    """TeX's extension fonts have brackets at the codes of white space."""
    suspects = spaces[codes[spaces] <= ord(" ")]
    lacking = calls.results(calls.character_lacks_value, text_page, suspects.tolist(), np.int32)
    found = []
    for index in suspects[lacking == 1].tolist():
        font = fonts.describe(calls.text_font(Handle(calls.character_object(text_page, index))))
        if (family := maths_fonts.family_of(font.name)) and family.is_extension:
            found.append(index)
    return found


def _decode_maths(text_page: Handle, indexes: NDArray[Any], characters: Characters) -> bool:
    """Corrects the codes in maths fonts, and says whether they give more than bullets."""
    runs = characters.runs
    if not any(is_maths := [font.math for font in runs.fonts]):
        return False
    styles = runs.style[characters.run]
    chosen = np.flatnonzero(np.array(is_maths)[styles])
    lacking = calls.results(
        calls.character_lacks_value, text_page, indexes[chosen].tolist(), np.int32
    )
    true = [
        maths_fonts.true_character(chr(code), lacks != 1, runs.fonts[style].name)
        for code, lacks, style in zip(
            characters.codes[chosen].tolist(),
            lacking.tolist(),
            styles[chosen].tolist(),
            strict=True,
        )
    ]
    characters.codes[chosen] = list(map(ord, true))
    return not _ORNAMENTS.issuperset(true)


def _text_objects(text_page: Handle, indexes: NDArray[Any], codes: NDArray[Any]) -> NDArray[Any]:
    """Each character's object. Between two samples in one object, the rest are in it too."""

    def look_up(chosen: NDArray[Any]) -> NDArray[Any]:
        return calls.results(calls.character_object, text_page, chosen.tolist(), np.uint64)

    if len(indexes) < 100 or np.any((codes >= 0x590) & (codes < 0x900)):  # PDFium reorders these
        return look_up(indexes)
    samples = look_up(indexes[::_STRIDE])
    handles = samples.repeat(_STRIDE)[: len(indexes)]
    unsure = np.append(samples[1:] != samples[:-1], True).repeat(_STRIDE)[: len(indexes)]
    unsure[::_STRIDE] = False
    handles[unsure] = look_up(indexes[unsure])
    return handles


def _runs(text_page: Handle, firsts: list[int], handles: list[Handle]) -> Runs:
    count = len(firsts)
    inputs: list[Iterable[Any]] = [repeat(text_page), firsts]
    matrix = calls.outputs(calls.character_matrix, inputs, (count, 6), np.float32)
    nominal = calls.results(calls.character_size, text_page, firsts, np.float64)
    a, b, c, d = _finite(matrix.T[:4] * np.where(nominal == 0, 1, nominal))
    # The height across the baseline, which neither slant nor condensing changes.
    size = np.abs(a * d - b * c) / np.maximum(np.hypot(a, b), 1e-9)
    angle = np.arctan2(b, a)
    quarters = angle / (np.pi / 2)
    square = np.abs(quarters - np.round(quarters)) < 0.07
    colours = calls.outputs(calls.object_fill, [handles], (count, 4), np.uint32, pointers=4)
    modes = np.fromiter(map(calls.text_render_mode, handles), np.int32, count)
    packed = colours[:, 0] << 16 | colours[:, 1] << 8 | colours[:, 2]
    keys = zip(map(calls.text_font, handles), packed.tolist(), modes.tolist(), strict=True)
    styles: dict[tuple[int, int, int], int] = {}
    style = np.array([styles.setdefault(key, len(styles)) for key in keys])
    origin = calls.outputs(calls.character_origin, inputs, (count, 2), np.float64, pointers=2)
    return Runs(
        handles=handles,
        fonts=[_font(*key) for key in styles],
        style=style,
        size=np.maximum(size, 0.01),
        origin=_finite(origin),
        direction=np.where(square, np.round(quarters).astype(int) % 4, SLANTED),
        angle=angle,
        invisible=(modes == raw.FPDF_TEXTRENDERMODE_INVISIBLE) | (colours[:, 3] == 0),
    )


def _finite(values: NDArray[Any]) -> NDArray[Any]:
    return np.where(np.abs(values) < 1e7, values, 0).astype(np.float64)


def _font(handle: int, colour: int, mode: int) -> Font:
    font = fonts.describe(handle)
    is_invisible = mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE
    return font._replace(colour=colour, bold=font.bold or mode == _OUTLINED, invisible=is_invisible)
