"""Joins the lines of labels that wrap, so that nothing beside them comes between."""

from functools import partial
from itertools import groupby
from math import inf

from docparse.layout import markers, patterns
from docparse.layout.forms.measures import ALIGNED, BESIDE, CAPTION_GAP, LARGER
from docparse.layout.forms.pieces import Piece, text_piece
from docparse.layout.geometry import (
    BoxIndex,
    Placed,
    around,
    centre_x,
    centre_y,
    overlap_across,
    overlap_down,
    width,
)
from docparse.layout.survey.rows import text_rows
from docparse.layout.survey.segments import joined

_WIDEST_PITCH = 1.5  # font sizes between the baselines of a label
_TIGHT_PITCH = 1.13  # font sizes: lines so close are one label, however they begin
_USUAL_PITCH = 1.3  # font sizes: lines so close are one label, if the first is no short caption
_AFTER_NUMBER = 2.5  # font sizes between a line's number and its label
_WIDE_SPACE = 0.8  # font sizes between two words of one label
_HANGING = 3  # font sizes: the deepest indent of a next line
_FULL_LINE = 20  # font sizes: a line so long, without a full stop, goes on
_WORDS_OF_A_CAPTION = 3  # at most, where several captions share a line
_PARTICLE = 3  # letters: no label ends in so short a word, such as "of" or "und"
_SIZE_STEP = 0.2  # of the size, by which two lines of one label may differ
_LEVEL = 0.3  # of a line's height, that a piece beside it overlaps


def with_lines(pieces: list[Piece]) -> list[Piece]:
    """Joins a label to its number, and the parts of a line that stand only a wide space apart."""
    texts = {piece.lines[0]: piece for piece in pieces if piece.kind == "text"}
    others = BoxIndex(piece for piece in pieces if piece.kind != "text")
    result = [piece for piece in pieces if piece.kind != "text"]
    for row in text_rows(texts):
        result.append(texts[row[0]])
        for b in map(texts.__getitem__, row[1:]):
            a = result[-1]
            is_numbered = a.is_line_number and b.is_label
            is_alike = max(a.size, b.size) < LARGER * min(a.size, b.size)
            gap = (b.left - a.right) / b.size
            is_spaced = is_alike and a.is_label and b.is_label and gap < _WIDE_SPACE
            if (is_spaced or (is_numbered and gap < _AFTER_NUMBER)) and not others.within(
                around([a, b])
            ):
                result[-1] = text_piece(joined([*a.lines, *b.lines]).words, a.lines[0].order)
            else:
                result.append(b)
    return result


def with_phrases(pieces: list[Piece]) -> list[Piece]:
    """Joins the lines of each text that wraps."""
    pieces = _with_own_captions(with_lines(pieces))
    nearby = BoxIndex(pieces)
    phrases: dict[Piece, Piece] = {}  # by their last lines
    choices = set()  # the phrases that start just after a box
    result = [piece for piece in pieces if piece.kind != "text"]
    for b in sorted((p for p in pieces if p.kind == "text"), key=lambda piece: piece.top):
        above = nearby.touching(b.left, b.top - b.size * (_WIDEST_PITCH - 1), b.right, b.top)
        above = [a for a in above if a.kind == "text" and centre_y(a) < b.top]
        phrase = phrases.get(above[0]) if len(above) == 1 else None
        if phrase and _goes_on(above[0], b, nearby, phrase in choices):
            phrases[b] = phrases.pop(above[0])
            phrase.lines = phrase.lines + b.lines
            phrase.left, phrase.top, phrase.right, phrase.bottom = around([phrase, b])
        else:
            result.append(phrases.setdefault(b, Piece(*around([b]), "text", b.lines, b.size)))
        if (box := _before(b, nearby)) and box.kind == "tick":
            choices.add(phrases[b])
    return result


def _with_own_captions(pieces: list[Piece]) -> list[Piece]:
    """Parts a line such as "Apt. Ste. Flr." that has a box or a blank under each of its words."""
    answers, result = BoxIndex(piece for piece in pieces if piece.kind != "text"), []
    for piece in pieces:
        room = piece.left, piece.bottom, piece.right, piece.bottom + CAPTION_GAP * piece.size
        under = (
            [p for p in answers.touching(*room) if p.top > centre_y(piece)]
            if piece.is_label
            else []
        )
        if len(under) < 2 or len(piece.words) > _WORDS_OF_A_CAPTION * len(under):
            result.append(piece)
            continue
        owners = {word: max(under, key=partial(overlap_across, word)) for word in piece.words}
        runs = [(owner, list(words)) for owner, words in groupby(piece.words, owners.get)]
        is_parted = len(runs) == len(under) and all(
            owner
            and not words[0].text[0].islower()
            and min(abs(words[0].left - owner.left), abs(centre_x(around(words)) - centre_x(owner)))
            < ALIGNED * piece.size
            for owner, words in runs
        )
        parts = (text_piece(words, piece.lines[0].order) for _, words in runs)
        result += parts if is_parted else [piece]
    return result


