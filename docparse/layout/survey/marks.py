"""Formatting that is drawn, not set in the font: underlines, strikes and highlights."""

from functools import lru_cache

from docparse.document import SpanStyle
from docparse.layout.geometry import BoxIndex, centre_x, height
from docparse.layout.measures import MID_LETTER
from docparse.layout.survey.ruling import Ruling
from docparse.layout.survey.segments import Segment
from docparse.page import Box, Shape, Word

_UNDERLINE_REACH = 1.5  # points by which an underline may lie below its line's box
_STRIKE_RISE = 0.15  # font sizes above the baseline, from which a rule strikes through
_HIGHEST_STRIKE = 0.45  # font sizes above the baseline
_LOWEST_UNDERLINE = 0.27  # font sizes below the baseline
_OVERHANG = 0.5  # font sizes by which a mark may be longer than its words
_TALLEST_HIGHLIGHT = 1.7  # font sizes: a taller fill is a background
_BRIGHT = 230  # of 255: a marker pen's strongest channel is more
_VIVID = 90  # of 255: its channels differ by more
_GREENISH = 150  # of 255: its green is more, as in yellow, green and cyan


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
                    shape.top < segment.baseline - MID_LETTER * segment.size < shape.bottom
                    and height(shape) < _TALLEST_HIGHLIGHT * segment.size
                ):
                    _mark(_fitted(segment, Box(*shape[:4]), slack=_OVERHANG), "highlight")
    return used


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
