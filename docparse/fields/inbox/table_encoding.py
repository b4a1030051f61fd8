"""New text as bytes that will read back right beside those that the user's CSV has."""

import codecs
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from docparse.errors import FileAccessError

_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


class UnwritableTextError(FileAccessError):
    """This invoice's rows must wait; those of others may not have to."""


def marked_encoding(start: bytes) -> str | None:
    """The encoding that the file's byte-order mark names, if it has one."""
    return next((name for mark, name in _MARKS.items() if start.startswith(mark)), None)


@dataclass
class CsvEncoding:
    """A table's encoding, as its mark, its being UTF-8 or the user tells it, and never a guess."""

    marked: str | None
    stated: str | None
    non_ascii_lines: Callable[[], bytes]  # some of the file's lines that are not ASCII, if any

    @property
    def lossless(self) -> str:
        """An encoding in which rows and cells can be split, and that gives the same bytes back."""
        return self.marked if self.marked and self.marked != "utf-8" else "latin-1"

    def decode(self, content: bytes) -> str:
        is_plain = not self.marked and content.isascii()
        return content.decode("ascii" if is_plain else self._name or "ascii", "replace")

    def encode(self, text: str) -> bytes:
        name = "ascii" if not self.marked and text.isascii() else self._name
        try:
            return text.encode(name or "ascii")
        except UnicodeEncodeError as error:
            cause = f"is not in {name}" if name else "needs the table's encoding, which is unknown"
            raise UnwritableTextError(
                f"{text[error.start]!r} {cause}; save it as CSV UTF-8"
                + ", or give --encoding once, such as cp1252" * (not name)
            ) from error

    @cached_property
    def _name(self) -> str | None:
        if self.marked or not (sample := self.non_ascii_lines()):
            return self.marked or self.stated
        if sample.decode(errors="ignore").encode() == sample:
            return "utf-8"
        return None if self.stated == "utf-8" else self.stated
