"""A table's lines as a reader parts them: each sign with its amount, and no dot leaders."""

import re
from dataclasses import fields, replace
from functools import cache
from itertools import pairwise
from operator import attrgetter

from docparse.language.amounts import is_numeric
from docparse.language.currencies import SYMBOLS, is_currency
from docparse.layout import markers, patterns
from docparse.layout.geometry import around
from docparse.layout.survey.rows import text_rows
from docparse.layout.survey.segments import Segment
from docparse.layout.tables.amounts import is_amount, is_measured
from docparse.layout.tables.columns import find_boundaries
from docparse.page import Word

_PRICED = re.compile(rf"\(?[{SYMBOLS}]")
_CLOSER = re.compile(r"[)%*]{1,3}|pts|bps")
_WHOLE_FIGURE = re.compile(r"[0-2]\d[0-5]\d|\d+(?:[.,:]\d+)+")
NOTE_MARK = re.compile(r"\(\w\w?\)|\*+")
_BULLET = re.compile(f"[{markers.BULLETS}]")
_TYPED_RULE = re.compile(r"(?=.*[-=─━═]{8})[-=+| \u2500-\u257f]+")
_FILLER = re.compile(rf"{patterns.LEADERS.pattern}|[\u2500-\u257f]+")
_ONLY_LEADERS = re.compile(r"[.·…_ ]+")
_FIELDS = attrgetter(*(field.name for field in fields(Word)))
_STARTS_AMOUNT = "0123456789(—–-−."
_STAR_REACH = 0.8  # font sizes from a value to its star; further off, it stands for no value
_CLOSER_REACH = 1.2  # font sizes from a number to a bracket or sign that other words follow
_BULLET_REACH = 2.5  # font sizes from a bullet to its text, or from a value to its mark
_ENOUGH_AMOUNTS = 2  # to make a row of figures, whatever else it holds
_SHARE_OF_FIGURES = 0.3  # of the lines, in a table of figures
_SPACE = 2  # points
_MARK_SIZE = 0.88  # of the size of what it marks, at most
_MARK_RISE = 0.15  # font sizes above the baseline
_LONGEST_MARK = 12  # characters
_DOT_WIDTH = 0.3  # font sizes


class TextLine:
    """The segments of one line, and the cells that a reader sees in them."""

    def __init__(self, segments: list[Segment], parts: list[Segment] | None = None) -> None:
        self.segments = segments
        self.is_rule = all(_TYPED_RULE.fullmatch(segment.text) for segment in segments)
        self.cells = [] if self.is_rule else _tidied(parts or segments)
        self.left, self.top, self.right, self.bottom = around(segments)
        self.size = max(segment.size for segment in segments)
        is_labelled = len(self.cells) > 1 and not is_amount(self.cells[0].text)
        self.is_note = len(self.cells) == 2 and self.cells[1].is_wordy
        self.is_note &= bool(self.cells and NOTE_MARK.fullmatch(self.cells[0].text))
        cells = self.cells[is_labelled or self.is_note :]
        self.amounts = [cell for cell in cells if is_amount(cell.text)]
        values = min(len(self.cells) - 1, 2 * _ENOUGH_AMOUNTS)
        ends_in_sum = bool(values and self.amounts and is_measured(self.cells[-1].text))
        self.has_figures = 2 * len(self.amounts) >= values > 0 or ends_in_sum


def are_of_figures(lines: list[TextLine]) -> bool:
    """Tells whether the lines make a table of figures, as against one of words."""
    return sum(line.has_figures for line in lines) >= _SHARE_OF_FIGURES * len(lines) > 0


class TextLines:
    """Makes the lines and columns of segments once, for all the candidates that share them."""

    def __init__(self) -> None:
        self._known: dict[tuple[Segment, ...], TextLine] = {}
        self.boundaries_of = cache(_boundaries)

    def of(self, segments: list[Segment]) -> list[TextLine]:
        lines = []
        for row in text_rows(segments):
            if (key := tuple(row)) not in self._known:
                self._known[key] = TextLine(row)
            lines.append(self._known[key])
        return lines


def _boundaries(lines: tuple[TextLine, ...]) -> list[float]:
    rows = [line.cells for line in lines if line.cells]
    return find_boundaries(rows, [], is_grid=False) if rows else []


def _tidied(row: list[Segment]) -> list[Segment]:
    cells: list[list[Word]] = []
    for segment in row:
        for words in _between_leaders(segment):
            for part in _between_amounts(words):
                _add(cells, part)
    unchanged = {segment.words[0]: segment for segment in row}
    orders = {word: segment.order for segment in row for word in segment.words}
    return [
        same
        if (same := unchanged.get(words[0])) and same.words == words
        else Segment(words, orders.get(words[0], row[0].order))
        for words in map(_closed_up, cells)
    ]


