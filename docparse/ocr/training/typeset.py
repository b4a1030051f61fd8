"""Sets a line of text glyph by glyph, with the irregularities of real printing."""

import itertools
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from docparse.ocr.crops import Pixels
from docparse.ocr.homoglyphs import RAISED_PART, TO_LEVEL
from docparse.ocr.training.fonts import Face, face_shares

CAP = 24  # the cap height in pixels at which every strip is drawn, to be scaled afterwards
BASELINE = 42  # pixels from the top of a strip
STRIP_HEIGHT = 60  # pixels from its top to its bottom
PEN_MARGIN = 16  # pixels before the pen starts, for strokes that reach back
_LIGATURES = {"ffi": "\ufb03", "fi": "\ufb01", "fl": "\ufb02", "ff": "\ufb00"}
# Pairs whose shapes interlock, and which most faces set closer.
_KERNED = re.compile(r"[rvwyfFPTVWY7][.,]|[TVWYF][aceorsuyA]|[AL][TVWY]|[ft][fti]|r[aceo]|[.,][’”]")


@dataclass(frozen=True)
class Strip:
    """Ink (255) on nothing (0), cut close on the left and right."""

    text: str
    ink: Pixels
    style: Pixels  # for each column: 1 in a word that is italic, or handwritten; else 0


