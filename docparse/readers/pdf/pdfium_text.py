"""Reads a page's characters from PDFium's text of it, and mends their codes and boxes."""

from itertools import pairwise
from typing import Any

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray

from docparse.readers.pdf import bulk, calls, fonts, maths_fonts, overhangs
from docparse.readers.pdf.calls import Handle
from docparse.readers.pdf.characters import Characters
from docparse.readers.pdf.measures import FIRST_WIDE
from docparse.readers.pdf.objects import Objects
from docparse.readers.pdf.runs import Runs, finite, read_runs, text_objects

_SPACE = 1  # a kind of character; those that leave ink are 0
_ZERO_WIDTH = 2  # another
_KINDS = np.zeros(0x10000, np.uint8)
_KINDS[[9, 10, 13, 32, 0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000]] = _SPACE
_KINDS[[0x200B, 0x200E, 0x200F, 0xFEFF]] = _ZERO_WIDTH
_QUOTES = "'’”"  # which are kerned away from an f
_LIGATURES = {"ff": "ﬀ", "fi": "ﬁ", "fl": "ﬂ", "ffi": "ﬃ", "ffl": "ﬄ"}
_LOWEST_INK = 1.0  # points: a space with higher ink is a letter
_SAMPLE = 40  # characters by which a page's widths are judged
_OVERLAPPED = 0.7  # of a letter's width: if the next mostly starts before it, widths are false
_BEARING = 0.06  # font sizes on each side of a letter's ink
_NO_GAP = 0.04  # font sizes: a space that leaves less is filled by ink
_BREADTHS = np.zeros(0x80, int)  # 1 for a narrow letter, and 2 for a wide one
_BREADTHS[list(b"iltr")] = 1
_BREADTHS[list(b"mnopdu")] = 2
_SAME_WIDTH = 0.04  # of their width, by which those differ in a fixed-width font
_FEWEST_LETTERS = 3  # of each kind, to tell that
_ABSORBED = 0xFEFF  # in place of a character that another now stands for
_ORNAMENTS = frozenset("•◦∙·∗†‡§¶□■°®©™\uf0b7\uf0a7\uf020")


def read_characters(
    page: pdfium.PdfPage, objects: Objects, exact: bool = False
) -> Characters | None:
    """Returns the page's characters, if it has any.

    `exact` finds the object of every character, which is slow where each has its own.
    """
    text_page = page.get_textpage()
    try:
        handle = calls.handle(text_page.raw)
        codes = _codes(handle, text_page.count_chars())
        characters = _read(handle, codes.copy(), objects, exact)
        if characters and len(blanked := _blanked_by_word(handle, codes, characters.runs)):
            codes[blanked] = 0xFFFD
            return _read(handle, codes, objects, exact)
        return characters
    finally:
        text_page.close()


def _blanked_by_word(text_page: Handle, codes: NDArray[Any], runs: Runs) -> NDArray[Any]:
    """Returns the letters of formulas to which some versions of Word give the value of a space."""
    if not any(font.math and font.name.startswith("Cambria") for font in runs.fonts):
        return np.empty(0, int)
    spaces = np.flatnonzero(codes == ord(" "))
    ink = bulk.outputs(calls.character_ink, text_page, spaces)
    return np.extract(np.abs(ink[:, 3] - ink[:, 2]) > _LOWEST_INK, spaces)


def _read(
    text_page: Handle, codes: NDArray[Any], objects: Objects, exact: bool
) -> Characters | None:
    kinds = _KINDS[np.minimum(codes, 0xFFFF)]
    _join_surrogates(codes, kinds)
    spaces = np.flatnonzero(kinds == _SPACE)
    typed = spaces[bulk.results(calls.character_is_generated, text_page, spaces) == 0]
    if brackets := _brackets_among_spaces(text_page, codes, typed):
        kinds[brackets] = 0
        spaces, typed = spaces[kinds[spaces] != 0], typed[kinds[typed] != 0]
    if not len(inked := np.flatnonzero(kinds == 0)):
        return None

    def follows(positions: NDArray[Any]) -> NDArray[Any]:
        found = np.zeros(len(inked) + 1, bool)
        found[np.searchsorted(inked, positions)] = True
        return found[:-1]

    corners = finite(bulk.outputs(calls.character_box, text_page, inked))
    handles, exact = text_objects(text_page, inked, codes[inked], corners, follows(spaces), exact)
    if not handles.all():
        inked, corners, handles = inked[handles != 0], corners[handles != 0], handles[handles != 0]
    if not len(inked):
        return None
    starts = np.concatenate([[True], handles[1:] != handles[:-1]])
    characters = Characters(
        codes=np.where(codes[inked] > 0x10FFFF, 0xFFFD, codes[inked]).astype(np.uint32),
        corners=corners,
        run=np.cumsum(starts) - 1,
        space_before=follows(typed),
        gap_before=follows(spaces),
        runs=read_runs(text_page, inked[starts], handles[starts], corners[starts]),
        is_exact=exact,
    )
    if _decode_maths(text_page, inked, characters):
        ink = bulk.outputs(calls.character_ink, text_page, inked)
        characters.ink = finite(ink[:, [0, 2, 1, 3]])
    _mend_false_widths(text_page, inked, characters)
    _uncover_spaces(text_page, inked, characters)
    _note_fixed_widths(characters)
    characters = _with_overhangs_mended(text_page, inked, characters, objects)
    return characters.take(characters.codes != _ABSORBED)


