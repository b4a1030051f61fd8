"""Reads the check boxes that are typed as brackets: [ ], [X], ( ) and (X)."""

import re
from dataclasses import replace
from typing import NamedTuple

from docparse.layout.geometry import BoxIndex, centre_y
from docparse.page import Page, Word

_WIDEST = 2.4  # font sizes across a pair of brackets
_FEWEST = 2  # pairs on a page, of which one is empty
_LONGEST = 3  # words that a pair is written as
# What follows a box is no operator, as it would be in a program or a formula.
_PAIR = re.compile(r"(?P<pair>\[ ?[xX✓✔√] ?\]|\[ \]|\( ?[X✓✔√] ?\)|\( x \)|\( \))(?![;=()\[\]])")
_OPENS = re.compile(r"[\[(][xX✓✔√]?$|\[[xX✓✔√]\]|\([X✓✔√]\)")


class _Pair(NamedTuple):
    words: list[Word]
    parts: list[Word]  # the box, between what was glued to its brackets
    is_empty: bool


def with_brackets_read(page: Page) -> Page:
    """Returns the page with ☐ or ☒ in place of each pair of brackets that is a check box."""
    words = page.words
    if not any(word.text[-1:] in "[(" for word in words):
        return page
    starts = [index for index, word in enumerate(words) if _OPENS.search(word.text)]
    if len(starts) < _FEWEST:
        return page
    nearby, changed, pairs = BoxIndex(words), list[list[Word]]([w] for w in words), []
    for start in starts:
        own = [*changed[start][-1:], *words[start + 1 : start + _LONGEST]]
        if changed[start] and (pair := _pair(own, nearby)):
            pairs.append(pair)
            last = start + len(pair.words) - 1
            before = changed[start][:-1]
            changed[start : last + 1] = [*([] for _ in pair.words[1:]), before + pair.parts]
    if len(pairs) < _FEWEST or not any(pair.is_empty for pair in pairs):
        return page
    return replace(page, words=[word for parts in changed for word in parts])


def _pair(words: list[Word], nearby: BoxIndex[Word]) -> _Pair | None:
    """Reads the pair of brackets that opens in the first of the `words`, if it is a box."""
    first = words[0]
    found = _PAIR.search(" ".join(word.text for word in words))
    if not found or found.start() >= len(first.text) or first.font.math or first.widget:
        return None
    own = words[: found["pair"].count(" ") + 1]
    last, before = own[-1], first.text[: found.start()]
    after = found.string[found.end() : len(" ".join(word.text for word in own))]
    left = first.left + (first.right - first.left) * len(before) / len(first.text)
    right = last.right - (last.right - last.left) * len(after) / len(last.text)
    inside = nearby.touching(left + 1, centre_y(first), right - 1, centre_y(first))
    is_level = abs(last.baseline - first.baseline) < first.size / 2
    if not (is_level and 0 < right - left < _WIDEST * first.size) or set(inside) - set(own):
        return None
    is_empty = found["pair"][1:-1] == " "
    box = replace(first, text="☐" if is_empty else "☒", left=left, right=right, glued=False)
    box.confidence = first.confidence and 1.0  # OCR's doubt is of the spaces in it
    parts = [
        replace(first, text=before, right=left),
        box,
        replace(last, text=after, left=right, glued=not after[:1].isalnum()),
    ]
    return _Pair(own, [part for part in parts if part.text], is_empty)
