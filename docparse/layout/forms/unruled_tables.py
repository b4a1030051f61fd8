"""Finds the tables without rules among a form's items: rows of bare values that line up."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from docparse.language.amounts import is_numeric
from docparse.layout.forms.items import Item
from docparse.layout.forms.measures import ROW_GAP
from docparse.layout.forms.order import Row, lines_of
from docparse.layout.geometry import around, overlap_across


def without_tables(items: list[Item]) -> tuple[list[Item], list[list[Item]]]:
    """Sets apart the runs of rows that have several bare values each, with the header of each."""
    rows = lines_of(items)
    tables = list(_tables(rows))
    taken = {item for table in tables for item in table}
    return [item for item in items if item not in taken], tables


def _tables(rows: list[Row]) -> Iterator[list[Item]]:
    cells = [[item for item in row if _is_cell(item)] for row in rows]
    links = [
        _line_up(above, below)
        and around(below).top - around(above).bottom < ROW_GAP * above[0].pieces[0].size
        for above, below in pairwise(cells)
    ]
    position = taken = 0
    for is_linked, run in groupby(links):
        start, position = position, position + len(list(run))
        if is_linked:
            while start > taken and _heads(rows[start - 1], rows[start]):
                start -= 1
            yield [item for row in rows[max(start, taken) : position + 1] for item in row]
            taken = position + 1


def _is_cell(item: Item) -> bool:
    if item.answers:
        return not item.is_labelled
    first = item.pieces[0]
    return not item.boxes and is_numeric(first.text) and not first.is_line_number


def _line_up(above: list[Item], below: list[Item]) -> bool:
    return sum(any(overlap_across(a, b) > 0 for b in below) for a in above) >= 2


def _heads(row: Row, body: Row) -> bool:
    """Whether a row of labels, or of labels over their first values, is the header of `body`."""
    is_near = around(body).top - around(row).bottom < ROW_GAP * row[0].pieces[0].size
    return (
        is_near
        and not any(item.boxes for item in row)
        and _line_up(row, body)
        and all(i.is_stacked or not i.answers for i in row)
        and not all(i.answers and not i.is_stacked for i in body)
    )
