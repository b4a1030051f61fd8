"""Finds the blanks that a flat or scanned form draws: lines to write on, and boxes to write in."""

import re
from collections.abc import Iterable
from itertools import pairwise, takewhile
from math import inf

from docparse.language.currencies import is_currency
from docparse.layout.forms.combs import Comb
from docparse.layout.forms.items import are_level
from docparse.layout.forms.measures import (
    ADJACENT,
    ALIGNED,
    CAPTION_GAP,
    FAR,
    LARGER,
    LONGEST_LABEL,
    SAME_RULE,
    SHORTEST_LABEL,
    SMALLER,
    WRITING_ROOM,
    is_in_margin,
)
from docparse.layout.forms.pieces import Piece, blank, text_piece
from docparse.layout.forms.typed import at_colon, face_of
from docparse.layout.geometry import (
    BoxIndex,
    around,
    centre_x,
    centre_y,
    encloses,
    grown,
    height,
    holds_centre,
    shared_area,
    width,
)
from docparse.layout.survey import Survey
from docparse.page import Box, Word

_AFTER_COLON = 4  # font sizes between a label's colon and a line that surely is its blank
_BELOW_BASELINE = 0.6  # font sizes under its label's baseline that a line lies, at most
_FLOATING = 1.0  # font sizes above its line that a value stands, at most
_THROUGH_TEXT = 0.25  # font sizes by which a value may sink through its line
_SHORTEST_BLANK = 1.2  # font sizes across a line or a box to write in
_TALLEST_INPUT = 3.5  # font sizes: the height of a box whose text is a value
_NARROWEST_INPUT = 8  # font sizes across an empty box that shows the page to be a form
_LONGEST_BLANK = 45  # font sizes along an empty line with one caption; a longer one parts the page
_LINE_PITCH = 3  # font sizes between two lines to write one answer on, at most
_NEARER = 0.7  # of the room above a line to write on: the next label is so near under it
_FITTED = 0.8  # of a rule's length: text that fills so much is underlined
_LABEL_WORD = re.compile(r"[^\d_]*[^\W\d_][^\d_]*")  # unlike the name of a wire


def starts_after(rule: Box, word: Word, *, is_empty: bool = False) -> bool:
    """Whether a rule starts after the last word of a label. An empty one may be a tab away."""
    reach = FAR if is_empty else _AFTER_COLON if word.text[-1] == ":" else ADJACENT
    return (
        -word.size / 2 < rule.left - word.right < reach * word.size
        and -_THROUGH_TEXT < (rule.top - word.baseline) / word.size < _BELOW_BASELINE
        and not word.font.math
        and (word.text[-1] in ":：#?▶►" or _LABEL_WORD.fullmatch(word.text) is not None)
    )


def with_ruled_blanks(pieces: list[Piece], rules: list[Box], survey: Survey) -> list[Piece]:
    """Makes a blank of each of the `rules` that has a label, or goes on from a blank."""
    nearby, lines, size = BoxIndex(pieces), BoxIndex(rules), survey.size
    changes: dict[Piece, list[Piece]] = {}
    blanks: list[Piece] = []
    stretches = (part for rule in rules for part in _between_labels(rule, nearby, size))
    for rule in sorted((r for r in stretches if width(r) > _SHORTEST_BLANK * size), key=centre_y):
        room = Box(rule.left, rule.top - size, rule.right, rule.top)
        near = nearby.touching(*room._replace(left=rule.left - _AFTER_COLON * size))
        if any(
            _takes(piece, room) or changes.get(piece) == []
            for piece in near
            if piece.right > rule.left + 1
        ):
            continue
        row = [part for p in near for part in changes.get(p, [p]) if _stands_on(part, rule)]
        words = sorted((word for piece in row for word in piece.words), key=centre_x)
        value = [word for word in words if rule.left < centre_x(word) < rule.right]
        before = [w for w in words if centre_x(w) <= rule.left]
        before = [w for w in before if w.text[-1] == ":" or not is_underlined(w, rule, lines)]
        label = before[-1] if before and _leads_to(rule, before[-1], value) else None
        if not any(character.isalnum() for word in value for character in word.text):
            value = []
        captions = _captions(rule, nearby, value, size)
        is_close = label is not None and rule.left - label.right < ADJACENT * size
        if not (value or label) and is_under_label(rule, survey):
            blanks.append(blank(room._replace(top=rule.top - WRITING_ROOM * size), [], size))
        elif len(captions) > is_close:
            for box in _under_each(captions, room, value):
                own = [word for word in value if box.left <= word.left + 1 < box.right]
                blanks.append(blank(box, _split(near, changes, own), size, is_sure=False))
        elif label:
            is_inline = any(p.left < rule.left and p.right > rule.right for p in row)
            is_sure = (
                (len(label.text) >= SHORTEST_LABEL or label.text[-1] == ":")
                and starts_after(rule, label)
                and not (is_inline or is_underlined(label, rule, lines))
                and _count_figures(rule, nearby, size) < 2
            )
            blanks.append(blank(room, _split(near, changes, value), size, is_sure=is_sure))
        elif any(word.text.endswith(":") for word in value):
            continue
        elif _is_open_blank(rule, value, nearby, size) or _goes_on(rule, value, blanks, size):
            is_sure = not value and _ends_label(rule, nearby, lines, size)
            is_sure = is_sure and not _is_in_drawing(room, survey)
            blanks.append(blank(room, _split(near, changes, value), size, is_sure=is_sure))
    return [part for piece in pieces for part in changes.get(piece, [piece])] + blanks


