"""Pictures as files, for the output to link."""

import base64
import hashlib
import mimetypes
import os
from pathlib import Path

from docparse.document import Block, Document

_SUFFIXES = {"image/x-emf": ".emf", "image/x-wmf": ".wmf", "image/webp": ".webp"}


def save_images(document: Document, folder: Path, relative_to: Path) -> Document:
    """A copy of the document whose pictures are paths into `folder`, as seen from `relative_to`.

    Files are named by their content, so documents can share a folder and a logo is saved once.
    """

    def saved(block: Block) -> Block:
        if "data" not in block.get("image", {}):
            return block
        data, media_type = base64.b64decode(block["image"]["data"]), block["image"]["media_type"]
        suffix = _SUFFIXES.get(media_type) or mimetypes.guess_extension(media_type) or ".bin"
        file = folder / (hashlib.sha256(data).hexdigest()[:16] + suffix)
        folder.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
        path = Path(os.path.relpath(file, relative_to)).as_posix()
        return {**block, "image": {"media_type": media_type, "path": path}}

    return {**document, "blocks": [saved(block) for block in document["blocks"]]}
