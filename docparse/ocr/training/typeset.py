"""Sets a line of text glyph by glyph, with the irregularities of real printing."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from docparse.ocr.crops import Pixels
from docparse.ocr.training.fonts import Face, face_shares

CAP = 24  # every strip is drawn at this cap height, and scaled afterwards
BASELINE, STRIP_HEIGHT = 42, 60
_MARGIN = 16
_LIGATURES = {"ffi": "\ufb03", "fi": "\ufb01", "fl": "\ufb02", "ff": "\ufb00"}
# Pairs whose shapes interlock, and which most faces set closer.
_KERNED = re.compile(r"[rvwyfFPTVWY7][.,]|[TVWYF][aceorsuyA]|[AL][TVWY]|[ft][fti]|r[aceo]|[.,][’”]")


@dataclass(frozen=True)
class Strip:
    """Ink (255) on nothing (0), cut close on the left and right."""

    text: str
    ink: Pixels


class _Glyphs:
    """One face's glyphs, each drawn once. A small `cap` gives the blocky shapes of a screen."""

    def __init__(self, face: Face, cap: int, dotted: bool) -> None:
        probe = ImageFont.truetype(face.path, 100)
        size = 100 * cap / -probe.getbbox("H", anchor="ls")[1]
        self._font = ImageFont.truetype(face.path, size, layout_engine=ImageFont.Layout.BASIC)
        self._zoom, self._dotted = CAP / cap, dotted
        self._drawn: dict[str, tuple[Pixels, int, float]] = {}

    def __getitem__(self, character: str) -> tuple[Pixels, int, float]:
        """The ink, its offset from the pen, and how far the pen then moves."""
        if character not in self._drawn:
            self._drawn[character] = self._draw(character)
        return self._drawn[character]

    def _draw(self, character: str) -> tuple[Pixels, int, float]:
        zoom = self._zoom
        left, _, right, _ = self._font.getbbox(character, anchor="ls")
        image = Image.new("L", (max(int(right - left), 1), round(STRIP_HEIGHT / zoom)))
        pen = ImageDraw.Draw(image)
        pen.fontmode = "1" if self._dotted else "L"
        pen.text((-left, round(BASELINE / zoom)), character, 255, self._font, anchor="ls")
        shape = (round(image.width * zoom), STRIP_HEIGHT)
        blend = Image.Resampling.NEAREST if self._dotted else Image.Resampling.BICUBIC
        ink = np.asarray(image.resize(shape, blend))
        return ink, round(left * zoom), self._font.getlength(character) * zoom


