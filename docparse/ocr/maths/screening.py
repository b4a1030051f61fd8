"""What the line recogniser tells of formulas: where to look for them, and which words are prose."""

import re
from typing import NamedTuple

from docparse.layout.maths.symbols import FUNCTIONS
from docparse.ocr.recognition import LineReading, Token
from docparse.page import Box

_SAMPLES = 4  # of a page, at most
_SAMPLE_WIDTH = 16  # cap heights
_SIGNS_WIDTH = 12.8  # cap heights in the middle of a sample, within which signs count for it
_SAMPLE_ABOVE = 2.8  # cap heights above the baseline: enough for a fraction
_SAMPLE_BELOW = 2.0  # and below it
_LEAST_SIGNS = 1.6  # the sum of the signs of mathematics, from which a sample is taken
_OPERATOR_SIGN = 1.2  # how much of a sign a token with an operator is
_ITALIC_OPERATOR_SIGN = 0.8  # more, if it is italic
_VARIABLE_SIGN = 1.0  # one or two italic letters
_DOUBT_SIGN = 0.4  # a short word that reads badly
_DOUBTFUL = 0.5  # the likelihood under which a word reads badly
_SHORT = 4  # characters
_WELL_READ = 0.7  # the likelihood from which a word is believed
_WORD_ODDS = 8  # that a word which the line recogniser reads well is prose, and not a name
_COMMON_WORD_ODDS = 300  # the same for a common word, or one with an accent
_ASCENT = 1.4  # cap heights above the baseline, where a word's box starts, accents included
_DESCENT = 0.25  # cap heights below the baseline, where a word's box ends

_WORD = re.compile(r"(?:\w-|[(“])?([^\W\d_Α-ω]{2,})[.,;:)”]{0,2}")
_NOT_IN_FORMULAS = re.compile("[à-öø-ɏа-џḀ-ỿ]")  # accented and Cyrillic letters
_COMMON_WORDS = frozenset(
    "all and any are be for if in is it let no of on or so that the then to we with".split()
)
_OPERATOR = re.compile(r"[=+<>≤≥±×÷²³|]")
_VARIABLES = re.compile(r"[(\[{]?(?:\d?[A-Za-zα-ω]{1,2}\d?|[A-Za-z]\(.*)[)\]},.;]*")


class ProseWord(NamedTuple):
    """A token that is clearly read as a word."""

    box: Box
    is_italic: bool
    odds: float  # that its letters are prose, whatever the symbol network says


def samples(readings: list[LineReading]) -> list[Box]:
    """Returns the places that look most like mathematics, the likeliest first."""
    places = []
    for reading in readings:
        line, reach = reading.line, _SIGNS_WIDTH * reading.line.cap / 2
        signs = [((t.left + t.right) / 2, s) for t in reading.tokens if (s := _sign_of_maths(t))]
        sums = [(sum(s for x, s in signs if abs(x - at) < reach), at) for at, _ in signs]
        total, x = max(sums, default=(0, 0))
        if total >= _LEAST_SIGNS:
            y, half = line.baseline_at(x), _SAMPLE_WIDTH * line.cap / 2
            top, bottom = y - _SAMPLE_ABOVE * line.cap, y + _SAMPLE_BELOW * line.cap
            places.append((total, Box(x - half, top, x + half, bottom)))
    return [box for _, box in sorted(places, reverse=True)[:_SAMPLES]]


def has_signs(readings: list[LineReading]) -> bool:
    """Whether anything at all points to mathematics."""
    return any(_sign_of_maths(token) for reading in readings for token in reading.tokens)


def prose_words(readings: list[LineReading]) -> list[ProseWord]:
    """Returns the tokens that are common words, or too long to be a product of variables."""
    words = []
    for reading in readings:
        for token in reading.tokens:
            if odds := _odds_of_prose(token):
                y, cap = reading.line.baseline_at(token.left), reading.line.cap
                box = Box(token.left, y - _ASCENT * cap, token.right, y + _DESCENT * cap)
                words.append(ProseWord(box, token.style > 0, odds))
    return words


def prose_share(readings: list[LineReading]) -> float:
    """Returns the share of the letters that are in such tokens."""
    in_words = sum(len(t.text) for reading in readings for t in reading.tokens if _odds_of_prose(t))
    return in_words / max(sum(reading.letters for reading in readings), 1)


def _odds_of_prose(token: Token) -> float:
    if not (word := _WORD.fullmatch(token.text)):
        return 0
    letters = word[1].lower()
    has_accent = bool(_NOT_IN_FORMULAS.search(letters))
    if token.likelihood < (_DOUBTFUL if has_accent else _WELL_READ):
        return 0
    if has_accent or letters in _COMMON_WORDS:
        return _COMMON_WORD_ODDS
    may_be_a_product = token.style > 0 or not word[1][1:].islower()
    is_long = len(letters) > (_SHORT if may_be_a_product else _SHORT / 2)
    return _WORD_ODDS * (is_long and letters not in FUNCTIONS)


def _sign_of_maths(token: Token) -> float:
    has_operator, is_italic = bool(_OPERATOR.search(token.text)), token.style > 0
    is_doubtful = token.likelihood < _DOUBTFUL and (len(token.text) <= _SHORT or has_operator)
    return (
        has_operator * (_OPERATOR_SIGN + _ITALIC_OPERATOR_SIGN * is_italic)
        + _VARIABLE_SIGN * (is_italic and bool(_VARIABLES.fullmatch(token.text)))
        + _DOUBT_SIGN * is_doubtful
    )
