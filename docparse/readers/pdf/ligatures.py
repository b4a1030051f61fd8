"""Ligatures that a font leaves without a Unicode value, told from the words that they are in."""

import re
from collections import Counter, defaultdict

from docparse.page import Word

_UNNAMED = re.compile("[\0\1\3-\x1f\x7f-\x9f\ue000-\uefff\uf100-\uf8ff\ufffd]")
# `_` stands for the glyph. Each pattern fits one ligature and no other.
_CLUES = {
    "fi": r"_rst|_nd|_eld|_lte?r|_nal|_nan|_gur|_ve\b|_rm|_xe"
    r"|[nclr]i_c|i_e[ds]\b|de_[nc]|ne_[tc]|pro_[lt]",
    "fl": r"_ow|_u[oxie]|_ex|_ag|_at\b|_[oa]sh|_oa|re_e[cx]|con_i[c]|brie_y",
    "ff": r"\b[ea]_[eo]|[diu]{2}_[eu]|\bo_(?:er|set|\b)|sta_\b|su_er|bu_er",
    "ffi": r"[eu]_cien|di_cul|\bo_c|a_[nl]i|tra_c|e_cac",
    "Th": r"^_(?:e|is|ese|us|ere|ey|at|en|eir|ose|erefore)\W?$",
}


def restore_ligatures(words: list[Word], suspects: set[int]) -> None:
    """Every use of a glyph gets the letters that most of its words point to."""
    votes: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    uses = [
        (index, glyph) for index in suspects for glyph in set(_UNNAMED.findall(words[index].text))
    ]
    uses = [(index, glyph) for index, glyph in uses if not words[index].font.math]
    for index, glyph in uses:
        masked = _whole_word(words, index).lower().replace(glyph, "_")
        fitting = [letters for letters, clue in _CLUES.items() if re.search(clue, masked)]
        votes[words[index].font.name, glyph].update(fitting or [""])
    for index, glyph in uses:
        counts = votes[words[index].font.name, glyph]
        letters = max(_CLUES, key=counts.__getitem__)
        if counts[letters] > max(0.3 * counts.total(), 0.7 * (counts.total() - counts[""])):
            words[index].text = words[index].text.replace(glyph, letters)


def _whole_word(words: list[Word], index: int) -> str:
    """A ligature may come from a font of its own, and so stand as a word between two parts."""
    before = words[index - 1].text if words[index].glued else ""
    after = "".join(word.text for word in words[index + 1 : index + 2] if word.glued)
    return before + words[index].text + after
