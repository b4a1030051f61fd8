"""Decodes a recogniser's probabilities into words. Spelling settles what the pixels leave open.

A *cost* is a negative log probability.
"""

import math
import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from docparse.ocr.crops import Floats
from docparse.ocr.homoglyphs import LATIN, LETTERS, ScriptMix, in_script, mixes
from docparse.ocr.networks import UNREADABLE
from docparse.ocr.spelling import EDGE, ORDER, Spelling
from docparse.ocr.world_symbols import SPELLED

_SETTLED = 0.97  # the likelihood from which a word, or a space, stands as read
_CONSIDERED = 0.002  # a symbol less likely than this is no candidate
_HOPELESS = 0.002  # nor is a text less likely than this, compared with the best
_BEAM = 6  # texts that the search keeps at each step
_LONGEST_SEARCH = 80  # characters from which a word is not searched for again
_SPELLING_WEIGHT = 0.35  # the weight of the letter statistics against the pixels
_USUAL_COST = 2.0  # a character's usual cost; it is given back, or short readings would always win
_HIGHEST_COST = 8.0  # the most that a character costs, as names and codes follow no spelling
# The cost of a digit beside a letter, or a capital amid small letters: I and l often look the same.
_ODD_COST = 3.0
_SCRIPT_WEIGHT = 0.7  # the weight of a script's rarity on the page against the pixels
_MIXED_COST = 12.0  # the cost of a word whose letters fit no one script
_LAST_LETTERS = re.compile(f"({LETTERS.pattern})(.?)$")  # and what ends them
_WORLD_SPELLING_WEIGHT = 0.4  # of the letter statistics against the pixels
_DEVANAGARI_WEIGHT = 0.22  # lower, as only Hindi has a word list, of the languages that use it
_USUAL_WORLD_COST = 2.5  # of a symbol in the world recogniser's scripts, as a log of odds
_POINT = re.compile("[\u05b0-\u05bc\u05c1\u05c2\u064b-\u0652]")  # Hebrew and Arabic vowels
_SURE_POINT = 0.6  # chance; a wrong vowel point is worse than none
_LAST_WORLD_LETTERS = re.compile(f"({SPELLED.pattern})(.?)$")

Path = list[tuple[int, str, float]]  # runs of one symbol: the first step, and how sure it is
Options = dict[int, list[tuple[str, float]]]  # for each step, its likely symbols and their chances
Prior = Callable[[str], float]  # how much spelling favours a text's last character


class Decoded(NamedTuple):
    """A word, and where the recogniser saw it."""

    text: str
    first: int  # the steps of its first and last symbols
    last: int
    likelihood: float


class Decoder(ABC):
    """Turns a recogniser's output into words, with the help of letter statistics."""

    def __init__(self, alphabet: str, spelling: Spelling) -> None:
        self.symbols, self._spelling = ["", *alphabet], spelling

    @abstractmethod
    def lines(self, lines: list[Floats], known: Sequence[str] = ()) -> list[list[Decoded]]:
        """The words of each line, of a page of which more text may be `known`.

        A line has a row for each step: the chance of the blank, then of each symbol.
        """

    def _searched(
        self,
        chances: Floats,
        path: Path,
        prior_for: Callable[[str, str], Prior | None],
        is_usual: Callable[[str], bool] = lambda _: True,
    ) -> list[Decoded]:
        """The words of a path. Doubtful and unusual ones are searched for again, with a prior."""
        words: list[Decoded] = []
        text, steps, likelihood, begin = "", list[int](), 1.0, 0
        for step, symbol, sureness in [*path, (len(chances), " ", 1.0)]:
            if symbol == " " and sureness >= _SETTLED:
                is_open = (likelihood < _SETTLED or not is_usual(text)) and len(
                    text
                ) < _LONGEST_SEARCH
                if is_open and (prior := prior_for(text, words[-1].text if words else "")):
                    text, steps, likelihood = _search(self._options(chances, begin, step), prior)
                words += _split(text, steps, likelihood)
                text, steps, likelihood, begin = "", [], 1.0, step
            else:
                likelihood *= sureness
                text += symbol
                steps += [step] if symbol else []
        return words

    def _likeliest_path(self, chances: Floats) -> Iterator[tuple[int, str, float]]:
        """Each run of one symbol, or of blanks: where it starts, and how sure it is."""
        best = chances.argmax(axis=1)
        padded = np.concatenate(([0], best, [0]))
        starts = np.flatnonzero(np.concatenate(([True], best[1:] != best[:-1])))
        # A symbol needs one sure step, whereas any weak step among blanks may hide a symbol,
        # unless that only prolongs its neighbour.
        steps = np.arange(len(best))
        blank = chances[:, 0].copy()
        for beside in (padded[:-2], padded[2:]):
            blank += chances[steps, beside] * (beside > 0)
        peaks = np.maximum.reduceat(chances[steps, best], starts)
        sureness = np.where(best[starts], peaks, np.minimum.reduceat(blank, starts).clip(max=1))
        symbols = (self.symbols[index] for index in best[starts].tolist())
        return zip(starts.tolist(), symbols, sureness.tolist(), strict=True)

    def _options(self, chances: Floats, begin: int, end: int) -> Options:
        window = chances[begin:end]
        places = np.flatnonzero(window >= _CONSIDERED)
        options: Options = defaultdict(list)
        for place, chance in zip(places.tolist(), window.take(places).tolist(), strict=True):
            step, index = divmod(place, len(self.symbols))
            options[begin + step].append((self.symbols[index], chance))
        return {
            step: some if len(some) <= _BEAM else nlargest(_BEAM, some, itemgetter(1))
            for step, some in options.items()
        }


