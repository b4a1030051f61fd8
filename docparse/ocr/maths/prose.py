"""Takes a page's formulas out of what the line recogniser and the detector found."""

from itertools import groupby

import numpy as np

from docparse.layout.geometry import around
from docparse.ocr.detection import DetectedLine
from docparse.ocr.maths.finding import Mathematics
from docparse.ocr.maths.items import Symbol, centres
from docparse.ocr.networks import CORE, DETECTOR_STRIDE, SIDEWAYS_CORE
from docparse.ocr.recognition import LineReading, Token
from docparse.ocr.straighten import Detection

_TOKEN_TOP = 1.0  # cap heights above the baseline, within which a token's symbols are centred
_TOKEN_BOTTOM = 0.25  # and below it
_BLUR = 1.5  # pixels around a formula's box that may have its ink


def without_formulas(readings: list[LineReading], maths: Mathematics) -> list[LineReading]:
    """Returns the readings with their prose alone; not those that are nothing but formula."""
    if not maths.formulas:
        return readings
    places, prose = _Places(maths), []
    for reading in readings:
        line = reading.line
        whole = reading.tokens or [Token("", line.left, line.right, 0)]
        if rest := [part for token in whole for part in places.rest_of(token, line)]:
            prose.append(LineReading(line, [token for token in rest if token.text]))
    return prose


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


class _Places:
    """Where the symbols of formulas and of prose are, in the view."""

    def __init__(self, maths: Mathematics) -> None:
        self._maths, frame = maths, maths.frame
        self._own = frame.in_view(centres(g for formula in maths.formulas for g in formula.glyphs))
        self._prose = frame.in_view(centres(maths.prose))
        self._boxes = np.array([frame.box_in_view(formula.box) for formula in maths.formulas])

    def rest_of(self, token: Token, line: DetectedLine) -> list[Token]:
        """Returns the token, if it is prose; or else what stands in it beside the formula."""
        y = line.baseline_at(x := (token.left + token.right) / 2)
        start = token.left, y - _TOKEN_TOP * line.cap
        end = token.right, y + _TOKEN_BOTTOM * line.cap
        own, prose = (((c > start) & (c < end)).all(axis=1) for c in (self._own, self._prose))
        point = x, y - line.cap / 2
        is_within = ((self._boxes[:, :2] < point) & (self._boxes[:, 2:] > point)).all(axis=1).any()
        if not own.any() and (prose.any() or not is_within):
            return [token]
        places: list[tuple[float, Symbol | None]] = [(x, None) for x in self._own[own, 0]]
        places += [(self._prose[i, 0], self._maths.prose[i]) for i in np.flatnonzero(prose)]
        ordered = (symbol for _, symbol in sorted(places, key=lambda place: place[0]))
        runs = ([s for s in run if s] for is_prose, run in groupby(ordered, bool) if is_prose)
        return [self._spelled(run) for run in runs]

    def _spelled(self, symbols: list[Symbol]) -> Token:
        box = self._maths.frame.box_in_view(around(symbols))
        text = "".join(symbol.text for symbol in symbols).replace("−", "–")
        return Token(text, box.left, box.right, float(np.prod([s.chance for s in symbols])))
