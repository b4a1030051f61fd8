"""A table's header: how many lines it has, and the rows and spans that they make."""

import re
from itertools import pairwise, takewhile

from docparse.layout import patterns
from docparse.layout.geometry import centre, overlap_across, width
from docparse.layout.survey.segments import Segment
from docparse.layout.tables.amounts import is_measured
from docparse.layout.tables.columns import Piece
from docparse.layout.tables.rows import Line, Row, level_of
from docparse.page import Box

_YEAR = re.compile(r"\(?(?:19|20)\d\d(?:[/–-]\d{2,4})?\)?\s?\(?\w?\)?")
_MOST_LINES = 9
_FLUSH = 0.5  # in font sizes
_FAR_RIGHT = 0.6  # of the labels' width


def _has_data(line: Line) -> bool:
    values = [p.segment.text for p in line if p.first > 0]
    figures = sum(patterns.is_number(text) and not _YEAR.fullmatch(text) for text in values)
    return figures > 0.4 * len(values) and figures > 0


def _is_priced(line: Line) -> bool:
    """Bare numbers can head columns; sums of money do not."""
    return 2 * sum(is_measured(piece.segment.text) for piece in line) >= len(line)


def part_headings(
    lines: list[Line], rules: list[Box], columns: list[tuple[float, float]]
) -> list[Line]:
    """Headings can stand a mere space apart. Each has its own rule, or ends with its column."""
    head = takewhile(lambda line: not _has_data(line), lines[:_MOST_LINES])
    parted = [[part for piece in line for part in _parted(piece, rules, columns)] for line in head]
    return parted + lines[len(parted) :]


def _parted(piece: Piece, rules: list[Box], columns: list[tuple[float, float]]) -> list[Piece]:
    segment, spanned = piece.segment, range(max(piece.first, 1), piece.last + 1)
    words, slack = segment.words, _FLUSH * segment.size
    if not 1 < len(spanned) <= len(words) or piece.first == 0:
        return [piece]
    below = [
        r
        for r in rules
        if 0 < r.top - segment.baseline < segment.size and overlap_across(r, segment) > 0
    ]
    if len(below) == len(spanned):
        ends = [sum(word.right < rule.right + slack for word in words) for rule in sorted(below)]
        is_apart = all(
            not r.left < w.left < r.right < w.right - slack for r in below for w in words
        )
    else:
        ends = [sum(word.right < columns[c][1] + slack for word in words) for c in spanned]
        is_apart = all(
            words[end - 1].right > columns[c][1] - slack
            for end, c in zip(ends, spanned, strict=True)
        )
    parts = list(pairwise([0, *ends]))
    if not is_apart or ends[-1] < len(words) or any(start >= end for start, end in parts):
        return [piece]
    return [
        Piece(Segment(words[start:end], segment.order), column, column)
        for (start, end), column in zip(parts, spanned, strict=True)
    ]


def count_header_lines(lines: list[Line], full_rules: list[float]) -> int:
    """Up to the first rule across the table, or else up to the first figures."""
    levels = [level_of(line) for line in lines[: _MOST_LINES + 1]]
    first_data = next(
        (
            i
            for i, line in enumerate(lines)
            if _has_data(line) and (line[0].first == 0 or _is_priced(line))
        ),
        len(lines),
    )
    first_cells = next((i for i, line in enumerate(lines) if len(line) > 1), 0)
    ruled = [
        count
        for count in range(first_cells + 1, len(levels))
        if any(levels[count - 1] < y < levels[count] for y in full_rules)
    ]
    if ruled:
        count = ruled[0]
        if count > 1 and _are_keys_and_values(_labelled(lines[:count]), lines):
            return 0
        if count <= first_data + (not _is_priced(lines[count - 1])) and count < max(
            0.75 * len(lines), 2
        ):
            if first_data >= min(len(lines), _MOST_LINES) or _heads_all(
                lines[:count], lines[first_data]
            ):
                return count
            for later in [*ruled, first_data]:
                if count < later <= first_data and _heads_all(lines[:later], lines[first_data]):
                    return _without_labels(lines, later)
            return count
    if first_data <= min(_MOST_LINES - 3, len(lines) - 1):
        first_data = _without_labels(lines, first_data)
        if len(labelled := _labelled(lines[:first_data])) <= 2:
            return 0 if _are_keys_and_values(labelled, lines) else first_data
    is_bold = [all(piece.segment.words[0].font.bold for piece in line) for line in lines[:4]]
    return is_bold.index(False) if is_bold[0] and not all(is_bold) else 0


def _heads_all(header: list[Line], data: Line) -> bool:
    headed = {piece.first for line in header for piece in line if piece.first == piece.last}
    return all(piece.first in headed for piece in data[1:])


