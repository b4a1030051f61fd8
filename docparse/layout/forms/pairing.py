"""Gives each blank and each box to tick its label: beside it, above it or under it."""

from collections import defaultdict
from heapq import heappop, heappush
from itertools import islice
from math import inf

from docparse.layout.forms.items import Answer, Item, are_level
from docparse.layout.forms.neighbours import BESIDE, SIGN_GAP, UNDER, Neighbours
from docparse.layout.forms.pieces import LARGER, Piece
from docparse.layout.geometry import (
    Placed,
    around,
    centre_x,
    centre_y,
    overlap_across,
    width,
)
from docparse.page import Box

# In font sizes:
_WIDEST_CAPTION = 12  # of a box to tick
_FLUSH = 0.5  # between the starts of a blank and of the label just above it
_FAR = 12  # a label on the left within this may outrank one above
_ABOVE = 1.6  # between a label and the blank under it
_ABOVE_IN_A_BOX = 12  # the same, where rules enclose the two
_NEXT_LINE = 1  # between two lines of one answer
# Ratios and counts:
_TITLE = 1.4  # times the size of a form's text: so large a text labels no single blank
_LONGEST_CAPTION = 16  # words
_LONGEST_ANSWER = 4  # letters of a yes or a no; words of what is no sentence
_MOST_LABEL_LINES = 4


def pair(pieces: list[Piece], *, is_boxed: bool) -> list[Item]:
    """`is_boxed` says that rules enclose the pieces, so that a label may be far above its value."""
    return _Pairing(pieces, _ABOVE_IN_A_BOX if is_boxed else _ABOVE).items()


