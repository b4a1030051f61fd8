"""Looks at small places of a page, where its paths and characters do not say what they show."""

from collections.abc import Callable

import numpy as np
import pypdfium2 as pdfium

from docparse.layout.geometry import Placed, around, encloses, height, width
from docparse.layout.tick_shapes import Mask
from docparse.page import Box, Page
from docparse.readers.pdf.pixels import render

Viewer = Callable[[Placed], Mask]  # returns which pixels of a place are ink

_PIXELS = 48  # across a place that is looked at
_CONTRAST = 60  # levels of grey between a mark and its ground


def ink_at(page: Page, source: pdfium.PdfPage, place: Placed) -> Mask:
    """Returns the pixels of a place that differ from those at its edge. Off the page, none do."""
    box = around([place])
    if min(width(box), height(box)) < 1 or not encloses(Box(0, 0, page.width, page.height), box, 0):
        return np.zeros((_PIXELS, _PIXELS), bool)
    image = render(source, _PIXELS / max(width(box), height(box)), list(page.to_view(box)))
    grey = np.asarray(image.convert("L"), np.int16)
    ground = np.median([*grey[[0, -1]].flat, *grey[:, [0, -1]].flat])
    return np.asarray(abs(grey - ground) > _CONTRAST)
