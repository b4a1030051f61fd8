"""Text as words and numbers, so that two readings of a page can be compared."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from docparse.document import Block

# Scripts that put no spaces between words are compared by the character.
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
_DIGITS = r"\d+(?:[.,]\d+)*"
# A number keeps what makes it negative: its brackets, or a dash that joins it to nothing.
_WORD = re.compile(rf"\({_DIGITS}\)|(?:(?<![\w)%-])-)?{_DIGITS}|[{_UNSPACED}]|[^\W\d_{_UNSPACED}]+")
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–−", "-"))


def words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold().translate(_DASHES))


def block_words(block: Block) -> list[str]:
    cells = (cell for row in block.get("rows", ()) for cell in row)
    return words(" ".join([block.get("marker", ""), block.get("text", ""), *cells]))


def count_words(texts: Iterable[str]) -> Counter[str]:
    return Counter(word for text in texts for word in words(text))


def is_number(word: str) -> bool:
    return not word.isalpha() and any(map(str.isdecimal, word))
