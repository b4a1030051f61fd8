"""A value with the lines that show it, and what is doubtful about it."""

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
