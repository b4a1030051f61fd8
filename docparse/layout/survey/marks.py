"""Formatting that is drawn, not set in the font: underlines, strikes, highlights, bullets."""

from docparse.document import SpanStyle
from docparse.layout import patterns
from docparse.layout.geometry import Shelves, centre, height, width
from docparse.layout.survey.ruling import Ruling
from docparse.layout.survey.segments import Segment
from docparse.page import Box, Shape, Word


def add_marks(segments: Shelves[Segment], ruling: Ruling, shapes: list[Shape]) -> set[Box]:
    """Marks the words, and returns the rules that turned out to be marks."""
    used = set()
    for rule in ruling.level:
        for segment in segments.touching(rule.left, rule.top - 1.5, rule.right, rule.bottom):
            drop = (rule.top - segment.baseline) / segment.size
            style: SpanStyle = "strike" if drop < -0.15 else "underline"
            if -0.45 < drop < 0.27 and (words := _fitted(segment, rule, slack=0.5)):
                if not any(word.font.math for word in words):
                    _mark(words, style)
                used.add(rule)
    for shape in shapes:
        if shape.is_rectangle and shape.fill is not None and _is_marker_colour(shape.fill):
            for segment in segments.touching(centre(shape), shape.top, centre(shape), shape.bottom):
                if (
                    shape.top < segment.baseline - 3 < shape.bottom
                    and height(shape) < 1.7 * segment.size
                ):
                    _mark(_fitted(segment, Box(*shape[:4]), slack=0.5), "highlight")
    return used


def add_drawn_bullets(segments: list[Segment], shapes: list[Shape]) -> None:
    """Browsers and design programs draw their bullets as little discs and squares."""
    dots = Shelves(
        s for s in shapes if 1 < height(s) < 9 and abs(width(s) - height(s)) < 0.3 * height(s)
    )
    text = Shelves(segments)
    for segment in segments:
        size, y = segment.size, segment.baseline - 0.3 * segment.size
        near = dots.touching(
            segment.left - 2.2 * size, y - 0.1 * size, segment.left - 0.2 * size, y + 0.1 * size
        )
        if (
            len({round(dot.left) for dot in near}) == 1
            and height(near[0]) < 0.6 * size
            and near[0].right < segment.left
        ):
            dot = near[0]
            if not text.touching(
                dot.left - 0.5 * size, y, segment.left - 0.1, y
            ) and not patterns.BULLET.match(segment.text):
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
    words = [word for word in segment.words if box.left <= centre(word) <= box.right]
    reach = slack * segment.size
    if words and words[0].left - box.left < reach and box.right - words[-1].right < reach:
        return words
    return []


def _mark(words: list[Word], style: SpanStyle) -> None:
    for word in words:
        word.marks += (style,)


def _is_marker_colour(colour: int) -> bool:
    channels = colour.to_bytes(3)
    return max(channels) > 230 and max(channels) - min(channels) > 90 and channels[1] > 150
