"""Settles what a formula's symbols are, from what stands around them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import prod

import numpy as np

from docparse.layout.geometry import around, centre_x, centre_y, grown
from docparse.layout.maths.symbols import FUNCTIONS
from docparse.ocr.maths import network
from docparse.ocr.maths.items import Symbol, unpaired, words_of

_NAME_ODDS = 60  # how much likelier a known function is than any other run of upright letters
_DOT_STEP = 0.75  # font sizes, at most, between the centres of the dots of one symbol
_LEVEL_DOTS = 0.24  # font sizes, at most, between the heights of the dots of an ellipsis
_BESIDE_A_DOT = 0.15  # font sizes above or below a symbol, within which it parts two dots
_OTHER_READINGS = 3  # of a symbol, the likeliest, that are tried to balance the brackets
_LEAST_ODDS = 0.01  # of such a reading, against the likeliest

_NAMES = sorted(FUNCTIONS - {"Pr", "lg"} | {"cosec", "mod"}, key=lambda name: (-len(name), name))
_UPRIGHT_LETTERS = "dei"  # these mean something else when upright; the rest are variables
_LIKE_FIGURES = {"o": "0", "O": "0", "l": "1", "I": "1"}
_DOTS = ".⋅˙"

_Whole = tuple[list[Symbol], Symbol]  # some symbols, and the one that they make


def settled(symbols: list[Symbol]) -> list[Symbol]:
    """Returns the symbols from left to right, with names and rows of dots as one symbol each."""
    symbols = _with_dots(_with_names(symbols))
    _balance(symbols)
    return symbols


def _whole(parts: list[Symbol], text: str, chance: float) -> _Whole:
    left, top, right, bottom = around(parts)
    baseline = max(part.baseline for part in parts)
    whole = replace(parts[0], left=left, top=top, right=right, bottom=bottom, baseline=baseline)
    return parts, replace(whole, text=text, chance=chance)


def _replaced(symbols: list[Symbol], wholes: list[_Whole]) -> list[Symbol]:
    gone = {part for parts, _ in wholes for part in parts}
    kept = [symbol for symbol in symbols if symbol not in gone]
    return sorted(kept + [whole for _, whole in wholes], key=lambda symbol: symbol.left)


def _with_names(symbols: list[Symbol]) -> list[Symbol]:
    """Makes one symbol of each function's name, and of each other run of upright letters."""
    wholes = [name for run in words_of(symbols, mixed=True) for name in _functions_in(run)]
    named = {letter for letters, _ in wholes for letter in letters}
    others = [symbol for symbol in symbols if symbol not in named]
    for run in words_of(others, mixed=True):
        _mend_figures(run)
    for word in (word for word in words_of(others) if not word[0].alphabet):
        text = "".join(letter.text for letter in word)
        if len(word) > 1:
            wholes.append(_whole(word, text, prod(letter.chance for letter in word)))
        elif text not in _UPRIGHT_LETTERS:
            word[0].alphabet = "ITALIC"
    return _replaced(symbols, wholes)


def _functions_in(run: list[Symbol]) -> Iterator[_Whole]:
    """Finds the names of known functions in a run, where they are a likely reading."""
    start = 0
    while start < len(run) - 1:
        for name in _NAMES:
            end = start + len(name)
            letters, beside = run[start:end], run[max(start - 1, 0) : start] + run[end : end + 1]
            is_upright = 2 * sum(not letter.alphabet for letter in letters) > len(name)
            if end > len(run) or not is_upright or any(map(_continues_a_word, beside)):
                continue
            ratios = (s.chance_of(c) / s.chance for s, c in zip(letters, name, strict=True))
            if (odds := _NAME_ODDS * prod(ratios)) > 1:
                yield _whole(letters, name, odds / (odds + 1))
                start = end - 1
                break
        start += 1


def _continues_a_word(symbol: Symbol) -> bool:
    return symbol.text.islower() and not symbol.alphabet and symbol.text != "d"


def _mend_figures(run: list[Symbol]) -> None:
    """Makes a figure of an upright letter that looks like one, and stands beside one."""
    for a, b in pairwise(run):
        for letter, other in ((a, b), (b, a)):
            if other.text.isdigit() and not letter.alphabet and letter.text in _LIKE_FIGURES:
                letter.text = _LIKE_FIGURES[letter.text]


def _with_dots(symbols: list[Symbol]) -> list[Symbol]:
    """Makes an ellipsis of three dots or more in a row, and "therefore" of a triangle."""
    for sign in [symbol for symbol in symbols if symbol.text in "∴∵"]:  # its own dots, seen again
        left, _, right, _ = grown(sign, _DOT_STEP * sign.size / 2, 0)
        symbols = [s for s in symbols if s.text not in _DOTS or not left < centre_x(s) < right]
    runs: list[list[Symbol]] = []
    for dot in (symbol for symbol in symbols if symbol.text in _DOTS):
        if run := next((run for run in runs if _follows(run[-1], dot, symbols)), None):
            run.append(dot)
        else:
            runs.append([dot])
    return _replaced(symbols, [_whole(run, text, 1) for run in runs if (text := _dotted(run))])


def _follows(last: Symbol, dot: Symbol, symbols: list[Symbol]) -> bool:
    """Whether a dot is near the last, with nothing between them."""
    reach, slack, y = _DOT_STEP * dot.size, _BESIDE_A_DOT * dot.size, centre_y(last)
    if centre_x(dot) - centre_x(last) > reach or abs(centre_y(dot) - y) > reach:
        return False
    between = (s for s in symbols if centre_x(last) < centre_x(s) < centre_x(dot))
    return not any(s.top - slack < y < s.bottom + slack and s.text not in _DOTS for s in between)


def _dotted(run: list[Symbol]) -> str:
    """Returns the symbol that a run of dots makes, if any."""
    levels = [centre_y(dot) / run[0].size for dot in run]
    if len(run) >= 3 and max(levels) - min(levels) < _LEVEL_DOTS:
        return "⋯" if 2 * sum(dot.text == "⋅" for dot in run) > len(run) else "…"
    if len(run) == 3 and abs(levels[0] - levels[2]) < _LEVEL_DOTS / 2:
        return "∴" if levels[1] < levels[0] else "∵"
    return ""


def _balance(symbols: list[Symbol]) -> None:
    """Takes the likeliest other reading of one symbol, if that pairs more brackets."""
    texts = [symbol.text for symbol in symbols]
    if not (faults := unpaired(texts)):
        return
    choices = [
        (odds, index, text)
        for index, symbol in enumerate(symbols)
        if len(symbol.text) == 1 and symbol.text in network.SYMBOLS
        for text in (network.SYMBOLS[i] for i in np.argsort(-symbol.chances)[:_OTHER_READINGS])
        if (odds := symbol.chance_of(text) / symbol.chance) > _LEAST_ODDS
        if text != network.NOTHING
        if unpaired([*texts[:index], text, *texts[index + 1 :]]) < faults
    ]
    if choices:
        _, index, text = max(choices)
        symbols[index].text = text
