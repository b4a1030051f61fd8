"""Tells the Latin, Greek and Cyrillic letters that look the same apart.

The recogniser has one symbol for each shape. Which letter it stands for follows from the rest of
its word, or else from the text around.
"""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache

# Vietnamese counts as a script, so that a speck under an English `a` does not make it `ạ`.
LATIN, VIETNAMESE, GREEK, CYRILLIC = SCRIPTS = "LATIN", "VIETNAMESE", "GREEK", "CYRILLIC"

# A script's letters, and the symbols that stand for them.
_TWINS = {
    GREEK: ("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧΪΫΓΠΦοόνκμ", "ABEZHIKMNOPTYXÏŸГПФoóvкµ"),
    CYRILLIC: ("АВЕКМНОРСТХІЇЈЅЁаеорсухіїјѕё", "ABEKMHOPCTXIÏJSËaeopcyxiïjsë"),
}
# The same for letters that have a symbol of their own, but look like another's in some faces.
_LIKENESSES = {
    LATIN: ("aBbnuprkmMHtYxwiyeAun", "αвьпиρгктмнτУχωιγεΛυη"),
    GREEK: ("αάηυύριιίϊχωγκτπΛφεΙσ", "aánuúpiıíïxwyktпЛфєlб"),
    CYRILLIC: ("ипткгьУЛпфєтІди", "unmkrbYΛπφετlgυ"),
}
_SMALL_CAPITALS = "вкмнтУ"  # Latin capitals that are set small, or taken to be, read as these
_SCIENTIFIC = frozenset("αβγδεθλµπστφωΔΣΩ")  # Greek letters at home in Latin words: TNFα, kΩ
_AMID_SMALL_LATIN = re.compile("[a-zà-ÿ][α-ωΔΣΩ][a-zà-ÿ]|[a-zà-ÿ]{3}[α-ω]")  # there, a misreading
_VIETNAMESE = re.compile("[ơưƠƯĩũĨŨẠ-ỹ]")
BEYOND_LATIN = re.compile(f"[Ά-ӿ]|{_VIETNAMESE.pattern}")
_FALSE_NUMERO = re.compile(r"№(?=[oO]|0\.)")  # the N of No., which many faces draw alike
_ROMAN_NUMERAL = re.compile("[IX]{2,}")

# Superscripts have symbols of their own.
RAISED, LEVEL = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵃᵇᶜᵈᵉʰⁿᵒʳˢᵗ", "0123456789+-()abcdehnorst"
RAISED_PART = re.compile(f"[{RAISED}]+(?:,[{RAISED}]+)*")
TO_LEVEL = str.maketrans(RAISED, LEVEL)
LETTERS = re.compile(f"[^\\W\\d_{RAISED}½¼¾]+")

_TO_SHAPES = str.maketrans(*map("".join, zip(*_TWINS.values(), strict=True)))
_TO_LETTERS = {script: str.maketrans(*_TWINS.get(script, ("", ""))[::-1]) for script in SCRIPTS}
_TO_CAPITALS = str.maketrans(_SMALL_CAPITALS, "BKMHTY")
_TO_SIMILAR = {script: str.maketrans(*pair[::-1]) for script, pair in _LIKENESSES.items()}

_STRAY_LETTERS = 1.5  # letters of a script that prove nothing, as they may be misread
_STRAY_SHARE = 0.005  # share of all symbols that is added to that
_PAGE_WEIGHT = 8  # in a line's mix, the page counts for so many letters
_RAREST = 0.001  # the least share that a script is given, against the commonest
_MUCH_GREEK = 0.2  # share against the commonest script, under which Greek letters are symbols
_USUAL_SCRIPT = 2  # the cost, as a negative log of its share, under which a script is usual
_NEIGHBOUR = 2.0  # what a neighbouring word in the same script is worth, as a log of odds


def shapes(text: str) -> str:
    """The symbols that the recogniser gives for this text."""
    return text.translate(_TO_SHAPES)


def in_script(symbols: str, script: str) -> str:
    """The letters of this script for the recogniser's symbols."""
    return symbols.translate(_TO_LETTERS[script])


@cache
def script_of(character: str) -> str | None:
    """A letter's script; None for digits and signs, which go with any."""
    name = unicodedata.name(character, "?").split()[0]
    return name if character.isalpha() and name in SCRIPTS else None


@cache
def _scripts_with(symbol: str, is_science: bool = False) -> frozenset[str]:
    """The scripts that have a letter of this shape."""
    if _VIETNAMESE.match(symbol):
        return frozenset({VIETNAMESE})
    scripts = {script for script, (_, twins) in _TWINS.items() if symbol in twins}
    scripts |= {script_of(symbol) or GREEK} if LETTERS.match(symbol) else set(SCRIPTS)
    if LATIN in scripts or (is_science and symbol in _SCIENTIFIC):
        scripts |= {LATIN, VIETNAMESE}
    return frozenset(scripts)


