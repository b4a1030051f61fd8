"""The discounts, shipping, other charges and rounding that lead from the items to the total."""

from collections.abc import Collection, Iterator
from decimal import Decimal
from itertools import chain, combinations, islice, product
from typing import NamedTuple

from docparse.fields.invoice.figures import Figure, Role
from docparse.fields.invoice.labels import label_above, meaning_of
from docparse.fields.invoice.totals import Totals
from docparse.fields.invoice.vocabulary import Is
from docparse.fields.lines import Rows
from docparse.fields.money import LARGEST_ROUNDING

_MOST_LISTED = 24  # candidates nearest the total, among which a run of rows is sought
_MOST_SIGNS = 8  # combinations of signs that are tried for one run
_MOST_CHOSEN = 12  # candidates from which any few may be chosen
_LARGEST_CHOICE = 3  # how many those few may be; more would match by chance
_NO_ADJUSTMENTS = (Role.TAX, Role.PAID, Role.CHANGE, Role.EARLIER, Role.DUE, Role.CARRIED)


class Adjustment(NamedTuple):
    """A printed amount, and the field that it counts towards."""

    field: str
    amount: Decimal  # as it counts towards a positive total
    figure: Figure


_Choice = tuple[Adjustment, ...]


def find_adjustments(
    rows: Rows,
    totals: Totals,
    item_amounts: Collection[object],
    gaps: list[Decimal],
    slack: Decimal,
    is_credit: bool,
) -> list[Adjustment]:
    """Returns the adjustments that add up to one of `gaps`, the differences between the items
    and the total. A run of neighbouring rows is preferred, and then the fewest."""
    steps = {step for way in totals.sums for step in way.steps if step.role is not Role.TAX}
    nearest = sorted(totals.amounts, key=lambda f: abs(f.line.row - totals.total.line.row))
    # In "Discount on 115.30: 8.07", only the last amount is what is taken off.
    lasts = {(figure.line.row, figure.label): figure for figure in totals.amounts}
    candidates = [
        options
        for figure in nearest
        if figure.value and figure.line not in item_amounts
        if figure.role or not figure.label or lasts[figure.line.row, figure.label] is figure
        if (options := _options(rows, figure, figure in steps, is_credit))
    ]

    def error(taken: _Choice) -> Decimal:
        return min(abs(gap - sum(one.amount for one in taken)) for gap in gaps)

    def cost(taken: _Choice) -> tuple[Decimal, int]:
        # Of two rows with one amount, "Freight" says more than "Total of charges".
        return error(taken), sum(one.field == "charges" for one in taken) - len(taken)

    if not gaps:  # nothing can be added up, but a till's rounding is sure to count
        roundings = (one[0].figure for one in candidates if one[0].figure.is_plainly(Role.ROUNDING))
        return [Adjustment("rounding", f.value, f) for f in islice(roundings, 1) if not is_credit]
    if not error(()):
        return []
    listed = min([(), *_lists(candidates[:_MOST_LISTED])], key=cost)
    if error(listed):
        few = (combinations(candidates[:_MOST_CHOSEN], n) for n in range(1, _LARGEST_CHOICE + 1))
        choices = (taken for group in chain(*few) for taken in product(*group))
        listed = min([listed, *choices], key=error)
    return list(listed) if error(listed) <= slack else []


def _lists(candidates: list[list[Adjustment]]) -> Iterator[_Choice]:
    """Every run of neighbours down the page. In a row, the last amount counts."""
    ordered = sorted(candidates, key=lambda one: (one[0].figure.line.row, one[0].figure.piece.left))
    by_row = list({o[0].figure.line.row: o for o in ordered if not o[0].figure.is_headed}.values())
    for start, end in combinations(range(len(by_row) + 1), 2):
        yield from islice(product(*by_row[start:end]), _MOST_SIGNS)


def _options(rows: Rows, figure: Figure, is_step: bool, is_credit: bool) -> list[Adjustment]:
    """The adjustments that a figure may be, by its label."""
    label, size = figure.label, abs(figure.value)
    if not label.has(Is.DISCOUNT | Is.CHARGE | Is.ROUNDING | Is.SHIPPING) and not figure.role:
        label = meaning_of(figure.line, " ".join(line.text for line in rows[figure.line.row]))
    if figure.is_headed and not label:
        label = label_above(rows, figure.piece).meaning
    if figure.role in _NO_ADJUSTMENTS and not label.has(Is.DISCOUNT | Is.CHARGE):
        return []
    if (figure.role is Role.ROUNDING or label.has(Is.ROUNDING)) and size < LARGEST_ROUNDING:
        return [Adjustment("rounding", sign * size, figure) for sign in (1, -1)]
    if figure.role is Role.DISCOUNT or label.has(Is.DISCOUNT):
        return [Adjustment("withholding" if label.has(Is.WITHHELD) else "discount", -size, figure)]
    if figure.role is Role.TOTAL:  # of a section, whose items were missed
        return []
    if not (is_step or figure.role is Role.CHARGE or label.has(Is.CHARGE | Is.SHIPPING)):
        return []
    field = "shipping" if label.has(Is.SHIPPING) else "charges"
    if is_credit:  # a fee may be refunded, or kept back
        return [Adjustment(field, sign * size, figure) for sign in (1, -1)]
    is_reduction = figure.value < 0 and field == "charges"
    return [Adjustment("discount" if is_reduction else field, figure.value, figure)]
