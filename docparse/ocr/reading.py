"""One image to one page of words."""

import numpy as np
from PIL import Image

from docparse.ocr.detection import usual_cap
from docparse.ocr.light import grey_pixels
from docparse.ocr.model import load_model
from docparse.ocr.recognition import read_lines
from docparse.ocr.straighten import straightened
from docparse.ocr.typography import CAP_SHARE, set_words, steady_caps
from docparse.ocr.view import View, mapped_box
from docparse.options import Options
from docparse.page import Box, Page


def read_page(
    image: Image.Image, number: int, options: Options, units_per_pixel: float = 1.0
) -> Page:
    """The page is straightened and upright; its `to_view` leads back to the image."""
    model = load_model(options.model)
    view, _, lines = straightened(model, View.of(grey_pixels(image)))
    readings = [r for r in read_lines(model, view, lines) if r.confidence > 0.25]
    scale = 10 * CAP_SHARE / usual_cap([r.line for r in readings]) if readings else 1
    page = Page(number, view.width * scale, view.height * scale, "ocr")
    to_source = view.scaled(scale).to_source
    limits = image.size * 2
    page.to_view = lambda box: Box(
        *(np.clip(mapped_box(to_source, box), 0, limits) * units_per_pixel).tolist()
    )
    if readings:
        page.words = set_words(readings, steady_caps(readings), scale)
        page.confidence = sum(r.sure_letters for r in readings) / sum(r.letters for r in readings)
    return page
