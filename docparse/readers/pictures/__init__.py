"""A picture inside a document: its figure, the text in it, and on request its data."""

import base64

from docparse.diagnostics import Warn
from docparse.document import Block
from docparse.options import Options

Crop = tuple[float, float, float, float]  # the shares cut off at the left, top, right and bottom


def picture_blocks(
    data: bytes,
    media_type: str,
    alt_text: str,
    options: Options,
    warn: Warn = lambda *_: None,
    crop: Crop = (0, 0, 0, 0),
) -> list[Block]:
    """Returns the picture's figure block, followed by the blocks of any text read in it."""
    figure = Block(type="figure", source="structure")
    if alt_text:
        figure["text"] = alt_text
    if not data:
        return [figure]
    if options.images:
        figure["image"] = {
            "media_type": media_type if media_type.startswith("image/") else "image/unknown",
            "data": base64.b64encode(data).decode(),
        }
    from docparse.readers.pictures.embedded import picture_text

    return [figure, *picture_text(data, options, warn, crop)]
