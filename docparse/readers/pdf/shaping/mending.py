"""Corrects the text that a file gives for a font's glyphs, by what the font's program knows.

Word pairs the glyphs of a syllable with its characters one by one, in whatever order, and keeps
the first pairing for the whole file. The program's own tables are not affected.
"""

import unicodedata
from collections import Counter
from statistics import median

from docparse.readers.pdf.shaping import indic
from docparse.readers.pdf.shaping.faces import MEANINGLESS, UNKNOWN, Face

_LEAST_AGREEMENT = 0.3  # of the glyphs that both describe; with less, it is the program that lies
_SHARE_A_GLYPH = str.maketrans("یىکھہەۀ", "ييكهههه")
_STEM = 0.36  # font sizes: the advance of a vowel sign's stem is less
_HOOK = 0.12  # font sizes by which its hook reaches over the next letter, at least
_ARCH = 1.15  # times the height of the letters, above which that hook rises
_HALF_FORM = 0.9  # of a consonant's advance: its half form has less
# Where the scripts' blocks start:
_DEVANAGARI = 0x900
_BENGALI = 0x980
_GUJARATI = 0xA80
_THAI_CIRCLE = "\u0e4d"
_THAI_AA = "\u0e32"
_THAI_AM = "\u0e33"


def mend(face: Face) -> None:
    """Sets `texts` and `doubts` for the codes that have been used since the last call."""
    if not (codes := face.stated.keys() - face.settled):
        return
    face.settled |= codes
    known = _by_characters(face, codes)
    letters = [text for text in face.texts.values() if text.isalpha()]
    block = Counter(ord(text[0]) & ~0x7F for text in letters).most_common(1)[0][0] if letters else 0
    for code in codes - known.keys():
        is_unknown = not face.is_plausible(code)
        if (is_unknown or face.is_scrambled) and (derived := face.program.derived_text(code)):
            face.texts[code] = derived
            continue
        if block in (_DEVANAGARI, _BENGALI, _GUJARATI):
            face.texts[code] = _indic_by_shape(face, code, block, known)
        elif block == ord(_THAI_AM) & ~0x7F:
            face.texts[code] = _thai_by_shape(face, code)
        is_blank = (ink := face.program.ink(code)) is not None and not any(ink)
        if is_unknown and is_blank:
            face.texts[code] = " "
        elif not face.is_plausible(code) or (
            face.is_scrambled and indic.SCRIPTS.search(indic.plain(face.texts[code]))
        ):
            face.doubts.add(code)
    face.doubts |= codes & _rivals(face, known)


def _by_characters(face: Face, codes: set[int]) -> dict[int, list[str]]:
    """Mends those codes by the program's table of characters, and gives all that it has."""
    known = {code: own for code in face.stated if (own := _characters(face, code))}
    agree = {code for code, own in known.items() if _fold(face.stated[code]) in map(_fold, own)}
    told = [code for code in known if not MEANINGLESS.search(face.stated[code])]
    if len(agree) < _LEAST_AGREEMENT * len(told):
        return {}
    for code in codes & known.keys():
        stated, own = face.stated[code], known[code]
        if code not in agree and not (_is_sign(stated) and _is_sign(own[0])):
            face.texts[code] = own[0]
            face.is_scrambled |= code in told and stated.strip() != ""
        elif all(map(_is_last_form, own)) and unicodedata.normalize("NFKC", own[-1]) == stated:
            face.texts[code] = own[-1]
    return known


def _rivals(face: Face, known: dict[int, list[str]]) -> set[int]:
    """Returns the unconfirmed glyphs that claim a digit or an Indic consonant of another's."""
    counts = Counter(face.texts.values())
    return {
        code
        for code, text in face.texts.items()
        if code not in known
        and counts[text] > 1
        and (text.isdecimal() or (text.isalpha() and indic.SCRIPTS.fullmatch(text)))
    }


def _characters(face: Face, code: int) -> list[str]:
    own = face.program.characters(code)
    return sorted(one for one in own if unicodedata.category(one) not in ("Co", "Cc"))


def _fold(text: str) -> str:
    """Returns one spelling for all that a glyph may rightly stand for."""
    text = unicodedata.normalize("NFKC", text).translate(_SHARE_A_GLYPH).strip()
    return str(int(text)) if len(text) == 1 and text.isdecimal() else text


def _is_sign(text: str) -> bool:
    """Returns whether it is punctuation or a symbol, of which one glyph may draw several."""
    return text != UNKNOWN and unicodedata.category(text[0])[0] in "PS"


def _is_last_form(character: str) -> bool:
    return not unicodedata.decomposition(character).startswith(("<initial>", "<medial>"))


def _indic_by_shape(face: Face, code: int, block: int, known: dict[int, list[str]]) -> str:
    """Tells the glyphs that are paired wrongly most often: the sign for i, reph and half forms."""
    text, width, ink = face.texts[code], face.width(code), face.program.ink(code)
    if not ink or not any(ink):
        return text
    short_i, long_i, ra, virama = (chr(block + place) for place in (0x3F, 0x40, 0x30, 0x4D))
    reph, is_letter = indic.placeholder(ra + virama), any(map(str.isalpha, text))
    tops = [own[3] for c, t in face.texts.items() if t.isalpha() and (own := face.program.ink(c))]
    if 0 < width < _STEM and ink[1] < _HOOK and ink[3] > _ARCH * median(tops or [0]):
        if ink[2] > width + _HOOK and short_i not in text:
            return short_i
        if ink[0] < -_HOOK and is_letter:
            return long_i + reph
    if not width and ink[1] > 0 and is_letter:
        return reph
    if not face.is_scrambled:
        return text
    if width > _STEM and text[0] == short_i:  # a conjunct that got the text of the sign before it
        return UNKNOWN
    if block == _BENGALI:  # which has no half forms
        return text
    whole = next((other for other, own in known.items() if text in own and is_letter), None)
    return (
        text + virama if whole is not None and 0 < width < _HALF_FORM * face.width(whole) else text
    )


def _thai_by_shape(face: Face, code: int) -> str:
    """Tells the two glyphs of sara am by their ink, since either may get all of its text."""
    text, ink = face.texts[code], face.program.ink(code)
    if not ink or not any(ink):
        return text
    if not face.width(code):
        return _THAI_CIRCLE if text in (" ", _THAI_AM) else text
    return _THAI_AA if text == _THAI_AM and ink[0] >= 0 else text
