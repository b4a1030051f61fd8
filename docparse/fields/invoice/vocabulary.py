"""What a label means, put together from the meanings of its words in language/data/*.toml."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Flag, auto
from functools import cache, lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from docparse.language.numbers import SIGN
from docparse.language.spelling import fold
from docparse.language.words import invoice_labels, listed


class Is(Flag):
    """What a word in a label can mean. Each is a key under [invoice] in language/data/*.toml."""

    INVOICE = auto()
    CREDIT_NOTE = auto()
    SELF_BILLED = auto()  # German calls this a Gutschrift too, but its sums are positive
    RECEIPT = auto()  # or any other name for the document itself
    NO_INVOICE = auto()  # documents that look like one, such as a quotation
    TRANSACTION = auto()  # whose number may be the only one on a receipt
    NUMBER = auto()
    DATE = auto()
    ISSUE = auto()
    DUE = auto()
    EARLIER = auto()  # of an invoice before this one
    OTHER = auto()  # things with numbers and dates of their own: an order, a delivery
    TOTAL = auto()
    AMOUNT = auto()
    GROSS = auto()
    NET = auto()
    SUBTOTAL = auto()
    TAX = auto()
    INCLUDED = auto()
    DISCOUNT = auto()
    CHARGE = auto()
    ROUNDING = auto()
    PAID = auto()
    CHANGE = auto()
    CARRIED = auto()  # from one page to the next
    DESCRIPTION = auto()
    QUANTITY = auto()
    PRICE = auto()
    CURRENCY = auto()
    SELLER = auto()
    PAYEE = auto()
    BUYER = auto()
    CUSTOMER = auto()  # the buyer's label when alone, but not in "customer service"
    NAME = auto()
    LEGAL = auto()  # tax and register numbers, which stand near a seller's name
    BANK = auto()
    GREETING = auto()  # and other words that are no part of a name
    STREET = auto()
    FILLER = auto()  # known, and changes nothing
    # These only refine what a word means by the keys above.
    ORDER = auto()  # the buyer's
    SHIPPING = auto()
    WITHHELD = auto()  # tax that the buyer keeps back and pays over
    YOURS = auto()
    DEBITED = auto()  # from the buyer's account
    COUNTED = auto()  # a quantity, at the head of a column only


NOTHING = Is(0)
TITLE = Is.INVOICE | Is.CREDIT_NOTE | Is.RECEIPT
NEUTRAL = Is.FILLER | Is.ORDER | Is.SHIPPING | Is.WITHHELD | Is.YOURS | Is.DEBITED | Is.COUNTED

# Keys that are no part of a label: "30 days", "1 May to 3 May", "Paris, le", "Tel", "VAT" by an id.
_LISTS = {"days", "until", "dateline", "contact", "tax_id"}
_WORD = re.compile(r"[^\W\d_]+|#")
_SPACED_OUT = re.compile(r"(?<!\w)(?:[^\W\d_] ){3,}[^\W\d_](?!\w)")
_DIGIT_IN_WORD = re.compile(r"(?<=[a-z])[01](?=[a-z])")
_LONGEST_PHRASE = 6  # words of the longest term
_LONGEST_WORD = 48  # letters; a longer word is not split into terms
_SHORTEST_HEAD = 6  # letters in the known end of a compound whose start is unknown
_SHORT_PARTS = frozenset({"nr", "no", "ust", "btw", "vat", "gst", "tax", "inv", "der", "end"})


@dataclass(frozen=True)
class Meaning:
    """What a label's known words mean, and how many of its words are unknown."""

    concepts: Is = NOTHING
    unknown: int = 0  # words

    def __bool__(self) -> bool:
        return bool(self.concepts or self.unknown)

    def has(self, any_of: Is) -> bool:
        """Whether it has any of these meanings."""
        return bool(self.concepts & any_of)

    def is_only(self, allowed: Is) -> bool:
        """Whether all its words are known, and mean nothing but these or what is neutral."""
        return not self.unknown and not self.concepts & ~(allowed | NEUTRAL)


class _Terms(NamedTuple):
    concepts: dict[str, Is]
    languages: dict[str, set[str]]


@lru_cache(maxsize=4096)
def meaning(text: str, is_ocr: bool = False) -> Meaning:
    """Returns what a label means. After OCR, a word may be one letter off."""
    concepts, unknown = NOTHING, 0
    for word in _phrases(text):
        found = _terms().concepts.get(word) or _compound(word) or (is_ocr and _misread(word))
        if not found:
            found = _head(word)
            # Whatever stands before it, a "…rechnung" is an invoice.
            unknown += len(word) > 1 and found != Is.INVOICE
        concepts |= found
    return Meaning(concepts, unknown)


def language_of(texts: Iterable[str]) -> str:
    """The code of the language that most of the texts' known terms are in."""
    terms = _terms()
    phrases = {
        phrase
        for text in texts
        for phrase in _phrases(text)
        if len(phrase) > 3 or terms.concepts.get(phrase, NOTHING) & Is.TAX  # TVA, IVA, btw
    }
    phrases |= {part for phrase in phrases for part in _parts(phrase)}
    votes = Counter({"en": 1})
    votes.update(language for phrase in phrases for language in terms.languages.get(phrase, ()))
    return max(sorted(votes), key=lambda language: (votes[language], language == "en"))


def _words(text: str) -> list[str]:
    folded = fold(SIGN.sub(" ", text)).replace("n°", "no ")
    folded = _DIGIT_IN_WORD.sub(lambda digit: "ol"[int(digit[0])], folded)
    return _WORD.findall(_SPACED_OUT.sub(lambda word: word[0].replace(" ", ""), folded))


def _phrases(text: str) -> Iterator[str]:
    """The words, those of a known phrase run together."""
    words, start = _words(text), 0
    while start < len(words):
        ends = range(min(start + _LONGEST_PHRASE, len(words)), start + 1, -1)
        end = next((e for e in ends if "".join(words[start:e]) in _terms().concepts), start + 1)
        yield "".join(words[start:end])
        start = end


def _compound(word: str) -> Is:
    concepts = NOTHING
    for part in _parts(word):
        concepts |= _terms().concepts[part]
    # No label is both a date and a sum, but a data-base is a word.
    return NOTHING if concepts & Is.DATE and concepts & (Is.NET | Is.TOTAL) else concepts


@lru_cache(maxsize=4096)
def _parts(word: str) -> tuple[str, ...]:
    """The known terms that make up all of a word, as in Rechnung-s-nummer; else none."""
    for cut in range(len(word) if len(word) <= _LONGEST_WORD else 0, 1, -1):
        first, rest = word[:cut], word[cut:]
        if first in _terms().concepts and (cut > 3 or first in _SHORT_PARTS):
            if rest in ("", "s"):
                return (first,)
            if others := _parts(rest) or _parts(rest.removeprefix("s")):
                return (first, *others)
    return ()


def _head(word: str) -> Is:
    """The meaning of a compound's known end, whatever its start is."""
    ends = (word[cut:] for cut in range(3, min(len(word), _LONGEST_WORD) - _SHORTEST_HEAD + 1))
    return next(filter(None, map(_terms().concepts.get, ends)), NOTHING)


def _misread(word: str) -> Is:
    """The meaning of the term that is one letter off the word."""
    if len(word) < 5:
        return NOTHING
    terms = _terms().concepts
    found = process.extractOne(word, terms.keys(), scorer=Levenshtein.distance, score_cutoff=1)
    return terms[found[0]] if found else NOTHING


def any_of(key: str) -> str:
    """A regular expression for every language's words under one of the `_LISTS` keys, folded."""
    words = {fold(word) for one in invoice_labels().values() for word in listed(one.get(key, ""))}
    return "|".join(map(re.escape, sorted(words, reverse=True)))


@cache
def _terms() -> _Terms:
    concepts: dict[str, Is] = {}
    languages = defaultdict(set)
    for language, entries in invoice_labels().items():
        for key in (key for key in entries if key not in _LISTS):
            for term in ("".join(_words(phrase)) for phrase in entries[key].split(",")):
                concepts[term] = concepts.get(term, NOTHING) | Is[key.upper()]
                languages[term].add(language)
    return _Terms(concepts, dict(languages))
