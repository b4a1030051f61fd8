"""Decides whether a line goes on with the paragraph above it, or starts another."""

import re
from itertools import pairwise

from docparse.language.labels import division_in, is_caption_or_source, is_page_number
from docparse.language.scripts import IDEOGRAPH, UNSPACED
from docparse.language.units import names_a_scale
from docparse.language.words import mentions
from docparse.layout import patterns
from docparse.layout.geometry import centre_x, width
from docparse.layout.markers import BULLET, DASHES, ENUMERATOR, Count, counts_of, number_in
from docparse.layout.measures import (
    DEEPEST_INDENT,
    FLUSH,
    LONG_LINE,
    NEARLY_ALL,
    SHORT_LINE,
    SPACE,
    TOUCHING,
)
from docparse.layout.survey.segments import Segment
from docparse.layout.typography import (
    AS_WIDE,
    BLANK_LINE,
    DEEPEST_FIRST_INDENT,
    INDENT,
    PASSAGE,
    SCRIPT,
    TAB_GAP,
)

_LABELLED = re.compile(r"[A-ZÀ-Ý][^\d:.]{1,28}\.?: \S")
_ABBREVIATED = re.compile(r"\.\w\.$|\b(?:[A-Z][a-z]{1,3}|etc|al)\.$")
_TYPED_RULE = re.compile(r"[_=+][_=+-]{12,}")
_LONGEST_ITEM = 30  # lines that are searched for the number before
_SHORT_END = 6  # characters at a line's end that are searched for an abbreviation
_ENTRY_TAIL = 30  # characters at a line's end that are searched for leaders
_LONGEST_LABELLED = 48  # characters in a line of `Label: value`
_ROOM_FOR_A_WORD = 1.2  # font sizes that a word needs beyond its own width
_THAI_WORD = 5  # font sizes that a long word takes, where words have no spaces between them
_USUAL_PITCH = 1.4  # font sizes between baselines, where the page does not show its own
_TITLE_PITCH = 1.55  # font sizes between the baselines of a title
_RAGGED = 3  # font sizes by which a full line may fall short of its column
_SET_RIGHT = 5  # font sizes by which the starts of right-aligned lines differ
_SCRIPT_RISE = 0.15  # font sizes by which a note's mark is raised
_WIDER = 1.15  # times the usual pitch: more is the space between paragraphs
_TALL_LINE = 1.4  # times the usual pitch, within an unfinished sentence
_UNDER_A_TITLE = 1.5  # times a plain title's width, for the text under it


