"""Corrects the boxes of an italic f or j, which PDFium takes from their overhanging ink."""

import ctypes
from typing import Any

import numpy as np
import pypdfium2.raw as raw
from numpy.typing import NDArray

from docparse.readers.pdf import bulk, calls
from docparse.readers.pdf.calls import Handle
from docparse.readers.pdf.objects import Objects

LETTERS = "fj"
_WIDEST_OVERHANG = 0.3  # font sizes by which a letter's ink may pass its advance
_NARROWEST_F = 0.18  # font sizes from one f of ff to the other; less is one f printed twice
_WIDEST_F = 0.45  # the same, at most
_SAME_BOX = 0.02  # font sizes by which the boxes of those two may differ


def trim(corners: NDArray[Any], text_page: Handle, index: int, code: int, size: float) -> None:
    """Narrows a character's box to its advance, so that a space beside it shows."""
    origin, advance = (ctypes.c_double * 2)(), (ctypes.c_float * 1)()
    calls.character_origin(text_page, index, origin, ctypes.byref(origin, 8))
    calls.glyph_width(
        calls.text_font(calls.character_object(text_page, index)), code, size, advance
    )
    left, right = origin[0], origin[0] + advance[0]
    if 0 < left - corners[0] < _WIDEST_OVERHANG * size:
        corners[0] = left
    if advance[0] > 0 and 0 < corners[2] - right < _WIDEST_OVERHANG * size:
        corners[2] = right


def dropped_doubles(
    text_page: Handle, indexes: NDArray[Any], sizes: NDArray[Any], objects: Objects
) -> dict[int, float]:
    """Returns, for each place in `indexes` that lost the second f of ff, how far on that stands.

    PDFium drops it as a copy of the first, if each is an object of its own.
    """
    own, following = (
        bulk.results(calls.character_object, text_page, indexes + step) for step in (0, 1)
    )
    if not len(places := np.flatnonzero(own != following)):
        return {}
    rows = objects.rows_of(own[places])
    after = np.minimum(rows + 1, len(objects.handles) - 1)
    moves = (objects.corners(after) - objects.corners(rows)) / sizes[places, None]
    step = moves[:, 0]
    is_double = (
        (objects.kinds[after] == raw.FPDF_PAGEOBJ_TEXT)
        & (objects.handles[after] != following[places])
        & (np.abs(moves - step[:, None] * [1, 0, 1, 0]).max(axis=1) < _SAME_BOX)
        & (step > _NARROWEST_F)
        & (step < _WIDEST_F)
    )
    return dict(
        zip(places[is_double].tolist(), (step * sizes[places])[is_double].tolist(), strict=True)
    )
