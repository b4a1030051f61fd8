"""The colour behind a Word paragraph, and whether a run's ink blends into it."""

import re
from collections.abc import Iterator
from functools import cached_property

from docparse.readers.office.colours import Theme
from docparse.readers.office.package import Part
from docparse.readers.office.xml import (
    EMU_PER_POINT,
    Element,
    W,
    attribute,
    integer,
    is_true,
    local_name,
)
from docparse.readers.unseen import BLACK, CLEAR, WHITE, Colour, blends_in, from_hex, over

W14 = "{http://schemas.microsoft.com/office/word/2010/wordml}"
COLOUR_TAGS = frozenset([W + "color", W + "highlight", W + "shd", W14 + "textFill"])
EFFECT_TAGS = frozenset(
    [W + name for name in ("outline", "shadow", "emboss", "imprint")]
    + [W14 + name for name in ("glow", "shadow", "textOutline")]
)
_HIGHLIGHTS = {
    "black": "000000", "blue": "0000FF", "cyan": "00FFFF", "green": "00FF00", "magenta": "FF00FF",
    "red": "FF0000", "yellow": "FFFF00", "white": "FFFFFF", "darkBlue": "000080",
    "darkCyan": "008080", "darkGreen": "008000", "darkMagenta": "800080", "darkRed": "800000",
    "darkYellow": "808000", "darkGray": "808080", "lightGray": "C0C0C0",
}  # fmt: skip
_DRAWINGS = (W + "drawing", W + "pict", W + "object")
_FLOATING = (f"{W}pPr/{W}framePr", f"{W}tblPr/{W}tblpPr")
_LEAST_LINE_POINTS = 8  # to turn a drawing's height into the most paragraphs that it can reach
_PAGE_POINTS = 850  # the height of a page: how far a drawing of unknown size may reach
_MAX_LETTERHEAD_POINTS = 100  # a header's drawing that is no higher stays out of the body
_VML_HEIGHT = re.compile(r"(?<![\w-])height:\s*([\d.]+)pt")


def shading(element: Element | None) -> Colour | None:
    """Returns the colour of a `shd` element; None for a pattern."""
    pattern = "nil" if element is None else element.get(W + "val", "clear")
    if element is None or pattern == "nil":
        return CLEAR
    if pattern == "solid":
        return from_hex(element.get(W + "color")) or BLACK
    return (from_hex(element.get(W + "fill")) or CLEAR) if pattern == "clear" else None


