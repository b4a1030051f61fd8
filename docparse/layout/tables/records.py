"""Tables that are drawn cell by cell: down a wrapped cell, up to the next, and back to the left.

Columns of running text are drawn to their end, so this tells the two apart where looks cannot.
"""

from itertools import pairwise

from docparse.language.amounts import is_numeric
from docparse.layout import markers
from docparse.layout.geometry import around, centre_x, overlap_across, overlap_down, width
from docparse.layout.measures import FLUSH, SPACE
from docparse.layout.survey.segments import Segment
from docparse.layout.tables.measures import FEWEST_ROWS, LONGEST_SKIP, WIDEST_WRAP
from docparse.layout.typography import SIMILAR_SIZE
from docparse.page import Box

_PARAGRAPH_PITCH = 2.9  # font sizes to the next paragraph of a cell
_ITEM_INDENT = 2.5  # font sizes from a bullet to its text
_WIDEST_LABEL = 16  # font sizes: a wider first column is running text, unless it has a header
_LEVEL_ROWS = 0.8  # of the rows have cells that stand level
_LEVEL = 0.4  # font sizes between such cells' baselines
_LEAST_PITCH = 0.8  # font sizes from one line of a cell to the next
_ALIGNED = 0.5  # font sizes between the ends or centres of a cell's lines
_TALLEST_CELL = 6  # font sizes by which a cell may start above or below its neighbour
_LARGER = 1.25  # times the size of the row before: no row of the same table

Cell = list[Segment]  # its lines
Row = list[Cell]


def find_records(segments: list[Segment]) -> list[list[Box]]:
    """Returns the boxes of the rows of each such table."""
    tables: list[list[Row]] = [[]]
    columns: list[Box] = []
    last: Row = []
    is_lone = False
    for row in _rows(sorted(segments, key=lambda segment: segment.order)):
        if len(row) == 1:
            # A section's label, or an item that has no value, does not end the table.
            is_headed = tables[-1] and _is_bold(tables[-1][0])
            is_label = is_headed and not is_lone and len(row[0]) == 1
            is_in_stub = len(tables[-1]) > 1 and around(row[0]).right < columns[1].left
            if not ((is_label or is_in_stub) and _follows(last, row)):
                tables.append([])
            is_lone, last = True, row
            continue
        cells = list(map(around, row))
        if tables[-1] and _follows(last, row) and (wider := _widened(columns, cells)):
            tables[-1].append(row)
            columns = wider
        else:
            tables.append([row])
            columns = cells
        is_lone, last = False, row
    return [
        [around(line for cell in row for line in cell) for row in table]
        for table in tables
        if len(table) >= FEWEST_ROWS and _is_wordy(table) and not _is_running_text(table)
    ]


def _is_wordy(table: list[Row]) -> bool:
    """Tells whether a cell wraps, or sentences stand under a bold header."""
    if any(len(cell) > 1 for row in table for cell in row):
        return True
    has_header = _is_bold(table[0]) and not _is_bold(table[1])
    return has_header and sum(row[-1][0].is_wordy for row in table) > 1


def _is_running_text(table: list[Row]) -> bool:
    """Tells whether it is a page's columns, which some programs draw in turns."""
    if sum(map(_is_level, table)) < _LEVEL_ROWS * len(table):
        return True
    is_wide = any(width(line) > _WIDEST_LABEL * line.size for row in table for line in row[0])
    return is_wide and not _is_bold(table[0])


def _is_level(row: Row) -> bool:
    """Tells whether its cells share their first baseline, their middle or their last baseline."""
    heights = [(c[0].baseline, (c[0].baseline + c[-1].baseline) / 2, c[-1].baseline) for c in row]
    return any(max(ys) - min(ys) < _LEVEL * row[0][0].size for ys in zip(*heights, strict=True))


def _is_bold(row: Row) -> bool:
    return all(cell[0].words[0].font.bold for cell in row)


