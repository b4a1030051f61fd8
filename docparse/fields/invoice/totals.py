"""The grand total, chosen by its label and by the sums that lead to it and from it."""

from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal

from docparse.fields.invoice.figures import Figure, Role
from docparse.fields.invoice.sums import Sum, agree, sums_to
from docparse.fields.invoice.vocabulary import Is
from docparse.fields.lines import overlap

# How well a label of each role speaks for being the grand total.
_WEIGHTS: dict[Role | None, float] = {
    Role.GROSS: 4, Role.TOTAL: 3.5, Role.DUE: 3, Role.PAID: 1, Role.NET: 1, Role.SUBTOTAL: 1,
    Role.AMOUNT: 1, Role.ROUNDING: -1, None: -1,
}  # fmt: skip
FINAL_ROLES = (Role.GROSS, Role.TOTAL, Role.DUE)
_MOST_CANDIDATES = 16  # different amounts that are weighed as the total


@dataclass
class Totals:
    """The grand total, and the figures around it."""

    total: Figure
    sums: list[Sum]  # that lead to it
    subtotal: Figure | None
    taxes: list[Figure]
    due: Figure | None
    is_repeated: bool  # printed twice, or shown by a payment
    amounts: list[Figure]  # all that have a role or look like money
    is_paid: bool  # a payment less the change comes to it

    @property
    def tax(self) -> Decimal | None:
        return sum((tax.value for tax in self.taxes), Decimal()) if self.taxes else None


def find_totals(figures: list[Figure]) -> Totals | None:
    """Chooses the grand total, and finds its subtotal, its taxes and the amount due."""
    amounts = [f for f in figures if f.role or f.number.is_money]
    by_value: dict[Decimal, list[Figure]] = defaultdict(list)
    for figure in amounts:
        if figure.role in _WEIGHTS and (figure.role or figure.label):
            by_value[abs(figure.value)].append(figure)
    groups = sorted(by_value.values(), key=lambda g: (max(map(_weight, g)), abs(g[0].value)))
    candidates = {max(reversed(group), key=_weight): group for group in groups[-_MOST_CANDIDATES:]}
    sums = {
        best: [way for f in sorted(group, key=_weight)[-3:] for way in sums_to(f, amounts)]
        for best, group in candidates.items()
    }
    superseded = {
        abs(way.base.value)
        for best, ways in sums.items()
        for way in ways
        if _supersedes(candidates[best], way)
    }

    largest = max(
        (abs(f.value) for f in amounts if f.is_plainly(Role.GROSS, Role.TOTAL)), default=0
    )
    # In a column, an amount below the total is one row's, however well its row adds up.
    superseded |= {abs(f.value) for f in candidates if f.is_headed and abs(f.value) < largest}

    superseded |= _section_totals(amounts)

    def score(figure: Figure) -> float:
        roles = {other.role for other in candidates[figure]} - {None}
        return (
            _weight(figure)
            + 0.5 * min(len(roles) - 1, 3)
            + 3 * bool(sums[figure])
            + 2 * _is_settled(figure, amounts)
            - 5 * (abs(figure.value) in superseded)
            - 4 * (not figure.value)
        )

    eligible = [f for f in candidates if f.role not in (None, Role.ROUNDING) or sums[f]]
    if not eligible:
        return None
    total = max(eligible, key=lambda figure: (score(figure), abs(figure.value)))
    if total.is_headed and total.role not in FINAL_ROLES:
        total = _payment_of_column(total, figures) or total
    dues = [f for f in amounts if f.role is Role.DUE and f.vagueness < 2]
    ways = sums.get(total, [])
    taxes = _taxes(total, ways, amounts)
    return Totals(
        total=total,
        sums=ways,
        subtotal=_subtotal(total, ways, amounts),
        taxes=taxes,
        due=max(reversed(dues), key=_weight, default=None),
        is_repeated=len(candidates.get(total, ())) > 1 or _is_settled(total, amounts),
        amounts=amounts,
        is_paid=_is_settled(total, [f for f in amounts if f.role is not Role.DUE]),
    )


def _payment_of_column(charge: Figure, figures: list[Figure]) -> Figure | None:
    """The payment that equals the sum of a charge's column.

    A hotel's bill may print no other total.
    """
    money = [f for f in figures if f.number.is_money and f.line.page == charge.line.page]
    column = [f for f in money if overlap(f.piece, charge.piece) > 0 and f.role is not None]
    owed = sum(figure.value for figure in column)
    later = (f for f in money if f.line.row > column[-1].line.row and abs(f.value) == owed)
    return next(later, None) if len(column) > 1 else None


