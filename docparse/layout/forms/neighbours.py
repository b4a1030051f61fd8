"""Finds what stands beside, above and under each piece of a form."""

from collections.abc import Container
from math import inf

from docparse.language.currencies import is_currency
from docparse.layout.forms.items import are_level, unpadded
from docparse.layout.forms.measures import ADJACENT, BESIDE, ROW_GAP
from docparse.layout.forms.pieces import Piece
from docparse.layout.geometry import BoxIndex, Placed, around, centre_x, centre_y, width
from docparse.page import Box

_OVERLAP = 0.9  # font sizes, or widths of the narrower, by which neighbours on a line may overlap
_LONGEST_SIGN = 3  # characters, as in "$" and ") -"


class Neighbours:
    """The pieces of a page or of a box, to be looked up by their places."""

    def __init__(self, pieces: list[Piece]) -> None:
        self.pieces = sorted(pieces, key=lambda piece: piece.left)
        self.index = BoxIndex(self.pieces)
        self._beside: dict[tuple[Piece, int], tuple[Piece | None, float]] = {}

    def beside(self, piece: Piece, side: int) -> tuple[Piece | None, float]:
        """Finds the nearest piece on the left (-1) or right (1), and the gap in font sizes."""
        if (piece, side) not in self._beside:
            self._beside[piece, side] = self._nearest(piece, side)
        return self._beside[piece, side]

    def _nearest(self, piece: Piece, side: int) -> tuple[Piece | None, float]:
        found = []
        for other in self.index.touching(-inf, piece.top, inf, piece.bottom):
            lines: list[Placed] = [*other.lines] if other.kind == "text" else [other]
            beyond = (line for line in lines if side * (centre_x(line) - centre_x(piece)) > 0)
            level = (line for line in beyond if are_level(line, piece))
            gaps = (b.left - piece.right if side > 0 else piece.left - b.right for b in level)
            gap = min(gaps, default=-inf) / other.size
            if gap > -_OVERLAP * min(1, width(piece) / other.size, width(other) / other.size):
                is_off = not are_level(unpadded(piece), unpadded(other))
                rank = round(gap + ADJACENT * is_off, 1), abs(centre_y(other) - centre_y(piece))
                found.append((rank, other, gap))
        return min(found, key=lambda one: one[0], default=(0, None, 0))[1:]

    def next_line(self, box: Box, size: float, reach: float) -> list[Piece]:
        """Finds the labels, blanks and boxes on the nearest line under a place.

        `reach` is in font sizes, and looks above the place if it is negative.
        """
        top, bottom = box.top + min(reach, 0) * size, box.bottom + max(reach, 0) * size
        near = self.index.touching(box.left + 1, top, box.right - 1, bottom)
        near = [p for p in near if p.is_label or p.kind != "text"]
        if reach < 0:
            above = (p for p in near if p.top < box.top + size / 2)
            gaps = {p: box.top - p.bottom for p in above if centre_y(p) < centre_y(box) - size / 3}
        else:
            gaps = {p: p.top - box.bottom for p in near if centre_y(p) > box.bottom - size / 3}
        least = min(gaps.values(), default=0)
        return [p for p, gap in gaps.items() if gap < least + size / 2]

    def follows_leader(self, piece: Piece) -> bool:
        """Whether a row of dots leads to a piece, perhaps past an arrow."""
        before = self.beside(piece, -1)[0]
        if before and before.kind == "text" and not (before.is_label or before.is_leader):
            before = self.beside(before, -1)[0]
        return before is not None and before.is_leader

    def is_in_sentence(self, text: Piece) -> bool:
        """Whether a text goes on with a sentence, just after a blank in it."""
        before, gap = self.beside(text, -1)
        goes_on = text.text[0].islower() or text.text[0] in ",;"
        return goes_on and before is not None and before.kind == "blank" and gap < 1

    def is_numbered(self, piece: Piece) -> bool:
        """Whether a line's number stands between a blank and the text that it answers."""
        before, gap = self.beside(piece, -1)
        return bool(
            before and before.is_line_number and gap < BESIDE and self.beside(before, -1)[0]
        )

    def in_grids(self, values: list[list[Piece]], orphans: set[Piece]) -> list[list[Piece]]:
        """Finds the values that stand in rows and columns, as in a table.

        Under the first row they are `orphans`, for which no label is near.
        """
        owners = {piece: index for index, value in enumerate(values) for piece in value}
        in_columns: set[int] = set()
        for index, value in enumerate(values):
            below = self.next_line(around(value), value[0].size, ROW_GAP)
            if below and all(piece in owners and piece in orphans for piece in below):
                in_columns.update((index, *(owners[piece] for piece in below)))
        boxes = {index: around(values[index]) for index in sorted(in_columns)}
        rows = BoxIndex(boxes.values())
        return [
            values[index]
            for index, box in boxes.items()
            if len(rows.touching(-inf, centre_y(box), inf, centre_y(box))) > 1
            and not self.is_numbered(values[index][0])
        ]

    def values(self, taken: Container[Piece]) -> list[list[Piece]]:
        """Groups the blanks with the signs around them, as in "$ ___" and "__ / __ / ____"."""
        values, seen = [], set[Piece]()
        for blank in self.pieces:
            if blank.kind != "blank" or blank in seen:
                continue
            value = [blank]
            while (sign := self._sign(value[0], -1)) and not (sign in seen or sign in taken):
                value.insert(0, sign)
            while part := self._next_part(value[-1]):
                if any(piece in seen or piece in taken or piece in value for piece in part):
                    break
                value += part
            seen.update(value)
            values.append(value)
        return values

    def _next_part(self, blank: Piece) -> list[Piece]:
        """Gives the sign after a blank and the blank after that, if they go on with its value."""
        sign = self._sign(blank, 1)
        if not sign or sign.text[-1] == "(" or is_currency(sign.text[-1]):
            return []
        after, gap = self.beside(sign, 1)
        return [sign, after] if after and after.kind == "blank" and gap <= ADJACENT else []

    def _sign(self, piece: Piece, side: int) -> Piece | None:
        sign, gap = self.beside(piece, side)
        if not sign or sign.kind != "text" or any(map(str.isalnum, sign.text)):
            return None
        is_near = gap < ADJACENT or (side < 0 and is_currency(sign.text[-1]))
        return sign if is_near and len(sign.text) <= _LONGEST_SIGN else None
