"""A value with the lines that show it, what speaks for it, and what is doubtful about it."""

from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from docparse.fields.lines import Line

T = TypeVar("T")


class Doubt(NamedTuple):
    text: str
    is_lasting: bool = False  # it lies in the document, so another reader cannot settle it


@dataclass
class Found(Generic[T]):
    value: T
    lines: list[Line]
    doubts: list[Doubt] = field(default_factory=list)
    ground: str = ""  # without one, it is not ok


def unsure(name: str, line: Line) -> Doubt:
    return Doubt(f"{name}: The OCR is unsure of it ({line.confidence or 0:.0%}).", is_lasting=True)


class LeftOut(NamedTuple):
    """An invoice can be posted without this value, so a doubtful one is not given at all."""

    reason: str
