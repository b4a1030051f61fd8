"""From the order in which Arabic and Hebrew stand on a page, to that in which they are typed.

This undoes Unicode's bidirectional algorithm within each word. Layout puts the words in order.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from docparse.language.scripts import RIGHT_TO_LEFT
from docparse.layout.scripts.directions import Phrase, is_backward_page, lines_of
from docparse.page import Word

_BACKWARD = (
    "\u0591-\u05f4\u0610-\u061a\u0620-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdfc\ufe70-\ufefc"
)
BACKWARD = re.compile(f"[{_BACKWARD}]")  # letters and their marks
_ARABIC = re.compile("[\u0620-\u08ff]")
_FORWARD = rf"[^\W\d_{_BACKWARD}]"
_OPENING, _CLOSING = "([{«‹<", ")]}»›>"
_MIRRORED = str.maketrans(_OPENING + _CLOSING, _CLOSING + _OPENING)
_BRACKET = re.compile(r"[()\[\]{}«»]")
_STOPS = ".,:;!?،؛؟\"'"
# A hyphen parts two numbers among Arabic letters, and joins them elsewhere.
_PIECES = {
    is_arabic: re.compile(
        rf"[$€£₪#]?\d+(?:[.,:/٫٬{hyphen}]\d+)*[%٪‰°]?|{_FORWARD}(?:{_FORWARD}|\d)*|.", re.DOTALL
    )
    for is_arabic, hyphen in ((True, ""), (False, r"+\-"))
}
_FORWARD_RUN = re.compile(
    rf"{_FORWARD}(?:[^{_BACKWARD}]*{_FORWARD})?[+#]*(?:[ \-./:]?\(?\d+(?:[.,:/\-]\d+)*%?)*"
)
_BACKWARD_RUN = re.compile(
    rf"(?:\d[\d.,:/% ]*)?[{_BACKWARD}](?:(?:(?!{_FORWARD}).)*[{_BACKWARD}])?"
)
_LEVEL = 0.12  # font sizes between the baselines of two parts of a word
_SIGNED = re.compile(r"[-−+]\d[\d.,٫٬]*[%٪]?")
_WRAPPED = re.compile(r"[\d-]+\d-")  # the first part of a number that goes on in the next line
_STRETCH = re.compile(r"(?<=[\u0620-\u06d3])ـ+(?=[\u0620-\u063f\u0641-\u06d3])")
_LOOSE_NON_JOINER = re.compile(r"\u200c+(?![\u0620-\u06d3])|^\u200c+")


def turned_round(text: str, is_arabic: bool = False) -> str:
    """Reverses the text but for its numbers and Latin words. Doing so twice restores it."""
    return "".join(reversed(_PIECES[is_arabic].findall(text)))


def in_logical_order(words: list[Word]) -> list[Word]:
    """Takes words whose text is as it stands from the left. One that runs both ways is split."""
    if not any(RIGHT_TO_LEFT.search(word.text) for word in words):
        return words
    phrases = [
        _whole(phrase) for line in lines_of(words, is_backward_page(words)) for phrase in line
    ]
    texts = ["".join(" " * (not w.glued) + w.text for w in phrase.words) for phrase in phrases]
    mixed = [i for i, p in enumerate(phrases) if p.is_backward or BACKWARD.search(texts[i])]
    votes = Counter(
        found[0] in _OPENING if side == "left" else found[0] in _CLOSING
        for index in mixed
        for found in _BRACKET.finditer(texts[index])
        if (side := _side_of(found))
    )
    ordered = [phrase.words for phrase in phrases]
    for index in mixed:
        text = _with_true_brackets(texts[index], are_swapped=votes[False] > votes[True])
        ordered[index] = list(_pieces(phrases[index], text))
    return [word for own in ordered for word in own]


def _whole(phrase: Phrase) -> Phrase:
    """Joins digits and signs to the word that they touch: they often come from another font."""
    if not any(BACKWARD.search(word.text) for word in phrase.words) and not phrase.is_backward:
        return phrase
    words = phrase.words[:1]
    for word in phrase.words[1:]:
        last = words[-1]
        letters, others = (sum(map(str.isalpha, one.text)) for one in (word, last))
        is_level = abs(word.baseline - last.baseline) < _LEVEL * word.size
        if (
            word.glued
            and is_level
            and not (letters and others)
            and not (word.font.math or last.font.math)
        ):
            words[-1] = replace(
                word if letters > others else last,
                text=last.text + word.text,
                left=last.left,
                right=word.right,
                glued=last.glued,
            )
        else:
            # Word draws the space after a Latin word on its right, where there is one already.
            if word.text[:1].isascii() and letters and BACKWARD.match(last.text[-1]):
                word.glued &= not (phrase.is_backward and word.text[0].isalpha())
            words.append(word)
    return Phrase(words, phrase.is_backward)


def _side_of(bracket: re.Match[str]) -> str:
    """The side of its word that a bracket stands on, if that is clear."""
    before = bracket.string[: bracket.start()].rstrip(_STOPS + _OPENING + _CLOSING)[-1:].strip()
    after = bracket.string[bracket.end() :].lstrip(_STOPS + _OPENING + _CLOSING)[:1].strip()
    return "" if bool(before) == bool(after) else "left" if after else "right"


def _with_true_brackets(text: str, are_swapped: bool) -> str:
    """As they look. Some files give a mirrored glyph the character that was typed instead."""

    def true(found: re.Match[str]) -> str:
        side, other = _side_of(found), found[0].translate(_MIRRORED)
        if side:
            return found[0] if (found[0] in _OPENING) == (side == "left") else other
        return other if are_swapped else found[0]

    if _is_balanced(text) and not are_swapped:
        return text
    mended = _BRACKET.sub(true, text)
    return text if _is_balanced(text) and not _is_balanced(mended) else mended


def _is_balanced(text: str) -> bool:
    depth = 0
    for bracket in _BRACKET.findall(text):
        if (depth := depth + (1 if bracket in _OPENING else -1)) < 0:
            return False
    return not depth


def _pieces(phrase: Phrase, text: str) -> Iterator[Word]:
    """`text` is that of the phrase, with a space before each word that is not glued."""
    is_backward = [phrase.is_backward] * len(text)
    for run in (_FORWARD_RUN if phrase.is_backward else _BACKWARD_RUN).finditer(text):
        start, end = run.span()
        if not _is_balanced(run[0]):  # a bracket within it takes its partner along
            options = (start, end + 1), (start - 1, end), (start - 1, end + 1)
            start, end = next(
                ((a, b) for a, b in options if a >= 0 and _is_balanced(text[a:b])), (start, end)
            )
        is_backward[start:end] = [not phrase.is_backward] * (end - start)
    at, is_arabic = 0, bool(_ARABIC.search(text))
    for word in phrase.words:
        at += not word.glued
        first, step = at, (word.right - word.left) / len(word.text)
        if word.font.math:
            at += len(word.text)
            yield word
            continue
        for turns, members in groupby(is_backward[first : first + len(word.text)]):
            own = text[at : (end := at + len(list(members)))]
            # A dash before the first word of a line follows a list's number, and is no minus.
            is_signed = _SIGNED.fullmatch(own) and end < len(text)
            is_wrapped = at <= 1 and not is_arabic and _WRAPPED.fullmatch(own)
            if turns and not (is_signed or is_wrapped):
                own = turned_round(own, is_arabic).translate(_MIRRORED)
                own = _LOOSE_NON_JOINER.sub("", _STRETCH.sub("", own)) or own
                own = unicodedata.normalize("NFC", own)
            if end - at == len(word.text):
                word.text, piece = own, word
            else:
                left, right = (word.left + (edge - first) * step for edge in (at, end))
                piece = replace(
                    word, text=own, left=left, right=right, glued=word.glued or at > first
                )
            at = end
            yield piece
