"""Segments to lines, once tables and figures have taken theirs."""

from docparse.layout import patterns
from docparse.layout.geometry import Shelves, width
from docparse.layout.survey.segments import Segment, join_across, joined, link_across


def find_lines(segments: list[Segment], prose: dict[Segment, int]) -> list[Segment]:
    segments = _with_drop_capitals(segments)
    link_across(segments)
    nearby = Shelves(segments)

    def belong_together(a: Segment, b: Segment) -> bool:
        size = max(a.size, b.size)
        gap = (b.left - a.right) / size
        is_drawn_next = b.order == a.order + len(a.words)
        if abs(a.baseline - b.baseline) > 0.5 * size:
            return gap < 0.3
        if (
            not a.text.strip("*†‡")
            or patterns.MARKER.fullmatch(a.text)
            or patterns.SECTION_NUMBER.fullmatch(a.text)
        ):
            if size > 1.8 * b.size and a.text[0].isalnum():
                return gap < 0.5
            return gap < 4.5 and (a not in prose or gap < 0.8) and not _ends_a_line(a, nearby)
        if a.text.isdigit() and b.words[0].font.mono:  # a listing's line number
            return gap < 20
        if size > 1.35 * min(a.size, b.size):
            return gap < 0.6
        if a.words[-1].font.mono and b.words[0].font.mono and is_drawn_next:
            return a not in prose or b not in prose or gap < 2
        if patterns.LEADERS.search(a.text[-9:]) or patterns.LEADERS.match(b.text):
            return True
        if b in prose and (a in prose or _starts_a_column(b, nearby)) and gap > 0.8:
            return gap < 3 and not _starts_a_column(b, nearby) and is_drawn_next
        if a.text.endswith(":") and a not in prose and width(a) < 18 * size:
            return gap < 14 and (is_drawn_next or not (b in prose or _starts_a_column(b, nearby)))
        if patterns.CAPTION.fullmatch(a.text) or patterns.DIVISION.fullmatch(a.text.rstrip(".:")):
            return gap < 6
        if patterns.PAGE_NUMBER.fullmatch(b.text) and _ends_entries(b, nearby):
            return True
        if (
            gap < 1.6
            and is_drawn_next
            and b.text[0].islower()
            and a.words[-1].font == b.words[0].font
        ):
            return True
        is_drawn_nearby = abs(b.order - a.order) < 60
        return gap < (2.5 if is_drawn_nearby else 1) and not _starts_a_column(b, nearby)

    return join_across(segments, belong_together)


def _neighbours(
    segment: Segment, nearby: Shelves[Segment], x: float, reach: float
) -> list[Segment]:
    size = segment.size
    near = nearby.touching(
        x - size, segment.top - reach * size, x + size, segment.bottom + reach * size
    )
    return [other for other in near if abs(other.baseline - segment.baseline) > 0.6 * size]


def _starts_a_column(segment: Segment, nearby: Shelves[Segment]) -> bool:
    """The white space on its left goes on above or below it."""
    x, size = segment.left, segment.size
    near = _neighbours(segment, nearby, x, 2.2)
    crossing = sum(other.left < x - 0.7 * size and other.right > x - 0.1 * size for other in near)
    starting = sum(x - 0.7 * size <= other.left for other in near)
    return starting > crossing or (bool(near) and not crossing)


def _ends_a_line(segment: Segment, nearby: Shelves[Segment]) -> bool:
    """A number at the right edge of one column is no marker for the next."""
    near = _neighbours(segment, nearby, segment.right, 1.5)
    return sum(abs(o.right - segment.right) < 2 and width(o) > 8 * o.size for o in near) >= 2


def _ends_entries(number: Segment, nearby: Shelves[Segment]) -> bool:
    """One of a column of page numbers, as in a table of contents."""
    return any(
        abs(other.right - number.right) < number.size
        and (patterns.PAGE_NUMBER.fullmatch(other.text) or patterns.LEADERS.search(other.text))
        for other in _neighbours(number, nearby, number.right, 4)
    )


def _with_drop_capitals(segments: list[Segment]) -> list[Segment]:
    """A large first letter goes to the first of the lines beside it."""
    letters = [s for s in segments if len(s.text.lstrip('“"‘')) == 1 and s.text[-1].isupper()]
    nearby = Shelves(segments if letters else ())
    replaced: dict[Segment, Segment | None] = {}
    for letter in letters:
        near = nearby.touching(
            letter.right - 3, letter.top, letter.right + 0.4 * letter.size, letter.baseline
        )
        beside = [
            s
            for s in near
            if s.size < 0.55 * letter.size
            and s.left > letter.left
            and s.baseline > letter.top + 0.15 * letter.size
        ]
        if len(beside) >= 2 and (first := min(beside, key=lambda s: s.baseline)) not in replaced:
            for word in letter.words:
                word.size, word.baseline, word.font = (
                    first.size,
                    first.baseline,
                    first.words[0].font,
                )
            whole = joined([letter, first])
            first.words[0].glued = True
            replaced[letter], replaced[first] = None, Segment(whole.words, whole.order)
            for line in beside:
                line.left = letter.left
    return [kept for segment in segments if (kept := replaced.get(segment, segment))]
