"""How likely a letter is after the letters before it in a word: a hashed n-gram table."""

import zlib
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

ORDER = 6  # characters in the longest n-gram
EDGE = " "  # stands before a word's first letter and after its last
_COST_UNIT = 0.05  # costs are negative log probabilities, stored in one byte
_REMEMBERED = 50_000  # n-grams whose costs are cached
_BACK_OFF = 1.2  # the cost of each character of context that has to be dropped
_UNSEEN = 9.0  # the cost of a character that the table lacks

Table = NDArray[np.uint8]  # (buckets, 4): twice a fingerprint and its cost


class Spelling:
    """Looks up the cost of a letter after the letters before it."""

    def __init__(self, table: Table) -> None:
        if table.dtype != np.uint8 or not 0 < table.size == 4 * len(table):
            raise ValueError("not a table of n-grams")
        self._buckets, self._table = len(table), table.tobytes()
        self.cost = lru_cache(_REMEMBERED)(self._cost)

    def _cost(self, gram: str) -> float:
        """The cost of the last character of `gram`, in lower case and at most ORDER long."""
        table = self._table
        for dropped in range(len(gram)):
            at, mark = _place(gram[dropped:], self._buckets)
            for slot in (at, at + 2):
                if table[slot] == mark:
                    return table[slot + 1] * _COST_UNIT + dropped * _BACK_OFF
        return _UNSEEN


def packed(costs: Iterable[tuple[str, float]], buckets: int) -> Table:
    """Builds a table from n-grams and their costs. Where a bucket overflows, the earlier stay."""
    table = bytearray(4 * buckets)
    for gram, cost in costs:
        at, mark = _place(gram, buckets)
        slot = at + 2 if table[at] else at
        if not table[slot]:
            table[slot : slot + 2] = mark, min(round(cost / _COST_UNIT), 255)
    return np.frombuffer(table, np.uint8).reshape(buckets, 4)


def _place(gram: str, buckets: int) -> tuple[int, int]:
    rest, bucket = divmod(zlib.crc32(gram.encode()), buckets)
    return 4 * bucket, rest % 255 + 1
