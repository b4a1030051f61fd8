"""Which figures are the items' amounts: a run down one column that adds up to a printed sum."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from itertools import accumulate, permutations
from typing import NamedTuple

from docparse.fields.invoice.columns import Header
from docparse.fields.invoice.figures import Figure, Role, role_of
from docparse.fields.invoice.labels import meaning_of
from docparse.fields.invoice.sums import agree
from docparse.fields.invoice.vocabulary import Is
from docparse.fields.lines import Rows, overlap
from docparse.fields.money import CENT

_SUM_ROLES = (Role.TOTAL, Role.SUBTOTAL, Role.NET, Role.GROSS, Role.DUE, Role.CARRIED)
_NEVER_ITEMS = (Role.TAX, Role.PAID, Role.CHANGE, Role.EARLIER, Role.ROUNDING, Role.COUNT)
_UNIT = re.compile(r" ?(?:[x×@*]|[^\W\d]{1,6}\b)", re.IGNORECASE)
ROW_REACH = 0.9  # font sizes between the centres of an amount and of a line in its item's row
WIDE_ROW_REACH = 1.6  # the same, for a line that may be the item's though it stands higher
_FIRST_ITEM_ROWS = 12  # rows from a header down to its first amount, at most
_MOST_STARTS = 60  # figures that are tried as the first of a run
_MOST_COLUMNS = 3  # columns of amounts that are tried, from the right
_MOST_FACTORS = 12  # figures of a row that are tried as its quantity and price
_TELLING_ROWS = 20  # items; a longer run does not add up by chance
_MOST_ROWS_APART = 4  # rows from the last item to a free one after it


class ItemAmounts(NamedTuple):
    """The items' amounts, and whether they add up to a printed sum."""

    amounts: list[Figure]
    adds_up: bool


class ItemTable:
    """The figures by row, and the header that each stands under."""

    def __init__(self, rows: Rows, figures: list[Figure], headers: list[Header]) -> None:
        self.rows, self.headers = rows, headers
        self._ends = [header.last_row + 0.5 for header in headers]
        self.by_row: dict[int, list[Figure]] = defaultdict(list)
        for figure in figures:
            self.by_row[figure.line.row].append(figure)
        # Each of many runs asks the same of the same figures.
        self.under, self.factors = cache(self._under), cache(self._factors)

    def header_of(self, figure: Figure) -> Header | None:
        index = bisect(self._ends, figure.line.row)
        return self.headers[index - 1] if index else None

    def beside(self, amount: Figure) -> list[Figure]:
        """The other figures of its row, and of rows set less than a line higher or lower."""
        line = amount.line
        is_alone = len(self.by_row[line.row]) == 1 and not role_of(amount.label)
        reach = WIDE_ROW_REACH if is_alone and self.header_of(amount) else ROW_REACH
        return [
            figure
            for row in range(line.row - 2, line.row + 3)
            for figure in self.by_row.get(row, ())
            if figure is not amount and figure.line.page == line.page
            if row == line.row
            or (
                -ROW_REACH < (line.centre_y - figure.line.centre_y) / line.size < reach
                and not any(overlap(f.piece, amount.piece) > 0 for f in self.by_row[row])
            )
        ]

    def _under(self, amount: Figure, kind: Is) -> Figure | None:
        """The figure beside the amount that stands in a column of this kind."""
        if not (header := self.header_of(amount)):
            return None
        found = [
            f
            for f in self.beside(amount)
            if not f.number.is_percent and header.kind_over(f.piece) is kind
            if not meaning_of(f.line, f.line.text[: f.piece.start]).unknown or f.ends_line
            if kind is not Is.QUANTITY or not f.number.sign
            if not meaning_of(f.line, f.line.text[: f.piece.start]).has(Is.DISCOUNT)
        ]

        def fit(figure: Figure) -> tuple[bool, float]:
            shared = max(overlap(head, figure.piece) for head in header.of_kind(kind))
            return figure.line.row == amount.line.row, shared

        return max(found, key=fit, default=None)

    def _factors(self, amount: Figure) -> tuple[Figure, Figure] | None:
        """A quantity and a price that give the amount."""
        others = [f for f in self.beside(amount) if f.value and not f.number.is_percent]
        pairs = [
            (quantity, price)
            for quantity, price in permutations(others[-_MOST_FACTORS:], 2)
            if (price.number.places >= 2 or price.number.is_money) and not quantity.number.sign
            if agree(quantity.value * price.value, amount.value)
        ]
        return min(pairs, key=lambda pair: self._unlikeliness(amount, *pair), default=None)

    def may_be_swapped(self, amount: Figure) -> bool:
        """Whether only their order tells its quantity from its price, and it is an odd quantity."""
        if not (pair := self.factors(amount)):
            return False
        quantity, price = pair
        is_unmarked = (
            self._unlikeliness(amount, *pair)[:2] == self._unlikeliness(amount, price, quantity)[:2]
        )
        is_alike = quantity.number.places == price.number.places and not price.number.sign
        return is_unmarked and is_alike and quantity.value % 1 != 0 and price.value % 1 == 0

    def _unlikeliness(self, amount: Figure, quantity: Figure, price: Figure) -> tuple[float, ...]:
        """A sort key for taking these as quantity and price: by the columns' heads, then by "2
        x" or "2 kg", then by their order."""
        header = self.header_of(amount)
        kinds = [header.kind_over(one.piece) if header else None for one in (quantity, price)]
        is_headed = kinds[0] is Is.QUANTITY or kinds[1] is Is.PRICE
        if quantity.line.confidence is not None and price.value == 1:
            is_headed = False  # on a scan, a head may seem to stand over its neighbour's column
        has_unit = quantity.piece.left < amount.piece.left and _UNIT.match(
            quantity.line.text, quantity.piece.end
        )
        is_after = (quantity.line.row, quantity.piece.left) > (price.line.row, price.piece.left)
        return (
            not is_headed,
            not has_unit,
            quantity.number.is_money,
            price.value == 1,
            is_after,
            -quantity.piece.left,
        )


