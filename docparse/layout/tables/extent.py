"""Settles where a table starts and ends. Finders see its body; this adds its header."""

from bisect import bisect
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby, islice, pairwise, takewhile
from statistics import median
from typing import Literal

from docparse.layout.geometry import around, centre_x, width
from docparse.layout.measures import SAME_LINE
from docparse.layout.survey import Survey
from docparse.layout.tables.breaks import (
    closes,
    ends_words,
    is_caption,
    is_in_bottom_margin,
    is_running_head,
)
from docparse.layout.tables.lines import TextLine, TextLines, are_of_figures
from docparse.layout.tables.measures import CELLS_OF_A_ROW, LEVEL
from docparse.layout.tables.region import Region
from docparse.layout.tables.rows import is_aside, runs_on
from docparse.layout.tables.splitting import MOST_LABELS, is_running_text, split_rows
from docparse.layout.tables.tight_columns import word_at
from docparse.page import Box

# A title stands out by its place or its size, and may yet head a section of the table.
Role = Literal["figures", "headings", "label", "title", "text"]

_NO_ROWS = "title", "text"
_LARGER = 1.2  # times the table's type: a title
_MUCH_LARGER = 1.7  # times the table's type: no part of any table
_REACH = 18  # font sizes: how far up or down to look at a time
_SKIP_IN_HEADER = 1.6  # font sizes of blank space between the lines of a header
_SKIP_TO_HEADER = 2.8  # font sizes of blank space above a body that lacks a header
_SKIP_TO_FULL_HEADER = 4.5  # the same, up to a line of several headings
_SKIP_TO_ROW = 3.5  # font sizes of blank space down to a further row of figures
_OVERHANG = 3  # font sizes by which a heading or a label may pass the table's sides
_CENTRED = 2  # font sizes between the centres of a title and its table
_ALIGNED = 0.9  # font sizes between the ends or centres of amounts in one column
_LONGEST_SPANNER = 6  # words of a heading over all columns
_FILLED = 0.7  # of the columns, that a header of words names
_END_ROWS = 8  # at either end, that show where the columns are
_PAST_THE_STUB = 0.25  # of its width, by which the centre of a heading lies


def tables_in(
    seed: Region, breaks: set[TextLine], survey: Survey, text_lines: TextLines
) -> Iterator[Region]:
    """Yields the tables that a seed holds, each cut or grown to its own first and last line."""
    lines = text_lines.of(seed.segments)
    evidence = seed.evidence
    parts = [lines]
    if evidence != "grid":
        sections = (
            list(run) for is_text, run in groupby(lines, breaks.__contains__) if not is_text
        )
        parts = [part for section in sections for part in split_rows(section, survey)]
    for part in parts:
        if not (table := _Table(part, seed.box, survey, text_lines)).boundaries:
            continue
        if evidence != "grid":
            table.trim()
        if evidence != "grid" or table.lacks_header() or not are_of_figures(part):
            table.grow_upwards()
        table.grow_downwards()
        if evidence != "grid":
            table.add_wrapped_lines()
        segments = [segment for line in table.lines for segment in line.segments]
        _, top, _, bottom = text = around(segments)
        top = seed.box.top if lines[0] in table.lines else top
        bottom = seed.box.bottom if lines[-1] in table.lines else bottom
        box = around([text, Box(seed.box.left, top, seed.box.right, bottom)])
        yield Region(box, segments, evidence)


def with_header(grid: Region, survey: Survey, text_lines: TextLines) -> Region:
    """Returns a grid of figures with the header above it, if it has none of its own."""
    lines = text_lines.of(grid.segments)
    if not any(line.has_figures for line in lines[:2]):
        return grid
    table = _Table(lines, grid.box, survey, text_lines)
    if not (table.boundaries and table.lacks_header()):
        return grid
    table.grow_upwards()
    segments = [segment for line in table.lines for segment in line.segments]
    return Region(around([grid.box, *table.lines]), segments, "grid")


