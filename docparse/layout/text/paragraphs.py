"""Stacks of lines to paragraphs: cut where a reader would see a new one start."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

from docparse.language.labels import CAPTION, SOURCE_NOTE, division_in, is_page_number
from docparse.language.scripts import IDEOGRAPH
from docparse.language.units import names_a_scale
from docparse.language.words import mentions
from docparse.layout import patterns
from docparse.layout.geometry import BoxIndex, centre_x, runs_of, width
from docparse.layout.markers import BULLET, DASHES, ENUMERATOR, Count, counts_of, number_in
from docparse.layout.measures import FLUSH, NEARLY_ALL, SHORT_LINE, SPACE, TOUCHING
from docparse.layout.survey.segments import Segment
from docparse.layout.text.stacks import find_stacks
from docparse.page import Box

_FEWEST_ENTRIES = 2
# In font sizes:
_FLUSH, _INDENT = 0.2, 0.55
_DEEPEST_INDENT, _FAR_SHIFT = 4.5, 12
_USUAL_PITCH = 1.4  # in font sizes, where the page does not show its own
_LABELLED = re.compile(r"[A-ZÀ-Ý][^\d:.]{1,28}: \S")
_ABBREVIATED = re.compile(r"\.\w\.$|\b(?:[A-Z][a-z]{1,3}|etc|al)\.$")
_TAIL = 6  # in characters: as long as an abbreviation
_WIDEST_LABEL = 12  # in font sizes, and the widest gap after one
_LONGEST_ITEM = 30  # in lines, with its sub-items
_SHORTEST_RULE = 12  # in characters
_SAME_MEASURED_SIZE, _SAME_SIZE, _SCRIPT = 0.2, 0.06, 0.88  # ratios of sizes
# In font sizes:
_ROOM_FOR_A_WORD, _CLOSE_PITCH, _TITLE_PITCH = 1.2, 1.6, 1.55
_RAGGED, _SET_RIGHT = 3, 5
_SCRIPT_RISE, _PAGE_NUMBER_GAP = 0.15, 1.5
_SHORT, _AS_WIDE = 0.3, 0.8  # shares
_LONGEST_LABELLED, _ENTRY_TAIL = 48, 24  # in characters
_BLANK_LINE, _WIDER, _UNDER_A_TITLE = 1.6, 1.15, 1.5  # ratios
_PASSAGE = 3  # counts


@dataclass(eq=False)
class Paragraph:
    lines: list[Segment]
    column_right: float
    hard_breaks: list[int] = field(default_factory=list)


def find_paragraphs(
    lines: list[Segment], level_rules: BoxIndex[Box], is_recognised: bool
) -> list[Paragraph]:
    stacks = find_stacks(
        lines, level_rules, size_tolerance=_SAME_MEASURED_SIZE if is_recognised else _SAME_SIZE
    )
    run_on = {b: a for stack in stacks for a, b in pairwise(stack) if _runs_on(a, b)}
    pitches = _usual_pitches(run_on)
    row_starts = set() if is_recognised else _row_starts(lines)
    found, measures = [], _measures(run_on)
    for stack in stacks:
        found.append(current := Paragraph([stack[0]], _right_edge(stack, 0)))
        hanging = _hanging_indent(stack)
        measure = measures.get(round(stack[0].size), 0) if run_on.keys().isdisjoint(stack) else 0
        for index, line in enumerate(stack[1:], 1):
            seam = _Seam(stack, index, current, hanging, runs_on=line in run_on)
            if line in row_starts or seam.starts_paragraph(pitches):
                found.append(current := Paragraph([line], seam.right))
                continue
            if seam.is_hard_break() or _is_a_line_apart(seam.a, line, measure):
                current.hard_breaks.append(len(current.lines))
            current.lines.append(line)
            current.column_right = seam.right
    return found


class _Seam:
    """The place between line `a`, which ends `paragraph` so far, and line `b` below it."""

    def __init__(
        self,
        stack: list[Segment],
        index: int,
        paragraph: Paragraph,
        hanging: float | None,
        runs_on: bool,
    ) -> None:
        self.stack, self.index, self.lines = stack, index, paragraph.lines
        self.a, self.b = a, b = stack[index - 1], stack[index]
        self.right = _right_edge(stack, index)
        self.ends_early = self.right - a.right > width(b.words[0]) + _ROOM_FOR_A_WORD * a.size
        self.ends_sentence = not runs_on and patterns.ends_sentence(a.text)
        self.is_finished = self.ends_early or self.ends_sentence
        self.runs_on = runs_on
        self.shift = (b.left - a.left) / a.size
        self.a_hangs = hanging is not None and abs(a.left - hanging) < _FLUSH * a.size
        self.b_hangs = hanging is not None and abs(b.left - hanging) < _FLUSH * b.size

    def is_hard_break(self) -> bool:
        if _LABELLED.match(self.b.text) and any(
            _LABELLED.match(s.text) for s in (self.lines[0], self.a)
        ):
            return self.ends_early or self._lists_values()
        is_short = self.right - self.a.right > _SHORT * (self.right - self.a.left)
        return self.ends_early and is_short and not self.b.text[0].islower()

    def starts_paragraph(self, pitches: dict[int, float]) -> bool:
        if self._lists_values():
            return False
        if self.shift > _FAR_SHIFT and self.b.text.isdigit() and self.a.is_wordy:
            return True  # the page's number
        if self._is_spaced(pitches) or _ends_entry(self.a) or self._starts_with_bullet():
            return True
        if self._ends_title() or self._counts_on() or _is_rule(self.a) or _is_rule(self.b):
            return True
        if (is_tagged_apart := self._is_tagged_apart()) is not None:
            return is_tagged_apart
        if self.a_hangs and self.shift < -_INDENT:
            return True
        if self.b_hangs and self.shift > _INDENT and len(self.lines) == 1:
            return self.ends_early and (self._starts_with_label() or self._changes_type())
        if not self.ends_early and (self.runs_on or self._hangs_under_item()):
            return False
        return self._changes_type() or self._starts_with_label() or self._changes_shape()

    def _counts_on(self) -> bool:
        """Tells whether the line opens with the next number, right under the paragraph's own."""
        first = self.lines[0]
        if abs(self.b.left - first.left) > _INDENT * first.size or not (own := _counts(self.b)):
            return False
        return any(count.follows(last) for last in _counts(first) for count in own)

    def _is_tagged_apart(self) -> bool | None:
        """Returns what the file's tags say of the two lines, where the page does not gainsay it."""
        a, b = self.a.words[-1].element, self.b.words[0].element
        if not (a and b) or self._starts_with_label():
            return None
        if a is b:
            return None if self.ends_early else False
        return True if self.ends_sentence else None

    def _ends_title(self) -> bool:
        """A statement's title has its unit under it, in brackets."""
        return (
            self.b.text[0] == "("
            and len(self.lines) <= _PASSAGE
            and bool(patterns.ASIDE.fullmatch(self.b.text))
            and bool(names_a_scale(self.b.text) or mentions(self.b.text, "unaudited"))
            and self.lines[0].text[0] != "("
            and _share(self.a, "bold") > NEARLY_ALL
        )

    def _lists_values(self) -> bool:
        """Short lines of `Label: value` stay together."""
        return (
            _is_labelled(self.a)
            and _is_labelled(self.b)
            and self.b.baseline - self.a.baseline < _CLOSE_PITCH * self.a.size
            and abs(self.shift) < _INDENT
        )

    def _is_spaced(self, pitches: dict[int, float]) -> bool:
        a, pitch = self.a, self.b.baseline - self.a.baseline
        near = pairwise(self.stack[max(self.index - 2, 0) : self.index + 2])
        beside = [y.baseline - x.baseline for x, y in near if x is not a]
        if self.runs_on:
            return pitch > _BLANK_LINE * min(beside, default=pitch)
        if beside and pitch > min(beside) * _WIDER + TOUCHING * a.size:
            return True
        # A title's lines often stand further apart than the body's.
        is_title = not a.is_wordy or a.text.isupper() or a.words[-1].font.bold
        is_title &= (
            abs(centre_x(a) - centre_x(self.b)) < 1
            and abs(self.shift) > TOUCHING
            and not self.ends_sentence
        )
        usual = (
            _TITLE_PITCH * a.size if is_title else pitches.get(round(a.size), _USUAL_PITCH * a.size)
        )
        if pitch <= usual * _WIDER + TOUCHING * a.size:
            return False
        is_full = a.right > self.right - _RAGGED * a.size and a.is_wordy
        return not (is_full and beside and not self.ends_sentence)

    def _starts_with_bullet(self) -> bool:
        if not BULLET.match(self.b.text):
            return False
        could_be_text = self.b.text[0] in DASHES + "o"
        return not could_be_text or self.is_finished or bool(BULLET.match(self.lines[0].text))

    def _starts_with_label(self) -> bool:
        """A number or a "Table 2" can also just happen to open a line."""
        text = self.b.text
        if CAPTION.match(text) or SOURCE_NOTE.match(text):
            return self.is_finished
        if division_in(text) and _share(self.b, "bold") > NEARLY_ALL:
            return self.is_finished or not division_in(self.lines[0].text)
        if not (ENUMERATOR.match(text) or _starts_with_script(self.b)):
            return (self.ends_sentence or self.a.text.isupper()) and any(
                len(count.value) > 1 for count in _counts(self.b)
            )
        follows_item = self._is_item() and len(self.lines) == 1 and self.shift < _INDENT
        follows_item = follows_item and (not self.a.text[-1].islower() or self._is_in_turn())
        return (
            follows_item
            or self.ends_early
            or self.shift < -_INDENT
            or (self.ends_sentence and not text[0].isupper())
            or (self.a.text[-1] in ";；" and abs(self.shift) > _INDENT)
        )

    def _is_in_turn(self) -> bool:
        """Tells whether the line's number is a first one, or follows that of a line above."""
        above = self.stack[max(self.index - _LONGEST_ITEM, 0) : self.index]
        earlier = [count for line in above for count in _counts(line)]
        return any(c.value[-1] == 1 or any(map(c.follows, earlier)) for c in _counts(self.b))

    def _is_item(self) -> bool:
        text = self.lines[0].text
        return bool(ENUMERATOR.match(text) or BULLET.match(text))

    def _changes_type(self) -> bool:
        a, b, is_short = self.a, self.b, len(self.lines) < _PASSAGE
        last, first = a.words[-1], b.words[0]
        if last.tag != first.tag and "H" in (last.tag[:1], first.tag[:1]):
            return True
        if last.font == first.font:
            leaves_capitals = a.text.isupper() and not b.text.isupper()
            return leaves_capitals and is_short and self.ends_early and b.is_wordy
        if self._is_only_tinted():
            return False
        fonts_a, fonts_b = ({w.font for w in line.words if w.text[0].isalpha()} for line in (a, b))
        a_is_bold = _share(a, "bold") > NEARLY_ALL
        if fonts_a and fonts_b and not fonts_a & fonts_b:
            stands_out = (
                a_is_bold or _share(b, "bold") > NEARLY_ALL or last.font.colour != first.font.colour
            )
            return stands_out or self.ends_early or (is_short and not b.text[0].islower())
        if a_is_bold and not first.font.bold:
            return self.ends_early
        # The bold term of a glossary's entry; a few short labels and values stay together.
        has_term = first.font.bold and not last.font.bold and first.text[0].isupper()
        return has_term and self.is_finished and (a.is_wordy or b.is_wordy)

    def _is_only_tinted(self) -> bool:
        """A sentence goes on in another colour: a link, or the stressed words of a title."""
        last, first = self.a.words[-1], self.b.words[0]
        goes_on = bool(first.url) or first.text[0].islower()
        return goes_on and not self.ends_sentence and last.font.face == first.font.face

    def _changes_shape(self) -> bool:
        a, b, lines = self.a, self.b, self.lines
        starts_fresh = self.ends_early and not (b.text[0].islower() or b.text[0] == "(")
        if abs(self.shift) <= _INDENT:
            if len(lines) > 1 and b.left > lines[0].left + _INDENT * a.size and self._hangs():
                return False
            follows_title = len(lines) == 1 and b.is_wordy and width(b) > _UNDER_A_TITLE * width(a)
            return (self.ends_early and self.ends_sentence) or (starts_fresh and follows_title)
        if self._is_item() and self._hangs():
            return False
        is_centred = abs(centre_x(a) - centre_x(b)) < SPACE * a.size
        if is_centred or (abs(a.right - b.right) < FLUSH * a.size and abs(self.shift) > _SET_RIGHT):
            return (self.ends_early and self.ends_sentence) or (b.text[0], b.text[-1]) == ("(", ")")
        if self.shift > 0:
            return len(lines) > 1 or starts_fresh or self._is_first_line_indent()
        hangs = len(lines) > 1 and lines[1].left > lines[0].left + _INDENT * a.size
        return (
            hangs or self.ends_early or (self.ends_sentence and (len(lines) > 1 or self._is_item()))
        )

    def _hangs(self) -> bool:
        """Tells whether the line is indented under a full first line, or under an item's text."""
        first = self.lines[0]
        if self._is_item() and len(first.words) > 1:
            return abs(first.words[1].left - self.b.left) < FLUSH * first.size
        return first.is_wordy and self.b.left - first.left < _DEEPEST_INDENT * first.size

    def _hangs_under_item(self) -> bool:
        is_open = not self.ends_sentence and _share(self.a, "bold") < NEARLY_ALL
        return is_open and self._is_item() and self._hangs() and not _counts(self.b)

    def _is_first_line_indent(self) -> bool:
        b, later = self.b, self.stack[self.index + 1 : self.index + 2]
        if not later or not self.ends_sentence or self._is_item():
            return False
        return later[0].left < b.left - _INDENT * b.size and b.right > later[0].right - b.size


