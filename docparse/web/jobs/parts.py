"""Cuts a document into parts that the page loads one at a time: a page each, or about as much."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NotRequired, TypedDict, cast

from docparse.document import Block, BlockType, Document
from docparse.web.jobs.running_pages import Origins
from docparse.writers.content import filled_rows
from docparse.writers.overlay import places_of

PART_CHARS = 30_000
CELL_CHARS, BLOCK_CHARS = 8, 100  # what each weighs for a browser, beside its text
_NOT_BY_ROW = ("bbox", "cells", "continued", "doubts", "merges", "spans")


class Piece(TypedDict):
    """A block, or as much of it as belongs to one part."""

    index: int  # of the block in the document
    block: Block
    table: NotRequired[int]  # its number among the tables, from 1
    rows: NotRequired[list[int]]  # of a table that is cut: first row from 1, last, and all
    doubtful: NotRequired[list[tuple[str, int]]]  # a word, and which of its equals in the piece


class Outline(TypedDict):
    """A box on a page, and where its text is."""

    index: int
    part: int
    type: BlockType
    bbox: list[float]
    is_doubtful: bool


@dataclass
class Part:
    page: int | None = None
    sheet: str | None = None
    pieces: list[Piece] = field(default_factory=list)
    outlines: list[Outline] = field(default_factory=list)  # of its page, in the page's first part
    weight: int = 0
    file: str = ""  # the path of the file within the file


def parts_of(document: Document, origins: Origins | None = None) -> list[Part]:
    """Of a document whose pages are numbered in one run."""
    pages: dict[str, list[int]] = defaultdict(list)
    for info in document["pages"]:
        pages[origins[info["number"]].path if origins else ""].append(info["number"])
    by_page: dict[tuple[str, int | None], list[Piece]] = {("", n): [] for n in pages[""]}
    file, page, tables = "", next(iter(pages[""]), None), 0
    for index, block in enumerate(document["blocks"]):
        if block.get("part", "") != file:
            file = block.get("part", "")
            by_page |= {(file, n): by_page.get((file, n), []) for n in pages[file]}
            page = next(iter(pages[file]), None)
        page = block.get("page", page)
        tables += bool(block.get("rows"))
        for number, piece in _pieces(index, block, page):
            if block.get("rows"):
                piece["table"] = tables
            by_page.setdefault((file, number), []).append(piece)
    parts = [part for place, pieces in by_page.items() for part in _filled(*place, pieces)]
    _add_outlines(parts, document["blocks"])
    return parts or [Part()]


def _filled(file: str, page: int | None, pieces: list[Piece]) -> list[Part]:
    parts = [Part(page, file=file)]
    for piece in pieces:
        block, last = piece["block"], parts[-1]
        weight = BLOCK_CHARS + len(block.get("text", "")) + sum(map(_weight, block.get("rows", ())))
        sheet = block.get("sheet", last.sheet)
        is_full = last.weight > PART_CHARS / 10 and last.weight + weight > PART_CHARS
        if last.pieces and (sheet != last.sheet or is_full):
            parts.append(last := Part(page, file=file))
        last.sheet = sheet
        last.pieces.append(piece)
        last.weight += weight
    return parts


def _add_outlines(parts: list[Part], blocks: list[Block]) -> None:
    homes: dict[int, dict[int | None, int]] = defaultdict(dict)  # by block and page
    for number, part in enumerate(parts):
        for piece in part.pieces:
            homes[piece["index"]].setdefault(part.page, number)
    first_parts = {part.page: part for part in reversed(parts)}
    for index, block in enumerate(blocks):
        for place in places_of(block):
            if place["page"] in first_parts:
                home = homes[index].get(place["page"], min(homes[index].values()))
                outline = Outline(
                    index=index,
                    part=home,
                    type=block["type"],
                    bbox=place["bbox"],
                    is_doubtful=bool(block.get("doubts")),
                )
                first_parts[place["page"]].outlines.append(outline)


def _pieces(index: int, block: Block, page: int | None) -> Iterator[tuple[int | None, Piece]]:
    if rows := block.get("rows"):
        pages: list[int | None] = [place["page"] for place in block.get("row_boxes", ())]
        runs = list(_runs_of_rows(rows, pages if len(pages) == len(rows) else [page] * len(rows)))
        if len(runs) == 1:
            yield page, Piece(index=index, block=block)
            return
        whole: Block = {**block, "rows": filled_rows(block)}
        for number, start, end in runs:
            cut = _some_rows(whole, start, end)
            yield number, Piece(index=index, block=cut, rows=[start + 1, end, len(rows)])
    elif len(text := block.get("text", "")) <= PART_CHARS:
        yield page, Piece(index=index, block=block)
    else:
        for start in range(0, len(text), PART_CHARS):
            cut = {**block, "text": text[start : start + PART_CHARS], "spans": []}
            yield page, Piece(index=index, block=cut)


def _runs_of_rows(
    rows: list[list[str]], pages: list[int | None]
) -> Iterator[tuple[int | None, int, int]]:
    start = weight = 0
    for number, row in enumerate(rows):
        if pages[number] != pages[start] or weight > PART_CHARS:
            yield pages[start], start, number
            start, weight = number, 0
        weight += _weight(row)
    yield pages[start], start, len(rows)


def _some_rows(table: Block, start: int, end: int) -> Block:
    """Under the table's header, and without merges, which the cut could go through."""
    kept = [*range(min(table.get("header_rows", 0), start)), *range(start, end)]
    cut: dict[str, Any] = {key: value for key, value in table.items() if key != "merges"}
    for key, value in cut.items():
        if isinstance(value, list) and len(value) == len(table["rows"]) and key not in _NOT_BY_ROW:
            cut[key] = [value[number] for number in kept]
    if "cells" in table:
        moved = {old: new for new, old in enumerate(kept)}
        cut["cells"] = [c | {"row": moved[c["row"]]} for c in table["cells"] if c["row"] in moved]
    return cast(Block, cut)


def _weight(row: list[str]) -> int:
    return CELL_CHARS * len(row) + sum(map(len, row))
