"""A part of the page that may be a table."""

from dataclasses import dataclass, field
from typing import Literal

from docparse.layout.survey.segments import Segment
from docparse.page import Box

Evidence = Literal["grid", "order", "rules", "alignment"]  # from the strongest to the weakest


@dataclass(eq=False)
class Region:
    box: Box
    segments: list[Segment]
    evidence: Evidence
    records: list[Box] = field(default_factory=list)  # rows that drawing shows, top down


def text_rows(segments: list[Segment]) -> list[list[Segment]]:
    """Segments that share a line, top to bottom and left to right."""
    rows: list[list[Segment]] = []
    baseline = size = 0.0
    for segment in sorted(segments, key=lambda segment: segment.baseline):
        if not rows or segment.baseline - baseline > 0.42 * max(size, segment.size):
            rows.append([])
            baseline, size = segment.baseline, segment.size
        rows[-1].append(segment)
    return [sorted(row, key=lambda segment: segment.left) for row in rows]


def is_sentence(row: list[Segment], table: Box) -> bool:
    """Running text at the table's margin, unlike a label or a cell's next line."""
    line = row[0]
    return (
        len(row) == 1
        and len(line.words) > 5
        and line.text.endswith(".")
        and line.left < table.left + line.size
    )
