"""What one page shows of its headers and footers: their place, their type and their words."""

import re
from itertools import pairwise
from math import inf

from docparse.language import labels
from docparse.language.amounts import amount_of
from docparse.language.labels import SOURCE_NOTE, is_division, is_imprint
from docparse.language.patterns import WordPattern
from docparse.language.units import names_a_scale
from docparse.layout.document.furniture.edges import Edge
from docparse.layout.draft import Draft, DraftedPage
from docparse.layout.geometry import around, centre_x, centre_y, height, overlap_down, width
from docparse.layout.markers import SECTION_NUMBER
from docparse.layout.typography import (
    A_BIT_LARGER,
    DISPLAY,
    LARGER,
    SAME_MEASURED_SIZE,
    SMALLER,
    TINY,
)

_EDGE_NUMBER = re.compile(r"^\d+-\d{1,2}$|^\d{1,4}\s*[|•·–—/]?\s+\D|\D\s\d{1,3}$|\(\d{4}\)")
_THOUSANDS = re.compile(r"\d[,.]\d{3}\b")
_DATE = re.compile(r"\d\d?[./]\d\d?[./](?:19|20)?\d\d$")
_INITIAL = re.compile(r"[A-Z]\. [A-Z][a-z]+,")
_FIRST_PAGE = re.compile(r"\D*1\b")
_SERIAL = re.compile(r"[A-Z]-\d{4}")
_NOTE = re.compile(r"[\d*†]{1,3}\.? ?\w.*\.$")

_NAMED_PAGE = WordPattern(r"(?:^|\s){page}\.? \d{1,4}(?: {of} \d+)?$")

# Shares of the page's height, from the edge:
_OUTERMOST = 0.065  # no body text stands further out
_OUTER = 0.09  # furniture usually ends here
_INNER = 0.11  # further in, it needs more evidence
_WITH_NUMBER = 0.17  # the furthest in, for a line with a page number
_NUMBER_ALONE = 0.25  # the furthest in, for the number by itself
_CORNER_DEPTH = 0.05  # the depth of a corner

_CORNER_SIDE = 0.8  # share of the page's width, from which a line is in the corner
_SLIDE_TITLE = 0.035  # share of a slide's height: type this large is its title
_NARROW_GAP = 0.5  # font sizes: a gap that sets nothing apart
_LINE_GAP = 1.5  # font sizes: the widest gap between the lines of a list
_WIDE_GAP = 3.0  # font sizes: a wider gap counts no more
_TALL_FIGURE = 7  # font sizes: a taller figure is no logo
_WIDE_STRIP = 20  # font sizes that a header in several parts spans
_LONG_LINE = 75  # characters
_MOST_LINES = {True: 3, False: 5}  # lines of a header, and of a footer
_FEWEST_LINES_OF_A_PAGE = 12  # lines above a page number that follows the text
_MANY_DIGITS = 0.35  # share of a line's characters: with more, it is no title
_THRESHOLD = 0.3  # the score of furniture


class _Weight:
    """What each sign counts for."""

    GAP = 0.8  # for each font size of it, after the first
    NUMBER = 2.0
    ARTIFACT = 1.5  # by the file's tags
    IMPRINT = OUTERMOST = CORNER = 1.0
    RULE = SET_RIGHT = 0.8
    NUMBER_AT_AN_END = 0.7
    NUMBER_BESIDE_TITLE = SMALL_TYPE = DATE = OUTER = 0.5
    SPREAD = 0.4
    INNER = -0.6
    LARGE_TYPE = -0.8
    PER_SIZE = -4.0  # for each multiple of the body's size, past that
    LARGEST_TYPE = -3.0  # the most that size counts for
    SECOND_STRIP = -0.9
    TITLE = -1.0
    PASSAGE = -1.2
    SENTENCE = -1.4
    NOTE = -1.5


