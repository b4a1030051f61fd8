"""A page's rules, with the pieces of each joined, and the edges of shaded cells beside them."""

import itertools
from dataclasses import dataclass

from docparse.layout.geometry import BoxIndex, centre_x, centre_y, runs_of, width
from docparse.page import Box, Shape, records

_SAME_LINE = 1.3  # points: rules this close run along one line
_JOINED = 3.5  # points: a break this short in a line is none
_HATCHING = 6  # points: rules that follow each other closely for this far are a pattern
_SHORTEST = 4  # points: the length of a rule, at least
_MEETS = 3.0  # points: rules this near each other meet


@dataclass
class Ruling:
    level: list[Box]
    upright: list[Box]


def drawn_ruling(rules: list[Box]) -> Ruling:
    """Sorts rules into level and upright ones, and joins the pieces of each."""
    level: list[Box] = []
    upright: list[Box] = []
    for rule in rules:
        (level if rule.right - rule.left >= rule.bottom - rule.top else upright).append(rule)
    return _ruling(level, upright)


def with_shading(drawn: Ruling, shades: list[Shape]) -> Ruling:
    """Adds the edges of shading, where a reader sees a rule too."""
    if not shades:
        return drawn
    level = [Box(tile.left, y, tile.right, y) for tile in shades for y in (tile.top, tile.bottom)]
    upright = []
    for row in runs_of(shades, centre_y, 1):
        row.sort(key=centre_x)
        for a, b in itertools.pairwise(row):
            if abs(b.left - a.right) < _JOINED and abs(a.top - b.top) < 1:
                x = (a.right + b.left) / 2
                upright.append(Box(x, a.top, x, a.bottom))
    return _ruling(drawn.level + level, drawn.upright + upright)


def find_networks(ruling: Ruling) -> list[Ruling]:
    """The groups of level and upright rules that meet."""
    index = BoxIndex(ruling.level)
    crossings: dict[Box, list[Box]] = {}
    for rule in ruling.upright:
        for other in index.touching(
            rule.left - _MEETS, rule.top - _MEETS, rule.right + _MEETS, rule.bottom + _MEETS
        ):
            crossings.setdefault(rule, []).append(other)
            crossings.setdefault(other, []).append(rule)
    networks = []
    while crossings:
        members, waiting = [], [next(iter(crossings))]
        while waiting:
            if (rule := waiting.pop()) in crossings:
                members.append(rule)
                waiting += crossings.pop(rule)
        level = [rule for rule in members if width(rule)]
        networks.append(Ruling(level, [rule for rule in members if not width(rule)]))
    return networks


def _ruling(level: list[Box], upright: list[Box]) -> Ruling:
    return Ruling(_joined(level), flipped(_joined(flipped(upright))))


def flipped(rules: list[Box]) -> list[Box]:
    """Swaps the axes, so that upright rules can be treated as level ones."""
    return records(Box, [(top, left, bottom, right) for left, top, right, bottom in rules])


def _joined(rules: list[Box]) -> list[Box]:
    whole = []
    for line in runs_of(rules, centre_y, _SAME_LINE):
        if centre_y(line[-1]) - centre_y(line[0]) > _HATCHING:
            continue
        line.sort()
        left, right, y = line[0].left, line[0].right, centre_y(line[0])
        for rule in line:
            if rule.left > right + _JOINED:
                whole.append(Box(left, y, right, y))
                left, y = rule.left, centre_y(rule)
            if rule.right > right:
                right = rule.right
        whole.append(Box(left, y, right, y))
    return [rule for rule in whole if width(rule) > _SHORTEST]
