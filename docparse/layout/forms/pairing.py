"""Gives each blank and each box to tick its label, so that together they fit best."""

from collections import Counter, defaultdict

from docparse.layout.forms.choices import choices
from docparse.layout.forms.items import STACKED, Answer, Item, Side
from docparse.layout.forms.measures import (
    ADJACENT,
    ALIGNED,
    CAPTION_GAP,
    LARGER,
    LINE_GAP,
    SMALLER,
)
from docparse.layout.forms.neighbours import Neighbours
from docparse.layout.forms.options import Cost, Option, Options, is_mid_sentence
from docparse.layout.forms.pieces import Piece
from docparse.layout.geometry import around, overlap_across, width

_CLOSE_CALL = 0.25  # in cost: a free label that fits within this of the chosen one is a doubt
_POOR_FIT = 3.6  # in cost: a label that fits so badly is a doubt
_OWN_ROW = 1.6  # in cost: a blank with so good a label before it is no cell of a table
_LEAST_BID = 0.02  # in cost: the step by which a contested label's price rises
_NEXT_LINE = 1.6  # font sizes between two lines of one answer
_SHORTEST_HINT = 5  # words of a line under a question that only explains it


def pair(pieces: list[Piece], *, is_boxed: bool, is_mirrored: bool) -> list[Item]:
    """Groups pieces into items.

    `is_boxed` says that rules enclose them, so that a label may be far above its value, and
    `is_mirrored` that the page is in a right-to-left script.
    """
    return _Pairing(Neighbours(pieces), is_boxed, is_mirrored).items()


def cheapest_assignment(options: list[list[Option]], without: list[float]) -> dict[int, Option]:
    """Gives each value, by its index, a label of its own, at the least cost in all.

    `without` is what it costs to leave each value unlabelled. This is an auction: a value takes
    its best label, and raises that label's price by what its next best would cost more.
    """
    prices: dict[Piece, float] = defaultdict(float)
    owners: dict[Piece, tuple[int, Option]] = {}
    waiting = list(range(len(options)))
    while waiting:
        index = waiting.pop()
        bids = sorted(options[index], key=lambda option: option.cost + prices[option.label])
        costs = [option.cost + prices[option.label] for option in bids]
        if bids and costs[0] < without[index]:
            label = bids[0].label
            prices[label] += min([*costs[1:], without[index]]) - costs[0] + _LEAST_BID
            if label in owners:
                waiting.append(owners[label][0])
            owners[label] = index, bids[0]
    return dict(owners.values())


def _by_convention(options: list[list[Option]], chosen: dict[int, Option]) -> list[list[Option]]:
    """Raises the cost of labels above blanks on a form that has most under them, or the reverse."""
    counts = Counter(option.side for option in chosen.values())
    rare, usual = sorted(STACKED, key=counts.__getitem__)
    extra = Cost.UNUSUAL * (counts[usual] > 2 * counts[rare] + 1)
    return [[o.dearer(extra * (o.side == rare)) for o in own] for own in options]


