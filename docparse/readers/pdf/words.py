"""Characters to words. Gaps are judged against the font size."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from docparse.layout.scripts import bidi
from docparse.layout.scripts.wrapping import ANYWHERE
from docparse.page import ASCENT, DESCENT, Box, Word
from docparse.readers.pdf import fonts, redlines, spelling
from docparse.readers.pdf.boxes import centres
from docparse.readers.pdf.characters import Characters
from docparse.readers.pdf.frame import Frame
from docparse.readers.pdf.glyphs import Glyphs
from docparse.readers.pdf.ligatures import misnamed_ligatures, restore_ligatures
from docparse.readers.pdf.measures import OTHER_LINE
from docparse.readers.pdf.spacing import find_spaces
from docparse.readers.pdf.structure import Tag
from docparse.readers.pdf.tidying import tidied

_SPACED_LINE_ENDS = 0.15  # of the lines end in a space, in a file that keeps those
_STEP_BACK = 0.6  # font sizes to the left, by which another line starts
_SCRIPT_RISE = 0.12  # font sizes off the baseline, which part a word
_OTHER_SIZE = 0.05  # of the larger, between two sizes that part a word
_SECOND_PRINT = 0.1  # font sizes between two prints of one word
_SLANTED_STEP = 1.8  # font sizes from letter to letter, within a slanted phrase
_CELL = 8  # points: the cells of the grid in which second prints are looked for
_USUAL_WIDTHS = 0.12, 2.2  # font sizes: a font's mean width lies between, if its size is true
_USUAL_HEIGHTS = 0.25, 3  # the same, for the height of its tall letters
_TALL_LETTERS = 90  # the percentile of a font's heights that those have
_SIZE_OF_A_TALL_LETTER = 1.25  # times its height


def find_words(
    characters: Characters,
    frame: Frame,
    tags: Sequence[Tag] = (),
    glyphs: Glyphs | None = None,
    rules: Sequence[Box] = (),
) -> list[Word]:
    """Returns the words of characters that run left to right in `frame`. Each run has a tag."""
    characters = tidied(characters, frame)
    if not len(characters.codes):
        return []
    runs, run = characters.runs, characters.run
    left, top, right, bottom = frame.boxes(characters.corners).T
    baseline = frame.point(*runs.origin.T)[1][run]
    size = _true_sizes(characters, right - left, bottom - top)
    style = runs.style[run]

    scale = np.maximum(size[1:], size[:-1])
    gap = (left[1:] - right[:-1]) / scale
    rise = np.abs(baseline[1:] - baseline[:-1]) / scale
    apart = (rise > OTHER_LINE) | (left[:-1] - left[1:] > _STEP_BACK * scale)
    if characters.is_cut is not None:
        apart |= characters.is_cut[:-1]
    spaced = find_spaces(characters, gap, apart) | apart
    restyled = (style[1:] != style[:-1]) | (rise > _SCRIPT_RISE)
    restyled |= np.abs(size[1:] - size[:-1]) > _OTHER_SIZE * scale
    if rules:
        positions = redlines.Positions(left, right, baseline, size)
        ends, parting = redlines.strike_ends(positions, characters.codes, spaced, rules)
        restyled[ends] = spaced[parting] = True
    starts = np.flatnonzero(np.concatenate([[True], spaced | restyled]))

    text = characters.text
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
    dingbats = [index for index, font in enumerate(runs.fonts) if fonts.has_own_codes(font)]
    unusual = [match.start() for match in spelling.UNUSUAL.finditer(text)]
    if dingbats:
        unusual += np.flatnonzero(np.isin(style, dingbats)).tolist()
    odd = {index - 1 for index in np.searchsorted(starts, unusual, "right").tolist()}
    misnamed = np.searchsorted(starts, misnamed_ligatures(characters, text), "right") - 1
    restore_ligatures(words, odd, misnamed.tolist())
    for word in (words[index] for index in odd):
        word.text = spelling.spelled(word.text, word.font)
    if characters.is_cut is not None:
        for index in np.searchsorted(starts, np.flatnonzero(characters.is_cut), "right").tolist():
            words[index - 1].is_cut = True
    if not text.isascii() and len(ANYWHERE.findall(text)) > len(words):
        _note_final_spaces(words, characters.space_before[starts], rise[starts[1:] - 1])
    if tags:
        for word, index in zip(words, run[starts].tolist(), strict=True):
            word.tag, word.element = tags[index].role, tags[index].element
    if _has_overprints(left[starts], baseline, size):
        words = _without_overprints(words)
    return bidi.in_logical_order(words) if odd and bidi.BACKWARD.search(text) else words


def slanted_phrases(characters: Characters, frame: Frame) -> list[Word]:
    """Returns a word for each phrase of a watermark, a stamp or a tilted label."""
    runs, boxes = characters.runs, frame.boxes(characters.corners)
    size = runs.size[characters.run]
    steps = np.hypot(*np.diff(centres(boxes), axis=0).T)
    phrases = []
    for part in np.split(
        np.arange(len(size)), np.flatnonzero(steps > _SLANTED_STEP * size[1:]) + 1
    ):
        font = runs.fonts[runs.style[characters.run[part[0]]]]
        pairs = zip(characters.codes[part].tolist(), characters.gap_before[part], strict=True)
        text = "".join(" " * int(space) + chr(code) for code, space in pairs).strip()
        box = Box(*boxes[part, :2].min(0).tolist(), *boxes[part, 2:].max(0).tolist())
        if bidi.BACKWARD.search(text := spelling.spelled(text, font)):
            text = bidi.turned_round(text)
        phrases.append(Word(text, *box, box.bottom, float(size[part[0]]), font))
    return phrases


def _note_final_spaces(words: list[Word], is_typed: NDArray[Any], rise: NDArray[Any]) -> None:
    """Notes which lines end in a space, where the file keeps the spaces at which they wrap."""
    lasts = np.flatnonzero(rise > OTHER_LINE)
    if len(lasts) and is_typed[lasts + 1].mean() > _SPACED_LINE_ENDS:
        for last in lasts.tolist():
            words[last].ends_in_space = bool(is_typed[last + 1])


def _true_sizes(
    characters: Characters, widths: NDArray[Any], heights: NDArray[Any]
) -> NDArray[Any]:
    """Returns each character's size. That which a Type 3 font states may mean nothing."""
    size: NDArray[Any] = characters.runs.size[characters.run]
    style = characters.runs.style[characters.run]
    ratio = np.bincount(style, widths / size) / np.maximum(np.bincount(style), 1)
    (narrowest, widest), (lowest, tallest) = _USUAL_WIDTHS, _USUAL_HEIGHTS
    for index in np.flatnonzero((ratio > widest) | ((ratio < narrowest) & (ratio > 0))).tolist():
        own = style == index
        tall = np.percentile(heights[own] / size[own], _TALL_LETTERS)
        if tall > tallest or 0 < tall < lowest:
            size[own] *= tall * _SIZE_OF_A_TALL_LETTER
    return size


