"""Cuts a form's frame along its rules, into boxes in reading order and the tables among them."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from math import dist
from typing import NamedTuple

from docparse.layout.forms.entries import with_entries, with_room
from docparse.layout.forms.measures import SAME_RULE
from docparse.layout.forms.pieces import Piece, blank, is_data
from docparse.layout.geometry import Placed, around, centre_y, height, runs_of, width
from docparse.layout.survey import Survey
from docparse.layout.survey.ruling import Ruling
from docparse.page import Box

_WHOLE = 0.9  # of a box's side, that a rule spans to divide it
_PARTLY = 0.45  # suffices where no rule spans that much
_FEWEST_ROWS = 3  # of a table, unless it is a header and one row of values
_SHARED_WALLS = 0.75  # of the upright rules of two rows of one table
_MOST_LABELLED = 0.4  # of a table's filled cells
_TALLEST_HEADER = 6  # font sizes that the header of a short table takes
_MARGIN = 3  # font sizes: so narrow an empty cell is a frame's margin
_DEEPEST = 12  # boxes within boxes
_INSET = 2  # points: a rule must run so far inside a piece to cross it
_PAIRS = re.compile("(?:LA)+|(?:TL)+")  # the roles of cells, if each label has one answer


class Part(NamedTuple):
    """A box of a frame, or a table in it, with the pieces that stand there."""

    box: Box
    pieces: list[Piece]
    is_table: bool = False

    @property
    def has_label(self) -> bool:
        return any(piece.is_label for piece in self.pieces)

    @property
    def is_field(self) -> bool:
        """Whether it holds both a label and a place for the answer."""
        return self.has_label and any(p.kind != "text" for p in self.pieces)


class FrameCutter:
    """Cuts a frame into parts. `is_flat` says that values are among the page's own text."""

    def __init__(self, ruling: Ruling, survey: Survey, *, is_flat: bool) -> None:
        self._level = ruling.level
        self._upright = [_flipped(rule) for rule in ruling.upright]
        self._survey, self._is_flat = survey, is_flat

    def parts(self, part: Part, depth: int = 0) -> list[Part]:
        """Returns the boxes and the tables within a part, in reading order."""
        for share in (_WHOLE, _PARTLY) if part.pieces and depth < _DEEPEST else ():
            groups = self._grouped_bands(part, share)
            if len(groups) < 2 and not groups[0].is_table:
                groups = self._with_shared_rows(self._with_labels(self._columns(part, share)))
            if len(groups) > 1 or groups[0].is_table:
                return [
                    inner
                    for group in groups
                    for inner in ([group] if group.is_table else self.parts(group, depth + 1))
                ]
        return [self._cell(part)]

    def cells(self, table: Part) -> list[Part]:
        """Returns a table's cells as fields: row by row, or each header with its one value."""
        bands = self._cut(table, _WHOLE, is_upright=False)
        if len(bands) == 2 and len(columns := self._columns(table)) > 1:
            return list(map(self._with_value_under, columns))
        return [self._cell(one) for band in bands for one in self._with_labels(self._columns(band))]

    def _with_value_under(self, column: Part) -> Part:
        header, *rest = self._cut(column, _WHOLE, is_upright=False)
        if len(rest) != 1 or any(piece.kind != "text" for piece in rest[0].pieces):
            return column
        value = blank(rest[0].box, rest[0].pieces, self._survey.size, is_sure=False)
        return column._replace(pieces=[*header.pieces, value])

    def _cell(self, part: Part) -> Part:
        box, pieces, _ = part
        pieces = with_entries(box, pieces, self._survey) if self._is_flat else pieces
        return Part(box, with_room(box, pieces))

    def _columns(self, part: Part, share: float = _WHOLE) -> list[Part]:
        return self._cut(part, share, is_upright=True)

    def _cut(self, part: Part, share: float, *, is_upright: bool) -> list[Part]:
        """Cuts a part along the upright or the level rules that span `share` of it."""
        turned = _flipped if is_upright else _box_of
        box, places = turned(part.box), [turned(piece) for piece in part.pieces]
        cuts = _cuts(self._upright if is_upright else self._level, box, share)
        if share < _WHOLE:
            cuts = [
                y
                for y in cuts
                if not any(p.top < y - _INSET and y + _INSET < p.bottom for p in places)
            ]
            cuts = [y for y in cuts if is_upright or self._meets_wall(y, box)]
        edges = pairwise([box.top, *cuts, box.bottom])
        parts = [Part(turned(box._replace(top=top, bottom=bottom)), []) for top, bottom in edges]
        for piece, place in zip(part.pieces, places, strict=True):
            parts[bisect_right(cuts, centre_y(place))].pieces.append(piece)
        return parts

    def _meets_wall(self, y: float, box: Box) -> bool:
        """Whether an upright rule inside a box passes a height. A line to write on meets none."""
        return any(
            box.left + SAME_RULE < wall.top < box.right - SAME_RULE
            and wall.left - SAME_RULE < y < wall.right + SAME_RULE
            for wall in self._upright
        )

    def _grouped_bands(self, part: Part, share: float) -> list[Part]:
        bands = self._cut(part, share, is_upright=False)
        return list(self._grouped(bands)) if len(bands) > 1 else bands

    def _with_shared_rows(self, columns: list[Part]) -> list[Part]:
        """Joins neighbouring columns that have the same rows, so that they are read across."""
        rows = [_cuts(self._level, column.box, _WHOLE) for column in columns]
        groups = [columns[:1]]
        for column, (before, own) in zip(columns[1:], pairwise(rows), strict=True):
            is_alike = len(own) == len(before) > 1 and dist(own, before) < SAME_RULE
            groups += [] if is_alike else [[]]
            groups[-1].append(column)
        return list(map(_joined, groups)) if len(groups) > 1 else columns

    def _grouped(self, bands: list[Part]) -> Iterator[Part]:
        """Joins the rows of each table, and a band of bare values to the labels above it."""
        rows = [self._columns(band) for band in bands]
        groups: list[Part] = []
        start = 0
        while start < len(bands):
            if sides := self._titled_columns(bands[start:], rows[start:]):
                groups += sides
                start += sum(band.box.top < sides[0].box.bottom for band in bands[start:])
                continue
            end = start + 1
            while end < len(bands) and _share_walls(rows[end - 1], rows[end]):
                end += 1
            last = start + self._table_length(rows[start:end])
            if last > start:
                groups.append(_joined(bands[start:last])._replace(is_table=True))
                start = last
                continue
            if sides := self._uneven_columns(bands[start:end], rows[start:end]):
                groups, start = groups + sides, end
                continue
            band, start = bands[start], start + 1
            if (
                groups
                and not groups[-1].is_table
                and not band.has_label
                and groups[-1].box.left == band.box.left
            ):
                groups[-1] = _joined([groups[-1], band])
            else:
                groups.append(band)
        yield from groups

    def _titled_columns(self, bands: list[Part], rows: list[list[Part]]) -> list[Part]:
        """Finds fields side by side under a title each, as of a patient and of a doctor."""
        titles = rows[0]
        if len(titles) < 2 or not all(c.has_label and not self._cell(c).is_field for c in titles):
            return []
        count = 1
        while count < len(rows) and _count_shared(titles, rows[count]) == len(titles) - 1:
            count += 1
        fields = sum(
            self._field_share(row, only_sure=False) > _MOST_LABELLED and self._is_asked(row)
            for row in rows[1:count]
        )
        if fields < 2 or 2 * fields < count - 1:
            return []
        sides = self._columns(_joined(bands[:count]))
        return sides if all(sum(p.is_label for p in side.pieces) > 1 for side in sides) else []

    def _uneven_columns(self, bands: list[Part], rows: list[list[Part]]) -> list[Part]:
        """Finds columns that have rows of their own, of which some happen to end alike."""
        if len(rows) < 2 or not all(any(map(self._is_divided, row)) for row in rows):
            return []
        sides = self._with_labels(self._columns(_joined(bands)))
        return sides if len(sides) > 1 else []

    def _is_divided(self, cell: Part) -> bool:
        """Whether a box has rows of its own."""
        return len(_cuts(self._level, cell.box, _WHOLE)) > 1

    def _is_asked(self, row: list[Part]) -> bool:
        """Whether a row has a label with a colon, or with a field, as no table's cell has."""
        return any(
            p.text.endswith(":") or p.widget or p.filler
            for cell in row
            for p in self._cell(cell).pieces
        )

    def _with_labels(self, columns: list[Part]) -> list[Part]:
        """Joins each column of bare numbers, blanks or boxes to the neighbour that labels it."""
        groups: list[Part] = []
        for column in _with_boxes_leading(columns):
            last = groups[-1] if groups else None
            if not last or (last.has_label and column.has_label) or self._is_filled(last):
                groups.append(column)
                continue
            if not column.has_label and self._is_flat:
                values = [
                    blank(around([p]), [p], p.size, is_sure=False) if is_data(p) else p
                    for p in column.pieces
                ]
                if not (values or last.is_field or self._is_margin(column)):
                    values = [blank(column.box, [], self._survey.size, is_sure=False)]
                column = column._replace(pieces=values)
            elif column.has_label and any(map(is_data, last.pieces)) and self._is_filled(column):
                groups.append(column)
                continue
            groups[-1] = _joined([last, column])
        return groups

    def _is_filled(self, cell: Part) -> bool:
        """Whether a box is one field, with its label and its value."""
        if not all(piece.kind == "text" for piece in cell.pieces):
            return False
        return any(p.kind == "blank" and p.lines for p in self._cell(cell).pieces)

    def _table_length(self, rows: list[list[Part]]) -> int:
        """Counts the first of the `rows`, which share their walls, that make a table."""
        labels = [piece for cell in rows[0] for piece in cell.pieces if piece.is_label]
        if len(rows) < 2 or not labels or _PAIRS.fullmatch(self._roles(rows[0])):
            return 0
        is_tall = height(around(labels)) > _TALLEST_HEADER * labels[0].size
        if is_tall and (len(rows) < _FEWEST_ROWS or any(map(self._is_divided, rows[0]))):
            return 0
        count = 1
        while count < len(rows) and not self._are_fields(rows[count]):
            count += 1
        # A header of two lines looks like a label with its value.
        has_blanks = any(p.kind == "blank" for cell in rows[0] for p in cell.pieces)
        if self._field_share(rows[0]) > _MOST_LABELLED and (has_blanks or count <= _FEWEST_ROWS):
            return 0
        return (
            count if count >= _FEWEST_ROWS or (count == 2 and len(rows[0]) == len(rows[1])) else 0
        )

    def _roles(self, row: list[Part]) -> str:
        """Returns the role of each of a row's cells, as one letter."""
        return "".join(_role(cell) for cell in row if not self._is_margin(cell))

    def _is_margin(self, cell: Part) -> bool:
        return not cell.pieces and width(cell.box) < _MARGIN * self._survey.size

    def _field_share(self, row: list[Part], *, only_sure: bool = True) -> float:
        """Gives the share of a row's filled cells that have a label and an answer of their own."""
        cells = [self._cell(cell) for cell in row if cell.pieces]
        sure = (
            cell._replace(pieces=[p for p in cell.pieces if p.is_sure or not only_sure])
            for cell in cells
        )
        return sum(cell.is_field for cell in sure) / max(len(cells), 1)

    def _are_fields(self, row: list[Part]) -> bool:
        """Whether most cells have a label and an answer, or all have a label and room for one."""
        cells = [c for c in row if not self._is_margin(c)] or row
        return self._field_share(row) > 1 - _MOST_LABELLED or all(
            self._cell(cell).is_field for cell in cells
        )


