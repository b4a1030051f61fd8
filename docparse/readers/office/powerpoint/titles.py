"""The title of a slide that has it in a plain text box."""

from itertools import groupby, takewhile
from statistics import median_low
from typing import NamedTuple

from docparse.document import Block
from docparse.readers.headings import MAX_HEADING_LENGTH, Look, Looks
from docparse.readers.rich_text import joined

_TOP_SHARE = 0.25  # of the slide's height: a title starts above this
_TITLE_SIZE_RATIO = 1.1  # times the size of most of the other text
_MIN_LONE_SIZE = 24  # points, where nothing else is there to compare with
_MIN_COVER_SIZE = 28  # of a title in the middle of its slide
_MAX_COVER_BLOCKS = 6  # on a cover slide, whose title may stand anywhere
_MAX_LINES = 2  # paragraphs of one title


class _Lead(NamedTuple):
    """The opening lines of a text box."""

    look: Look
    top: float
    lines: list[Block]


def with_title(blocks: list[Block], looks: Looks, height: float, is_first: bool) -> list[Block]:
    """Returns the blocks, with a text box as the title if the slide has no placeholder for one."""
    if any(block["type"] == "heading" for block in blocks):
        return blocks
    texts = [(block, look) for block in blocks if "bbox" in block and (look := looks.of(block))]
    boxes = groupby(texts, lambda text: text[0]["bbox"])
    leads = [lead for _, box in boxes if (lead := _lead(list(box)))]
    high = [lead for lead in leads if lead.top < height * _TOP_SHARE]
    large = [lead for lead in leads if lead.look.size >= _MIN_COVER_SIZE]
    for candidates in filter(None, (high, large if len(blocks) <= _MAX_COVER_BLOCKS else [])):
        look, top, lines = max(candidates, key=lambda lead: (lead.look, -lead.top))
        own = set(map(id, lines))
        # Boxes that stand side by side and look alike head columns.
        abreast = sum(one.look == look and abs(one.top - top) < look.size for one in candidates)
        if abreast == 1 and _stands_out(look, [its for b, its in texts if id(b) not in own]):
            title = joined(lines, "heading") or lines[0]
            title["text"], title["bbox"] = title["text"].replace("\n", " "), lines[0]["bbox"]
            title["level"] = 1 if is_first and candidates is not high else 2
            return [title, *(block for block in blocks if id(block) not in own)]
    return blocks


def _lead(box: list[tuple[Block, Look]]) -> _Lead | None:
    """Returns a box's first lines, if they are a few words that look unlike what follows."""
    first, look = box[0]
    lines = [block for block, _ in takewhile(lambda text: text[1] == look, box)]
    text = " ".join(line["text"] for line in lines)
    are_words = len(text) <= MAX_HEADING_LENGTH and sum(map(str.isalpha, text)) > 1
    are_plain = len(lines) <= _MAX_LINES and all(line["type"] == "paragraph" for line in lines)
    return _Lead(look, first["bbox"][1], lines) if are_words and are_plain else None


def _stands_out(look: Look, others: list[Look]) -> bool:
    if not others:
        return look.size >= _MIN_LONE_SIZE or look.is_bold
    usual = median_low(others)
    return look.size >= usual.size * _TITLE_SIZE_RATIO or (
        look.is_bold > usual.is_bold and look.size >= usual.size
    )