def _hanging_indent(stack: list[Segment]) -> float | None:
    """Where the later lines of each entry start, as in a list of references.

    An indented line that ends short, before one at the margin, cannot be a paragraph's first.
    """
    outdents = [
        (a, b) for a, b in pairwise(stack) if _INDENT < (a.left - b.left) / a.size < _DEEPEST_INDENT
    ]
    ends = [a.left for a, b in outdents if b.right - a.right > _DEEPEST_INDENT * a.size]
    if len(ends) < _FEWEST_ENTRIES or any(_runs_on(a, b) for a, b in outdents):
        return None
    usual = max(runs_of(ends, float, _FLUSH * stack[0].size), key=len)
    return usual[0] if len(usual) >= _FEWEST_ENTRIES else None


def _row_starts(lines: list[Segment]) -> set[Segment]:
    """Returns each short label that is drawn right before a text near its right, and that text."""
    return {
        line
        for a, b in pairwise(sorted(lines, key=lambda line: line.order))
        if (b.is_wordy or b.text[0].isdigit()) and abs(a.baseline - b.baseline) < FLUSH * a.size
        if max(width(a), b.left - a.right) < _WIDEST_LABEL * a.size and a.right < b.left
        if not (a.text[0].islower() or b.text[0].islower())
        for line in (a, b)
    }


