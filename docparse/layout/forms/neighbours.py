"""Finds what stands beside, above and under each piece of a form."""

from collections.abc import Container
from math import inf

from docparse.language.currencies import is_currency
from docparse.layout.forms.items import are_level
from docparse.layout.forms.pieces import Piece
from docparse.layout.geometry import BoxIndex, Placed, around, centre_x, centre_y, width
from docparse.page import Box

# In font sizes:
BESIDE = 3.3  # between a label and its box or blank, unless it ends in a colon
UNDER = 0.9  # between a blank and its caption
SIGN_GAP = 1.5  # between the parts of one value, as of a date
_ROW_GAP = 2.5  # between the rows of a table
_OVERLAP = 0.9  # by which neighbours on a line may overlap, or of the narrower one's width
_LONGEST_SIGN = 3  # characters, as in "$" and ") -"


class Neighbours:
    def __init__(self, pieces: list[Piece], reach: float) -> None:
        """`pieces` come from left to right. `reach` is how many font sizes to look up."""
        self._pieces, self._reach = pieces, reach
        self.index = BoxIndex(pieces)

    def beside(self, piece: Piece, side: int) -> tuple[Piece | None, float]:
        """Finds the nearest piece on the left (-1) or right (1), and the gap in font sizes."""
        found = []
        for other in self.index.touching(-inf, piece.top, inf, piece.bottom):
            lines: list[Placed] = [*other.lines] if other.kind == "text" else [other]
            level = (line for line in lines if are_level(line, piece) and other is not piece)
            gaps = (b.left - piece.right if side > 0 else piece.left - b.right for b in level)
            gap = min(gaps, default=-inf)
            if gap > -_OVERLAP * min(other.size, width(piece), width(other)):
                found.append(
                    (round(gap / other.size, 1), abs(centre_y(other) - centre_y(piece)), other)
                )
        gap, _, nearest = min(found, key=lambda one: one[:2], default=(0, 0, None))
        return nearest, gap

    def next_line(self, box: Box, size: float, side: int) -> Piece | None:
        """Finds the nearest label, blank or box above (-1) or under (1) a place."""
        reach = (self._reach if side < 0 else UNDER) * size
        near = self.index.touching(box.left + 1, box.top - reach, box.right - 1, box.bottom + reach)
        near = [p for p in near if p.is_label or p.kind != "text"]
        if side < 0:
            above = (p for p in near if p.top < box.top + size / 2)
            gaps = {p: box.top - p.bottom for p in above if centre_y(p) < centre_y(box) - size / 3}
        else:
            gaps = {p: p.top - box.bottom for p in near if centre_y(p) > box.bottom - size / 3}
        least = min(gaps.values(), default=0)
        row = [p for p, gap in gaps.items() if gap < least + size / 2]
        return min(row, key=lambda p: (p.kind != "text", abs(p.left - box.left)), default=None)

    def heads_another(self, label: Piece, above: Box) -> bool:
        """Whether a text under a blank is nearer to the blank under it."""
        below = self.next_line(around([label]), label.size, 1)
        gap = max(label.top - above.bottom, 0) - label.size / 4
        return below is not None and below.kind != "text" and max(below.top - label.bottom, 0) < gap

    def follows_leader(self, piece: Piece) -> bool:
        before = self.beside(piece, -1)[0]
        if before and before.kind == "text" and not (before.is_label or before.is_leader):
            before = self.beside(before, -1)[0]  # past an arrow
        return before is not None and before.is_leader

    def is_numbered(self, piece: Piece) -> bool:
        """Whether a line's number stands between a blank and the text that it answers."""
        before, gap = self.beside(piece, -1)
        return bool(
            before and before.is_line_number and gap < BESIDE and self.beside(before, -1)[0]
        )

    def in_grids(self, values: list[list[Piece]]) -> list[list[Piece]]:
        """Finds the values that stand in rows and columns with no text between, as in a table."""
        owners = {piece: index for index, value in enumerate(values) for piece in value}
        in_columns: set[int] = set()
        for index, value in enumerate(values):
            box, reach = around(value), _ROW_GAP * value[0].size
            near = self.index.touching(box.left + 1, box.bottom, box.right - 1, box.bottom + reach)
            below = min((p for p in near if centre_y(p) > box.bottom), key=centre_y, default=None)
            if below in owners:
                in_columns.update((index, owners[below]))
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
        for blank in self._pieces:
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
        return [sign, after] if after and after.kind == "blank" and gap <= SIGN_GAP else []

    def _sign(self, piece: Piece, side: int) -> Piece | None:
        sign, gap = self.beside(piece, side)
        if not sign or sign.kind != "text" or any(map(str.isalnum, sign.text)):
            return None
        is_near = gap < SIGN_GAP or (side < 0 and is_currency(sign.text[-1]))
        is_beyond = side * (centre_x(sign) - centre_x(piece)) > 0
        return sign if is_near and is_beyond and len(sign.text) <= _LONGEST_SIGN else None