class _Pairing:
    def __init__(self, pieces: list[Piece], reach: float) -> None:
        self._pieces = sorted(pieces, key=lambda piece: piece.left)
        self._places, self._reach = Neighbours(self._pieces, reach), reach
        self._labels = [piece for piece in self._pieces if piece.is_label]
        self._items: dict[Piece, Item] = {}

    def items(self) -> list[Item]:
        ticks = [piece for piece in self._pieces if piece.kind == "tick"]
        for tick in ticks:
            self._label_choice(tick)
        values = [
            value
            for value in self._places.values(self._items)
            if not self._label_left(value, near=not self._places.is_numbered(value[0]))
        ]
        bare = values + [[tick] for tick in ticks if tick not in self._items]
        for value in self._places.in_grids(bare):
            self._attach(value, None)
        self._label_stacked(bare)
        for value in sorted(values, key=lambda value: value[0].top):
            if value[0] not in self._items and not self._label_left(value, near=False):
                self._continue_above(value)
        for tick in ticks:
            if tick not in self._items and not self._has_twin(tick):
                self._label_left([tick], near=False)
        for piece in self._pieces:
            if piece not in self._items:
                self._attach([piece], None)
        return [item.placed() for item in dict.fromkeys(self._items.values())]

    def _attach(self, value: list[Piece], label: Piece | None, *, leads: bool = False) -> Item:
        """Adds `value` to its label's item: after the label or, if it `leads`, before it."""
        item = (self._items.get(label) or Item([label])) if label else Item([])
        item.pieces = value + item.pieces if leads else item.pieces + value
        item.answers += [Answer(piece, label) for piece in value if piece.kind != "text"]
        self._items.update(dict.fromkeys(item.pieces, item))
        return item

    def _choice(self, tick: Piece, side: int) -> Piece | None:
        text, gap = self._places.beside(tick, side)
        reach = BESIDE if side < 0 or self._places.beside(tick, -1)[0] else _FAR
        is_choice = text and text.kind == "text" and gap < reach and not text.is_leader
        return text if is_choice and text and any(map(str.isalnum, text.text)) else None

    def _label_choice(self, tick: Piece) -> None:
        """A box goes before its choice, unless the last box of its run has no text after it."""
        last, after = tick, self._choice(tick, 1)
        while (
            after and (following := self._places.beside(after, 1)[0]) and following.kind == "tick"
        ):
            if self._choice(following, -1) is not after:
                break
            last, after = following, self._choice(following, 1)
        before, own = self._choice(tick, -1), self._choice(tick, 1)
        if (own and own.is_line_number and self._places.follows_leader(tick)) or self._has_caption(
            tick, own
        ):
            return
        if before and before not in self._items and own and _is_instruction(own, before):
            own = None
        if before and before not in self._items and not (own and self._leads(last, after)):
            self._attach([tick], before)
        elif own:
            self._attach([tick], own, leads=True)

    def _has_caption(self, tick: Piece, beside: Piece | None) -> bool:
        """Whether a short word stands squarely over a box, nearer than any text after it."""
        above = self._places.next_line(around([tick]), tick.size, -1)
        if not above or not above.is_label or above in self._items or len(above.words) > 2:
            return False
        is_square = abs(centre_x(above) - centre_x(tick)) < tick.size / 2
        is_far = not beside or beside.left - tick.right > tick.size
        return is_square and is_far and tick.top - above.bottom < UNDER * tick.size

    def _leads(self, tick: Piece, after: Piece | None) -> bool:
        """Whether `after` is the choice of `tick`, and not the next label on its line."""
        if not after:
            return False
        before = self._choice(tick, -1)
        return not before or after.left - tick.right < tick.left - before.right + tick.size

    def _has_twin(self, tick: Piece) -> bool:
        """Bare boxes side by side have their choices at the head of their columns."""
        others = (self._places.beside(tick, side)[0] for side in (-1, 1))
        return any(p and p.kind == "tick" and p not in self._items for p in others)

    def _label_left(self, value: list[Piece], *, near: bool) -> bool:
        """Looks past leaders, and past a line's number that is printed again before its blank."""
        between: list[Piece] = []
        label, gap = self._places.beside(value[0], -1)
        while label and not near and label.kind == "text" and not label.is_label:
            if label in self._items or label in between:
                break
            between.insert(0, label)
            label, gap = self._places.beside(label, -1)
        if not label or not label.is_label:
            return False
        item = self._items.get(label)
        if item and (item.is_stacked or item.pieces[-1] is not label):
            return False
        if (
            near
            and not label.text.endswith(":")
            and (self._is_far(gap, value) or self._is_unit(label, value))
        ):
            return False
        self._attach(between + value, label)
        return True

    def _is_far(self, gap: float, value: list[Piece]) -> bool:
        """Whether a label is too far left to outrank one that lines up above or under the value."""
        if not SIGN_GAP < gap <= _FAR:
            return gap > _FAR
        box = around(value)
        labels = [label for label in self._stacked(value) if label]
        offsets = [abs(word.left - box.left) for label in labels for word in label.words[:2]]
        if gap > BESIDE:
            offsets += [abs(centre_x(label) - centre_x(box)) for label in labels]
        reach = SIGN_GAP if gap > BESIDE else _FLUSH
        return min(offsets, default=inf) < reach * value[0].size

    def _is_unit(self, label: Piece, value: list[Piece]) -> bool:
        """Whether a text beside a blank is a unit or a remark, and the blank's label is above."""
        before, gap = self._places.beside(label, -1)
        is_unit = before is not None and before.kind == "blank" and gap < 1
        return (
            is_unit
            and len(label.words) <= 2
            and not label.text[0].isupper()
            and any(self._stacked(value))
        )

    def _stacked(self, value: list[Piece]) -> tuple[Piece | None, Piece | None]:
        """Finds the free labels above and under a value."""
        box, size = around(value), value[0].size
        above, under = self._places.next_line(box, size, -1), self._places.next_line(box, size, 1)
        if not above and self._reach > _ABOVE:  # a value set right, under a short label
            corner = (p for p in self._labels if p.top < box.top and p.left < box.left)
            labels = list(islice(corner, 2))
            above = labels[0] if len(labels) == 1 and not are_level(labels[0], box) else None
        if under and (not _is_caption_like(under) or self._places.heads_another(under, box)):
            under = None
        if value[0].kind == "tick":
            above, under = (
                p if p and width(p) < _WIDEST_CAPTION * p.size else None for p in (above, under)
            )
        return self._if_free(above, size), self._if_free(under, size)

    def _if_free(self, label: Piece | None, size: float) -> Piece | None:
        if not label or not label.is_label or label.size > _TITLE * size:
            return None
        return label if len(label.lines) <= _MOST_LABEL_LINES and self._is_open(label) else None

    def _is_open(self, label: Piece) -> bool:
        """Whether a label has no answer yet, or is a choice that asks for one: "☐ Other:"."""
        item = self._items.get(label)
        return not item or (item.pieces[-1] is label and label.text.endswith(":"))

    def _label_stacked(self, values: list[list[Piece]]) -> None:
        """Those with one possible label take it first, which settles the rows between them."""
        values = sorted((v for v in values if v[0] not in self._items), key=lambda v: v[0].top)
        options = [[label for label in self._stacked(value) if label] for value in values]
        claims = defaultdict(list)
        for index, labels in enumerate(options):
            for label in labels:
                claims[label].append(index)
        waiting = sorted((len(labels), index) for index, labels in enumerate(options))
        while waiting:
            value = values[index := heappop(waiting)[1]]
            if value[0] not in self._items and (free := [*filter(self._is_open, options[index])]):
                label = _likelier(free, around(value))
                self._attach(value, label, leads=value[0].kind == "tick").is_stacked = True
                for rival in claims[label]:
                    heappush(waiting, (1, rival))

    def _continue_above(self, value: list[Piece]) -> None:
        """A blank right under another is its next line, and one beside it, its next part."""
        box, size = around(value), value[0].size
        near = self._places.index.touching(
            box.left, box.top - _NEXT_LINE * size, box.right, box.top
        )
        above = [
            p
            for p in near
            if p.kind == "blank"
            and p in self._items
            and overlap_across(p, box) > (box.right - box.left) / 2
        ]
        beside, gap = self._places.beside(value[0], -1)
        if beside and beside.kind == "blank":
            above = [beside] if gap < SIGN_GAP and beside in self._items else []
            above = [p for p in above if not self._items[p].is_stacked or self._spans(p, box)]
        elif (after := self._places.beside(value[-1], 1)[0]) and after.kind == "blank":
            above = []
        labels = (a.label for p in above for a in self._items[p].answers if a.piece is p)
        self._attach(value, next(labels, None))

    def _spans(self, blank: Piece, box: Placed) -> bool:
        """Whether `box` is another part of a stacked `blank`, with no label of its own above."""
        return not any(
            p.kind != "text"
            for p in self._places.index.touching(
                box.left + 1, box.top - blank.size, box.right - 1, box.top - 1
            )
            if p is not blank and centre_y(p) < box.top
        )


def _is_instruction(after: Piece, before: Piece) -> bool:
    """Whether the text after a box only says what to do, as in "Yes ☐ Go to question 7"."""
    is_short = before.text.isalpha() and len(before.text) <= _LONGEST_ANSWER
    return is_short and len(after.words) > _LONGEST_ANSWER and before.size <= after.size


def _is_caption_like(text: Piece) -> bool:
    """Whether a text under a blank may be its caption, and is no sentence nor the next label."""
    is_sentence = text.text.endswith(".") and len(text.words) > _LONGEST_ANSWER
    return len(text.words) <= _LONGEST_CAPTION and not is_sentence and not text.text.endswith(":")


def _likelier(labels: list[Piece], value: Box) -> Piece:
    """Chooses the label above a value, unless the one under it is smaller or clearly nearer."""
    above, under = labels[0], labels[-1]
    is_nearer = under.top - value.bottom < value.top - above.bottom - above.size
    return under if is_nearer or above.size > LARGER * under.size else above
