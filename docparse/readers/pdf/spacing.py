"""Which gaps between characters are spaces. Gaps are in font sizes."""

from statistics import median
from string import ascii_lowercase
from typing import Any

import numpy as np
from numpy.typing import NDArray

from docparse.readers.pdf.characters import Characters
from docparse.readers.pdf.measures import CJK_SPACE, FIRST_WIDE, KERNING, LIKELY_SPACE

_SURE_SPACE = 0.17  # beyond the letter spacing; a thin space is about this wide
_AUTOMATIC_SPACE = 0.4  # the most by which Chinese and Japanese are set apart from a digit
_SPACED_SYLLABLES = 0.15  # of Korean syllables follow a space, in a file that types its spaces
_LARGEST_LETTER_SPACING = 0.55  # between the letters of a spaced-out phrase
_TIGHT = 0.015  # the mean overlap of the letters in a line that a newspaper has squeezed
_TIGHT_SPACE = 0.12  # a space in such a line, beyond that overlap
_SNAPPED = 0.025  # the mean scatter of such a line's gaps
_LETTERS_OF_A_LINE = 10  # the fewest by which a line's spacing is judged
_EVEN_GAPS = 0.012  # the mean scatter of the gaps between evenly set letters
_NARROW_SPACE = 0.105  # a space among those, beyond their mean
_NO_WIDTH = 0.03  # a typed space that is narrower is padding
_SLIGHTLY_SPACED = 0.15  # even gaps that are narrower are letter spacing, whatever they part
_WIDEST_SPACING = 1.6  # between the words of a spaced-out phrase
_FEWEST_SPACED_GAPS = 3  # in a row, to be letter spacing
_FEWEST_SPACED_LETTERS = 5  # in a spaced-out phrase
_LETTERS_OF_A_PHRASE = 0.7  # of such a phrase's characters are letters
_UNEVEN_SPACING = 1.2  # times its usual gap, which is still no space


def find_spaces(characters: Characters, gap: NDArray[Any], apart: NDArray[Any]) -> NDArray[Any]:
    """Tells of each gap whether it is a space. `apart` marks the gaps between lines."""
    codes, runs = characters.codes, characters.runs
    typed, guessed = characters.space_before[1:], characters.gap_before[1:]
    is_letter = (codes | 0x20) - ord("a") < len(ascii_lowercase)
    within_words = is_letter[1:] & is_letter[:-1] & ~apart
    extra = gap - _letter_spacing(codes, gap, apart, within_words)
    seen = (extra > _SURE_SPACE) | (guessed & (extra > LIKELY_SPACE))
    style, line = runs.style[characters.run], np.cumsum(apart)
    is_upright = np.array([not (font.italic or font.math) for font in runs.fonts])[style[1:]]
    if (tightening := _tightening(gap, line, is_upright)).any():
        tightening = tightening[line]
        seen |= (tightening > 0) & (extra + tightening > _TIGHT_SPACE) & (codes[1:] >= ord("0"))
    seen |= _narrow_spaces(gap, line, within_words & is_upright & (style[1:] == style[:-1]))
    if (is_wide := codes >= FIRST_WIDE).any():
        is_hangul = (codes >= 0xAC00) & (codes < 0xD7A4)
        is_wide &= (codes < 0xA000) | ((codes >= 0xFF00) & (codes < 0xFFF0))
        # Word processors set digits a little apart from these, with no space.
        is_plain = codes < 0x80
        is_square = is_wide | (
            is_hangul & (typed[is_hangul[1:]].sum() > _SPACED_SYLLABLES * is_hangul.sum())
        )
        are_unlike = (is_square[1:] & is_plain[:-1]) | (is_plain[1:] & is_square[:-1])
        are_letters = is_letter[1:] | is_letter[:-1]
        seen &= ~(are_unlike & ~are_letters) | (gap > _AUTOMATIC_SPACE)
        seen = np.where(is_wide[1:] & is_wide[:-1], gap > CJK_SPACE, seen)
    # A typed space with no width is the padding that some writers put after a ligature.
    return np.asarray(seen | (typed & ((extra > _NO_WIDTH) | (gap < -_NO_WIDTH))))


def _letter_spacing(
    codes: NDArray[Any], gap: NDArray[Any], apart: NDArray[Any], within_words: NDArray[Any]
) -> NDArray[Any]:
    """Returns for each gap the even spacing of its phrase, if that is spaced out."""
    spacing = np.zeros_like(gap)
    loose = np.concatenate([[False], (gap > KERNING) & (gap < _WIDEST_SPACING) & ~apart, [False]])
    edges = np.flatnonzero(loose[1:] != loose[:-1]).reshape(-1, 2)
    is_tight = np.concatenate([[False], (np.abs(gap) <= KERNING) & within_words, [False]])
    for start, end in edges[edges[:, 1] - edges[:, 0] >= _FEWEST_SPACED_GAPS].tolist():
        usual = median(gap[start:end].tolist())
        letters = sum(chr(code).isalpha() for code in codes[start : end + 1].tolist())
        is_phrase = (
            letters >= _FEWEST_SPACED_LETTERS
            and letters > _LETTERS_OF_A_PHRASE * (end - start)
            # Lone letters between two words, as in "and c ⊂ G a class", are words themselves.
            and not (is_tight[start] or is_tight[end + 1])
        )
        if usual < _SLIGHTLY_SPACED or (usual < _LARGEST_LETTER_SPACING and is_phrase):
            spacing[start:end] = usual * _UNEVEN_SPACING
    return spacing


def _tightening(gap: NDArray[Any], line: NDArray[Any], is_upright: NDArray[Any]) -> NDArray[Any]:
    """Returns for each line by how much its letters overlap. Italic ones always seem to."""
    inner = (np.abs(gap) < LIKELY_SPACE) & is_upright
    count = np.bincount(line, inner)
    overlap = -np.bincount(line, gap * inner) / np.maximum(count, 1)
    if (is_tight := (count >= _LETTERS_OF_A_LINE) & (overlap > _TIGHT)).any():
        # Letters snapped to a screen's pixels overlap too, but unevenly.
        is_tight &= np.bincount(line, np.abs(gap + overlap[line]) * inner) < _SNAPPED * count
    return np.asarray(np.where(is_tight, overlap, 0))


def _narrow_spaces(gap: NDArray[Any], line: NDArray[Any], pairs: NDArray[Any]) -> NDArray[Any]:
    """Finds the narrow gaps that part words, in lines whose letters are evenly set."""
    inner = pairs & (np.abs(gap) < LIKELY_SPACE)
    count = np.bincount(line, inner)
    beyond = gap - (np.bincount(line, gap * inner) / np.maximum(count, 1))[line]
    is_even = np.bincount(line, np.abs(beyond) * inner) < _EVEN_GAPS * count
    is_even &= count >= _LETTERS_OF_A_LINE
    return np.asarray(pairs & (beyond > _NARROW_SPACE) & is_even[line])
