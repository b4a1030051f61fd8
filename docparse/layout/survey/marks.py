"""Formatting that is drawn, not set in the font: underlines, strikes, highlights, bullets."""

from functools import lru_cache

from docparse.document import SpanStyle
from docparse.layout import markers
from docparse.layout.geometry import BoxIndex, centre_x, height, width
from docparse.layout.measures import FLUSH, MID_LETTER, TOUCHING
from docparse.layout.survey.ruling import Ruling
from docparse.layout.survey.segments import Segment
from docparse.page import Box, Shape, Word

# In points:
_UNDERLINE_REACH, _LETTER_MIDDLE = 1.5, 3
_LARGEST_DOT = 24
_HAIR = 0.1
# In font sizes:
_STRIKE_RISE, _HIGHEST_STRIKE = 0.15, 0.45
_LOWEST_UNDERLINE, _OVERHANG = 0.27, 0.5
_TALLEST_HIGHLIGHT, _DOT_REACH = 1.7, 2.2
_TALLEST_DOT, _DOT_CLEARANCE = 0.6, 0.5
_ROUND = 0.3  # shares
_BRIGHT, _VIVID, _GREENISH = 230, 90, 150  # counts


def add_marks(segments: BoxIndex[Segment], ruling: Ruling, shapes: list[Shape]) -> set[Box]:
    """Marks the words, and returns the rules that turned out to be marks."""
    used = set()
    for rule in ruling.level:
        for segment in segments.touching(
            rule.left, rule.top - _UNDERLINE_REACH, rule.right, rule.bottom
        ):
            drop = (rule.top - segment.baseline) / segment.size
            style: SpanStyle = "strike" if drop < -_STRIKE_RISE else "underline"
            if -_HIGHEST_STRIKE < drop < _LOWEST_UNDERLINE and (
                words := _fitted(segment, rule, slack=_OVERHANG)
            ):
                if not any(word.font.math for word in words):
                    _mark(words, style)
                used.add(rule)
    for shape in shapes:
        if shape.is_rectangle and shape.fill is not None and _is_marker_colour(shape.fill):
            for segment in segments.touching(
                centre_x(shape), shape.top, centre_x(shape), shape.bottom
            ):
                if (
                    shape.top < segment.baseline - _LETTER_MIDDLE < shape.bottom
                    and height(shape) < _TALLEST_HIGHLIGHT * segment.size
                ):
                    _mark(_fitted(segment, Box(*shape[:4]), slack=_OVERHANG), "highlight")
    return used


def add_drawn_bullets(segments: list[Segment], shapes: list[Shape]) -> None:
    """Browsers and design programs draw their bullets as little discs and squares."""
    dots = BoxIndex(
        s
        for s in shapes
        if 1 < height(s) < _LARGEST_DOT and abs(width(s) - height(s)) < _ROUND * height(s)
    )
    text = BoxIndex(segments)
    for segment in segments if dots else ():
        size, y = segment.size, segment.baseline - MID_LETTER * segment.size
        near = dots.touching(
            segment.left - _DOT_REACH * size,
            y - TOUCHING * size,
            segment.left - FLUSH * size,
            y + TOUCHING * size,
        )
        if (
            len({round(dot.left) for dot in near}) == 1
            and height(near[0]) < _TALLEST_DOT * size
            and near[0].right < segment.left
        ):
            dot = near[0]
            if not text.touching(
                dot.left - _DOT_CLEARANCE * size, y, segment.left - _HAIR, y
            ) and not markers.BULLET.match(segment.text):
                bullet = Word(
                    "•",
                    dot.left,
                    segment.top,
                    dot.right,
                    segment.bottom,
                    segment.baseline,
                    size,
                    confidence=segment.words[0].confidence,
                )
                segment.prepend(bullet)


def _fitted(segment: Segment, box: Box, slack: float) -> list[Word]:
    """The words that `box` starts and ends with. A table's rule runs on past its text."""
    words = [word for word in segment.words if box.left <= centre_x(word) <= box.right]
    reach = slack * segment.size
    if words and words[0].left - box.left < reach and box.right - words[-1].right < reach:
        return words
    return []


def _mark(words: list[Word], style: SpanStyle) -> None:
    for word in words:
        word.marks += (style,)


@lru_cache(maxsize=256)
def _is_marker_colour(colour: int) -> bool:
    channels = colour.to_bytes(3)
    return (
        max(channels) > _BRIGHT
        and max(channels) - min(channels) > _VIVID
        and channels[1] > _GREENISH
    )
