"""Finds the text on layers that are switched off."""

import ctypes
import re
from collections import defaultdict
from functools import cached_property
from typing import Any

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray

from docparse.readers.pdf import bulk, calls
from docparse.readers.pdf.calls import Handle
from docparse.readers.pdf.characters import Characters
from docparse.readers.pdf.objects import Objects, set_active, switched_off

_PROBE_SIDE = 400  # pixels along the page's longer side, when a layer is drawn alone
_MOST_PROBES = 64  # text on further layers of one page is kept
_LAYER_MARK = "OC\0".encode("utf-16-le")  # PDF's name for the mark of optional content
_LONGEST_NAME = 256  # bytes that are read of a name
_LAYER_ENTRY = re.compile(rb"/OC(?:\s+\d+\s+\d+\s+R|\s*<<)")


class LayerSigns:
    """What a file's bytes tell of its layers, which saves asking about every object."""

    def __init__(self, data: bytes, password: str | None) -> None:
        self.data, self.password = data, password

    @cached_property
    def may_have_any(self) -> bool:
        """Whether there may be layers: their keys start with OC, unless a stream hides them."""
        return b"/ObjStm" in self.data or b"/OC" in self.data

    @cached_property
    def may_hold_forms(self) -> bool:
        """Whether a form may be on a layer. PDFium does not tell, but its dictionary is plain."""
        return bool(_LAYER_ENTRY.search(self.data))


def is_switched_off(
    characters: Characters,
    is_drawn: NDArray[Any],
    rows: NDArray[Any],
    objects: Objects,
    source: pdfium.PdfPage,
    signs: LayerSigns,
) -> NDArray[Any]:
    """Tells of each character whether its layer is off. `rows` has the object of each run."""
    if not signs.may_have_any or not (layers := _layers(objects, rows, signs)):
        return np.zeros_like(is_drawn)
    drawn = np.bincount(characters.run, is_drawn, len(rows)) > 0
    probed = [own for layer in layers if len(own := layer[drawn[layer]])][:_MOST_PROBES]
    is_off = np.zeros(len(rows), bool)
    inked = _leave_ink(source, objects, [rows[layer] for layer in probed]) if probed else []
    for layer, is_on in zip(probed, inked, strict=True):
        is_off[layer] = not is_on
    return np.asarray(is_off[characters.run])


def _layers(objects: Objects, rows: NDArray[Any], signs: LayerSigns) -> list[NDArray[Any]]:
    """Groups the runs that can only be switched off together."""
    forms, handles = objects.form[rows].tolist(), objects.handles[rows]
    switchable = {
        form
        for form in set(forms) - {0}
        if signs.may_hold_forms or any(map(_layer_names, objects.forms[form].handles))
    }
    layers = defaultdict(list)
    marks = bulk.results(calls.object_mark_count, handles)
    if marks.any():  # most are tags, which are cheaper to rule out than to name
        marks -= bulk.results(calls.object_content_id, handles) >= 0
    for run in range(len(handles)) if switchable else np.flatnonzero(marks).tolist():
        form = forms[run] if forms[run] in switchable else 0
        if (names := _layer_names(int(handles[run])) if marks[run] else ()) or form:
            layers[form, names].append(run)
    return list(map(np.array, layers.values()))


def _layer_names(handle: Handle) -> tuple[bytes | Handle, ...]:
    """Returns an object's layers. A mark for several has no name, so its address serves."""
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
    """Draws each layer alone, and tells whether it left ink: PDFium has no other way to tell."""
    found = []
    with switched_off(objects.handles.tolist()):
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
    return found
