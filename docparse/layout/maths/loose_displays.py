"""Displays whose glyphs could not be read, as in a scan: their pieces, gathered into one block."""

import re

from docparse.layout import patterns
from docparse.layout.geometry import BoxIndex, around, clusters, grown, overlap_down, runs_of
from docparse.layout.survey.segments import Segment, joined
from docparse.layout.typography import SCRIPT

_RELATION = re.compile("[=≤≥≈≡∼∝<>→∑∫∈]")
_WORD = re.compile(r"[^\W\d_]{4,}")
_REACH_ACROSS = 0.8  # font sizes around a piece, within which it meets another
_REACH_DOWN = 0.25  # and above and below it
_INSET = 0.4  # font sizes of a display's top and bottom where prose may stand beside it
_LINE_STEP = 0.9  # font sizes between the baselines of two of its lines
_FURTHEST_NUMBER = 25  # font sizes from a display to its number
_MOST_WORDS_BESIDE = 3  # words beside it: more make it a part of a sentence
_LONGEST_PIECE = 200  # characters in one piece
_MANY_WORDS = 6  # words: a piece with more may hold one word of prose
_LEFT_SIDE = 20  # characters: so may one that has "=" within this many
_FUNCTIONS = frozenset("sinh cosh tanh argmax argmin where with otherwise const diag".split())


def find_loose_displays(segments: list[Segment], prose: dict[Segment, int]) -> list[list[Segment]]:
    """Returns the segments of each cluster of signs that stands clear of prose."""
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
    """Joins the segments of a display into lines."""
    size = max(part.size for part in parts)
    return [joined(row) for row in runs_of(parts, lambda part: part.baseline, _LINE_STEP * size)]


def _has_math_font(segment: Segment) -> bool:
    return any(
        word.font.math or (word.font.italic and len(word.text) == 1) for word in segment.words
    )


def _could_be_mathematics(segment: Segment) -> bool:
    if len(segment.text) > _LONGEST_PIECE:
        return False
    plain = [w for w in segment.words if not w.font.math and w.size > SCRIPT * segment.size]
    words = [found for w in plain for found in _WORD.findall(w.text) if found not in _FUNCTIONS]
    return not words or (
        len(words) == 1 and (len(segment.words) > _MANY_WORDS or "=" in segment.text[:_LEFT_SIDE])
    )