def in_the_margin(edge: Edge, size: float) -> list[Draft]:
    """Returns the strips nearest to the edge that look like furniture. `size` is the body's."""
    count, debt = 0, 0.0
    for index, (drafts, inner) in enumerate(pairwise(edge.strips)):
        strip = _Strip(drafts, inner, edge, size, is_next=index == count)
        if strip.numbers and not index and strip.follows_short_page():
            return drafts
        if strip.ends_the_margin(is_outermost=not index):
            break
        looks = strip.looks()
        is_second = count > 0 and not any(is_imprint(draft.text) for draft in drafts)
        score = looks + strip.place() + _Weight.SECOND_STRIP * is_second + min(debt, 0)
        # Nothing of the text stands between the page's number and the edge.
        if (index and strip.is_folio()) or (score > _THRESHOLD and strip.has_evidence(looks)):
            count, debt = index + 1, 0.0
        else:
            debt += looks
    is_wide = edge.drafted.width > edge.drafted.height
    slide_title = _SLIDE_TITLE * edge.drafted.height if edge.at_top and is_wide else inf
    return [d for d in edge.texts(count) if d.look.size < slide_title or is_page_number(d)]


class _Strip:
    """Drafts that stand level, and the `inner` ones. `is_next` if all before are furniture."""

    def __init__(
        self, drafts: list[Draft], inner: list[Draft], edge: Edge, size: float, is_next: bool
    ) -> None:
        self._drafts, self._inner, self._edge, self._size = drafts, inner[0], edge, size
        self._far = max(map(edge.far, drafts))
        self._depth = self._far / edge.drafted.height
        self._gap = (min(map(edge.near, inner)) - self._far) / size
        self.numbers = sum(map(is_page_number, drafts)) if is_next else 0

    def is_folio(self) -> bool:
        """Tells whether it is only a page's number: near the top, or centred or named as one."""
        number, drafted = self._drafts[0], self._edge.drafted
        if self._edge.at_top:
            is_plain = all(is_page_number(d) and not d.look.is_bold for d in self._drafts)
            outer = self._edge.strips[0][0].look.size
            is_alike = abs(outer - number.look.size) < SAME_MEASURED_SIZE * outer
            return is_plain and is_alike and self._depth < _INNER
        if self._drafts[1:] or not is_page_number(number):
            return False
        is_centred = abs(centre_x(number) - drafted.width / 2) < 2 * self._size
        is_named = len(number.text) > len("2000")
        is_plain = is_centred and len(number.text) < len("2000")
        return (is_named or is_plain) and number.look.size < LARGER * self._size

    def follows_short_page(self) -> bool:
        """Tells whether it is a number after the last line, as on a page printed from the web."""
        lines = sum(draft.lines for draft in self._edge.drafted.drafts)
        return self._gap > _NARROW_GAP and lines > _FEWEST_LINES_OF_A_PAGE and self.is_folio()

    def ends_the_margin(self, is_outermost: bool) -> bool:
        edge, drafts = self._edge, self._drafts
        is_line = edge.at_top and is_outermost and max(draft.lines for draft in drafts) == 1
        if self.numbers == len(drafts) or (self.numbers and is_line):
            is_past = self._depth > _NUMBER_ALONE
        else:
            is_past = self._depth > edge.zone and not (
                self._depth < _WITH_NUMBER
                and (self.numbers or (is_line and is_excerpt(edge.drafted)))
            )
        is_past |= any(map(self._is_set_as_text, drafts))
        ends_a_notice = self._gap < _NARROW_GAP and "©" in self._inner.text
        return is_past or (
            not ends_a_notice and any(is_content(d, self._size, edge.at_top) for d in drafts)
        )

    def _is_set_as_text(self, draft: Draft) -> bool:
        """Tells whether it is one more line, title or date of a column that has its type."""
        edge = self._edge
        is_title = edge.at_top and draft.look.size > A_BIT_LARGER * self._size
        is_line = (
            len(self._drafts) == 1 and not self.numbers and (is_title or self._gap < _LINE_GAP)
        )
        return (draft.is_tail or (is_line and not _for_words([draft]))) and any(
            other.look.is_like(draft.look)
            and (other.is_tail if draft.is_tail else abs(other.left - draft.left) < 1)
            and edge.zone < edge.near(other) / edge.drafted.height < 1 - edge.zone
            for other in edge.drafted.drafts
        )

    def looks(self) -> float:
        """Scores its words and its type. No title stands at the very edge of a later page."""
        edge = self._edge
        score = _for_words(self._drafts) + _for_type(self._drafts, self._size, edge.at_top)
        if self._depth < _OUTER and any(names_its_page(draft.text) for draft in self._drafts):
            return max(score, _Weight.NUMBER_BESIDE_TITLE)
        if score >= _Weight.TITLE or self._depth >= _OUTERMOST:
            return score
        passages = (d for d in edge.texts() if d.lines > 1 and d.look.size > SMALLER * self._size)
        goes_on = next((d.text[0].islower() for d in passages), False) or is_excerpt(edge.drafted)
        is_upright = edge.drafted.height > edge.drafted.width
        return _Weight.TITLE if not edge.at_top or (is_upright and goes_on) else score

    def place(self) -> float:
        score = _Weight.GAP * min(self._gap, _WIDE_GAP) - 1 + _Weight.INNER * (self._depth > _INNER)
        if self._depth < _OUTER:
            score += _Weight.OUTERMOST if self._depth < _OUTERMOST else _Weight.OUTER
        return score + self._setting()

    def has_evidence(self, looks: float) -> bool:
        """Tells whether more speaks for it than a gap alone, or small type alone."""
        if self.numbers:
            return True
        if self._gap <= _NARROW_GAP and not (self._setting() or _for_words(self._drafts)):
            return False
        if self._depth < _OUTERMOST:
            return True
        if self._gap < _LINE_GAP and self._inner.look.is_like(self._drafts[0].look):
            return False
        body = max(self._edge.drafted.drafts, key=lambda draft: len(draft.text)).look
        others = (d.look for d in self._drafts if not d.look.is_bold)
        is_set_off = any(look.font != body.font or look.size < body.size for look in others)
        return looks > 0 or is_set_off or self._setting() > 0

    def _setting(self) -> float:
        """Scores a rule beside it, a place on the right, and its spread over the page's width."""
        drafts, edge, far, drafted = self._drafts, self._edge, self._far, self._edge.drafted
        rules = (rule.top for rule in drafted.level_rules if 2 * width(rule) > drafted.width)
        depths = (y if edge.at_top else drafted.height - y for y in rules)
        score = _Weight.RULE * any(far - 2 <= y <= far + self._gap * self._size for y in depths)
        if drafts[1:]:
            return score + _Weight.SPREAD * (width(around(drafts)) > _WIDE_STRIP * self._size)
        is_in_corner = self._depth < _CORNER_DEPTH and drafts[0].left > _CORNER_SIDE * drafted.width
        score += _Weight.SET_RIGHT * (edge.at_top and is_set_right(drafts[0], drafted))
        return score + _Weight.CORNER * is_in_corner


