"""Tells what was entered in a flat or scanned form's box from the label printed in it."""

import re

from docparse.language.amounts import is_numeric
from docparse.layout.forms.measures import (
    LARGER,
    LINE_GAP,
    LONGEST_LABEL,
    SMALLER,
    TITLE,
    WRITING_ROOM,
)
from docparse.layout.forms.phrases import with_lines
from docparse.layout.forms.pieces import Piece, blank, is_data
from docparse.layout.forms.typed import at_colon, face_of, family_of
from docparse.layout.geometry import around, centre_x, centre_y
from docparse.layout.survey import Survey
from docparse.page import Box

_NUMBERED = re.compile(r"(?:\d{1,2}[a-z]?|[a-z])\.? [A-Z][^\W\d]+\W+[^\W\d]")  # as on a tax form
_LATIN = re.compile("[A-Za-z]")
_CORNER = 1.0  # font sizes between a box's top and its label
_SMALL_PRINT = 7.5  # points: the largest type of a label at the foot of its box
_MOST_LINES = 3  # of the label of an empty box, or of figures in one value
_MOST_PIECES = 16  # a box with more is a part of a form, and no single field


def with_entries(cell: Box, pieces: list[Piece], survey: Survey) -> list[Piece]:
    """Makes blanks of the values in a box that has its label at the top or at the foot."""
    if not 0 < len(pieces) <= _MOST_PIECES or any(piece.kind != "text" for piece in pieces):
        return pieces
    if _is_running_text(pieces) or _is_column(pieces):
        return pieces
    if any(p.is_label and p.size > TITLE * survey.size and p.words[0].font.bold for p in pieces):
        return pieces
    pieces = with_lines(pieces)
    parts = [part for piece in pieces for part in at_colon(piece)]
    top = min(parts, key=centre_y)
    label = min(
        (p for p in parts if p.is_label and p.top < centre_y(top)), key=centre_x, default=None
    )
    if caption := _caption_at_foot(cell, parts):
        value = [piece for piece in parts if piece is not caption]
        return (
            [caption, blank(cell._replace(bottom=caption.top), value, caption.size)]
            if value
            else pieces
        )
    if not label or len(label.words) > LONGEST_LABEL:
        return pieces
    if label.top - cell.top > _CORNER * label.size and not label.text.endswith(":"):
        return pieces
    entered = [p for p in parts if p is not label and _is_entry(p, label, survey.is_recognised)]
    if entered:
        printed = [p for p in parts if p not in entered and not _is_next_line(p, entered, label)]
        return printed + _blanks_under(printed, [p for p in parts if p not in printed], label)
    return pieces


def with_room(cell: Box, pieces: list[Piece]) -> list[Piece]:
    """Makes a blank of the empty room under a label at the top of its box."""
    if not 0 < len(pieces) <= _MOST_LINES or not any(p.is_label for p in pieces):
        return pieces
    text, size = around(pieces), pieces[0].size
    is_printed = all(p.kind == "text" and len(p.words) <= LONGEST_LABEL for p in pieces)
    if (
        is_printed
        and text.top - cell.top < _CORNER * size
        and cell.bottom - text.bottom > WRITING_ROOM * size
    ):
        is_sure = pieces[0].text.endswith(":") and all(p.top < centre_y(pieces[0]) for p in pieces)
        return [*pieces, blank(cell._replace(top=text.bottom), [], size, is_sure=is_sure)]
    if is_printed and len(pieces) == 1 and _caption_at_foot(cell, pieces):
        return [*pieces, blank(cell._replace(bottom=text.top), [], size, is_sure=False)]
    return pieces


def _caption_at_foot(cell: Box, pieces: list[Piece]) -> Piece | None:
    """Finds a label in small print at the foot of its box, with nothing but larger text above."""
    last = max(pieces, key=centre_y)
    is_caption = (
        last.is_label
        and (last.size <= _SMALL_PRINT or any(map(is_data, pieces)))
        and max(cell.bottom - last.bottom, (last.left - cell.left) / 2) < _CORNER * last.size
        and last.top - cell.top > WRITING_ROOM * last.size
    )
    others = (p for p in pieces if p is not last)
    is_filled_in = all(p.size > LARGER * last.size and not p.words[0].font.bold for p in others)
    return last if is_caption and is_filled_in else None


