"""Finds the text that may be out of sight, from boxes, colours and drawing order alone.

This runs on every page, so it draws nothing. The pixels judge what it finds.
"""

from typing import Any, NamedTuple

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

from docparse.readers.pdf import bulk, calls
from docparse.readers.pdf.boxes import centre_boxes, centres, overlapping
from docparse.readers.pdf.characters import Characters
from docparse.readers.pdf.drawings import Paints
from docparse.readers.pdf.objects import Objects
from docparse.readers.pdf.overlays import overlaid_areas
from docparse.readers.pdf.runs import SLANTED

PAPER = 0xFFFFFF  # the colour of a page where nothing is drawn
_ALIKE = 48  # of 255, in every channel: colours this close may not be told apart
_FAINT = 64  # of 255: text with less opacity may not show
_CLEAR = 12  # of 255: text with less opacity never does
_VEIL = 200  # of 255: paint with less opacity lets what is under it show
_BAR = 2.5  # font sizes: a picture no higher than this may be a bar that blacks a line out
_LAST = np.iinfo(np.int64).max  # the place of annotations in the drawing order


class Suspects(NamedTuple):
    """Each has a truth value for each run."""

    boxed: NDArray[Any]  # a shape or an annotation is drawn over it
    pictured: NDArray[Any]  # a picture is drawn over it
    faint: NDArray[Any]  # its colour may be that of its ground
    unpainted: NDArray[Any]

    @property
    def overlaid(self) -> NDArray[Any]:
        return np.asarray(self.boxed | self.pictured)


def find_suspects(
    characters: Characters,
    rows: NDArray[Any],
    objects: Objects,
    paints: list[Paints],
    source: pdfium.PdfPage,
) -> Suspects:
    """Returns which runs may be out of sight, and why. `rows` has the object of each."""
    runs = characters.runs
    boxed, pictured = np.zeros((2, len(rows)), bool)
    opacity = _opacities(runs.opacity, rows, objects)
    unpainted = (opacity < _CLEAR) & (runs.mode == raw.FPDF_TEXTRENDERMODE_FILL)
    unpainted |= runs.invisible | (runs.mode == raw.FPDF_TEXTRENDERMODE_CLIP)
    faint = (opacity < _FAINT) | (runs.mode == raw.FPDF_TEXTRENDERMODE_STROKE)
    is_pale = are_alike(runs.colour, PAPER)
    drawn, fields = overlaid_areas(source)
    if drawn:
        ones = np.ones(len(drawn), np.int64)
        paints = [*paints, Paints(ones * _LAST, np.array(drawn), ones, 255 * ones, ones < 0)]
    if not paints and not fields:
        return Suspects(boxed, pictured, faint | is_pale, unpainted)
    axes = axes_of(characters)
    if fields:
        boxed |= _is_written_under(characters, axes, np.array(fields))
    ground = np.full(len(rows), -1)  # the row of the last paint that lies under all of a run
    if paints:
        areas = Paints._make(map(np.concatenate, zip(*paints, strict=True)))
        run, area = overlapping(axes, areas.corners)
        box, own, order = areas.corners[area], axes[run], areas.rows[area]
        is_whole = ((box[:, :2] <= own[:, :2]) & (own[:, 2:] <= box[:, 2:])).all(axis=1)
        is_opaque, is_over = areas.opacities[area] > _VEIL, order > rows[run]
        is_picture = areas.colours[area] < 0
        # A watermark's box is mostly empty, and much is drawn across it.
        covers = is_over & is_opaque & (is_whole | (runs.direction[run] != SLANTED))
        boxed[run[covers & ~is_picture]] = pictured[run[covers & is_picture]] = True
        backs = ~is_over & is_opaque & is_whole & areas.is_solid[area]
        np.maximum.at(ground, run[backs], order[backs])
        is_bar = (box[:, 2:] - box[:, :2]).min(axis=1) < _BAR * runs.size[run]
        blends = np.where(
            is_picture, is_pale[run] | is_bar, are_alike(runs.colour[run], areas.colours[area])
        )
        faint[run[~is_over & (order >= ground[run]) & blends]] = True
    return Suspects(boxed, pictured, faint | (is_pale & (ground < 0)), unpainted)


def are_alike(first: Any, second: Any) -> NDArray[Any]:
    """Tells of colours, as 0xRRGGBB, whether they are close in every channel."""
    a, b = (
        np.ascontiguousarray(one, "<i4").reshape(-1, 1).view(np.uint8) for one in (first, second)
    )
    return np.asarray((np.maximum(a, b) - np.minimum(a, b) > _ALIKE).view(np.int32)[:, 0] == 0)


def axes_of(characters: Characters) -> NDArray[Any]:
    """Returns each run's axis: the box around the centres of its characters."""
    middles = centres(characters.corners)
    starts = characters.run.searchsorted(np.arange(len(characters.runs.handles)))
    starts = np.minimum(starts, len(middles) - 1)
    return np.hstack([np.minimum.reduceat(middles, starts), np.maximum.reduceat(middles, starts)])


def _opacities(own: NDArray[Any], rows: NDArray[Any], objects: Objects) -> NDArray[Any]:
    """Returns each run's opacity, lowered to that of any transparency group around it."""
    if len(objects.forms) == 1:
        return own
    handles = [form.handles[-1] for form in objects.forms[1:]]
    alpha = bulk.outputs(calls.object_fill, handles)[:, 3]
    is_told = bulk.results(calls.object_has_transparency, handles)
    least = dict(zip(handles, np.where(is_told, alpha, 255).tolist(), strict=True))
    forms = np.array([min(map(least.__getitem__, f.handles), default=255) for f in objects.forms])
    return np.asarray(np.minimum(own, forms[objects.form[rows]]))


def _is_written_under(
    characters: Characters, axes: NDArray[Any], fields: NDArray[Any]
) -> NDArray[Any]:
    """Tells of each run whether it has a letter or a digit under a field, not only a blank."""
    found = np.zeros(len(axes), bool)
    near = np.flatnonzero(np.isin(characters.run, overlapping(axes, fields)[0]))
    under = near[overlapping(centre_boxes(characters.corners[near]), fields)[0]]
    is_written = [chr(code).isalnum() for code in characters.codes[under].tolist()]
    found[characters.run[under[np.array(is_written, bool)]]] = True
    return found
