"""Segments to lines, once tables and figures have taken theirs."""

from collections.abc import Iterable

from docparse.language.amounts import is_numeric
from docparse.language.labels import CAPTION, is_division, is_page_number
from docparse.layout import patterns
from docparse.layout.geometry import BoxIndex, centre_x
from docparse.layout.markers import MARKER, SECTION_NUMBER
from docparse.layout.measures import FLUSH, LINE_PITCH, NEXT_LINE, SAME_LINE, SPACE, TOUCHING
from docparse.layout.survey.segments import Segment, join_across, joined, link_across
from docparse.layout.typography import DISPLAY, HEADLINE
from docparse.page import Box

_AFTER_MARKER = 4.5  # font sizes from a bullet or a number to its text; twice if drawn in turn
_AFTER_COLON = 14  # font sizes from a label's colon to its value
_AFTER_NAME = 6  # font sizes from "Table 2" or "Article 3" to its title
_BEFORE_PRICE = 25  # font sizes from a dish to its price
_NARROWEST_GUTTER = 0.8  # font sizes between columns of running text
_BETWEEN_SIZES = 0.6  # font sizes: the widest gap within a line that changes its size
_WIDEST_GAP = 2.5  # font sizes within a line
_WITHIN_SENTENCE = 3  # font sizes: room for an icon
_WIDEST_STRETCH = 8  # font sizes that a space grows to in a narrow, justified column
_CHANNEL = 0.7  # font sizes of white space that a column has on its left
_TWO_LINES = 2.2  # font sizes above and below, in which a column's edge must show
_FEW_LINES = 4  # font sizes above and below, in which the next page number must stand
_AFTER_DROP_CAPITAL = 0.4  # of its own size, to the lines beside it
_KERNING = 3  # points by which those lines may reach into it
_DRAWN_NEARBY = 60  # words apart in the drawing order
_LEADER_TAIL = 9  # characters at a segment's end that are searched for leaders


def find_lines(
    segments: list[Segment], prose: dict[Segment, int], walls: Iterable[Box] = ()
) -> list[Segment]:
    """Joins segments to lines. Only a number reaches its text across one of the `walls`."""
    segments = _with_drop_capitals(segments)
    link_across(segments)
    nearby, upright = BoxIndex(segments), BoxIndex(walls)

    def belong_together(a: Segment, b: Segment) -> bool:
        size = max(a.size, b.size)
        gap = (b.left - a.right) / size
        is_drawn_next = b.order == a.order + len(a.words)
        if abs(a.baseline - b.baseline) > SAME_LINE * size:
            return gap < SPACE
        if not a.text.strip("*†‡:") or MARKER.fullmatch(a.text) or SECTION_NUMBER.fullmatch(a.text):
            if size > HEADLINE * b.size and a.text[0].isalnum():
                return gap < _BETWEEN_SIZES
            return gap < _AFTER_MARKER * (1 + (is_drawn_next and not a.text.isdigit()))
        is_name = CAPTION.fullmatch(a.text) or is_division(a.text.rstrip(".:"))
        if not is_name and upright.touching(a.right, a.top, b.left, a.baseline):
            return False
        if a.text.endswith(":") and b.size > a.size and is_numeric(b.text):
            return gap < _AFTER_COLON  # a key figure
        if size > DISPLAY * min(a.size, b.size):
            return gap < _BETWEEN_SIZES
        if patterns.LEADERS.search(a.text[-_LEADER_TAIL:]) or patterns.LEADERS.match(b.text):
            return True
        if b in prose and gap > _NARROWEST_GUTTER:
            if _starts_a_column(b, nearby):
                return False
            if a in prose:
                return gap < _WITHIN_SENTENCE and is_drawn_next
        if a.text.endswith(":") and a not in prose:
            return gap < _AFTER_COLON and (is_drawn_next or not _starts_a_column(b, nearby))
        if is_name:
            return gap < _AFTER_NAME
        if patterns.PRICE.fullmatch(b.text) and not patterns.PRICE.fullmatch(a.words[-1].text):
            return is_drawn_next or (gap < _BEFORE_PRICE and not _has_its_own_text(b, nearby))
        if is_page_number(b.text) and _ends_entries(b, nearby):
            return True
        if is_drawn_next and a.words[-1].font == b.words[0].font:
            if gap < _WIDEST_STRETCH and _is_justified(a, b, nearby):
                return True
            if b.text[0].islower():
                return gap < _WITHIN_SENTENCE
        is_drawn_nearby = abs(b.order - a.order) < _DRAWN_NEARBY
        return gap < (_WIDEST_GAP if is_drawn_nearby else 1) and not _starts_a_column(b, nearby)

    return join_across(segments, belong_together)


