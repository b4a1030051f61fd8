"""A page's rules, with the pieces of each joined, and the edges of shaded cells beside them."""

import itertools
from dataclasses import dataclass

from docparse.layout.geometry import Shelves, area, centre, encloses, height, middle, runs_of, width
from docparse.page import Box, Page, Shape

_SAME_LINE = 1.3  # rules this close run along one line
_JOINED = 3.5  # and a break this short in a line is none


@dataclass
class Ruling:
    level: list[Box]
    upright: list[Box]


def drawn_ruling(page: Page) -> Ruling:
    level = [rule for rule in page.rules if width(rule) >= height(rule)]
    return _ruling(level, [rule for rule in page.rules if width(rule) < height(rule)])


def with_shading(drawn: Ruling, page: Page) -> Ruling:
    """Where shading starts or stops, a reader sees a rule."""
    tiles = tints(page)
    if not tiles:
        return drawn
    level = [Box(tile.left, y, tile.right, y) for tile in tiles for y in (tile.top, tile.bottom)]
    upright = []
    for row in runs_of(tiles, middle, 1):
        row.sort(key=centre)
        for a, b in itertools.pairwise(row):
            if abs(b.left - a.right) < _JOINED and abs(a.top - b.top) < 1:
                x = (a.right + b.left) / 2
                upright.append(Box(x, a.top, x, a.bottom))
    return _ruling(drawn.level + level, drawn.upright + upright)


def tints(page: Page) -> list[Shape]:
    """Coloured rectangles, less those that vanish on a larger one of their colour."""
    tiles = [
        shape
        for shape in dict.fromkeys(page.shapes)
        if shape.is_rectangle
        and shape.fill not in (None, 0xFFFFFF)
        and height(shape) > 5
        and area(shape) < 0.7 * page.width * page.height
    ]
    shelves = Shelves(tiles)
    return [
        tile
        for tile in tiles
        if not any(
            other is not tile
            and other.fill == tile.fill
            and encloses(other, tile, 0.5)
            and area(other) > area(tile)
            for other in shelves.touching(centre(tile), middle(tile), centre(tile), middle(tile))
        )
    ]


def _ruling(level: list[Box], upright: list[Box]) -> Ruling:
    return Ruling(_joined(level), _flipped(_joined(_flipped(upright))))


def _flipped(rules: list[Box]) -> list[Box]:
    return [Box(rule.top, rule.left, rule.bottom, rule.right) for rule in rules]


def _joined(rules: list[Box]) -> list[Box]:
    whole = []
    for line in runs_of(rules, middle, _SAME_LINE):
        if middle(line[-1]) - middle(line[0]) > 6:  # hatching, not one line
            continue
        line.sort()
        left, right, y = line[0].left, line[0].right, middle(line[0])
        for rule in line:
            if rule.left > right + _JOINED:
                whole.append(Box(left, y, right, y))
                left, y = rule.left, middle(rule)
            right = max(right, rule.right)
        whole.append(Box(left, y, right, y))
    return [rule for rule in whole if width(rule) > 4]
