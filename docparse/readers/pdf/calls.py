"""PDFium's functions, bound for bulk use.

pypdfium2's bindings make an object of every pointer, and a page takes some 20,000 calls. These take
and give pointers as plain integers. Even converting those costs more than most calls do, so the
functions at the end, which map a call over a whole array, pass their arguments ready-made.
"""

import ctypes
import threading
from collections import deque
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice, repeat
from typing import Any, Protocol, cast

import numpy as np
import pypdfium2.raw as raw
from numpy.typing import NDArray

# No two threads may be inside PDFium at once, even on different documents.
LOCK = threading.RLock()

Handle = int  # the address of something of PDFium's
_pointer = ctypes.c_void_p.from_param


class Call(Protocol):
    unchecked: Any

    def __call__(self, *arguments: Any) -> Any: ...


def handle(pointer: Any) -> Handle:
    """Returns the address in one of pypdfium2's pointers."""
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0


def _bind(function: Any, result: Any = ctypes.c_int) -> Call:
    kinds = (ctypes.c_void_p if hasattr(kind, "contents") else kind for kind in function.argtypes)
    call: Any = ctypes.cast(function, ctypes.PYFUNCTYPE(result, *kinds))
    call.unchecked = ctypes.cast(function, ctypes.PYFUNCTYPE(result))
    call.unchecked.argtypes = None  # so it would cut a bare address to 32 bits
    return cast(Call, call)


page_text = _bind(raw.FPDFText_GetText)
character_code = _bind(raw.FPDFText_GetUnicode, ctypes.c_uint)
character_object = _bind(raw.FPDFText_GetTextObject, ctypes.c_size_t)
character_is_generated = _bind(raw.FPDFText_IsGenerated)
character_box = _bind(raw.FPDFText_GetLooseCharBox)
character_ink = _bind(raw.FPDFText_GetCharBox)
character_lacks_value = _bind(raw.FPDFText_HasUnicodeMapError)
character_origin = _bind(raw.FPDFText_GetCharOrigin)
character_matrix = _bind(raw.FPDFText_GetMatrix)
character_size = _bind(raw.FPDFText_GetFontSize, ctypes.c_double)
page_object = _bind(raw.FPDFPage_GetObject, ctypes.c_size_t)
form_object = _bind(raw.FPDFFormObj_GetObject, ctypes.c_size_t)
form_object_count = _bind(raw.FPDFFormObj_CountObjects)
object_type = _bind(raw.FPDFPageObj_GetType)
object_bounds = _bind(raw.FPDFPageObj_GetBounds)
object_matrix = _bind(raw.FPDFPageObj_GetMatrix)
object_fill = _bind(raw.FPDFPageObj_GetFillColor)
object_stroke = _bind(raw.FPDFPageObj_GetStrokeColor)
object_stroke_width = _bind(raw.FPDFPageObj_GetStrokeWidth)
object_has_transparency = _bind(raw.FPDFPageObj_HasTransparency)
object_set_matrix = _bind(raw.FPDFPageObj_SetMatrix)
object_content_id = _bind(raw.FPDFPageObj_GetMarkedContentID)
object_set_active = _bind(raw.FPDFPageObj_SetIsActive)
object_mark_count = _bind(raw.FPDFPageObj_CountMarks)
object_mark = _bind(raw.FPDFPageObj_GetMark, ctypes.c_size_t)
mark_name = _bind(raw.FPDFPageObjMark_GetName)
mark_value = _bind(raw.FPDFPageObjMark_GetParamStringValue)
glyph_width = _bind(raw.FPDFFont_GetGlyphWidth)
object_clip = _bind(raw.FPDFPageObj_GetClipPath, ctypes.c_size_t)
clip_path_count = _bind(raw.FPDFClipPath_CountPaths)
clip_segment_count = _bind(raw.FPDFClipPath_CountPathSegments)
clip_segment = _bind(raw.FPDFClipPath_GetPathSegment, ctypes.c_size_t)
text_font = _bind(raw.FPDFTextObj_GetFont, ctypes.c_size_t)
text_render_mode = _bind(raw.FPDFTextObj_GetTextRenderMode)
annotation_count = _bind(raw.FPDFPage_GetAnnotCount)
page_annotation = _bind(raw.FPDFPage_GetAnnot, ctypes.c_size_t)
annotation_kind = _bind(raw.FPDFAnnot_GetSubtype)
close_annotation = _bind(raw.FPDFPage_CloseAnnot, None)
path_draw_mode = _bind(raw.FPDFPath_GetDrawMode)
path_segment_count = _bind(raw.FPDFPath_CountSegments)
path_segment = _bind(raw.FPDFPath_GetPathSegment, ctypes.c_size_t)
segment_point = _bind(raw.FPDFPathSegment_GetPoint)
segment_type = _bind(raw.FPDFPathSegment_GetType)

