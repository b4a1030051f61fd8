"""What is on a page, before layout. PDF text layers and OCR both give this.

The origin is the top left, and the main text runs left to right. Units are points; OCR scales
its pixels so that ordinary text has a size of about 10.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from typing import Any, Literal, NamedTuple, TypeVar

from docparse.diagnostics import add_boxes, new_warning
from docparse.document import FieldKind, Source, SpanStyle, WarningCode, WarningDetail

ASCENT = 0.8  # font sizes from a word's baseline up to the top of its box
DESCENT = 0.2  # font sizes from its baseline down to the bottom

HiddenReason = Literal["covered", "invisible", "clipped", "layer"]
_Record = TypeVar("_Record", bound=tuple[Any, ...])


def records(kind: type[_Record], rows: Iterable[Iterable[Any]]) -> list[_Record]:
    """Makes named tuples of whole rows, three times as fast as their constructor."""
    return list(map(tuple.__new__, repeat(kind), rows))


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.bottom - self.top)


class Font(NamedTuple):
    name: str = ""
    bold: bool = False
    italic: bool = False
    mono: bool = False
    math: bool = False
    colour: int = 0  # 0xRRGGBB
    invisible: bool = False  # as the text that OCR leaves on a scan is

    @property
    def face(self) -> tuple[str, bool, bool]:
        """What tells one typeface from another, whatever their colours."""
        return self.name, self.bold, self.italic


@dataclass(slots=True)
class Glyph:
    """One character as it is drawn. `top` and `bottom` are those of its ink."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    baseline: float
    size: float
    font: Font


class Formula(NamedTuple):
    """What a word that is a formula, or a part of one, has beside its plain characters."""

    latex: str
    scripts: tuple[tuple[int, int, SpanStyle], ...] = ()  # where the text is raised or lowered
    is_open: bool = False  # it ends in an operator or within brackets, so the next line goes on


@dataclass(slots=True, eq=False)
class Element:
    """A part of a tagged PDF's structure, such as a table, a row, a cell or a paragraph."""

    role: str
    parent: "Element | None" = None
    children: list["Element"] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Widget:
    """A field of an interactive form."""

    left: float
    top: float
    right: float
    bottom: float
    kind: FieldKind
    value: str | bool | list[str]
    name: str = ""
    tooltip: str = ""


@dataclass(slots=True, eq=False)
class Word:
    """A word, or the part of one that is in one font."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    baseline: float
    size: float  # the font size; a capital letter is about 0.7 of it
    font: Font = Font()
    glued: bool = False  # no space parts it from the word to its left
    confidence: float | None = None
    marks: tuple[SpanStyle, ...] = ()  # underline, strike, highlight, sup, sub
    url: str | None = None
    tag: str = ""  # its role in a tagged PDF: H1, Artifact and the like
    formula: Formula | None = None
    element: Element | None = None  # the innermost block of the structure that holds it
    widget: Widget | None = None  # the field that it was entered in
    is_cut: bool = False  # the edge of its cell cuts its line off here
    handwritten: bool = False
    ends_in_space: bool | None = None  # of a line's last word, where the file tells


class Shape(NamedTuple):
    """A drawing that is no rule: a filled rectangle, or anything curved or slanted."""

    left: float
    top: float
    right: float
    bottom: float
    is_rectangle: bool
    fill: int | None  # 0xRRGGBB


class Ink(NamedTuple):
    """A path with its colours and its points, which is what a chart is read from."""

    left: float
    top: float
    right: float
    bottom: float
    is_rectangle: bool
    fill: int | None
    stroke: int | None
    points: tuple[tuple[float, float], ...] = ()  # none for a plain rule or a speck
    controls: tuple[bool, ...] = ()  # which points only steer a curve


class Hidden(NamedTuple):
    """A passage that is in the file and that a person cannot see."""

    reason: HiddenReason
    box: Box  # on the page as a viewer shows it
    text: str


class Bookmark(NamedTuple):
    title: str
    level: int
    page: int | None


def _unmoved(box: Box) -> Box:
    return box


@dataclass
class Page:
    number: int
    width: float
    height: float
    source: Source
    words: list[Word] = field(default_factory=list)  # a text layer's come in drawing order
    rules: list[Box] = field(default_factory=list)  # thin, and level or upright
    shapes: list[Shape] = field(default_factory=list)
    pictures: list[Box] = field(default_factory=list)
    inks: list[Ink] = field(default_factory=list)
    is_dense: bool = False  # a map or a dense plot: its crowded paths are a few shapes, and no inks
    # Text that runs another way, each direction on a page of its own, turned so that it reads.
    turned: list["Page"] = field(default_factory=list)
    insets: list["Page"] = field(default_factory=list)  # pictures on it that were read by OCR
    slanted: list[Word] = field(default_factory=list)  # whole phrases: watermarks, tilted labels
    comments: list[tuple[Box, str]] = field(default_factory=list)
    descriptions: list[tuple[Box, str]] = field(default_factory=list)  # figures' alternative texts
    widgets: list[Widget] = field(default_factory=list)
    hidden: list[Hidden] = field(default_factory=list)
    fold: float | None = None  # of an open book: how far from the left its two pages meet
    is_recognised: bool = False  # the text layer is the invisible result of someone's OCR
    # From this page's frame to the page as a viewer shows it, in the units of the output.
    to_view: Callable[[Box], Box] = _unmoved
    to_main: Callable[[Box], Box] | None = None  # of a turned page: to the main page's frame
    confidence: float | None = None
    warnings: list[WarningDetail] = field(default_factory=list)
    glyphs_of: Callable[[Word], list[Glyph]] | None = None  # only where it has a maths font

    def warn(
        self,
        code: WarningCode,
        message: str,
        boxes: Iterable[Box] = (),
        *,
        shown: Iterable[Sequence[float]] = (),
    ) -> None:
        """Adds a warning, or more spots to one with the same message.

        `boxes` are in this page's frame; `shown` are already on the page as a viewer shows it.
        """
        spots = [*map(self.to_view, boxes), *shown]
        if same := next((one for one in self.warnings if one["message"] == message), None):
            add_boxes(same, spots)
        else:
            self.warnings.append(new_warning(code, message, page=self.number, boxes=spots))
