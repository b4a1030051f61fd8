"""Finds a flat form's values that have no blank: by their typeface, or by the colon before them."""

from collections import Counter
from collections.abc import Callable
from itertools import groupby, pairwise

from docparse.layout.forms.measures import (
    ADJACENT,
    FAR,
    FEWEST_FIELDS,
    LINE_GAP,
    LONGEST_KEY,
    LONGEST_LABEL,
    LONGEST_VALUE,
    TITLE,
)
from docparse.layout.forms.pieces import Piece, blank, text_piece
from docparse.layout.geometry import BoxIndex, around, centre_y, runs_of
from docparse.layout.survey import Survey
from docparse.page import Box, Font, Word

Face = tuple[str, int]

_FAMILY = 4  # the letters of a font's name that give its family
_WIDE_SPACE = 0.5  # font sizes between a value and the next label on its line
_MOST_LABELS = 0.15  # of the answers in a typeface: more labels in it show that it is printed


def family_of(font: Font) -> str:
    """Returns the part of a font's name that its weights and slants share."""
    return font.name[:_FAMILY]


def face_of(word: Word) -> Face:
    """Returns the family and the colour of a word's type, whatever its weight and slant."""
    return family_of(word.font), word.font.colour


def is_mostly_prose(survey: Survey) -> bool:
    """Whether most lines of a page are running text, on which weak signs of a form fail."""
    return 2 * len(survey.prose) > len(survey.segments)


def with_typed_values(pieces: list[Piece], survey: Survey) -> list[Piece]:
    """Makes blanks of all the text in a typeface that answers labels and asks nothing itself."""
    texts = [piece for piece in pieces if piece.kind == "text"]
    if not (faces := _answering_faces(texts)):
        return pieces
    rest, values = with_values_in(pieces, lambda word: face_of(word) in faces, survey)
    return rest + values


def with_values_in(
    pieces: list[Piece], is_entered: Callable[[Word], bool], survey: Survey
) -> tuple[list[Piece], list[Piece]]:
    """Takes the entered words out of the texts. Returns what is left, and their blanks."""
    texts = [piece for piece in pieces if piece.kind == "text"]
    rest, values = [piece for piece in pieces if piece.kind != "text"], list[Piece]()
    for piece in texts:
        for is_value, words in groupby(piece.words, is_entered):
            (values if is_value else rest).append(text_piece(list(words), piece.lines[0].order))
    printed, nearby = BoxIndex(rest), BoxIndex(values)
    answers: dict[Piece, list[Piece]] = {}  # by their last lines
    for line in sorted(values, key=centre_y):
        above = nearby.touching(line.left, line.top - LINE_GAP * line.size, line.right, line.top)
        last = next((piece for piece in above if piece in answers), None)
        is_next = last and not _starts_answer(line, last, printed, survey.level)
        answers[line] = [*(answers.pop(last) if last and is_next else ()), line]
    return rest, [
        blank(around(lines), lines, lines[0].size, is_sure=False) for lines in answers.values()
    ]


def _starts_answer(
    line: Piece, above: Piece, printed: BoxIndex[Piece], rules: BoxIndex[Box]
) -> bool:
    """Whether a rule parts a line from the one above, or it has a label of its own on its left."""
    if rules.touching(line.left + 1, centre_y(above), line.left + 1, centre_y(line)):
        return True
    before = printed.touching(
        line.left - FAR * line.size, centre_y(line), line.left, centre_y(line)
    )
    labels = (p for p in before if p.kind == "tick" or p.text.endswith((":", "?")))
    return not line.text[0].islower() and any(label.top > centre_y(above) for label in labels)


def _answering_faces(texts: list[Piece]) -> set[Face]:
    """Finds the typefaces that follow colons and question marks, and seldom have one."""
    ends = [word for piece in texts for word in piece.words if word.text[-1] in ":?"]
    words = BoxIndex(word for piece in texts for word in piece.words)
    labels, answers = Counter(map(face_of, ends)), Counter[Face]()
    for end in ends:
        row = words.touching(end.right, centre_y(end), end.right + FAR * end.size, end.bottom)
        after = min((w for w in row if w is not end), key=lambda word: word.left, default=None)
        if after and any(map(str.isalnum, after.text)):
            answers[face_of(after)] += 1
    return {
        face
        for face, count in answers.items()
        if count >= FEWEST_FIELDS and labels[face] <= _MOST_LABELS * count
    }


