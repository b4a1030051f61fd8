"""A table's lines to its rows: which lines start a record, and which only wrap one."""

import re
from bisect import bisect_right
from collections import Counter
from itertools import groupby, pairwise
from statistics import median

from docparse.language.amounts import is_numeric
from docparse.layout import markers, patterns
from docparse.layout.geometry import width
from docparse.layout.measures import MID_LETTER, NEARLY_ALL, SHORT_LINE, SPACE
from docparse.layout.tables.amounts import is_amount
from docparse.layout.tables.columns import Piece
from docparse.layout.tables.measures import CELLS_OF_A_ROW, FEWEST_ROWS, WIDEST_WRAP
from docparse.layout.tables.rules import TableRules

Line = list[Piece]
Row = list[Line]

_CODE = re.compile(r"(?!.*[^\W\d]{3})[^(].*\d.*(?<![,/-])")  # has digits, but no word
_DIGITS = re.compile(r"\d+")
_VALUE = re.compile(r"[<>≤≥±~+\-−–$€£]? ?\d")

# A number with its sign, its unit and perhaps its like in brackets; unlike a date, time or code.
_QUANTITY = re.compile(
    r"[<>≤≥±~+\-−–$€£]? ?(?:\d{1,3}(?:,\d{3})*|\d{1,5})(?:[.,]\d+)?"
    r" ?[%°℃A-Za-zµμΩΩ]{0,3}(?: \([\d.]+\))?"
)
_JOINERS = frozenset(("and", "of", "or", "for", "the", "to", "in"))
_USED_ROOM = 0.8  # of the way from the labels to the first figures, before a label wraps
_MANY_RECORDS = 4  # between two rules
_FEW_CLASHES = 0.15  # of the close pairs of lines, that may each have a value in one column
_LEAST_PITCH = 0.85  # font sizes: nearer lines are in different cells of one row
_LOOSEST_WRAP = 1.45  # font sizes: a table's least pitch, if that is the pitch within cells
_PITCH_SLACK = 0.15  # font sizes by which one pitch varies
_CLOSE_BELOW = 0.35  # font sizes of blank space between the lines of a cell
_LONG_LABEL = 14  # font sizes: a label this wide may wrap onto an indented line
_CELL_PADDING = 1.5  # font sizes that stay free at the end of a full line


def level_of(line: Line) -> float:
    """Returns the height of the middle of the line's small letters."""
    return median(piece.segment.baseline - MID_LETTER * piece.segment.size for piece in line)


def bands_of(lines: list[Line], rule_heights: list[float]) -> list[list[Line]]:
    """Groups the lines by the two rules that they lie between."""
    return [
        list(band)
        for _, band in groupby(lines, lambda line: bisect_right(rule_heights, level_of(line)))
    ]


def find_rows(bands: list[list[Line]], rules: TableRules) -> list[Row]:
    """Returns the rows of a table's body, given its lines from one rule to the next."""
    finder = _RowFinder(bands, rules)
    return [row for band in bands for row in finder.rows_of(band)]


