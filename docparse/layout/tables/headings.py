"""Which columns each heading stands over, and the rows that the headings make."""

from bisect import bisect

from docparse.layout.geometry import centre_x, overlap_across, width
from docparse.layout.tables.columns import Piece
from docparse.layout.tables.rows import Line, Row, bands_of, level_of
from docparse.layout.tables.rules import TableRules
from docparse.page import Box

Columns = list[tuple[float, float]]  # the left and right of each one's text

_OFF_CENTRE = 0.2  # of a group's width, between its centre and its heading's
_RULE_REACH = 2.4  # font sizes from a heading down to its own rule
_UNDERLINES = 0.8  # of a heading's width lies over that rule
_CENTRED = 2  # font sizes between the centres of a heading and the whole table
_MOST_WIDENED = 8  # columns on each side
_PER_COLUMN = 0.1  # font sizes in favour of a wider span


def header_rows(
    lines: list[Line], rules: TableRules, between: list[float], columns: Columns
) -> list[Row]:
    """Groups the lines into rows: a new one starts where the columns are spanned differently."""
    _span_columns(lines, rules, columns)
    rows: list[Row] = []
    for band in bands_of(lines, between):
        rows.append([])
        for line in band:
            above = [piece for earlier in rows[-1] for piece in earlier]
            if any(_stands_over(piece, line, bool(rules.run_through(line))) for piece in above):
                rows.append([])
            rows[-1].append(line)
    return rows


def _stands_over(heading: Piece, line: Line, is_ruled: bool) -> bool:
    """Tells whether the line has other headings under this one, and not its next line."""
    under = [p for p in line if heading.first <= p.last and p.first <= heading.last]
    is_other = any((p.first, p.last) != (heading.first, heading.last) for p in under)
    return is_other and (len(under) > 1 or not is_ruled)


def _span_columns(lines: list[Line], rules: TableRules, columns: Columns) -> None:
    """Widens each heading to the columns that it stands over."""
    for index, line in enumerate(lines[:-1]):
        if walls := rules.run_through(line):
            _span_to_rules(line, walls, columns)
        elif not (_span_equal_groups(line, lines[-1], columns)):
            for piece in line:
                _widen(piece, line, lines[index + 1 :], rules.level, columns)
    if not any(map(rules.run_through, lines)):
        _cover_bare_columns(lines, columns)


def _span_to_rules(line: Line, walls: list[float], columns: Columns) -> None:
    """Widens a heading that is alone and centred between two upright rules to all their columns."""
    places = [bisect(walls, centre_x(piece.segment)) for piece in line]
    for piece, place in zip(line, places, strict=True):
        own = [i for i, column in enumerate(columns) if bisect(walls, sum(column) / 2) == place]
        if len(own) > 1 and own[0] and places.count(place) == 1:
            centre = (columns[own[0]][0] + columns[own[-1]][1]) / 2
            if abs(centre - centre_x(piece.segment)) < _CENTRED * piece.segment.size / 2:
                piece.first, piece.last = min(own[0], piece.first), max(own[-1], piece.last)


def _span_equal_groups(line: Line, last: Line, columns: Columns) -> bool:
    """Sets each heading over one group of repeated headings, such as years, if they fit."""
    groups, below = ([piece for piece in one if piece.first] for one in (line, last))
    if not groups or len(below) % len(groups) or len(below) < 2 * len(groups):
        return False
    step = len(below) // len(groups)
    texts = [piece.segment.text for piece in below]
    spans = [(below[i].first, below[i + step - 1].last) for i in range(0, len(below), step)]
    extents = [Box(columns[first][0], 0, columns[end][1], 0) for first, end in spans]
    fits = all(
        abs(centre_x(piece.segment) - centre_x(extent)) < _OFF_CENTRE * width(extent)
        for piece, extent in zip(groups, extents, strict=True)
    )
    if len(groups) < 2 or texts[step:] != texts[:-step] or not fits:
        return False
    for piece, span in zip(groups, spans, strict=True):
        piece.first, piece.last = span
    return True


def _cover_bare_columns(lines: list[Line], columns: Columns) -> None:
    """Widens a heading that serves two columns, such as a change and its percentage."""
    pieces = [piece for line in lines for piece in line]
    for bare in range(2, len(columns)):
        if any(piece.first <= bare <= piece.last for piece in pieces):
            continue
        neighbours = [piece for piece in pieces if piece.first == piece.last == bare - 1]
        left, right = columns[bare - 1]
        if neighbours and all(centre_x(p.segment) > (left + 2 * right) / 3 for p in neighbours):
            for piece in neighbours:
                piece.last = bare


def _widen(piece: Piece, line: Line, below: list[Line], rules: list[Box], columns: Columns) -> None:
    """Widens a heading to the columns that its short rule covers, or that it is centred over."""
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
    if (
        len(line) == 1
        and abs(centre_x(segment) - columns[0][0] - whole / 2) < _CENTRED * segment.size
    ):
        low = 0
    for rule in rules:
        if (
            segment.baseline < rule.top < segment.baseline + _RULE_REACH * segment.size
            and rule.top < level_of(below[-1])
            and overlap_across(rule, segment) > _UNDERLINES * width(segment)
        ):
            covered = [
                i
                for i, (left, right) in enumerate(columns)
                if rule.left < (left + right) / 2 < rule.right and (i or not low)
            ]
            between = (other for other in below if level_of(other) < rule.top)
            is_own = all(sum(p.first in covered for p in other) < 2 for other in between)
            if covered and is_own and low <= covered[0] and covered[-1] <= high:
                piece.first, piece.last = min(covered[0], piece.first), max(covered[-1], piece.last)
                return
    low = max(low, 1)
    if piece.first in (0, piece.last):
        return
    options = [
        (first, last)
        for first in range(max(low, piece.first - _MOST_WIDENED), piece.first + 1)
        for last in range(piece.last, min(high, piece.last + _MOST_WIDENED) + 1)
    ]
    if options:
        piece.first, piece.last = min(
            options,
            key=lambda span: (
                abs((columns[span[0]][0] + columns[span[1]][1]) / 2 - centre_x(segment))
                + _PER_COLUMN * segment.size * (span[0] - span[1])
            ),
        )
