"""Whether one amount leads to another through taxes, discounts and charges."""

from decimal import Decimal
from typing import NamedTuple

from docparse.fields.invoice.figures import Figure, Role
from docparse.fields.money import CENT

_MOST_STEPS = 9  # every choice among them is tried, and more would match by chance
_STEP_ROLES = (Role.TAX, Role.DISCOUNT, Role.CHARGE, Role.ROUNDING)
_BASE_ROLES = (Role.NET, Role.SUBTOTAL, Role.TOTAL, Role.GROSS, Role.AMOUNT)
_NO_TOTALS = (Role.SUBTOTAL, Role.NET, Role.PAID)
_MOST_BASES = 12  # subtotals nearest a total that are tried
_MOST_ROWS = 16  # rows from a subtotal to its total, at most


class Sum(NamedTuple):
    """A subtotal, and the taxes, discounts and charges that lead from it to a total."""

    base: Figure
    steps: tuple[Figure, ...]
    is_exact: bool  # else a cent off

    @property
    def taxes(self) -> list[Figure]:
        return [step for step in self.steps if step.role is Role.TAX]

    @property
    def is_plain(self) -> bool:
        """Whether every step is known for what it is, and none may be an item or a section."""
        is_a_row = all(step.line.row == self.base.line.row for step in self.steps)
        return is_a_row or all(step.role in _STEP_ROLES for step in self.steps)


def agree(a: Decimal, b: Decimal, slack: Decimal = CENT) -> bool:
    """Whether two amounts are equal but for their signs: a credit note may print only its total
    as negative."""
    return abs(abs(a) - abs(b)) <= slack


def sums_to(total: Figure, amounts: list[Figure]) -> list[Sum]:
    """Returns, for each subtotal that leads to the total, the sum with the fewest steps."""
    nearest = sorted(amounts, key=lambda f: (f.is_headed, abs(f.line.row - total.line.row)))
    bases = [
        f for f in nearest if f.role in _BASE_ROLES and f.value and abs(f.value) != abs(total.value)
    ]
    found = (_shortest_sum(base, total, nearest) for base in bases[:_MOST_BASES])
    return [way for way in found if way]


def _shortest_sum(base: Figure, total: Figure, nearest: list[Figure]) -> Sum | None:
    def is_step(figure: Figure) -> bool:
        is_between = base.line.row < figure.line.row < total.line.row
        if not figure.value or figure.value == base.value or abs(figure.value) == abs(total.value):
            return False
        if figure.role is Role.TAX:  # it may be listed below a total, and below nothing else
            return figure.line.row <= total.line.row or total.role not in _NO_TOTALS
        if base.line.row == figure.line.row == total.line.row:
            return base.piece.left < figure.piece.left < total.piece.left
        if figure.role in _STEP_ROLES:
            is_near = total.line.row - base.line.row <= _MOST_ROWS
            return is_between and is_near and not (base.is_headed and base.label)
        # Fees and levies go by many names.
        is_listed = figure.ends_line and total.line.row - base.line.row <= _MOST_STEPS + 1
        is_section = figure.role is Role.TOTAL and figure.vagueness > 0
        is_fee = figure.role in (None, Role.AMOUNT) and bool(figure.label) and not base.is_headed
        return is_between and is_listed and (is_fee or is_section)

    reached: dict[Decimal, tuple[Figure, ...]] = {base.value: ()}
    for step in [figure for figure in nearest if is_step(figure)][:_MOST_STEPS]:
        for value, steps in list(reached.items()):
            for change in _changes(step, base):
                if value + change not in reached or len(reached[value + change]) > len(steps) + 1:
                    reached[value + change] = (*steps, step)
    ways = [
        (abs(abs(value) - abs(total.value)), len(steps), steps)
        for value, steps in reached.items()
        if steps and agree(value, total.value) and (value > 0) == (base.value > 0)
    ]
    if not ways:
        return None
    error, _, steps = min(ways, key=lambda way: way[:2])
    return Sum(base, steps, not error)


def _changes(step: Figure, base: Figure) -> list[Decimal]:
    """What a step may add to a sum, with its sign."""
    if step.role is Role.DISCOUNT:
        return [-step.value.copy_sign(base.value)]
    if step.role is Role.ROUNDING:
        return [step.value, -step.value]
    return [step.value]
