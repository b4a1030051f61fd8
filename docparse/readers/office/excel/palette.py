"""A workbook's colours: by value, by theme or from the old palette."""

from docparse.readers.office.colours import Theme, with_lightness
from docparse.readers.office.xml import Element, attribute, integer
from docparse.readers.unseen import BLACK, CLEAR, Colour, from_hex

# The indexed colours of a workbook that lists none (ECMA-376 part 1, 18.8.27).
_DEFAULT_PALETTE = (
    "000000 FFFFFF FF0000 00FF00 0000FF FFFF00 FF00FF 00FFFF "
    * 2
    + "800000 008000 000080 808000 800080 008080 C0C0C0 808080 9999FF 993366 FFFFCC CCFFFF "
    "660066 FF8080 0066CC CCCCFF 000080 FF00FF FFFF00 00FFFF 800080 800000 008080 0000FF "
    "00CCFF CCFFFF CCFFCC FFFF99 99CCFF FF99CC CC99FF FFCC99 3366FF 33CCCC 99CC00 FFCC00 "
    "FF9900 FF6600 666699 969696 003366 339966 003300 333300 993300 993366 333399 333333"
).split()
_THEME_ORDER = [
    "lt1",
    "dk1",
    "lt2",
    "dk2",
    *(f"accent{n}" for n in range(1, 7)),
    "hlink",
    "folHlink",
]


class Palette:
    def __init__(self, styles: Element, theme: Theme, file_format: str) -> None:
        self.theme = theme
        own = styles.iterfind("{*}colors/{*}indexedColors/*")
        self._indexed = dict(enumerate([one.get("rgb", "") for one in own] or _DEFAULT_PALETTE))
        # Excel's automatic ink is always black; LibreOffice's turns white on a dark fill.
        self._automatic = None if file_format in ("ods", "fods") else BLACK

    def ink(self, element: Element | None) -> Colour | None:
        is_stated = element is not None and element.get("auto") is None
        return (self.colour(element) if is_stated else None) or self._automatic

    def fill(self, fill: Element) -> Colour | None:
        if fill.find("{*}gradientFill") is not None:
            return None
        pattern = attribute(fill, "{*}patternFill", "patternType") or "none"
        if pattern == "solid":
            stated = fill.find("{*}patternFill/{*}fgColor")
            return BLACK if stated is None else self.colour(stated)
        return CLEAR if pattern == "none" else None

    def colour(self, element: Element | None) -> Colour | None:
        if element is None:
            return None
        if (index := element.get("theme")) is not None:
            colour = self.theme.named(dict(enumerate(_THEME_ORDER)).get(integer(index), ""))
        else:
            digits = element.get("rgb") or self._indexed.get(
                integer(element.get("indexed"), -1), ""
            )
            colour = from_hex(digits[-6:])
        try:
            tint = float(element.get("tint", 0))
        except ValueError:
            return None
        return with_lightness(colour, 1 - abs(tint), max(tint, 0)) if colour and tint else colour
