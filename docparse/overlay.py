"""Draws a page's blocks on its image: a coloured box for each, numbered in reading order."""

from PIL import Image, ImageColor, ImageDraw, ImageFont

from docparse.document import Block, BlockType, PageInfo, Place

COLOURS: dict[BlockType, str] = {
    "heading": "#dc2626", "paragraph": "#2563eb", "list_item": "#0891b2", "table": "#16a34a",
    "figure": "#d97706", "header": "#64748b", "footer": "#64748b", "caption": "#c026d3",
    "footnote": "#92400e", "code": "#4d7c0f", "formula": "#7c3aed", "note": "#be185d",
}  # fmt: skip


def places_of(block: Block) -> list[Place]:
    if "bbox" not in block or "page" not in block:
        return []
    return [Place(page=block["page"], bbox=block["bbox"]), *block.get("continued", ())]


def draw_blocks(image: Image.Image, page: PageInfo, blocks: list[Block]) -> Image.Image:
    """`blocks` may be the whole document's; those on other pages are passed over."""
    drawn = image.convert("RGB")
    pen = ImageDraw.Draw(drawn, "RGBA")
    scale = drawn.width / page["width"]
    font = ImageFont.load_default(max(round(max(drawn.size) / 95), 9))
    shown = [(b, p) for b in blocks for p in places_of(b) if p["page"] == page["number"]]
    for number, (block, place) in enumerate(shown, 1):
        colour = ImageColor.getrgb(COLOURS[block["type"]])
        left, top, right, bottom = (side * scale for side in place["bbox"])
        pen.rectangle((left - 1, top - 1, right + 1, bottom + 1), (*colour, 24), colour)
        label = f"{number} {block['type'].replace('_', ' ')} {block.get('level', '')}".strip()
        corner = (left, max(top - 1, font.size))  # type: ignore[union-attr]
        pen.rectangle(pen.textbbox(corner, label, font, anchor="ld"), (*colour, 215))
        pen.text(corner, label, "white", font, anchor="ld")
    return drawn
