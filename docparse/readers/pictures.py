"""A picture inside a document: its figure, and on request its data and the text in it."""

import base64

from docparse.document import Block
from docparse.options import Options


def picture_blocks(data: bytes, media_type: str, alt_text: str, options: Options) -> list[Block]:
    figure = Block(type="figure", source="structure")
    if alt_text:
        figure["text"] = alt_text
    if data and options.images:
        figure["image"] = {
            "media_type": media_type if media_type.startswith("image/") else "image/unknown",
            "data": base64.b64encode(data).decode(),
        }
    if not data or not options.ocr_images:
        return [figure]
    from docparse.readers.embedded import picture_text

    return [figure, *picture_text(data, options)]