class WorldDecoder(Decoder):
    """The world recogniser's decoder.

    It gives symbols in the order drawn, which is also how its letter statistics were counted.
    """

    def lines(self, lines: list[Floats], known: Sequence[str] = ()) -> list[list[Decoded]]:
        return [
            self._searched(chances, list(self._likeliest_path(chances)), self._prior_for)
            for chances in map(self._with_sure_vowels, lines)
        ]

    def _prior_for(self, seen: str, _word_before: str) -> Prior | None:
        return self._prior if SPELLED.search(seen) else None

    @cached_property
    def _points(self) -> np.ndarray:
        """The indexes of the vowel points among the symbols."""
        return np.flatnonzero([bool(_POINT.match(symbol)) for symbol in self.symbols])

    def _with_sure_vowels(self, chances: Floats) -> Floats:
        """Takes a vowel point as certain or as absent, so that its doubt is not the word's."""
        points = self._points
        settled, seen = chances.copy(), chances[:, points]
        settled[:, 0] += seen.sum(axis=1)
        settled[:, points] = 0
        is_sure = seen.max(axis=1) > _SURE_POINT
        settled[is_sure] = 0
        settled[is_sure, points[seen[is_sure].argmax(axis=1)]] = 1
        return settled

    def _prior(self, text: str) -> float:
        if not (tail := _LAST_WORLD_LETTERS.search(text)):
            return 1.0
        gram = EDGE + tail[1] + (EDGE if tail[2] else "")
        cost = min(self._spelling.cost(gram[-ORDER:]), _HIGHEST_COST) - _USUAL_WORLD_COST
        is_devanagari = "\u0900" <= tail[1][0] <= "\u097f"
        return math.exp(-(_DEVANAGARI_WEIGHT if is_devanagari else _WORLD_SPELLING_WEIGHT) * cost)


class LatinDecoder(Decoder):
    """The Latin recogniser's decoder. It also tells Latin, Greek and Cyrillic twins apart."""

    def lines(self, lines: list[Floats], known: Sequence[str] = ()) -> list[list[Decoded]]:
        paths = [list(self._likeliest_path(chances)) for chances in lines]
        mixed = mixes(["".join(symbol for _, symbol, _ in path) for path in paths], known)
        return list(map(self._words, lines, paths, mixed))

    def _words(self, chances: Floats, path: Path, mix: ScriptMix) -> list[Decoded]:
        prior_for = partial(self._prior_for, mix=mix)
        words = self._searched(chances, path, prior_for, mix.is_usual)
        line = " ".join(word.text for word in words)
        if (written := mix.settled(line, self._word_cost)) == line:
            return words
        return [w._replace(text=text) for w, text in zip(words, written.split(" "), strict=True)]

    def _prior_for(self, seen: str, word_before: str, mix: ScriptMix) -> Prior:
        """The prior for a word.

        Numbers and codes have no spelling, so theirs is of script alone.
        """
        if sum(map(str.isalpha, seen)) <= 2 * sum(map(str.isdigit, seen)):
            return lambda text: math.exp(-_script_cost(text, mix))
        in_sentence = word_before.rstrip(",").isalpha() and word_before.islower()
        return lambda text: math.exp(-self._cost(text, in_sentence, mix))

    def _cost(self, text: str, in_sentence: bool, mix: ScriptMix) -> float:
        """The cost of the last character of `text`, which starts with EDGE."""
        before, character = text[-2], text[-1]
        if not (tail := _LAST_LETTERS.search(text)):
            return 0.0
        spelled, is_letter, rarity = tail[1], not tail[2], 0.0
        if not mix.is_plain(spelled):
            rarity = _script_cost(text, mix)
            spelled = in_script(spelled, (*mix.scripts_for(spelled), LATIN)[0])
        gram = EDGE + spelled.lower() + ("" if is_letter else EDGE)
        cost = min(self._spelling.cost(gram[-ORDER:]), _HIGHEST_COST) - _USUAL_COST
        odd_capital = character.isupper() and (before.islower() or (in_sentence and len(text) == 2))
        is_odd = odd_capital or before.isdecimal() or character.isdecimal()
        return _SPELLING_WEIGHT * (cost + _ODD_COST * is_odd) + rarity

    def _word_cost(self, letters: str) -> float:
        edged = EDGE + letters.lower() + EDGE
        grams = (edged[:end][-ORDER:] for end in range(2, len(edged) + 1))
        return _SPELLING_WEIGHT * sum(
            min(self._spelling.cost(gram), _HIGHEST_COST) for gram in grams
        )


