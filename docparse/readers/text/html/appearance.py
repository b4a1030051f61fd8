"""How an element's text looks, from its tag, its CSS and its ancestors."""

import re
from typing import NamedTuple

from docparse.document import SpanStyle
from docparse.readers.text.html.css import UNKNOWN, Style
from docparse.readers.text.html.paint import Paint, colour, has_picture, paint_of
from docparse.readers.unseen import MAX_TINY_POINTS

Attributes = dict[str, str | None]

USUAL_SIZE = 16.0  # pixels: a browser's default font size
_OFF_SCREEN = -900  # pixels; an element moved this far left or up is out of sight
_MAX_TINY = MAX_TINY_POINTS * 4 / 3  # pixels
_MAX_TINY_IF_SCALED = 0.5  # pixels, where a script, a transform or a drawing may enlarge them
_MAX_UNSEEN_OPACITY = 0.05  # from 0 to 1; text this faint counts as hidden
_BLOCKS = """p div blockquote section article main header footer nav aside address figure center
    form dl dt dd hr details summary caption figcaption fieldset legend hgroup menu dir search
    dialog ul ol li pre xmp listing plaintext h1 h2 h3 h4 h5 h6""".split()
# A browser's own style sheet, as far as it bears on the text.
_DEFAULTS: dict[str, Style] = {tag: {"display": "block"} for tag in _BLOCKS}
for _tags, _style in [
    ("b strong", {"font-weight": "bold"}),
    ("i em", {"font-style": "italic"}),
    ("u", {"text-decoration": "underline"}),
    ("s del strike", {"text-decoration": "line-through"}),
    ("sup", {"vertical-align": "super"}),
    ("sub", {"vertical-align": "sub"}),
    ("big", {"font-size": "larger"}),
    ("small", {"font-size": "smaller"}),
    ("h1", {"font-size": "2em"}),
    ("h2", {"font-size": "1.5em"}),
    ("h3", {"font-size": "1.17em"}),
    ("pre xmp listing plaintext", {"white-space": "pre"}),
    ("noscript canvas", {"display": "none"}),
    ("button text", {"display": "inline-block"}),
    ("a", {"color": UNKNOWN}),
    ("mark button input select textarea svg", {"color": UNKNOWN, "background-color": UNKNOWN}),
]:
    for _tag in _tags.split():
        _DEFAULTS[_tag] = _DEFAULTS.get(_tag, {}) | _style
_SVG = ("svg", "g", "text", "tspan")
_SVG_STYLES = ("display", "visibility", "opacity", "text-decoration")
_BY_TAG: dict[str, SpanStyle] = {"mark": "highlight", "code": "code", "ins": "insert"}
_COLOUR_ATTRIBUTES = {
    "bgcolor": "background-color",
    "background": "background-image",
    "text": "color",
}
_FONT_SIZES = ["x-small", "small", "medium", "large", "x-large", "xx-large", "xxx-large"]  # 1 to 7
_KEYWORDS = dict(
    zip(_FONT_SIZES, ["10px", "13px", "16px", "18px", "24px", "32px", "48px"], strict=True)
)
_KEYWORDS |= {"xx-small": "9px", "larger": "120%", "smaller": "83%"}
_LENGTH = re.compile(r"(-?(?:\d{1,9}\.?\d*|\.\d+))(px|pt|em|rem|%|in|cm|mm|)")
_PIXELS = {"": 1, "px": 1, "pt": 4 / 3, "rem": USUAL_SIZE, "in": 96, "cm": 37.8, "mm": 3.78}
_SCALED_AWAY = re.compile(r"scale[xy]?\((?:0|0?\.0(?:[0-4]\d*)?)[,)]")
_CLIPPED_AWAY = re.compile(r"rect\((?:[01](?:px)?[ ,]*){4}\)|inset\((?:50|100)%\)")


class Appearance(NamedTuple):
    """What an element passes on to its content."""

    styles: tuple[SpanStyle, ...] = ()
    url: str = ""
    size: float = USUAL_SIZE
    font: str = ""
    white_space: str = "normal"
    is_visible: bool = True  # a descendant can turn this on again
    is_removed: bool = False  # but not this off
    paint: Paint = Paint()
    is_scaled: bool = False
    is_covered: bool = False

    @property
    def is_hidden(self) -> bool:
        return self.is_removed or not self.is_visible or self.is_illegible

    @property
    def is_illegible(self) -> bool:
        """Whether its letters, which do take their place, are too small, faint or painted over."""
        most = _MAX_TINY_IF_SCALED if self.is_scaled else _MAX_TINY
        return self.size <= most or self.paint.is_faint or self.is_covered


def default_style(tag: str, attributes: Attributes) -> Style:
    """Returns the style that a browser gives the tag and its old presentational attributes."""
    style = _DEFAULTS.get(tag, {})
    is_closed = (tag == "dialog" or "popover" in attributes) and "open" not in attributes
    if is_closed or ("hidden" in attributes and attributes["hidden"] != "until-found"):
        return style | {"display": "none"}
    if tag in _SVG:  # which may give its styles as attributes
        return style | {name: value for name in _SVG_STYLES if (value := attributes.get(name))}
    if tag in ("body", "table", "thead", "tbody", "tfoot", "tr", "td", "th"):
        given = ((key, attributes.get(name)) for name, key in _COLOUR_ATTRIBUTES.items())
        return style | {key: value.strip().lower() for key, value in given if value}
    if tag != "font":
        return style
    style = {"font-family": face.lower()} if (face := attributes.get("face")) else {}
    if ink := attributes.get("color"):
        style["color"] = ink.strip().lower()
    if size := re.match(r"\s*([-+]?)\d{1,3}", attributes.get("size") or ""):
        step = int(size[0]) + (3 if size[1] else 0)
        style["font-size"] = _FONT_SIZES[min(max(step, 1), 7) - 1]
    return style


