"""Which pictures are read, and what is said of the others; the same in every format."""

from collections.abc import Callable

from PIL import Image

from docparse.diagnostics import Warn
from docparse.document import WarningDetail
from docparse.options import Options
from docparse.page import Page

TRUSTED = 0.6  # OCR's confidence in a page; below it, it invents letters for what it cannot read


def is_wanted(is_print: bool, options: Options) -> bool:
    """Returns whether the options have such a picture read."""
    return options.ocr != "never" and (
        is_print if options.ocr_images is None else options.ocr_images
    )


def read_picture(
    pixels: Callable[[], Image.Image],
    is_print: bool,
    options: Options,
    warn: Warn,
    width: float | None = None,
) -> Page | None:
    """What OCR finds, in units of which the picture is `width` wide; None if it is not read."""
    if not is_wanted(is_print, options):
        if is_print:
            switch = "OCR" if options.ocr == "never" else "ocr_images"
            message = f"A picture that looks like text was not read, since {switch} is off."
            warn("picture_skipped", message)
        return None
    from docparse.ocr import read_page

    image = pixels()
    page = read_page(image, 1, options, (width or image.width) / image.width)
    is_unsure = (page.confidence or 0) < TRUSTED
    if is_print and is_unsure:
        warn("text_unread", "A picture looks like text that OCR cannot read; try a vision model.")
    elif is_print:
        pass_on(page.warnings, warn)
    page.warnings = []
    return None if is_unsure and not options.ocr_images else page


def pass_on(warnings: list[WarningDetail], warn: Warn) -> None:
    """Gives a picture's own warnings to the document that holds it."""
    for warning in warnings:
        warn(warning["code"], f"In a picture, {warning['message']}")
