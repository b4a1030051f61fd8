"""Cuts a form's lines into pieces: printed text, boxes to tick, and blanks with their values."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from math import inf
from typing import Literal

from docparse.layout.geometry import BoxIndex, around, centre_y, grown
from docparse.layout.survey.rows import text_rows
from docparse.layout.survey.segments import Segment, joined
from docparse.page import Box, Widget, Word

TICKED, BOXES = "☒☑", "☒☑☐"
_SPECIAL = re.compile(rf"(_{{2,}}|(?:…[.…]+|\.{{6,}})[.…]*|[{BOXES}])")
_UNDERSCORES = re.compile(r"_{2,}|…[.…]+|\.{6,}")
_WORDY = re.compile(r"[^\W\d_]\.?[^\W\d_]|[\u2e80-\ud7a3]")
_LINE_NUMBER = re.compile(r"\(?(?:\d{1,2}\.? ?[a-z]?|[A-Za-z])[.)]?")
SHORTEST_LABEL = 4  # characters of one that shows a form; a diagram's are shorter
LARGER = 1.12  # a value's size against its label's
_LABEL_GAP = 8  # font sizes
_ABOVE_THE_LINE = 0.25  # font sizes by which a value may float over its underscores

Kind = Literal["text", "tick", "blank"]


@dataclass(eq=False)
class Piece:
    left: float
    top: float
    right: float
    bottom: float
    kind: Kind
    lines: list[Segment]  # of a blank: its value
    size: float
    widget: Widget | None = None
    filler: list[Word] = field(default_factory=list)  # the underscores that a blank is printed as
    is_sure: bool = True  # of a blank: it shows that the page is a form

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def words(self) -> list[Word]:
        return [word for line in self.lines for word in line.words]

    @cached_property
    def is_label(self) -> bool:
        """Whether it is printed and has a word in it, unlike a line's number or a currency sign."""
        return self.kind == "text" and _WORDY.search(self.text) is not None

    @property
    def is_line_number(self) -> bool:
        return self.kind == "text" and _LINE_NUMBER.fullmatch(self.text) is not None

    @property
    def is_leader(self) -> bool:
        return (
            self.kind == "text"
            and not self.text.strip(".·… ")
            and (len(self.text) > 1 or not self.words[0].glued)
        )


def text_piece(words: list[Word], order: int) -> Piece:
    line = Segment(words, order)
    return Piece(*around([line]), "text", [line], line.size)


def blank(box: Box, value: Iterable[Piece], size: float, *, is_sure: bool = True) -> Piece:
    lines = list(map(joined, text_rows(line for piece in value for line in piece.lines)))
    return Piece(*box, "blank", lines, size, is_sure=is_sure)


def cut_into_pieces(
    segments: list[Segment], widgets: list[Widget], size: float
) -> tuple[list[Piece], dict[Word, Segment]]:
    """Gives the pieces, and for each of their words the segment that it came from."""
    pieces, sources = [], {}
    values: dict[Widget, list[Piece]] = {w: [] for w in widgets if not isinstance(w.value, bool)}
    fillers = []
    for segment in segments:
        words = [part for word in segment.words for part in _parts(word)]
        sources.update(dict.fromkeys(words, segment))
        for role, run in _runs(words):
            piece = text_piece(run, segment.order)
            if role == "filler":
                fillers.append(piece)
            elif isinstance(role, Widget):
                values.setdefault(role, []).append(piece)
            elif isinstance(role, Word):
                piece.kind, piece.widget = "tick", role.widget
                if role.widget:  # the word is set on its choice's line, and close to it
                    piece.left, piece.top, piece.right, piece.bottom = around([role.widget])
                pieces.append(piece)
            else:
                pieces.append(piece)
    for widget, value in values.items():
        pieces.append(blank(around([widget]), value, size))
        pieces[-1].widget = widget
    return _with_fillers(pieces, fillers), sources


