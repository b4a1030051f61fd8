"""What is drawn to be looked at, as against backdrops, ornaments and the shading of text."""

from collections.abc import Callable, Iterator
from itertools import chain, pairwise
from statistics import median

from docparse.language.amounts import is_numeric
from docparse.language.labels import CAPTION
from docparse.layout.geometry import (
    BoxIndex,
    Placed,
    area,
    around,
    centre_x,
    centre_y,
    clusters,
    grown,
    height,
    overlap_across,
    overlap_down,
    runs_of,
    shared_area,
    width,
)
from docparse.layout.survey import Survey
from docparse.layout.survey.shading import WHITE
from docparse.page import Box, Shape

_BACKDROP = 0.6  # of the page's area
_STRIPE = 0.07  # of the page's width: an ornament down its side
_FULL_LENGTH = 0.9  # of the page's width or height: a band's length
_BAND = 0.1  # of the page's width or height: a band's thickness
_UNDER_TEXT_SHAPE = 0.14  # of a shape's area is under text, if it is a background
_UNDER_TEXT_PICTURE = 0.05  # the same for a picture
_TAKEN = 0.6  # of its area, by a table or a chart
_THIN = 8  # points: a heavy rule's height
_BLEED = 5  # points that a stripe may lie off the page's side
_SAME_EDGE = 0.6  # points by which bars differ in thickness or base
_MEETS = 1.5  # points between a tick and its axis
_GAP_IN_A_SCAN = 2.7  # font sizes between the parts of a drawing, whose small strokes are lost
_BODY_TYPE = 0.8  # of the page's usual size, at least
_LINES_OF_TEXT = 6  # in passages, within a cluster of ink that is only their border
_LARGE = 4  # font sizes each way: a drawing that may have labels and axes
_AXIS_REACH = 1.5  # font sizes from a drawing to its axes
_SHORTEST_AXIS = 8  # font sizes
_LONGEST_AXIS = 2.3  # times the drawing beside it
_FEWEST_BARS = 3  # of a chart
_FEWEST_TICKS = 4  # of an axis
_NEXT_CHART_STEPS = 2.2  # times the usual step between bars: the gap to another chart
_NEXT_CHART_BARS = 3.5  # times a bar's thickness: the same


def pictures_of(survey: Survey, taken: list[Box]) -> list[Box]:
    """Returns the pictures that are no backdrop, with tiles that touch as one."""
    pictures = [picture for picture in survey.page.pictures if _is_ink(picture, survey, taken)]
    groups = clusters(pictures, gap=1)
    return [p for box, tiles in groups for p in (tiles if _is_backdrop(box, survey) else [box])]


def drawings_of(survey: Survey, taken: list[Box]) -> list[Box]:
    """Returns the clusters of curves, bars and axes."""
    curves = (s for s in survey.page.shapes if not s.is_rectangle and s.fill != WHITE)
    drawn = chain(curves, _bars(survey), _scaled_axes(survey))
    shapes = [shape for shape in drawn if _is_ink(shape, survey, taken)]
    gap = survey.size * (_GAP_IN_A_SCAN if survey.page.is_recognised else 1)
    return [
        _with_axes(box, survey) if len(members) > 1 or is_large(box, survey.size) else box
        for box, members in _clusters_beside_text(shapes, gap, survey)
    ]


def _clusters_beside_text(
    shapes: list[Shape], gap: float, survey: Survey
) -> Iterator[tuple[Box, list[Shape]]]:
    """Yields the clusters; one that surrounds text is tried again without its long ornaments."""
    for box, members in clusters(shapes, gap):
        if surrounds_text(box, survey):
            short = [
                s for s in members if 2 * width(s) < width(box) and 2 * height(s) < height(box)
            ]
            yield from clusters(short, gap)
        else:
            yield box, members


def surrounds_text(box: Box, survey: Survey) -> bool:
    """Tells whether passages of the page's own text lie in it, as in a border or a backdrop."""
    passages = (s for s in survey.text.within(box) if survey.prose.get(s, 0) > 2)
    return sum(s.size > _BODY_TYPE * survey.size for s in passages) >= _LINES_OF_TEXT


def is_large(box: Box, size: float) -> bool:
    """Tells whether a drawing is large enough to have labels and axes."""
    return min(width(box), height(box)) > _LARGE * size