class _Pairing:
    def __init__(self, places: Neighbours, is_boxed: bool, is_mirrored: bool) -> None:
        self._places = places
        self._items: dict[Piece, Item] = {}
        for tick, choice, side in choices(places):
            self._attach([tick], choice, side)
        self._options = Options(places, {*self._items}, is_boxed=is_boxed, is_mirrored=is_mirrored)

    def items(self) -> list[Item]:
        ticks = [[p] for p in self._places.pieces if p.kind == "tick" and p not in self._items]
        values = self._places.values(self._items)
        bare = [v for v in values if all(o.cost > _OWN_ROW for o in self._options.before(v))]
        orphans = {
            piece
            for value in bare + ticks
            if all(o.cost > Cost.RIGHT or o.side == "left" for o in self._options.of(value))
            for piece in value
        }
        for value in self._places.in_grids(bare + ticks, orphans):
            self._attach(value, None)
        values += [tick for tick in ticks if not self._has_twin(tick[0])]
        self._label([value for value in values if value[0] not in self._items])
        for item in list(dict.fromkeys(self._items.values())):
            self._add_hints(item)
        for piece in self._places.pieces:
            if piece not in self._items:
                self._attach([piece], None)
        return [item.placed() for item in dict.fromkeys(self._items.values())]

    def _label(self, values: list[list[Piece]]) -> None:
        """Attaches each value to its label, or else to the blank that it goes on from."""
        values.sort(key=lambda value: (round(value[0].top / value[0].size), value[0].left))
        options = [self._open(self._options.of(value)) for value in values]
        earlier = list(map(self._blank_before, values))
        without = [Cost.NEXT_LINE if blank else Cost.NONE for blank in earlier]
        options = _by_convention(options, cheapest_assignment(options, without))
        chosen = cheapest_assignment(options, without)
        taken = {option.label for option in chosen.values()}
        for index, best in chosen.items():
            rivals = (o.cost for o in options[index] if o.label not in taken and o.side != "under")
            is_doubtful = best.cost > _POOR_FIT or any(c < best.cost + _CLOSE_CALL for c in rivals)
            between = [piece for piece in best.between if piece not in self._items]
            self._attach(between + values[index], best.label, best.side, is_doubtful=is_doubtful)
        for value, blank in zip(values, earlier, strict=True):
            if value[0] not in self._items:
                answers = self._items[blank].answers if blank and blank in self._items else []
                self._attach(value, next((a.label for a in answers if a.piece is blank), None))

    def _open(self, options: list[Option]) -> list[Option]:
        """Leaves out the choices that their own box follows, as in "Yes ☐"."""
        items = ((one, self._items.get(one.label)) for one in options)
        return [one for one, item in items if not item or item.pieces[-1] is one.label]

    def _attach(
        self,
        value: list[Piece],
        label: Piece | None,
        side: Side | None = None,
        *,
        is_doubtful: bool = False,
    ) -> None:
        """Adds a value to its label's item. A box precedes its choice, and a value its unit."""
        item = (self._items.get(label) or Item([label])) if label else Item([])
        leads = side == "right" or (value[-1].kind == "tick" and side in STACKED)
        item.pieces = value + item.pieces if leads else item.pieces + value
        if side and not item.answers:
            item.side = side
        item.answers += [Answer(p, label, is_doubtful) for p in value if p.kind != "text"]
        self._items.update(dict.fromkeys(item.pieces, item))

    def _has_twin(self, tick: Piece) -> bool:
        """Whether a bare box stands beside another: then their choices head their columns."""
        others = (self._places.beside(tick, side)[0] for side in (-1, 1))
        return any(p and p.kind == "tick" and p not in self._items for p in others)

    def _blank_before(self, value: list[Piece]) -> Piece | None:
        """Finds the blank that a value could go on from: just before it, or else just above it."""
        if value[0].kind == "tick":
            return None
        before, gap = self._places.beside(value[0], -1)
        if before and before.kind == "blank":
            return before if gap < ADJACENT else None
        box = around(value)
        above = self._places.next_line(box, value[0].size, -_NEXT_LINE)
        wide = (p for p in above if overlap_across(p, box) > min(width(p), width(box)) / 2)
        return next((piece for piece in wide if piece.kind == "blank"), None)

    def _add_hints(self, item: Item) -> None:
        """Puts after an item's value the texts above and under it that only say what to write."""
        blanks = [answer.piece for answer in item.answers if answer.piece.kind == "blank"]
        if not blanks or not item.is_labelled:
            return
        if item.side == "above" and (question := self._question_over(hint := item.pieces[0])):
            item.pieces, item.hints = [question, *item.pieces[1:], hint], [hint]
            item.answers = [answer._replace(label=question) for answer in item.answers]
        under = self._places.next_line(around(blanks), blanks[0].size, CAPTION_GAP)
        hints = [p for p in under if p not in self._items and self._is_hint(p, item, blanks)]
        if len(hints) == 1 and item.side == "left" and is_mid_sentence(item.pieces[0]):
            item.answers = [answer._replace(label=hints[0]) for answer in item.answers]
        item.hints += sorted(hints, key=lambda piece: piece.left)
        item.pieces += [hint for hint in item.hints if hint not in item.pieces]
        self._items.update(dict.fromkeys(item.pieces, item))

    def _question_over(self, label: Piece) -> Piece | None:
        """Finds a free question in bold type, if `label` is only a sentence close under it."""
        is_sentence = len(label.words) >= _SHORTEST_HINT or label.text[0] == "("
        if not is_sentence or label.asks or label.words[0].font.bold or label.text[0].islower():
            return None
        for above in self._places.next_line(around([label]), label.size, -LINE_GAP):
            starts = (abs(word.left - label.left) for word in above.words[:2])
            is_free = above.is_label and above not in self._items and self._ends_line(above)
            if is_free and above.words[-1].font.bold and min(starts) < ALIGNED * label.size:
                return above
        return None

    def _ends_line(self, text: Piece) -> bool:
        after, gap = self._places.beside(text, 1)
        return not after or gap > ADJACENT

    def _is_hint(self, text: Piece, item: Item, blanks: list[Piece]) -> bool:
        """Whether a text under a blank is small or in brackets, and asks for nothing itself."""
        label = next(answer.label for answer in item.answers if answer.label)
        is_aside = text.text[0] == "(" or text.size < SMALLER * label.size or item.side == "under"
        is_drawn = blanks[0].is_sure and text.top - blanks[0].bottom < LINE_GAP * text.size
        is_aside |= is_drawn and text.left > label.right
        after = self._places.beside(text, 1)[0]
        return (
            text.is_label
            and is_aside
            and not (text.asks or self._places.is_in_sentence(text))
            and len(text.lines) == 1
            and text.size < LARGER * label.size
            and overlap_across(text, around(blanks)) > width(text) / 2
            and not (after and after.kind == "tick")
        )
