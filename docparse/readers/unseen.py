"""Text that a person cannot see, in files that are read from their markup.

Readers give it as `Hidden text` notes, which are then left out unless the caller wants them.
"""

from collections import defaultdict
from typing import NamedTuple

from docparse.diagnostics import add_warnings, new_warning
from docparse.document import Block, Document
from docparse.parts import in_part
from docparse.readers.rich_text import is_hidden_note

MAX_TINY_POINTS = 2  # letters no larger than this are specks
_MAX_UNSEEN_CONTRAST = 14 / 255  # in each of red, green and blue; #f2f2f2 on white is unseen
_QUOTED_WORDS = 6  # of the visible text that marks a place in a file without pages
_MOST_LISTED = 10  # places named in one warning
CURE = "the hidden option gives it"


class Colour(NamedTuple):
    """Each from 0 to 1. Where a colour is None, it is unknown or varied, as in a picture."""

    red: float
    green: float
    blue: float
    alpha: float = 1


WHITE, BLACK, CLEAR = Colour(1, 1, 1), Colour(0, 0, 0), Colour(0, 0, 0, 0)


def from_hex(digits: str | None) -> Colour | None:
    """Parses six hexadecimal digits; None for anything else."""
    try:
        red, green, blue = bytes.fromhex(digits or "")
    except ValueError:
        return None
    return Colour(red / 255, green / 255, blue / 255)


def over(paint: Colour | None, ground: Colour | None) -> Colour | None:
    """The colour that results from painting on an opaque ground."""
    if paint is None or paint.alpha >= 1:
        return paint
    if ground is None:
        return None
    red, green, blue = (g + (p - g) * paint.alpha for p, g in zip(paint[:3], ground, strict=False))
    return Colour(red, green, blue)


def blends_in(ink: Colour | None, ground: Colour | None) -> bool:
    """Whether text in this ink surely cannot be told from its ground."""
    if ink is None:
        return False
    contrast = 1.0
    if ground is not None:
        contrast = max(
            abs(ink.red - ground.red), abs(ink.green - ground.green), abs(ink.blue - ground.blue)
        )
    return contrast * ink.alpha <= _MAX_UNSEEN_CONTRAST


def leave_out_hidden(document: Document) -> None:
    """Removes the `Hidden text` notes, with a warning for each slide or sheet that had any."""
    if not any(map(is_hidden_note, document["blocks"])):
        return
    kept: list[Block] = []
    spots: dict[tuple[str | None, str | None, int | None], dict[str, None]] = defaultdict(dict)
    boxes: dict[int | None, list[list[float]]] = defaultdict(list)
    near = "at its start"
    for block in document["blocks"]:
        if not is_hidden_note(block):
            kept.append(block)
            if words := block.get("text", "").split(None, _QUOTED_WORDS)[:_QUOTED_WORDS]:
                near = f"near “{' '.join(words)[:60].replace(';', ',')}”"
        elif "part" in block:
            spots[block["part"], None, None][near] = None
        elif "sheet" in block:
            spots[None, block["sheet"], None][block.get("range", "a drawing")] = None
        elif "page" in block:
            spots[None, None, block["page"]][""] = None
            boxes[block["page"]] += [block["bbox"]] if "bbox" in block else []
        else:
            spots[None, None, None][near] = None
    document["blocks"] = kept
    for (part, sheet, slide), found in spots.items():
        where = f"{' in' * (sheet is not None)} {listed(list(found))}".rstrip()
        message = f"Text that a person cannot see was left out{where}; {CURE}."
        place = f"slide {slide}" if slide else ""
        warning = new_warning(
            "hidden_text", message, page=slide, sheet=sheet, boxes=boxes[slide], place=place
        )
        add_warnings(document, [in_part(part, warning) if part else warning])


def listed(places: list[str]) -> str:
    """Joins the first few places with commas, and counts the rest."""
    rest = f" and {len(places) - _MOST_LISTED:,} more" if len(places) > _MOST_LISTED else ""
    return ", ".join(places[:_MOST_LISTED]) + rest