class Seam:
    """The place between line `a`, which ends `lines` so far, and line `b` below it in `stack`.

    `hanging` is where the later lines of the stack's entries start, if they hang.
    """

    def __init__(
        self,
        stack: list[Segment],
        index: int,
        lines: list[Segment],
        hanging: float | None,
        is_run_on: bool,
    ) -> None:
        a, b = stack[index - 1], stack[index]
        self.stack, self.index, self.lines, self.a, self.b = stack, index, lines, a, b
        self.right = right_edge(stack, index)
        self.ends_early = has_room(a, b, self.right)
        self.ends_sentence = not is_run_on and patterns.ends_sentence(a.text)
        self.is_finished = self.ends_early or self.ends_sentence
        self.is_run_on = is_run_on
        self.shift = (b.left - a.left) / a.size
        self.a_hangs = hanging is not None and abs(a.left - hanging) < FLUSH * a.size
        self.b_hangs = hanging is not None and abs(b.left - hanging) < FLUSH * b.size

    def starts_paragraph(self, pitches: dict[int, float]) -> bool:
        """Weighs the signs, the surest first. `pitches` are the page's usual ones, by size."""
        a, b = self.a, self.b
        if self._lists_values():
            return False
        if self.shift > DEEPEST_FIRST_INDENT and b.text.isdigit():
            return True  # the page's number
        if self._is_spaced(pitches) or ends_entry(a) or self._starts_with_bullet():
            return True
        if self._is_unit() or self._counts_on() or self._ends_by_tags():
            return True
        if _TYPED_RULE.fullmatch(b.text) or (self.a_hangs and self.shift < -INDENT):
            return True
        if self.b_hangs and len(self.lines) == 1:
            return self.ends_early and self._changes_type()
        if not self.ends_early and (self.is_run_on or self._hangs_under_item()):
            return False
        return self._changes_type() or self._starts_with_label() or self._changes_shape()

    def _counts_on(self) -> bool:
        """Tells whether the line opens with the next number, or a first one under a short item."""
        b = self.b
        if not (own := _counts(b)):
            return False
        above = self.stack[max(self.index - _LONGEST_ITEM, 0) : self.index]
        flush = [line for line in above if abs(b.left - line.left) < INDENT * b.size]
        if self.a in flush and _counts(self.a) and any(count.value == (1,) for count in own):
            return True
        return any(count.follows(last) for line in flush for last in _counts(line) for count in own)

    def _ends_by_tags(self) -> bool:
        """Tells whether the file's tags part the lines, after a sentence or at a heading."""
        last, first = self.a.words[-1], self.b.words[0]
        is_heading = last.tag != first.tag and "H" in (last.tag[:1], first.tag[:1])
        return is_heading or (self.ends_sentence and is_tagged_apart(self.a, self.b))

    def _is_unit(self) -> bool:
        """Tells whether the line is the unit under a statement's title: `(In millions)`."""
        text = self.b.text
        is_aside = text[0] == "(" != self.lines[0].text[0] and patterns.ASIDE.fullmatch(text)
        return bool(is_aside and (names_a_scale(text) or mentions(text, "unaudited")))

    def _lists_values(self) -> bool:
        """Tells whether both are short lines of `Label: value`, which stay together."""
        a, b = self.a, self.b
        is_close = b.baseline - a.baseline < BLANK_LINE * a.size
        return is_close and all(
            len(s.text) < _LONGEST_LABELLED and s.text[-1] != "." and is_labelled(s) for s in (a, b)
        )

    def _is_spaced(self, pitches: dict[int, float]) -> bool:
        """Tells whether the gap is wider than those next to it, or than the page's usual one."""
        a, pitch = self.a, self.b.baseline - self.a.baseline
        near = pairwise(self.stack[max(self.index - 2, 0) : self.index + 2])
        beside = [y.baseline - x.baseline for x, y in near if x is not a]
        if self.is_run_on:
            return pitch > BLANK_LINE * min(beside, default=pitch)
        is_open = width(a) > LONG_LINE * a.size and not self.is_finished and len(self.lines) > 1
        if beside and is_wider(pitch, min(beside), a.size):
            return not is_open or pitch > _TALL_LINE * min(beside)  # scripts push lines apart
        # A centred title's lines often stand further apart than the body's.
        is_title = not a.is_wordy or a.text.isupper() or a.words[-1].font.bold
        is_title &= is_centred(a, self.b)
        usual = pitches.get(round(a.size), _USUAL_PITCH * a.size)
        if is_title and not self.ends_sentence:
            usual = _TITLE_PITCH * a.size
        is_full = a.right > self.right - _RAGGED * a.size and a.is_wordy
        goes_on = is_full and bool(beside) and not self.ends_sentence
        return is_wider(pitch, usual, a.size) and not goes_on

    def _starts_with_bullet(self) -> bool:
        if not BULLET.match(self.b.text):
            return False
        could_be_text = self.b.text[0] in DASHES + "o"
        return not could_be_text or self.is_finished or bool(BULLET.match(self.lines[0].text))

    def _starts_with_label(self) -> bool:
        """Tells a number or a "Table 2" that opens a block from one that a sentence wraps at."""
        text = self.b.text
        if is_caption_or_source(text):
            return self.is_finished
        if division_in(text) and (is_bold(self.b) or (self.ends_early and self.ends_sentence)):
            return True
        if ENUMERATOR.match(text) or _starts_with_script(self.b):
            is_after_text = self.is_finished and (self.ends_early or not text[0].isupper())
            return is_after_text or self.shift < -INDENT or self.a.text[-1] in ";；"
        is_after_title = self.is_finished or self.a.text.isupper()
        return is_after_title and any(len(count.value) > 1 for count in _counts(self.b))

    def _is_item(self) -> bool:
        text = self.lines[0].text
        return bool(ENUMERATOR.match(text) or BULLET.match(text))

    def _changes_type(self) -> bool:
        """Tells whether a title ends or begins here, by its font, colour or capitals."""
        a, b = self.a, self.b
        last, first = a.words[-1].font, b.words[0].font
        if last == first:
            return self.ends_early and b.is_wordy and _is_stressed(a) and not _is_stressed(b)
        goes_on = b.text[0].islower() or bool(b.words[0].url)
        if goes_on and not self.ends_sentence and last.face == first.face:
            return False  # only the colour changes: a link, or the stressed words of a title
        fonts_a, fonts_b = ({w.font for w in line.words if w.text[0].isalpha()} for line in (a, b))
        if fonts_a and fonts_b and not fonts_a & fonts_b:
            is_title = is_bold(a) or is_bold(b) or not (a.is_wordy or goes_on)
            return is_title or self.ends_early or last.colour != first.colour
        if is_bold(a):
            return self.ends_early
        # The bold term of a glossary's entry.
        return first.bold and not last.bold and self.is_finished and not b.text[0].islower()

    def _changes_shape(self) -> bool:
        """Tells whether the lines' edges show a new paragraph."""
        a, b, lines = self.a, self.b, self.lines
        starts_fresh = self.ends_early and not (b.text[0].islower() or b.text[0] == "(")
        if abs(self.shift) <= INDENT:
            if b.left > lines[0].left + INDENT * a.size:
                return False
            follows_title = len(lines) == 1 and b.is_wordy and width(b) > _UNDER_A_TITLE * width(a)
            return (self.ends_early and self.ends_sentence) or (starts_fresh and follows_title)
        if self._is_item() and self._hangs():
            return False
        is_set_right = abs(a.right - b.right) < FLUSH * a.size and abs(self.shift) > _SET_RIGHT
        if is_set_right or is_centred(a, b):
            return (self.ends_early and self.ends_sentence) or (b.text[0], b.text[-1]) == ("(", ")")
        if self.shift > 0:
            return len(lines) > 1 or starts_fresh or self._is_first_line_indent()
        hangs = len(lines) > 1 and lines[1].left > lines[0].left + INDENT * a.size
        is_stub = len(lines) > 1 and b.text[-1] == ":" and not b.is_wordy
        return hangs or is_stub or self.ends_early or (self.ends_sentence and self._is_item())

    def _hangs(self) -> bool:
        """Tells whether the line starts under the text of the paragraph's item."""
        first = self.lines[0]
        if len(first.words) == 1:
            return self.b.left - first.left < DEEPEST_INDENT * first.size
        return abs(first.words[1].left - self.b.left) < FLUSH * first.size

    def _hangs_under_item(self) -> bool:
        return not self.ends_sentence and self._is_item() and self._hangs() and not is_bold(self.a)

    def _is_first_line_indent(self) -> bool:
        later = self.stack[self.index + 1 : self.index + 2]
        is_indented = bool(later) and later[0].left < self.b.left - INDENT * self.b.size
        return self.ends_sentence and is_indented