def _without_labels(lines: list[Line], count: int) -> int:
    """A label just above the first figures opens their section."""
    while count and all(piece.first == 0 for piece in lines[count - 1]):
        count -= 1
    return count


def _labelled(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line[0].first == 0 and len(line) > 1]


def _are_keys_and_values(top: list[Line], lines: list[Line]) -> bool:
    """The lines above the first figure may be rows like any other, whose values are words."""
    if not top or any(piece.last > 1 for line in lines for piece in line):
        return False
    pairs = [(line[0].segment, line[1].segment) for line in top]
    if any(value.words[0].font.bold for _, value in pairs):
        return False
    if all(key.words[0].font.bold or key.text.endswith(":") for key, _ in pairs):
        return True
    return len(pairs) > 1 and all(key.text[0].isupper() for key, _ in pairs)


def header_rows(
    lines: list[Line], floor: float, rules: list[Box], columns: list[tuple[float, float]]
) -> list[Row]:
    """Lines make one row until a piece spans the columns of those below it."""
    rules = [rule for rule in rules if rule.top < floor]
    for line in lines:
        _move_off_the_labels(line, columns)
    for index, line in enumerate(lines):
        if line is lines[-1] or not _span_equal_groups(line, lines[-1]):
            for piece in line:
                _widen(piece, line, lines[index + 1 :], rules, columns)
    rows: list[Row] = []
    for line in lines:
        above = [piece for earlier in (rows[-1] if rows else ()) for piece in earlier]
        if not rows or any(
            a.first <= b.last and b.first <= a.last and (a.first, a.last) != (b.first, b.last)
            for a in above
            for b in line
        ):
            rows.append([])
        rows[-1].append(line)
    return rows


def _move_off_the_labels(line: Line, columns: list[tuple[float, float]]) -> None:
    """Long labels can reach under the first column's heading."""
    first, (left, right) = line[0], columns[0]
    is_far_right = first.segment.left > left + _FAR_RIGHT * (right - left)
    if first.first == 0 and is_far_right and len(line) > 1 and line[1].first > 1:
        first.first, first.last = 1, max(first.last, 1)


def _span_equal_groups(line: Line, last: Line) -> bool:
    """Headings that repeat, as years do, form groups; each of these stands over one."""
    groups, below = ([piece for piece in one if piece.first] for one in (line, last))
    if not groups or len(below) % len(groups) or len(below) < 2 * len(groups):
        return False
    step = len(below) // len(groups)
    texts = [piece.segment.text for piece in below]
    spans = [(below[i].first, below[i + step - 1].last) for i in range(0, len(below), step)]
    fits = all(a <= p.first and p.last <= b for p, (a, b) in zip(groups, spans, strict=True))
    if len(groups) < 2 or texts[step:] != texts[:-step] or not fits:
        return False
    for piece, span in zip(groups, spans, strict=True):
        piece.first, piece.last = span
    return True


def _widen(
    piece: Piece,
    line: Line,
    below: list[Line],
    rules: list[Box],
    columns: list[tuple[float, float]],
) -> None:
    """A heading spans the columns that its own short rule covers, or that it is centred over."""
    segment = piece.segment
    others = [other for other in line if other is not piece]
    low = max(
        (other.last + 1 for other in others if other.last < piece.first),
        default=min(piece.first, 1),
    )
    high = min(
        (other.first - 1 for other in others if other.first > piece.last), default=len(columns) - 1
    )
    whole = columns[-1][1] - columns[0][0]
    for rule in rules:
        if (
            segment.baseline < rule.top < segment.baseline + 2.4 * segment.size
            and (not below or rule.top < level_of(below[-1]))
            and width(rule) < 0.97 * whole
            and overlap_across(rule, segment) > 0.8 * width(segment)
        ):
            covered = [
                i
                for i, (left, right) in enumerate(columns)
                if rule.left < (left + right) / 2 < rule.right
            ]
            between = (other for other in below if level_of(other) < rule.top)
            is_own = all(sum(p.first in covered for p in other) < 2 for other in between)
            is_own &= bool(below) or len(covered) == 2  # a change, and its percentage
            if covered and is_own and low <= covered[0] and covered[-1] <= high:
                piece.first, piece.last = min(covered[0], piece.first), max(covered[-1], piece.last)
                return
    if piece.first in (0, piece.last) or not below:
        return
    options = [
        (first, last)
        for first in range(max(low, piece.first - 8), piece.first + 1)
        for last in range(piece.last, min(high, piece.last + 8) + 1)
    ]
    if options:
        piece.first, piece.last = min(
            options,
            key=lambda span: (
                abs((columns[span[0]][0] + columns[span[1]][1]) / 2 - centre(segment))
                + 0.1 * segment.size * (span[0] - span[1])
            ),
        )
