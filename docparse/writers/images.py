"""Pictures as files, for the output to link."""

import base64
import hashlib
import mimetypes
import os
from pathlib import Path

from docparse.document import Block, Document
from docparse.support.saving import save

_SUFFIXES = {"image/x-emf": ".emf", "image/x-wmf": ".wmf", "image/webp": ".webp"}


def link_images(document: Document, folder: str) -> tuple[Document, dict[str, bytes]]:
    """A copy of the document whose pictures are paths into `folder`, and the files to put there.

    Files are named by their content, so documents can share a folder and a logo is saved once.
    """
    files = {}

    def linked(block: Block) -> Block:
        if "data" not in block.get("image", {}):
            return block
        data, media_type = base64.b64decode(block["image"]["data"]), block["image"]["media_type"]
        suffix = _SUFFIXES.get(media_type) or mimetypes.guess_extension(media_type) or ".bin"
        name = hashlib.sha256(data).hexdigest()[:16] + suffix
        files[name] = data
        return {**block, "image": {"media_type": media_type, "path": Path(folder, name).as_posix()}}

    return {**document, "blocks": [linked(block) for block in document["blocks"]]}, files


def save_images(document: Document, folder: Path, relative_to: Path) -> Document:
    """Writes the pictures to `folder`, and links them as seen from `relative_to`."""
    document, files = link_images(document, os.path.relpath(folder, relative_to))
    for name, data in files.items():
        save(folder / name, data)
    return document
