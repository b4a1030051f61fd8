"""One part of a result as HTML, in the form of each tab, and as the boxes over its page."""

import json
import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from markupsafe import Markup, escape

from docparse.document import Block, Cell, new_document
from docparse.extract import to_text
from docparse.web.jobs.running_pages import shifted
from docparse.web.results.rich_text import RichText
from docparse.web.templating import fragment
from docparse.writers.content import figure_text, is_bullet
from docparse.writers.overlay import COLOURS

View = Literal["rendered", "source", "json", "text", "tables", "boxes"]

_SHOWN_PICTURE = re.compile(r"images/[0-9a-f]+\.(png|jpg|gif|webp|bmp)")
_AMOUNT = re.compile(r"(?=.{0,20}[\d–—])[\W\d]{1,20}")  # only to align it


class ShownCell(NamedTuple):
    text: str
    detail: Cell | None
    rows: int
    columns: int

    @property
    def is_amount(self) -> bool:
        return bool(_AMOUNT.fullmatch(self.text))


def part_html(part: dict[str, Any], view: View, url: str) -> str:
    """`part` is as jobs/preview.py stored it."""
    blocks = [piece["block"] for piece in part["pieces"]]
    match view:
        case "source":
            return fragment("part", "plain", part["markdown"])
        case "text":
            return fragment("part", "plain", to_text(new_document("") | {"blocks": blocks}))
        case "json":
            return fragment("part", "json", _with_own_pages(part), readable_json)
        case "boxes":
            return fragment("part", "boxes", part, COLOURS)
    tools = {
        "writer": lambda piece: RichText(part["mathml"], piece.get("doubtful", ())),
        "grid": _grid,
        "figure_text": figure_text,
        "is_bullet": is_bullet,
        "is_shown": _SHOWN_PICTURE.fullmatch,
        "url": url,
        "page": part["page"],
    }
    pieces = [piece for piece in part["pieces"] if view == "rendered" or "table" in piece]
    return fragment("part", "pieces", pieces, part["outlines"], tools)


def _with_own_pages(part: dict[str, Any]) -> dict[str, Any]:
    """As in the download, where each file within the file counts its own pages."""
    if not (offset := part.get("offset")):
        return part
    pieces = [piece | {"block": shifted(piece["block"], -offset)} for piece in part["pieces"]]
    return part | {
        "pieces": pieces,
        "page": part["page"] | {"number": part["page"]["number"] - offset},
    }


def readable_json(value: Any, indent: str = "", is_member: bool = False) -> Markup:
    """Indented, but with each row, box and span on one line."""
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
