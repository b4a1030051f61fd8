"""From the recogniser's probabilities to words. Spelling settles only what the pixels leave open."""

import heapq
import math
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from docparse.ocr.crops import Floats
from docparse.ocr.networks import UNREADABLE
from docparse.ocr.spelling import EDGE, ORDER, Spelling

_SURE = 0.97  # a word, or a space, that is this likely stands as read
_CONSIDERED = 0.002  # a symbol less likely than this is no candidate
_BEAM = 8
_SPELLING_WEIGHT = 0.35
_USUAL_COST = 2.0  # of a character; it is given back, or short readings would always win
_DEAREST = 8.0  # names and codes are spelled in no language
_MIXED_COST = 3.0  # a digit beside a letter, or a capital after a small letter


class Decoded(NamedTuple):
    text: str
    first: int  # the steps of its first and last symbols
    last: int
    confidence: float


class Decoder:
    def __init__(self, alphabet: str, spelling: Spelling) -> None:
        self._symbols, self._spelling = ["", *alphabet], spelling
        self._space = self._symbols.index(" ")

    def words(self, chances: Floats) -> list[Decoded]:
        """`chances` has a row for each step of a line: the blank, then each symbol."""
        best, peaks = chances.argmax(axis=1), chances.max(axis=1)
        starts = np.flatnonzero(np.diff(best, prepend=-1))
        # A symbol needs one sure step, whereas any weak step among blanks may hide a symbol.
        hidden = np.where(best == 0, self._lone_doubt(chances, best), 1)
        sureness = np.where(
            best[starts], np.maximum.reduceat(peaks, starts), np.minimum.reduceat(hidden, starts)
        )
        runs = zip(starts.tolist(), best[starts].tolist(), sureness.tolist(), strict=True)
        words: list[Decoded] = []
        text, steps, confidence, begin = "", [], 1.0, 0
        for step, symbol, sure in [*runs, (len(best), self._space, 1.0)]:
            if symbol == self._space and sure >= _SURE:
                if confidence < _SURE and _has_spelling(text):
                    text, steps, confidence = self._searched(chances[begin:step], begin)
                words += _split(text, steps, confidence)
                text, steps, confidence, begin = "", [], 1.0, step
                continue
            confidence *= sure
            if symbol:
                text += self._symbols[symbol]
                steps.append(step)
        return words

    def _lone_doubt(self, chances: Floats, best: np.ndarray) -> Floats:
        """The blank's chance, plus that of symbols which would change nothing in the text."""
        steps = np.arange(len(best))
        before, after = np.append(0, best[:-1]), np.append(best[1:], 0)
        harmless = chances[steps, before] * (before > 0) + chances[steps, after] * (after > 0)
        return np.minimum(chances[:, 0] + harmless, 1, dtype=np.float32)

    def _searched(self, chances: Floats, offset: int) -> tuple[str, list[int], float]:
        """CTC prefix beam search. Each text has its chances of ending in a blank, and in a symbol."""
        options: defaultdict[int, list[tuple[str, float]]] = defaultdict(list)
        where = np.nonzero(chances > _CONSIDERED)
        for step, symbol, chance in zip(
            *(a.tolist() for a in (*where, chances[where])), strict=True
        ):
            options[step].append((self._symbols[symbol], chance))
        beam = {EDGE: [1.0, 0.0]}
        known: dict[str, tuple[float, tuple[int, ...]]] = {EDGE: (1.0, ())}  # prior, steps
        for step, symbols in options.items():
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
                    if (longer := text + character) not in known:
                        prior, steps = known[text]
                        known[longer] = prior * self._prior(longer), (*steps, step + offset)
                    grown[longer][1] += fresh * chance
            kept = heapq.nlargest(_BEAM, grown, key=lambda t: sum(grown[t]) * known[t][0])  # noqa: B023
            beam = {text: grown[text] for text in kept}
        scores: defaultdict[str, float] = defaultdict(float)
        for text, ends in beam.items():
            ending = 1 if text.endswith(EDGE) else self._prior(text + EDGE)
            scores[text.rstrip() or EDGE] += sum(ends) * known[text][0] * ending
        winner = max(scores, key=scores.__getitem__)
        covered = sum(map(sum, beam.values()))
        confidence = scores[winner] / (sum(scores.values()) or 1) * min(covered, 1)
        return winner[1:], list(known[winner][1]), confidence

    def _prior(self, text: str) -> float:
        """How much spelling favours the last character of `text`."""
        before, character = text[-2:]
        start = len(text) - 1
        while text[start - 1].isalpha() and len(text) - start < ORDER:
            start -= 1
        gram = EDGE + text[start:-1].lower() + (character.lower() if character.isalpha() else EDGE)
        cost = 0.0
        if before.isalpha() or character.isalpha():
            cost = min(self._spelling.cost(gram[-ORDER:]), _DEAREST) - _USUAL_COST
        if (
            before.isalnum() and character.isalnum() and before.isdigit() != character.isdigit()
        ) or (before.islower() and character.isupper()):
            cost += _MIXED_COST
        return math.exp(-_SPELLING_WEIGHT * cost)


def _has_spelling(text: str) -> bool:
    """Numbers and codes are left exactly as they were seen."""
    return sum(map(str.isalpha, text)) >= 2 * sum(map(str.isdigit, text)) + 1 and len(text) < 80


def _split(text: str, steps: list[int], confidence: float) -> list[Decoded]:
    words, at = [], 0
    for word in text.split(" "):
        if word:
            share = len(word) / len(text.replace(" ", ""))
            words.append(
                Decoded(
                    word,
                    steps[at],
                    steps[at + len(word) - 1],
                    0 if UNREADABLE in word else confidence**share,
                )
            )
        at += len(word) + 1
    return words