def _goes_on(a: Piece, b: Piece, nearby: BoxIndex[Piece], is_choice: bool) -> bool:
    """Whether line `b` continues line `a` above it."""
    size, first = a.size, b.words[0]
    if abs(b.size - size) > _SIZE_STEP * size or not (
        a.is_label and (b.is_label or first.text[0] == "(")
    ):
        return False
    starts = (word.left for word in a.words[:2])  # the first may be its number
    offsets = [centre_x(a) - centre_x(b), a.right - b.right, *(b.left - x for x in starts)]
    is_aligned = min(map(abs, offsets)) < ALIGNED * size
    if a.text.endswith(":") or not (is_aligned or abs(b.left - a.left) < _HANGING * size):
        return False
    if _starts_anew(b) or _is_mid_line(b, nearby) or (b.left < a.left and _is_mid_line(a, nearby)):
        return False
    if _has_own_box(a, b, nearby):
        # A box may stand beside the middle of its choice.
        is_long = width(a) > _FULL_LINE * size and abs(b.left - a.left) < ALIGNED * size
        return is_long and not (is_choice or a.asks or patterns.ends_sentence(a.text))
    last = a.words[-1]
    is_unfinished = first.text[0].islower() or last.text[-1] in "-,/&"
    is_unfinished |= is_aligned and ends_in_particle(a)
    after_a, after_b = _neighbour(a, nearby, 1), _neighbour(b, nearby, 1)
    if is_choice and after_a and (after_a.kind == "tick" or after_a.left - a.right > BESIDE * size):
        after_a = None  # its box is its answer
    if after_a and after_a is not after_b and _answers(after_a, a):
        if _is_in_sentence(after_a, nearby):
            return False
        has_tick = after_b and after_b.kind == "tick" and after_b.right > after_a.left
        is_margin = has_tick and not a.text[0].islower()
        is_answered = after_b and _answers(after_b, b) and not is_margin
        return is_unfinished and b.right < after_a.left and not is_answered
    if is_unfinished or not is_aligned or patterns.ends_sentence(a.text):
        return is_unfinished
    pitch = (first.baseline - last.baseline) / size
    is_full = a.right - a.left > _FULL_LINE * size and not after_b
    is_caption = len(a.words) <= _WORDS_OF_A_CAPTION and (after_a or not _is_bold(a))
    is_full |= pitch < _USUAL_PITCH and not (is_caption or a.asks)
    return (
        first.text[0] == "("
        or pitch < _TIGHT_PITCH
        or (after_a is not None and after_a is after_b and after_a.kind != "text")
        or ((is_choice or is_full) and first.font == last.font)
    )


def _is_mid_line(text: Piece, nearby: BoxIndex[Piece]) -> bool:
    """Whether a text closely follows a blank, or the mark of punctuation after one."""
    before = _neighbour(text, nearby, -1)
    if not before or text.left - before.right > text.size / 2:
        return False
    return before.kind == "blank" or before.text in (".", ",")


def _is_in_sentence(answer: Piece, nearby: BoxIndex[Piece]) -> bool:
    """Whether a text in lower case closely follows a blank."""
    after = _neighbour(answer, nearby, 1) if answer.kind == "blank" else None
    if not after or not after.is_label or after.left - answer.right > after.size:
        return False
    return after.text[0].islower()


def ends_in_particle(text: Piece) -> bool:
    """Whether a text ends in a word such as "of" or "und", and so must go on."""
    last = text.words[-1].text
    return last.isalpha() and last.islower() and len(last) <= _PARTICLE


def _is_bold(text: Piece) -> bool:
    return text.words[0].font.bold


def _starts_anew(line: Piece) -> bool:
    """Whether a line starts with a bullet, or with a number or a letter in its own type."""
    first, *rest = line.words
    is_set_off = bool(rest) and (
        first.font != rest[0].font or rest[0].left - first.right > line.size / 2
    )
    is_numbered = is_set_off and text_piece([first], 0).is_line_number
    return is_numbered or bool(
        markers.ENUMERATOR.match(line.text) or markers.BULLET.match(line.text)
    )


def _before(line: Piece, nearby: BoxIndex[Piece]) -> Piece | None:
    """Finds the box or blank that a line directly follows."""
    piece = _neighbour(line, nearby, -1)
    is_near = piece and piece.kind != "text" and line.left - piece.right < BESIDE * line.size
    return piece if is_near else None


def _has_own_box(a: Piece, b: Piece, nearby: BoxIndex[Piece]) -> bool:
    box, upper = _before(b, nearby), _before(a, nearby)
    return box is not None and box is not upper and (bool(upper) or not _is_between_lines(box, b))


def _is_between_lines(box: Piece, lower: Piece) -> bool:
    return box.kind == "tick" and centre_y(lower) - centre_y(box) > lower.size / 4


def _answers(piece: Piece, line: Piece) -> bool:
    """Whether `piece`, on the right of `line`, may be its answer and not another column's text."""
    is_value = piece.left - line.right < line.size and width(piece) < _FULL_LINE * piece.size
    return not piece.is_label or is_value


def _neighbour(line: Piece, nearby: BoxIndex[Piece], side: int) -> Piece | None:
    """Finds the nearest piece on the left (-1) or the right (1) of a line."""
    row = nearby.touching(-inf, line.top, inf, line.bottom)
    beside = [p for p in row if _is_level(p, line) and side * (centre_x(p) - centre_x(line)) > 0]
    beside = [
        p
        for p in beside
        if (p.left > line.right - line.size if side > 0 else p.right < line.left + line.size)
    ]
    return min(
        beside,
        key=lambda p: (round(p.left if side > 0 else -p.right), abs(centre_y(p) - centre_y(line))),
        default=None,
    )


def _is_level(piece: Placed, line: Piece) -> bool:
    return overlap_down(piece, line) > _LEVEL * line.size