class Typesetter:
    def __init__(self, faces: list[Face], rng: Random, own_faces: Sequence[Face] = ()) -> None:
        """`own_faces` get half of the lines; the others keep the model from forgetting."""
        self._faces, self._rng = [*faces, *own_faces], rng
        shares = face_shares(faces)
        own_shares = [(sum(shares) or 1) / len(own_faces) for _ in own_faces]
        self._shares = list(itertools.accumulate(shares + own_shares))
        self._glyphs: dict[tuple[Face, int, bool], _Glyphs] = {}

    def face(self) -> Face:
        return self._rng.choices(self._faces, cum_weights=self._shares)[0]

    def face_for(self, text: str) -> Face | None:
        able = [face for face in self._faces if face.characters.issuperset(text)]
        return self._rng.choice(able) if able else None

    def strip(self, text: str, face: Face) -> Strip:
        """Words that the face cannot show are left out, of the label too."""
        rng = self._rng
        text = " ".join(word for word in text.split() if face.characters.issuperset(word)) or "1"
        printer = rng.choices(("press", "typewriter", "screen", "matrix"), (76, 12, 5, 7))[0]
        cap = {"screen": rng.choice((8, 10, 12)), "matrix": rng.choice((8, 12))}.get(printer, CAP)
        if printer == "matrix" and ("Light" in face.style or "Italic" in face.style):
            printer, cap = "press", CAP  # hairlines vanish on a coarse grid
        key = (face, cap, printer == "matrix")
        if key not in self._glyphs:
            self._glyphs[key] = _Glyphs(*key)
        shown = text
        if printer == "press" and rng.random() < 0.5:
            for letters, ligature in _LIGATURES.items():
                shown = shown.replace(letters, ligature) if ligature in face.characters else shown
        ink = self._set(shown, self._glyphs[key], uneven=printer == "typewriter")
        if printer == "matrix" and rng.random() < 0.6:
            ink = _between_pins(ink, CAP // cap, rng)
        if printer != "matrix" and rng.random() < 0.3:
            ink = _reshaped(ink, rng)
        left, _, width, _ = cv2.boundingRect(ink)
        return Strip(text, ink[:, left : left + max(width, 2)])

    def _set(self, text: str, glyphs: _Glyphs, uneven: bool) -> Pixels:
        rng = self._rng
        trackings = (0, rng.uniform(-1.4, 1.5), rng.uniform(1, 5), rng.uniform(4, 13))
        tracking = rng.choices(trackings, (55, 39, 5, 3 * text.isupper()))[0]
        space = max(glyphs[" "][2] * rng.choice((0.7, 0.85, 1, 1, 1, 1.2, 1.6)), 5.5)
        space += abs(tracking)
        kerning = rng.uniform(0, 4) if glyphs["i"][2] < glyphs["m"][2] and rng.random() < 0.6 else 0
        small_caps = rng.random() < 0.015
        ink = np.zeros((STRIP_HEIGHT, len(text) * 4 * CAP + 2 * _MARGIN + 100), np.uint8)
        pen = float(_MARGIN)
        for before, character in zip(" " + text, text, strict=False):
            if character == " ":
                pen += tracking + (space if rng.random() < 0.94 else space + rng.uniform(0, CAP))
                continue
            glyph, offset, advance = glyphs[character]
            if kerning and _KERNED.match(before + character):
                pen -= kerning * (
                    0.35 if (before + character).isalpha() and before.islower() else 1
                )
            if small_caps and character.isupper() and before != " ":
                glyph, advance = _shrunk(glyph, 0.78, rise=0), advance * 0.8
            elif character in "0123456789®™" and before.islower() and rng.random() < 0.4:
                glyph, advance = _shrunk(glyph, 0.65, rise=12), advance * 0.65
            if uneven:
                glyph = np.roll(glyph, round(rng.gauss(0, 0.8)), axis=0)
                glyph = (glyph * rng.uniform(0.55, 1)).astype(np.uint8)
                offset += round(rng.gauss(0, 0.7))
            left = max(round(pen) + offset, 0)
            place = ink[:, left : left + glyph.shape[1]]
            np.maximum(place, glyph[:, : place.shape[1]], out=place)
            pen += advance + tracking
        return ink[:, : round(pen) + _MARGIN]


def _shrunk(glyph: Pixels, scale: float, rise: int) -> Pixels:
    move = np.array([[scale, 0, 0], [0, scale, BASELINE * (1 - scale) - rise]])
    return np.asarray(cv2.warpAffine(glyph, move, glyph.shape[::-1]), np.uint8)


def _reshaped(ink: Pixels, rng: Random) -> Pixels:
    """A face that nobody has drawn: another x-height and other descenders, and wavering stems."""
    height, width = ink.shape
    knots = np.array([0, BASELINE - CAP, BASELINE - 0.7 * CAP, BASELINE, height])
    moved = knots + np.array([0, 0, rng.uniform(-2, 2), 0, rng.uniform(-4, 4)])
    rows = np.interp(np.arange(height), moved, knots).astype(np.float32)
    waves = np.random.default_rng(rng.getrandbits(32)).standard_normal(
        (5, width // 12 + 2), np.float32
    )
    sway = cv2.resize(waves * rng.uniform(0, 0.9), (width, height))
    columns = sway + np.arange(width, dtype=np.float32)
    ys = np.repeat(rows[:, None], width, axis=1)
    return np.asarray(cv2.remap(ink, columns, ys, cv2.INTER_LINEAR), np.uint8)


def _between_pins(ink: Pixels, pitch: int, rng: Random) -> Pixels:
    """The gaps that the pins of a dot-matrix head leave."""
    ink[pitch - 1 :: pitch] //= rng.choice((2, 4, 255))
    if rng.random() < 0.6:
        ink[:, pitch - 1 :: pitch] //= rng.choice((2, 4))
    return ink
