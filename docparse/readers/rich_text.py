"""Builds a block's text and spans, one run at a time."""

import math
from collections.abc import Iterable
from itertools import filterfalse

from docparse.document import Block, BlockType, Span, SpanStyle

HIDDEN = "Hidden text"
MAX_QUOTE_DEPTH = 20  # quotations within quotations that are told apart
MAX_ICON_POINTS = 36  # a picture in a line that is no higher stands for a word


class RichText:
    """The text of one block so far, with the spans of its styles and links."""

    __slots__ = ("_follows_gap", "_latest", "_length", "_parts", "_spans", "_styles", "size")

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._length = 0
        self.size = math.inf  # of its smallest letters, where the runs give theirs
        self._spans: list[Span] = []
        self._latest: dict[tuple[SpanStyle, str], Span] = {}
        self._styles: tuple[SpanStyle, ...] = ()  # of the last run
        self._follows_gap = False

    def __len__(self) -> int:
        return self._length

    @property
    def text(self) -> str:
        return "".join(self._parts)

    def add(
        self, text: str, styles: Iterable[SpanStyle] = (), url: str = "", size: float = math.inf
    ) -> None:
        """Appends a run. A style that the last run had too goes on in the same span."""
        if not text:
            return
        styles = tuple(styles)
        if self._parts and (self._follows_gap or styles != self._styles):
            text = self._spaced(text, styles)
        self._styles, self._follows_gap = styles, False
        if not text:
            return
        if size < self.size and text.strip() and "sup" not in styles and "sub" not in styles:
            self.size = size
        start, self._length = self._length, self._length + len(text)
        self._parts.append(text)
        for style in styles:
            self._extend(style, "", start)
        if url:
            self._extend("link", url, start)

    def skip(self) -> None:
        """Marks where text that takes up room was left out, so that one space stands for it."""
        self._follows_gap = True

    def add_call(self, marker: str, footnote_id: str) -> None:
        """A footnote's mark in the text."""
        start = self._length
        self.add(marker)
        self._spans.append(Span(start=start, end=self._length, style="sup", footnote=footnote_id))

    def add_block(self, block: Block) -> None:
        self._spans += moved(block.get("spans", []), self._length)
        self.add(block.get("text", ""))

    def block(self, kind: BlockType = "paragraph") -> Block | None:
        """The text without the space around it, or None if there is nothing else."""
        text = self.text.rstrip()
        trimmed = text.lstrip("\n" if kind == "code" else None)
        if not trimmed:
            return None
        block: Block = {"type": kind, "source": "structure", "text": trimmed}
        if not self._spans or kind == "code":
            return block
        spans = moved(self._spans, len(trimmed) - len(text))
        for span in spans:
            span["start"], span["end"] = max(span["start"], 0), min(span["end"], len(trimmed))
        spans = [s for s in spans if s["end"] > 0 and trimmed[s["start"] : s["end"]].strip()]
        if spans:
            block["spans"] = spans
        return block

    def _spaced(self, text: str, styles: tuple[SpanStyle, ...]) -> str:
        """Keeps a run apart from the last one, after a gap or where one replaces the other."""
        last = self._parts[-1][-1]
        if self._follows_gap and last == " ":
            return text.lstrip(" ")
        if last.isalnum() and text[0].isalnum() and (self._follows_gap or self._replaces(styles)):
            self._parts.append(" ")
            self._length += 1
        return text

    def _replaces(self, styles: tuple[SpanStyle, ...]) -> bool:
        """Whether a struck word meets its replacement here. A struck letter in a word does not."""
        if ("strike" in styles) == ("strike" in self._styles):
            return False
        struck_run, other = (styles, self._styles) if "strike" in styles else (self._styles, styles)
        if {"insert", "underline"} & (set(other) - set(struck_run)):
            return True
        if "strike" in styles:
            return False
        struck, tail = self._length - self._latest["strike", ""]["start"], ""
        for part in reversed(self._parts):
            if len(tail := part + tail) > struck:
                break
        return not tail[-struck - 1 :].isalnum() or len(tail) == struck

    def _extend(self, style: SpanStyle, url: str, start: int) -> None:
        span = self._latest.get((style, url))
        if span and span["end"] == start:
            span["end"] = self._length
            return
        self._latest[style, url] = span = Span(start=start, end=self._length, style=style)
        if url:
            span["url"] = url
        self._spans.append(span)


def moved(spans: list[Span], by: int) -> list[Span]:
    """Returns copies of the spans, shifted by so many characters."""
    return [{**span, "start": span["start"] + by, "end": span["end"] + by} for span in spans]


def excerpt(block: Block, start: int, end: int) -> Block:
    """Returns a copy of the block with only this stretch of its text and spans."""
    part: Block = {**block, "text": block["text"][start:end]}
    spans = moved(
        [s for s in part.pop("spans", []) if s["start"] < end and s["end"] > start], -start
    )
    for span in spans:
        span["start"], span["end"] = max(span["start"], 0), min(span["end"], end - start)
    return {**part, "spans": spans} if spans else part


def plain(text: str, kind: BlockType = "paragraph") -> Block:
    """Returns a block of text without spans."""
    return {"type": kind, "source": "structure", "text": text}


def is_equation(block: Block) -> bool:
    """Whether the block's whole text is one formula."""
    return "spans" in block and block["spans"] == [
        Span(start=0, end=len(block["text"]), style="math")
    ]


def joined(blocks: Iterable[Block], kind: BlockType = "paragraph") -> Block | None:
    """Joins blocks into one, a line each, for a place with room for only one: a cell or a note.

    Hidden text is not among them: see `hidden_notes`.
    """
    rich = RichText()
    for block in filterfalse(is_hidden_note, blocks):
        if marker := block.get("marker"):
            rich.add(marker + " ")
        if title := block.get("title"):
            rich.add(title + ": ")
        if block["type"] == "formula":
            rich.add(block["text"], ["math"])
        else:
            rich.add_block(block)
        rich.add("\n".join(" | ".join(row) for row in block.get("rows", ())))
        rich.add("\n")
    return rich.block(kind)


def note(title: str, blocks: Iterable[Block]) -> list[Block]:
    """The blocks as one note, and after it their hidden text."""
    block = joined(blocks := list(blocks), "note")
    return [{**block, "title": title}, *hidden_notes(blocks)] if block else hidden_notes(blocks)


def is_hidden_note(block: Block) -> bool:
    """Whether the block holds text that a person cannot see."""
    return block["type"] == "note" and block.get("title") == HIDDEN


def hidden_notes(blocks: Iterable[Block]) -> list[Block]:
    """Returns those of the blocks that hold text which a person cannot see."""
    return list(filter(is_hidden_note, blocks))


def as_hidden(blocks: list[Block]) -> list[Block]:
    """What a viewer is not shown, as one labelled note."""
    return note(HIDDEN, ({**b, "title": ""} if is_hidden_note(b) else b for b in blocks))


def comment_title(author: str | None, place: str = "") -> str:
    """Returns a title such as "Comment on B2 by Ann"."""
    return "Comment" + (f" on {place}" if place else "") + (f" by {author}" if author else "")