def find_run(table: ItemTable, targets: set[Decimal]) -> ItemAmounts:
    """Returns the best run that adds up to one of `targets`.

    If none does, it is the column under the first header, down to the first sum.
    """

    def rank(run: ItemAmounts) -> tuple[bool, bool, int, int]:
        products = sum(table.factors(amount) is not None for amount in run.amounts[:_TELLING_ROWS])
        opens = _opens_table(table, run.amounts[0])
        return run.adds_up, opens, products, len(run.amounts) * run.adds_up

    credible = []
    for column in _columns(table):
        for variant in (column, _outermost(table, column)):
            if (run := _run(table, variant, targets)).amounts and _is_credible(table, run):
                if run.adds_up and len(run.amounts) > _TELLING_ROWS:
                    return run  # so many do not add up by chance
                credible.append(run)
    return max(credible, key=rank, default=ItemAmounts([], False))


def _columns(table: ItemTable) -> Iterator[list[Figure]]:
    """Yields the columns of figures that may be the amounts, each from a possible first item."""
    figures = [f for row in table.by_row.values() for f in row if not f.number.is_percent]
    for place in range(_MOST_COLUMNS):
        headed = _one_a_row([f for f in figures if _is_under_amount(table, f, place)])
        starts = [i for i, figure in enumerate(headed) if _opens_table(table, figure)]
        yield from (headed[start:] for start in starts[:_MOST_STARTS])
    money = [f for f in figures if f.number.is_money and f.ends_line]
    lasts = _one_a_row(money)
    for start in lasts[:_MOST_STARTS]:
        later = (f for f in money if f.line.row >= start.line.row)
        yield _one_a_row([f for f in later if overlap(f.piece, start.piece) > -start.line.size / 2])


def _one_a_row(figures: list[Figure]) -> list[Figure]:
    return list({figure.line.row: figure for figure in figures}.values())


def _is_under_amount(table: ItemTable, figure: Figure, place: int) -> bool:
    header = table.header_of(figure)
    is_whole_line = figure.piece.end - figure.piece.start == len(figure.line.text)
    if not header or not figure.ends_line or not (figure.number.is_money or is_whole_line):
        return False
    heads = sorted(header.of_kind(Is.AMOUNT) + header.of_kind(Is.PRICE)[:1], key=lambda h: -h.right)
    is_price_of_one = (
        place < len(heads) and heads[place] not in header.of_kind(Is.AMOUNT) and place > 0
    )
    return (
        place < len(heads)
        and not is_price_of_one
        and header.head_over(figure.piece) is heads[place]
    )


def _opens_table(table: ItemTable, figure: Figure) -> bool:
    """Whether it is the first amount in its column under a header."""
    header = table.header_of(figure)
    if not header or figure.line.row - header.last_row > _FIRST_ITEM_ROWS:
        return False
    rows = range(header.last_row + 1, figure.line.row)
    earlier = (f for row in rows for f in table.by_row.get(row, ()) if f.number.is_money)
    return not any(overlap(f.piece, figure.piece) > 0 for f in earlier)


def _outermost(table: ItemTable, column: list[Figure]) -> list[Figure]:
    """The column without the rows that are indented under another, and break its amount down."""
    if not column:
        return []
    first = table.rows[column[0].line.row][0]
    return [f for f in column if table.rows[f.line.row][0].left < first.left + first.size / 3]


