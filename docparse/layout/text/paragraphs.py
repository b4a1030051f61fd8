"""Stacks of lines to paragraphs: cut where a reader would see a new one start."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from docparse.layout import patterns
from docparse.layout.geometry import BoxIndex, runs_of, width
from docparse.layout.measures import DEEPEST_INDENT, FLUSH
from docparse.layout.survey.segments import Segment
from docparse.layout.text.seams import (
    Seam,
    has_room,
    is_centred,
    is_labelled,
    is_tagged_apart,
    right_edge,
    runs_on,
)
from docparse.layout.text.side_labels import row_starts
from docparse.layout.text.stacks import find_stacks
from docparse.layout.typography import AS_WIDE, INDENT, PASSAGE, SAME_MEASURED_SIZE, SAME_SIZE
from docparse.page import Box

_FEWEST_ENTRIES = 2  # entries that must hang alike, to make a hanging indent
_FAR_SHORT = 0.7  # share of its column that a line fills at most, if its writer ended it
_LONGEST_LISTED = 8  # words in a line of an address or a list of names


@dataclass(eq=False)
class Paragraph:
    """Lines that are one block. `hard_breaks` are the indexes of those that start anew."""

    lines: list[Segment]
    column_right: float
    hard_breaks: list[int] = field(default_factory=list)


def find_paragraphs(
    lines: list[Segment], level_rules: BoxIndex[Box], is_recognised: bool
) -> list[Paragraph]:
    """Groups lines into paragraphs, none of which crosses one of the `level_rules`."""
    stacks = find_stacks(lines, level_rules, SAME_MEASURED_SIZE if is_recognised else SAME_SIZE)
    run_on = {b: a for stack in stacks for a, b in pairwise(stack) if runs_on(a, b)}
    pitches, measures = _usual_pitches(run_on), _narrowest_columns(run_on)
    starts = set() if is_recognised else row_starts(lines, stacks)
    found = []
    for stack in stacks:
        own = [current := Paragraph([stack[0]], right_edge(stack, 0))]
        hanging = _hanging_indent(stack)
        for index, line in enumerate(stack[1:], 1):
            seam = Seam(stack, index, current.lines, hanging, is_run_on=line in run_on)
            if line in starts or seam.starts_paragraph(pitches):
                own.append(current := Paragraph([], seam.right))
            current.lines.append(line)
            current.column_right = seam.right
        measure = measures.get(round(stack[0].size), 0) if run_on.keys().isdisjoint(stack) else 0
        for paragraph in own:
            paragraph.hard_breaks = find_hard_breaks(paragraph, measure)
        found += own
    return found


def find_hard_breaks(paragraph: Paragraph, measure: float = 0) -> list[int]:
    """Returns the indexes of the lines that start anew, as those of an address do.

    A line that ends far short of its column was ended by its writer. Where half of them were, so
    were the longest. `measure` is the width of the page's running text, if this is none.
    """
    lines = paragraph.lines
    fresh = [
        (index, a, b)
        for index, (a, b) in enumerate(pairwise(lines), 1)
        if a.text[-1] != "-" and (not b.text[0].islower() or patterns.ADDRESS.match(b.text))
    ]
    if not fresh:
        return []
    tagged = [i for i, (a, b) in enumerate(pairwise(lines), 1) if is_tagged_apart(a, b)]
    if tagged and {index for index, _, _ in fresh}.issuperset(tagged):
        return tagged
    least = paragraph.column_right if len(lines) <= PASSAGE else 0
    widest = max(lines, key=width)
    rights = {
        index: a.left + width(widest) if is_centred(a, b) else max(right_edge(lines, index), least)
        for index, a, b in fresh
    }
    early = {index for index, a, b in fresh if has_room(a, b, rights[index])}
    if (len(early) > 1 and 2 * len(early) >= len(lines) - 1) or _is_a_listing(lines):
        return [index for index, a, _ in fresh if index in early or a.text[-1] != ","]
    return [
        index
        for index, a, b in fresh
        if (index in early and width(a) < _FAR_SHORT * (rights[index] - a.left))
        or (is_labelled(b) and is_labelled(a) and not _ends_in_label(a))
        or (is_labelled(b) and index in early and is_labelled(lines[0]))
        or (width(a) + width(b.words[0]) < AS_WIDE * measure and not a.words[-1].font.bold)
    ]


def _ends_in_label(line: Segment) -> bool:
    """Tells whether a bold label starts after a full stop, and so goes on in the next line."""
    before, last = [line.words[0], *line.words][-2:]
    return last.font.bold and not before.font.bold and before.text.endswith(".")


def _is_a_listing(lines: list[Segment]) -> bool:
    """Tells whether each of several short lines opens with a capital and ends no sentence."""
    return len(lines) >= PASSAGE and all(
        (line.text[0].isupper() or line.text[0].isdigit())
        and len(line.words) <= _LONGEST_LISTED
        and not (line.text.isupper() or line.text[-1] in ".," or line.words[-1].font.bold)
        for line in lines
    )


def _hanging_indent(stack: list[Segment]) -> float | None:
    """Returns where the later lines of each entry start, as in a list of references.

    An indented line that ends short, before one at the margin, cannot be a paragraph's first.
    """
    outdents = [
        (a, b) for a, b in pairwise(stack) if INDENT < (a.left - b.left) / a.size < DEEPEST_INDENT
    ]
    ends = [a.left for a, b in outdents if b.right - a.right > DEEPEST_INDENT * a.size]
    if len(ends) < _FEWEST_ENTRIES or any(runs_on(a, b) for a, b in outdents):
        return None
    usual = max(runs_of(ends, float, FLUSH * stack[0].size), key=len)
    return usual[0] if len(usual) >= _FEWEST_ENTRIES else None


def _narrowest_columns(run_on: dict[Segment, Segment]) -> dict[int, float]:
    """Returns for each size the width of the narrowest column of running text."""
    return {round(a.size): width(a) for a in sorted(run_on.values(), key=width, reverse=True)}


def _usual_pitches(run_on: dict[Segment, Segment]) -> dict[int, float]:
    """Returns for each size the distance between lines that plainly belong to one sentence."""
    seen = Counter(
        [(round(a.size), round(2 * (b.baseline - a.baseline))) for b, a in run_on.items()]
    )
    return {size: halves / 2 for (size, halves), _ in reversed(seen.most_common())}
