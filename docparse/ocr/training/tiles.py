"""Training examples for the detector: pieces of made-up pages, and where their lines are."""

import itertools
import math
from collections.abc import Iterator
from random import Random

import cv2
import numpy as np

from docparse.ocr import networks
from docparse.ocr.crops import Floats, Pixels, page_input
from docparse.ocr.training.clutter import draw_blot, draw_rule, draw_shape, picture
from docparse.ocr.training.damage import Damage, blurred, resized
from docparse.ocr.training.fonts import Face
from docparse.ocr.training.text import TextSource
from docparse.ocr.training.typeset import BASELINE, CAP, Typesetter

SIDE = 256  # pixels of a tile's side
_TILES_PER_BATCH = 8  # tiles in a batch
_RUSSIAN_SHARE = 0.25  # of the lines; its small letters pass for capitals, and need practice


class _Region:
    """A rectangle of the tile: ink, and the maps that the detector should give for it."""

    def __init__(self, height: int, width: int) -> None:
        self.ink = np.zeros((height, width), np.float32)
        self.maps = np.zeros((height, width, 4), np.float32)

    def place(self, ink: Floats, x: int, baseline: int, cap: float) -> None:
        top = baseline - round(BASELINE * cap / CAP)
        x = max(x, 0)
        target = self.ink[max(top, 0) : max(top + ink.shape[0], 0), x : x + ink.shape[1]]
        shown = ink[max(-top, 0) :][: target.shape[0], : target.shape[1]]
        np.maximum(target, shown, out=target)
        first = max(round(baseline - networks.CORE_TOP * cap), 0)
        last = max(round(baseline - networks.CORE_BOTTOM * cap), 0)
        core = self.maps[first:last, x : x + ink.shape[1]]
        rows = first + np.arange(core.shape[0])[:, None] + 0.5
        core[..., networks.CORE] = 1
        core[..., networks.LOG_CAP_HEIGHT] = math.log(cap / networks.TYPICAL_CAP_HEIGHT)
        core[..., networks.CAPS_TO_BASELINE] = (baseline - rows) / cap


