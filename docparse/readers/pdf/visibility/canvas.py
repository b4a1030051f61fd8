"""Draws chosen objects of a page, and measures the pixels of some of its characters."""

import math
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

from docparse.readers.pdf.boxes import centres
from docparse.readers.pdf.calls import Handle
from docparse.readers.pdf.frame import shown_frame
from docparse.readers.pdf.objects import set_active

_MOST_PIXELS = 4_000_000  # of the part of the page that is drawn
_CORE = 0.4  # of a character's box, from its middle: beyond is its neighbours' ink


class Canvas:
    """The pixels of those boxes, one box after another. All objects must be inactive."""

    def __init__(self, source: pdfium.PdfPage, corners: NDArray[Any], scale: float) -> None:
        view = shown_frame(source)
        boxes = view.boxes(corners)
        middles, reach = centres(boxes), _CORE * (boxes[:, 2:] - boxes[:, :2])
        low, high = (middles - reach).clip(0, view.size), (middles + reach).clip(0, view.size)
        area = max(np.prod(high.max(0) - low.min(0) + 1), np.prod(high - low, axis=1).sum())
        scale = min(scale, math.sqrt(_MOST_PIXELS / area))
        whole = np.maximum(np.round(np.array(view.size) * scale), 1)
        low, high = (np.round(side * whole / view.size).astype(int) for side in (low, high))
        high, origin = np.maximum(high, low + 1), low.min(0)
        self._source, self._size = source, (high.max(0) - origin).tolist()
        self._place = *(-origin).tolist(), *map(int, whole), 0
        widths, self.heights = (high - low).T
        self.areas = widths * self.heights
        self.starts = self.areas.cumsum() - self.areas
        within = np.arange(self.areas.sum()) - self.starts.repeat(self.areas)
        y, self.x = np.divmod(within, widths.repeat(self.areas))
        firsts = (low - origin) @ np.array([1, self._size[0]])
        self._pixels = firsts.repeat(self.areas) + y * self._size[0] + self.x

    def draw(self, handles: list[Handle]) -> NDArray[Any]:
        """Returns a row of pixels for each channel, as a viewer shows those objects."""
        return self._render(handles, 255, raw.FPDF_ANNOT)[:3]

    def ink(self, handles: list[Handle]) -> NDArray[Any]:
        """Returns how much of each pixel those objects cover, from 0 to 255."""
        return np.asarray(self._render(handles, 0, 0)[3])

    def sums(self, values: NDArray[Any]) -> NDArray[Any]:
        """Returns for each character the sum of `values` over its pixels."""
        return np.add.reduceat(values, self.starts, dtype=np.float64)

    def _render(self, handles: list[Handle], ground: int, flags: int) -> NDArray[Any]:
        source = self._source
        bitmap = pdfium.PdfBitmap.new_native(*self._size, raw.FPDFBitmap_BGRA)
        set_active(handles, True)
        try:
            if ground:
                bitmap.fill_rect((ground,) * 4, 0, 0, *self._size)
            raw.FPDF_RenderPageBitmap(bitmap.raw, source.raw, *self._place, flags)
            if flags and source.formenv:
                raw.FPDF_FFLDraw(source.formenv, bitmap.raw, source.raw, *self._place, flags)
            picked = np.frombuffer(bitmap.buffer, np.uint32)[self._pixels]
            return np.ascontiguousarray(picked.view(np.uint8).reshape(-1, 4).T, np.int32)
        finally:
            set_active(handles, False)
            bitmap.close()
