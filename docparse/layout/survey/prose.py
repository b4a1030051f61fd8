"""Which segments are running text. Tables and figures must leave those alone."""

from docparse.layout import patterns
from docparse.layout.geometry import Shelves, overlap_across, width
from docparse.layout.survey.segments import Segment

LONGEST_PITCH = 2.5  # in font sizes: double spacing


def find_prose(segments: list[Segment]) -> dict[Segment, int]:
    """For each line of a passage, how many full lines that passage has."""
    nearby = Shelves(segments)
    passages: dict[Segment, list[Segment]] = {}
    short_ends: dict[Segment, list[Segment]] = {}
    for line in sorted(segments, key=lambda segment: segment.baseline):
        if not line.is_wordy:
            continue
        passage = passages.setdefault(line, [line])
        size = line.size
        below = nearby.touching(
            line.left,
            line.bottom + 0.3 * size,
            line.right,
            line.baseline + (LONGEST_PITCH - 0.8) * size,
        )
        below = [other for other in below if other.baseline > line.baseline + 0.6 * size]
        if not below:
            continue
        after = min(below, key=lambda other: other.baseline + other.left / 50)
        if abs(after.size - size) > 0.15 * size or abs(after.left - line.left) > 4 * size:
            continue
        if after.is_wordy and overlap_across(line, after) > 0.6 * max(width(line), width(after)):
            if after not in passages and _runs_on(line, after):
                passage.append(after)
                passages[after] = passage
        elif (
            after.left < line.left + 0.3 * size
            and _runs_on(line, after)
            and not patterns.MARKER.fullmatch(after.text)
            and after.words[0].font.bold <= line.words[-1].font.bold
        ):
            short_ends[after] = passage
    counts = {line: len(passage) for line, passage in (passages | short_ends).items()}
    return {line: count for line, count in counts.items() if count >= 2}


def _runs_on(line: Segment, after: Segment) -> bool:
    """A column of long labels is no passage: its lines start with capitals and end anywhere."""
    return (
        not after.text[0].isupper()
        or abs(line.right - after.right) < 0.3 * line.size
        or (
            width(line) > 18 * line.size
            and line.right + width(after.words[0]) > after.right
            and (line.following is None or line.following.is_wordy)
        )
    )