def _codes(text_page: Handle, count: int) -> NDArray[Any]:
    """Returns each character's code: in one call, if the page's text has one unit for each."""
    units = np.zeros(2 * count + 2, np.uint16)
    written = calls.page_text(text_page, 0, count, units.ctypes.data)
    if written != count + 1 or np.any(units >> 11 == 0xD800 >> 11):
        return bulk.results(calls.character_code, text_page, np.arange(count))
    codes = units[:count].astype(np.uint32)
    unsure = np.flatnonzero(codes >= 0xFFFD)  # hyphens, and characters without a value
    codes[unsure] = bulk.results(calls.character_code, text_page, unsure)
    return codes


def _mend_false_widths(text_page: Handle, indexes: NDArray[Any], characters: Characters) -> None:
    """Goes by the ink where a file gives every letter one width and then places each by itself."""
    corners, run = characters.corners, characters.run
    sides = corners[:_SAMPLE, ::2].tolist()
    overlaps = sum(0 < after - a < _OVERLAPPED * (b - a) for (a, b), (after, _) in pairwise(sides))
    if overlaps < _SAMPLE / 2:
        return
    ink = bulk.outputs(calls.character_ink, text_page, indexes)
    level = (characters.runs.direction[run] == 0) & (ink[:, 0] < ink[:, 1])
    bearings = _BEARING * characters.runs.size[run, None] * [-1, 1]
    corners[level, ::2] = finite(ink[:, :2] + bearings)[level]


def _uncover_spaces(text_page: Handle, indexes: NDArray[Any], characters: Characters) -> None:
    """Trims the letters beside a space that their ink seems to fill, as a swash's may."""
    corners, after = characters.corners, np.flatnonzero(characters.space_before[1:]) + 1
    sizes = characters.runs.size[characters.run[after]]
    is_filled = np.abs(corners[after, 0] - corners[after - 1, 2]) < _NO_GAP * sizes
    for at, size in zip(after[is_filled].tolist(), sizes[is_filled].tolist(), strict=True):
        for one in (at - 1, at):
            code = int(characters.codes[one])
            overhangs.trim(corners[one], text_page, int(indexes[one]), code, size)


def _note_fixed_widths(characters: Characters) -> None:
    """Marks as mono the fonts whose narrow letters are as wide as their wide ones."""
    runs, codes, corners = characters.runs, characters.codes, characters.corners
    if all(map(fonts.has_known_pitch, runs.fonts)):
        return
    if codes.max() >= FIRST_WIDE and np.any((codes >= FIRST_WIDE) & (codes < 0xE000)):
        return  # Chinese and Japanese fonts have such Latin letters, and are no code
    kinds = 3 * runs.style[characters.run] + _BREADTHS[np.minimum(codes, 0x7F)]
    widths = (corners[:, 2] - corners[:, 0]) / runs.size[characters.run]
    counts, sums, squares = (
        np.bincount(kinds, weights, 3 * len(runs.fonts)).reshape(-1, 3)[:, 1:]
        for weights in (None, widths, widths * widths)
    )
    is_even = (
        squares.sum(axis=1) * counts.sum(axis=1) < (1 + _SAME_WIDTH**2) * sums.sum(axis=1) ** 2
    )
    is_even &= counts.min(axis=1) >= _FEWEST_LETTERS
    for style in np.flatnonzero(is_even).tolist():
        if not (font := runs.fonts[style]).math and not runs.direction[runs.style == style].any():
            runs.fonts[style] = font._replace(mono=True)


