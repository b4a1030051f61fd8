"""Sends each line, or stretch of one, to the reader that knows it.

The Latin recogniser reads first. What it doubts goes to the world recogniser, which reads its own
scripts and tells which lines are Chinese, Japanese, handwritten or in a script that none knows.
"""

from collections.abc import Sequence

from docparse.ocr.detection import DetectedLine
from docparse.ocr.model import Model
from docparse.ocr.recognition import LineReading, read_lines, reread
from docparse.ocr.routing.han import read_as_han
from docparse.ocr.routing.handwriting import read_handwriting
from docparse.ocr.routing.opinions import is_suspect, second_opinions
from docparse.ocr.routing.other_scripts import (
    beats_latin,
    read_other_scripts,
    scripts_of_page,
    with_one_arabic_spelling,
)
from docparse.ocr.routing.unknown_scripts import mark_unknown_scripts
from docparse.ocr.view import View


def read_sample(model: Model, view: View, lines: list[DetectedLine]) -> list[LineReading]:
    """Reads a few lines quickly, each in the script that suits it, to tell how a view reads."""
    readings = read_lines(model.latin, view, lines, is_sample=True)
    opinions = second_opinions(model, view, readings, is_suspect, is_sample=True)
    for index, foreign in read_other_scripts(view, opinions).items():
        readings[index] = max(readings[index], foreign, key=lambda reading: reading.legibility)
    return readings


def read_routed(model: Model, view: View, lines: list[DetectedLine]) -> list[LineReading]:
    """Returns the best reading of each line."""
    return route(model, view, read_lines(model.latin, view, lines))


def route(
    model: Model, view: View, readings: list[LineReading], amid: Sequence[DetectedLine] = ()
) -> list[LineReading]:
    """Returns the best reading of each line, given the Latin recogniser's.

    `amid` are the page's other lines. A few poor lines amid them are not taken for a manuscript.
    """
    lines = [reading.line for reading in readings]
    opinions = second_opinions(model, view, readings, is_suspect)
    foreign = read_other_scripts(view, opinions)
    if scripts := scripts_of_page(foreign, readings):
        # There, a short word may be misread as Latin with confidence.
        more = second_opinions(model, view, readings, lambda latin: not is_suspect(latin))
        foreign |= read_other_scripts(view, more, "Han" in scripts)
    if "Han" in scripts:
        foreign |= {i: read_as_han(view, lines[i]) for i in opinions if i not in foreign}
    routed = {i: r for i, r in foreign.items() if beats_latin(r, readings[i], scripts)}
    doubtful = {index: pair for index, pair in opinions.items() if index not in routed}
    routed |= read_handwriting(model, view, doubtful, [*lines, *amid])
    routed |= mark_unknown_scripts(opinions, routed)
    rest = [index for index in range(len(lines)) if index not in routed]
    routed |= zip(rest, reread(model.latin, view, [readings[i] for i in rest]), strict=True)
    return with_one_arabic_spelling([routed[index] for index in range(len(lines))])
