"""Draws a page's blocks on its image: a coloured box for each, numbered in reading order."""

from collections.abc import Sequence
from functools import cache
from itertools import cycle

from PIL import Image, ImageColor, ImageDraw, ImageFont, ImageOps

from docparse.document import Block, BlockType, PageInfo, Place

COLOURS: dict[BlockType, str] = {
    "heading": "#dc2626", "paragraph": "#2563eb", "list_item": "#0891b2", "table": "#16a34a",
    "figure": "#d97706", "header": "#64748b", "footer": "#64748b", "caption": "#c026d3",
    "footnote": "#92400e", "code": "#4d7c0f", "formula": "#7c3aed", "note": "#be185d",
}  # fmt: skip


def places_of(block: Block) -> list[Place]:
    """Returns the page and box of each piece of the block."""
    if "bbox" not in block or "page" not in block:
        return []
    return [Place(page=block["page"], bbox=block["bbox"]), *block.get("continued", ())]


def draw_blocks(image: Image.Image, page: PageInfo, blocks: list[Block]) -> Image.Image:
    """Returns the image with the boxes of those blocks that are on this page."""
    drawn = image.convert("RGB")
    pen = ImageDraw.Draw(drawn, "RGBA")
    scale = drawn.width / page["width"]
    text_size = max(round(max(drawn.size) / 95), 9)
    shown = [(b, p) for b in blocks for p in places_of(b) if p["page"] == page["number"]]
    for number, (block, place) in enumerate(shown, 1):
        colour = ImageColor.getrgb(COLOURS.get(block["type"], COLOURS["paragraph"]))
        left, top, right, bottom = (side * scale for side in place["bbox"])
        pen.rectangle((left - 1, top - 1, right + 1, bottom + 1), (*colour, 24), colour)
        badge = (max(left - 3, 1.5 * text_size), top)
        _label(pen, badge, str(number), "ra", colour, text_size)
    return drawn


def draw_losers(
    image: Image.Image, page: PageInfo, losers: Sequence[tuple[Sequence[float], str]]
) -> Image.Image:
    """Returns the image with the boxes of candidates that lost, and their captions under it."""
    scale = image.width / page["width"]
    text_size = max(round(max(image.size) / 95), 9)
    pitch = round(1.5 * text_size)
    drawn = ImageOps.expand(image.convert("RGB"), (0, 0, 0, pitch * (len(losers) + 1)), "white")
    pen, colours = ImageDraw.Draw(drawn, "RGBA"), cycle(dict.fromkeys(COLOURS.values()))
    for number, (box, caption) in enumerate(losers, 1):
        colour = ImageColor.getrgb(next(colours))
        left, top, right, bottom = (side * scale for side in box)
        pen.rectangle((left - 1, top - 1, right + 1, bottom + 1), outline=colour, width=2)
        _label(pen, (max(left - 3, pitch), top), str(number), "ra", colour, text_size)
        corner = (text_size, image.height + pitch * (number - 0.5))
        _label(pen, corner, f"{number}  {caption}", "la", colour, text_size)
    return drawn


def draw_legend(image: Image.Image) -> Image.Image:
    """The image, under a strip that names the colours."""
    text_size = max(image.width // 70, 8)
    framed = ImageOps.expand(image, (0, 2 * text_size, 0, 0), "white")
    pen, x = ImageDraw.Draw(framed, "RGBA"), float(text_size)
    for kind, colour in COLOURS.items():
        corner = (x, text_size / 3)
        x = _label(pen, corner, kind, "la", ImageColor.getrgb(colour), text_size) + text_size
    return framed


def _label(
    pen: ImageDraw.ImageDraw,
    at: tuple[float, float],
    text: str,
    anchor: str,
    colour: tuple[int, ...],
    size: int,
) -> float:
    """Returns its right edge."""
    font = _font(size)
    left, top, right, bottom = pen.textbbox(at, text, font, anchor)
    pen.rounded_rectangle((left - 2, top - 2, right + 1, bottom + 1), 2, (*colour, 225))
    pen.text(at, text, "white", font, anchor)
    return right


_font = cache(ImageFont.load_default)
