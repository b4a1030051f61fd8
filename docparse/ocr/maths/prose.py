"""Takes a page's formulas out of what the line recogniser and the detector found."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from docparse.layout.geometry import around
from docparse.ocr.crops import Pixels
from docparse.ocr.detection import DetectedLine
from docparse.ocr.maths.finding import Mathematics
from docparse.ocr.maths.items import centres
from docparse.ocr.networks import CORE, DETECTOR_STRIDE, SIDEWAYS_CORE
from docparse.ocr.recognition import LineReading, Token
from docparse.ocr.straighten import Detection

_LINE_TOP = 1.0  # cap heights above the baseline, within which a line's symbols are centred
_LINE_BOTTOM = 0.25  # and below it
_OVERHANG = 0.3  # cap heights by which a word may seem to reach into a formula beside it
_UNREAD_INK = 1.2  # cap heights of inked width that no token covers, from which all is read again
_INK = 160  # the grey level below which a pixel is ink
_BLUR = 1.5  # pixels around a formula's box that may have its ink

_NUMBER = re.compile(r"\(?\d[\d.]*\)?")


def erased(found: Detection, maths: Mathematics) -> Detection:
    """Returns the page without its formulas' ink, so that it is not taken for rules or ticks."""
    pixels, maps = found.pixels.copy(), found.maps.copy()
    for formula in maths.formulas:
        box = np.add(maths.frame.box_in_view(formula.box), (-_BLUR, -_BLUR, _BLUR, _BLUR))
        left, top, right, bottom = box.clip(0).round().astype(int)
        pixels[top:bottom, left:right] = 255
        left, top, right, bottom = (box.clip(0) / DETECTOR_STRIDE).round().astype(int)
        maps[[CORE, SIDEWAYS_CORE], top:bottom, left:right] = 0
    return found._replace(pixels=pixels, maps=maps)


def without_formulas(
    readings: list[LineReading], maths: Mathematics, pixels: Pixels
) -> list[LineReading]:
    """Cuts lines at their formulas, and returns the prose, so that each piece can be routed.

    `pixels` are the page's once its formulas are erased.
    """
    if not maths.formulas:
        return readings
    cutter = _Cutter(maths, pixels)
    return [piece for reading in readings for piece in cutter.pieces(reading)]


class _Cutter:
    """Knows where the formulas, their symbols and those of the prose are in the view."""

    def __init__(self, maths: Mathematics, pixels: Pixels) -> None:
        self._maths, self._pixels, frame = maths, pixels, maths.frame
        self._boxes = np.array([frame.box_in_view(formula.box) for formula in maths.formulas])
        self._own = frame.in_view(centres(g for formula in maths.formulas for g in formula.glyphs))
        self._owners = np.repeat(range(len(self._boxes)), [len(f.glyphs) for f in maths.formulas])
        self._prose = frame.in_view(centres(maths.prose))

    def pieces(self, reading: LineReading) -> Iterator[LineReading]:
        line = reading.line
        x = (line.left + line.right) / 2
        point = x, line.baseline_at(x) - line.cap / 2
        is_inside = (self._boxes[:, :2] < point) & (self._boxes[:, 2:] > point)
        is_met = is_inside[:, 0] & is_inside[:, 1]
        is_met[self._owners[_are_in(self._own, line, line.left, line.right)]] = True
        if not is_met.any():
            yield reading
            return
        start = line.cell_edges[0]
        for left, right in [*sorted(self._boxes[is_met, ::2].tolist()), [line.cell_edges[1]] * 2]:
            if piece := self._between(reading, start, left):
                yield piece
            start = max(start, right)

    def _between(self, reading: LineReading, start: float, end: float) -> LineReading | None:
        """Returns the stretch of a line between two formulas; with no tokens if they miss ink."""
        line = reading.line
        left, right = max(start, line.left), min(end, line.right)
        if right <= left:
            return None
        met = (token for token in reading.tokens if token.left < end and token.right > start)
        tokens = [part for token in met if (part := self._within(token, line, start, end))]
        y, first = line.baseline_at((left + right) / 2), max(round(left), 0)
        band = self._pixels[max(round(y - line.cap), 0) : max(round(y), 0), first : round(right)]
        inked = np.flatnonzero((band < _INK).any(axis=0)) + first
        unread = sum(not any(t.left <= x <= t.right for t in tokens) for x in inked.tolist())
        if unread > _UNREAD_INK * line.cap:
            tokens, left, right = [], inked[0], inked[-1] + 1
        elif tokens:
            left, right = tokens[0].left, tokens[-1].right
        else:
            return None
        return LineReading(replace(line.part(left, right), cell_edges=(start, end)), tokens)

    def _within(self, token: Token, line: DetectedLine, start: float, end: float) -> Token | None:
        """Returns a token's part beside a formula, such as a comma, spelled from its symbols.

        A whole token stays as it was read, unless it is a number that the symbols give better.
        """
        slack = _OVERHANG * line.cap
        is_whole = token.left > start - slack and token.right < end + slack
        left, right = max(token.left - slack, start), min(token.right + slack, end)
        places = np.flatnonzero(_are_in(self._prose, line, left, right))
        symbols = [self._maths.prose[index] for index in places]
        text = "".join(symbol.text for symbol in symbols).replace("−", "–")
        chance = float(np.prod([symbol.chance for symbol in symbols]))
        if is_whole and not (_NUMBER.fullmatch(text) and chance > token.likelihood):
            return token
        box = self._maths.frame.box_in_view(around(symbols)) if symbols else None
        return box and Token(text, box.left, box.right, chance)


def _are_in(points: np.ndarray, line: DetectedLine, left: float, right: float) -> np.ndarray:
    """Tells which points lie in a stretch of a line."""
    xs, ys = points.T
    rise = (np.interp(xs, line.xs, line.ys) - ys) / line.cap
    return np.asarray((xs > left) & (xs < right) & (rise < _LINE_TOP) & (rise > -_LINE_BOTTOM))
