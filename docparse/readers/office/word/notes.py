"""Footnotes, endnotes and comments: kept in parts of their own, and called from the text."""

from typing import NamedTuple

from docparse.readers.numerals import numeral
from docparse.readers.office.package import Part
from docparse.readers.office.word.styles import value
from docparse.readers.office.xml import Element, W, integer

_DEFAULT_NUMERALS = {"footnote": "decimal", "endnote": "lowerRoman"}


class Call(NamedTuple):
    id: str
    marker: str
    content: Element
    part: Part


class Notes:
    """The notes of one kind: `footnote`, `endnote` or `comment`."""

    def __init__(self, kind: str, main: Part, body: Element) -> None:
        self.kind = kind
        self.part = main.first(kind + "s") or main
        self.calls: list[Call] = []
        self.uncalled = {note.get(W + "id"): note for note in main.tree(kind + "s")}
        settings = next(body.iter(f"{W}{kind}Pr"), None)
        self._numerals = value(settings, "numFmt") or _DEFAULT_NUMERALS.get(kind, "decimal")
        self._next = integer(value(settings, "numStart"), 1)

    def call(self, note_id: str, own_marker: str = "") -> Call | None:
        """Numbers a note, in the order of the calls. One with a mark of its own takes no number."""
        if (content := self.uncalled.pop(note_id, None)) is None:
            return None
        marker = own_marker or numeral(self._next, self._numerals) or str(self._next)
        self._next += not own_marker
        prefix = "" if self.kind == "footnote" else self.kind[0]
        self.calls.append(Call(f"{prefix}{len(self.calls) + 1}", marker, content, self.part))
        return self.calls[-1]
