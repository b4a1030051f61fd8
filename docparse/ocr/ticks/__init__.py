"""Puts ☒ or ☐ in place of a scan's check boxes and option buttons."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from docparse.ocr.crops import Pixels
from docparse.ocr.detection import DetectedLine
from docparse.ocr.recognition import LineReading, Token
from docparse.ocr.ticks.outlines import Outline, are_alike, find_outlines, side_of
from docparse.page import Box

_CHOICE_REACH = 5  # cap heights between a box and its choice
_ABOVE_BASELINE = 0.45  # cap heights, to the middle of a line
_LETTER = 1.3  # cap heights: a taller outline is no letter of its line
_PART_OF_A_LETTER = 0.7  # cap heights: so small an outline is a loop, as of an 8
_SLACK = 0.2  # of a box's side, by which a word's or a rule's edge may miss it
_RULE_SLACK = 0.5  # of a box's side, by which its sides may be found too long
_SURE = 0.85  # the likelihood of a word that is taken at its letters
_BLURRED = 6  # pixels: in so small a box, a mark and the outline's blur look alike
_LIKELY = 0.95  # the likelihood of the sign in a box that is larger than that
_DOUBTFUL = 0.75  # the likelihood of the sign in one that is not
_LIKE_A_BOX = re.compile(r"[\W_xXvVDOo0QUILJlNMKER8B口区回図]{0,3}")
_LIKE_A_TICK = re.compile(r"[\W_xXvVyY]*")
_BOX_AND_WORD = re.compile("^[OD0Q][A-Z][a-z]|[a-z][OD0]$")
_WORD = re.compile(r"[^\W\d_]{3}")
_IDEOGRAPHS = re.compile("[\u2e80-\ud7a3]")


class _Text:
    """The readings of a page, to be looked up by place."""

    def __init__(self, readings: list[LineReading]) -> None:
        self._readings = readings
        self._sides = np.array([reading.line.box for reading in readings]).reshape(-1, 4).T

    def words(self) -> Iterator[Box]:
        """Gives the places of the words, but for an end at which a box may have been misread."""
        for reading, (_, top, _, bottom) in zip(
            self._readings, self._sides.T.tolist(), strict=True
        ):
            end = _LETTER * reading.line.cap
            for token in reading.tokens:
                if _WORD.search(text := token.text):
                    is_whole = token.likelihood > _SURE and not _BOX_AND_WORD.search(text)
                    left = token.left + end * (not (is_whole and text[0].isalpha()))
                    yield Box(left, top, token.right - end * (not is_whole), bottom)

    def touching(self, box: Box) -> list[LineReading]:
        left, top, right, bottom = self._sides
        near = (left < box.right) & (box.left < right) & (top < box.bottom) & (box.top < bottom)
        return [self._readings[index] for index in np.flatnonzero(near)]

    def crossing(self, box: Box) -> list[LineReading]:
        """Finds those whose small letters run through `box`."""
        x = (box.left + box.right) / 2
        return [
            reading
            for reading in self.touching(box._replace(left=box.left + 1, right=box.right - 1))
            if box.top
            < reading.line.baseline_at(x) - _ABOVE_BASELINE * reading.line.cap
            < box.bottom
        ]


def with_ticks(
    page: Pixels,
    readings: list[LineReading],
    rules: list[Box],
    cap: float,
    read: Callable[[list[DetectedLine]], list[LineReading]],
) -> tuple[list[LineReading], list[Box]]:
    """Gives the readings and rules, with a sign for each box in place of what it was taken for."""
    text = _Text(readings)
    outlines = find_outlines(page, cap, list(text.words()), partial(_is_no_text, text))
    if not (ticks := [one for one in outlines if _has_choice(one, outlines, text, cap)]):
        return readings, rules
    boxes: dict[int, list[Box]] = {}
    for tick in ticks:
        for reading in text.crossing(tick.box):
            boxes.setdefault(id(reading), []).append(tick.box)
    parts = [part for r in readings if id(r) in boxes for part in _around(r, sorted(boxes[id(r)]))]
    again = read([part.line for part in parts])
    # What no longer reads without its box stays as it was first read.
    kept = [r for r in readings if id(r) not in boxes]
    kept += [new if new.tokens else old for old, new in zip(parts, again, strict=True)]
    kept = [reading for reading in kept if reading.tokens]
    signs = list(map(partial(_as_reading, _Text(kept), cap), ticks))
    sides = [rule for rule in rules if _is_side(rule, [tick.box for tick in ticks])]
    return _rejoined(kept, sides, cap, read) + signs, [rule for rule in rules if rule not in sides]


def _is_side(rule: Box, boxes: list[Box]) -> bool:
    """Whether a rule is the side of a box, or the sides of several that stand one under another."""
    if any(_holds(box, rule) for box in boxes):
        return True
    along = [
        box
        for box in boxes
        if min(abs(rule.left - box.left), abs(rule.right - box.right)) < _SLACK * side_of(box)
        and rule.top < box.bottom
        and box.top < rule.bottom
    ]
    return (
        len(along) > 1 and 2 * sum(box.bottom - box.top for box in along) > rule.bottom - rule.top
    )


def _rejoined(
    readings: list[LineReading],
    sides: list[Box],
    cap: float,
    read: Callable[[list[DetectedLine]], list[LineReading]],
) -> list[LineReading]:
    """Reads as one each line that was cut up where the `sides` passed for a table's rules."""

    def is_cut(line: DetectedLine) -> bool:
        level = (side for side in sides if side.top < line.box.top < line.box.bottom < side.bottom)
        return any(abs(side.left - wall) < cap / 2 for side in level for wall in line.cell_edges)

    runs: list[list[LineReading]] = []
    for part in sorted((r for r in readings if is_cut(r.line)), key=lambda r: r.line.left):
        for run in runs:
            last, x = run[-1].line, part.line.left
            if x - last.right < cap and abs(last.baseline_at(x) - part.line.baseline_at(x)) < cap:
                run.append(part)
                break
        else:
            runs.append([part])
    if not (runs := [run for run in runs if len(run) > 1]):
        return readings
    cut = {id(part) for run in runs for part in run}
    return [r for r in readings if id(r) not in cut] + read([_whole(run) for run in runs])


