"""The text in a picture that is embedded in another document."""

from dataclasses import replace

from docparse.document import Block
from docparse.errors import DamagedFileError, LimitError
from docparse.options import Options


def picture_text(data: bytes, options: Options) -> list[Block]:
    """Blocks without page or box; none if the picture has no text or cannot be decoded."""
    from docparse.layout import lay_out
    from docparse.ocr import read_page
    from docparse.readers.image import page_images

    try:
        _, image = next(page_images(data, replace(options, pages=None)))
    except (DamagedFileError, LimitError):
        return []
    blocks = []
    for block in lay_out([read_page(image, 1, options)]):
        block.pop("page", None)
        block.pop("bbox", None)
        block.pop("continued", None)
        # A picture has no margins, and its headings are not the document's.
        if block["type"] in ("heading", "header", "footer", "figure"):
            block["type"] = "paragraph"
            block.pop("level", None)
        if block.get("text") or block.get("rows"):
            blocks.append(block)
    return blocks
