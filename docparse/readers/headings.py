"""Headings made by hand: short paragraphs that are bold, or larger than the body."""

import re
from collections import Counter
from itertools import groupby, pairwise
from typing import NamedTuple

from docparse.document import Block
from docparse.language import labels, words
from docparse.readers.rich_text import excerpt, moved

MAX_HEADING_LENGTH = 120  # characters in a line that may be a heading
HEADING_SIZE_RATIO = 1.25  # times the body's size: enough without bold
_BOLD_HEADING_SIZE_RATIO = 1.08  # 12 points beside 11: enough with bold
_MAX_BOLD_LENGTH = 80  # of a heading that is only bold
_MIN_PROSE_LENGTH = 60  # characters in the text under a bold heading
_MAX_IN_A_ROW = 2  # more lines that look alike are an address, a menu or a poster
_SENTENCE_END = re.compile(r"(?<!\b(?:etc|\w\.\w))[.,;。]\W*$")
_VALUE = re.compile(r":\s*\W?\d|\t.*\d\W*$|___")
_SECTION_NUMBER = re.compile(r"\d{1,2}((?:\.\d{1,2})*)\.?\s")


class Look(NamedTuple):
    size: float  # of its smallest letters
    is_bold: bool


class Looks:
    """Notes how a file's paragraphs look, and then tells which of them are headings."""

    def __init__(self, usual_size: float = 0) -> None:
        self._usual_size = usual_size
        self._looks: dict[
            int, tuple[Block, Look]
        ] = {}  # the block is held, so its id stays its own
        self._letters: Counter[float] = Counter()

    def note(self, block: Block, size: float, is_bold: bool = False) -> None:
        """Records a block's size and weight."""
        look, length = (
            Look(size, is_bold or ("spans" in block and _is_all_bold(block))),
            len(block["text"]),
        )
        self._looks[id(block)] = block, look
        if block["type"] != "heading" and not (look.is_bold and length <= MAX_HEADING_LENGTH):
            self.count(size, length)

    def count(self, size: float, letters: int) -> None:
        """Counts so many letters of body text in this size."""
        self._letters[size] += letters

    def leads(self, blocks: list[Block]) -> bool:
        """Whether these open with a heading for the rest, as far as can be told from them alone."""
        first, second = (self.of(block) for block in blocks[:2]) if blocks[1:] else (None, None)
        body = second.size if second else self._usual_size
        return bool(first and reads_as_heading(blocks[0]["text"]) and _is_larger(first, body))

    def promote(self, blocks: list[Block], top_level: int = 1) -> None:
        """Turns the blocks that look like headings into headings, in place."""
        body = max(self._letters, key=self._letters.__getitem__, default=self._usual_size)
        parted = [self._parted(block) for block in blocks]
        found = self._headings([b for parts in parted for b in parts if b["type"] != "note"], body)
        marked = {
            (look.size, block["level"])
            for block in blocks
            if block["type"] == "heading" and (look := self.of(block))
        }
        levels, level = {}, top_level - 1
        for look, depth in sorted({(look, -_depth(block)) for block, look in found}, reverse=True):
            peers = [its for size, its in marked if size == look.size and size > body]
            above = [its for size, its in marked if size >= look.size]
            level = levels[look, -depth] = min(peers) - depth if peers else max([level, *above]) + 1
        for block, look in found:
            _make_heading(block, min(levels[look, _depth(block)], 9))
        blocks[:] = [
            part
            for block, parts in zip(blocks, parted, strict=True)
            for part in (parts if parts[0]["type"] == "heading" else [block])
        ]

    def _parted(self, block: Block) -> list[Block]:
        """A bold first line and the prose under it, where only a line break parts the two."""
        look = self.of(block) if block["type"] == "paragraph" and "range" not in block else None
        if not look or look.is_bold or (end := block["text"].find("\n")) < 0:
            return [block]
        line, rest = excerpt(block, 0, end), excerpt(block, end + 1, len(block["text"]))
        is_prose = len(rest["text"].partition("\n")[0]) >= _MIN_PROSE_LENGTH
        if not (is_prose and _is_all_bold(line)):
            return [block]
        self._looks[id(line)] = line, look._replace(is_bold=True)
        return [line, rest]

    def _headings(self, blocks: list[Block], body: float) -> list[tuple[Block, Look]]:
        runs = [(look, list(run)) for look, run in groupby(blocks, self._heading_look)]
        larger: list[tuple[Block, Look]] = []
        bold: list[tuple[Block, Look]] = []
        for (look, run), (_, below) in pairwise([*runs, (None, [])]):
            if not look or not below or len(run) > _MAX_IN_A_ROW:
                continue
            if _is_larger(look, body):
                larger += ((block, look) for block in run)
            elif look.is_bold and look.size >= body and _heads(run[-1], below[0]):
                numbered = (line for line in run[:-1] if _section_number(line))
                bold += ((line, look) for line in (*numbered, run[-1]))
        # One bold line amid the text is emphasis. Several are a habit.
        return larger + (bold if bold[1:] or (bold and bold[0][0] is blocks[0]) else [])

    def of(self, block: Block) -> Look | None:
        """Returns the look that was noted for the block, if any."""
        return self._looks.get(id(block), (None, None))[1]

    def _heading_look(self, block: Block) -> Look | None:
        is_numbered = any(map(str.isalnum, block.get("marker", "").replace("o", "")))
        could_be = block["type"] == "paragraph" or (block["type"] == "list_item" and is_numbered)
        look = self.of(block) if could_be and reads_as_heading(block["text"]) else None
        return look if look and (look.is_bold or block["type"] == "paragraph") else None


