"""PDFium's functions, bound for bulk use.

pypdfium2's bindings make an object of every pointer, and a page takes some 20,000 calls. These take
and give pointers as plain integers, and bulk.py maps them over whole arrays.
"""

import ctypes
import threading
from typing import Any, Protocol, cast

import numpy as np
import pypdfium2.raw as raw

# No two threads may be inside PDFium at once, even on different documents.
LOCK = threading.RLock()

Handle = int  # the address of something of PDFium's


class Call(Protocol):
    argtypes: tuple[Any, ...]
    restype: Any
    writes: np.dtype[Any]  # the array that it fills through its last arguments
    unchecked: Any  # the same function, for arguments that are converted already

    def __call__(self, *arguments: Any) -> Any: ...


def handle(pointer: Any) -> Handle:
    """Returns the address in one of pypdfium2's pointers."""
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0


def _bind(function: Any, result: Any = ctypes.c_int, writes: Any = None) -> Call:
    kinds = (ctypes.c_void_p if hasattr(kind, "contents") else kind for kind in function.argtypes)
    call: Any = ctypes.cast(function, ctypes.PYFUNCTYPE(result, *kinds))
    call.unchecked = ctypes.cast(function, ctypes.PYFUNCTYPE(result))
    call.unchecked.argtypes = None  # so it would cut a bare address to 32 bits
    call.writes = np.dtype(writes)
    return cast(Call, call)


page_text = _bind(raw.FPDFText_GetText)
character_code = _bind(raw.FPDFText_GetUnicode, ctypes.c_uint)
character_object = _bind(raw.FPDFText_GetTextObject, ctypes.c_size_t)
character_is_generated = _bind(raw.FPDFText_IsGenerated)
character_box = _bind(raw.FPDFText_GetLooseCharBox, writes=ctypes.c_float * 4)
character_ink = _bind(raw.FPDFText_GetCharBox, writes=ctypes.c_double * 4)
character_lacks_value = _bind(raw.FPDFText_HasUnicodeMapError)
character_origin = _bind(raw.FPDFText_GetCharOrigin, writes=ctypes.c_double * 2)
character_matrix = _bind(raw.FPDFText_GetMatrix, writes=ctypes.c_float * 6)
character_size = _bind(raw.FPDFText_GetFontSize, ctypes.c_double)
page_object = _bind(raw.FPDFPage_GetObject, ctypes.c_size_t)
form_object = _bind(raw.FPDFFormObj_GetObject, ctypes.c_size_t)
form_object_count = _bind(raw.FPDFFormObj_CountObjects)
object_type = _bind(raw.FPDFPageObj_GetType)
object_bounds = _bind(raw.FPDFPageObj_GetBounds, writes=ctypes.c_float * 4)
object_matrix = _bind(raw.FPDFPageObj_GetMatrix, writes=ctypes.c_float * 6)
object_fill = _bind(raw.FPDFPageObj_GetFillColor, writes=ctypes.c_uint * 4)
object_stroke = _bind(raw.FPDFPageObj_GetStrokeColor, writes=ctypes.c_uint * 4)
object_stroke_width = _bind(raw.FPDFPageObj_GetStrokeWidth, writes=ctypes.c_float * 1)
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
path_draw_mode = _bind(raw.FPDFPath_GetDrawMode, writes=ctypes.c_int * 2)
path_segment_count = _bind(raw.FPDFPath_CountSegments)
path_segment = _bind(raw.FPDFPath_GetPathSegment, ctypes.c_size_t)
segment_point = _bind(raw.FPDFPathSegment_GetPoint, writes=ctypes.c_float * 2)
segment_type = _bind(raw.FPDFPathSegment_GetType)


def read_string(function: Any, *arguments: Any, encoding: str = "utf-16-le") -> str:
    """Calls one of PDFium's string getters, which give the size first and then fill a buffer."""
    size = function(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(size)
    function(*arguments, ctypes.cast(buffer, function.argtypes[-2]), size)
    return buffer.raw.decode(encoding, "replace").rstrip("\0")
