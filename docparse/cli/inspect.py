"""`docparse inspect`."""

import sys
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from docparse.cli.shared_options import OcrOption, PasswordOption
from docparse.errors import UnsupportedFormatError
from docparse.extract import extract, load
from docparse.options import Options
from docparse.support.saving import save

if TYPE_CHECKING:
    from PIL.Image import Image


def inspect(
    file: Annotated[Path, Argument(help="A PDF or an image.")],
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="Folder for the pages.")],
    pages: Annotated[str | None, Option(help="Pages, such as 1-3,7.")] = None,
    password: PasswordOption = None,
    ocr: OcrOption = "auto",
    size: Annotated[int, Option(min=200, max=6000, help="Longest side, in pixels.")] = 1600,
) -> None:
    """Draw the blocks and their reading order on each page, and the candidates that lost."""
    from docparse.layout.losers import recording_losers
    from docparse.readers.render import page_images
    from docparse.writers.overlay import draw_blocks, draw_legend, draw_losers

    with recording_losers() as lost:
        document = extract(file, ocr=ocr, pages=pages, password=password, jobs=1, attachments=False)
    known = {page["number"]: page for page in document["pages"]}
    images = page_images(load(file)[1], Options(pages=pages, password=password), size)
    written = 0
    for number, image in images:
        target, page = output / f"{file.stem}-{number:04}.png", known[number]
        _save(draw_legend(draw_blocks(image, page, document["blocks"])), target)
        print(target)
        if losers := [loser for loser in lost if loser.page == number]:
            captions = [(one.box, f"{one.kind} by {one.evidence}: {one.reason}") for one in losers]
            _save(draw_losers(image, page, captions), target.with_suffix(".lost.png"))
            for index, (_, caption) in enumerate(captions, 1):
                print(f"page {number}, candidate {index}, {caption}", file=sys.stderr)
        written += 1
    if not written:
        raise UnsupportedFormatError("Only PDFs and images have pages to draw; export it as a PDF.")


def _save(image: "Image", target: Path) -> None:
    image.save(encoded := BytesIO(), "PNG")
    save(target, encoded.getvalue())