def _between_amounts(words: list[Word]) -> list[list[Word]]:
    """Cuts between amounts that follow each other closely: at each currency sign, or each time."""
    if words[1:] and all(_stands_alone(word) for word in words):
        return [[word] for word in words]
    if len(words) < 2 or any(len(word.text) > 2 and word.text.isalpha() for word in words):
        return [words]
    cuts = [
        index
        for index, (a, b) in enumerate(pairwise(words), 1)
        if _PRICED.match(b.text)
        and a.text[-1] in "0123456789)%—–"
        and len(a.text) + index > 2  # "– $5" may be a range's end, and "5 $" one amount
        and (len(b.text) > 1 or index + 1 < len(words))
    ]
    return [words[start:end] for start, end in pairwise([0, *cuts, len(words)])]


def _stands_alone(word: Word) -> bool:
    """Whether it is a time of day or has thousands or decimals, and so is no part of a number."""
    return not word.glued and bool(_WHOLE_FIGURE.fullmatch(word.text))


def _add(cells: list[list[Word]], words: list[Word]) -> None:
    """Adds the words as a new cell, or to the last if they complete it, as a sign or mark does."""
    if not cells:
        cells.append(list(words))
        return
    before, first = cells[-1], words[0]
    last = before[-1]
    if first.text == ":":  # labels whose colons stand in a column of their own
        before.append(_glued(first))
        if words[1:]:
            cells.append(words[1:])
        return
    gap = (first.left - last.right) / max(last.size, first.size)
    if first.text[0] in _STARTS_AMOUNT and _opens_amount(last.text):
        if len(before) > 1 and last.left - before[-2].right > _SPACE:
            cells.append(before := [before.pop()])
        if len(before) == 1 and is_numeric(first.text):
            before += [first if last.text.isalpha() else _glued(first), *words[1:]]
            return
    reach = _CLOSER_REACH if len(words) > 1 else _BULLET_REACH
    reach = _STAR_REACH if first.text[0] == "*" else reach
    if gap < reach and _CLOSER.fullmatch(first.text) and is_numeric(last.text):
        before.append(first if first.text.isalpha() else _glued(first))
        if len(words) > 1:
            cells.append(words[1:])
    elif gap < _BULLET_REACH and _is_mark(words, last):
        before += [replace(word, glued=True, marks=(*word.marks, "sup")) for word in words]
    elif (
        gap < _BULLET_REACH and len(before) == 1 and _BULLET.fullmatch(last.text) and first.text[1:]
    ):
        before += words
    else:
        cells.append(list(words))


def _opens_amount(text: str) -> bool:
    return text == "(" or is_currency(text.strip("("))


def _is_mark(words: list[Word], marked: Word) -> bool:
    """Tells whether the words call a note: they are small, and raised or in brackets."""
    text = "".join(word.text for word in words)
    rise = (marked.baseline - words[0].baseline) / marked.size
    is_small = all(word.size < _MARK_SIZE * marked.size for word in words)
    return (
        is_small
        and len(text) < _LONGEST_MARK
        and rise > (-_MARK_RISE if text[0] == "(" else _MARK_RISE)
    )


def _glued(word: Word) -> Word:
    """Returns a copy with no space before it; the word itself may yet go to a paragraph."""
    word = Word(*_FIELDS(word))  # several times as fast as `copy`
    word.glued = True
    return word


def _closed_up(words: list[Word]) -> list[Word]:
    if len(words) == 1:
        return words
    if words[0].text == "−" and not words[1].glued and words[1].text[0].isdigit():
        words = [words[0], _glued(words[1]), *words[2:]]
    return words[:1] + [
        _glued(b) if not b.glued and _are_one_amount(a.text, b.text) else b
        for a, b in pairwise(words)
    ]


def _are_one_amount(a: str, b: str) -> bool:
    return (b in (")", ")%") and a[-1].isdigit()) or (a in SYMBOLS and b[0] in _STARTS_AMOUNT)


def _between_leaders(segment: Segment) -> list[list[Word]]:
    """Cuts at dot leaders and at rules that are typed as characters, and leaves those out."""
    has_leaders = bool(_FILLER.search(segment.text))
    if not (has_leaders or "|" in segment.text):
        return [segment.words]
    parts: list[list[Word]] = [[]]
    for word in segment.words:
        is_bar = word.text == "|" and word.font.mono
        if is_bar or (has_leaders and _ONLY_LEADERS.fullmatch(word.text)):
            parts.append([])
            continue
        start = 0
        for filler in _FILLER.finditer(word.text):
            parts[-1] += _stretch(word, start, filler.start())
            parts.append([])
            start = filler.end()
        parts[-1] += _stretch(word, start, len(word.text)) if start else [word]
    return [part for part in parts if part]


def _stretch(word: Word, start: int, end: int) -> list[Word]:
    """Returns a part of a word, placed as if all its characters but the dots were equally wide."""
    if end <= start:
        return []
    text, whole = word.text, word.right - word.left
    dot = min(whole / len(text), _DOT_WIDTH * word.size)
    letter = (whole - dot * text.count(".")) / max(len(text) - text.count("."), 1)
    left, right = (
        word.left + n * letter + text.count(".", 0, n) * (dot - letter) for n in (start, end)
    )
    return [
        replace(word, text=text[start:end], left=left, right=right, glued=word.glued and not start)
    ]
