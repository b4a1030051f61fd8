"""The watcher's first CSV layout. A table that was begun in it goes on in it."""

from collections.abc import Iterable

TEN_COLUMNS = """file invoice_number invoice_date vendor currency grand_total
    item qty amount method""".split()


def repeats_total(columns: Iterable[str]) -> bool:
    """Whether a table has an invoice's total on each of its rows, as only this layout does."""
    return set(columns) == set(TEN_COLUMNS)
