"""Parts the text that a person sees from the text that is only in the file."""

import ctypes
from collections.abc import Callable
from typing import Any, get_args

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

from docparse.page import HiddenReason
from docparse.readers.pdf import bulk, calls
from docparse.readers.pdf.boxes import centre_boxes, centres, overlapping
from docparse.readers.pdf.characters import Characters
from docparse.readers.pdf.drawings import Paints
from docparse.readers.pdf.measures import OVERPRINT
from docparse.readers.pdf.objects import Objects
from docparse.readers.pdf.visibility import clipping
from docparse.readers.pdf.visibility.layers import LayerSigns, is_switched_off
from docparse.readers.pdf.visibility.probe import Probe
from docparse.readers.pdf.visibility.suspects import find_suspects

Unseen = dict[HiddenReason, Characters]

# What becomes of a character. The four reasons come first, in their order.
_COVERED, _INVISIBLE, _CLIPPED, _LAYER, _SHOWN, _UNREPORTED = range(6)
_TINY = 2.05  # points: smaller type cannot be read, if the page's usual type is far larger
_FAR_SMALLER = 0.3  # of the usual size
_WIDTHS_OF_A_SIZE = 5  # type that is squeezed to less than this is as small as it is narrow
_SCAN = 0.5  # of a page's area is in pictures, if it is a scan
_FAR_AWAY = 3000  # points by which hidden text is moved aside
_CELL = 8  # points within which unpainted text lies on painted text
_ON_TEXT = 0.5  # of unpainted text, for all of it to count as lying there
_SAME_LETTERS = 0.3  # of its letters are those under them, if it is a copy


def split_by_sight(
    characters: Characters,
    objects: Objects,
    paints: list[Paints],
    source: pdfium.PdfPage,
    signs: LayerSigns,
    read: Callable[[], Characters | None],
) -> tuple[Characters, Unseen]:
    """Returns the characters that a viewer shows, and the others by the reason why it does not.

    `read` gives the page's characters anew, each with its own object.
    """
    characters, verdicts = _verdicts(characters, objects, paints, source, signs, read)
    if (verdicts == _SHOWN).all():
        return characters, {}
    is_painted = ~characters.runs.invisible[characters.run]
    masks = is_painted & np.isin(verdicts, (_COVERED, _INVISIBLE, _LAYER))
    if masks.any() and (more := _with_masked_characters(characters, masks, objects, read)):
        characters, verdicts = _verdicts(more, objects, paints, source, signs, read)
    verdicts[_is_shown_anyway(characters, verdicts == _SHOWN)] = _UNREPORTED
    unseen = {
        reason: characters.take(verdicts == verdict)
        for verdict, reason in enumerate(get_args(HiddenReason))
        if verdict in verdicts
    }
    return characters.take(verdicts == _SHOWN), unseen


def _verdicts(
    characters: Characters,
    objects: Objects,
    paints: list[Paints],
    source: pdfium.PdfPage,
    signs: LayerSigns,
    read: Callable[[], Characters | None],
) -> tuple[Characters, NDArray[Any]]:
    """Returns the characters, read again if single objects must be drawn, and a verdict on each."""
    runs, run = characters.runs, characters.run
    rows = objects.rows_of(runs.handles)
    verdicts = _clipped(characters, objects.windows_of(rows), source)
    is_drawn = (verdicts == _SHOWN) & ~runs.invisible[run]
    verdicts[is_switched_off(characters, is_drawn, rows, objects, source, signs)] = _LAYER
    verdicts[(verdicts == _SHOWN) & _is_tiny(characters)] = _INVISIBLE
    suspects = find_suspects(characters, rows, objects, paints, source)
    if not (is_suspect := suspects.overlaid | suspects.faint | suspects.unpainted).any():
        return characters, verdicts
    if not characters.is_exact and (exact := read()):
        return _verdicts(exact, objects, paints, source, signs, read)
    if suspects.unpainted.any():
        _settle_copies(characters, suspects.unpainted[run], verdicts)
    if len(chosen := np.flatnonzero(is_suspect[run] & (verdicts == _SHOWN))):
        is_layer = (suspects.unpainted | suspects.pictured)[run[chosen]]
        is_scan = 2 * is_layer.sum() > (verdicts == _SHOWN).sum() and _is_pictured(paints, source)
        probe = Probe(characters.take(chosen), suspects, objects, source)
        lost = chosen[probe.is_unseen(is_scan)]
        verdicts[lost] = np.where(suspects.overlaid[run[lost]], _COVERED, _INVISIBLE)
    return characters, verdicts


def _clipped(characters: Characters, windows: NDArray[Any], source: pdfium.PdfPage) -> NDArray[Any]:
    """Returns the verdicts that clipping paths and the page's edge decide."""
    verdicts, page = np.full(len(characters.run), _SHOWN), np.array([source.get_bbox()])
    xs, ys = characters.corners[:, ::2], characters.corners[:, 1::2]
    left, bottom, right, top = page[0]
    if xs.min() < left or xs.max() > right or ys.min() < bottom or ys.max() > top:
        is_off = clipping.is_outside(characters, page)
        # Between the crop box and the paper's edge stand the printer's own marks.
        verdicts[is_off] = _UNREPORTED
        verdicts[is_off & clipping.is_outside(characters, np.array([source.get_mediabox()]))] = (
            _CLIPPED
        )
    if np.isfinite(windows).any():
        is_clipped = clipping.is_outside(characters, windows[characters.run])
        verdicts[is_clipped & (verdicts == _SHOWN)] = _CLIPPED
        clipping.mark_cuts(characters, windows, is_clipped)
    return verdicts