def _script_cost(text: str, mix: ScriptMix) -> float:
    """What the last character adds: it may call for a script that is rare here, or fit none."""
    if mix.is_plain(text) or not (tail := _LAST_LETTERS.search(text)) or tail[2]:
        return 0.0
    letters = tail[1]
    before, after = (
        mix.costs[scripts[0]] if (scripts := mix.scripts_for(run)) else _MIXED_COST
        for run in (letters[:-1], letters)
    )
    return _SCRIPT_WEIGHT * (after - before)


def _search(options: Options, prior: Prior) -> tuple[str, list[int], float]:
    """Returns the best text, the steps of its symbols and its chance, by CTC prefix beam search."""
    beam = {EDGE: [1.0, 0.0]}  # each text's chances of ending in a blank, and in a symbol
    known: dict[str, tuple[float, list[int]]] = {EDGE: (1.0, [])}  # its prior, and its steps
    floor = 0.0
    for step, symbols in options.items():
        if len(symbols) == 1 and not symbols[0][0]:  # surely a blank, as most steps are
            beam = {text: [(a + b) * symbols[0][1], 0.0] for text, (a, b) in beam.items()}
            continue
        grown: defaultdict[str, list[float]] = defaultdict(lambda: [0.0, 0.0])
        for text, (after_blank, after_symbol) in beam.items():
            for character, chance in symbols:
                fresh = after_blank + after_symbol
                if not character or character == text[-1] == " ":
                    grown[text][0] += fresh * chance
                    continue
                if character == text[-1]:
                    grown[text][1] += after_symbol * chance
                    fresh = after_blank
                if fresh * chance * known[text][0] < floor and text + character not in beam:
                    continue
                if (longer := text + character) not in known:
                    known[longer] = known[text][0] * prior(longer), [*known[text][1], step]
                grown[longer][1] += fresh * chance
        ranked = sorted([((a + b) * known[text][0], text) for text, (a, b) in grown.items()])
        floor = _HOPELESS * ranked[-1][0]
        beam = {text: grown[text] for score, text in ranked[-_BEAM:] if score >= floor}
    scores: defaultdict[str, float] = defaultdict(float)
    for text, ends in beam.items():
        ending = 1 if text.endswith(EDGE) else prior(text + EDGE)
        scores[text.rstrip() or EDGE] += sum(ends) * known[text][0] * ending
    winner = max(scores, key=scores.__getitem__)
    # On a patterned ground every blank step is a little doubtful, which says nothing of the word.
    symbols_alone = math.prod(max(c for _, c in options[step]) for step in known[winner][1])
    covered = min(max(sum(map(sum, beam.values())), 0.3 * symbols_alone**2), 1)
    return winner[1:], known[winner][1], scores[winner] / (sum(scores.values()) or 1) * covered


def _split(text: str, steps: list[int], likelihood: float) -> Iterator[Decoded]:
    """Splits words that were read together, and shares out the doubt by their length."""
    for word in re.finditer("[^ ]+", text):
        share = len(word[0]) / len(text.replace(" ", ""))
        own = 0 if UNREADABLE in word[0] else likelihood**share
        yield Decoded(word[0], steps[word.start()], steps[word.end() - 1], own)
