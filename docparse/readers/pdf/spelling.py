"""From the codes that a PDF gives for its glyphs, to the text that a reader sees."""

import re
import unicodedata
from typing import Any

import numpy as np
from numpy.typing import NDArray

from docparse.layout.scripts.bidi import BACKWARD
from docparse.page import Font
from docparse.readers.pdf import fonts, thai

UNUSUAL = re.compile(
    "[\0-\x1f\x7f-\x9f\xad\u0300-\u036f\u0590-\u0e7f\u2f00-\u2fdf\ud800-\uf8ff\ufb00-\ufefc\ufffd\ufffe]"
)
_PRESENTATION_FORMS = re.compile(
    "[\u2f00-\u2fdf\ufb00-\ufdff\ufe10-\ufe19\ufe30-\ufe48\ufe70-\ufefc]"
)
# PDFium gives a hyphen at the end of a line as U+0002.
_PLAIN = {
    **dict.fromkeys([*range(32), *range(0x7F, 0xA0)], "\ufffd"),
    2: "-",
    0xAD: "-",
    0xFFFE: "-",
}
_ACCENTS = {  # to the combining character
    ord("`"): 0x300, ord("´"): 0x301, ord("ˆ"): 0x302, ord("^"): 0x302, ord("˜"): 0x303,
    ord("~"): 0x303, ord("¯"): 0x304, ord("˘"): 0x306, ord("˙"): 0x307, ord("¨"): 0x308,
    ord("˚"): 0x30A, ord("˝"): 0x30B, ord("ˇ"): 0x30C, ord("¸"): 0x327, ord("˛"): 0x328,
}  # fmt: skip
_IS_ACCENT = np.isin(np.arange(0x330), [*_ACCENTS, *_ACCENTS.values()])
_LONGEST_LINE = 150  # characters before an accent, among which its letter is looked for


def spelled(text: str, font: Font) -> str:
    """Converts a word's codes, in the order drawn from the left, to plain letters in that order."""
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = "".join(fonts.symbol(character, font) for character in text).translate(_PLAIN)
    text = _PRESENTATION_FORMS.sub(_plain_form, thai.as_typed(text))
    if BACKWARD.search(text):  # its marks stand before their letters, until it is turned round
        return text
    return unicodedata.normalize("NFC", re.sub("ı(?=[\u0300-\u036f])", "i", text))


def _plain_form(form: re.Match[str]) -> str:
    kind, _, code = unicodedata.decomposition(form[0]).partition(" ")
    if kind == "<vertical>":  # NFKC would go on from the full-width sign to a Latin one
        return chr(int(code, 16))
    plain = unicodedata.normalize("NFKC", form[0]).strip() or form[0]
    return plain[::-1] if BACKWARD.match(form[0]) else plain


def accents_on_letters(codes: NDArray[Any], boxes: NDArray[Any]) -> list[tuple[int, int, int]]:
    """Returns the index, the letter's index and the combining code of each accent drawn apart."""
    found = []
    for accent in np.flatnonzero(_IS_ACCENT[np.minimum(codes, len(_IS_ACCENT) - 1)]).tolist():
        code, (left, top, right, bottom) = int(codes[accent]), boxes[accent].tolist()
        first = max(accent - (_LONGEST_LINE if code in _ACCENTS else 1), 0)
        near, x, y = (
            boxes[first : accent + 1 + (code in _ACCENTS)],
            (left + right) / 2,
            (top + bottom) / 2,
        )
        is_under = (near[:, 0] < x) & (x < near[:, 2]) & (near[:, 1] < bottom) & (top < near[:, 3])
        for letter in (first + np.flatnonzero(is_under)[::-1]).tolist():
            # PDFium may give an accent after the whole of its line, and the lines may overlap.
            is_level = abs(letter - accent) == 1 or boxes[letter, 1] < y < boxes[letter, 3]
            if letter != accent and is_level and chr(codes[letter]).isalpha():
                found.append((accent, letter, _ACCENTS.get(code, code)))
                break
    return found
