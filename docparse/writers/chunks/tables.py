"""Cuts a table into runs of rows, each with all that it takes to understand them."""

from collections.abc import Iterator
from itertools import chain, groupby, product

from docparse.document import Block, Cell, Place
from docparse.values.grid import header_count
from docparse.writers.chunks.prose import cut_block
from docparse.writers.chunks.ruler import Ruler, paragraph, without
from docparse.writers.content import filled_rows


def context_of(table: Block, shown: list[Block]) -> list[Block]:
    """The table's title and unit as a line, unless its header or these blocks show them."""
    header = table["rows"][: table.get("header_rows", 1)]
    texts = [*(block.get("text", "") for block in shown), *(t for row in header for t in row)]
    known = " ".join(" ".join(texts).split())
    title, unit = table.get("title", ""), table.get("unit", "")
    title = "" if title in known else title
    unit = "" if unit in known or unit in title else f"({unit})"
    line = without(paragraph(table, f"{title} {unit}".strip()), "page", "bbox", "continued")
    return [line] if line["text"] else []


class TableCutter:
    def __init__(self, table: Block, notes: dict[int, list[Block]], ruler: Ruler) -> None:
        self._table, self._notes, self._ruler = table, notes, ruler
        self._rows = filled_rows(table)
        count = header_count(table) if "header_rows" in table else 1
        self._header = list(range(min(count, len(self._rows) - 1)))
        self._cells: dict[int, list[Cell]] = {}
        for cell in table.get("cells", ()):
            if "spans" in cell:
                self._cells.setdefault(cell["row"], []).append(cell)
        for top, left, height, width in table.get("merges", ()):
            self._repeat_spans(top, left, height, width)
        self._labels = self._group_labels()
        self._carried: set[int] = set()
        self._left_out: set[int] = set()  # rows whose notes follow the table

    def _repeat_spans(self, top: int, left: int, height: int, width: int) -> None:
        """Copies a merged cell's styles and calls of notes to each cell that repeats its text."""
        own = next((cell for cell in self._cells.get(top, ()) if cell["column"] == left), None)
        if not own:
            return
        _, *covered = product(range(top, top + height), range(left, left + width))
        for row, column in covered:
            if self._rows[row][column] == self._rows[top][left]:
                self._cells.setdefault(row, []).append({**own, "row": row, "column": column})

    def parts(self, first: list[Block], first_room: int, room: int) -> Iterator[list[Block]]:
        """Yields the table in parts that fit in `room`.

        `first` is the context of the first part, which has `first_room` beside its lead.
        """
        later = context_of(self._table, [])
        # A long note of the header would crowd the rows out of every part.
        if self._ruler.room(self._called(self._header)) > room // 2:
            self._left_out = set(self._header)
        context, left, start = first, first_room, len(self._header)
        while start < len(self._rows):
            parts, start = self._next(start, context, left)
            yield from parts
            context, left = later, room
        for note in self._called(list(range(len(self._rows)))):
            if id(note) not in self._carried:
                yield from ([part] for part in cut_block(note, self._ruler, room))

    def _next(self, start: int, context: list[Block], room: int) -> tuple[list[list[Block]], int]:
        """Returns a part with as many rows as fit, and the row after them.

        Where even one does not fit, the notes are left out, and then the title.
        """
        for shown, has_notes in ((context, True), (context, False), ([], False)):
            if (end := self._reach(start, shown, has_notes, room)) > start:
                blocks = self._blocks(start, end if has_notes else start + 1, shown, has_notes)
                self._carried.update(map(id, blocks))
                return [blocks], end if has_notes else start + 1
            if shown and not has_notes and self._ruler.room(shown) < room // 2:
                break
        shown = context if self._ruler.room(context) < room // 2 else []
        lines = cut_block(self._as_lines(start), self._ruler, room - self._ruler.room(shown))
        return [[*shown, line] for line in lines], start + 1

    def _reach(self, start: int, context: list[Block], has_notes: bool, room: int) -> int:
        """Returns the row after the last that fits, by doubling and halving from a guess."""

        def fits(end: int) -> bool:
            return self._ruler.size(self._blocks(start, end, context, has_notes)) <= room

        low, high, step = start, len(self._rows) + 1, 1
        probe = start + max(self._guess(start, room), 1)
        while high - low > 1:
            if fits(probe):
                low, probe = probe, probe + step
            else:
                high, probe = probe, probe - step
            step *= 2
            if not low < probe < high:
                probe = (low + high) // 2
        while start + 1 < low < len(self._rows) and self._is_label(low - 1):
            low -= 1  # it heads the rows that follow
        return low

    def _guess(self, start: int, room: int) -> int:
        """How many rows fit, by their text alone."""
        for count, number in enumerate(chain(self._header, range(start, len(self._rows)))):
            room -= self._ruler.length(f"| {' | '.join(self._rows[number])} |\n")
            if room < 0:
                return count - len(self._header)
        return len(self._rows) - start

    def _blocks(self, start: int, end: int, context: list[Block], has_notes: bool) -> list[Block]:
        numbers = [*self._header, *self._labels.get(start, ()), *range(start, end)]
        cells: list[Cell] = [
            {"row": row, "column": cell["column"], "spans": cell["spans"]}
            for row, number in enumerate(numbers if self._cells else ())
            for cell in self._cells.get(number, ())
        ]
        part = without(self._placed(start, end, ""), "text")
        part["type"], part["rows"] = "table", [self._rows[number] for number in numbers]
        part["header_rows"], part["cells"] = len(self._header), cells
        calling = [number for number in numbers if has_notes and number not in self._left_out]
        return [*context, part, *self._called(calling)]

    def _called(self, numbers: list[int]) -> list[Block]:
        notes = (note for number in numbers if self._notes for note in self._notes.get(number, ()))
        return list({id(note): note for note in notes}.values())

    def _as_lines(self, number: int) -> Block:
        row = self._rows[number]
        names = (
            " ".join(dict.fromkeys(self._rows[y][x] for y in self._header)).strip()
            for x in range(len(row))
        )
        lines = (": ".join(filter(None, pair)) for pair in zip(names, row, strict=True))
        return self._placed(number, number + 1, "\n".join(lines))

    def _placed(self, start: int, end: int, text: str) -> Block:
        """A paragraph where these rows are; the first of them stand with the header."""
        block = paragraph(self._table, text)
        boxes = self._table.get("row_boxes", [])
        if len(boxes) == len(self._rows):
            own = boxes[0 if start == len(self._header) else start : end]
            first, *more = (_around(list(run)) for _, run in groupby(own, lambda box: box["page"]))
            block["page"], block["bbox"], block["continued"] = first["page"], first["bbox"], more
        return block

    def _is_label(self, number: int) -> bool:
        row = self._rows[number]
        return len(row) > 1 and bool(row[0]) and not any(row[1:])

    def _group_labels(self) -> dict[int, list[int]]:
        """For each indented row, the rows such as "Current assets:" that it stands under."""
        indents, labels, above = self._table.get("indents", []), {}, list[int]()
        for number in range(len(self._header), min(len(indents), len(self._rows))):
            above = [row for row in above if indents[row] < indents[number]]
            if above:
                labels[number] = above
            if self._is_label(number):
                above = [*above, number]
        return labels


def _around(places: list[Place]) -> Place:
    lefts, tops, rights, bottoms = zip(*(place["bbox"] for place in places), strict=True)
    return Place(page=places[0]["page"], bbox=[min(lefts), min(tops), max(rights), max(bottoms)])
