"""Finds the blanks that nothing draws: the empty room after a short label and its colon."""

from collections.abc import Iterator

from docparse.layout.forms.measures import (
    BESIDE,
    FAR,
    FEWEST_FIELDS,
    LARGER,
    LONGEST_KEY,
    ROW_GAP,
)
from docparse.layout.forms.pieces import Piece, blank
from docparse.layout.geometry import BoxIndex, around, centre_y, grown, width
from docparse.layout.survey import Survey
from docparse.layout.survey.segments import Segment
from docparse.page import Box


def open_rooms(survey: Survey) -> list[Box]:
    """Returns the room after each label that has no text after it or under it, if several have."""
    labels = [line for line in survey.segments if line.text[-1] in ":：" and _is_label(line)]
    rooms = list(_rooms(labels, survey)) if len(labels) >= FEWEST_FIELDS else []
    return rooms if len(rooms) >= FEWEST_FIELDS else []


def with_open_blanks(pieces: list[Piece], boxes: list[Box], survey: Survey) -> list[Piece]:
    """Adds a blank in each such room, unless a blank or one of the `boxes` is already near."""
    drawn = BoxIndex([around([piece]) for piece in pieces if piece.kind != "text"] + boxes)
    size = survey.size
    return pieces + [
        blank(room, [], size)
        for room in open_rooms(survey)
        if not drawn.touching(room.left - size, room.top + 1, room.right, room.bottom + size)
    ]


def _is_label(line: Segment) -> bool:
    is_short = len(line.words) <= LONGEST_KEY and not line.words[0].font.mono
    return (
        is_short and line.text[-1] in ":：" and line.text[0].isalpha() and not line.text.islower()
    )


def _rooms(labels: list[Segment], survey: Survey) -> Iterator[Box]:
    for label in labels:
        size, y = label.size, centre_y(label)
        row = survey.text.touching(label.right + 1, y, survey.page.width, y)
        after = min(row, key=lambda line: line.left, default=None)
        walls = survey.upright.touching(label.right, y, label.right + FAR * size, y)
        right = min(label.right + FAR * size, *(one.left for one in row + walls), survey.page.width)
        room = Box(label.right + 1, label.top, right - 1, label.bottom)
        is_free = (not after or _is_label(after)) and width(room) > BESIDE * size
        if is_free and size < LARGER * survey.size and not _heads_text(label, room, survey):
            yield room


def _heads_text(label: Segment, room: Box, survey: Survey) -> bool:
    """Whether a text under a label is what it announces, and no next label or section's title."""
    whole = grown(room._replace(left=label.left), 0, -1)
    near = survey.text.touching(*whole._replace(bottom=whole.bottom + ROW_GAP * label.size))
    under = min((one for one in near if one is not label), key=centre_y, default=None)
    if not under:
        return False
    own, other = label.words[0].font, under.words[0].font
    if _is_label(under):
        return own.bold > other.bold
    x = label.right
    is_ruled_off = bool(survey.level.touching(x, label.baseline, x, under.top + 1))
    return not (is_ruled_off and (other.bold or under.left > label.right))
