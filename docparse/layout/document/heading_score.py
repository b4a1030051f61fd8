"""How much a paragraph looks like a heading: by its type, its words and its place."""

import re

from docparse.language.labels import division_in, is_division, is_usual_heading
from docparse.language.scripts import IDEOGRAPH
from docparse.layout import patterns
from docparse.layout.document.divisions import division_of
from docparse.layout.draft import Draft, DraftedPage, Look
from docparse.layout.geometry import centre_x, encloses, height, overlap_across, width
from docparse.layout.markers import SECTION_NUMBER
from docparse.layout.measures import DEEPEST_INDENT

THRESHOLD, NEAR_MISS = 2.0, 1.3
# Against the size of the body, or of the text that it leads:
_TINY, _SMALL, _A_BIT_LARGER, LARGER, _LARGE, DISPLAY = 0.8, 0.93, 1.04, 1.14, 1.3, 1.35
_OVER_SMALL_PRINT = 1.1  # the most that type of the body's size counts as
_SCATTER, _TRUST = 0.12, 0.6  # of sizes that were measured in pixels
# Gaps, in font sizes:
_NEARER, _CRAMPED = 0.15, 0.35
_LEADS, _FAR = 1.5, 6
_BAND = 3  # the height of one behind a single line
_RULE_GAP = 0.8
_WHOLE, _LITTLE, _HALF = 0.8, 0.1, 0.5  # shares of its characters
_OTHER_COLOUR = 90  # summed over red, green and blue
# In words, and then in characters:
_SENTENCE, _INTRODUCTION = 6, 8
_LONG_TITLE, _LONG_DISPLAY = 15, 26
_ACRONYM, _LINE_OF_TEXT, _PASSAGE = 3, 50, 110

_MEDIUM = re.compile(r"(?:Medium|Med|Md)$")


class _Weight:
    """What each sign counts for."""

    BY_SIZE = (DISPLAY, 2.6), (LARGER, 2.1), (_A_BIT_LARGER, 1.0), (_SMALL, 0.0)
    SMALL, SMALLER_THAN_ITS_TEXT, TINY = -0.3, -0.4, -1.2
    TAG, BOLD, MEDIUM, CAPITALS, UNDERLINE, ITALIC = 2.0, 1.8, 1.3, 1.1, 1.0, 0.9
    COLOUR, OTHER_FONT, SMALL_CAPITALS = 0.9, 0.8, 0.6
    TITLED_DIVISION, WELL_KNOWN, SUBSECTION, DIVISION, LETTER, NUMBER = 1.4, 1.2, 1.1, 0.8, 0.6, 0.4
    SHORT_TITLE = 0.5
    SET_OFF = 0.7
    OPENING = 0.9
    BAND = 1.3
    SENTENCE, NO_CAPITAL, INTRODUCTION, BROKEN_LINES, FULL_STOP = -1.4, -1.0, -0.9, -0.8, -0.7
    EXTRA_LINE, TWO_SENTENCES, EXTRA_WORD, COLON = -0.6, -0.4, -0.12, -0.1
    NEAR_ITS_TEXT, BEFORE_TEXT, BEFORE_OTHER_TYPE = 0.6, 0.3, 0.25
    UNDER_CAPTION, ON_A_COVER, LIKE_TEXT_BESIDE_IT, LEADS_NOTHING = -1.5, -1.2, -1.0, -0.8
    CRAMPED, BEFORE_FIGURE = -0.7, -0.4


def gap_between(upper: Draft | None, lower: Draft | None, size: float) -> float | None:
    """In font sizes; None unless one stands above the other."""
    if not upper or not lower or upper.places[0]["page"] != lower.places[0]["page"]:
        return None
    is_above = lower.top > upper.top and overlap_across(upper, lower) > -DEEPEST_INDENT * size
    return (lower.top - upper.bottom) / size if is_above else None


