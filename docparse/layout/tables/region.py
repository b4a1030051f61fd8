"""A part of the page that may be a table."""

from dataclasses import dataclass, field
from typing import Literal

from docparse.layout.survey.segments import Segment
from docparse.page import Box

Evidence = Literal["grid", "tags", "rules", "order", "alignment"]  # the strongest first


@dataclass(eq=False)
class Region:
    box: Box
    segments: list[Segment]
    evidence: Evidence
    records: list[Box] = field(default_factory=list)  # rows that tags or drawing show, top down
