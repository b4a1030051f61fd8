"""Has the world recogniser read the lines that the Latin one doubts."""

from collections.abc import Callable
from typing import NamedTuple

from docparse.ocr.model import Model
from docparse.ocr.recognition import LineReading, read_lines
from docparse.ocr.view import View

POORLY_READ = 0.8  # the legibility under which the Latin recogniser may be guessing
_PLAINLY_LATIN = 0.87  # the legibility from which a line gets no second opinion
_LOST_WORD = 0.05  # the likelihood under which one word earns its line a second opinion


class Opinions(NamedTuple):
    """What our two recognisers make of one line."""

    latin: LineReading
    world: LineReading


def is_suspect(latin: LineReading) -> bool:
    """Whether a line reads so poorly as Latin print that it may be something else."""
    is_lost = any(token.likelihood < _LOST_WORD for token in latin.tokens)
    return latin.legibility < _PLAINLY_LATIN or is_lost


def second_opinions(
    model: Model,
    view: View,
    readings: list[LineReading],
    is_wanted: Callable[[LineReading], bool],
    *,
    is_sample: bool = False,
) -> dict[int, Opinions]:
    """Reads the wanted lines again, and returns both readings of each, by its index."""
    if not (chosen := [index for index, reading in enumerate(readings) if is_wanted(reading)]):
        return {}
    lines = [readings[index].line for index in chosen]
    seen = read_lines(model.world, view, lines, is_sample=is_sample)
    return {i: Opinions(readings[i], world) for i, world in zip(chosen, seen, strict=True)}
