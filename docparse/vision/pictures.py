"""The pictures that the model is shown."""

import base64
import io
from dataclasses import replace

from PIL import Image

from docparse.document import Block, Document
from docparse.errors import DocparseError
from docparse.llm.failures import NoAnswerError
from docparse.options import Options
from docparse.readers import IMAGE_FORMATS
from docparse.readers.render import page_images

DRAWN_FORMATS = ("pdf", *IMAGE_FORMATS)  # the others have no pages to draw, but hold pictures
_LONGEST_SIDE = 3500  # pixels, so that a JPEG stays well under the 20 MB that a request may hold
_EMBEDDED_FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "WEBP", "GIF")


class Pictures:
    """Makes JPEGs of a document's pages and figures."""

    def __init__(self, data: bytes, document: Document, options: Options, dpi: float) -> None:
        self.has_pages = document["format"] in DRAWN_FORMATS
        self._data, self._options = data, options
        self._pages = {page["number"]: page for page in document["pages"]}
        self._pixels_per_unit = dpi / 72 if document["format"] == "pdf" else 1

    def page(self, number: int) -> bytes:
        return _jpeg(self._drawn(number))

    def figure(self, figure: Block) -> bytes:
        if not self.has_pages:
            try:
                return _jpeg(_embedded(figure))
            except (OSError, ValueError, SyntaxError):
                raise NoAnswerError("its picture is damaged") from None
        image = self._drawn(figure["page"])
        scale = image.width / self._pages[figure["page"]]["width"]
        left, top, right, bottom = (round(edge * scale) for edge in figure["bbox"])
        return _jpeg(image.crop((left, top, max(right, left + 1), max(bottom, top + 1))))

    def figure_size(self, figure: Block) -> tuple[float, float] | None:
        """A figure's width and height in pixels, or None for an Office chart or a metafile."""
        if self.has_pages:
            left, top, right, bottom = (edge * self._pixels_per_unit for edge in figure["bbox"])
            return right - left, bottom - top
        try:
            return _embedded(figure).size
        except (KeyError, OSError, ValueError, Image.DecompressionBombError):
            return None

    def _drawn(self, number: int) -> Image.Image:
        page = self._pages[number]
        side = min(max(page["width"], page["height"]) * self._pixels_per_unit, _LONGEST_SIDE)
        try:
            options = replace(self._options, pages=str(number))
            [(_, image)] = page_images(self._data, options, max(round(side), 1))
        except (DocparseError, ValueError):
            raise NoAnswerError("the page could not be drawn") from None
        return image


def _embedded(figure: Block) -> Image.Image:
    data = base64.b64decode(figure["image"]["data"])
    return Image.open(io.BytesIO(data), formats=_EMBEDDED_FORMATS)


def _jpeg(image: Image.Image) -> bytes:
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    if image.has_transparency_data:  # or black ink on nothing would be all black
        paper = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(paper, image.convert("RGBA"))
    image.convert("RGB").save(file := io.BytesIO(), "JPEG", quality=90, subsampling=0)
    return file.getvalue()
