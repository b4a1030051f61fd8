"""The coloured rectangles that a reader sees, however many tiles each was painted with."""

from collections import defaultdict
from typing import NamedTuple

from docparse.layout.geometry import BoxIndex, area, centre_x, centre_y, encloses, height
from docparse.page import Box, Page, Shape

WHITE = 0xFFFFFF
_THINNEST = 5  # in points; a thinner one is a heavy rule
_PAGE_TINT = 0.7  # of the page's area
_SEAM = 0.3  # a gap this narrow does not show
_HAIR = 0.5  # in points


class Shading(NamedTuple):
    shades: list[Shape]
    slivers: set[Box]  # tiles so narrow that they were taken for rules


def find_shading(page: Page) -> Shading:
    """Returns the page's tinted rectangles, with the tiles of each joined."""
    rows: dict[tuple[int | None, int, int], list[Shape]] = defaultdict(list)
    for shape in page.shapes:
        if shape.is_rectangle and shape.fill is not None and height(shape) > _THINNEST:
            rows[shape.fill, round(shape.top), round(shape.bottom)].append(shape)
    slivers = set()
    upright = {rule for rule in page.rules if height(rule) > _THINNEST} if rows else set()
    for ink in page.inks if upright else ():
        if ink[:4] in upright and (row := rows.get((ink.fill, round(ink.top), round(ink.bottom)))):
            row.append(Shape(*ink[:4], True, ink.fill))
            slivers.add(Box(*ink[:4]))
    largest = _PAGE_TINT * page.width * page.height
    tinted = (row for row in rows.values() if row[0].fill != WHITE)
    shades = [shade for row in tinted for shade in _seamless(row) if area(shade) < largest]
    nearby = BoxIndex(shades)
    return Shading([shade for shade in shades if not _vanishes(shade, nearby)], slivers)


def _seamless(row: list[Shape]) -> list[Shape]:
    whole: list[Shape] = []
    for tile in sorted(row):
        if not whole or tile.left > whole[-1].right + _SEAM:
            whole.append(tile)
        elif tile.right > whole[-1].right:
            whole[-1] = whole[-1]._replace(right=tile.right)
    return whole


def _vanishes(shade: Shape, nearby: BoxIndex[Shape]) -> bool:
    """Tells whether it lies on a larger one of its colour."""
    x, y = centre_x(shade), centre_y(shade)
    return any(
        other.fill == shade.fill and encloses(other, shade, _HAIR) and area(other) > area(shade)
        for other in nearby.touching(x, y, x, y)
    )
