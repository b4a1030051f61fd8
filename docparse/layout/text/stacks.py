"""Lines of one size that stand one below the other, with nothing between them."""

from itertools import product
from operator import attrgetter

from docparse.layout import patterns
from docparse.layout.geometry import BoxIndex, overlap_across, width
from docparse.layout.markers import is_signal
from docparse.layout.measures import (
    DEEPEST_INDENT,
    LINE_PITCH,
    NEARLY_ALL,
    NEXT_LINE,
    SAME_LINE,
    TOUCHING,
)
from docparse.layout.survey.prose import LONGEST_PITCH
from docparse.layout.survey.segments import Segment
from docparse.layout.typography import CAP_HEIGHT, DEEPEST_FIRST_INDENT
from docparse.page import Box

_BASELINE = attrgetter("baseline")
_SKIPS_A_LINE = 2  # font sizes between baselines, with room for another line


def find_stacks(
    lines: list[Segment], rules: BoxIndex[Box], tolerance: float
) -> list[list[Segment]]:
    """Chains each line to the one under it, unless the size changes or a rule parts them."""
    nearby = BoxIndex(lines)
    above: dict[Segment, list[Segment]] = {}
    for line in lines:
        after = _line_under(line, nearby)
        if after and is_same_size(line, after, tolerance) and not _is_ruled(line, after, rules):
            above.setdefault(after, []).append(line)
    onward = {}
    for after, uppers in above.items():
        if uppers[1:]:  # a note's text flows round its label
            uppers = [line for line in uppers if not is_signal(line.text)] or uppers
            uppers.sort(key=_BASELINE, reverse=True)
        if len(uppers) == 1 or uppers[0].baseline > uppers[1].baseline + SAME_LINE * after.size:
            onward[uppers[0]] = after
    continuing = set(onward.values())
    stacks = [[line] for line in lines if line not in continuing]
    for stack in stacks:
        while stack[-1] in onward:
            stack.append(onward[stack[-1]])
    return stacks


def _line_under(line: Segment, nearby: BoxIndex[Segment]) -> Segment | None:
    """Returns the nearest line below, if it has no equal beside it."""
    size = line.size
    bottom = line.baseline + (LONGEST_PITCH - CAP_HEIGHT) * size
    near = [
        other
        for other in nearby.touching(line.left - size, line.bottom, line.right + 2 * size, bottom)
        if other.baseline > line.baseline + NEXT_LINE * size
        and (overlap_across(line, other) > 0 or abs(other.left - line.left) < DEEPEST_INDENT * size)
    ]
    if all(other.baseline > line.baseline + _SKIPS_A_LINE * size for other in near):
        near += [other for other in _outdented(line, nearby) if other not in near]
    if not near:
        return None
    first = min(map(_BASELINE, near))
    level = [other for other in near if other.baseline < first + SAME_LINE * size]
    if level[1:] and line.is_wordy:  # a note or a label in other type may stand beside it
        level = [other for other in level if other.words[0].font == line.words[-1].font]
        level = level if level and abs(level[0].left - line.left) < size else []
    return level[0] if len(level) == 1 else None


def is_same_size(line: Segment, after: Segment, tolerance: float) -> bool:
    """Compares the lines, or the words where they meet: stressed words may be larger."""
    if abs(after.size - line.size) <= tolerance * line.size:
        return True
    last, first = line.words[-1], after.words[0]
    is_mid_sentence = last.text[0].islower() or first.text[0].islower()
    pairs = product((last.size, line.size), (first.size, after.size))
    return is_mid_sentence and any(abs(a - b) <= tolerance * a for a, b in pairs)


def _is_ruled(line: Segment, after: Segment, rules: BoxIndex[Box]) -> bool:
    gap = TOUCHING * line.size
    between = rules.touching(line.left, line.baseline + gap, line.right, after.top + gap)
    return bool(between) and max(map(width, between)) > NEARLY_ALL * min(width(line), width(after))


def _outdented(line: Segment, nearby: BoxIndex[Segment]) -> list[Segment]:
    """Returns the short end of a sentence that starts on a deeply indented line."""
    left, size = line.left - DEEPEST_FIRST_INDENT * line.size, line.size
    if not line.is_wordy or patterns.ends_sentence(line.text):
        return []
    near = nearby.touching(left, line.baseline, line.left - 1, line.baseline + LINE_PITCH * size)
    return near if len(near) == 1 and near[0].left > left and near[0].top > line.baseline else []
