"""Whether a table's totals add up, allowing for rounding."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from docparse.language import words
from docparse.language.amounts import Amount, amount_of, is_nil
from docparse.language.labels import is_total
from docparse.layout.tables.amounts import bare_amount, side_of

_MOST_PARTS = 60  # rows above a total that are tried
_FEWEST_PARTS_OF_A_GAP = 3  # rows above a total, for a shortfall to be reported
_WORDS_OF_A_NAMED_TOTAL = 3  # a label this long may be the total of something else
_FLOAT_ERROR = 1e-6  # in the amounts' own unit
_CHANCE = 10  # times the rounding; a smaller sum may agree by chance
_CHANCE_WITHOUT_A_WORD = 50  # the same, for a row that only its sum shows to be a total


class Term(NamedTuple):
    value: float
    step: float  # what its last digit counts


class Row(NamedTuple):
    label: str
    amounts: list[Term | None]  # None where a cell holds something else
    is_named: bool  # as a total
    is_set_off: bool


class Mismatch(NamedTuple):
    label: str
    column: int | None  # None if no column adds up


def mismatches(
    header: dict[int, str], body: list[list[str]], set_off: Collection[int] = ()
) -> Iterator[Mismatch]:
    """Finds the totals that are not the sum of their parts.

    A total has a word that says so. Or it is the last row, or one of the body's rows that a rule
    has `set_off`, and is the sum of the rows above it in at least half of the columns.
    """
    first = next((row for row in body if any(row[1:])), [])
    columns = [c for c, name in header.items() if first and _is_additive(name, first[c])]
    if not columns:
        return
    terms = zip(*(terms_of([row[c] for row in body]) for c in columns), strict=True)
    labels = (_label(row[: min(header)]) for row in body)
    rows = [
        Row(label, list(own), is_total(label), index in set_off)
        for index, (label, own) in enumerate(zip(labels, terms, strict=True))
        if any(term and term.step for term in own)
    ]
    for row, index in chain(_wrong_in_named_totals(rows), _wrong_in_unnamed_totals(rows)):
        yield Mismatch(row.label, None if index is None else columns[index])


def _label(cells: list[str]) -> str:
    """The first of a row's leading cells that has a word; a serial number may come before it."""
    return next((cell for cell in cells if any(map(str.isalpha, cell))), cells[0])


def _wrong_in_named_totals(rows: list[Row]) -> Iterator[tuple[Row, int | None]]:
    """A sum takes the place of its parts, so that a grand total meets the subtotals."""
    open_rows: list[Row] = []
    section: list[Row] = []  # every row since the last named total
    for row in rows if any(row.is_named for row in rows) else ():
        count, right, wrong = _best_sum(open_rows[-_MOST_PARTS:], row)
        if right and (row.is_named or not wrong):
            parts = open_rows[-count:]
            del open_rows[-count:]
            yield from ((row, index) for index in _faults(parts, row, right, wrong))
        elif row.is_named and _lacks_a_part(open_rows, row, len(rows)):
            yield row, None
        elif row.is_named:  # a part may have passed for a subtotal by chance
            yield from ((row, index) for index in _wrong_where_others_add_up(section, row))
        open_rows.append(row)
        section = [] if row.is_named else [*section[-_MOST_PARTS:], row]


def _wrong_in_unnamed_totals(rows: list[Row]) -> Iterator[tuple[Row, int | None]]:
    start = 0
    for end, row in enumerate(rows):
        if not row.is_named and (row.is_set_off or end == len(rows) - 1):
            yield from ((row, index) for index in _wrong_where_others_add_up(rows[start:end], row))
        if row.is_named or row.is_set_off:
            start = end + 1


def _is_additive(header: str, first_cell: str) -> bool:
    """Whether a column can be summed: no shares or rates, and no debits among credits."""
    return not ("%" in header + first_cell or words.mentions(header, "rate") or side_of(first_cell))


def terms_of(cells: list[str]) -> list[Term | None]:
    """A column's cells as terms of a sum. Unless the column shows otherwise, 1.234 is whole."""
    amounts = [amount for cell in cells if (amount := _amount_in(cell))]
    if len({amount.scale for amount in amounts if amount.is_magnitude}) > 1:
        return [None] * len(cells)
    # One 1,5051 may be misread, but 0.125 or two numbers such as 2.5 show the decimal mark.
    marks = [a.mark for a in amounts if a.mark for _ in range(1 + (a.digits[-4:-3] == a.mark))]
    mark = max(".,", key=marks.count)
    return [_term(cell, mark if marks.count(mark) > 1 else "none") for cell in cells]


def _amount_in(cell: str) -> Amount | None:
    return amount_of(cell) or (amount_of(bare_amount(cell)) if cell else None)


@lru_cache(maxsize=4096)
def _term(cell: str, mark: str) -> Term | None:
    if not (amount := _amount_in(cell)):
        return Term(0, 0) if not cell or is_nil(cell) else None
    if amount.is_percent:
        return None
    return Term(amount.number(mark), 10.0 ** -len(amount.parts(mark)[1]))


def _wrong_where_others_add_up(parts: list[Row], row: Row) -> list[int]:
    """The columns that fail, if the others show the row to be the sum of the parts."""
    if len(parts) < (2 if row.is_set_off else _FEWEST_PARTS_OF_A_GAP):
        return []
    right, wrong = [], []
    for index, total in enumerate(row.amounts):
        terms = [term for part in parts if (term := part.amounts[index])]
        if total and total.value and len(terms) == len(parts):
            slack = (total.step + sum(term.step for term in terms)) / 2 + _FLOAT_ERROR
            error = abs(sum(term.value for term in terms) - total.value)
            is_telling = abs(total.value) > _CHANCE_WITHOUT_A_WORD * max(error, total.step)
            if error > slack:
                wrong.append(index)
            elif is_telling and sum(bool(term.value) for term in terms) > 1:
                right.append(index)
    return _faults(parts, row, right, wrong)


def _faults(parts: list[Row], total: Row, right: list[int], wrong: list[int]) -> list[int]:
    """The wrong columns that are no average, unless most columns are wrong."""
    if len(right) < len(wrong):
        return []
    return [index for index in wrong if not _is_average(parts, total, index)]


def _best_sum(above: list[Row], row: Row) -> tuple[int, list[int], list[int]]:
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
        if row.is_named and len(right) > len(best[1]):
            best = count, right, wrong
    return best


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
