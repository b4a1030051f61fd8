"""Training examples for the recogniser: damaged lines, cut as the detector cuts them."""

import re
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from docparse.ocr import crops
from docparse.ocr.crops import Floats, Pixels
from docparse.ocr.homoglyphs import shapes
from docparse.ocr.networks import PIXELS_PER_STEP, UNREADABLE
from docparse.ocr.training.clutter import draw_pen_stroke, draw_rule, picture
from docparse.ocr.training.damage import Damage, blurred, resized
from docparse.ocr.training.text import TextSource
from docparse.ocr.training.typeset import BASELINE, CAP, STRIP_HEIGHT, Strip, Typesetter

_SIDE = CAP  # paper to the left and right of the text, before the crop
_FINE_MARKS = re.compile("[Ạ-ỹ]")  # Vietnamese tones, which small print would only guess at
_LEAST_CAP_FOR_MARKS = 9  # pixels of cap height from which those are trained
_CYRILLIC = re.compile("[а-я]{3}")
_COLUMNS_PER_BATCH = 9000  # pixel columns of all the lines in a batch, with their padding
_MOST_LINES_PER_BATCH = 64  # lines in a batch, however short they are
_LINES_SORTED_TOGETHER = 400  # lines that are made before they are batched by width


class LineLabel(NamedTuple):
    """What the recogniser should give for a line."""

    symbols: str
    style: Floats  # for each step: 1, 0, or NaN where there is no telling


def as_unreadable(text: str) -> str:
    """The label of a line whose words can be counted but not read."""
    return " ".join(UNREADABLE for _ in text.split())


