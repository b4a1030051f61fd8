"""A document as rows of printed lines, whatever blocks the layout made of them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, groupby

from docparse.document import Block, Document
from docparse.fields.result import Evidence
from docparse.fields.tilt import Box, levelled
from docparse.language.spelling import squeeze
from docparse.support.boxes import enclosing_box

WEAK_PAGE = 0.8  # OCR confidence of a page, below which a person should look
WEAK_LINE = 0.85  # the same, of a line
SURE_LINE = 0.95  # OCR confidence from which a code is accepted that nothing can check
_LIKE_A_DIGIT = re.compile(r"\d[OoIlS]\d")
# Files without positions are set on a grid, so that the same rules read them.
_GRID_SIZE = 10.0  # points, the height of a line
_GRID_PITCH = 12.0  # points from one line to the next
_GRID_COLUMN = 200.0  # points from one column to the next
_SAME_BASELINE = 0.45  # share of the smaller height, between the centres of lines in one row
_WIDEST_SPACE = 1.4  # font sizes between two words of a till's line


@dataclass(eq=False)
class PrintedLine:
    """One of a page's `lines`: a stretch of text with no wide gap, and its box in points."""

    text: str
    page: int
    left: float
    top: float
    right: float
    bottom: float
    confidence: float | None = None  # OCR only
    block: Block | None = None  # set where the box is from the grid, and means nothing to a user
    row: int = field(default=0, init=False)  # its index in `Rows`
    shown: Box = field(init=False)  # on the page, before a tilt is taken out

    def __post_init__(self) -> None:
        self.shown = self.left, self.top, self.right, self.bottom

    @property
    def size(self) -> float:
        return max(self.bottom - self.top, 0.1)

    @property
    def centre_y(self) -> float:
        return (self.top + self.bottom) / 2


@dataclass(frozen=True)
class Piece:
    """Part of a line. Its edges are estimates, unless they are the line's own."""

    line: PrintedLine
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


Rows = list[list[PrintedLine]]  # down the pages; in each, from left to right


def rows_of(document: Document) -> Rows:
    """Groups the document's lines into rows. A tilted scan is levelled first."""
    lines = [
        PrintedLine(text, page["number"], left, top, right, bottom, line.get("confidence"))
        for page in document["pages"]
        for line in page.get("lines", ())
        for left, top, right, bottom in [line["bbox"]]
        if (text := " ".join(line["text"].split()))
        if len(text) < 8 or right - left > bottom - top  # else it runs up the margin
    ]
    for _, on_page in groupby(lines, lambda line: line.page):
        _level([line for line in on_page if line.confidence is not None])
    rows: Rows = []
    for line in sorted(lines or _on_a_grid(document), key=lambda line: (line.page, line.centre_y)):
        if not rows or not _is_in_row(line, rows[-1]):
            rows.append([])
        line.row = len(rows) - 1
        rows[-1].append(line)
    return [_with_words_joined(sorted(row, key=lambda line: line.left)) for row in rows]


def is_legible(line: PrintedLine, text: str, rows: Rows, least: float = WEAK_LINE) -> bool:
    """Whether the OCR is sure of the line, or has read the same text in another."""
    if line.confidence is None or (line.confidence >= least and not _LIKE_A_DIGIT.search(text)):
        return True
    others = (other for row in rows for other in row if other is not line)
    return len(squeeze(text)) > 3 and any(squeeze(text) in squeeze(other.text) for other in others)


def all_text(document: Document) -> str:
    """The document's lines in the order of their rows, one to a line."""
    return "\n".join(line.text for row in rows_of(document) for line in row)


def overlap(a: PrintedLine | Piece, b: PrintedLine | Piece) -> float:
    """The width that both cover; below zero, the gap between them."""
    return min(a.right, b.right) - max(a.left, b.left)


def neighbours(
    rows: Rows, of: PrintedLine | Piece, step: int, reach: float
) -> Iterator[PrintedLine]:
    """The lines above (`step` -1) or below (1), until a gap of more than `reach` font sizes."""
    last = of if isinstance(of, PrintedLine) else of.line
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


def evidence_of(lines: Sequence[PrintedLine]) -> Evidence:
    """Quotes the lines. The box is around those on the first one's page."""
    text, first = " ".join(line.text for line in lines), lines[0]
    if first.block is not None:
        return evidence_in(first.block, text)
    box = _around([line for line in lines if line.page == first.page])
    return Evidence(page=first.page, bbox=[round(side, 2) for side in box], text=text)


def evidence_in(block: Block, text: str) -> Evidence:
    """Quotes `text`, with the block's place."""
    evidence = Evidence(text=text)
    for key in ("part", "page", "bbox", "sheet", "range"):
        if key in block:
            evidence[key] = block[key]
    return evidence


def _around(lines: Sequence[PrintedLine]) -> Box:
    return enclosing_box(line.shown for line in lines)


def _level(lines: list[PrintedLine]) -> None:
    for line, box in zip(lines, levelled([line.shown for line in lines]), strict=True):
        line.left, line.top, line.right, line.bottom = box


def _is_in_row(line: PrintedLine, row: list[PrintedLine]) -> bool:
    """Whether the line is level with the row's nearest one. So a row may slope, as on a photo."""
    nearest = max(row, key=lambda other: overlap(line, other))
    size = min(line.size, nearest.size)
    return (
        line.page == nearest.page
        and line.centre_y - nearest.centre_y <= _SAME_BASELINE * size
        and overlap(line, nearest) < size
    )


def _with_words_joined(row: list[PrintedLine]) -> list[PrintedLine]:
    """Joins words that OCR parted at the wide spaces of a till's font."""
    joined = row[:1]
    for line in row[1:]:
        last = joined[-1]
        are_words = re.fullmatch(r"(?:[^\W\d]|&){2}", last.text[-1] + line.text[0])
        if (
            line.confidence
            and last.confidence
            and are_words
            and overlap(line, last) > -_WIDEST_SPACE * line.size
        ):
            last.text, last.right = f"{last.text} {line.text}", line.right
            last.top, last.bottom = min(last.top, line.top), max(last.bottom, line.bottom)
            last.shown = _around([last, line])
            last.confidence = min(last.confidence, line.confidence)
        else:
            joined.append(line)
    return joined


def _on_a_grid(document: Document) -> Iterator[PrintedLine]:
    """Makes up lines and boxes for a document that has only blocks."""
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
                        yield PrintedLine(
                            text, page, left, y, right, y + _GRID_SIZE, confidence, block
                        )
            top += max(map(len, cells), default=0) * _GRID_PITCH + ("rows" in block) * 3