# PDFium writes its answers here, under the lock, so that the references are made only once.
_ROWS = 1024  # answers at a time
_ROW_BYTES = 32  # the largest answer is four doubles
_SCRATCH = ctypes.create_string_buffer(_ROWS * _ROW_BYTES)


@cache
def _references(offset: int) -> list[Any]:
    return [ctypes.byref(_SCRATCH, start) for start in range(offset, len(_SCRATCH), _ROW_BYTES)]


def parts(call: Call, owner: Handle, indexes: Iterable[int]) -> list[Handle]:
    """Returns `call(owner, index)` for each index."""
    return list(map(call.unchecked, repeat(_pointer(owner)), indexes))


def results(call: Call, owner: Handle, indexes: Sequence[int], dtype: Any) -> NDArray[Any]:
    """Returns an array of `call(owner, index)` for each index."""
    return np.fromiter(map(call.unchecked, repeat(_pointer(owner)), indexes), dtype, len(indexes))


def values(call: Call, handles: Sequence[Handle], dtype: Any) -> NDArray[Any]:
    """Returns an array of `call(handle)` for each handle."""
    return np.fromiter(map(call, handles), dtype, len(handles))


def outputs(
    call: Call, handles: Sequence[Handle], columns: int, dtype: Any, pointers: int = 1
) -> NDArray[Any]:
    """Returns for each handle a row of what `call` writes through its last `pointers` arguments."""
    return _filled(
        np.empty((len(handles), columns), dtype), call, [map(_pointer, handles)], pointers
    )


def outputs_at(
    call: Call, owner: Handle, indexes: Sequence[int], columns: int, dtype: Any, pointers: int = 1
) -> NDArray[Any]:
    """Returns a row of what `call` writes for each index within one owner, as `outputs` does."""
    table = np.empty((len(indexes), columns), dtype)
    return _filled(table, call, [repeat(_pointer(owner)), iter(indexes)], pointers)


def _filled(table: NDArray[Any], call: Call, inputs: list[Any], pointers: int) -> NDArray[Any]:
    scratch = np.frombuffer(memoryview(_SCRATCH), table.dtype).reshape(_ROWS, -1)
    targets = [_references(column * table.itemsize) for column in range(pointers)]
    for start in range(0, len(table), _ROWS):
        rows = table[start : start + _ROWS]
        scratch[: len(rows)] = 0  # a call that fails writes nothing
        deque(islice(map(call.unchecked, *inputs, *targets), len(rows)), maxlen=0)
        rows[:] = scratch[: len(rows), : table.shape[1]]
    return table


def read_string(function: Any, *arguments: Any, encoding: str = "utf-16-le") -> str:
    """Calls one of PDFium's string getters, which give the size first and then fill a buffer."""
    size = function(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(size)
    function(*arguments, ctypes.cast(buffer, function.argtypes[-2]), size)
    return buffer.raw.decode(encoding, "replace").rstrip("\0")
