"""What a page shows, worked out once. Later steps read it and never work out their own."""

from functools import cached_property

from docparse.layout.geometry import Shelves
from docparse.layout.survey.marks import add_marks
from docparse.layout.survey.prose import find_prose
from docparse.layout.survey.ruling import Ruling, drawn_ruling, with_shading
from docparse.layout.survey.segments import find_segments, link_across, usual_size
from docparse.layout.text.vocabulary import Vocabulary
from docparse.page import Page

_CODE_SIGNS = "{}=_;#<>[]"
_LEAST_OTHER_TYPE, _LEAST_CODE_SIGNS = 0.3, 0.015  # against the fixed-width characters


class Survey:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.is_recognised = page.is_recognised or page.source == "ocr"
        drawn = drawn_ruling(page)
        words = [word for word in page.words if word.text.strip() and word.size > 0]
        self.segments = find_segments(words, Shelves(drawn.upright))
        self.text = Shelves(self.segments)
        marks = add_marks(self.text, drawn, page.shapes)
        self.drawn = Ruling([rule for rule in drawn.level if rule not in marks], drawn.upright)
        self.ruling = with_shading(self.drawn, page)
        link_across(self.segments)
        self.size = usual_size(self.segments)
        self.prose = find_prose(self.segments)
        self.vocabulary = Vocabulary(self.segments)

    @cached_property
    def has_code(self) -> bool:
        """Fixed-width type is code only where the page has other type, or looks like a program."""
        mono = "".join(segment.text for segment in self.segments if segment.words[0].font.mono)
        if self.is_recognised or not mono:
            return False
        other = sum(len(segment.text) for segment in self.segments) - len(mono)
        signs = sum(map(mono.count, _CODE_SIGNS))
        return other > _LEAST_OTHER_TYPE * len(mono) or signs > _LEAST_CODE_SIGNS * len(mono)