def _measures(run_on: dict[Segment, Segment]) -> dict[int, float]:
    """Returns for each size the width of the narrowest column of running text."""
    widths: dict[int, list[float]] = defaultdict(list)
    for line in run_on.values():
        widths[round(line.size)].append(width(line))
    return {size: min(found) for size, found in widths.items()}


def _is_a_line_apart(a: Segment, b: Segment, measure: float) -> bool:
    """Tells whether `a` ends far short of the `measure`, as the lines of an address do."""
    is_short = width(a) + width(b.words[0]) < _AS_WIDE * measure
    return is_short and not (b.text[0].islower() or a.words[-1].font.bold or a.text[-1] == "-")


def _right_edge(stack: list[Segment], index: int) -> float:
    return max([line.right for line in stack[max(index - _PASSAGE, 0) : index + _PASSAGE]])


def _usual_pitches(run_on: dict[Segment, Segment]) -> dict[int, float]:
    """For each size, the distance between lines that plainly belong to one sentence."""
    seen = Counter(
        [(round(a.size), round(2 * (b.baseline - a.baseline))) for b, a in run_on.items()]
    )
    return {size: halves / 2 for (size, halves), _ in reversed(seen.most_common())}


def _counts(line: Segment) -> tuple[Count, ...]:
    return (
        ()
        if line.text[:2].islower() and line.text[:2].isalpha()
        else counts_of(number_in(line.text))
    )


