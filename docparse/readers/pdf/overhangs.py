"""An italic f or j leans over its neighbours, and PDFium goes by its ink and not its advance."""

import ctypes
from typing import Any

import numpy as np
import pypdfium2.raw as raw
from numpy.typing import NDArray

from docparse.readers.pdf import calls
from docparse.readers.pdf.calls import Handle
from docparse.readers.pdf.objects import Objects

LETTERS = "fj"
# In font sizes.
_WIDEST_OVERHANG = 0.3
_TWIN_STEP = (0.18, 0.45)  # less is one letter printed twice for a bold look
_SAME_BOX = 0.02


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


def lost_twins(
    text_page: Handle, indexes: NDArray[Any], sizes: NDArray[Any], objects: Objects
) -> dict[int, float]:
    """PDFium drops the second f of ff as a copy of the first, if each is an object of its own.

    For each place in `indexes` where it has: how far to the right the second stands.
    """
    own, following = (
        calls.results(calls.character_object, text_page, (indexes + step).tolist(), np.uint64)
        for step in (0, 1)
    )
    if not len(places := np.flatnonzero(own != following)):
        return {}
    rows = objects.rows_of(own[places].tolist())
    after = np.minimum(rows + 1, len(objects.handles) - 1)
    moves = (objects.corners(after) - objects.corners(rows)) / sizes[places, None]
    step = moves[:, 0]
    is_twin = (
        (objects.kinds[after] == raw.FPDF_PAGEOBJ_TEXT)
        & (objects.handles[after] != following[places])
        & (np.abs(moves - step[:, None] * [1, 0, 1, 0]).max(axis=1) < _SAME_BOX)
        & (step > _TWIN_STEP[0])
        & (step < _TWIN_STEP[1])
    )
    return dict(
        zip(places[is_twin].tolist(), (step * sizes[places])[is_twin].tolist(), strict=True)
    )
