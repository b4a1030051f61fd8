"""The parts of a formula. Each carries its own LaTeX and plain text, so no tree is kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import pairwise

from docparse.layout.geometry import around
from docparse.page import Box, Font

AXIS = 0.25  # font sizes from the baseline up to a minus sign and of a fraction's bar
# In `Node.text`, around a script. They become spans, and never reach the output.
RAISED, LOWERED, LEVEL = "\x01", "\x02", "\x03"

# What a node holds, somewhere within it.
MATHS = 1  # a glyph that only a maths font gives
VARIABLE = 2  # a letter that stands for a quantity
STRUCTURE = 4  # a fraction, a root, limits, a matrix, or a symbol made of several glyphs
UNREAD = 8  # a glyph with no known meaning, or glyphs piled up in a way that was not understood


class Kind(IntEnum):
    LETTER = auto()
    NUMBER = auto()
    NAME = auto()  # letters in a text font: a function, or a word of the sentence
    OPERATOR = auto()
    RELATION = auto()
    LARGE = auto()
    OPENING = auto()
    CLOSING = auto()
    BAR = auto()
    PUNCTUATION = auto()
    ACCENT = auto()
    SIGN = auto()  # any other operand, such as ∞ or a fraction
    PROSE = auto()  # quotes, hyphens and the like


INFIX = (Kind.OPERATOR, Kind.RELATION)
DELIMITERS = (Kind.OPENING, Kind.CLOSING, Kind.BAR)


@dataclass(slots=True, eq=False)
class Source:
    """The characters of a word of the page that a node was made from."""

    word: int
    left: float
    right: float
    text: str
    place: int  # among the sources of that word
    further: int = 0  # words, if it stands for a stretch of prose


@dataclass(slots=True, eq=False)
class Node:
    """A glyph, a run of letters, or a construct made of other nodes."""

    kind: Kind
    text: str
    latex: str
    left: float
    top: float
    right: float
    bottom: float
    baseline: float
    size: float
    font: Font
    sources: list[Source]
    first: int  # this and the next: the range of its words in the drawing order
    last: int
    holds: int = 0
    is_floating: bool = False  # centred on the axis: neither its size nor its baseline says much
    has_scripts: bool = False
    sign: str = ""  # the characters of its base, without accents or scripts
    rules: tuple[Box, ...] = ()
    whole: "Node | None" = None  # what it has become part of

    @property
    def axis(self) -> float:
        return self.baseline - AXIS * self.size

    def float_at(self, axis: float) -> "Node":
        """Centres the node on that axis, and returns it."""
        self.is_floating, self.baseline = True, axis + AXIS * self.size
        return self


def combined(
    base: Node, parts: Sequence[Node], text: str, latex: str, kind: Kind | None = None
) -> Node:
    """Returns one node for `parts`, which stands where `base` does."""
    first, last, holds, sources = parts[0].first, parts[0].last, 0, []
    rules: tuple[Box, ...] = ()
    for part in parts:
        first, last = min(first, part.first), max(last, part.last)
        holds |= part.holds
        sources += part.sources
        rules += part.rules
    return Node(
        kind or base.kind,
        text,
        latex,
        *around(parts),
        base.baseline,
        base.size,
        base.font,
        sources,
        first,
        last,
        holds,
        is_floating=base.is_floating,
        sign="" if kind else base.sign,
        rules=rules,
    )


def gaps_around(atoms: Sequence[Node], outermost: float) -> list[float]:
    """Returns the gap before each atom of a row and after the last, in font sizes."""
    size = max(atom.size for atom in atoms)
    return [outermost, *((b.left - a.right) / size for a, b in pairwise(atoms)), outermost]


def depth_of(atoms: Sequence[Node]) -> int:
    """Counts how many more brackets the atoms open than close."""
    kinds = [atom.kind for atom in atoms]
    return kinds.count(Kind.OPENING) - kinds.count(Kind.CLOSING)


def drawn_apart(a: Node, b: Node) -> int:
    """Counts the words that were drawn between the two."""
    return max(a.first - b.last, b.first - a.last, 1) - 1
