"""Finds lists of "Label: value" lines, which are fields even on a page that is no form."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from docparse.layout.candidate import Candidate, Finding, Worth
from docparse.layout.forms.items import Answer, Item
from docparse.layout.forms.measures import (
    ALIGNED,
    FAR,
    FEWEST_FIELDS,
    LONGEST_KEY,
    LONGEST_VALUE,
    ROW_GAP,
    TITLE,
    is_in_margin,
)
from docparse.layout.forms.pieces import Piece, blank, text_piece
from docparse.layout.forms.typed import at_colon, is_mostly_prose
from docparse.layout.forms.writing import row_draft
from docparse.layout.geometry import around
from docparse.layout.survey import Survey
from docparse.layout.survey.segments import Segment

_WHOLE_CELLS = 1.25 * Worth.TABLE  # the worth of a line that would be one cell, label and all

Entry = tuple[Item, list[Segment]]  # a field, and the segments that it is made of


def label_lists(survey: Survey) -> Iterator[Candidate]:
    """Proposes each run of such lines, on a page that is not mostly prose."""
    lines = [line for line in survey.segments if ":" in line.text]
    if len(lines) < FEWEST_FIELDS or is_mostly_prose(survey):
        return
    found = (_entry(line, survey) for line in sorted(lines, key=lambda line: line.top))
    entries = [entry for entry in found if entry]
    counts = Counter(item.pieces[0].text for item, _ in entries)
    for run in _runs(entries, survey):
        items, segments = [item for item, _ in run], [line for _, own in run for line in own]
        box, repeats = around(segments), sum(counts[item.pieces[0].text] > 1 for item in items)
        # A speaker's name comes again, as do a catalogue's labels, and a field's label does not.
        is_list = len(items) >= FEWEST_FIELDS and 2 * repeats < len(items)
        if is_list and not is_in_margin(box, survey.page):
            worth = _WHOLE_CELLS if len(segments) == len(items) else Worth.LABEL
            examine = partial(_examine, items, survey)
            yield Candidate("paragraph", "labels", box, segments, worth, examine)


def _examine(items: list[Item], survey: Survey, _segments: list[Segment]) -> Finding:
    draft = row_draft(items, {}, survey)
    assert draft is not None  # each label has text
    return Finding(draft)


def _entry(line: Segment, survey: Survey) -> Entry | None:
    """Reads a line that starts with a short label and its colon, and has a short value."""
    keys = line.words[:LONGEST_KEY]
    first = line.text[0]
    if not first.isalpha() or first.islower() or all(w.text[-1] != ":" for w in keys):
        return None
    label, *value = at_colon(text_piece(line.words, line.order))
    segments, after = [line], line.following
    if not value and after and after.left - line.right < FAR * line.size:
        segments, value = [line, after], [text_piece(after.words, after.order)]
    if not value or not _is_value(value[0]) or line.size > TITLE * survey.size:
        return None
    answer = blank(around(value), value, line.size)
    if (line.words[0].font.mono and not survey.is_recognised) or _wraps(segments, survey):
        return None
    return Item([label, answer], [Answer(answer, label)]).placed(around(segments)), segments


def _is_value(text: Piece) -> bool:
    is_sentence = text.text[-1] in ".;," and len(text.words) > LONGEST_VALUE / 2
    is_short = len(text.words) <= LONGEST_VALUE and not is_sentence
    return is_short and not text.asks and not any(word.formula for word in text.words)


def _wraps(segments: list[Segment], survey: Survey) -> bool:
    """Whether a line is a part of a paragraph: one without a label goes on in lower case."""
    box, size = around(segments), segments[0].size
    under = survey.text.touching(box.left, box.bottom + size / 2, box.right, box.bottom + size / 2)
    return any(line.text[0].islower() and line.left < box.left + size for line in under)


def _runs(entries: list[Entry], survey: Survey) -> list[list[Entry]]:
    """Groups entries, given from the top, that stand one under another with nothing between."""
    runs: list[list[Entry]] = []
    going: list[list[Entry]] = []  # those that a later entry may yet join
    for entry in entries:
        item = entry[0]
        going = [run for run in going if item.top - run[-1][0].bottom < ROW_GAP * survey.size]
        if run := next((run for run in going if _follows(item, run[-1][0], survey)), None):
            run.append(entry)
        else:
            runs.append([entry])
            going.append(runs[-1])
    return runs


def _follows(item: Item, above: Item, survey: Survey) -> bool:
    label, last = item.pieces[0], above.pieces[0]
    offset = min(abs(label.left - last.left), abs(label.right - last.right))
    gap = around([item, above])._replace(top=above.bottom, bottom=item.top)
    return offset < ALIGNED * label.size and item.top > above.top and not survey.text.within(gap)
