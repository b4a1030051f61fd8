"""Lists the texts that could label a blank, each with a cost that says how badly it fits.

A label just before or just above its blank costs about 1.
"""

import re
from collections.abc import Container, Iterator
from itertools import islice
from typing import NamedTuple

from docparse.language.scripts import RIGHT_TO_LEFT
from docparse.layout.forms.items import Side, are_level
from docparse.layout.forms.measures import (
    ADJACENT,
    CAPTION_GAP,
    FAR,
    LARGER,
    LONGEST_LABEL,
    MOST_LABEL_LINES,
    ROW_GAP,
    SMALLER,
    TITLE,
)
from docparse.layout.forms.neighbours import Neighbours
from docparse.layout.forms.phrases import ends_in_particle
from docparse.layout.forms.pieces import Piece
from docparse.layout.geometry import around, centre_x, width

_ABOVE = 2.2  # font sizes between a label and the blank under it, outside a box
_UNDER = 1.5  # font sizes between a blank and a label under it
_LONGEST_UNIT = 2  # words after a blank, as in "3 years old"
_SHORTEST_SENTENCE = 5  # words of a text with a full stop that is no caption
_NAMED = 0.6  # of a label's words: so many in a field's name or tooltip show that it is meant
_WORD = re.compile(r"[^\W\d_]{2,}")


class Cost:
    """What each sign adds to the cost of a label."""

    LEFT = 0.4  # it stands before the blank
    ABOVE = 0.9  # it stands above the blank
    UNDER = 1.3  # it stands under the blank
    RIGHT = 2.3  # it stands after the blank
    GAP_ACROSS = 0.45  # times the root of the font sizes between the two
    GAP_DOWN = 0.6  # for each font size between the two, outside a box
    GAP_IN_A_BOX = 0.1  # the same, where rules enclose the two
    OFFSET = 0.25  # for each font size by which the two do not line up
    MOST_OFFSET = 1.2  # the most that is added for that
    ASKS = -0.5  # it ends in a colon or a question mark, or dots lead on from it
    NAMED = -0.8  # the field's name or tooltip repeats it
    CAPTION = -0.6  # under the blank, it is in smaller type
    NO_WORD = 1.0  # it is a letter or two, as "N°" is
    OVERHANG = 1.2  # it starts well to the left of the blank that it is above or under
    SECOND = 1.5  # another text claims the blank: a sentence that leads to it, or a caption
    UNUSUAL = 0.8  # most labels of the form stand on the other side of their blanks
    CHOICE = 0.4  # it has a box to tick already
    UNLIKELY = 2.2  # it is a title, a paragraph or a unit, or it asks for something else
    NEXT_LINE = 3.0  # of having no label, for a blank that goes on from another
    NONE = 4.6  # of having no label, for any other blank


class Option(NamedTuple):
    """A possible label of a value."""

    cost: float
    label: Piece
    side: Side
    between: tuple[Piece, ...] = ()  # the leaders and numbers that link the two

    def dearer(self, extra: float) -> "Option":
        return self._replace(cost=self.cost + extra)


