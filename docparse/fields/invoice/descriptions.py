"""Which lines describe which item, wherever in a wrapped description its figures stand."""

import re
from itertools import pairwise, takewhile
from typing import NamedTuple

from docparse.fields.invoice.columns import is_heading
from docparse.fields.invoice.figures import Figure
from docparse.fields.invoice.labels import meaning_of
from docparse.fields.invoice.runs import ROW_REACH, WIDE_ROW_REACH, ItemTable
from docparse.fields.invoice.vocabulary import TITLE, Is
from docparse.fields.lines import Piece, PrintedLine, overlap
from docparse.language.dates import find_dates

_WRAP_GAP = 0.75  # font sizes; lines further apart are not one description
_CLEARLY_WIDER = 0.15  # font sizes by which a gap between items exceeds one within an item
_LONG = 30  # characters; a longer line may have wrapped
_MOST_NAME_ROWS = 2  # rows that an item's name may take on a till receipt
_TAX_CODE = r"[\d.,* ]*[A-Z]{1,3}"  # "2.10 ZRL", or a unit as in "1 PCS"


class _Nearby(NamedTuple):
    """The description column's lines around an amount's row. Neighbouring items may share some."""

    above: list[PrintedLine]
    own: list[PrintedLine]
    below: list[PrintedLine]


def describe(table: ItemTable, amounts: list[Figure]) -> list[list[Piece]]:
    """For each amount, the pieces of its description."""
    samples = [_column_sample(table, amount) for amount in amounts]
    if not (usual := next(filter(None, samples), None)):
        return [[] for _ in amounts]
    nearby = [
        _nearby(table, a, sample or usual) for a, sample in zip(amounts, samples, strict=True)
    ]
    described = [[*above, *own, *below] for above, own, below in nearby]
    between = [[line for line in a.below if line in b.above] for a, b in pairwise(nearby)]
    starts_above = _starts_above(nearby, between)
    for index, ((first, second), shared) in enumerate(zip(pairwise(nearby), between, strict=True)):
        if not shared:
            continue
        if not starts_above:
            usual_share = len(shared)  # figures stand on a description's first line
        elif not nearby[-1].below:
            usual_share = 0  # on its last
        else:
            usual_share = sum(line in first.above for line in described[index])  # in its middle
        keep = _before_widest_gap(first.own, shared, second.own, usual_share)
        described[index] = [line for line in described[index] if line not in shared[keep:]]
        described[index + 1] = [line for line in described[index + 1] if line not in shared[:keep]]
    return [
        [piece for line in lines if (piece := _without_figures(table, line, amount)).text]
        for amount, lines in zip(amounts, described, strict=True)
    ]


def _starts_above(nearby: list[_Nearby], between: list[list[PrintedLine]]) -> bool:
    """Whether descriptions start above their figures. A line above the first may be a heading."""
    above, own, _ = nearby[0]
    if not above or not own or own[0].text[0].islower():
        return bool(above)
    if not nearby[-1].below:
        return all(len(shared) == len(above) for shared in between) or len(above[-1].text) > _LONG
    reach = len(above)  # in the middle, each has as many lines below as above
    for shared in between:
        if (reach := len(shared) - reach) < 0 or (reach and shared[-reach].text[0].islower()):
            return False
    return reach == len(nearby[-1].below)


def describe_stacked(table: ItemTable, amounts: list[Figure]) -> list[list[Piece]] | None:
    """Returns the descriptions of a till receipt's items, or None if they stand beside the amounts.

    A till prints an item's name on rows of its own, all above its figures or all below.
    """

    def is_between_items(index: int) -> bool:
        if not 0 <= index < len(table.rows):
            return False
        has_amount = any(f.number.is_money and f.ends_line for f in table.by_row.get(index, ()))
        return not has_amount and not any(
            is_heading(line)
            or ":" in line.text
            or meaning_of(line).has(TITLE)
            or find_dates(line.text)
            for line in table.rows[index]
        )

    def block(start: int, step: int, most: int) -> list[PrintedLine]:
        indexes = takewhile(is_between_items, range(start + step, start + step * (most + 1), step))
        return [line for i in sorted(indexes) for line in table.rows[i] if _is_a_name(line)]

    rows = [amount.line.row for amount in amounts]
    if any(_is_a_name(line) for row in rows for line in table.rows[row]):
        return None
    header = table.header_of(amounts[0])
    most = max((b - a - 1 for a, b in pairwise(rows)), default=_MOST_NAME_ROWS)
    most_before = min(most, rows[0] - header.last_row - 1) if header else most
    if not header and not block(rows[0], -1, most_before):
        most_before = _MOST_NAME_ROWS  # a row of codes may part the first name from its figures
    is_above = bool(block(rows[0], -1, most_before))
    if is_above and not header and block(rows[-1], 1, 1):
        return [[] for _ in rows]  # either would fit
    blocks = [
        block(row, -1, most if index else most_before) if is_above else block(row, 1, most)
        for index, row in enumerate(rows)
    ]
    return [[Piece(line, 0, len(line.text)) for line in lines] for lines in blocks]


