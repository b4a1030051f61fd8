"""Where a table starts and ends. Finders see its body; this adds its header, and parts two."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import Literal

from docparse.layout import patterns
from docparse.layout.geometry import around, centre, width
from docparse.layout.survey import Survey
from docparse.layout.tables.columns import find_boundaries
from docparse.layout.tables.lines import TextLine, TextLines, are_of_figures
from docparse.layout.tables.region import Region
from docparse.page import Box

Role = Literal["figures", "headings", "label", "text"]

_PERIOD = re.compile(r"(?<![\d,.])(?:19|20)\d\d(?![\d,.]\d)")
_INTRODUCES = re.compile(r"(?i)\b(?:follow(?:s|ing)|below|were|was|are|is)\b.*:$")
_LARGER = 1.2  # type this much larger than the table's is a heading's
# In font sizes:
_REACH = 18  # how far up or down to look at a time
_SKIP_TO_HEADER, _SKIP_IN_HEADER, _SKIP_TO_ROW = 2.8, 1.3, 3.0
_OVERHANG = 3  # of a heading or a label, beyond the table's sides
_CENTRED = 2
_ALIGNED = 0.9
_MOST_LABELS = 5  # in a row, between rows of figures
_FEWEST_WORDS = 5  # of a sentence
_FILLED = 0.7  # of the columns


def readings(seed: Region, survey: Survey, text_lines: TextLines) -> Iterator[Region]:
    lines = text_lines.of(seed.segments)
    evidence = seed.evidence
    parts = [lines] if evidence == "grid" else _parts(lines, survey)
    for part in parts:
        if not (table := _Table(part, seed.box, survey, text_lines)).boundaries:
            continue
        if evidence != "grid":
            table.trim()
        table.grow_upwards()
        table.grow_downwards()
        segments = [segment for line in table.lines for segment in line.segments]
        _, top, _, bottom = text = around(segments)
        top = seed.box.top if lines[0] in table.lines else top
        bottom = seed.box.bottom if lines[-1] in table.lines else bottom
        box = around([text, Box(seed.box.left, top, seed.box.right, bottom)])
        yield Region(box, segments, evidence)


def _parts(lines: list[TextLine], survey: Survey) -> list[list[TextLine]]:
    """Between two rows of figures, a sentence or a new header starts another table."""
    figures = [index for index, line in enumerate(lines) if line.has_figures]
    if not are_of_figures(lines) and len(figures) < _MOST_LABELS:
        return [lines]
    headings = {cell.text for line in lines[: figures[0]] for cell in line.cells[1:]}
    parts, start = [], 0
    for above, below in pairwise(figures):
        between = lines[above + 1 : below]
        values_left = max(lines[above].amounts[0].left, lines[below].amounts[0].left)
        if any(_is_text(x, values_left, survey) or _is_new_header(x, headings) for x in between):
            parts.append(lines[start : above + 1])
            start = below
    return [*parts, lines[start:]]


def _is_new_header(line: TextLine, headings: set[str]) -> bool:
    heads = line.cells[1:] if len(line.cells) > 2 else line.cells
    known = sum(bool(_PERIOD.search(cell.text)) or cell.text in headings for cell in heads)
    return known >= 2 and not line.amounts


def _is_text(line: TextLine, values_left: float, survey: Survey) -> bool:
    """A caption, or a sentence that runs on past the labels."""
    if not line.cells:
        return False
    first = line.cells[0]
    if patterns.CAPTION.match(first.text) or patterns.SOURCE_NOTE.match(first.text):
        return len(line.cells) < 3 and not line.amounts
    if len(line.cells) > 2 or line.amounts or len(line.cells[-1].words) < _FEWEST_WORDS:
        return False
    last = line.cells[-1]
    runs_past = last.left < values_left - _REACH * last.size / 2 and last.right > values_left
    is_prose = line.segments[-1] in survey.prose and not last.words[0].font.bold
    return bool(_INTRODUCES.search(last.text)) or (runs_past and (is_prose or last.text[-1] == "."))


class _Table:
    def __init__(
        self, lines: list[TextLine], seed: Box, survey: Survey, text_lines: TextLines
    ) -> None:
        self.lines, self._survey, self._text_lines = list(lines), survey, text_lines
        self._left, self._right = seed.left, seed.right
        self._size = median(line.size for line in lines)
        self._figures = [line for line in lines if line.has_figures]
        self._is_of_figures = are_of_figures(lines)
        body = [line.cells for line in (self._figures if self._is_of_figures else lines)]
        self.boundaries = (
            find_boundaries(rows, [], False) if (rows := [*filter(None, body)]) else []
        )

    def trim(self) -> None:
        """A title or a closing sentence between the same rules is no row."""
        while len(self.lines) > 1 and self._is_loose(self.lines[-1], self.lines[-2]):
            self.lines.pop()
        while len(self.lines) > 1 and self._is_of_figures and self._role(self.lines[0]) == "text":
            self.lines.pop(0)

    def _is_loose(self, last: TextLine, before: TextLine) -> bool:
        if not self._is_of_figures or len(last.cells) != 1:
            return False
        is_apart = last.top - before.bottom > _ALIGNED * self._size
        return self._role(last) == "text" or (is_apart and not self._is_aligned(last))

    def grow_upwards(self) -> None:
        first = next((i for i, line in enumerate(self.lines) if line in self._figures), 1)
        heads = [line for line in self.lines[:first] if self._role(line) == "headings"]
        lacks_header = self._is_of_figures and not heads
        waiting: list[TextLine] = []
        for line in self._lines_beyond(upwards=True):
            role, skip = self._role(line), (waiting or self.lines)[0].top - line.bottom
            is_full = len(line.cells) > max(2, len(self.boundaries) - 1) and not self._is_of_figures
            if (
                skip
                > (_SKIP_TO_HEADER if lacks_header or is_full else _SKIP_IN_HEADER) * self._size
            ):
                return
            if role == "text" and not (lacks_header and self._is_centred(line)):
                return
            if role == "figures" and not (lacks_header and self._is_aligned(line)):
                return
            waiting.insert(0, line)
            if role == "figures" or (role == "headings" and self._heads_columns(waiting)):
                self.lines[:0], waiting = waiting, []
                lacks_header = role == "figures"
            elif (role != "headings" and not lacks_header and skip > 0 and len(waiting) > 1) or len(
                waiting
            ) > _MOST_LABELS:
                return

    def grow_downwards(self) -> None:
        waiting: list[TextLine] = []
        for line in self._lines_beyond(upwards=False) if self._is_of_figures else ():
            role, skip = self._role(line), line.top - (waiting or self.lines)[-1].bottom
            if role in ("text", "headings") or skip > _SKIP_TO_ROW * self._size:
                return
            waiting.append(line)
            if role == "figures":
                if not self._is_aligned(line):
                    return
                self.lines, waiting = self.lines + waiting, []
            elif len(waiting) > _MOST_LABELS:
                return

    def _lines_beyond(self, upwards: bool) -> Iterator[TextLine]:
        seen = {segment for line in self.lines for segment in line.segments}
        edge, reach = self.lines[0 if upwards else -1], _REACH * self._size
        while True:
            top, bottom = (
                (edge.top - reach, edge.top) if upwards else (edge.bottom, edge.bottom + reach)
            )
            near = self._survey.text.touching(self._left + 1, top, self._right - 1, bottom)
            lines = self._text_lines.of([segment for segment in near if segment not in seen])
            if upwards:
                lines.reverse()
            # The furthest line may be cut short by the reach.
            if len(lines) > 1 and abs(lines[-1].top - edge.top) > reach - 2 * self._size:
                lines.pop()
            if not lines:
                return
            for edge in lines:
                seen.update(edge.segments)
                if edge.cells:
                    yield edge

    def _role(self, line: TextLine) -> Role:
        if not line.cells:
            return "label"
        first, stub_right, slack = line.cells[0], self.boundaries[0], _OVERHANG * self._size
        if (
            (line.size > _LARGER * self._size and len(line.cells) < 3)
            or line.left < self._left - slack
            or line.right > self._right + slack
            or _is_text(line, stub_right, self._survey)
        ):
            return "text"
        if any(cell.right > stub_right for cell in line.amounts) and (
            line.has_figures or len(line.cells) == 1
        ):
            return "figures"
        if len(line.cells) > 1:
            return "headings" if line.cells[-1].right > stub_right else "label"
        if self._is_centred(line) and (first.left < stub_right or len(self.boundaries) > 1):
            values_centre = (stub_right + self._right) / 2
            table_centre = (self._left + self._right) / 2
            if abs(centre(first) - table_centre) < abs(centre(first) - values_centre):
                return "text"
        if first.left > stub_right or centre(first) > stub_right + width(first) / 4:
            return "headings"
        return "text" if self._survey.prose.get(line.segments[0], 0) > 2 else "label"

    def _is_centred(self, line: TextLine) -> bool:
        offset = abs(centre(line) - (self._left + self._right) / 2)
        return offset < _CENTRED * self._size and line.left > self._left + _OVERHANG * self._size

    def _heads_columns(self, lines: list[TextLine]) -> bool:
        """Headings wrap unevenly, so over words they count once together they fill the columns."""
        first = lines[0].cells[0]
        if len(lines[0].cells) == 1 and first.text[0].islower() and not self._is_of_figures:
            return False  # the last line of a caption
        cells = [cell for line in lines for cell in line.cells]
        columns = {bisect(self.boundaries, centre(cell)) for cell in cells}
        return self._is_of_figures or len(columns) >= max(2, _FILLED * len(self.boundaries))

    def _is_aligned(self, line: TextLine) -> bool:
        """Each of its amounts stands in a column of the table's amounts, and has it to itself."""
        known = [cell for other in self._figures[:8] + self._figures[-8:] for cell in other.amounts]
        slack = _ALIGNED * self._size
        columns = {bisect(self.boundaries, centre(cell)) for cell in line.amounts}
        return len(columns) == len(line.amounts) > 0 and all(
            any(
                abs(cell.right - other.right) < slack or abs(centre(cell) - centre(other)) < slack
                for other in known
            )
            for cell in line.amounts
        )
