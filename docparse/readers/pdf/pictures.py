"""The pictures on a typed page, and which of them look like print."""

import math
import zlib
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from hashlib import sha256
from itertools import accumulate
from operator import attrgetter
from typing import TYPE_CHECKING

import numpy as np
import pypdfium2 as pdfium

from docparse.document import WarningCode
from docparse.errors import DamagedFileError, LimitError
from docparse.layout.geometry import shared_area
from docparse.options import Options
from docparse.page import Box, Page
from docparse.readers.pdf.calls import LOCK
from docparse.readers.pdf.objects import hide_text, images_of
from docparse.readers.pdf.pixels import render
from docparse.readers.words import placed_words
from docparse.support import limits

if TYPE_CHECKING:
    from PIL import Image

    from docparse.readers.pictures.likeness import Grey

_AREA = attrgetter("area")
_SHORTEST_SIDE = 24  # points; a narrower picture is an icon or a bar
_AREA_OF_A_LOGO = 12_000  # square points; a larger picture is sizeable
_WIDTH_OF_A_LOGO = 250  # points; so is a wider one
_LOWEST_LINE = 12  # points; the height of a picture of one line
_SHORTEST_LINE = 55  # points; its width, if it has a few words or is a formula
_OBLONG = 1.5  # times its height, at least
_SEAM = 1.5  # points, between the strips that one picture is stored in
_MOST_PIECES = 2000  # more are a pattern, or letters drawn as images
_SHOWN_WHOLE = 0.7  # of an image's area; with less, its own pixels say little of the page
_LOOKING_SCALE = 130 / 72  # enough for type of 5 points
_MOST_READINGS = 8  # of pictures, that are kept for the next pages
_MID_GREY = 128  # of 255: an image with a lower mean is dark
_MARGIN = 0.15  # of a page's height
_AROUND_A_WORD = 0.25  # of its height; an earlier OCR's boxes are no more exact


_Warnings = list[tuple[WarningCode, str]]


@dataclass
class SeenPictures:
    """What is known of a document's pictures, so that one on every page is looked at once."""

    is_print: dict[tuple[int, int], bool] = field(default_factory=dict)  # by an image's bytes
    # The latest, by their pixels as drawn.
    readings: dict[object, tuple[Page | None, _Warnings]] = field(default_factory=dict)


