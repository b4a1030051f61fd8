"""Puts a page's characters in the order that words are made from, each once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from docparse.readers.pdf import spelling
from docparse.readers.pdf.boxes import centre_boxes, overlapping
from docparse.readers.pdf.characters import Characters
from docparse.readers.pdf.frame import Frame
from docparse.readers.pdf.measures import KERNING, LIKELY_SPACE, OTHER_LINE, OVERPRINT
from docparse.readers.pdf.runs import is_right_to_left


def tidied(characters: Characters, frame: Frame) -> Characters:
    """Returns each character once, left to right, with accents after their letters."""
    boxes = frame.boxes(characters.corners)
    codes = characters.codes
    keep = np.ones(len(codes), bool)
    twice = np.flatnonzero((codes[1:] == codes[:-1]) & (characters.run[1:] != characters.run[:-1]))
    first, second = boxes[twice], boxes[twice + 1]
    shift = np.abs(second[:, :2] - first[:, :2]).max(axis=1)
    keep[twice[shift < OVERPRINT * (second[:, 2] - second[:, 0])] + 1] = False
    if characters.is_visual:
        keep[_second_prints(characters, boxes)] = False
    order = np.arange(len(codes), dtype=np.float64)
    for accent, letter, combining in spelling.accents_on_letters(codes, boxes):
        is_maths = characters.runs.fonts[characters.runs.style[characters.run[accent]]].math
        if is_maths and (abs(accent - letter) > 1 or codes[accent] == combining):
            continue  # a formula places it by its own ink
        if accent < letter:
            characters.space_before[letter] = characters.space_before[accent]
            characters.gap_before[letter] = characters.gap_before[accent]
        characters.space_before[accent] = characters.gap_before[accent] = False
        codes[accent], order[accent] = combining, letter + 0.5
        characters.corners[accent] = characters.corners[letter]
        characters.run[accent] = characters.run[letter]
    right_to_left = is_right_to_left(codes)
    if characters.is_visual or right_to_left.any():
        _restore_visual_order(characters, frame, boxes, right_to_left, order)
    if np.all(order[1:] > order[:-1]):
        return characters.take(keep)
    ranked = np.argsort(order, kind="stable")
    return characters.take(ranked[keep[ranked]])


def _restore_visual_order(
    characters: Characters,
    frame: Frame,
    boxes: NDArray[Any],
    right_to_left: NDArray[Any],
    order: NDArray[Any],
) -> None:
    """Sorts each line in a complex script from the left: its pieces are drawn in any order."""
    runs, left, right = characters.runs, boxes[:, 0], boxes[:, 2]
    baseline, size = frame.point(*runs.origin.T)[1][characters.run], runs.size[characters.run]
    is_break = np.abs(np.diff(baseline)) > OTHER_LINE * np.maximum(size[1:], size[:-1])
    # Kerned letters overlap, so those that are drawn one after the other stay together.
    is_apart = (right[1:] < left[:-1] + KERNING * size[1:]) & (left[1:] < left[:-1])
    is_apart |= is_break | (left[1:] - right[:-1] > LIKELY_SPACE * size[1:])
    piece = np.cumsum(np.append(False, is_apart))
    place = left[piece.searchsorted(piece)]
    is_complex = right_to_left | ((characters.codes >= 0x900) & (characters.codes < 0x1800))
    for line in np.split(np.arange(len(order)), np.flatnonzero(is_break) + 1):
        if characters.is_visual and is_complex[line].any():
            order[line[np.argsort(place[line], kind="stable")]] = line
        elif right_to_left[line].any():
            # The letters of a ligature share a box, and the later one lies further left.
            middles = left[line] + right[line]
            order[line[np.lexsort((np.where(right_to_left[line], -line, line), middles))]] = line
            characters.space_before[line], characters.gap_before[line] = False, True


def _second_prints(characters: Characters, boxes: NDArray[Any]) -> NDArray[Any]:
    """Returns the characters that repeat an earlier one in its place, as PDFium finds them."""
    middles = centre_boxes(boxes)
    reach = OVERPRINT * (boxes[:, 2:3] - boxes[:, :1]) * [-1, -1, 1, 1]
    later, earlier = overlapping(middles + reach, middles)
    codes, run = characters.codes, characters.run
    return np.asarray(later[(run[earlier] < run[later]) & (codes[earlier] == codes[later])])
