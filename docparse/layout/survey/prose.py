"""Which segments are running text. Tables and figures must leave those alone."""

from docparse.layout import markers
from docparse.layout.geometry import BoxIndex, overlap_across, width
from docparse.layout.measures import DEEPEST_INDENT, LONG_LINE, NEXT_LINE, SPACE
from docparse.layout.survey.segments import Segment
from docparse.layout.typography import SIMILAR_SIZE

LONGEST_PITCH = 2.5  # font sizes: double spacing
_CAP_HEIGHT = 0.8  # font sizes
_LEFT_FIRST = 50  # points to the right that weigh as much as one down, in finding the next line
_UNDER = 0.6  # of the wider line's width, that the two share


def find_prose(segments: list[Segment]) -> dict[Segment, int]:
    """Returns, for each line of a passage, how many full lines that passage has."""
    nearby = BoxIndex(segments)
    passages: dict[Segment, list[Segment]] = {}
    short_ends: dict[Segment, list[Segment]] = {}
    for line in sorted(segments, key=lambda segment: segment.baseline):
        if not line.is_wordy:
            continue
        passage = passages.setdefault(line, [line])
        size = line.size
        below = nearby.touching(
            line.left,
            line.bottom + SPACE * size,
            line.right,
            line.baseline + (LONGEST_PITCH - _CAP_HEIGHT) * size,
        )
        below = [other for other in below if other.baseline > line.baseline + NEXT_LINE * size]
        if not below:
            continue
        after = min(below, key=lambda other: other.baseline + other.left / _LEFT_FIRST)
        if (
            abs(after.size - size) > SIMILAR_SIZE * size
            or abs(after.left - line.left) > DEEPEST_INDENT * size
        ):
            continue
        if after.is_wordy and overlap_across(line, after) > _UNDER * max(width(line), width(after)):
            if after not in passages and _runs_on(line, after):
                passage.append(after)
                passages[after] = passage
        elif (
            after.left < line.left + SPACE * size
            and _runs_on(line, after)
            and not markers.MARKER.fullmatch(after.text)
            and after.words[0].font.bold <= line.words[-1].font.bold
        ):
            short_ends[after] = passage
    counts = {line: len(passage) for line, passage in (passages | short_ends).items()}
    return {line: count for line, count in counts.items() if count >= 2}


def _runs_on(line: Segment, after: Segment) -> bool:
    """Tells a passage from long labels, whose lines start with capitals and end anywhere."""
    return (
        not after.text[0].isupper()
        or abs(line.right - after.right) < SPACE * line.size
        or (
            width(line) > LONG_LINE * line.size
            and line.right + width(after.words[0]) > after.right
            and (line.following is None or line.following.is_wordy)
        )
    )
