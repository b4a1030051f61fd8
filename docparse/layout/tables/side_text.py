"""Text beside a table lines up with some of its rows, but is no column of it."""

from collections.abc import Iterator
from itertools import pairwise

from docparse.layout.geometry import around, width
from docparse.layout.survey.segments import Segment, usual_size
from docparse.layout.tables.amounts import is_amount
from docparse.layout.tables.region import Region

_FEWEST_LINES = 3
# In font sizes:
_LEVEL, _NARROWEST_SIDE = 0.12, 6
_NARROWEST_CHANNEL, _STRAY = 0.8, 4
_MOST_CROSSINGS = 2  # of the channel, in drawing order
_MOSTLY = 0.6


def apart_from_side_text(region: Region, prose: dict[Segment, int]) -> list[Region]:
    """A table is drawn row by row, or its columns stand level. What does neither is two things."""
    if region.evidence in ("grid", "order"):
        return [region]
    drawn = sorted(region.segments, key=lambda segment: segment.order)
    for x in _channels(region.segments):
        if sum((a.left <= x) != (b.left <= x) for a, b in pairwise(drawn)) > _MOST_CROSSINGS:
            continue
        left, right = ([s for s in drawn if (s.left <= x) == side] for side in (True, False))
        if _is_a_stranger(left, right, prose) or _is_a_stranger(right, left, prose):
            return [Region(around(side), side, region.evidence) for side in (left, right)]
    return [region]


def _channels(segments: list[Segment]) -> Iterator[float]:
    by_left = sorted(segments, key=lambda segment: segment.left)
    reach = max(by_left[0].left, by_left[0].right)
    for segment in by_left:
        if segment.left > reach + _NARROWEST_CHANNEL * segment.size:
            yield reach
        reach = max(reach, segment.right)


def _is_a_stranger(side: list[Segment], table: list[Segment], prose: dict[Segment, int]) -> bool:
    box, size = around(table), usual_size(table)
    if len(side) < _FEWEST_LINES or width(around(side)) <= _NARROWEST_SIDE * size:
        return False
    labels = [s for s in table if s.left < box.left + 2 * size and not is_amount(s.text)]
    values = set(table).difference(labels)
    if sum(label.following in values for label in labels) < _FEWEST_LINES:
        return False  # without this side it is no table
    step = _LEVEL * size
    baselines = {round(s.baseline / step) + near for s in table for near in (-1, 0, 1)}
    level = sum(round(s.baseline / step) in baselines for s in side)
    return level < _MOSTLY * len(side) or sum(s in prose for s in side) > _MOSTLY * len(side)
