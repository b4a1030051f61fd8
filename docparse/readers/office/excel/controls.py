"""Check boxes, option buttons and lists, each put into the cell that it lies on."""

import re
from collections.abc import Callable

from docparse.readers.office.activex import control_text
from docparse.readers.office.charts import Lookup
from docparse.readers.office.excel.cells import LAST_COLUMN, SheetCell
from docparse.readers.office.excel.worksheet import USUAL_WIDTH, Worksheet
from docparse.readers.office.graphics import is_hidden
from docparse.readers.office.package import Part
from docparse.readers.office.xml import Element, attribute, integer, parse
from docparse.readers.rich_text import moved

_HAS_CONTROLS = re.compile(rb"""ObjectType=["'](?:Checkbox|Radio|Drop|List|Pict)""")
_ROW_PIXELS = 20  # the default height of a row
_CHARACTER_PIXELS = 7  # one unit of a column's width
_BOX_PIXELS = 12  # from a control's left edge to its box
_SHAPE_ID = "{urn:schemas-microsoft-com:office:office}spid"


def place_controls(part: Part, sheet: Worksheet, sheet_name: str, lookup: Lookup) -> set[str]:
    """Writes each form control into the cell under it, and returns their labels.

    The sheet's drawing has a second copy of those.
    """

    def entries(reference: str) -> dict[int, str]:
        is_local = "!" not in reference and ":" in reference
        return dict(lookup(f"{sheet_name}!{reference}" if is_local else reference, True))

    labels = set()
    placed: dict[tuple[int, int], list[tuple[list[int], str]]] = {}
    for shape, control in _paired(_shapes(part), sheet.controls):
        boxes = shape.iter("{*}textbox")
        label = " ".join("".join(text for box in boxes for text in box.itertext()).split())
        anchor = [int(n) for n in re.findall(r"\d{1,7}", shape.findtext("*/{*}Anchor") or "")]
        properties = found.parse() if (found := part.related(control)) else {}
        text = _shown(shape.find("{*}ClientData"), properties.get("checked"), label, entries)
        text = text or control_text(part, control) or ""
        if text and len(anchor) == 8 and not is_hidden(shape):
            labels.add(label)
            placed.setdefault(_cell_under(anchor, sheet), []).append((anchor, text))
    for (row, column), controls in placed.items():
        cells = sheet.rows.get(row, {})
        cells[column] = _with_text(
            cells.get(column), " ".join(text for _, text in sorted(controls))
        )
        sheet.rows[row] = dict(sorted(cells.items()))
    return labels - {""}


def _shapes(part: Part) -> list[Element]:
    shapes = []
    for drawing in part.all("vmlDrawing"):
        if _HAS_CONTROLS.search(data := part.package.read(drawing.name)):
            # Excel writes HTML's <br> into this XML.
            shapes += parse(re.sub(rb"(?i)<br ?/?>|(?=<div)", b" ", data), recover=True).iter(
                "{*}shape"
            )
    kinds = (attribute(shape, "{*}ClientData", "ObjectType") for shape in shapes)
    return [shape for shape, kind in zip(shapes, kinds, strict=True) if kind not in (None, "Note")]


def _paired(shapes: list[Element], controls: dict[str, str]) -> list[tuple[Element, str]]:
    """Pairs each shape with its control's relationship. LibreOffice gives only the order."""
    ids = [shape.get(_SHAPE_ID, shape.get("id", "")).rpartition("_s")[2] for shape in shapes]
    if len(ids) == len(controls) and controls.keys().isdisjoint(ids):
        ids = list(controls)
    return [(shape, controls.get(key, "")) for shape, key in zip(shapes, ids, strict=True)]


def _shown(
    data: Element, state: str | None, label: str, entries: Callable[[str], dict[int, str]]
) -> str:
    match data.get("ObjectType"):
        case "Checkbox" | "Radio":
            is_ticked = state == "Checked" or integer(data.findtext("{*}Checked")) == 1
            return f"{'☒' if is_ticked else '☐'} {label}".strip()
        case "Drop" | "List":
            numbers = data.findtext("{*}MultiSel") or data.findtext("{*}Sel") or ""
            own = dict(enumerate(item.text or "" for item in data.iterfind("{*}ListItem")))
            choices = own or entries((data.findtext("{*}FmlaRange") or "").strip())
            chosen = (choices.get(integer(number) - 1) for number in numbers.split(","))
            return ", ".join(filter(None, chosen))
    return ""


def _cell_under(anchor: list[int], sheet: Worksheet) -> tuple[int, int]:
    """Returns the cell under a control's box, which is at its left and half way down."""
    left, left_offset, top, top_offset, _, _, bottom, bottom_offset = anchor
    offsets = (min(offset / _ROW_PIXELS, 0.99) for offset in (top_offset, bottom_offset))
    row = int((top + bottom + sum(offsets)) / 2) + 1
    widths = (width for first, last, width in sheet.widths if first <= left + 1 <= last)
    is_past = left_offset + _BOX_PIXELS > (next(widths, USUAL_WIDTH) + 1) * _CHARACTER_PIXELS
    column = min(left + 1 + is_past, LAST_COLUMN)
    merge = (a for a in sheet.merged if a.top <= row <= a.bottom and a.left <= column <= a.right)
    return next(((area.top, area.left) for area in merge), (row, column))


def _with_text(cell: SheetCell | None, text: str) -> SheetCell:
    """Returns the cell with a control's text, which replaces a TRUE that it is linked to."""
    if not cell or isinstance(cell.value, bool):
        return SheetCell(text, cell.value if cell else text, text[0] in "☒☐", False)
    if len(text) == 1:  # the cell is its label
        return cell._replace(text=f"{text} {cell.text}", spans=moved(cell.spans or [], 2))
    return cell._replace(text=f"{cell.text} {text}".strip())
