"""Finds Chinese, Japanese and Korean that is set in columns, and makes it run down the page."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from docparse.page import ASCENT
from docparse.readers.pdf.boxes import centres
from docparse.readers.pdf.characters import Characters
from docparse.readers.pdf.measures import FIRST_WIDE

_DOWN = 3  # as a run's direction
_IN_LINE = 0.35  # font sizes by which neighbours may stand beside their line
_SHORTEST_STEP = 0.3  # font sizes from one character's centre to the next one's
_LONGEST_STEP = 1.45  # the same, at most
_SAME_COLUMN = 0.7  # font sizes; some writers move a stop to the right of its column
_SHORTEST_COLUMN = 7  # characters, on a page in lines: fewer are a word in a narrow cell
_MOST_IN_A_SQUARE = 3  # digits that may stand side by side in a column


def with_columns(characters: Characters) -> Characters:
    """Gives each upright character in a column a square, and the direction of sideways text."""
    codes, runs = characters.codes, characters.runs
    if codes.max() < FIRST_WIDE:
        return characters
    is_upright, size = runs.direction[characters.run] == 0, runs.size[characters.run]
    x, y = centres(characters.corners).T
    right, down = np.diff(x) / size[1:], -np.diff(y) / size[1:]
    is_private = (codes >= 0xE000) & (codes < 0xF900)  # such as the pieces of a tall bracket
    is_wide = (codes >= FIRST_WIDE) & (codes < 0xFFF0) & ~is_private
    are_upright = is_upright[1:] & is_upright[:-1]
    is_under = (
        are_upright & (np.abs(right) < _IN_LINE) & (down > _SHORTEST_STEP) & (down < _LONGEST_STEP)
    )
    is_beside = are_upright & (np.abs(down) < _IN_LINE) & (right > 0) & (right < _LONGEST_STEP)
    if not (is_under & is_wide[1:]).any():
        return characters
    row = _chains(is_beside)
    breadth = np.bincount(row)[row]
    if (is_under & is_wide[1:]).sum() > (is_beside & is_wide[1:]).sum():
        is_number = (breadth <= _MOST_IN_A_SQUARE) & (np.bincount(row, is_wide)[row] == 0)
        x = np.bincount(row, x)[row] / breadth
        is_in_column = np.abs(np.diff(x)) < _IN_LINE * size[1:]
        column = _chains(is_in_column)
        is_turned = is_upright & (breadth == 1) & is_wide
        is_turned |= is_upright & is_number & (np.bincount(column, is_turned)[column] > 0)
    else:
        column = _chains(is_under)
        is_turned = (np.bincount(column, is_wide)[column] >= _SHORTEST_COLUMN) & (breadth == 1)
    if not is_turned.any():
        return characters
    column = _chains(
        is_turned[1:]
        & is_turned[:-1]
        & (np.abs(np.diff(x)) < _SAME_COLUMN * size[1:])
        & (np.abs(np.diff(size)) < size[1:] / 4)
        & (down > -_IN_LINE)
    )
    x = x[column.searchsorted(column)]
    top = y + size / 2 - size * (np.arange(len(row)) - row.searchsorted(row)) / breadth
    squares = np.column_stack([x - size / 2, top - size / breadth, x + size / 2, top])
    characters.corners[is_turned] = squares[is_turned]
    origin = np.column_stack([x + (0.5 - ASCENT) * size, top])
    turns = np.diff(column, prepend=-1) != 0
    return characters.with_runs(
        (np.diff(characters.run, prepend=-1) != 0) | (turns & (is_turned | np.roll(is_turned, 1))),
        direction=np.where(is_turned, _DOWN, runs.direction[characters.run]),
        origin=np.where(is_turned[:, None], origin, runs.origin[characters.run]),
    )


def _chains(is_linked: NDArray[Any]) -> NDArray[Any]:
    """Numbers the characters so that those which are linked share a number."""
    return np.cumsum(np.append(False, ~is_linked))
