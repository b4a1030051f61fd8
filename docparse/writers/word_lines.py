"""A page's words, gathered into the lines and blocks that they are read in."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from docparse.document import Block, Document, PageInfo, PlacedWord
from docparse.language.scripts import RIGHT_TO_LEFT

WordLine = list[PlacedWord]

_WIDEST_SPACE = 1.2  # between two words of a line, in heights of a word
_SAME_ROW = 0.5  # most shift between the baselines of one row, in heights of a word
_BACKWARD_FAVOUR = 3  # times that a right-to-left letter counts, as Latin names are common there
_NO_LETTER = re.compile(r"\W+")


class Quad(NamedTuple):
    """A word's corners as it reads. A point is x + yj, so that dividing by a direction turns it."""

    top_left: complex
    top_right: complex
    bottom_right: complex
    bottom_left: complex

    @classmethod
    def of(cls, word: PlacedWord) -> "Quad":
        left, top, right, bottom = word["bbox"]
        upright = [[left, top], [right, top], [right, bottom], [left, bottom]]
        return cls(*(complex(x, y) for x, y in word.get("corners", upright)))

    @property
    def width(self) -> float:
        return abs(self.bottom_right - self.bottom_left)

    @property
    def height(self) -> float:
        return abs(self.top_left - self.bottom_left)

    @property
    def direction(self) -> complex:
        return (self.bottom_right - self.bottom_left) / self.width if self.width else 1


class _Part(NamedTuple):
    """A block, or what a column or page break has left of it."""

    block: Block
    bbox: list[float]
    letters: str


def blocks_of_words(
    document: Document,
) -> Iterator[tuple[PageInfo, list[tuple[Block | None, list[WordLine]]]]]:
    """For each page, its blocks in reading order, and their lines. Every word is in one line."""
    parts = _parts_by_page(document["blocks"])
    for page in document["pages"]:
        own, lines, owner = parts[page["number"]], defaultdict(list), 0
        for line in _lines(page.get("words", [])):
            # What no block claims stays behind the line before it.
            lines[owner := _owner(line, own, default=owner)].append(line)
        yield page, [(own[i].block if own else None, _in_rows(lines[i])) for i in sorted(lines)]


def _parts_by_page(blocks: list[Block]) -> dict[int, list[_Part]]:
    parts = defaultdict(list)
    for block in blocks:
        if "bbox" in block and "page" in block and "part" not in block:
            cells = (cell for row in block.get("rows", ()) for cell in row)
            letters = _letters(block.get("marker", "") + block.get("text", "") + "".join(cells))
            parts[block["page"]].append(_Part(block, block["bbox"], letters))
            for place in block.get("continued", ()):
                parts[place["page"]].append(_Part(block, place["bbox"], letters))
    return parts


def _letters(text: str) -> str:
    return _NO_LETTER.sub("", text)


def _lines(words: list[PlacedWord]) -> list[WordLine]:
    lines: list[WordLine] = []
    for word in words:
        if lines and _follows(Quad.of(lines[-1][-1]), Quad.of(word)):
            lines[-1].append(word)
        else:
            lines.append([word])
    return lines


def _follows(before: Quad, word: Quad) -> bool:
    step = (word.bottom_left - before.bottom_right) / before.direction
    height = max(before.height, word.height)
    is_level = abs(step.imag) < _SAME_ROW * height
    return is_level and -_SAME_ROW * height < step.real < _WIDEST_SPACE * height


def _owner(line: WordLine, parts: list[_Part], default: int) -> int:
    """Returns the index of the line's block. Boxes can overlap, so text decides before size."""
    middle = (Quad.of(line[0]).top_left + Quad.of(line[-1]).bottom_right) / 2
    letters = _letters("".join(word["text"] for word in in_reading_order(line)))
    claims = [
        (letters not in text, (right - left) * (bottom - top), index)
        for index, (_, (left, top, right, bottom), text) in enumerate(parts)
        if left <= middle.real <= right and top <= middle.imag <= bottom
    ]
    return min(claims)[2] if claims else default


def _in_rows(lines: list[WordLine]) -> list[WordLine]:
    longest = max(lines, key=len)
    direction = Quad.of(longest[-1]).bottom_right - Quad.of(longest[0]).bottom_left
    direction = direction / abs(direction) if direction else 1

    def start(line: WordLine) -> complex:
        return Quad.of(line[0]).bottom_left / direction

    rows: list[list[WordLine]] = []
    for line in sorted(lines, key=lambda line: start(line).imag):
        if rows and (start(line) - start(rows[-1][0])).imag < _SAME_ROW * Quad.of(line[0]).height:
            rows[-1].append(line)
        else:
            rows.append([line])
    is_backward = is_right_to_left([word for line in lines for word in line])
    return [
        line
        for row in rows
        for line in sorted(row, key=lambda line: start(line).real, reverse=is_backward)
    ]


def is_right_to_left(words: list[PlacedWord]) -> bool:
    """Whether Arabic or Hebrew sets the direction of these words."""
    text = "".join(word["text"] for word in words)
    return _BACKWARD_FAVOUR * len(RIGHT_TO_LEFT.findall(text)) > sum(map(str.isalpha, text))


def in_reading_order(line: WordLine) -> WordLine:
    """The words of a line, which come from the left, as they are read."""
    kinds = "".join(
        "R" if RIGHT_TO_LEFT.search(text) else "L" if any(map(str.isalpha, text)) else "-"
        for text in (word["text"] for word in line)
    )
    ordered, is_backward = list(line), is_right_to_left(line)
    for run in re.finditer("L[L-]*L" if is_backward else "R[R-]*R", kinds):
        ordered[slice(*run.span())] = reversed(line[slice(*run.span())])
    return ordered[::-1] if is_backward else ordered
