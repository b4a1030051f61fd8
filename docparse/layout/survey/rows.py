"""Which segments stand on one line."""

from collections.abc import Iterable
from operator import attrgetter

from docparse.layout.survey.segments import Segment

_SAME_LINE = 0.42  # between baselines, in font sizes
_BASELINE, _LEFT = attrgetter("baseline"), attrgetter("left")


def text_rows(segments: Iterable[Segment]) -> list[list[Segment]]:
    """Groups the segments by their line, from the top down and from left to right."""
    rows: list[list[Segment]] = []
    baseline = size = 0.0
    for segment in sorted(segments, key=_BASELINE):
        larger = size if size > segment.size else segment.size
        if not rows or segment.baseline - baseline > _SAME_LINE * larger:
            rows.append([])
            baseline, size = segment.baseline, segment.size
        elif segment.size > size:  # the line began with a raised mark
            baseline, size = segment.baseline, segment.size
        rows[-1].append(segment)
    for row in rows:
        row.sort(key=_LEFT)
    return rows
