"""Puts a form's items in reading order: row by row, unless something shows two columns."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from docparse.layout.forms.items import Item, are_level, unpadded
from docparse.layout.forms.measures import ALIGNED, LARGER, LONGEST_LABEL, ROW_GAP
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

_SLACK = 2  # points by which rows may overlap
_SAME_HEIGHT = 1.5  # points between the middles of two texts on one line
_GUTTER = 6  # points: the narrowest gap between two columns
_FEWEST_ROWS = 3  # on one side of a gutter, unless the labels repeat or are numbered
_ROWS_OF_A_COLUMN = 6  # on each side, for the drawing order alone to show two columns
_ALIGNED_ROWS = 0.7  # of the rows beside a gutter: if more line up, they are read across it
_LONGEST_REMARK = 30  # words of a text in the margin; more are a column of prose
_MOST_STRIPS = 50  # in a run that is tried as two columns
_MOST_GUTTERS = 2  # that are tried in one run, from the middle out
_MOST_ITEMS = 250  # in two columns; more are a grid
_NUMBER = re.compile(r"\(?(\d{1,2})\.?([A-Za-z]?)[.)]? +[^\W\d]")


def in_rows(items: list[Item]) -> list[Row]:
    """Returns the items as rows, in reading order."""
    strips, rows = strips_of(items, _SLACK), []
    start = 0
    while start < len(strips):
        end, sides = _columns_from(strips, start) or (start + 1, _split(strips[start]))
        rows += [row for side in sides for row in in_rows(side)] or lines_of(strips[start])
        start = end
    return rows


def lines_of(items: list[Item]) -> list[Row]:
    """Groups items by the line that they stand on, from the top and from the left."""
    rows: list[Row] = []
    anchors = {item: _anchor(item) for item in items}
    for item in sorted(items, key=lambda item: centre_y(anchors[item])):
        own, last = anchors[item], [anchors[other] for other in rows[-1]] if rows else []
        if any(are_level(other, own) for other in last) and all(
            overlap_across(other, own) < max(_GUTTER, min(width(other), width(own)) / 2)
            for other in last
        ):
            rows[-1].append(item)
        else:
            rows.append([item])
    return [sorted(row, key=lambda item: anchors[item].left) for row in rows]


def _anchor(item: Item) -> Placed:
    """Returns the part of an item that says which line it is on, and where on that line."""
    if not item.answers:
        return item
    first = unpadded(item.answers[0].piece)
    labels = (p for p in item.pieces if p.kind == "text" and p not in item.hints)
    label = max(labels, key=lambda piece: piece.is_label, default=None)
    if not (label and item.is_labelled) or item.side == "under":
        return first
    if item.side == "above":
        return around([label])._replace(bottom=max(label.bottom, first.top + label.size / 2))
    line = next((line for line in label.lines if are_level(line, first)), label)
    return around([line, first])._replace(top=line.top, bottom=line.bottom)


def _split(strip: list[Item]) -> list[list[Item]]:
    """Cuts a strip in two beside a tall item, so that the lines next to that item come apart."""
    if len(strip) > _MOST_ITEMS or len(lines_of(strip)) < 2:
        return []
    cuts = [sides for x in _gutters(strip) if not _share_lines(sides := _sides(strip, x))]
    counts = [sum(len(strips_of(side, _SLACK)) for side in sides) for sides in cuts]
    return cuts[counts.index(max(counts))] if max(counts, default=0) > 2 else []


def _share_lines(sides: list[list[Item]]) -> bool:
    few, many = sorted(map(lines_of, sides), key=len)
    return len(few) > 1 and _line_up(few, many)


def _gutters(items: list[Item]) -> list[float]:
    """Returns the x of each gap that runs through all the items, from the left."""
    gutters, reached = [], None
    for item in sorted(items, key=lambda item: item.left):
        if reached is not None and item.left >= reached + _GUTTER:
            gutters.append((reached + item.left) / 2)
        reached = item.right if reached is None else max(reached, item.right)
    return gutters


def _sides(items: list[Item], x: float) -> list[list[Item]]:
    return [[item for item in items if (item.left > x) == side] for side in (False, True)]


def _columns_from(strips: list[list[Item]], start: int) -> tuple[int, list[list[Item]]] | None:
    """Finds a run of strips that is two columns. Returns its end, and the items of each column."""
    for end in _possible_ends(strips, start):
        items = [item for strip in strips[start:end] for item in strip]
        midline = centre_x(around(items))
        for x in sorted(_gutters(items), key=lambda x: abs(x - midline))[:_MOST_GUTTERS]:
            left, right = _sides(items, x)
            if start and _hangs_from(strips[start], strips[start - 1], x):
                continue
            if _are_columns(left, right, is_broken=_is_broken(strips[start:end], right)):
                tail = _after_columns(strips[start:end], right)
                return end - len(tail), [[i for i in left if not any(i in s for s in tail)], right]
    return None


def _hangs_from(strip: list[Item], above: list[Item], gutter: float) -> bool:
    """Whether a strip, all on the right of a gutter, goes on with the fields just above it."""
    first = min(strip, key=lambda item: item.left)
    size = first.pieces[0].size
    return first.left > gutter and any(
        bool(item.answers and first.answers)
        and abs(item.left - first.left) < ALIGNED * size
        and first.top - item.bottom < ROW_GAP * size
        for item in above
    )


def _possible_ends(strips: list[list[Item]], start: int) -> Iterator[int]:
    """Yields where columns could end: where their gutter does, or before the next title."""
    items: list[Item] = []
    ends = []
    for end, strip in enumerate(strips[start : start + _MOST_STRIPS], start + 1):
        items += strip
        if len(items) > _MOST_ITEMS or not _gutters(items):
            break
        ends.append(end)
    titled = (end for end in ends[1:-1] if _starts_section(strips[end], strips[end - 1]))
    yield from dict.fromkeys(ends[-1:] + list(titled)[:1] + ends[:1])


def _starts_section(strip: list[Item], above: list[Item]) -> bool:
    """Whether a strip is set apart from the one above: by a gap, or as a title on its own."""
    first = strip[0].pieces[0]
    if around(strip).top - around(above).bottom > ROW_GAP * first.size:
        return True
    if len(strip) > 1 or strip[0].answers or strip[0].boxes or not first.is_label:
        return False
    return first.words[0].font.bold or first.size > LARGER * above[0].pieces[0].size


def _is_broken(strips: list[list[Item]], right: list[Item]) -> bool:
    """Whether a section starts amid a run, at a height where neither column has anything else."""
    foot = around(right).bottom
    return any(b[0].top < foot and _starts_section(b, a) for a, b in pairwise(strips[1:]))


def _after_columns(strips: list[list[Item]], right: list[Item]) -> list[list[Item]]:
    """Returns the last strips of a run, if they start a new section under both of its columns."""
    foot, last = around(right).bottom, max(_drawn(right), default=-1)
    for index in range(1, len(strips)):
        is_later = strips[index][0].top > foot and min(_drawn(strips[index]), default=last) >= last
        is_last_title = index == len(strips) - 1 and not strips[index][0].answers
        is_later |= is_last_title and strips[index][0].top > foot
        if is_later and _starts_section(strips[index], strips[index - 1]):
            return strips[index:]
    return []


def _are_columns(left: list[Item], right: list[Item], *, is_broken: bool) -> bool:
    """Whether each side is read by itself. Across a section's start, only sure signs count."""
    sides = lines_of(left), lines_of(right)
    few, many = sorted(sides, key=len)
    has_answers = [any(item.answers for item in side) for side in (left, right)]
    if _is_margin(left, right) and len(strips_of(left + right, _SLACK)) > 1:
        return False
    if any(item.boxes for item in left + right):
        return len(many) > 1
    if any(
        _count_prose(a) > 1 and sum(bool(i.answers) for i in b) >= _ROWS_OF_A_COLUMN
        for a, b in ((left, right), (right, left))
    ) and not _line_up(few, many):
        return True
    labels = [[p.text for i in side for p in i.pieces if p.is_label] for side in (left, right)]
    if len(few) < 2 or any(2 * len(a) < len(b) for a, b in zip(labels, sides, strict=True)):
        return False
    down, across = (
        _count_steps_back(rows) for rows in (sides[0] + sides[1], lines_of(left + right))
    )
    if abs(down - across) > 1 or (down != across and len(few) < _ROWS_OF_A_COLUMN):
        return down < across
    if all(has_answers) and _are_two_parties(*labels):
        return True
    if len(many) < _FEWEST_ROWS or 2 * _count_answering(left, sides[1]) > len(sides[1]):
        return False
    is_long, is_drawn_apart = len(few) >= _ROWS_OF_A_COLUMN, _count_turns(left, right) == 1
    if is_broken:
        return is_long and (is_drawn_apart or not _line_up(few, many))
    has_titles = not any(item.answers for rows in sides for item in rows[0])
    if has_answers[1] and (has_titles or not has_answers[0] or (is_long and is_drawn_apart)):
        return True
    if is_drawn_apart and not any(has_answers):
        return True
    return (len(few) >= _FEWEST_ROWS or not has_answers[1]) and not _line_up(few, many)


