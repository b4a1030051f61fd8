"""Characters to words. Gaps are judged against the font size."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from docparse.page import ASCENT, DESCENT, Word
from docparse.readers.pdf import fonts, spelling
from docparse.readers.pdf.characters import Characters
from docparse.readers.pdf.frame import Frame
from docparse.readers.pdf.glyphs import Glyphs
from docparse.readers.pdf.ligatures import restore_ligatures

_SURE_SPACE = 0.17  # in font sizes, beyond the letter spacing; a thin space is about this wide
_LIKELY_SPACE = 0.07  # enough where PDFium guesses a space too
_CJK_SPACE = 0.6  # justified Chinese and Japanese spread their characters
_LARGEST_LETTER_SPACING = 0.55
_TIGHT, _TIGHT_SPACE = 0.015, 0.12  # newspapers squeeze a line's letters and its spaces alike
_SNAPPED = 0.025  # the mean scatter of such a line's gaps
_LETTERS_OF_A_LINE = 10
_EVEN, _NARROW_SPACE = 0.012, 0.105  # how little even letter gaps scatter, and a space among them


def find_words(
    characters: Characters, frame: Frame, tags: Sequence[str] = (), glyphs: Glyphs | None = None
) -> list[Word]:
    """The words of characters that run left to right in `frame`. `tags` has one entry per run."""
    characters = _tidied(characters, frame)
    if not len(characters.codes):
        return []
    runs, run = characters.runs, characters.run
    left, top, right, bottom = frame.boxes(characters.corners).T
    baseline = frame.point(*runs.origin.T)[1][run]
    size = _true_sizes(characters, right - left, bottom - top)
    style = runs.style[run]

    scale = np.maximum(size[1:], size[:-1])
    gap = (left[1:] - right[:-1]) / scale
    rise = np.abs(np.diff(baseline)) / scale
    apart = (rise > 0.7) | (np.diff(left) < -0.6 * scale)
    spaced = _spaces(characters, gap, apart) | apart
    restyled = (np.diff(style) != 0) | (rise > 0.12) | (np.abs(np.diff(size)) > 0.05 * scale)
    starts = np.flatnonzero(np.concatenate([[True], spaced | restyled]))

    text = characters.codes.tobytes().decode("utf-32-le", "surrogatepass")
    edges = [*starts.tolist(), len(text)]
    measures = [left, right, baseline]
    baseline, size = baseline[starts], size[starts]
    words = list(
        map(
            Word,
            [text[start:end] for start, end in itertools.pairwise(edges)],
            np.minimum.reduceat(left, starts).tolist(),
            (baseline - ASCENT * size).tolist(),
            np.maximum.reduceat(right, starts).tolist(),
            (baseline + DESCENT * size).tolist(),
            baseline.tolist(),
            size.round(2).tolist(),
            [runs.fonts[index] for index in style[starts].tolist()],
            np.concatenate([[False], ~spaced])[starts].tolist(),
        )
    )
    if glyphs and characters.ink is not None:
        glyphs.note(words, edges, text, np.column_stack([*measures, frame.boxes(characters.ink)]))
    dingbats = [index for index, font in enumerate(runs.fonts) if fonts.is_dingbats(font)]
    unusual = [match.start() for match in spelling.UNUSUAL.finditer(text)]
    if dingbats:
        unusual += np.flatnonzero(np.isin(style, dingbats)).tolist()
    odd = {index - 1 for index in np.searchsorted(starts, unusual, "right").tolist()}
    restore_ligatures(words, odd)
    for word in (words[index] for index in odd):
        word.text = spelling.spelled(word.text, word.font)
    if tags:
        for word, index in zip(words, run[starts].tolist(), strict=True):
            word.tag = tags[index]
    return _without_overprints(words) if _has_twins(left[starts], baseline, size) else words


def _spaces(characters: Characters, gap: NDArray[Any], apart: NDArray[Any]) -> NDArray[Any]:
    typed, guessed = characters.space_before[1:], characters.gap_before[1:]
    extra = gap - _letter_spacing(characters.codes, gap, apart)
    ideograph = (characters.codes >= 0x2E80) & (characters.codes < 0xA000)
    ideograph |= (characters.codes >= 0xFF00) & (characters.codes < 0xFFF0)
    seen = np.where(guessed, extra > _LIKELY_SPACE, extra > _SURE_SPACE)
    tightening = _tightening(characters, gap, apart)
    seen |= (
        (tightening > 0) & (extra + tightening > _TIGHT_SPACE) & (characters.codes[1:] >= ord("0"))
    )
    seen |= _narrow_spaces(characters, gap, apart)
    # A typed space with no width is the padding that some writers put after a ligature.
    typed = typed & ((extra > 0.03) | (gap < -0.03))
    return np.asarray(np.where(ideograph[1:] & ideograph[:-1], gap > _CJK_SPACE, seen) | typed)


def _letter_spacing(codes: NDArray[Any], gap: NDArray[Any], apart: NDArray[Any]) -> NDArray[Any]:
    """For each gap, the even spacing of its phrase, if that is  s p a c e d  o u t."""
    spacing = np.zeros_like(gap)
    loose = np.concatenate([[0], (gap > 0.045) & (gap < 1.6) & ~apart, [0]])
    edges = np.flatnonzero(np.diff(loose)).reshape(-1, 2)
    is_letter = (codes | 0x20) - ord("a") < 26
    is_tight = np.pad((np.abs(gap) <= 0.045) & ~apart & is_letter[1:] & is_letter[:-1], 1)
    for start, end in edges[edges[:, 1] - edges[:, 0] >= 3].tolist():
        usual = float(np.median(gap[start:end]))
        letters = sum(chr(code).isalpha() for code in codes[start : end + 1].tolist())
        # Lone letters between two words, as in "and c ⊂ G a class", are words themselves.
        is_amid_words = is_tight[start] or is_tight[end + 1]
        is_phrase = letters > max(4, 0.7 * (end - start)) and not is_amid_words
        if usual < 0.15 or (usual < _LARGEST_LETTER_SPACING and is_phrase):
            spacing[start:end] = usual * 1.2
    return spacing


def _tightening(characters: Characters, gap: NDArray[Any], apart: NDArray[Any]) -> NDArray[Any]:
    """For each gap, by how much its line's letters overlap. Italic ones always seem to."""
    runs = characters.runs
    is_upright = np.array([not (font.italic or font.math) for font in runs.fonts])
    line = np.cumsum(apart)
    inner = (np.abs(gap) < _LIKELY_SPACE) & is_upright[runs.style[characters.run[1:]]]
    count = np.bincount(line, inner)
    overlap = -np.bincount(line, gap * inner) / np.maximum(count, 1)
    # Letters snapped to a screen's pixels overlap too, but unevenly.
    is_even = np.bincount(line, np.abs(gap + overlap[line]) * inner) < _SNAPPED * count
    is_tight = (count >= _LETTERS_OF_A_LINE) & (overlap > _TIGHT) & is_even
    return np.asarray(np.where(is_tight, overlap, 0)[line])