def _parts(word: Word) -> Iterator[Word]:
    """Parts "Name:______" and "☐Yes". They share the word's width by their characters."""
    parts = [part for part in _SPECIAL.split(word.text) if part]
    if len(parts) == 1 or word.widget:
        yield word
        return
    left, step = word.left, (word.right - word.left) / len(word.text)
    for index, part in enumerate(parts):
        right = left + step * len(part)
        yield replace(word, text=part, left=left, right=right, glued=word.glued or index > 0)
        left = right


def _runs(words: list[Word]) -> Iterator[tuple[Word | Widget | str, list[Word]]]:
    """Cuts a line where the role changes, at a leader, and where larger type follows."""
    for role, same in groupby(words, _role):
        run: list[Word] = []
        for word in same:
            is_larger = run and word.size > LARGER * max(w.size for w in run[-2:])
            if (
                run
                and not word.glued
                and (is_larger or (word.text == ".") != (run[-1].text == "."))
            ):
                yield role, run
                run = []
            run.append(word)
        yield role, run


def _role(word: Word) -> Word | Widget | str:
    """Neighbours of one role make a piece. A tick's role is the word itself, so it stays alone."""
    if word.text in BOXES:
        return word
    return word.widget or ("filler" if _UNDERSCORES.fullmatch(word.text) else "text")


def _with_fillers(pieces: list[Piece], fillers: list[Piece]) -> list[Piece]:
    """Makes a blank of each run of underscores, with whatever is typed over or amid it."""
    nearby, taken = BoxIndex(pieces), set()
    blanks, leaders = [], []
    shared: dict[Piece, Piece] = {}  # the blank of each value
    values: dict[Piece, list[Piece]] = defaultdict(list)
    for filler in sorted(fillers, key=lambda filler: filler.left):
        room = Box(filler.left, filler.top - _ABOVE_THE_LINE * filler.size, *around([filler])[2:])
        over = [p for p in nearby.touching(*grown(room, -1, -filler.size / 3)) if p.kind == "blank"]
        if over:
            over[0].filler += filler.words
            continue
        if "_" not in filler.text and _leads_to_figure(filler, nearby):
            leaders.append(filler)
            continue
        value = [p for p in nearby.within(room) if p.kind == "text" and p not in taken]
        amid = [
            p for p in nearby.touching(*grown(filler, 1, -filler.size / 3)) if _is_amid(p, fillers)
        ]
        made = next((shared[p] for p in amid if p in shared), None)
        if not made:
            blanks.append(made := blank(around([filler]), [], filler.size))
        values[made] += [p for p in dict.fromkeys(value + amid) if p not in taken]
        made.right, made.filler = filler.right, made.filler + filler.words
        row = nearby.touching(*grown(filler, _LABEL_GAP * filler.size, -filler.size / 3))
        made.is_sure = "_" in filler.text and bool(row)  # alone on its line, it may be a rule
        shared.update(dict.fromkeys(amid, made))
        taken.update(value + amid)
    for made in blanks:
        made.lines = blank(around([made]), values[made], made.size).lines
    return [piece for piece in pieces if piece not in taken] + blanks + leaders


def _leads_to_figure(dots: Piece, nearby: BoxIndex[Piece]) -> bool:
    row = nearby.touching(dots.right, centre_y(dots), inf, centre_y(dots))
    after = min(row, key=lambda piece: piece.left, default=None)
    return after is not None and not after.is_label and any(map(str.isdigit, after.text))


def _is_amid(piece: Piece, fillers: list[Piece]) -> bool:
    """As in "Name: __Ada King__", where the underscores touch the text on both sides."""
    if piece.kind != "text" or not piece.words[0].glued or piece.text[-1] in ":#$.?":
        return False
    row = [f for f in fillers if f.lines[0].order == piece.lines[0].order]
    return (
        any(map(str.isalnum, piece.text))
        and any(abs(f.right - piece.left) < 1 for f in row)
        and any(f.words[0].glued and abs(f.left - piece.right) < 1 for f in row)
    )
