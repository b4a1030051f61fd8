"""Listings: lines in fixed-width type, or of statements, that stand together on whatever ground."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile
from statistics import median

from docparse.language.amounts import is_numeric
from docparse.layout import patterns
from docparse.layout.candidate import Candidate, Finding, Worth
from docparse.layout.draft import draft_of
from docparse.layout.geometry import around, centre_x, overlap_across, width
from docparse.layout.measures import NEARLY_ALL, SPACE
from docparse.layout.survey import Survey
from docparse.layout.survey.rows import text_rows
from docparse.layout.survey.segments import Segment
from docparse.layout.typography import BLANK_LINE, MOSTLY, SAME_MEASURED_SIZE

_SIGN = re.compile(r"[{};#<>\[\]]|(?<!=)==?(?!=)|[^\W_]_[^\W_]|\w\(| --?[a-z]")
_COMMENT = ("#", "//", "/*")
_STATEMENT = re.compile(
    r"^\}|(?:^|[)\w] ?)\{$|(?:[A-Za-z_]\(|[^=<>]=|::|->|\+\+|^return\b).*;$"  # C and its kin
    r"|^(?:def|class) \w+\(.*\):$|^(?:[a-z_][\w.]* = )?[a-z_][^\W_]*[._][\w.]*\(.*\)$"  # Python
    r"|^<(\w+)[^>]*>.*</\1>$|^</\w+>$|^#include ?<.*>$"
)
_FEWEST_STATEMENTS = 3  # lines, for a listing in proportional type
_MOST_BETWEEN = 2  # segments between two of a listing, that need no sign of their own
_SIGNS_OF_A_PROGRAM = 0.015  # share of its characters
_TYPEWRITTEN = 0.5  # of a page's characters: so much fixed-width type may be its ordinary type
_LONGEST_SKIP = 4.2  # font sizes between baselines: two blank lines
_WITHIN_A_LINE = 2  # font sizes: a narrower gap to other type makes it a part of that line
_CLOSE_PITCH = 1.5  # font sizes between the baselines of one paragraph
_GUTTER = 8  # font sizes between a line and its number
_MOST_ABREAST = 4  # listings side by side


def propose(survey: Survey) -> Iterator[Candidate]:
    """Yields each listing. One without a program's punctuation loses to any other reading."""
    if not (lines := [] if survey.is_recognised else _lines_of_code(survey.segments)):
        return
    for listing in _listings(_on_their_own(lines, survey), survey):
        is_typed = any(map(_is_fixed_width, listing))
        is_stated = is_typed or sum(map(_is_statement, listing)) >= _FEWEST_STATEMENTS
        if is_stated and not _is_prose(listing, survey):
            amounts = sum(is_numeric(s.text) for s in listing)
            is_sure = _is_program(listing) and len(text_rows(listing)) > max(amounts / 2, 1)
            worth = Worth.CHART if is_sure else Worth.LABEL / 2
            yield Candidate("code", "its type", around(listing), listing, worth, _draft)


def _lines_of_code(segments: list[Segment]) -> list[Segment]:
    """Returns those in fixed-width type, statements, and what is drawn between two in its font."""
    mono = [segment for segment in segments if _is_fixed_width(segment)]
    if mono and not _is_program(mono):
        own, total = (sum(len(s.text) for s in group) for group in (mono, segments))
        mono = mono if own < _TYPEWRITTEN * total else []
    sure = {*mono, *filter(_is_statement, segments)}
    drawn = sorted(segments, key=lambda segment: segment.order) if len(sure) > 1 else []
    for start, end in pairwise(index for index, segment in enumerate(drawn) if segment in sure):
        between, font = drawn[start + 1 : end], drawn[start].words[-1].font.name
        if len(between) <= _MOST_BETWEEN and all(_is_set_in(font, s) for s in between):
            sure.update(between)
    return [segment for segment in segments if segment in sure]


def _is_statement(segment: Segment) -> bool:
    text = segment.text.partition(" //")[0]
    if text[-1] not in ";{}):>" or any(word.font.math for word in segment.words):
        return False
    return _STATEMENT.search(text) is not None


def _is_set_in(font: str, segment: Segment) -> bool:
    """Tells whether most of it is in that font, and it is no sentence."""
    own = sum(len(word.text) for word in segment.words if word.font.name == font)
    is_sentence = segment.is_wordy and not _SIGN.search(segment.text)
    is_sentence &= not segment.text.startswith(_COMMENT)
    return own > MOSTLY * sum(len(word.text) for word in segment.words) and not is_sentence