def _run(table: ItemTable, column: list[Figure], targets: set[Decimal]) -> ItemAmounts:
    """Walks down a column, skipping what is no item, until the amounts add up or a sum ends it."""
    amounts: list[Figure] = []
    matched, running = 0, Decimal()
    for figure in column:
        # The cent that seemed lost to rounding may be an item.
        completes = matched and figure.value and abs(running + figure.value) in targets
        completes = completes and abs(running) not in targets and not _is_adjustment(figure)
        is_itemised = completes or _is_itemised(table, figure)
        if matched and matched == len(amounts) and not completes:
            # Once they add up, only a free item, or one that a later row cancels, can follow.
            is_next = figure.value or figure.line.row - amounts[-1].line.row <= _MOST_ROWS_APART
            is_itemised = is_itemised and table.header_of(figure) is table.header_of(amounts[-1])
            is_named = figure.label.unknown and figure.line.row == amounts[-1].line.row + 1
            if not is_next or figure.label.has(Is.TAX | Is.TOTAL) or not (is_itemised or is_named):
                break
        if not is_itemised:
            if _is_aside(table, figure, amounts):
                continue
            if _is_a_sum(figure) and _is_plain(figure):
                break
        amounts.append(figure)
        running += figure.value
        slack = CENT * min(len(amounts) // 2, 3)  # each amount is rounded on its own
        if running and any(agree(running, target, slack) for target in targets):
            matched = len(amounts)
    is_short = any(a.value and table.factors(a) for a in amounts[matched : matched + 1])
    return (
        ItemAmounts(amounts[:matched], True)
        if matched and not is_short
        else ItemAmounts(amounts, False)
    )


def _is_a_sum(figure: Figure) -> bool:
    """Whether its label is that of a sum, "Total quantity" included."""
    role = role_of(figure.label)
    return role in _SUM_ROLES or (role is Role.COUNT and figure.label.has(Is.TOTAL))


def _is_adjustment(figure: Figure) -> bool:
    return figure.label.has(Is.ROUNDING | Is.TAX | Is.DISCOUNT | Is.CHARGE | Is.CHANGE)


def _is_plain(figure: Figure) -> bool:
    return not figure.label.unknown and not figure.label.has(Is.DESCRIPTION)


def _is_aside(table: ItemTable, figure: Figure, above: list[Figure]) -> bool:
    """Whether it is a section's sum, a sum carried over the page, or a tax or payment among
    items."""
    role = role_of(figure.label)
    if role is None and not _is_plain(figure):
        return False
    tails = list(accumulate(amount.value for amount in reversed(above)))
    if role in _SUM_ROLES:
        return figure.value in tails or (role is Role.CARRIED and _is_plain(figure))
    if role is Role.TAX and figure.label.unknown == 1:
        return any(other.number.is_percent for other in table.beside(figure))
    if role is Role.PAID and figure.value < 0:
        return True
    is_carried = _is_plain(figure) and len(tails) > 1 and figure.value == tails[-1]
    return is_carried or (role in _NEVER_ITEMS and _is_plain(figure))


def _is_itemised(table: ItemTable, figure: Figure) -> bool:
    """Whether its row has a quantity, which no sum has."""
    if (_is_a_sum(figure) or role_of(figure.label) is Role.TAX) and not figure.label.unknown:
        return False
    return bool(table.factors(figure) or table.under(figure, Is.QUANTITY))


def _is_credible(table: ItemTable, run: ItemAmounts) -> bool:
    """Whether the run looks like items, and not like a column that adds up by chance."""
    first, last = run.amounts[0], run.amounts[-1]
    are_zeros = len(run.amounts) > 1 and not any(amount.value for amount in run.amounts[:-1])
    if are_zeros and not table.factors(last):
        return False  # a column of discounts, and the sum that stands below it
    if _opens_table(table, first):
        header = table.header_of(first)
        return run.adds_up or bool(
            header and header.kind_over(first.piece) in (Is.AMOUNT, Is.PRICE)
        )
    row_start = meaning_of(table.rows[first.line.row][0])
    is_stacked = len(run.amounts) > 1 and all(
        meaning_of(table.rows[amount.line.row - 1][0]).unknown for amount in run.amounts
    )
    is_named = (first.label.unknown > 0 or row_start.unknown > 0 or is_stacked) and (
        first.role is None or first.is_headed
    )
    return run.adds_up and (
        table.factors(first) is not None
        or (is_named and (len(run.amounts) > 1 or first.piece.start == 0))
    )