def _is_entry(piece: Piece, label: Piece, is_recognised: bool) -> bool:
    is_beside = piece.top < centre_y(label)
    if (piece.text[0] == "(" and piece.is_label) or piece.text.endswith(":"):
        return False
    if is_beside and (piece.left < label.left or piece.is_line_number):
        return False
    if piece.is_line_number and piece.size <= LARGER * label.size:
        return False
    if piece.size > LARGER * label.size or is_data(piece):
        return True
    if _is_printed(piece, label) or _is_translation(piece, label):
        return False
    if is_recognised and not is_beside and piece.size >= label.size and piece.is_label:
        # A scan shows no typefaces, but a label's next line would follow it closely.
        is_apart = piece.top - label.bottom > LINE_GAP * label.size and len(piece.words[0].text) > 1
        return is_apart or piece.size > label.size
    own, printed = piece.words[-1], label.words[-1]
    is_stressed = own.font.bold and not printed.font.bold and not is_recognised
    is_other = face_of(own) != face_of(printed) or is_stressed
    return (is_other and piece.size > SMALLER * label.size) or label.text[-1] == ":"


def _is_printed(piece: Piece, label: Piece) -> bool:
    """Whether a text in the label's type reads as more of the label, or as another."""
    small = sum(word.text[0].islower() for word in piece.words)
    is_alike = face_of(piece.words[0]) == face_of(label.words[0])
    is_under = piece.top > centre_y(label) and 2 * small > len(piece.words)
    return is_alike and "@" not in piece.text and (is_under or len(piece.words) > LONGEST_LABEL)


def _is_translation(piece: Piece, label: Piece) -> bool:
    """Whether a text is in another script than its label, as on a page in two languages."""
    is_latin = [
        2 * len(_LATIN.findall(p.text)) > sum(map(str.isalpha, p.text)) for p in (piece, label)
    ]
    return is_latin[0] != is_latin[1] and piece.is_label and "@" not in piece.text


def _is_column(pieces: list[Piece]) -> bool:
    """Whether a box holds a table's column of figures."""
    return len({round(p.top) for p in pieces if is_numeric(p.text)}) > _MOST_LINES


def _is_running_text(pieces: list[Piece]) -> bool:
    size = pieces[0].size
    lines = sum(p.text[0].islower() and len(p.words) > 1 and p.size < LARGER * size for p in pieces)
    return lines > 2 or sum(len(piece.words) > LONGEST_LABEL for piece in pieces) > 1


def _is_next_line(piece: Piece, entered: list[Piece], label: Piece) -> bool:
    """Whether a text goes with the values, as a name does with the street and number under it."""
    return (
        piece.top > centre_y(label)
        and not piece.text.endswith(":")
        and piece.size > label.size
        and not _is_printed(piece, label)
        and any(abs(piece.size - other.size) < (LARGER - 1) * other.size for other in entered)
    )


def _blanks_under(printed: list[Piece], entered: list[Piece], first: Piece) -> list[Piece]:
    """Makes a blank for each label of a box that has values beside or under it."""
    values: dict[Piece, list[Piece]] = {}
    for piece in entered:
        before = [
            p
            for p in printed
            if p.is_label and p.top < centre_y(piece) and p.left < centre_x(piece)
        ]
        owner = max(before, key=lambda p: (round(p.top / p.size), p.left), default=first)
        values.setdefault(owner, []).append(piece)
    return [
        blank(around(value), value, first.size, is_sure=_stands_out(value[0], label))
        for label, value in values.items()
    ]


def _stands_out(value: Piece, label: Piece) -> bool:
    """Whether a value is no next line of a cell: it is larger, aside, or under a box's number."""
    if value.size > LARGER * label.size or (_NUMBERED.match(label.text) and is_data(value)):
        return True
    offsets = value.left - label.left, centre_x(value) - centre_x(label), value.right - label.right
    is_aside = min(map(abs, offsets)) > label.size and offsets[0] > 0
    is_other = family_of(value.words[0].font) != family_of(label.words[0].font)
    return value.top > centre_y(label) and (is_aside or is_other)