def _is_fixed_width(segment: Segment) -> bool:
    if not (segment.words[0].font.mono or segment.words[-1].font.mono):
        return False
    first, *rest = segment.words
    words = [first, *takewhile(lambda word: not word.text.startswith(_COMMENT), rest)]
    letters = [word for word in words if any(map(str.isalpha, word.text))] or words
    return sum(word.font.mono for word in letters) > NEARLY_ALL * len(letters)


def _is_program(segments: list[Segment]) -> bool:
    text = " ".join(segment.text for segment in segments)
    return len(_SIGN.findall(text)) > _SIGNS_OF_A_PROGRAM * len(text)


def _on_their_own(lines: list[Segment], survey: Survey) -> list[Segment]:
    """Leaves out what shares a line with other type, and adds the numbers of the lines."""
    kept, others = dict.fromkeys(lines), set(survey.segments).difference(lines)
    for a in survey.segments:
        if (b := a.following) and (a in others) != (b in others):
            is_near = b.left - a.right < _WITHIN_A_LINE * b.size
            is_next = b.order == a.order + len(a.words)
            if a in others and a.text.isdigit() and b.left - a.right < _GUTTER * b.size:
                kept[a] = None
            elif is_near and is_next and not b.text.startswith(_COMMENT):
                kept.pop(b if a in others else a, None)
    return list(kept)


def _listings(segments: list[Segment], survey: Survey) -> list[list[Segment]]:
    """Cuts the drawing order wherever a listing ends, and then joins parts that overlap."""
    runs: list[list[Segment]] = []
    own = set(segments)
    for b in sorted(segments, key=lambda segment: segment.order):
        if not (runs and _goes_on(runs[-1], b, own, survey)):
            runs.append([])
        runs[-1].append(b)
    whole: list[list[Segment]] = []
    for run in sorted(runs, key=lambda run: run[0].top):
        if host := next((w for w in whole[-_MOST_ABREAST:] if _is_part(run, w)), None):
            host += run
        else:
            whole.append(run)
    return whole


def _is_part(run: list[Segment], listing: list[Segment]) -> bool:
    """Tells whether it was drawn apart from a listing that it lies in, or whose lines it counts."""
    a, b = around(run), around(listing)
    is_gutter = any(all(s.text.isdigit() for s in part) for part in (run, listing))
    reach = _GUTTER * run[0].size * is_gutter
    return a.top < b.bottom and overlap_across(a, b) > -reach


def _goes_on(run: list[Segment], b: Segment, own: set[Segment], survey: Survey) -> bool:
    a = run[-1]
    drop = (b.baseline - a.baseline) / b.size
    if abs(drop) < SPACE:
        return not survey.upright.touching(a.right, a.baseline, b.left, a.baseline)
    is_numbered = a.text.isdigit() or b.text.isdigit()
    is_other_size = abs(a.size - b.size) > SAME_MEASURED_SIZE * b.size and not is_numbered
    if is_other_size or not 0 < drop < _LONGEST_SKIP:
        return False
    left, right = min(run[0].left, b.left), max(a.right, b.right)
    between = survey.text.touching(left, a.bottom + 1, right, b.top - 1) if drop > 2 else ()
    return b.right > run[0].left - _GUTTER * b.size and own.issuperset(between)


def _is_prose(listing: list[Segment], survey: Survey) -> bool:
    """Tells whether it is an address, centred text, or the wrapped end of a sentence."""
    if all(s.words[0].url or patterns.ADDRESS.match(s.text) for s in listing):
        return True
    first, last = listing[0], listing[-1]
    if len(listing) > 1:
        return abs(centre_x(first) - centre_x(last)) < 1 < abs(first.left - last.left)
    size = first.size
    y = first.baseline - _CLOSE_PITCH * size
    return any(
        line.is_wordy and not patterns.ends_sentence(line.text) and width(line) > width(first)
        for line in survey.text.touching(first.left, y, first.left + SPACE * size, first.top - 1)
    )


def _draft(segments: list[Segment]) -> Finding:
    rows = text_rows(segments)
    draft = draft_of("code", segments)
    words = [word for segment in segments for word in segment.words]
    advance = max(median(width(w) / max(len(w.text), 1) for w in words), SPACE * draft.look.size)
    pitches = [b[-1].baseline - a[-1].baseline for a, b in pairwise(rows)]
    lines = []
    for row, pitch in zip(rows, [0, *pitches], strict=True):
        if pitches and pitch > BLANK_LINE * min(pitches):
            lines.append("")
        line, right = "", draft.left
        for word in (word for segment in row for word in segment.words):
            least = 0 if word.glued or not line else 1
            line += " " * max(round((word.left - right) / advance), least) + word.text
            right = word.right
        lines.append(line)
    draft.text, draft.lines = "\n".join(lines), len(rows)
    return Finding(draft)
