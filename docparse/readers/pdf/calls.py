"""PDFium's functions, bound for bulk use.

pypdfium2's checked bindings cost about a microsecond a call, and a page takes some 20,000 calls.
These check nothing and are mapped over whole arrays, at a tenth of that. So every pointer must be
passed as a `Handle` or a reference: a bare int would be cut to 32 bits.
"""

import ctypes
import threading
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import islice, repeat
from typing import Any

import numpy as np
import pypdfium2.raw as raw
from numpy.typing import NDArray

# No two threads may be inside PDFium at once, even on different documents.
LOCK = threading.RLock()

Call = Callable[..., Any]


class Handle(ctypes.c_void_p):
    """ctypes leaves a subclass as it is, where it would turn a plain pointer into an int."""


def handle(pointer: Any) -> Handle:
    return ctypes.cast(pointer, Handle)


def _bind(function: Any, result: Any = ctypes.c_int) -> Call:
    bound = ctypes.cast(function, ctypes.PYFUNCTYPE(result))
    bound.argtypes = None  # type: ignore[assignment]
    return bound


character_code = _bind(raw.FPDFText_GetUnicode, ctypes.c_uint)
character_object = _bind(raw.FPDFText_GetTextObject, ctypes.c_size_t)
character_is_generated = _bind(raw.FPDFText_IsGenerated)
character_box = _bind(raw.FPDFText_GetLooseCharBox)
character_ink = _bind(raw.FPDFText_GetCharBox)
character_lacks_value = _bind(raw.FPDFText_HasUnicodeMapError)
character_origin = _bind(raw.FPDFText_GetCharOrigin)
character_matrix = _bind(raw.FPDFText_GetMatrix)
character_size = _bind(raw.FPDFText_GetFontSize, ctypes.c_double)
page_object = _bind(raw.FPDFPage_GetObject, Handle)
form_object = _bind(raw.FPDFFormObj_GetObject, Handle)
form_object_count = _bind(raw.FPDFFormObj_CountObjects)
object_type = _bind(raw.FPDFPageObj_GetType)
object_bounds = _bind(raw.FPDFPageObj_GetBounds)
object_matrix = _bind(raw.FPDFPageObj_GetMatrix)
object_fill = _bind(raw.FPDFPageObj_GetFillColor)
object_stroke = _bind(raw.FPDFPageObj_GetStrokeColor)
object_content_id = _bind(raw.FPDFPageObj_GetMarkedContentID)
object_clip = _bind(raw.FPDFPageObj_GetClipPath, Handle)
clip_path_count = _bind(raw.FPDFClipPath_CountPaths)
clip_segment_count = _bind(raw.FPDFClipPath_CountPathSegments)
clip_segment = _bind(raw.FPDFClipPath_GetPathSegment, Handle)
text_font = _bind(raw.FPDFTextObj_GetFont, ctypes.c_size_t)
text_render_mode = _bind(raw.FPDFTextObj_GetTextRenderMode)
path_draw_mode = _bind(raw.FPDFPath_GetDrawMode)
path_segment_count = _bind(raw.FPDFPath_CountSegments)
path_segment = _bind(raw.FPDFPath_GetPathSegment, Handle)
segment_point = _bind(raw.FPDFPathSegment_GetPoint)
segment_type = _bind(raw.FPDFPathSegment_GetType)

# PDFium writes its answers here, under the lock, so that the references are made only once.
_ROWS, _ROW_BYTES = 1024, 32
_SCRATCH = ctypes.create_string_buffer(_ROWS * _ROW_BYTES)


@cache
def _references(offset: int) -> list[Any]:
    return [ctypes.byref(_SCRATCH, start) for start in range(offset, len(_SCRATCH), _ROW_BYTES)]


def results(call: Call, owner: Handle, indexes: Sequence[int], dtype: Any) -> NDArray[Any]:
    """What `call(owner, index)` returns, for each index."""
    return np.fromiter(map(call, repeat(owner), indexes), dtype, len(indexes))


def outputs(
    call: Call, inputs: list[Iterable[Any]], shape: tuple[int, int], dtype: Any, pointers: int = 1
) -> NDArray[Any]:
    """A row of what `call` writes through its last `pointers` arguments, for each input."""
    table = np.empty(shape, dtype)
    scratch = np.frombuffer(memoryview(_SCRATCH), dtype).reshape(_ROWS, -1)[:, : shape[1]]
    targets = [_references(column * table.itemsize) for column in range(pointers)]
    remaining = list(map(iter, inputs))
    for start in range(0, shape[0], _ROWS):
        rows = table[start : start + _ROWS]
        scratch[: len(rows)] = 0  # a call that fails writes nothing
        deque(islice(map(call, *remaining, *targets), len(rows)), maxlen=0)
        rows[:] = scratch[: len(rows)]
    return table


def read_string(function: Any, *arguments: Any, encoding: str = "utf-16-le") -> str:
    """PDFium's string getters give the size in bytes first, and fill a buffer when asked again."""
    size = function(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(size)
    function(*arguments, ctypes.cast(buffer, function.argtypes[-2]), size)
    return buffer.raw.decode(encoding, "replace").rstrip("\0")
