"""DrawingML's colours and fills, and the theme that names them."""

import colorsys
from collections.abc import Iterable
from functools import cache

from docparse.readers.office.xml import A, Element, attribute, integer, local_name
from docparse.readers.unseen import BLACK, CLEAR, WHITE, Colour, from_hex

FILLS = tuple(A + kind + "Fill" for kind in ("no", "solid", "grad", "blip", "patt", "grp"))
_USUAL_MAP = {"bg1": "lt1", "tx1": "dk1", "bg2": "lt2", "tx2": "dk2"}
_PRESETS = {"white": WHITE, "black": BLACK, "window": WHITE, "windowText": BLACK}
_HUNDRED_PERCENT = 100_000  # thousandths of a percent


class Theme:
    def __init__(self, root: Element, colour_map: Element | None = None) -> None:
        self._root = root
        self._map = _USUAL_MAP | (dict(colour_map.attrib) if colour_map is not None else {})
        self.named, self.mapped = cache(self._find_named), cache(self._with_map)
        self._plain_fills = cache(self._find_plain_fills)

    def _with_map(self, colour_map: Element | None) -> "Theme":
        return self if colour_map is None else Theme(self._root, colour_map)

    def _find_named(self, name: str) -> Colour | None:
        name = self._map.get(name, name)
        path = f"{A}themeElements/{A}clrScheme/{A}{name}"
        holder = self._root.find(path) if name.isalnum() else None
        return (
            None if holder is None or holder.find(A + "schemeClr") is not None else self.of(holder)
        )

    def font(self, name: str) -> str:
        """The typeface itself, where the name stands for one of the theme's two."""
        kind = {"+mj": "majorFont", "+mn": "minorFont"}.get(name[:3])
        path = f"{A}themeElements/{A}fontScheme/{A}{kind}/{A}latin"
        return (attribute(self._root, path, "typeface") or "") if kind else name

    def of(self, holder: Element) -> Colour | None:
        """The colour that an element such as `solidFill` or `highlight` holds."""
        if not len(holder):
            return None
        kind, value = local_name(holder[0]), _value(holder[0])
        if kind == "schemeClr":
            colour = self.named(value)
        else:
            colour = from_hex(holder[0].get("lastClr", value)) or _PRESETS.get(value)
        for change in holder[0]:
            colour = colour and _changed(colour, local_name(change), _share(_value(change)))
        return colour

    def fill(self, fill: Element) -> Colour | None:
        if fill.tag == A + "noFill":
            return CLEAR
        return self.of(fill) if fill.tag == A + "solidFill" else None

    def shape_fill(self, shapes: Iterable[Element]) -> Colour | None:
        """The fill of a shape, which is followed by those that it inherits from."""
        for shape in shapes:
            if (fill := first_fill(shape.iterchildren("{*}spPr"))) is not None:
                return self.fill(fill)
            if (style := shape.find(f"{{*}}style/{A}fillRef")) is not None:
                return self.referenced(style)
        return CLEAR

    def is_opaque(self, shape: Element) -> bool:
        if (fill := self.shape_fill([shape])) is not None:
            return fill.alpha == 1
        # A theme's own fills are shades of one colour.
        is_themed = first_fill(shape.iterfind("{*}spPr")) is None
        return is_themed and shape.find(f"{{*}}style/{A}fillRef//{A}alpha") is None

    def referenced(self, reference: Element) -> Colour | None:
        """One of the theme's fills, by a `fillRef` or `bgRef`; known only if it is plain."""
        is_background, index = divmod(integer(reference.get("idx")), 1000)
        if not index:
            return CLEAR
        return self.of(reference) if index in self._plain_fills(bool(is_background)) else None

    def _find_plain_fills(self, is_background: bool) -> set[int]:
        name = "bgFillStyleLst" if is_background else "fillStyleLst"
        fills = enumerate(self._root.iterfind(f"{A}themeElements/{A}fmtScheme/{A}{name}/*"), 1)
        return {n for n, fill in fills if fill.tag == A + "solidFill" and not fill.findall("*/*")}


def first_fill(properties: Iterable[Element]) -> Element | None:
    """Returns the first fill element that any of these properties states."""
    for one in properties:
        for fill in one:
            if fill.tag in FILLS:
                return fill
    return None


def is_rectangle(shape: Element) -> bool:
    """Whether it fills its box: it is not turned, and has no other outline."""
    outline, frame = (shape.find(f"{{*}}spPr/{A}{name}") for name in ("prstGeom", "xfrm"))
    is_upright = frame is None or not integer(frame.get("rot")) % 5_400_000
    return is_upright and outline is not None and outline.get("prst") in ("rect", "roundRect")


def with_lightness(colour: Colour, factor: float, offset: float) -> Colour:
    """Returns the colour with its HSL lightness multiplied, then shifted."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*colour[:3])
    lightness = min(max(lightness * factor + offset, 0), 1)
    return Colour(*colorsys.hls_to_rgb(hue, lightness, saturation), colour.alpha)


def _changed(colour: Colour, change: str, share: float) -> Colour | None:
    if change == "alpha":
        return colour._replace(alpha=share)
    if change in ("lumMod", "lumOff"):
        return with_lightness(colour, *((share, 0) if change == "lumMod" else (1, share)))
    return None


def _value(element: Element) -> str:
    return str(next((value for key, value in element.items() if key.endswith("val")), ""))


def _share(text: str) -> float:
    return integer(text[:-1]) / 100 if text.endswith("%") else integer(text) / _HUNDRED_PERCENT
