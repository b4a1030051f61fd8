"""The sizes at which a result's pictures are shown.

The browser loads them late, and must keep their room, or the text would move as they arrive.
"""

import re
from contextlib import suppress
from pathlib import Path

from PIL import Image

from docparse.document import Block

_SHOWN_PATH = re.compile(r"images/[0-9a-f]+\.(png|jpg|gif|webp|bmp)")  # saved by us, for browsers
_TALLEST = 280  # CSS pixels


def picture_sizes(blocks: list[Block], folder: Path) -> dict[str, tuple[int, int]]:
    """Returns the width and height, by path, of the blocks' pictures that a browser can show."""
    sizes = {}
    paths = (block["image"].get("path", "") for block in blocks if "image" in block)
    for path in filter(_SHOWN_PATH.fullmatch, paths):
        with suppress(OSError, Image.DecompressionBombError), Image.open(folder / path) as image:
            scale = min(_TALLEST / image.height, 1)
            sizes[path] = max(round(scale * image.width), 1), round(scale * image.height)
    return sizes
