"""Lines of made-up text in each language that the world recogniser is trained on."""

import string
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from bidi.algorithm import get_display

from docparse.layout.scripts.directions import RIGHT_TO_LEFT
from docparse.ocr.training.text import TextSource
from docparse.ocr.training.world.words import Words
from docparse.ocr.world_symbols import CHARACTERS, COMMON, UNSPACED, as_shapes

_BRACKETS = ("()", "()", "()", "[]", "«»", "“”", '""', "‘’", "''")
_LONE_SIGNS = "-–—:/|*•·…=+%"
_NATIVE_DIGITS_SHARE = 0.6  # of lines, in the languages that have digits of their own
# Letters for the marks and the non-joiner, which the bidirectional algorithm would move or drop.
_PLACEHOLDERS = "".join(map(chr, [*range(0x750, 0x759), *range(0x7CA, 0x7D9)]))
_SAMPLED_WORDS = 80_000  # of each language whose words are put together, not listed
_SAMPLED_SHARE = 3e-4  # of each such word, in the units of a word list's shares


@dataclass(frozen=True)
class Language:
    script: str
    share: float  # of the lines, against the other languages'
    stops: str  # what may follow a word
    digits: str = string.digits
    signs: str = ""  # what may stand alone


LANGUAGES = {
    "ar": Language("Arabic", 17, "،،،،....:؛؟!,", "٠١٢٣٤٥٦٧٨٩", "٪"),
    "fa": Language("Arabic", 11, "،،،،....:؛؟!", "۰۱۲۳۴۵۶۷۸۹", "٪"),
    "ur": Language("Arabic", 3, "،،۔۔۔:؟", "۰۱۲۳۴۵۶۷۸۹"),
    "he": Language("Hebrew", 10, ",,,,....:;?!'", signs="₪"),
    "hi": Language("Devanagari", 10, ",,,।।।.:-?!", "०१२३४५६७८९", "₹।॰"),
    "sa": Language("Devanagari", 9, ",,।।।।॥॥;-?", "०१२३४५६७८९", "।।।॥॥ॐ"),
    "th": Language("Thai", 15, ".,:ฯ", "๐๑๒๓๔๕๖๗๘๙", "฿ๆ"),
    "ko": Language("Hangul", 17, ",,,....:·?", signs="※○●△▲▶◆■□₩①②③④⑤⑥⑦⑧⑨⑩「」『』《》〈〉"),
    "zh": Language("Han", 1.5, "，。、"),
    "ja": Language("Han", 1.5, "、。"),
}


def displayed(text: str, is_right_to_left: bool) -> str:
    """The characters from left to right, by Unicode's bidirectional algorithm."""
    if not is_right_to_left:
        return text
    shown = str(get_display(text.translate(str.maketrans(UNSPACED, _PLACEHOLDERS)), base_dir="R"))
    return shown.translate(str.maketrans(_PLACEHOLDERS, UNSPACED))


def symbol_shares(own_lines: Sequence[str] = ()) -> Iterator[tuple[str, float]]:
    """Words as they are drawn, each with its part of all text, for the letter statistics."""
    rng = Random(0)
    words = Words(rng)
    for code in ("ar", "fa", "ur", "he", "hi"):
        listed, is_right_to_left = words.lists[code], code != "hi"
        for word, share in zip(listed.words, listed.shares, strict=True):
            yield as_shapes(word[::-1] if is_right_to_left else word, is_right_to_left), share
    for draw in (words.sanskrit, words.thai, words.korean):
        yield from ((as_shapes(draw(), False), _SAMPLED_SHARE) for _ in range(_SAMPLED_WORDS))
    for word in (word for line in own_lines for word in line.split()):
        is_right_to_left = bool(RIGHT_TO_LEFT.search(word))
        yield as_shapes(displayed(word, is_right_to_left), is_right_to_left), _SAMPLED_SHARE


class WorldText:
    """Makes lines of text in the world recogniser's languages."""

    def __init__(self, latin: TextSource, rng: Random, own_lines: Sequence[str] = ()) -> None:
        self.words, self._latin, self._rng = Words(rng), latin, rng
        self._own_lines = {
            script: [line.split() for line in own_lines if not set(line).isdisjoint(letters)]
            for script, letters in CHARACTERS.items()
        }

    def line(self, code: str, length: int) -> str:
        """A line of about `length` characters, with some numbers and Latin words in it."""
        rng, language = self._rng, LANGUAGES[code]
        if (own := self._own_lines.get(language.script)) and rng.random() < 0.5:
            words = rng.choice(own)
            return " ".join(words[rng.randrange(len(words)) :])[:length].strip()
        draw = self._source(code)
        is_native = rng.random() < _NATIVE_DIGITS_SHARE
        digits = str.maketrans(string.digits, language.digits if is_native else string.digits)
        numbers, latin = rng.choice((0.02, 0.02, 0.1, 0.4)), rng.choice((0, 0, 0.03, 0.25))
        before_stop = rng.choice(("", "", "", " "))
        pieces: list[str] = []
        while sum(map(len, pieces)) < length:
            if (chance := rng.random()) < numbers:
                piece = self._number().translate(digits)
            elif chance < numbers + latin:
                piece = self.latin(5).split()[0]
            else:
                piece = draw()
            if (chance := rng.random()) < 0.06:
                opening, closing = list(rng.choice(_BRACKETS))
                piece = rng.choice((opening + piece + closing, opening + piece, piece + closing))
            elif chance < 0.2:
                piece += before_stop + rng.choice(language.stops)
            elif chance < 0.25:
                piece = f"{rng.choice(language.signs * 2 + _LONE_SIGNS)} {piece}"
            # Korean joins a number or a name to its unit or particle.
            is_joined = language.script == "Han" or (code == "ko" and rng.random() < 0.15)
            pieces.append(piece if is_joined else f"{piece} ")
        return "".join(pieces).strip()

    def latin(self, length: int) -> str:
        """A line of English, numbers and codes."""
        words = self._latin.line(length, "en").split()
        return " ".join(filter(frozenset(COMMON).issuperset, words)) or "0"

    def _source(self, code: str) -> Callable[[], str]:
        rng, words, script = self._rng, self.words, LANGUAGES[code].script
        if script in ("Arabic", "Hebrew", "Devanagari", "Thai") and rng.random() < 0.02:
            return lambda: words.letters(script)
        if script == "Arabic":
            marked = rng.choices((0, 0.04, 0.6), (80, 16, 4))[0]
            stretched = rng.choice((0, 0, 0.2, 0.6)) * (code != "ur")
            return lambda: words.arabic(code, marked, stretched)
        if script == "Hebrew":
            pointed = rng.random() < 0.2
            return lambda: words.hebrew(pointed)
        own = {"sa": words.sanskrit, "th": words.thai, "ko": words.korean}
        return own.get(code, lambda: words.listed(code))

    def _number(self) -> str:
        rng = self._rng
        whole = rng.randrange(10 ** rng.choice((1, 2, 2, 3, 4, 4)))
        day, month, year = rng.randint(1, 31), rng.randint(1, 12), rng.randint(1300, 2600)
        forms = (
            f"{whole}",
            f"{rng.randrange(10 ** rng.randint(4, 10)):,}",
            f"{whole}.{rng.randrange(100)}",
            f"{whole}%",
            rng.choice("//.-").join(map(str, rng.choice(((day, month, year), (year, month, day))))),
        )
        return rng.choices(forms, (10, 3, 2, 1, 2))[0]
