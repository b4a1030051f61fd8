"""Mathematics: formulas within lines, and displays. docs/maths.md describes the method."""

from collections.abc import Iterator
from functools import partial

from docparse.layout.candidate import Candidate, Finding, Worth
from docparse.layout.draft import draft_of
from docparse.layout.geometry import around, width
from docparse.layout.maths.displays import Line, display_latex, find_displays
from docparse.layout.maths.loose_displays import find_loose_displays, formula_lines
from docparse.layout.maths.reading import read_formulas
from docparse.layout.survey import Survey
from docparse.layout.survey.segments import Segment, joined
from docparse.layout.text.spans import styled_text

__all__ = ["propose", "read_formulas"]

_WIDEST_LABEL = 6.0  # in font sizes: a shorter formula within a figure is one of its labels


def propose(survey: Survey) -> Iterator[Candidate]:
    read = (
        {s for s in survey.segments if any(word.formula for word in s.words)}
        if survey.page.glyphs_of
        else set()
    )
    for lines in find_displays(survey.segments, survey.text) if read else ():
        parts = [s for line in lines for s in [*line.segments, line.number] if s]
        box = around(word for part in parts for word in part.words)
        worth = Worth.FORMULA if width(box) > _WIDEST_LABEL * lines[0].size else Worth.LABEL / 2
        yield Candidate("formula", "LaTeX", box, parts, worth, partial(_display, survey, lines))
    for parts in find_loose_displays(survey.segments, survey.prose):
        if read.isdisjoint(parts):
            yield Candidate("formula", "symbols", around(parts), parts, Worth.FORMULA, _loose)


def _display(survey: Survey, lines: list[Line], parts: list[Segment]) -> Finding:
    draft = draft_of("formula", parts)
    draft.left, draft.top, draft.right, draft.bottom = around(w for s in parts for w in s.words)
    rows = [joined([*line.segments, *filter(None, [line.number])]) for line in lines]
    draft.text, spans = styled_text(rows, survey.vocabulary, range(len(rows)))
    draft.spans = [span for span in spans if span["style"] in ("sup", "sub")]
    draft.latex, draft.lines = display_latex(lines), len(lines)
    return Finding(draft)


def _loose(parts: list[Segment]) -> Finding:
    draft = draft_of("formula", parts)
    draft.text = "\n".join(line.text for line in formula_lines(parts))
    return Finding(draft)
