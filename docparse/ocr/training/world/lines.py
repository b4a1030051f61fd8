"""Training examples for the world recogniser: its scripts, and the lines that it passes on."""

import re
from random import Random

import cv2
import numpy as np

from docparse.ocr import crops, world_symbols
from docparse.ocr.crops import Pixels
from docparse.ocr.training.fonts import Face
from docparse.ocr.training.lines import LineMaker, as_unreadable
from docparse.ocr.training.text import TextSource
from docparse.ocr.training.typeset import BASELINE, CAP, STRIP_HEIGHT, Strip, Typesetter
from docparse.ocr.training.world.text import LANGUAGES, WorldText, displayed
from docparse.ocr.training.world.typeset import WorldTypesetter
from docparse.ocr.world_symbols import COMMON, HAN, LYING_HAN

# Shares of the lines, beside those of the languages.
_OTHER_KINDS = {"print": 3.5, "hand": 3.0, "unknown": 2.5}
_UPSIDE_DOWN_SHARE = 0.015  # of all lines
_LYING_SHARE = 0.45  # of the Chinese and Japanese lines
_LETTERS_PER_CHARACTER = {"Hangul": 0.5, "Han": 0.3}  # so that lines are about equally wide
_HAN = re.compile("[\u3001-\u30ff\u4e00-\u9fff，]")
_SYMBOLS = frozenset(world_symbols.ALPHABET)


class WorldLineMaker(LineMaker):
    """Makes the world recogniser's examples.

    Handwriting is only to be recognised as such, so its words are labelled unreadable, with the
    style set.
    """

    framing = crops.WORLD_FRAMING
    pitches = (1.7, 2.4)
    caps = ((8.5, 14.0), (12.0, CAP), (17.0, CAP))
    stretches = (0.75, 1.3)
    thinnest = 0.48  # dots and hairlines tell letters apart here
    wear = 0.35
    size_error = 0.09
    baseline_error = 0.07

    def __init__(
        self,
        latin: TextSource,
        text: WorldText,
        typesetters: tuple[Typesetter, WorldTypesetter],
        hands: list[Face],
        rng: Random,
    ) -> None:
        super().__init__(latin, typesetters[0], rng)
        self._world_text, self._shaper, self._hands = text, typesetters[1], hands
        self._kinds = {
            code: language.share
            for code, language in LANGUAGES.items()
            if self._shaper.can_set(language.script)
        } | _OTHER_KINDS

    def _shows_its_style(self, text: str) -> bool:
        return bool(text)

    def _symbols(self, text: str) -> str:
        return text

    def _misjudged_height(self, text: str) -> float:
        return 1

    def _strip(self, length: int) -> Strip:
        rng = self._rng
        while True:
            kind = rng.choices(list(self._kinds), list(self._kinds.values()))[0]
            if (strip := self.strip_of(kind, length)) and _SYMBOLS.issuperset(strip.text):
                break
        if rng.random() < _UPSIDE_DOWN_SHARE and strip.ink.shape[1] > 5 * CAP:
            lowered = np.roll(strip.ink[::-1, ::-1], 2 * BASELINE - CAP - STRIP_HEIGHT, axis=0)
            return Strip(as_unreadable(strip.text), lowered, strip.style)
        return strip

    def strip_of(self, kind: str, length: int) -> Strip | None:
        """A line of a language, or of another kind; None where no face can show what was drawn."""
        if kind in LANGUAGES:
            return self._shaped(kind, length)
        if kind == "unknown":
            text = " ".join(self._world_text.words.unknown(length // 9 + 1))
            face = self._shaper.any_face_for(set(text) - {" "})
            ink = self._shaper.strip(text, "Unknown", face) if face else None
            return _styled(as_unreadable(text), ink, False)
        text = self._world_text.latin(length)
        if kind == "print":
            strip = self._typesetter.strip(text, self._typesetter.face())
            return _styled(strip.text, strip.ink, False)
        face = self._rng.choice(self._hands) if self._hands else None
        if not face or not face.characters >= set(text):
            return None
        ink = self._shaper.strip(text, "Latin", face)
        return (
            None if ink is None else _styled(as_unreadable(text), _wavering(ink, self._rng), True)
        )

    def _shaped(self, code: str, length: int) -> Strip | None:
        script = LANGUAGES[code].script
        length = max(round(length * _LETTERS_PER_CHARACTER.get(script, 1)), 1)
        text = " ".join(self._world_text.line(code, length).split())
        is_right_to_left = script in ("Arabic", "Hebrew")
        if not (face := self._shaper.face_for(script, set(text) - set(COMMON) - {"\u200c"})):
            return None
        shown = displayed(text, is_right_to_left)
        turns = int(script == "Han" and self._rng.random() < _LYING_SHARE)
        if turns:
            shown = "".join(_HAN.findall(shown))
        symbols = _HAN.sub(LYING_HAN if turns else HAN, shown)
        ink = self._shaper.strip(shown, script, face, turns)
        return _styled(world_symbols.as_shapes(symbols, is_right_to_left), ink, False)


def _styled(symbols: str, ink: Pixels | None, is_handwritten: bool) -> Strip | None:
    if ink is None:
        return None
    return Strip(symbols, ink, np.full(ink.shape[1], is_handwritten, np.uint8))


def _wavering(ink: Pixels, rng: Random) -> Pixels:
    """A face's letters as a hand would vary them: slanted, unsteady and off the baseline."""
    height, width = ink.shape
    noise = np.random.default_rng(rng.getrandbits(32)).standard_normal
    across, down = (
        cv2.resize(noise((3, width // 16 + 2), np.float32) * rng.uniform(0.5, 2), (width, height))
        for _ in range(2)
    )
    ys, xs = np.mgrid[:height, :width].astype(np.float32)
    xs += across + (ys - BASELINE + CAP / 2) * np.float32(rng.uniform(-0.15, 0.3))
    return np.asarray(cv2.remap(ink, xs, ys + down, cv2.INTER_LINEAR), np.uint8)
