"""Replaces the words of a wholly misencoded font by what OCR reads in their place."""

from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING

from rapidfuzz.fuzz import ratio

from docparse.layout.scripts import bidi
from docparse.page import Word
from docparse.readers.pdf.font_check.line_ocr import Strip
from docparse.readers.pdf.measures import OTHER_LINE, PHRASE_GAP

if TYPE_CHECKING:
    from docparse.ocr.recognition import LineReading

_AGREEING_PER_CENT = 70  # per cent of the characters, between the text layer and OCR
_LEGIBLE = 0.85  # the share of its characters that OCR expects to be right


def phrases_of(words: list[Word], fonts: set[str]) -> list[list[Word]]:
    """Returns the stretches of one line that are in those fonts."""
    phrases: list[list[Word]] = []
    for is_chosen, group in groupby(words, key=lambda word: word.font.name in fonts):
        for index, word in enumerate(group if is_chosen else ()):
            if index and _goes_on(phrases[-1][-1], word):
                phrases[-1].append(word)
            else:
                phrases.append([word])
    return phrases


def _goes_on(last: Word, word: Word) -> bool:
    gap = max(word.left - last.right, last.left - word.right)
    is_level = abs(word.baseline - last.baseline) < OTHER_LINE * word.size
    return is_level and gap < PHRASE_GAP * word.size


def strip_of(phrase: list[Word]) -> Strip:
    """Returns the part of the page that shows the phrase."""
    main = max(phrase, key=lambda word: word.right - word.left)
    left, right = min(word.left for word in phrase), max(word.right for word in phrase)
    return Strip(left, right, main.baseline, main.size)


def agrees(phrases: list[list[Word]], readings: list["LineReading"]) -> bool:
    """Returns whether OCR confirms the text, which is then odd but true, as part numbers are."""
    stated = ["".join(word.text for word in phrase) for phrase in phrases]
    scores = (
        ratio(text, seen.text.replace(" ", "")) * len(text)
        for text, seen in zip(stated, readings, strict=True)
    )
    return sum(scores) > _AGREEING_PER_CENT * sum(map(len, stated))


def is_legible(readings: list["LineReading"]) -> bool:
    """Returns whether OCR knows the script.

    It invents letters for others, but is unsure of them.
    """
    return sum(r.sure_letters for r in readings) > _LEGIBLE * sum(r.letters for r in readings)


def _words_read(phrase: list[Word], reading: "LineReading", scale: float) -> list[Word]:
    """Returns the read words from the left, in the type of those that they replace."""
    main = max(phrase, key=lambda word: word.right - word.left)
    return [
        replace(
            main,
            text=token.text,
            left=token.left / scale,
            right=token.right / scale,
            glued=False,
            confidence=token.confidence,
        )
        for token in reading.tokens
    ]


def with_words_read(
    words: list[Word], phrases: list[list[Word]], readings: list["LineReading"], scale: float
) -> list[Word]:
    """Returns the words with each phrase replaced by what OCR read of it."""
    new: dict[Word, list[Word]] = {word: [] for phrase in phrases for word in phrase}
    for phrase, reading in zip(phrases, readings, strict=True):
        new[phrase[0]] = bidi.in_logical_order(_words_read(phrase, reading, scale))
    return [one for word in words for one in new.get(word, [word])]
