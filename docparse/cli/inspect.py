"""`docparse inspect`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from docparse.errors import FileAccessError, UnsupportedFormatError
from docparse.extract import extract, load
from docparse.options import OcrMode, Options


def inspect(
    file: Annotated[Path, Argument(help="A PDF or an image.")],
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="Folder for the pages.")],
    pages: Annotated[str | None, Option(help="Pages, such as 1-3,7.")] = None,
    password: Annotated[
        str | None, Option(envvar="DOCPARSE_PASSWORD", help="For an encrypted file.")
    ] = None,
    ocr: Annotated[OcrMode, Option(case_sensitive=False, help="auto decides per page.")] = "auto",
    size: Annotated[int, Option(min=200, max=6000, help="Longest side, in pixels.")] = 1600,
) -> None:
    """Draw the blocks, their types and their reading order on each page."""
    from docparse.overlay import draw_blocks, draw_legend
    from docparse.readers.render import page_images

    document = extract(file, ocr=ocr, pages=pages, password=password)
    known = {page["number"]: page for page in document["pages"]}
    images = page_images(load(file)[1], Options(pages=pages, password=password), size)
    written = 0
    for number, image in images:
        target = output / f"{file.stem}-{number:04}.png"
        try:
            output.mkdir(parents=True, exist_ok=True)
            draw_legend(draw_blocks(image, known[number], document["blocks"])).save(target)
        except OSError as error:
            raise FileAccessError(f"Cannot write {target}: {error.strerror}.") from error
        print(target)
        written += 1
    if not written:
        raise UnsupportedFormatError("Only PDFs and images have pages to draw; export it as a PDF.")