def _rows(drawn: list[Segment]) -> list[Row]:
    rows: list[Row] = []
    for segment in drawn:
        row = rows[-1] if rows else []
        if row and (_wraps(row, segment) or _goes_on(row, segment)):
            row[-1].append(segment)
        elif row and len(row) == 1 and (own := _lines_left_of(row[0], segment)):
            # Running text just above a table looks like the start of its first cell.
            rows[-1] = [row[0][:-own]] if own < len(row[0]) else []
            rows.append([row[0][-own:], [segment]])
        elif len(row) > 1 and _is_next_cell(row, segment):
            row.append([segment])
        else:
            rows.append([[segment]])
    return [row for row in rows if row]


def _wraps(row: Row, line: Segment) -> bool:
    above, size = row[-1][-1], line.size
    return (
        _LEAST_PITCH * size < line.baseline - above.baseline < WIDEST_WRAP * size
        and abs(above.size - size) < SIMILAR_SIZE * size
        and (
            abs(line.left - above.left) - size < _ALIGNED * size
            or abs(line.right - above.right) < _ALIGNED * size
            or abs(centre_x(line) - centre_x(above)) < _ALIGNED * size
        )
        and not (is_numeric(above.text) and is_numeric(line.text))
        and (len(row) == 1 or line.left > max(other.right for other in row[-2]))
    )


def _goes_on(row: Row, line: Segment) -> bool:
    """Whether it is a further paragraph or item of the last cell, or the rest of an item's line."""
    if len(row) < 2 or line.left <= max(other.right for other in row[-2]):
        return False
    cell, size = row[-1], line.size
    drop = line.baseline - cell[-1].baseline
    if abs(drop) < _LEVEL * size:
        is_bullet = markers.BULLET.match(cell[-1].text + " x") and len(cell[-1].text) == 1
        is_item = is_bullet and line.is_wordy and line.left < cell[-1].right + _ITEM_INDENT * size
        return bool(is_item) or line.left < max(other.right for other in cell)
    return (
        0 < drop < _PARAGRAPH_PITCH * size
        and abs(cell[-1].size - size) < SIMILAR_SIZE * size
        and line.left < max(other.right for other in cell)
        and not is_numeric(line.text)
    )


def _lines_left_of(cell: Cell, following: Segment) -> int:
    """How many of the cell's last lines make a cell beside `following`."""
    if cell[-1].bottom < following.top:
        return 0
    hangs_below = cell[-1].baseline > following.baseline + SPACE * following.size
    own: list[Segment] = []
    for line in reversed(cell):
        # A line above the figures may be a label of its own, over a group of rows.
        is_above = line.bottom < following.top + SPACE * line.size
        runs_on = bool(own) and own[-1].text[0].islower()
        if line.right > following.left or (is_above and not (runs_on or hangs_below)):
            break
        own.append(line)
    return len(own) if own and own[-1].top < following.top + _TALLEST_CELL * following.size else 0


def _is_next_cell(row: Row, line: Segment) -> bool:
    """Tells whether the line opens a further cell, which may start higher if it is centred."""
    if line.left <= (before := around(row[-1])).right:
        return False
    reach = Box(line.left, line.top, line.right, line.bottom + _TALLEST_CELL * line.size)
    return overlap_down(reach, before) > 0 or overlap_down(reach, around(row[0])) > 0


def _follows(above: Row, row: Row) -> bool:
    sizes = above[0][0].size, row[0][0].size
    skip = min(cell[0].top for cell in row) - max(cell[-1].bottom for cell in above)
    return -FLUSH * sizes[1] < skip < LONGEST_SKIP * sizes[1] and max(sizes) < _LARGER * min(sizes)


def _widened(columns: list[Box], cells: list[Box]) -> list[Box] | None:
    """The columns with these cells in them, if each cell has one to itself."""
    few, many = sorted((cells, columns), key=len)
    if len(few) == len(many):
        places = list(range(len(few)))
    else:
        places = [max(range(len(many)), key=lambda i: overlap_across(many[i], c)) for c in few]
    wider = list(many)
    for place, cell in zip(places, few, strict=True):
        wider[place] = around([wider[place], cell])
    is_apart = all(a.right < b.left for a, b in pairwise(wider))
    return wider if is_apart and len(set(places)) == len(few) else None
