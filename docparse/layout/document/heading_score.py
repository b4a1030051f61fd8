"""How much a paragraph looks like a heading: by its type, its words and its place."""

import re

from docparse.layout import patterns
from docparse.layout.document.divisions import division_of
from docparse.layout.draft import Draft, Look
from docparse.layout.geometry import overlap_across

THRESHOLD, NEAR_MISS = 2.0, 1.3
_LARGER, _MUCH_LARGER = 1.14, 1.35  # against the body's size
_MEDIUM = re.compile(r"(?:Medium|Med|Md)$")

WELL_KNOWN = re.compile(
    r"(?i)(?:abstract|introduction|background|methods?|results|discussion|conclusions?|references"
    r"|bibliography|acknowledge?ments?|(?:table of )?contents|summary|appendix|funding)\W?$"
)


def gap_between(upper: Draft | None, lower: Draft | None, size: float) -> float | None:
    """In font sizes; None unless one stands above the other."""
    if not upper or not lower or upper.places[0]["page"] != lower.places[0]["page"]:
        return None
    is_above = lower.top > upper.top and overlap_across(upper, lower) > -4 * size
    return (lower.top - upper.bottom) / size if is_above else None


class Candidate:
    def __init__(
        self,
        draft: Draft,
        before: Draft | None,
        after: Draft | None,
        body: Look,
        is_recognised: bool,
    ) -> None:
        self._draft, self._before, self._after, self._body = draft, before, after, body
        self._is_recognised = is_recognised
        self._above = gap_between(before, draft, body.size)
        self._below = gap_between(draft, after, body.size)
        self._led = after.look if after and _is_text(after) else None  # of the text that it leads
        # Beside small print, a heading can be smaller than the body.
        is_small = after and self._led and after.kind != "code" and self._led.size < body.size
        self._beside = self._led if is_small and self._led else body
        self._ratio = self._size_ratio()

    def score(self) -> float:
        return self._for_size() + self._for_type() + self._for_words() + self._for_place()

    def _size_ratio(self) -> float:
        size = self._draft.look.size
        ratio = size / self._body.size
        if self._is_recognised:  # measured sizes scatter
            return 1 + (ratio - 1) * 0.6 if abs(ratio - 1) > 0.12 else 1
        if self._led and self._below is not None and self._below < 1.5:
            return max(ratio, min(size / self._beside.size, 1.1 if ratio < 1.04 else 1.3))
        return ratio

    def _for_size(self) -> float:
        ratio, local = self._ratio, self._draft.look.size / self._beside.size
        if local < 0.8:
            return -1.2
        if local < 0.93 and not self._is_recognised:
            return -0.4 if self._led else -1.2
        steps = ((_MUCH_LARGER, 2.6), (_LARGER, 2.1), (1.04, 1.0), (0.93, 0.0))
        return next((score for least, score in steps if ratio > least), -0.3)

    def _for_type(self) -> float:
        draft, look, body = self._draft, self._draft.look, self._body
        styles = {s["style"] for s in draft.spans if s["end"] - s["start"] > 0.8 * len(draft.text)}
        score = 0.0
        if look.bold > 0.85 and not body.font.bold:
            score += 1.8
        elif _MEDIUM.search(look.font.name) and not (_MEDIUM.search(body.font.name) or body.bold):
            score += 1.3
        elif look.italic > 0.85 and not body.font.italic:
            score += 0.9
        elif look.font.name not in (body.font.name, self._beside.font.name):
            score += 0.8 * (look.bold < 0.1 and look.mono < 0.5)
        is_coloured = _colour_distance(look.font.colour, (self._led or body).font.colour) > 90
        score += 0.9 * (is_coloured and not any(s["style"] == "link" for s in draft.spans))
        score += 1.1 * ((draft.text.isupper() or look.small_caps) and len(draft.text) > 3)
        score += 0.6 * look.small_caps
        score += 1.0 * ("underline" in styles)
        return score + 2 * (look.tag[:1] == "H" or look.tag == "Title")

    def _for_words(self) -> float:
        text, is_display = self._draft.text, self._ratio >= _MUCH_LARGER
        words = len(text.split())
        score = 0.0
        if number := patterns.SECTION_NUMBER.match(text):
            score += 1.1 if number[2] else 0.4 if number[1] else 0.6
        elif patterns.DIVISION.match(text):
            score += 1.4 if division_of(text) and text[-1] != "." else 0.8
        score += 1.2 * bool(WELL_KNOWN.match(text[number.end() :] if number else text))
        text = re.sub(r"(?<=[a-z]\.)\d{1,3}$", "", text)  # the call of a footnote
        if text[-1] in ".,;" and not text.endswith("..."):
            score -= 1.4 if words > 6 or text[-1] != "." else 0.7
        elif text[-1] == ":":
            score -= 0.1 if words < 8 else 0.9
        score -= 1.0 * (text[0].islower() or text[0] in '(“"')
        score -= 0.4 * (self._ratio < _LARGER and bool(re.search(r"[a-z]{3}[.:] [A-Z0-9]", text)))
        score -= 0.12 * max(words - (26 if is_display else 15), 0)
        if not is_display:
            score -= 0.6 * max(self._draft.lines - 2, 0)
            score -= 0.8 * ("\n" in text and not text.isupper())  # short lines, as in an address
        return score

    def _for_place(self) -> float:
        before, after, above, below = self._before, self._after, self._above, self._below
        look, score = self._draft.look, 0.0
        if above is not None and above < 0.35 and before and before.kind != "heading":
            score -= 0.7
        elif self._led:  # a heading stands nearer to its text than to what went before
            score += 0.6 if below is not None and (above is None or above > below + 0.15) else 0.3
        if after is None or (below is None and self._ratio < 1.3 and not self._led):
            score -= 0.8
        elif below is not None and below > 6 and before and before.kind == "heading":
            score -= 1.2  # a name on a cover
        elif after.kind == "figure" and self._ratio < _LARGER:
            score -= 0.4
        elif not self._led and below is not None and after.look[:2] != look[:2]:
            score += 0.25
        if before and before.kind == "caption" and above is not None and above < 1:
            score -= 1.5
        return score - sum(
            _is_text_set_alike(other, self._draft) for other in (before, after) if other
        )


def _is_text(draft: Draft) -> bool:
    is_long = draft.lines > 1 or len(draft.text) > 50
    return draft.kind in ("list_item", "code") or (draft.kind == "paragraph" and is_long)


def _is_text_set_alike(other: Draft, draft: Draft) -> bool:
    is_long = other.lines > 2 or len(other.text) > 110
    is_alike = other.look[:3] == draft.look[:3] and other.text.isupper() == draft.text.isupper()
    return is_long and is_alike and other.kind in ("paragraph", "list_item")


def _colour_distance(a: int, b: int) -> int:
    return sum(abs(x - y) for x, y in zip(a.to_bytes(3), b.to_bytes(3), strict=True))
