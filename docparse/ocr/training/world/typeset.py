"""Sets a line with real shaping, each stretch of it in a face that has its characters."""

import itertools
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from docparse.ocr.crops import Pixels
from docparse.ocr.training.fonts import Face
from docparse.ocr.training.typeset import BASELINE, CAP, PEN_MARGIN, STRIP_HEIGHT, reshaped

# For each script: a letter, its height in the cap heights that the detector reports, and how far
# below the detector's baseline it ends.
_MEASURES = {
    "Latin": ("H", 1.0, 0.0),
    "Arabic": ("ا", 0.97, -0.04),
    "Hebrew": ("ה", 0.81, 0.0),
    "Devanagari": ("न", 0.79, 0.04),
    "Thai": ("ก", 0.7, 0.0),
    "Hangul": ("한", 1.05, 0.09),
    "Han": ("国", 1.08, 0.07),
}
_USUAL_CAP = 0.75  # font sizes; stands in for the measures of a script that no reader knows
# Faces like those in which most books and offices print.
_EVERYDAY = re.compile(
    "amiri|naskh|scheher|lateef|nazli|kacst(book|office|one)|markazi|freeserif|liberation|david"
    "|frank|miriam|chandas|sahadeva|nakula|annapurna|lohit|serifdev|sarabun|laksaman|garuda"
    "|kinnari|norasi|nanum(gothic|myeongjo)|batang|gulim|cjk",
    re.IGNORECASE,
)
_FANCIFUL = re.compile("^ae_|kacst(art|dec|dig|pos|scr|title)|stam|rashi|purisa|hline|pilgi", re.I)
_STRAY_MARKS = re.compile("Tlwg(Mono|Typewriter)")  # they set Thai marks on the next letter
_SHAPED_RUNS = re.compile("([\u05b0-\u05ea\u0621-\u0652\u0679-\u06d3\u200c]+| )")


class WorldTypesetter:
    """Chooses faces for a script, and sets lines in them."""

    def __init__(self, faces: list[Face], rng: Random, own_faces: Sequence[Face] = ()) -> None:
        """`own_faces` get half of the lines in the scripts that they have."""
        self._rng, self._all = rng, [*faces, *own_faces]
        self._faces: dict[str, tuple[list[Face], list[float]]] = {}
        for script, (letter, _, _) in _MEASURES.items():
            able, own = ([f for f in some if letter in f.characters] for some in (faces, own_faces))
            able = [face for face in able if not _STRAY_MARKS.match(face.path.name)]
            shares = _shares(able)
            shares += [(sum(shares) or 1) / len(own) for _ in own]
            if shares:
                self._faces[script] = [*able, *own], list(itertools.accumulate(shares))

    def can_set(self, script: str) -> bool:
        return script in self._faces

    def face_for(self, script: str, needed: set[str]) -> Face | None:
        """One of the script's faces that has all these characters."""
        faces, shares = self._faces.get(script, ([], []))
        tried = self._rng.choices(faces, cum_weights=shares, k=20) if faces else []
        return next((face for face in tried if face.characters >= needed), None)

    def any_face_for(self, needed: set[str]) -> Face | None:
        able = [face for face in self._all if face.characters >= needed]
        return self._rng.choice(able) if able else None

    def strip(self, shown: str, script: str, face: Face, turns: int = 0) -> Pixels | None:
        """The ink of characters given from left to right; None if no face has one of them.

        `turns` are quarter turns to the left of each character.
        """
        rng = self._rng
        font, baseline = _sized(face, script)
        space = max(font.getlength(" "), 0.25 * CAP) * rng.choice((0.6, 0.8, 1, 1, 1, 1.3, 1.8))
        is_spaced = script in ("Hangul", "Han")
        tracking = rng.choice((0, rng.uniform(-2.5, 3))) if is_spaced else 0
        other = self.face_for("Latin", set(shown) - face.characters - {" ", "\u200c"})
        latin_zoom = rng.choice((0.8, 0.9) if is_spaced else (0.85, 1.0))
        prefers_other = rng.random() < 0.4
        image = Image.new("L", (len(shown) * 2 * CAP + 4 * PEN_MARGIN, STRIP_HEIGHT))
        pen, x = ImageDraw.Draw(image), float(PEN_MARGIN)
        for run, is_right_to_left in _runs(shown, face, is_spaced):
            if run == " ":
                x += space * rng.uniform(0.85, 1.15)
                continue
            own = font
            is_latin = run.isascii() and prefers_other and other and other.characters >= set(run)
            if is_latin or not face.characters >= set(run) - {"\u200c"}:
                if not other:
                    return None
                own = _sized(other, "Latin", latin_zoom)[0]
            direction = "rtl" if is_right_to_left else "ltr"
            pen.text((x, baseline), run, 255, own, anchor="ls", direction=direction)
            advance = own.getlength(run, direction=direction)
            if turns:
                centre = round(x + advance / 2), BASELINE - CAP // 2
                half = round(advance / 2)
                cell = centre[0] - half, centre[1] - half, centre[0] + half, centre[1] + half
                image.paste(image.crop(cell).rotate(90 * turns), cell)
            x += advance + tracking
        ink = np.asarray(image)[:, : round(x) + PEN_MARGIN]
        ink = reshaped(ink, rng) if rng.random() < 0.5 else ink
        left, _, width, _ = cv2.boundingRect(ink)
        return ink[:, left : left + width] if width > 1 else None


def _runs(shown: str, face: Face, by_character: bool) -> list[tuple[str, bool]]:
    """What is shaped in one go, in typing order, and whether it runs from right to left."""
    runs = []
    for index, part in enumerate(_SHAPED_RUNS.split(shown)):
        if index % 2:
            runs.append((part[::-1], part != " "))
        elif by_character:
            runs += [(run, False) for run in re.findall("[!-~]+|.", part)]
        else:
            groups = itertools.groupby(part, lambda c: (c in face.characters, c.isascii()))
            runs += [("".join(group), False) for _, group in groups]
    return runs


@cache
def _sized(face: Face, script: str, zoom: float = 1) -> tuple[ImageFont.FreeTypeFont, float]:
    """The face at the size that the detector takes for CAP, and the row of its own baseline."""
    if script not in _MEASURES:
        return ImageFont.truetype(face.path, CAP / _USUAL_CAP), BASELINE
    letter, height, drop = _MEASURES[script]
    probe = ImageFont.truetype(face.path, 100)
    _, top, _, bottom = probe.getbbox(letter, anchor="ls")
    scale = zoom * height * CAP / max(bottom - top, 1)
    return ImageFont.truetype(face.path, 100 * scale), BASELINE + drop * CAP - bottom * scale


def _shares(faces: list[Face]) -> list[float]:
    """How often each face is chosen.

    A family of many weights counts little more than one of two.
    """
    sizes = Counter(face.family for face in faces)
    return [
        sizes[face.family] ** -0.7
        * (4 if _EVERYDAY.search(face.path.name) else 1)
        * (0.15 if _FANCIFUL.search(face.path.name) else 1)
        * (0.25 if face.is_italic else 1)
        for face in faces
    ]