def reads_as_heading(text: str) -> bool:
    """Words, but no sentence, caption or labelled amount."""
    return (
        len(text) <= MAX_HEADING_LENGTH
        and text.count("\n") <= 1
        and sum(map(str.isalpha, text)) > 1
        and not _ends_sentence(text)
        and not _VALUE.search(text)
        and not labels.CAPTION.match(text)
    )


def _ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text)) and not words.ends_with(text, "company")


def _section_number(block: Block) -> re.Match[str] | None:
    return _SECTION_NUMBER.match(f"{block.get('marker', '')} {block['text']}".lstrip())


def _depth(block: Block) -> int:
    """Returns the number of dots within its section number: 2.1 lies one below 2."""
    return number[1].count(".") if (number := _section_number(block)) else 0


def _is_larger(look: Look, body: float) -> bool:
    return look.size > body and look.size >= body * (
        _BOLD_HEADING_SIZE_RATIO if look.is_bold else HEADING_SIZE_RATIO
    )


def _heads(line: Block, below: Block) -> bool:
    """Returns whether a bold line heads what is below it: prose or a list, not a job's title."""
    if len(line["text"]) > _MAX_BOLD_LENGTH or "\n" in line["text"]:
        return False
    if below["type"] == "list_item":
        return below["level"] > line.get("level", 0) or below["marker"] == "•"
    text = below.get("text", "")
    is_prose = len(text) >= _MIN_PROSE_LENGTH or _ends_sentence(text)
    return below["type"] == "table" or (is_prose and not _is_all_bold(below))


def _is_all_bold(block: Block) -> bool:
    bold = [
        block["text"][s["start"] : s["end"]] for s in block.get("spans", ()) if s["style"] == "bold"
    ]
    letters = "".join("".join(bold).split())
    # Most paragraphs fail on their first letter, which saves splitting them.
    starts_alike = bool(bold) and block["text"].lstrip()[:1] == letters[:1]
    return starts_alike and letters == "".join(block["text"].split())


def _make_heading(block: Block, level: int) -> None:
    label = block.pop("marker") + " " if "marker" in block else ""
    spans = [span for span in block.pop("spans", []) if span["style"] not in ("bold", "underline")]
    block["type"], block["level"] = "heading", level
    block["text"] = label + block["text"].replace("\n", " ")
    if spans:
        block["spans"] = moved(spans, len(label))
