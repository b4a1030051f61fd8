"""Cuts a form's lines into pieces: printed text, boxes to tick, and blanks with their values."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import groupby
from math import inf
from typing import Literal

from docparse.language.scripts import WIDE_RANGES
from docparse.layout.forms.measures import FAR, LARGER
from docparse.layout.geometry import BoxIndex, around, centre_x, centre_y, grown, shared_area
from docparse.layout.survey.rows import text_rows
from docparse.layout.survey.segments import Segment, joined
from docparse.page import Box, Widget, Word

TICKED = "☒☑"
BOXES = TICKED + "☐"
FILLER = re.compile(r"_{2,}|…[.…]+|\.{6,}")  # what a blank is typed as
# Where a word is parted: around fillers and boxes, and after a label's colon.
_SPECIAL = re.compile(
    rf"(_{{3,}}|(?<![^\W\d])__|(?:…[.…]+|\.{{6,}})[.…]*|[{BOXES}])"
    r"|(?<=[^\W\d_]{3}:)(?=[^\W_])|(?<=：)"
)
_MARKS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u109f"  # with the letters of some scripts
_WORDY = re.compile(rf"[^\W\d_](?:\.?[^\W\d_]|[°{_MARKS}])|№|(?=\w)[{WIDE_RANGES}]")
_LINE_NUMBER = re.compile(r"\(?(?:\d{1,2}\.? ?[a-z]?|[A-Za-z])[.)]?")
_ASKS = re.compile(r"[:：?？؟][ *]*$")
_ABOVE_THE_LINE = 0.25  # font sizes by which a value may float over its underscores
_DIGITS = 0.4  # of the characters of a number, a date or a code
_PALE = 0xA0  # the mean of its channels: text so pale, as "DD MM YYYY", only says what to write

Kind = Literal["text", "tick", "blank"]


@dataclass(eq=False)
class Piece:
    """A printed text, a box to tick, or a blank with its value."""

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
    def asks(self) -> bool:
        """Whether it ends in a colon or a question mark."""
        return _ASKS.search(self.text) is not None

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


def is_data(piece: Piece) -> bool:
    """Whether a text is a number, a date or a code, and no line's number."""
    characters = piece.text.replace(" ", "")
    is_numeric = sum(map(str.isdigit, characters)) > _DIGITS * len(characters)
    return piece.kind == "text" and is_numeric and not piece.is_line_number


def text_piece(words: list[Word], order: int) -> Piece:
    """Makes a piece of one printed line. `order` is its place in the drawing order."""
    line = Segment(words, order)
    return Piece(*around([line]), "text", [line], line.size)


def blank(box: Box, value: Iterable[Piece], size: float, *, is_sure: bool = True) -> Piece:
    """Makes a blank that holds the pieces of `value`. A pale prompt in it is no value."""
    lines = [line for piece in value for line in piece.lines]
    prompts = [line for line in lines if _is_prompt(line)]
    rows = text_rows(line for line in lines if line not in prompts)
    filler = [word for row in text_rows(prompts) for line in row for word in line.words]
    return Piece(*box, "blank", list(map(joined, rows)), size, filler=filler, is_sure=is_sure)


def _is_prompt(line: Segment) -> bool:
    first = line.words[0]
    is_pale = sum(first.font.colour.to_bytes(3)) > 3 * _PALE
    return not first.widget and (is_pale or not line.text.strip("/()-. "))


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
    """Parts "Name:______", "Age:41" and "☐Yes". They share the word's width by their characters."""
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
            is_larger = is_larger and "(" not in (word.text[0], run[-1].text[-1])  # a remark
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
    return word.widget or ("filler" if FILLER.fullmatch(word.text) else "text")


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
            max(over, key=partial(shared_area, filler)).filler += filler.words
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
        row = nearby.touching(*grown(filler, FAR * filler.size, -filler.size / 3))
        # Alone on its line, it may be a rule; dots before a text may be leaders.
        made.is_sure = bool(row) and ("_" in filler.text or _is_dotted_blank(filler, nearby))
        shared.update(dict.fromkeys(amid, made))
        taken.update(value + amid)
    for piece in pieces:
        if piece.filler and piece.widget:  # a field is often taller than the line that it lies on
            piece.filler.sort(key=lambda word: (round(word.baseline / word.size), word.left))
            _, piece.top, _, piece.bottom = around(piece.filler)
    for made in blanks:
        filled = blank(around([made]), values[made], made.size)
        made.lines, made.filler = filled.lines, sorted(made.filler + filled.filler, key=centre_x)
    return [piece for piece in pieces if piece not in taken] + blanks + leaders


def _after(dots: Piece, nearby: BoxIndex[Piece]) -> Piece | None:
    row = nearby.touching(dots.right, centre_y(dots), inf, centre_y(dots))
    return min(row, key=lambda piece: piece.left, default=None)


def _leads_to_figure(dots: Piece, nearby: BoxIndex[Piece]) -> bool:
    after = _after(dots, nearby)
    return after is not None and not after.is_label and any(map(str.isdigit, after.text))


def _is_dotted_blank(dots: Piece, nearby: BoxIndex[Piece]) -> bool:
    """Whether dots end their line or the next label follows. OCR may miss a page's number."""
    after = _after(dots, nearby)
    return after.asks if after else dots.words[0].confidence is None


def _is_amid(piece: Piece, fillers: list[Piece]) -> bool:
    """Whether underscores touch a value on both sides, as in "Name: __Ada King__"."""
    if piece.kind != "text" or not piece.words[0].glued or piece.text[-1] in ":#$.?":
        return False
    if piece.text.islower() and not set(piece.text) & set("@."):
        return False  # it is the sentence between two blanks
    row = [f for f in fillers if f.lines[0].order == piece.lines[0].order]
    return (
        any(map(str.isalnum, piece.text))
        and any(abs(f.right - piece.left) < 1 for f in row)
        and any(f.words[0].glued and abs(f.left - piece.right) < 1 for f in row)
    )
