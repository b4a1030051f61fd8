"""What is read off one chart."""

from dataclasses import dataclass, field

from docparse.layout.charts.labels import Label
from docparse.page import Box

UNREAD = "Its values could not be read."
_PER_ESTIMATE = 0.3  # share of a value's merit that is lost if it was measured
_PER_DOUBT = 0.7  # share of all merit that is kept for each doubt


@dataclass
class Chart:
    """A chart's table. Without rows it is unread; without doubts too, it may be no chart."""

    box: Box  # of the drawing and its axes
    rows: list[list[str]] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)  # those that the table was made from
    measured: list[tuple[int, int]] = field(default_factory=list)  # rows and columns
    doubts: list[str] = field(default_factory=list)
    frame: Box | None = None  # of the drawing without its axes

    @property
    def merit(self) -> float:
        """Weighs the table against others that were read from the same marks."""
        values = sum(bool(cell) for row in self.rows[1:] for cell in row[1:])
        return (values - _PER_ESTIMATE * len(self.measured)) * _PER_DOUBT ** len(self.doubts)