def _weight(figure: Figure) -> float:
    penalty = (
        0.75 * min(figure.vagueness, 4) + 1.25 * figure.is_headed + (not figure.number.is_money)
    )
    return _WEIGHTS[figure.role] - (penalty if figure.role else 0)


def _supersedes(later: list[Figure], way: Sum) -> bool:
    """Whether the sum's result is more final than its base."""
    if all(step.role is Role.ROUNDING for step in way.steps):
        # Rounding what is due leaves the invoice's total alone; a till rounds the total itself.
        return any(f.role is not Role.DUE or f.label.has(Is.TOTAL) for f in later)
    is_final = any(f.role in FINAL_ROLES and f.vagueness < 2 for f in later)
    if way.base.role is Role.GROSS and not way.taxes:
        return any(
            f.label.has(Is.GROSS | Is.TOTAL) and f.line.row > way.base.line.row for f in later
        )
    is_taxed = len(way.taxes) == len(way.steps) and way.base.role is not Role.GROSS
    return is_final or is_taxed or (bool(way.taxes) and way.base.role in (Role.NET, Role.SUBTOTAL))


def _section_totals(amounts: list[Figure]) -> set[Decimal]:
    """The amounts of each "total of this or that" above a plain total, unless payments lie
    between."""
    plain = [f for f in amounts if f.is_plainly(*FINAL_ROLES) and f.label.has(Is.TOTAL) and f.value]
    if not plain:
        return set()
    above = [f for f in amounts if f.line.row < plain[-1].line.row]
    if any(f.role in (Role.PAID, Role.EARLIER, Role.DISCOUNT) and f.value for f in above):
        return set()
    sections = {abs(f.value) for f in above if f.role in FINAL_ROLES and f.vagueness}
    return sections - {abs(f.value) for f in plain}


def _is_settled(total: Figure, amounts: list[Figure]) -> bool:
    """Whether a payment less the change, or plus what is left to pay, comes to it."""
    paid = [abs(f.value) for f in amounts if f.role is Role.PAID and f.value][-_MOST_CANDIDATES:]
    rests = [
        abs(f.value) * (1 if f.role is Role.DUE else -1)
        for f in amounts
        if f.role in (Role.DUE, Role.CHANGE)
    ]
    return any(payment + rest == abs(total.value) for payment in paid for rest in rests)


def _subtotal(total: Figure, sums: list[Sum], amounts: list[Figure]) -> Figure | None:
    """The amount that the tax is added to; failing that, whichever is called the subtotal."""
    if (taxed := _taxed(sums)) and not (taxed.base.role is Role.AMOUNT and taxed.base.label):
        return taxed.base
    named = [
        f
        for f in amounts
        if f.role in (Role.SUBTOTAL, Role.NET) and f is not total and not f.vagueness
        if not f.is_headed or f.line.row == total.line.row
    ]
    fitting = [f for f in named if agree(f.value, total.value) or any(w.base is f for w in sums)]
    return next(reversed(fitting or named), None)


def _taxed(sums: list[Sum]) -> Sum | None:
    """The plainest of the sums that add tax."""

    def awkwardness(way: Sum) -> tuple[int, ...]:
        others = len(way.steps) - len(way.taxes)
        return (
            way.base.role in (Role.AMOUNT, Role.GROSS),
            others,
            not way.is_exact,
            way.base.is_headed,
            len(way.steps),
        )

    return min((way for way in sums if way.taxes), key=awkwardness, default=None)


def _taxes(total: Figure, sums: list[Sum], amounts: list[Figure]) -> list[Figure]:
    """The figures that make up the tax: those of a sum, or else those labelled as tax."""
    if taxed := _taxed(sums):
        return taxed.taxes
    printed = [
        f
        for f in amounts
        # "Incl. 19% VAT" with a smaller amount than the total's can only be the tax.
        if f.role is Role.TAX
        or (f.role is Role.GROSS and f.label.has(Is.TAX) and not f.label.has(Is.TOTAL))
        if f.vagueness < 2 and abs(f.value) < abs(total.value) / 2
    ]
    labelled = [f for f in printed if not f.is_headed]
    if summed := [f for f in labelled if f.label.has(Is.TOTAL)]:
        return summed[-1:]
    listed = labelled or [f for f in printed if f.line.row >= total.line.row]
    # The last group of rows: one for each rate, and perhaps their sum.
    group = listed[-1:]
    for figure in reversed(listed[:-1]):
        if group[0].line.row - figure.line.row in (1, 2):
            group.insert(0, figure)
    is_summed = len(group) > 1 and sum(f.value for f in group[:-1]) == group[-1].value
    return group[-1:] if is_summed and (len(group) > 2 or not labelled) else group