def _between_labels(rule: Box, nearby: BoxIndex[Piece], size: float) -> list[Box]:
    """Cuts out of a line the labels with colons that stand on it."""
    row = nearby.touching(rule.left + size, rule.top - size / 2, rule.right, rule.top - size / 2)
    parts = (part for piece in row if _stands_on(piece, rule) for part in at_colon(piece))
    labels = [p for p in parts if p.text.endswith(":") and p.is_label]
    labels = [p for p in labels if p.right > rule.left + size and p.left < rule.right]
    starts = [rule.left, *sorted(label.right for label in labels)]
    ends = [*sorted(label.left for label in labels), rule.right]
    return [rule._replace(left=a, right=b) for a, b in zip(starts, ends, strict=True)]


def is_under_label(rule: Box, survey: Survey) -> bool:
    """Whether an empty line has room to write on it, under a label that starts where it does.

    A table's rule runs halfway between its rows.
    """
    size = survey.size
    above = survey.text.touching(rule.left, rule.top - _LINE_PITCH * size, rule.right - 1, rule.top)
    if len(above) != 1 or not is_input_sized(rule._replace(top=rule.top - 2 * size), size):
        return False
    label, room = above[0], rule.top - above[0].bottom
    x = rule.left + size
    rules = survey.level.touching(x, label.bottom, x, rule.top - SAME_RULE)
    under = survey.text.touching(rule.left, rule.top, rule.right, rule.top + room + 1)
    return (
        abs(label.left - rule.left) < ALIGNED * size
        and room > _FLOATING * size
        and min((line.top for line in under), default=0) - rule.top < _NEARER * room
        and label.size < LARGER * size
        and len(label.words) <= LONGEST_LABEL
        and label.text[0].isalpha()
        and not (label.text[0].islower() or is_in_margin(rule, survey.page))
        and label.text[-1] not in ".,;"
        and not rules
        and all(line.size > SMALLER * label.size for line in under)
        and not survey.text.touching(label.left, label.top - size / 2, label.right, label.top - 1)
    )


def _label_before(rule: Box, nearby: BoxIndex[Piece], size: float) -> Piece | None:
    y = rule.top - size / 2
    row = nearby.touching(rule.left - 2 * FAR * size, y, rule.left - 1, y)
    label = max(row, key=lambda piece: piece.right, default=None)
    is_found = label and label.is_label and label.right < rule.left and _stands_on(label, rule)
    return label if is_found else None


def _ends_label(rule: Box, nearby: BoxIndex[Piece], lines: BoxIndex[Box], size: float) -> bool:
    """Whether an empty line follows a short label, with room to write above it."""
    label = _label_before(rule, nearby, size)
    return (
        label is not None
        and len(label.text) >= SHORTEST_LABEL
        and len(label.words) <= LONGEST_LABEL
        and is_input_sized(rule._replace(top=rule.top - WRITING_ROOM * size), size)
        and starts_after(rule, label.words[-1], is_empty=True)
        and not is_underlined(label.words[-1], rule, lines)
    )


def _is_in_drawing(room: Box, survey: Survey) -> bool:
    return any(
        not one.is_rectangle and not encloses(one, room) and shared_area(one, room) > 0
        for one in survey.page.shapes
    )