class Grounds:
    def __init__(self, main: Part, body: Element, styles: Element) -> None:
        self._main, self._body, self._styles = main, body, styles

    @cached_property
    def theme(self) -> Theme:
        return Theme(self._main.tree("theme"))

    def hides(self, run: dict[str, Element], paragraph: Element, shade: Element | None) -> bool:
        """Whether a run with these properties is unseen in this paragraph, shaded with `shade`."""
        stated = run[W + "color"].get(W + "val") if W + "color" in run else None
        mark = (
            _HIGHLIGHTS.get(run[W + "highlight"].get(W + "val")) if W + "highlight" in run else ""
        )
        ink = from_hex(stated)
        if (fill := run.get(W14 + "textFill")) is not None and len(fill):
            kind = local_name(fill[0])
            ink = CLEAR if kind == "noFill" else self._w14_colour(fill[0])
        elif ink is None and mark:  # automatic ink turns white on dark shading, not on a highlight
            ink = BLACK
        if ink is None or any(_is_drawn(run[tag]) for tag in EFFECT_TAGS.intersection(run)):
            return False
        layers = from_hex(mark) or CLEAR, shading(run.get(W + "shd")), shading(shade)
        ground = next((layer for layer in layers if layer != CLEAR), CLEAR)
        if ground != CLEAR:
            return blends_in(ink, ground)
        for owner in paragraph.iterancestors(W + "tc", W + "tbl", W + "txbxContent"):
            if (ground := self._fill(owner)) != CLEAR:
                return blends_in(ink, over(ground, None))
        if blends_in(ink, self._paper) and not blends_in(ink, None):
            return not self._may_lie_on_drawing(paragraph)
        return blends_in(ink, None)

    def _w14_colour(self, fill: Element) -> Colour | None:
        """Returns the colour of a text fill, whose `alpha` is transparency, unlike DrawingML's."""
        colour = self.theme.of(fill) if local_name(fill) == "solidFill" else None
        is_see_through = colour and fill.find(f"*/{W14}alpha") is not None
        return colour._replace(alpha=1 - colour.alpha) if colour and is_see_through else colour

    def _fill(self, owner: Element) -> Colour | None:
        if owner.tag == W + "tc":
            own = shading(owner.find(f"{W}tcPr/{W}shd"))
            return shading(owner.getparent().find(f"{W}tblPrEx/{W}shd")) if own == CLEAR else own
        if owner.tag == W + "tbl":
            is_styled = attribute(owner, f"{W}tblPr/{W}tblStyle", W + "val") in self._shaded_styles
            return None if is_styled else shading(owner.find(f"{W}tblPr/{W}shd"))
        return self.shape_fill(owner.getparent().getparent())

    def shape_fill(self, shape: Element) -> Colour | None:
        """Returns the fill of a DrawingML or a VML shape; None if it is not one colour."""
        if shape.find("{*}spPr") is not None:
            return self.theme.shape_fill([shape])
        if shape.get("filled") in ("f", "false"):
            return CLEAR
        if any(set(fill.keys()) - {"color2"} for fill in shape.iterfind("{*}fill")):
            return None
        name = shape.get("fillcolor", "white").partition(" ")[0].lstrip("#")
        return from_hex(
            _HIGHLIGHTS.get(name) or ("".join(2 * c for c in name) if len(name) == 3 else name)
        )

    @cached_property
    def _shaded_styles(self) -> set[str]:
        styles = self._styles.findall(W + "style")
        shaded = {
            style.get(W + "styleId")
            for style in styles
            if any(shading(one) not in (CLEAR, WHITE) for one in style.iter(W + "shd"))
        }
        bases = {s.get(W + "styleId"): attribute(s, W + "basedOn", W + "val") for s in styles}
        return shaded | {name for name, base in bases.items() if base in shaded}

    @cached_property
    def _paper(self) -> Colour | None:
        if (background := self._body.find(W + "background")) is None:
            return WHITE
        if background.find(".//{*}fill") is not None:
            return None
        colour = from_hex(background.get(W + "color")) or WHITE
        is_shown = self._main.tree("settings").find(W + "displayBackgroundShape") is not None
        return colour if is_shown or colour == WHITE else None  # programs differ

    def _may_lie_on_drawing(self, paragraph: Element) -> bool:
        owners = [paragraph, *paragraph.iterancestors()]
        own = {one for one in owners if one.tag in _DRAWINGS and len(one.findall(".//{*}spPr")) < 2}
        floats = any(one.tag in _DRAWINGS for one in owners) or any(
            one.find(path) is not None for one in owners for path in _FLOATING
        )
        place = next((self._places[one] for one in owners if one in self._places), None)
        return any(
            (is_backdrop or floats) and drawing not in own and (
                at is None or (place is not None and abs(place - at) <= reach)
            )
            for drawing, is_backdrop, at, reach in self._drawings(in_body=place is not None)
        )  # fmt: skip

    @cached_property
    def _places(self) -> dict[Element, int]:
        return {child: index for index, child in enumerate(self._body.iterfind(f"{W}body/*"))}

    def _drawings(self, in_body: bool) -> list[tuple[Element, bool, int | None, float]]:
        """Returns each drawing, whether text can run over it, its place, and its reach.

        The reach is in paragraphs. One without a place may be on any page.
        """
        margins = [
            (drawing, is_backdrop, None, 0.0)
            for drawing, is_backdrop, points in self._in_margins
            if not in_body or points > _MAX_LETTERHEAD_POINTS
        ]
        return [*margins, *self._in_body]

    @cached_property
    def _in_body(self) -> list[tuple[Element, bool, int | None, float]]:
        return [
            (drawing, is_backdrop, index, 1 + _reach(drawing, points) / _LEAST_LINE_POINTS)
            for child, index in self._places.items()
            for drawing, is_backdrop, points in self._measured(child)
        ]

    @cached_property
    def _in_margins(self) -> list[tuple[Element, bool, float]]:
        parts = [*self._main.all("header"), *self._main.all("footer")]
        return [found for part in parts for found in self._measured(part.parse())]

    def _measured(self, root: Element) -> Iterator[tuple[Element, bool, float]]:
        """The drawings that paint anything, whether text can run over each, and its height."""
        for drawing in root.iter(*_DRAWINGS):
            shapes = drawing.findall("*/{*}graphic/{*}graphicData/{*}wsp")
            if shapes and self.shape_fill(shapes[0]) in (CLEAR, self._paper):
                continue
            anchor = drawing.find("{*}anchor")
            style = " ".join(shape.get("style", "") for shape in drawing)
            floats = anchor is not None or "position:absolute" in style
            is_behind = "z-index:-" in style or (
                anchor is not None and is_true(anchor.get("behindDoc"))
            )
            is_backdrop = is_behind or (floats and root.tag in (W + "hdr", W + "ftr"))
            points = integer(attribute(drawing, "*/{*}extent", "cy")) / EMU_PER_POINT
            stated = _VML_HEIGHT.search(style)
            yield drawing, is_backdrop, points or (integer(stated[1]) if stated else _PAGE_POINTS)


def _reach(drawing: Element, height: float) -> float:
    """How far from its paragraph it may lie, in points."""
    position = drawing.find("{*}anchor/{*}positionV")
    if position is None:
        return height if drawing.find("{*}inline") is not None else _PAGE_POINTS
    if position.get("relativeFrom") not in ("paragraph", "line"):
        return _PAGE_POINTS
    return height + abs(integer(position.findtext("{*}posOffset"))) / EMU_PER_POINT


def _is_drawn(effect: Element) -> bool:
    """Whether the effect shows.

    Word stores an outline, a glow or a shadow even where it is turned off.
    """
    if effect.tag.startswith(W):
        return effect.get(W + "val") not in ("0", "false", "off")
    is_clear = effect.find(W14 + "noFill") is not None or (
        attribute(effect, f".//{W14}alpha", W14 + "val") == "100000"
    )
    return bool(len(effect)) and not is_clear and effect.get(W14 + "rad") != "0"
