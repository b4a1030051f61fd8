"""Tables drawn as a grid: level and upright rules that meet."""

from bisect import bisect_right
from itertools import pairwise

from docparse.layout import patterns
from docparse.layout.geometry import (
    Shelves,
    area,
    around,
    centre,
    encloses,
    height,
    middle,
    runs_of,
    width,
)
from docparse.layout.survey import Survey
from docparse.layout.survey.ruling import Ruling
from docparse.layout.survey.segments import Segment
from docparse.layout.tables.region import Region
from docparse.page import Box

_MEETS = 3.0


def find_grids(survey: Survey) -> list[Region]:
    page, prose, ruling, text = survey.page, survey.prose, survey.ruling, survey.text
    if not ruling.upright or len(ruling.level) < 2:
        return []
    curves = Shelves(s for s in page.shapes if not s.is_rectangle)
    grids: list[Region] = []
    taken: set[Segment] = set()
    for level, upright in sorted(
        _networks(ruling), key=lambda rules: area(around(rules[0] + rules[1]))
    ):
        box = around(level + upright)
        inner = [rule for rule in upright if box.left + 6 < rule.left < box.right - 6]
        if not inner and _is_ladder(box, level, upright, text):
            grids.append(Region(box, text.within(box), "grid"))
        if not inner or len(level) < 2 or width(box) > 0.98 * page.width > 300:
            continue
        box = _without_captions(box, level, inner, text, prose)
        inside = text.within(box)
        if any(
            area(curve) > 0.04 * area(box) and encloses(box, curve) for curve in curves.within(box)
        ):
            continue
        if taken.isdisjoint(inside) and _is_filled(box, level, inner, inside, prose):
            grids.append(Region(box, inside, "grid"))
            taken.update(inside)
    return grids


def _networks(ruling: Ruling) -> list[tuple[list[Box], list[Box]]]:
    shelves = Shelves(ruling.level)
    crossings: dict[Box, list[Box]] = {}
    for rule in ruling.upright:
        for other in shelves.touching(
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
        networks.append(([r for r in members if width(r)], [r for r in members if not width(r)]))
    return networks


def _is_ladder(box: Box, level: list[Box], upright: list[Box], text: Shelves[Segment]) -> bool:
    """A table of one column: a closed frame with a line or two on each rung."""
    rungs = sorted(rule.top for rule in level if width(rule) > 0.95 * width(box))
    cells = [text.within(Box(box.left, a, box.right, b)) for a, b in pairwise(rungs) if b - a > 8]
    return len(upright) > 1 and len(cells) > 3 and all(0 < len(cell) < 3 for cell in cells)


def _without_captions(
    box: Box, level: list[Box], inner: list[Box], text: Shelves[Segment], prose: dict[Segment, int]
) -> Box:
    """A frame often takes in the title above the columns and the notes below them."""
    columns = around(inner)

    def is_text(top: float, bottom: float) -> bool:
        return any(
            segment in prose
            or patterns.CAPTION.match(segment.text)
            or patterns.SOURCE_NOTE.match(segment.text)
            or width(segment) > 0.8 * width(box)
            for segment in text.within(Box(box.left, top, box.right, bottom))
        )

    top = columns.top if is_text(box.top, columns.top) else box.top
    bottom = columns.bottom if is_text(columns.bottom, box.bottom) else box.bottom
    return Box(box.left, top, box.right, bottom)


def _is_filled(
    box: Box, level: list[Box], inner: list[Box], inside: list[Segment], prose: dict[Segment, int]
) -> bool:
    """Unlike a chart's grid it is mostly filled, and unlike a page's frame, not with prose."""
    xs = [run[0].left for run in runs_of(inner, centre, 4)]
    ys = [
        run[0].top for run in runs_of(level, middle, 4) if box.top + 4 < run[0].top < box.bottom - 4
    ]
    cells = {(bisect_right(ys, middle(s)), bisect_right(xs, s.left + 2)) for s in inside}
    rows, columns = ({cell[axis] for cell in cells} for axis in (0, 1))
    if len(columns) < 2 or len(inside) < 3 or len(columns) < 0.4 * (len(xs) + 1):
        return False
    if sum(prose.get(s, 0) >= 8 for s in inside) > 0.4 * len(inside) and len(cells) < 7:
        return False
    if len(rows) < 2:
        has_header_only = len(ys) >= 1 and rows == {0} and len(columns) > len(xs)
        return has_header_only or (
            len(inside) >= 6 and sum(s in prose for s in inside) < 0.3 * len(inside)
        )
    return (
        len(cells) >= 3
        and sum(map(height, inner)) > 0.25 * height(box)
        and (len(cells) > 0.15 * (len(xs) + 1) * (len(ys) + 1) or len(cells) > 30)
    )
