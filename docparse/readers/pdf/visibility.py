"""Text that is in the file and not on the page: clipped away, or on a layer that is off."""

import ctypes
import re
from collections import defaultdict
from functools import cached_property
from typing import Any

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray

from docparse.readers.pdf import calls
from docparse.readers.pdf.calls import Handle
from docparse.readers.pdf.characters import Characters
from docparse.readers.pdf.objects import Objects, set_active

_LEAST_SHOWN = 0.3  # of a character's width, and of its height
_PROBE_SIDE = 400  # pixels
_MOST_PROBES = 64  # text on further layers of one page is kept
_LAYER_MARK, _LONGEST_NAME = "OC\0".encode("utf-16-le"), 256
_LAYER_ENTRY = re.compile(rb"/OC(?:\s+\d+\s+\d+\s+R|\s*<<)")


class LayerSigns:
    """What a file's bytes tell of its layers, which saves asking about every object."""

    def __init__(self, data: bytes) -> None:
        self._data = data

    @cached_property
    def may_have_any(self) -> bool:
        """The keys and types of layers start with OC, unless an object stream hides them."""
        return b"/ObjStm" in self._data or b"/OC" in self._data

    @cached_property
    def may_hold_forms(self) -> bool:
        """PDFium does not tell a form's layer, but a form's dictionary is never compressed."""
        return bool(_LAYER_ENTRY.search(self._data))


def only_visible(
    characters: Characters,
    objects: Objects,
    source: pdfium.PdfPage,
    signs: LayerSigns,
) -> tuple[Characters, list[str]]:
    """What a viewer shows, and a sentence for each reason why some is left out."""
    runs = characters.runs
    rows = objects.rows_of(runs.handles)
    windows, has_ink = objects.windows_of(rows), ~runs.invisible[characters.run]
    layers = _layers(objects, rows, signs) if signs.may_have_any else []
    if not layers and not np.isfinite(windows).any():
        return characters, []
    has_ink &= _is_in_window(characters, np.array([source.get_bbox()]))
    hidden = has_ink & ~_is_in_window(characters, windows[characters.run])
    reasons = ["text that is cropped or clipped from view was left out."] if hidden.any() else []
    drawn = np.bincount(characters.run, has_ink & ~hidden, len(rows)) > 0
    probed = [own for layer in layers if len(own := layer[drawn[layer]])][:_MOST_PROBES]
    if probed:
        inked = _leave_ink(source, objects, [rows[layer] for layer in probed])
        if off := [layer for layer, is_on in zip(probed, inked, strict=True) if not is_on]:
            hidden |= np.isin(characters.run, np.concatenate(off))
            reasons.append("text on a layer that is switched off was left out.")
    return characters.take(~hidden), reasons


def _layers(objects: Objects, rows: NDArray[Any], signs: LayerSigns) -> list[NDArray[Any]]:
    """Groups of runs that can only be switched off together."""
    forms, handles = objects.form[rows].tolist(), objects.handles[rows].tolist()
    switchable = {
        form
        for form in set(forms) - {0}
        if signs.may_hold_forms or any(map(_layer_names, objects.forms[form].handles))
    }
    layers = defaultdict(list)
    marks = np.fromiter(map(calls.object_mark_count, handles), np.int32, len(handles))
    if marks.any():  # most are tags, which are cheaper to rule out than to name
        marks -= np.fromiter(map(calls.object_content_id, handles), np.int32, len(handles)) >= 0
    for run in range(len(handles)) if switchable else np.flatnonzero(marks).tolist():
        form = forms[run] if forms[run] in switchable else 0
        if (names := _layer_names(handles[run]) if marks[run] else ()) or form:
            layers[form, names].append(run)
    return list(map(np.array, layers.values()))


def _layer_names(handle: Handle) -> tuple[bytes | Handle, ...]:
    """A mark that stands for several layers has no name, and is known by its address."""
    names: list[bytes | Handle] = []
    for index in range(calls.object_mark_count(handle)):
        mark = calls.object_mark(handle, index)
        if _string(calls.mark_name, mark) == _LAYER_MARK:
            names.append(_string(calls.mark_value, mark, b"Name") or mark)
    return tuple(names)


def _string(call: calls.Call, *arguments: Any) -> bytes:
    buffer, length = ctypes.create_string_buffer(_LONGEST_NAME), (ctypes.c_ulong * 1)()
    call(*arguments, buffer, len(buffer), length)
    return buffer.raw[: length[0]] if length[0] <= len(buffer) else b""


def _leave_ink(source: pdfium.PdfPage, objects: Objects, layers: list[NDArray[Any]]) -> list[bool]:
    """PDFium tells whether a layer is on only by drawing it, so each is drawn alone."""
    everything, found = objects.handles.tolist(), []
    set_active(everything, False)
    try:
        for rows in layers:
            set_active(own := objects.handles[rows].tolist(), True)
            bitmap = source.render(
                _PROBE_SIDE / max(source.get_size()),
                may_draw_forms=False,
                draw_annots=False,
                fill_color=(0, 0, 0, 0),
            )
            found.append(bool(bitmap.to_numpy()[..., 3].any()))
            bitmap.close()
            set_active(own, False)
    finally:
        set_active(everything, True)
    return found


def _is_in_window(characters: Characters, windows: NDArray[Any]) -> NDArray[Any]:
    corners = characters.corners
    low, high = (
        np.minimum(corners[:, :2], corners[:, 2:]),
        np.maximum(corners[:, :2], corners[:, 2:]),
    )
    inside = np.minimum(high, windows[:, 2:]) - np.maximum(low, windows[:, :2])
    extent = np.minimum(high - low, characters.runs.size[characters.run, None])
    return np.asarray((inside >= _LEAST_SHOWN * extent).all(axis=1))
