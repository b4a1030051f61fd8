"""Finds a flat form's values that have no blank: by their typeface, or by the colon before them."""

from collections import Counter
from itertools import groupby, pairwise

from docparse.layout.forms.pieces import Piece, blank, text_piece
from docparse.layout.geometry import BoxIndex, around, centre_y, runs_of
from docparse.page import Box, Word

Face = tuple[str, int]

_FAMILY = 4  # the letters of a font's name that give its family
_FEWEST_ANSWERS = 3  # in one typeface, for it to be the one that the form was filled in
_MOST_LABELS = 0.15  # against those answers: labels in that typeface
_REACH = 12  # font sizes from a label to its value
_LINE_GAP = 0.45  # font sizes between the lines of one value
_TITLE = 1.3  # times the page's type: so large a text with a colon is a heading
_LONGEST_LABEL = 14  # words
_LONGEST_VALUE = 10  # words, where only a colon shows it to be one


def face_of(word: Word) -> Face:
    return word.font.name[:_FAMILY], word.font.colour


def with_typed_values(pieces: list[Piece], rules: BoxIndex[Box]) -> list[Piece]:
    """Makes blanks of all the text in a typeface that answers labels and asks nothing itself."""
    texts = [piece for piece in pieces if piece.kind == "text"]
    if not (faces := _answering_faces(texts)):
        return pieces
    rest, values = [piece for piece in pieces if piece.kind != "text"], list[Piece]()
    for piece in texts:
        for is_value, words in groupby(piece.words, lambda word: face_of(word) in faces):
            (values if is_value else rest).append(text_piece(list(words), piece.lines[0].order))
    printed, nearby = BoxIndex(rest), BoxIndex(values)
    answers: dict[Piece, list[Piece]] = {}  # by their last lines
    for line in sorted(values, key=centre_y):
        above = nearby.touching(line.left, line.top - _LINE_GAP * line.size, line.right, line.top)
        last = next((piece for piece in above if piece in answers), None)
        is_next = last and not _starts_answer(line, last, printed, rules)
        answers[line] = [*(answers.pop(last) if last and is_next else ()), line]
    return rest + [
        blank(around(lines), lines, lines[0].size, is_sure=False) for lines in answers.values()
    ]


def _starts_answer(
    line: Piece, above: Piece, printed: BoxIndex[Piece], rules: BoxIndex[Box]
) -> bool:
    """Whether a rule parts a line from the one above, or it has a label of its own on its left."""
    if rules.touching(line.left + 1, centre_y(above), line.left + 1, centre_y(line)):
        return True
    before = printed.touching(
        line.left - _REACH * line.size, centre_y(line), line.left, centre_y(line)
    )
    labels = (p for p in before if p.kind == "tick" or p.text.endswith((":", "?")))
    return not line.text[0].islower() and any(label.top > centre_y(above) for label in labels)


def _answering_faces(texts: list[Piece]) -> set[Face]:
    ends = [word for piece in texts for word in piece.words if word.text[-1] in ":?"]
    words = BoxIndex(word for piece in texts for word in piece.words)
    labels, answers = Counter(map(face_of, ends)), Counter[Face]()
    for end in ends:
        row = words.touching(end.right, centre_y(end), end.right + _REACH * end.size, end.bottom)
        after = min((w for w in row if w is not end), key=lambda word: word.left, default=None)
        if after and any(map(str.isalnum, after.text)):
            answers[face_of(after)] += 1
    return {
        face
        for face, count in answers.items()
        if count >= _FEWEST_ANSWERS and labels[face] <= _MOST_LABELS * count
    }


def at_colon(piece: Piece) -> list[Piece]:
    """Parts "Name: Ada King" into the label and the rest."""
    words, order = piece.words, piece.lines[0].order
    colon = next((index for index, word in enumerate(words[:-1], 1) if word.text[-1] == ":"), 0)
    if 0 < colon <= _LONGEST_LABEL:
        return [text_piece(words[:colon], order), text_piece(words[colon:], order)]
    return [piece]


def with_values_after_colons(pieces: list[Piece], size: float) -> list[Piece]:
    """Makes a blank of each short text that follows a colon, and ends its row or its field."""
    lines = [p for p in pieces if p.kind == "text" and len(p.lines) == 1 and p.size < _TITLE * size]
    parts = {piece: at_colon(piece) for piece in lines}
    cut = [part for piece in pieces for part in parts.get(piece, [piece])]
    values = set()
    for row in runs_of(cut, centre_y, min((p.size for p in lines), default=0) / 2):
        row.sort(key=lambda piece: piece.left)
        for (label, value), after in zip(pairwise(row), [*row[2:], None], strict=False):
            is_last = not after or after.kind == "tick" or after.text.endswith(":")
            if is_last and label.is_label and label.text.endswith(":") and _is_value(value, label):
                values.add(value)
    result: list[Piece] = []
    for piece in pieces:
        own = parts.get(piece, [piece])
        for part in own if values.intersection(own) else [piece]:
            is_value = part in values
            result.append(
                blank(around([part]), [part], part.size, is_sure=False) if is_value else part
            )
    return result


def _is_value(piece: Piece, label: Piece) -> bool:
    first = piece.words[0] if piece.kind == "text" else None
    return (
        first is not None
        and len(piece.lines) == 1
        and label.text[0] != "("
        and not (piece.text[-1] == "." and len(piece.words) > _LONGEST_VALUE / 2)
        and len(piece.words) <= _LONGEST_VALUE
        and piece.left - label.right < _REACH * label.size
        and any(map(str.isalnum, piece.text))
        and not (
            first.font.italic or piece.text[-1] in ":?" or (piece.text[0] == "(" and piece.is_label)
        )
    )
