"""A document as short stretches of text in rows, whatever its blocks made of them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, groupby, pairwise

from docparse.document import Block, Document
from docparse.fields.result import Evidence
from docparse.fields.spelling import squeeze

WEAK_PAGE, WEAK_LINE = 0.8, 0.85  # OCR confidence below which a person should look
SURE_LINE = 0.95  # and from which a code is taken that nothing can check
# Files without positions are set on a grid, so that the same rules read them.
_GRID_SIZE, _GRID_PITCH, _GRID_COLUMN = 10.0, 12.0, 200.0
_SLOPES = [step / 500 for step in range(-45, 46)]  # up to five degrees
_SAME_BASELINE = 0.45  # of the smaller height, between two middles


@dataclass(eq=False)
class Line:
    text: str
    page: int
    left: float
    top: float
    right: float
    bottom: float
    confidence: float | None = None  # OCR only
    block: Block | None = None  # set where the box is from the grid, and means nothing to a user
    row: int = field(default=0, init=False)
    shift: tuple[float, float] = field(default=(0, 0), init=False)  # by which it was levelled

    @property
    def bbox(self) -> list[float]:
        """On the page as it is shown."""
        x, y = self.shift
        return [
            round(side, 2)
            for side in (self.left - x, self.top - y, self.right - x, self.bottom - y)
        ]

    @property
    def size(self) -> float:
        return max(self.bottom - self.top, 0.1)

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


@dataclass(frozen=True)
class Piece:
    """Part of a line. Its edges are estimates, unless they are the line's own."""

    line: Line
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.line.text[self.start : self.end]

    @property
    def left(self) -> float:
        return self._edge(self.start)

    @property
    def right(self) -> float:
        return self._edge(self.end)

    def _edge(self, offset: int) -> float:
        line = self.line
        return line.left + (line.right - line.left) * offset / len(line.text)


Rows = list[list[Line]]  # down the pages; in each, from left to right


def rows_of(document: Document) -> Rows:
    lines = [
        Line(text, page["number"], left, top, right, bottom, line.get("confidence"))
        for page in document["pages"]
        for line in page.get("lines", ())
        for left, top, right, bottom in [line["bbox"]]
        if (text := " ".join(line["text"].split()))
        if len(text) < 8 or right - left > bottom - top  # else it runs up the margin
    ]
    for _, on_page in groupby(lines, lambda line: line.page):
        _level([line for line in on_page if line.confidence is not None])
    rows: Rows = []
    for line in sorted(lines or _on_a_grid(document), key=lambda line: (line.page, line.middle)):
        if not rows or not _belongs(line, rows[-1]):
            rows.append([])
        line.row = len(rows) - 1
        rows[-1].append(line)
    return [_phrases(sorted(row, key=lambda line: line.left)) for row in rows]


def is_legible(line: Line, text: str, rows: Rows) -> bool:
    """Whether the OCR is sure of the line, or has read the same text in another."""
    if (line.confidence or 1) >= WEAK_LINE:
        return True
    others = (other for row in rows for other in row if other is not line)
    return len(squeeze(text)) > 3 and any(squeeze(text) in squeeze(other.text) for other in others)


def all_text(document: Document) -> str:
    return "\n".join(line.text for row in rows_of(document) for line in row)


def overlap(a: Line | Piece, b: Line | Piece) -> float:
    """The width that both cover; below zero, the gap between them."""
    return min(a.right, b.right) - max(a.left, b.left)


def neighbours(rows: Rows, of: Line | Piece, step: int, reach: float) -> Iterator[Line]:
    """The lines above (`step` -1) or below (1), until a gap of more than `reach` font sizes."""
    last = of if isinstance(of, Line) else of.line
    for index in range(last.row + step, len(rows) if step > 0 else -1, step):
        line = max(rows[index], key=lambda line: overlap(line, of))
        gap = max(line.top - last.bottom, last.top - line.bottom)
        if line.page != last.page or gap > reach * max(last.size, line.size) * 2:
            return
        if overlap(line, of) > 0:
            if gap > reach * max(last.size, line.size):
                return
            yield line
            last = line


def evidence_of(lines: Sequence[Line]) -> Evidence:
    """Quotes the lines. The box is around those on the first one's page."""
    text, first = " ".join(line.text for line in lines), lines[0]
    if first.block is not None:
        return evidence_in(first.block, text)
    boxes = [line.bbox for line in lines if line.page == first.page]
    left, top, right, bottom = zip(*boxes, strict=True)
    bbox = [min(left), min(top), max(right), max(bottom)]
    return Evidence(page=first.page, bbox=bbox, text=text)


def evidence_in(block: Block, text: str) -> Evidence:
    evidence = Evidence(text=text)
    for key in ("page", "bbox", "sheet", "range"):
        if key in block:
            evidence[key] = block[key]
    return evidence


def _level(lines: list[Line]) -> None:
    """Turns a tilted scan's lines by the slope that puts most of them in rows."""

    def alignment(slope: float) -> float:
        levels = sorted((n.middle - slope * (n.left + n.right) / 2, n.size) for n in lines)
        return sum(max(1 - 4 * (b - a) / size, 0) for (a, size), (b, _) in pairwise(levels))

    slope = max(sorted(_SLOPES, key=abs), key=alignment)
    if alignment(slope) < 1.1 * alignment(0) + 2:  # no better than chance would make it
        return
    for line in lines:
        x, y = line.shift = slope * line.middle, -slope * (line.left + line.right) / 2
        line.left, line.right = line.left + x, line.right + x
        line.top, line.bottom = line.top + y, line.bottom + y


def _belongs(line: Line, row: list[Line]) -> bool:
    """Measured from the nearest line, so that a row may slope as it does on a photo."""
    nearest = max(row, key=lambda other: overlap(line, other))
    size = min(line.size, nearest.size)
    return (
        line.page == nearest.page
        and line.middle - nearest.middle <= _SAME_BASELINE * size
        and overlap(line, nearest) < size
    )


def _phrases(row: list[Line]) -> list[Line]:
    """Joins words that OCR parted at the wide spaces of a till's font."""
    joined = row[:1]
    for line in row[1:]:
        last = joined[-1]
        are_words = re.fullmatch(r"(?:[^\W\d]|&){2}", last.text[-1] + line.text[0])
        if (
            line.confidence
            and last.confidence
            and are_words
            and overlap(line, last) > -1.4 * line.size
        ):
            last.text, last.right = f"{last.text} {line.text}", line.right
            last.top, last.bottom = min(last.top, line.top), max(last.bottom, line.bottom)
            last.confidence = min(last.confidence, line.confidence)
        else:
            joined.append(line)
    return joined


def _on_a_grid(document: Document) -> Iterator[Line]:
    top = 0.0
    for block in document["blocks"]:
        typed = [re.split(r"\t+| {3,}", text) for text in block.get("text", "").splitlines()]
        for row in [*typed, *block.get("rows", ())]:
            cells = [[" ".join(text.split()) for text in cell.splitlines()] for cell in row]
            for left, cell in zip(accumulate([_GRID_COLUMN] * len(row)), cells, strict=True):
                for index, text in enumerate(cell):
                    if text:
                        y, right = top + index * _GRID_PITCH, left + _GRID_COLUMN * 0.8
                        page, confidence = block.get("page", 1), block.get("confidence")
                        yield Line(text, page, left, y, right, y + _GRID_SIZE, confidence, block)
            top += max(map(len, cells), default=0) * _GRID_PITCH + ("rows" in block) * 3
