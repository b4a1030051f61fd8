"""How much room blocks take in a chunk."""

from collections.abc import Callable, Sequence
from typing import cast

from docparse.document import Block
from docparse.writers.markdown import MarkdownWriter

_KEPT = {"source", "page", "bbox", "continued", "sheet", "part", "quote"}


class Ruler:
    def __init__(self, writer: MarkdownWriter, length: Callable[[str], int]) -> None:
        self.writer, self.length = writer, length
        self.gap = length("\n\n") - length("")

    def size(self, blocks: Sequence[Block]) -> int:
        text = self.writer.write(blocks)
        return self.length(text) if text else 0

    def room(self, blocks: Sequence[Block]) -> int:
        """Returns the blocks' size, with the gap that parts them from the next."""
        size = self.size(blocks)
        return size + self.gap if size else 0


def paragraph(origin: Block, text: str) -> Block:
    """A paragraph in the place of another block."""
    place = without(origin, *origin.keys() - _KEPT)
    return {**place, "type": "paragraph", "text": text}


def without(block: Block, *keys: str) -> Block:
    """Returns a copy of the block that lacks these keys."""
    return cast(Block, {key: value for key, value in block.items() if key not in keys})
