"""Text as words and numbers, so that two readings of a page can be compared."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from docparse.document import Block
from docparse.language.scripts import UNSPACED_RANGES

_DIGITS = r"\d+(?:[.,]\d+)*"
# A number keeps what makes it negative: its brackets, or a dash that joins it to nothing.
_WORD = re.compile(
    rf"\({_DIGITS}\)|(?:(?<![\w)%-])-)?{_DIGITS}"
    rf"|(?=\w)[{UNSPACED_RANGES}]|[^\W\d_{UNSPACED_RANGES}]+"
)
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–−", "-"))


def words(text: str) -> list[str]:
    """The text's words and numbers in lower case.

    In a script without spaces, each letter is one.
    """
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold().translate(_DASHES))


def block_words(block: Block) -> list[str]:
    """The words of a block's marker, text and cells."""
    cells = (cell for row in block.get("rows", ()) for cell in row)
    return words(" ".join([block.get("marker", ""), block.get("text", ""), *cells]))


def count_words(texts: Iterable[str]) -> Counter[str]:
    """How often each word occurs in the texts."""
    return Counter(word for text in texts for word in words(text))


def is_number(word: str) -> bool:
    """Whether one of `words` is a number."""
    return not word.isalpha() and any(map(str.isdecimal, word))
