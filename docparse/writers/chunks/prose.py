"""Cuts text between lines, sentences or words, and never within a formula."""

import re
from bisect import bisect_left, bisect_right
from itertools import pairwise

from docparse.document import Block
from docparse.writers.chunks.ruler import Ruler, paragraph, without

# Where to cut a long text, best first: line, sentence, word.
_BREAKS = [re.compile(pattern) for pattern in (r"\n", r"[.!?]\s|[。！？]", r"\s")]
_OVERLAPPING = ("paragraph", "list_item", "note")


def cut_block(block: Block, ruler: Ruler, room: int) -> list[Block]:
    """Parts that each fit. Only a formula can be larger, since half of one means nothing."""
    size, text = ruler.size([block]), block.get("text", "")
    if size <= room or block["type"] == "formula":
        return [block] if size else []
    if "title" in block or "image" in block:
        parts = [paragraph(block, block.get("title", "")), without(block, "title", "image")]
    elif len(text) > 1:
        parts = _cut_text(block, max(1, len(text) * room // size * 9 // 10))
        if len(parts) == 1:
            return parts
    elif block["type"] == "paragraph":
        return [without(block, "spans")]
    else:
        parts = [paragraph(block, f"{block.get('marker', '')} {text}")]
    return [piece for part in parts for piece in cut_block(part, ruler, room)]


def ending(blocks: list[Block], ruler: Ruler, room: int) -> list[Block]:
    """The last sentences of running text that fit, or else its last words."""
    kept: list[Block] = []
    for block in reversed(blocks):
        if block["type"] not in _OVERLAPPING or not block.get("text"):
            break
        if ruler.size([block, *kept]) > room:
            rules = _BREAKS[1:2] if kept else _BREAKS[1:]
            ends = (_end_of(block, rule, kept, ruler, room) for rule in rules)
            return [*next(filter(None, ends), []), *kept]
        kept.insert(0, block)
    return kept


def _end_of(
    block: Block, rule: re.Pattern[str], kept: list[Block], ruler: Ruler, room: int
) -> list[Block]:
    text, formulas = block["text"], _Formulas(block)
    starts = [m.end() for m in rule.finditer(text.rstrip()[:-1]) if not formulas.around(m.end())]

    def fits(start: int) -> bool:
        return ruler.size([*_slices(block, [start, len(text)]), *kept]) <= room

    first = bisect_left(starts, True, key=fits)
    return _slices(block, [starts[first], len(text)]) if first < len(starts) else []


class _Formulas:
    def __init__(self, block: Block) -> None:
        spans = (span for span in block.get("spans", ()) if span["style"] == "math")
        self._spans = sorted((span["start"], span["end"]) for span in spans)

    def around(self, cut: int) -> tuple[int, int] | None:
        index = bisect_right(self._spans, (cut, -1)) - 1
        return self._spans[index] if index >= 0 and cut < self._spans[index][1] else None


def _cut_text(block: Block, length: int) -> list[Block]:
    text, cuts, formulas = block["text"], [0], _Formulas(block)
    while (left := len(text) - cuts[-1]) > length:
        step = min(length, left * 3 // 4 or 1)  # the last part is to be no scrap
        low, high = cuts[-1] + step // 2, cuts[-1] + step
        ends = (
            [m.end() for m in rule.finditer(text, low, high) if not formulas.around(m.end())]
            for rule in _BREAKS
        )
        cut = next((found[-1] for found in ends if found), high)
        if formula := formulas.around(cut):
            cut = formula[0] if formula[0] > cuts[-1] else formula[1]
        if cut >= len(text):
            break
        cuts.append(cut)
    spans = [span for span in block.get("spans", []) if len(span.get("url", "")) < length]
    return _slices({**block, "spans": spans}, [*cuts, len(text)])  # a longer address fits nowhere


def _slices(block: Block, cuts: list[int]) -> list[Block]:
    parts = []
    spans = sorted(block.get("spans", []), key=lambda span: -span["start"])
    reaching = spans[:0]
    for start, end in pairwise(cuts):
        while spans and spans[-1]["start"] < end:
            reaching.append(spans.pop())
        reaching = [span for span in reaching if span["end"] > start]
        part = paragraph(block, "") if start and "marker" in block else block.copy()
        part["text"] = block["text"][start:end]
        part["spans"] = [
            {**span, "start": max(span["start"] - start, 0), "end": span["end"] - start}
            for span in reaching
        ]
        parts.append(part)
    return parts