class Pictures:
    """The pictures of one page."""

    def __init__(self, page: Page, source: pdfium.PdfPage, seen: SeenPictures) -> None:
        self._page, self._source, self._seen = page, source, seen
        self._shows_text = True

    def regions(self, even_logos: bool) -> list[Box]:
        """Returns the boxes of the pictures worth a look, as the page is shown, largest first."""
        pieces = sorted(map(self._page.to_view, set(self._page.pictures)), key=_AREA, reverse=True)
        whole = _joined(_joined(pieces[:_MOST_PIECES], along=1), along=0)
        return [
            box
            for box in sorted(whole, key=_AREA, reverse=True)
            if self._is_a_line_of_the_body(box)
            or (
                min(box.right - box.left, box.bottom - box.top) >= _SHORTEST_SIDE
                and (
                    even_logos
                    or box.area > _AREA_OF_A_LOGO
                    or box.right - box.left > _WIDTH_OF_A_LOGO
                )
            )
        ]

    def _is_a_line_of_the_body(self, box: Box) -> bool:
        """Whether it has the shape of a few words, and is not in a margin, as a logo is."""
        short, long = sorted((box.right - box.left, box.bottom - box.top))
        height = self._page.to_view(Box(0, 0, self._page.width, self._page.height)).bottom
        is_in_the_body = box.bottom > _MARGIN * height and box.top < (1 - _MARGIN) * height
        return (
            is_in_the_body
            and short >= _LOWEST_LINE
            and long >= max(_SHORTEST_LINE, _OBLONG * short)
        )

    def may_hold_text(self, region: Box) -> bool:
        """Returns whether the images there have pixels enough for a word, without decoding any."""
        from docparse.readers.pictures.likeness import FEWEST_PIXELS

        there = (image for image, box in self._images if shared_area(box, region))
        with LOCK:
            sums = accumulate(math.prod(image.get_px_size()) for image in there)
            return any(pixels > FEWEST_PIXELS for pixels in sums)

    def is_print(self, region: Box) -> bool:
        """Returns whether the region looks like print, apart from what the text layer holds."""
        from docparse.readers.pictures.likeness import looks_like_print

        verdict = self._is_print_by_itself(region)
        if verdict is None or (verdict and len(self._typed_boxes(region))):
            return looks_like_print(self._untyped(region))
        return verdict

    def read(self, region: Box, scale: float, is_print: bool, options: Options) -> Page | None:
        """Returns what OCR finds in the region, if it is to be read, and gives its warnings."""
        from docparse.readers.pictures.reading import is_wanted, read_picture

        width, readings = region.right - region.left, self._seen.readings
        pixels = cache(partial(self.render, region, scale))
        key: object = is_print
        if is_wanted(is_print, options):
            key = is_print, round(width, 2), pixels().size, sha256(pixels().tobytes()).digest()
        if not (known := readings.pop(key, None)):
            said: _Warnings = []
            page = read_picture(pixels, is_print, options, lambda *one: said.append(one), width)
            known = page, said
        readings[key] = known
        if len(readings) > _MOST_READINGS:
            del readings[next(iter(readings))]
        for code, message in known[1]:
            self._page.warn(code, message[0].lower() + message[1:], shown=[region])
        if read := deepcopy(known[0]):  # its caller moves it, and takes words out
            for part in (read, *read.turned):
                part.number = self._page.number
        return read

    def is_blank(self, region: Box) -> bool:
        from docparse.readers.pictures.likeness import is_blank

        return is_blank(self._untyped(region))

    def render(self, region: Box, scale: float) -> "Image.Image":
        """Draws the region without the text layer, which is known exactly already."""
        if self._shows_text:
            with LOCK:
                hide_text(self._source)
            self._shows_text = False
        return render(self._source, scale, list(region))

    @cached_property
    def _images(self) -> list[tuple[pdfium.PdfImage, Box]]:
        with LOCK:
            return images_of(self._source)

    def _is_print_by_itself(self, region: Box) -> bool | None:
        """Judges the region by its one image, without rendering. None if that cannot tell."""
        from docparse.readers.pictures.likeness import is_blank, looks_like_print

        inside = [(image, box) for image, box in self._images if holds(region, box)]
        covering = [
            image
            for image, box in self._images
            if holds(box, region) and region.area > _SHOWN_WHOLE * box.area
        ]
        if len(covering) != 1 or any(image is not covering[0] for image, _ in inside):
            return None  # it is made of layers or pieces
        with LOCK:
            stored = bytes(covering[0].get_data())
        if (key := (len(stored), zlib.crc32(stored))) not in self._seen.is_print:
            grey = _own_pixels(covering[0], stored, region.area * _scale_for(region) ** 2)
            # A blank dark image may be the ink of a mask that is stored apart.
            if grey is None or (is_blank(grey) and grey.mean() < _MID_GREY):
                return None
            self._seen.is_print[key] = looks_like_print(grey)
        return self._seen.is_print[key]

    def _untyped(self, region: Box) -> "Grey":
        grey = np.array(self.render(region, _scale_for(region)).convert("L"))
        scale, paper = grey.shape[1] / (region.right - region.left), np.median(grey[::9, ::9])
        for left, top, right, bottom in (self._typed_boxes(region) * scale).clip(0).astype(int):
            grey[top:bottom, left:right] = paper
        return grey

    def _typed_boxes(self, region: Box) -> np.ndarray:
        """Returns the boxes of the words that lie on the region, from the region's corner."""
        words = placed_words(self._page)
        shown = [part.to_view(Box(w.left, w.top, w.right, w.bottom)) for w, part in words]
        boxes = np.array(shown).reshape(-1, 4) - region[:2] * 2
        size = region.right - region.left, region.bottom - region.top
        boxes = boxes[(boxes[:, 2:] > 0).all(1) & (boxes[:, :2] < size).all(1)]
        room = _AROUND_A_WORD * (boxes[:, 2:] - boxes[:, :2]).min(1, keepdims=True)
        grown: np.ndarray = boxes + room * np.array([-1, -1, 1, 1])
        return grown


def _scale_for(region: Box) -> float:
    from docparse.readers.pictures.likeness import WORKING_PIXELS

    return min(_LOOKING_SCALE, math.sqrt(WORKING_PIXELS / region.area))


def _own_pixels(image: pdfium.PdfImage, stored: bytes, pixels: float) -> "Grey | None":
    from docparse.readers.pictures.frames import decoding, open_image
    from docparse.readers.pictures.likeness import working_copy

    try:
        with LOCK:
            if math.prod(image.get_px_size()) > limits.MAX_PIXELS:
                return np.full((1, 1), 255, np.uint8)
            if image.get_filters() != ["DCTDecode"]:
                return working_copy(image.get_bitmap().to_pil(), pixels)
        with decoding():  # Pillow can decode a JPEG small and grey, several times as fast
            return working_copy(open_image(stored), pixels)
    except (pdfium.PdfiumError, DamagedFileError, LimitError):
        return None


def _joined(pieces: list[Box], along: int) -> list[Box]:
    """Pieces of equal breadth that abut, downwards (1) or across (0), as one."""
    breadth = (1 - along, 3 - along)
    runs: dict[tuple[int, ...], list[Box]] = {}
    for piece in sorted(pieces, key=lambda piece: piece[along]):
        run = runs.setdefault(tuple(round(piece[side] / _SEAM) for side in breadth), [])
        if run and piece[along] - run[-1][along + 2] < _SEAM:
            last = run.pop()
            piece = Box(*map(min, last[:2], piece[:2]), *map(max, last[2:], piece[2:]))
        run.append(piece)
    return [box for run in runs.values() for box in run]


def holds(outer: Box, inner: Box) -> bool:
    """Returns whether `inner` lies within `outer`, give or take a seam."""
    return all(
        outer[s] - _SEAM <= inner[s] and inner[s + 2] <= outer[s + 2] + _SEAM for s in (0, 1)
    )
