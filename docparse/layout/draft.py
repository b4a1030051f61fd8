"""A block while layout works on it: what it says, and what it looked like on the page."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import floor
from statistics import fmean
from typing import NamedTuple

from docparse.document import BlockType, FormField, Line, Place, Source, Span
from docparse.layout.geometry import around
from docparse.layout.grid import Grid
from docparse.layout.survey.segments import Segment, usual_size
from docparse.layout.text.spans import shifted
from docparse.layout.typography import (
    PASSAGE,
    SCRIPT,
)
from docparse.page import Box, Font

_SMALL_CAPS_FONT = re.compile(r"CSC|Caps|SC(?:700)?$|SFCC")
_WHOLE = 0.85  # share of a block's characters that sets its weight, slant or underline
_FULL_CAPITALS = 1.45  # times the size of small capitals, at most


class Look(NamedTuple):
    """The type that most of a block is set in."""

    size: float = 10.0
    font: Font = Font()
    bold: float = 0.0  # this and the next three: shares of the characters
    italic: float = 0.0
    mono: float = 0.0
    math: float = 0.0
    tag: str = ""
    small_caps: bool = False

    def is_like(self, other: "Look") -> bool:
        return (self.size, self.font, self.bold) == (other.size, other.font, other.bold)

    @property
    def is_bold(self) -> bool:
        return self.bold > _WHOLE

    @property
    def is_italic(self) -> bool:
        return self.italic > _WHOLE

    @property
    def is_tagged_heading(self) -> bool:
        return self.tag[:1] == "H"


class ChartData(NamedTuple):
    title: str
    rows: list[list[str]]
    is_estimated: bool
    measured: Sequence[tuple[int, int]] = ()  # the rows and columns of the estimates


@dataclass(eq=False, slots=True)
class Draft:
    kind: BlockType
    left: float
    top: float
    right: float
    bottom: float
    text: str = ""
    spans: list[Span] = field(default_factory=list)
    latex: str = ""
    doubts: list[str] = field(default_factory=list)
    look: Look = field(default_factory=Look)
    lines: int = 0
    order: int = -1  # in the drawing order; -1 for a figure without text
    indent: float = 0.0  # of the first line, against the others
    shortfall: float = 0.0  # of the last line, against its column
    lead_in: int = 0  # the length of a heading that the text starts with
    level: int = 0
    marker: str = ""
    footnote_id: str = ""
    grid: Grid | None = None
    chart: ChartData | None = None
    confidence: float | None = None
    is_handwritten: bool = False  # in part, at least
    is_described: bool = False  # a figure whose text is its alternative text
    is_entry: bool = False  # of a table of contents
    is_tail: bool = False  # the far end of another draft's line, such as its date
    is_set_apart: bool = False  # outside the page's flow: turned, slanted or in a picture
    fields: list[FormField] = field(default_factory=list)  # of a form: those that it shows
    group: Box | None = None  # drafts that share one are read together, in the order they are in
    places: list[Place] = field(default_factory=list)

    @property
    def is_furniture(self) -> bool:
        return self.kind in ("header", "footer")

    @property
    def is_underlined(self) -> bool:
        lengths = (s["end"] - s["start"] for s in self.spans if s["style"] == "underline")
        return max(lengths, default=0) > _WHOLE * len(self.text)


@dataclass
class DraftedPage:
    """A page's drafts. The words are let go."""

    number: int
    width: float
    height: float
    source: Source
    drafts: list[Draft]
    lines: list[Line]
    level_rules: list[Box]
    is_recognised: bool  # sizes and weights are estimates
    panels: list[Box] = field(default_factory=list)  # tinted or framed areas, the largest first
    fold: float | None = None  # of an open book
    # Outside the page's flow, until that is put in order:
    asides: list[Draft] = field(default_factory=list)  # turned and slanted text, and comments
    insets: list[list[Draft]] = field(default_factory=list)  # the text of each picture
    form: list[FormField] = field(default_factory=list)


def draft_of(kind: BlockType, lines: Sequence[Segment]) -> Draft:
    """Returns a draft with the lines' box, type and confidence, and no text yet."""
    draft = Draft(kind, *around(lines), look=look_of(lines), lines=len(lines))
    draft.order = min(line.order for line in lines)
    draft.confidence = _confidence(lines)
    if draft.confidence is not None:
        draft.is_handwritten = any(word.handwritten for line in lines for word in line.words)
    return draft


