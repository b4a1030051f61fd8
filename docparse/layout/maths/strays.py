"""Gathers the pieces of a formula that could not be parsed, so that it stays in one piece."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from docparse.layout import patterns
from docparse.layout.geometry import (
    BoxIndex,
    around,
    centre_y,
    grown,
    holds_centre,
    overlap_across,
    overlap_down,
    width,
)
from docparse.layout.maths.measures import LONGEST_NAME, NEAR_IN_ORDER
from docparse.layout.maths.nodes import DELIMITERS, STRUCTURE, Kind, Node
from docparse.layout.typography import SCRIPT
from docparse.page import Box

BarFinder = Callable[[Box], list[Box]]  # gives the bars that touch a box and are in no formula

_WIDEST_GAP = 1.2  # font sizes between the pieces of one formula
_LIMIT_GAP = 0.5  # font sizes: small type this near over or under a formula is a part of it
_LONGEST_LABEL = 2  # atoms: so short a formula may be a diagram's, with other labels close by


@dataclass(slots=True, eq=False)
class Stretch:
    """A formula within a row, or a whole row that has none."""

    row: list[Node]
    start: int
    end: int
    is_formula: bool = True
    is_read: bool = True
    strays: list["Stretch"] = field(default_factory=list)  # its pieces in other rows
    left: float = field(init=False)
    top: float = field(init=False)
    right: float = field(init=False)
    bottom: float = field(init=False)

    def __post_init__(self) -> None:
        self.left, self.top, self.right, self.bottom = around(self.atoms)

    @property
    def atoms(self) -> list[Node]:
        return self.row[self.start : self.end]

    @property
    def size(self) -> float:
        """Returns the size of its largest type. A bracket's says nothing, as it may grow."""
        return max((a.size for a in self.atoms if a.kind not in DELIMITERS), default=0)


def with_strays(stretches: list[Stretch], loose_bars: BarFinder) -> list[Stretch]:
    """Returns the formulas. One that has pieces in other rows takes them in, and is unread."""
    index, taken = BoxIndex(stretches), set[Stretch]()
    formulas = [stretch for stretch in stretches if stretch.is_formula]
    for host in sorted(formulas, key=lambda formula: (formula.is_read, -width(formula))):
        if host in taken or (host.is_read and _may_be_a_label(host)):
            continue
        while strays := [s for s in _pieces_near(host, index, loose_bars) if s not in taken]:
            host.strays += strays
            host.is_read = False
            taken.update(strays)
    return [formula for formula in formulas if formula not in taken]


def _may_be_a_label(formula: Stretch) -> bool:
    atoms = formula.atoms
    return len(atoms) <= _LONGEST_LABEL and not any(atom.holds & STRUCTURE for atom in atoms)


def _pieces_near(host: Stretch, index: BoxIndex[Stretch], bars: BarFinder) -> Iterator[Stretch]:
    """Yields what was drawn with the formula, and hangs on it, lies in it or goes on from it."""
    pieces, size = [host, *host.strays], host.size
    box = around(pieces)
    for other in index.touching(*grown(box, _WIDEST_GAP * size, _WIDEST_GAP * size)):
        if other.row is host.row or other.strays:
            continue
        is_small = other.size < SCRIPT * size
        hangs = overlap_across(box, other) > 0 and (
            (
                is_small
                and -overlap_down(box, other) < _LIMIT_GAP * size
                and width(other) < width(box) + size
            )
            or _are_divided(box, other, bars, size)
        )
        adjoins = not host.is_read and box.top < centre_y(other) < box.bottom
        if (
            (hangs or adjoins or holds_centre(box, other))
            and _is_drawn_with(pieces, other)
            and ((overlap_down(box, other) > 0 and is_small) or not _is_text(other))
        ):
            yield other


def _are_divided(box: Box, other: Stretch, bars: BarFinder, size: float) -> bool:
    """Tells whether a bar no wider than the two lies between them, as in a fraction."""
    top, bottom = sorted((centre_y(box), centre_y(other)))
    between = bars(Box(other.left, top, other.right, bottom))
    return any(width(bar) < max(width(box), width(other)) + size for bar in between)


def _is_drawn_with(pieces: list[Stretch], other: Stretch) -> bool:
    atoms = [atom for piece in pieces for atom in piece.atoms]
    first, last = min(atom.first for atom in atoms), max(atom.last for atom in atoms)
    first, last = first - NEAR_IN_ORDER, last + NEAR_IN_ORDER
    return any(first <= atom.last and atom.first <= last for atom in other.atoms)


def _is_text(stretch: Stretch) -> bool:
    """Tells whether it is an equation's number, or shares its row with prose."""
    return any(
        atom.kind is Kind.NAME and len(atom.sign) > LONGEST_NAME for atom in stretch.row
    ) or is_equation_number(stretch.row)


def is_equation_number(row: list[Node]) -> bool:
    """Tells whether a row is nothing but a number such as (2.1)."""
    return row[0].sign == "(" and bool(
        patterns.EQUATION_NUMBER.fullmatch("".join(node.text for node in row))
    )
