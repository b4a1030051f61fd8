"""Blocks that share their lines and are no table: signatures, and the caption of a court case."""

from collections.abc import Iterator
from functools import partial

from docparse.layout.candidate import Candidate, Finding, Worth
from docparse.layout.draft import draft_of
from docparse.layout.geometry import around, runs_of
from docparse.layout.survey import Survey
from docparse.layout.survey.rows import text_rows
from docparse.layout.survey.segments import Segment
from docparse.layout.text.prose import draft_text
from docparse.page import Word

_DIVIDERS = frozenset(")§")  # typed down the page, they make a rule
_FEWEST_DIVIDERS = 4  # signs that make such a rule
_FEWEST_LABELS = 2  # labels that both blocks have
_MOST_SEGMENTS = 24  # segments in two signatures
_ALIGNED = 2  # points between the left edges of the signs or labels
_LONGEST_SKIP = 4.5  # font sizes between the lines of a block


def propose(survey: Survey) -> Iterator[Candidate]:
    """Yields the blocks on either side of a typed rule, or of labels that come twice."""
    for marks, fewest in (_dividers(survey), _FEWEST_DIVIDERS), (_twins(survey), _FEWEST_LABELS):
        for column in runs_of(marks, lambda word: word.left, _ALIGNED):
            segments = _beside(column, survey) if len(column) >= fewest else []
            if segments and (fewest == _FEWEST_DIVIDERS or len(segments) <= _MOST_SEGMENTS):
                examine = partial(_draft, survey, column)
                box = around(segments)
                yield Candidate("paragraph", "two blocks", box, segments, Worth.CHART, examine)


def _dividers(survey: Survey) -> list[Word]:
    """Returns the signs that end a segment, or open one and have no section's number after them."""
    ends = {segment.words[-1] for segment in survey.segments}
    ends |= {
        s.words[0] for s in survey.segments if s.words[1:] and not s.words[1].text[0].isdigit()
    }
    signs = (w for w in ends if w.text in _DIVIDERS and not (w.glued or w.font.mono or w.font.math))
    return [sign for sign in signs if not _closes_a_bracket(sign, survey)]


def _closes_a_bracket(sign: Word, survey: Survey) -> bool:
    """Tells whether a bracket is open before it on its line, as in the amount `(29 )`."""
    line = survey.text.touching(0, sign.baseline, sign.left, sign.baseline)
    before = "".join(word.text for one in line for word in one.words if word.left < sign.left)
    return sign.text == ")" and before.count("(") > before.count(")")


def _twins(survey: Survey) -> list[Word]:
    """Returns the labels that repeat the one which opens their line, as `Name:` does."""
    labels = [s for s in survey.segments if s.words[0].text.endswith(":")]
    rows = (row for row in text_rows(labels) if len(row) == 2)
    return [
        b.words[0]
        for a, b in rows
        if a.words[0].text == b.words[0].text
        and not survey.text.touching(0, a.baseline, a.left - 1, a.baseline)
    ]


def _beside(column: list[Word], survey: Survey) -> list[Segment]:
    """Returns the run of rows, round the `column`, in which no word crosses its left edge."""
    marks, x = around(column), min(word.left for word in column) - _ALIGNED / 2
    is_divider = column[0].text in _DIVIDERS
    found: list[Segment] = []
    for row in text_rows(survey.segments):
        is_cut = any(s.left < x < s.right and not {*s.words} & {*column} for s in row)
        is_cut |= is_divider and not marks.top < row[0].baseline < marks.bottom + row[0].size
        is_far = found and row[0].baseline - found[-1].baseline > _LONGEST_SKIP * row[0].size
        if (is_cut or is_far) and row[0].baseline > marks.bottom:
            break
        found = [] if is_cut else row if is_far else found + row
    return found if found and found[0].top < marks.top + 1 else []


def _draft(survey: Survey, column: list[Word], segments: list[Segment]) -> Finding:
    x = min(word.left for word in column) - _ALIGNED / 2
    dividers = [word for word in column if word.text in _DIVIDERS]
    drafts = []
    for is_right in (False, True):
        parts = (
            [w for w in s.words if (w.left > x) == is_right and w not in dividers] for s in segments
        )
        side = [Segment(words, s.order) for s, words in zip(segments, parts, strict=True) if words]
        drafts += sorted(draft_text(side, survey, []), key=lambda d: (d.top, d.left))
    for draft in drafts:
        draft.group = around(segments)
    if dividers:
        drafts.append(rule := draft_of("footer", [Segment([word], 0) for word in dividers]))
        rule.text, rule.is_set_apart = " ".join(word.text for word in dividers), True
    return Finding(drafts[0], rest=drafts[1:])