class _Table:
    """The lines of one table while its ends are settled."""

    def __init__(
        self, lines: list[TextLine], seed: Box, survey: Survey, text_lines: TextLines
    ) -> None:
        self.lines, self._survey, self._text_lines = list(lines), survey, text_lines
        self._left, self._right = seed.left, seed.right
        self._size = median(line.size for line in lines)
        self._figures = [line for line in lines if line.has_figures]
        self._is_of_figures = are_of_figures(lines)
        body = self._figures if self._is_of_figures else lines
        self.boundaries = text_lines.boundaries_of(tuple(body))

    @cached_property
    def _values_left(self) -> float:
        values = [cell.left for line in self._figures for cell in line.cells[1:]]
        return max(min(values, default=0), self.boundaries[0])

    def trim(self) -> None:
        """Drops the titles and closing sentences that lie between the same rules as the rows."""
        if self._is_of_figures:
            end = self.lines.index(self._figures[-1]) + 1
            self.lines[end:] = takewhile(lambda line: self._role(line) != "text", self.lines[end:])
        while len(self.lines) > 1 and self._is_loose(self.lines[-1], self.lines[-2]):
            self.lines.pop()
        while len(self.lines) > 1 and self._introduces(self.lines[0]):
            self.lines.pop(0)

    def _introduces(self, first: TextLine) -> bool:
        """Tells whether the first line is a title or a sentence that leads up to the table."""
        if self._is_of_figures:
            return self._role(first) in _NO_ROWS
        is_lone = len(first.cells) == 1 and first.left < self.boundaries[0]
        return is_lone and (closes(first) or first.cells[0].text.endswith(":"))

    def _is_loose(self, last: TextLine, before: TextLine) -> bool:
        """Tells whether the last line is a sentence, a page number or the title of what follows."""
        if len(last.cells) != 1:
            return last.is_note
        cell = last.cells[0]
        if last.amounts:
            return closes(before) or self._may_be_folio(last)
        is_apart = (
            last.top - before.bottom > SAME_LINE * self._size and last.left < self.boundaries[0]
        )
        is_title = is_apart or not before.segments[0].words[0].font.bold
        if cell.words[0].font.bold and is_title and not cell.text[0].islower():
            return True
        if self._is_of_figures:
            return self._role(last) in _NO_ROWS
        return is_apart and closes(last) and before.has_figures

    def _may_be_folio(self, line: TextLine) -> bool:
        """Tells whether it has one whole number, in the bottom margin or centred on the page."""
        page = self._survey.page
        is_placed = is_in_bottom_margin(line, self._survey) or (
            len(line.cells) == 1 and abs(centre_x(line) - page.width / 2) < self._size
        )
        return is_placed and len(line.amounts) == 1 and line.amounts[0].text.isdigit()

    def lacks_header(self) -> bool:
        first = next((i for i, line in enumerate(self.lines) if line in self._figures), 1)
        return self._is_of_figures and not any(map(self._names_columns, self.lines[:first]))

    def grow_upwards(self) -> None:
        """Adds the lines above that head its columns."""
        lacks_header = self.lacks_header()
        waiting: list[TextLine] = []
        for line in self._lines_beyond(upwards=True):
            role, skip = self._role(line), (waiting or self.lines)[0].top - line.bottom
            is_full = len(line.cells) > max(2, len(self.boundaries) - 1) and not self._is_of_figures
            reach = _SKIP_TO_HEADER if lacks_header or is_full else _SKIP_IN_HEADER
            if lacks_header and len(line.cells) >= CELLS_OF_A_ROW and not line.amounts:
                reach = _SKIP_TO_FULL_HEADER
            if skip > reach * self._size:
                return
            if not self._is_of_figures and ends_words(
                line, self._size, self.boundaries, self._survey
            ):
                return
            if (
                role == "title"
                and line.left > self.boundaries[0] - self._size
                and (lacks_header or line.size <= self.lines[0].size)
            ):
                role = "headings"
            if role == "text" or (
                not lacks_header and (role == "title" or self._is_above_top(line))
            ):
                return
            if role == "figures" and not (lacks_header and self._is_aligned(line)):
                return
            waiting.insert(0, line)
            if role == "figures" or (role == "headings" and self._heads_columns(waiting)):
                self.lines[:0], waiting = waiting, []
                lacks_header &= not self._names_columns(line)
            elif len(waiting) > MOST_LABELS:
                return

    def _is_above_top(self, line: TextLine) -> bool:
        """Whether it is a long line over a rule that runs above the labels too."""
        rules = self._survey.level.touching(
            self._left, line.bottom, self.boundaries[0], self.lines[0].top
        )
        return len(line.cells) == 1 and len(line.cells[0].words) > _LONGEST_SPANNER and bool(rules)

    def grow_downwards(self) -> None:
        """Adds the rows of figures below it that keep to its columns, with their labels."""
        waiting: list[TextLine] = []
        for line in self._lines_beyond(upwards=False) if self._is_of_figures else ():
            role, skip = self._role(line), line.top - (waiting or self.lines)[-1].bottom
            if role in ("text", "headings") or skip > _SKIP_TO_ROW * self._size:
                return
            waiting.append(line)
            if role == "figures":
                if not self._is_aligned(line) or (self._may_be_folio(line) and skip > self._size):
                    return
                self.lines, waiting = self.lines + waiting, []
            elif len(waiting) > MOST_LABELS:
                return

    def add_wrapped_lines(self) -> None:
        """Adds the lines just above and below it that are parts of its first and last cells."""
        loosest = max((b.top - a.bottom for a, b in pairwise(self.lines)), default=0)

        def is_closer(upper: TextLine, lower: TextLine) -> bool:
            """Whether two lines in one type stand clearly closer than rows do."""
            is_alike = upper.segments[0].words[0].font == lower.segments[0].words[0].font
            return is_alike and lower.top - upper.bottom < loosest - SAME_LINE * self._size

        for line in islice(self._lines_beyond(upwards=True), 1):
            below = self.lines[0]
            is_start = runs_on(line.cells[0].text) or is_closer(line, below)
            if is_start and not is_caption(line) and self._wrap(line, line, below):
                self.lines.insert(0, line)
        for line in self._lines_beyond(upwards=False):
            first, above = line.cells[0], self.lines[-1]
            is_label = is_aside(first.text) or (is_closer(above, line) and not closes(line))
            is_rest = first.left > self.boundaries[0] or (is_label and not line.is_note)
            is_row = len(above.cells) == 2 and word_at(first, above.cells[1].left) > 0
            if not (is_row or (is_rest and self._wrap(line, above, line))):
                return
            self.lines.append(line)

    def _wrap(self, line: TextLine, upper: TextLine, lower: TextLine) -> bool:
        """Tells whether the two are as close as a cell's lines, and `line` keeps to the columns."""
        size = self._size
        return (
            lower.top - upper.bottom < SAME_LINE * size
            and abs(upper.size - lower.size) < LEVEL * size
            and not line.amounts
            and line.left > self._left - size
            and not any(
                c.left < x - size and c.right > x + size
                for c in line.cells
                for x in self.boundaries
            )
        )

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
        """Returns what the line would be in this table."""
        if not line.cells:
            return "label"
        first, stub_right, slack = line.cells[0], self.boundaries[0], _OVERHANG * self._size
        if is_running_head(line, self._survey):
            return "text"
        if line.left < self._left - slack or line.right > self._right + slack:
            return "text"
        if self._is_of_figures and closes(line):
            return "text"
        if is_running_text(line, self._values_left, self._survey):
            is_shared = len(self.boundaries) > 1 and line.cells[-1].text.endswith(":")
            return "title" if is_shared else "text"
        if (
            line.size > _LARGER * self._size
            and len(line.cells) < CELLS_OF_A_ROW
            and not line.has_figures
        ):
            return "title" if line.size < _MUCH_LARGER * self._size else "text"
        if any(cell.right > stub_right for cell in line.amounts) and (
            line.has_figures or len(line.cells) == 1
        ):
            return "figures"
        if len(line.cells) > 1:
            return "headings" if line.cells[-1].right > stub_right else "label"
        if self._is_centred(line) and (first.left < stub_right or len(self.boundaries) > 1):
            values_centre = (stub_right + self._right) / 2
            table_centre = (self._left + self._right) / 2
            if abs(centre_x(first) - table_centre) < abs(centre_x(first) - values_centre):
                return "title"
        if first.left > stub_right or centre_x(first) > stub_right + _PAST_THE_STUB * width(first):
            return "headings"
        is_prose = self._survey.prose.get(line.segments[0], 0) > 2
        return "text" if is_prose and not first.text.endswith(":") else "label"

    def _is_centred(self, line: TextLine) -> bool:
        offset = abs(centre_x(line) - (self._left + self._right) / 2)
        return offset < _CENTRED * self._size and line.left > self._left + _OVERHANG * self._size

    def _names_columns(self, line: TextLine) -> bool:
        """Tells whether the line heads several columns, unlike a unit or a heading over all."""
        heads = sum(cell.right > self.boundaries[0] for cell in line.cells)
        return heads >= min(2, len(self.boundaries)) and not line.has_figures

    def _heads_columns(self, lines: list[TextLine]) -> bool:
        """Tells whether the lines are a header: over words, together they must fill the columns."""
        first = lines[0].cells[0]
        if len(lines[0].cells) == 1 and first.text[0].islower() and not self._is_of_figures:
            return False  # the last line of a caption
        cells = [cell for line in lines for cell in line.cells]
        columns = {bisect(self.boundaries, centre_x(cell)) for cell in cells}
        spans = first.left > self.boundaries[0] and len(lines) == len(cells) == 1
        if (
            spans
            and len(self.lines[0].cells) > 1
            and not first.is_wordy
            and any(first.left < x < first.right for x in self.boundaries)
        ):
            return True
        return self._is_of_figures or len(columns) >= max(2, _FILLED * len(self.boundaries))

    def _is_aligned(self, line: TextLine) -> bool:
        """Tells whether each of its amounts has one of the table's columns of amounts to itself."""
        ends = self._figures[:_END_ROWS] + self._figures[-_END_ROWS:]
        known = [cell for other in ends for cell in other.amounts]
        slack = _ALIGNED * self._size
        columns = {bisect(self.boundaries, centre_x(cell)) for cell in line.amounts}
        return len(columns) == len(line.amounts) > 0 and all(
            any(
                abs(cell.right - other.right) < slack
                or abs(centre_x(cell) - centre_x(other)) < slack
                for other in known
            )
            for cell in line.amounts
        )