def _is_tiny(characters: Characters) -> NDArray[Any]:
    """Tells of each character whether it is too small to see.

    A whole sheet that is shrunk to fit one page is not: its reader zooms in.
    """
    run, corners = characters.run, characters.corners
    counts = np.maximum(np.bincount(run), 1)
    widths = np.bincount(run, np.abs(corners[:, 2] - corners[:, 0])) / counts
    if widths.min() > _TINY:
        return np.zeros(len(run), bool)
    heights = np.bincount(run, np.abs(corners[:, 3] - corners[:, 1])) / counts
    # Type 3 fonts state sizes that mean nothing, so the boxes count too.
    sizes = np.maximum(characters.runs.size[: len(counts)], np.maximum(widths, heights) / 2)
    squeezed = _WIDTHS_OF_A_SIZE * np.minimum(widths, heights)
    sizes = np.where(counts > _WIDTHS_OF_A_SIZE, np.minimum(sizes, squeezed), sizes)
    order = np.argsort(sizes)
    areas = np.cumsum((counts * sizes**2)[order])
    usual = sizes[order[areas.searchsorted(areas[-1] / 2)]]
    return np.asarray((sizes < min(_TINY, _FAR_SMALLER * usual))[run])


def _settle_copies(
    characters: Characters, is_unpainted: NDArray[Any], verdicts: NDArray[Any]
) -> None:
    """Leaves out unpainted text that lies on painted text. Mostly, an OCR has copied that."""
    cells = (centres(characters.corners) // _CELL).astype(np.int64) @ np.array([1, 1 << 20])
    run, is_painted = characters.run, (verdicts == _SHOWN) & ~is_unpainted
    if not (on_text := is_unpainted & np.isin(cells, cells[is_painted])).any():
        return
    letters = cells + (characters.codes.astype(np.int64) << 40)
    is_copy = np.isin(letters[on_text], letters[is_painted]).mean() > _SAME_LETTERS
    least = 0 if on_text[is_unpainted].mean() > _ON_TEXT else _ON_TEXT
    shares = np.bincount(run, on_text) / np.maximum(np.bincount(run), 1)
    verdicts[shares[run] > least] = _UNREPORTED if is_copy else _INVISIBLE


def _is_shown_anyway(characters: Characters, is_shown: NDArray[Any]) -> NDArray[Any]:
    """Finds the unseen runs, such as shadows, that shown text repeats in the same place."""
    middles = centre_boxes(characters.corners)
    lost, shown = np.flatnonzero(~is_shown), np.flatnonzero(is_shown)
    reach = OVERPRINT * characters.runs.size[characters.run[lost], None] * [-1, -1, 1, 1]
    a, b = overlapping(middles[lost] + reach, middles[shown])
    is_alone = ~is_shown
    is_alone[lost[a[characters.codes[lost[a]] == characters.codes[shown[b]]]]] = False
    return np.asarray(~is_shown & (np.bincount(characters.run, is_alone) == 0)[characters.run])


def _is_pictured(paints: list[Paints], source: pdfium.PdfPage) -> bool:
    pictures = (some.corners[some.colours < 0] for some in paints)
    area = sum(np.prod(boxes[:, 2:] - boxes[:, :2], axis=1).sum() for boxes in pictures)
    return bool(area > _SCAN * np.prod(source.get_size()))


def _with_masked_characters(
    characters: Characters,
    is_hidden: NDArray[Any],
    objects: Objects,
    read: Callable[[], Characters | None],
) -> Characters | None:
    """Reads the page again with the hidden text moved aside, if that brings more characters.

    PDFium drops a character that repeats one in the same place. Where 180 is typed over a covered
    100, it gives 100 and 8.
    """
    rows = np.unique(objects.rows_of(characters.runs.handles)[characters.run[is_hidden]])
    texts = np.flatnonzero(objects.kinds == raw.FPDF_PAGEOBJ_TEXT)
    met = texts[overlapping(objects.all_corners[rows], objects.all_corners[texts])[1]]
    if np.isin(met, rows).all():  # no other text is in its place
        return None
    handles = objects.handles[rows].tolist()
    matrices = bulk.outputs(calls.object_matrix, handles)

    def place(moved: NDArray[Any]) -> None:
        for handle, matrix in zip(handles, moved.tolist(), strict=True):
            calls.object_set_matrix(handle, (ctypes.c_float * 6)(*matrix))

    place(matrices + np.array([0, 0, 0, 0, 0, _FAR_AWAY]))
    try:
        again = read()
    finally:
        place(matrices)
    if not again or len(again.codes) <= len(characters.codes):
        return None
    own = objects.rows_of(again.runs.handles)
    shifts = _FAR_AWAY * objects.matrices[objects.form[own], 2:4] * np.isin(own, rows)[:, None]
    again.runs.origin -= shifts
    for boxes in (again.corners, again.ink):
        if boxes is not None:
            boxes -= np.tile(shifts[again.run], 2)
    return again
