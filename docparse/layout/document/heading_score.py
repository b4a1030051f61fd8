"""How much a paragraph looks like a heading: by its type, its words and its place."""

import re
from collections.abc import Iterator

from docparse.language.labels import division_in, is_division, is_usual_heading
from docparse.language.scripts import IDEOGRAPH
from docparse.layout import patterns
from docparse.layout.document.divisions import division_of
from docparse.layout.draft import Draft, DraftedPage, Look
from docparse.layout.geometry import centre_x, encloses, height, overlap_across, width
from docparse.layout.markers import SECTION_NUMBER
from docparse.layout.measures import DEEPEST_INDENT, FLUSH, SAME_LINE
from docparse.layout.typography import A_BIT_LARGER, DISPLAY, LARGER, SMALLER, TINY

THRESHOLD = 2.0  # the score of a heading
WEIGHTS = {
    "display type": 2.6,
    "larger": 2.1,
    "a bit larger": 1.0,
    "smaller than the body": -0.3,
    "smaller than its text": -0.4,
    "tiny": -1.2,
    "tagged": 2.0,
    "bold": 1.8,
    "medium weight": 1.3,
    "capitals": 1.1,
    "underlined": 1.0,
    "italic": 0.9,
    "other colour": 0.9,
    "other font": 0.8,
    "small capitals": 0.6,
    "a division's title": 1.4,
    "well-known title": 1.2,
    "number of a subsection": 1.1,
    "name of a division": 0.8,
    "number": 0.5,
    "short title": 0.5,
    "sentence": -1.4,
    "no capital": -1.0,
    "introduces a list": -0.9,
    "broken lines": -0.8,
    "full stop": -0.7,
    "extra line": -0.6,
    "two sentences": -0.4,
    "extra word": -0.12,
    "opens the document": 0.9,
    "near its text": 0.6,
    "before other text": 0.3,
    "under a caption": -1.5,
    "on a cover": -1.2,
    "like the text beside it": -1.0,
    "leads nothing": -0.8,
    "cramped": -0.7,
    "before a figure": -0.4,
    "on a band": 1.3,
    "set off": 0.7,
}
_OVER_SMALL_PRINT = 1.1  # times the body's size: the most that type of that size counts as
_OVER_ITS_TEXT = 1.3  # times the body's size: the most that slightly larger type counts as
_SCATTER = 0.12  # share of the body's size by which measured sizes differ by chance
_TRUST = 0.6  # share of a measured difference in size that is believed
_CRAMPED = 0.35  # font sizes: a smaller gap above is that between lines
_LEADS = 1.5  # font sizes from a heading down to its text
_FAR = 6  # font sizes between the lines of a cover
_BAND = 3  # font sizes: the height of a band behind a single line
_RULE_GAP = 0.8  # font sizes from a heading down to its rule
_OTHER_COLOUR = 90  # the difference, summed over red, green and blue
_SOME_BOLD = 0.1  # share of a line's characters: with more, its font is no sign
_LONGEST_PHRASE = 6  # words: with more, a full stop ends a sentence
_LONGEST_SHORT_TITLE = 7  # words
_LONG_TITLE = 15  # words, past which each counts against it
_LONG_DISPLAY = 26  # the same, in display type
_ACRONYM = 3  # capitals that are no sign of a title
_LINE_OF_TEXT = 50  # characters: a longer line is text that a heading can lead
_TWO_LINES = 110  # characters: a longer paragraph is no title

_MEDIUM = re.compile(r"(?:Medium|Med|Md)$")
_FOOTNOTE_CALL = re.compile(r"(?<=[a-z]\.)\d{1,3}$")
_INNER_STOP = re.compile(r"[a-z]{3}[.:] [A-Z0-9]")


def gap_between(upper: Draft | None, lower: Draft | None, size: float) -> float | None:
    """Returns the gap in font sizes, or None unless one stands above the other."""
    if not upper or not lower or upper.places[0]["page"] != lower.places[0]["page"]:
        return None
    is_above = lower.top > upper.top and overlap_across(upper, lower) > -DEEPEST_INDENT * size
    return (lower.top - upper.bottom) / size if is_above else None


