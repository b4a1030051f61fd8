"""Reads lines in the world recogniser's scripts, and decides when that beats reading as Latin."""

import re
from collections import Counter

from docparse.ocr import world_symbols
from docparse.ocr.recognition import WELL_READ, LineReading, Token, part_of
from docparse.ocr.routing.han import HAN_LETTER, read_as_han, with_han
from docparse.ocr.routing.opinions import Opinions
from docparse.ocr.view import View

# Whether a page has a script.
_LETTERS_OF_A_SCRIPT = 40  # letters, fairly read, which show that it has
_SURE_WEIGHT = 5  # times that a letter counts towards them if it is well read
_FAIRLY_READ = 0.68  # the legibility that this needs; handwriting and unknown scripts have less
_FAR_BETTER = 0.3  # the legibility by which a fair reading must beat the Latin one
# Whether a line has.
_PAGE_SCRIPT_BONUS = 0.15  # the legibility by which a page's own script may fall short of Latin
_FEWEST_FOREIGN_LETTERS = 2  # letters of a script that is not the page's; one is a speck
# Whether to ask Paddle, which is slow.
_HAN_TRIES = 2  # lines that it reads before one of them has proved to be Chinese or Japanese
_SCRIBBLE = 0.35  # the legibility under which the world recogniser only guesses at Chinese
_LEAST_HAN = 0.3  # share of a line's symbols that must be Chinese or Japanese

_SAME_WORD = 0.5  # cap heights by which the ends of two readings of a word differ in all
_MOSTLY_LATIN = re.compile("^[^ -~]{0,2}[ -~]{2,}[^ -~]?$")
# Patterns for the letters of each script, as symbols and as text.
_SCRIPTS = {
    "Arabic": "[\u0600-\u06ff]",
    "Hebrew": "[\u0590-\u05ff]",
    "Devanagari": "[\u0900-\u097f]",
    "Thai": "[\u0e00-\u0e7f]",
    "Hangul": "[\u1100-\u11ff가-힣]",
    "Han": HAN_LETTER,
}


def read_other_scripts(
    view: View, opinions: dict[int, Opinions], has_han: bool = False
) -> dict[int, LineReading]:
    """Reads the lines in which the world recogniser saw a script other than Latin.

    Paddle is slow and scribbles look like Chinese, so it reads on only if the likeliest lines are.
    """
    readings, han = {}, Counter[int]()
    for index, (latin, world) in opinions.items():
        for script, count in _scripts_in(world.text).most_common(1):
            if script != "Han":
                readings[index] = _as_text(view, world, latin)
            elif has_han or count >= max(_LEAST_HAN * world.letters, _FEWEST_FOREIGN_LETTERS):
                han[index] = count * (world.legibility > _SCRIBBLE)
    for rank, (index, count) in enumerate(han.most_common()):
        if has_han or (count and rank < _HAN_TRIES):
            readings[index] = reading = read_as_han(view, opinions[index].world.line)
            has_han |= "Han" in _scripts_in(reading.text) and reading.legibility > WELL_READ
    return readings


def scripts_of_page(foreign: dict[int, LineReading], latin: list[LineReading]) -> set[str]:
    """The scripts with a few letters that read well, or many that read far better than as Latin."""
    evidence = Counter[str]()
    for index, reading in foreign.items():
        is_sure = beats_latin(reading, latin[index], set())
        if is_sure or reading.legibility > max(latin[index].legibility + _FAR_BETTER, _FAIRLY_READ):
            evidence.update(_scripts_in(reading.text * (_SURE_WEIGHT if is_sure else 1)))
    return {script for script, letters in evidence.items() if letters >= _LETTERS_OF_A_SCRIPT}


def beats_latin(foreign: LineReading, latin: LineReading, scripts: set[str]) -> bool:
    """Whether a line's foreign reading is the better, on a page that has these `scripts`.

    Any other script must read well, and for more than a speck.
    """
    found = _scripts_in(foreign.text)
    if scripts & found.keys():
        return foreign.legibility > latin.legibility - _PAGE_SCRIPT_BONUS
    is_enough = found.total() >= _FEWEST_FOREIGN_LETTERS if found else "Han" in scripts
    return is_enough and foreign.legibility > max(latin.legibility, WELL_READ)


def with_one_arabic_spelling(readings: list[LineReading]) -> list[LineReading]:
    """Gives a Persian or Urdu page its own letters and digits for shapes that Arabic shares."""
    if not world_symbols.is_persian(" ".join(reading.text for reading in readings)):
        return readings
    return [
        LineReading(r.line, [t._replace(text=world_symbols.in_persian(t.text)) for t in r.tokens])
        for r in readings
    ]


def _scripts_in(text: str) -> Counter[str]:
    """How many letters of each script the text has."""
    if text.isascii():
        return Counter()
    return +Counter(
        {script: len(re.findall(letters, text)) for script, letters in _SCRIPTS.items()}
    )


def _as_text(view: View, world: LineReading, latin: LineReading) -> LineReading:
    """The world recogniser's symbols as text. Chinese and Latin words go to their own readers."""
    tokens = []
    for index, token in enumerate(world.tokens):
        if re.search(HAN_LETTER, token.text):
            token = with_han(token, read_as_han(view, part_of(world, slice(index, index + 1))))
        elif _MOSTLY_LATIN.search(token.text):
            twins = (t for t in latin.tokens if _is_in_the_place_of(t, token, world.line.cap))
            token = max([token, *twins], key=lambda token: token.likelihood)
        if text := world_symbols.written(token.text):
            tokens.append(Token(text, token.left, token.right, token.likelihood, token.stroke))
    return LineReading(world.line, tokens)


def _is_in_the_place_of(token: Token, other: Token, cap: float) -> bool:
    return abs(token.left - other.left) + abs(token.right - other.right) < _SAME_WORD * cap
