"""Moves the words of Arabic and Hebrew lines so that they read from left to right.

A page that is mostly in such a script is mirrored too, which puts its columns, the cells of its
tables and the markers of its lists where layout expects them. `to_view` undoes the mirroring.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from docparse.language.scripts import RIGHT_TO_LEFT as RIGHT_TO_LEFT
from docparse.layout.markers import MARKER
from docparse.page import Box, Page, Word

_LETTER = re.compile(r"[^\W\d_]")
_FAVOUR = 3  # times that a letter counts, in a line, if it runs as its page does
_PAGE_FAVOUR = 1.2  # times that a right-to-left letter counts on a page: those words are shorter
_OFF_THE_LINE = 0.6  # font sizes between two baselines
_WIDEST_SPACE = 1.1  # font sizes; a wider gap parts columns
_BETWEEN_NUMBERS = 0.45  # the same, between words without letters
_AFTER_MARKER = 4  # the same, from a list's marker to its text


class Phrase(NamedTuple):
    """Words that follow one another in a line, from the left, and the way that the line runs."""

    words: list[Word]
    is_backward: bool


def left_to_right(page: Page) -> Page:
    """Returns the page with its words as they are typed, mirrored if it runs from the right."""
    is_mirrored = is_backward_page(page.words)
    words = []
    for phrases in lines_of(page.words, is_mirrored):
        for phrase in reversed(phrases) if is_mirrored else phrases:
            left, right = phrase.words[0].left, max(word.right for word in phrase.words)
            words += _in_order(phrase, page.width - right - left if is_mirrored else 0)
    return _mirrored(page, words) if is_mirrored else replace(page, words=words)


def is_backward_page(words: Sequence[Word]) -> bool:
    """Tells whether the words are mainly in a right-to-left script."""
    backward, forward = _letters([word for word in words if not word.font.math])
    return _PAGE_FAVOUR * backward > forward


def lines_of(words: Sequence[Word], is_backward: bool) -> Iterator[list[Phrase]]:
    """For each stretch of those words that shares a baseline, its phrases from the left."""
    start, main = 0, words[0]
    for index, word in enumerate(words):
        if abs(word.baseline - main.baseline) > _OFF_THE_LINE * max(word.size, main.size):
            yield _phrases(words[start:index], is_backward)
            start, main = index, word
        elif word.size > main.size:
            main = word
    yield _phrases(words[start:], is_backward)


def _phrases(line: Sequence[Word], is_backward_page: bool) -> list[Phrase]:
    if not is_backward_page and not any(RIGHT_TO_LEFT.search(word.text) for word in line):
        return [Phrase(list(line), False)]
    line = sorted(line, key=attrgetter("left"))
    groups = [[line[0]]]
    for before, word in pairwise(line):
        gap = (word.left - before.right) / max(word.size, before.size)
        are_numbers = before.text[-1:].isdigit() and word.text[:1].isdigit()
        if gap > (_BETWEEN_NUMBERS if are_numbers else _WIDEST_SPACE):
            groups.append([])
        groups[-1].append(word)
    phrases = [Phrase(words, _is_backward(words, is_backward_page)) for words in groups]
    return _with_markers(phrases, is_backward_page)


def _with_markers(phrases: list[Phrase], is_backward_page: bool) -> list[Phrase]:
    """A list that runs against its page has its markers on the other side, so they join it."""
    if len(phrases) != 2:
        return phrases
    marker, item = phrases if is_backward_page else phrases[::-1]
    text = "".join(word.text for word in marker.words)
    gap = phrases[1].words[0].left - phrases[0].words[-1].right
    if (
        item.is_backward != is_backward_page
        and any(_letters(item.words))
        and gap < _AFTER_MARKER * item.words[0].size
        and (MARKER.fullmatch(text) or MARKER.fullmatch(text[1:] + text[0]))
    ):
        return [Phrase(phrases[0].words + phrases[1].words, item.is_backward)]
    return phrases


def _is_backward(words: list[Word], is_backward_page: bool) -> bool:
    backward, forward = _letters(words)
    if backward:
        return backward * (_FAVOUR if is_backward_page else 1) >= forward
    # A sentence's last word, or a list's number, has its stop on the left.
    first = words[0].text
    return is_backward_page and first[:1] in ".:،؛؟" and (len(first) == 1 or not first[1].isdigit())


def _letters(words: Sequence[Word]) -> tuple[int, int]:
    """How many run backward and how many forward. A formula counts as one."""
    text = "".join(["x" if word.formula else word.text for word in words])
    backward = len(RIGHT_TO_LEFT.findall(text))
    return backward, len(_LETTER.findall(text)) - backward


def _in_order(phrase: Phrase, shift: float) -> list[Word]:
    """Copies of its words in the order of reading, laid over the same stretch from the left."""
    words = [
        replace(word, left=word.left + shift, right=word.right + shift) for word in phrase.words
    ]
    for start, end in _opposed_runs(phrase):
        words[start:end] = _reflected(words[start:end])
    return _reflected(words) if phrase.is_backward else words


def _opposed_runs(phrase: Phrase) -> Iterator[tuple[int, int]]:
    """Where it runs against its own direction. A number goes with the words that it follows."""
    kinds = "".join(map(_kind, phrase.words))
    if phrase.is_backward and kinds[-1] == "N" and MARKER.fullmatch(phrase.words[-1].text):
        kinds = kinds[:-1]
    pattern = "L(?:[LN-]*[LN])?" if phrase.is_backward else "(?:[RN][RN-]*)?R"
    return (run.span() for run in re.finditer(pattern, kinds))


def _kind(word: Word) -> str:
    if RIGHT_TO_LEFT.search(word.text):
        return "R"
    if word.formula or word.font.math or _LETTER.search(word.text):
        return "L"
    return "N" if any(map(str.isdigit, word.text)) else "-"


def _reflected(words: list[Word]) -> list[Word]:
    axis = words[0].left + max(word.right for word in words)
    glue = [word.glued for word in words]
    for word, glued in zip(words, [*glue[1:], glue[0]], strict=True):
        word.left, word.right, word.glued = axis - word.right, axis - word.left, glued
    return words[::-1]


def _mirrored(page: Page, words: list[Word]) -> Page:
    """With those words, which are in their new places already."""
    width = page.width

    def flip(box: Box) -> Box:
        return Box(width - box.right, box.top, width - box.left, box.bottom)

    widgets = {w: replace(w, left=width - w.right, right=width - w.left) for w in page.widgets}
    for word in words:
        word.widget = word.widget and widgets.get(word.widget)
    for turned in page.turned:  # layout takes words from these, so they cannot be copies
        turned.to_main = turned.to_main and _chained(turned.to_main, flip)
    return replace(
        page,
        words=words,
        rules=list(map(flip, page.rules)),
        shapes=[s._replace(left=width - s.right, right=width - s.left) for s in page.shapes],
        pictures=list(map(flip, page.pictures)),
        inks=[
            ink._replace(
                left=width - ink.right,
                right=width - ink.left,
                points=tuple((width - x, y) for x, y in ink.points),
            )
            for ink in page.inks
        ],
        descriptions=[(flip(box), text) for box, text in page.descriptions],
        widgets=list(widgets.values()),
        fold=None if page.fold is None else width - page.fold,
        to_view=_chained(flip, page.to_view),
        to_main=page.to_main and _chained(flip, page.to_main),
    )


def _chained(first: Callable[[Box], Box], second: Callable[[Box], Box]) -> Callable[[Box], Box]:
    return lambda box: second(first(box))
