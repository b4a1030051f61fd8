"""Sends each line, or stretch of one, to the reader that knows it.

The Latin recogniser reads first. What it doubts goes to the world recogniser, which reads its own
scripts and tells which lines are Chinese, Japanese, handwritten or in a script that none knows.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np

from docparse.ocr import world_symbols
from docparse.ocr.detection import Line
from docparse.ocr.handwriting import Opinions, read_handwriting
from docparse.ocr.model import Model
from docparse.ocr.networks import UNREADABLE
from docparse.ocr.paddle import read_han
from docparse.ocr.recognition import Reading, Token, part_of, read_lines, reread
from docparse.ocr.view import View
from docparse.ocr.world_symbols import HAN, LYING_HAN

_PLAINLY_LATIN = 0.87  # legibility from which a line gets no second opinion
_LOST_WORD = 0.05  # a likelihood under which one word earns its line a second opinion
_LETTERS_OF_A_SCRIPT = 40  # so many, fairly read, show that a page has the script
_SURE_WEIGHT = 5  # times that a letter counts towards them if it is well read
_WELL_READ = 0.85  # legibility
_FAIRLY_READ = 0.68  # legibility; handwriting and unknown scripts stay under it
_FAR_BETTER = 0.3  # legibility by which a fair reading must beat the Latin one
_BENEFIT_OF_THE_DOUBT = 0.15  # legibility by which a page's own script may fall short of Latin
_MISREAD = 0.8  # legibility under which Latin readings of an unknown script are guesses
_MUCH_UNKNOWN = 0.4  # of the length of the lines that the Latin recogniser doubts
_MANY_UNKNOWN = 3  # lines
_NOTHING_READ = 0.55  # legibility
_STOP = 0.5  # cap heights by which a line of Chinese is read on past its end
_HAN_TRIES = 2  # lines that Paddle reads before one of them has proved to be Chinese or Japanese
_SCRIBBLE = 0.35  # legibility under which the world recogniser only guesses at Chinese
_LEAST_HAN = 0.3  # of the symbols of such a line
_HAN_PITCH = 0.7  # cap heights that a Chinese character takes at least
_LATIN_PITCH = 0.2  # the same for any other
_FEWEST_LETTERS = 2  # of a script that is not the page's; one is a speck
_SAME_PLACE = 0.5  # cap heights by which the ends of two readings of a word differ in all
_MOSTLY_LATIN = re.compile("^[^ -~]{0,2}[ -~]{2,}[^ -~]?$")
# The letters of each script, as symbols and as text; slow to compile, and seldom needed.
_SCRIPTS = {
    "Arabic": "[\u0600-\u06ff]",
    "Hebrew": "[\u0590-\u05ff]",
    "Devanagari": "[\u0900-\u097f]",
    "Thai": "[\u0e00-\u0e7f]",
    "Hangul": "[\u1100-\u11ff가-힣]",
    "Han": "[\u3041-\u30ff\u3400-\u9fff]",
}


def glance(model: Model, view: View, lines: list[Line]) -> list[Reading]:
    """A quick reading of each line in the script that suits it, to tell how well a view reads."""
    readings = read_lines(model.latin, view, lines, is_sample=True)
    opinions = _second_opinions(model, view, readings, _is_suspect, is_sample=True)
    for index, foreign in _in_other_scripts(view, opinions).items():
        readings[index] = max(readings[index], foreign, key=lambda reading: reading.legibility)
    return readings


def read_routed(model: Model, view: View, lines: list[Line]) -> list[Reading]:
    """Returns the best reading of each line."""
    return route(model, view, read_lines(model.latin, view, lines))


def route(
    model: Model, view: View, readings: list[Reading], amid: Sequence[Line] = ()
) -> list[Reading]:
    """Returns the best reading of each line, given the Latin recogniser's.

    `amid` are the page's other lines. A few poor lines amid them are not taken for a manuscript.
    """
    lines = [reading.line for reading in readings]
    opinions = _second_opinions(model, view, readings, _is_suspect)
    foreign = _in_other_scripts(view, opinions)
    if scripts := _scripts_of_the_page(foreign, readings):
        # There, a short word may be misread as Latin with confidence.
        more = _second_opinions(model, view, readings, lambda latin: not _is_suspect(latin))
        foreign |= _in_other_scripts(view, more, "Han" in scripts)
    if "Han" in scripts:
        foreign |= {i: _as_han(view, lines[i]) for i in opinions if i not in foreign}
    routed = {i: r for i, r in foreign.items() if _is_the_better(r, readings[i], scripts)}
    doubtful = {index: pair for index, pair in opinions.items() if index not in routed}
    routed |= read_handwriting(model, view, doubtful, [*lines, *amid])
    routed |= _in_unknown_scripts(opinions, routed)
    rest = [index for index in range(len(lines)) if index not in routed]
    routed |= zip(rest, reread(model.latin, view, [readings[i] for i in rest]), strict=True)
    return _with_one_arabic_spelling([routed[index] for index in range(len(lines))])


def _is_suspect(latin: Reading) -> bool:
    is_lost = any(token.likelihood < _LOST_WORD for token in latin.tokens)
    return latin.legibility < _PLAINLY_LATIN or is_lost


def _second_opinions(
    model: Model,
    view: View,
    readings: list[Reading],
    wants: Callable[[Reading], bool],
    is_sample: bool = False,
) -> dict[int, Opinions]:
    if not (chosen := [index for index, reading in enumerate(readings) if wants(reading)]):
        return {}
    seen = read_lines(
        model.world, view, [readings[index].line for index in chosen], is_sample=is_sample
    )
    return {i: Opinions(readings[i], world) for i, world in zip(chosen, seen, strict=True)}


def _in_other_scripts(
    view: View, opinions: dict[int, Opinions], has_han: bool = False
) -> dict[int, Reading]:
    """Readings of the lines in which the world recogniser saw a script other than Latin.

    Paddle is slow and scribbles look like Chinese, so it reads on only if the likeliest lines are.
    """
    readings, han = {}, Counter[int]()
    for index, (latin, world) in opinions.items():
        for script, count in _scripts_in(world.text).most_common(1):
            if script != "Han":
                readings[index] = _as_text(view, world, latin)
            elif has_han or count >= max(_LEAST_HAN * world.letters, _FEWEST_LETTERS):
                han[index] = count * (world.legibility > _SCRIBBLE)
    for rank, (index, count) in enumerate(han.most_common()):
        if has_han or (count and rank < _HAN_TRIES):
            readings[index] = reading = _as_han(view, opinions[index].world.line)
            has_han |= "Han" in _scripts_in(reading.text) and reading.legibility > _WELL_READ
    return readings


def _scripts_in(text: str) -> Counter[str]:
    """How many letters of each script the text has."""
    if text.isascii():
        return Counter()
    return +Counter(
        {script: len(re.findall(letters, text)) for script, letters in _SCRIPTS.items()}
    )


def _scripts_of_the_page(foreign: dict[int, Reading], latin: list[Reading]) -> set[str]:
    """Those with a few letters that read well, or many that read far better than as Latin."""
    evidence = Counter[str]()
    for index, reading in foreign.items():
        is_sure = _is_the_better(reading, latin[index], set())
        if is_sure or reading.legibility > max(latin[index].legibility + _FAR_BETTER, _FAIRLY_READ):
            evidence.update(_scripts_in(reading.text * (_SURE_WEIGHT if is_sure else 1)))
    return {script for script, letters in evidence.items() if letters >= _LETTERS_OF_A_SCRIPT}


def _is_the_better(foreign: Reading, latin: Reading, scripts: set[str]) -> bool:
    """A script that the page is not known to have must read well, and for more than a speck."""
    found = _scripts_in(foreign.text)
    if scripts & found.keys():
        return foreign.legibility > latin.legibility - _BENEFIT_OF_THE_DOUBT
    is_enough = found.total() >= _FEWEST_LETTERS if found else "Han" in scripts
    return is_enough and foreign.legibility > max(latin.legibility, _WELL_READ)


def _as_han(view: View, line: Line) -> Reading:
    """Paddle's reading of a line, and of a full stop after it, which the detector passes over."""
    longer = replace(line, xs=np.append(line.xs[:-1], line.xs[-1] + _STOP * line.cap))
    read = read_han(view, longer)
    han = _scripts_in(read.text)["Han"]
    # It also reads several lines of small print that lie in one crop, which are found apart.
    fits = han * _HAN_PITCH + (read.letters - han) * _LATIN_PITCH < longer.length / line.cap + 1
    return Reading(line, read.tokens if fits else [])


