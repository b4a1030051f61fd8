"""Text beside a table lines up with some of its rows, but is no column of it."""

from itertools import pairwise

from docparse.layout.geometry import around, width
from docparse.layout.survey.rows import text_rows
from docparse.layout.survey.segments import Segment, usual_size
from docparse.layout.tables.amounts import is_amount
from docparse.layout.tables.columns import channels
from docparse.layout.tables.measures import FEWEST_ROWS, LEVEL
from docparse.layout.tables.region import Region

_NARROWEST_SIDE = 6  # font sizes: the width of a text beside a table
_NARROWEST_CHANNEL = 0.8  # font sizes between the two
_MOST_CROSSINGS = 2  # of the channel, in drawing order
_TEXTS_FOR_A_CROSSING = 25  # segments of the region that allow one more
_MOSTLY = 0.6  # of the side's lines


def apart_from_side_text(region: Region, prose: dict[Segment, int]) -> list[Region]:
    """Cuts a region in two where its sides are neither drawn row by row nor level."""
    if region.evidence in ("grid", "order"):
        return [region]
    drawn = sorted(region.segments, key=lambda segment: segment.order)
    for x in (left for left, _ in channels(region.segments, _NARROWEST_CHANNEL)):
        crossings = sum((a.left <= x) != (b.left <= x) for a, b in pairwise(drawn))
        if crossings > _MOST_CROSSINGS + len(drawn) // _TEXTS_FOR_A_CROSSING:
            continue
        left, right = ([s for s in drawn if (s.left <= x) == side] for side in (True, False))
        if (
            _is_a_stranger(left, right, prose)
            or _is_a_stranger(right, left, prose)
            or (_has_own_rows(left) and _has_own_rows(right))
        ):
            parts = _parts(left, right, region, prose)
            # Rules that span both sides may yet make them one table.
            return [region, *parts] if region.evidence == "rules" else parts
        if crossings <= _MOST_CROSSINGS and not any(map(_are_amounts, (left, right))):
            return [region, *_parts(left, right, region, prose)]
    return [region]


def _parts(
    left: list[Segment], right: list[Segment], whole: Region, prose: dict[Segment, int]
) -> list[Region]:
    sides = (
        Region(around(side), side, whole.evidence) for side in (left, right) if side[FEWEST_ROWS:]
    )
    return [part for side in sides for part in apart_from_side_text(side, prose)]


def _are_amounts(side: list[Segment]) -> bool:
    return sum(is_amount(segment.text) for segment in side) > _MOSTLY * len(side)


def _has_own_rows(drawn: list[Segment]) -> bool:
    """Tells whether drawing goes from a label to its value, row after row."""
    firsts = (row[0] for row in text_rows(drawn) if row[0].text[-1].isalpha())
    steps = set(pairwise(drawn))
    return sum((label, label.following) in steps for label in firsts) >= FEWEST_ROWS


def _is_a_stranger(side: list[Segment], table: list[Segment], prose: dict[Segment, int]) -> bool:
    box, size = around(table), usual_size(table)
    if len(side) < FEWEST_ROWS or width(around(side)) <= _NARROWEST_SIDE * size:
        return False
    labels = [s for s in table if s.left < box.left + 2 * size and not is_amount(s.text)]
    values = set(table).difference(labels)
    if sum(label.following in values for label in labels) < FEWEST_ROWS:
        return False  # without this side it is no table
    step = LEVEL * size
    baselines = {round(s.baseline / step) + near for s in table for near in (-1, 0, 1)}
    level = sum(round(s.baseline / step) in baselines for s in side)
    return level < _MOSTLY * len(side) or sum(s in prose for s in side) > _MOSTLY * len(side)
