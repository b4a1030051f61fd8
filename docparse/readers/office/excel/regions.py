"""Finds the separate tables and texts on a sheet. Every filled cell lands in exactly one."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

from docparse.readers.office.excel.cells import Area, Rows, SheetCell

_MAX_GAP = 2  # empty rows inside one table
_MAX_TITLE_LINES = 5  # lone cells above each other that are text, beside a wider table
_MAX_PREAMBLE_LINES = 10  # short lines between a title and a table's header
_LONGEST_MEAN_VALUE = 60  # characters in the cells of a lone column; more make it running text
_MAX_DEPTH = 4  # of tables beside and under each other

Row = dict[int, SheetCell]


@dataclass
class Region:
    rows: Rows  # in order
    is_table: bool


class RegionFinder:
    def __init__(self, merged: list[Area], spacers: list[tuple[int, int]]) -> None:
        self._merged = {(area.top, area.left): area for area in merged}
        self._merged_rows = {area.top for area in merged}
        self._spacers = spacers

    def find(self, rows: Rows, depth: int = 0) -> Iterator[Region]:
        """Cuts on empty rows, takes titles off the top, cuts on empty columns, and repeats."""
        bands = _rejoined(self._bands(rows))
        has_wide_table = any(len(row) > 1 for row in rows.values())
        for band in bands:
            for number in self._title_rows(band):
                yield Region({number: band.pop(number)}, is_table=False)
            columns = _columns(band)
            pieces = self._side_by_side(band, columns) if depth < _MAX_DEPTH else [band]
            if len(pieces) == 1:
                if preamble := {n: band.pop(n) for n in self._preamble(band, columns)}:
                    yield from self.find(preamble, depth + 1)
                yield Region(band, not _is_text(band, has_wide_table))
                continue
            for piece in pieces:
                yield from self.find(piece, depth + 1)

    def _bands(self, rows: Rows) -> list[Rows]:
        bands: list[Rows] = []
        reach = -1
        for number in sorted(rows):
            if number > reach + 1:
                bands.append({})
            bands[-1][number] = rows[number]
            reach = max(reach, number)
            for area in self._merges(number, rows[number]) if self._merged else ():
                reach = max(reach, area.bottom)
        return bands

    def _merges(self, number: int, row: Row) -> list[Area]:
        """The merged areas that start in the row's filled cells."""
        if number not in self._merged_rows:
            return []
        return list(filter(None, (self._merged.get((number, column)) for column in row)))

    def _title_rows(self, band: Rows) -> list[int]:
        """The lone cells above the first row with several, unless they belong to the header."""
        first = next((number for number, row in band.items() if len(row) > 1), None)
        if first is None or first == next(iter(band)):
            return []
        columns = _columns(band)
        titles = []
        for number, row in band.items():
            if number == first:
                break
            column, merge = min(row), next(iter(self._merges(number, row)), None)
            if merge and merge.bottom >= first:
                break
            if column > columns[0] and number == first - 1:
                heads_a_group = merge and merge.right > column
                if heads_a_group or len(band[first]) < len(columns) or not is_header(band[first]):
                    break
            elif len(columns) == 2 and number == first - 1 and not is_header(band[first]):
                break  # a header whose second cell is empty
            titles.append(number)
        return titles

    def _preamble(self, band: Rows, columns: list[int]) -> list[int]:
        """Returns the rows of short lines, such as `Account | 1234`, right above a full header."""
        numbers = list(islice(band, _MAX_PREAMBLE_LINES + 2))
        for index, number in enumerate(numbers[:-1]):
            row = band[number]
            if len(columns) > 2 and len(row) == len(columns):
                below = band[numbers[index + 1]]
                return numbers[:index] if is_header(row, below) and not is_header(below) else []
            if max(row) > columns[0] + 1 or (len(row) > 1 and self._merges(number, row)):
                break
        return []

    def _side_by_side(self, band: Rows, columns: list[int]) -> list[Rows]:
        spans = {(column, column) for column in columns}
        for number in band.keys() & self._merged_rows:
            spans |= {(area.left, area.right) for area in self._merges(number, band[number])}
        starts, reach = list[int](), -1
        for left, right in sorted(spans):
            is_padding = any(low <= reach + 1 and left - 1 <= high for low, high in self._spacers)
            if not starts or (left > reach + 1 and not is_padding):
                starts.append(left)
            reach = max(reach, right)
        if len(starts) == 1:
            return [band]
        pieces: list[Rows] = [{} for _ in starts]
        for number, row in band.items():
            for column, cell in row.items():
                pieces[bisect_right(starts, column) - 1].setdefault(number, {})[column] = cell
        kept, widths = pieces[:1], [len(_columns(piece)) for piece in pieces]
        for piece, pair in zip(pieces[1:], pairwise(widths), strict=True):
            if min(pair) == 1 and _share_rows(kept[-1], piece):
                for number, row in piece.items():
                    kept[-1].setdefault(number, {}).update(row)
            else:
                kept.append(piece)
        return [dict(sorted(piece.items())) for piece in kept]


