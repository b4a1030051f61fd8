"""Bullets that are no characters: browsers draw discs, and office programs use small pictures."""

from collections import Counter

from docparse.layout.geometry import BoxIndex, height, width
from docparse.layout.markers import BULLET
from docparse.layout.measures import FLUSH, MID_LETTER, SAME_LINE, TOUCHING
from docparse.layout.survey.segments import Segment
from docparse.page import Box, Page, Word

_LARGEST = 40  # points: a bullet on a slide is smaller
_LONGEST_DASH = 8  # points: a longer rule is a blank or a sample in a legend
_REACH = 2.2  # font sizes from a bullet to its text
_TALLEST_DOT = 0.6  # font sizes: a round mark this small is a bullet even alone
_TALLEST_ICON = 1.2  # font sizes: a larger mark is a figure
_ROUND = 0.3  # share of its height by which a dot's width may differ


def find_drawn_bullets(segments: list[Segment], page: Page) -> dict[Segment, Word]:
    """Returns a bullet for each segment that has a dot, or one of a column of like marks."""
    boxes = [Box(*s[:4]) for s in page.shapes if 1 < s.bottom - s.top < _LARGEST]
    boxes += [box for box in page.pictures if 1 < height(box) < _LARGEST]
    dashes = [rule for rule in page.rules if 2 * height(rule) < width(rule) < _LONGEST_DASH]
    if not (marks := BoxIndex([box for box in boxes if width(box) < 2 * height(box)] + dashes)):
        return {}
    text, bullets = BoxIndex(segments), {}
    found = {segment: mark for segment in segments if (mark := _mark_before(segment, marks, text))}
    alike = Counter(map(_column_of, found.values()))
    for segment, mark in found.items():
        is_round = abs(width(mark) - height(mark)) < _ROUND * height(mark)
        is_dot = is_round and height(mark) < _TALLEST_DOT * segment.size
        is_title = segment.words[-1].font.bold or segment.text.isupper()  # an icon may adorn one
        if is_dot or (alike[_column_of(mark)] > 1 and segment.text[0].isalpha() and not is_title):
            bullets[segment] = bullet_for(segment, mark.left, mark.right)
    return bullets


def bullet_for(line: Segment, left: float, right: float) -> Word:
    """Returns a typed bullet to stand on that line."""
    box, confidence = (left, line.top, right, line.bottom), line.words[0].confidence
    return Word("•", *box, line.baseline, line.size, confidence=confidence)


def _mark_before(segment: Segment, marks: BoxIndex[Box], text: BoxIndex[Segment]) -> Box | None:
    size, y = segment.size, segment.baseline - MID_LETTER * segment.size
    left, right = segment.left - _REACH * size, segment.left - FLUSH * size
    near = marks.touching(left, y - FLUSH * size, right, y + TOUCHING * size)
    if len({round(mark.left) for mark in near}) != 1 or BULLET.match(segment.text):
        return None
    mark = near[0]
    if height(mark) > _TALLEST_ICON * size or mark.right > segment.left:
        return None
    return None if text.touching(mark.left - SAME_LINE * size, y, right, y) else mark


def _column_of(mark: Box) -> tuple[int, int, int]:
    return round(mark.left / 2), round(width(mark)), round(height(mark))
