"""Finds the words that a shape is drawn over.

Office files store no line breaks, so the text is set here, with the widths of a similar font.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from docparse.language.scripts import WIDE, WIDE_RANGES
from docparse.readers.office.xml import Element
from docparse.readers.unseen import Colour

Box = tuple[float, float, float, float]  # left, top, right, bottom, in points
Stretches = dict[Element, list[tuple[int, int]]]  # of the text in each element

_WORD = rf"[{WIDE_RANGES}]|[^\s{WIDE_RANGES}]+|\s"  # slow to compile, and seldom needed
_TAB_POINTS = 36  # between two default tab stops
_FALLBACK_GLYPH_WIDTH = 556  # thousandths of an em
# A font's name, to the standard font that it is like, its width beside that, and its line in ems.
_FONTS = {
    r"consolas": ("Courier", 0.92, 1.17),
    r"courier|mono|lucida console": ("Courier", 1.0, 1.13),
    r"times|garamond|liberation serif": ("Times-Roman", 1.0, 1.15),
    r"cambria|georgia|antiqua|caladea": ("Times-Roman", 1.08, 1.17),
    r"calibri|carlito": ("Helvetica", 0.91, 1.22),
    r"verdana": ("Helvetica", 1.14, 1.22),
    r"arial|helvetica|liberation sans": ("Helvetica", 1.0, 1.15),
    r"": ("Helvetica", 0.98, 1.22),
}
_MIN_UNDER_BAR = 0.4  # of a word's width; a bar is aimed at words, and the setting is inexact
_MIN_UNDER_BOX = 0.8  # of a word's width, for any other shape
_MAX_BAR_LIGHTNESS = 0.15  # from 0 to 1, in each of red, green and blue
_MAX_PATCH_LINES = 3  # a higher shape is a panel that text usually keeps clear of
_PANEL_MARGIN = 0.1  # of a word's distance from the top: how far off its place may be


class Run(NamedTuple):
    owner: Element | None  # that holds the text
    text: str
    size: float  # points
    font: str
    is_bold: bool = False


class Paragraph(NamedTuple):
    """Lengths are in points."""

    runs: list[Run]  # an empty one sets the height of an empty line
    indent: float = 0
    first_indent: float = 0
    alignment: float = 0  # the share of a line's spare room that lies before it
    before: float = 0
    after: float = 0
    spacing: float = 1  # times the font's own line
    exact_line: float = 0


class Word(NamedTuple):
    owner: Element | None
    start: int
    end: int
    box: Box


class Cover(NamedTuple):
    box: Box
    is_bar: bool  # it is black and holds no text


def is_dark(colour: Colour | None) -> bool:
    """Whether the colour is as dark as a bar that blacks text out."""
    return colour is not None and max(colour[:3]) <= _MAX_BAR_LIGHTNESS


def set_text(paragraphs: Sequence[Paragraph], width: float) -> tuple[list[Word], float]:
    """Each word's box from the top left of the text, and the height of it all."""
    words, top = [], 0.0
    for paragraph in paragraphs:
        top += paragraph.before
        for line in _lines(paragraph, width):
            runs = [run for run, *_ in line] or paragraph.runs[:1]
            natural = max((run.size * _font(run.font)[2] for run in runs), default=0)
            height = paragraph.exact_line or natural * paragraph.spacing
            inked = [piece for piece in line if not piece[1][0].isspace()]
            shift = (width - inked[-1][3]) * paragraph.alignment if inked else 0
            for run, match, left, right in inked:
                box = left + shift, top, right + shift, top + min(height, natural)
                words.append(Word(run.owner, *match.span(), box))
            top += height
        top += paragraph.after
    return words, top


def covered(words: Sequence[Word], covers: Sequence[Cover]) -> Stretches:
    """Returns the stretches of the words that lie under any of the covers."""
    found: Stretches = defaultdict(list)
    for word in words:
        if any(_lies_under(word.box, cover) for cover in covers):
            found[word.owner].append((word.start, word.end))
    return dict(found)


def pieces(text: str, stretches: Sequence[tuple[int, int]]) -> Iterator[tuple[str, bool]]:
    """Cuts the text into pieces, each with whether it is covered."""
    done = 0
    for start, end in stretches:
        if start > done:
            yield text[done:start], bool(done) and text[done:start].isspace()
        yield text[start:end], True
        done = end
    yield text[done:], False


def overlaps(one: Box, other: Box) -> bool:
    """Whether the two boxes share any area."""
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def _lies_under(word: Box, cover: Cover) -> bool:
    left, top, right, bottom = cover.box
    is_panel = not cover.is_bar and bottom - top > _MAX_PATCH_LINES * (word[3] - word[1])
    middle, margin = (word[1] + word[3]) / 2, _PANEL_MARGIN * word[1] * is_panel
    share = (min(right, word[2]) - max(left, word[0])) / max(word[2] - word[0], 1e-6)
    least = _MIN_UNDER_BAR if cover.is_bar else _MIN_UNDER_BOX
    return top + margin <= middle <= bottom - margin and share >= least


_Piece = tuple[Run, re.Match[str], float, float]  # a word or a space, and its left and right


def _lines(paragraph: Paragraph, width: float) -> Iterator[list[_Piece]]:
    line: list[_Piece] = []
    left = paragraph.indent + paragraph.first_indent
    for run in paragraph.runs:
        for match in re.finditer(_WORD, run.text):
            advance = (
                _TAB_POINTS - left % _TAB_POINTS if match[0] == "\t" else _width(match[0], run)
            )
            if match[0] == "\n" or (line and left + advance > width and not match[0].isspace()):
                yield line
                line, left = [], paragraph.indent
            if match[0] != "\n":
                line.append((run, match, left, left := left + advance))
    yield line


def _width(text: str, run: Run) -> float:
    from pdfminer.fontmetrics import FONT_METRICS

    name, factor, _ = _font(run.font)
    widths = FONT_METRICS[name.removesuffix("-Roman") + "-Bold" if run.is_bold else name][1]
    ems = sum(
        1000 if WIDE.match(c) else factor * widths.get(c, _FALLBACK_GLYPH_WIDTH) for c in text
    )
    return ems / 1000 * run.size


def _font(name: str) -> tuple[str, float, float]:
    return next(like for pattern, like in _FONTS.items() if re.search(pattern, name.lower()))
