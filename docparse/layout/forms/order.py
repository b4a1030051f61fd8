"""Puts a form's items in rows, in reading order, and finds the unruled tables among them."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise

from docparse.language.amounts import is_numeric
from docparse.layout.forms.items import Item, are_level
from docparse.layout.geometry import (
    Placed,
    around,
    centre_x,
    centre_y,
    overlap_across,
    strips_of,
    width,
)

Row = list[Item]

_SLACK = 2.5  # points by which rows may overlap
_SAME_HEIGHT = 1.5  # points
_GUTTER = 6  # points
_FEWEST_ROWS = 3  # on one side of a gutter
_ALIGNED = 0.7  # of the rows beside a gutter: more, and they are read across it
_LONGEST_REMARK = 30  # words
_ROWS_OF_A_COLUMN = 6
_EVEN = 0.85  # the narrower of a page's two columns against the wider
_TABLE_GAP = 2.5  # font sizes between the rows of a table
_LONGEST_COLUMNS = 50  # rows that are tried for a gutter
_MOST_GUTTERS = 2  # that are tried, from the middle out
_MOST_ITEMS = 250  # in two columns; more are a grid


def in_rows(items: list[Item]) -> list[Row]:
    strips, rows = strips_of(items, _SLACK), []
    start = 0
    while start < len(strips):
        end, sides = _columns_from(strips, start)
        rows += [row for side in sides for row in in_rows(side)] or _lines(strips[start])
        start = end
    return rows


def _lines(items: list[Item]) -> list[Row]:
    rows: list[Row] = []
    for item in sorted(items, key=lambda item: centre_y(_anchor(item))):
        last = rows[-1] if rows else []
        is_beside = all(overlap_across(_anchor(item), _anchor(other)) < _GUTTER for other in last)
        if last and is_beside and any(are_level(_anchor(other), _anchor(item)) for other in last):
            last.append(item)
        else:
            rows.append([item])
    return [sorted(row, key=lambda item: item.left) for row in rows]


def _anchor(item: Item) -> Placed:
    """Gives the part of an item that says which row it is on."""
    return item.answers[0].piece if item.answers and not item.is_stacked else item


def _columns_from(strips: list[list[Item]], start: int) -> tuple[int, list[list[Item]]]:
    """Finds the longest run of strips that is two columns. Gives its end, and their items."""
    items: list[Item] = []
    runs = []
    spans: list[tuple[float, float]] = []
    for end, strip in enumerate(strips[start : start + _LONGEST_COLUMNS], start + 1):
        items = items + strip
        spans = _merged([*spans, *((item.left, item.right) for item in strip)])
        if len(spans) == 1 or len(items) > _MOST_ITEMS:
            break
        runs.append((end, items, [(a[1] + b[0]) / 2 for a, b in pairwise(spans)]))
    for end, items, gutters in runs[-1:] + runs[:-1][:1]:
        midline = centre_x(around(items))
        for x in sorted(gutters, key=lambda x: abs(x - midline))[:_MOST_GUTTERS]:
            sides = [[item for item in items if (item.left > x) == side] for side in (False, True)]
            if _are_columns(*sides) and not (end > start + 1 and _is_margin(*sides)):
                return end, sides
    return start + 1, []


def _merged(spans: list[tuple[float, float]]) -> list[tuple[float, float]]:
    whole: list[tuple[float, float]] = []
    for left, right in sorted(spans):
        if whole and left < whole[-1][1] + _GUTTER:
            whole[-1] = whole[-1][0], max(whole[-1][1], right)
        else:
            whole.append((left, right))
    return whole


def _are_columns(left: list[Item], right: list[Item]) -> bool:
    """Whether each side stands by itself, and the right does not answer the left line by line."""
    sides = _lines(left), _lines(right)
    few, many = sorted(sides, key=len)
    labels = [[p.text for i in side for p in i.pieces if p.is_label] for side in (left, right)]
    if any(item.boxes for item in left + right):
        return len(many) > 1
    if len(few) < 2 or any(2 * len(a) < len(b) for a, b in zip(labels, sides, strict=True)):
        return False
    has_answers = [any(item.answers for item in side) for side in (left, right)]
    repeated = set(labels[0]) & set(labels[1])
    if all(has_answers) and len(set(labels[0])) == len(labels[0]) < 2 * len(repeated):
        return True  # two parties, each with the same labels
    if len(many) < _FEWEST_ROWS or 2 * sum(map(_answers_left(left), sides[1])) > len(sides[1]):
        return False
    if all(has_answers) and not any(item.answers for rows in sides for item in rows[0]):
        return True  # each has its title
    narrow, wide = sorted(width(around(side)) for side in (left, right))
    if all(has_answers) and len(few) >= _ROWS_OF_A_COLUMN and narrow > _EVEN * wide:
        return True  # the page is set in two columns
    heights = sorted(height for row in many for height in _heights(row))
    aligned = sum(any(_is_among(y, heights) for y in _heights(row)) for row in few)
    return aligned < _ALIGNED * len(few) or has_answers == [False, True]


def _answers_left(left: list[Item]) -> Callable[[Row], bool]:
    """Makes the test of whether a row starts with a box or a blank beside a question."""
    questions = [item for item in left if not item.answers]
    return lambda row: (
        row[0].pieces[0].kind != "text" and any(are_level(row[0], q) for q in questions)
    )


def _heights(row: Row) -> list[float]:
    texts = (centre_y(line) for item in row for piece in item.pieces for line in piece.lines)
    return [*texts, *(centre_y(answer.piece) for item in row for answer in item.answers)]


def _is_among(height: float, heights: list[float]) -> bool:
    return bisect_left(heights, height - _SAME_HEIGHT) < bisect_left(heights, height + _SAME_HEIGHT)


def _is_margin(left: list[Item], right: list[Item]) -> bool:
    """Whether the left holds only short titles or remarks, each for the fields beside it."""
    has_prose = any(len(i.pieces[0].words) > _LONGEST_REMARK or i.boxes for i in left)
    return any(i.answers for i in right) and not has_prose and not any(i.answers for i in left)


def without_tables(items: list[Item]) -> tuple[list[Item], list[list[Item]]]:
    """Sets apart the runs of rows that have several bare values each, with the header of each."""
    rows = _lines(items)
    tables = list(_tables(rows))
    taken = {item for table in tables for item in table}
    return [item for item in items if item not in taken], tables


def _tables(rows: list[Row]) -> Iterator[list[Item]]:
    cells = [[item for item in row if _is_cell(item)] for row in rows]
    links = [
        _line_up(above, below)
        and around(below).top - around(above).bottom < _TABLE_GAP * above[0].pieces[0].size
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
    is_near = around(body).top - around(row).bottom < _TABLE_GAP * row[0].pieces[0].size
    return (
        is_near
        and not any(item.boxes for item in row)
        and _line_up(row, body)
        and all(i.is_stacked or not i.answers for i in row)
        and not all(i.answers and not i.is_stacked for i in body)
    )
