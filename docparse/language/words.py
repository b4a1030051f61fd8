"""Finds the words of a kind, such as those for "total", in the text of any language.

Each file in data/ lists one language's. All are searched at once, since a label is too short to
tell its language. They are looked up as strings: compiling them would slow every start.
"""

import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

Kind = Literal[
    "common", "month", "conjunction", "after_hyphen",
    "total", "rate", "quantity", "code", "code_of", "record", "number", "year", "nil", "side",
    "scale", "measure", "in", "unit", "amounts", "shares", "stated", "except", "of",
    "table", "figure", "exhibit", "source", "following", "continued", "period", "as_of",
    "unaudited", "company", "consolidated", "left", "right",
    "page", "part", "chapter", "article", "section", "note",
    "abstract", "introduction", "heading", "imprint", "business", "sender",
]  # fmt: skip

_FIRST_UNSPACED = "\u2e80"  # Chinese, Japanese and Korean, whose words join without a space
_FIRST_NOT_LATIN = "\u0370"
_AFTER_A_WORD = " \n\u00a0.,;:：*#-–—)]）】"
_LONGEST_PHRASE = 32  # characters of the longest entry that can match at a text's start


class _Edges(NamedTuple):
    """Whether letters may touch a phrase on each side."""

    left: bool
    right: bool


@cache
def languages() -> dict[str, dict[str, Any]]:
    """Each data file's content by its language's code, less the labels of invoices."""
    return {code: tomllib.loads(words) for code, words, _ in _files()}


@cache
def invoice_labels() -> dict[str, dict[str, str]]:
    """The `[invoice]` tables of the languages that have one."""
    return {code: tomllib.loads(labels) for code, _, labels in _files() if labels}


def _files() -> Iterator[tuple[str, str, str]]:
    """Each file's name and its two halves. Parsing the second would slow every start."""
    for file in sorted(Path(__file__).with_name("data").glob("*.toml")):
        words, _, labels = file.read_text("utf-8").partition("\n[invoice]\n")
        yield file.stem, words, labels


def listed(entry: str) -> list[str]:
    """The items of a data file's entry."""
    return entry.split(", ") if entry else []


def lower(text: str) -> str:
    """The text in lower case, with every character at its offset. Turkish's four i's are one."""
    if text.isascii():
        return text.lower()
    return text.replace("İ", "i").lower().replace("ı", "i").replace("’", "'")


def is_word(text: str, *kinds: Kind) -> bool:
    """Whether the whole text is such a word, but for a full stop or a colon after it."""
    return lower(text).strip().rstrip(".:： ") in _phrases(kinds)


def opening(text: str, *kinds: Kind) -> int:
    """The length of the longest such word that the text begins with, or 0."""
    if not (candidates := _by_initial(kinds).get(text[:1])):
        return 0
    if (low := lower(text[: _LONGEST_PHRASE + 1])).startswith(candidates):
        for phrase in filter(low.startswith, candidates):
            if _stands_alone(low, 0, len(phrase), _phrases(kinds)[phrase]):
                return len(phrase)
    return 0


def spans(text: str, *kinds: Kind) -> Iterator[tuple[int, int]]:
    """The start and end of each such word in the text, the longest words first."""
    low = lower(text)
    phrases = _ascii_phrases(kinds) if low.isascii() else _phrases(kinds)
    for phrase in filter(low.__contains__, phrases):
        start = -1
        while (start := low.find(phrase, start + 1)) >= 0:
            if _stands_alone(low, start, end := start + len(phrase), phrases[phrase]):
                yield start, end


def mentions(text: str, *kinds: Kind) -> bool:
    """Whether the text has such a word anywhere."""
    return any(spans(text, *kinds))


def ends_with(text: str, *kinds: Kind) -> bool:
    """Whether such a word is the text's last, whatever punctuation follows it."""
    low = lower(text[-2 * _LONGEST_PHRASE :]).rstrip(_AFTER_A_WORD)
    candidates = _by_final(kinds).get(low[-1:], ())
    return low.endswith(candidates) and any(
        _stands_alone(low, len(low) - len(phrase), len(low), _phrases(kinds)[phrase])
        for phrase in filter(low.endswith, candidates)
    )


def _stands_alone(text: str, start: int, end: int, edges: _Edges) -> bool:
    return (edges.left or not _joins(text[start - 1 : start] if start else "", text[start])) and (
        edges.right or not _joins(text[end : end + 1], text[end - 1])
    )


def _joins(neighbour: str, edge: str) -> bool:
    """Whether both are letters of one word. Vowel signs count, which `isalpha` leaves out."""
    return (
        bool(neighbour)
        and all(unicodedata.category(char)[0] in "LM" for char in (neighbour, edge))
        and (neighbour < _FIRST_UNSPACED) == (edge < _FIRST_UNSPACED)
    )


@cache
def _phrases(kinds: tuple[Kind, ...]) -> dict[str, _Edges]:
    """Every language's phrases of these kinds, the longest first."""
    phrases = {}
    for language in languages().values():
        for kind in kinds:
            for entry in listed(lower(language.get(kind, ""))):
                phrase = entry.strip("*")
                # One such character alone is too often a part of another word.
                is_unspaced = phrase[-1] >= _FIRST_UNSPACED and sum(map(str.isalpha, phrase)) > 1
                edges = _Edges(is_unspaced or entry[0] == "*", is_unspaced or entry[-1] == "*")
                phrases[phrase] = phrases[_unaccented(phrase)] = edges
    return {phrase: phrases[phrase] for phrase in sorted(phrases, key=len, reverse=True)}


def _unaccented(phrase: str) -> str:
    """A Latin phrase without its accents, as capitals and plain keyboards often spell it."""
    if phrase.isascii() or max(phrase) >= _FIRST_NOT_LATIN:
        return phrase
    return "".join(unicodedata.normalize("NFD", char)[0] for char in phrase).replace("ł", "l")


@cache
def _ascii_phrases(kinds: tuple[Kind, ...]) -> dict[str, _Edges]:
    return {phrase: edges for phrase, edges in _phrases(kinds).items() if phrase.isascii()}


@cache
def _by_initial(kinds: tuple[Kind, ...]) -> dict[str, tuple[str, ...]]:
    """The phrases by their first letter, in either case."""
    index = defaultdict(list)
    for phrase in _phrases(kinds):
        for initial in {phrase[0], phrase[0].upper(), *("İı" if phrase[0] == "i" else "")}:
            index[initial].append(phrase)
    return {initial: tuple(phrases) for initial, phrases in index.items()}


@cache
def _by_final(kinds: tuple[Kind, ...]) -> dict[str, tuple[str, ...]]:
    index = defaultdict(list)
    for phrase in _phrases(kinds):
        index[phrase[-1]].append(phrase)
    return {final: tuple(phrases) for final, phrases in index.items()}