def _is_open_blank(rule: Box, value: list[Word], nearby: BoxIndex[Piece], size: float) -> bool:
    """Whether a line has its label at a tab's distance on its left, or above what is on it."""
    if label := _label_before(rule, nearby, size):
        is_answer = not value or label.asks or face_of(value[0]) != face_of(label.words[-1])
        return is_answer and _count_figures(rule, nearby, size) < 2
    if not value or width(around(value)) > _FITTED * width(rule):
        return False
    above = nearby.touching(rule.left, value[0].top - size, rule.left + size, value[0].top)
    labels = (p for p in above if p.is_label and p.bottom < centre_y(value[0]))
    return any(_is_entered(value[0], p.words[0]) and p.size <= value[0].size for p in labels)


def _goes_on(rule: Box, value: list[Word], blanks: list[Piece], size: float) -> bool:
    """Whether a line lies under a blank and ends with it, and holds no label of its own."""
    above = takewhile(lambda one: rule.top - one.bottom < _LINE_PITCH * size, reversed(blanks))
    return any(
        abs(one.right - rule.right) < size
        and one.bottom < rule.top - size
        and (not value or (one.lines and face_of(value[0]) == face_of(one.words[0])))
        for one in above
    )


def with_comb_blanks(pieces: list[Piece], combs: list[Comb], size: float) -> list[Piece]:
    """Makes a blank of each comb that no field lies on."""
    nearby, blanks = BoxIndex(pieces), []
    changes: dict[Piece, list[Piece]] = {}
    for box in (part for comb in combs for part in _labelled_parts(comb, nearby, size)):
        near = nearby.touching(*grown(box, -1, -1))
        if all(piece.kind == "text" or not are_level(piece, box) for piece in near):
            near = [p for p in near if p.kind == "text" and p.lines[0].baseline > box.top]
            entered = (piece for piece in near if not piece.asks)
            value = [w for p in entered for w in p.words if box.left < centre_x(w) < box.right]
            is_sure = _is_asked(box, nearby, size)
            blanks.append(blank(box, _split(near, changes, value), size, is_sure=is_sure))
    return [part for piece in pieces for part in changes.get(piece, [piece])] + blanks


def _labelled_parts(comb: Comb, nearby: BoxIndex[Piece], size: float) -> list[Box]:
    """Cuts a comb at each tooth over which a label starts, if one starts over the first."""
    box = comb.box
    above = nearby.touching(box.left, box.top - size, box.right, box.top)
    starts = [p.left for p in above if p.is_label and centre_y(p) < box.top]
    teeth = {min((t.left for t in comb.teeth), key=lambda left: abs(left - x)) for x in starts}
    cuts = sorted(x for x in teeth if any(abs(x - start) < ALIGNED * size for start in starts))
    inner = [x for x in cuts[1:] if x < box.right - size] if cuts[:1] <= [box.left + size] else []
    return [box._replace(left=a, right=b) for a, b in pairwise([box.left, *inner, box.right])]


def _takes(piece: Piece, room: Box) -> bool:
    """Whether a field or a box to tick is already there."""
    return (
        piece.kind != "text"
        and piece.left < room.right - 1
        and piece.top < centre_y(room) < piece.bottom
    )


def _leads_to(rule: Box, word: Word, value: list[Word]) -> bool:
    """Whether a word before a rule makes it a blank, and no underline."""
    if value and width(around(value)) > _FITTED * width(rule) and word.text[-1] != ":":
        return False
    is_near = rule.left - word.right < ADJACENT * word.size
    return starts_after(rule, word) or (is_near and (not value or is_currency(word.text[-1])))


def _under_each(captions: list[Piece], room: Box, value: list[Word]) -> list[Box]:
    edges = [room.left, *(_divide(a, b, value) for a, b in pairwise(captions)), room.right]
    return [room._replace(left=left, right=right) for left, right in pairwise(edges)]


def is_underlined(word: Word, rule: Box, rules: BoxIndex[Box]) -> bool:
    """Whether a word has a rule of its own level with `rule`, as a table's headers have."""
    x = centre_x(word)
    return bool(rules.touching(x, rule.top - SAME_RULE / 2, x, rule.top + SAME_RULE / 2))


def _count_figures(rule: Box, nearby: BoxIndex[Piece], size: float) -> int:
    """Counts the numbers from a rule's start on. A row of several is a table's."""
    row = nearby.touching(rule.left, rule.top - size / 2, inf, rule.top - size / 2)
    return sum(piece.kind == "text" and not piece.is_label for piece in row)


def _stands_on(piece: Piece, rule: Box) -> bool:
    rise = (rule.top - piece.lines[0].baseline) / piece.size if piece.kind == "text" else inf
    return -_THROUGH_TEXT < rise < (_FLOATING if piece.left > rule.left - 1 else _BELOW_BASELINE)


