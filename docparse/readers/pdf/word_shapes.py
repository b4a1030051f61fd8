"""Whether a word in Latin letters is shaped as the words of any language are."""

import re

_STOPS = ".,:;!?()[]\"'“”‘’«»„*†•¿¡®™©"
_JOINS = re.compile(r"[-–—/.,:'’_@&=()\d]+")  # of the parts of a word, an address or a name in code
_CAMEL_CASE = re.compile(r"(?:[a-z]{2,}|[A-Z][a-z]{2,}|[A-Z]{2,}s?)+")
_VOWEL = re.compile(r"[aeiouy\xe0-\u024f]")
SHORTEST_WORD = 3  # letters
_MOST_ACCENTED = 0.7  # of a word's letters


def is_malformed(text: str) -> bool:
    """Returns whether some part of the text could be no word in Latin script."""
    return not all(map(_is_word, _JOINS.split(text.strip(_STOPS))))


def _is_word(text: str) -> bool:
    """Whether a language in Latin script could spell it."""
    if not text.isalpha():
        return not text
    if len(text) < SHORTEST_WORD:
        return True
    if len(text.encode("ascii", "ignore")) < (1 - _MOST_ACCENTED) * len(text):
        return False
    if text.islower() or text.istitle():
        return bool(_VOWEL.search(text.lower()))
    return text.isupper() or bool(_CAMEL_CASE.fullmatch(text))