def is_page_number(draft: Draft) -> bool:
    """Tells whether the draft is no more than a page's number."""
    return labels.is_page_number(draft.text) and not _SERIAL.search(draft.text)


def names_its_page(text: str) -> bool:
    """Tells whether it ends in the word for a page, and a number."""
    return _NAMED_PAGE.search(text) is not None


def is_set_right(draft: Draft, drafted: DraftedPage) -> bool:
    """Tells whether it is one line in the right half that ends where the page's text does."""
    right = max(other.right for other in drafted.drafts if other.text or other is draft)
    return (
        draft.lines == 1
        and 2 * draft.left > drafted.width
        and right - draft.right < draft.look.size
    )


def is_content(draft: Draft, size: float, at_top: bool) -> bool:
    """Tells whether it belongs to the text wherever it stands: a table, a note, a total."""
    text = draft.text
    if draft.grid:
        return not (text and draft.look.size < TINY * size and is_imprint(text))  # a masthead
    if draft.kind in ("caption", "formula") or (draft.is_entry and draft.lines > 1):
        return True
    if draft.kind == "figure" and not is_page_number(draft):
        return bool(draft.chart) or height(draft) > _TALL_FIGURE * size
    if draft.look.is_tagged_heading or SOURCE_NOTE.match(text):
        return True
    if names_a_scale(text):
        return True
    is_bill_type = len(text) < _LONG_LINE and draft.look.size > TINY * size
    if is_bill_type and _ends_in_an_amount(text) and not is_imprint(text):
        return True  # the last item or the total of a bill
    is_note = any(span["style"] == "sup" and not span["start"] for span in draft.spans)
    is_note |= not at_top and draft.marker.endswith(")") and len(text) > _LONG_LINE
    return is_note or draft.lines > _MOST_LINES[at_top]