def _has_overprints(left: NDArray[Any], baseline: NDArray[Any], size: NDArray[Any]) -> bool:
    """Returns whether two words start at about one point. Few pages have any; this is cheap."""
    for shift in (0, 0.5):
        band = np.floor(2 * baseline / _CELL + shift)
        order = (band + 1j * left).argsort(kind="stable")  # as lexsort, which is slower
        x, y = left[order], baseline[order]
        step = np.maximum(np.abs(x[1:] - x[:-1]), np.abs(y[1:] - y[:-1]))
        if (step < _SECOND_PRINT * size[order[1:]]).any():
            return True
    return False


def _without_overprints(words: list[Word]) -> list[Word]:
    """Drops the second print of each word that fakes bold or a shadow, and makes the first bold."""
    seen: dict[tuple[str, int, int], Word] = {}
    kept = []
    for word in words:
        # Two grids, half a cell apart, so that two prints share a cell in at least one of them.
        x, y = word.left / _CELL, word.baseline / _CELL
        first = seen.setdefault((word.text, int(x), int(y)), word)
        if first is word:
            first = seen.setdefault((word.text, -int(x + 0.5), int(y + 0.5)), word)
        if (
            first is not word
            and abs(first.left - word.left) < _SECOND_PRINT * word.size
            and abs(first.baseline - word.baseline) < _SECOND_PRINT * word.size
        ):
            first.font = first.font._replace(bold=True)
        else:
            kept.append(word)
    return kept
