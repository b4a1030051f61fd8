"""Glyphs to clusters: a letter with its marks, or all that one /ActualText stands for."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from docparse.layout.scripts.bidi import BACKWARD, turned_round
from docparse.readers.pdf.shaping import indic
from docparse.readers.pdf.shaping.faces import UNKNOWN
from docparse.readers.pdf.shaping.placing import PlacedGlyph, Setting

_NO_ADVANCE = 0.02  # font sizes: a glyph that is narrower is a mark
_HIGHEST_MARK = 0.9  # font sizes by which a mark may be raised or lowered
_INK_OF_A_MARK = 0.1  # font sizes right of its origin, if the font does not tell
_FURTHEST_MARK = 0.4  # font sizes: a mark that is further from a letter is not on it
_FURTHEST_LETTER = 400  # clusters before or after a mark, among which its letter is looked for
_NON_JOINER = "\u200c"


@dataclass(slots=True)
class Cluster:
    text: str  # in logical order
    start: float
    end: float
    setting: Setting
    is_backward: bool = False


def clusters_of(glyphs: list[PlacedGlyph]) -> list[Cluster]:
    """Returns the clusters in drawing order, spaces included."""
    clusters: list[Cluster] = []
    marks = []
    for text, start, end, glyph in _units(glyphs):
        setting = glyph.setting
        is_mark, is_backward, letters = _meaning(text)
        if setting.is_unpainted and end > start:
            is_mark = False
        if is_mark or (end - start < _NO_ADVANCE * setting.size and not text.isspace()):
            marks.append(("".join(letters), glyph, len(clusters)))
        elif is_backward:  # each letter of a ligature may get marks of its own
            step = (end - start) / len(letters)
            for index, letter in enumerate(reversed(letters)):
                left = start + index * step
                clusters.append(Cluster(letter, left, left + step, setting, True))
        else:
            clusters.append(Cluster("".join(letters), start, end, setting))
    # Right-to-left text is drawn from its end, so a mark may be drawn before its letter.
    for text, glyph, index in marks:
        if base := _base_of(glyph, clusters, index):
            base.text = base.text.removesuffix(_NON_JOINER) + text
    return clusters


def visual_text(cluster: Cluster) -> str:
    """Returns the cluster's characters from the left."""
    return turned_round(cluster.text) if cluster.is_backward else cluster.text


def _units(glyphs: list[PlacedGlyph]) -> Iterator[tuple[str, float, float, PlacedGlyph]]:
    """Yields the text and the extent of each glyph or span, and its main glyph."""
    for _, group in groupby(glyphs, key=lambda glyph: id(glyph.setting.span)):
        members = list(group)
        first = members[0].setting
        if first.span and all(_is_level(first, glyph.setting) for glyph in members):
            spacing = [glyph for glyph in members if glyph.end > glyph.start] or members
            start, end = min(g.start for g in spacing), max(g.end for g in spacing)
            if first.span.text:
                yield first.span.text, start, end, spacing[0]
                continue
            members = [glyph for glyph in members if glyph.text != UNKNOWN]
        for glyph in members:
            if text := glyph.text:
                yield (
                    text if glyph.setting.is_unpainted else indic.as_drawn(text),
                    glyph.start,
                    glyph.end,
                    glyph,
                )


@lru_cache(maxsize=8192)
def _meaning(text: str) -> tuple[bool, bool, list[str]]:
    """Returns whether the text is only marks, whether it runs backward, and its letters."""
    if is_backward := bool(BACKWARD.search(text)):
        plain = unicodedata.normalize("NFKC", text)
        # The lone form of a vowel mark is spelled with a space or a stroke to carry it.
        text = (plain.lstrip(" ـ") or plain) + _NON_JOINER * _breaks_the_join(text)
    kinds = [unicodedata.category(character) in ("Mn", "Cf") for character in text]
    if not is_backward or any(map(str.isalnum, BACKWARD.sub("", text))):
        return all(kinds), is_backward, [text]
    letters: list[str] = []
    for character, is_mark in zip(text, kinds, strict=True):
        letters[len(letters) - (is_mark and bool(letters)) :] = [
            "".join(letters[-1:]) * is_mark + character
        ]
    return all(kinds), True, letters


def _breaks_the_join(text: str) -> bool:
    """Returns whether it is the final form of a letter that would join the next, as in Persian."""
    name = unicodedata.name(text[-1], "")
    try:
        unicodedata.lookup(
            f"{name.removesuffix(' FINAL FORM').removesuffix(' ISOLATED FORM')} INITIAL FORM"
        )
    except KeyError:
        return False
    # Tah and zah have one shape for all their forms.
    return name.endswith(" FORM") and " TAH " not in name and " ZAH " not in name


def _base_of(mark: PlacedGlyph, clusters: list[Cluster], index: int) -> Cluster | None:
    """Returns the cluster that a mark sits on. The mark was drawn after `index` of them."""
    setting = mark.setting
    ink = setting.face.program.ink(mark.code)
    middle = mark.start + setting.size * ((ink[0] + ink[2]) / 2 if ink else _INK_OF_A_MARK)

    def distance(cluster: Cluster) -> float:
        if not _is_level(cluster.setting, setting) or cluster.text.isspace():
            return float("inf")
        return max(cluster.start - middle, middle - cluster.end, 0) / setting.size

    if index and not (last := clusters[index - 1]).is_backward and distance(last) < _FURTHEST_MARK:
        return last
    for reach in (2, _FURTHEST_LETTER):
        near = clusters[max(index - reach, 0) : index + reach]
        if (base := min(near, key=distance, default=None)) and distance(base) < _FURTHEST_MARK:
            return base
    return None


def _is_level(a: Setting, b: Setting) -> bool:
    return abs(a.across - b.across) < _HIGHEST_MARK * a.size and abs(a.sine - b.sine) < _NO_ADVANCE
