"""The text of one block, with its spaces collapsed as a browser collapses them."""

import re

from docparse.document import Block, BlockType
from docparse.readers.office.symbols import from_symbol_font
from docparse.readers.rich_text import RichText, as_hidden
from docparse.readers.text.html.appearance import Appearance

_SPACES = re.compile(r"[ \t\n\f]{2,}|[\t\n\f]")
_SPACES_IN_A_LINE = re.compile(r"[ \t\f]+")
_KEEPS_SPACES = ("pre", "pre-wrap", "break-spaces")
_NEEDS_NO_SPACE = tuple(" \n.,;:!?)")


class Paragraph:
    """The shown and the hidden text of the block that is being read."""

    def __init__(self) -> None:
        self.shown = _Line()
        self._hidden: _Line | None = None
        self.figures: list[Block] = []  # that stand in it, and come after it

    def line(self, appearance: Appearance) -> "_Line":
        """Returns where text that looks so belongs."""
        if not appearance.is_hidden:
            return self.shown
        self._hidden = self._hidden or _Line()
        return self._hidden

    def add(self, text: str, appearance: Appearance) -> None:
        (line := self.line(appearance)).add(text, appearance)
        takes_room = line is not self.shown and appearance.size > 1 and not appearance.is_removed
        if takes_room and appearance.is_illegible:
            self.shown.keep_apart()

    def is_empty(self) -> bool:
        return not (self.shown.rich or self._hidden or self.figures)

    def block(self, kind: BlockType) -> Block | None:
        return self.shown.rich.block(kind)

    def asides(self) -> list[Block]:
        """Returns the blocks that follow it: its figures, and a note of its hidden text."""
        if not self._hidden or not any(map(str.isalnum, self._hidden.rich.text)):  # an anchor's ¶
            return self.figures
        return self.figures + as_hidden(list(filter(None, [self._hidden.rich.block()])))


class _Line:
    def __init__(self) -> None:
        self.rich = RichText()
        self.last = ""  # its last character that is no space
        self.breaks = 0  # line breaks since then
        self._after_space = True
        self._wants_space = False

    def add(self, text: str, appearance: Appearance) -> None:
        if appearance.white_space not in _KEEPS_SPACES:
            if "  " in text or not text.isprintable():  # or there is nothing to collapse
                spaces = _SPACES_IN_A_LINE if appearance.white_space == "pre-line" else _SPACES
                text = spaces.sub(" ", text)
            text = text.lstrip(" ") if self._after_space else text
        if not text:
            return
        if self._wants_space and not self._after_space and not text.startswith(_NEEDS_NO_SPACE):
            self.rich.add(" ")
        text = from_symbol_font(text, appearance.font)
        self.rich.add(text, appearance.styles, appearance.url, appearance.size)
        self._after_space, self._wants_space = text[-1] in " \n", False
        if ink := text.rstrip():
            self.last, self.breaks = ink[-1], 0

    def add_call(self, marker: str, footnote_id: str) -> None:
        self.rich.add_call(marker, footnote_id)
        self._after_space, self._wants_space = False, False

    def keep_apart(self) -> None:
        """Asks for a space before the next word, as at the edge of a control or another box."""
        self._wants_space = self.last != "("

    def end_line(self, even_if_empty: bool = True) -> None:
        if even_if_empty or not self.breaks:
            self.rich.add("\n")
            self.breaks += 1
            self._after_space = True