def _whole(parts: list[LineReading]) -> DetectedLine:
    first, last = parts[0].line, parts[-1].line
    xs, ys = np.r_[first.xs, last.xs], np.r_[first.ys, last.ys]
    return replace(first, xs=xs, ys=ys, cell_edges=(first.cell_edges[0], last.cell_edges[1]))


def _is_no_text(text: _Text, outline: Outline) -> bool:
    """Whether what was read there is no more than a box or its mark would be read as."""
    box, slack = outline.box, _SLACK * side_of(outline.box)
    if any(
        r.letters > 1 and side_of(box) < _PART_OF_A_LETTER * r.line.cap
        for r in text.touching(outline.inside)
    ):
        return False
    for reading in text.crossing(box):
        is_letter_sized = box.bottom - box.top < _LETTER * reading.line.cap
        for token in reading.tokens:
            if token.right < box.left + slack or token.left > box.right - slack:
                continue
            before, after = token.left < box.left - 2 * slack, token.right > box.right + 2 * slack
            is_sure = token.likelihood > _SURE
            if before or after:
                edge = token.text[0 if after else -1]
                is_word = edge.isalnum() and not _BOX_AND_WORD.search(token.text)
                is_word &= is_sure or not outline.is_closed or outline.is_round
                is_text = (is_letter_sized and is_word) or (
                    before and after and (is_sure or is_letter_sized or token.text.isalpha())
                )
            elif token.left > box.left + slack / 2 and token.right < box.right - slack / 2:
                is_text = is_sure and not _LIKE_A_TICK.fullmatch(token.text)  # a number in a frame
            else:
                is_text = is_sure and not _LIKE_A_BOX.fullmatch(token.text)
                is_text |= not outline.is_closed and sum(map(str.isalnum, token.text)) > 1
            if is_text or (_IDEOGRAPHS.search(token.text) and token.text[0] != "口"):
                return False
    return True


def _has_choice(outline: Outline, outlines: list[Outline], text: _Text, cap: float) -> bool:
    """Whether words stand beside a box or just above it. In a grid, they may be far away."""
    box, has_peers = outline.box, sum(are_alike(outline, other) for other in outlines) > 1
    reach = np.inf if has_peers and not outline.is_round else _CHOICE_REACH * cap
    row = box._replace(left=box.left - reach, right=box.right + reach)
    near = text.touching(row) + text.touching(box._replace(top=box.top - side_of(box)))
    is_in_word = any(
        len(t.text) > 2 and t.left < box.right and t.right > box.left
        for r in text.crossing(box)
        for t in r.tokens
    )
    if not has_peers and (outline.is_round or is_in_word or side_of(box) < cap):
        return False  # alone, it is likelier to be a letter
    return any(reading.letters > 1 for reading in near)


def _around(reading: LineReading, boxes: list[Box]) -> Iterator[LineReading]:
    """Yields the stretches of a line between the boxes on it, each with its first reading."""
    line = reading.line
    starts = [line.cell_edges[0], *(box.right + 1 for box in boxes)]
    ends = [*(box.left - 1 for box in boxes), line.cell_edges[1]]
    for start, end in zip(starts, ends, strict=True):
        left, right = max(start, line.left), min(end, line.right)
        own = [t for t in reading.tokens if min(t.right, right) - max(t.left, left) > line.cap / 2]
        if own:
            part = line.part(max(left, own[0].left - 1), min(right, own[-1].right + 1))
            words = [t._replace(text=t.text.lstrip("□"), left=max(t.left, left)) for t in own]
            words = [t for t in words if t.text.isalpha() and len(t.text) > 1 and t.right < end]
            yield LineReading(replace(part, cell_edges=(start, end)), words)


def _as_reading(text: _Text, cap: float, tick: Outline) -> LineReading:
    """Sets the sign on the line of the nearest text, and in its size."""
    box = tick.box
    baseline = (box.top + box.bottom) / 2 + _ABOVE_BASELINE * cap
    row = box._replace(left=box.left - _CHOICE_REACH * cap, right=box.right + _CHOICE_REACH * cap)
    if beside := [reading.line for reading in text.crossing(row)]:
        line = min(beside, key=lambda line: max(line.left - box.right, box.left - line.right))
        if abs(line.baseline_at(box.left) - baseline) < cap / 2:
            baseline, cap = line.baseline_at(box.left), line.cap
    xs, ys = np.array([box.left, box.right], np.float32), np.full(2, baseline, np.float32)
    likelihood = _LIKELY if side_of(tick.inside) > _BLURRED else _DOUBTFUL
    return LineReading(
        DetectedLine(xs, ys, cap), [Token(tick.sign, box.left, box.right, likelihood)]
    )


def _holds(box: Box, rule: Box) -> bool:
    slack = _RULE_SLACK * side_of(box)
    sides = (
        rule.left - box.left,
        rule.top - box.top,
        box.right - rule.right,
        box.bottom - rule.bottom,
    )
    return min(sides) >= -slack
