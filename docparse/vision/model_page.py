"""One page as the model read it, fitted in among the local blocks that have to stay."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

from docparse.document import Block, Line, PageInfo
from docparse.vision import checks, cleanup
from docparse.vision.answer import answer_blocks
from docparse.vision.placing import PlacedBlock, lies_in, place, places
from docparse.vision.words import block_words, count_words

# Known from the file or from other pages, which the model does not see.
_NEVER_REPLACED = ("header", "footer", "figure", "note")
_NOT_IN_MARKDOWN = ("caption", "footnote", "code", "formula")


def is_replaced(block: Block, pages: Collection[int]) -> bool:
    """Whether a local block gives way when these pages do. All of its pages must be among them."""
    return block["type"] not in _NEVER_REPLACED and all(p["page"] in pages for p in places(block))


@dataclass(frozen=True)
class ModelPage:
    """The model's blocks for a page, beside the local ones."""

    page: PageInfo
    local: list[Block]  # those that have a part on the page
    placed: list[PlacedBlock]
    had_repeats: bool

    @classmethod
    def parse(cls, answer: str, page: PageInfo, local: list[Block]) -> Self:
        """Makes blocks of an answer, cleans them, and places them on the page."""
        on_page = count_words(line["text"] for line in page.get("lines", ()))
        answered = cleanup.without_remarks(answer_blocks(answer), on_page)
        blocks = cleanup.without_repeats(answered, on_page)
        return cls(
            page, local, place(list(map(cleanup.without_padding, blocks)), page), blocks != answered
        )

    @property
    def is_exact(self) -> bool:
        """Whether the page has a text layer that holds all of its text."""
        lines = self.page.get("lines", [])
        return bool(lines) and not any("confidence" in line for line in lines)

    def rejection(self, pages: Collection[int]) -> str | None:
        """Why the answer cannot be used if just these pages are replaced, or None."""
        if not self.placed:
            return "the answer held no text"
        blocks = [one.block for one in self._new(pages)]
        return checks.rejection(
            blocks, self._replaced_lines(pages), self.page.get("lines", []), self.is_exact
        )

    def blocks(self, pages: Collection[int]) -> list[Block]:
        """The blocks that start on the page.

        A local one that stays follows the text that it followed.
        """
        new = self._new(pages)
        staying: dict[int, list[Block]] = {}  # by how many new blocks go before them
        passed = 0
        for block in self.local:
            if is_replaced(block, pages):
                passed = max([passed, *(new.index(one) + 1 for one in self.parts(block, new))])
            elif block["page"] == self.page["number"]:
                is_last = block["type"] == "footer"
                staying.setdefault(len(new) if is_last else passed, []).append(block)
        blocks = staying.get(0, [])
        for count, one in enumerate(new, 1):
            blocks += [self._local_if_same(one), *staying.get(count, ())]
        return blocks

    def parts(self, block: Block, among: list[PlacedBlock]) -> list[PlacedBlock]:
        """The model's blocks that lie mostly where this local one does."""
        boxes = self._boxes([block])
        return [
            one
            for one in among
            if 2 * sum(lies_in(line, boxes) for line in one.lines) > len(one.lines)
        ]

    def _boxes(self, blocks: list[Block]) -> list[list[float]]:
        return [p["bbox"] for b in blocks for p in places(b) if p["page"] == self.page["number"]]

    def _replaced_lines(self, pages: Collection[int]) -> list[Line]:
        boxes = self._boxes([block for block in self.local if is_replaced(block, pages)])
        return [line for line in self.page.get("lines", ()) if lies_in(line, boxes)]

    def _new(self, pages: Collection[int]) -> list[PlacedBlock]:
        """The model's blocks, without those that only repeat a local block that stays."""
        replaced = set(map(id, self._replaced_lines(pages)))
        return [
            one
            for one in self.placed
            if 2 * sum(id(line) in replaced for line in one.lines) >= len(one.lines)
            or 2 * one.unmatched.total() > len(block_words(one.block))
        ]

    def _local_if_same(self, one: PlacedBlock) -> Block:
        """The local block if it has the same words, to keep its links, notes and level; else the
        model's."""
        for block in self.local:
            if (
                "text" in block
                and "text" in one.block
                and (block["type"] == one.block["type"] or block["type"] in _NOT_IN_MARKDOWN)
                and block["source"] == "text-layer"
                and is_replaced(block, [self.page["number"]])
                and self.parts(block, [one])
                and block_words(block) == block_words(one.block)
            ):
                return {**block, "source": "vlm"}
        return one.block
