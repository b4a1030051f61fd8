"""A value with the lines that show it, what speaks for it, and what is doubtful about it."""

from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from docparse.fields.lines import PrintedLine

T = TypeVar("T")


class Doubt(NamedTuple):
    """A reason to review a value, as it will stand in `problems`."""

    text: str
    is_inherent: bool = False  # it lies in the document, so a language model cannot settle it


@dataclass
class Found(Generic[T]):
    """A value that was read, and the lines that print it."""

    value: T
    lines: list[PrintedLine]
    doubts: list[Doubt] = field(default_factory=list)
    ground: str = ""  # what confirms it; a value without any goes to review


def unsure(name: str, line: PrintedLine) -> Doubt:
    """The doubt about a field whose line the OCR is unsure of."""
    return Doubt(f"{name}: The OCR is unsure of it ({line.confidence or 0:.0%}).", is_inherent=True)


class LeftOut(NamedTuple):
    """Stands in the place of an optional value that was too doubtful to give."""

    reason: str
