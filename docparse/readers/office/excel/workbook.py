"""What a workbook's sheets share: strings, number formats and the date system."""

import re
from itertools import islice
from typing import NamedTuple

from docparse.document import Span, SpanStyle
from docparse.readers.grid import CellBudget
from docparse.readers.office.colours import Theme
from docparse.readers.office.excel.built_in_formats import BUILT_IN_FORMATS, CONVERTED_FORMATS
from docparse.readers.office.excel.palette import Palette
from docparse.readers.office.excel.streaming import shared_strings
from docparse.readers.office.number_formats import NumberFormat, number_format
from docparse.readers.office.package import Part
from docparse.readers.office.symbols import from_symbol_font
from docparse.readers.office.xml import Element, attribute, integer, is_true, local_name
from docparse.readers.rich_text import RichText
from docparse.readers.unseen import BLACK, CLEAR, MAX_TINY_POINTS, WHITE, Colour, over
from docparse.support import limits

_FORMAT_COLOUR = re.compile(r"(?i)\[(black|blue|cyan|green|magenta|red|white|yellow|color ?\d+)\]")
_FORMAT_INKS = {"white": WHITE, "color2": WHITE, "black": BLACK, "color1": BLACK}
_ESCAPED = re.compile("_x([0-9A-Fa-f]{4})_")
_RUN_STYLES: dict[str, SpanStyle] = {
    "b": "bold", "i": "italic", "strike": "strike", "superscript": "sup", "subscript": "sub",
}  # fmt: skip


class Text(NamedTuple):
    text: str
    spans: list[Span] | None = None
    in_own_font: tuple[tuple[int, int], ...] = ()  # where the cell's font does not apply
    fonts: tuple["Font", ...] = ()  # of those stretches


class Font(NamedTuple):
    name: str | None = None
    size: float = 0
    is_bold: bool = False
    is_struck: bool = False
    ink: Colour | None = None

    @property
    def is_tiny(self) -> bool:
        return 0 < self.size <= MAX_TINY_POINTS


class CellStyle(NamedTuple):
    format: NumberFormat
    font: Font = Font()
    is_duration: bool = False
    is_check_box: bool = False
    ground: Colour | None = None


class Workbook:
    def __init__(self, part: Part) -> None:
        self.root = part.parse()
        self.date1904 = is_true(attribute(self.root, "{*}workbookPr", "date1904"))
        self.awaits_computing = is_true(attribute(self.root, "{*}calcPr", "fullCalcOnLoad"))
        styles = part.tree("styles")
        self.palette = Palette(styles, Theme(part.tree("theme")), part.package.document["format"])
        self.styles = self._read_styles(styles, part.package.document["format"])
        self.plain_style = CellStyle(number_format("General"))
        self.usual_size = self.styles.get("0", self.plain_style).font.size
        differences = list(enumerate(styles.iterfind("{*}dxfs/{*}dxf")))
        self.striking = {str(i) for i, one in differences if _font(one.find("{*}font")).is_struck}
        self.strings: list[str | Text] = []
        if strings := part.first("sharedStrings"):
            with part.package.open(strings.name) as file:
                self.strings += (
                    cell_text(item) if isinstance(item, str) else rich_string(item, self.palette)
                    for item in islice(shared_strings(file), limits.MAX_CELLS + 1)
                )
            CellBudget().check(len(self.strings))  # no more strings than there may be cells
        people = part.tree("person")
        self.people = {person.get("id"): person.get("displayName") for person in people}

    def _read_styles(self, root: Element, file_format: str) -> dict[str, CellStyle]:
        """Returns the cell styles by index. It reads only formats, fonts and fills."""
        codes = BUILT_IN_FORMATS | {
            integer(entry.get("numFmtId")): entry.get("formatCode", "")
            for entry in root.iterfind("{*}numFmts/{*}numFmt")
        }
        fonts = {
            i: _font(one, self.palette) for i, one in enumerate(root.iterfind("{*}fonts/{*}font"))
        }
        fills = dict(enumerate(map(self.palette.fill, root.iterfind("{*}fills/{*}fill"))))
        styles = {}
        for index, style in enumerate(root.iterfind("{*}cellXfs/{*}xf")):
            code = codes.get(integer(style.get("numFmtId")), "General")
            if file_format not in ("xlsx", "xlsm"):
                code = CONVERTED_FORMATS.get(code, code)
            font = fonts.get(integer(style.get("fontId")), Font())
            if named := {name.lower() for name in _FORMAT_COLOUR.findall(code)}:  # it overrides
                is_whole = len(named) == 1 and all(map(_FORMAT_COLOUR.search, code.split(";")))
                font = font._replace(ink=_FORMAT_INKS.get(named.pop()) if is_whole else None)
            ground = over(fills.get(integer(style.get("fillId")), CLEAR), WHITE)
            styles[str(index)] = CellStyle(
                number_format(code, self.date1904),
                font,
                bool(re.search(r"\[(h+|m+|s+)\]", code, re.IGNORECASE)),
                style.find("{*}extLst/{*}ext/{*}xfComplement") is not None,
                ground,
            )
        return styles


def _font(font: Element | None, palette: Palette | None = None) -> Font:
    values = {local_name(mark): mark.get("val", "1") for mark in (() if font is None else font)}
    name = values.get("name") or values.get("rFont")
    return Font(
        name,
        integer(values.get("sz")),
        is_true(values.get("b")),
        is_true(values.get("strike")),
        palette.ink(font.find("{*}color")) if palette and font is not None else None,
    )


def rich_string(item: Element, palette: Palette) -> str | Text:
    """A stored string with its runs, but not the phonetic guide that Japanese ones carry."""
    if len(item) == 1 and not len(item[0]):
        return cell_text(item[0].text or "")
    rich, in_own_font, fonts = RichText(), [], []
    for child in item:
        if local_name(child) == "t":
            rich.add(_unescape(child.text or ""))
        elif local_name(child) == "r":
            marks = ((local_name(m), m.get("val", "1")) for m in child.iterfind("{*}rPr/*"))
            names = (name if is_true(value) else value for name, value in marks)
            styles = [_RUN_STYLES[name] for name in names if name in _RUN_STYLES]
            font, start = child.find("{*}rPr"), len(rich)
            rich.add(
                from_symbol_font(_unescape(child.findtext("{*}t") or ""), _font(font).name), styles
            )
            if font is not None:
                in_own_font.append((start, len(rich)))
                fonts.append(_font(font, palette))
    if not (block := rich.block()):
        return ""
    cut = len(rich) - len(rich.text.lstrip())
    stretches = tuple((max(start - cut, 0), max(end - cut, 0)) for start, end in in_own_font)
    return Text(block["text"], block.get("spans"), stretches, tuple(fonts))


def cell_text(stored: str) -> str:
    """The text of a string that has no runs."""
    return _unescape(stored).strip()


def _unescape(text: str) -> str:
    """Restores the characters that XML cannot hold, which are stored as _xHHHH_."""
    if "_x" in text:
        text = _ESCAPED.sub(lambda match: chr(int(match[1], 16)), text)
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return re.sub("\r\n?", "\n", text) if "\r" in text else text
