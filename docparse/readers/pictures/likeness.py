"""Whether a picture looks like print, told in milliseconds and without a model.

Print is upright strokes that stand close together in low, wide runs. A photograph's edges make no
such runs, and the few words of a logo or a chart have other ink around them.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from docparse.readers.pictures.formulas import is_formula

Grey = NDArray[np.uint8]

WORKING_PIXELS = 700_000  # a page of 8-point type still has its strokes apart at this size
FEWEST_PIXELS = 4000  # of a line of small print
_CONTRAST = 36  # of a stroke against its paper, in grey levels
_PAPER_TONES = 48  # the range of grey in which most of a page lies, shadows included
_LEAST_PAPER = 0.45  # of the pixels
_PAPER_OF_A_FORMULA = 0.72  # of the pixels
_SAME_TONE = 2  # grey levels between two near pixels of a flat colour
_LEAST_FLAT = 0.8  # of the pixels of a table in bands of colour, which has no one paper
_LOWEST_WORD = 3  # pixels
_HIGHEST_WORD = 24  # pixels; a taller stroke is a rule
_LETTER_GAP = 7  # pixels, at most, between two strokes of a word
_SHORTEST_WORD = 1.2  # times its height
_LONG_RUN = 3  # times its height: a longer run of strokes may be tilted
_LEAST_INK = 0.25  # of a word's box, that the edges of its strokes fill
_LETTERS_PER_SQUARE = 1.5  # of a word's box
LETTERS_OF_A_LOGO = 40  # at most
_LETTERS_OF_A_NOTE = 150  # at least; so many make print of a bare sheet, or of sideways text
_LETTERS_OF_A_PAGE = 600  # at least
_PAPER_OF_A_SHEET = 0.92  # of the pixels of a scanned form, which may be mostly bare
_UPRIGHT_SHEET = 1.2  # its height over its width
_LEAST_SHARE = 0.7  # of the strokes, that are in words
_LEAST_SHARE_ON_A_PAGE = 0.55  # the same, where there are letters enough for a page
_LETTERS_OF_A_TABLE = 100  # at least; its cells may lie far apart
_SHARE_IN_A_TABLE = 0.85  # of its strokes, that are in words
_LEAST_COVER = 0.075  # of the box around all words, that they fill
_COLUMN = 2  # height over width, from which a picture may be one sideways line
_FEWEST_LETTERS = 8  # of a picture that holds nothing but words
_MOST_LONE_WORDS = 40  # runs of strokes; a picture with more is judged by its letters alone
_MOST_OTHER_INK = 0.1  # of such a picture's ink, outside its words


class _Words(NamedTuple):
    """The runs of strokes in a picture that have the shape of words."""

    letters: float = 0
    share: float = 0  # of all strokes
    cover: float = 0  # of the box around them
    stand_alone: bool = False  # the picture has next to no other ink

    @property
    def are_print(self) -> bool:
        if self.stand_alone and self.letters > _FEWEST_LETTERS and self.cover > _LEAST_COVER:
            return self.share > _SHARE_IN_A_TABLE
        if self.letters > _LETTERS_OF_A_PAGE:
            return self.share > _LEAST_SHARE_ON_A_PAGE
        if self.letters > _LETTERS_OF_A_TABLE and self.share > _SHARE_IN_A_TABLE:
            return True
        is_dense = self.share > _LEAST_SHARE and self.cover > _LEAST_COVER
        return is_dense and self.letters > LETTERS_OF_A_LOGO


def working_size(image: Image.Image, pixels: float = WORKING_PIXELS) -> tuple[int, int]:
    """Returns the size at which an image has at most this many pixels."""
    scale = min(1, math.sqrt(pixels / (image.width * image.height)))
    return math.ceil(image.width * scale), math.ceil(image.height * scale)


def working_copy(image: Image.Image, pixels: float = WORKING_PIXELS) -> Grey:
    """Returns a small grey copy. A JPEG that is not yet loaded is decoded no larger."""
    image.draft("L", size := working_size(image, pixels))
    if not image.has_transparency_data:
        return np.array(image.convert("L").resize(size, Image.Resampling.BOX, reducing_gap=1))
    grey, alpha = image.convert("RGBA").resize(size, Image.Resampling.BOX).convert("LA").split()
    return np.array(Image.composite(grey, Image.new("L", size, 255), alpha))


def is_blank(grey: Grey) -> bool:
    return int(grey.max()) - int(grey.min()) < _CONTRAST


def looks_like_print(grey: Grey) -> bool:
    """Whether a picture shows lines of text, or a formula."""
    if is_blank(grey):
        return False
    if (paper := _paper_share(grey)) < _LEAST_PAPER and not _is_flat(grey):
        return False
    return _has_lines_of_print(grey, paper) or (paper > _PAPER_OF_A_FORMULA and is_formula(grey))


def _has_lines_of_print(grey: Grey, paper: float) -> bool:
    import cv2

    is_sheet = paper > _PAPER_OF_A_SHEET and grey.shape[0] > _UPRIGHT_SHEET * grey.shape[1]
    while min(grey.shape) > 4 * _LOWEST_WORD and grey.size > FEWEST_PIXELS:
        if (level := _words(grey)).are_print or (is_sheet and level.letters > _LETTERS_OF_A_NOTE):
            return True
        is_column = grey.shape[0] > _COLUMN * grey.shape[1]
        if level.share > _LEAST_SHARE and not is_column:  # these are its words, and are not print
            return False
        sideways = _words(np.asarray(cv2.transpose(grey), np.uint8))
        if sideways.are_print and (sideways.stand_alone or sideways.letters > _LETTERS_OF_A_NOTE):
            return True
        size = (grey.shape[1] // 2, grey.shape[0] // 2)  # for larger type
        grey = np.asarray(cv2.resize(grey, size, interpolation=cv2.INTER_LINEAR), np.uint8)
    return False


def _paper_share(grey: Grey) -> float:
    tones = np.bincount(grey[::5, ::5].ravel(), minlength=256)
    return float(np.convolve(tones, np.ones(_PAPER_TONES), "valid").max() / tones.sum())


def _is_flat(grey: Grey) -> bool:
    rows = grey[::5].astype(np.int16)
    return bool((abs(rows[:, 2:] - rows[:, :-2]) <= _SAME_TONE).sum() > _LEAST_FLAT * rows.size)


def _words(grey: Grey) -> _Words:
    import cv2

    edges = (cv2.absdiff(grey[:, 2:], grey[:, :-2]) > _CONTRAST).view(np.uint8)
    rules = cv2.morphologyEx(edges, cv2.MORPH_OPEN, np.ones((_HIGHEST_WORD + 1, 1), np.uint8))
    strokes = cv2.subtract(edges, cv2.dilate(rules, np.ones((3, 3), np.uint8)))
    runs = cv2.morphologyEx(strokes, cv2.MORPH_CLOSE, np.ones((1, _LETTER_GAP), np.uint8))
    outlines, _ = cv2.findContours(runs, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not outlines:
        return _Words()
    left, top, width, height = np.array(list(map(cv2.boundingRect, outlines))).T
    right, bottom, sums = left + width, top + height, cv2.integral(strokes)
    inked = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
    for index in np.flatnonzero((width > _LONG_RUN * height) & (height > _LOWEST_WORD)).tolist():
        height[index] = round(min(cv2.minAreaRect(outlines[index])[1])) + 1  # it may be tilted
    inked = np.minimum(inked, width * height)
    is_word = (
        (height > _LOWEST_WORD) & (height <= _HIGHEST_WORD) & (width > _SHORTEST_WORD * height)
    )
    is_word &= inked > _LEAST_INK * width * height
    if not is_word.any():
        return _Words()
    around = (right[is_word].max() - left[is_word].min()) * (
        bottom[is_word].max() - top[is_word].min()
    )
    return _Words(
        letters=float((width / height)[is_word].sum()) * _LETTERS_PER_SQUARE,
        share=float(inked[is_word].sum() / sums[-1, -1]),
        cover=float((width * height)[is_word].sum() / around),
        stand_alone=is_word.sum() <= _MOST_LONE_WORDS
        and _ink_outside(grey, np.c_[left, top, right, bottom][is_word]) < _MOST_OTHER_INK,
    )


def _ink_outside(grey: Grey, boxes: np.ndarray) -> float:
    """Returns the share of a picture's ink that lies in none of the boxes."""
    ink = abs(grey.astype(np.int16) - int(np.median(grey[::5, ::5]))) > _CONTRAST
    whole = int(ink.sum()) or 1
    for left, top, right, bottom in boxes.tolist():
        ink[max(top - 2, 0) : bottom + 2, left : right + 3] = False
    return int(ink.sum()) / whole
