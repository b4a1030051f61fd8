"""PDFium's functions, bound for bulk use.

pypdfium2's checked bindings cost about a microsecond a call. These take plain addresses and are
mapped over whole arrays without entering Python, which is several times cheaper.
"""

import ctypes
import threading
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2.raw as raw
from numpy.typing import NDArray

# No two threads may be inside PDFium at once, even on different documents.
LOCK = threading.RLock()

_POINTER, _INT = ctypes.c_void_p, ctypes.c_int
Call = Callable[..., Any]


def address(handle: Any) -> int:
    return ctypes.cast(handle, _POINTER).value or 0


def _bind(function: Any, result: Any, *arguments: Any) -> Call:
    return ctypes.CFUNCTYPE(result, *arguments)(address(function))


def _per_character(function: Any, result: Any, outputs: int = 0) -> Call:
    return _bind(function, result, _POINTER, _INT, *[_POINTER] * outputs)


def _per_object(function: Any, result: Any, outputs: int = 0) -> Call:
    return _bind(function, result, _POINTER, *[_POINTER] * outputs)


character_code = _per_character(raw.FPDFText_GetUnicode, ctypes.c_uint)
character_object = _per_character(raw.FPDFText_GetTextObject, ctypes.c_size_t)
character_is_generated = _per_character(raw.FPDFText_IsGenerated, _INT)
character_box = _per_character(raw.FPDFText_GetLooseCharBox, _INT, 1)
character_origin = _per_character(raw.FPDFText_GetCharOrigin, _INT, 2)
character_matrix = _per_character(raw.FPDFText_GetMatrix, _INT, 1)
character_size = _per_character(raw.FPDFText_GetFontSize, ctypes.c_double)
page_object = _per_character(raw.FPDFPage_GetObject, _POINTER)
form_object = _bind(raw.FPDFFormObj_GetObject, _POINTER, _POINTER, ctypes.c_ulong)
form_object_count = _per_object(raw.FPDFFormObj_CountObjects, _INT)
object_type = _per_object(raw.FPDFPageObj_GetType, _INT)
object_bounds = _per_object(raw.FPDFPageObj_GetBounds, _INT, 4)
object_matrix = _per_object(raw.FPDFPageObj_GetMatrix, _INT, 1)
object_fill = _per_object(raw.FPDFPageObj_GetFillColor, _INT, 4)
object_stroke = _per_object(raw.FPDFPageObj_GetStrokeColor, _INT, 4)
object_content_id = _per_object(raw.FPDFPageObj_GetMarkedContentID, _INT)
object_clip = _per_object(raw.FPDFPageObj_GetClipPath, _POINTER)
clip_path_count = _per_object(raw.FPDFClipPath_CountPaths, _INT)
clip_segment_count = _per_character(raw.FPDFClipPath_CountPathSegments, _INT)
clip_segment = _bind(raw.FPDFClipPath_GetPathSegment, _POINTER, _POINTER, _INT, _INT)
text_font = _per_object(raw.FPDFTextObj_GetFont, ctypes.c_size_t)
text_render_mode = _per_object(raw.FPDFTextObj_GetTextRenderMode, _INT)
path_draw_mode = _per_object(raw.FPDFPath_GetDrawMode, _INT, 2)
path_segment_count = _per_object(raw.FPDFPath_CountSegments, _INT)
path_segment = _per_character(raw.FPDFPath_GetPathSegment, _POINTER)
segment_point = _per_object(raw.FPDFPathSegment_GetPoint, _INT, 2)
segment_type = _per_object(raw.FPDFPathSegment_GetType, _INT)


def results(call: Call, owner: int, indexes: Sequence[int], dtype: Any) -> NDArray[Any]:
    """What `call(owner, index)` returns, for each index."""
    return np.fromiter(map(call, repeat(owner), indexes), dtype, len(indexes))


def outputs(
    call: Call, inputs: list[Iterable[int]], shape: tuple[int, int], dtype: Any, pointers: int = 1
) -> NDArray[Any]:
    """A row of what `call` writes through its last `pointers` arguments, for each input."""
    table = np.zeros(shape, dtype)
    start, stride = table.ctypes.data, table.itemsize * shape[1]
    targets = (
        range(start + column * table.itemsize, start + table.nbytes, stride)
        for column in range(pointers)
    )
    deque(map(call, *inputs, *targets), maxlen=0)
    return table


def read_string(function: Call, *arguments: Any, encoding: str = "utf-16-le") -> str:
    """PDFium's string getters give the size in bytes first, and fill a buffer when asked again."""
    size = function(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(size)
    function(*arguments, ctypes.cast(buffer, function.argtypes[-2]), size)
    return buffer.raw.decode(encoding, "replace").rstrip("\0")
