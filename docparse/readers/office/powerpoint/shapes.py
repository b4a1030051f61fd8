"""A slide's shapes as blocks, in reading order and with their boxes."""

from typing import NamedTuple

from docparse.document import Block
from docparse.readers.grid import GridCell, table_blocks
from docparse.readers.headings import Looks
from docparse.readers.office.activex import control_text
from docparse.readers.office.covers import Box
from docparse.readers.office.drawing_text import text_blocks
from docparse.readers.office.graphics import (
    alt_text,
    drawn_picture,
    embedded_object,
    graphic,
    is_hidden,
)
from docparse.readers.office.package import Part
from docparse.readers.office.powerpoint.frames import Transform, in_points, shape_box, within
from docparse.readers.office.powerpoint.layouts import FURNITURE, TITLES, Layout, role
from docparse.readers.office.powerpoint.order import reading_order
from docparse.readers.office.powerpoint.stack import Stack
from docparse.readers.office.xml import (
    A,
    Element,
    M,
    P,
    child,
    is_true,
    relationship_id,
)
from docparse.readers.rich_text import as_hidden, hidden_notes, joined, plain


class _Item(NamedTuple):
    rank: int  # titles, then content, then furniture and what is hidden
    box: Box
    blocks: list[Block]


class ShapeReader(NamedTuple):
    part: Part
    layout: Layout
    size: tuple[float, float]  # the slide's, in points
    stack: Stack
    looks: Looks | None = None
    is_template: bool = False  # of a layout or master only the text of free shapes shows

    def read(self, slide: Element) -> list[Block]:
        if self.is_template:
            own = self.layout.own_shapes[slide]
            shapes = [one for one in own if next(one.iter(A + "t"), None) is not None]
        else:
            shapes = slide.findall(f"{P}cSld/{P}spTree/*") + slide.findall(f"{P}cSld/{P}controls/*")
        return self._group(shapes, in_points).blocks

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
        if not (item := self._shape(shape, transform)).blocks:
            return item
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
            return self._group(list(shape), within(shape, transform))
        kind = role(shape)
        blocks = [] if self.is_template and (kind or shape.tag != P + "sp") else self._blocks(shape)
        box = shape_box(shape, self.layout) if blocks else None
        if box:
            box = transform(box)
            for block in blocks:
                block["bbox"] = [round(edge, 1) for edge in box]
        is_unseen = blocks == hidden_notes(blocks)
        rank = 2 if is_unseen else 0 if kind in TITLES else 2 if kind in FURNITURE else 1
        return _Item(rank, box or (0, 0, 0, 0), blocks)

    def _blocks(self, shape: Element) -> list[Block]:
        description = alt_text(shape.find(f"*/{P}cNvPr"))
        if shape.tag == P + "control":
            return (
                [plain(text)] if (text := control_text(self.part, relationship_id(shape))) else []
            )
        if shape.tag == P + "pic":
            return drawn_picture(self.part, shape, description)
        if (data := child(shape, A + "graphic", A + "graphicData")) is not None:
            if (table := data.find(A + "tbl")) is not None:
                return self._table(table, shape)
            if (embedded := data.find(P + "oleObj")) is not None:
                embedded_object(self.part, embedded, embedded.get("progId"))
                return [block for pic in embedded.iter(P + "pic") for block in self._blocks(pic)]
            return graphic(data, self.part, description)
        return self._text(shape)

    def _text(self, shape: Element) -> list[Block]:
        kind = role(shape)
        body = child(shape, P + "txBody")
        if body is None or next(body.iter(A + "t", M + "oMath"), None) is None:
            return []
        styles, setting = self.layout.list_styles(shape), self.stack.setting(shape)
        blocks = text_blocks(body, self.part, styles, self.looks, setting)
        if kind in TITLES and (title := joined(blocks, "heading")):
            title["text"] = title["text"].replace("\n", " ")
            return [{**title, "level": 1 if kind == "ctrTitle" else 2}, *hidden_notes(blocks)]
        if kind in FURNITURE or self.is_template:
            line = joined(blocks, "header" if kind == "hdr" else "footer")
            return [*filter(None, [line]), *hidden_notes(blocks)]
        return blocks

    def _table(self, table: Element, frame: Element) -> list[Block]:
        cells, settings = [], self.stack.cell_settings(table, frame)
        owners: dict[tuple[int, int], GridCell] = {}
        for row, line in enumerate(table.iterchildren(A + "tr")):
            for column, element in enumerate(line.iterchildren(A + "tc")):
                cell = owners.get((row, column - 1)) if is_true(element.get("hMerge")) else None
                if not cell and is_true(element.get("vMerge")):
                    cell = owners.get((row - 1, column))
                if not cell:
                    cells.append(cell := GridCell(row, column))
                cell.rowspan = max(cell.rowspan, row - cell.row + 1)
                cell.colspan = max(cell.colspan, column - cell.column + 1)
                cell.blocks += text_blocks(
                    child(element, A + "txBody"), self.part, setting=settings[element]
                )
                owners[row, column] = cell
        paragraphs = [block for cell in cells for block in cell.blocks if block["type"] != "note"]
        # LibreOffice can put a bullet before every paragraph of a table that it converts.
        if self.part.package.document["format"] != "pptx" and all(
            "marker" in p for p in paragraphs
        ):
            for paragraph in paragraphs:
                del paragraph["marker"]
        return table_blocks(cells, 0, self.part.package.cells)