class Options:
    """Finds the possible labels of the values on a page, or in one box."""

    def __init__(
        self, places: Neighbours, choices: Container[Piece], *, is_boxed: bool, is_mirrored: bool
    ) -> None:
        self._places, self._choices = places, choices
        self._is_boxed, self._is_mirrored = is_boxed, is_mirrored

    def of(self, value: list[Piece]) -> list[Option]:
        """Returns those of a blank with its signs, or of a bare box to tick, the best first."""
        before, stacked = list(self.before(value)), list(self._stacked(value))
        if value[0].kind == "tick":
            found = before + [o for o in stacked if o.side == "above" and _is_short(o.label)]
        else:
            found = [*self._weighed(value, before, stacked), *self._after(value)]
        names = [f"{p.widget.tooltip} {p.widget.name}" for p in value if p.widget]
        named = set(_WORD.findall(" ".join(names).casefold()))
        return sorted(
            (one.dearer(self._own_cost(one.label, named)) for one in found),
            key=lambda option: option.cost,
        )

    def _weighed(
        self, value: list[Piece], before: list[Option], stacked: list[Option]
    ) -> list[Option]:
        """Settles between a label on the left and one above, which may be a column's header."""
        label = before[0].label if before else None
        if not label or not any(o.side == "above" and o.label.left > label.right for o in stacked):
            return before + stacked
        under = self._places.next_line(around(value), value[0].size, ROW_GAP)
        next_labels = (o.label for p in under if p.kind == "blank" for o in self.before([p]))
        if any(p is not label and abs(p.left - label.left) < label.size for p in next_labels):
            return before + [one.dearer(Cost.SECOND) for one in stacked]
        is_far = not label.asks and value[0].left - label.right > ADJACENT * label.size
        return [before[0].dearer(Cost.SECOND * (is_far and not before[0].between)), *stacked]

    def _own_cost(self, label: Piece, named: set[str]) -> float:
        """Returns what a label adds to the cost wherever it stands."""
        words = _WORD.findall(label.text.casefold()) if named else []
        is_named = sum(word in named for word in words) > _NAMED * len(words)
        return (
            Cost.NAMED * is_named
            + Cost.CHOICE * (label in self._choices)
            + Cost.NO_WORD * (not label.is_label)
        )

    def before(self, value: list[Piece]) -> Iterator[Option]:
        """Yields the label on the left, past leaders and a line's number."""
        between: list[Piece] = []
        label, gap = self._places.beside(value[0], -1)
        while label and label.kind == "text" and not label.is_label and label not in self._choices:
            further, next_gap = self._places.beside(label, -1)
            if not further or further.kind != "text":
                break
            between.insert(0, label)
            label, gap = further, 0 if label.is_leader or label.is_line_number else gap + next_gap
        if not label or label.kind != "text" or not any(map(str.isalpha, label.text)):
            return
        is_led = label.text.rstrip("* ").endswith(":") or any(p.is_leader for p in between)
        asks = label.asks or is_led
        cost = Cost.LEFT + Cost.ASKS * asks * (is_led or gap < ADJACENT)
        cost += Cost.GAP_ACROSS * min(max(gap, 0), 2 * FAR) ** 0.5 / (1 + is_led)
        is_unlikely = self._is_unit(label, value) or (
            gap > ADJACENT and not asks and _is_title(label, value[0].size)
        )
        yield Option(cost + Cost.UNLIKELY * is_unlikely, label, "left", tuple(between))

    def _is_unit(self, label: Piece, value: list[Piece]) -> bool:
        """Whether a text is the unit of the blank before it, as in "__ Years __ Months"."""
        before, gap = self._places.beside(label, -1)
        if not before or before.kind != "blank" or gap > ADJACENT or not _is_unit_like(label):
            return False
        after = next(self._after(value), None)
        return after is not None and _is_unit_like(after.label) and not self._leads_on(after.label)

    def _leads_on(self, label: Piece) -> bool:
        """Whether a blank or a box follows a text on its line."""
        after, gap = self._places.beside(label, 1)
        return after is not None and after.kind != "text" and gap < FAR

    def _after(self, value: list[Piece]) -> Iterator[Option]:
        """Yields the text on the right: a unit, or a label whose script runs the other way."""
        label, gap = self._places.beside(value[-1], 1)
        if not label or not label.is_label or label in self._choices:
            return
        if bool(RIGHT_TO_LEFT.search(label.text)) != self._is_mirrored:
            yield Option(
                Cost.ABOVE + Cost.GAP_ACROSS * min(max(gap, 0), FAR) ** 0.5, label, "opposite"
            )
        elif gap < ADJACENT and not label.asks:
            yield Option(Cost.RIGHT, label, "right")

    def _stacked(self, value: list[Piece]) -> Iterator[Option]:
        """Yields the labels above and under a value. Beside a sentence, they are only hints."""
        above, under = (
            [one for one in found if not self._places.is_in_sentence(one.label)]
            for found in (self._above(value), self._under(value))
        )
        before, gap = self._places.beside(value[0], -1)
        is_inline = before is not None and gap < 1 and is_mid_sentence(before)
        for option in above:
            is_title = any(option.label.size > LARGER * other.label.size for other in under)
            yield option.dearer(Cost.SECOND * (is_title or is_inline))
        for option in under:
            is_hint = len(under) > 1 or is_inline or (option.label.text[0] == "(" and bool(above))
            yield option.dearer(Cost.SECOND * is_hint)

    def _above(self, value: list[Piece]) -> Iterator[Option]:
        box, size = around(value), value[0].size
        row = self._places.next_line(box, size, -(FAR if self._is_boxed else _ABOVE))
        if not row and self._is_boxed:  # a value that is set right, under a short label
            labels = (p for p in self._places.pieces if p.is_label)
            corner = list(islice((p for p in labels if p.top < box.top and p.left < box.left), 2))
            row = corner if len(corner) == 1 and not are_level(corner[0], box) else []
        for label in row:
            if label.is_label and (label not in self._choices or label.asks):
                cost = Cost.ABOVE + self._stacked_cost(label, value, box.top - label.bottom)
                yield Option(cost + Cost.ASKS / 2 * label.asks, label, "above")

    def _under(self, value: list[Piece]) -> Iterator[Option]:
        box, size = around(value), value[0].size
        for label in self._places.next_line(box, size, _UNDER):
            if label not in self._choices and is_caption_like(label):
                cost = Cost.UNDER + self._stacked_cost(label, value, label.top - box.bottom)
                cost += Cost.CAPTION * (label.size < SMALLER * size)
                yield Option(cost + Cost.UNLIKELY * self._heads_choices(label), label, "under")

    def _heads_choices(self, label: Piece) -> bool:
        """Whether a box to tick stands just under a text, which then is its question."""
        below = self._places.next_line(around([label]), label.size, CAPTION_GAP)
        return any(piece.kind == "tick" for piece in below) and label.size >= below[0].size

    def _stacked_cost(self, label: Piece, value: list[Piece], gap: float) -> float:
        """Returns the cost of a label's place, `gap` points above or under a value."""
        box, size = around(value), value[0].size
        offset = min(
            abs(centre_x(label) - centre_x(box)),
            abs(label.right - box.right) + size,
            *(abs(word.left - box.left) for word in label.words[:2]),  # the first may be a number
        )
        cost = min(Cost.OFFSET * offset / size, Cost.MOST_OFFSET)
        cost += Cost.OVERHANG * (min(offset, box.left - label.left) > ADJACENT * size)
        cost += (Cost.GAP_IN_A_BOX if self._is_boxed else Cost.GAP_DOWN) * max(gap, 0) / size
        after, apart = self._places.beside(label, 1)
        is_question = after and after.kind == "tick" and apart < FAR and after.left < box.right
        is_unlikely = is_question or _is_title(label, size) or len(label.lines) > MOST_LABEL_LINES
        return cost / (1 + self._is_boxed) + Cost.UNLIKELY * bool(is_unlikely)


def is_caption_like(text: Piece) -> bool:
    """Whether a text under a blank may be its caption, and is no sentence nor the next label."""
    is_sentence = text.text.endswith(".") and len(text.words) >= _SHORTEST_SENTENCE
    return text.is_label and len(text.words) <= LONGEST_LABEL and not (is_sentence or text.asks)


def is_mid_sentence(text: Piece) -> bool:
    """Whether a text breaks off, as "I," and "was adopted by" do before their blanks."""
    return text.kind == "text" and (text.text.endswith(",") or ends_in_particle(text))


def _is_title(text: Piece, size: float) -> bool:
    return text.size > TITLE * size


def _is_short(text: Piece) -> bool:
    return width(text) < FAR * text.size


def _is_unit_like(text: Piece) -> bool:
    return len(text.words) <= _LONGEST_UNIT and not text.asks and text.text[0] not in ",;"
