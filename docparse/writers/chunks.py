"""Markdown in pieces for retrieval: cut on headings, within a size, each with its place."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NotRequired, TypedDict, cast

from docparse.document import Block, Document
from docparse.errors import OptionError
from docparse.writers.content import body, filled_rows
from docparse.writers.markdown import MarkdownWriter

MIN_CHARS = 100
_GAP = len("\n\n")
# Where to cut a long text, best first: line, sentence, word.
_BREAKS = [re.compile(pattern) for pattern in (r"\n", r"[.!?]\s|[。！？]", r"\s")]


class Chunk(TypedDict):
    source: str
    index: int
    headings: list[str]
    pages: list[int]
    sheet: NotRequired[str]
    text: str


def to_chunks(document: Document, *, max_chars: int = 2000, chart_data: bool = True) -> list[Chunk]:
    """The document in order, in chunks of at most `max_chars` characters of Markdown."""
    if max_chars < MIN_CHARS:
        raise OptionError(f"The chunk size is {max_chars}; use at least {MIN_CHARS} characters.")
    writer = MarkdownWriter("pipe", chart_data)
    chunks: list[Chunk] = []
    for headings, section in _sections(body(document)):
        pieces = _section_pieces(section, writer, max_chars)
        for blocks in _pack(pieces, writer, max_chars):
            pages = {block["page"] for block in blocks if "page" in block}
            pages.update(part["page"] for block in blocks for part in block.get("continued", ()))
            chunk = Chunk(
                source=document["source"],
                index=len(chunks),
                headings=headings,
                pages=sorted(pages),
                text=writer.write(blocks),
            )
            if "sheet" in blocks[-1]:
                chunk["sheet"] = blocks[-1]["sheet"]
            chunks.append(chunk)
    return chunks


def _sections(blocks: list[Block]) -> Iterator[tuple[list[str], list[Block]]]:
    """Each heading with what follows it. One with only subheadings under it joins the first."""
    path: list[Block] = []
    section: list[Block] = []
    for block in blocks:
        if block["type"] == "heading":
            level = block.get("level", 1)
            if section and not (section[-1]["type"] == "heading" and _level(path[-1]) < level):
                yield [heading["text"] for heading in path], section
                section = []
            path = [*(heading for heading in path if _level(heading) < level), block]
        section.append(block)
    yield [heading["text"] for heading in path], section


def _level(heading: Block) -> int:
    return heading.get("level", 1)


def _section_pieces(
    section: list[Block], writer: MarkdownWriter, limit: int
) -> Iterator[tuple[Block, int]]:
    """The first block leaves room for the headings above it, or they would be a chunk alone."""
    reserved = 0
    for block in section:
        room = limit - reserved if reserved < limit // 2 else limit
        pieces = list(_pieces(block, writer, room))
        yield from pieces
        is_heading = block["type"] == "heading"
        reserved = reserved + sum(size + _GAP for _, size in pieces) if is_heading else 0


def _pack(
    pieces: Iterator[tuple[Block, int]], writer: MarkdownWriter, limit: int
) -> Iterator[list[Block]]:
    blocks: list[Block] = []
    used = 0
    for block, size in pieces:
        if blocks and used + size > limit:
            yield from _within(blocks, writer, limit)
            blocks, used = [], 0
        blocks.append(block)
        used += size + _GAP
    if blocks:
        yield from _within(blocks, writer, limit)


def _within(blocks: list[Block], writer: MarkdownWriter, limit: int) -> Iterator[list[Block]]:
    """Blocks can take more room together than apart, as when list items are indented."""
    count = len(blocks)
    while count > 1 and len(writer.write(blocks[:count])) > limit:
        count -= 1
    yield blocks[:count]
    if blocks[count:]:
        yield from _within(blocks[count:], writer, limit)


def _pieces(block: Block, writer: MarkdownWriter, limit: int) -> Iterator[tuple[Block, int]]:
    """The block, cut until each part fits, and the size of each part."""
    if "data" in block.get("image", {}):
        block = _without(block, "image")
    size = len(writer.write([block]))
    if size <= limit:
        yield from [(block, size)] if size else []
        return
    if "rows" in block and (block["type"] == "table" or writer.chart_data):
        parts = _cut_table(block, writer, limit)
    elif "title" in block or "image" in block:
        parts = [_paragraph(block, block.get("title", "")), _without(block, "title", "image")]
    elif len(block.get("text", "")) > 1:
        parts = _cut_text(block, max(1, len(block["text"]) * limit // size * 9 // 10))
    else:
        parts = [_paragraph(block, f"{block.get('marker', '')} {block.get('text', '')}")]
    for part in parts:
        yield from _pieces(part, writer, limit)


def _cut_text(block: Block, length: int) -> list[Block]:
    text, cuts = block["text"], [0]
    while len(text) - cuts[-1] > length:
        low, high = cuts[-1] + length // 2, cuts[-1] + length
        ends = ([match.end() for match in rule.finditer(text, low, high)] for rule in _BREAKS)
        cuts.append(next((found[-1] for found in ends if found), high))
    parts = []
    spans = sorted(block.get("spans", []), key=lambda span: -span["start"])
    reaching = spans[:0]
    for start, end in pairwise([*cuts, len(text)]):
        reaching = [span for span in reaching if span["end"] > start]
        while spans and spans[-1]["start"] < end:
            reaching.append(spans.pop())
        part = _paragraph(block, "") if start and "marker" in block else block.copy()
        part["text"] = text[start:end]
        part["spans"] = [
            {**span, "start": max(span["start"] - start, 0), "end": span["end"] - start}
            for span in reaching
            if len(span.get("url", "")) < length  # a longer address would fit in no chunk
        ]
        parts.append(part)
    return parts


def _cut_table(block: Block, writer: MarkdownWriter, limit: int) -> list[Block]:
    """Runs of rows, each under the header. A row too long even alone becomes labelled lines."""
    rows = filled_rows(block)
    count = min(max(block.get("header_rows", 1), 0), len(rows) - 1)
    header = rows[:count]

    def table(lines: list[list[str]]) -> Block:
        return {**_without(_paragraph(block, ""), "text"), "type": "table", "rows": lines}

    rule = len(writer.write([table([[""] * len(rows[0])])]).partition("\n")[2])
    room = limit - (len(writer.write([table(header)])) if header else rule)
    parts = [_without(block, "rows")] if block["type"] == "figure" else []
    run: list[list[str]] = []
    used = 0
    for row in rows[count:]:
        size = len(writer.write([table([row])])) - rule
        if run and used + size > room:
            parts.append(table(header + run))
            run, used = [], 0
        if size > room:
            names = (" ".join(dict.fromkeys(line[x] for line in header)) for x in range(len(row)))
            lines = (": ".join(filter(None, pair)) for pair in zip(names, row, strict=True))
            parts.append(_paragraph(block, "\n".join(lines)))
        else:
            run.append(row)
            used += size
    return [*parts, table(header + run)] if run else parts


def _paragraph(origin: Block, text: str) -> Block:
    """A paragraph in the place of another block."""
    place = _without(origin, *origin.keys() - {"source", "page", "continued", "sheet"})
    return {**place, "type": "paragraph", "text": text}


def _without(block: Block, *keys: str) -> Block:
    return cast(Block, {key: value for key, value in block.items() if key not in keys})
