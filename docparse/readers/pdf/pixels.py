"""PDF pages as pictures: for OCR, for figures and for viewers."""

import base64
import io
from typing import TYPE_CHECKING

import pypdfium2 as pdfium

from docparse.document import Picture
from docparse.readers.pdf.calls import LOCK

if TYPE_CHECKING:
    from PIL import Image

_MOST_PIXELS = 40_000_000  # a poster is rendered coarser than asked


def render(page: pdfium.PdfPage, scale: float, bbox: list[float] | None = None) -> "Image.Image":
    """Draws the page as a viewer shows it, or only `bbox`, at up to `scale` pixels a point."""
    with LOCK:
        width, height = page.get_size()
        left, top, right, bottom = bbox or (0, 0, width, height)
        scale = min(scale, (_MOST_PIXELS / ((right - left) * (bottom - top))) ** 0.5)
        bitmap = page.render(scale, crop=(left, height - bottom, width - right, top))
        try:
            image: Image.Image = bitmap.to_pil().convert("RGB")
            return image
        finally:
            bitmap.close()


def as_picture(image: "Image.Image") -> Picture:
    """Encodes an image as the PNG that a block carries."""
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3)
    return Picture(media_type="image/png", data=base64.b64encode(file.getvalue()).decode())
