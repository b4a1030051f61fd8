"""Regular expressions that hold words of any language."""

import re
from functools import cached_property
from typing import cast

from docparse.language import words
from docparse.language.words import Kind

_SLOT = re.compile(r"\{([a-z_|]+)\}")
_FIRST_PLACEHOLDER = 0x86  # control characters, which text does not hold


class WordPattern:
    r"""A regular expression in which `{table}` or `{table|figure}` stands for such a word.

    `WordPattern(r"\({continued}\)")` finds "(suite)" and "(续)". In the text that it searches, each
    of these words is overwritten with a placeholder, so a match has the right offsets but not their
    letters. A word of several kinds counts as the one that the pattern names first.
    """

    def __init__(self, source: str, flags: int = 0) -> None:
        self._source, self._flags = source, flags
        slots = dict.fromkeys(_SLOT.findall(source))
        self._placeholders = {
            cast(tuple[Kind, ...], tuple(slot.split("|"))): chr(code)
            for code, slot in enumerate(slots, _FIRST_PLACEHOLDER)
        }

    def search(self, text: str) -> re.Match[str] | None:
        return self._compiled.search(self._marked(text))

    def match(self, text: str) -> re.Match[str] | None:
        return self._compiled.match(self._marked(text))

    def fullmatch(self, text: str) -> re.Match[str] | None:
        return self._compiled.fullmatch(self._marked(text))

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        runs = {"|".join(kinds): f"(?:{char}++)" for kinds, char in self._placeholders.items()}
        return re.compile(_SLOT.sub(lambda slot: runs[slot[1]], self._source), self._flags)

    def _marked(self, text: str) -> str:
        """The text with each such word overwritten by its placeholder."""
        found = [
            (start, end, char)
            for kinds, char in self._placeholders.items()
            for start, end in words.spans(text, *kinds)
        ]
        marked = text
        for start, end, char in sorted(found, key=lambda span: span[0] - span[1]):  # longest first
            if marked[start:end] == text[start:end]:
                marked = marked[:start] + char * (end - start) + marked[end:]
        return marked


class Label:
    """A word of these kinds at the start of a text, and then a regular expression.

    It is several times as quick as a `WordPattern`, for tests that every line gets.
    """

    def __init__(self, *kinds: Kind, then: str) -> None:
        self._kinds, self._then = kinds, then

    def match(self, text: str) -> re.Match[str] | None:
        """The match of what follows the word, if the text begins with one."""
        end = words.opening(text, *self._kinds)
        return self._compiled.match(text, end) if end else None

    def fullmatch(self, text: str) -> re.Match[str] | None:
        """The same, if nothing else follows."""
        end = words.opening(text, *self._kinds)
        return self._compiled.fullmatch(text, end) if end else None

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self._then)
