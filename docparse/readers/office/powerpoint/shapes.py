"""A slide's shapes as blocks, in reading order and with their boxes."""

from collections.abc import Callable
from typing import NamedTuple

from docparse.document import Block
from docparse.readers.grid import GridCell, table_blocks
from docparse.readers.headings import Looks
from docparse.readers.office.activex import control_text
from docparse.readers.office.drawing_text import text_blocks
from docparse.readers.office.graphics import (
    alt_text,
    drawn_picture,
    graphic,
    is_hidden,
    warn_of_object,
)
from docparse.readers.office.package import Part
from docparse.readers.office.powerpoint.layouts import FURNITURE, TITLES, Layout, role
from docparse.readers.office.powerpoint.order import Box, reading_order
from docparse.readers.office.xml import (
    EMU_PER_POINT,
    A,
    Element,
    P,
    attribute,
    integer,
    is_true,
    relationship_id,
)
from docparse.readers.rich_text import as_hidden, joined, plain

Transform = Callable[[Box], Box]


class _Item(NamedTuple):
    rank: int  # titles, then content, then furniture and what is hidden
    box: Box
    blocks: list[Block]


class ShapeReader(NamedTuple):
    part: Part
    layout: Layout
    size: tuple[float, float]  # the slide's, in points
    looks: Looks | None = None
    is_template: bool = False  # of a layout or master only the text of free shapes shows

    def read(self, slide: Element) -> list[Block]:
        shapes = slide.findall(f"{P}cSld/{P}spTree/*") + slide.findall(f"{P}cSld/{P}controls/*")
        return self._group(shapes, _in_points).blocks

    def _group(self, shapes: list[Element], transform: Transform) -> _Item:
        items = [item for shape in shapes if (item := self._item(shape, transform)).blocks]
        blocks: list[Block] = []
        for rank in range(3):
            peers = [item for item in items if item.rank == rank]
            for index in reading_order([item.box for item in peers]):
                blocks += peers[index].blocks
        lefts, tops, rights, bottoms = zip(*[i.box for i in items] or [(0, 0, 0, 0)], strict=True)
        return _Item(1, (min(lefts), min(tops), max(rights), max(bottoms)), blocks)

    def _item(self, shape: Element, transform: Transform) -> _Item:
        item = self._shape(shape, transform)
        left, top, right, bottom = item.box
        width, height = self.size
        is_beside = all(self.size) and (right < 0 or bottom < 0 or left > width or top > height)
        if not (is_hidden(shape) or is_beside):
            return item
        notes = [] if self.is_template else as_hidden(item.blocks)
        for note in notes if any(item.box) else ():
            note["bbox"] = [round(edge, 1) for edge in item.box]
        return _Item(2, item.box, notes)

    def _shape(self, shape: Element, transform: Transform) -> _Item:
        if shape.tag == P + "grpSp":
            inner = _group_transform(shape.find(f"{P}grpSpPr/{A}xfrm"))
            return self._group(list(shape), lambda box: transform(inner(box)))
        kind = role(shape)
        blocks = [] if self.is_template and (kind or shape.tag != P + "sp") else self._blocks(shape)
        owners = [shape, *shape.iterfind(P + "pic"), *self.layout.ancestors(shape)]
        frames = (one.find(path) for one in owners for path in (f"{P}spPr/{A}xfrm", P + "xfrm"))
        box = next(filter(None, map(_box, frames)), None) if blocks else None
        if box:
            box = transform(box)
            for block in blocks:
                block["bbox"] = [round(edge, 1) for edge in box]
        rank = 0 if kind in TITLES else 2 if kind in FURNITURE else 1
        return _Item(rank, box or (0, 0, 0, 0), blocks)

    def _blocks(self, shape: Element) -> list[Block]:
        description = alt_text(shape.find(f"*/{P}cNvPr"))
        if shape.tag == P + "control":
            return (
                [plain(text)] if (text := control_text(self.part, relationship_id(shape))) else []
            )
        if shape.tag == P + "pic":
            return drawn_picture(self.part, shape, description)
        if (data := shape.find(f"{A}graphic/{A}graphicData")) is not None:
            if (table := data.find(A + "tbl")) is not None:
                return self._table(table)
            if (embedded := data.find(P + "oleObj")) is not None:
                warn_of_object(self.part, embedded.get("progId"))
                return [block for pic in embedded.iter(P + "pic") for block in self._blocks(pic)]
            return graphic(data, self.part, description)
        return self._text(shape)

    def _text(self, shape: Element) -> list[Block]:
        kind = role(shape)
        blocks = text_blocks(
            shape.find(P + "txBody"), self.part, self.layout.list_styles(shape), self.looks
        )
        if kind in TITLES and (title := joined(blocks, "heading")):
            title["text"] = title["text"].replace("\n", " ")
            return [{**title, "level": 1 if kind == "ctrTitle" else 2}]
        if kind in FURNITURE or self.is_template:
            return list(filter(None, [joined(blocks, "header" if kind == "hdr" else "footer")]))
        return blocks

    def _table(self, table: Element) -> list[Block]:
        cells = []
        owners: dict[tuple[int, int], GridCell] = {}
        for row, line in enumerate(table.iterfind(A + "tr")):
            for column, element in enumerate(line.iterfind(A + "tc")):
                cell = owners.get((row, column - 1)) if is_true(element.get("hMerge")) else None
                if not cell and is_true(element.get("vMerge")):
                    cell = owners.get((row - 1, column))
                if not cell:
                    cells.append(cell := GridCell(row, column))
                cell.rowspan = max(cell.rowspan, row - cell.row + 1)
                cell.colspan = max(cell.colspan, column - cell.column + 1)
                cell.blocks += text_blocks(element.find(A + "txBody"), self.part)
                owners[row, column] = cell
        paragraphs = [block for cell in cells for block in cell.blocks]
        # LibreOffice can put a bullet before every paragraph of a table that it converts.
        if self.part.package.document["format"] != "pptx" and all(
            "marker" in p for p in paragraphs
        ):
            for paragraph in paragraphs:
                del paragraph["marker"]
        return table_blocks(cells, 0, self.part.package.cells)


def _in_points(box: Box) -> Box:
    left, top, right, bottom = (edge / EMU_PER_POINT for edge in box)
    return left, top, right, bottom


def _box(frame: Element | None, offset: str = "off", extent: str = "ext") -> Box | None:
    if frame is None or frame.find(A + offset) is None:
        return None
    left, top = (integer(attribute(frame, A + offset, name)) for name in "xy")
    width, height = (integer(attribute(frame, A + extent, name)) for name in ("cx", "cy"))
    if offset == "off" and round(integer(frame.get("rot")) / 5_400_000) % 2:  # on its side
        shift = (width - height) // 2
        left, top, width, height = left + shift, top - shift, height, width
    return left, top, left + width, top + height


def _group_transform(frame: Element | None) -> Transform:
    """A group's shapes have coordinates of their own, which it maps onto its box."""
    outer, inner = _box(frame), _box(frame, "chOff", "chExt")
    if not outer or not inner:
        return lambda box: box

    def along(value: float, axis: int) -> float:
        span = inner[axis + 2] - inner[axis]
        scale = (outer[axis + 2] - outer[axis]) / span if span else 1
        return outer[axis] + (value - inner[axis]) * scale

    return lambda box: (along(box[0], 0), along(box[1], 1), along(box[2], 0), along(box[3], 1))