class PossibleHeading:
    """A draft between its neighbours in reading order. `body` is the document's usual type."""

    def __init__(
        self, draft: Draft, before: Draft | None, after: Draft | None, body: Look, page: DraftedPage
    ) -> None:
        self._draft, self._before, self._after, self._body = draft, before, after, body
        self._page = page
        self._above = gap_between(before, draft, body.size)
        self._below = gap_between(draft, after, body.size)
        self._led = after if after and _is_text(after) else None  # the text that it leads
        # Beside small print, a heading can be smaller than the body.
        led = self._led
        self._beside = (
            led.look if led and led.kind != "code" and led.look.size < body.size else body
        )
        self._ratio = self._size_ratio()
        self._type = list(self._of_type())

    def score(self) -> float:
        """Returns the sum of the `WEIGHTS` of its signs."""
        return sum(WEIGHTS[sign] for sign in self.signs())

    def signs(self) -> list[str]:
        """Returns the keys of `WEIGHTS` that apply. Its setting counts only in a doubtful case."""
        signs = [*self._of_size(), *self._type, *self._of_words(), *self._of_place()]
        if 0 < sum(WEIGHTS[sign] for sign in signs) < THRESHOLD:
            signs += self._of_setting()
        return signs

    def _size_ratio(self) -> float:
        size = self._draft.look.size
        ratio = size / self._body.size
        if self._page.is_recognised:
            return 1 + (ratio - 1) * _TRUST if abs(ratio - 1) > _SCATTER else 1
        if self._led and self._below is not None and self._below < _LEADS:
            most = _OVER_SMALL_PRINT if ratio < A_BIT_LARGER else _OVER_ITS_TEXT
            return max(ratio, min(size / self._beside.size, most))
        return ratio

    def _of_size(self) -> Iterator[str]:
        local = self._draft.look.size / self._beside.size
        if local < (TINY if self._page.is_recognised else SMALLER):
            yield "smaller than its text" if self._led and local >= TINY else "tiny"
        elif self._ratio > LARGER:
            yield "display type" if self._ratio > DISPLAY else "larger"
        elif not SMALLER < self._ratio <= A_BIT_LARGER:
            yield "a bit larger" if self._ratio > 1 else "smaller than the body"

    def _of_type(self) -> Iterator[str]:
        draft, look, body = self._draft, self._draft.look, self._body
        is_other_font = look.font.name not in (body.font.name, self._beside.font.name)
        if look.is_bold and not body.font.bold:
            yield "bold"
        elif _MEDIUM.search(look.font.name) and not (_MEDIUM.search(body.font.name) or body.bold):
            yield "medium weight"
        elif look.is_italic and not body.font.italic:
            yield "italic"
        elif is_other_font and look.bold < _SOME_BOLD and 2 * look.mono < 1:
            yield "other font"
        text = self._led.look if self._led else body
        is_link = any(span["style"] == "link" for span in draft.spans)
        if _colour_distance(look.font.colour, text.font.colour) > _OTHER_COLOUR and not is_link:
            yield "other colour"
        if (draft.text.isupper() or look.small_caps) and len(draft.text) > _ACRONYM:
            yield "capitals"
        if look.small_caps:
            yield "small capitals"
        if draft.is_underlined:
            yield "underlined"
        if look.is_tagged_heading or look.tag == "Title":
            yield "tagged"

    def _of_words(self) -> Iterator[str]:
        text, lines, is_display = self._draft.text, self._draft.lines, self._ratio >= DISPLAY
        words = len(text.split()) + (0 if text.isascii() else len(IDEOGRAPH.findall(text)) // 2)
        if number := SECTION_NUMBER.match(text):
            yield "number of a subsection" if number[2] else "number"
        elif division_in(text):
            is_titled = division_of(text) and text[-1] != "."
            yield "a division's title" if is_titled else "name of a division"
        if is_usual_heading(text[number.end() :] if number else text):
            yield "well-known title"
        text = _FOOTNOTE_CALL.sub("", text)
        if text[-1] in ".,;。；，।" and not text.endswith("..."):
            yield "sentence" if words > _LONGEST_PHRASE or text[-1] != "." else "full stop"
            if lines > 1 and words > _LONG_TITLE and not self._draft.look.is_bold:
                yield "sentence"
        elif words > _LONGEST_SHORT_TITLE and text[-1] in ":：":
            yield "introduces a list"
        elif words <= _LONGEST_SHORT_TITLE and self._led and lines == 1 and text[-1].isalpha():
            yield "short title"
        if text[0].islower() or text[0] in '(“"':
            yield "no capital"
        if self._ratio < LARGER and _INNER_STOP.search(text):
            yield "two sentences"
        yield from ["extra word"] * (words - (_LONG_DISPLAY if is_display else _LONG_TITLE))
        if not is_display:
            yield from ["extra line"] * (lines - 2)
            if "\n" in text and not text.isupper():  # an address
                yield "broken lines"

    def _of_place(self) -> Iterator[str]:
        draft, before, after = self._draft, self._before, self._after
        above, below = self._above, self._below
        if above is not None and above < _CRAMPED and self._follows_text():
            yield "cramped"
        elif self._led:  # a heading stands nearer to its text than to what went before
            is_nearer = below is not None and (above is None or above > below + FLUSH)
            yield "near its text" if is_nearer else "before other text"
        if after is None or (below is None and self._ratio < _OVER_ITS_TEXT and not self._led):
            yield "leads nothing"
        elif below is not None and below > _FAR and before and before.kind == "heading":
            yield "on a cover"
        elif after.kind == "figure" and self._ratio < LARGER:
            yield "before a figure"
        elif not self._led and below is not None and after.look[:2] != draft.look[:2]:
            yield "before other text"
        if before is None and self._page.number == 1 and self._type:
            yield "opens the document"
        elif before and before.kind == "heading" and is_division(before.text):
            yield "a division's title"
        elif before and before.kind == "caption" and above is not None and above < 1:
            yield "under a caption"
        for other in before, after:
            if other and _is_text_set_alike(other, draft):
                yield "like the text beside it"

    def _follows_text(self) -> bool:
        """Tells whether it could be the last line of what is above it."""
        draft, before, after = self._draft, self._before, self._after
        if not before or (after and after.kind == "list_item" and draft.lines == 1):
            return False
        is_title = before.lines == 1 and draft.look.is_bold and before.look.is_like(draft.look)
        return before.kind != "heading" and not is_title

    def _of_setting(self) -> list[str]:
        """Returns the sign for a line's own band or rule, its centring, or its standing alone."""
        draft, size, before, led = self._draft, self._draft.look.size, self._before, self._led
        if draft.lines > 1 or draft.text[-1] in ".,;" or not self._after:
            return []
        if self._after.look.is_like(draft.look) and not led:
            return []
        bands = (panel for panel in self._page.panels if height(panel) < _BAND * size)
        if led and any(encloses(band, draft, size / 2) for band in bands):
            return ["on a band"]
        is_set_off = any(
            -SAME_LINE < (rule.top - draft.bottom) / size < _RULE_GAP
            and overlap_across(rule, draft) > 0
            and width(rule) > width(draft) + size
            for rule in self._page.level_rules
        )
        if led and (self._above or 0) > _CRAMPED and before:
            is_centred = abs(centre_x(draft) - centre_x(led)) < size
            is_centred &= draft.left - led.left > DEEPEST_INDENT * size
            is_after_text = _is_text(before) and patterns.ends_sentence(before.text)
            is_set_off |= is_after_text and (is_centred or bool(self._type))
        return ["set off"] if is_set_off else []


def _is_text(draft: Draft) -> bool:
    is_long = draft.lines > 1 or len(draft.text) > _LINE_OF_TEXT or draft.is_entry
    return draft.kind in ("list_item", "code", "table") or (draft.kind == "paragraph" and is_long)


def _is_text_set_alike(other: Draft, draft: Draft) -> bool:
    is_long = other.lines > 2 or len(other.text) > _TWO_LINES
    is_alike = other.look.is_like(draft.look) and other.text.isupper() == draft.text.isupper()
    is_text = other.kind in ("paragraph", "list_item")
    return is_long and is_alike and is_text and draft.is_underlined <= other.is_underlined


def _colour_distance(a: int, b: int) -> int:
    return sum(abs(x - y) for x, y in zip(a.to_bytes(3), b.to_bytes(3), strict=True))
