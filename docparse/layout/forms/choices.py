"""Finds the choice of each box to tick: after it, before it or just above it."""

from collections.abc import Iterator

from docparse.layout.forms.items import Side
from docparse.layout.forms.measures import BESIDE, CAPTION_GAP, FAR, ROW_GAP
from docparse.layout.forms.neighbours import Neighbours
from docparse.layout.forms.pieces import Piece
from docparse.layout.geometry import around, centre_x, height

_LARGEST = 2.5  # times a box's height: a text in larger type is a title
_YES_OR_NO = 4  # letters of the longest such answer
_SHORTEST_INSTRUCTION = 5  # words, as in "Go on to question 7"
_LONGEST_CAPTION = 2  # words of a choice that stands over its box


def choices(places: Neighbours) -> Iterator[tuple[Piece, Piece, Side]]:
    """Yields each box that has a choice, the choice, and the side of the box that it is on."""
    taken: set[Piece] = set()
    for tick in (piece for piece in places.pieces if piece.kind == "tick"):
        before, after = _text_beside(tick, -1, places), _text_beside(tick, 1, places)
        if after and after.is_line_number and places.follows_leader(tick):
            continue
        if before in taken:
            before = None
        found: tuple[Piece, Side] | None = (after, "right") if after else None
        if (caption := _caption(tick, after, places)) and caption not in taken:
            found = caption, "above"
        elif before and (
            not after or _is_instruction(after, before) or not _boxes_lead(tick, places)
        ):
            found = before, "left"
        if found:
            taken.add(found[0])
            yield tick, *found


def _text_beside(tick: Piece, side: int, places: Neighbours) -> Piece | None:
    """Finds the text next to a box. That of a box at the start of its line may be far away."""
    text, gap = places.beside(tick, side)
    reach = BESIDE if side < 0 or places.beside(tick, -1)[0] else FAR
    is_choice = text and text.kind == "text" and gap < reach
    if not (is_choice and text) or text.size > _LARGEST * height(tick):
        return None
    return text if any(map(str.isalnum, text.text)) else None


def _boxes_lead(tick: Piece, places: Neighbours) -> bool:
    """Whether the boxes of a run precede their choices, as the text after its last box shows."""
    after = _text_beside(tick, 1, places)
    while after and (following := places.beside(after, 1)[0]) and following.kind == "tick":
        if _text_beside(following, -1, places) is not after:
            break
        tick, after = following, _text_beside(following, 1, places)
    before = _text_beside(tick, -1, places)
    if not (after and before):
        return after is not None
    return after.left - tick.right < tick.left - before.right + tick.size


def _caption(tick: Piece, after: Piece | None, places: Neighbours) -> Piece | None:
    """Finds a short word that stands squarely over a box, nearer than any text after it."""
    if after and after.left - tick.right <= tick.size:
        return None
    under = places.next_line(around([tick]), tick.size, ROW_GAP)
    if any(p.kind == "tick" and not _text_beside(p, 1, places) for p in under):
        return None  # the word heads a column of boxes
    for above in places.next_line(around([tick]), tick.size, -CAPTION_GAP):
        is_square = abs(centre_x(above) - centre_x(tick)) < tick.size / 2
        is_short = len(above.words) <= _LONGEST_CAPTION and not above.asks
        if above.is_label and is_square and is_short:
            return above
    return None


def _is_instruction(after: Piece, before: Piece) -> bool:
    """Whether the text after a box only says what to do, as in "Yes ☐ Go to question 7"."""
    if after.asks and before.is_label and not before.asks and after.text[0].islower():
        return True
    is_short = before.text.isalpha() and len(before.text) <= _YES_OR_NO
    return is_short and len(after.words) >= _SHORTEST_INSTRUCTION and before.size <= after.size
