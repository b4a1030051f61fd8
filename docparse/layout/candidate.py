"""What a finder proposes to the judge."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from docparse.document import BlockType
from docparse.layout.draft import Draft
from docparse.layout.survey.segments import Segment
from docparse.page import Box


class Worth:
    """What it is worth to have one segment in each kind of block; in a loose paragraph, nothing."""

    LABEL = 1.0  # of a figure: ink is the weakest evidence
    FORMULA = 1.5
    TABLE = 2.0
    CHART = 3.0  # its labels were matched to its marks
    FORM = 6.0  # its labels were matched to its blanks; a table that reaches into it gives way


class Finding(NamedTuple):
    """A candidate, built and checked."""

    draft: Draft
    credit: float = 1.0  # the share of its promised worth that it keeps
    is_weak: bool = False  # a drawing's labels could look like this
    rest: Sequence[Draft] = ()  # further blocks, after `draft`: a form is many


class Refusal(NamedTuple):
    reason: str


@dataclass(eq=False)
class Candidate:
    kind: BlockType
    evidence: str  # what suggested it, in a word or two
    box: Box
    segments: list[Segment]
    worth: float  # of each segment, at best
    examine: Callable[[list[Segment]], Finding | Refusal]  # is given its segments
    is_ink: bool = False  # it is mere ink: it loses to whatever covers its box
    # Beaten by another kind, it proposes again, given its free segments and the winners' boxes.
    propose_again: Callable[[list[Segment], list[Box]], Iterable["Candidate"]] | None = None
    # Having lost, it says what the reader then misses, given the winners' drafts.
    report_loss: Callable[[list[Draft]], None] | None = None