def holds_text(box: Box, survey: Survey) -> bool:
    """Tells whether running text or a caption lies in the box, which no figure may take."""
    inside = survey.text.within(box)
    return any(s in survey.prose or CAPTION.match(s.text) for s in inside)


def _is_ink(item: Box | Shape, survey: Survey, taken: list[Box]) -> bool:
    for box in taken:
        if shared_area(box, item) > _TAKEN * area(item):
            return False
    return not _is_backdrop(item, survey)


def _is_backdrop(item: Box | Shape, survey: Survey) -> bool:
    page = survey.page
    if item.bottom - item.top < _THIN:
        return 2 * (item.right - item.left) > page.width
    across, down = width(item) / page.width, height(item) / page.height
    is_at_side = min(item.left, page.width - item.right) < width(item) + _BLEED
    if width(item) < _STRIPE * page.width < height(item) and is_at_side:
        return True
    if not (over := survey.text.within(item)):
        return max(across, down) > _FULL_LENGTH and min(across, down) < _BAND
    covered = _UNDER_TEXT_SHAPE if isinstance(item, Shape) else _UNDER_TEXT_PICTURE
    return (
        across * down > _BACKDROP
        or sum(segment in survey.prose for segment in over) >= 2
        or sum(shared_area(segment, item) for segment in over) > covered * area(item)
    )


def _bars(survey: Survey) -> Iterator[Shape]:
    """Yields rectangles of one thickness that stand on one line and differ in length."""
    for base, thickness, length, along in (
        (lambda tile: tile.bottom, width, height, centre_x),
        (lambda tile: tile.left, height, width, centre_y),
    ):
        for alike in runs_of(survey.shades, thickness, _SAME_EDGE):
            lined_up = runs_of(alike, base, _SAME_EDGE) if len(alike) >= _FEWEST_BARS else ()
            for row in (r for run in lined_up for r in _charts_in(run, along, thickness(run[0]))):
                variety = (len({round(measure(bar)) for bar in row}) for measure in (along, length))
                if min(variety) < _FEWEST_BARS:
                    continue
                over = (segment for bar in row for segment in survey.text.within(bar))
                if _FEWEST_BARS * sum(not is_numeric(s.text) for s in over) < len(row):
                    whole = around(row)
                    yield Shape(*whole, True, None)
                    yield from (
                        bar
                        for bar in alike
                        if abs(along(bar) - along(whole)) <= thickness(whole) / 2
                        and min(overlap_down(bar, whole), overlap_across(bar, whole)) > -1
                    )


def _charts_in(
    bars: list[Shape], along: Callable[[Placed], float], thickness: float
) -> list[list[Shape]]:
    """Groups bars by chart: those side by side share a baseline, but stand further apart."""
    steps = [b - a for a, b in pairwise(sorted(map(along, bars))) if b - a > _SAME_EDGE]
    if not steps:
        return []
    return runs_of(
        bars, along, max(_NEXT_CHART_STEPS * median(steps), _NEXT_CHART_BARS * thickness)
    )


def _scaled_axes(survey: Survey) -> Iterator[Shape]:
    """Yields the plots that a level rule with ticks and an upright one at its end frame."""
    size = survey.size
    short = [r for r in survey.page.rules if width(r) < _MEETS and height(r) < size]
    if len(short) < _FEWEST_TICKS:
        return
    ticks = BoxIndex(short)
    for axis in survey.drawn.level:
        if width(axis) > _SHORTEST_AXIS * size:
            on_it = {round(tick.left) for tick in ticks.touching(*grown(axis, 0, _MEETS))}
            near = Box(axis.left - _MEETS, axis.top - size, axis.left + 2 * size, axis.top + size)
            uprights = [r for r in survey.upright.touching(*near) if height(r) > _LARGE * size]
            if len(on_it) >= _FEWEST_TICKS and uprights:
                yield Shape(*around([axis, min(uprights, key=height)]), True, None)


def _with_axes(box: Box, survey: Survey) -> Box:
    reach = _AXIS_REACH * survey.size
    for _ in range(2):
        near = grown(box, reach, reach)
        rules = [
            rule
            for rule in survey.drawn.level + survey.drawn.upright
            if min(overlap_down(rule, near), overlap_across(rule, near)) >= 0
            and width(rule) < _LONGEST_AXIS * width(near)
            and height(rule) < _LONGEST_AXIS * height(near)
        ]
        if not rules or holds_text(wider := around([box, *rules]), survey):
            break
        box = wider
    return box
