"""New text as bytes that will read back right beside those that the user's CSV has."""

import codecs
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import chardet

from docparse.errors import FileAccessError

_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_WESTERN = "cp1252"
# What spreadsheets save CSV in.
_CODE_PAGES = (
    *(f"cp{number}" for number in (*range(1250, 1259), 874, 932, 949)),
    *("mac-roman", "gb18030", "big5hkscs"),
)


class UnwritableTextError(FileAccessError):
    """This invoice's rows must wait; those of others may not have to."""


def marked_encoding(start: bytes) -> str | None:
    return next((name for mark, name in _MARKS.items() if start.startswith(mark)), None)


@dataclass
class Encoding:
    """Nothing in a legacy file names its code page, and a few names are too little to guess by."""

    stated: str | None  # by the file's mark, or by the user
    unusual_lines: Callable[[], bytes]  # some of the file's lines that are not ASCII, if any
    written_before: Callable[[], Iterable[str]]

    @property
    def transparent(self) -> str:
        """Parts the file into rows and cells, and gives the same bytes back."""
        return self.stated if self.stated and self.stated.startswith("utf-16") else "latin-1"

    def decode(self, content: bytes) -> str:
        if not self.stated and content.isascii():
            return content.decode()
        return content.decode(self._possible[0], "replace")

    def encode(self, text: str) -> bytes:
        """Only if every code page that the file may have gives the same bytes."""
        if not self.stated and text.isascii():
            return text.encode()
        for character in dict.fromkeys(text):
            spellings = {character.encode(name, "ignore") for name in self._possible}
            if len(spellings) > 1 or not spellings.pop():
                cure = " or give --encoding" * (len(self._possible) > 1)
                raise UnwritableTextError(
                    f"{character!r} might not read back right in its encoding"
                    f" ({' or '.join(self._possible)}); save it as CSV UTF-8{cure}"
                )
        return text.encode(self._possible[0])

    @cached_property
    def _possible(self) -> list[str]:
        if self.stated:
            return [self.stated]
        sample = self.unusual_lines()
        if sample.decode(errors="ignore").encode() == sample:
            return ["utf-8"]
        words = {w for text in self.written_before() for w in re.findall(r"\w{3,}", text)}
        unusual = [word for word in words if not word.isascii()]
        texts = {name: sample.decode(name, "replace") for name in _CODE_PAGES}
        counts = {name: sum(word in text for word in unusual) for name, text in texts.items()}
        proven = [name for name, count in counts.items() if count == max(counts.values())]
        guess = chardet.detect(sample, include_encodings=proven, no_match_encoding=proven[0])
        guessed = codecs.lookup(guess["encoding"] or proven[0]).name
        return list(dict.fromkeys([guessed, *[_WESTERN] * (_WESTERN in proven)]))
