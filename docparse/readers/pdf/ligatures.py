"""Ligatures that a font leaves without a Unicode value, told from the words that they are in."""

import re
from collections import Counter, defaultdict

from docparse.page import Word

UNNAMED = re.compile("[\0\1\3-\x1f\x7f-\x9f\ue000-\uefff\uf100-\uf8ff\ufffd]")
# `_` stands for the glyph. Each pattern fits one ligature and no other.
_CLUES = {
    "fi": r"_rst|_nd|_eld|_lte?r|_nal|_nan|_gur|_ve\b|_rm|_x|[nclr]i_c|i_e[ds]\b|de_[nc]|ne_[tc]|pro_[lt]",
    "fl": r"_ow|_u[oxie]|_ex|_ag|_at\b|_[oa]sh|_oa|re_e[cx]|con_i[c]|brie_y",
    "ff": r"\b[ea]_[eo]|[diu]{2}_[eu]|\bo_(?:er|set|\b)|sta_\b|su_er|bu_er",
    "ffi": r"[eu]_cien|di_cul|\bo_c|a_[nl]i|tra_c|e_cac",
    "Th": r"^_(?:e|is|ese|us|ere|ey|at|en|eir|ose|erefore)\W?$",
}


def restore_ligatures(words: list[Word]) -> None:
    """Every use of a glyph gets the letters that most of its words point to."""
    votes: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for word in words:
        for glyph in set(UNNAMED.findall(word.text)):
            masked = word.text.lower().replace(glyph, "_")
            fitting = [letters for letters, clue in _CLUES.items() if re.search(clue, masked)]
            votes[word.font.name, glyph].update(fitting or [""])
    for word in words:
        for glyph in set(UNNAMED.findall(word.text)):
            counts = votes[word.font.name, glyph]
            letters = max(_CLUES, key=counts.__getitem__)
            if counts[letters] > 0.3 * counts.total() and counts[letters] > 0.8 * (
                counts.total() - counts[""]
            ):
                word.text = word.text.replace(glyph, letters)