def _count_prose(items: list[Item]) -> int:
    return sum(not item.answers and len(item.pieces[0].words) > LONGEST_LABEL for item in items)


def _count_steps_back(rows: list[Row]) -> int:
    """Counts how often the labels' numbers fall, when the rows are read in this order."""
    labels = (next((p.text for p in i.pieces if p.is_label), "") for row in rows for i in row)
    numbers = [(int(found[1]), found[2]) for found in map(_NUMBER.match, labels) if found]
    return sum(b < a for a, b in pairwise(numbers))


def _are_two_parties(left: list[str], right: list[str]) -> bool:
    """Whether two sides ask for the same things, as of a buyer and a seller."""
    return len(set(left)) == len(left) < 2 * len(set(left) & set(right))


def _count_answering(left: list[Item], rows: list[Row]) -> int:
    """Counts the rows that start with a box or a blank beside a question on the left."""
    questions = [item for item in left if not item.answers]
    return sum(
        row[0].pieces[0].kind != "text" and any(are_level(row[0], one) for one in questions)
        for row in rows
    )


def _drawn(items: list[Item]) -> list[int]:
    """Returns the places of the items' labels in the drawing order. A scan has none."""
    lines = (p.lines[0] for item in items for p in item.pieces if p.is_label)
    return [line.order for line in lines if line.words[0].confidence is None]