def _ends_in_an_amount(text: str) -> bool:
    """Tells whether it is a percentage or a number in thousands, or ends in a price."""
    if (whole := amount_of(text)) and (whole.is_percent or _THOUSANDS.search(text)):
        return True
    endings = (amount_of(" ".join(text.split()[-count:])) for count in (1, 2))
    return any(a and len(a.parts(a.mark)[1]) == 2 and not a.unit for a in endings)


def is_excerpt(drafted: DraftedPage) -> bool:
    """Tells whether the page has a number, and not the first."""
    ends = (extreme(drafted.drafts, key=centre_y) for extreme in (min, max))
    level = [d for end in ends for d in drafted.drafts if overlap_down(d, end) > 0]
    return any(is_page_number(d) and not _FIRST_PAGE.match(d.text) for d in level)


def _for_words(strip: list[Draft]) -> float:
    text = " ".join(draft.text for draft in strip)
    score = _Weight.IMPRINT * bool(is_imprint(text))
    score += _Weight.ARTIFACT * all(draft.look.tag == "Artifact" for draft in strip)
    score += _Weight.DATE * bool(_DATE.search(text))
    is_numbered = _EDGE_NUMBER.search(text) and not is_division(text)
    if is_numbered and not any(map(is_page_number, strip)):
        score += _Weight.NUMBER_AT_AN_END
    return score


def _for_type(strip: list[Draft], size: float, at_top: bool) -> float:
    words = [draft for draft in strip if not is_page_number(draft)]
    largest = max(draft.look.size for draft in words or strip) / size
    score = _Weight.SMALL_TYPE * (largest < SMALLER)
    text = "".join(draft.text for draft in words)
    may_be_title = sum(map(str.isdigit, text)) < _MANY_DIGITS * len(text) or not words
    if largest > LARGER and may_be_title and (at_top or len(words) == len(strip)):
        excess = _Weight.LARGE_TYPE + _Weight.PER_SIZE * (largest - LARGER)
        score += max(excess, _Weight.LARGEST_TYPE)
    if len(words) < len(strip):
        score += _Weight.NUMBER if largest < DISPLAY else _Weight.NUMBER_BESIDE_TITLE
    passages = any(_is_passage(draft) and draft.look.size > SMALLER * size for draft in words)
    if len(strip) > 1 or not words:
        return score + _Weight.PASSAGE * passages
    (draft,) = strip
    # Footers have sentences in small print, and headers seldom do.
    if largest > SMALLER or (at_top and draft.lines > 1 and draft.text.endswith(".")):
        is_named = _INITIAL.match(draft.text)
        is_title = draft.look.is_bold or bool(SECTION_NUMBER.match(draft.text) and not is_named)
        is_item = draft.kind in ("list_item", "code") and not is_named
        is_sentence = passages or is_item or draft.text[-1:] in ".:,?"
        score += _Weight.TITLE * (is_title and at_top) + _Weight.SENTENCE * is_sentence
    return score + _Weight.NOTE * bool(not at_top and _NOTE.match(draft.text))


def _is_passage(draft: Draft) -> bool:
    return draft.lines > 1 and len(draft.text) > _LONG_LINE