class _RowFinder:
    """Finds the rows of a table's body, given its lines from one rule to the next."""

    def __init__(self, bands: list[list[Line]], rules: TableRules) -> None:
        lines = [line for band in bands for line in band]
        orders = [[piece.segment.order for line in band for piece in line] for band in bands]
        in_turn = sum(max(a) < min(b) for a, b in pairwise(orders))
        self._are_drawn_in_turn = 2 * in_turn >= len(bands)
        # Whether a rule is expected between any two rows.
        with_figures = [sum(any(map(_is_amount, line[1:])) for line in band) for band in bands]
        are_edges = rules.are_edges or with_figures.count(1) > NEARLY_ALL * len(bands)
        self._is_ruled = is_ruled = are_edges and (rules.draw_cells or len(bands) >= FEWEST_ROWS)
        self._widest: dict[int, float] = {}
        for piece in (piece for line in lines for piece in line if piece.first == piece.last):
            self._widest[piece.first] = max(self._widest.get(piece.first, 0), width(piece.segment))
        labelled = [line for line in lines if line[0].first == 0 and len(line) > 1]
        with_amounts = sum(any(map(_is_amount, line[1:])) for line in labelled)
        # In such a ledger, a text that has no amount belongs to the entry above.
        self._amounts_come_first = with_amounts > max(FEWEST_ROWS, NEARLY_ALL * len(labelled))
        if not is_ruled and labelled and all(_is_figure(line[1]) for line in labelled[:2]):
            # The longest label need not be long enough to wrap.
            room = min(line[1].segment.left - line[0].segment.left for line in labelled)
            self._widest[0] = max(self._widest.get(0, 0), _USED_ROOM * room)

    def rows_of(self, band: list[Line]) -> list[Row]:
        if self._is_ruled and not self._holds_records(band):
            return [row for part in _at_fresh_starts(band) for row in at_stacked_values(part)]
        pitches = [level_of(b) - level_of(a) for a, b in pairwise(band)]
        tight = self._tight_pitch(band, pitches)
        rows = [[band[0]]]
        for line, pitch in zip(band[1:], pitches, strict=True):
            if self._continues(rows[-1], line, pitch, tight):
                rows[-1].append(line)
            else:
                rows.append([line])
        return rows

    def _holds_records(self, band: list[Line]) -> bool:
        """Tells whether several rows stand between two rules."""
        full = [line for line in band if len(line) > 1]
        is_by_cells = self._are_drawn_in_turn and _is_by_cells(band)
        is_figure = _is_amount if is_by_cells or len(full) < _MANY_RECORDS else _is_figure
        labelled = [
            line
            for line in full
            if any(map(is_figure, line[1:])) and not is_aside(line[0].segment.text)
        ]
        first = min(line[0].first for line in band)
        keyed = [line for line in full if line[0].segment.text.endswith(":")]
        if (
            sum(line[0].first == first for line in {*map(tuple, labelled + keyed)}) >= 2
            or len(labelled) >= _MANY_RECORDS
        ):
            return True
        # Records of words fill the same columns, and start afresh in them.
        fresh = [line for line in full if not any(p.segment.text[0].islower() for p in line[:2])]
        shapes = Counter(tuple(p.first for p in line if p.first > first) for line in fresh)
        is_regular = 2 * max(shapes.values(), default=0) > len(band)
        columns = {piece.first for line in band for piece in line}
        complete = [line for line in fresh if len(line) == len(columns)]
        if sum(_VALUE.match(line[-1].segment.text) is not None for line in complete) > 1:
            return not any(runs_on(piece.segment.text) for line in complete for piece in line)
        size = band[0][0].segment.size
        is_spaced = all(level_of(b) - level_of(a) > WIDEST_WRAP * size for a, b in pairwise(band))
        return (
            is_regular
            and not is_by_cells
            and (is_spaced or len(fresh) >= _MANY_RECORDS or len(fresh) == len(band) >= FEWEST_ROWS)
        )

    @staticmethod
    def _tight_pitch(band: list[Line], pitches: list[float]) -> float | None:
        """Returns the pitch that parts rows from wrapped lines, if rows stand further apart."""
        size = band[0][0].segment.size
        steps = sorted(pitch for pitch in pitches if pitch > _LEAST_PITCH * size)
        if len(steps) < 2 or steps[0] > _LOOSEST_WRAP * size:
            return None
        limit = steps[0] + _PITCH_SLACK * size
        close = [
            (a, b) for (a, b), pitch in zip(pairwise(band), pitches, strict=True) if pitch <= limit
        ]
        clashes = sum(_figures_clash([a], b) for a, b in close)
        return (
            limit
            if len(close) < NEARLY_ALL * len(pitches) and clashes <= _FEW_CLASHES * len(close)
            else None
        )

    def _continues(self, row: Row, line: Line, pitch: float, tight: float | None) -> bool:
        """Tells whether the line, `pitch` below the last, wraps the row."""
        size = line[0].segment.size
        if _figures_clash(row, line):
            return False
        above = {piece.first: piece for earlier in row for piece in earlier}
        below = [(above[piece.first], piece) for piece in line if piece.first in above]
        if pitch < _LEAST_PITCH * size:  # centred beside taller cells
            return not below or all(
                self._wraps(a, b) or b.segment.top - a.segment.bottom < _CLOSE_BELOW * size
                for a, b in below
            )
        if any(a.last != b.last for a, b in below) and not line[0].segment.text[0].islower():
            return False
        if self._amounts_come_first and len(line) == len(below) == 1 < len(above) and line[0].first:
            return pitch < _LOOSEST_WRAP * size
        goes_on = set(above) == {0} and line[0].first == 0 and line[0].segment.text[0].islower()
        if tight is not None and pitch > tight and not goes_on:
            return False
        if pitch > WIDEST_WRAP * size:
            return False
        if not below:
            return tight is not None
        has_label = line[0].first == 0
        upper, lower = below[0]
        if has_label and 0 in above:
            if (
                upper.segment.text.endswith(":")
                or upper.segment.words[-1].font.bold != lower.segment.words[0].font.bold
            ):
                return False
            if len(line) > 1 and len(above) > 1:
                runs_on = sum(self._wraps(a, b) for a, b in below)
                starts_lower = above[0].segment.text[0].islower() and len(row) == 1
                return (runs_on == len(below) and not starts_lower) or (
                    tight is not None and runs_on > 0
                )
            if (
                len(above) == 1
                and len(line) > 1
                and self._is_full(upper, lower)
                and lower.segment.left > upper.segment.left + SPACE * size
                and width(upper.segment) > _LONG_LABEL * size
            ):
                return True
            return self._wraps(upper, lower) or (tight is not None and self._is_full(upper, lower))
        return (
            tight is not None
            or any(self._wraps(a, b) for a, b in below)
            or (
                len(line) == 1
                and self._is_full(upper, lower)
                and width(upper.segment) > SHORT_LINE * size
            )
        )

    def _is_full(self, upper: Piece, lower: Piece) -> bool:
        """Tells whether the first word of `lower` had no room on the line above."""
        needed = (
            width(upper.segment)
            + width(lower.segment.words[0])
            + _CELL_PADDING * upper.segment.size
        )
        return needed > self._widest.get(upper.first, 0)

    def _wraps(self, upper: Piece, lower: Piece) -> bool:
        """Tells whether the wording or the type shows that `lower` goes on with `upper`."""
        before, after = upper.segment.text, lower.segment.text
        if runs_on(before):
            return True
        if patterns.ASIDE.fullmatch(after) and lower.segment.size < upper.segment.size:
            return True
        return (
            is_aside(after) and not markers.ENUMERATOR.match(after) and self._is_full(upper, lower)
        )