def _is_rule(line: Segment) -> bool:
    return line.text[0] in "_=+" and len(line.text) > _SHORTEST_RULE and not line.text.strip("_=+-")


def _is_labelled(line: Segment) -> bool:
    text = line.text
    return len(text) < _LONGEST_LABELLED and text[-1] != "." and bool(_LABELLED.match(text))


def _runs_on(a: Segment, b: Segment) -> bool:
    first = b.text[0]
    is_caseless = first.isalpha() and not first.isupper() and a.words[-1].font == b.words[0].font
    return (
        (first.islower() or is_caseless or bool(IDEOGRAPH.match(first)))
        and not (a.text.isupper() and first.islower())
        and width(a) > _AS_WIDE * width(b)
        and width(a) > SHORT_LINE * a.size
        and not (patterns.ends_sentence(a.text) and not _ABBREVIATED.search(a.text[-_TAIL:]))
        and not ENUMERATOR.match(b.text)
        and not BULLET.match(b.text)
    )


def _share(line: Segment, trait: str) -> float:
    words = line.words[1:] if line.words[0].text.isdigit() and len(line.words) > 1 else line.words
    total = sum(len(word.text) for word in words)
    return sum(len(word.text) for word in words if getattr(word.font, trait)) / max(total, 1)


def _starts_with_script(line: Segment) -> bool:
    first = line.words[0]
    return (
        first.size < _SCRIPT * line.size
        and first.baseline < line.baseline - _SCRIPT_RISE * line.size
    )


def _ends_entry(line: Segment) -> bool:
    """Tells whether it ends in dot leaders, or in a page number or a price that is well apart."""
    words = line.words
    is_apart = len(words) > 1 and words[-1].left - words[-2].right > _PAGE_NUMBER_GAP * line.size
    return bool(
        patterns.LEADERS.search(line.text[-_ENTRY_TAIL:])
        or (
            is_apart
            and (is_page_number(words[-1].text) or patterns.PRICE.fullmatch(words[-1].text))
        )
    )
