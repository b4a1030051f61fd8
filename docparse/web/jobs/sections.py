"""Cuts a document into the sections that the browser loads: a page each, or about as much."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NotRequired, TypedDict, cast

from docparse.document import Block, BlockType, Document
from docparse.web.jobs.running_pages import Origins
from docparse.writers.content import filled_rows
from docparse.writers.overlay import places_of

SECTION_CHARS = 30_000  # the weight at which a section is full, in characters
_CELL_CHARS = 8  # what a cell weighs for a browser beside its text, in characters
_BLOCK_CHARS = 100  # the same for a block
_NEARLY_EMPTY = 0.1  # of a full section; up to it, even a piece that overfills it is taken
_NOT_BY_ROW = ("bbox", "cells", "continued", "doubts", "merges", "spans", "words")


class Piece(TypedDict):
    """A block, or as much of it as belongs to one section."""

    index: int  # of the block in the document
    block: Block
    table: NotRequired[int]  # its number among the tables, from 1
    rows: NotRequired[list[int]]  # of a table that is cut: first row from 1, last, and all
    # Each doubtful word, which of its equals in the piece it is, and the `id` of its spot.
    doubtful: NotRequired[list[tuple[str, int, int]]]


class Outline(TypedDict):
    """A box on a page, and where its text is."""

    index: int
    section: int
    type: BlockType
    bbox: list[float]
    is_doubtful: bool


@dataclass
class Section:
    """What the browser loads in one request."""

    page: int | None = None
    sheet: str | None = None
    pieces: list[Piece] = field(default_factory=list)
    outlines: list[Outline] = field(default_factory=list)  # only in a page's first section
    weight: int = 0  # in characters
    file: str = ""  # the path of the file within the file


def sections_of(document: Document, origins: Origins | None = None) -> list[Section]:
    """Returns the sections of a document whose pages are numbered in one run."""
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
    sections = [section for place, pieces in by_page.items() for section in _filled(*place, pieces)]
    _add_outlines(sections, document["blocks"])
    return sections or [Section()]


def _filled(file: str, page: int | None, pieces: list[Piece]) -> list[Section]:
    sections = [Section(page, file=file)]
    for piece in pieces:
        block, last = piece["block"], sections[-1]
        weight = (
            _BLOCK_CHARS + len(block.get("text", "")) + sum(map(_weight, block.get("rows", ())))
        )
        sheet = block.get("sheet", last.sheet)
        is_full = last.weight > max(_NEARLY_EMPTY * SECTION_CHARS, SECTION_CHARS - weight)
        if last.pieces and (sheet != last.sheet or is_full):
            sections.append(last := Section(page, file=file))
        last.sheet = sheet
        last.pieces.append(piece)
        last.weight += weight
    return sections


def _add_outlines(sections: list[Section], blocks: list[Block]) -> None:
    homes: dict[int, dict[int | None, int]] = defaultdict(dict)  # by block and page
    for number, section in enumerate(sections):
        for piece in section.pieces:
            homes[piece["index"]].setdefault(section.page, number)
    first_sections = {section.page: section for section in reversed(sections)}
    for index, block in enumerate(blocks):
        for place in places_of(block):
            if place["page"] in first_sections:
                home = homes[index].get(place["page"], min(homes[index].values()))
                outline = Outline(
                    index=index,
                    section=home,
                    type=block["type"],
                    bbox=place["bbox"],
                    is_doubtful=bool(block.get("doubts")),
                )
                first_sections[place["page"]].outlines.append(outline)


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
    elif len(text := block.get("text", "")) <= SECTION_CHARS:
        yield page, Piece(index=index, block=block)
    else:
        for start in range(0, len(text), SECTION_CHARS):
            cut = {**block, "text": text[start : start + SECTION_CHARS], "spans": []}
            yield page, Piece(index=index, block=cut)


def _runs_of_rows(
    rows: list[list[str]], pages: list[int | None]
) -> Iterator[tuple[int | None, int, int]]:
    start = weight = 0
    for number, row in enumerate(rows):
        if pages[number] != pages[start] or weight > SECTION_CHARS:
            yield pages[start], start, number
            start, weight = number, 0
        weight += _weight(row)
    yield pages[start], start, len(rows)


def _some_rows(table: Block, start: int, end: int) -> Block:
    """Returns those rows under the table's header, without merges, which the cut could split."""
    kept = [*range(min(table.get("header_rows", 0), start)), *range(start, end)]
    cut: dict[str, Any] = {key: value for key, value in table.items() if key != "merges"}
    for key, value in cut.items():
        if isinstance(value, list) and len(value) == len(table["rows"]) and key not in _NOT_BY_ROW:
            cut[key] = [value[number] for number in kept]
    if "cells" in table:
        moved = {old: new for new, old in enumerate(kept)}
        cut["cells"] = [c | {"row": moved[c["row"]]} for c in table["cells"] if c["row"] in moved]
    return cast(Block, cut)


def repeated_rows(piece: Piece) -> int:
    """Returns how many of a piece's first rows only repeat the header of a table that is cut."""
    if "rows" not in piece:
        return 0
    first, last, _ = piece["rows"]
    return len(piece["block"]["rows"]) - (last - first + 1)


def _weight(row: list[str]) -> int:
    return _CELL_CHARS * len(row) + sum(map(len, row))