def _narrow_spaces(characters: Characters, gap: NDArray[Any], apart: NDArray[Any]) -> NDArray[Any]:
    """Where a line's letters are evenly set, even a narrow gap between two parts words."""
    codes, runs = characters.codes, characters.runs
    style = runs.style[characters.run]
    is_upright = np.array([not (font.italic or font.math) for font in runs.fonts])[style]
    is_letter = ((codes | 0x20) - ord("a") < 26) & is_upright
    pairs = is_letter[1:] & is_letter[:-1] & (np.diff(style) == 0) & ~apart
    line, inner = np.cumsum(apart), pairs & (np.abs(gap) < _LIKELY_SPACE)
    count = np.bincount(line, inner)
    beyond = gap - (np.bincount(line, gap * inner) / np.maximum(count, 1))[line]
    is_even = np.bincount(line, np.abs(beyond) * inner) < _EVEN * count
    is_even &= count >= _LETTERS_OF_A_LINE
    return np.asarray(pairs & (beyond > _NARROW_SPACE) & is_even[line])


def _true_sizes(
    characters: Characters, widths: NDArray[Any], heights: NDArray[Any]
) -> NDArray[Any]:
    """Type 3 fonts scale their glyphs as they like, so their stated size may mean nothing."""
    size: NDArray[Any] = characters.runs.size[characters.run]
    style = characters.runs.style[characters.run]
    ratio = np.bincount(style, widths / size) / np.maximum(np.bincount(style), 1)
    for index in np.flatnonzero((ratio > 2.2) | ((ratio < 0.12) & (ratio > 0))).tolist():
        own = style == index
        tall = np.percentile(heights[own] / size[own], 90)
        if tall > 3 or 0 < tall < 0.25:
            size[own] *= tall * 1.25
    return size


