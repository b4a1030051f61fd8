"""Lines to paragraphs: stacked by position, then cut where a reader would see a new one start."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from docparse.layout import patterns
from docparse.layout.geometry import Shelves, centre, overlap_across, width
from docparse.layout.prose import LONGEST_PITCH
from docparse.layout.segments import Segment
from docparse.page import Box

_INDENT = 0.55  # in font sizes


@dataclass
class Paragraph:
    lines: list[Segment]
    column_right: float
    hard_breaks: list[int] = field(default_factory=list)


def find_paragraphs(
    lines: list[Segment], level_rules: Shelves[Box], is_recognised: bool, has_code: bool
) -> list[Paragraph]:
    stacks = _stacks(lines, level_rules, size_tolerance=0.2 if is_recognised else 0.06)
    pitches = _usual_pitches(stacks)
    return [part for stack in stacks for part in _Cutter(stack, pitches, has_code).paragraphs()]


def _stacks(
    lines: list[Segment], rules: Shelves[Box], size_tolerance: float
) -> list[list[Segment]]:
    nearby = Shelves(lines)
    below: dict[Segment, Segment] = {}
    for line in lines:
        size = line.size
        near = nearby.touching(
            line.left - size,
            line.bottom,
            line.right + 2 * size,
            line.baseline + (LONGEST_PITCH - 0.7) * size,
        )
        near = [
            other
            for other in near
            if other.baseline > line.baseline + 0.6 * size
            and (overlap_across(line, other) > 0 or abs(other.left - line.left) < 4 * size)
        ]
        if not near:
            continue
        after = min(near, key=lambda other: other.baseline)
        level = [other for other in near if other.baseline < after.baseline + 0.5 * size]
        if len(level) > 1 or abs(after.size - size) > size_tolerance * size:
            continue
        between = rules.touching(
            line.left, line.baseline + 0.1 * size, line.right, after.top + 0.1 * size
        )
        if not any(width(rule) > 0.9 * min(width(line), width(after)) for rule in between):
            below[line] = after
    above: dict[Segment, list[Segment]] = {}
    for line, after in below.items():
        above.setdefault(after, []).append(line)
    onward = {}
    for after, uppers in above.items():
        uppers.sort(key=lambda line: -line.baseline)
        if len(uppers) == 1 or uppers[0].baseline > uppers[1].baseline + 0.5 * after.size:
            onward[uppers[0]] = after
    continuing = set(onward.values())
    stacks = [[line] for line in lines if line not in continuing]
    for stack in stacks:
        while stack[-1] in onward:
            stack.append(onward[stack[-1]])
    return stacks


def _usual_pitches(stacks: list[list[Segment]]) -> dict[int, float]:
    """For each size, the distance between lines that plainly belong to one sentence."""
    seen: dict[int, Counter[float]] = {}
    for stack in stacks:
        for a, b in pairwise(stack):
            if _runs_on(a, b):
                pitch = round((b.baseline - a.baseline) * 2) / 2
                seen.setdefault(round(a.size), Counter())[pitch] += 1
    return {size: pitches.most_common(1)[0][0] for size, pitches in seen.items()}


def _runs_on(a: Segment, b: Segment) -> bool:
    first = b.text[0]
    return (
        (first.islower() or bool(patterns.IDEOGRAPH.match(first)))
        and width(a) > 0.8 * width(b)
        and width(a) > 8 * a.size
        and not patterns.SENTENCE_END.search(a.text[-12:])
        and not patterns.ENUMERATOR.match(b.text)
        and not patterns.BULLET.match(b.text)
    )


def _share(line: Segment, trait: str) -> float:
    words = line.words[1:] if line.words[0].text.isdigit() and len(line.words) > 1 else line.words
    total = sum(len(word.text) for word in words)
    return sum(len(word.text) for word in words if getattr(word.font, trait)) / max(total, 1)


class _Cutter:
    def __init__(self, stack: list[Segment], pitches: dict[int, float], has_code: bool) -> None:
        self._stack, self._pitches, self._has_code = stack, pitches, has_code

    def paragraphs(self) -> list[Paragraph]:
        stack = self._stack
        found = [Paragraph([stack[0]], self._right_edge(0))]
        for index, (a, b) in enumerate(pairwise(stack), 1):
            current, right = found[-1], self._right_edge(index)
            ends_early = right - a.right > width(b.words[0]) + 1.2 * a.size
            if self._starts_paragraph(index, current, ends_early):
                found.append(Paragraph([b], right))
                continue
            if ends_early and not b.text[0].islower() and right - a.right > 0.3 * (right - a.left):
                current.hard_breaks.append(len(current.lines))
            current.lines.append(b)
            current.column_right = right
        return found

    def _right_edge(self, index: int) -> float:
        return max([line.right for line in self._stack[max(index - 3, 0) : index + 3]])

    def _starts_paragraph(self, index: int, current: Paragraph, ends_early: bool) -> bool:
        a, b = self._stack[index - 1], self._stack[index]
        size = a.size
        if self._has_code and (current.lines[0].words[-1].font.mono or b.words[-1].font.mono):
            in_code = [
                _share(line, "mono") > 0.9 or line.text.isdigit()
                for line in (current.lines[0], a, b)
            ]
            if all(in_code):
                return False
            if in_code[0] or (in_code[2] and (ends_early or a.text.endswith(":"))):
                return True
        if (
            self._is_spaced(index)
            or patterns.LEADERS.search(a.text[-24:])
            or _ends_in_page_number(a)
        ):
            return True
        ended = bool(patterns.SENTENCE_END.search(a.text[-12:]))
        if patterns.BULLET.match(b.text) and (
            b.text[0] not in "–—-o"
            or ended
            or ends_early
            or patterns.BULLET.match(current.lines[0].text)
        ):
            return True
        if _runs_on(a, b) and not ends_early:
            return False
        if self._changes_type(a, b, current, ends_early):
            return True
        hangs = patterns.ENUMERATOR.match(current.lines[0].text) or patterns.BULLET.match(
            current.lines[0].text
        )
        if patterns.ENUMERATOR.match(b.text) or _starts_with_script(b):
            outdented = b.left < a.left - _INDENT * size
            if (
                outdented
                or ends_early
                or (ended and not b.text[0].isupper())
                or (hangs and len(current.lines) == 1 and b.left < a.left + _INDENT * size)
            ):
                return True
        if (patterns.CAPTION.match(b.text) or patterns.SOURCE_NOTE.match(b.text)) and (
            ended or ends_early
        ):
            return True
        shift = (b.left - a.left) / size
        if abs(shift) > _INDENT and (
            abs(centre(a) - centre(b)) < 0.3 * size
            or (abs(a.right - b.right) < 0.2 * size and abs(shift) > 5)
        ):
            return (ended and ends_early) or (b.text[0] == "(" and b.text[-1] == ")")
        if shift > _INDENT:
            return (
                len(current.lines) > 1
                or (ends_early and not b.text[0].islower())
                or (ended and not hangs and self._is_first_line_indent(index))
            )
        if shift < -_INDENT:
            return (
                (len(current.lines) > 1 and (ended or ends_early or self._hangs(current)))
                or ends_early
                or bool(hangs and ended)
            )
        return ends_early and (
            ended
            or (
                width(b) > 1.5 * width(a)
                and b.is_wordy
                and len(current.lines) == 1
                and not b.text[0].islower()
            )
        )

    @staticmethod
    def _hangs(current: Paragraph) -> bool:
        return current.lines[1].left > current.lines[0].left + _INDENT * current.lines[0].size

    def _is_first_line_indent(self, index: int) -> bool:
        b, after = self._stack[index], self._stack[index + 1 : index + 2]
        return (
            bool(after)
            and after[0].left < b.left - _INDENT * b.size
            and b.right > after[0].right - b.size
        )

    def _is_spaced(self, index: int) -> bool:
        stack = self._stack
        a, b = stack[index - 1], stack[index]
        pitch = b.baseline - a.baseline
        beside = [
            y.baseline - x.baseline
            for x, y in pairwise(stack[max(index - 2, 0) : index + 2])
            if x is not a
        ]
        if _runs_on(a, b):
            return pitch > 1.6 * min(beside, default=pitch)
        if beside and pitch > min(beside) * 1.15 + 0.1 * a.size:
            return True
        usual = self._pitches.get(round(a.size), 1.4 * a.size)
        if pitch <= usual * 1.15 + 0.1 * a.size:
            return False
        is_full = a.right > self._right_edge(index) - 3 * a.size and a.is_wordy
        return not (is_full and beside and not patterns.SENTENCE_END.search(a.text[-12:]))

    @staticmethod
    def _changes_type(a: Segment, b: Segment, current: Paragraph, ends_early: bool) -> bool:
        last, first = a.words[-1], b.words[0]
        if last.tag != first.tag and "H" in (last.tag[:1], first.tag[:1]):
            return True
        if last.font == first.font:
            return (
                ends_early
                and a.text.isupper()
                and not b.text.isupper()
                and b.is_wordy
                and len(current.lines) < 3
            )
        fonts_a, fonts_b = ({w.font for w in line.words if w.text[0].isalpha()} for line in (a, b))
        if fonts_a and fonts_b and not fonts_a & fonts_b:
            return (
                ends_early
                or _share(a, "bold") > 0.9
                or _share(b, "bold") > 0.9
                or last.font.colour != first.font.colour
                or (len(current.lines) < 3 and not b.text[0].islower())
            )
        ended = ends_early or bool(patterns.SENTENCE_END.search(a.text[-12:]))
        is_entry = a.is_wordy or b.is_wordy  # unlike a few short lines of labels and values
        return (
            ended
            and is_entry
            and first.font.bold
            and not last.font.bold
            and first.text[0].isupper()
        ) or (ends_early and _share(a, "bold") > 0.9 and not first.font.bold)


def _starts_with_script(line: Segment) -> bool:
    first = line.words[0]
    return first.size < 0.88 * line.size and first.baseline < line.baseline - 0.15 * line.size


def _ends_in_page_number(line: Segment) -> bool:
    words = line.words
    return (
        len(words) > 1
        and words[-1].left - words[-2].right > 1.5 * line.size
        and patterns.PAGE_NUMBER.fullmatch(words[-1].text) is not None
    )
