"""What a form is read as: labels with their answers, and frames of boxes that hold such items."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from docparse.layout.forms.pieces import Piece
from docparse.layout.geometry import Placed, around, grown, height, overlap_down
from docparse.page import Box

# Where a label stands. "opposite" is on the right, in a script that runs against the page's.
Side = Literal["left", "above", "under", "right", "opposite"]
STACKED: tuple[Side, Side] = "above", "under"

_LONGEST_CHOICE = 6  # words of a choice that is kept whole in a table's cell
_LEVEL = 0.4  # of the lower piece's height, by which two pieces on one line overlap
_PADDING = 0.3  # of a blank's height, at its top and at its foot, that may reach into other rows


class Answer(NamedTuple):
    """A blank or a box to tick, with its label."""

    piece: Piece
    label: Piece | None
    is_doubtful: bool = False  # another label fits about as well, or this one fits badly


class Section(NamedTuple):
    """A box of a frame, or a table."""

    items: list["Item"]
    table: Box | None = None  # where the section is a table
    cells: Callable[[], list["Section"]] | None = None  # to read if it makes no table after all


@dataclass(eq=False)
class Item:
    """Pieces that are read together: a label with its answers, a frame, or any piece by itself."""

    pieces: list[Piece]  # in the order in which they are read
    answers: list[Answer] = field(default_factory=list)
    side: Side = "left"  # of its first answer, on which its label stands
    hints: list[Piece] = field(default_factory=list)  # those of its pieces that explain a blank
    boxes: list[Section] = field(default_factory=list)  # of a frame, in reading order
    left: float = 0
    top: float = 0
    right: float = 0
    bottom: float = 0

    @property
    def is_stacked(self) -> bool:
        """Whether its label is above or under its answer."""
        return self.side in STACKED

    @property
    def is_labelled(self) -> bool:
        return any(answer.label for answer in self.answers)

    @property
    def is_table(self) -> bool:
        return len(self.boxes) == 1 and self.boxes[0].table is not None

    @property
    def is_wrapped_choice(self) -> bool:
        """Whether it is a box to tick, followed by a short choice of several lines."""
        if self.boxes or self.is_stacked or len(self.pieces) < 2 or self.pieces[0].kind != "tick":
            return False
        return len(self.pieces[1].lines) > 1 and len(self.pieces[1].words) <= _LONGEST_CHOICE

    def placed(self, box: Box | None = None) -> "Item":
        """Sets its box, by default to the one around its pieces, and returns it."""
        self.left, self.top, self.right, self.bottom = box or around(map(unpadded, self.pieces))
        return self


def unpadded(piece: Piece) -> Placed:
    """Returns a piece's box without the room that a field has above and under its text."""
    if piece.kind == "text":
        return piece
    return grown(piece, 0, -min(_PADDING * height(piece), piece.size / 2))


def frame_item(box: Box, sections: list[Section]) -> Item:
    """Makes one item of a frame's boxes, so that they are read together."""
    pieces = [piece for section in sections for item in section.items for piece in item.pieces]
    return Item(pieces, boxes=sections).placed(box)


def are_level(a: Placed, b: Placed) -> bool:
    """Whether two things stand on one line."""
    return overlap_down(a, b) > _LEVEL * min(height(a), height(b))