def _tidied(characters: Characters, frame: Frame) -> Characters:
    """On the page, each once, left to right, with accents after their letters."""
    boxes = frame.boxes(characters.corners)
    width, height = frame.size
    keep = (boxes[:, 2] > 0) & (boxes[:, 0] < width) & (boxes[:, 3] > 0) & (boxes[:, 1] < height)
    codes = characters.codes
    same_place = np.maximum(np.abs(np.diff(boxes[:, 0])), np.abs(np.diff(boxes[:, 1]))) < 0.25 * (
        boxes[1:, 2] - boxes[1:, 0]
    )
    keep[1:] &= ~(same_place & (codes[1:] == codes[:-1]) & (np.diff(characters.run) != 0))
    order = np.arange(len(codes), dtype=np.float64)
    for accent, letter, combining in spelling.accents_on_letters(codes, boxes):
        if accent < letter:
            characters.space_before[letter] = characters.space_before[accent]
            characters.gap_before[letter] = characters.gap_before[accent]
        characters.space_before[accent] = characters.gap_before[accent] = False
        codes[accent], order[accent] = combining, letter + 0.5
        characters.corners[accent] = characters.corners[letter]
        characters.run[accent] = characters.run[letter]
    if np.any(right_to_left := _is_right_to_left(codes)):
        _restore_visual_order(characters, frame, boxes, right_to_left, order)
    if np.all(order[1:] > order[:-1]):
        return characters.take(keep)
    ranked = np.argsort(order, kind="stable")
    return characters.take(ranked[keep[ranked]])


def _is_right_to_left(codes: NDArray[Any]) -> NDArray[Any]:
    return ((codes >= 0x590) & (codes < 0x900)) | ((codes >= 0xFB1D) & (codes < 0xFEFD))


def _restore_visual_order(
    characters: Characters,
    frame: Frame,
    boxes: NDArray[Any],
    right_to_left: NDArray[Any],
    order: NDArray[Any],
) -> None:
    """PDFium reorders Arabic and Hebrew only in part, so their lines start again from geometry."""
    runs = characters.runs
    baseline = frame.point(*runs.origin.T)[1][characters.run]
    breaks = np.flatnonzero(np.abs(np.diff(baseline)) > 0.7 * runs.size[characters.run][1:]) + 1
    for line in np.split(np.arange(len(order)), breaks):
        if right_to_left[line].any():
            middles = boxes[line, 0] + boxes[line, 2]
            # The letters of a ligature share a box, and the later one lies further left.
            order[line[np.lexsort((np.where(right_to_left[line], -line, line), middles))]] = line
            characters.space_before[line], characters.gap_before[line] = False, True


def _has_twins(left: NDArray[Any], baseline: NDArray[Any], size: NDArray[Any]) -> bool:
    """Whether two words start at about one point. Few pages have any, and this is cheap."""
    for shift in (0, 0.5):
        order = np.lexsort((left, np.floor(baseline / 4 + shift)))
        step = np.maximum(np.abs(np.diff(left[order])), np.abs(np.diff(baseline[order])))
        if np.any(step < 0.1 * size[order][1:]):
            return True
    return False


def _without_overprints(words: list[Word]) -> list[Word]:
    """Bold and shadows are faked by printing a word twice, a hair apart."""
    seen: dict[tuple[str, int, int], Word] = {}
    kept = []
    for word in words:
        # Two grids, half a cell apart, so that near twins share a cell in at least one of them.
        x, y = word.left / 8, word.baseline / 8
        first = seen.setdefault((word.text, int(x), int(y)), word)
        if first is word:
            first = seen.setdefault((word.text, -int(x + 0.5), int(y + 0.5)), word)
        if (
            first is not word
            and abs(first.left - word.left) < 0.1 * word.size
            and abs(first.baseline - word.baseline) < 0.1 * word.size
        ):
            first.font = first.font._replace(bold=True)
        else:
            kept.append(word)
    return kept