def is_header(row: Row, below: Row | None = None) -> bool:
    """Whether the row has only words, is a run of years, or is bold above one that is not."""
    numbers = [cell.value for cell in row.values() if cell.is_number]
    years = [number for number in numbers if isinstance(number, int) and 1900 <= number <= 2100]
    is_years = len(years) == len(numbers) > 1 and all(abs(a - b) == 1 for a, b in pairwise(years))
    return not numbers or is_years or bool(below and _is_bold(row) and not _is_bold(below))


def _is_bold(row: Row) -> bool:
    return all(cell.is_bold for cell in row.values())


def _columns(rows: Rows) -> list[int]:
    return sorted(set().union(*rows.values()))


def _share_rows(left: Rows, right: Rows) -> bool:
    """Whether most of their rows line up, which makes a lone column part of the table."""
    return len(left.keys() & right.keys()) > max(len(left), len(right)) / 2


def _is_text(band: Rows, has_wide_table: bool) -> bool:
    if any(len(row) > 1 for row in band.values()):
        return False
    cells = [cell for row in band.values() for cell in row.values()]
    if len(cells) == 1 or len(_columns(band)) > 1:
        return True
    if any(cell.is_number for cell in cells):
        return False
    is_prose = sum(len(cell.text) for cell in cells) > _LONGEST_MEAN_VALUE * len(cells)
    return is_prose or (has_wide_table and len(cells) <= _MAX_TITLE_LINES)


class _OpenTable:
    """The table above an empty row, which the rows below may continue."""

    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        self.columns = _columns(rows)
        self.first = next((row for row in rows.values() if len(row) > 1), rows[min(rows)])
        self.has_numbers = any(cell.is_number for row in rows.values() for cell in row.values())

    def is_continued_by(self, band: Rows) -> bool:
        """Whether the band lies in its columns and has no header of its own."""
        columns = _columns(band)
        if columns[0] < self.columns[0] - 1 or columns[-1] > self.columns[-1]:
            return False
        rows = [row for row in band.values() if len(row) > 1 or len(self.columns) == 1]
        if not rows or (
            len(self.columns) == 1 and (len(self.rows) == 1 or columns != self.columns)
        ):
            return False
        if not is_header(rows[0], rows[1] if len(rows) > 1 else None):
            return len(set(columns) & set(self.columns)) > len(columns) / 2
        if self.has_numbers or columns != self.columns or _is_bold(rows[0]):
            return False
        if any(cell.is_number for row in rows for cell in row.values()):
            return False
        is_lone_header = self.first is self.rows[next(reversed(self.rows))]
        return is_lone_header or _is_bold(self.first) or len(rows) == 1 or len(columns) == 1


def _rejoined(bands: list[Rows]) -> list[Rows]:
    """Joins bands that are one table with empty rows in it, and any labels between them."""
    result: list[Rows] = []
    table: _OpenTable | None = None
    labels: list[Rows] = []
    last = 0
    for band in bands:
        is_near, last = min(band) - last <= _MAX_GAP + 1, max(band)
        if table and is_near and table.is_continued_by(band):
            for rows in (*labels, band):
                table.rows.update(rows)
            table.has_numbers |= any(c.is_number for row in band.values() for c in row.values())
            labels = []
        elif table and is_near and len(table.columns) > 1 and max(map(len, band.values())) == 1:
            labels.append(band)
        else:
            result += [*labels, band]
            table, labels = _OpenTable(band), []
    return result + labels
