"""The look of one book or paper: its faces, and how it sets formulas."""

import re
from collections import defaultdict
from collections.abc import Sequence
from random import Random

import numpy as np

from docparse.errors import MissingProgramError
from docparse.layout.maths.symbols import in_alphabet
from docparse.ocr.maths.network import GREEK
from docparse.ocr.training.fonts import Face, face_shares, system_font_files
from docparse.ocr.training.maths.outlines import Outline, OutlineFont, outline_font

_COMPUTER_MODERN = "latinmodern"
_OLD_FACES = re.compile("old standard|cmu serif|c059|schola|didot|berenis|modern roman", re.I)
_SERIF_FACES = re.compile(
    "serif|roman|termes|stix|basker|garamond|libertine|p052|pagella|bonum|cardo|charis|fanwood",
    re.I,
)
_BOLD = re.compile("bold|black|heavy|light|medium|demi", re.I)
# The same shapes, under the characters that fonts have them at.
_DRAWN_AS = {
    "ˆ": "ˆ\u0302", "˜": "˜\u0303", "¯": "¯\u0304", "˙": "˙\u0307", "¨": "¨\u0308",
    "ˇ": "ˇ\u030c", "\\": "\\∖", "⊥": "⊥⟂", "∙": "•∙", "⋅": "⋅·",
}  # fmt: skip
_OTHER_FORMS = {"∅": "∅⌀", "∗": "∗*", "−": "−−–", "|": "|∣", "‖": "‖∥"}
_OLD_GREEK = re.compile("porson|didot|baskerville|solomos|oldstandard", re.I)
# TeX's own alphabets, which these fonts have at the places of plain letters.
_TEX_ALPHABETS = {
    "KaTeX_AMS-Regular.ttf": "DOUBLE-STRUCK", "KaTeX_Caligraphic-Regular.ttf": "SCRIPT",
    "KaTeX_Script-Regular.ttf": "SCRIPT", "KaTeX_Fraktur-Regular.ttf": "FRAKTUR",
}  # fmt: skip
_FOREIGN_LETTERS = ("аѐ", "аѐ", "一龥", "一龥", "ぁゖ", "가힣", "אש", "اي", "कह", "กฮ")  # ranges
_OLD_STYLE_FIGURES = (".oldstyle", "oldstyle", ".taboldstyle", ".onum")