class _Glyphs:
    """One face's glyphs, each drawn once. A small `cap` gives the blocky shapes of a screen."""

    def __init__(self, face: Face, cap: int, dotted: bool) -> None:
        probe = ImageFont.truetype(face.path, 100)
        size = 100 * cap / -probe.getbbox("H", anchor="ls")[1]
        self._font = ImageFont.truetype(face.path, size, layout_engine=ImageFont.Layout.BASIC)
        self.face = face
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
    """Chooses faces, and sets lines in them."""

    def __init__(self, faces: list[Face], rng: Random, own_faces: Sequence[Face] = ()) -> None:
        """`own_faces` get half of the lines; the others keep the model from forgetting."""
        self._faces, self._rng = [*faces, *own_faces], rng
        shares = face_shares(faces)
        own_shares = [(sum(shares) or 1) / len(own_faces) for _ in own_faces]
        self._shares = list(itertools.accumulate(shares + own_shares))
        self._glyphs: dict[tuple[Face, int, bool], _Glyphs] = {}
        self._families: defaultdict[str, list[Face]] = defaultdict(list)
        for face in self._faces:
            self._families[face.family].append(face)

    def face(self) -> Face:
        return self._rng.choices(self._faces, cum_weights=self._shares)[0]

    def face_for(self, text: str) -> Face | None:
        """A random face that can show all of the text. Blackletter is not set in capitals."""
        needed = set(text.translate(TO_LEVEL))
        for _ in range(40):
            face = self.face()
            if face.characters >= needed and not (face.is_blackletter and text.isupper()):
                return face
        able = [face for face in self._faces if face.characters >= needed]
        return self._rng.choice(able) if able else None

    def strip(self, text: str, face: Face) -> Strip:
        """Sets a line. Words that the face cannot show are left out, of the label too."""
        rng = self._rng
        words = [w for w in text.split() if face.characters.issuperset(w.translate(TO_LEVEL))]
        words = words or ["1"]
        printer = rng.choices(("press", "typewriter", "screen", "matrix"), (74, 16, 4, 6))[0]
        cap = {"screen": rng.choice((8, 10, 12)), "matrix": rng.choice((8, 12))}.get(printer, CAP)
        text = " ".join(words)
        # Hairlines vanish on a coarse grid, and so do stacked accents.
        is_fine = "Light" in face.style or face.is_italic or face.is_blackletter
        if (printer == "matrix" and is_fine) or (cap < 12 and max(text) > "\u1e00"):
            printer, cap = "press", CAP
        faces = self._faces_of(words, face) if printer == "press" else [face] * len(words)
        runs = []
        has_ligatures = printer == "press" and rng.random() < 0.5
        for word, own in zip(words, faces, strict=True):
            key = (own, cap, printer == "matrix")
            if key not in self._glyphs:
                self._glyphs[key] = _Glyphs(*key)
            runs.append((self._as_printed(word, own, has_ligatures), self._glyphs[key]))
        ink, italic = self._set(runs, uneven=printer == "typewriter")
        if printer == "matrix" and rng.random() < 0.6:
            ink = _between_pins(ink, CAP // cap, rng)
        if printer != "matrix" and rng.random() < 0.3:
            ink = reshaped(ink, rng)
        left, _, width, _ = cv2.boundingRect(ink)
        inked = slice(left, left + max(width, 2))
        return Strip(text, ink[:, inked], italic[inked])

    def _faces_of(self, words: list[str], face: Face) -> list[Face]:
        """A face for each word. Now and then some are emphasised, or filled in with other type."""
        rng, faces = self._rng, [face] * len(words)
        if len(words) > 1 and (chance := rng.random()) < 0.14:
            siblings = [f for f in self._families[face.family] if f.is_italic != face.is_italic]
            other = rng.choice(siblings) if siblings and chance < 0.09 else self.face()
            start = rng.randrange(len(words))
            for index in range(start, min(start + rng.randint(1, 3), len(words))):
                if other.characters.issuperset(words[index].translate(TO_LEVEL)):
                    faces[index] = other
        return faces

    def _as_printed(self, word: str, face: Face, has_ligatures: bool) -> str:
        for letters, ligature in _LIGATURES.items() if has_ligatures else ():
            word = word.replace(letters, ligature) if ligature in face.characters else word
        if face.characters >= {"‘", "’"} and self._rng.random() < 0.4:  # as metal type had them
            word = word.replace("“", "‘‘").replace("”", "’’")
        if "−" in face.characters and self._rng.random() < 0.3:
            word = re.sub(r"^-(?=\d)", "−", word)
        return word

    def _set(self, runs: list[tuple[str, _Glyphs]], uneven: bool) -> tuple[Pixels, Pixels]:
        """The ink, and which of its columns are italic."""
        rng, first = self._rng, runs[0][1]
        text = " ".join(word for word, _ in runs)
        trackings = (0, rng.uniform(-1.6, 1.5), rng.uniform(1, 5), rng.uniform(4, 13))
        tracking = rng.choices(trackings, (55, 39, 5, 3 * text.isupper()))[0]
        space = max(first[" "][2] * rng.choice((0.7, 0.85, 1, 1, 1, 1.2, 1.6)), 5.5)
        space += abs(tracking)
        kerning = rng.uniform(0, 4) if first["i"][2] < first["m"][2] and rng.random() < 0.6 else 0
        small_caps = rng.random() < 0.015
        small = rng.uniform(0.56, 0.74)
        rise = round(CAP * (rng.uniform(1, 1.25) - small))
        ink = np.zeros((STRIP_HEIGHT, len(text) * 4 * CAP + 2 * PEN_MARGIN + 100), np.uint8)
        italic = np.zeros(ink.shape[1], np.uint8)
        pen, misfit = float(PEN_MARGIN), rng.choice((0, rng.randint(-7, 4)))
        for word, glyphs in runs:
            italic[round(pen - space / 2) if pen > PEN_MARGIN else 0 :] = glyphs.face.is_italic
            # What is typed into a form misses the baseline of the printed words.
            drop = misfit if glyphs.face.family != first.face.family else 0
            raised = {i for part in RAISED_PART.finditer(word) for i in range(*part.span())}
            for index, (before, character) in enumerate(zip(" " + word, word, strict=False)):
                glyph, offset, advance = glyphs[character.translate(TO_LEVEL)]
                if kerning and _KERNED.match(before + character):
                    is_slight = (before + character).isalpha() and before == "r"
                    pen -= kerning * (0.35 if is_slight else 1)
                if index in raised or (character in "®™" and rng.random() < 0.4):
                    glyph, advance = _shrunk(glyph, small, rise), advance * small
                elif small_caps and character.isupper() and index:
                    glyph, advance = _shrunk(glyph, 0.78, rise=0), advance * 0.8
                elif character.isdigit() and before.isalpha() and rng.random() < 0.1:  # as in CO2
                    glyph, advance = _shrunk(glyph, small, rise=-5), advance * small
                if uneven:
                    glyph = np.roll(glyph, round(rng.gauss(0, 0.8)), axis=0)
                    glyph = (glyph * rng.uniform(0.55, 1)).astype(np.uint8)
                    offset += round(rng.gauss(0, 0.7))
                glyph = np.roll(glyph, drop, axis=0) if drop else glyph
                left = max(round(pen) + offset, 0)
                place = ink[:, left : left + glyph.shape[1]]
                np.maximum(place, glyph[:, : place.shape[1]], out=place)
                pen += advance + tracking
            pen += tracking + (space if rng.random() < 0.94 else space + rng.uniform(0, CAP))
        return ink[:, : round(pen) + PEN_MARGIN], italic[: round(pen) + PEN_MARGIN]


def _shrunk(glyph: Pixels, scale: float, rise: int) -> Pixels:
    move = np.array([[scale, 0, 0], [0, scale, BASELINE * (1 - scale) - rise]])
    return np.asarray(cv2.warpAffine(glyph, move, glyph.shape[::-1]), np.uint8)


def reshaped(ink: Pixels, rng: Random) -> Pixels:
    """Distorts a strip into a new face: another x-height, other descenders, wavering stems."""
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