class PossibleHeading:
    def __init__(
        self,
        draft: Draft,
        before: Draft | None,
        after: Draft | None,
        body: Look,
        page: DraftedPage,
    ) -> None:
        self._draft, self._before, self._after, self._body = draft, before, after, body
        self._page, self._is_recognised = page, page.is_recognised
        self._above = gap_between(before, draft, body.size)
        self._below = gap_between(draft, after, body.size)
        self._led = after.look if after and _is_text(after) else None  # of the text that it leads
        # Beside small print, a heading can be smaller than the body.
        is_small = after and self._led and after.kind != "code" and self._led.size < body.size
        self._beside = self._led if is_small and self._led else body
        self._ratio = self._size_ratio()

    def score(self) -> float:
        score = self._for_size() + self._for_type() + self._for_words() + self._for_place()
        return score + (self._for_setting() if 0 < score < THRESHOLD else 0)

    def _for_setting(self) -> float:
        """Scores a line's own band or rule, or its standing alone between passages."""
        draft, size, before, after = self._draft, self._draft.look.size, self._before, self._after
        if draft.lines > 1 or draft.text[-1] in ".,;" or not after:
            return 0
        if after.look.is_like(draft.look) and not self._led:
            return 0
        bands = (panel for panel in self._page.panels if height(panel) < _BAND * size)
        if self._led and any(encloses(band, draft, size / 2) for band in bands):
            return _Weight.BAND
        is_ruled = any(
            -_HALF < (rule.top - draft.bottom) / size < _RULE_GAP
            and overlap_across(rule, draft) > 0
            and width(rule) > width(draft) + size
            for rule in self._page.level_rules
        )
        is_after_text = before and _is_text(before) and patterns.ends_sentence(before.text)
        is_alone = is_after_text and self._led and (self._above or 0) > _CRAMPED
        is_centred = (
            self._led
            and abs(centre_x(draft) - centre_x(after)) < size
            and draft.left - after.left > DEEPEST_INDENT * size
            and (self._above is None or self._above > _CRAMPED)
        )
        return _Weight.SET_OFF * bool(is_ruled or is_centred or (is_alone and self._for_type()))

    def _size_ratio(self) -> float:
        size = self._draft.look.size
        ratio = size / self._body.size
        if self._is_recognised:
            return 1 + (ratio - 1) * _TRUST if abs(ratio - 1) > _SCATTER else 1
        if self._led and self._below is not None and self._below < _LEADS:
            most = _OVER_SMALL_PRINT if ratio < _A_BIT_LARGER else _LARGE
            return max(ratio, min(size / self._beside.size, most))
        return ratio

    def _for_size(self) -> float:
        local = self._draft.look.size / self._beside.size
        if local < _TINY:
            return _Weight.TINY
        if local < _SMALL and not self._is_recognised:
            return _Weight.SMALLER_THAN_ITS_TEXT if self._led else _Weight.TINY
        return next((w for least, w in _Weight.BY_SIZE if self._ratio > least), _Weight.SMALL)

    def _for_type(self) -> float:
        draft, look, body = self._draft, self._draft.look, self._body
        score = 0.0
        if look.is_bold and not body.font.bold:
            score += _Weight.BOLD
        elif _MEDIUM.search(look.font.name) and not (_MEDIUM.search(body.font.name) or body.bold):
            score += _Weight.MEDIUM
        elif look.is_italic and not body.font.italic:
            score += _Weight.ITALIC
        elif look.font.name not in (body.font.name, self._beside.font.name):
            score += _Weight.OTHER_FONT * (look.bold < _LITTLE and look.mono < _HALF)
        tint = _colour_distance(look.font.colour, (self._led or body).font.colour)
        is_link = any(span["style"] == "link" for span in draft.spans)
        score += _Weight.COLOUR * (tint > _OTHER_COLOUR and not is_link)
        has_capitals = (draft.text.isupper() or look.small_caps) and len(draft.text) > _ACRONYM
        score += _Weight.CAPITALS * has_capitals
        score += _Weight.SMALL_CAPITALS * look.small_caps
        score += _Weight.UNDERLINE * _is_underlined(draft)
        return score + _Weight.TAG * (look.tag[:1] == "H" or look.tag == "Title")

    def _for_words(self) -> float:
        text, is_display = self._draft.text, self._ratio >= DISPLAY
        words = len(text.split()) + (0 if text.isascii() else len(IDEOGRAPH.findall(text)) // 2)
        score = 0.0
        if number := SECTION_NUMBER.match(text):
            score += (
                _Weight.SUBSECTION if number[2] else _Weight.NUMBER if number[1] else _Weight.LETTER
            )
        elif division_in(text):
            is_titled = division_of(text) and text[-1] != "."
            score += _Weight.TITLED_DIVISION if is_titled else _Weight.DIVISION
        score += _Weight.WELL_KNOWN * is_usual_heading(text[number.end() :] if number else text)
        text = re.sub(r"(?<=[a-z]\.)\d{1,3}$", "", text)  # the call of a footnote
        if text[-1] in ".,;。；，।" and not text.endswith("..."):
            score += (
                _Weight.SENTENCE if words > _SENTENCE or text[-1] not in "." else _Weight.FULL_STOP
            )
            is_passage = self._draft.lines > 1 and words > _LONG_TITLE
            score += _Weight.SENTENCE * (is_passage and not self._draft.look.is_bold)
        elif text[-1] in ":：":
            score += _Weight.COLON if words < _INTRODUCTION else _Weight.INTRODUCTION
        elif self._led and self._draft.lines == 1 and words < _INTRODUCTION and text[-1].isalpha():
            score += _Weight.SHORT_TITLE
        score += _Weight.NO_CAPITAL * (text[0].islower() or text[0] in '(“"')
        has_stop = self._ratio < LARGER and bool(re.search(r"[a-z]{3}[.:] [A-Z0-9]", text))
        score += _Weight.TWO_SENTENCES * has_stop
        score += _Weight.EXTRA_WORD * max(words - (_LONG_DISPLAY if is_display else _LONG_TITLE), 0)
        if not is_display:
            score += _Weight.EXTRA_LINE * max(self._draft.lines - 2, 0)
            score += _Weight.BROKEN_LINES * ("\n" in text and not text.isupper())  # an address
        return score

    def _for_place(self) -> float:
        before, after, above, below = self._before, self._after, self._above, self._below
        look, score = self._draft.look, 0.0
        is_under_text = before and before.kind != "heading" and not _is_line_like(before, look)
        leads_a_list = after and after.kind == "list_item" and self._draft.lines == 1
        if above is not None and above < _CRAMPED and is_under_text and not leads_a_list:
            score += _Weight.CRAMPED
        elif self._led:  # a heading stands nearer to its text than to what went before
            is_nearer = below is not None and (above is None or above > below + _NEARER)
            score += _Weight.NEAR_ITS_TEXT if is_nearer else _Weight.BEFORE_TEXT
        if after is None or (below is None and self._ratio < _LARGE and not self._led):
            score += _Weight.LEADS_NOTHING
        elif below is not None and below > _FAR and before and before.kind == "heading":
            score += _Weight.ON_A_COVER
        elif after.kind == "figure" and self._ratio < LARGER:
            score += _Weight.BEFORE_FIGURE
        elif not self._led and below is not None and after.look[:2] != look[:2]:
            score += _Weight.BEFORE_OTHER_TYPE
        if before and before.kind == "heading" and is_division(before.text):
            score += _Weight.TITLED_DIVISION  # it is the title of that chapter
        if before is None and self._page.number == 1 and self._for_type():
            score += _Weight.OPENING
        if before and before.kind == "caption" and above is not None and above < 1:
            score += _Weight.UNDER_CAPTION
        alike = sum(_is_text_set_alike(other, self._draft) for other in (before, after) if other)
        return score + _Weight.LIKE_TEXT_BESIDE_IT * alike


def _is_text(draft: Draft) -> bool:
    is_long = draft.lines > 1 or len(draft.text) > _LINE_OF_TEXT or draft.is_entry
    return draft.kind in ("list_item", "code", "table") or (draft.kind == "paragraph" and is_long)


def _is_underlined(draft: Draft) -> bool:
    lengths = (span["end"] - span["start"] for span in draft.spans if span["style"] == "underline")
    return max(lengths, default=0) > _WHOLE * len(draft.text)


def _is_line_like(draft: Draft, look: Look) -> bool:
    """As a company's name is over the title of its statement."""
    return draft.lines == 1 and look.is_bold and draft.look.is_like(look)


def _is_text_set_alike(other: Draft, draft: Draft) -> bool:
    is_long = other.lines > 2 or len(other.text) > _PASSAGE
    is_alike = other.look.is_like(draft.look) and other.text.isupper() == draft.text.isupper()
    is_alike &= not (_is_underlined(draft) and not _is_underlined(other))
    return is_long and is_alike and other.kind in ("paragraph", "list_item")


def _colour_distance(a: int, b: int) -> int:
    return sum(abs(x - y) for x, y in zip(a.to_bytes(3), b.to_bytes(3), strict=True))