def appearance_of(tag: str, attributes: Attributes, style: Style, outer: Appearance) -> Appearance:
    """Returns how the element's text looks, given its style and its parent's appearance."""
    if tag == "a":
        outer = outer._replace(url=(attributes.get("href") or "").strip())
    if not (style or tag in _BY_TAG):
        return outer
    size = pixels(_KEYWORDS.get(size_text := style.get("font-size", ""), size_text), outer.size)
    if size is None and size_text not in ("", "inherit") and outer.size <= _MAX_TINY:
        size = USUAL_SIZE  # one that cannot be worked out, such as calc()
    may_scale = tag == "svg" or "transform" in style or "zoom" in style or "rem" in size_text
    family = style.get("font-family")
    visibility = style.get("visibility", "inherit")
    is_page = tag in ("html", "body")  # hidden only until its scripts have loaded
    return Appearance(
        _span_styles(tag, style, outer.styles),
        outer.url,
        outer.size if size is None or size < 0 else round(size, 1),
        family.partition(",")[0].strip(" '\"") if family else outer.font,
        style.get("white-space", outer.white_space),
        is_page
        or visibility == "visible"
        or (outer.is_visible and visibility not in ("hidden", "collapse")),
        outer.is_removed or (not is_page and _is_removed(style)),
        paint_of(style, outer.paint),
        outer.is_scaled or may_scale,
        outer.is_covered and not is_placed(style) and "z-index" not in style,
    )


def is_placed(style: Style) -> bool:
    """Whether the element is positioned, and so may lie over or under others."""
    return style.get("position") in ("absolute", "fixed", "relative")


def covers_parent(style: Style) -> bool:
    """Whether it is an opaque box that lies still over the whole of its placed parent."""
    if style.get("position") != "absolute" or "-" in style.get("z-index", "") or _is_removed(style):
        return False
    edges = [style.get(side, style.get("inset")) for side in ("top", "left", "right", "bottom")]
    is_zero = [pixels(edge) == 0 for edge in edges]
    fills = all(is_zero) or (
        all(is_zero[:2]) and style.get("width") == style.get("height") == "100%"
    )
    fill = colour(style.get("background-color", "none"))
    may_pass = {"opacity", "transition", "animation", "transform", "visibility", "mix-blend-mode"}
    is_opaque = fill is not None and fill.alpha == 1 and not has_picture(style)
    return fills and is_opaque and may_pass.isdisjoint(style)


def pixels(length: str | None, font_size: float = USUAL_SIZE) -> float | None:
    """Returns a CSS length in pixels; None if it cannot be worked out."""
    if not length or not (match := _LENGTH.fullmatch(length)):
        return None
    return float(match[1]) * _PIXELS.get(match[2], font_size / (100 if match[2] == "%" else 1))


def _span_styles(tag: str, style: Style, outer: tuple[SpanStyle, ...]) -> tuple[SpanStyle, ...]:
    switches = dict.fromkeys(outer, True)
    if tag in _BY_TAG:
        switches[_BY_TAG[tag]] = True
    if (weight := style.get("font-weight", "inherit")) != "inherit":
        switches["bold"] = bool(re.match("bold|[6-9]00", weight))
    if (slant := style.get("font-style", "inherit")) != "inherit":
        switches["italic"] = slant.startswith(("italic", "oblique"))
    lines, position = style.get("text-decoration", ""), style.get("vertical-align")
    # A line drawn through an ancestor runs through all its text, whatever that text asks for.
    added: dict[SpanStyle, bool] = {
        "strike": "line-through" in lines,
        "underline": "underline" in lines and tag != "a",
        "sup": position == "super" or tag == "sup",
        "sub": position == "sub" or tag == "sub",
    }
    switches |= {name: True for name in added if added[name]}
    return tuple(name for name in switches if switches[name])


def _is_transparent(style: Style) -> bool:
    opacity = pixels(style.get("opacity"), font_size=1)
    return opacity is not None and opacity <= _MAX_UNSEEN_OPACITY


def _is_removed(style: Style) -> bool:
    """Whether it is not drawn, transparent, clipped to nothing, or moved off the screen."""
    if style.get("display") == "none" or style.get("content-visibility") == "hidden":
        return True
    if len(style) == 1 and "display" in style:
        return False

    def is_at_most(limit: float, *names: str) -> bool:
        lengths = (pixels(style.get(name)) for name in names)
        return any(length is not None and length <= limit for length in lengths)

    fades_in = "animation" in style or "transition" in style
    is_cut = style.get("overflow") in ("hidden", "clip")
    return (
        (_is_transparent(style) and not fades_in)
        or (bool(_SCALED_AWAY.search(style.get("transform", ""))) and not fades_in)
        or bool(_CLIPPED_AWAY.match(style.get("clip") or style.get("clip-path") or ""))
        or (is_cut and is_at_most(1, "width", "height", "max-height"))
        or (is_placed(style) and is_at_most(_OFF_SCREEN, "left", "top", "right"))
        or is_at_most(_OFF_SCREEN, "text-indent", "margin-left")
    )
