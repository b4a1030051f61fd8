"""Finds where struck text ends within a word, as it does where its replacement touches it."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from docparse.page import Box
from docparse.readers.pdf.boxes import overlapping

_STRIKE = 0.17, 0.45  # font sizes above the baseline, between which a strike runs
_UNDERLINE = -0.27, 0.05  # the same, for an underline
_STRIKE_END = 0.3  # font sizes: a strike ends this near the edge of a character
_SHORTEST_STRUCK_WORD = 3  # letters: fewer, struck from a word, only mend its spelling


class Positions(NamedTuple):
    """A row for each character."""

    left: NDArray[Any]
    right: NDArray[Any]
    baseline: NDArray[Any]
    size: NDArray[Any]


def strike_ends(
    positions: Positions, codes: NDArray[Any], spaced: NDArray[Any], rules: Sequence[Box]
) -> tuple[list[int], list[int]]:
    """Returns the gaps within words at which a strike starts or ends, and those that part words.

    `spaced` tells of each gap whether it is a space already.
    """
    boxes = np.fromiter(chain.from_iterable(rules), float, 4 * len(rules)).reshape(-1, 4)
    boxes = boxes[boxes[:, 3] - boxes[:, 1] < boxes[:, 2] - boxes[:, 0]]
    boxes[:, 1] = boxes[:, 3] = (boxes[:, 1] + boxes[:, 3]) / 2
    starts = np.flatnonzero(np.concatenate([[True], spaced]))
    if not (is_struck := _is_ruled(positions, starts, boxes, _STRIKE)).any():
        return [], []
    ends = np.flatnonzero((is_struck[1:] != is_struck[:-1]) & ~spaced).tolist()
    marks = is_struck + 2 * _is_ruled(positions, starts, boxes, _UNDERLINE)
    edges = np.union1d([*starts, len(codes)], np.flatnonzero(np.diff(marks)) + 1)

    def is_within_word(edge: int) -> bool:
        return (
            0 < edge < len(codes)
            and not spaced[edge - 1]
            and (chr(codes[edge - 1]) + chr(codes[edge])).isalnum()
        )

    parting = []
    for gap in ends:
        at = int(edges.searchsorted(gap + 1))
        first, middle, last = edges[at - 1 : at + 2].tolist()
        are_whole = not (is_within_word(first) or is_within_word(last))
        is_replaced = marks[gap] and marks[gap + 1]
        are_long = min(middle - first, last - middle) >= _SHORTEST_STRUCK_WORD
        are_numbers = chr(codes[gap]).isdigit() and is_within_word(middle)
        if are_whole and (is_replaced or are_numbers or (are_long and is_within_word(middle))):
            parting.append(gap)
    return ends, parting


def _is_ruled(
    positions: Positions, starts: NDArray[Any], rules: NDArray[Any], heights: tuple[float, float]
) -> NDArray[Any]:
    """Tells of each character whether a rule that fits its word runs through it at that height."""
    left, right, baseline, size = positions
    lasts = np.append(starts[1:], len(left)) - 1
    top, bottom = (baseline[starts] - height * size[starts] for height in heights[::-1])
    words, found = overlapping(np.column_stack([left[starts], top, right[lasts], bottom]), rules)
    is_ruled = np.zeros(len(left), bool)
    for rule in np.unique(found).tolist():
        own = np.concatenate([np.arange(starts[w], lasts[w] + 1) for w in words[found == rule]])
        middles, (start, _, end, _) = (left[own] + right[own]) / 2, rules[rule]
        if len(own := own[(start < middles) & (middles < end)]):
            slack = _STRIKE_END * size[own[0]]
            is_ruled[own] |= left[own].min() - start < slack and end - right[own].max() < 2 * slack
    return is_ruled