def _is_by_cells(band: list[Line]) -> bool:
    """Whether it is drawn one column after the other, as the cells of one row are."""
    by_lines = [piece for line in band for piece in line]
    drawn = sorted(by_lines, key=_order)
    steps_back = sum(a.first > b.last for a, b in pairwise(drawn))
    return drawn != by_lines and steps_back < sum(len(line) > 1 for line in band) / 2


def _at_fresh_starts(band: list[Line]) -> list[Row]:
    """Cuts the band at a section's label, and where all columns start anew after a blank line."""
    columns = {piece.first for line in band for piece in line}
    rows = [[band[0]]]
    for above, line in pairwise(band):
        if _opens_section(line, above) or (
            len(line) == len(columns) > 1
            and level_of(line) - level_of(above) > WIDEST_WRAP * line[0].segment.size
            and any(earlier[0].first == line[0].first for earlier in rows[-1])
            and all(piece.segment.text[0].isalnum() for piece in line)
            and not any(is_aside(piece.segment.text) for piece in line)
        ):
            rows.append([])
        rows[-1].append(line)
    return rows


def _opens_section(line: Line, above: Line) -> bool:
    """Tells whether it is a bold label by itself, under a plain one that has amounts."""
    is_bold, was_bold = (one[0].segment.words[0].font.bold for one in (line, above))
    is_complete = above[0].first == 0 and any(map(_is_amount, above[1:]))
    return _opens_label(line) and is_bold and not was_bold and is_complete


def at_stacked_values(band: list[Line]) -> list[Row]:
    """Cuts a ruled row where a value stands under another, each with a condition of its own."""
    rows: list[Row] = [[]]
    taken: set[int] = set()  # the columns in which the last row has a value
    since = 0  # the lines after its last value
    for line in band:
        values = {p.first for p in line if p.first and _QUANTITY.fullmatch(p.segment.text)}
        coded = {p.first for p in line if p.first and _CODE.fullmatch(p.segment.text)}
        if len(coded) >= CELLS_OF_A_ROW:  # so many cells do not wrap alike
            values |= coded
        if values & taken:
            # A label of its own may stand just above the value.
            waiting = rows[-1][len(rows[-1]) - since :]
            count = next((i for i, one in enumerate(waiting) if _opens_label(one)), since)
            del rows[-1][len(rows[-1]) - since + count :]
            rows.append(waiting[count:])
            taken = set()
        rows[-1].append(line)
        taken |= values
        since = 0 if values else since + 1
    return rows


def _opens_label(line: Line) -> bool:
    return len(line) == 1 and line[0].first == 0 and line[0].segment.text[0].isupper()


def _order(piece: Piece) -> int:
    return piece.segment.order


def runs_on(text: str) -> bool:
    """Tells whether a line ends in a way that needs a next one."""
    return len(text) > 2 and (text[-1] in ",-/&" or text.rpartition(" ")[2] in _JOINERS)


def is_aside(text: str) -> bool:
    """Tells whether a text starts as the rest of another does: in lower case or a bracket."""
    return text[:1].islower() or text.startswith(("(", "[", "&"))


def _is_amount(piece: Piece) -> bool:
    return is_amount(piece.segment.text)


def _is_figure(piece: Piece) -> bool:
    return is_numeric(piece.segment.text)


def _figures_clash(row: Row, line: Line) -> bool:
    """Tells whether the line has a value under another, which starts a row: a cell holds one."""
    taken = {(piece.first, _form_of(piece)) for earlier in row for piece in earlier}
    return any((form := _form_of(piece)) and (piece.first, form) in taken for piece in line)


def _form_of(piece: Piece) -> str:
    """Returns what values of its kind have in common: all but their digits. Words have no form."""
    form, count = _DIGITS.subn("0", piece.segment.text)
    return "0" if _is_figure(piece) else form * (count > 1)
