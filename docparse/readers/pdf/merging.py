"""Puts what OCR read of a page together with what the page has typed."""

from dataclasses import replace

import numpy as np

from docparse.page import Box, Page, Word
from docparse.readers.words import placed_words

_SAME_WORD = 0.6  # of a word's letters, that OCR must share with it
_MOST_TILT = 0.2  # the tangent of the angle up to which both kinds of text are laid out as one
_ROW_GAP = 2  # font sizes: words that are further apart are not moved as one row


def add_inset(page: Page, inset: Page, region: Box) -> None:
    """Adds what OCR read in a picture to the page, as a small page of its own."""
    for part in (inset, *inset.turned):
        _move(part, region.left, region.top)
    _drop_typed_words(inset, page)
    parts, inset.turned, inset.pictures = [inset, *inset.turned], [], []
    page.insets += [part for part in parts if part.words]


def with_typed_words(scan: Page, typed: Page) -> Page:
    """Returns the scan with a stamp or a header that was typed onto it, letter for letter."""
    _drop_typed_words(scan, typed)
    matrix = np.linalg.inv(_to_view(scan)) @ _to_view(typed)
    scale = float(np.hypot(*matrix[:2, 0]))
    scan.slanted += [_moved_to_scan(word, word, matrix, scale) for word in typed.slanted]
    scan.widgets = typed.widgets
    for widget in scan.widgets:  # in place, since the words that were entered refer to them
        corners = [(widget.left, widget.right), (widget.top, widget.bottom), (1, 1)]
        xs, ys, _ = np.sort(matrix @ corners).tolist()
        (widget.left, widget.right), (widget.top, widget.bottom) = xs, ys
    scan.turned += [replace(part, to_main=None) for part in typed.turned]
    if abs(matrix[1, 0]) > _MOST_TILT * matrix[0, 0]:
        own = Page(typed.number, typed.width, typed.height, typed.source, typed.words)
        scan.turned.append(replace(own, to_view=typed.to_view))
        return scan
    words, first = [], None
    for before, word in zip([None, *typed.words], typed.words, strict=False):
        if not (first and before and _follows(before, word)):
            first = word
        words.append(_moved_to_scan(word, first, matrix, scale))
    above = [word for word in words if word.top < scan.height / 2]
    scan.words = [*above, *scan.words, *(word for word in words if word.top >= scan.height / 2)]
    return scan


def holds_word(text: str, word: str) -> bool:
    """Returns whether `text` holds `word`, give or take the errors of OCR."""
    from rapidfuzz.fuzz import partial_ratio

    return len(text) >= _SAME_WORD * len(word) and partial_ratio(word, text) >= 100 * _SAME_WORD


def _follows(before: Word, word: Word) -> bool:
    is_level = abs(word.baseline - before.baseline) < word.size / 2
    return is_level and abs(word.left - before.right) < _ROW_GAP * word.size


def _moved_to_scan(word: Word, first: Word, matrix: np.ndarray, scale: float) -> Word:
    """Returns the word in the scan's frame, level with the `first` of its row despite any tilt."""
    x, y, _ = (matrix @ (first.left, first.baseline, 1)).tolist()
    across = {s: x + (getattr(word, s) - first.left) * scale for s in ("left", "right")}
    down = {
        s: y + (getattr(word, s) - first.baseline) * scale for s in ("top", "bottom", "baseline")
    }
    return replace(word, size=word.size * scale, **across, **down)


def _to_view(page: Page) -> np.ndarray:
    """Returns the page's `to_view` as a matrix, from three points well inside the page."""
    points = np.array([(0.4, 0.4), (0.6, 0.4), (0.4, 0.6)]) * (page.width, page.height)
    shown = [(*page.to_view(Box(x, y, x, y))[:2], 1) for x, y in points.tolist()]
    return np.linalg.solve(np.c_[points, np.ones(3)], shown).T


def _move(part: Page, x: float, y: float) -> None:
    own = part.to_view

    def to_view(box: Box) -> Box:
        left, top, right, bottom = own(box)
        return Box(left + x, top + y, right + x, bottom + y)

    part.to_view = to_view


def _drop_typed_words(read: Page, typed: Page) -> None:
    """Drops the read words that the text layer has in the same place."""
    known = list(placed_words(typed))
    left, top, right, bottom = np.array([_shown(*pair) for pair in known]).reshape(-1, 4).T

    def is_typed(word: Word, part: Page) -> bool:
        box = _shown(word, part)
        middle = (box.top + box.bottom) / 2
        near = (left < box.right) & (box.left < right) & (top <= middle) & (middle <= bottom)
        text = "".join(known[index][0].text for index in np.flatnonzero(near))
        return holds_word(text, word.text)

    for part in (read, *read.turned):
        part.words = [word for word in part.words if not is_typed(word, part)]


def _shown(word: Word, part: Page) -> Box:
    return part.to_view(Box(word.left, word.top, word.right, word.bottom))
