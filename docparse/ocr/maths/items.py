"""The symbols and bars that the symbol network finds, and how to search among them.

Their lengths are in the network's pixels.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from docparse.layout.geometry import Placed, centre_x, centre_y, height
from docparse.ocr.crops import Floats
from docparse.ocr.maths import network
from docparse.ocr.maths.network import Role
from docparse.page import Box

SAME_BASELINE = 0.17  # font sizes between the measured baselines of two symbols of one row
OFF_AXIS = 0.4  # font sizes by which what is centred on a row's axis may be measured off it
_TALL = 1.25  # font sizes: a bracket or a sign beyond this has grown, and has no baseline
_LETTER_GAP = 0.2  # font sizes between the ink of two letters of a word
_LARGEST_TYPE = 1.5  # times the size that the network is shown
_BY_SHAPE = 0.8  # the chance that a symbol which is named by its shape is right
_ON_A_BAR = 0.1  # font sizes: a symbol whose centre is nearer to a bar is on neither side of it

INFIX = frozenset(network.OPERATORS + network.RELATIONS)
PAIRS = dict(zip("([{⟨⌊⌈", ")]}⟩⌋⌉", strict=True))
ABOVE = -1
BELOW = 1


@dataclass(slots=True, eq=False)
class Symbol:
    text: str
    chance: float  # that it is named rightly
    chances: Floats  # of each of `network.SYMBOLS`
    alphabet: str
    role: Role
    in_formula: float  # the chance
    left: float
    top: float
    right: float
    bottom: float
    baseline: float
    size: float
    support: float = 1.0  # the sum of the chances of the cells that point at it

    def chance_of(self, text: str) -> float:
        return float(self.chances[network.SYMBOLS.index(text)])


@dataclass(slots=True, eq=False)
class Bar:
    left: float
    top: float
    right: float
    bottom: float
    divides: bool  # it is a fraction's; the others are over or under something


Item = Symbol | Bar
_Item = TypeVar("_Item", bound=Item)


def symbol_from_ink(
    text: str, mark: Box, baseline: float, size: float, role: Role, in_formula: float
) -> Symbol:
    """Makes a symbol of a mark that was named by its shape, and not by the network."""
    chances = np.zeros(len(network.SYMBOLS), np.float32)
    chances[network.SYMBOLS.index(text)] = _BY_SHAPE
    return Symbol(text, _BY_SHAPE, chances, "", role, in_formula, *mark, baseline, size)


def is_tall(symbol: Symbol, size: float) -> bool:
    """Whether it has grown to hold something, as a bracket around a fraction has."""
    return height(symbol) > _TALL * size


def side_of(bar: Bar, x: float, y: float, size: float) -> int | None:
    """Returns whether a point is ABOVE or BELOW a bar, 0 if on it, and None if beyond its ends."""
    if not bar.left < x < bar.right:
        return None
    return 0 if abs(y - bar.top) <= _ON_A_BAR * size else BELOW if y > bar.top else ABOVE


def unpaired(texts: list[str]) -> int:
    """Counts the brackets that lack a partner of their own shape, and again if they have none."""
    surplus = [texts.count(a) - texts.count(b) for a, b in PAIRS.items()]
    return sum(map(abs, surplus)) + 2 * abs(sum(surplus))


def centres(items: Iterable[Placed]) -> np.ndarray:
    """Returns a row of x and y for each item."""
    return np.array([(centre_x(item), centre_y(item)) for item in items]).reshape(-1, 2)


def near_pairs(items: Sequence[_Item], gap: float) -> Iterator[tuple[_Item, _Item]]:
    """Yields those whose boxes are within `gap` both ways, the one further left first."""
    items = sorted(items, key=lambda item: item.top)
    boxes = np.array([(item.left, item.top, item.right, item.bottom) for item in items])
    left, top, right, bottom = boxes.reshape(-1, 4).T
    for index, (item, end) in enumerate(zip(items, top.searchsorted(bottom + gap), strict=True)):
        later = slice(index + 1, end)
        is_near = (left[later] < item.right + gap) & (right[later] > item.left - gap)
        for other in (items[index + 1 + step] for step in is_near.nonzero()[0].tolist()):
            yield (item, other) if item.left <= other.left else (other, item)


def connected(items: Sequence[_Item], links: Iterable[tuple[_Item, _Item]]) -> list[list[_Item]]:
    """Returns the sets of items that links connect, each in the order given."""
    leaders = {item: item for item in items}

    def leader(item: _Item) -> _Item:
        while leaders[item] is not item:
            leaders[item] = item = leaders[leaders[item]]
        return item

    for a, b in links:
        leaders[leader(a)] = leader(b)
    sets = defaultdict(list)
    for item in items:
        sets[leader(item)].append(item)
    return list(sets.values())


def words_of(symbols: list[Symbol], *, mixed: bool = False) -> list[list[Symbol]]:
    """Returns the runs of letters that are set as close as those of a word.

    Each is in one alphabet; or if `mixed`, in any, and with figures among its letters.
    """
    is_letter = str.isalnum if mixed else str.isalpha
    letters = [symbol for symbol in symbols if symbol.text.isascii() and is_letter(symbol.text)]
    links = (
        (a, b)
        for a, b in near_pairs(letters, _LETTER_GAP * _LARGEST_TYPE * network.FONT_SIZE)
        if (mixed or a.alphabet == b.alphabet) and a.role is b.role
        if b.left - a.right < _LETTER_GAP * a.size
        if abs(a.baseline - b.baseline) < SAME_BASELINE * a.size
    )
    return connected(letters, links)
