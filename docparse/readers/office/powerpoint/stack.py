"""A slide's shapes from back to front: what lies behind each text, and what is drawn over it."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from docparse.readers.office.colours import Theme, first_fill, is_rectangle
from docparse.readers.office.covers import Box, Cover, is_dark, overlaps
from docparse.readers.office.drawing_looks import Setting, style_ink
from docparse.readers.office.package import Part
from docparse.readers.office.powerpoint.frames import Transform, in_points, shape_box, within
from docparse.readers.office.powerpoint.layouts import Layout, role
from docparse.readers.office.xml import (
    EMU_PER_POINT,
    A,
    Element,
    P,
    attribute,
    child,
    integer,
    is_true,
    relationship_id,
)
from docparse.readers.unseen import CLEAR, WHITE, Colour, over

_MIN_BAND_POINTS = 6  # a line this thick may have text on it
_SLACK_POINTS = 8  # a text's frame may stick out this far from its ground, as its insets are empty
_MOST_SHAPES = 2000  # on a slide whose shapes are compared with each other


class _Layer(NamedTuple):
    shape: Element
    box: Box
    fill: Colour | None
    is_solid: bool  # it hides all that is behind its box, at all times
    is_still: bool  # it is upright, and no animation moves, shows or recolours it


KnownLayers = dict[tuple[Element, Theme], list[_Layer]]  # of the layouts and masters met so far


class Stack:
    def __init__(self, slide: Element, part: Part, layout: Layout, known: KnownLayers) -> None:
        self._layout = layout
        self.theme = layout.theme
        roots = [slide, *(root for _, root in layout.sources)]
        for root in reversed(roots):
            self.theme = self.theme.mapped(child(root, P + "clrMapOvr", A + "overrideClrMapping"))
        self._animated: set[str] = set()
        self._layers: list[_Layer] = []
        for source, root in reversed(layout.shown_under(slide)):
            if (key := (root, self.theme)) not in known:
                known[key] = list(self._flattened(layout.own_shapes[root], source, in_points, True))
            self._layers += known[key]
        self._animated = {target.get("spid") for target in slide.iter(P + "spTgt")}
        self._layers += self._flattened(
            slide.findall(f"{P}cSld/{P}spTree/*"), part, in_points, True
        )
        self._places = {layer.shape: index for index, layer in enumerate(self._layers)}
        self._background = _background(roots, self.theme)

    def setting(self, shape: Element) -> Setting:
        """Returns how the shape's text is drawn: its colours, and what covers it."""
        styles = self._layout.list_styles(shape, whole=True)
        has_style = child(shape, P + "style") is not None
        ink = None if role(shape) else style_ink(shape, self.theme)
        setting = Setting(self.theme, self.grounds(shape), styles, ink)
        if role(shape) and has_style:  # its own style outranks the colours that it inherits
            setting.grounds = [None]
        if covers := self.covers(shape):
            owners = [shape, *self._layout.ancestors(shape)]
            bodies = [body for one in owners for body in one.iterfind(P + "txBody")]
            setting.cover(bodies, self._layers[self._places[shape]].box, covers)
        return setting

    def grounds(self, shape: Element) -> list[Colour | None]:
        """All colours that may lie behind its text."""
        index = self._places.get(shape)
        if index is None or len(self._layers) > _MOST_SHAPES or not self._layers[index].is_still:
            return [None]
        own = self._layers[index]
        fill = CLEAR if shape.tag == P + "graphicFrame" else own.fill
        if fill is None or fill.alpha == 1:
            return [fill]
        grounds = []
        for layer in reversed(self._layers[:index]):
            if layer.fill != CLEAR and overlaps(layer.box, own.box):
                grounds.append(over(layer.fill, None))
                if layer.is_solid and _holds(layer.box, own.box):
                    break
        else:
            grounds.append(self._background)
        return [over(fill, ground) for ground in grounds]

    def covers(self, shape: Element) -> list[Cover]:
        index = self._places.get(shape)
        if index is None or len(self._layers) > _MOST_SHAPES:
            return []
        own = self._layers[index]
        if not own.is_still or integer(attribute(shape, f"{P}spPr/{A}xfrm", "rot")):
            return []
        return [
            Cover(layer.box, is_dark(layer.fill) and not "".join(layer.shape.itertext()).strip())
            for layer in self._layers[index + 1 :]
            if layer.is_solid and overlaps(layer.box, own.box)
        ]

    def cell_settings(self, table: Element, frame: Element) -> dict[Element, Setting]:
        """Returns how each cell is drawn.

        A table's style is not read, so its colours are unknown.
        """
        is_styled = table.find(f"{A}tblPr/*") is not None
        behind, covers = [None] if is_styled else self.grounds(frame), self.covers(frame)
        left, top = self._layers[self._places[frame]].box[:2] if covers else (0.0, 0.0)
        widths = (integer(one.get("w")) / EMU_PER_POINT for one in table.iter(A + "gridCol"))
        edges, settings = list(accumulate(widths, initial=left)), {}
        unfilled = Setting(self.theme, [over(CLEAR, one) for one in behind])
        for row in table.iterchildren(A + "tr"):
            bottom = top + integer(row.get("h")) / EMU_PER_POINT
            for column, cell in enumerate(row.iterchildren(A + "tc")):
                fill = first_fill(cell.iterchildren(A + "tcPr"))
                if fill is None and not covers:
                    settings[cell] = unfilled
                    continue
                colour = CLEAR if fill is None else self.theme.fill(fill)
                setting = settings[cell] = Setting(
                    self.theme, [over(colour, one) for one in behind]
                )
                is_plain = cell.get("gridSpan") is None and column + 1 < len(edges)
                if covers and is_plain and (bodies := cell.findall(A + "txBody")):
                    setting.cover(bodies, (edges[column], top, edges[column + 1], bottom), covers)
            top = bottom
        return settings

    def _flattened(
        self, shapes: list[Element], part: Part, transform: Transform, is_still: bool
    ) -> Iterator[_Layer]:
        for shape in shapes:
            names = next(shape.iter(P + "cNvPr"), None)
            if names is None or is_true(names.get("hidden")) or shape.tag == P + "nvGrpSpPr":
                continue
            stays = is_still and names.get("id") not in self._animated
            if shape.tag == P + "grpSp":
                frame = shape.find(f"{P}grpSpPr/{A}xfrm")
                is_turned = frame is not None and any(
                    integer(v) or is_true(v) for v in frame.values()
                )
                inner = within(shape, transform)
                yield from self._flattened(list(shape), part, inner, stays and not is_turned)
            elif box := shape_box(shape, self._layout):
                fill, is_opaque = self._fill(shape, part)
                box = transform(box)
                if (line := _line_points(shape)) >= _MIN_BAND_POINTS:
                    box = box[0] - line / 2, box[1] - line / 2, box[2] + line / 2, box[3] + line / 2
                    fill, is_opaque = None, False
                yield _Layer(shape, box, fill, stays and is_opaque and is_rectangle(shape), stays)

    def _fill(self, shape: Element, part: Part) -> tuple[Colour | None, bool]:
        """Its colour, and whether nothing shows through it."""
        if shape.tag == P + "pic":
            blips = shape.findall(f"{P}blipFill/{A}blip")
            image = part.related(relationship_id(blips[0], "embed")) if blips else None
            is_plain = image and all(effect.tag == A + "extLst" for effect in blips[0])
            return None, bool(image and is_plain and image.name.endswith((".jpg", ".jpeg")))
        if shape.tag == P + "cxnSp":
            return CLEAR, False
        if shape.tag != P + "sp" or is_true(shape.get("useBgFill")):
            return None, False
        owners = [shape, *self._layout.ancestors(shape)]
        if len(owners) > 1 and next(shape.iter(A + "t"), None) is None:  # an empty one is not drawn
            return CLEAR, False
        fill = self.theme.shape_fill(owners)
        return fill, self.theme.is_opaque(shape) if fill is None else fill.alpha == 1


def _background(roots: list[Element], theme: Theme) -> Colour | None:
    for found in (one for root in roots for one in root.iterfind(f"{P}cSld/{P}bg/*")):
        if found.tag == P + "bgRef":
            return over(theme.referenced(found), WHITE)
        fill = first_fill([found])
        return None if fill is None else over(theme.fill(fill), WHITE)
    return theme.named("bg1")


def _line_points(shape: Element) -> float:
    line = child(shape, P + "spPr", A + "ln")
    if line is None or line.find(A + "noFill") is not None:
        return 0
    return integer(line.get("w")) / EMU_PER_POINT


def _holds(outer: Box, inner: Box) -> bool:
    starts = all(outer[axis] <= inner[axis] + _SLACK_POINTS for axis in (0, 1))
    return starts and all(outer[axis] >= inner[axis] - _SLACK_POINTS for axis in (2, 3))
