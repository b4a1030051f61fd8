"""Where a slide's shapes lie, in points."""

from collections.abc import Callable

from docparse.readers.office.covers import Box
from docparse.readers.office.powerpoint.layouts import Layout
from docparse.readers.office.xml import EMU_PER_POINT, A, Element, P, integer

Transform = Callable[[Box], Box]


def shape_box(shape: Element, layout: Layout) -> Box | None:
    """Its own box or the one that it inherits, in the units of its group."""
    for owner in (shape, *layout.ancestors(shape)):
        if box := _box(next(owner.iter(A + "xfrm", P + "xfrm"), None)):
            return box
    return None


def within(group: Element, transform: Transform) -> Transform:
    """Returns the transform for the shapes in a group, given that of the group itself."""
    inner = _group_transform(group.find(f"{P}grpSpPr/{A}xfrm"))
    return lambda box: transform(inner(box))


def in_points(box: Box) -> Box:
    """Converts a box from EMU to points."""
    left, top, right, bottom = (edge / EMU_PER_POINT for edge in box)
    return left, top, right, bottom


def _box(frame: Element | None, offset: str = "off", extent: str = "ext") -> Box | None:
    stated = {} if frame is None else {child.tag: child for child in frame}
    if frame is None or A + offset not in stated:
        return None
    corner, size = stated[A + offset], stated.get(A + extent, {})
    left, top = integer(corner.get("x")), integer(corner.get("y"))
    width, height = integer(size.get("cx")), integer(size.get("cy"))
    if offset == "off" and round(integer(frame.get("rot")) / 5_400_000) % 2:  # on its side
        shift = (width - height) // 2
        left, top, width, height = left + shift, top - shift, height, width
    return left, top, left + width, top + height


def _group_transform(frame: Element | None) -> Transform:
    """Returns what maps the coordinates of a group's shapes onto the group's box."""
    outer, inner = _box(frame), _box(frame, "chOff", "chExt")
    if not outer or not inner:
        return lambda box: box

    def along(value: float, axis: int) -> float:
        span = inner[axis + 2] - inner[axis]
        scale = (outer[axis + 2] - outer[axis]) / span if span else 1
        return outer[axis] + (value - inner[axis]) * scale

    return lambda box: (along(box[0], 0), along(box[1], 1), along(box[2], 0), along(box[3], 1))
