"""Works out the text of ligatures and variants from a font's letters and its GSUB table."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from docparse.readers.pdf.shaping import indic

# GSUB's types of lookup:
_SINGLE = 1
_ALTERNATE = 3
_LIGATURE = 4
_EXTENSION = 7
_AFTER_THE_BASE = {"blwf", "pstf", "pref"}  # features whose consonant follows a virama
_DEEPEST = 6  # substitutions from a letter to a glyph
_RA = 0x30  # its place in each Indic block
_VIRAMA = 0x4D  # likewise
_LONGEST_GAP = 24  # glyphs between two known letters, that are taken for the letters between


class Rule(NamedTuple):
    parts: tuple[int, ...]
    glyph: int
    features: frozenset[str]


def derived_texts(table: Any, letters: dict[int, str]) -> dict[int, str]:
    """Returns the text, in logical order, of each glyph that the table makes from `letters`."""
    rules = list(_rules(table))
    texts = _with_unused_letters(letters, rules)
    for _ in range(_DEEPEST):
        for rule in rules:
            if rule.glyph not in texts and all(part in texts for part in rule.parts):
                texts[rule.glyph] = _joined([texts[part] for part in rule.parts], rule.features)
    return texts


def _rules(table: Any) -> Iterator[Rule]:
    records = table.FeatureList.FeatureRecord
    for index, lookup in enumerate(table.LookupList.Lookup):
        tags = frozenset(r.FeatureTag for r in records if index in r.Feature.LookupListIndex)
        for own in (
            lookup.SubTable
            if lookup.LookupType in (_SINGLE, _ALTERNATE, _LIGATURE, _EXTENSION)
            else ()
        ):
            own = own.ExtSubTable if lookup.LookupType == _EXTENSION else own
            if own.LookupType == _SINGLE:
                yield from (Rule((int(a),), int(b), tags) for a, b in own.mapping.items())
            elif own.LookupType == _ALTERNATE:
                for glyph, others in own.alternates.items():
                    yield from (Rule((int(glyph),), int(other), tags) for other in others)
            elif own.LookupType == _LIGATURE:
                for first, ligatures in own.ligatures.items():
                    for one in ligatures:
                        yield Rule(
                            tuple(map(int, [first, *one.Component])), int(one.LigGlyph), tags
                        )


def _with_unused_letters(letters: dict[int, str], rules: list[Rule]) -> dict[int, str]:
    """Adds the letters that a subset forgot, since it draws them only within ligatures."""
    texts = dict(letters)
    known = sorted((g, ord(t)) for g, t in letters.items() if indic.SCRIPTS.fullmatch(t))
    for (glyph, code), (later, its) in pairwise(known):
        if later - glyph == its - code <= _LONGEST_GAP:  # the font has them in Unicode's order
            texts |= {glyph + step: chr(code + step) for step in range(its - code)}
    for rule in rules:
        if "rphf" in rule.features and len(rule.parts) == 2 and known:
            nearest = Counter(code & ~0x7F for _, code in known).most_common(1)[0][0]
            for glyph, place in zip(rule.parts, (_RA, _VIRAMA), strict=True):
                texts.setdefault(glyph, chr(nearest + place))
    return texts | letters


def _joined(parts: list[str], features: frozenset[str]) -> str:
    text = "".join(parts)
    if "rphf" in features:
        return indic.placeholder(text)
    # Older fonts expect the virama after such a consonant.
    if features & _AFTER_THE_BASE and len(text) == 2 and ord(text[1]) & 0x7F == _VIRAMA:
        return text[::-1]
    if "vatu" in features and len(parts) == 2 and parts[0][-1] == parts[1][0]:
        return parts[0] + parts[1][1:] + parts[1][0]  # a half form with an r below stays half
    return text