def _count_turns(left: list[Item], right: list[Item]) -> int:
    """Counts how often the drawing order goes from one side to the other."""
    drawn = sorted((order, side) for side in (0, 1) for order in _drawn((left, right)[side]))
    return sum(a[1] != b[1] for a, b in pairwise(drawn))


def _line_up(few: list[Row], many: list[Row]) -> bool:
    """Whether most rows of the side with fewer are level with a row of the other."""
    heights = sorted(height for row in many for height in _heights(row))

    def has_partner(y: float) -> bool:
        return bisect_left(heights, y - _SAME_HEIGHT) < bisect_left(heights, y + _SAME_HEIGHT)

    return sum(any(map(has_partner, _heights(row))) for row in few) >= _ALIGNED_ROWS * len(few)


def _heights(row: Row) -> list[float]:
    texts = (centre_y(line) for item in row for piece in item.pieces for line in piece.lines)
    return [*texts, *(centre_y(answer.piece) for item in row for answer in item.answers)]


def _is_margin(left: list[Item], right: list[Item]) -> bool:
    """Whether the left holds only short titles or remarks, each for the fields beside it."""
    has_prose = any(len(i.pieces[0].words) > _LONGEST_REMARK or i.boxes for i in left)
    return (
        any(i.answers or i.boxes for i in right)
        and not has_prose
        and not any(i.answers for i in left)
    )
