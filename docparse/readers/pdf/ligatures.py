"""Restores ligatures that a font leaves unnamed or misnames, from the words that they are in."""

import re
from collections import Counter, defaultdict

import numpy as np

from docparse.language.english import word_counts
from docparse.page import Word
from docparse.readers.pdf.characters import Characters

_UNNAMED = re.compile("[\0\1\3-\x1f\x7f-\x9f\ue000-\uefff\uf100-\uf8ff\ufffd]")
# What a ligature gets that is named after its place in the font, as in e%cient or naƟon.
_STRAY = re.compile(r'[!"#$%&*+<>?^`{|}~0-9A-ZŌƞƟƩƫ](?<=[a-z].)(?=[a-z]{2})')
_PLAIN = re.compile("[0-9A-Z]")
_FEWEST_WORDS = 3  # different ones that hold a capital or a digit, for it to be suspect
_LIGATURES = "fi", "fl", "ff", "ffi", "ffl", "Th"
_RARER_LIGATURES = "ti", "tt", "ft", "tti", "tf"  # which few fonts have
_COMMON = 100_000  # uses in the word list's corpus, from which a word is common
_SHARE_THAT_FIT = 0.3  # of an unnamed glyph's uses
_SHARE_OF_A_STRAY = 0.7  # the same, of a glyph that has a character
_SHARE_THAT_AGREE = 0.7  # of those that fit any
_WIDEST_UPRIGHT_F = 0.47  # font sizes: a wider one may be a ligature that starts with an f
_WIDER = 1.4  # times the narrowest f of its font


def misnamed_ligatures(characters: Characters, text: str) -> list[int]:
    """Returns the characters that may be ligatures: a sign within a word, or too wide an f."""
    strays = [found.start() for found in _STRAY.finditer(text)]
    is_parted = np.append(characters.gap_before, True)
    strays = [at for at in strays if not (is_parted[at] or is_parted[at + 1])]
    # A capital or a digit, as in iPhone, is suspect only within several different words.
    counts = Counter(around[1] for around in {text[at - 1 : at + 3] for at in strays})
    strays = [
        at for at in strays if counts[text[at]] >= _FEWEST_WORDS or not _PLAIN.match(text[at])
    ]
    corners, fs = characters.corners, np.flatnonzero(characters.codes[:-1] == ord("f"))
    widths = (corners[fs, 2] - corners[fs, 0]) / characters.runs.size[characters.run[fs]]
    # The letters of a ligature that has its value share one box.
    is_wide = (widths > _WIDEST_UPRIGHT_F) & (corners[fs, 0] != corners[fs + 1, 0])
    is_wide &= corners[fs, 0] != corners[fs - 1, 0]
    if not is_wide.any():
        return strays
    style = characters.runs.style[characters.run[fs]]
    return strays + [
        int(fs[at])
        for at in np.flatnonzero(is_wide)
        if widths[at] > _WIDER * widths[style == style[at]].min()
    ]


def restore_ligatures(words: list[Word], unnamed: set[int], misnamed: list[int]) -> None:
    """Spells out each glyph that makes English words as a ligature.

    `unnamed` and `misnamed` are indexes into `words`. One code may stand for several ligatures.
    """
    uses: dict[tuple[str, str], dict[int, str]] = defaultdict(dict)
    for index in unnamed:
        if not (word := words[index]).font.math:
            for glyph in set(_UNNAMED.findall(word.text)):
                uses[word.font.name, glyph][index] = _fitting(_whole_word(words, index), glyph)
    for index in misnamed:
        word = words[index]
        if not (word.font.math or word.font.mono or word.font.italic):
            stray = _STRAY.search(word.text)
            if _is_mistakable(word.text, glyph := stray[0] if stray else "f"):
                uses[word.font.name, glyph][index] = _fitting(_whole_word(words, index), glyph)
    for (_, glyph), guesses in uses.items():
        votes, is_unnamed = Counter(filter(None, guesses.values())), bool(_UNNAMED.match(glyph))
        if votes.total() <= (_SHARE_THAT_FIT if is_unnamed else _SHARE_OF_A_STRAY) * len(guesses):
            continue
        ((usual, count),) = votes.most_common(1)
        is_one = count > _SHARE_THAT_AGREE * votes.total() and glyph != "f"
        for index, guess in guesses.items():
            if letters := guess or (usual if is_one else ""):
                words[index].text = words[index].text.replace(glyph, letters)


def _is_mistakable(text: str, glyph: str) -> bool:
    """Returns whether the word is plain letters but for that glyph, and no English as it is."""
    bare = text.strip(".,:;()“”")
    return (
        bare.count(glyph) == 1
        and bare.replace(glyph, "").isalpha()
        and bare[1:].replace(glyph, "").islower()
        and (glyph != "f" or bare.lower() not in word_counts())
    )


def _fitting(text: str, glyph: str) -> str:
    """Returns the ligature that makes the commonest word, if any makes one."""
    found = re.search(rf"([A-Za-z]*?){re.escape(glyph)}([A-Za-z]*)", text)
    if not found or found[0] == glyph:
        return ""
    before, after = found[1].lower(), found[2].lower()
    counts = {one: word_counts().get(before + one.lower() + after, 0) for one in _LIGATURES}
    counts["Th"] *= not before and counts["Th"] > _COMMON  # else �ick would be Thick
    if not any(counts.values()):
        counts = {one: word_counts().get(before + one + after, 0) for one in _RARER_LIGATURES}
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] else ""


def _whole_word(words: list[Word], index: int) -> str:
    """Returns a word with the parts glued to it, as a ligature in a font of its own has."""
    before = words[index - 1].text if words[index].glued else ""
    after = "".join(word.text for word in words[index + 1 : index + 2] if word.glued)
    return before + words[index].text + after