def _role(cell: Part) -> str:
    """Returns L for a label, T for boxes to tick, A for an answer's place, and N for a number."""
    kinds = {piece.kind for piece in cell.pieces}
    if cell.has_label or kinds == {"text"}:
        return "L" if cell.has_label else "N"
    return "T" if kinds == {"tick"} else "A"


def _count_shared(above: list[Part], below: list[Part]) -> int:
    """Counts the upright rules of a row that go on in the next."""
    walls = [cell.box.left for cell in below[1:]]
    return sum(any(abs(cell.box.left - x) < SAME_RULE for x in walls) for cell in above[1:])


def _share_walls(above: list[Part], below: list[Part]) -> bool:
    few, many = sorted((len(above) - 1, len(below) - 1))
    return _count_shared(above, below) >= max(1, _SHARED_WALLS * few, many / 2)


def _with_boxes_leading(columns: list[Part]) -> Iterator[Part]:
    """Joins each column of boxes to tick to the column of their choices on its right."""
    boxes: list[Part] = []
    for column, after in zip(columns, [*columns[1:], None], strict=True):
        if after and after.has_label and _role(column) == "T":
            boxes = [column]
        else:
            yield _joined([*boxes, column])
            boxes = []


def _joined(parts: list[Part]) -> Part:
    box = Box(*parts[0].box[:2], *parts[-1].box[2:])
    return Part(box, [piece for part in parts for piece in part.pieces])


def _cuts(rules: list[Box], box: Box, share: float) -> list[float]:
    """Gives the heights within `box` at which rules span `share` of its width."""
    inner = [
        rule
        for rule in rules
        if box.top + SAME_RULE < rule.top < box.bottom - SAME_RULE
        and rule.left < box.right
        and rule.right > box.left
    ]
    cuts: list[float] = []
    for run in runs_of(inner, centre_y, SAME_RULE / 2):
        covered, reached = 0.0, box.left
        for rule in sorted(run):
            right = min(rule.right, box.right)
            covered, reached = (
                covered + max(right - max(rule.left, reached), 0),
                max(reached, right),
            )
        if covered >= share * (box.right - box.left) and not (
            cuts and run[0].top - cuts[-1] < SAME_RULE
        ):
            cuts.append(run[0].top)
    return cuts


def _box_of(place: Placed) -> Box:
    return around([place])


def _flipped(box: Placed) -> Box:
    return Box(box.top, box.left, box.bottom, box.right)
