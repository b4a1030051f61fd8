"""How a line joins the next: whether a hyphen at its end is part of the word."""

import re
from collections.abc import Sequence
from functools import cached_property

from docparse.layout import patterns
from docparse.layout.survey.segments import Segment

_LAST_WORD = re.compile(r"([^\W\d_]+)[-‐]$")
_FIRST_WORD = re.compile(r"[^\W\d_]+")
# English words that start or end compounds far more often than they are a mere syllable.
_COMPOUND_STARTS = frozenset(
    "self well non high low long short cross half third state real large small full two three "
    "four five socio quasi hard wide near open".split()
)
_COMPOUND_ENDS = frozenset(
    "based related specific dependent free like level term scale oriented driven known induced "
    "associated dimensional year old time".split()
)
_CONJUNCTIONS = frozenset("and or und oder bzw".split())


class Vocabulary:
    """The words of one page, which tell a broken word from a compound."""

    def __init__(self, segments: Sequence[Segment] = ()) -> None:
        self._segments = segments

    @cached_property
    def _text(self) -> str:
        return " ".join(segment.text for segment in self._segments).lower()

    def glue(self, before: str, after: str) -> tuple[int, str]:
        """How many characters to drop from the end of a line, and what to put before the next."""
        last = before[-1:]
        if patterns.IDEOGRAPH.match(last) and patterns.IDEOGRAPH.match(after):
            return 0, ""
        if last not in "-‐/–—" or before[-2:-1] in " ":
            return 0, " "
        head, tail = _LAST_WORD.search(before[-40:]), _FIRST_WORD.match(after)
        if not head or not tail:
            return 0, ""
        first, second = head[1].lower(), tail[0].lower()
        if second in _CONJUNCTIONS:
            return 0, " "
        if tail[0][0].isupper() != head[1].isupper() or len(first) == 1:
            return 0, ""
        if "/" in before[-60:].rpartition(" ")[2] and "." in before[-60:].rpartition(" ")[2]:
            return 0, ""  # an address
        if first + second in self._text:
            return 1, ""
        is_compound = first in _COMPOUND_STARTS or second in _COMPOUND_ENDS
        return (0 if is_compound or f"{first}-{second}" in self._text else 1), ""