class TileMaker:
    """Makes the detector's examples."""

    def __init__(self, text: TextSource, typesetter: Typesetter, rng: Random) -> None:
        self._text, self._typesetter, self._rng = text, typesetter, rng
        self._damage = Damage(rng)
        self._back = np.zeros((SIDE, SIDE), np.float32)

    def batches(self, scale: int = 1) -> Iterator[tuple[Floats, Floats]]:
        while True:
            tiles = [self.example() for _ in range(scale * _TILES_PER_BATCH)]
            inputs = np.stack([page_input(pixels)[None] for pixels, _ in tiles])
            yield inputs, np.stack([maps for _, maps in tiles]).transpose(0, 3, 1, 2)

    def example(self) -> tuple[Pixels, Floats]:
        """One damaged tile, and the maps that the detector should give for it."""
        rng = self._rng
        cap = math.exp(rng.uniform(math.log(4.6), math.log(rng.choice((10, 14, 20)))))
        tile = self._region(SIDE, SIDE, cap, splits=2)
        for _ in range(rng.choice((0, 0, 0, 0, 1))):
            stray = np.zeros_like(tile.ink)
            draw_shape(stray, rng)
            np.maximum(tile.ink, stray * (0.3 if stray.mean() > 0.03 else 1), out=tile.ink)
        for _ in range(rng.choice((0, 0, 0, 1, 3))):  # dirt and punched holes
            x, y, radius = rng.randrange(SIDE), rng.randrange(SIDE), cap * rng.uniform(0.7, 1.8)
            draw_blot(tile.ink, x, y, rng.choice((radius, cap * 0.15)), rng)
        angle = rng.choice((0, rng.gauss(0, 1), rng.gauss(0, 1), rng.gauss(0, 5)))
        turn = cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), angle, 1)
        ink, maps = (
            np.asarray(cv2.warpAffine(layer, turn, (SIDE, SIDE)), np.float32)
            for layer in (tile.ink, tile.maps)
        )
        shrink = 1 / networks.DETECTOR_STRIDE
        return self._scanned(ink, cap), resized(maps, shrink, shrink)

    def _scanned(self, ink: Floats, cap: float) -> Pixels:
        rng, damage = self._rng, self._damage
        if rng.random() < 0.12:  # the back of an earlier sheet shows through
            ink = np.maximum(ink, blurred(self._back, cap * 0.1) * rng.uniform(0.05, 0.22))
        self._back = ink[:, ::-1].copy()
        if rng.random() < 0.2:
            ink = damage.faded(ink, cap * 2)
        if rng.random() < 0.4:
            ink = np.minimum(ink * rng.uniform(1, 2), 1)
        if rng.random() < 0.2:
            ink = damage.speckled(ink, cap * 1.5)
        if rng.random() < 0.3:
            ink = blurred(ink, rng.uniform(0.3, 0.3 + cap * 0.06))
        if cap > 8 and rng.random() < 0.12:
            ink = damage.thresholded(ink)
        return damage.captured(ink, cap * 2)

    def _region(self, height: int, width: int, cap: float, splits: int) -> _Region:
        rng = self._rng
        if splits and min(height, width) > 90 and rng.random() < 0.6:
            return self._split(height, width, cap, splits)
        kind = rng.choices(
            ("prose", "cells", "title", "picture", "blank", "sideways"), (32, 36, 11, 10, 4, 7)
        )[0]
        if kind == "sideways":
            return self._sideways(height, width, cap)
        region = _Region(height, width)
        if kind == "picture":
            region.ink = picture((height, width), self._damage, rng)
            return region
        if kind == "cells":
            self._fill_cells(region, cap)
        elif kind != "blank":
            self._fill_prose(region, min(cap * rng.uniform(1.3, 4), 44) if kind == "title" else cap)
        if (chance := rng.random()) < 0.08:
            region.ink = (1 - region.ink) * np.float32(rng.uniform(0.5, 1))
        elif chance < 0.17:
            region.ink = np.maximum(region.ink, np.float32(rng.uniform(0.05, 0.4)))
        elif chance < 0.2:
            region.ink = np.maximum(region.ink, self._damage.screened(region.ink, cap) * 0.55)
        elif chance < 0.24:
            behind = picture((height, width), self._damage, rng) * np.float32(rng.uniform(0.1, 0.4))
            region.ink = np.maximum(region.ink, behind)
        return region

    def _split(self, height: int, width: int, cap: float, splits: int) -> _Region:
        rng, region = self._rng, _Region(height, width)
        windows: list[tuple[slice, slice]]
        if rng.random() < 0.55:
            cut = rng.randint(30, height - 30)
            windows = [np.s_[:cut, :], np.s_[cut:, :]]
        else:
            cut = rng.randint(30, width - 55)
            windows = [np.s_[:, :cut], np.s_[:, cut + min(round(cap * 1.8), 30) :]]
        for window in windows:
            rows, columns = region.ink[window].shape
            part = self._region(rows, columns, max(cap * rng.uniform(0.85, 1.2), 4.5), splits - 1)
            region.ink[window], region.maps[window] = part.ink, part.maps
        return region

    def _sideways(self, height: int, width: int, cap: float) -> _Region:
        upright, region = _Region(width, height), _Region(height, width)
        self._rng.choice((self._fill_prose, self._fill_cells))(upright, cap)
        turns = self._rng.choice((1, 3))
        region.ink = np.rot90(upright.ink, turns).copy()
        region.maps[..., networks.SIDEWAYS_CORE] = np.rot90(upright.maps[..., networks.CORE], turns)
        return region

    def _stretch(self) -> float:
        """A factor for the width of type. Receipt printers double a line's height, or its width."""
        rng = self._rng
        return rng.choices((1, rng.uniform(0.65, 1.3), rng.uniform(0.4, 2)), (60, 28, 12))[0]

    def _line(self, room: float, cap: float, face: Face, stretch: float) -> Floats:
        """A line at most `room` pixels wide, ending after a whole letter."""
        length = max(round(room / (cap * 0.68 * stretch)), 1)
        text = self._text.line(length, "ru" if self._rng.random() < _RUSSIAN_SHARE else "")
        if self._rng.random() < 0.015:
            text = self._text.foreign_line(length)
        if not face.characters.issuperset(text):
            face = self._typesetter.face_for(text) or face
        ink = self._typesetter.strip(text, face).ink
        if ink.shape[1] > (limit := max(round(room * CAP / cap / stretch), CAP)):
            gaps = np.flatnonzero(ink[:, CAP // 2 : limit].max(axis=0) < 60)
            ink = ink[:, : gaps[-1] + CAP // 2 if len(gaps) else limit]
            ink = ink[:, : np.flatnonzero(ink.any(axis=0)).max(initial=1) + 1]
        return resized(ink.astype(np.float32) / np.float32(255), stretch * cap / CAP, cap / CAP)

    def _fill_prose(self, region: _Region, cap: float) -> None:
        rng, (height, width) = self._rng, region.ink.shape
        face, stretch = self._typesetter.face(), self._stretch()
        pitch = cap * rng.choice((rng.uniform(1.45, 1.9), rng.uniform(1.6, 3.2)))
        margin = rng.choice((0, rng.uniform(0, width * 0.3)))
        baseline = cap * rng.uniform(1.1, 2.5)
        is_list = margin > 3 * cap and rng.random() < 0.5
        while baseline < height - cap * 0.3:
            if is_list and rng.random() < 0.6:
                marker = self._typesetter.strip(rng.choice(("•", self._text.marker())), face).ink
                ink = resized(marker.astype(np.float32) / np.float32(255), cap / CAP, cap / CAP)
                if (x := margin - ink.shape[1] - cap * rng.uniform(0.9, 2.5)) > 0:
                    region.place(ink, round(x), round(baseline), cap)
            room = (width - margin) * (1 if rng.random() < 0.7 else rng.uniform(0.1, 1))
            line = self._line(room, cap, face, stretch)
            region.place(line, round(margin), round(baseline), cap)
            if rng.random() < 0.08:
                end = margin + rng.choice((line.shape[1], width))
                draw_rule(
                    region.ink, baseline + cap * rng.uniform(0.05, 0.4), margin, end, cap, rng
                )
            baseline += pitch * rng.choice((1, 1, 1, 1, 1, 1.5, 2))

    def _fill_cells(self, region: _Region, cap: float) -> None:
        """A table or a form: short entries, with or without rules and leaders."""
        rng, (height, width) = self._rng, region.ink.shape
        face, stretch = self._typesetter.face(), self._stretch()
        edges = [rng.uniform(0, cap * 2)]
        while edges[-1] < width - cap * 3:
            edges.append(min(edges[-1] + cap * rng.uniform(3.5, 16), width))
        across, down, filled = rng.random() < 0.5, rng.random() < 0.4, rng.uniform(0.4, 1)
        padding = cap * (rng.uniform(0.35, 0.9) if down else rng.uniform(0.9, 1.4))
        pitch = cap * rng.uniform(1.9 if across else 1.55, 3.8)
        for edge in edges if down else ():
            draw_rule(region.ink.T, edge, 0, height, cap, rng)
        for top in np.arange(rng.uniform(0, cap), height - pitch * 0.8, pitch):
            baseline = top + rng.choice(((pitch + cap) / 2, pitch - cap * 0.3))
            if across:
                draw_rule(region.ink, top, edges[0], width, cap, rng)
            for left, right in itertools.pairwise(edges):
                room = right - left - 2 * padding
                if room < cap or rng.random() > filled:
                    continue
                if rng.random() < 0.06:
                    draw_rule(region.ink, baseline - 1, left + padding, right - padding, cap, rng)
                    continue
                line = self._line(rng.choice((room, rng.uniform(cap, room))), cap, face, stretch)
                x = left + padding + rng.choice((0, 0.5, 1)) * max(room - line.shape[1], 0)
                region.place(line, round(x), round(baseline), cap)
