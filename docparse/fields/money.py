"""Amounts of money, between a result's floats and exact arithmetic."""

from decimal import Decimal

CENT = Decimal("0.01")
LARGEST_ROUNDING = 1  # in the currency's main unit; a total is rounded by less


def exact(value: float | None) -> Decimal:
    """A field's amount as it was printed. An empty one counts as zero."""
    return Decimal(str(value or 0))


def as_json(value: Decimal | None) -> float | None:
    """An exact amount as a result's float."""
    return None if value is None else float(value) + 0.0  # the sum turns -0.0 into 0.0
