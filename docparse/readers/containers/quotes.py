"""The earlier messages that a reply quotes."""

import re
from itertools import groupby

from docparse.document import Block
from docparse.language import words
from docparse.readers.rich_text import MAX_QUOTE_DEPTH, plain

_MARKS = re.compile(r"(?:> ?)*")
_FIELD = re.compile(r"(?m)^\W{0,2}(\w[\w ]{0,20}?)[\s*]{0,2}[:：]")
_RULE = re.compile(r"\A(?:_{8,}|-{3,}[^\n]{0,60}-{3,})[ \t]*(?:\n|\Z)")
_BEFORE_A_RULE = re.compile(r"\n(?=(?:_{8,}|-{3,}[^\n]{0,60}-{3,})[ \t]*\n)")
_FEWEST_FIELDS = 3  # in the head of a quoted message: sender, date, subject
_HEAD_BLOCKS = 5  # over which they may be spread, a line each


def text_blocks(text: str, is_flowed: bool, drops_space: bool) -> list[Block]:
    """A plain body's paragraphs. In flowed text (RFC 3676), a line ending in a space goes on."""
    lines = []
    for line in text.split("\n"):
        marks = _MARKS.match(line)[0] if line.startswith(">") else ""  # type: ignore[index]
        rest = line[len(marks) :]
        lines.append(
            (marks.count(">"), rest.removeprefix(" ") if is_flowed and not marks else rest)
        )
    blocks = []
    for (depth, is_filled), run in groupby(lines, lambda line: (line[0], bool(line[1].strip()))):
        if not is_filled:
            continue
        paragraph = "\n".join(line for _, line in run)
        if is_flowed:
            paragraph = re.sub(r"(?<!^--)(?<!\n--) \n", "" if drops_space else " ", paragraph)
        for piece in filter(str.strip, _BEFORE_A_RULE.split(paragraph)):
            blocks.append(block := plain(piece.rstrip()))
            if depth:
                block["quote"] = min(depth, MAX_QUOTE_DEPTH)
    return blocks


def mark_earlier_messages(blocks: list[Block]) -> None:
    """Marks all that follows the head of an earlier message as quoted, as Outlook means it."""
    blocks[:] = (piece for block in blocks for piece in _with_marks_read(block))
    depth = 0
    for index, block in enumerate(blocks):
        if not block.get("quote") and _starts_message(blocks, index):
            depth += 1
        if depth:
            block["quote"] = min(block.get("quote", 0) + depth, MAX_QUOTE_DEPTH)


def _with_marks_read(block: Block) -> list[Block]:
    """Cuts a paragraph at its ">" marks, which some programs write even in HTML."""
    text = block.get("text", "")
    if block["type"] != "paragraph" or "quote" in block or text.count("\n>") < 2:
        return [block]
    return text_blocks(text, False, False)


def _starts_message(blocks: list[Block], index: int) -> bool:
    text = blocks[index].get("text", "")
    first = _FIELD.match(_RULE.sub("", text))
    if not first or not words.is_word(first[1], "sender"):
        return False
    head = "\n".join(block.get("text", "")[:1000] for block in blocks[index : index + _HEAD_BLOCKS])
    # A journey or an invoice has a "From" too, but no time of day among its fields.
    return (
        len(_FIELD.findall(head)) >= _FEWEST_FIELDS
        and bool(re.search(r"\d[:.]\d\d\b", head))
        and ("@" in head or bool(index))
    )