def _as_text(view: View, world: Reading, latin: Reading) -> Reading:
    """The world recogniser's symbols as text. Chinese and Latin words go to their own readers."""
    tokens = []
    for index, token in enumerate(world.tokens):
        if re.search(_SCRIPTS["Han"], token.text):
            token = _with_han(token, _as_han(view, part_of(world, slice(index, index + 1))))
        elif _MOSTLY_LATIN.search(token.text):
            twins = (t for t in latin.tokens if _is_in_the_place_of(t, token, world.line.cap))
            token = max([token, *twins], key=lambda token: token.likelihood)
        if text := world_symbols.written(token.text):
            tokens.append(Token(text, token.left, token.right, token.likelihood, token.stroke))
    return Reading(world.line, tokens)


def _is_in_the_place_of(token: Token, other: Token, cap: float) -> bool:
    return abs(token.left - other.left) + abs(token.right - other.right) < _SAME_PLACE * cap


def _with_one_arabic_spelling(readings: list[Reading]) -> list[Reading]:
    """Persian and Urdu have letters and digits of their own for some of Arabic's shapes."""
    if not world_symbols.is_persian(" ".join(reading.text for reading in readings)):
        return readings
    return [
        Reading(r.line, [t._replace(text=world_symbols.in_persian(t.text)) for t in r.tokens])
        for r in readings
    ]


