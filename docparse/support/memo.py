"""A cache for the cells of large tables, where even a function call for each is felt."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")

MOST_REMEMBERED = 20_000  # results; a full cache starts again


class Memo(dict[K, V]):
    """`memo[key]` is `function(key)`, and a plain dict look-up when the key comes again."""

    def __init__(self, function: Callable[[K], V]) -> None:
        self._function = function

    def __missing__(self, key: K) -> V:
        if len(self) > MOST_REMEMBERED:
            self.clear()
        value = self[key] = self._function(key)
        return value
