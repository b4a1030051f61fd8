"""Finds the formulas in a view of a page."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

import numpy as np

from docparse.layout.geometry import BoxIndex, around, grown, shared_area
from docparse.ocr.crops import Floats
from docparse.ocr.light import evenly_lit
from docparse.ocr.maths import network
from docparse.ocr.maths.detection import find_bars, find_symbols
from docparse.ocr.maths.evidence import has_proof, has_substance
from docparse.ocr.maths.fences import with_huge_brackets
from docparse.ocr.maths.grouping import Group, find_groups
from docparse.ocr.maths.items import Symbol, centres
from docparse.ocr.maths.leftovers import is_inked, unread_marks, with_leftovers
from docparse.ocr.maths.marks import INK, Marks
from docparse.ocr.maths.network import Role
from docparse.ocr.maths.rows import settle_roles
from docparse.ocr.maths.screening import ProseWord, has_signs, prose_words, samples
from docparse.ocr.maths.setting import SetFormula, set_formula
from docparse.ocr.model import Model
from docparse.ocr.recognition import LineReading
from docparse.ocr.view import View
from docparse.page import Box

_MARGIN = 4  # cap heights around the lines of text, where a formula may still reach
_SCALE_TOLERANCE = 1.2  # a page whose symbols are so many times too large or small is seen again
_WITH_A_LEFTOVER = 0.4  # how much less likely a formula is to be right, if it has unread ink
_SMALL_IMAGE = 1200  # square cap heights: such an image is searched whole, without samples
_MOST_LOOKS = 3  # at one region, each at a better scale
_PAPER = 16  # pixels of paper that the network is shown beyond the edge of an image
_MOST_PIXELS = 24_000_000  # that the network is shown


class Frame(NamedTuple):
    """How the network's pixels lie in a view: `zoom` of them make one, counted from `origin`."""

    zoom: float = 1.0
    origin: tuple[float, float] = (0, 0)

    def box_in_view(self, box: Box) -> Box:
        return Box(*self.in_view(np.reshape(box, (2, 2))).ravel().tolist())

    def scaled(self, factor: float) -> "Frame":
        """Returns the same pixels' frame in a view that is `factor` times as large."""
        return Frame(self.zoom / factor, (self.origin[0] * factor, self.origin[1] * factor))

    def in_view(self, points: np.ndarray) -> np.ndarray:
        return np.asarray(points / self.zoom + self.origin)


class Mathematics(NamedTuple):
    """The formulas of a page, in the network's pixels."""

    formulas: list[SetFormula]
    prose: list[Symbol]  # the symbols that are in none
    frame: Frame = Frame()
    unread: Sequence[list[Box]] = ()  # clusters of marks in which no symbols were found


class Look(NamedTuple):
    """What the network finds in a region."""

    groups: list[Group]
    symbols: list[Symbol]
    size: float  # of the usual font, in its pixels
    frame: Frame
    ink: Floats  # what it was shown
    leftovers: list[Box]  # the marks that it finds no symbol for

    @property
    def proves_mathematics(self) -> bool:
        return has_proof(self.groups, self.symbols)

    def mathematics(self) -> Mathematics:
        groups = [group for group in self.groups if has_substance(group)]
        taken = {symbol for group in groups for symbol in group.symbols}
        prose = [symbol for symbol in self.symbols if symbol not in taken]
        marks = BoxIndex(self.leftovers)
        formulas = [set_formula(group, self.size) for group in groups]
        for formula in formulas:
            if marks.within(formula.box):
                formula.chance *= _WITH_A_LEFTOVER
        return Mathematics(
            formulas, prose, self.frame, unread_marks(self.ink, self.symbols, self.size)
        )


def find_mathematics(
    model: Model, view: View, readings: list[LineReading], cap: float
) -> Mathematics:
    """Finds a page's formulas, if a sample of it holds one beyond doubt.

    `readings` are the Latin recogniser's, and `cap` is the height of the body text's capitals.
    """
    if not has_signs(readings):
        return Mathematics([], [])
    zoom, words = network.CAP_HEIGHT / cap, prose_words(readings)
    region = grown(around(reading.line.box for reading in readings), _MARGIN * cap, _MARGIN * cap)
    is_small = view.width * view.height < _SMALL_IMAGE * cap**2
    looks = (_look_at(model, view, place, zoom, words) for place in samples(readings))
    if is_small or any(look.proves_mathematics for look in looks):
        look = look_closely(model, view, region, zoom, words, _SCALE_TOLERANCE)
        if look.proves_mathematics:
            return look.mathematics()
    return Mathematics([], [])


def look_closely(
    model: Model, view: View, region: Box, zoom: float, words: list[ProseWord], tolerance: float
) -> Look:
    """Looks at a region, and again while its symbols are `tolerance` times too large or small."""
    for _ in range(_MOST_LOOKS):
        look = _look_at(model, view, region, zoom, words)
        if 1 / tolerance < look.size / network.FONT_SIZE < tolerance or look.frame.zoom < zoom:
            break
        zoom *= network.FONT_SIZE / look.size
    return look


def _look_at(model: Model, view: View, region: Box, zoom: float, words: list[ProseWord]) -> Look:
    """Runs the network on a region. What is known to be prose is less likely to be in a formula."""
    paper = grown(Box(0, 0, view.width, view.height), _PAPER / zoom, _PAPER / zoom)
    region = Box(*np.clip(region, paper[:2] * 2, paper[2:] * 2).tolist())
    frame = Frame(min(zoom, (_MOST_PIXELS / max(region.area, 1)) ** 0.5), region[:2])
    pixels = evenly_lit(view.cut(region).scaled(frame.zoom).pixels)
    output = model.symbols(ink := network.symbol_input(pixels))
    symbols = [symbol for symbol in find_symbols(output) if is_inked(symbol, ink)]
    places = frame.in_view(centres(symbols))
    for word in (word for word in words if shared_area(region, word.box)):
        for index in np.flatnonzero(((places > word.box[:2]) & (places < word.box[2:])).all(1)):
            _count_as_prose(symbols[index], word)
    size = median([s.size for s in symbols if s.role is Role.BASE] or [network.FONT_SIZE])
    settle_roles(symbols, size)
    symbols = with_huge_brackets(marks := Marks(ink > INK), symbols, size)
    symbols, bars, leftovers = with_leftovers(marks, symbols, find_bars(output, symbols), size)
    return Look(find_groups(symbols, bars, size), symbols, size, frame, ink, leftovers)


def _count_as_prose(symbol: Symbol, word: ProseWord) -> None:
    """Lowers a symbol's chance to be in a formula; not a variable's that was read into a word."""
    if word.is_italic or "ITALIC" not in symbol.alphabet:
        chance = symbol.in_formula
        symbol.in_formula = chance / (chance + word.odds * (1 - chance))