def _with_han(token: Token, paddle: Reading) -> Token:
    """The token with Paddle's characters in the places of its Chinese ones, if they are as many."""
    characters = re.findall(_SCRIPTS["Han"], paddle.text)
    if len(characters) != len(re.findall(_SCRIPTS["Han"], token.text)):
        return token._replace(
            text=re.sub(f"[{HAN}{LYING_HAN}]+", UNREADABLE, token.text), likelihood=0
        )
    return token._replace(text=re.sub(_SCRIPTS["Han"], lambda _: characters.pop(0), token.text))


def _in_unknown_scripts(
    opinions: dict[int, Opinions], routed: dict[int, Reading]
) -> dict[int, Reading]:
    """Lines in a script that no reader knows, as unreadable. `routed` has other readings of some.

    Greek and Cyrillic look so too, but read well as such. Where many lines do, the guesses at the
    others are given up with them.
    """
    best = {index: routed.get(index, pair.latin) for index, pair in opinions.items()}
    printed = {i: r for i, r in best.items() if not any(token.handwritten for token in r.tokens)}
    unknown = {
        i: r for i, r in printed.items() if i not in routed and _is_unknown(opinions[i].world)
    }
    lengths = [reading.line.length for reading in unknown.values()]
    if not unknown or fmean([r.legibility for r in unknown.values()], lengths) > _MISREAD:
        return {}
    whole = sum(reading.line.length for reading in best.values())
    if len(unknown) >= _MANY_UNKNOWN and sum(lengths) > _MUCH_UNKNOWN * whole:
        unknown |= {i: r for i, r in printed.items() if r.legibility < _MISREAD and r.tokens}
    else:  # a few may be poor print, of which something was read
        unknown = {index: r for index, r in unknown.items() if r.legibility < _NOTHING_READ}
    return {
        index: Reading(r.line, [Token(UNREADABLE, r.line.left, r.line.right, 0)])
        for index, r in unknown.items()
    }


def _is_unknown(world: Reading) -> bool:
    """Whether a third of a line's ink is in words of a script that no reader knows."""
    unknown = [t for t in world.tokens if 4 * t.text.count(UNREADABLE) >= len(t.text)]
    return 3 * sum(t.right - t.left for t in unknown) > sum(t.right - t.left for t in world.tokens)
