"""Text without the differences that do not change what it says."""

import re
import unicodedata
from functools import cache


@cache
def _plain(character: str) -> str:
    if character in "ºª":
        return "°"
    return unicodedata.normalize("NFKD", character)[0].lower()[0]


def fold(text: str) -> str:
    """The text in lower case and without accents. Each character keeps its offset."""
    return text.lower() if text.isascii() else "".join(map(_plain, text))


def squeeze(text: str) -> str:
    """The folded text, with nothing but its letters and digits."""
    return re.sub(r"[\W_]+", "", fold(text))


def printable(text: str) -> str:
    """Replaces line breaks and control characters with spaces."""
    return "".join(character if character.isprintable() else " " for character in text)
