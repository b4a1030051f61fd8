"""Formulas that stand on lines of their own: which lines, how they align, and their numbers."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby, pairwise

from docparse.layout import markers, patterns
from docparse.layout.geometry import BoxIndex, around, centre_x, overlap_across, width
from docparse.layout.maths import symbols
from docparse.layout.maths.measures import DOUBLE_QUAD, LINE_GAP, NEAR_IN_ORDER, QUAD
from docparse.layout.measures import MID_LETTER, TOUCHING
from docparse.layout.survey.segments import Segment
from docparse.page import Box, Word

_WIDEST_GAP = 8.0  # font sizes between the parts of a line
_WIDEST_GAP_OF_FORMULAS = 16.0  # font sizes between two equations that share a line
_ALIGNED = 0.3  # font sizes between baselines, edges or middles that look aligned
_LINE_OVERLAP = 0.5  # font sizes by which the ink of two lines of one display may overlap
_WIDEST_STEP = 4  # font sizes across from the end of one such line to the next
_PARAGRAPH_INDENT = 2.8  # font sizes: a line that is indented less may be a paragraph's
_PARAGRAPH_LEADING = 0.75  # font sizes of white above a line of a paragraph, at most
_LEADING_BELOW = 0.4  # and below it
_BEFORE_ANCHOR = 0.5  # font sizes left of where lines align: what starts there precedes the &
_INDENTED = 0.7  # font sizes right of it: a line that starts there is indented
_SPACED = 0.15  # font sizes: the narrowest gap between words that is a space
_MOST_WORDS = 3  # of prose in a line; with more, formulas must take up most of it
_FORMULA_SHARE = 0.5  # times the width of those few words, that its formulas take up
_NUMBER_ABOVE = 0.8  # font sizes above its line that a number's baseline may lie
_NUMBER_BELOW = 1.5  # and below it
_REMOTEST_NUMBER = 4  # lines from a number to its equation, on the page and in drawing order
_WORDS_A_LINE = 10  # words drawn between the two that count as one such line
_FAR_IN_ORDER = 30  # words drawn between the two, beyond which no more count
_SPACE = re.compile(r"\\q?quad")
_SPACES = ((DOUBLE_QUAD, r" \qquad "), (QUAD, r" \quad "), (_SPACED, " "))


@dataclass(eq=False)
class DisplayLine:
    segments: list[Segment]
    words: list[Word]
    box: Box
    number: Segment | None = None

    @property
    def size(self) -> float:
        return self.segments[0].size


def find_displays(segments: list[Segment], text: BoxIndex[Segment]) -> list[list[DisplayLine]]:
    """Returns the lines of each display: formulas that are numbered or set off."""
    numbers = [s for s in segments if patterns.EQUATION_NUMBER.fullmatch(s.text.replace(" ", ""))]
    lines = [line for line in _lines(segments, set(numbers)) if _is_mostly_formula(line)]
    _give_numbers(lines, numbers, text)
    lines = [line for line in lines if line.number or not _is_in_a_paragraph(line, text)]
    own = {segment for line in lines for segment in line.segments}.union(numbers)
    displays: list[list[DisplayLine]] = []
    for index, line in enumerate(lines):
        if displays and _follows(displays[-1], line):
            displays[-1].append(line)
        elif line.number or _is_set_off(line, text, own):
            above = lines[max(index - 1, 0) : index]
            # A first line that fills its column looks like a paragraph's, until the next goes on.
            is_first = not (displays and displays[-1][-1:] == above) and _goes_on(line)
            is_first = is_first and any(_is_all_formula(a) and _follows([a], line) for a in above)
            displays.append([*above, line] if is_first else [line])
    return [part for display in displays for part in _separate_equations(display)]


def _lines(segments: list[Segment], numbers: set[Segment]) -> list[DisplayLine]:
    """Returns the lines that hold a formula, without their equation numbers."""
    runs: list[list[Segment]] = []
    for segment in sorted(segments, key=lambda segment: segment.order):
        if segment in numbers:
            continue
        last = runs[-1][-1] if runs else None
        if last and _share_a_line(last, segment):
            runs[-1].append(segment)
        else:
            runs.append([segment])
    all_words = ([word for segment in run for word in segment.words] for run in runs)
    return [
        DisplayLine(run, words, around(words))
        for run, words in zip(runs, all_words, strict=True)
        if any(word.formula for word in words)
    ]


def _share_a_line(last: Segment, segment: Segment) -> bool:
    if abs(last.baseline - segment.baseline) >= _ALIGNED * last.size:
        return False
    are_equations = all(
        len(s.words) > 1 and s.words[0].formula and s.words[1].formula for s in (last, segment)
    )
    widest = _WIDEST_GAP_OF_FORMULAS if are_equations else _WIDEST_GAP
    return -last.size < segment.left - last.right < widest * last.size


def _is_mostly_formula(line: DisplayLine) -> bool:
    plain = [word for word in line.words if not word.formula and any(map(str.isalpha, word.text))]
    in_formulas = sum(width(word) for word in line.words if word.formula)
    if markers.BULLET.match(line.segments[0].text) and not line.words[0].formula:
        return False
    return in_formulas > sum(map(width, plain)) * (
        _FORMULA_SHARE if len(plain) <= _MOST_WORDS else 1
    )


def _is_in_a_paragraph(line: DisplayLine, text: BoxIndex[Segment]) -> bool:
    """Tells whether it reads as a sentence, and shares a margin with another."""
    if sum(map(_is_text, line.words)) <= _MOST_WORDS:
        return False
    box, size = line.box, line.size
    return any(
        min(abs(other.left - box.left), abs(other.right - box.right)) < TOUCHING * size
        for other in text.touching(box.left, box.top - size, box.right, box.bottom + size)
        if other not in line.segments and sum(map(_is_text, other.words)) > 1
    )


def _give_numbers(
    lines: list[DisplayLine], numbers: list[Segment], text: BoxIndex[Segment]
) -> None:
    """Gives each number to the line that it is level with and was drawn next to."""
    for number in numbers:
        near = [
            line
            for line in lines
            if not line.number
            and line.box.top - _NUMBER_ABOVE * line.size
            < number.baseline
            < line.box.bottom + _NUMBER_BELOW * line.size
            and _is_clear_between(number, line, text)
        ]
        if near:
            line = min(near, key=lambda line: _remoteness(number, line))
            line.number = number if _remoteness(number, line) < _REMOTEST_NUMBER else None


def _remoteness(number: Segment, line: DisplayLine) -> float:
    """Measures how far a number is from a line, on the page and in drawing order."""
    first, last = line.segments[0], line.segments[-1]
    drawn = max(first.order - number.order, number.order - last.order - len(last.words), 0)
    return (
        abs(first.baseline - number.baseline) / line.size
        + min(drawn, _FAR_IN_ORDER) / _WORDS_A_LINE
    )


def _is_clear_between(number: Segment, line: DisplayLine, text: BoxIndex[Segment]) -> bool:
    left, right = sorted((centre_x(number), centre_x(line.box)))
    y = number.baseline - MID_LETTER * number.size
    between = text.touching(left, y, right, y)
    return all(
        s is number or any(word.formula for word in s.words) or not s.is_wordy for s in between
    )


def _follows(display: list[DisplayLine], line: DisplayLine) -> bool:
    """Tells whether a line is the next of a display."""
    last = display[-1]
    drawn = line.segments[0].order - last.segments[-1].order - len(last.segments[-1].words)
    box = around([above.box for above in display])
    return (
        0 <= drawn <= NEAR_IN_ORDER
        and -_LINE_OVERLAP * line.size < line.box.top - last.box.bottom < LINE_GAP * line.size
        and overlap_across(box, line.box) > -_WIDEST_STEP * line.size
        and (_starts_as_formula(line) or abs(line.box.left - box.left) < line.size)
    )


def _starts_as_formula(line: DisplayLine) -> bool:
    return bool(line.words[0].formula) or not any(map(str.isalnum, line.words[0].text))


def _is_all_formula(line: DisplayLine) -> bool:
    return not any(map(_is_text, line.words))


def _goes_on(line: DisplayLine) -> bool:
    """Tells whether a line starts with a sign that continues the line before."""
    return line.words[0].text[0] in "+×" or line.words[0].text[0] in symbols.RELATIONS


def _is_set_off(line: DisplayLine, text: BoxIndex[Segment], own: set[Segment]) -> bool:
    """Tells whether a line leaves the margin or the leading of the text around it."""
    size, box = line.size, line.box
    if not _starts_as_formula(line):
        return False
    near = text.touching(
        box.left - _PARAGRAPH_INDENT * size, box.top - 2 * size, box.right, box.bottom + 2 * size
    )
    for other in near:
        if other in line.segments or (other in own and not other.is_wordy):
            continue
        ink = around(other.words)
        leading = max(box.top - ink.bottom, ink.top - box.bottom) / size
        indent = (box.left - other.left) / size
        is_above = other.baseline < line.segments[0].baseline
        if other not in own and is_above and indent < _ALIGNED and other.right > box.right - size:
            return False
        is_close = leading < (_PARAGRAPH_LEADING if is_above else _LEADING_BELOW)
        if (
            is_close
            and indent < _PARAGRAPH_INDENT
            and other not in own
            and (other.is_wordy or leading < 0)
        ):
            return False
    return True


def _separate_equations(lines: list[DisplayLine]) -> list[list[DisplayLine]]:
    """Splits a display whose lines are each numbered, and do not align."""
    are_whole = all(line.number and not _goes_on(line) for line in lines)
    if are_whole and _shared_relation(lines) is None:
        return [[line] for line in lines]
    return [lines]


def _shared_relation(lines: list[DisplayLine]) -> float | None:
    """Returns the x at which most lines have a relation, if several do."""
    places = [
        {word.left for word in line.words if word.formula and word.text[0] in symbols.RELATIONS}
        for line in lines
    ]
    slack = TOUCHING * lines[0].size
    counts = Counter(
        {
            x: sum(any(abs(x - y) < slack for y in other) for other in places)
            for x in sorted(set().union(*places))
        }
    )
    best = counts.most_common(1)
    return best[0][0] if best and best[0][1] > 1 else None


def display_latex(lines: list[DisplayLine]) -> str:
    """Returns a display's LaTeX.

    Numbers are written as printed, since LaTeX's tag lies over the formula where room is narrow.
    """
    numbers = [_number_latex(line.number) if line.number else "" for line in lines]
    rows, is_aligned = _aligned_rows(lines) if len(lines) > 1 else ([_latex(lines[0].words)], False)
    if sum(map(bool, numbers)) > 1:
        gap = " && " if is_aligned else r" \qquad "
        rows = [row + (n and gap + n) for row, n in zip(rows, numbers, strict=True)]
        numbers = []
    name, latex = "aligned" if is_aligned else "gathered", r" \\ ".join(rows)
    if len(rows) > 1:
        latex = rf"\begin{{{name}}} {latex} \end{{{name}}}"
    return r" \qquad ".join([latex, *filter(None, numbers)])


def _number_latex(number: Segment) -> str:
    return symbols.as_text(number.text.replace(" ", ""))


def _aligned_rows(lines: list[DisplayLine]) -> tuple[list[str], bool]:
    """Returns the LaTeX of each line, and whether the lines align or are centred."""
    size, anchor = lines[0].size, _shared_relation(lines)
    steps = [(a.box.left - b.box.left, a.box.right - b.box.right) for a, b in pairwise(lines)]
    is_centred = all(abs(left + right) / 2 < _ALIGNED * size for left, right in steps)
    is_aligned = anchor is not None and all(
        any(abs(word.left - anchor) < TOUCHING * size for word in line.words) for line in lines
    )
    if is_centred and not is_aligned and any(abs(left) > _ALIGNED * size for left, _ in steps):
        return [_latex(line.words) for line in lines], False
    if anchor is None:
        rest = min(line.box.left for line in lines[1:])
        relations = [w.left for w in lines[0].words[1:] if w.formula and w.left < rest + size]
        anchor = relations[0] if relations else min(rest, lines[0].box.left)
    rows = []
    for line in lines:
        cut = sum(word.left < anchor - _BEFORE_ANCHOR * size for word in line.words)
        if cut == len(line.words) and line.box.right > anchor + size:
            cut = 0
        indent = r"\quad " * (not cut and line.box.left - anchor > _INDENTED * size)
        rows.append(f"{_latex(line.words[:cut])} &{indent}{_latex(line.words[cut:])}".strip())
    return rows, True


def _latex(words: list[Word]) -> str:
    parts, right = [], None
    for is_text, group in groupby(words, _is_text):
        run = list(group)
        for unit in [run] if is_text else [[word] for word in run]:
            first = unit[0]
            gap = (first.left - right) / first.size if right is not None else 0
            right = unit[-1].right
            space = next((space for least, space in _SPACES if gap > least), "")
            if is_text:
                said = "".join(w.text if w.glued else " " + w.text for w in unit).strip()
                parts += [
                    space,
                    symbols.as_text(
                        " " * (space == " ") + said + " " * _is_spaced_after(unit[-1], words)
                    ),
                ]
            elif first.formula:
                latex = first.formula.latex or symbols.as_text(first.text)
                parts += [" " if _SPACE.match(latex) else space, latex]
            else:
                is_stop = space == " " and first.text in ",.;"
                parts += ["" if is_stop else space, *map(symbols.latex_of, first.text)]
    return symbols.joined(parts)


def _is_spaced_after(word: Word, words: list[Word]) -> bool:
    return any(
        _SPACED < (other.left - word.right) / word.size < QUAD
        for other in words[words.index(word) + 1 :][:1]
    )


def _is_text(word: Word) -> bool:
    return not word.formula and any(character.isalpha() for character in word.text)
