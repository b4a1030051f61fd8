"""The colour of an element's text, and the colour behind it."""

import re
from functools import lru_cache
from typing import NamedTuple

from tinycss2 import color4

from docparse.readers.text.html.css import UNKNOWN, Style
from docparse.readers.unseen import BLACK, CLEAR, WHITE, Colour, blends_in, from_hex, over

_INHERITED = ("inherit", "unset", "currentcolor")
_UNSET = ("", "none", "initial", "unset", "normal", "0", "light", "only light")
# With any of these, letters may show whatever their colour is.
_EFFECTS = (
    "text-shadow", "-webkit-text-stroke", "mix-blend-mode", "animation", "color-scheme",
    "background-clip",
)  # fmt: skip
_PULLED = ("margin", "margin-top", "margin-left")  # onto a neighbour, if negative
_KEYS = {
    "color", "background-color", "background-image", "position", "box-shadow", "transform",
    "-webkit-text-fill-color", *_EFFECTS, *_PULLED,
}  # fmt: skip


class Paint(NamedTuple):
    ink: Colour | None = BLACK
    ground: Colour | None = WHITE
    has_effect: bool = False
    is_faint: bool = False  # the text cannot be told from its ground


def paint_of(style: Style, outer: Paint) -> Paint:
    """Returns the ink and the ground of an element's text, given those of its parent."""
    if _KEYS.isdisjoint(style):
        return outer
    name = style.get("-webkit-text-fill-color") or style.get("color", "inherit")
    ink = outer.ink if name in _INHERITED else colour(name)
    fill = style.get("background-color", "transparent")
    is_moved = style.get("transform", "") not in _UNSET or any(
        "-" in style.get(key, "") for key in _PULLED
    )
    ground = over(
        ink if fill == "currentcolor" else colour(fill), None if is_moved else outer.ground
    )
    position = style.get("position", "static")
    # Any layer may lie under a placed element, and a placed element is where layers are stacked.
    is_layered = position == "relative" or (position != "static" and colour(fill) == CLEAR)
    if is_layered or "inset" in style.get("box-shadow", "") or has_picture(style):
        ground = None
    has_effect = outer.has_effect or any(
        style.get(key, "") not in _UNSET for key in _EFFECTS if key in style
    )
    return Paint(ink, ground, has_effect, not has_effect and blends_in(ink, ground))


def has_picture(style: Style) -> bool:
    """Whether the element has a background image."""
    return style.get("background-image", "none") not in _UNSET


@lru_cache(maxsize=1024)
def colour(text: str) -> Colour | None:
    """Parses a CSS colour; None if it cannot be known."""
    if text in ("none", "initial", "unset", "inherit"):
        return None if text == "initial" else CLEAR
    if text == UNKNOWN:
        return None
    if re.fullmatch(r"[0-9a-f]{6}", text):  # as old attributes have it
        return from_hex(text)
    found = color4.parse_color(text)
    if not isinstance(found, color4.Color) or found.space not in ("srgb", "hsl", "hwb"):
        return None
    red, green, blue = (channel or 0 for channel in found.to("srgb").coordinates)
    return Colour(red, green, blue, found.alpha) if found.alpha else CLEAR