def _is_a_name(line: PrintedLine) -> bool:
    return bool(re.search(r"[^\W\d]{3}", line.text)) and not re.fullmatch(_TAX_CODE, line.text)


def _before_widest_gap(
    first: list[PrintedLine], shared: list[PrintedLine], second: list[PrintedLine], default: int
) -> int:
    """How many of the lines between two items go to the first."""
    gaps = [b.top - a.bottom for a, b in pairwise([*first[-1:], *shared, *second[:1]])]
    if gaps and max(gaps) - min(gaps) > _CLEARLY_WIDER * shared[0].size:
        return gaps.index(max(gaps)) + (not first)
    return default


def _column_sample(table: ItemTable, amount: Figure) -> PrintedLine | None:
    """The line that shows where the descriptions' column is."""
    header, here = table.header_of(amount), amount.line
    heads = header.of_kind(Is.DESCRIPTION) if header else []
    first_row = max(here.row - 2, header.last_row + 1 if header else 0)
    near = [
        line
        for row in table.rows[first_row : here.row + 3]
        for line in row
        if line.page == here.page and line.left < amount.piece.left and _is_wordy(line)
        if abs(line.centre_y - here.centre_y) < line.size * WIDE_ROW_REACH
    ]

    def rank(line: PrintedLine) -> tuple[bool, bool, int]:
        is_label = not header and line.row == here.row and meaning_of(line) == amount.label
        is_headed = any(overlap(line, head) > -line.size for head in heads)
        is_level = abs(line.centre_y - here.centre_y) < line.size * ROW_REACH
        return is_label or is_headed, is_level, sum(map(str.isalpha, line.text))

    return max(near, key=rank, default=None)


def _nearby(table: ItemTable, amount: Figure, sample: PrintedLine) -> _Nearby:
    header, here = table.header_of(amount), amount.line

    def in_column(index: int) -> list[PrintedLine]:
        return [
            line
            for line in table.rows[index]
            if overlap(line, sample) > 0 and line.left < amount.piece.left
            if index != here.row or _is_wordy(line)
        ]

    def is_part(index: int) -> bool:
        """Whether the row may belong to the item: it has no amount of its own."""
        first = table.rows[index][0]
        amounts = (f for f in table.by_row.get(index, ()) if f.ends_line and f.number.is_money)
        is_level = abs(first.centre_y - here.centre_y) <= ROW_REACH * here.size
        has_amount = any(figure.piece.right > amount.piece.left for figure in amounts)
        return first.page == here.page and (is_level or not has_amount)

    def walk(indexes: range) -> list[PrintedLine]:
        found: list[PrintedLine] = []
        for line in (line for index in takewhile(is_part, indexes) for line in in_column(index)):
            last = found[-1] if found else here
            if max(line.top - last.bottom, last.top - line.bottom) > _WRAP_GAP * line.size:
                break
            found.append(line)
        return found

    own = in_column(here.row)
    opens_sentence = bool(own) and not own[0].text[0].islower()
    # Without a header, nothing tells a description's earlier lines from a title.
    top = header.last_row if header else max(here.row - 2, -1) + opens_sentence
    above = walk(range(here.row - 1, top, -1))[::-1]
    return _Nearby(above, own, walk(range(here.row + 1, len(table.rows))))


def _without_figures(table: ItemTable, line: PrintedLine, amount: Figure) -> Piece:
    """The line without the item's quantity, price and amount, which a narrow table joins to it."""
    pieces = [f.piece for f in (amount, *(table.factors(amount) or ())) if f.line is line]
    start, end = 0, len(line.text)
    for piece in sorted(pieces, key=lambda piece: -piece.start):
        if piece is amount.piece or not line.text[piece.end : end].strip(" xX×@*"):
            end = piece.start
        elif piece.start == 0 and (times := re.match(r" (?:[xX×] )?", line.text[piece.end :])):
            start = piece.end + times.end()
    return Piece(line, start, max(start, len(re.sub(r"(?:[ :@]|\.\.+)+$", "", line.text[:end]))))


def _is_wordy(line: PrintedLine) -> bool:
    is_head = is_heading(line) and not meaning_of(line).unknown
    return bool(meaning_of(line) and re.search(r"[^\W\d]{2}", line.text)) and not is_head