def _neighbours(
    segment: Segment, nearby: BoxIndex[Segment], x: float, reach: float
) -> list[Segment]:
    size = segment.size
    near = nearby.touching(
        x - size, segment.top - reach * size, x + size, segment.bottom + reach * size
    )
    return [other for other in near if abs(other.baseline - segment.baseline) > NEXT_LINE * size]


def _starts_a_column(segment: Segment, nearby: BoxIndex[Segment]) -> bool:
    """Tells whether the white space on its left goes on above or below it."""
    x, size = segment.left, segment.size
    near = _neighbours(segment, nearby, x, _TWO_LINES)
    crossing = sum(
        other.left < x - _CHANNEL * size and other.right > x - TOUCHING * size for other in near
    )
    starting = sum(x - _CHANNEL * size <= other.left for other in near)
    return starting > crossing or (bool(near) and not crossing)


def _is_justified(a: Segment, b: Segment, nearby: BoxIndex[Segment]) -> bool:
    """Tells whether they share a line that was stretched to end where its neighbour does."""
    if len(b.words) != 1:
        return False
    last = b
    while (after := last.following) and after.order == last.order + len(last.words):
        last = after
    return any(
        line.left < a.right
        and abs(line.right - last.right) < FLUSH * b.size
        and (b.text[0].islower() or not patterns.ends_sentence(line.text))
        for line in _neighbours(b, nearby, b.left, LINE_PITCH)
        if line.baseline < b.baseline or b.text[0].islower()
    )


def _has_its_own_text(price: Segment, nearby: BoxIndex[Segment]) -> bool:
    """Tells whether it opens a line, as a clause's number does, or is centred under one."""
    after = price.following
    if after is not None and after.left - price.right < _AFTER_MARKER * price.size:
        return True
    near = _neighbours(price, nearby, price.left, LINE_PITCH)
    return any(
        line.is_wordy and abs(centre_x(line) - centre_x(price)) < price.size for line in near
    )


def _ends_entries(number: Segment, nearby: BoxIndex[Segment]) -> bool:
    """Tells whether it is one of a column of page numbers, as in a table of contents."""
    near = _neighbours(number, nearby, number.right, _FEW_LINES)
    return any(is_page_number(other.text) or patterns.LEADERS.search(other.text) for other in near)


def _with_drop_capitals(segments: list[Segment]) -> list[Segment]:
    """Joins each large first letter to the first of the lines beside it."""
    letters = [s for s in segments if len(s.text.lstrip('“"‘')) == 1 and s.text[-1].isupper()]
    nearby = BoxIndex(segments if letters else ())
    replaced: dict[Segment, Segment | None] = {}
    for letter in letters:
        near = nearby.touching(
            letter.right - _KERNING,
            letter.top,
            letter.right + _AFTER_DROP_CAPITAL * letter.size,
            letter.baseline,
        )
        beside = [s for s in near if HEADLINE * s.size < letter.size and s.left > letter.left]
        if len(beside) >= 2 and (first := min(beside, key=lambda s: s.baseline)) not in replaced:
            for word in letter.words:
                word.size, word.baseline = first.size, first.baseline
                word.font = first.words[0].font
            whole = joined([letter, first])
            first.words[0].glued = True
            replaced[letter], replaced[first] = None, Segment(whole.words, whole.order)
            for line in beside:
                line.left = letter.left
    return [kept for segment in segments if (kept := replaced.get(segment, segment))]
