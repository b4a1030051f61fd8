"""Puts back in logical order what Indic scripts draw out of turn.

Some vowel signs are drawn before the consonants that they follow, and a syllable's first r, the
reph, is drawn last. Such glyphs get placeholders until their syllable is whole.
"""

import re
from functools import lru_cache

_PLACEHOLDER = 0xF0000  # added to a character's code
_BLOCKS = range(0x900, 0xD80, 0x80)  # Devanagari to Malayalam, which are laid out alike
_DRAWN_FIRST = "िॎিেৈਿિେெேைെേൈෙෛេែៃေ"


def _in_every_block(*spans: tuple[int, int]) -> str:
    return "".join(f"{chr(block + a)}-{chr(block + b)}" for block in _BLOCKS for a, b in spans)


def placeholder(text: str) -> str:
    """Returns the private characters that hold the place of `text` until it is reordered."""
    return "".join(chr(_PLACEHOLDER + ord(character)) for character in text)


_CONSONANT = f"[{_in_every_block((0x15, 0x39), (0x58, 0x5F))}ৰৱක-ෆក-អက-အ\ufffd]"
_NUKTA = f"[{_in_every_block((0x3C, 0x3C))}]?"
# Tamil writes its virama as a dot, and makes no clusters with it but kṣ.
_VIRAMA = "(?:[्্੍્୍్്್្္]\u200d?|්\u200d|(?<=க)்(?=ஷ))"
_CONSONANTS = f"(?:{_CONSONANT}{_NUKTA}{_VIRAMA})*{_CONSONANT}{_NUKTA}[ျ-ှ]*"
_SIGN = f"[{_in_every_block((0x01, 0x03), (0x3E, 0x4C), (0x55, 0x57))}]"
_NASAL = f"[{_in_every_block((0x01, 0x02))}]"
_REPH = "|".join(placeholder(chr(block + 0x30) + chr(block + 0x4D)) for block in _BLOCKS)
_EARLY_VOWEL = re.compile(f"([{placeholder(_DRAWN_FIRST)}])({_REPH})?({_NASAL}?)({_CONSONANTS})")
_LATE_REPH = re.compile(f"({_CONSONANTS}(?:{_SIGN}|[{placeholder(_DRAWN_FIRST)}])*)({_REPH})")
_EARLY_NASAL = re.compile(f"({_NASAL})({_SIGN})")
_ANY_PLACEHOLDER = re.compile(f"[{placeholder(chr(0x900))}-{placeholder(chr(0x17FF))}]")
SCRIPTS = re.compile("[\u0900-\u0dff]")
_TYPED_REPH = re.compile(f"(?<!्)(र्)({_CONSONANTS}{_SIGN}*?)({_NASAL}?)(?!{_SIGN})")
_TYPED_VOWEL = re.compile(f"({_CONSONANTS})([{_DRAWN_FIRST}])")


@lru_cache(maxsize=8192)
def as_drawn(text: str) -> str:
    """Returns the text of one glyph, with a placeholder for a vowel sign that it starts with."""
    return placeholder(text[0]) + text[1:] if text[0] in _DRAWN_FIRST else text


def in_logical_order(text: str) -> str:
    """Reorders drawn text as it is typed. Its length stays the same."""
    if not _ANY_PLACEHOLDER.search(text):
        return text
    text = _LATE_REPH.sub(r"\2\1", _EARLY_VOWEL.sub(r"\4\1\3\2", text))
    return _EARLY_NASAL.sub(r"\2\1", plain(text))


def in_drawing_order(text: str) -> str:
    """Undoes `in_logical_order`."""
    text = _TYPED_REPH.sub(lambda found: found[2] + placeholder(found[1]) + found[3], text)
    return _TYPED_VOWEL.sub(lambda found: placeholder(found[2]) + found[1], text)


def plain(text: str) -> str:
    """Replaces each placeholder by its character."""
    return _ANY_PLACEHOLDER.sub(lambda found: chr(ord(found[0]) - _PLACEHOLDER), text)
