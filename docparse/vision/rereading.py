"""One page as the model read it, fitted in among the local blocks that have to stay."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

from docparse.document import Block, Line, PageInfo
from docparse.vision import checks, tidy
from docparse.vision.answer import answer_blocks
from docparse.vision.placing import Placed, lies_in, place, places
from docparse.vision.words import block_words, count_words

# Known from the file or from other pages, which the model does not see.
_NEVER_REPLACED = ("header", "footer", "figure", "note")
_NOT_IN_MARKDOWN = ("caption", "footnote", "code", "formula")


def is_replaced(block: Block, pages: Collection[int]) -> bool:
    """A block that runs over a page break goes only if all of its pages do."""
    return block["type"] not in _NEVER_REPLACED and all(p["page"] in pages for p in places(block))


@dataclass(frozen=True)
class Rereading:
    page: PageInfo
    local: list[Block]  # those that have a part on the page
    placed: list[Placed]
    had_repeats: bool

    @classmethod
    def parse(cls, answer: str, page: PageInfo, local: list[Block]) -> Self:
        on_page = count_words(line["text"] for line in page.get("lines", ()))
        said = tidy.without_remarks(answer_blocks(answer), on_page)
        blocks = tidy.without_repeats(said, on_page)
        return cls(page, local, place(list(map(tidy.tidied, blocks)), page), blocks != said)

    @property
    def is_exact(self) -> bool:
        """Whether the page has a text layer that holds all of its text."""
        lines = self.page.get("lines", [])
        return bool(lines) and not any("confidence" in line for line in lines)

    def fault(self, pages: Collection[int]) -> str | None:
        """Why it cannot be used if just these pages are replaced."""
        if not self.placed:
            return "the answer held no text"
        blocks = [one.block for one in self._new(pages)]
        return checks.fault(blocks, self._owed(pages), self.page.get("lines", []), self.is_exact)

    def blocks(self, pages: Collection[int]) -> list[Block]:
        """The blocks that start on the page. One that stays follows the text that it followed."""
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
            blocks += [self._with_local_knowledge(one), *staying.get(count, ())]
        return blocks

    def parts(self, block: Block, among: list[Placed]) -> list[Placed]:
        """The model's blocks that lie mostly where this local one does."""
        boxes = self._boxes([block])
        return [
            one
            for one in among
            if 2 * sum(lies_in(line, boxes) for line in one.lines) > len(one.lines)
        ]

    def _boxes(self, blocks: list[Block]) -> list[list[float]]:
        return [p["bbox"] for b in blocks for p in places(b) if p["page"] == self.page["number"]]

    def _owed(self, pages: Collection[int]) -> list[Line]:
        boxes = self._boxes([block for block in self.local if is_replaced(block, pages)])
        return [line for line in self.page.get("lines", ()) if lies_in(line, boxes)]

    def _new(self, pages: Collection[int]) -> list[Placed]:
        """Without those that only say again what a block that stays says."""
        owed = set(map(id, self._owed(pages)))
        return [
            one
            for one in self.placed
            if 2 * sum(id(line) in owed for line in one.lines) >= len(one.lines)
            or 2 * one.unmatched.total() > len(block_words(one.block))
        ]

    def _with_local_knowledge(self, one: Placed) -> Block:
        """Where both readings agree, links, footnotes and heading levels are not thrown away."""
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
