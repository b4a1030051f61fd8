"""How a line joins the next: whether a hyphen at its end is part of the word."""

import re
from collections.abc import Sequence
from functools import cached_property

from docparse.language import words
from docparse.language.english import word_counts
from docparse.layout.scripts.wrapping import is_within_word
from docparse.layout.survey.segments import Segment

_LAST_WORD = re.compile(r"([^\W\d_]+)[-‐]$")
_FIRST_WORD = re.compile(r"[^\W\d_]+")
_ADDRESS = re.compile(r"\w@\w|\w\.[a-z]+/|www\.|://")
_ENGLISH = re.compile(r"\b(?:the|and|with|that|for)\b")
# Words of their own that far more often start or end another.
_AFFIXES = frozenset(
    "con com dis pro out over under inter super trans mis sub per able less ness ing ion ions ally "
    "wise ship age ages ant ants ate ated son ton".split()
)
_SHORTEST_WORD = 3  # letters in a part of a compound
_LONGEST_WORD = 60  # characters at a line's end that are looked at
_FEWEST_USES = 200  # in the dictionary's corpus; rarer entries are mostly names and fragments


class Vocabulary:
    """The words of one page, which tell a broken word from a compound."""

    def __init__(self, segments: Sequence[Segment] = ()) -> None:
        self._segments = segments

    @cached_property
    def _text(self) -> str:
        return " ".join(segment.text for segment in self._segments).lower()

    def glue(self, before: str, after: str, is_spaced: bool | None = None) -> tuple[int, str]:
        """Returns how many characters to drop at a line's end, and what to put before the next."""
        last = before[-1:]
        if not (last.isascii() and after[:1].isascii()) and is_within_word(
            before[-_LONGEST_WORD:], after, self._text, is_spaced
        ):
            return 0, ""
        if last not in "-‐/–—" or before[-2:-1] in " ":
            return 0, " "
        start = before[-_LONGEST_WORD:].rpartition(" ")[2]
        head, tail = _LAST_WORD.search(start), _FIRST_WORD.match(after)
        if not head or not tail or _ADDRESS.search(start + after.partition(" ")[0]):
            return 0, ""
        first, second = head[1].lower(), tail[0].lower()
        if words.is_word(second, "after_hyphen") and first + second not in word_counts():
            return 0, " "
        if tail[0][0].isupper() != head[1].isupper() or len(first) == 1:
            return 0, ""
        if first + second in self._text:
            return 1, ""
        is_compound = f"{first}-{second}" in self._text
        if not is_compound and _ENGLISH.search(self._text or before):
            is_in_chain = "-" in start[-len(first) - 2 : -1] or after[len(second) :].startswith("-")
            is_compound = _are_two_words(first, second, is_in_chain)
        return (0 if is_compound else 1), ""


def _are_two_words(first: str, second: str, is_in_chain: bool) -> bool:
    """Tells whether both are English words. In a chain, as in state-of-the-art, short ones are."""
    parts = first, second
    if not is_in_chain and any(len(part) < _SHORTEST_WORD or part in _AFFIXES for part in parts):
        return False
    uses = word_counts()
    return first + second not in uses and all(uses.get(part, 0) > _FEWEST_USES for part in parts)