@cache
def _proves(symbol: str) -> str | None:
    """The script that alone has this symbol, if only one does."""
    if symbol in _SMALL_CAPITALS:
        return None
    scripts = _scripts_with(symbol, True) - {VIETNAMESE} or {VIETNAMESE}
    return next(iter(scripts)) if len(scripts) == 1 else None


class ScriptMix:
    """How much of each script there is in and around a line."""

    def __init__(self, shares: dict[str, float]) -> None:
        self.costs = {script: -math.log(max(shares[script], _RAREST)) for script in SCRIPTS}
        self._by_cost = sorted(SCRIPTS, key=self.costs.__getitem__)
        self._is_science = shares[GREEK] < _MUCH_GREEK
        self._is_latin = shares[GREEK] == shares[CYRILLIC] == 0

    def is_plain(self, symbols: str) -> bool:
        """Whether the symbols are Latin amid Latin, so that there is nothing to settle."""
        return self._is_latin and (symbols.isascii() or not BEYOND_LATIN.search(symbols))

    def scripts_for(self, letters: str) -> list[str]:
        """The scripts that have them all, the likeliest first."""
        is_science = self._is_science and not _AMID_SMALL_LATIN.search(letters)
        able = frozenset(SCRIPTS).intersection(*(_scripts_with(c, is_science) for c in letters))
        return [script for script in self._by_cost if script in able]

    def is_usual(self, symbols: str) -> bool:
        """Whether each run of letters can be written in the line's main script."""
        return self.is_plain(symbols) or all(
            self.costs[scripts[0]] < _USUAL_SCRIPT if (scripts := self.scripts_for(run)) else False
            for run in LETTERS.findall(symbols)
        )

    def settled(self, line: str, spelling_cost: Callable[[str], float]) -> str:
        """Turns a line's symbols into letters, each run of them in one script. Its length stays."""
        line = _FALSE_NUMERO.sub("N", line)
        if self.is_plain(line):
            return line
        runs = [self._unmixed(self._as_capitals(r, spelling_cost)) for r in LETTERS.findall(line)]
        options = [[s for s in self.scripts_for(run) if s != VIETNAMESE] or [LATIN] for run in runs]
        certain = [None, *(some[0] if len(some) == 1 else None for some in options), None]

        def cost(index: int, script: str) -> float:
            neighbours = (certain[index], certain[index + 2]).count(script)
            spelled = spelling_cost(in_script(runs[index], script))
            return self.costs[script] - _NEIGHBOUR * neighbours + spelled

        written = (
            run
            if _ROMAN_NUMERAL.fullmatch(run)
            else in_script(run, certain[index + 1] or min(some, key=lambda s: cost(index, s)))
            for index, (run, some) in enumerate(zip(runs, options, strict=True))
        )
        return LETTERS.sub(lambda _: next(written), line)

    def _as_capitals(self, run: str, spelling_cost: Callable[[str], float]) -> str:
        """Turns small capitals into capitals: amid Latin, `вoввУ` is BOBBY, but `Mocквa` stays."""
        latin = run.translate(_TO_CAPITALS)
        if latin == run or not latin.isascii() or not self._is_latin:
            return run
        as_russian = spelling_cost(in_script(run, CYRILLIC)) + _NEIGHBOUR
        return latin.upper() if spelling_cost(latin) < as_russian else run

    def _unmixed(self, run: str) -> str:
        """Replaces the letters that only resemble those of the word's script."""
        if self.scripts_for(run):
            return run

        def misfits(script: str) -> tuple[int, int, float]:
            similar = shapes(run.translate(_TO_SIMILAR[script]))
            left, changed = (
                sum(script not in _scripts_with(c) for c in text) for text in (similar, run)
            )
            return left, changed, self.costs[script]

        script = min(_TO_SIMILAR, key=misfits)
        similar = shapes(run.translate(_TO_SIMILAR[script]))
        # What is like no letter of the script is a misreading, or a word has run into another.
        return similar if self.scripts_for(similar) else run


def mixes(lines: Iterable[str], known: Iterable[str] = ()) -> list[ScriptMix]:
    """The mix of scripts for each line of a page, of which more text may be `known`."""
    counts = [Counter(map(_proves, line)) for line in lines]
    page = _proven(sum(counts, Counter(map(_proves, "".join(known)))))
    page = page if any(page.values()) else {**page, LATIN: 1}
    weight = _PAGE_WEIGHT / sum(page.values())
    found = []
    for line in map(_proven, counts):
        letters = {script: line[script] + weight * page[script] for script in SCRIPTS}
        most = max(letters.values())
        # One letter in five tells Vietnamese, and all the others look Latin.
        letters[VIETNAMESE] = min(5 * letters[VIETNAMESE], most)
        found.append(ScriptMix({script: count / most for script, count in letters.items()}))
    return found


def _proven(counts: Counter[str | None]) -> dict[str, float]:
    stray = _STRAY_LETTERS + _STRAY_SHARE * counts.total()
    return {script: max(counts[script] - stray, 0) for script in SCRIPTS}
