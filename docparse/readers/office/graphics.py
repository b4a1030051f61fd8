"""What a drawing can hold in any Office file: a picture, a chart, SmartArt or a foreign object."""

import mimetypes
import posixpath
import re
import zlib
from collections import defaultdict
from zipfile import BadZipFile

from lxml import etree

from docparse.document import Block
from docparse.errors import LimitError
from docparse.readers.office.charts import Lookup, chart_block
from docparse.readers.office.drawing_text import text_blocks
from docparse.readers.office.package import Part
from docparse.readers.office.xml import (
    A,
    Element,
    attribute,
    integer,
    is_true,
    local_name,
    relationship_id,
)
from docparse.readers.pictures import Crop, picture_blocks
from docparse.readers.rich_text import joined

# Many programs fill in the picture's file name, which describes nothing.
_FILE_NAME = re.compile(
    r"(?:[A-Z]:\\.*|\S+)\.(?:png|jpe?g|gif|bmp|tiff?|[ew]mf|svg)", re.IGNORECASE
)
_SIDES = ("left", "top", "right", "bottom")
_MEDIA_TYPES = {".emf": "image/x-emf", ".wmf": "image/x-wmf", ".webp": "image/webp"}


def alt_text(properties: Element | None) -> str:
    """Returns the title and description in a `docPr` or `cNvPr` element."""
    if properties is None:
        return ""
    texts = (properties.get(name, "").strip() for name in ("title", "descr"))
    return "\n".join(
        dict.fromkeys(text for text in texts if text and not _FILE_NAME.fullmatch(text))
    )


def is_hidden(shape: Element) -> bool:
    """Whether a shape or a group, in DrawingML or VML, is marked as hidden."""
    if re.search(r"visibility: *hidden", shape.get("style", "")):
        return True
    owners = [shape, *(child for child in shape if local_name(child).startswith("nv"))]
    properties = (one for owner in owners for one in owner.iterchildren("{*}docPr", "{*}cNvPr"))
    return any(is_true(one.get("hidden")) for one in properties)


def drawn_picture(part: Part, shape: Element, description: str) -> list[Block]:
    """Returns the blocks for a `pic` element or VML's `imagedata`, cropped as shown."""
    if local_name(shape) == "imagedata":
        shares = (_share(shape.get("crop" + side, ""), 1) for side in _SIDES)
        image_id = relationship_id(shape)
    else:
        cuts = (attribute(shape, f"*/{A}srcRect", side[0]) or "" for side in _SIDES)
        shares = (_share(cut, 100_000) for cut in cuts)
        image_id = "".join(relationship_id(blip, "embed") for blip in shape.iter(A + "blip"))
    left, top, right, bottom = shares
    return picture(part, image_id, description, (left, top, right, bottom))


def _share(text: str, whole: int) -> float:
    """Parses a crop as a share from 0 to 1. Strict files use percent, and VML 65,536ths."""
    number = re.fullmatch(r"(\d{0,9}\.?\d{1,9})([%f]?)", text)
    return min(float(number[1]) / {"%": 100, "f": 65_536}.get(number[2], whole), 1) if number else 0


def picture(part: Part, image_id: str, description: str, crop: Crop = (0, 0, 0, 0)) -> list[Block]:
    """Returns a picture's blocks. A linked one is never fetched, but keeps its alt text."""
    package, options = part.package, part.package.options
    image = part.related(image_id)
    if not image:
        return picture_blocks(b"", "", description, options)
    suffix = posixpath.splitext(image.name)[1]
    media_type = _MEDIA_TYPES.get(suffix) or mimetypes.guess_type(image.name)[0] or ""
    try:
        data = package.read(image.name)
    except (BadZipFile, zlib.error, LimitError):
        package.warn("damaged", "A picture is damaged or too large, and was left out.")
        data = b""
    return picture_blocks(data, media_type, description, options, package.warn, crop)


def graphic(
    data: Element, part: Part, description: str, lookup: Lookup | None = None
) -> list[Block]:
    """The chart or SmartArt in a `graphicData` element; a damaged one becomes a warning."""
    for child in data:
        if (
            kind := {"chart": "chart", "relIds": "SmartArt diagram"}.get(local_name(child))
        ) is None:
            continue
        source = part.related(relationship_id(child, "id" if kind == "chart" else "dm"))
        try:
            if source and kind == "chart":
                return _chart(source, description, lookup)
            if source:
                return _smart_art(source)
        except etree.XMLSyntaxError:
            pass
        part.package.warn("damaged", f"A {kind} is missing or damaged, and was left out.")
    return []


def embedded_object(part: Part, element: Element, program: str | None) -> None:
    """Holds the document in it, to be read as a part, unless it lies in a hidden shape."""
    from docparse.readers.containers.ole_objects import hold_object

    if part.package.options.hidden or not any(map(is_hidden, element.iterancestors())):
        hold_object(part, relationship_id(element), program)


def _chart(part: Part, description: str, lookup: Lookup | None) -> list[Block]:
    figure = chart_block(part.parse(), part.package.cells, lookup)
    if "rows" not in figure:
        part.package.warn("chart_unread", "A chart stores no values, so only its titles were read.")
    drawn_on = (text_blocks(body, part) for body in part.tree("chartUserShapes").iter("{*}txBody"))
    texts = [description, figure.get("text"), *(b["text"] for blocks in drawn_on for b in blocks)]
    if text := "\n".join(filter(None, texts)):
        figure["text"] = text
    return [figure]


def _smart_art(part: Part) -> list[Block]:
    """The diagram's outline, as its text pane shows it."""
    model = part.parse()
    points = {point.get("modelId"): point for point in model.iter("{*}pt")}
    children = defaultdict(list)
    for link in sorted(model.iter("{*}cxn"), key=lambda link: integer(link.get("srcOrd"))):
        if link.get("type", "parOf") == "parOf":
            children[link.get("srcId")].append(link.get("destId"))
    # The root first; whatever no link reaches, such as a label on an arrow, comes last.
    roots = sorted(points, key=lambda key: points[key].get("type") != "doc")
    pending = [(key, 1) for key in reversed(roots)]
    items: list[Block] = []
    while pending:
        key, level = pending.pop()
        if (point := points.pop(key, None)) is None:
            continue
        if item := joined(text_blocks(point.find("{*}t"), part), "list_item"):
            items.append({**item, "level": min(level, 9), "marker": "•"})
        pending += ((child, level + bool(item)) for child in reversed(children[key]))
    return items