def _with_overhangs_mended(
    text_page: Handle, indexes: NDArray[Any], characters: Characters, objects: Objects
) -> Characters:
    runs, codes, corners = characters.runs, characters.codes, characters.corners
    is_italic = np.array([font.italic for font in runs.fonts])[runs.style] & (runs.direction == 0)
    is_leaning = _is_any(codes, overhangs.LETTERS)
    if not len(leaning := np.flatnonzero(is_italic[characters.run] & is_leaning)):
        return characters
    style = runs.style[characters.run]
    # Whether PDFium guesses a space between each character and the one before, in the same font.
    is_parted = characters.gap_before & ~characters.space_before & ~_is_any(codes, _QUOTES)
    is_parted = np.append(is_parted & (style == np.roll(style, 1)), False)
    for at in leaning[is_parted[leaning] | is_parted[leaning + 1]].tolist():
        size = runs.size[characters.run[at]]
        overhangs.trim(corners[at], text_page, int(indexes[at]), int(codes[at]), size)
    lone = leaning[codes[leaning] == ord("f")]
    sizes = runs.size[characters.run[lone]]
    if not (doubles := overhangs.dropped_doubles(text_page, indexes[lone], sizes, objects)):
        return characters
    places = lone[list(doubles)]
    characters = characters.take(np.insert(np.arange(len(codes)), places + 1, places))
    added = places + np.arange(1, len(places) + 1)
    characters.corners[added, ::2] += np.array(list(doubles.values()))[:, None]
    characters.space_before[added] = characters.gap_before[added] = False
    return characters


def _is_any(codes: NDArray[Any], characters: str) -> NDArray[Any]:
    return np.asarray(np.logical_or.reduce([codes == ord(one) for one in characters]))


def _join_surrogates(codes: NDArray[Any], kinds: NDArray[Any]) -> None:
    """Joins the pairs in which PDFium gives some characters beyond U+FFFF."""
    high = np.flatnonzero(codes[:-1] >> 10 == 0xD800 >> 10)
    high = high[codes[high + 1] >> 10 == 0xDC00 >> 10]
    codes[high] = 0x10000 + ((codes[high] & 0x3FF) << 10 | codes[high + 1] & 0x3FF)
    kinds[high + 1] = _ZERO_WIDTH


def _brackets_among_spaces(
    text_page: Handle, codes: NDArray[Any], spaces: NDArray[Any]
) -> list[int]:
    """Returns the brackets that TeX's extension fonts have at the codes of white space."""
    suspects = spaces[codes[spaces] <= ord(" ")]
    lacking = bulk.results(calls.character_lacks_value, text_page, suspects)
    found = []
    for index in suspects[lacking == 1].tolist():
        font = fonts.describe(calls.text_font(calls.character_object(text_page, index)))
        if (family := maths_fonts.family_of(font.name)) and family.is_extension:
            found.append(index)
    return found


def _rejoin_ligatures(characters: Characters, is_misnamed: NDArray[Any]) -> None:
    """Rejoins each symbol that PDFium spells out because it is named after a ligature."""
    codes, corners = characters.codes, characters.corners
    is_repeat = np.append((corners[1:] == corners[:-1]).all(axis=1), False)
    for first in np.flatnonzero(is_misnamed & is_repeat & (codes == ord("f"))).tolist():
        end = first + 2 + int(is_repeat[first + 1])
        if ligature := _LIGATURES.get("".join(map(chr, codes[first:end]))):
            codes[first], codes[first + 1 : end] = ord(ligature), _ABSORBED


def _drop_doubles(characters: Characters) -> None:
    """Drops the second of the two copies that Word gives of each letter of a formula."""
    codes, corners = characters.codes, characters.corners
    twice = np.flatnonzero((codes[1:] == codes[:-1]) & (codes[1:] > 0xFFFF)) + 1
    codes[twice[(corners[twice] == corners[twice - 1]).all(axis=1)]] = _ABSORBED


def _decode_maths(text_page: Handle, indexes: NDArray[Any], characters: Characters) -> bool:
    """Corrects the codes in maths fonts, and says whether they give more than bullets."""
    runs = characters.runs
    if not any(is_maths := [font.math for font in runs.fonts]):
        return False
    styles = runs.style[characters.run]
    if any(misnamed := [maths_fonts.has_own_values(font.name) for font in runs.fonts]):
        _rejoin_ligatures(characters, np.array(misnamed)[styles])
    _drop_doubles(characters)
    chosen = np.flatnonzero(np.array(is_maths)[styles] & (characters.codes != _ABSORBED))
    lacking = bulk.results(calls.character_lacks_value, text_page, indexes[chosen])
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
