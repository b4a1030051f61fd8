"""Displays whose glyphs could not be read, as in a scan: their pieces, gathered into one block."""

import re

from docparse.layout import patterns
from docparse.layout.geometry import BoxIndex, around, clusters, grown, overlap_down, runs_of
from docparse.layout.survey.segments import Segment, joined

_RELATION = re.compile("[=≤≥≈≡∼∝<>→∑∫∈]")
_WORD = re.compile(r"[^\W\d_]{4,}")
_LEFT_SIDE = 20  # characters
_FUNCTIONS = frozenset("sinh cosh tanh argmax argmin where with otherwise const diag".split())
# In font sizes:
_REACH_ACROSS, _REACH_DOWN, _INSET = 0.8, 0.25, 0.4
_FURTHEST_NUMBER, _LINE_STEP = 25, 0.9
_MOST_WORDS_BESIDE, _MANY_WORDS = 3, 6  # counts
_LONGEST = 200  # in characters
_FULL_SIZE = 0.85  # ratios of sizes


def find_loose_displays(segments: list[Segment], prose: dict[Segment, int]) -> list[list[Segment]]:
    loose = [segment for segment in segments if segment not in prose]
    if not any(_RELATION.search(s.text) and _could_be_mathematics(s) for s in loose):
        return []
    pieces = list(filter(_could_be_mathematics, loose))
    chosen = set(pieces)
    text = BoxIndex(segment for segment in segments if segment not in chosen)
    numbers = [s for s in pieces if patterns.EQUATION_NUMBER.fullmatch(s.text)]
    padded = {
        grown(s, _REACH_ACROSS * s.size, _REACH_DOWN * s.size): s
        for s in pieces
        if s not in numbers
    }
    formulas = []
    for _, members in clusters(list(padded), gap=0):
        parts = [padded[member] for member in members]
        box, size = around(parts), max(part.size for part in parts)
        if not any(_RELATION.search(part.text) for part in parts):
            continue
        beside = text.touching(
            box.left - _REACH_ACROSS * size,
            box.top + _INSET * size,
            box.right + _REACH_ACROSS * size,
            box.bottom - _INSET * size,
        )
        if any(other.is_wordy or len(other.words) > _MOST_WORDS_BESIDE for other in beside):
            continue
        level = [
            n
            for n in numbers
            if overlap_down(n, box) > 0
            and 0 < n.left - box.right < _FURTHEST_NUMBER * size
            and not text.touching(box.right + 1, n.top + 2, n.left, n.bottom - 2)
        ]
        if level or any(map(_has_math_font, parts)):
            numbers = [number for number in numbers if number not in level]
            formulas.append(parts + level)
    return formulas


def formula_lines(parts: list[Segment]) -> list[Segment]:
    size = max(part.size for part in parts)
    return [joined(row) for row in runs_of(parts, lambda part: part.baseline, _LINE_STEP * size)]


def _has_math_font(segment: Segment) -> bool:
    return any(
        word.font.math or (word.font.italic and len(word.text) == 1) for word in segment.words
    )


def _could_be_mathematics(segment: Segment) -> bool:
    if len(segment.text) > _LONGEST:
        return False
    plain = [w for w in segment.words if not w.font.math and w.size > _FULL_SIZE * segment.size]
    words = [found for w in plain for found in _WORD.findall(w.text) if found not in _FUNCTIONS]
    return not words or (
        len(words) == 1 and (len(segment.words) > _MANY_WORDS or "=" in segment.text[:_LEFT_SIDE])
    )
