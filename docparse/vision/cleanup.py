"""Removes what models add to a page: remarks of their own, loops, and padding in tables."""

import re
from collections import Counter
from collections.abc import Sequence

from docparse.document import Block
from docparse.readers.grid import span_among
from docparse.vision.words import block_words, words

_REMARK = re.compile(
    r"""(?: (?:sure|certainly|of\ course|okay)\b
          | (?:here(?:\ is|\ are|['’]s)|below\ is|the\ following\ is)\b
            .*\b(?:markdown|transcri|extract|conver|page|image|content|text)
          | let\ me\ know | i\ hope\ this | would\ you\ like\ me
          | i(?:\ have|['’]ve)\ (?:transcribed|converted|preserved)
          | (?:i['’]m|i\ am)\ (?:sorry|unable) | i\ (?:cannot|can['’]t) )""",
    re.IGNORECASE | re.VERBOSE,
)
_LONGEST_REMARK = 300  # characters of a remark such as "Here is the transcription"
_SENTENCE = 6  # words; what is shorter, such as "Not applicable", often repeats in truth
_LOOP = 4  # equal parts in a row, however short
_LEAST_PRINTED_SHARE = 0.7  # of a part's words that the page must have for it to count as printed
_RULE = re.compile(r":?-{3,}:?")


def without_remarks(blocks: list[Block], on_page: Counter[str]) -> list[Block]:
    """Drops the model's own opening and closing remarks, unless the page prints them."""

    def is_remark(block: Block) -> bool:
        text = block.get("text", "")
        if block["type"] != "paragraph" or len(text) > _LONGEST_REMARK or not _REMARK.match(text):
            return False
        return not _is_printed(words(text), 1, on_page)

    start, end = 0, len(blocks)
    while start < end and is_remark(blocks[start]):
        start += 1
    while start < end and is_remark(blocks[end - 1]):
        end -= 1
    return blocks[start:end]


def without_repeats(blocks: list[Block], on_page: Counter[str]) -> list[Block]:
    """Drops the blocks and rows that the model gave more often than the page has them."""
    kept = []
    for block in blocks:
        if rows := block.get("rows"):
            block = _part_of(block, _unrepeated([words(" ".join(row)) for row in rows], on_page))
        kept.append(block)
    return [kept[index] for index in _unrepeated(list(map(block_words, kept)), on_page)]


def without_padding(block: Block) -> Block:
    """Drops a table's empty rows and columns, and any row of dashes."""
    if "rows" not in block:
        return block
    rows = block["rows"]
    filled = [y for y, row in enumerate(rows) if any(c and not _RULE.fullmatch(c) for c in row)]
    columns = [x for x in range(len(rows[0])) if any(rows[y][x] for y in filled)]
    return _part_of(block, filled, columns) if filled else block


def _unrepeated(parts: list[list[str]], on_page: Counter[str]) -> list[int]:
    """The indexes of the parts to keep."""
    kept, seen = [], Counter[tuple[str, ...]]()
    looping = {tuple(p) for i, p in enumerate(parts) if parts[i : i + _LOOP] == [p] * _LOOP}
    for index, part in enumerate(parts):
        seen[key := tuple(part)] += 1
        is_suspect = part and seen[key] > 1 and (len(part) >= _SENTENCE or key in looping)
        if not is_suspect or _is_printed(part, seen[key], on_page):
            kept.append(index)
    return kept


def _is_printed(part: list[str], times: int, on_page: Counter[str]) -> bool:
    """Whether the page has these words so many times; most of them, as OCR misreads some."""
    found = sum(on_page[word] >= times * count for word, count in Counter(part).items())
    return found > _LEAST_PRINTED_SHARE * len(set(part))


def _part_of(table: Block, rows: list[int], columns: Sequence[int] = ()) -> Block:
    """The table with only these rows and columns."""
    kept = list(columns or range(len(table["rows"][0])))
    part = table.copy()
    part["rows"] = [[table["rows"][y][x] for x in kept] for y in rows]
    part["header_rows"] = sum(y < table["header_rows"] for y in rows)
    merges = []
    for top, left, height, width in part.pop("merges", []):
        (top, height), (left, width) = span_among(rows, top, height), span_among(kept, left, width)
        if height * width > 1:
            merges.append([top, left, height, width])
    if merges:
        part["merges"] = merges
    cells = [c for c in part.pop("cells", []) if c["row"] in rows and c["column"] in kept]
    if cells:
        part["cells"] = [
            {**c, "row": rows.index(c["row"]), "column": kept.index(c["column"])} for c in cells
        ]
    return part
