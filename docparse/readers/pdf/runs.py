"""Which text object each character is in, and how that object is set."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import pypdfium2.raw as raw
from numpy.typing import NDArray

from docparse.page import Font
from docparse.readers.pdf import bulk, calls, fonts
from docparse.readers.pdf.calls import Handle

SLANTED = 4  # a direction that is none of the four right angles
_SQUARE = 0.07  # of a right angle, by which level or upright text may be off
_STRIDE = 6  # characters from one that is asked for its object to the next
_FEW_CHARACTERS = 100  # on a page where all are asked
_TRIALS = 24  # pairs of neighbours that tell whether each letter is an object of its own
_ONE_BY_ONE = 0.85  # of neighbouring characters are in different objects
_IS_LETTER = np.array([chr(code).isalpha() for code in range(0x250)] + [True])
_FURTHEST = 1e7  # points: a greater coordinate is damage, and counts as 0


@dataclass
class Runs:
    """One row for each stretch of characters in one font, on one baseline."""

    handles: NDArray[Any]
    fonts: list[Font]
    style: NDArray[Any]  # an index into `fonts`
    size: NDArray[Any]
    origin: NDArray[Any]  # a point of its baseline
    direction: NDArray[Any]  # anticlockwise right angles in PDF space, or SLANTED
    invisible: NDArray[Any]  # it is not painted
    colour: NDArray[Any]  # of its fill, as 0xRRGGBB
    opacity: NDArray[Any]  # from 0 to 255
    mode: NDArray[Any]  # PDF's text rendering mode


def text_objects(
    text_page: Handle,
    indexes: NDArray[Any],
    codes: NDArray[Any],
    corners: NDArray[Any],
    gap_before: NDArray[Any],
    exact: bool,
) -> tuple[NDArray[Any], bool]:
    """Returns each character's object, and whether that is exact.

    If not, each letter is an object of its own, and a word's first stands for all that are alike.
    """

    def look_up(chosen: NDArray[Any]) -> NDArray[Any]:
        return bulk.results(calls.character_object, text_page, chosen)

    count = len(indexes)
    # PDFium reorders right-to-left text.
    if exact or count < _FEW_CHARACTERS or is_right_to_left(codes).any():
        return look_up(indexes), True
    trials = np.arange(_TRIALS) * (count - 1) // _TRIALS
    changes = look_up(indexes[trials]) != look_up(indexes[trials + 1])
    if by_word := bool(changes.mean() > _ONE_BY_ONE):
        is_letter = _IS_LETTER[np.minimum(codes, len(_IS_LETTER) - 1)]
        is_first = gap_before | ~_is_level_with_last(corners)
        is_first[1:] |= is_letter[1:] != is_letter[:-1]
        firsts = np.flatnonzero(is_first)
        lengths = np.diff(firsts, append=count)
        samples, long = look_up(indexes[firsts]), np.flatnonzero(lengths > 1)
        ends = look_up(indexes[(firsts + lengths - 1)[long]])
        changes_font = np.zeros(len(firsts), bool)
        changes_font[long] = _fonts_of(samples[long]) != _fonts_of(ends)
        unsure = changes_font.repeat(lengths)
        handles = samples.repeat(lengths)
    else:  # between two samples in one object, the rest are in it too
        samples = look_up(indexes[::_STRIDE])
        handles = samples.repeat(_STRIDE)[:count]
        unsure = np.append(samples[1:] != samples[:-1], True).repeat(_STRIDE)[:count]
        unsure[::_STRIDE] = False
    handles[unsure] = look_up(indexes[unsure])
    return handles, not by_word


def is_right_to_left(codes: NDArray[Any]) -> NDArray[Any]:
    """Tells of each code whether it is in the blocks of Hebrew, Arabic and their neighbours."""
    return ((codes >= 0x590) & (codes < 0x900)) | ((codes >= 0xFB1D) & (codes < 0xFEFD))


def _fonts_of(handles: NDArray[Any]) -> NDArray[Any]:
    return bulk.results(calls.text_font, handles)


def _is_level_with_last(corners: NDArray[Any]) -> NDArray[Any]:
    """Tells of each box whether it has the top and bottom of the one before.

    In one font, that means the same size and baseline.
    """
    is_level = (corners[1:, 1] == corners[:-1, 1]) & (corners[1:, 3] == corners[:-1, 3])
    return np.concatenate([[False], is_level])


def read_runs(
    text_page: Handle, firsts: NDArray[Any], handles: NDArray[Any], corners: NDArray[Any]
) -> Runs:
    """Returns the runs that start with those characters. Each argument has a row for each."""
    faces = _fonts_of(handles)
    is_new = ~_is_level_with_last(corners)
    is_new[1:] |= faces[1:] != faces[:-1]
    size, direction, origin = _placement(text_page, firsts[is_new])
    if direction[(model := np.cumsum(is_new) - 1)[~is_new]].any():  # only level text is so told
        size, direction, origin = _placement(text_page, firsts)
        model = np.arange(len(handles))
    return styled_runs(handles, size[model], direction[model], origin[model], faces)


def styled_runs(
    handles: NDArray[Any],
    size: NDArray[Any],
    direction: NDArray[Any],
    origin: NDArray[Any],
    faces: NDArray[Any] | None = None,
) -> Runs:
    """Returns runs that are placed as given, with the fonts and colours of their objects."""
    faces = _fonts_of(handles) if faces is None else faces
    colours = bulk.outputs(calls.object_fill, handles)
    modes = bulk.results(calls.text_render_mode, handles)
    packed = colours[:, 0] << 16 | colours[:, 1] << 8 | colours[:, 2]
    # Browsers embolden a font by drawing its outlines, and lay transparent text over those.
    is_outlined = (modes == raw.FPDF_TEXTRENDERMODE_FILL) & (colours[:, 3] == 0)
    painting = np.where(is_outlined, raw.FPDF_TEXTRENDERMODE_FILL_STROKE, modes)
    looks = np.column_stack([faces, packed, painting.astype(np.uint32)])
    is_restyled = np.concatenate([[True], (looks[1:] != looks[:-1]).any(axis=1)])
    keys = list(map(tuple, looks[is_restyled].tolist()))
    styles = {key: index for index, key in enumerate(dict.fromkeys(keys))}
    described = {face: fonts.describe(face) for face in {face for face, _, _ in styles}}
    return Runs(
        handles=handles,
        fonts=[_font(described[face], colour, mode) for face, colour, mode in styles],
        style=np.array(list(map(styles.__getitem__, keys)))[np.cumsum(is_restyled) - 1],
        size=size,
        origin=origin,
        direction=direction,
        invisible=(modes == raw.FPDF_TEXTRENDERMODE_INVISIBLE) | (colours[:, 3] == 0),
        colour=packed,
        opacity=colours[:, 3],
        mode=modes,
    )


def direction_of(x: NDArray[Any], y: NDArray[Any]) -> NDArray[Any]:
    """Returns the direction of each of those steps along a baseline."""
    quarters = np.arctan2(y, x) / (np.pi / 2)
    is_square = np.abs(quarters - np.round(quarters)) < _SQUARE
    return np.where(is_square, np.round(quarters).astype(int) % 4, SLANTED)


def _placement(text_page: Handle, indexes: NDArray[Any]) -> tuple[NDArray[Any], ...]:
    """Returns the size, direction and origin of each of those characters."""
    matrix = bulk.outputs(calls.character_matrix, text_page, indexes)
    nominal = bulk.results(calls.character_size, text_page, indexes)
    a, b, c, d = finite(matrix.T[:4] * np.where(nominal == 0, 1, nominal))
    # The height across the baseline, which neither slant nor condensing changes.
    size = np.abs(a * d - b * c) / np.maximum(np.hypot(a, b), 1e-9)
    origin = bulk.outputs(calls.character_origin, text_page, indexes)
    return np.maximum(size, 0.01), direction_of(a, b), finite(origin)


def finite(values: NDArray[Any]) -> NDArray[Any]:
    """Returns the values as doubles, with 0 for any that is absurd."""
    if not values.size or -_FURTHEST < values.min() <= values.max() < _FURTHEST:
        return values.astype(np.float64)
    return np.where(np.abs(values) < _FURTHEST, values, 0).astype(np.float64, copy=False)


@lru_cache(maxsize=4096)
def _font(face: Font, colour: int, mode: int) -> Font:
    return face._replace(
        colour=colour,
        bold=face.bold or mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE,
        invisible=mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE,
    )
