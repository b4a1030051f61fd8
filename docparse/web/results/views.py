"""One section of a result as HTML, in the form of each tab, and as the boxes over its page."""

import json
import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from markupsafe import Markup, escape

from docparse.document import Block, Cell
from docparse.web.jobs.running_pages import shifted
from docparse.web.jobs.sections import repeated_rows
from docparse.web.results.block_html import BlockHtml
from docparse.web.templating import fragment
from docparse.writers.content import figure_text, is_bullet
from docparse.writers.overlay import COLOURS
from docparse.writers.word_lines import is_right_to_left

View = Literal["rendered", "source", "json", "text", "tables", "form", "boxes"]

_AMOUNT = re.compile(r"(?=.{0,20}[\d–—-])[\W\d]{1,20}")  # only to align it
_KANA = re.compile("[ぁ-ヺ]")
_SAMPLE_CHARS = 400  # characters of a block that tell its direction and language
_SAMPLE_ROWS = 10  # of a table, for the same
_WIDEST_TEXT = 70  # characters; the most that a cell claims as its least width
_SHORT_TEXT = 12  # characters; a cell with no more needs no least width


class ShownCell(NamedTuple):
    """A cell with the rows and columns that it spans."""

    text: str
    detail: Cell | None
    rows: int
    columns: int

    @property
    def is_amount(self) -> bool:
        return bool(_AMOUNT.fullmatch(self.text))

    @property
    def least_width(self) -> int:
        """The cell's least width in characters, or a wide table would have one word a line."""
        is_short = len(self.text) <= _SHORT_TEXT or self.columns > 1
        return 0 if is_short else min(len(self.text) // 2, _WIDEST_TEXT)


def section_html(section: dict[str, Any], view: View, url: str) -> str:
    """Returns one view of a section, as jobs/preview.py stored it."""
    match view:
        case "source":
            return fragment("section", "plain", section["markdown"])
        case "text":
            return fragment("section", "plain", section["text"])
        case "json":
            return fragment("section", "json", _with_own_pages(section), readable_json)
        case "form":
            return fragment("section", "form", section)
        case "boxes":
            return fragment("section", "boxes", section, COLOURS)
    tools = {
        "writer": lambda piece: BlockHtml(section["mathml"], piece.get("doubtful", ())),
        "grid": _grid,
        "script": _script,
        "repeated_rows": repeated_rows,
        "figure_text": figure_text,
        "is_bullet": is_bullet,
        "pictures": section["pictures"],
        "url": url,
        "page": section["page"],
    }
    pieces = [piece for piece in section["pieces"] if view == "rendered" or "table" in piece]
    return fragment("section", "pieces", pieces, section["outlines"], tools)


def _script(block: Block) -> dict[str, str | None]:
    """Returns a block's `dir` and `lang`. A browser would go by the first letter alone, and
    draw Japanese in a Chinese font."""
    rows = block.get("rows", [])[:_SAMPLE_ROWS]
    text = " ".join([block.get("text", ""), *map(" ".join, rows)])[:_SAMPLE_CHARS]
    is_backward = not text.isascii() and is_right_to_left([{"text": text, "bbox": []}])
    return {"dir": "rtl" if is_backward else "ltr", "lang": "ja" if _KANA.search(text) else None}


def _with_own_pages(section: dict[str, Any]) -> dict[str, Any]:
    """Returns it as in the download, where each file within the file counts its own pages."""
    if not (offset := section["offset"]):
        return section
    pieces = [piece | {"block": shifted(piece["block"], -offset)} for piece in section["pieces"]]
    page = section["page"] | {"number": section["page"]["number"] - offset}
    return section | {"pieces": pieces, "page": page}


def readable_json(value: Any, indent: str = "", is_member: bool = False) -> Markup:
    """Returns JSON as HTML, indented, but with each row, box and span on one line."""
    inner = indent + "  "
    if isinstance(value, dict):
        key = Markup('<span class="key">{}</span>: ')
        members = [key.format(_json(k)) + readable_json(v, inner) for k, v in value.items()]
        brackets, is_flat = "{}", is_member or not value
    elif isinstance(value, list):
        members = [readable_json(member, inner, is_member=True) for member in value]
        brackets, is_flat = "[]", not any(isinstance(each, dict | list) for each in value)
    elif isinstance(value, str):
        return escape(_json(value))
    else:
        return Markup('<span class="figure">{}</span>').format(_json(value))
    if is_flat:
        return brackets[0] + Markup(", ").join(members) + brackets[1]
    lines = Markup(f",\n{inner}").join(members)
    return f"{brackets[0]}\n{inner}" + lines + f"\n{indent}{brackets[1]}"


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _grid(table: Block) -> Iterator[list[ShownCell]]:
    details = {(cell["row"], cell["column"]): cell for cell in table.get("cells", ())}
    sizes, covered = {}, set[tuple[int, int]]()
    for top, left, height, width in table.get("merges", ()):
        sizes[top, left] = height, width
        covered.update((top + y, left + x) for y in range(height) for x in range(width) if x or y)
    for y, row in enumerate(table["rows"]):
        yield [
            ShownCell(text, details.get((y, x)), *sizes.get((y, x), (1, 1)))
            for x, text in enumerate(row)
            if text or (y, x) not in covered
        ]
