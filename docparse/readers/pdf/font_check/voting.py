"""Learns what doubtful glyphs stand for, from how OCR reads the lines that they are in."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby

from rapidfuzz.distance import Indel

from docparse.layout.scripts.bidi import BACKWARD
from docparse.readers.pdf import thai
from docparse.readers.pdf.shaping import indic
from docparse.readers.pdf.shaping.faces import UNKNOWN, Face
from docparse.readers.pdf.shaping.placing import PlacedGlyph

Key = tuple[Face, int]  # a glyph
_BLANK = "\uffff"  # stands for a doubtful glyph, and equals nothing that OCR reads
_LONGEST_TEXT = 7  # characters that one glyph may stand for
_ROUNDS = 3  # each settles the glyphs that then have known neighbours
_MAJORITY = 0.6  # of a glyph's votes
_VOTES_TO_OVERRULE = 2  # what the file says of a glyph


def key_of(glyph: PlacedGlyph) -> Key:
    """Returns what tells a glyph from others: its face and its code."""
    return glyph.setting.face, glyph.code


def is_doubtful(glyph: PlacedGlyph) -> bool:
    """Returns whether the glyph's font may give it the wrong character."""
    return glyph.code in glyph.setting.face.doubts


def settle(lines: list[list[PlacedGlyph]], readings: list[str]) -> bool:
    """Takes the doubt from each glyph that the readings agree on. Tells whether any text changed.

    The glyphs of a line and the text of its reading both run from the left.
    """
    readings, has_changed = list(map(_as_drawn, readings)), False
    for _ in range(_ROUNDS):
        votes: dict[Key, Counter[str]] = defaultdict(Counter)
        for line, reading in zip(lines, readings, strict=True):
            for glyph, text in _votes(line, reading):
                votes[key_of(glyph)][text] += 1
        for (face, code), own in votes.items():
            ((text, count),), old = own.most_common(1), face.texts[code]
            is_new = text != _drawn_text(old)
            overrules = face.is_plausible(code) and _drawn_text(old) not in text
            needed = _VOTES_TO_OVERRULE if overrules else 1
            if count >= needed and count > _MAJORITY * own.total():
                face.doubts.discard(code)
                if is_new:
                    face.texts[code] = text[::-1] if BACKWARD.search(text) else text
                    has_changed = True
    return has_changed


def _votes(line: list[PlacedGlyph], reading: str) -> Iterator[tuple[PlacedGlyph, str]]:
    """Yields for each stretch of doubtful glyphs what was read between the letters around it."""
    texts = [_BLANK if is_doubtful(glyph) else _drawn_text(glyph.text) for glyph in line]
    draft, reading = f"^{''.join(texts)}$", f"^{reading}$"
    matches = {
        block.a + step: block.b + step
        for block in Indel.opcodes(draft, reading).as_matching_blocks()
        for step in range(block.size)
    }
    at = 1
    pairs = ((glyph, text) for glyph, text in zip(line, texts, strict=True) if text)
    for is_blank, group in groupby(pairs, key=lambda pair: pair[1] == _BLANK):
        glyphs, own = zip(*group, strict=True)
        start, at = at, at + sum(map(len, own))
        if is_blank and start - 1 in matches and at in matches:
            yield from _shared_out(list(glyphs), reading[matches[start - 1] + 1 : matches[at]])


def _shared_out(glyphs: list[PlacedGlyph], text: str) -> Iterator[tuple[PlacedGlyph, str]]:
    """Shares text among glyphs: those at the ends confirm their claims; a last gets the rest."""
    while len(glyphs) > 1 and text.startswith(claim := _drawn_text(glyphs[0].text) or UNKNOWN):
        yield glyphs.pop(0), claim
        text = text.removeprefix(claim)
    while len(glyphs) > 1 and text.endswith(claim := _drawn_text(glyphs[-1].text) or UNKNOWN):
        yield glyphs.pop(), claim
        text = text.removesuffix(claim)
    if len(glyphs) == 1 and 0 < len(text) <= _LONGEST_TEXT:
        yield glyphs[0], text
    elif len(glyphs) == len(text) and text.isdecimal():
        yield from zip(glyphs, text, strict=True)


def _drawn_text(text: str) -> str:
    """Returns one glyph's text as `_as_drawn` has it."""
    text = _bare(indic.as_drawn(text) if text else "")
    return text[::-1] if BACKWARD.search(text) else text


def _as_drawn(reading: str) -> str:
    return _bare(indic.in_drawing_order(reading))


def _bare(text: str) -> str:
    """Drops spaces, and what OCR does not read: joiners, and vowel points."""
    return "".join(
        one
        for one in unicodedata.normalize("NFKC", thai.plain_marks(text))
        if not (one.isspace() or one in "\u200c\u200dـ")
        and not (BACKWARD.match(one) and unicodedata.combining(one))
    )
