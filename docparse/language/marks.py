"""Which decimal mark a language, a locale or a currency uses."""

import re
import unicodedata
from collections import Counter, defaultdict
from functools import cache
from itertools import filterfalse

from docparse.language.english import word_counts
from docparse.language.words import languages, listed, lower

EITHER = ".,"  # of a language whose countries differ
_WORD = re.compile(r"[^\W\d_]+")
_READ = 2000  # characters of a text that are looked at
_SHARE_OF_A_SCRIPT = 0.25  # of the words; Latin names stand in any language
_FEWEST_WORDS = 2  # different ones, to tell a language by
_CLEAR_MAJORITY = 0.8  # of the votes
_SHORTEST_WORD = 3  # letters; shorter ones are in any dictionary
_SHARE_OF_ENGLISH = 0.9  # of the words


def clear_choice(votes: Counter[str]) -> str:
    """The mark that nearly all votes are for, if there is one."""
    for mark, count in votes.most_common(1):
        if count >= _CLEAR_MAJORITY * votes.total():
            return mark
    return ""


def mark_of_text(text: str) -> str:
    """The mark of the text's language, told by its script or else by its common words."""
    counts = Counter(_WORD.findall(lower(text[:_READ])))
    scripts = Counter[str]()
    for word in filterfalse(str.isascii, counts):
        if mark := _marks_by_script().get(_script(word)):
            scripts[mark] += counts[word]
    if scripts.total() > _SHARE_OF_A_SCRIPT * counts.total():
        return clear_choice(scripts)
    known = {word: _marks_by_word()[word] for word in counts.keys() & _marks_by_word().keys()}
    clear = []
    for mark in set().union(*known.values()):
        # A word that several languages share counts for each, and against none of them.
        own = [counts[word] for word, marks in known.items() if mark in marks]
        is_most = sum(own) >= _CLEAR_MAJORITY * sum(counts[word] for word in known)
        if is_most and len(own) >= _FEWEST_WORDS:
            clear.append((sum(own), mark))
    leaders = [mark for count, mark in clear if count == max(clear)[0]]
    return leaders[0] if len(leaders) == 1 else ""


def is_english(text: str) -> bool:
    """Whether a few words, such as a table's headers, are nearly all in the English dictionary."""
    found = {word for word in _WORD.findall(text[:_READ].lower()) if len(word) >= _SHORTEST_WORD}
    if len(found) < _FEWEST_WORDS or any("." not in _marks_by_word().get(w, ".") for w in found):
        return False
    return len(found & word_counts().keys()) >= _SHARE_OF_ENGLISH * len(found)


def mark_of_locale(tag: str) -> str:
    """The mark of a language tag such as `de-CH`, for any locale that Babel knows."""
    from babel import UnknownLocaleError
    from babel.numbers import get_decimal_symbol

    if language := languages().get(tag.lower()):
        return str(language["decimal"])
    try:
        return get_decimal_symbol(tag.strip().replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        return ""


def _script(word: str) -> str:
    return "LATIN" if word.isascii() else unicodedata.name(word[0], "").partition(" ")[0]


@cache
def _marks_by_word() -> dict[str, set[str]]:
    marks = defaultdict(set)
    for language in languages().values():
        for word in listed(lower(language["common"])):
            marks[word].add(language["decimal"])
    return dict(marks)


@cache
def _marks_by_script() -> dict[str, str]:
    """The scripts whose languages all have one mark."""
    marks: defaultdict[str, set[str]] = defaultdict(set)
    for word, own in _marks_by_word().items():
        marks[_script(word)] |= own
    return {script: own.pop() for script, own in marks.items() if len(own) == 1}
