"""What is read off one chart."""

from dataclasses import dataclass

from docparse.layout.charts.labels import Label
from docparse.page import Box


@dataclass
class Reading:
    box: Box  # of the drawing alone
    rows: list[list[str]]
    is_estimated: bool
    labels: list[Label]  # those that the table was made from
