"""Tinted or framed areas that keep their text together: sidebars, cards and bands."""

from itertools import pairwise
from typing import TYPE_CHECKING

from docparse.layout.geometry import area, around, clusters, encloses, grown, height, runs_of, width
from docparse.page import Box, Shape

if TYPE_CHECKING:
    from docparse.layout.survey import Survey

_MOST_TRIED = 60  # of a page's shapes, the largest first
_LARGEST = 0.7  # of the page's area
_SEAM = 1.5  # in points: tiles this near are one area
_NARROWEST = 2  # in font sizes
_ONE_LINE = 2.5  # in font sizes: a lower area holds one line, and may be a mere highlight
_PADDING = 2  # in font sizes, by which a band is wider than its line


def find_panels(survey: "Survey") -> list[Box]:
    """Returns the areas that hold text and cut no line of it, the largest first."""
    page, size = survey.page, survey.size
    outlines = (s for s in page.shapes if s.fill is None or not s.is_rectangle)
    boxes = {
        box
        for box in (*_stacked(survey.shades), *(Box(*s[:4]) for s in outlines), *_frames(survey))
        if height(box) > size and width(box) > _NARROWEST * size
        if area(box) < _LARGEST * page.width * page.height
    }
    largest = sorted(boxes, key=lambda box: (-area(box), box))[:_MOST_TRIED]
    return [box for box in largest if _is_panel(box, survey)]


def sides_of(panels: list[Box]) -> list[Box]:
    """Returns their left and right edges, as upright rules."""
    return [Box(x, p.top, x, p.bottom) for p in panels for x in (p.left, p.right)]


def ends_of(panels: list[Box], size: float) -> list[Box]:
    """Returns their tops and feet, but not those of strips that shade a single line."""
    tall = (panel for panel in panels if height(panel) > _ONE_LINE * size)
    return [Box(p.left, y, p.right, y) for p in tall for y in (p.top, p.bottom)]


def _stacked(shades: list[Shape]) -> list[Box]:
    """Joins the strips in which a word processor shades each line of a passage."""
    tints = runs_of(shades, lambda shade: shade.fill or 0, 0)
    return [box for tint in tints for box, _ in clusters(tint, _SEAM)]


def _frames(survey: "Survey") -> list[Box]:
    """Returns the boxes between neighbouring upright rules of one extent."""
    return [
        around(pair)
        for level in runs_of(survey.drawn.upright, lambda rule: rule.top, _SEAM)
        for pair in pairwise(sorted(level))
        if abs(pair[0].bottom - pair[1].bottom) < _SEAM
    ]


def _is_panel(box: Box, survey: "Survey") -> bool:
    inset = survey.size / 2
    lines = survey.text.touching(*grown(box, -inset, -inset))
    if not lines or not all(encloses(box, line, inset) for line in lines):
        return False
    size = lines[0].size
    return height(box) > _ONE_LINE * size or width(box) > width(around(lines)) + _PADDING * size
