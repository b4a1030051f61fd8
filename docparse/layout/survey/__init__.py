"""What a page shows that several steps need: segments, rules, shading, passages and gutters."""

from copy import copy
from functools import cached_property

from docparse.layout.geometry import BoxIndex, around
from docparse.layout.survey.gutters import find_gutters
from docparse.layout.survey.marks import add_marks
from docparse.layout.survey.panels import find_panels
from docparse.layout.survey.prose import find_prose
from docparse.layout.survey.ruling import Ruling, drawn_ruling, find_networks, with_shading
from docparse.layout.survey.segments import Segment, find_segments, link_across, usual_size
from docparse.layout.survey.shading import find_shading
from docparse.layout.text.vocabulary import Vocabulary
from docparse.page import Box, Page, Shape


class Survey:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.is_recognised = page.is_recognised or page.source == "ocr"
        self.shades, slivers = find_shading(page)
        drawn = drawn_ruling([rule for rule in page.rules if rule not in slivers])
        words = [word for word in page.words if word.text.strip() and word.size > 0]
        self.segments = find_segments(words, BoxIndex(drawn.upright))
        self.text = BoxIndex(self.segments)
        marks = add_marks(self.text, drawn, page.shapes)
        self.drawn = Ruling([rule for rule in drawn.level if rule not in marks], drawn.upright)
        self.ruling = with_shading(self.drawn, self.shades)
        self.level, self.upright = BoxIndex(self.ruling.level), BoxIndex(self.ruling.upright)
        link_across(self.segments)
        self.size = usual_size(self.segments)
        self.prose = find_prose(self.segments)
        self.vocabulary = Vocabulary(self.segments)
        self.gutters = find_gutters(self.prose)

    def of_only(self, segments: list[Segment]) -> "Survey":
        """The same page, for a second look at what the first winners left."""
        rest = copy(self)
        rest.segments, rest.text = segments, BoxIndex(segments)
        return rest

    @cached_property
    def networks(self) -> list[Ruling]:
        """The groups of rules, and of edges of shading, that meet."""
        return find_networks(self.ruling)

    @cached_property
    def curves(self) -> BoxIndex[Shape]:
        """The drawings that are neither rules nor rectangles."""
        return BoxIndex(shape for shape in self.page.shapes if not shape.is_rectangle)

    @cached_property
    def panels(self) -> list[Box]:
        """The tinted or framed areas that hold text, the largest first."""
        return find_panels(self)

    @cached_property
    def turned_lines(self) -> list[tuple[Box, Segment]]:
        """Those that run up or down, each with its place on this page."""
        return [
            (turned.to_main(around([line])), line)
            for turned in self.page.turned
            if turned.to_main
            for line in sorted(find_segments(turned.words, BoxIndex([])), key=lambda s: s.baseline)
        ]
