"""Mathematics: formulas within lines, and displays. docs/maths.md describes the method."""

from collections.abc import Iterable, Iterator
from functools import partial

from docparse.layout.candidate import Candidate, Finding, Worth
from docparse.layout.draft import Draft, draft_of
from docparse.layout.geometry import around, width
from docparse.layout.maths.displays import DisplayLine, display_latex, find_displays
from docparse.layout.maths.loose_displays import find_loose_displays, formula_lines
from docparse.layout.maths.reading import parse_formula, read_formulas
from docparse.layout.survey import Survey
from docparse.layout.survey.segments import Segment, joined
from docparse.layout.text.spans import styled_text
from docparse.page import Page, Word

__all__ = ["parse_formula", "propose", "read_formulas"]

_UNREAD = "Its structure could not be read, so its characters are given as plain text."
_NUMBERED = 4 * Worth.TABLE  # Word users set equations and their numbers in the cells of a table
_WIDEST_LABEL = 6.0  # font sizes: a shorter formula within a figure is one of its labels


def propose(survey: Survey) -> Iterator[Candidate]:
    """Yields a candidate for each display. Warns of unread formulas that are in none."""
    read = (
        {s for s in survey.segments if any(word.formula for word in s.words)}
        if survey.page.glyphs_of or survey.page.source == "ocr"
        else set()
    )
    inline = set(read)
    for lines in find_displays(survey.segments, survey.text) if read else ():
        parts = [s for line in lines for s in [*line.segments, line.number] if s]
        box = around(word for part in parts for word in part.words)
        worth = Worth.FORMULA if width(box) > _WIDEST_LABEL * lines[0].size else Worth.LABEL / 2
        if all(line.number for line in lines):
            worth = _NUMBERED
        inline.difference_update(parts)
        build, warn = partial(_display, survey, lines), partial(_warn_if_lost, survey.page, parts)
        yield Candidate("formula", "LaTeX", box, parts, worth, build, report_loss=warn)
    _warn_of_unread(survey.page, [s for s in survey.segments if s in inline])
    for parts in find_loose_displays(survey.segments, survey.prose):
        if read.isdisjoint(parts):
            yield Candidate("formula", "symbols", around(parts), parts, Worth.FORMULA, _loose)


def _display(survey: Survey, lines: list[DisplayLine], parts: list[Segment]) -> Finding:
    """Builds the block of a display, with its LaTeX unless all of it is unread."""
    draft = draft_of("formula", parts)
    draft.left, draft.top, draft.right, draft.bottom = around(w for s in parts for w in s.words)
    rows = [joined([*line.segments, *filter(None, [line.number])]) for line in lines]
    draft.text, spans = styled_text(rows, survey.vocabulary, range(len(rows)))
    draft.spans = [span for span in spans if span["style"] in ("sup", "sub")]
    draft.lines = len(lines)
    is_unread = [bool(_unread_words(line.segments)) for line in lines]
    draft.latex = "" if all(is_unread) else display_latex(lines)
    draft.doubts += [_UNREAD] * any(is_unread)
    return Finding(draft)


def _unread_words(segments: Iterable[Segment]) -> list[Word]:
    return [w for s in segments for w in s.words if w.formula and not w.formula.latex]


def _warn_of_unread(page: Page, segments: list[Segment]) -> None:
    """Warns of unread formulas that are no block of their own, and so cannot carry `doubts`."""
    if words := _unread_words(segments):
        message = "a formula could not be read; the characters are kept."
        page.warn("formula_unread", message, [around([word]) for word in words])


def _warn_if_lost(page: Page, segments: list[Segment], _winners: list[Draft]) -> None:
    _warn_of_unread(page, segments)


def _loose(parts: list[Segment]) -> Finding:
    """Builds the block of a display that has no LaTeX."""
    draft = draft_of("formula", parts)
    draft.doubts += [_UNREAD] * (len(formula_lines(parts)) > 1)
    draft.text = "\n".join(line.text for line in formula_lines(parts))
    return Finding(draft)
