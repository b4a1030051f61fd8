"""Columns that stand no further apart than words do, such as a statement's dates and texts."""

import re
from collections import Counter

from docparse.language.amounts import is_numeric
from docparse.layout import markers
from docparse.layout.survey.segments import Segment
from docparse.layout.tables.columns import Piece
from docparse.layout.tables.measures import FEWEST_ROWS

_DATE = re.compile(r"\d{1,4}([./-])(?:\d\d?|[A-Z][a-z]{2})\1\d{2,4}|\d\d/\d\d")
_HEADER_LINES = 3  # in which headings are looked for
_ALIGNED = 0.06  # font sizes between words that start at one tab stop
_SHARE_OF_ROWS = 0.8  # of the rows that cross a tab stop must have a word at it
_CROSSING_ROWS = 1 / 3  # of all rows must cross it


def part_tight_columns(rows: list[list[Segment]]) -> list[list[Segment]]:
    """Cuts the cells where a heading starts, or after a date, if a word does so in every row."""
    ends = {cell.left: cell.right for row in rows[:_HEADER_LINES] for cell in row[1:]}
    starts = set(ends)
    dated = (c.words for row in rows[: 2 * _HEADER_LINES] for c in row if len(c.words) > 1)
    starts |= {b.left for a, b, *_ in dated if _DATE.fullmatch(a.text) and b.text[0].isalpha()}
    long = [cell for row in rows for cell in row if len(cell.words) > 1]
    for x in sorted(starts):
        crossing = [cell for cell in long if cell.left + cell.size < x < cell.right]
        if len(crossing) < max(FEWEST_ROWS, _CROSSING_ROWS * len(rows)):
            continue
        # Where heading and cells are set to the right, that they start alike is chance.
        apart = [c for c in crossing if abs(c.right - ends.get(x, x)) > _ALIGNED * c.size]
        cuts = {cell: index for cell in apart if (index := word_at(cell, x))}
        if len(cuts) >= max(FEWEST_ROWS, _SHARE_OF_ROWS * len(crossing)):
            rows = [[part for cell in row for part in _cut(cell, cuts.get(cell))] for row in rows]
            long = [cell for row in rows for cell in row if len(cell.words) > 1]
    return rows


def cut_at_column_starts(lines: list[list[Piece]]) -> None:
    """Cuts a text that spans two columns where one of its words starts as the second's cells do."""
    if not any(piece.first < piece.last for line in lines for piece in line):
        return
    words = (piece for line in lines for piece in line[1:] if not is_numeric(piece.segment.text))
    starts = Counter((piece.first, round(piece.segment.left, 1)) for piece in words)
    for (column, x), count in sorted(starts.items()):
        for line in lines[_HEADER_LINES:] if count >= FEWEST_ROWS else ():
            for at, piece in enumerate(line):
                if piece.first < column <= piece.last and (index := word_at(piece.segment, x)):
                    a, b = _cut(piece.segment, index)
                    if line[1:] or not a.is_wordy or a.words[-1].font != b.words[0].font:
                        line[at : at + 1] = (
                            Piece(a, piece.first, column - 1),
                            Piece(b, column, piece.last),
                        )


def word_at(cell: Segment, x: float) -> int:
    """Returns the index of the word that starts at `x`; 0 if none but the first does."""
    for index, word in enumerate(cell.words):
        if abs(word.left - x) < _ALIGNED * cell.size and index and not word.glued:
            before = cell.words[index - 1].text
            is_sign = markers.MARKER.fullmatch(before) or not any(map(str.isalnum, before))
            return 0 if is_sign else index
    return 0


def _cut(cell: Segment, index: int | None) -> list[Segment]:
    if not index:
        return [cell]
    return [Segment(words, cell.order) for words in (cell.words[:index], cell.words[index:])]
