"""Markdown in pieces for retrieval: cut on headings, within a size, each with its place."""

import json
import uuid
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NotRequired, TypedDict

from docparse.document import Block, Document, Place
from docparse.errors import OptionError
from docparse.writers.chunks.packing import Packed, Packer
from docparse.writers.chunks.ruler import Ruler
from docparse.writers.chunks.sections import sections_of
from docparse.writers.content import body
from docparse.writers.inline import MathForm
from docparse.writers.markdown import MarkdownWriter

MIN_CHARS = 100  # the smallest size limit that a caller may set
_MIN_TOKENS = 20  # or whatever else a `length` function counts
_NAMESPACE = uuid.UUID("6f1d3c52-8a0b-5e47-9c36-d0c9a25e7b14")


class Chunk(TypedDict):
    id: str
    source: str
    index: int
    headings: list[str]
    clause: NotRequired[list[str]]  # the numbers of the clauses that hold its start
    pages: list[int]
    page_labels: NotRequired[list[str]]  # one for each of `pages`
    places: list[Place]
    sheet: NotRequired[str]
    part: NotRequired[str]
    text: str


def to_chunks(
    document: Document,
    *,
    max_chars: int = 2000,
    chart_data: bool = True,
    overlap: int = 0,
    min_chars: int | None = None,
    length: Callable[[str], int] | None = None,
    math: MathForm = "latex",
) -> list[Chunk]:
    """The document in order, in chunks of Markdown. docs/retrieval.md describes the options."""
    check_sizes(max_chars, overlap, min_chars or 0, counts_characters=length in (None, len))
    ruler = Ruler(MarkdownWriter("pipe", chart_data, math=math), length or len)
    packer = Packer(ruler, max_chars, min_chars, overlap)
    files = {"": document["pages"], **{p["path"]: p["pages"] for p in document.get("parts", ())}}
    labels = {
        part: {page["number"]: page["label"] for page in pages if "label" in page}
        for part, pages in files.items()
    }
    chunks: list[Chunk] = []
    seen = Counter[str]()
    for part, (headings, clause, blocks) in _packed(body(document), packer, ruler):
        text = ruler.writer.write(blocks)
        content = json.dumps([document["source"], headings, text])
        seen[content] += 1
        pages = {block["page"] for block in blocks if "page" in block}
        pages.update(rest["page"] for block in blocks for rest in block.get("continued", ()))
        chunk = Chunk(
            id=str(uuid.uuid5(_NAMESPACE, f"{content}{seen[content]}")),
            source=document["source"],
            index=len(chunks),
            headings=headings,
            pages=sorted(pages),
            places=_places(blocks),
            text=text,
        )
        if pages & labels.get(part, {}).keys():
            chunk["page_labels"] = [labels[part].get(page, "") for page in chunk["pages"]]
        if clause:
            chunk["clause"] = list(clause)
        if part:
            chunk["part"] = part
        if "sheet" in blocks[-1]:
            chunk["sheet"] = blocks[-1]["sheet"]
        chunks.append(chunk)
    return chunks


def _packed(blocks: list[Block], packer: Packer, ruler: Ruler) -> Iterator[tuple[str, Packed]]:
    """Yields each chunk with its part. No chunk runs from one part into another."""
    path: list[Block] = []
    for part, own in groupby(blocks, lambda block: block.get("part", "")):
        for packed in packer.pack(sections_of(list(own), path, ruler)):
            yield part, packed


def check_sizes(most: int, overlap: int, least: int, counts_characters: bool = True) -> None:
    """Raises an `OptionError` unless the sizes of chunks fit each other."""
    smallest = MIN_CHARS if counts_characters else _MIN_TOKENS
    if most < smallest:
        unit = " characters" * counts_characters
        raise OptionError(f"The chunk size is {most}; use at least {smallest}{unit}.")
    if not 0 <= overlap <= most // 2:
        raise OptionError(f"The overlap is {overlap}; use 0 to {most // 2}, half the chunk size.")
    if not 0 <= least <= most:
        raise OptionError(f"The least chunk size is {least}; use 0 to the chunk size, {most}.")


def _places(blocks: list[Block]) -> list[Place]:
    places: dict[tuple[float, ...], Place] = {}
    for block in blocks:
        if "page" in block and "bbox" in block:
            own = Place(page=block["page"], bbox=block["bbox"])
            for place in (own, *block.get("continued", ())):
                places[place["page"], *place["bbox"]] = {**place, "bbox": list(place["bbox"])}
    return list(places.values())