def right_edge(stack: list[Segment], index: int) -> float:
    """Returns where the column ends, by the lines round the one at `index`."""
    return max([line.right for line in stack[max(index - PASSAGE, 0) : index + PASSAGE]])


def has_room(a: Segment, b: Segment, right: float) -> bool:
    """Tells whether the first word of `b` would have fitted after `a`, left of `right`."""
    word = width(b.words[0])
    if UNSPACED.match(b.text) or IDEOGRAPH.match(b.words[0].text[-1]):  # it could have been broken
        word = min(word, b.size * (2 if IDEOGRAPH.search(b.words[0].text) else _THAI_WORD))
    return right - a.right > word + _ROOM_FOR_A_WORD * a.size


def is_centred(a: Segment, b: Segment) -> bool:
    """Tells whether two lines have one centre, though they start apart."""
    is_shifted = abs(a.left - b.left) > TOUCHING * a.size
    return is_shifted and abs(centre_x(a) - centre_x(b)) < SPACE * a.size


def is_tagged_apart(a: Segment, b: Segment) -> bool:
    """Tells whether the file's tags put the end of `a` and the start of `b` in two elements."""
    return a.words[-1].element is not b.words[0].element


def is_wider(pitch: float, usual: float, size: float) -> bool:
    """Tells whether a distance between baselines is visibly more than the `usual` one."""
    return pitch > usual * _WIDER + TOUCHING * size


def runs_on(a: Segment, b: Segment) -> bool:
    """Tells whether `a` is a full line whose sentence plainly goes on in `b`."""
    first = b.text[0]
    is_caseless = first.isalpha() and not first.isupper() and a.words[-1].font == b.words[0].font
    is_caseless |= bool(IDEOGRAPH.match(first))
    is_mid_list = (
        a.text[-1] == "," and width(a) > LONG_LINE * a.size and not has_room(a, b, b.right)
    )
    return (
        (first.islower() or is_mid_list or (is_caseless and not has_room(a, b, b.right)))
        and not (a.text.isupper() and first.islower())
        and width(a) > max(AS_WIDE * width(b), SHORT_LINE * a.size)
        and not (patterns.ends_sentence(a.text) and not _ABBREVIATED.search(a.text[-_SHORT_END:]))
        and not ENUMERATOR.match(b.text)
        and not BULLET.match(b.text)
    )


def is_labelled(line: Segment) -> bool:
    """Tells whether the line opens as `Label: value` does."""
    return _LABELLED.match(line.text) is not None


def ends_entry(line: Segment) -> bool:
    """Tells whether it ends in dot leaders, or in a page number or a price that is well apart."""
    if patterns.LEADERS.search(line.text[-_ENTRY_TAIL:]):
        return True
    last = line.words[-1].text
    return ends_apart(line) and bool(is_page_number(last) or patterns.PRICE.fullmatch(last))


def ends_apart(line: Segment) -> bool:
    """Tells whether a tab sets off the line's last word."""
    words = line.words
    return len(words) > 1 and words[-1].left - words[-2].right > TAB_GAP * line.size


def _counts(line: Segment) -> tuple[Count, ...]:
    start = line.text[:2]
    return () if start.islower() and start.isalpha() else counts_of(number_in(line.text))


def is_bold(line: Segment) -> bool:
    """Tells whether nearly all of it is bold, its number aside."""
    words = line.words[1:] if line.words[0].text.isdigit() and len(line.words) > 1 else line.words
    bold = sum(len(word.text) for word in words if word.font.bold)
    return bold > 0 and bold > NEARLY_ALL * sum(len(word.text) for word in words)


def _is_stressed(line: Segment) -> bool:
    return line.text.isupper() or all("underline" in word.marks for word in line.words[-2:])


def _starts_with_script(line: Segment) -> bool:
    first = line.words[0]
    rise = line.baseline - first.baseline
    return first.size < SCRIPT * line.size and rise > _SCRIPT_RISE * line.size
