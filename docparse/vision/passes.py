"""Reads a file locally, then runs the passes on the result."""

import math
import time
from contextlib import closing
from dataclasses import dataclass, field, replace

from docparse import readers
from docparse.document import Document
from docparse.errors import OptionError
from docparse.options import Options
from docparse.readers.detect import detect_format
from docparse.values import describe_tables
from docparse.vision.figure_pass import FigureCounts, describe_figures
from docparse.vision.model import VisionModel
from docparse.vision.page_pass import reread_pages
from docparse.vision.pictures import DRAWN_FORMATS, Pictures
from docparse.vision.settings import read_vision_settings


@dataclass
class Report:
    """What the passes did, for the REST API's reply."""

    model: str | None = None
    pages: list[int] = field(default_factory=list)  # that are now the model's
    figures: FigureCounts = field(default_factory=FigureCounts)
    seconds: dict[str, float] = field(default_factory=dict)  # by pass


def read_with_vision(
    data: bytes,
    name: str,
    options: Options,
    transcribe_images: bool | None = None,
    seconds: float = math.inf,
) -> tuple[Document, Report]:
    """Reads a file, and lets the model improve the result.

    After `seconds` the model is no longer waited for, and the rest stays as it was read.
    """
    deadline = time.monotonic() + seconds
    settings = read_vision_settings()
    if not settings.model:
        raise OptionError("No vision model is set up; set GEMINI_API_KEY or DOCPARSE_VLM_URL.")
    with_figures = settings.transcribe_images if transcribe_images is None else transcribe_images
    borrows_images = with_figures and not options.images and not _has_drawn_pages(data, name)
    document = readers.read(data, name, replace(options, images=options.images or borrows_images))
    if detect_format(data, name) == "json":
        raise OptionError("A stored result has no pages to show a model; give the original file.")

    pictures = Pictures(data, document, options, settings.render_dpi)
    report = Report(settings.model)
    with closing(VisionModel(settings, deadline)) as model:
        if pictures.has_pages:
            began = time.perf_counter()
            report.pages = reread_pages(
                document, pictures, model, settings.page_concurrency, options.report
            )
            report.seconds["vlm_pages"] = time.perf_counter() - began
        if with_figures:
            began = time.perf_counter()
            report.figures = describe_figures(document, pictures, model, settings, options.report)
            report.seconds["vlm_figures"] = time.perf_counter() - began
    if report.figures.described:  # a Markdown file's source lacks the descriptions
        document.pop("markdown", None)
        document.pop("blocks_digest", None)
    for block in document["blocks"] if borrows_images else ():
        block.pop("image", None)
    describe_tables(document)
    return document, report


def _has_drawn_pages(data: bytes, name: str) -> bool:
    try:
        return detect_format(data, name) in DRAWN_FORMATS
    except Exception:  # reading meets the same fault, and explains it
        return False