class Faces:
    """Fonts for mathematics, and the text faces that have both a roman and an italic."""

    def __init__(self, faces: Sequence[Face]) -> None:
        installed = system_font_files()
        self.alphabets: dict[str, list[OutlineFont]] = defaultdict(list)
        for path in (path for path in installed if path.name in _TEX_ALPHABETS):
            self.alphabets[_TEX_ALPHABETS[path.name]].append(outline_font(path))
        self.greek = [outline_font(p) for p in installed if _OLD_GREEK.search(p.name)]
        self.foreign = [
            (letters, some[:: len(some) // 4 + 1])
            for letters in _FOREIGN_LETTERS
            if (some := [face for face in faces if letters[0] in face.characters])
        ]
        paths = [path for path in installed if "math" in path.name.lower()]
        paths = [
            p for p in paths if p.suffix in (".otf", ".ttf") and outline_font(p).grows_brackets
        ]
        if not paths:
            raise MissingProgramError("No maths font is installed; add Latin Modern Math.")
        self.maths = [outline_font(path) for path in paths]
        self.tex = next((outline_font(p) for p in paths if _COMPUTER_MODERN in p.name), None)
        self.text = [face for face in faces if face.has_latin]
        self.text_shares = face_shares(self.text)
        families: dict[str, dict[bool, Face]] = defaultdict(dict)
        for face in self.text:
            if not _BOLD.search(face.style):
                families[face.family].setdefault(face.is_italic, face)
        self.pairs = [(both[False], both[True]) for both in families.values() if len(both) == 2]
        self.slide_shares = face_shares([roman for roman, _ in self.pairs])
        self.book_shares = [
            12 if _OLD_FACES.search(roman.family) else 2.5 if _is_serif(roman) else 0.3
            for roman, _ in self.pairs
        ]


def _is_serif(face: Face) -> bool:
    return bool(_SERIF_FACES.search(face.family)) and "sans" not in face.family.lower()


class Style:
    """The random measures of one printer, in font sizes. Hand-set type varies far more than TeX."""

    def __init__(self, faces: Faces, rng: Random) -> None:
        self.rng, self._faces = rng, faces
        self.is_hand_set = old = rng.random() < 0.48
        self.maths = (rng.random() < 0.6 and faces.tex) or rng.choice(faces.maths)
        self._roman = self._italic = None
        if faces.pairs and rng.random() < (0.8 if old else 0.3):
            [pair] = rng.choices(faces.pairs, faces.book_shares if old else faces.slide_shares)
            self._roman, self._italic = (outline_font(face.path) for face in pair)
        self._greek = (
            rng.choice(faces.greek) if faces.greek and old and rng.random() < 0.6 else None
        )
        self._alphabets = {
            name: rng.choice(fonts)
            for name, fonts in faces.alphabets.items()
            if rng.random() < 0.75
        }
        self._has_text_signs = rng.random() < (0.65 if old else 0.4)
        self._figures = rng.choice(_OLD_STYLE_FIGURES) if old and rng.random() < 0.3 else ""
        self._forms = {sign: rng.choice(forms) for sign, forms in _OTHER_FORMS.items()}
        self.has_upright_capitals = old and rng.random() < 0.25
        self.slants_all = not old and rng.random() < 0.12  # typed in a word processor's italics
        self.has_upright_letters = rng.random() < 0.04

        def either(tex: float, least: float, most: float) -> float:
            return rng.uniform(least, most) if old or rng.random() < 0.15 else tex

        self.script_size = either(0.7, 0.52, 0.74)
        self.inner_script_size = self.script_size * either(0.72, 0.66, 0.88)
        self.small_term_size = either(0.7, 0.52, 0.72)  # of a fraction within a line
        self.rise = either(rng.choice((0.36, 0.41)), 0.3, 0.48)
        self.drop = either(0.15, 0.1, 0.26)
        self.operator_space = either(rng.uniform(0.1, 0.28), -0.04, 0.36)
        self.relation_space = self.operator_space + rng.uniform(0, 0.1)
        self.letter_space = either(0.01, -0.02, 0.06)
        self.factor_space = either(0, 0, 0.25) * (rng.random() < 0.6)  # as in "2 a"
        self.word_space = rng.uniform(0.24, 0.55 if old else 0.42)
        self.bar_gap = either(0.12, 0.06, 0.24)
        self.bar_thickness = either(0.04, 0.02, 0.065)
        self.stretch = either(1, 0.9, 1.14)
        self.slant = either(0, -0.04, 0.12)  # added to that of italics
        self.sign_size = either(1, 0.85, rng.choice((1.2, 1.2, 1.5)))
        self.bracket_width = either(1, 0.55, 1.15)
        self.leading = either(0.06, -0.12, 0.06)  # the least gap between the ink of two lines
        self.jitter = either(0, 0, 0.015)
        self.stem_weight = either(0, -0.002, 0.02)
        self.hairline_weight = either(0, -0.003, 0.007)
        self.integral_width = either(1, 0.8, 1.9)
        self.draws_braces = old and rng.random() < 0.5
        self.draws_roots = old and rng.random() < 0.65
        # One smooth distortion of every letter makes a new face of a known one.
        self.warp = np.array([rng.gauss(0, either(0, 0.004, 0.014)) for _ in range(2)], np.float32)
        self.warp_phase = np.array([rng.uniform(0, 6.3) for _ in range(2)], np.float32)

    def use_any_text_face(self) -> None:
        """Makes the roman any face, such as a receipt or a form may have."""
        if self._faces.text:
            [face] = self.rng.choices(self._faces.text, self._faces.text_shares)
            if not face.is_italic:
                self._roman, self._has_text_signs = outline_font(face.path), True

    def foreign_letters(self) -> list[Outline]:
        """Returns some letters of another script, which no formula has."""
        if not self._faces.foreign:
            return []
        span, faces = self.rng.choice(self._faces.foreign)
        first, last = map(ord, span)
        font = outline_font(self.rng.choice(faces).path)
        letters = (self.rng.randint(first, min(last, first + 400)) for _ in range(40))
        return [outline for letter in letters if (outline := font.outline(chr(letter)))]

    def outline(self, symbol: str, alphabet: str, depth: int) -> Outline | None:
        """Returns a symbol's glyph, in the design for scripts of this depth where there is one."""
        if (text := self._text_font(symbol, alphabet)) and (
            found := text.outline(self._forms.get(symbol, symbol), self._figures * symbol.isdigit())
        ):
            return found
        forms = _DRAWN_AS.get(symbol) or self._forms.get(symbol, "") + symbol
        if alphabet and (forms := in_alphabet(symbol, alphabet)) == symbol:
            return None
        variant = ("", ".st", ".sts")[depth]
        fonts = (self.maths, *self._faces.maths)
        return next((o for f in fonts for form in forms if (o := f.outline(form, variant))), None)

    def _text_font(self, symbol: str, alphabet: str) -> OutlineFont | None:
        if symbol in GREEK:  # text faces disagree on which forms are the variants
            is_safe = symbol not in "ϵϕφθϑϱκυ" and alphabet == "ITALIC"
            return (self._greek or self._italic) if is_safe and self._has_text_signs else None
        if symbol.isascii() and symbol.isalnum():
            return ({"": self._roman, "ITALIC": self._italic} | self._alphabets).get(alphabet)
        is_text_sign = symbol in ".,;:!?’“”-&$§%" or (
            self._has_text_signs and symbol in "+−=×÷±<>()[]{}/"
        )
        return self._roman if is_text_sign else None
