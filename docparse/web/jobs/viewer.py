"""Page images with their blocks drawn in. They are made at once, as the upload will not stay."""

from dataclasses import dataclass
from pathlib import Path

from docparse.document import BlockType, Document
from docparse.options import Options
from docparse.overlay import COLOURS, draw_blocks
from docparse.readers.render import page_images
from docparse.web.jobs.reading import Order

DRAWN_PAGES = 40  # drawing a page costs several times more than reading its text layer
LONGEST_SIDE = 1400


@dataclass(frozen=True)
class DrawnPage:
    number: int
    file: str
    size: tuple[int, int]
    colours: dict[BlockType, str]  # of the kinds of block that start on it


def draw_pages(order: Order, document: Document, folder: Path) -> list[DrawnPage]:
    pages = {page["number"]: page for page in document["pages"][:DRAWN_PAGES]}
    if not pages:
        return []
    options = Options(ocr=order.ocr, pages=",".join(map(str, pages)), password=order.password)
    drawn = []
    for number, image in page_images(order.path.read_bytes(), options, LONGEST_SIDE):
        file = f"page-{number}.jpg"
        draw_blocks(image, pages[number], document["blocks"]).convert("RGB").save(
            folder / file, quality=82, subsampling=0
        )
        kinds = {block["type"] for block in document["blocks"] if block.get("page") == number}
        colours = {kind: colour for kind, colour in COLOURS.items() if kind in kinds}
        drawn.append(DrawnPage(number, file, image.size, colours))
    return drawn
