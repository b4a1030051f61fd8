"""What a workbook's sheets share: strings, number formats and the date system."""

import re
from typing import NamedTuple

from openpyxl.styles.numbers import BUILTIN_FORMATS

from docparse.document import Span, SpanStyle
from docparse.readers.grid import CellBudget
from docparse.readers.office.number_formats import NumberFormat, number_format
from docparse.readers.office.package import Part
from docparse.readers.office.xml import Element, attribute, integer, is_true, local_name, stream
from docparse.readers.rich_text import RichText

_ISO_DATE = "yyyy-mm-dd"
# Excel shows these ids by the viewer's regional settings, so they become ISO here.
_FORMATS: dict[int, str] = BUILTIN_FORMATS | {
    **dict.fromkeys([14, *range(27, 32), 36, *range(50, 59), *range(71, 75), 81], _ISO_DATE),
    **dict.fromkeys([*range(32, 36), 75, 76], "hh:mm:ss"),
    22: _ISO_DATE + " hh:mm",
    44: '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)',  # openpyxl's lacks the ;
    47: "mm:ss.0",
}
# How LibreOffice spells out the two regional formats when it converts a workbook.
_CONVERTED = {"m/d/yyyy": _FORMATS[14], r"m/d/yyyy\ h:mm": _FORMATS[22]}
_ESCAPED = re.compile("_x([0-9A-Fa-f]{4})_")
_RUN_STYLES: dict[str, SpanStyle] = {
    "b": "bold", "i": "italic", "strike": "strike", "superscript": "sup", "subscript": "sub",
}  # fmt: skip

Text = tuple[str, list[Span] | None]


class CellStyle(NamedTuple):
    format: NumberFormat
    is_bold: bool
    is_duration: bool


class Workbook:
    def __init__(self, part: Part) -> None:
        self.root = part.parse()
        self.date1904 = is_true(attribute(self.root, "{*}workbookPr", "date1904"))
        self.awaits_computing = is_true(attribute(self.root, "{*}calcPr", "fullCalcOnLoad"))
        self.plain_style = CellStyle(number_format("General"), False, False)
        self.styles = self._read_styles(part.tree("styles"), part.package.document["format"])
        self.strings: list[Text] = []
        if strings := part.first("sharedStrings"):
            budget = CellBudget()  # no more strings than there may be cells
            with part.package.open(strings.name) as file:
                for item in stream(file, "si"):
                    budget.spend(1)
                    self.strings.append(rich_string(item))
        people = part.tree("person")
        self.people = {person.get("id"): person.get("displayName") for person in people}

    def _read_styles(self, root: Element, file_format: str) -> dict[str, CellStyle]:
        """Only formats and boldness are read, so nothing else in a style can stop a workbook."""
        codes = _FORMATS | {
            integer(entry.get("numFmtId")): entry.get("formatCode", "")
            for entry in root.iterfind("{*}numFmts/{*}numFmt")
        }
        fonts = enumerate(root.iterfind("{*}fonts/{*}font"))
        bold = {i for i, font in fonts for b in font.iterfind("{*}b") if is_true(b.get("val", "1"))}
        styles = {}
        for index, style in enumerate(root.iterfind("{*}cellXfs/{*}xf")):
            code = codes.get(integer(style.get("numFmtId")), "General")
            if file_format not in ("xlsx", "xlsm"):
                code = _CONVERTED.get(code, code)
            styles[str(index)] = CellStyle(
                number_format(code, self.date1904),
                integer(style.get("fontId")) in bold,
                bool(re.search(r"\[(h+|m+|s+)\]", code, re.IGNORECASE)),
            )
        return styles


def rich_string(item: Element) -> Text:
    """A string's text and spans, without the phonetic guide that Japanese ones carry."""
    if len(item) == 1 and not len(item[0]):
        return unescape(item[0].text or "").strip(), None
    rich = RichText()
    for child in item:
        if local_name(child) == "t":
            rich.add(unescape(child.text or ""))
        elif local_name(child) == "r":
            marks = ((local_name(m), m.get("val", "1")) for m in child.iterfind("{*}rPr/*"))
            names = (name if is_true(value) else value for name, value in marks)
            styles = [_RUN_STYLES[name] for name in names if name in _RUN_STYLES]
            rich.add(unescape(child.findtext("{*}t") or ""), styles)
    block = rich.block()
    return (block["text"], block.get("spans")) if block else ("", None)


def unescape(text: str) -> str:
    """Characters that XML cannot hold are stored as _xHHHH_."""
    if "_x" in text:
        text = _ESCAPED.sub(lambda match: chr(int(match[1], 16)), text)
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return re.sub("\r\n?", "\n", text) if "\r" in text else text
