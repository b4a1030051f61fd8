"""The order in which a PDF holds the letters of Arabic and Hebrew."""

import re

from docparse.language.scripts import RIGHT_TO_LEFT

_FORWARD_RUN = re.compile(r"[\dA-Za-z]+(?:[.,:/٫٬][\dA-Za-z]+)*|.", re.DOTALL)
_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")


def as_drawn(word: str) -> str:
    """A word's characters from left to right, as a PDF holds them and viewers turn them back.

    Unlike a renderer, a viewer turns vowel marks too, so python-bidi's order would not do.
    """
    if RIGHT_TO_LEFT.search(word):
        return "".join(reversed(_FORWARD_RUN.findall(word))).translate(_MIRRORED)
    return word
