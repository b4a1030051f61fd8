"""A page's rules, with the pieces of each joined, and the edges of shaded cells beside them."""

import itertools
from dataclasses import dataclass

from docparse.layout.geometry import centre, middle, runs_of, width
from docparse.page import Box, Shape, records

_SAME_LINE = 1.3  # rules this close run along one line
_JOINED = 3.5  # and a break this short in a line is none
_HATCHING = 6  # rules that follow each other closely for this far are a pattern
_SHORTEST = 4


@dataclass
class Ruling:
    level: list[Box]
    upright: list[Box]


def drawn_ruling(rules: list[Box]) -> Ruling:
    level: list[Box] = []
    upright: list[Box] = []
    for rule in rules:
        (level if rule.right - rule.left >= rule.bottom - rule.top else upright).append(rule)
    return _ruling(level, upright)


def with_shading(drawn: Ruling, shades: list[Shape]) -> Ruling:
    """Where shading starts or stops, a reader sees a rule."""
    if not shades:
        return drawn
    level = [Box(tile.left, y, tile.right, y) for tile in shades for y in (tile.top, tile.bottom)]
    upright = []
    for row in runs_of(shades, middle, 1):
        row.sort(key=centre)
        for a, b in itertools.pairwise(row):
            if abs(b.left - a.right) < _JOINED and abs(a.top - b.top) < 1:
                x = (a.right + b.left) / 2
                upright.append(Box(x, a.top, x, a.bottom))
    return _ruling(drawn.level + level, drawn.upright + upright)


def _ruling(level: list[Box], upright: list[Box]) -> Ruling:
    return Ruling(_joined(level), _flipped(_joined(_flipped(upright))))


def _flipped(rules: list[Box]) -> list[Box]:
    return records(Box, [(top, left, bottom, right) for left, top, right, bottom in rules])


def _joined(rules: list[Box]) -> list[Box]:
    whole = []
    for line in runs_of(rules, middle, _SAME_LINE):
        if middle(line[-1]) - middle(line[0]) > _HATCHING:
            continue
        line.sort()
        left, right, y = line[0].left, line[0].right, middle(line[0])
        for rule in line:
            if rule.left > right + _JOINED:
                whole.append(Box(left, y, right, y))
                left, y = rule.left, middle(rule)
            if rule.right > right:
                right = rule.right
        whole.append(Box(left, y, right, y))
    return [rule for rule in whole if width(rule) > _SHORTEST]
