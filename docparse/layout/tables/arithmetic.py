"""Whether a table's totals add up, allowing for rounding."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docparse.layout.tables.amounts import Amount, amount_of

_TOTAL = re.compile(r"(?i)(?:grand |sub-?)?(?:tota[a]?le?|summe|gesamt|insgesamt)\b")
_NOT_ADDITIVE = re.compile(
    r"(?i)%|percent|change|average|mean|rate|price|\bper\b|ratio|margin|years"
)
_MOST_PARTS = 60
_FEWEST_PARTS_OF_A_GAP = 3
_WORDS_OF_A_NAMED_TOTAL = 3  # counts
_FLOAT_ERROR = 1e-6


class Row(NamedTuple):
    label: str
    amounts: list[Amount | None]  # None where a cell holds something else


class Mismatch(NamedTuple):
    label: str
    column: int | None  # None if no column adds up


def mismatches(header: dict[int, str], body: list[list[str]]) -> Iterator[Mismatch]:
    """A sum takes the place of its parts, so that a grand total meets the subtotals."""
    if not any(_TOTAL.match(row[0]) for row in body):
        return
    first = next((row for row in body if any(row[1:])), [])
    columns = [
        c for c, name in header.items() if first and not _NOT_ADDITIVE.search(name + first[c])
    ]
    rows = [
        Row(row[0], [None if "%" in row[c] else amount_of(row[c]) for c in columns]) for row in body
    ]
    rows = [row for row in rows if any(amount and amount.step for amount in row.amounts)]
    open_rows: list[Row] = []
    for row in rows:
        is_total = bool(_TOTAL.match(row.label))
        count, right, wrong = _best_sum(open_rows[-_MOST_PARTS:], row, is_total)
        if right and (is_total or not wrong):
            parts = open_rows[-count:]
            del open_rows[-count:]
            for index in wrong if len(right) >= len(wrong) else ():
                if not _is_average(parts, row, index):
                    yield Mismatch(row.label, columns[index])
        elif is_total and _lacks_a_part(open_rows, row, len(rows)):
            yield Mismatch(row.label, None)
        open_rows.append(row)


def _best_sum(above: list[Row], row: Row, is_total: bool) -> tuple[int, list[int], list[int]]:
    """How many rows above make `row` in most columns; the columns where they do and do not."""
    best: tuple[int, list[int], list[int]] = 0, [], []
    sums = {i: [0.0, a.step, 0] for i, a in enumerate(row.amounts) if a and a.value}
    wanted = {i: amount.value for i, amount in enumerate(row.amounts) if amount}
    for count, part in enumerate(reversed(above), 1):
        right, wrong = [], []
        for index, running in list(sums.items()):
            if not (amount := part.amounts[index]):
                del sums[index]
                continue
            rest = running[0]
            running[:] = (
                rest + amount.value,
                running[1] + amount.step,
                running[2] + bool(amount.value),
            )
            slack = running[1] / 2 + _FLOAT_ERROR
            is_sum = abs(running[0] - wanted[index]) < slack
            if is_sum or abs(amount.value - rest - wanted[index]) < slack:
                # One part, or a sum within the rounding of nothing, agrees by chance.
                if running[2] > 1 and abs(wanted[index]) > _CHANCE * slack:
                    right.append(index)
            else:
                wrong.append(index)
        if right and not wrong:
            return count, right, wrong
        if is_total and len(right) > len(best[1]):
            best = count, right, wrong
    return best


_CHANCE = 10  # times the rounding


def _is_average(parts: list[Row], total: Row, index: int) -> bool:
    values = [amount.value for part in parts if (amount := part.amounts[index])]
    amount = total.amounts[index]
    return not amount or not any(values) or 0 <= min(values) <= amount.value <= max(values)


def _lacks_a_part(above: list[Row], total: Row, count: int) -> bool:
    """A plain list of amounts and their total, which is larger than their sum in every column."""
    if len(above) != count - 1 or len(above) < _FEWEST_PARTS_OF_A_GAP:
        return False
    shortfalls = []
    for index, amount in enumerate(total.amounts):
        parts = [part for row in above if (part := row.amounts[index])]
        if amount and amount.value and len(parts) == len(above):
            slack = (amount.step + sum(part.step for part in parts)) / 2
            shortfalls.append(amount.value - sum(part.value for part in parts) > slack)
    return (
        bool(shortfalls) and all(shortfalls) and len(total.label.split()) < _WORDS_OF_A_NAMED_TOTAL
    )
