"""Finds where a model's blocks lie on the page, by the page's own lines that they repeat."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from docparse.document import Block, Line, PageInfo, Place
from docparse.support.boxes import enclosing_box
from docparse.vision.words import block_words, words

Bbox = Sequence[float]

_LEAST_SHARED = 0.4  # of a line's words; poor OCR gets the others wrong


@dataclass(eq=False)
class PlacedBlock:
    """A block of the model's, with the page's lines that it repeats."""

    block: Block
    unmatched: Counter[str]  # its words that no line has accounted for
    lines: list[Line] = field(default_factory=list)


def place(blocks: list[Block], page: PageInfo) -> list[PlacedBlock]:
    """Sets each block's `page` and `bbox`. One that matches no line gets the whole page."""
    placed = [PlacedBlock(block, Counter(block_words(block))) for block in blocks]
    lines = [(line, Counter(words(line["text"]))) for line in page.get("lines", ())]
    lines.sort(key=lambda pair: -pair[1].total())
    # Lines that fit only one block go first; where they lie then decides for the others.
    for is_last_round in (False, True):
        undecided = []
        for line, found in lines:
            candidates = _best_fits(found, placed)
            if len(candidates) > 1 and not is_last_round:
                undecided.append((line, found))
            elif candidates:
                chosen = min(candidates, key=lambda one: _distance(line, one))
                chosen.unmatched -= found
                chosen.lines.append(line)
        lines = undecided
    for one in placed:
        boxes = [line["bbox"] for line in one.lines] or [[0, 0, page["width"], page["height"]]]
        one.block["page"], one.block["bbox"] = page["number"], list(enclosing_box(boxes))
    return placed


def places(block: Block) -> list[Place]:
    """The page and box of each part of a block."""
    return [Place(page=block["page"], bbox=block["bbox"]), *block.get("continued", ())]


def lies_in(line: Line, boxes: Iterable[Bbox]) -> bool:
    """Whether the line's centre is in one of the boxes."""
    left, top, right, bottom = line["bbox"]
    x, y = (left + right) / 2, (top + bottom) / 2
    return any(box[0] <= x <= box[2] and box[1] <= y <= box[3] for box in boxes)


def _best_fits(found: Counter[str], placed: list[PlacedBlock]) -> list[PlacedBlock]:
    shared = [(found & one.unmatched).total() for one in placed]
    most = max(shared, default=0)
    if not most or most < _LEAST_SHARED * found.total():
        return []
    return [one for one, count in zip(placed, shared, strict=True) if count == most]


def _distance(line: Line, one: PlacedBlock) -> float:
    left, top, right, bottom = line["bbox"]
    if not one.lines:
        return (bottom - top) / 2  # nearer than any block but one that the line touches
    box = enclosing_box(other["bbox"] for other in one.lines)
    return max(box[0] - right, left - box[2], box[1] - bottom, top - box[3], 0)
