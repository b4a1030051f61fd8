"""A table while layout works on it."""

from dataclasses import dataclass, field

from docparse.document import Cell, Place
from docparse.page import Box


@dataclass
class Grid:
    rows: list[list[str]]
    header_rows: int
    merges: list[list[int]]
    cells: list[Cell]
    boundaries: list[float]  # between the columns
    extents: list[tuple[float, float]] = field(default_factory=list)  # of each column's text
    row_boxes: list[Box] = field(default_factory=list)
    row_places: list[Place] = field(default_factory=list)
    indents: list[int] = field(default_factory=list)
    ruled_rows: set[int] = field(default_factory=set)  # those with a rule right above them
    is_overhung: bool = True  # text stands right above it, which may be its header
    is_drawn: bool = False  # rules show its cells
    is_drawn_by_column: bool = False  # the PDF draws it as it does texts that stand side by side
    strays: float = 0.0  # the share of its cells that do not keep to a column
    misfits: int = 0  # signs that a smaller reading is better, though no cause for a doubt
    flaws: list[str] = field(default_factory=list)  # doubts that only its page could raise