def _confidence(lines: Sequence[Segment]) -> float | None:
    if lines[0].words[0].confidence is None:
        return None
    words = [word for line in lines for word in line.words]
    return fmean([word.confidence or 0 for word in words], [len(word.text) for word in words])


def line_of(segment: Segment, to_view: Callable[[Box], Box]) -> Line:
    """Returns the segment as a line of the output."""
    box = to_view(around((segment,)))
    line: Line = {"text": segment.text, "bbox": _rounded(box)}
    if (confidence := _confidence((segment,))) is not None:
        line["confidence"] = round(confidence, 3)
    return line


def _rounded(box: Box) -> list[float]:
    return [floor(side * 100 + 0.5) / 100 if side > 0 else 0.0 for side in box]


def look_of(lines: Sequence[Segment]) -> Look:
    """Returns the type that most of the lines are set in."""
    font, count = lines[0].words[0].font, 0
    fonts, tags = {font: 0}, dict[str, int]()
    for line in lines:
        for word in line.words:
            if word.font is not font:  # a font is slow to hash, and seldom changes
                fonts[font] += count
                font, count = word.font, 0
                fonts.setdefault(font, 0)
            count += len(word.text)
        tags[word.tag] = tags.get(word.tag, 0) + 1
    fonts[font] += count
    number = lines[0].words[0]
    if len(fonts) > 1 and number.text[0].isdigit():  # a title's number is often in plainer type
        fonts[number.font] -= len(number.text)
    bold = italic = mono = math = 0
    for font, count in fonts.items():
        bold, italic = bold + count * font.bold, italic + count * font.italic
        mono, math = mono + count * font.mono, math + count * font.math
    total = sum(fonts.values()) or 1
    return Look(
        size=_size_of_capitals(lines) or usual_size(lines),
        font=max(fonts, key=fonts.__getitem__),
        bold=bold / total,
        italic=italic / total,
        mono=mono / total,
        math=math / total,
        tag=max(tags, key=tags.__getitem__),
        small_caps=_has_small_capitals(lines[0]),
    )


def _has_small_capitals(line: Segment) -> bool:
    if _SMALL_CAPS_FONT.search(line.words[-1].font.name):
        return True
    return line.text.isupper() and any(
        b.glued and b.size < SCRIPT * a.size and b.baseline == a.baseline and b.text.isalpha()
        for a, b in pairwise(line.words)
    )


def _size_of_capitals(lines: Sequence[Segment]) -> float | None:
    """Returns the size of the full capitals of a title, among any small ones."""
    if len(lines) > PASSAGE or not all(line.text.isupper() for line in lines):
        return None
    size = min(max(word.size for word in lines[0].words), _FULL_CAPITALS * lines[0].size)
    return round(4 * size) / 4  # to a quarter of a point, as `usual_size` is


def _append(draft: Draft, other: Draft, glue: str) -> None:
    """Adds the text and the box of `other`, which is on the same page."""
    draft.spans += shifted(other.spans, len(draft.text + glue))
    draft.text += glue + other.text
    draft.left, draft.top, draft.right, draft.bottom = around([draft, other])
    draft.places[0]["bbox"] = list(around(Box(*d.places[0]["bbox"]) for d in (draft, other)))


def join_runs(drafted: DraftedPage, runs: Iterable[list[Draft]], glue: str) -> None:
    """Lets the first draft of each run take in the others."""
    absorbed = set()
    for first, *rest in runs:
        for draft in rest:
            _append(first, draft, glue)
        absorbed.update(rest)
    drafted.drafts = [draft for draft in drafted.drafts if draft not in absorbed]


def place(draft: Draft, number: int, to_view: Callable[[Box], Box]) -> None:
    """Sets the draft's `places`: its page, and its box as a viewer shows it."""
    box = to_view(Box(draft.left, draft.top, draft.right, draft.bottom))
    draft.places = [Place(page=number, bbox=_rounded(box))]
    if draft.grid:
        boxes = map(to_view, draft.grid.row_boxes)
        draft.grid.row_places = [Place(page=number, bbox=_rounded(box)) for box in boxes]


def words_of(draft: Draft) -> str:
    """Returns its text, or that of its table with a line for each row."""
    if not draft.grid:
        return draft.text
    return "\n".join(" ".join(filter(None, row)) for row in draft.grid.rows)


def shown(draft: Draft) -> Box:
    """Returns its box as a viewer shows the page."""
    return Box(*draft.places[0]["bbox"])