def at_colon(piece: Piece) -> list[Piece]:
    """Parts "Name: Ada King  Town: Bergen" into its labels and what follows each."""
    words, order = piece.words, piece.lines[0].order
    colons = [index for index, word in enumerate(words, 1) if word.text[-1] in ":："]
    if not colons or colons[0] > LONGEST_LABEL:
        return [piece]
    cuts = [0, colons[0]]
    for colon in colons[1:]:
        if start := _label_start(words, cuts[-1], colon):
            cuts += [start, colon]
    runs = [words[start:end] for start, end in pairwise([*cuts, len(words)]) if start < end]
    return [text_piece(run, order) for run in runs] if len(runs) > 1 else [piece]


def _label_start(words: list[Word], value: int, end: int) -> int | None:
    """Finds where a value ends and the next label starts: at a change of type, or a wide gap."""
    last = words[end - 1]
    for index in reversed(range(value + 1, end)):
        a, b = words[index - 1], words[index]
        is_other = _look(a) != _look(last)
        if not b.glued and (is_other or b.left - a.right > _WIDE_SPACE * b.size):
            return index
    return None


def _look(word: Word) -> tuple[object, ...]:
    """Returns what shows that two words belong together. In a scan, capitals and digits do."""
    if word.confidence is None:
        return (word.font,)
    return word.font, word.handwritten, word.text.isupper(), word.text[0].isdigit()


def with_values_after_colons(pieces: list[Piece], size: float) -> list[Piece]:
    """Makes a blank of each short text that follows a colon, and ends its row or its field."""
    lines = [p for p in pieces if p.kind == "text" and len(p.lines) == 1 and p.size < TITLE * size]
    parts = {piece: at_colon(piece) for piece in lines}
    cut = [part for piece in pieces for part in parts.get(piece, [piece])]
    values, choices = set[Piece](), set[Piece]()
    for row in runs_of(cut, centre_y, min((p.size for p in lines), default=0) / 2):
        row.sort(key=lambda piece: piece.left)
        for (label, value), after in zip(pairwise(row), [*row[2:], None], strict=False):
            is_last = not after or after.kind == "tick" or after.text.endswith(":")
            if is_last and label.is_label and label.text.endswith(":") and _is_value(value, label):
                # In "Sex: Male ☐ Female ☐", the text before the first box is its choice.
                is_choice = (
                    after and after.kind == row[-1].kind == "tick" and _is_near(value, after)
                )
                (choices if is_choice else values).add(value)
    result: list[Piece] = []
    for piece in pieces:
        own = parts.get(piece, [piece])
        for part in own if (values | choices).intersection(own) else [piece]:
            is_value = part in values
            result.append(
                blank(around([part]), [part], part.size, is_sure=False) if is_value else part
            )
    return result


def _is_near(text: Piece, box: Piece) -> bool:
    return box.left - text.right < ADJACENT * text.size


def _is_value(piece: Piece, label: Piece) -> bool:
    first = piece.words[0] if piece.kind == "text" else None
    return (
        first is not None
        and len(piece.lines) == 1
        and label.text[0] != "("
        and not (first.font.bold and first.font == label.words[0].font and first.confidence is None)
        and not (first.url and len(label.words) > LONGEST_KEY)
        and not (piece.text[-1] == "." and len(piece.words) > LONGEST_VALUE / 2)
        and len(piece.words) <= LONGEST_VALUE
        and piece.left - label.right < FAR * label.size
        and any(map(str.isalnum, piece.text))
        and not (
            first.font.italic or piece.text[-1] in ":?" or (piece.text[0] == "(" and piece.is_label)
        )
    )
