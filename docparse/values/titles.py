"""A table's title and unit, from the lines that lead into it and from its own first rows."""

import re
from collections.abc import Sequence

from docparse.document import Block
from docparse.language import words
from docparse.language.amounts import amount_of
from docparse.language.labels import SOURCE_NOTE
from docparse.language.patterns import WordPattern
from docparse.language.units import LONGEST_LINE, is_unit_line, unit_in

_LONGEST_LEAD = 400  # characters in a sentence that announces a table
_MOST_LEAD_BLOCKS = 5  # blocks above a table that may lead into it
_OWN_ROWS = 4  # a table's first rows, which may state its unit
_BOLD_SHARE = 0.9  # of its characters, for a block to count as bold

_PERIOD = WordPattern(  # "For the three months ended", "As of May 31", "Zum 31.12."
    r"(?:{as_of} )?(?:\S+ )?{period}|{as_of} ?(?:{month} \d|\d\d?[./ ] ?(?:\d|(?:de )?{month}))"
    r"|{month} \d\d?,"
)
_OWNER = WordPattern(r".{2,50} {company}\.? (?={consolidated} )")  # it heads a statement
_SENTENCE_BREAK = re.compile(r" (?<=[a-z0-9)%]{2}[.!?] )(?=[A-Z])")  # the space first, for speed


def leads_in(block: Block) -> bool:
    """Whether the block says nothing without what follows it."""
    if block["type"] in ("heading", "caption"):
        return not SOURCE_NOTE.match(block.get("text", ""))
    text = block.get("text", "").rstrip()
    if block["type"] != "paragraph" or not text or SOURCE_NOTE.match(text):
        return False
    if text.endswith(":"):
        return len(text) <= _LONGEST_LEAD
    is_line = len(text) <= LONGEST_LINE
    return is_line and (text[-1] not in ".!?" or _is_bold(block) or _is_aside(text))


def title_and_unit(blocks: Sequence[Block], index: int) -> tuple[str, str]:
    """The title and the unit of the table or chart at `index`, among blocks without running
    heads."""
    table = blocks[index]
    lines = _lead_in(blocks, index)
    own = [text for row in table["rows"][:_OWN_ROWS] for text in _unit_cells(row)]
    title = table.get("title") or _caption(blocks, index, lines)
    if not title and table["type"] == "table":
        title = _own_title(table) or _title_among(lines)
    texts = [*own, title, *(_last_sentence(line) for line in lines)]
    if table["type"] == "figure":
        texts = [title, *table.get("text", "").splitlines()]
    unit = next(filter(None, map(unit_in, texts)), "")
    if table["type"] == "table" and not lines and (before := _twin_before(blocks, index)):
        title, unit = title or before.get("title", ""), unit or before.get("unit", "")
    elif table["type"] == "table" and not unit:
        unit = _unit_over_paragraph(blocks, index - len(lines))
    if unit and table["type"] == "table":
        title = re.sub(rf",? ?[(\[（]{re.escape(unit)}[)\]）]", "", title)
    return title.strip(), unit


def _lead_in(blocks: Sequence[Block], index: int) -> list[Block]:
    """The blocks that lead into a table, nearest first, up to a heading or the end of a
    paragraph."""
    lines: list[Block] = []
    table = blocks[index]
    for block in reversed(blocks[max(index - _MOST_LEAD_BLOCKS, 0) : index]):
        if block["type"] not in ("heading", "caption", "paragraph") or not block.get("text"):
            break
        is_slide = table["source"] == "structure" and block.get("page") != table.get("page")
        if is_slide or block.get("sheet") != table.get("sheet"):
            break
        if words.opening(block["text"], "figure") and block["type"] == "caption" and lines:
            break
        lines.append(block)
        if not leads_in(block) or (block["type"] == "heading" and _is_name(block["text"])):
            break
    return lines


def _twin_before(blocks: Sequence[Block], index: int) -> Block | None:
    """The table right before, if its columns are headed alike: the same for another year."""

    def heads(table: Block) -> list[str]:
        return [re.sub(r"\d", "", text) for text in table["rows"][0][1:]]

    table, before = blocks[index], blocks[index - 1] if index else None
    if not before or before["type"] != "table" or not before["rows"] or "bbox" not in table:
        return None
    return before if heads(before) == heads(table) else None


def _unit_over_paragraph(blocks: Sequence[Block], index: int) -> str:
    """The unit in brackets before the block at `index`, which may be a few words of explanation."""
    if index < 1 or blocks[index - 1]["type"] != "paragraph":
        return ""
    text = blocks[index - 1].get("text", "")
    is_near = blocks[index - 1].get("page") == blocks[index].get("page")
    return unit_in(text) if is_near and text.startswith("(") and text.endswith(")") else ""