def _split(near: list[Piece], changes: dict[Piece, list[Piece]], value: list[Word]) -> list[Piece]:
    """Takes the words of `value` out of the pieces, and notes in `changes` what is left of each."""
    taken = []
    for piece in near:
        rest = []
        for part in changes.get(piece, [piece]):
            if not (own := [word for word in part.words if word in value]):
                rest.append(part)
                continue
            words, order = part.words, part.lines[0].order
            first, last = words.index(own[0]), words.index(own[-1]) + 1
            taken.append(text_piece(words[first:last], order))
            rest += [text_piece(some, order) for some in (words[:first], words[last:]) if some]
            changes[piece] = rest
    return taken


def _captions(rule: Box, nearby: BoxIndex[Piece], value: list[Word], size: float) -> list[Piece]:
    """Finds the labels that hang under a line, unless the line is a heading's or a table's."""
    under = nearby.touching(rule.left, rule.top + 1, rule.right, rule.top + CAPTION_GAP * size)
    captions = [p for p in under if centre_y(p) > rule.top and p.left > rule.left - size]
    if not captions or not all(_is_caption(piece, rule, size) for piece in captions):
        return []
    if value:
        fits = all(_is_entered(word, captions[0].words[0]) for word in value if word.text.isalnum())
    else:
        above = nearby.touching(rule.left, rule.top - WRITING_ROOM * size, rule.right, rule.top - 1)
        fits = all(piece.text == "." for piece in above) and width(
            rule
        ) < _LONGEST_BLANK * size * len(captions)
    return sorted(captions, key=centre_x) if fits else []


def _is_caption(piece: Piece, rule: Box, size: float) -> bool:
    """Whether a text under a line is a short label, and no heading nor the next field's label."""
    if piece.kind != "text":
        return False
    is_centred = abs(centre_x(piece) - centre_x(rule)) < size < piece.left - rule.left
    is_heading = piece.size > LARGER * size or (is_centred and piece.words[0].font.bold)
    is_short = len(piece.words) <= LONGEST_LABEL and piece.right < rule.right + 2 * size
    has_letter = any(map(str.isalpha, piece.text))
    return has_letter and is_short and not is_heading and piece.text[-1] != ":"


def _is_entered(word: Word, caption: Word) -> bool:
    is_larger = caption.size < SMALLER * word.size
    return not word.font.bold and (is_larger or caption.font.bold or caption.font.italic)


def _divide(a: Piece, b: Piece, value: list[Word]) -> float:
    """Gives the x at which the blank of caption `b` starts: at the widest gap between them."""
    words = sorted(value, key=centre_x)
    gaps = [
        (after.left - before.right, after.left)
        for before, after in pairwise(words)
        if a.left < after.left < b.right and after.left - before.right > after.size
    ]
    return min(max(gaps)[1], b.left) if gaps else max(a.right, b.left - b.size)


def with_input_boxes(pieces: list[Piece], boxes: Iterable[Box], size: float) -> list[Piece]:
    """Makes a blank of each empty box, and of each low one that has a label outside it."""
    nearby, taken, blanks = BoxIndex(pieces), set(), list[Piece]()
    for box in boxes:
        inside = nearby.within(box)
        if any(p.kind != "text" or p in taken or p.text.endswith(":") for p in inside):
            continue
        heart = grown(box, -2, -2)
        if any(p.kind == "blank" for p in nearby.touching(*heart)) or any(
            holds_centre(other, box) for other in blanks
        ):
            continue
        is_bold = any(word.font.bold for piece in inside for word in piece.words)
        if inside and (height(box) > _TALLEST_INPUT * size or is_bold):
            continue
        made = blank(box, inside, size)
        made.is_sure = not made.lines and is_input_sized(box, size) and _is_asked(box, nearby, size)
        if len(made.lines) < 2 and width(box) > _SHORTEST_BLANK * size and height(box) > size:
            blanks.append(made)
            taken.update(inside)
    return [piece for piece in pieces if piece not in taken] + blanks


def is_input_sized(box: Box, size: float) -> bool:
    """Whether a box is as wide and as low as one to write a line in."""
    return width(box) > _NARROWEST_INPUT * size and size < height(box) < _TALLEST_INPUT * size


def _is_asked(box: Box, nearby: BoxIndex[Piece], size: float) -> bool:
    """Whether a label stands just above a box or on its left."""
    near = nearby.touching(
        box.left - _NARROWEST_INPUT * size, box.top - size, centre_x(box), centre_y(box)
    )
    return any(piece.is_label for piece in near)