class LineMaker:
    """Makes the Latin recogniser's examples."""

    framing = crops.LATIN_FRAMING
    pitches = (1.42, 1.95)  # cap heights from one baseline to the next: the least and the most
    caps = ((4.6, 9.0), (7.0, 14.0), (12.0, float(CAP)))  # pixels; each range is equally likely
    stretches = (0.55, 1.5)  # of the width: the narrowest and the widest
    thinnest = 0.62  # see `Damage.worn`
    wear = 1.0  # how often print is damaged, against the usual
    size_error = 0.07  # the detector's standard deviation, in cap heights
    baseline_error = 0.055  # the same

    def __init__(self, text: TextSource, typesetter: Typesetter, rng: Random) -> None:
        self._text, self._typesetter, self._rng = text, typesetter, rng
        self._damage = Damage(rng)
        self._neighbour = np.zeros((STRIP_HEIGHT, 1), np.float32)

    def batches(self, scale: int = 1) -> Iterator[tuple[Floats, list[LineLabel]]]:
        """Yields batches for ever. Lines of like width go together, so that little is padding."""
        waiting: list[tuple[Pixels, LineLabel]] = []
        while True:
            waiting += [self.example() for _ in range(scale * _LINES_SORTED_TOGETHER)]
            waiting.sort(key=lambda example: example[0].shape[1])
            groups = []
            while waiting and len(waiting) >= (size := scale * self._batch_size(waiting[-1][0])):
                groups.append([waiting.pop() for _ in range(size)])
            self._rng.shuffle(groups)
            for group in groups:
                inputs = crops.stacked([crops.line_input(crop) for crop, _ in group])
                yield inputs, [label for _, label in group]

    @staticmethod
    def _batch_size(widest: Pixels) -> int:
        return min(_COLUMNS_PER_BATCH // (-(-widest.shape[1] // 32) * 32), _MOST_LINES_PER_BATCH)

    def example(self) -> tuple[Pixels, LineLabel]:
        """One damaged crop and its label."""
        rng = self._rng
        length = rng.choice((rng.randint(1, 8), rng.randint(6, 30), rng.randint(16, 30)))
        strip = self._strip(length)
        text = strip.text
        ink = np.pad(strip.ink, ((0, 0), (_SIDE, _SIDE))).astype(np.float32) / np.float32(255)
        if rng.random() < 0.012:
            ink, text = picture((STRIP_HEIGHT, ink.shape[1]), self._damage, rng), ""
        bare = ink.copy()
        self._add_surroundings(ink)
        if text:
            self._neighbour = bare
        pixels = self._scanned(ink, has_fine_marks=bool(_FINE_MARKS.search(text)))
        side = _SIDE * pixels.shape[1] / ink.shape[1]
        pixels = 255 - pixels if rng.random() < 0.03 else pixels
        crop, columns = self._cropped(pixels, side, self._misjudged_height(text))
        columns = columns[PIXELS_PER_STEP // 2 :: PIXELS_PER_STEP] * _SIDE / side - _SIDE
        style = np.interp(columns, np.arange(len(strip.style)), strip.style, np.nan, np.nan)
        if not self._shows_its_style(text):
            style[:] = np.nan
        return crop, LineLabel(self._symbols(text), style.astype(np.float32))

    def _shows_its_style(self, text: str) -> bool:
        return bool(text) and UNREADABLE not in text

    def _symbols(self, text: str) -> str:
        return shapes(text)

    def _misjudged_height(self, text: str) -> float:
        """The factor by which the detector would misjudge the line's height.

        To it, small Cyrillic letters and Latin capitals can pass for each other.
        """
        rng = self._rng
        if _CYRILLIC.search(text) and rng.random() < 0.2:
            return rng.uniform(0.78, 1)
        return (
            rng.uniform(1, 1.3) if text.isascii() and text.isupper() and rng.random() < 0.25 else 1
        )

    def _strip(self, length: int) -> Strip:
        """Sets a line.

        Now and then it is one that cannot be read, so that the network learns to say so and not to
        guess.
        """
        typesetter, chance = self._typesetter, self._rng.random()
        if chance < 0.012 and (
            face := typesetter.face_for(text := self._text.foreign_line(length))
        ):
            strip = typesetter.strip(text, face)
        else:
            text = self._text.line(length)
            strip = typesetter.strip(text, typesetter.face_for(text) or typesetter.face())
            if chance < 0.985 or len(strip.text) < 12:
                return strip
            lowered = np.roll(strip.ink[::-1, ::-1], 2 * BASELINE - CAP - STRIP_HEIGHT + 3, axis=0)
            strip = Strip(strip.text, lowered, strip.style)
        return Strip(as_unreadable(strip.text), strip.ink, strip.style)

    def _add_surroundings(self, ink: Floats) -> None:
        rng, width = self._rng, ink.shape[1]
        if rng.random() < 0.55:
            pitch = round(CAP * rng.uniform(*self.pitches))
            other = np.tile(self._neighbour, (1, width // self._neighbour.shape[1] + 1))[:, :width]
            if rng.random() < 0.8:
                np.maximum(ink[:-pitch], other[pitch:], out=ink[:-pitch])
            if rng.random() < 0.8:
                np.maximum(ink[pitch:], other[:-pitch], out=ink[pitch:])
            if rng.random() < 0.08:  # the back of the sheet shows through
                np.maximum(ink, other[::-1, ::-1] * rng.uniform(0.05, 0.25), out=ink)
        if rng.random() < 0.035 * self.wear:
            draw_pen_stroke(ink, CAP, rng)
        if rng.random() < 0.22 * self.wear:
            start = rng.choice((0, _SIDE, rng.uniform(0, width / 2)))
            level = BASELINE + CAP * rng.uniform(-0.1, 0.4)
            if rng.random() < 0.15:  # a printer that underlines may cut the descenders off
                ink[max(round(level), BASELINE + 2) :, round(start) :] = 0
            draw_rule(ink, level, start, width, CAP, rng)
        if rng.random() < 0.07:
            draw_rule(ink, BASELINE - CAP * rng.uniform(1.15, 1.5), 0, width, CAP, rng)
        for edge, outwards in ((_SIDE - 3, -1), (width - _SIDE, 1)):
            if rng.random() < 0.06:
                draw_rule(ink.T, edge + outwards * rng.uniform(2, 14), 0, STRIP_HEIGHT, CAP, rng)

    def _scanned(self, ink: Floats, has_fine_marks: bool) -> Pixels:
        rng, damage = self._rng, self._damage
        stretches = 1, rng.uniform(0.82, 1.2), rng.uniform(*self.stretches)
        [stretch] = rng.choices(stretches, (5, 4, 2))
        cap = rng.uniform(*rng.choice(self.caps))
        if has_fine_marks and cap < _LEAST_CAP_FOR_MARKS:
            cap = rng.uniform(_LEAST_CAP_FOR_MARKS - 1, 16)
        if cap * stretch < 4.6:
            stretch = 1
        if rng.random() < 0.17:
            small = resized(ink, stretch * cap / CAP, cap / CAP)
            return (255 - small * 255).astype(np.uint8)
        if rng.random() < 0.22 * self.wear:
            ink = damage.faded(ink, CAP)
        if (chance := rng.random()) < 0.4:
            ink = damage.worn(ink, CAP, self.thinnest)
        elif chance < 0.4 + 0.18 * self.wear**2 and cap > 9:
            ink = damage.broken(ink, CAP)
        if rng.random() < 0.1 * self.wear:
            ink = damage.speckled(ink, CAP)
        elif rng.random() < 0.045 * self.wear:
            ink = damage.screened(ink, CAP)
        if cap < 12 and rng.random() < 0.35 * self.wear:  # shown smaller than it was sent
            ink = damage.faxed(ink)
        elif rng.random() < 0.03:
            ink = damage.stamped(ink, CAP)
        ink = resized(ink, stretch * cap / CAP, cap / CAP)
        if cap > 6.5 and rng.random() < 0.33 * self.wear**0.5:
            ink = blurred(ink, rng.uniform(0.3, 0.3 + cap * 0.055))
        if cap > 8 and rng.random() < 0.18:
            ink = damage.thresholded(ink)
        return damage.captured(ink, cap)

    def _cropped(self, pixels: Pixels, side: float, height: float) -> tuple[Pixels, Floats]:
        """Cuts the line out with the detector's errors. Also returns where each column was."""
        rng = self._rng
        scale = pixels.shape[0] / STRIP_HEIGHT
        cap = CAP * scale
        framing, error = self.framing, self.size_error
        step = height * cap / framing.cap * (1 + error * min(max(rng.gauss(0, 1), -2.6), 2.8))
        left, right = (side - cap * rng.uniform(0.15, 0.8) for _ in range(2))
        width = max(round((pixels.shape[1] - left - right) / step), 16)
        slope = rng.gauss(0, 0.08) * cap / max(width, 100)
        slant = rng.gauss(0, 0.025)
        baseline = BASELINE * scale + rng.gauss(0, self.baseline_error) * cap
        top = baseline - framing.above * framing.cap * step - slope * width / 2
        to_source = np.array(
            [[step, slant * step, left - slant * step * 16], [slope, step, top + step / 2 - 0.5]]
        )
        crop = cv2.warpAffine(
            pixels,
            to_source,
            (width, framing.rows),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        return np.asarray(crop, np.uint8), (left + step * np.arange(width)).astype(np.float32)