def _caption(blocks: Sequence[Block], index: int, lines: list[Block]) -> str:
    """The text of the caption above, or else of the one below unless that heads the next table."""
    is_table = blocks[index]["type"] == "table"
    unwanted: words.Kind = "figure" if is_table else "table"

    def fits(block: Block) -> bool:
        text = block.get("text", "")
        return (
            block["type"] == "caption"
            and not (words.opening(text, unwanted) or SOURCE_NOTE.match(text))
            and not is_unit_line(text)
        )

    above = next((at for at, line in enumerate(lines) if fits(line)), None)
    if above is not None and not _belongs_to_block_above(blocks, index - above - 1):
        names = [line["text"] for line in reversed(lines[:above]) if _is_name(line["text"])]
        is_only_a_number = len(lines[above]["text"].split()) <= 2
        return _one_line(" ".join([lines[above]["text"], *names[: int(is_only_a_number)]]))
    after = blocks[index + 1 : index + 2]
    if after and fits(after[0]) and _belongs_to_block_above(blocks, index + 1):
        return _one_line(after[0]["text"])
    return ""


def _belongs_to_block_above(blocks: Sequence[Block], index: int) -> bool:
    """Whether a caption is that of the block before it, in a run of grids and captions."""
    if not index or blocks[index - 1]["type"] not in ("table", "figure"):
        return False
    for start in range(index - 1, max(index - 4 * _MOST_LEAD_BLOCKS, -1), -2):
        if not start or blocks[start - 1]["type"] != "caption":
            following = blocks[index + 1 : index + 2]
            is_last = not following or following[0]["type"] not in ("table", "figure")
            return is_last or _ends_in_a_caption(blocks, index)
        if start < 2 or blocks[start - 2]["type"] not in ("table", "figure"):
            break
    return False


def _ends_in_a_caption(blocks: Sequence[Block], index: int) -> bool:
    kinds = [block["type"] for block in blocks[index + 1 : index + 3]]
    return kinds[-1:] == ["caption"]


def _own_title(table: Block) -> str:
    """A first row that is one cell across the whole table."""
    first, width = table["rows"][0], len(table["rows"][0])
    spans = any(merge[:2] == [0, 0] and merge[3] == width > 1 for merge in table.get("merges", ()))
    is_title = spans and len(first[0]) <= LONGEST_LINE and _is_name(first[0])
    return _one_line(first[0]) if is_title else ""


def _title_among(lines: list[Block]) -> str:
    """A name if one stands right above the table, else the sentence that announces it."""
    for line in lines:
        text = _last_sentence(line)
        is_sentence = line["type"] == "paragraph" and (
            text.endswith(":") or (text.endswith(".") and not _is_bold(line))
        )
        if is_sentence and not _is_aside(text):
            if text.endswith(":") or words.mentions(text, "following", "table"):
                return text.rstrip(":.") if len(text) <= _LONGEST_LEAD else ""
            return ""
        if leads_in(line) and line["type"] != "caption":
            names = [part for part in line["text"].splitlines() if _is_name(part)]
            if names:
                owner = _OWNER.match(name := _one_line(" ".join(names)))
                return name[owner.end() if owner else 0 :]
    return ""


def _is_name(text: str) -> bool:
    text = _one_line(text)
    has_words = sum(map(str.isalpha, text)) > len(text) / 2
    return has_words and not is_unit_line(text) and not _is_aside(text)


def _is_aside(text: str) -> bool:
    """Whether it is a remark, a period or a firm's name, which stand near a title and are none."""
    if text.startswith(("(", "（")) and text.endswith((")", "）")):
        return True
    is_period = _PERIOD.match(text) or words.is_word(text, "unaudited")
    return bool(is_period) or (not text.endswith(":") and words.ends_with(text, "company"))


def _unit_cells(row: list[str]) -> list[str]:
    """The cells that can give the whole table's unit: not one column's among several."""
    units = {unit for text in row[1:] if (unit := unit_in(text))}
    filled = list(filter(None, row[1:]))
    shared = [t for t in filled if is_unit_line(t) and _speaks_of_all(t)]
    if len(units) == 1 and all(map(unit_in, filled)):
        shared = filled
    has_amounts = any(a.currency or not a.is_bare for a in filter(None, map(amount_of, filled)))
    return [*row[: not has_amounts or is_unit_line(row[0])], *shared]


def _speaks_of_all(unit: str) -> bool:
    return words.mentions(unit, "amounts", "except", "measure")


def _last_sentence(block: Block) -> str:
    text = _one_line(block["text"][-2 * _LONGEST_LEAD :])
    return _SENTENCE_BREAK.split(text)[-1] if block["type"] == "paragraph" else text


def _is_bold(block: Block) -> bool:
    bold = sum(s["end"] - s["start"] for s in block.get("spans", ()) if s["style"] == "bold")
    return bold > _BOLD_SHARE * len(block["text"])


def _one_line(text: str) -> str:
    return " ".join(text.split())
